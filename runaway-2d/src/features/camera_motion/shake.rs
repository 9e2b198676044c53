//! Shakes a camera's picture. The offset is a function of the seed and the time alone.

use runaway::Reporter;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::space::{Camera, CameraView};

/// Shakes the picture of the camera that it is on, less and less, and is removed when it ends.
///
/// The camera's [`Transform`](crate::Transform) does not change. The same seed gives the same motion
/// at any frame rate. Start one with [`Shaking::shake`].
///
/// ```
/// use runaway::cameras::{Shake, Shaking};
/// use runaway::prelude::*;
///
/// #[derive(Event)]
/// struct Explosion;
///
/// #[on_event(with(Camera))]
/// fn rumble(_: &Explosion, camera: Entity, commands: &mut Commands) {
///     commands.shake(camera, Shake::new(8.0, 0.4));
/// }
/// ```
#[derive(Component, Clone, PartialEq, Debug, Serialize, Deserialize)]
#[component(plugin = super::install_shaking)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "screenshake", alias = "trauma", alias = "Impulse")]
pub struct Shake {
    /// How far the picture may move along each axis at first, in design pixels.
    pub strength: f32,
    /// How long it takes to die down. An infinite one goes on at full strength until it is removed.
    pub seconds: f32,
    /// How far the picture may turn at first, in radians. The default is 0.
    pub rotation: f32,
    /// How many times a second it heads for a new place. The default is 30.
    pub frequency: f32,
    /// Chooses its path.
    pub seed: u64,
    /// The seconds for which it has been dying down.
    elapsed: f64,
    /// How far along its path it is. This goes on from the shake that it has replaced.
    phase: f64,
}

impl Default for Shake {
    /// Eight pixels, for 0.4 seconds.
    fn default() -> Shake {
        Shake::new(8.0, 0.4)
    }
}

impl Shake {
    /// Moves the picture by up to this many design pixels, and dies down over these seconds.
    pub fn new(strength: f32, seconds: f32) -> Shake {
        Shake {
            strength,
            seconds,
            rotation: 0.0,
            frequency: 30.0,
            seed: 0,
            elapsed: 0.0,
            phase: 0.0,
        }
    }

    /// Sets [`rotation`](Self::rotation).
    #[must_use]
    pub fn rotation(self, radians: f32) -> Shake {
        Shake { rotation: radians, ..self }
    }

    /// Sets [`frequency`](Self::frequency).
    #[must_use]
    pub fn frequency(self, frequency: f32) -> Shake {
        Shake { frequency, ..self }
    }

    /// Sets [`seed`](Self::seed).
    #[must_use]
    pub fn seed(self, seed: u64) -> Shake {
        Shake { seed, ..self }
    }

    fn is_sound(&self) -> bool {
        vec3(self.strength, self.rotation, self.frequency).is_finite()
            && !self.seconds.is_nan()
            && self.elapsed.is_finite()
            && self.phase.is_finite()
    }

    /// The share of its strength that is left. It is a square, so that it ends gently.
    fn share_left(&self) -> f32 {
        let time_left = 1.0 - (self.elapsed / f64::from(self.seconds)) as f32;
        if self.is_sound() && self.seconds > 0.0 { time_left.clamp(0.0, 1.0).powi(2) } else { 0.0 }
    }

    /// Where its path is, from -1 to 1: along x, along y, and in its turn.
    fn on_path(&self) -> Vec3 {
        let first = Random::new(self.seed).u64();
        let corner = |number: u64| {
            let mut random = Random::new(first.wrapping_add(number));
            vec3(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0
        };
        let (passed, along) = (self.phase as u64, self.phase.fract().abs() as f32);
        let eased = along * along * (3.0 - 2.0 * along);
        corner(passed).lerp(corner(passed.wrapping_add(1)), eased)
    }
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for runaway::World {}
    impl Sealed for runaway::Commands<'_> {}
}

/// Starts a [`Shake`], on a [`World`] or through [`Commands`].
pub trait Shaking: sealed::Sealed {
    /// Shakes a camera, unless it is shaking harder already. This may be called in every frame, since
    /// a new shake goes on along the path of the old one. A dead entity is ignored.
    fn shake(&mut self, camera: Entity, shake: Shake);
}

impl Shaking for World {
    fn shake(&mut self, camera: Entity, shake: Shake) {
        match self.get_mut::<Shake>(camera) {
            Some(old) if old.strength.abs() * old.share_left() > shake.strength.abs() => {}
            Some(old) => *old = Shake { phase: old.phase, ..shake },
            None => _ = self.insert(camera, shake),
        }
    }
}

impl Shaking for Commands<'_> {
    fn shake(&mut self, camera: Entity, shake: Shake) {
        self.run(move |world| world.shake(camera, shake));
    }
}

pub(super) fn advance_all(world: &mut World, dt: f32, reporter: &Reporter) {
    let mut ended = Vec::new();
    for (entity, shake, camera) in world.view_mut::<(Entity, &mut Shake, Option<&Camera>)>() {
        if camera.is_none() {
            reporter
                .error("a `Shake` does nothing without a `Camera`; put it on the camera's entity");
        }
        if !shake.is_sound() {
            reporter.error(
                "a `Shake` has a setting that is not a finite number, and is removed; check \
                 `strength`, `seconds`, `rotation` and `frequency`",
            );
        }
        shake.elapsed += f64::from(dt);
        shake.phase += f64::from(dt) * f64::from(shake.frequency.abs());
        if shake.share_left() == 0.0 {
            ended.push(entity);
        }
    }
    for entity in ended {
        world.remove::<Shake>(entity);
    }
}

pub(super) fn shake_view(world: &World, camera: Entity, view: &mut CameraView) {
    let Some(shake) = world.get::<Shake>(camera).filter(|shake| shake.is_sound()) else { return };
    let motion = shake.on_path() * shake.share_left();
    let mut offset = motion.truncate() * shake.strength;
    if world.get::<Camera>(camera).is_some_and(|camera| camera.snap_to_pixels) {
        offset = offset.round();
    }
    view.move_picture(offset, motion.z * shake.rotation);
}
