//! Controls as a fixed number of bytes: each field's bits in turn, from the lowest bit of the first byte.

use std::fmt;

use runaway::prelude::*;
use serde::de::{Error, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::action::Action;
use super::field::{Kind, Value, ValueMut};

const ACTION_BITS: usize = 3;
const NUMBER_BITS: usize = 32;

/// What [`Controls::pack`](super::Controls::pack) gives. Its bytes are the same on every platform.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct PackedControls<const LEN: usize>(pub [u8; LEN]);

#[doc(hidden)]
pub const fn packed_len(mut kinds: &[Kind]) -> usize {
    let mut bits = 0;
    while let [kind, rest @ ..] = kinds {
        bits += match kind {
            Kind::Action => ACTION_BITS,
            Kind::Axis => NUMBER_BITS,
            Kind::Stick => 2 * NUMBER_BITS,
        };
        kinds = rest;
    }
    bits.div_ceil(8)
}

pub(super) struct Packer<'a> {
    bytes: &'a mut [u8],
    bit: usize,
}

impl Packer<'_> {
    pub fn new(zeros: &mut [u8]) -> Packer<'_> {
        Packer { bytes: zeros, bit: 0 }
    }

    pub fn write(&mut self, value: Value) {
        match value {
            Value::Action(Action { down, pressed, released }) => {
                for is_set in [down, pressed, released] {
                    self.write_bit(is_set);
                }
            }
            Value::Axis(number) => self.write_number(number),
            Value::Stick(Vec2 { x, y }) => {
                self.write_number(x);
                self.write_number(y);
            }
        }
    }

    fn write_number(&mut self, number: f32) {
        for place in 0..NUMBER_BITS {
            self.write_bit(number.to_bits() >> place & 1 == 1);
        }
    }

    fn write_bit(&mut self, is_set: bool) {
        self.bytes[self.bit / 8] |= u8::from(is_set) << (self.bit % 8);
        self.bit += 1;
    }
}

pub(super) struct Unpacker<'a> {
    bytes: &'a [u8],
    bit: usize,
}

impl Unpacker<'_> {
    pub fn new(bytes: &[u8]) -> Unpacker<'_> {
        Unpacker { bytes, bit: 0 }
    }

    pub fn read(&mut self, value: ValueMut<'_>) {
        match value {
            ValueMut::Action(action) => {
                *action = Action { down: self.bit(), pressed: self.bit(), released: self.bit() };
            }
            ValueMut::Axis(number) => *number = self.number(),
            ValueMut::Stick(tilt) => *tilt = vec2(self.number(), self.number()),
        }
    }

    fn number(&mut self) -> f32 {
        f32::from_bits((0..NUMBER_BITS).map(|place| u32::from(self.bit()) << place).sum())
    }

    fn bit(&mut self) -> bool {
        let is_set = self.bytes[self.bit / 8] >> (self.bit % 8) & 1 == 1;
        self.bit += 1;
        is_set
    }
}

impl<const LEN: usize> Default for PackedControls<LEN> {
    fn default() -> PackedControls<LEN> {
        PackedControls([0; LEN])
    }
}

impl<const LEN: usize> AsRef<[u8]> for PackedControls<LEN> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<const LEN: usize> AsMut<[u8]> for PackedControls<LEN> {
    fn as_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

/// A tuple has no length in a binary format. Serde's own code for arrays stops at 32 items.
impl<const LEN: usize> Serialize for PackedControls<LEN> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tuple = serializer.serialize_tuple(LEN)?;
        for byte in &self.0 {
            tuple.serialize_element(byte)?;
        }
        tuple.end()
    }
}

impl<'de, const LEN: usize> Deserialize<'de> for PackedControls<LEN> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(LEN, BytesVisitor)
    }
}

struct BytesVisitor<const LEN: usize>;

impl<'de, const LEN: usize> Visitor<'de> for BytesVisitor<LEN> {
    type Value = PackedControls<LEN>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{LEN} bytes of packed controls")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut bytes = [0; LEN];
        for (place, byte) in bytes.iter_mut().enumerate() {
            *byte = items.next_element()?.ok_or_else(|| A::Error::invalid_length(place, &self))?;
        }
        Ok(PackedControls(bytes))
    }
}
