//! The pixels of the colliders that the debug overlay draws.

use runaway::prelude::*;

use crate::remote::{game, play};

cases![an_outline_is_one_pixel_wide_at_any_zoom];

fn an_outline_is_one_pixel_wide_at_any_zoom() {
    play(game(200, 100).debug_colliders(true), |remote| {
        remote.frame(|world| {
            world.add_system(systems![collide]);
            world.spawn((Transform::IDENTITY, Camera::default().zoom(4.0)));
            // Its sides run through the middles of pixels, and its ends are out of sight.
            world.spawn((Transform::at(0.125, 0.0), Collider::rect(10.0, 100.0).solid()));
        });
        let blue = [51, 153, 255];
        let picture = remote.picture_after(|_| {});
        picture.assert_blocks(&[([80, 0, 1, 100], blue), ([120, 0, 1, 100], blue)]);
    });
}
