//! Keeps numbers that are not finite, or far too large, away from rapier, and says where they came from.

use std::ops::RangeInclusive;

use runaway::Reporter;
use runaway::prelude::*;

use crate::body::{Push, RigidBody};
use crate::settings::RigidSettings;

/// No coordinate, size or setting is larger, so that products of a few still fit in an `f32`.
pub(super) const LARGEST: f32 = 1e9;

const ANY: RangeInclusive<f32> = -LARGEST..=LARGEST;
const NOT_NEGATIVE: RangeInclusive<f32> = 0.0..=LARGEST;
const POSITIVE: RangeInclusive<f32> = 1e-6..=LARGEST;

pub(super) fn are_usable(numbers: impl IntoIterator<Item = f32>) -> bool {
    numbers.into_iter().all(|number| ANY.contains(&number))
}

pub(super) fn is_usable(place: &Transform) -> bool {
    let Transform { position, rotation, scale } = *place;
    are_usable([position.x, position.y, rotation, scale.x, scale.y])
}

pub(super) fn report_place(reporter: &Reporter) {
    reporter.error(
        "the `Transform` of a rigid body or a solid has a number that is NaN or larger than 10⁹, so it \
         is left out of the simulation; look for a division by zero",
    );
}

/// Sets the fields of one type right.
struct Mender<'a> {
    owner: &'static str,
    reporter: &'a Reporter,
}

impl Mender<'_> {
    fn mend(&self, name: &str, value: &mut f32, allowed: RangeInclusive<f32>, default: f32) {
        if !allowed.contains(value) {
            let (owner, least, most) = (self.owner, *allowed.start(), *allowed.end());
            let (cause, mended) = match value.is_nan() {
                true => ("is NaN, perhaps from `normalize` or a division by zero", default),
                false => ("is out of range", value.clamp(least, most)),
            };
            self.reporter.error(format_args!(
                "the `{name}` of a `{owner}` {cause}, so {mended} is used; keep it from {least} to {most}"
            ));
            *value = mended;
        }
    }
}

pub(super) fn settings(world: &World, reporter: &Reporter) -> RigidSettings {
    let default = RigidSettings::default();
    let mut settings = world.get_resource().copied().unwrap_or(default);
    let mender = Mender { owner: "RigidSettings", reporter };
    mender.mend("gravity", &mut settings.gravity.x, ANY, 0.0);
    mender.mend("gravity", &mut settings.gravity.y, ANY, 0.0);
    mender.mend("meter", &mut settings.meter, 0.001..=10_000.0, default.meter);
    let mut substeps = settings.substeps as f32;
    mender.mend("substeps", &mut substeps, 1.0..=256.0, 1.0);
    settings.substeps(substeps as u32)
}

pub(super) fn mend_bodies(world: &mut World, reporter: &Reporter) {
    if !world.view::<&RigidBody>().without::<Transform>().is_empty() {
        reporter.warning("a `RigidBody` has no `Transform`, so it cannot move; give it one");
    }
    let (mender, default) = (Mender { owner: "RigidBody", reporter }, RigidBody::default());
    for body in world.view_mut::<&mut RigidBody>() {
        mender.mend("velocity", &mut body.velocity.x, ANY, 0.0);
        mender.mend("velocity", &mut body.velocity.y, ANY, 0.0);
        mender.mend("angular_velocity", &mut body.angular_velocity, ANY, 0.0);
        if let Some(mass) = &mut body.mass {
            mender.mend("mass", mass, POSITIVE, 1.0);
        }
        mender.mend("density", &mut body.density, POSITIVE, default.density);
        mender.mend("friction", &mut body.friction, NOT_NEGATIVE, default.friction);
        mender.mend("bounce", &mut body.bounce, 0.0..=1.0, 0.0);
        mender.mend("drag", &mut body.drag, NOT_NEGATIVE, 0.0);
        mender.mend("angular_drag", &mut body.angular_drag, NOT_NEGATIVE, 0.0);
        mender.mend("gravity_scale", &mut body.gravity_scale, ANY, default.gravity_scale);
        for push in [&mut body.force, &mut body.impulse] {
            if !(push.linear.is_finite() && push.angular_about(Vec2::ZERO).is_finite()) {
                reporter.error(
                    "a force or an impulse on a `RigidBody` is not finite, and is dropped; look for a \
                     division by zero, or for `normalize` where `normalize_or_zero` is needed",
                );
                *push = Push::default();
            }
        }
    }
}
