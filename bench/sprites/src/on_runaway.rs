//! The workloads as a game on Runaway's public API.

use runaway::prelude::*;

use crate::meter;
use crate::workloads::{CAMERA_STEP, Pen, WALKERS, WINDOW, Workload, image};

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

#[update(with(Speed))]
fn shimmer(sprite: &mut Sprite) {
    sprite.tint.b = (sprite.tint.b + 0.01).fract();
}

#[update(with(Camera))]
fn pan(transform: &mut Transform) {
    transform.position += CAMERA_STEP;
}

/// An entity for each tile, and a few that move and change.
pub fn level(workload: Workload) {
    play(workload, move |world, images| {
        world.add_system(systems![advance, shimmer, pan]);
        world.spawn((Transform::from(WINDOW.as_vec2() / 2.0), Camera::default()));
        let mut sprite = Sprite::new(images[0]).anchor(Vec2::ZERO);
        sprite.size = workload.size;
        for tile in workload.tiles() {
            world.spawn((Transform::from(tile), sprite.clone()));
        }
        for start in workload.starts().take(WALKERS) {
            let sprite = sprite.clone().tint(start.tint);
            world.spawn((Transform::from(start.position), sprite, Speed(start.velocity)));
        }
    });
}

/// Plain sprites that nothing moves.
pub fn still(workload: Workload) {
    play(workload, move |world, images| {
        for start in workload.starts() {
            world.spawn((Transform::from(start.position), Sprite::new(images[0]).tint(start.tint)));
        }
    });
}

/// Each sprite plays a tagged clip of an atlas at its own speed, and sways on an eased tween.
pub fn animated(workload: Workload) {
    let folder = std::env::temp_dir().join(format!("bench-sprites-{}", std::process::id()));
    let frame = r#"{"frame": {"x": 0, "y": 0, "w": 26, "h": 37}, "duration": 100}"#;
    let tag = r#"{"name": "hop", "from": 0, "to": 3}"#;
    let json =
        format!(r#"{{"frames": [{}], "meta": {{"frameTags": [{tag}]}}}}"#, [frame; 4].join(","));
    runaway::write_atomically(folder.join("bunny.json"), json.as_bytes()).unwrap();
    image(0).save(folder.join("bunny.png")).unwrap();
    let atlas = Handle::new(folder.join("bunny.json").to_str().unwrap());
    play(workload, move |world, _| {
        for (number, start) in workload.starts().enumerate() {
            let pace = 1.0 + (number % 16) as f32 / 16.0;
            let sway = Tween::move_by(start.velocity.normalize_or_zero() * 10.0, pace);
            world.spawn((
                Transform::from(start.position),
                Sprite::atlas(atlas).tint(start.tint),
                Animation::new("hop").speed(pace),
                sway.ease(Ease::QuadInOut).yoyo().forever(),
            ));
        }
    });
    std::fs::remove_dir_all(folder).unwrap();
}

/// What all variants share. `fill` adds the sprites and what moves them.
pub fn play(workload: Workload, fill: impl FnOnce(&mut World, &[Handle<Image>]) + 'static) {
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
