//! Cameras that follow, shake and scroll by whole pixels.
//!
//! They move after the top scene's updates, by the frame's time. So they see where everything has got
//! to, and a covered scene holds its picture.

mod chase;
mod follow;
mod lineage;
mod shake;
mod snap;

pub use follow::Follow;
use runaway::Reporter;
pub use shake::{Shake, Shaking};

use crate::features::smooth;
use crate::plugin::{FrameInfo, Setup, Stage};

/// `Follow` and `Shake` install the rest, when a scene first holds one.
pub(crate) fn install(setup: &mut Setup) {
    // Snapping rounds the places that smoothing has made, so it must come second.
    setup.add(smooth::install);
    setup.adjust_transforms(snap::snap_anchors);
    setup.register::<(Follow, Shake)>();
}

fn install_following(setup: &mut Setup) {
    setup.before_placing(follow::start_new);
    let reporter = Reporter::default();
    setup.at(Stage::AfterUpdates, move |world, frame| {
        follow::advance_all(world, elapsed(frame), &reporter);
    });
}

fn install_shaking(setup: &mut Setup) {
    setup.adjust_views(shake::shake_view);
    let reporter = Reporter::default();
    setup.at(Stage::AfterUpdates, move |world, frame| {
        shake::advance_all(world, elapsed(frame), &reporter);
    });
}

fn elapsed(frame: &FrameInfo) -> f32 {
    if frame.dt().is_finite() { frame.dt().max(0.0) } else { 0.0 }
}
