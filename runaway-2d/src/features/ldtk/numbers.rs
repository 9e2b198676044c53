//! Reads the numbers of a project, and refuses those that nothing could be computed from.

use runaway::prelude::*;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// Up to here, an `f32` holds every whole number.
const LARGEST: f64 = (1 << 24) as f64;

/// A length, a place or a factor. It is finite, and so are sums and products of a few.
#[derive(Deserialize, Clone, Copy, Default)]
#[serde(try_from = "f64")]
pub(super) struct Number(pub f32);

impl TryFrom<f64> for Number {
    type Error = String;

    fn try_from(number: f64) -> Result<Number, String> {
        if number.abs() <= LARGEST {
            Ok(Number(number as f32))
        } else {
            Err(format!("a size or a place is {number}, and must be within ±{LARGEST}"))
        }
    }
}

pub(super) fn vector([x, y]: [Number; 2]) -> Vec2 {
    vec2(x.0, y.0)
}

pub(super) fn one() -> Number {
    Number(1.0)
}

/// JSON has one kind of number, so a script that edits a project may write 1 as `1.0`.
struct Whole<T>(T);

impl<'de, T: TryFrom<i64>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Whole<T>, D::Error> {
        let number = f64::deserialize(from)?;
        if number.fract() != 0.0 {
            return Err(Error::custom(format!("{number} is not a whole number")));
        }
        (T::try_from(number as i64).map(Whole))
            .map_err(|_| Error::custom(format!("{number} is too large or too small for its key")))
    }
}

pub(super) fn whole<'de, D: Deserializer<'de>, T: TryFrom<i64>>(from: D) -> Result<T, D::Error> {
    Ok(Whole::deserialize(from)?.0)
}

pub(super) fn whole_or_null<'de, D: Deserializer<'de>>(from: D) -> Result<Option<i64>, D::Error> {
    Ok(Option::deserialize(from)?.map(|Whole(number)| number))
}

pub(super) fn wholes<'de, D: Deserializer<'de>, T: TryFrom<i64>>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    Ok(Vec::deserialize(from)?.into_iter().map(|Whole(number)| number).collect())
}
