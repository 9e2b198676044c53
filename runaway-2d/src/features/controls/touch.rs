//! Sticks and buttons on a touch screen, and which finger holds which.
//!
//! A touched button is pressed in `Input`, as a `Button::OnScreen`, so it is seen once at any step like a key.

use runaway::prelude::*;

use super::bindings::Bindings;
use super::devices::Devices;
use super::touch_layout::lay_out;
use super::{Controls, touch_drawing};
use crate::base::Color;
use crate::input::{Button, DeviceKind, Input, InputEvent};
use crate::plugin::{Setup, Stage};
use crate::scene::Scenes;
use crate::screen::Screen;

/// Menus have the order 0, so they get the first look at a new finger.
const NEW_FINGER_ORDER: i32 = 100;

/// A finger that holds a control goes on doing so, whatever menu it slides over.
const HOLDING_FINGER_ORDER: i32 = -100;

/// Thumbs are not exact, so a control takes touches from this many times its radius.
const REACH: f32 = 1.5;

/// A button on a touch screen, to name in a field's `#[bind(..)]`.
///
/// Unless [`at`](TouchButton::at) says otherwise, buttons fill the bottom right corner in the order of
/// their fields. A pair for an `f32` goes side by side at the bottom left.
#[derive(Clone, Copy, PartialEq, Debug)]
#[doc(alias = "TouchScreenButton", alias = "OnScreenButton")]
pub struct TouchButton {
    pub(super) label: &'static str,
    pub(super) style: Style,
}

/// A stick on a touch screen, to name in the `#[bind(..)]` of a `Vec2`.
#[derive(Clone, Copy, PartialEq, Debug)]
#[doc(alias = "VirtualJoystick", alias = "OnScreenStick")]
pub struct TouchStick {
    pub(super) is_right: bool,
    pub(super) style: Style,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) struct Style {
    pub at: Option<Vec2>,
    pub scale: f32,
    pub color: Color,
}

impl Style {
    const USUAL: Style = Style { at: None, scale: 1.0, color: Color::WHITE };
}

impl TouchButton {
    /// A round button with this label.
    pub const fn new(label: &'static str) -> TouchButton {
        TouchButton { label, style: Style::USUAL }
    }
}

impl TouchStick {
    /// A stick in the bottom left corner.
    pub const LEFT: TouchStick = TouchStick { is_right: false, style: Style::USUAL };
    /// A stick in the bottom right corner. The buttons move up to make room.
    pub const RIGHT: TouchStick = TouchStick { is_right: true, style: Style::USUAL };
}

macro_rules! style_methods {
    ($($Control:ident)*) => {$(
        impl $Control {
            /// Puts its centre at these parts of the view's width and height, each from 0 to 1.
            pub const fn at(mut self, x: f32, y: f32) -> $Control {
                self.style.at = Some(vec2(x, y));
                self
            }

            /// Multiplies its size.
            pub const fn scale(mut self, scale: f32) -> $Control {
                self.style.scale = scale;
                self
            }

            /// Sets its colour, which is white by default. A lower alpha fades all of it.
            pub const fn color(mut self, color: Color) -> $Control {
                self.style.color = color;
                self
            }
        }
    )*};
}

style_methods!(TouchButton TouchStick);

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Role {
    Stick { field: usize },
    Button { id: u32, label: &'static str },
}

/// A control with its place, in design pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Control {
    pub role: Role,
    pub center: Vec2,
    pub radius: f32,
    pub color: Color,
}

#[derive(Debug)]
struct Finger {
    id: u64,
    control: Control,
    position: Vec2,
}

#[derive(Default, Debug)]
pub(super) struct TouchState {
    fingers: Vec<Finger>,
    /// How many scenes lie under the top one.
    top_depth: usize,
}

impl TouchState {
    pub fn is_held(&self, role: Role) -> bool {
        self.fingers.iter().any(|finger| finger.control.role == role)
    }

    /// How far the stick of a field is tilted, with no dead zone.
    pub fn tilt_of(&self, field: usize) -> Vec2 {
        let finger = self.fingers.iter().find(|it| it.control.role == Role::Stick { field });
        let tilt = finger.map(|it| (it.position - it.control.center) / it.control.radius);
        tilt.filter(|tilt| tilt.is_finite()).unwrap_or_default().clamp_length_max(1.0)
    }

    /// Returns the button that this lets go of.
    fn lift(&mut self, id: u64) -> Option<Button> {
        let place = self.fingers.iter().position(|finger| finger.id == id)?;
        match self.fingers.remove(place).control.role {
            role @ Role::Button { id, .. } if !self.is_held(role) => Some(Button::OnScreen(id)),
            _ => None,
        }
    }
}

pub(super) fn install<C: Controls>(setup: &mut Setup) {
    setup.filter_input(HOLDING_FINGER_ORDER, follow_finger::<C>);
    setup.filter_input(NEW_FINGER_ORDER, take_finger::<C>);
    setup.at(Stage::AfterSceneChanges, |world, _| {
        let depth = world.resource::<Scenes>().depth();
        world.resource_mut::<Bindings<C>>().touch.top_depth = depth;
    });
    setup.at(Stage::SceneOverlay, |world, _| {
        let is_top =
            world.resource::<Scenes>().depth() == world.resource::<Bindings<C>>().touch.top_depth;
        if is_top && world.resource::<Input>().last_device() == DeviceKind::Touch {
            for control in controls_in::<C>(world) {
                let state = &world.resource::<Bindings<C>>().touch;
                let is_held = state.is_held(control.role);
                let tilt = match control.role {
                    Role::Stick { field } => state.tilt_of(field),
                    Role::Button { .. } => Vec2::ZERO,
                };
                touch_drawing::draw(world, control, is_held, tilt);
            }
        }
    });
}

/// A scene has the controls while one of its players can use them.
fn controls_in<C: Controls>(world: &World) -> Vec<Control> {
    if !world.view::<(&C, &Devices)>().iter().any(|(_, it)| it.overlaps(Devices::TOUCH)) {
        return Vec::new();
    }
    lay_out(&world.resource::<Bindings<C>>().fields, world.resource::<Screen>().size())
}

fn take_finger<C: Controls>(world: &mut World, event: InputEvent) -> Option<InputEvent> {
    let InputEvent::TouchStarted(id, position) = event else { return Some(event) };
    let distance = |control: &Control| control.center.distance(position) / control.radius;
    let in_reach = controls_in::<C>(world).into_iter().filter(|it| distance(it) <= REACH);
    let Some(control) = in_reach.min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
        return Some(event);
    };
    world.resource_mut::<Bindings<C>>().touch.fingers.push(Finger { id, control, position });
    if let Role::Button { id, .. } = control.role {
        world.resource_mut::<Input>().press(Button::OnScreen(id));
    }
    None
}

fn follow_finger<C: Controls>(world: &mut World, event: InputEvent) -> Option<InputEvent> {
    let state = &mut world.resource_mut::<Bindings<C>>().touch;
    let (id, position) = match event {
        InputEvent::TouchStarted(id, at)
        | InputEvent::TouchMoved(id, at)
        | InputEvent::TouchEnded(id, at) => (id, at),
        InputEvent::FocusLost => {
            // `Input` lets go of the buttons itself.
            state.fingers.clear();
            return Some(event);
        }
        _ => return Some(event),
    };
    let Some(finger) = state.fingers.iter_mut().find(|finger| finger.id == id) else {
        return Some(event);
    };
    if let InputEvent::TouchMoved(..) = event {
        finger.position = position;
    } else if let Some(button) = state.lift(id) {
        world.resource_mut::<Input>().release(button);
    }
    // A finger that starts twice has lifted unnoticed, and is a new one.
    matches!(event, InputEvent::TouchStarted(..)).then_some(event)
}
