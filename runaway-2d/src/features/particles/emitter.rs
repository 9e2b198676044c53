//! The component, and its settings.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::advance::Live;
use super::between::Between;
use super::history::History;
use crate::assets::{Atlas, FrameId, Grid, Handle, Image};
use crate::base::{Color, Sampling};
use crate::render::Blend;

/// Sends out particles from the entity's place: fire, smoke, sparks or rain. They are not entities.
///
/// They follow the time of the scene's list `animation`. Every setting can be changed while it runs.
///
/// ```
/// use runaway::particles::Emitter;
/// use runaway::prelude::*;
///
/// let fountain = Emitter::new(40.0).direction(Vec2::NEG_Y).spread(0.4).gravity(vec2(0.0, 90.0));
/// let mut game = Game::new("Park", 800, 600).headless(|_| {})?;
/// game.world_mut().spawn((Transform::at(400.0, 300.0), fountain));
/// assert_eq!(game.step(0.25)?.quads().count(), 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Component, Clone, PartialEq, Debug, Serialize, Deserialize)]
#[component(plugin = super::install)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "ParticleSystem", alias = "CPUParticles2D", alias = "GPUParticles2D")]
pub struct Emitter {
    /// How many particles it sends out in a second; none by default.
    pub rate: f32,
    /// Groups of particles that are born together, at set times.
    pub bursts: Vec<Burst>,
    /// After how many seconds of emitting its rate and bursts stop. By default they never do.
    pub duration: Option<f32>,
    /// While this is `false`, its rate and bursts wait. Live particles go on.
    pub emitting: bool,
    /// It begins as if it had been running for this many seconds.
    #[doc(alias = "prewarm", alias = "preprocess")]
    pub warm_up: f32,
    /// Whether the entity is despawned when the emitter [is done](Self::is_done).
    #[doc(alias = "one_shot")]
    pub despawn: bool,
    /// Emitters with the same seed and settings give the same particles. By default the seed comes
    /// from the entity's id.
    pub seed: Option<u64>,

    /// For how many seconds a particle lives; 1 by default.
    #[doc(alias = "lifetime")]
    pub life: Between,
    /// Where particles are born.
    #[doc(alias = "shape", alias = "emission_shape")]
    pub area: Area,
    /// Which way they start, in the entity's coordinates. By default each takes a way of its own.
    pub direction: Option<Vec2>,
    /// Whether they start away from the entity's origin, in place of `direction`.
    pub outward: bool,
    /// The whole width of the fan around that way, in radians.
    pub spread: f32,
    /// How fast they start, in units a second; 40 to 80 by default.
    pub speed: Between,
    /// What is added to their velocity in a second.
    pub gravity: Vec2,
    /// How quickly they slow down. With no gravity, a particle comes `speed / drag` far.
    #[doc(alias = "damping")]
    pub drag: f32,
    /// How far they are turned at birth, in radians clockwise.
    pub angle: Between,
    /// How fast they turn, in radians a second.
    pub spin: Between,
    /// Whether each one's x axis points the way that it moves, in place of `angle` and `spin`.
    pub face_motion: bool,
    /// Whether live particles move with the entity. By default they stay behind in the world.
    #[doc(alias = "local_coords", alias = "simulationSpace")]
    pub local: bool,

    /// The colours that a particle goes through, evenly spread over its life. They multiply its
    /// image. By default it is white, and fades out.
    pub colors: Vec<Color>,
    /// The widths that it goes through. By default it is as wide as its image, or 8 without one.
    pub sizes: Vec<f32>,
    /// Multiplies the sizes of one particle; 1 by default.
    pub scale: Between,
    /// Multiplies their width and not their height, to make streaks; 1 by default.
    pub stretch: f32,
    /// How they mix with what is behind them. `Blend::Add` makes them glow.
    pub blend: Blend,
    /// What they look like with no image or atlas.
    pub dot: Dot,
    /// Their image.
    pub image: Option<Handle<Image>>,
    /// If set, they show cells of the image.
    pub grid: Option<Grid>,
    /// If set, they show frames of this in place of the image.
    pub atlas: Option<Handle<Atlas>>,
    /// The cells or frames that a particle goes through. By default that is all of them.
    pub frames: Vec<FrameId>,
    /// How the image is filtered. By default that is the game's choice.
    pub sampling: Option<Sampling>,

    #[serde(skip_serializing_if = "History::is_blank")]
    pub(super) history: History,
    #[serde(skip)]
    pub(super) live: Live,
}

/// Where an [`Emitter`]'s particles are born, in the entity's coordinates. They are spread evenly.
#[derive(Clone, Copy, Default, PartialEq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Area {
    /// At the origin.
    #[default]
    Point,
    /// Inside a centred circle of this radius.
    Circle(f32),
    /// On the edge of a centred circle of this radius.
    Ring(f32),
    /// Inside a centred box of this width and height.
    Rect(f32, f32),
    /// On the line between two points.
    Line(Vec2, Vec2),
}

/// What a particle with no image looks like.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Dot {
    /// Round, and fading towards its edge.
    #[default]
    Soft,
    /// Round, with a sharp edge.
    Round,
    /// A plain square.
    Square,
}

/// Particles that an [`Emitter`] sends out together, at a set time.
///
/// ```
/// use runaway::particles::{Burst, Emitter};
///
/// let geyser = Emitter::default().bursts([Burst::new(200).at(1.0).every(5.0)]);
/// ```
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Burst {
    /// How many.
    pub count: u32,
    /// After how many seconds of emitting.
    #[serde(default)]
    pub at: f32,
    /// If set, it comes again each time that this many seconds have passed.
    #[serde(default)]
    pub every: Option<f32>,
}

impl Burst {
    /// This many particles, once, at the start.
    pub const fn new(count: u32) -> Burst {
        Burst { count, at: 0.0, every: None }
    }

    /// Sets [`at`](Self::at).
    #[must_use]
    pub const fn at(self, seconds: f32) -> Burst {
        Burst { at: seconds, ..self }
    }

    /// Sets [`every`](Self::every).
    #[must_use]
    pub const fn every(self, seconds: f32) -> Burst {
        Burst { every: Some(seconds), ..self }
    }
}

impl Default for Emitter {
    /// An emitter that sends out nothing until it is told to [`burst`](Emitter::burst).
    fn default() -> Emitter {
        Emitter {
            rate: 0.0,
            bursts: Vec::new(),
            duration: None,
            emitting: true,
            warm_up: 0.0,
            despawn: false,
            seed: None,
            life: Between(1.0, 1.0),
            area: Area::Point,
            direction: None,
            outward: false,
            spread: 0.0,
            speed: Between(40.0, 80.0),
            gravity: Vec2::ZERO,
            drag: 0.0,
            angle: Between(0.0, 0.0),
            spin: Between(0.0, 0.0),
            face_motion: false,
            local: false,
            colors: vec![Color::WHITE, Color::WHITE.with_alpha(0.0)],
            sizes: Vec::new(),
            scale: Between(1.0, 1.0),
            stretch: 1.0,
            blend: Blend::Normal,
            dot: Dot::Soft,
            image: None,
            grid: None,
            atlas: None,
            frames: Vec::new(),
            sampling: None,
            history: History::default(),
            live: Live::default(),
        }
    }
}

/// Defines a method for each field, which takes the arguments and sets the field to the value.
macro_rules! setters {
    ($($field:ident($($argument:ident: $Type:ty)?) = $value:expr;)*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $field(self, $($argument: $Type)?) -> Emitter {
            Emitter { $field: $value, ..self }
        }
    )*};
}

impl Emitter {
    /// The most live particles that the active emitters of one scene can have together.
    pub const MAX_PARTICLES: usize = 1_000_000;

    /// An emitter that sends out this many particles a second.
    pub fn new(rate: f32) -> Emitter {
        Emitter { rate, ..Emitter::default() }
    }

    /// One burst of quick particles that slow down. Its entity is despawned when the last has died.
    pub fn explosion(count: u32) -> Emitter {
        let burst = Emitter::default().bursts([Burst::new(count)]).despawn();
        burst.life(0.4..0.9).speed(40.0..320.0).drag(4.0)
    }

    setters! {
        bursts(bursts: impl IntoIterator<Item = Burst>) = bursts.into_iter().collect();
        duration(seconds: f32) = Some(seconds);
        emitting(emitting: bool) = emitting;
        warm_up(seconds: f32) = seconds;
        despawn() = true;
        seed(seed: u64) = Some(seed);
        life(seconds: impl Into<Between>) = seconds.into();
        area(area: Area) = area;
        direction(direction: Vec2) = Some(direction);
        outward() = true;
        spread(radians: f32) = radians;
        speed(speed: impl Into<Between>) = speed.into();
        gravity(gravity: Vec2) = gravity;
        drag(drag: f32) = drag;
        angle(radians: impl Into<Between>) = radians.into();
        spin(radians: impl Into<Between>) = radians.into();
        face_motion() = true;
        local() = true;
        colors(colors: impl IntoIterator<Item = Color>) = colors.into_iter().collect();
        sizes(sizes: impl IntoIterator<Item = f32>) = sizes.into_iter().collect();
        scale(factor: impl Into<Between>) = factor.into();
        stretch(factor: f32) = factor;
        blend(blend: Blend) = blend;
        dot(dot: Dot) = dot;
        image(image: impl Into<Handle<Image>>) = Some(image.into());
        grid(grid: Grid) = Some(grid);
        atlas(atlas: impl Into<Handle<Atlas>>) = Some(atlas.into());
        frames(frames: impl IntoIterator<Item = impl Into<FrameId>>) =
            frames.into_iter().map(Into::into).collect();
        sampling(sampling: Sampling) = Some(sampling);
    }

    /// Sends out this many more particles after this frame's updates, from where the entity is
    /// then. It does so even if it is not [`emitting`](Self::emitting).
    #[doc(alias = "emit")]
    pub fn burst(&mut self, count: u32) {
        self.history.requested = self.history.requested.saturating_add(count);
    }

    /// Starts its bursts and its duration from the beginning. Live particles go on.
    pub fn restart(&mut self) {
        self.emitting = true;
        self.history.played = 0.0;
        self.history.calls = self.history.calls.wrapping_add(1);
    }

    /// Says that the entity has jumped in this frame, so that it leaves no particles on the way.
    pub fn teleport(&mut self) {
        self.live.place = None;
    }

    /// Removes its live particles, and any that [`burst`](Self::burst) has asked for.
    pub fn clear(&mut self) {
        self.live.swarm = Default::default();
        self.history.forget_births();
    }

    /// How many particles are alive.
    pub fn count(&self) -> usize {
        self.live.swarm.len()
    }

    /// Where they are, oldest first: in the world, or in the entity's coordinates if it is
    /// [`local`](Self::local).
    pub fn positions(&self) -> impl Iterator<Item = Vec2> {
        self.live.swarm.positions.iter().copied()
    }

    /// Whether no particle is alive, and no more will come unless something changes.
    #[doc(alias = "finished")]
    pub fn is_done(&self) -> bool {
        let awaits_revival = self.live.owner.is_none() && self.history.seed.is_some();
        let has_more = self.history.requested > 0 || self.history.has_more(self);
        self.count() == 0 && !has_more && !awaits_revival
    }
}
