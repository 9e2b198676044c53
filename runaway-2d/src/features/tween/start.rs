//! The value from which a tween starts, and the ways in which a file can write it.

use std::any::Any;
use std::fmt;

use runaway::prelude::*;
use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::tweenable::Tweenable;
use crate::base::Color;

/// The parts of a [`Tweenable`].
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(transparent)]
pub(super) struct Start([f32; 4]);

impl Start {
    #[inline]
    pub fn new(parts: Vec4) -> Start {
        Start(parts.to_array())
    }

    /// One number stands for every part, as in a scale, or in a fade of several components.
    pub fn of(value: &impl Tweenable) -> Start {
        match (value as &dyn Any).downcast_ref::<f32>() {
            Some(&number) => Start([number; 4]),
            None => Start::new(value.parts()),
        }
    }

    #[inline]
    pub fn parts(self) -> Vec4 {
        Vec4::from_array(self.0)
    }
}

impl<'de> Deserialize<'de> for Start {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Start, D::Error> {
        deserializer.deserialize_any(StartVisitor)
    }
}

struct StartVisitor;

impl<'de> Visitor<'de> for StartVisitor {
    type Value = Start;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the start of a tween: a number, a point such as `(10, 20)`, or a colour")
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Start, E> {
        Ok(Start::of(&(number as f32)))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Start, E> {
        Ok(Start::of(&(number as f32)))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Start, E> {
        Ok(Start::of(&(number as f32)))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Start, E> {
        Color::deserialize(StrDeserializer::new(text)).map(|color| Start::of(&color))
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Start, A::Error> {
        Color::deserialize(MapAccessDeserializer::new(fields)).map(|color| Start::of(&color))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Start, A::Error> {
        let mut parts: Vec<f32> = Vec::new();
        while let Some(part) = items.next_element()? {
            parts.push(part);
        }
        match parts[..] {
            [x, y] => Ok(Start([x, y, 0.0, 0.0])),
            [r, g, b] => Ok(Start([r, g, b, 1.0])),
            [r, g, b, a] => Ok(Start([r, g, b, a])),
            _ => Err(Error::invalid_length(parts.len(), &self)),
        }
    }
}
