//! The calls that the page makes to its game. `runaway.js` is the other side of them.
#![allow(unsafe_code)]

use std::cell::RefCell;

use crate::features::sound::render_into;
use crate::host::web::fail;

/// The page calls this before `main`.
// SAFETY: nothing else in a game has this name.
#[unsafe(no_mangle)]
pub(super) extern "C" fn runaway_report_panics() {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
}

/// The loader compares this with the plugin's `version`.
// SAFETY: nothing else in a game has this name.
#[unsafe(no_mangle)]
extern "C" fn runaway_crate_version() -> u32 {
    1
}

/// Mixes this many stereo frames, which stay where they are until the next call.
// SAFETY: nothing else in a game has this name.
#[unsafe(no_mangle)]
extern "C" fn runaway_mix(frames: usize) -> *const f32 {
    thread_local!(static SAMPLES: RefCell<Vec<f32>> = const { RefCell::new(Vec::new()) });
    SAMPLES.with_borrow_mut(|samples| {
        samples.resize(frames * 2, 0.0);
        render_into(samples);
        samples.as_ptr()
    })
}
