//! A number that each particle picks for itself.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Two numbers, between which each particle picks its own. It converts from one number or a range,
/// and a file writes it as `1.5` or `(1, 2)`.
///
/// ```
/// use runaway::particles::Between;
///
/// assert_eq!(Between::from(1.0..2.0), Between(1.0, 2.0));
/// assert_eq!(Between::from(1.5), Between(1.5, 1.5));
/// ```
#[derive(Clone, Copy, PartialEq, Debug)]
#[doc(alias = "MinMaxCurve")]
pub struct Between(pub f32, pub f32);

impl Between {
    /// The number that is `part` of the way from the first to the second.
    pub(super) fn at(self, part: f32) -> f32 {
        self.0 + (self.1 - self.0) * part
    }

    pub(super) fn most(self) -> f32 {
        self.0.max(self.1)
    }
}

impl From<f32> for Between {
    fn from(number: f32) -> Between {
        Between(number, number)
    }
}

impl From<Range<f32>> for Between {
    fn from(range: Range<f32>) -> Between {
        Between(range.start, range.end)
    }
}

impl From<RangeInclusive<f32>> for Between {
    fn from(range: RangeInclusive<f32>) -> Between {
        Between(*range.start(), *range.end())
    }
}

impl Serialize for Between {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 == self.1 {
            self.0.serialize(serializer)
        } else {
            (self.0, self.1).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Between {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Between, D::Error> {
        deserializer.deserialize_any(OneOrTwo)
    }
}

struct OneOrTwo;

impl<'de> Visitor<'de> for OneOrTwo {
    type Value = Between;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number, or the least and the most, such as `(1, 2)`")
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Between, E> {
        Ok((number as f32).into())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Between, E> {
        Ok((number as f32).into())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Between, E> {
        Ok((number as f32).into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Between, A::Error> {
        let mut numbers: Vec<f32> = Vec::new();
        while let Some(number) = items.next_element()? {
            numbers.push(number);
        }
        match numbers[..] {
            [first, second] => Ok(Between(first, second)),
            _ => Err(Error::invalid_length(numbers.len(), &self)),
        }
    }
}
