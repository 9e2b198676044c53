//! Adds nodes to the panel that is being built, and holds the settings for the next widget.

use std::hash::Hash;
use std::panic::Location;

use runaway::prelude::*;

use super::identity::{Id, Ids, Name, hash_of};
use super::tree::{Backing, Content, Flow, Node, PanelMemory, Side, Sizing, Tree};
use super::{Response, Surface, Ui};
use crate::base::{Color, Map};
use crate::features::text::{Align, Text};

/// Layout recurses, so a deeper panel could overflow the stack.
const DEEPEST: usize = 64;

/// What the calls that return `&mut Ui` have set.
#[derive(Default)]
pub(super) struct Next {
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub gap: Option<f32>,
    pub padding: Option<f32>,
    pub grows: bool,
    pub spreads: bool,
    pub side: Option<Side>,
    pub color: Option<Color>,
    pub surface: Option<Surface>,
    pub is_disabled: bool,
    pub tooltip: Option<Box<Text>>,
    pub takes_focus: bool,
    pub autofocus: bool,
    pub most_letters: Option<usize>,
    pub shown_row: Option<usize>,
    pub follows_end: bool,
}

/// A panel that is being built.
pub(super) struct Open {
    pub tree: Tree,
    pub order: usize,
    pub parents: Vec<Parent>,
    /// The place of its latest widget or container.
    pub last_node: Option<usize>,
    /// Whether it is dropped at its end, because of a mistake that has been reported.
    pub is_refused: bool,
}

pub(super) struct Parent {
    node: usize,
    /// For a row that starts with a label, the hash of that label. It tells the row's widgets from the next row's.
    first_label: u64,
}

#[derive(Default)]
pub(super) struct Builder {
    /// A panel may be opened inside another's closure.
    pub open: Vec<Open>,
    pub built: Vec<(usize, Tree)>,
    /// Those of the last frame's panels that have not been opened in this one, by their keys.
    pub memories: Map<u64, PanelMemory>,
    pub panels_of_site: Map<u64, u32>,
    pub next: Next,
    pub ids: Ids,
    /// A hash of the keys around the calls of the moment.
    pub scope: u64,
    /// A hash of the indices of the rows of lists around them.
    pub list_row: u64,
    pub last: Response,
    /// How many ticks of fixed-step lists are running.
    pub fixed_ticks: i32,
    /// Whether this frame's panels have been laid out.
    pub is_finished: bool,
    pub is_prepared: bool,
}

/// These calls set up the next widget, container or panel.
impl Ui {
    /// Sets its width, in the UI's units.
    pub fn width(&mut self, width: f32) -> &mut Ui {
        self.builder.next.width = Some(sane(width));
        self
    }

    /// Sets its height. For a scrolling area or a list, this is the greatest height.
    pub fn height(&mut self, height: f32) -> &mut Ui {
        self.builder.next.height = Some(sane(height));
        self
    }

    /// Gives it the room that is left in its row or column. Several share that equally. A panel gets
    /// the whole height of the view.
    #[doc(alias = "expand", alias = "fill", alias = "flex")]
    pub fn grow(&mut self) -> &mut Ui {
        self.builder.next.grows = true;
        self
    }

    /// Puts it at the left, the middle or the right of its column, and makes it no wider than it needs.
    /// In a row it goes to the top, the middle or the bottom.
    pub fn align(&mut self, align: Align) -> &mut Ui {
        let fraction = align.fraction();
        let side = match if self.flow() == Flow::Row { fraction.y } else { fraction.x } {
            0.0 => Side::Start,
            1.0 => Side::End,
            _ => Side::Center,
        };
        self.builder.next.side = Some(side);
        self
    }

    /// Sets the room between its children.
    #[doc(alias = "spacing")]
    pub fn gap(&mut self, gap: f32) -> &mut Ui {
        self.builder.next.gap = Some(sane(gap));
        self
    }

    /// Sets the room between its edge and its children.
    pub fn padding(&mut self, padding: f32) -> &mut Ui {
        self.builder.next.padding = Some(sane(padding));
        self
    }

    /// Sets the colour of a label's or a button's text, or of what a bar, slider or toggle fills.
    pub fn color(&mut self, color: Color) -> &mut Ui {
        self.builder.next.color = Some(color);
        self
    }

    /// Sets its background, in place of the theme's.
    #[doc(alias = "background")]
    pub fn surface(&mut self, surface: Surface) -> &mut Ui {
        self.builder.next.surface = Some(surface);
        self
    }

    /// With `false` it is dimmed and takes no input, and neither does anything inside it.
    #[doc(alias = "disabled")]
    pub fn enabled(&mut self, is_enabled: bool) -> &mut Ui {
        self.builder.next.is_disabled = !is_enabled;
        self
    }

    /// Shows a text beside it when the pointer, a finger or the focus has rested on it.
    pub fn tooltip(&mut self, text: impl Into<Text>) -> &mut Ui {
        self.builder.next.tooltip = Some(Box::new(text.into()));
        self
    }

    /// Gives it the focus when it appears, in place of the first widget.
    pub fn autofocus(&mut self) -> &mut Ui {
        self.builder.next.autofocus = true;
        self
    }

    /// With `true` it takes the focus now.
    #[doc(alias = "grab_focus", alias = "request_focus")]
    pub fn focus(&mut self, takes_focus: bool) -> &mut Ui {
        self.builder.next.takes_focus = takes_focus;
        self
    }

    /// Tells the widgets and panels in `contents` from others with the same labels, by a key such as an
    /// `Entity`. Without one they are told apart by their order, or by the label that starts their row.
    #[doc(alias = "push_id", alias = "id")]
    pub fn keyed<T>(&mut self, key: impl Hash, contents: impl FnOnce(&mut Ui) -> T) -> T {
        let outer = self.builder.scope;
        self.builder.scope = hash_of((outer, key));
        let result = contents(self);
        self.builder.scope = outer;
        result
    }
}

fn sane(length: f32) -> f32 {
    if length.is_nan() { 0.0 } else { length.clamp(0.0, 1e6) }
}

impl Ui {
    /// Whether a panel cannot be shown from here. It says why.
    pub(super) fn refuses(&self) -> bool {
        let problem = if self.builder.fixed_ticks > 0 {
            "a fixed-step list, which may tick never or twice in a frame; move its function to a list \
             without `fixed_step`"
        } else if self.builder.is_finished {
            "outside the frame's updates, such as in a `#[draw]` function; mark its function `#[update]`"
        } else {
            return false;
        };
        self.reporter
            .error(format_args!("a panel is not shown, because `Ui` is called from {problem}"));
        true
    }

    pub(super) fn take_next(&mut self) -> Next {
        std::mem::take(&mut self.builder.next)
    }

    pub(super) fn flow(&self) -> Flow {
        let parent = self
            .builder
            .open
            .last()
            .and_then(|open| Some(&open.tree.nodes[open.parents.last()?.node]));
        parent.map_or(Flow::Column, |parent| parent.sizing.flow)
    }

    /// The id of the widget that this place in the code makes with this label.
    pub(super) fn identify_at(&mut self, site: &Location, label: impl Hash) -> Id {
        if self.builder.open.is_empty() {
            self.reporter.error(format_args!(
                "{site}: this widget is not shown, because it is in no panel; put it inside \
                 `ui.panel(Anchor::CENTER, |ui| ..)` or `ui.hud(..)`"
            ));
        }
        self.identify(u64::from(site.line()) << 32 | u64::from(site.column()), hash_of(label))
    }

    pub(super) fn identify(&mut self, site: u64, label: u64) -> Id {
        let Builder { open, ids, scope, list_row, .. } = &mut self.builder;
        let Some(open) = open.last_mut() else { return ids.issue() };
        let row = open.parents.last().map_or(0, |parent| parent.first_label);
        let name = Name { site: site ^ *scope, label: label ^ row.rotate_left(1), row: *list_row };
        open.tree.memory.identities.identify(name, ids)
    }

    /// Notes a label, which names its row if it is the first thing in one.
    pub(super) fn name_row(&mut self, label: impl Hash) {
        let Some(Open { tree, parents, .. }) = self.builder.open.last_mut() else { return };
        if let Some(parent) = parents.last_mut()
            && tree.nodes[parent.node].sizing.flow == Flow::Row
            && parent.first_label == 0
        {
            parent.first_label = hash_of(label);
        }
    }

    /// A node with this sizing, and with what has been set for the next widget.
    pub(super) fn styled(&self, next: &mut Next, sizing: Sizing) -> Node {
        let sizing = Sizing {
            width: next.width.or(sizing.width),
            height: next.height.or(sizing.height),
            least: vec2(
                next.width.map_or(sizing.least.x, |_| 0.0),
                next.height.map_or(sizing.least.y, |_| 0.0),
            ),
            grows: next.grows || sizing.grows,
            spreads: next.spreads || sizing.spreads,
            padding: next.padding.map_or(sizing.padding, Vec2::splat),
            gap: next.gap.unwrap_or(sizing.gap),
            side: next.side.or(sizing.side),
            ..sizing
        };
        Node {
            sizing,
            backing: next.surface.map_or(Backing::Nothing, Backing::Still),
            is_disabled: next.is_disabled || self.is_in_disabled(),
            tooltip: next.tooltip.take(),
            ..Node::default()
        }
    }

    fn is_in_disabled(&self) -> bool {
        let Some(open) = self.builder.open.last() else { return false };
        open.parents.last().is_some_and(|parent| open.tree.nodes[parent.node].is_disabled)
    }

    /// Adds a node, which is the parent of those that follow until [`close`](Ui::close).
    pub(super) fn open(&mut self, mut node: Node) {
        node.is_disabled |= self.is_in_disabled();
        let Some(open) = self.builder.open.last_mut() else { return };
        if open.parents.len() == DEEPEST {
            open.is_refused = true;
            self.reporter.error(format_args!(
                "a panel is not shown, because its rows and columns are more than {DEEPEST} deep"
            ));
        }
        node.parent = open.parents.last().map(|parent| parent.node);
        open.parents.push(Parent { node: open.tree.nodes.len(), first_label: 0 });
        open.tree.nodes.push(node);
    }

    pub(super) fn close(&mut self) {
        let Some(Open { tree, parents, last_node, .. }) = self.builder.open.last_mut() else {
            return;
        };
        if let Some(Parent { node, .. }) = parents.pop() {
            tree.nodes[node].end = tree.nodes.len();
            *last_node = Some(node);
        }
    }

    pub(super) fn add(&mut self, node: Node) {
        self.open(node);
        self.close();
    }

    /// Adds a text that is part of a widget.
    pub(super) fn add_text(&mut self, text: Text, color: Color, align: Align, sizing: Sizing) {
        let text = self.themed(text, color).align(align);
        self.add(Node { sizing, content: Content::Text(Box::new(text)), ..Node::default() });
    }

    /// Gives a text the theme's font, size and colour, wherever it has the default one.
    pub(super) fn themed(&self, mut text: Text, color: Color) -> Text {
        let usual = Text::default();
        text.font = text.font.or(self.theme.font);
        if text.fallbacks.is_empty() {
            text.fallbacks.clone_from(&self.theme.fallbacks);
        }
        if text.color == usual.color {
            text.color = color;
        }
        let size = if text.size == usual.size { self.theme.text_size } else { text.size };
        text.size(self.metrics.whole(size))
    }
}
