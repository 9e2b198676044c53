//! Lights, and the shadows of solid colliders.

mod drawer;
mod glow;
mod solids;
mod visibility;

use runaway::Reporter;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use self::drawer::LightDrawer;
use crate::base::Color;
use crate::plugin::{Setup, Stage};
use crate::render::Lighting;

fn install(setup: &mut Setup) {
    setup.draw_light::<Light>(LightDrawer::default());
    let reporter = Reporter::default();
    let mut has_warned = false;
    setup.at(Stage::AfterUpdates, move |world, _| {
        let is_needed = || world.view::<&Light>().iter().next().is_some();
        if !has_warned && world.get_resource::<Lighting>().is_none() && is_needed() {
            has_warned = true;
            reporter.warning(
                "a `Light` shows nothing, because its scene has no `Lighting`; add \
                 `world.insert_resource(Lighting::ambient(Color::hex(0x202030)))`",
            );
        }
    });
}

/// Lights up what is around the entity, in a scene that has the resource [`Lighting`]. It moves,
/// turns and scales with the entity, and solid [`Collider`](crate::Collider)s cast shadows.
///
/// ```
/// use runaway::lights::{Light, Lighting};
/// use runaway::prelude::*;
///
/// # let mut world = World::new();
/// world.insert_resource(Lighting::ambient(Color::hex(0x202030)));
/// world.spawn((Transform::at(400.0, 300.0), Light::point(250.0).color(Color::ORANGE)));
/// world.spawn((Transform::at(100.0, 100.0).rotated(0.5), Light::cone(400.0, 0.8)));
/// ```
#[derive(Component, Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[component(plugin = install)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "PointLight2D", alias = "Light2D", alias = "SpotLight", alias = "torch")]
pub struct Light {
    /// Its colour. The opacity multiplies the intensity.
    pub color: Color,
    /// How far it reaches. At a distance `d` its strength is `(1 - (d / radius)²)²`.
    #[doc(alias = "range")]
    pub radius: f32,
    /// Multiplies its strength; 1 by default, and at most [`MAX_INTENSITY`](Self::MAX_INTENSITY).
    #[doc(alias = "energy")]
    pub intensity: f32,
    /// If set, it shines only along the entity's x axis, in a cone that is this many radians wide.
    pub cone: Option<f32>,
    /// The part of the cone that fades towards its sides, from 0 to 1; a half by default.
    pub softness: f32,
    /// The [groups](crate::Collider::groups) whose solid colliders cast shadows; all by default.
    #[doc(alias = "occluder")]
    pub shadows: u32,
    /// Whether a solid is lit itself, with its shadow starting behind it. That is the default.
    pub lights_solids: bool,
}

impl Default for Light {
    /// A white point light of radius 200.
    fn default() -> Light {
        Light::point(200.0)
    }
}

impl Light {
    /// The highest intensity that a light can have.
    pub const MAX_INTENSITY: f32 = 16.0;

    /// A white light that shines all around.
    pub const fn point(radius: f32) -> Light {
        Light {
            color: Color::WHITE,
            radius,
            intensity: 1.0,
            cone: None,
            softness: 0.5,
            shadows: u32::MAX,
            lights_solids: true,
        }
    }

    /// A white light that shines along the entity's x axis, in a cone that is `radians` wide.
    pub const fn cone(radius: f32, radians: f32) -> Light {
        Light { cone: Some(radians), ..Light::point(radius) }
    }

    /// Sets [`color`](Self::color).
    #[must_use]
    pub const fn color(self, color: Color) -> Light {
        Light { color, ..self }
    }

    /// Sets [`intensity`](Self::intensity).
    #[must_use]
    pub const fn intensity(self, intensity: f32) -> Light {
        Light { intensity, ..self }
    }

    /// Sets [`softness`](Self::softness).
    #[must_use]
    pub const fn softness(self, softness: f32) -> Light {
        Light { softness, ..self }
    }

    /// Sets [`shadows`](Self::shadows). With 0 it casts none.
    #[must_use]
    pub const fn shadows(self, groups: u32) -> Light {
        Light { shadows: groups, ..self }
    }

    /// Sets [`lights_solids`](Self::lights_solids).
    #[must_use]
    pub const fn lights_solids(self, lights_solids: bool) -> Light {
        Light { lights_solids, ..self }
    }
}
