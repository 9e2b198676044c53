//! Cameras: where they show the world, in which order, and what they leave out.

use runaway::Pass;

use crate::stage::*;

fn at_origin(camera: Camera) -> (Transform, Camera) {
    (Transform::default(), camera)
}

fn turned_right_half() -> (Transform, Camera) {
    let camera = Camera::default().viewport(0.5, 0.0, 0.5, 1.0).zoom(2.0);
    (Transform::at(100.0, 50.0).rotated(FRAC_PI_2), camera)
}

fn view_of(game: &mut Headless, camera: Entity) -> CameraView {
    game.draw();
    game.world().resource::<Cameras>().get(camera).unwrap()
}

fn entities_by_pass(game: &mut Headless) -> Vec<Vec<Entity>> {
    game.draw().passes().map(Pass::entities).collect()
}

#[test]
fn without_a_camera_the_world_is_in_design_pixels() {
    assert_rect(only(quads_of(square(20.0, 30.0))).bounds(), [15.0, 25.0, 10.0, 10.0]);
}

#[test]
fn a_moved_turned_and_zoomed_camera_draws_in_its_viewport() {
    let mut game = empty_game();
    game.spawn(turned_right_half());
    game.spawn(square(110.0, 50.0));
    assert_rect(only(game.quads()).bounds(), [590.0, 270.0, 20.0, 20.0]);
    assert_rect(game.frame().passes().next().unwrap().area(), [400.0, 0.0, 400.0, 600.0]);
}

#[test]
fn conversions_agree_with_what_is_drawn() {
    let mut game = empty_game();
    let camera = game.spawn(turned_right_half());
    let view = view_of(&mut game, camera);
    assert_near(view.world_to_screen(vec2(110.0, 50.0)), 600.0, 280.0);
    assert_near(view.screen_to_world(vec2(600.0, 280.0)), 110.0, 50.0);
    // 400×600 pixels show 200×300 of the world, on its side.
    assert_rect(view.visible_bounds(), [-50.0, -50.0, 300.0, 200.0]);
}

#[test]
fn any_camera_follows_the_formula() {
    let mut random = Random::new(5);
    for _ in 0..100 {
        let [x, y, w, h] = [(); 4].map(|()| random.range(0.1..0.5f32));
        let (zoom, angle) = (random.range(0.2..4.0f32), random.range(-7.0..7.0f32));
        let (position, offset) = (random.direction() * 300.0, random.direction() * 5.0);
        let mut game = empty_game();
        let camera = Camera::default().viewport(x, y, w, h).zoom(zoom);
        game.spawn((Transform::from(position).rotated(angle), camera));
        game.spawn(square(position.x + offset.x, position.y + offset.y));
        let (sin, cos) = angle.sin_cos();
        assert_near(
            only(game.quads()).bounds().center(),
            800.0 * (x + w / 2.0) + zoom * (cos * offset.x + sin * offset.y),
            600.0 * (y + h / 2.0) + zoom * (cos * offset.y - sin * offset.x),
        );
    }
}

#[test]
fn a_camera_rides_on_its_parent() {
    let mut game = empty_game();
    let car = game.spawn(Transform::at(100.0, 100.0).rotated(FRAC_PI_2));
    let camera = game.spawn_child(car, (Transform::at(10.0, 0.0), Camera::default()));
    assert_near(view_of(&mut game, camera).world_to_screen(vec2(100.0, 130.0)), 420.0, 300.0);
}

#[test]
fn cameras_draw_by_order_and_then_by_spawn_order() {
    let mut game = empty_game();
    let gone = game.spawn(at_origin(Camera::default()));
    let [last, second, first] =
        [1, 0, -1].map(|n| game.spawn(at_origin(Camera::default().order(n))));
    game.world_mut().despawn(gone);
    let third = game.spawn(at_origin(Camera::default()));
    let cameras: Vec<_> = game.draw().passes().map(|pass| pass.camera().unwrap()).collect();
    assert_eq!(cameras, [first, second, third, last]);
}

#[test]
fn a_camera_leaves_out_the_layers_that_it_is_told_to() {
    let mut game = empty_game();
    let [zero, one, two] = [0, 1, 2].map(|layer| game.spawn((square(0.0, 0.0), Layer(layer))));
    let child = game.spawn_child(one, square(0.0, 0.0));
    game.spawn(at_origin(Camera::default().ignore_layers([1])));
    game.spawn(at_origin(Camera::default().only_layers([1, 2])));
    assert_eq!(entities_by_pass(&mut game), [vec![zero, two], vec![one, child, two]]);
}

#[test]
fn a_hud_camera_shows_its_layers_in_design_pixels_over_the_world() {
    let mut game = empty_game();
    game.spawn(Camera::hud([10]));
    game.spawn((Transform::at(20.0, 30.0), Camera::default().zoom(3.0)));
    game.spawn((square(20.0, 30.0), Layer(10)));
    game.spawn(square(20.0, 30.0));
    // With no background between the two, the world shows through.
    let drawn: Vec<_> = game.draw().quads().map(|quad| quad.bounds()).collect();
    assert_eq!(drawn, [Rect::new(385.0, 285.0, 30.0, 30.0), Rect::new(15.0, 25.0, 10.0, 10.0)]);
}

#[test]
fn a_hud_camera_alone_does_not_hide_the_world() {
    let mut game = game(|world| _ = world.spawn(Camera::hud([-1])));
    let [hud, ground] = [-1, 0].map(|layer| game.spawn((square(9.0, 9.0), Layer(layer))));
    assert_eq!(entities_by_pass(&mut game), [[ground], [hud]]);
}

#[test]
fn a_background_comes_first_and_covers_the_viewport() {
    let mut game = empty_game();
    let (place, camera) = turned_right_half();
    game.spawn((mark(2), Layer(i32::MIN)));
    game.spawn((place, camera.background(shade(1))));
    assert_eq!(marks(game.draw()), [1, 2]);
    let cover = game.quads()[0].bounds();
    assert!(cover.contains(vec2(400.0, 0.0)) && cover.contains(vec2(799.9, 599.9)), "{cover:?}");
}

#[test]
fn only_what_is_wholly_out_of_sight_is_culled() {
    let mut game = empty_game();
    let edges =
        |gap: f32| [(-gap, 300.0), (800.0 + gap, 300.0), (400.0, -gap), (400.0, 600.0 + gap)];
    let peeking = edges(4.0).map(|(x, y)| game.spawn(square(x, y)));
    game.world_mut().spawn_batch(edges(6.0).map(|(x, y)| square(x, y)));
    let huge =
        game.spawn((Transform::at(-4000.0, 0.0), Shape::rect(10_000.0, 10_000.0, Color::RED)));
    assert_eq!(game.draw().entities(), [&peeking[..], &[huge]].concat());
}

#[test]
fn each_camera_culls_by_its_own_view() {
    let mut game = empty_game();
    game.spawn(turned_right_half());
    game.spawn((
        Transform::at(100.0, 50.0),
        Camera::default().viewport(0.0, 0.0, 0.5, 1.0).zoom(2.0),
    ));
    let [beside, below] = [(240.0, 50.0), (100.0, 190.0)].map(|(x, y)| game.spawn(square(x, y)));
    assert_eq!(entities_by_pass(&mut game), [[beside], [below]]);
}

#[test]
fn a_camera_that_is_inactive_or_has_no_area_or_zoom_draws_nothing() {
    let mut game = empty_game();
    let good = game.spawn(at_origin(Camera::default()));
    let asleep = game.spawn(at_origin(Camera::default()));
    game.world_mut().set_active(asleep, false);
    game.spawn(at_origin(Camera::default().zoom(0.0)));
    game.spawn(at_origin(Camera::default().zoom(f32::NAN)));
    game.spawn(at_origin(Camera::default().viewport(0.0, 0.0, 0.0, 1.0)));
    game.spawn(at_origin(Camera::default().viewport(1.0, 0.0, 1.0, 1.0)));
    assert_eq!(only(game.draw().passes().map(|pass| pass.camera())), Some(good));
}

#[test]
fn a_camera_has_a_canvas_only_when_it_needs_one_and_draws_the_same_on_it() {
    let mut game = game(|world| _ = world.spawn(square(110.0, 50.0)));
    let (place, camera) = turned_right_half();
    for camera in [camera.clone(), camera.clone().own_canvas(), camera.opacity(0.5)] {
        game.spawn((place, camera));
    }
    let passes: Vec<Pass> = game.draw().passes().collect();
    assert_eq!(passes.iter().map(Pass::has_canvas).collect::<Vec<_>>(), [false, true, true]);
    passes.iter().for_each(|pass| assert_near(only(pass.quads()).bounds().center(), 600.0, 280.0));
}

#[test]
fn a_function_gets_this_frames_pointer_in_the_world_of_the_camera_under_it() {
    #[update]
    fn report(cameras: &Cameras) {
        note!("{:?}", cameras.pointer().map(|point| point.round().to_array()));
    }
    let mut game = game(|world| {
        world.add_system(systems![report]);
        world.spawn(at_origin(Camera::default().viewport(0.0, 0.0, 1.0, 0.5)));
        world.spawn(turned_right_half());
        world.spawn(Camera::hud([9]));
    });
    assert_eq!(game.point_at(600.0, 280.0).notes(STEP), ["Some([110.0, 50.0])"]);
    assert_eq!(game.point_at(300.0, 100.0).notes(STEP), ["Some([-100.0, -50.0])"]);
    assert_eq!(game.point_at(300.0, 400.0).notes(STEP), ["None"]);
}

#[test]
fn the_pointer_can_be_asked_for_in_a_camera_that_it_is_not_over() {
    let mut game = empty_game();
    let camera = game.spawn(turned_right_half());
    game.point_at(200.0, 300.0).draw();
    assert_near(game.world().resource::<Cameras>().pointer_in(camera).unwrap(), 100.0, -150.0);
}
