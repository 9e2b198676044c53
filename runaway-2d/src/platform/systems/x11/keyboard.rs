//! Finds the position of each key that the window library reports.
//!
//! The library names a key by what it types, and keeps its number to itself. So a hook in Xlib notes
//! the number of each press and release as it arrives, and the library's events take them in order.

use std::collections::VecDeque;
use std::ffi::{c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use macroquad::miniquad::native::linux_x11::libx11::{Display, XEvent};

use super::{XLIB, function};
use crate::input::{Key, KeyLabels, TYPING_KEYS};
use crate::platform::systems::scan_codes::scan_codes;

const KEY_EVENTS: [c_int; 2] = [2, 3];
const XKB_USE_CORE_KEYBOARD: c_uint = 0x100;
/// X11's number for a key is its scan code and this.
const OFFSET: u8 = 8;

type Convert = unsafe extern "C" fn(*mut Display, *mut XEvent, *mut c_void) -> c_int;
type Visit = unsafe extern "C" fn(*mut Display, *mut XEvent, *mut c_void) -> c_int;

/// The numbers of the key events that Xlib has read, and we have yet to get from the library.
static PENDING: Mutex<VecDeque<u8>> = Mutex::new(VecDeque::new());
/// Which of the player's layouts the last key event was in.
static GROUP: AtomicU8 = AtomicU8::new(0);
/// Xlib's own way of turning the server's bytes into an event.
static CONVERT: OnceLock<Convert> = OnceLock::new();

fn pending() -> MutexGuard<'static, VecDeque<u8>> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Keyboard {
    /// The window library's connection, which outlasts the game's frames.
    display: *mut Display,
    search_queue: unsafe extern "C" fn(*mut Display, *mut XEvent, Visit, *mut c_void) -> c_int,
    symbol_of: unsafe extern "C" fn(*mut Display, u8, c_int, c_int) -> c_ulong,
    letter_of: extern "C" fn(u32) -> u32,
}

impl Keyboard {
    /// Gives `None` if the window does not use GLX, or the server numbers its keys in another way.
    pub fn attach() -> Option<Keyboard> {
        let current: extern "C" fn() -> *mut Display =
            function("libGL.so.1", "glXGetCurrentDisplay")?;
        let set_hook: unsafe extern "C" fn(*mut Display, c_int, Convert) -> Option<Convert> =
            function(XLIB, "XESetWireToEvent")?;
        let get_state: unsafe extern "C" fn(*mut Display, c_uint, *mut [c_long; 8]) -> c_int =
            function(XLIB, "XkbGetState")?;
        let convert = function(XLIB, "_XWireToEvent")?;
        let keyboard = Keyboard {
            display: Some(current()).filter(|display| !display.is_null())?,
            search_queue: function(XLIB, "XCheckIfEvent")?,
            symbol_of: function(XLIB, "XkbKeycodeToKeysym")?,
            letter_of: function("libxkbcommon.so.0", "xkb_keysym_to_utf32")?,
        };
        let (enter, space) = (28, 57);
        if [enter, space].map(|code| keyboard.typed_by(code, 0)) != [Some('\r'), Some(' ')] {
            return None;
        }
        CONVERT.get_or_init(|| convert);
        let mut state = [0; 8];
        // SAFETY: the display is open, `state` is larger than an `XkbStateRec`, and the hook has the
        // signature that Xlib expects.
        unsafe {
            get_state(keyboard.display, XKB_USE_CORE_KEYBOARD, &mut state);
            for kind in KEY_EVENTS {
                set_hook(keyboard.display, kind, note_event);
            }
        }
        GROUP.store(state[0].to_ne_bytes()[0], Ordering::Relaxed);
        keyboard.list_queued_events();
        Some(keyboard)
    }

    /// The key of the library's next event, if it is one that types. The others keep their meaning,
    /// so Caps Lock is Escape for a player who has made it so.
    pub fn next_key(&mut self) -> Option<Key> {
        let number = pending().pop_front()?;
        Some(TYPING_KEYS[scan_codes().position(|code| code + OFFSET == number)?])
    }

    /// The library drops the events that come while it waits for the clipboard. Call this only when
    /// all that it has reported have been taken.
    pub fn forget_dropped_events(&mut self) {
        if !pending().is_empty() {
            self.list_queued_events();
        }
    }

    fn list_queued_events(&self) {
        let mut queued = VecDeque::<u8>::new();
        let mut unused = XEvent { type_0: 0 };
        // SAFETY: the display is open, and `list_event` gets the list that it expects.
        unsafe {
            (self.search_queue)(self.display, &mut unused, list_event, (&raw mut queued).cast())
        };
        *pending() = queued;
    }

    pub fn labels(&self) -> KeyLabels {
        let group = GROUP.load(Ordering::Relaxed);
        KeyLabels::of_layout(scan_codes().map(|code| self.typed_by(code, group)))
    }

    fn typed_by(&self, scan_code: u8, group: u8) -> Option<char> {
        // SAFETY: the display is open, and Xlib checks the numbers.
        match unsafe { (self.symbol_of)(self.display, scan_code + OFFSET, group.into(), 0) } {
            // Dead keys type nothing by themselves.
            dead @ 0xfe50..=0xfe53 => Some(['`', '´', '^', '~'][dead as usize - 0xfe50]),
            0xfe57 => Some('¨'),
            symbol => char::from_u32((self.letter_of)(symbol as u32)),
        }
    }
}

unsafe extern "C" fn note_event(
    display: *mut Display,
    event: *mut XEvent,
    bytes: *mut c_void,
) -> c_int {
    // SAFETY: these are Xlib's own arguments, and its converter fills `event` in as a key event.
    let key = unsafe {
        if CONVERT.get().is_none_or(|convert| convert(display, event, bytes) == 0) {
            return 0;
        }
        (*event).xkey
    };
    pending().push_back(key.keycode as u8);
    GROUP.store((key.state >> 13) as u8 & 3, Ordering::Relaxed);
    1
}

/// It accepts no event, so Xlib shows it all that are queued and takes none out.
unsafe extern "C" fn list_event(_: *mut Display, event: *mut XEvent, list: *mut c_void) -> c_int {
    // SAFETY: Xlib passes a whole event, and the list of `list_queued_events`.
    unsafe {
        if KEY_EVENTS.contains(&(*event).type_0) {
            (*list.cast::<VecDeque<u8>>()).push_back((*event).xkey.keycode as u8);
        }
    }
    0
}
