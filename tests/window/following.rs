//! Cameras that follow, keep to bounds, snap and shake.

use runaway::cameras::{Follow, Shake, Shaking};
use runaway::prelude::*;

use crate::picture::*;
use crate::remote::{game, play};

cases![
    a_snapping_camera_holds_its_target_still_and_scrolls_by_design_pixels,
    a_shake_moves_the_whole_picture_and_keeps_to_its_viewport,
];

fn a_snapping_camera_holds_its_target_still_and_scrolls_by_design_pixels() {
    let game = game(50, 25).window_size(200, 100).scale_mode(ScaleMode::PixelPerfect);
    play(game, |remote| {
        let hero = remote.frame(|world| {
            world.spawn(block([30, 2, 3, 3], Color::GREEN));
            let hero = world.spawn((Transform::at(0.0, 12.0), Shape::rect(4.0, 4.0, Color::RED)));
            let camera = Camera::default().bounds(Rect::new(0.0, 0.0, 500.0, 25.0));
            world.spawn((camera.snap_to_pixels(), Follow::new(hero)));
            hero
        });
        for x in [10.3_f32, 24.4, 25.3, 25.7, 26.2, 27.6, 33.49] {
            let picture = remote.picture_after(move |world| {
                world.get_mut::<Transform>(hero).unwrap().position.x = x;
            });
            let pixel = x.round() as u32;
            let scroll = pixel.saturating_sub(25);
            picture.assert_blocks(&[
                ([(pixel - scroll - 2) * 4, 40, 16, 16], RED),
                ([(30 - scroll) * 4, 8, 12, 12], GREEN),
            ]);
        }
    });
}

fn a_shake_moves_the_whole_picture_and_keeps_to_its_viewport() {
    play(game(200, 100), |remote| {
        // With no frequency, and no end, it holds one offset whatever the frames' times are.
        let camera = remote.frame(|world| {
            let camera = Camera::default().viewport(0.0, 0.0, 0.5, 1.0).background(Color::BLUE);
            let camera = world.spawn((Transform::at(50.0, 50.0), camera.snap_to_pixels()));
            world.spawn(block([40, 40, 500, 20], Color::RED));
            world.shake(camera, Shake::new(20.0, f32::INFINITY).frequency(0.0));
            camera
        });
        let picture = remote.picture_after(|_| {});
        let corner = remote.frame(move |world| {
            world.resource::<Cameras>().get(camera).unwrap().world_to_screen(vec2(40.0, 40.0))
        });
        assert!((1.0..=20.0).contains(&(corner - 40.0).abs().max_element()), "{corner}");
        let UVec2 { x, y } = corner.as_uvec2();
        picture.assert_blocks(&[([x, y, 100 - x, 20], RED), ([0, 0, 100, 100], BLUE)]);
    });
}
