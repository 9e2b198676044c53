//! Keys and mouse buttons.

use serde::{Deserialize, Serialize};

use super::pad::PadButton;

/// Calls a macro with the name of every key. If the window library has another name for one, that
/// follows after a colon.
macro_rules! with_keys {
    ($each:ident) => {
        $each! {
            A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
            Digit0:Key0 Digit1:Key1 Digit2:Key2 Digit3:Key3 Digit4:Key4
            Digit5:Key5 Digit6:Key6 Digit7:Key7 Digit8:Key8 Digit9:Key9
            Left Right Up Down Space Enter Escape Tab Backspace
            Insert Delete Home End PageUp PageDown
            LeftShift RightShift LeftControl RightControl LeftAlt RightAlt LeftSuper RightSuper
            F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
            Apostrophe Comma Minus Period Slash Semicolon Equal
            LeftBracket RightBracket Backslash Backquote:GraveAccent
            CapsLock ScrollLock NumLock PrintScreen Pause Menu
            Numpad0:Kp0 Numpad1:Kp1 Numpad2:Kp2 Numpad3:Kp3 Numpad4:Kp4
            Numpad5:Kp5 Numpad6:Kp6 Numpad7:Kp7 Numpad8:Kp8 Numpad9:Kp9
            NumpadDecimal:KpDecimal NumpadDivide:KpDivide NumpadMultiply:KpMultiply
            NumpadSubtract:KpSubtract NumpadAdd:KpAdd NumpadEnter:KpEnter
        }
    };
}

pub(crate) use with_keys;

macro_rules! key_enum {
    ($($Key:ident $(: $LibraryName:ident)?)*) => {
        /// A key, by its position on an American keyboard. For what the player typed, see
        /// [`Input::text`](crate::Input::text), and for what is printed on the key,
        /// [`Input::key_labels`](crate::Input::key_labels).
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Serialize, Deserialize)]
        #[non_exhaustive]
        #[doc(alias = "KeyCode")]
        pub enum Key {
            $(#[doc = concat!("The `", stringify!($Key), "` key.")] $Key,)*
        }
    };
}

with_keys!(key_enum);

/// A button of the mouse.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MouseButton {
    /// The main button. The first finger on a touch screen also holds it.
    Left,
    /// The secondary button.
    Right,
    /// The wheel.
    Middle,
}

/// A key, a mouse button or a gamepad's button; each converts into it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Button {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A button of any gamepad. A test that presses it does so on the first pad.
    Pad(PadButton),
    /// A button that is drawn on a touch screen, by a number that the code which draws it chooses.
    OnScreen(u32),
}

impl From<PadButton> for Button {
    fn from(button: PadButton) -> Button {
        Button::Pad(button)
    }
}

impl From<Key> for Button {
    fn from(key: Key) -> Button {
        Button::Key(key)
    }
}

impl From<MouseButton> for Button {
    fn from(button: MouseButton) -> Button {
        Button::Mouse(button)
    }
}

/// A key, a mouse button, or an array of them that stands for any one.
///
/// ```
/// # use runaway::prelude::*;
/// const JUMP: [Button; 2] = [Button::Key(Key::Space), Button::Mouse(MouseButton::Left)];
///
/// let mut input = Input::new();
/// input.press(Key::Space);
/// assert!(input.pressed(JUMP) && !input.down([Key::A, Key::Left]));
/// ```
pub trait Buttons {
    /// Whether `test` holds for any of them.
    fn any(self, test: impl FnMut(Button) -> bool) -> bool;
}

impl<B: Into<Button>> Buttons for B {
    fn any(self, mut test: impl FnMut(Button) -> bool) -> bool {
        test(self.into())
    }
}

impl<B: Into<Button>, const N: usize> Buttons for [B; N] {
    fn any(self, test: impl FnMut(Button) -> bool) -> bool {
        self.into_iter().map(Into::into).any(test)
    }
}
