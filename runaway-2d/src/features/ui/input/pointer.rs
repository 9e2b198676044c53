//! The mouse and fingers. One of them at a time holds something.

use runaway::prelude::*;

use super::Signal;
use super::fling::Fling;
use crate::base::Rect;
use crate::features::ui::Ui;
use crate::features::ui::identity::Id;
use crate::features::ui::metrics::grown;
use crate::features::ui::tree::{Content, Node, Part, Role, Spot};
use crate::features::ui::widgets::Edit;
use crate::input::{Input, Key};

/// A press that moves further than this many units is a drag.
const DRAG_DISTANCE: f32 = 8.0;

/// How many rows one notch of the wheel scrolls.
const ROWS_A_NOTCH: f32 = 2.0;

#[derive(Clone, Copy)]
pub(in crate::features::ui) struct Hold {
    /// `None` is the mouse.
    finger: Option<u64>,
    start: Vec2,
    widget: Option<Id>,
    /// The innermost area that can scroll, and its offset at the start.
    scroller: Option<(Id, f64)>,
    grasp: Grasp,
}

#[derive(Clone, Copy, PartialEq)]
enum Grasp {
    /// It is a click, unless it turns into a drag.
    Press(Part),
    Grip,
    Slot,
    /// A finger moves the contents of the scroller.
    Contents,
    Thumb,
}

impl Ui {
    /// The innermost node at a point, if the UI stops the pointer there.
    pub(in crate::features::ui) fn hit(&self, point: Option<Vec2>) -> Option<Spot> {
        let point = point?;
        self.reachable_panels().rev().find_map(|panel| {
            let tree = &self.shown[panel];
            let within = point - tree.origin?;
            let node = tree.nodes.iter().rposition(|node| self.reach_of(node).contains(within));
            let scrolls = |node| tree.lineage(node).any(|it| tree.nodes[it].thumb.is_some());
            match node {
                Some(node)
                    if !tree.panel.is_bare || tree.owner(node).is_some() || scrolls(node) =>
                {
                    Some(Spot { panel, node })
                }
                _ => tree.is_modal().then_some(Spot { panel, node: 0 }),
            }
        })
    }

    /// A slider's knob hangs over the ends of its grip.
    fn reach_of(&self, node: &Node) -> Rect {
        let area = node.visible_area();
        if matches!(node.content, Content::Slider(_)) && area.h > 0.0 {
            Rect::from_center(area.center(), area.size() + Vec2::X * self.em(1.0))
        } else {
            area
        }
    }

    fn owner_at(&self, point: Option<Vec2>) -> Option<Spot> {
        let spot = self.hit(point)?;
        Some(Spot { node: self.shown[spot.panel].owner(spot.node)?, ..spot })
    }

    pub(in crate::features::ui) fn widget_at(&self, point: Option<Vec2>) -> Option<Id> {
        self.node(self.owner_at(point)?).id
    }

    pub(in crate::features::ui) fn held_widget(&self) -> Option<Id> {
        self.interaction
            .hold
            .filter(|hold| matches!(hold.grasp, Grasp::Press(_) | Grasp::Grip))?
            .widget
    }

    /// The pointer may have moved while another scene was on top.
    pub(super) fn find_pointer(&mut self, input: &Input) {
        if !self.interaction.knows_pointer {
            self.interaction.pointer = Some(input.pointer() / self.metrics.scale);
        }
    }

    fn point(&mut self, design_point: Vec2) {
        self.interaction.pointer = Some(design_point / self.metrics.scale);
        self.interaction.knows_pointer = true;
        self.interaction.points = true;
    }

    /// The game always learns where the mouse is.
    pub(super) fn move_pointer(&mut self, finger: Option<u64>, point: Vec2, world: &World) -> bool {
        let hold = self.interaction.hold;
        let is_own = hold.is_some_and(|hold| hold.finger == finger);
        if is_own || (hold.is_none() && finger.is_none()) {
            let has_moved = self.interaction.pointer != Some(point / self.metrics.scale);
            self.point(point);
            match hold {
                Some(hold) => self.drag(hold, world),
                None if has_moved && !self.is_typing() => self.focus_under_pointer(),
                None => {}
            }
        }
        is_own && finger.is_some()
    }

    fn focus_under_pointer(&mut self) {
        let spot = self.owner_at(self.interaction.pointer).filter(|&spot| self.is_focusable(spot));
        // Passing over a text field must not start typing into it.
        if let Some(spot) = spot.filter(|&spot| !matches!(self.node(spot).role, Role::Field)) {
            self.move_focus_to(spot);
        }
    }

    pub(super) fn touch(&mut self, finger: u64, point: Vec2, world: &World) -> bool {
        if self.interaction.hold.is_some() {
            return self.hit(Some(point / self.metrics.scale)).is_some();
        }
        self.point(point);
        self.press_pointer(Some(finger), world)
    }

    pub(super) fn press_pointer(&mut self, finger: Option<u64>, world: &World) -> bool {
        let point = self.interaction.pointer;
        let owner = self.owner_at(point).filter(|&owner| !self.node(owner).is_disabled);
        match owner {
            Some(owner) if self.can_hold_focus(owner) => {
                self.interaction.focus = self.node(owner).id
            }
            _ => self.leave_pointer_only_field(),
        }
        let (Some(spot), Some(start)) = (self.hit(point), point) else { return false };

        let scrollers = self.scrollers_around(spot);
        let on_bar = scrollers.iter().copied().find(|&scroller| self.is_on_bar(scroller, start));
        let scroller = on_bar.or(scrollers.first().copied());
        let part =
            self.lineage(spot).map(|it| self.node(it).part).find(|&part| part != Part::Nothing);
        let fling = self.interaction.fling.take();
        let flung = scroller
            .and_then(|it| self.node(it).id)
            .filter(|&id| fling.is_some_and(|it| it.is_of(id)));
        let grasp = match part.filter(|_| owner.is_some()) {
            _ if on_bar.is_some() => Grasp::Thumb,
            // A finger that stops a fling clicks nothing.
            _ if flung.is_some() && finger.is_some() => Grasp::Contents,
            Some(Part::Grip) => Grasp::Grip,
            part => Grasp::Press(part.unwrap_or_default()),
        };
        if let Some(scroller) = on_bar {
            self.bring_thumb_to(scroller, start.y);
        }
        let scroller = scroller.and_then(|it| Some((self.node(it).id?, self.scroll_of(it).offset)));
        let widget = owner.and_then(|owner| self.node(owner).id);
        self.interaction.hold = Some(Hold { finger, start, widget, scroller, grasp });
        if let Some(owner) = owner.filter(|_| grasp == Grasp::Grip) {
            let extends = world.resource::<Input>().down([Key::LeftShift, Key::RightShift]);
            self.grip(owner, start, extends, world);
        }
        true
    }

    fn is_on_bar(&self, scroller: Spot, point: Vec2) -> bool {
        let thumb = self.node(scroller).thumb.map(|it| self.shown[scroller.panel].in_view(it));
        let reach = thumb.map(|thumb| grown(thumb, thumb.w));
        reach.is_some_and(|reach| (reach.x..reach.max().x).contains(&point.x))
            && self.area_of(scroller).contains(point)
    }

    /// A press beside the thumb puts its middle there.
    fn bring_thumb_to(&mut self, scroller: Spot, y: f32) {
        let Some(thumb) = self.node(scroller).thumb else { return };
        let distance = y - self.shown[scroller.panel].in_view(thumb).center().y;
        if distance.abs() > thumb.h / 2.0 {
            let from = self.scroll_of(scroller).offset;
            self.move_thumb(scroller, from, distance);
        }
    }

    fn move_thumb(&mut self, scroller: Spot, from: f64, distance: f32) {
        let node = self.node(scroller);
        let travel = (node.area.h - node.thumb.map_or(0.0, |thumb| thumb.h)).max(1.0);
        let scroll = self.scroll_of(scroller);
        scroll.jump_to(from + f64::from(distance / travel) * scroll.range);
    }

    fn drag(&mut self, mut hold: Hold, world: &World) {
        let Some(point) = self.interaction.pointer else { return };
        let widget = hold.widget.and_then(|id| self.find(id));
        if matches!(hold.grasp, Grasp::Press(_)) && point.distance(hold.start) > DRAG_DISTANCE {
            if widget.is_some_and(|widget| self.is_filled_slot(widget)) {
                hold.grasp = Grasp::Slot;
                self.interaction.carried = hold.widget;
            } else if hold.finger.is_some() && hold.scroller.is_some() {
                hold.grasp = Grasp::Contents;
            }
            self.interaction.hold = Some(hold);
        }
        let scroller = hold.scroller.and_then(|(id, from)| Some((self.find(id)?, from)));
        let distance = point.y - hold.start.y;
        match (hold.grasp, widget, scroller) {
            (Grasp::Grip, Some(widget), _) => self.grip(widget, point, true, world),
            (Grasp::Contents, _, Some((it, from))) => {
                self.scroll_of(it).jump_to(from - f64::from(distance));
                let fling = hold.scroller.map(|(id, _)| Fling::new(id, from));
                self.interaction.fling = self.interaction.fling.or(fling);
            }
            (Grasp::Thumb, _, Some((it, from))) => self.move_thumb(it, from, distance),
            (Grasp::Slot, ..) => self.focus_under_pointer(),
            _ => {}
        }
    }

    fn grip(&mut self, widget: Spot, point: Vec2, extends: bool, world: &World) {
        let tree = &self.shown[widget.panel];
        let mut parts = tree.nodes[widget.node..self.node(widget).end].iter();
        let (Some(grip), Some(id)) = (parts.find(|it| it.part == Part::Grip), self.node(widget).id)
        else {
            return;
        };
        let signal = match parts.map(|node| (&node.content, tree.in_view(node.area))).next() {
            Some((Content::Field(field), area)) => {
                let layout = field.text.layout(world.resource());
                let offset = layout.offset_at(vec2(point.x - area.x + field.shift, 0.0));
                Signal::Edit(Edit::MoveTo { offset, extends })
            }
            _ => {
                let area = tree.in_view(grip.area);
                Signal::Pointer(
                    ((point - area.min()) / area.size().max(Vec2::splat(1e-3)))
                        .clamp(Vec2::ZERO, Vec2::ONE),
                )
            }
        };
        self.signals.push((id, signal));
    }

    pub(super) fn release_pointer(&mut self, finger: Option<u64>) -> bool {
        let Some(hold) = self.interaction.hold.take_if(|hold| hold.finger == finger) else {
            return false;
        };
        let under = self.owner_at(self.interaction.pointer);
        let same =
            under.filter(|&under| hold.widget.is_some() && self.node(under).id == hold.widget);
        let is_field = same.is_some_and(|spot| matches!(self.node(spot).role, Role::Field));
        match (hold.grasp, same, hold.widget) {
            (Grasp::Slot, ..) => _ = self.drop_on(under),
            (Grasp::Press(_) | Grasp::Grip, _, Some(id)) if is_field && finger.is_some() => {
                self.open_keyboard(id)
            }
            _ if is_field => {}
            (Grasp::Press(Part::Step(steps)), Some(_), Some(id)) => self.step(id, steps),
            (Grasp::Press(_), Some(spot), _) => self.activate(spot),
            (Grasp::Press(_), None, _) => _ = self.drop_on(None),
            _ => {}
        }
        if finger.is_some() {
            self.interaction.pointer = None;
        }
        // The game ignores a release whose press it never saw.
        finger.is_some()
    }

    /// The innermost area that can still go that way scrolls.
    pub(super) fn turn_wheel(&mut self, notches: f32) -> bool {
        let Some(spot) = self.hit(self.interaction.pointer) else { return false };
        let distance = -notches * ROWS_A_NOTCH * (self.row_height() + self.theme.gap);
        for scroller in self.scrollers_around(spot) {
            let scroll = self.scroll_of(scroller);
            if distance.is_finite() && scroll.room(distance) > 0.0 {
                scroll.glide_by(distance.into());
                break;
            }
        }
        true
    }
}
