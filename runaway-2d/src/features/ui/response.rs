//! What a widget reports, and the start of every widget that takes input.

use std::hash::Hash;
use std::panic::Location;

use runaway::prelude::*;

use super::building::Next;
use super::identity::Id;
use super::input::Signal;
use super::tree::{Backing, Node, Role, Sizing};
use super::{Surface, Ui};

/// What the player has done to a widget in this frame.
#[derive(Clone, Copy, Default, PartialEq, Debug)]
pub struct Response {
    pub(super) clicks: u32,
    pub(super) is_changed: bool,
    pub(super) is_focused: bool,
    is_hovered: bool,
    is_held: bool,
    pub(super) steps: i32,
    pub(super) pointer: Option<Vec2>,
}

impl Response {
    /// Whether it was clicked or tapped, or activated by Enter, Space or a pad's South button.
    #[doc(alias = "pressed", alias = "activated", alias = "submitted")]
    pub fn clicked(&self) -> bool {
        self.clicks > 0
    }

    /// Whether the player changed its value.
    pub fn changed(&self) -> bool {
        self.is_changed
    }

    /// Whether it has the focus.
    pub fn is_focused(&self) -> bool {
        self.is_focused
    }

    /// Whether the pointer is over it.
    pub fn is_hovered(&self) -> bool {
        self.is_hovered
    }

    /// Whether the mouse button or a finger went down on it, and is still down.
    pub fn is_held(&self) -> bool {
        self.is_held
    }

    /// For a widget with [`Sense::Drag`](super::Sense::Drag), the presses of Right less those of Left.
    pub fn steps(&self) -> i32 {
        self.steps
    }

    /// For a widget with [`Sense::Drag`](super::Sense::Drag), where the pointer has pressed or dragged to,
    /// from (0, 0) at its top left to (1, 1) at its bottom right.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }
}

/// A widget that has taken its signals, and whose node has yet to be added.
pub(super) struct Started {
    pub id: Id,
    pub node: Node,
    pub next: Next,
    pub response: Response,
    /// The signals that the response does not hold.
    pub signals: Vec<Signal>,
}

impl Ui {
    /// The response of the latest widget, for those that return something else.
    pub fn last_response(&self) -> Response {
        self.builder.last
    }

    pub(super) fn start_widget(
        &mut self,
        site: &Location,
        label: impl Hash,
        role: Role,
        at_rest: Surface,
        sizing: Sizing,
    ) -> Started {
        let mut next = self.take_next();
        let id = self.identify_at(site, label);
        let backing = Backing::Lively(next.surface.unwrap_or(at_rest));
        let node = Node { id: Some(id), role, backing, ..self.styled(&mut next, sizing) };
        let can_act =
            !node.is_disabled && self.builder.open.last().is_some_and(|it| !it.is_refused);
        if can_act {
            self.offer_focus(id, &next);
        }

        let mut response = Response {
            is_focused: self.interaction.focus == Some(id),
            is_hovered: self.interaction.hovered == Some(id),
            is_held: self.held_widget() == Some(id),
            ..Response::default()
        };
        let mut signals = Vec::new();
        for (_, signal) in self.signals.extract_if(.., |(target, _)| *target == id && can_act) {
            match signal {
                Signal::Click => response.clicks += 1,
                Signal::Step(steps) => response.steps = response.steps.saturating_add(steps),
                Signal::Pointer(point) => response.pointer = Some(point),
                other => signals.push(other),
            }
        }
        Started { id, node, next, response, signals }
    }

    /// Closes a widget's node.
    pub(super) fn end_widget(&mut self, response: Response) -> Response {
        self.close();
        self.builder.last = response;
        response
    }

    fn offer_focus(&mut self, id: Id, next: &Next) {
        let interaction = &mut self.interaction;
        let is_first = interaction.focus.is_none()
            && self.builder.open.last().is_some_and(|open| open.tree.panel.takes_focus);
        let is_new = !self.memory.contains_key(&id);
        if next.takes_focus || (next.autofocus && is_new) || interaction.focuses_next_widget {
            interaction.focuses_next_widget = false;
            interaction.asked_focus = Some(id);
        } else if is_first && self.shown.is_empty() {
            interaction.focus = Some(id);
        }
    }
}
