//! A serde serializer that hashes a value, and writes no text.
//!
//! Each number is one 64-bit word, whatever its type, so the result is the same on every platform.
//! Maps, and sets that have no order of their own, count as the sum of their entries.
//!
//! Saves hold digests of the names of types, so a change to how a string is hashed costs old saves their
//! order of visits.

use std::fmt;

use serde::ser::{self, Serialize, Serializer};

use super::sorted::has_no_order;

/// 2⁶⁴ divided by the golden ratio. It is odd, so multiplying by it loses nothing.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// Stands for what is not there: a skipped field, an unknown length, or the rest of a value whose
/// serde code has failed.
const GAP: u64 = 0xa5a5_a5a5_a5a5_a5a5;

#[derive(Clone, Copy)]
pub(super) struct Digest(u64);

impl Digest {
    pub const EMPTY: Digest = Digest(GOLDEN);

    pub fn named(name: &str) -> Digest {
        Digest::EMPTY.and_value(name)
    }

    #[inline(always)]
    pub fn and(self, word: u64) -> Digest {
        let mixed = (self.0 ^ word).wrapping_mul(GOLDEN);
        Digest(mixed ^ mixed >> 32)
    }

    #[inline(always)]
    pub fn and_value(mut self, value: &(impl Serialize + ?Sized)) -> Digest {
        match value.serialize(&mut self) {
            Ok(()) => self,
            Err(Failed) => self.and(GAP),
        }
    }

    /// The last step of SplitMix64. It spreads every bit over all 64, so that results can be summed.
    #[inline(always)]
    pub fn finish(self) -> u64 {
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    #[inline(always)]
    fn add(&mut self, word: u64) -> Outcome {
        *self = self.and(word);
        Ok(())
    }
}

#[derive(Debug)]
pub(super) struct Failed;

type Outcome = Result<(), Failed>;

impl fmt::Display for Failed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the value cannot be serialized")
    }
}

impl std::error::Error for Failed {}

impl ser::Error for Failed {
    fn custom<T: fmt::Display>(_: T) -> Failed {
        Failed
    }
}

/// A signed number fills its word with its sign.
macro_rules! whole_numbers {
    ($($method:ident($Type:ty))*) => {$(
        #[inline(always)]
        fn $method(self, value: $Type) -> Outcome {
            self.add(value as u64)
        }
    )*};
}

type Name = &'static str;

impl<'d> Serializer for &'d mut Digest {
    type Ok = ();
    type Error = Failed;
    type SerializeSeq = List<'d>;
    type SerializeMap = Unordered<'d>;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    whole_numbers! {
        serialize_bool(bool) serialize_char(char)
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
    }

    fn serialize_i128(self, value: i128) -> Outcome {
        self.serialize_u128(value as u128)
    }

    fn serialize_u128(self, value: u128) -> Outcome {
        self.add(value as u64)?;
        self.add((value >> 64) as u64)
    }

    // Processors disagree on the bits of a NaN, so all NaNs count as one.
    #[inline(always)]
    fn serialize_f32(self, value: f32) -> Outcome {
        self.add(if value.is_nan() { u64::MAX } else { value.to_bits().into() })
    }

    #[inline(always)]
    fn serialize_f64(self, value: f64) -> Outcome {
        self.add(if value.is_nan() { u64::MAX } else { value.to_bits() })
    }

    #[inline]
    fn serialize_str(self, value: &str) -> Outcome {
        self.serialize_bytes(value.as_bytes())
    }

    #[inline]
    fn serialize_bytes(self, bytes: &[u8]) -> Outcome {
        self.add(bytes.len() as u64)?;
        let (words, rest) = bytes.as_chunks();
        for &word in words {
            self.add(u64::from_le_bytes(word))?;
        }
        self.add(rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)))
    }

    #[inline(always)]
    fn serialize_none(self) -> Outcome {
        self.add(0)
    }

    #[inline(always)]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        self.add(1)?;
        value.serialize(self)
    }

    #[inline(always)]
    fn serialize_unit(self) -> Outcome {
        Ok(())
    }

    #[inline(always)]
    fn serialize_unit_struct(self, _: Name) -> Outcome {
        Ok(())
    }

    #[inline(always)]
    fn serialize_unit_variant(self, _: Name, index: u32, _: Name) -> Outcome {
        self.add(index.into())
    }

    #[inline(always)]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Outcome {
        value.serialize(self)
    }

    #[inline(always)]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        index: u32,
        _: Name,
        value: &T,
    ) -> Outcome {
        self.add(index.into())?;
        value.serialize(self)
    }

    #[inline(always)]
    fn serialize_tuple(self, _: usize) -> Result<Self, Failed> {
        Ok(self)
    }

    #[inline(always)]
    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Self, Failed> {
        Ok(self)
    }

    #[inline(always)]
    fn serialize_struct(self, _: Name, _: usize) -> Result<Self, Failed> {
        Ok(self)
    }

    #[inline(always)]
    fn serialize_tuple_variant(
        self,
        _: Name,
        index: u32,
        _: Name,
        _: usize,
    ) -> Result<Self, Failed> {
        self.add(index.into()).map(|()| self)
    }

    #[inline(always)]
    fn serialize_struct_variant(
        self,
        _: Name,
        index: u32,
        _: Name,
        _: usize,
    ) -> Result<Self, Failed> {
        self.add(index.into()).map(|()| self)
    }

    #[inline]
    fn serialize_seq(self, len: Option<usize>) -> Result<List<'d>, Failed> {
        self.add(len.map_or(GAP, |len| len as u64))?;
        Ok(List { digest: self, len: 0 })
    }

    #[inline]
    fn serialize_map(self, _: Option<usize>) -> Result<Unordered<'d>, Failed> {
        Ok(Unordered { digest: self, entry: Digest::EMPTY, sum: 0 })
    }

    #[inline]
    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Outcome {
        let mut items = items.into_iter();
        if has_no_order::<I>() {
            let hashes = items.map(|item| Digest::EMPTY.and_value(&item).finish());
            return self.add(hashes.fold(0, u64::wrapping_add));
        }
        let (least, most) = items.size_hint();
        let mut list = self.serialize_seq(most.filter(|&most| most == least))?;
        items.try_for_each(|item| ser::SerializeSeq::serialize_element(&mut list, &item))?;
        ser::SerializeSeq::end(list)
    }
}

pub(super) struct List<'d> {
    digest: &'d mut Digest,
    len: u64,
}

impl ser::SerializeSeq for List<'_> {
    type Ok = ();
    type Error = Failed;

    #[inline(always)]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
        self.len += 1;
        value.serialize(&mut *self.digest)
    }

    #[inline]
    fn end(self) -> Outcome {
        self.digest.add(self.len)
    }
}

pub(super) struct Unordered<'d> {
    digest: &'d mut Digest,
    entry: Digest,
    sum: u64,
}

impl ser::SerializeMap for Unordered<'_> {
    type Ok = ();
    type Error = Failed;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Outcome {
        self.entry = Digest::EMPTY.and_value(key);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
        self.sum = self.sum.wrapping_add(self.entry.and_value(value).finish());
        Ok(())
    }

    #[inline]
    fn end(self) -> Outcome {
        self.digest.add(self.sum)
    }
}

macro_rules! fields {
    ($($Part:ident: $method:ident($($Key:ty)?);)*) => {$(
        impl ser::$Part for &mut Digest {
            type Ok = ();
            type Error = Failed;

            #[inline(always)]
            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $Key,)? value: &T) -> Outcome {
                value.serialize(&mut **self)
            }

            $(
                #[inline(always)]
                fn skip_field(&mut self, _: $Key) -> Outcome {
                    self.add(GAP)
                }
            )?

            #[inline(always)]
            fn end(self) -> Outcome {
                Ok(())
            }
        }
    )*};
}

fields! {
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeStruct: serialize_field(Name);
    SerializeStructVariant: serialize_field(Name);
}
