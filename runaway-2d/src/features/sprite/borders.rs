//! The borders of a nine-slice sprite.

use std::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// How many pixels at each side of a picture keep their thickness: see
/// [`Sprite::nine_slice`](crate::Sprite::nine_slice).
///
/// It converts from one number for all sides, or from `[left, top, right, bottom]`. A file writes it
/// as `8` or as `(8, 4, 8, 4)`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct Borders {
    /// The pixels at the left.
    pub left: u16,
    /// The pixels at the top.
    pub top: u16,
    /// The pixels at the right.
    pub right: u16,
    /// The pixels at the bottom.
    pub bottom: u16,
}

impl Borders {
    /// No borders: the whole picture is stretched or tiled.
    pub const NONE: Borders = Borders { left: 0, top: 0, right: 0, bottom: 0 };

    #[inline(always)]
    pub(super) fn is_none(&self) -> bool {
        (self.left | self.top | self.right | self.bottom) == 0
    }
}

impl From<u16> for Borders {
    fn from(all: u16) -> Borders {
        Borders::from([all; 4])
    }
}

impl From<[u16; 4]> for Borders {
    fn from([left, top, right, bottom]: [u16; 4]) -> Borders {
        Borders { left, top, right, bottom }
    }
}

impl Serialize for Borders {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.left, self.top, self.right, self.bottom].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Borders {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Borders, D::Error> {
        deserializer.deserialize_any(OneOrFour)
    }
}

struct OneOrFour;

impl<'de> Visitor<'de> for OneOrFour {
    type Value = Borders;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(
            "borders in whole pixels: one number, or four for the left, top, right and bottom",
        )
    }

    fn visit_u64<E: Error>(self, all: u64) -> Result<Borders, E> {
        u16::try_from(all).map(Borders::from).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Borders, A::Error> {
        let mut sides: Vec<u16> = Vec::new();
        while let Some(side) = items.next_element()? {
            sides.push(side);
        }
        let count = sides.len();
        <[u16; 4]>::try_from(sides)
            .map(Borders::from)
            .map_err(|_| Error::invalid_length(count, &self))
    }
}
