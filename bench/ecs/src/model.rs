//! The game that every engine plays: its components, its shapes and its arithmetic.

use std::any::TypeId;

use runaway::glam::Vec3;

pub const DT: f32 = 1.0 / 60.0;

macro_rules! components {
    ($($name:ident($value:ty)),* $(,)?) => {$(
        #[derive(Clone, Copy, Default, PartialEq, runaway::Component)]
        #[cfg_attr(feature = "bevy_ecs", derive(bevy_ecs::component::Component))]
        #[cfg_attr(feature = "flecs_ecs", derive(flecs_ecs::macros::Component))]
        #[cfg_attr(feature = "shipyard", derive(shipyard::Component))]
        pub struct $name(pub $value);
    )*};
}

components! {
    Position(Vec3), Velocity(Vec3), Acceleration(Vec3), Health(f32), Regen(f32), Anchor(f32),
    Status(f32), Tag0(f32), Tag1(f32), Tag2(f32), Tag3(f32), Tag4(f32), Tag5(f32), Tag6(f32),
    Tag7(f32),
}

pub const STATUS: Status = Status(0.5);

#[derive(Clone, Copy)]
pub enum Shape {
    Mover,
    Prop,
    Bullet,
    Rocket,
    Creature,
    Turret,
}

pub const SHAPES: [Shape; 6] =
    [Shape::Mover, Shape::Prop, Shape::Bullet, Shape::Rocket, Shape::Creature, Shape::Turret];

/// Every type that a shape has.
pub const SPAWNED_TYPES: [TypeId; 6] = [
    TypeId::of::<Position>(),
    TypeId::of::<Velocity>(),
    TypeId::of::<Acceleration>(),
    TypeId::of::<Health>(),
    TypeId::of::<Regen>(),
    TypeId::of::<Anchor>(),
];

/// What an entity starts as. Its values are made from `number`.
#[derive(Clone, Copy)]
pub struct Seed {
    pub shape: Shape,
    pub number: f32,
}

/// Calls the macro `$action` with the components of a [`Seed`], after the tokens `$first`.
macro_rules! with_components {
    ($seed:expr, $action:ident $(, $($first:tt)*)?) => {{
        let Seed { shape, number } = $seed;
        let position = Position(runaway::glam::vec3(number, 1.0, 2.0));
        let velocity = Velocity(runaway::glam::vec3(1.0, number, 3.0));
        let acceleration = Acceleration(runaway::glam::vec3(0.5, -1.0, number));
        let (health, regen, anchor) = (Health(number), Regen(2.0), Anchor(1.0));
        match shape {
            Shape::Mover => $action!($($($first)*)? position, velocity, health, regen),
            Shape::Prop => $action!($($($first)*)? position, health),
            Shape::Bullet => $action!($($($first)*)? position, velocity),
            Shape::Rocket => $action!($($($first)*)? position, velocity, acceleration),
            Shape::Creature => $action!($($($first)*)? position, velocity, acceleration, health, regen),
            Shape::Turret => $action!($($($first)*)? position, velocity, health, anchor),
        }
    }};
}

/// Calls the macro `$action` with one tag for each set bit of a `u8`.
macro_rules! with_tags {
    ($mask:expr, $action:ident) => {
        with_tags!($mask, $action: 0 Tag0 1 Tag1 2 Tag2 3 Tag3 4 Tag4 5 Tag5 6 Tag6 7 Tag7)
    };
    ($mask:expr, $action:ident: $($bit:literal $tag:ident)*) => {{$(
        if $mask & (1 << $bit) != 0 {
            $action!($tag(1.0));
        }
    )*}};
}

/// Hashes one entity's values. The macro `$read` turns a type into an `Option` of it.
macro_rules! digest {
    ($read:ident) => {
        digest!($read: Position Velocity Acceleration Health Regen Anchor
            Tag0 Tag1 Tag2 Tag3 Tag4 Tag5 Tag6 Tag7)
    };
    ($read:ident: $($component:ident)*) => {{
        let mut hash = 0;
        $(hash = mix(hash, $read!($component).map_or(u64::MAX, |value| value.0.bits()));)*
        hash
    }};
}

/// Calls the macro `$action` with each component of a [`Seed`] in turn, or with the one whose type
/// is `$only`.
macro_rules! with_each_component {
    ($seed:expr, $only:expr, $action:ident) => {{
        let only: Option<std::any::TypeId> = $only;
        let wanted = |part: &dyn std::any::Any| only.is_none_or(|only| only == part.type_id());
        with_components!($seed, with_each_component, @ wanted $action)
    }};
    (@ $wanted:ident $action:ident $($part:expr),*) => {{$(
        if $wanted(&$part) {
            $action!($part);
        }
    )*}};
}

pub(crate) use {digest, with_components, with_each_component, with_tags};

pub type Mover = (Position, Velocity, Health, Regen);

pub fn mover(seed: Seed) -> Mover {
    macro_rules! movers_only {
        ($($part:expr),*) => {
            *(&($($part,)*) as &dyn std::any::Any).downcast_ref().expect("the seed is a mover's")
        };
    }
    with_components!(seed, movers_only)
}

/// A value's exact bits, for checksums.
pub trait Bits {
    fn bits(self) -> u64;
}

impl Bits for f32 {
    fn bits(self) -> u64 {
        self.to_bits().into()
    }
}

impl Bits for Vec3 {
    fn bits(self) -> u64 {
        mix(mix(self.x.bits(), self.y.bits()), self.z.bits())
    }
}

pub fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// The functions that a frame runs.
#[derive(Clone, Copy, PartialEq)]
pub enum Frame {
    /// [`advance`].
    Advance,
    /// [`accelerate`], [`advance`] without [`Anchor`], [`heal`] and [`tire`].
    Mixed,
    /// As `Mixed`, with [`burn`] in place of [`tire`].
    Churn,
    /// `Mixed`, and then [`damp`], [`tether`], [`wrap`] and [`cap`].
    Eight,
    /// The same, but Runaway's functions call this file's and do not hold the arithmetic themselves.
    EightCalling,
    /// [`advance`], and [`tire`] without any of the eight tags.
    Untagged,
    /// [`wade`].
    OptionalStatus,
    /// [`advance`] without [`Status`].
    WithoutStatus,
    /// [`advance`] on active entities. An engine with no active flag marks the rest by [`Status`].
    Active,
    /// [`advance`] from a `for` loop.
    ViewFor,
    /// [`advance`] from `for_each`.
    ViewForEach,
}

#[allow(dead_code, reason = "a build may have no peer that asks")]
impl Frame {
    pub fn has_eight(self) -> bool {
        matches!(self, Frame::Eight | Frame::EightCalling)
    }
}

#[inline(always)]
pub fn advance(position: &mut Position, velocity: &Velocity, dt: f32) {
    position.0 += velocity.0 * dt;
}

#[inline(always)]
pub fn accelerate(velocity: &mut Velocity, acceleration: &Acceleration, dt: f32) {
    velocity.0 += acceleration.0 * dt;
}

#[inline(always)]
pub fn heal(health: &mut Health, regen: Option<&Regen>, dt: f32) {
    health.0 += regen.map_or(0.25, |regen| regen.0) * dt;
}

#[inline(always)]
pub fn tire(health: &mut Health, velocity: &Velocity, dt: f32) {
    health.0 -= velocity.0.x * dt;
}

#[inline(always)]
#[allow(dead_code, reason = "only peers call it")]
pub fn burn(health: &mut Health, status: f32, dt: f32) {
    health.0 -= status * dt;
}

#[inline(always)]
#[allow(dead_code, reason = "only peers call it")]
pub fn wade(position: &mut Position, velocity: &Velocity, status: Option<f32>, dt: f32) {
    position.0 += velocity.0 * (status.unwrap_or(1.0) * dt);
}

#[inline(always)]
pub fn damp(velocity: &mut Velocity, dt: f32) {
    velocity.0 *= 1.0 - 0.01 * dt;
}

#[inline(always)]
pub fn tether(position: &mut Position, anchor: &Anchor, dt: f32) {
    position.0 += (anchor.0 - position.0) * dt;
}

#[inline(always)]
pub fn wrap(position: &mut Position) {
    if position.0.x > 1000.0 {
        position.0.x -= 1000.0;
    }
}

#[inline(always)]
pub fn cap(health: &mut Health) {
    health.0 = if health.0 > 1000.0 { 1000.0 } else { health.0 };
}

/// A loop over two columns. As parameters of a function that is not inlined they are known not to
/// overlap, which is the most that the compiler can be told.
#[inline(never)]
pub fn zip<A, B>(written: &mut [A], read: &[B], function: impl Fn(&mut A, &B)) {
    for (a, b) in written.iter_mut().zip(read) {
        function(a, b);
    }
}

/// [`heal`] over a column, with the `Option` decided outside the loop.
#[cfg(any(feature = "hecs", feature = "bevy_ecs", feature = "flecs_ecs", feature = "sparsey"))]
pub fn heal_column(healths: &mut [Health], regens: Option<&[Regen]>, dt: f32) {
    match regens {
        Some(regens) => zip(healths, regens, move |h, r| heal(h, Some(r), dt)),
        None => healths.iter_mut().for_each(|h| heal(h, None, dt)),
    }
}
