//! A fox jumps for a coin. Above it, four coins slide with different easings. Below it, two twins
//! run on a slow fixed timestep, one with `Smooth` and one without.

use runaway::prelude::*;

const GROUND: f32 = 380.0;
const COIN: Vec2 = vec2(480.0, 262.0);
const GOLD: Color = Color::hex(0xffd75e);

#[derive(Component)]
struct Twin;

#[update(with(Twin))]
fn run_laps(transform: &mut Transform, smooth: Option<&mut Smooth>, dt: f32) {
    transform.position.x += 160.0 * dt;
    if transform.position.x > 900.0 {
        transform.position.x = 220.0;
        if let Some(smooth) = smooth {
            smooth.teleport();
        }
    }
}

/// The fox rests, runs, jumps and runs on to the other side. `direction` is 1 for right and -1 for
/// left. Each named member of the sequence sends a `TweenEnded`.
fn crossing(direction: f32) -> Tween {
    let run = Tween::move_by(vec2(290.0 * direction, 0.0), 1.1);
    let rise = Tween::move_by(vec2(0.0, -60.0), 0.35).ease(Ease::QuadOut);
    let fall = Tween::move_by(vec2(0.0, 60.0), 0.35).ease(Ease::QuadIn);
    let drift = Tween::move_by(vec2(90.0 * direction, 0.0), 0.35);
    Tween::sequence([
        Tween::wait(1.2).named("rested"),
        run.clone().named("took off"),
        rise.with(drift.clone()).named("reached the coin"),
        fall.with(drift).named("landed"),
        run.named("arrived"),
    ])
}

#[on_event]
fn play_next_move(
    ended: &TweenEnded,
    hero: Entity,
    animation: &mut Animation,
    sprite: &mut Sprite,
    commands: &mut Commands,
) {
    match ended.name {
        "rested" | "landed" => animation.play("run"),
        "took off" => animation.play("jump"),
        "reached the coin" => commands.run(celebrate),
        "arrived" => {
            animation.play("idle");
            sprite.flip_x = !sprite.flip_x;
            let direction = if sprite.flip_x { -1.0 } else { 1.0 };
            commands.tween(hero, crossing(direction));
        }
        _ => {}
    }
}

fn celebrate(world: &mut World) {
    let rise = Tween::move_by(vec2(0.0, -40.0), 0.9).ease(Ease::CubicOut);
    let vanish = rise.with(Tween::fade_to(0.0, 0.4).delay(0.5)).despawn();
    world.spawn((Transform::from(COIN + vec2(0.0, -30.0)), Text::new("+1").color(GOLD), vanish));

    let ripple = |camera: &mut Camera, t: f32| camera.set_uniform("ripple", t);
    if let Some((camera, _)) = world.view::<(Entity, &Camera)>().single() {
        world.tween(camera, Tween::custom(ripple, 1.2));
    }
}

fn fox(x: f32, y: f32, scale: f32, clip: &str) -> (Transform, Sprite, Animation) {
    (Transform::at(x, y).scaled(scale), Sprite::atlas("hero.json"), Animation::new(clip))
}

fn coin(position: Vec2, scale: f32) -> (Transform, Sprite, Animation) {
    let strip = Sprite::new("coin.png").grid(Grid::new(16, 16));
    (Transform::from(position).scaled(scale), strip, Animation::default())
}

fn label(y: f32, string: impl Into<String>) -> (Transform, Text) {
    (Transform::at(40.0, y), Text::new(string).size(18.0).align(Align::Left))
}

fn scene(world: &mut World) {
    world.add_system(systems![play_next_move]);
    world.add_system(systems![run_laps].fixed_step(0.25));
    let camera = Camera::default().background(Color::hex(0x3b4a7a)).shader("ripple.frag");
    world.spawn((Transform::at(480.0, 270.0), camera.uniform("ripple", 1.0)));
    for (y, height, color) in [(460.0, 160.0, 0x2b2740), (GROUND + 6.0, 12.0, 0x6fbf73)] {
        world.spawn((Transform::at(480.0, y), Shape::rect(960.0, height, Color::hex(color))));
    }

    let eases = [Ease::Linear, Ease::CubicInOut, Ease::BackOut, Ease::BounceOut];
    for (y, ease) in [36.0, 76.0, 116.0, 156.0].into_iter().zip(eases) {
        let slide = Tween::move_by(vec2(620.0, 0.0), 2.0).ease(ease).yoyo().forever();
        world.spawn(label(y, format!("{ease:?}")));
        world.spawn(Shape::line(vec2(220.0, y), vec2(840.0, y), 2.0, GOLD.with_alpha(0.25)));
        world.spawn((coin(vec2(220.0, y), 2.0), slide));
    }

    let pulse = Tween::scale_to(3.6, 0.6).ease(Ease::SineInOut).yoyo().forever();
    world.spawn((coin(COIN, 3.0), pulse));
    world.spawn((fox(100.0, GROUND, 4.0, "idle"), crossing(1.0)));

    world.spawn_batch([label(436.0, "4 steps a second"), label(500.0, "with Smooth")]);
    world.spawn((fox(220.0, 460.0, 2.0, "run"), Twin));
    world.spawn((fox(220.0, 524.0, 2.0, "run"), Twin, Smooth::default()));
}

fn main() -> runaway::Result {
    Game::new("Animation", 960, 540).sampling(Sampling::Pixelated).run(scene)
}
