//! What is only looked at: text, pictures and bars.

use std::panic::Location;

use runaway::prelude::*;

use crate::base::Color;
use crate::features::sprite::Sprite;
use crate::features::text::{Align, Text};
use crate::features::ui::tree::{Backing, Content, Node, Side, Sizing};
use crate::features::ui::{Surface, Ui};

impl Ui {
    /// A text, which wraps if it is too wide. A string is never read as markup; for spans and icons, give
    /// a [`Text`]. That gets the theme's font, size and colour, unless it sets others.
    #[track_caller]
    pub fn label(&mut self, text: impl Into<Text>) {
        self.add_label(Location::caller(), text.into(), Align::Left);
    }

    /// A large text, in the middle.
    #[track_caller]
    #[doc(alias = "title")]
    pub fn heading(&mut self, text: impl Into<Text>) {
        let mut text: Text = text.into();
        text.font = text.font.or(self.theme.heading_font);
        if text.size == Text::default().size {
            // A size of exactly the default would be taken for unset.
            text.size = self.theme.heading_size.next_up();
        }
        self.builder.next.padding.get_or_insert(self.theme.gap / 2.0);
        self.add_label(Location::caller(), text, Align::Center);
    }

    fn add_label(&mut self, site: &Location, text: Text, usual: Align) {
        let mut next = self.take_next();
        let id = self.identify_at(site, text.whole_string());
        self.name_row(text.whole_string());
        let align = match next.side {
            None => usual,
            Some(Side::Start) => Align::Left,
            Some(Side::Center) => Align::Center,
            Some(Side::End) => Align::Right,
        };
        let text = self.themed(text, next.color.unwrap_or(self.theme.text)).align(align);
        let node = self.styled(&mut next, Sizing::default());
        self.add(Node { id: Some(id), content: Content::Text(Box::new(text)), ..node });
    }

    /// A picture of this size. The sprite may be a frame of an atlas, tinted, or a nine-slice.
    #[track_caller]
    #[doc(alias = "icon", alias = "TextureRect")]
    pub fn image(&mut self, sprite: Sprite, size: Vec2) {
        let sizing = Sizing {
            width: Some(size.x),
            height: Some(size.y),
            side: Some(Side::Center),
            ..Sizing::default()
        };
        let node = self.plain_node(Location::caller(), sizing);
        self.add(Node { content: Content::Image(Box::new(sprite)), ..node });
    }

    /// A bar that is filled by a fraction from 0 to 1, such as health. It glides to a new value.
    #[track_caller]
    #[doc(alias = "progress_bar", alias = "gauge")]
    pub fn bar(&mut self, fraction: f32) {
        let color = self.builder.next.color.unwrap_or(self.theme.accent);
        let sizing = Sizing {
            least: vec2(self.em(6.0), 0.0),
            height: Some(self.em(0.7)),
            ..Sizing::default()
        };
        let level = Some(if fraction.is_nan() { 0.0 } else { fraction.clamp(0.0, 1.0) });
        let node = self.plain_node(Location::caller(), sizing);
        self.add(Node { content: Content::Bar(color), level, ..node });
    }

    /// A thin line across a column.
    #[track_caller]
    pub fn separator(&mut self) {
        let color: Color = self.builder.next.color.unwrap_or(self.theme.dim_text.with_alpha(0.3));
        let sizing = Sizing { height: Some(self.metrics.pixel), ..Sizing::default() };
        let node = self.plain_node(Location::caller(), sizing);
        self.add(Node { backing: Backing::Still(Surface::new(color)), ..node });
    }

    /// Empty room of this length. With [`grow`](Ui::grow) it pushes what follows to the end.
    #[track_caller]
    #[doc(alias = "spacer")]
    pub fn space(&mut self, length: f32) {
        let node = self.plain_node(
            Location::caller(),
            Sizing { least: Vec2::splat(length), ..Sizing::default() },
        );
        self.add(node);
    }

    /// A node that takes no input, with what has been set for it.
    pub(super) fn plain_node(&mut self, site: &Location, sizing: Sizing) -> Node {
        let mut next = self.take_next();
        Node { id: Some(self.identify_at(site, ())), ..self.styled(&mut next, sizing) }
    }
}
