//! Widgets that a game draws itself.

use std::panic::Location;

use runaway::prelude::*;

use crate::base::Rect;
use crate::features::ui::response::Started;
use crate::features::ui::tree::{Backing, Content, Node, Part, Role, Sizing};
use crate::features::ui::{Response, Surface, Ui};
use crate::render::Canvas;

/// What input a [widget of your own](Ui::widget) takes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Sense {
    /// None, like a picture.
    Nothing,
    /// It takes the focus and is [clicked](Response::clicked), like a button.
    Click,
    /// It takes the focus, and reports the [pointer](Response::pointer) and [Left and Right](Response::steps),
    /// like a slider.
    Drag,
}

impl Ui {
    /// Makes room for a widget of your own, and reports its input. Then draw it with [`paint`](Ui::paint).
    /// In a column it is stretched to the full width. The name is not shown; tests find it by that.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// # use runaway::ui::*;
    /// fn stars(ui: &mut Ui, count: &mut i32) {
    ///     let response = ui.widget("Stars", vec2(150.0, 30.0), Sense::Drag);
    ///     let pointed = response.pointer().map(|point| (point.x * 5.0).ceil() as i32);
    ///     *count = (pointed.unwrap_or(*count) + response.steps()).clamp(0, 5);
    ///     let count = *count;
    ///     ui.paint(move |canvas, area| {
    ///         for star in 0..5 {
    ///             let center = area.min() + area.size() * vec2((star as f32 + 0.5) / 5.0, 0.5);
    ///             canvas.circle(center, 10.0, if star < count { Color::YELLOW } else { Color::GRAY });
    ///         }
    ///     });
    /// }
    /// ```
    #[track_caller]
    #[doc(alias = "custom", alias = "allocate")]
    pub fn widget(&mut self, name: &str, size: Vec2, sense: Sense) -> Response {
        let (site, name) = (Location::caller(), Some(name.to_string()));
        let sizing = Sizing { least: size, ..Sizing::default() };
        let (role, part) = match sense {
            Sense::Nothing => {
                let node = self.plain_node(site, sizing);
                self.open(Node { name, ..node });
                return self.end_widget(Response::default());
            }
            Sense::Click => (Role::Button, Part::Nothing),
            Sense::Drag => (Role::Adjustable, Part::Grip),
        };
        let Started { node, next, response, .. } =
            self.start_widget(site, &name, role, Surface::NONE, sizing);
        let backing = next.surface.map_or(Backing::Nothing, Backing::Lively);
        self.open(Node { name, part, backing, ..node });
        self.end_widget(response)
    }

    /// Draws on the latest [`widget`](Ui::widget) or container, once it is laid out. `draw` gets its area
    /// in the UI's units, and what it draws is scrolled, clipped and faded with the panel.
    pub fn paint(&mut self, draw: impl Fn(&mut Canvas, Rect) + Send + Sync + 'static) {
        let open = self.builder.open.last_mut();
        match open.and_then(|open| open.tree.nodes.get_mut(open.last_node?)) {
            Some(Node { content: content @ Content::Nothing, .. }) => {
                *content = Content::Painted(Box::new(draw))
            }
            _ => self
                .reporter
                .error("`Ui::paint` has nothing to draw on; call it right after `Ui::widget`"),
        }
    }
}
