//! Keyboard, mouse, touch and gamepads, built on the events in the order in which they came.
//!
//! Events stay in a short log, stamped with their frame. The world says how many frames are new to
//! the running function's clock, so each clock sees each event once, however often it ticks.

mod device;
mod filters;
pub(crate) mod key;
mod labels;
mod pad;
pub(crate) mod pad_events;

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};

pub use device::DeviceKind;
pub(crate) use filters::InputFilters;
pub use key::{Button, Buttons, Key, MouseButton};
pub use labels::KeyLabels;
#[cfg(any(target_os = "linux", test))]
pub(crate) use labels::TYPING_KEYS;
pub use pad::{PadAxis, PadButton, PadId, PadState};
use runaway::prelude::*;

use crate::plugin::Setup;

pub(crate) fn install(setup: &mut Setup) {
    setup.share(Input::default());
    setup.each_scene(|world| world.observe_new_frames(Input::set_new_frames));
}

/// Events of past frames beyond this many are forgotten, even if some clock has yet to tick.
const LOG_LENGTH: usize = 1024;

/// Whether a game has called [`Input::text`] since the window last looked.
static HAS_READ_TEXT: AtomicBool = AtomicBool::new(false);

#[cfg(windows)]
pub(crate) fn take_interest_in_text() -> bool {
    HAS_READ_TEXT.swap(false, Ordering::Relaxed)
}

/// One thing that the player did. Points are in design pixels, from the top left of the view.
///
/// ```
/// # use runaway::prelude::*;
/// let mut input = Input::new();
/// input.apply(InputEvent::Typed('a'));
/// input.press(Key::Enter);
/// let events: Vec<_> = input.events().collect();
/// assert_eq!(events, [InputEvent::Typed('a'), InputEvent::Pressed(Key::Enter.into())]);
/// ```
#[derive(Clone, Copy, PartialEq, Debug)]
#[non_exhaustive]
#[doc(alias = "KeyboardInput")]
pub enum InputEvent {
    /// A key or button went down.
    Pressed(Button),
    /// A key is being held, and the system repeats it.
    Repeated(Key),
    /// A key or button came up.
    Released(Button),
    /// The pointer moved to here.
    PointerMoved(Vec2),
    /// The wheel turned by this many notches; positive y is away from the player.
    Wheel(Vec2),
    /// A character was typed.
    Typed(char),
    /// The finger with this id came down here.
    TouchStarted(u64, Vec2),
    /// The finger with this id moved to here.
    TouchMoved(u64, Vec2),
    /// The finger with this id lifted here.
    TouchEnded(u64, Vec2),
    /// The window lost the focus, which lets go of all keys, buttons and fingers.
    FocusLost,
    /// A gamepad was plugged in.
    PadConnected(PadId),
    /// A gamepad was unplugged, which lets go of its buttons and sticks.
    PadDisconnected(PadId),
    /// A button of this gamepad went down. Unless another pad holds it, `Pressed` follows.
    PadPressed(PadId, PadButton),
    /// A button of this gamepad came up. Unless another pad holds it, `Released` follows.
    PadReleased(PadId, PadButton),
    /// A stick or a trigger of this gamepad moved to this value. Past halfway, it also presses a button.
    PadMoved(PadId, PadAxis, f32),
}

/// A finger on the screen.
#[derive(Clone, Copy, PartialEq, Debug)]
#[non_exhaustive]
pub struct Touch {
    /// The same for as long as the finger is down.
    pub id: u64,
    /// Where it is.
    pub position: Vec2,
    /// Where it came down.
    pub start: Vec2,
}

/// A resource with what the player is doing. Every scene sees the same one.
///
/// Each list sees each press once, at its next tick, whether it ticks every frame or at a fixed
/// step. Presses made while it is paused, or its scene is covered, never reach it.
///
/// ```
/// # use runaway::prelude::*;
/// #[update]
/// fn walk(transform: &mut Transform, input: &Input, dt: f32) {
///     transform.position.x += input.axis(Key::Left, Key::Right) * 200.0 * dt;
/// }
///
/// let (mut input, mut transform) = (Input::default(), Transform::default());
/// input.press(Key::Right);
/// walk(&mut transform, &input, 0.5);
/// assert_eq!(transform.position.x, 100.0);
/// ```
#[derive(Resource, Clone, Debug)]
#[doc(alias = "ButtonInput", alias = "keyboard", alias = "mouse")]
pub struct Input {
    held: Vec<Button>,
    pointer: Vec2,
    /// The frame in which the pointer last moved.
    pointer_moved_in: Option<u64>,
    touches: Vec<Touch>,
    /// The finger that stands in for the mouse.
    pointing_touch: Option<u64>,
    pads: Vec<PadState>,
    last_device: DeviceKind,
    key_labels: KeyLabels,
    /// Events with their frames. Moves are left out: they are many, and only their result matters.
    log: VecDeque<(u64, InputEvent)>,
    frame: u64,
    /// How many of the latest frames the running function's clock has not seen yet.
    new_frames: u64,
}

impl Default for Input {
    fn default() -> Input {
        Input {
            held: Vec::new(),
            pointer: Vec2::ZERO,
            pointer_moved_in: None,
            touches: Vec::new(),
            pointing_touch: None,
            pads: Vec::new(),
            last_device: DeviceKind::Keyboard,
            key_labels: KeyLabels::default(),
            log: VecDeque::new(),
            frame: 0,
            new_frames: 1,
        }
    }
}

impl Input {
    /// An input on which nothing has happened.
    pub fn new() -> Input {
        Input::default()
    }

    /// Whether a key or button is held now.
    #[doc(alias = "GetKey", alias = "is_key_pressed", alias = "held")]
    pub fn down(&self, buttons: impl Buttons) -> bool {
        buttons.any(|button| self.held.contains(&asked_for(button)))
    }

    /// Whether a key or button went down since this list's last tick, even if it is up again.
    #[doc(alias = "just_pressed", alias = "GetKeyDown", alias = "is_action_just_pressed")]
    pub fn pressed(&self, buttons: impl Buttons) -> bool {
        buttons.any(|button| self.saw(InputEvent::Pressed(asked_for(button))))
    }

    /// Whether a key or button came up since this list's last tick.
    #[doc(alias = "just_released", alias = "GetKeyUp")]
    pub fn released(&self, buttons: impl Buttons) -> bool {
        buttons.any(|button| self.saw(InputEvent::Released(asked_for(button))))
    }

    /// Like [`pressed`](Input::pressed), and also when a held key repeats, which suits menus.
    pub fn repeated(&self, key: Key) -> bool {
        self.pressed(key) || self.saw(InputEvent::Repeated(key))
    }

    /// Whether any key or button went down since this list's last tick.
    pub fn any_pressed(&self) -> bool {
        self.events().any(|event| matches!(event, InputEvent::Pressed(_)))
    }

    /// −1, 0 or 1, by which of the two is held.
    #[doc(alias = "get_axis", alias = "GetAxisRaw")]
    pub fn axis(&self, negative: impl Buttons, positive: impl Buttons) -> f32 {
        f32::from(self.down(positive)) - f32::from(self.down(negative))
    }

    /// Where the mouse or the first finger is, in design pixels from the top left of the view. For
    /// the point of the world there, see [`Cameras::pointer`](crate::Cameras::pointer).
    #[doc(alias = "cursor_position", alias = "mousePosition")]
    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// Whether the pointer moved since this list's last tick. A menu needs it, so that a resting
    /// mouse does not fight the arrow keys.
    pub fn pointer_moved(&self) -> bool {
        self.pointer_moved_in.is_some_and(|frame| self.is_new(frame))
    }

    /// How far the wheel turned since this list's last tick; positive y is away from the player.
    #[doc(alias = "scroll")]
    pub fn wheel(&self) -> Vec2 {
        let mut total = Vec2::ZERO;
        for event in self.events() {
            if let InputEvent::Wheel(turn) = event {
                total += turn;
            }
        }
        total
    }

    /// What was typed since this list's last tick, without control characters. On Windows, the input
    /// method is on for as long as a game keeps calling this.
    pub fn text(&self) -> String {
        HAS_READ_TEXT.store(true, Ordering::Relaxed);
        let mut text = String::new();
        for event in self.events() {
            if let InputEvent::Typed(letter) = event {
                text.push(letter);
            }
        }
        text
    }

    /// What is printed on the player's keys, for prompts. A recording holds it.
    pub fn key_labels(&self) -> KeyLabels {
        self.key_labels
    }

    /// Gives the keyboard another layout, as a test would. A window sets its own in each frame.
    pub fn set_key_labels(&mut self, labels: KeyLabels) {
        self.key_labels = labels;
    }

    /// The fingers that are down, oldest first.
    pub fn touches(&self) -> &[Touch] {
        &self.touches
    }

    /// All that happened since this list's last tick, in order, except moves.
    pub fn events(&self) -> impl Iterator<Item = InputEvent> {
        let new_count = self.log.iter().rev().take_while(|&&(frame, _)| self.is_new(frame)).count();
        self.log.range(self.log.len() - new_count..).map(|&(_, event)| event)
    }

    fn is_new(&self, frame: u64) -> bool {
        self.frame - frame < self.new_frames
    }

    fn saw(&self, wanted: InputEvent) -> bool {
        self.events().any(|event| event == wanted)
    }

    /// Presses a key or button, as a test or a bot would.
    pub fn press(&mut self, button: impl Into<Button>) {
        self.apply(InputEvent::Pressed(button.into()));
    }

    /// Releases a key or button.
    pub fn release(&mut self, button: impl Into<Button>) {
        self.apply(InputEvent::Released(button.into()));
    }

    /// Makes what has happened so far old. A game calls it before each frame's events.
    pub fn next_frame(&mut self) {
        self.frame += 1;
        self.new_frames = 1;
        self.log.drain(..self.log.len().saturating_sub(LOG_LENGTH));
    }

    /// Takes in one event. One that changes nothing, such as pressing a held key, is dropped.
    pub fn apply(&mut self, event: InputEvent) {
        self.note_device(event);
        match with_pad_named(event) {
            InputEvent::PadConnected(id) => {
                self.connect_pad(id);
                return;
            }
            InputEvent::PadDisconnected(id) => return self.disconnect_pad(id),
            InputEvent::PadPressed(id, button) => return self.press_on_pad(id, button),
            InputEvent::PadReleased(id, button) => return self.release_on_pad(id, button),
            InputEvent::PadMoved(id, axis, value) => return self.move_pad_axis(id, axis, value),
            InputEvent::Pressed(button) if self.down(button) => return,
            InputEvent::Pressed(button) => self.held.push(button),
            InputEvent::Released(button) if !self.down(button) => return,
            InputEvent::Released(button) => self.held.retain(|&held| held != button),
            InputEvent::PointerMoved(point) => {
                self.move_pointer(point);
                return;
            }
            InputEvent::Typed(letter) if letter.is_control() => return,
            InputEvent::TouchStarted(id, point) => self.start_touch(id, point),
            InputEvent::TouchMoved(id, point) => {
                self.move_touch(id, point);
                return;
            }
            InputEvent::TouchEnded(id, point) => self.end_touch(id, point),
            InputEvent::FocusLost => self.release_all(),
            InputEvent::Repeated(_) | InputEvent::Wheel(_) | InputEvent::Typed(_) => {}
        }
        self.note(event);
    }

    fn note(&mut self, event: InputEvent) {
        self.log.push_back((self.frame, event));
    }

    fn release_all(&mut self) {
        for place in 0..self.pads.len() {
            self.let_go_of_pad(self.pads[place].id());
        }
        while let Some(&Touch { id, position, .. }) = self.touches.first() {
            self.apply(InputEvent::TouchEnded(id, position));
        }
        while let Some(&button) = self.held.first() {
            self.release(button);
        }
    }

    fn start_touch(&mut self, id: u64, point: Vec2) {
        self.touches.retain(|touch| touch.id != id);
        if self.touches.is_empty() {
            self.pointing_touch = Some(id);
            self.move_pointer(point);
            self.press(MouseButton::Left);
            self.last_device = DeviceKind::Touch;
        }
        self.touches.push(Touch { id, position: point, start: point });
    }

    fn move_touch(&mut self, id: u64, point: Vec2) {
        if let Some(touch) = self.touches.iter_mut().find(|touch| touch.id == id) {
            touch.position = point;
        }
        if self.pointing_touch == Some(id) {
            self.move_pointer(point);
        }
    }

    fn move_pointer(&mut self, point: Vec2) {
        if self.pointer != point {
            self.pointer = point;
            self.pointer_moved_in = Some(self.frame);
        }
    }

    fn end_touch(&mut self, id: u64, point: Vec2) {
        self.move_touch(id, point);
        self.touches.retain(|touch| touch.id != id);
        if self.pointing_touch == Some(id) {
            self.pointing_touch = None;
            self.release(MouseButton::Left);
        }
    }

    fn set_new_frames(&mut self, frames: u64) {
        self.new_frames = frames;
    }

    /// Drops the events so far, so that a press that was meant for one scene does not reach the next.
    pub(crate) fn forget_events(&mut self) {
        self.log.clear();
        self.pointer_moved_in = None;
    }
}

fn asked_for(button: Button) -> Button {
    if let Button::Pad(_) = button {
        pad_events::note_interest_in_pads();
    }
    button
}

/// A pad's button that comes with no pad is the first pad's.
fn with_pad_named(event: InputEvent) -> InputEvent {
    match event {
        InputEvent::Pressed(Button::Pad(button)) => InputEvent::PadPressed(PadId(0), button),
        InputEvent::Released(Button::Pad(button)) => InputEvent::PadReleased(PadId(0), button),
        other => other,
    }
}
