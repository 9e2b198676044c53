//! Random numbers that a seed fixes on every platform.
//!
//! The generator is PCG32, whose output `rand_pcg` promises to keep. The mapping to ranges is done
//! here, with exact arithmetic only, because general crates change theirs between versions.

use std::ops::{Range, RangeInclusive};

use glam::Vec2;
use rand_core::Rng;
use runaway_macros::Resource;
use serde::{Deserialize, Serialize};

/// A seeded source of random numbers, usually kept as a resource. It is not for secrets.
///
/// A seed gives the same numbers on every platform and in every release. A source that is saved and
/// loaded continues where it stopped.
///
/// ```
/// # use runaway::prelude::*;
/// let mut random = Random::new(7);
/// let die = random.range(1..=6);
/// assert!((1..=6).contains(&die));
/// assert_eq!(Random::new(7).range(1..=6), die);
/// ```
#[doc(alias("rng", "RandomNumberGenerator"))]
#[derive(Resource, Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(from = "Saved", into = "Saved")]
pub struct Random {
    seed: u64,
    drawn: u64,
    generator: rand_pcg::Pcg32,
}

/// The form in files, which does not depend on the generator's crate.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Random")]
struct Saved {
    seed: u64,
    drawn: u64,
}

impl From<Random> for Saved {
    fn from(Random { seed, drawn, .. }: Random) -> Saved {
        Saved { seed, drawn }
    }
}

impl From<Saved> for Random {
    fn from(Saved { seed, drawn }: Saved) -> Random {
        let mut random = Random { drawn, ..Random::new(seed) };
        random.generator.advance(drawn);
        random
    }
}

/// The stream of PCG's reference program, whose published output the tests compare with.
const STREAM: u64 = 54;

impl Random {
    /// A source that starts from `seed`.
    pub fn new(seed: u64) -> Random {
        Random { seed, drawn: 0, generator: rand_pcg::Pcg32::new(seed, STREAM) }
    }

    /// Any `u32`.
    #[inline]
    pub fn u32(&mut self) -> u32 {
        self.drawn = self.drawn.wrapping_add(1);
        self.generator.next_u32()
    }

    /// Any `u64`.
    #[inline]
    pub fn u64(&mut self) -> u64 {
        u64::from(self.u32()) | u64::from(self.u32()) << 32
    }

    /// A number that is at least 0 and less than 1.
    #[inline]
    pub fn f32(&mut self) -> f32 {
        (self.u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// A number that is at least 0 and less than 1.
    #[inline]
    pub fn f64(&mut self) -> f64 {
        (self.u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// An integer or a float, chosen uniformly from `a..b` or `a..=b`.
    ///
    /// # Panics
    /// If the range is empty or not finite.
    #[doc(alias("randi_range", "randf_range", "gen_range"))]
    #[inline]
    #[track_caller]
    pub fn range<T>(&mut self, range: impl RandomRange<T>) -> T {
        range.draw(self)
    }

    /// Returns `true` with this probability, which is from 0 to 1.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.f32() < probability
    }

    /// One of the items, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        let last = items.len().checked_sub(1)?;
        items.get(self.range(0..=last))
    }

    /// Puts the items in a random order. Every order is equally likely.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last));
        }
    }

    /// A vector of length 1, in any direction.
    pub fn direction(&mut self) -> Vec2 {
        // Sine and cosine differ between platforms, and a square root does not.
        loop {
            let point = Vec2::new(self.range(-1.0..1.0), self.range(-1.0..1.0));
            if (1e-4..=1.0).contains(&point.length_squared()) {
                return point.normalize();
            }
        }
    }

    /// A new source that is seeded from this one. Give each part of a game its own, so that drawing
    /// more numbers in one part does not change the numbers of another.
    #[must_use]
    pub fn fork(&mut self) -> Random {
        Random::new(self.u64())
    }

    /// A number from 0 to `max`. A draw above `max` is thrown away, because wrapping it around
    /// would make some numbers likelier than others.
    fn up_to(&mut self, max: u64) -> u64 {
        let mask = u64::MAX.checked_shr(max.leading_zeros()).unwrap_or(0);
        loop {
            let bits = if mask >> 32 == 0 { u64::from(self.u32()) } else { self.u64() };
            if bits & mask <= max {
                return bits & mask;
            }
        }
    }
}

impl Default for Random {
    /// The source with seed 0.
    fn default() -> Random {
        Random::new(0)
    }
}

/// A range that [`Random::range`] can draw from: `a..b` or `a..=b` of a primitive number type.
pub trait RandomRange<T>: sealed::Draw<T> {}

mod sealed {
    pub trait Draw<T> {
        #[track_caller]
        fn draw(self, random: &mut super::Random) -> T;
    }

    pub trait Number: Copy + PartialOrd + std::fmt::Debug {
        /// `None` if the range holds no number, or is not finite.
        fn between(
            low: Self,
            high: Self,
            inclusive: bool,
            random: &mut super::Random,
        ) -> Option<Self>;
    }
}

impl<T: sealed::Number> RandomRange<T> for Range<T> {}
impl<T: sealed::Number> RandomRange<T> for RangeInclusive<T> {}

impl<T: sealed::Number> sealed::Draw<T> for Range<T> {
    fn draw(self, random: &mut Random) -> T {
        let Some(number) = T::between(self.start, self.end, false, random) else {
            bad_range(&self)
        };
        number
    }
}

impl<T: sealed::Number> sealed::Draw<T> for RangeInclusive<T> {
    fn draw(self, random: &mut Random) -> T {
        let Some(number) = T::between(*self.start(), *self.end(), true, random) else {
            bad_range(&self)
        };
        number
    }
}

#[cold]
#[track_caller]
fn bad_range(range: &dyn std::fmt::Debug) -> ! {
    panic!("cannot draw from `{range:?}`; a range must be finite, and start below its end")
}

macro_rules! whole_numbers {
    ($($T:ty)*) => {$(
        impl sealed::Number for $T {
            #[inline]
            fn between(low: $T, high: $T, inclusive: bool, random: &mut Random) -> Option<$T> {
                let max = u64::try_from(high as i128 - low as i128 - i128::from(!inclusive)).ok()?;
                Some(low.wrapping_add(random.up_to(max) as $T))
            }
        }
    )*};
}

whole_numbers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

macro_rules! fractions {
    ($($T:ident)*) => {$(
        impl sealed::Number for $T {
            #[inline]
            fn between(low: $T, high: $T, inclusive: bool, random: &mut Random) -> Option<$T> {
                let holds_any = low < high || inclusive && low == high;
                (holds_any && (high - low).is_finite()).then(|| {
                    // Rounding can reach the end of the range.
                    let top = if inclusive { high } else { high.next_down() };
                    (low + (high - low) * random.$T()).min(top)
                })
            }
        }
    )*};
}

fractions!(f32 f64);
