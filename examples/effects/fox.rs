//! The fox, who kicks up dust at each step, and the camera that follows it and shakes when it bumps.

use runaway::animation::FrameEvent;
use runaway::cameras::{Follow, Shake, Shaking};
use runaway::effects::Flash;
use runaway::lights::Light;
use runaway::particles::{Dot, Emitter};
use runaway::prelude::*;

use crate::camp::{BOUNDS, GROUND};
use crate::{GLOW, GOLD};

/// Where the fox's nose meets each crate.
const LEFT_END: f32 = 296.0;
const RIGHT_END: f32 = 1104.0;

#[derive(Component)]
struct Fox {
    velocity: f32,
    camera: Entity,
}

#[update]
fn run(entity: Entity, fox: &mut Fox, transform: &mut Transform, commands: &mut Commands, dt: f32) {
    transform.position.x += fox.velocity * dt;
    if !(LEFT_END..=RIGHT_END).contains(&transform.position.x) {
        let nose = transform.position + vec2(28.0_f32.copysign(fox.velocity), -30.0);
        let stars = Emitter::explosion(40).speed(80.0..260.0).drag(3.0).life(0.3..0.8);
        commands.spawn((Transform::from(nose), stars.colors([GOLD, GOLD.with_alpha(0.0)]), GLOW));
        commands.insert(entity, Flash::new(Color::WHITE).fading(0.4));
        commands.shake(fox.camera, Shake::new(8.0, 0.4));

        transform.position.x = transform.position.x.clamp(LEFT_END, RIGHT_END);
        // Mirroring the whole entity also turns its lantern round.
        transform.scale.x *= -1.0;
        fox.velocity *= -1.0;
    }
}

#[on_event]
fn kick_up_dust(event: &FrameEvent, dust: &mut Emitter) {
    if event.name == "step" {
        dust.burst(6);
    }
}

pub fn spawn(world: &mut World) {
    world.add_system(systems![kick_up_dust]);
    world.add_system(systems![run].fixed_step(1.0 / 30.0));

    let camera = world.spawn(Camera::default().bounds(BOUNDS).snap_to_pixels());
    let dust = Emitter::default()
        .direction(Vec2::NEG_Y)
        .spread(2.0)
        .speed(4.0..12.0)
        .life(0.3..0.6)
        .dot(Dot::Square)
        .sizes([2.0, 1.0]);
    let fox = world.spawn((
        Fox { velocity: 130.0, camera },
        Transform::at(420.0, GROUND).scaled(3.0),
        Smooth::default(),
        Sprite::atlas("hero.json").sampling(Sampling::Pixelated),
        Animation::new("run").event("run", 0, "step").event("run", 3, "step"),
        dust,
    ));
    let beam = Light::cone(120.0, 0.8).color(Color::hex(0x80b0d0));
    let halo = Light::point(32.0).color(Color::hex(0xb0a890));
    let lantern = world.spawn_child(fox, (Transform::at(7.0, -7.0), beam, GLOW));
    world.spawn_child(lantern, (Shape::rounded_rect(3.0, 4.0, 1.0, GOLD), halo));

    let follow = Follow::new(fox).smoothing(0.3).dead_zone(60.0, 0.0).look_ahead(0.8, 0.0);
    world.insert(camera, follow).expect("the camera was spawned above");
}
