//! What a recording holds: a header, and then frames.

use runaway::prelude::*;

use crate::input::{InputEvent, KeyLabels};

/// Which way of summing a world up the checksums come from. Count it up in a release that changes what
/// `World::checksum` gives for the same game. Older recordings then still play, unchecked.
pub(super) const CHECKSUM_KIND: u64 = 1;

#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub title: String,
    pub seed: u64,
    /// Whether files took time to arrive, as they do on the web.
    pub waits_for_files: bool,
    pub(super) checksum_kind: u64,
}

impl Header {
    pub fn new(title: &str, seed: u64) -> Header {
        let waits_for_files = cfg!(target_family = "wasm");
        Header { title: title.into(), seed, waits_for_files, checksum_kind: CHECKSUM_KIND }
    }

    pub fn can_be_checked(&self) -> bool {
        self.checksum_kind == CHECKSUM_KIND
    }
}

#[derive(Clone, Default, PartialEq, Debug)]
pub(crate) struct FrameRecord {
    pub dt: f32,
    pub events: Vec<InputEvent>,
    pub notes: Vec<Note>,
    /// Of the world after the frame. A run that has gone astray stays so, and so a few bits are enough.
    pub checksum: Option<u16>,
}

/// Something from outside that is not input.
#[derive(Clone, PartialEq, Debug)]
pub(crate) enum Note {
    /// From this frame on, the window has this size and DPI factor.
    Window(UVec2, f32),
    /// From this frame on, the keyboard has these labels.
    KeyLabels(KeyLabels),
    /// From this frame on, the game is on the full screen, or is not.
    Fullscreen(bool),
    /// The frame had time for this many queued assets beyond the first.
    ExtraLoads(u64),
    /// This asset's file was there when it was asked for.
    File(String),
    /// Drawing asked for an asset, so this frame must be drawn even when others are skipped.
    DrawingLoaded,
    /// The store's answer to the frame's `nth` use of a key, where earlier frames do not foretell it.
    Answer { key: String, nth: u64, outcome: Outcome },
}

pub(super) type Outcome = Result<Option<Vec<u8>>, String>;

/// The first byte of a frame has these flags. The bits above them count its events and notes.
pub(super) mod flag {
    pub const NEW_DT: u8 = 1;
    pub const CHECKSUM: u8 = 2;
    /// Its last event is a move of the pointer, which has no tag and is not counted.
    pub const POINTER: u8 = 4;
    pub const COUNT_SHIFT: u8 = 3;
    /// With this count, the true one follows.
    pub const MANY: u8 = 31;
}

/// The byte that starts each event and note. Files hold these, so none may change.
pub(super) mod tag {
    pub const PRESSED: u8 = 0;
    pub const RELEASED: u8 = 1;
    pub const REPEATED: u8 = 2;
    pub const POINTER_MOVED: u8 = 3;
    pub const WHEEL: u8 = 4;
    pub const TYPED: u8 = 5;
    pub const TOUCH_STARTED: u8 = 6;
    pub const TOUCH_MOVED: u8 = 7;
    pub const TOUCH_ENDED: u8 = 8;
    pub const FOCUS_LOST: u8 = 9;
    pub const PAD_CONNECTED: u8 = 10;
    pub const PAD_DISCONNECTED: u8 = 11;
    pub const PAD_PRESSED: u8 = 12;
    pub const PAD_RELEASED: u8 = 13;
    /// It names a pad and an axis, which get the next of the tags from `KNOWN_AXIS` on, while there are any.
    pub const PAD_MOVED: u8 = 14;
    pub const WINDOW: u8 = 32;
    pub const EXTRA_LOADS: u8 = 33;
    pub const FILE: u8 = 34;
    pub const DRAWING_LOADED: u8 = 35;
    pub const STORED_NOTHING: u8 = 36;
    pub const STORED_VALUE: u8 = 37;
    pub const STORE_FAILED: u8 = 38;
    pub const KEY_LABELS: u8 = 48;
    pub const FULLSCREEN: u8 = 49;
    pub const KNOWN_AXIS: u8 = 128;
}

/// How many axes get a tag of their own.
pub(super) const MOST_KNOWN_AXES: usize = 128;
