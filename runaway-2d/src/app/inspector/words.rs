//! Makes texts fit the panel.

use runaway::prelude::*;

use crate::assets::Assets;
use crate::features::text::Text;
use crate::features::ui::Ui;

pub(super) fn small(text: impl Into<String>) -> Text {
    Text::new(text).size(17.0)
}

pub(super) fn shortened(text: String, most_characters: usize) -> String {
    match text.char_indices().nth(most_characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// Cuts a text so that a label of this width does not wrap.
pub(super) fn one_line(text: String, width: f32, ui: &Ui, world: &World) -> String {
    // The label's size is rounded to whole pixels, which may be up.
    let size = ui.theme().text_size * 1.06;
    let layout = Text::new(&text).size(size).layout(world.resource::<Assets>());
    if layout.size().x <= width {
        return text;
    }
    let point = layout.caret(0).center() + Vec2::X * (width - size * 1.5);
    format!("{}…", &text[..text.floor_char_boundary(layout.offset_at(point))])
}
