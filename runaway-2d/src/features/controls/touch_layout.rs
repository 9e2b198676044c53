//! Where the controls on a touch screen go: near the bottom corners, where thumbs are.

use runaway::prelude::*;

use super::field::{BindingRow, Field};
use super::touch::{Control, Role, Style, TouchButton, TouchStick};

// These lengths are in parts of the view's shorter side.
const STICK_RADIUS: f32 = 0.15;
const BUTTON_RADIUS: f32 = 0.085;
const BUTTON_SPACING: f32 = 0.2;
const MARGIN: f32 = 0.06;

/// Lays the controls out in a view of this size.
pub(super) fn lay_out(fields: &[Field], view: Vec2) -> Vec<Control> {
    let unit = view.min_element();
    let mut controls = Vec::new();
    let mut place = |role, style: Style, radius: f32, usual: Vec2| {
        let center = style.at.map_or(usual, |at| at * view);
        controls.push(Control {
            role,
            center,
            radius: radius * style.scale * unit,
            color: style.color,
        });
    };
    // The centre of the first button on each side. A stick in that corner pushes it up.
    let mut right = view - (MARGIN + BUTTON_RADIUS) * unit;
    let mut left = vec2(view.x - right.x, right.y);

    for (field, stick) in fields.iter().map(|field| field.touch_stick).enumerate() {
        let Some(TouchStick { is_right, style }) = stick else { continue };
        let inset = (MARGIN + STICK_RADIUS * style.scale) * unit;
        let usual = vec2(if is_right { view.x - inset } else { inset }, view.y - inset);
        place(Role::Stick { field }, style, STICK_RADIUS, usual);
        if style.at.is_none() {
            let side = if is_right { &mut right } else { &mut left };
            side.y = view.y - 2.0 * inset - BUTTON_RADIUS * unit;
        }
    }

    let spacing = BUTTON_SPACING * unit;
    let is_unplaced = |row: &BindingRow| row.touch_button.is_some_and(|it| it.style.at.is_none());
    // The cells of a grid, one diagonal after another, so that the first are nearest to the thumb.
    let mut cells = (0..=u16::MAX).flat_map(|sum| (0..=sum).map(move |y| [sum - y, y]));
    for field in fields {
        let is_pair = field.rows.len() == 2 && field.rows.iter().all(is_unplaced);
        for (column, row) in field.rows.iter().enumerate() {
            let Some(TouchButton { label, style }) = row.touch_button else { continue };
            let usual = if is_pair {
                left + Vec2::X * column as f32 * spacing
            } else {
                let cell = is_unplaced(row).then(|| cells.next()).flatten().unwrap_or_default();
                right - Vec2::from(cell.map(f32::from)) * spacing
            };
            place(Role::Button { id: row.touch_id, label }, style, BUTTON_RADIUS, usual);
        }
        if is_pair {
            left.y -= spacing;
        }
    }
    controls
}
