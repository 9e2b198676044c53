//! The workloads as a game on Runaway's public API.

use runaway::prelude::*;

use crate::meter;
use crate::workloads::{Pen, WINDOW, Workload, image};

#[derive(Component)]
struct Speed(Vec2);

#[update]
fn count_frame(scenes: &mut Scenes) {
    if !meter::start_frame() {
        scenes.quit();
    }
}

#[update]
fn advance(transform: &mut Transform, speed: &mut Speed, pen: &Pen) {
    pen.advance(&mut transform.position, &mut speed.0);
}

/// An entity for each sprite, moved by an `#[update]` function.
pub fn entities(workload: Workload) {
    play(workload, move |world, images| {
        world.add_system(systems![advance]);
        for start in workload.starts() {
            let mut sprite = Sprite::new(images[start.image]).anchor(Vec2::ZERO).tint(start.tint);
            sprite.size = workload.size;
            world.spawn((Transform::from(start.position), sprite, Speed(start.velocity)));
        }
    });
}

/// What all variants share. `fill` adds the sprites and what moves them.
fn play(workload: Workload, fill: impl FnOnce(&mut World, &[Handle<Image>]) + 'static) {
    let scene = move |world: &mut World| {
        meter::install(workload);
        world.add_system(systems![count_frame]);
        world.insert_resource(workload.pen());
        if workload.y_sorted {
            world.insert_resource(YSorted::layers([0]));
        }
        let assets = world.resource_mut::<Assets>();
        let add = |number: usize| assets.insert(number.to_string().as_str(), image(number));
        let images: Vec<_> = (0..workload.images).map(add).collect();
        fill(world, &images);
    };
    Game::new("Runaway", WINDOW.x, WINDOW.y).vsync(false).high_dpi(false).run(scene).unwrap();
}
