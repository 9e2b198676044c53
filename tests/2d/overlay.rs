//! What the debug overlay draws of colliders, contacts and casts.

use runaway::debug::DebugOverlay;

use crate::playground::*;

const SOLID: [u8; 4] = [51, 153, 255, 255];
const ONE_WAY: [u8; 4] = [255, 153, 0, 255];
const SENSOR: [u8; 4] = [255, 255, 0, 255];
const BODY: [u8; 4] = [0, 255, 0, 255];
const FLOOR: [u8; 4] = [0, 255, 255, 255];
const CONTACT: [u8; 4] = [255, 0, 255, 255];
const CAST: [u8; 4] = [255, 255, 255, 255];
const HIT: [u8; 4] = [255, 0, 0, 255];

fn showing(system: impl System) -> Headless {
    setup().debug_colliders(true).headless(|world| _ = world.add_system(system)).unwrap()
}

/// The ends of each line of this colour in the last frame.
fn lines(game: &Headless, color: [u8; 4]) -> Vec<[Vec2; 2]> {
    let quads = game.frame().quads().filter(|quad| quad.color == color);
    quads.map(|quad| quad.corners).map(|[a, b, c, d]| [a.midpoint(d), b.midpoint(c)]).collect()
}

/// Checks the box around the lines of one colour, as its left, top, right and bottom.
#[track_caller]
fn assert_spans(game: &Headless, color: [u8; 4], [left, top, right, bottom]: [f32; 4]) {
    let ends = lines(game, color).into_flattened();
    assert_near(ends.iter().copied().fold(Vec2::INFINITY, Vec2::min), left, top);
    assert_near(ends.iter().copied().fold(Vec2::NEG_INFINITY, Vec2::max), right, bottom);
}

#[derive(Component, Clone, serde::Serialize, serde::Deserialize)]
struct Rays(u32);

#[update(allow_unmatched)]
fn look_right(rays: &Rays, collisions: &Collisions) {
    for _ in 0..rays.0 {
        collisions.raycast(vec2(10.0, 50.0), vec2(1e30, 50.0), ALL);
    }
}

#[test]
fn colliders_are_outlined_by_kind_with_their_contacts_and_floors() {
    let mut game = showing(systems![move_bodies]);
    game.spawn(block(100.0, 300.0, 200.0, 20.0));
    game.spawn(Collider::segment(vec2(400.0, 100.0), vec2(500.0, 120.0)).one_way());
    let body = Body::default().gravity(900.0);
    game.spawn((Transform::at(150.0, 280.0), Collider::capsule(20.0, 40.0), body));
    let turned = Transform::at(170.0, 280.0).rotated(FRAC_PI_2);
    game.spawn((turned, Collider::rect(10.0, 24.0).transformed().mask(0)));
    game.draw();
    assert_spans(&game, SOLID, [100.0, 300.0, 300.0, 320.0]);
    assert_spans(&game, ONE_WAY, [400.0, 100.0, 500.0, 120.0]);
    assert_spans(&game, BODY, [140.0, 260.0, 160.0, 300.0]);
    assert_spans(&game, SENSOR, [158.0, 275.0, 182.0, 285.0]);
    // A mark is 12 pixels along the surface, and 14 along its normal.
    assert_spans(&game, FLOOR, [144.0, 286.0, 156.0, 300.0]);
    assert_spans(&game, CONTACT, [144.0, 274.0, 158.0, 286.0]);
}

#[test]
fn each_camera_shows_them_in_its_own_viewport_only() {
    let mut game = showing(systems![collide]);
    game.spawn(Collider::segment(vec2(-9000.0, 10.0), vec2(9000.0, 10.0)).solid());
    game.spawn(block(5000.0, 5000.0, 10.0, 10.0));
    game.spawn(Camera::hud([9]));
    game.spawn(Camera::default().viewport(0.0, 0.0, 0.5, 1.0).zoom(2.0));
    let inset = Camera::default().viewport(0.25, 0.5, 0.125, 0.5).background(Color::BLACK);
    game.spawn((Transform::IDENTITY, inset));
    game.draw();
    let rightwards = lines(&game, SOLID).into_iter().filter(|[from, to]| from.x < to.x);
    let found = rightwards.map(|[from, to]| [from.y, from.x, to.x].map(|it| it.round() as i32));
    assert_eq!(sorted(found), [[320, 0, 200], [320, 300, 400], [460, 200, 300]]);
}

#[test]
fn a_cast_is_drawn_up_to_its_hit() {
    #[update]
    fn probe(collisions: &Collisions) {
        collisions.shape_cast(&Collider::rect(20.0, 8.0), vec2(50.0, 60.0), vec2(500.0, 60.0), ALL);
    }
    let mut game = showing(systems![collide, probe]);
    game.spawn(block(200.0, 0.0, 10.0, 100.0));
    game.draw();
    assert_spans(&game, CAST, [50.0, 56.0, 200.0, 64.0]);
    assert_spans(&game, HIT, [186.0, 54.0, 200.0, 66.0]);
}

#[test]
fn a_ray_stays_until_its_clock_next_ticks() {
    let mut game = showing(systems![collide, look_right].fixed_step(2.0 * STEP));
    game.world_mut().add_system(systems![look_right]);
    let eye = game.spawn(Rays(1));
    let counts = [1, 1, 1, 1, 0, 0].map(|rays| {
        game.world_mut().insert(eye, Rays(rays)).unwrap();
        game.draw();
        lines(&game, CAST).len()
    });
    assert_eq!(counts, [1, 2, 2, 2, 1, 0]);
}

#[test]
fn only_so_many_rays_are_kept() {
    let mut game = showing(systems![collide, look_right]);
    game.spawn(Rays(5000));
    game.draw();
    assert_eq!(lines(&game, CAST).len(), 4096);
    assert_spans(&game, CAST, [10.0, 50.0, 800.0, 50.0]);
}

#[test]
fn f4_switches_them_while_the_panel_is_open_and_code_does_at_any_time() {
    let mut game = game_with(systems![collide]);
    game.spawn(block(400.0, 400.0, 10.0, 10.0));
    let outlines = [Key::F4, Key::F3, Key::F4, Key::F3, Key::F4].map(|key| {
        game.tap(key).draw();
        lines(&game, SOLID).len()
    });
    assert_eq!(outlines, [0, 0, 4, 4, 4]);
    game.world_mut().resource_mut::<DebugOverlay>().shows_colliders = false;
    assert_eq!(game.quads(), []);
}

#[test]
fn showing_them_changes_no_save_checksum_or_snapshot() {
    let play = |is_shown: bool| {
        let mut game = game_with(systems![move_bodies, look_right].fixed_step(STEP));
        game.world_mut().register::<Rays>();
        game.spawn(block(100.0, 0.0, 10.0, 100.0));
        game.spawn((
            Collider::circle(5.0),
            Transform::IDENTITY,
            Body::default().gravity(9.0),
            Rays(2),
        ));
        let early = game.world_mut().snapshot().unwrap();
        game.world_mut().resource_mut::<DebugOverlay>().shows_colliders = is_shown;
        game.draw();
        let late = game.world_mut().snapshot().unwrap();
        [early, late].map(|snapshot| {
            game.world_mut().restore(&snapshot);
            game.draw();
            assert_eq!(lines(&game, CAST).len(), if is_shown { 2 } else { 0 });
            (game.world().save().unwrap(), game.world().checksum())
        })
    };
    assert_eq!(play(true), play(false));
}
