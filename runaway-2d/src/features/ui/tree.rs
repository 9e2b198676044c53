//! A panel as plain data: a list of nodes, in which each is followed by its descendants.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use runaway::prelude::*;

use super::identity::{Id, Identities};
use super::metrics::{moved, shared};
use super::{Panel, Surface};
use crate::base::{Color, Rect};
use crate::features::sprite::Sprite;
use crate::features::text::Text;
use crate::render::Canvas;

/// How a node lines up its children.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Flow {
    #[default]
    Column,
    Row,
    Grid(u16),
}

/// Where a node lies across the flow of its parent, or its children lie along a row.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Start,
    Center,
    End,
}

/// What layout is told about a node.
#[derive(Clone, Copy, Default)]
pub(super) struct Sizing {
    pub flow: Flow,
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub least: Vec2,
    pub greatest_height: Option<f32>,
    /// Whether it gets an equal share of its row or column, or only a share of what is left over.
    pub grows: bool,
    pub spreads: bool,
    pub padding: Vec2,
    /// More padding on the right, for a scroll bar.
    pub bar_room: f32,
    pub gap: f32,
    /// Without it, a node is as wide as its column.
    pub side: Option<Side>,
    /// Whether its children sit in its middle, along its flow.
    pub centers: bool,
}

/// What the player can do with a node.
#[derive(Clone, Default)]
pub(super) enum Role {
    #[default]
    Nothing,
    Button,
    /// Left and Right change it.
    Adjustable,
    Field,
    /// The shoulder buttons go from this one to the next, if it is the selected one.
    Tab {
        is_selected: bool,
    },
    /// It holds the slot's key.
    Slot(Arc<dyn Any + Send + Sync>),
}

/// What a press on a node does for the widget that it is part of.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Part {
    #[default]
    Nothing,
    /// The pointer drags within it.
    Grip,
    Step(i32),
}

#[derive(Clone, Copy, Default)]
pub(super) enum Backing {
    #[default]
    Nothing,
    Still(Surface),
    /// This at rest, and the theme's surfaces when it is focused or pressed.
    Lively(Surface),
}

pub(super) type Painting = Box<dyn Fn(&mut Canvas, Rect) + Send + Sync>;

#[derive(Default)]
pub(super) enum Content {
    #[default]
    Nothing,
    Text(Box<Text>),
    Field(Box<FieldText>),
    Image(Box<Sprite>),
    /// These three show their widget's level.
    Bar(Color),
    Slider(Color),
    Switch(Color),
    /// A triangle that points this way.
    Arrow(Vec2, Color),
    Painted(Painting),
}

/// The one line of a text field. Places are from its left end.
pub(super) struct FieldText {
    pub text: Text,
    /// How far it is moved left, to keep the caret in view.
    pub shift: f32,
    pub caret: Option<Rect>,
    pub selection: Vec<Rect>,
}

#[derive(Default)]
pub(super) struct Node {
    pub id: Option<Id>,
    pub parent: Option<usize>,
    /// The place after its last descendant.
    pub end: usize,
    pub sizing: Sizing,
    pub role: Role,
    pub part: Part,
    pub backing: Backing,
    pub content: Content,
    pub is_disabled: bool,
    /// Whether it shows in its own way that it has the focus.
    pub hides_focus: bool,
    pub tooltip: Option<Box<Text>>,
    /// The name by which tests find a widget that has no text of its own.
    pub name: Option<String>,
    /// Whether its children scroll. With `rows` they are some of that many, and each knows its `row`.
    pub scrolls: bool,
    pub rows: Option<usize>,
    pub row: Option<usize>,
    /// The row at which a new list starts.
    pub first_row: Option<usize>,
    pub follows_end: bool,
    /// From 0 to 1, for a bar, slider or switch. It is eased before it is painted.
    pub level: Option<f32>,
    pub highlight: f32,
    /// Where it is, and where it may be seen, from the panel's top left.
    pub area: Rect,
    pub clip: Rect,
    /// The thumb of its scroll bar, if its children overflow.
    pub thumb: Option<Rect>,
}

impl Node {
    pub fn is_widget(&self) -> bool {
        !matches!(self.role, Role::Nothing)
    }

    pub fn visible_area(&self) -> Rect {
        shared(self.area, self.clip)
    }
}

/// Panels are drawn in this order, and then in the order in which they were built.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(super) enum Depth {
    World,
    Usual,
    Modal,
    Keyboard,
    Tooltip,
}

/// What a panel keeps for as long as it is open.
#[derive(Default)]
pub(super) struct PanelMemory {
    pub identities: Identities,
    /// From 0, closed, to 1.
    pub openness: f32,
    /// Its widget that last had the focus, and the frame in which it did.
    pub last_focus: Option<(Id, u64)>,
    pub had_focusable: bool,
    /// Whether the player saw it in the last frame, with no modal panel over it.
    pub was_reachable: bool,
}

pub(super) struct Tree {
    /// A hash of the place in the code that makes it, and of how many that place made before it.
    pub key: u64,
    pub panel: Panel,
    pub nodes: Vec<Node>,
    pub memory: PanelMemory,
    /// Its top left in the view. It is `None` while it is over a point that no camera shows.
    pub origin: Option<Vec2>,
}

impl Tree {
    pub fn find(&self, id: Id) -> Option<usize> {
        self.nodes.iter().position(|node| node.id == Some(id))
    }

    pub fn descendants(&self, node: usize) -> Range<usize> {
        node + 1..self.nodes[node].end
    }

    /// The node, and then its ancestors.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// The widget that a node is, or is part of.
    pub fn owner(&self, node: usize) -> Option<usize> {
        self.lineage(node).find(|&node| self.nodes[node].is_widget())
    }

    pub fn in_view(&self, area: Rect) -> Rect {
        moved(area, self.origin.unwrap_or_default())
    }

    pub fn is_modal(&self) -> bool {
        matches!(self.panel.depth, Depth::Modal | Depth::Keyboard)
    }
}

/// A node among the shown panels. It is good until the end of the frame.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Spot {
    pub panel: usize,
    pub node: usize,
}

impl super::Ui {
    pub(super) fn node(&self, spot: Spot) -> &Node {
        &self.shown[spot.panel].nodes[spot.node]
    }

    pub(super) fn find(&self, id: Id) -> Option<Spot> {
        let mut panels = self.shown.iter().enumerate();
        panels.find_map(|(panel, tree)| Some(Spot { panel, node: tree.find(id)? }))
    }

    pub(super) fn area_of(&self, spot: Spot) -> Rect {
        self.shown[spot.panel].in_view(self.node(spot).area)
    }

    /// The node and its ancestors.
    pub(super) fn lineage(&self, spot: Spot) -> impl Iterator<Item = Spot> + '_ {
        self.shown[spot.panel].lineage(spot.node).map(move |node| Spot { node, ..spot })
    }

    /// The panels that the player can reach, which are those from the topmost modal one on.
    pub(super) fn reachable_panels(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        let first = self.shown.iter().rposition(Tree::is_modal).unwrap_or(0);
        (first..self.shown.len()).filter(|&panel| {
            self.shown[panel].origin.is_some() && self.shown[panel].panel.depth != Depth::Tooltip
        })
    }
}
