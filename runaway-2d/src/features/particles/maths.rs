//! Angles, drag and chance from the four basic operations, which give the same bits everywhere.
//! The platform's `sin` and `exp` do not.

use std::f32::consts::TAU;
use std::hash::{Hash, Hasher};

use runaway::prelude::*;

/// Adding this rounds a number below 2²² to a whole one, and leaves that in the low bits.
const ROUNDER: f32 = 12_582_912.0;

/// The unit vectors at 256 even steps around the circle.
static DIRECTIONS: [Vec2; 256] = {
    let mut table = [Vec2::ZERO; 256];
    let mut step = 0;
    while step < 64 {
        // The power series of e^(i·angle).
        let angle = step as f64 * std::f64::consts::TAU / 256.0;
        let (mut sum, mut term, mut power) = ([0.0; 2], [1.0, 0.0], 1.0);
        while power < 24.0 {
            sum = [sum[0] + term[0], sum[1] + term[1]];
            term = [-term[1] * angle / power, term[0] * angle / power];
            power += 1.0;
        }
        let (x, y) = (sum[0] as f32, sum[1] as f32);
        table[step] = vec2(x, y);
        table[step + 64] = vec2(-y, x);
        table[step + 128] = vec2(-x, -y);
        table[step + 192] = vec2(y, -x);
        step += 1;
    }
    table
};

/// The same angle, within half a turn of zero.
#[inline(always)]
pub(super) fn wrapped(turns: f32) -> f32 {
    turns - ((turns + ROUNDER) - ROUNDER)
}

/// The unit vector at an angle in turns, which must be [`wrapped`].
#[inline(always)]
pub(super) fn direction(turns: f32) -> Vec2 {
    let steps = turns * 256.0;
    let rounded = steps + ROUNDER;
    let nearest = DIRECTIONS[usize::from(rounded.to_bits() as u8)];
    let rest = (steps - (rounded - ROUNDER)) * (TAU / 256.0);
    nearest * (1.0 - 0.5 * rest * rest) + nearest.perp() * rest
}

pub(super) fn direction_of_radians(radians: f32) -> Vec2 {
    direction(wrapped(radians / TAU))
}

/// What gravity and drag do in some time. It is the exact solution of `v' = gravity - drag × v`, so
/// two short flights end where one long one does.
#[derive(Clone, Copy)]
pub(super) struct Flight {
    /// The part of its velocity that a particle keeps.
    kept: f32,
    /// For how many seconds' worth its velocity carries it.
    coasted: f32,
    gained: Vec2,
    fallen: Vec2,
}

impl Flight {
    pub fn new(seconds: f32, gravity: Vec2, drag: f32) -> Flight {
        // The series only converge quickly for a short time, so a long one is reached by doubling.
        let (mut time, drag, mut doublings) = (f64::from(seconds), f64::from(drag), 0);
        while drag * time > 1.0 / 16.0 {
            time /= 2.0;
            doublings += 1;
        }
        let x = drag * time;
        let series = 1.0 / 2.0 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x / 720.0)));
        let mut fallen = series * time * time;
        let mut coasted = time - drag * fallen;
        let mut kept = 1.0 - drag * coasted;
        for _ in 0..doublings {
            fallen = 2.0 * fallen + coasted * coasted;
            coasted += coasted * kept;
            kept *= kept;
        }
        let (kept, coasted, fallen) = (kept as f32, coasted as f32, fallen as f32);
        Flight { kept, coasted, gained: gravity * coasted, fallen: gravity * fallen }
    }

    #[inline(always)]
    pub fn apply(&self, position: &mut Vec2, velocity: &mut Vec2) {
        *position += *velocity * self.coasted + self.fallen;
        // Drag alone would end in subnormal numbers, on which processors are many times slower.
        *velocity = *velocity * self.kept + (self.gained + 1e-20);
    }
}

/// One number from two, with SplitMix64's finalizer.
pub(super) fn mix(first: u64, second: u64) -> u64 {
    let mut bits = first.wrapping_add(second.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// A number that differs for each entity, even for those that have the same index in turn.
pub(super) fn seed_of(entity: Entity) -> u64 {
    struct Mixer(u64);

    impl Hasher for Mixer {
        fn write(&mut self, bytes: &[u8]) {
            self.0 = bytes.iter().fold(self.0, |sum, &byte| mix(sum, byte.into()));
        }

        fn finish(&self) -> u64 {
            self.0
        }
    }

    let mut mixer = Mixer(0);
    entity.hash(&mut mixer);
    mixer.finish()
}
