//! The calls that a game makes to its page. `runaway.js` is the other side of them.
//!
//! A call that has bytes or an error to give leaves them with the page and returns a [`Status`];
//! the game then makes room for them and takes them.
#![allow(unsafe_code)]

use std::io;
use std::time::Duration;

/// What a call has left with the page. Any value but these two means the text of an error.
type Status = u32;
const NOTHING: Status = 0;
const BYTES: Status = 1;

// SAFETY: `runaway.js` defines these. Each touches only the memory that it is given, keeps no
// pointer, and does not call back into the game.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn runaway_now() -> f64;
    safe fn runaway_allow_32_bit_indices();
    safe fn runaway_answer_len() -> usize;
    fn runaway_take_answer(into: *mut u8);
    fn runaway_log(level: u32, text: *const u8, len: usize);
    fn runaway_started(title: *const u8, len: usize);
    fn runaway_failed(message: *const u8, len: usize);
    fn runaway_download(url: *const u8, len: usize) -> Status;
    fn runaway_stored(key: *const u8, len: usize) -> Status;
    fn runaway_store(key: *const u8, len: usize, text: *const u8, text_len: usize) -> Status;
    fn runaway_unstore(key: *const u8, len: usize) -> Status;
    safe fn runaway_random() -> u32;
    safe fn runaway_set_fullscreen(fullscreen: u32);
    safe fn runaway_has_left_fullscreen() -> u32;
    safe fn runaway_new_key_layout() -> Status;
    fn runaway_parameter(name: *const u8, len: usize) -> Status;
    fn runaway_offer(name: *const u8, len: usize, bytes: *const u8, count: usize, appends: u32);
}

fn answer(status: Status) -> io::Result<Option<Vec<u8>>> {
    if status == NOTHING {
        return Ok(None);
    }
    let mut bytes = vec![0; runaway_answer_len()];
    // SAFETY: `bytes` is as long as the answer that the page writes.
    unsafe { runaway_take_answer(bytes.as_mut_ptr()) };
    match status {
        BYTES => Ok(Some(bytes)),
        _ => Err(io::Error::other(String::from_utf8_lossy(&bytes))),
    }
}

/// WebGL 1 has to be asked for them, once its context exists.
pub(crate) fn allow_32_bit_indices() {
    runaway_allow_32_bit_indices();
}

/// The time since the page opened.
pub(crate) fn now() -> Duration {
    Duration::from_secs_f64(runaway_now() / 1000.0)
}

/// Starts a download or asks after it, and gives `None` until it has ended.
pub(crate) fn download(url: &str) -> io::Result<Option<Vec<u8>>> {
    // SAFETY: the pointer and length are those of a live `str`.
    answer(unsafe { runaway_download(url.as_ptr(), url.len()) })
}

pub(crate) fn stored(key: &str) -> io::Result<Option<Vec<u8>>> {
    // SAFETY: the pointer and length are those of a live `str`.
    answer(unsafe { runaway_stored(key.as_ptr(), key.len()) })
}

pub(crate) fn store(key: &str, text: &str) -> io::Result<()> {
    // SAFETY: both pointers and lengths are those of a live `str`.
    answer(unsafe { runaway_store(key.as_ptr(), key.len(), text.as_ptr(), text.len()) }).map(drop)
}

pub(crate) fn unstore(key: &str) -> io::Result<()> {
    // SAFETY: the pointer and length are those of a live `str`.
    answer(unsafe { runaway_unstore(key.as_ptr(), key.len()) }).map(drop)
}

pub(crate) fn random_seed() -> u64 {
    u64::from(runaway_random()) << 32 | u64::from(runaway_random())
}

/// A browser may put this off until the player next clicks or presses a key.
pub(crate) fn set_fullscreen(fullscreen: bool) {
    runaway_set_fullscreen(fullscreen.into());
}

/// Whether the player has left the full screen since the last call.
pub(crate) fn has_left_fullscreen() -> bool {
    runaway_has_left_fullscreen() != 0
}

/// What the typing keys type, row by row, if the page has learnt more of it. A space is unknown.
pub(crate) fn new_key_layout() -> Option<String> {
    String::from_utf8(answer(runaway_new_key_layout()).ok()??).ok()
}

/// The value of a parameter in the page's URL.
pub(crate) fn parameter(name: &str) -> Option<String> {
    // SAFETY: the pointer and length are those of a live `str`.
    let bytes = answer(unsafe { runaway_parameter(name.as_ptr(), name.len()) });
    String::from_utf8(bytes.ok()??).ok()
}

/// Shows a link from which the player can download a file, or adds to that file.
pub(crate) fn offer_file(name: &str, bytes: &[u8], appends: bool) {
    // SAFETY: the pointers and lengths are those of a live `str` and a live slice.
    unsafe {
        runaway_offer(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len(), appends.into())
    };
}

/// Names the page, and sends `log` to the console unless the game has a logger of its own.
pub(crate) fn start(title: &str) {
    if log::set_logger(&Console).is_ok() {
        log::set_max_level(log::LevelFilter::Info);
    }
    // SAFETY: the pointer and length are those of a live `str`.
    unsafe { runaway_started(title.as_ptr(), title.len()) };
}

/// Shows why the game cannot go on, on the page and in the console. The page calls it no more.
pub(crate) fn fail(message: &str) {
    // SAFETY: the pointer and length are those of a live `str`.
    unsafe { runaway_failed(message.as_ptr(), message.len()) };
}

struct Console;

impl log::Log for Console {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        let text = record.args().to_string();
        // SAFETY: the pointer and length are those of a live `String`.
        unsafe { runaway_log(record.level() as u32, text.as_ptr(), text.len()) };
    }

    fn flush(&self) {}
}
