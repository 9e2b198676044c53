//! The pixels of particles.

use runaway::particles::{Blend, Burst, Dot, Emitter};
use runaway::prelude::*;

use crate::picture::*;
use crate::remote::{game, picture_of, play};
use crate::sprites::add_image;

cases![
    particles_blend_over_each_other_or_add_up,
    a_dot_fades_from_its_centre_or_ends_sharply,
    a_particle_has_the_place_size_and_frame_of_its_age_before_and_after_a_save,
];

/// Stops the particles' time, so that only a warm-up ages them.
fn freeze(world: &mut World) {
    let list = world.find_system("animation").unwrap();
    world.clock_mut(list).unwrap().set_paused(true);
}

/// Particles that were born a quarter of their life ago.
fn burst(count: u32) -> Emitter {
    Emitter::default().bursts([Burst::new(count)]).speed(0.0).warm_up(0.25)
}

fn particles_blend_over_each_other_or_add_up() {
    let picture = picture_of(200, 100, |world| {
        freeze(world);
        let squares = burst(3).dot(Dot::Square).sizes([40.0]);
        let squares = squares.colors([color([160, 40, 0]).with_alpha(0.5)]);
        world.spawn((Transform::at(50.0, 50.0), squares.clone()));
        world.spawn((Transform::at(150.0, 50.0), squares.blend(Blend::Add)));
    });
    // Three half-opaque layers cover 7/8, and three added ones give 3/2.
    picture.assert_blocks(&[([30, 30, 40, 40], [140, 35, 0]), ([130, 30, 40, 40], [240, 60, 0])]);
}

fn a_dot_fades_from_its_centre_or_ends_sharply() {
    let picture = picture_of(200, 100, |world| {
        freeze(world);
        let dot = burst(1).sizes([64.0]).colors([Color::RED]);
        world.spawn((Transform::at(50.0, 50.0), dot.clone()));
        world.spawn((Transform::at(150.0, 50.0), dot.dot(Dot::Round)));
    });
    picture.assert(|x, y| {
        let distance = (uvec2(x % 100, y).as_vec2() - 49.5).length() / 32.0;
        if x < 100 {
            Some([(255.0 * (1.0 - distance * distance).max(0.0).powi(2)).round() as u8, 0, 0])
        } else {
            ((distance - 1.0).abs() > 0.1).then_some(if distance < 1.0 { RED } else { BLACK })
        }
    });
}

fn a_particle_has_the_place_size_and_frame_of_its_age_before_and_after_a_save() {
    play(game(200, 100), |remote| {
        let first = remote.picture_after(|world| {
            freeze(world);
            let cells = Image::from_fn(3, 1, |x, _| color([RED, GREEN, BLUE][x as usize]));
            add_image(world, "cells", cells);
            let thrown =
                burst(1).warm_up(0.5).direction(Vec2::X).speed(200.0).gravity(Vec2::Y * 320.0);
            let cells = thrown.image("cells").grid(Grid::new(1, 1)).colors([Color::WHITE]);
            world.spawn((Transform::at(20.0, 10.0), cells.sizes([10.0, 30.0])));
        });
        let resumed = remote.picture_after(|world| world.resume(&world.save().unwrap()).unwrap());
        // After half a second it has gone 100 to the right, and fallen 320 / 8.
        for picture in [first, resumed] {
            picture.assert_blocks(&[([110, 40, 20, 20], GREEN)]);
        }
    });
}
