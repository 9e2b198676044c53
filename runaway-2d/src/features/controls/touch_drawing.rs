//! How the controls on a touch screen look: a dark glass with a bright rim, which shows on any background.

use runaway::prelude::*;

use super::touch::{Control, Role};
use crate::assets::Assets;
use crate::base::Color;
use crate::features::shape::Shape;
use crate::features::text::Text;
use crate::render::Canvas;
use crate::screen::Screen;

pub(super) fn draw(world: &mut World, control: Control, is_held: bool, tilt: Vec2) {
    let Control { role, center, radius, color } = control;
    let bright = |alpha: f32| color.with_alpha(color.a * alpha);
    let dark = |alpha: f32| Color::BLACK.with_alpha(color.a * alpha);
    let disc = |radius, color| Shape::circle(radius, color).antialias(true);
    let rim = (world.resource::<Screen>().size().min_element() * 0.005).max(1.0);

    let canvas = world.resource_mut::<Canvas>();
    canvas.draw(center, disc(radius, dark(0.35)));
    canvas.draw(center, disc(radius, bright(if is_held { 0.9 } else { 0.55 })).outline(rim));
    match role {
        Role::Stick { .. } => {
            let knob = center + tilt * radius * 0.7;
            canvas.draw(knob, disc(radius * 0.45 + rim, dark(0.2)));
            canvas.draw(knob, disc(radius * 0.45, bright(if is_held { 0.9 } else { 0.55 })));
        }
        Role::Button { label, .. } => {
            if is_held {
                canvas.draw(center, disc(radius - rim, bright(0.75)));
            }
            let ink = if is_held { dark(0.85) } else { bright(0.9) };
            let text = fitted(Text::new(label).color(ink), radius, world.resource());
            world.resource_mut::<Canvas>().draw(center, text);
        }
    }
}

/// A long label gets smaller letters.
fn fitted(text: Text, radius: f32, assets: &Assets) -> Text {
    let largest = radius * 0.8;
    let text = text.size(largest);
    let shrink = (radius * 1.45 / text.measure(assets).x).min(1.0);
    text.size(largest * shrink)
}
