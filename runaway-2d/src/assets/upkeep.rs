//! Loads queued assets, and edited ones again, at the start of each frame.

use std::time::Duration;

use runaway::prelude::*;

use super::Assets;
use crate::plugin::{FrameInfo, Setup, Stage};

/// How long a frame may spend on queued assets.
const LOADING_TIME: Duration = Duration::from_millis(12);

/// How many seconds lie between two checks for edited files.
const RELOAD_PERIOD: f32 = 0.25;

pub(crate) fn install(setup: &mut Setup) {
    setup.share(Assets::default());
    setup.at(Stage::AfterInput, load_queued);
    if cfg!(feature = "hot-reload") {
        let mut timer = Timer::repeating(RELOAD_PERIOD);
        setup.at(Stage::AfterInput, move |world, frame| {
            if timer.tick(frame.real_dt()) {
                world.resource_mut::<Assets>().reload_changed();
                // The levels that come from assets follow in the same frame.
                world.reload_changed();
            }
        });
    }
}

/// With no wall clock, one file loads in each frame.
fn load_queued(world: &mut World, frame: &FrameInfo) {
    let assets = world.resource_mut::<Assets>();
    match frame.wall_clock() {
        Some(now) => {
            let deadline = now() + LOADING_TIME;
            assets.load_queued(|| now() < deadline);
        }
        None => assets.load_queued(|| false),
    }
}
