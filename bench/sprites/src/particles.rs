//! One emitter that keeps as many particles alive as the workload has sprites.

use runaway::particles::{Area, Emitter};
use runaway::prelude::*;

use crate::on_runaway::play;
use crate::workloads::{WINDOW, Workload};

const LIFE: f32 = 2.0;

/// Its particles fall, slow down, and change their colour and size. None leaves the window.
pub fn fountain(workload: Workload) {
    play(workload, move |world, images| {
        let emitter = Emitter::new(workload.sprites as f32 / LIFE)
            .image(images[0])
            .life(LIFE)
            .warm_up(LIFE)
            .area(Area::Rect(400.0, 200.0))
            .speed(20.0..80.0)
            .gravity(vec2(0.0, 20.0))
            .drag(0.2)
            .colors([Color::WHITE, Color::ORANGE, Color::RED.with_alpha(0.2)])
            .sizes([26.0, 13.0]);
        world.spawn((Transform::from(WINDOW.as_vec2() / 2.0), emitter));
    });
}
