//! Runaway's functions. They hold their arithmetic, as a user's do, and the checksums show that it
//! equals the model's.

use runaway::prelude::{SystemList, View, systems, update};

use crate::model::*;

#[rustfmt::skip]
pub fn list(frame: Frame) -> SystemList {
    match frame {
        Frame::Advance | Frame::Active => systems![advance_all],
        Frame::Mixed => systems![accelerate_all, advance_unanchored, heal_all, tire_all],
        Frame::Churn => systems![accelerate_all, advance_unanchored, heal_all, burn_all],
        Frame::Eight => systems![
            accelerate_all, advance_unanchored, heal_all, tire_all,
            damp_all, tether_all, wrap_all, cap_all,
        ],
        Frame::EightCalling => systems![
            call_accelerate, call_advance, call_heal, call_tire,
            call_damp, call_tether, call_wrap, call_cap,
        ],
        Frame::Untagged => systems![advance_all, tire_untagged],
        Frame::OptionalStatus => systems![wade_all],
        Frame::WithoutStatus => systems![advance_unaffected],
        Frame::ViewFor => systems![view_for],
        Frame::ViewForEach => systems![view_for_each],
    }
}

#[update]
fn advance_all(position: &mut Position, velocity: &Velocity, dt: f32) {
    position.0 += velocity.0 * dt;
}

#[update(without(Anchor))]
fn advance_unanchored(position: &mut Position, velocity: &Velocity, dt: f32) {
    position.0 += velocity.0 * dt;
}

#[update(without(Status))]
fn advance_unaffected(position: &mut Position, velocity: &Velocity, dt: f32) {
    position.0 += velocity.0 * dt;
}

#[update]
fn accelerate_all(velocity: &mut Velocity, acceleration: &Acceleration, dt: f32) {
    velocity.0 += acceleration.0 * dt;
}

#[update]
fn heal_all(health: &mut Health, regen: Option<&Regen>, dt: f32) {
    health.0 += regen.map_or(0.25, |regen| regen.0) * dt;
}

#[update]
fn tire_all(health: &mut Health, velocity: &Velocity, dt: f32) {
    health.0 -= velocity.0.x * dt;
}

#[update(without(Tag0, Tag1, Tag2, Tag3, Tag4, Tag5, Tag6, Tag7))]
fn tire_untagged(health: &mut Health, velocity: &Velocity, dt: f32) {
    health.0 -= velocity.0.x * dt;
}

#[update]
fn burn_all(health: &mut Health, status: &Status, dt: f32) {
    health.0 -= status.0 * dt;
}

#[update]
fn wade_all(position: &mut Position, velocity: &Velocity, status: Option<&Status>, dt: f32) {
    position.0 += velocity.0 * (status.map_or(1.0, |status| status.0) * dt);
}

#[update]
fn damp_all(velocity: &mut Velocity, dt: f32) {
    velocity.0 *= 1.0 - 0.01 * dt;
}

#[update]
fn tether_all(position: &mut Position, anchor: &Anchor, dt: f32) {
    position.0 += (anchor.0 - position.0) * dt;
}

#[update]
fn wrap_all(position: &mut Position) {
    if position.0.x > 1000.0 {
        position.0.x -= 1000.0;
    }
}

#[update]
fn cap_all(health: &mut Health) {
    health.0 = if health.0 > 1000.0 { 1000.0 } else { health.0 };
}

#[update]
fn view_for(mut movers: View<(&mut Position, &Velocity)>, dt: f32) {
    for (position, velocity) in movers.iter_mut() {
        position.0 += velocity.0 * dt;
    }
}

#[update]
fn view_for_each(mut movers: View<(&mut Position, &Velocity)>, dt: f32) {
    movers.iter_mut().for_each(|(position, velocity)| position.0 += velocity.0 * dt);
}

#[update]
fn call_accelerate(velocity: &mut Velocity, acceleration: &Acceleration, dt: f32) {
    accelerate(velocity, acceleration, dt);
}

#[update(without(Anchor))]
fn call_advance(position: &mut Position, velocity: &Velocity, dt: f32) {
    advance(position, velocity, dt);
}

#[update]
fn call_heal(health: &mut Health, regen: Option<&Regen>, dt: f32) {
    heal(health, regen, dt);
}

#[update]
fn call_tire(health: &mut Health, velocity: &Velocity, dt: f32) {
    tire(health, velocity, dt);
}

#[update]
fn call_damp(velocity: &mut Velocity, dt: f32) {
    damp(velocity, dt);
}

#[update]
fn call_tether(position: &mut Position, anchor: &Anchor, dt: f32) {
    tether(position, anchor, dt);
}

#[update]
fn call_wrap(position: &mut Position) {
    wrap(position);
}

#[update]
fn call_cap(health: &mut Health) {
    cap(health);
}
