//! The game's components, resources and events, other than those that hold an engine's ids.

use runaway::glam::{Vec2, vec2};

/// The length of a side of the square field.
pub const FIELD: f32 = 2000.0;

/// A number that looks random, and depends only on `a` and `b`.
#[inline]
pub fn roll(a: u32, b: u32) -> u32 {
    let mixed = (a.wrapping_mul(0x9e37_79b9) ^ b).wrapping_mul(0x85eb_ca6b);
    (mixed ^ (mixed >> 15)).wrapping_mul(0xc2b2_ae35) >> 8
}

/// From 0 to 1.
#[inline]
pub fn fraction(a: u32, b: u32) -> f32 {
    (roll(a, b) & 0xffff) as f32 / 65536.0
}

/// The value with which a component starts, for the entity in a slot.
pub trait Fresh {
    fn fresh(slot: u32) -> Self;
}

macro_rules! declare {
    ($(#[$meta:meta])* $name:ident($($field:tt)*)) => { $(#[$meta])* pub struct $name($($field)*); };
    ($(#[$meta:meta])* $name:ident $fields:tt) => { $(#[$meta])* pub struct $name $fields };
}

macro_rules! components {
    ($($(#[$doc:meta])* $name:ident $fields:tt = |$slot:pat_param| $fresh:expr,)*) => {$(
        declare! {
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, runaway::Component)]
            #[cfg_attr(feature = "bevy_ecs", derive(bevy_ecs::component::Component))]
            $name $fields
        }

        impl Fresh for $name {
            fn fresh($slot: u32) -> Self {
                $fresh
            }
        }
    )*};
}

components! {
    /// An entity's place in the roster. A unit that dies is replaced in the same slot.
    Slot(pub u32) = |n| Slot(n),
    Position(pub Vec2) = |n| Position(vec2(fraction(n, 1), fraction(n, 2)) * FIELD),
    LastPosition(pub Vec2) = |_| LastPosition(Vec2::ZERO),
    Velocity(pub Vec2) = |n| Velocity(vec2(fraction(n, 3), fraction(n, 4)) * 40.0 - 20.0),
    TopSpeed(pub f32) = |n| TopSpeed(30.0 + 30.0 * fraction(n, 5)),
    Weight(pub f32) = |n| Weight(5.0 + 5.0 * fraction(n, 6)),
    Drag(pub f32) = |_| Drag(0.5),
    Spin(pub f32) = |n| Spin(1.0 + fraction(n, 7)),
    Angle(pub f32) = |_| Angle(0.0),
    Wander(pub u32) = |n| Wander(roll(n, 8)),
    Health { pub now: i32, pub most: i32 } = |n| Health { now: 20 + (n % 80) as i32, most: 100 },
    Regen(pub i32) = |_| Regen(1),
    Armor(pub i32) = |n| Armor(2 + (n % 5) as i32),
    Shield(pub i32) = |_| Shield(30),
    Gun { pub wait: f32, pub reload: f32 } = |n| Gun { wait: fraction(n, 9), reload: 1.0 + fraction(n, 10) },
    /// The direction of the target.
    Aim(pub Vec2) = |_| Aim(Vec2::X),
    Lifetime(pub f32) = |_| Lifetime(0.5),
    Income(pub u64) = |n| Income(1 + u64::from(n % 3)),
    Animation { pub time: f32, pub frames: u32 } = |n| Animation { time: 0.0, frames: 4 + n % 5 },
    Sprite { pub frame: u32, pub alpha: f32, pub is_visible: bool }
        = |_| Sprite { frame: 0, alpha: 1.0, is_visible: true },
    Bounds { pub half: Vec2, pub min: Vec2, pub max: Vec2 }
        = |n| Bounds { half: Vec2::splat(4.0 + (n % 8) as f32), min: Vec2::ZERO, max: Vec2::ZERO },
    Light { pub power: f32, pub shown: f32 } = |n| Light { power: fraction(n, 11), shown: 0.0 },
    HealthBar(pub f32) = |_| HealthBar(1.0),
    Hero {} = |_| Hero {},
    Ally {} = |_| Ally {},
    Enemy {} = |_| Enemy {},
    Flying {} = |_| Flying {},
    Healer {} = |_| Healer {},
    /// Like the next two, a status that holds the seconds that it has left.
    Burning(pub f32) = |_| Burning(1.5),
    Slowed(pub f32) = |_| Slowed(2.0),
    Stunned(pub f32) = |_| Stunned(0.5),
}

#[derive(Debug, Default, runaway::Resource)]
pub struct Turn(pub u32);

#[derive(Debug, Default, runaway::Resource)]
pub struct Weather {
    pub wind: Vec2,
    pub daylight: f32,
}

#[derive(Debug, Default, runaway::Resource)]
pub struct Camera(pub Vec2);

#[derive(Debug, Default, runaway::Resource)]
pub struct Gold(pub u64);

#[derive(Debug, Default, runaway::Resource)]
pub struct Score {
    pub hits: u64,
    pub damage: i64,
}

#[derive(Clone, Copy)]
pub enum Element {
    Plain,
    Fire,
    Frost,
    Shock,
}

/// Sent to the unit that a bullet strikes.
#[derive(Clone, Copy, runaway::Event)]
pub struct Hit {
    pub damage: i32,
    pub element: Element,
}

impl Hit {
    pub fn of(gunner: &Slot, turn: &Turn) -> Hit {
        let element = match roll(gunner.0, turn.0) % 12 {
            0 => Element::Fire,
            1 => Element::Frost,
            2 => Element::Shock,
            _ => Element::Plain,
        };
        Hit { damage: 20 + (gunner.0 % 16) as i32, element }
    }
}

/// Holds the slot of a unit that has died.
#[derive(Clone, Copy, runaway::Event)]
pub struct Died(pub u32);
