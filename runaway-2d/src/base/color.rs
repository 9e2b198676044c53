//! Colours, as sRGB with straight alpha.

use runaway::glam::Vec4;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// A colour, with each part from 0 to 1.
///
/// A file may write one as `(r: 1, g: 0.5, b: 0, a: 1)`, `(1, 0.5, 0)` or `"#ff8000"`, each with
/// or without the opacity.
///
/// ```
/// # use runaway::prelude::*;
/// let orange = Color::hex(0xff8000);
/// assert_eq!(orange.with_alpha(0.2).to_bytes(), [255, 128, 0, 51]);
/// assert_eq!(Color::BLACK.lerp(Color::WHITE, 0.5), Color::rgb(0.5, 0.5, 0.5));
/// ```
#[derive(Clone, Copy, PartialEq, Debug, Serialize)]
#[doc(alias = "Colour", alias = "Srgba", alias = "Color32")]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity.
    pub a: f32,
}

macro_rules! constants {
    ($($NAME:ident $hex:literal),*) => {$(
        #[doc = concat!("`", stringify!($hex), "`")]
        pub const $NAME: Color = Color::hex($hex);
    )*};
}

impl Color {
    constants!(
        WHITE 0xffffff, GRAY 0x808080, BLACK 0x000000, RED 0xff0000, GREEN 0x00ff00, BLUE 0x0000ff,
        YELLOW 0xffff00, CYAN 0x00ffff, MAGENTA 0xff00ff, ORANGE 0xffa500, PURPLE 0x800080,
        PINK 0xffc0cb, BROWN 0x8b4513
    );

    /// No colour at all.
    pub const TRANSPARENT: Color = Color::rgba(0.0, 0.0, 0.0, 0.0);

    /// An opaque colour.
    pub const fn rgb(r: f32, g: f32, b: f32) -> Color {
        Color { r, g, b, a: 1.0 }
    }

    /// A colour with an opacity.
    pub const fn rgba(r: f32, g: f32, b: f32, a: f32) -> Color {
        Color { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    ///
    /// # Panics
    /// If it has more than six digits.
    #[track_caller]
    pub const fn hex(rgb: u32) -> Color {
        let [extra, r, g, b] = rgb.to_be_bytes();
        assert!(extra == 0, "`Color::hex` takes `0xRRGGBB`; add an opacity with `.with_alpha(a)`");
        Color::rgb(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0)
    }

    /// The same colour with another opacity.
    #[must_use]
    pub const fn with_alpha(self, a: f32) -> Color {
        Color { a, ..self }
    }

    /// The colour that is `t` of the way to `other`.
    #[must_use]
    #[doc(alias = "mix")]
    pub fn lerp(self, other: Color, t: f32) -> Color {
        let mix = |from: f32, to: f32| from * (1.0 - t) + to * t;
        Color::rgba(
            mix(self.r, other.r),
            mix(self.g, other.g),
            mix(self.b, other.b),
            mix(self.a, other.a),
        )
    }

    /// Red, green, blue and opacity from 0 to 255. Parts out of range are clamped.
    #[inline]
    pub fn to_bytes(self) -> [u8; 4] {
        // Adding 2²³ leaves the rounded number in the low bits, with no conversion to saturate.
        let parts = Vec4::new(self.r, self.g, self.b, self.a) * 255.0;
        let parts = parts.max(Vec4::ZERO).min(Vec4::splat(255.0)) + 8_388_608.0;
        parts.to_array().map(|part| part.to_bits() as u8)
    }
}

impl Default for Color {
    /// White, which tints nothing.
    fn default() -> Color {
        Color::WHITE
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Color, D::Error> {
        deserializer.deserialize_any(ColorVisitor)
    }
}

/// Reads `#rrggbb` or `#rrggbbaa`.
fn parse_hex(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#')?;
    // `from_str_radix` alone would also accept a sign.
    if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    let number = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some(Color::hex(number)),
        8 => Some(Color::hex(number >> 8).with_alpha(f32::from(number as u8) / 255.0)),
        _ => None,
    }
}

struct ColorVisitor;

impl<'de> Visitor<'de> for ColorVisitor {
    type Value = Color;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a colour: `(r: 1, g: 0.5, b: 0)`, `(1, 0.5, 0)` or `\"#ff8000\"`, and perhaps an opacity")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Color, E> {
        parse_hex(text).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Color, A::Error> {
        let mut parts: Vec<f32> = Vec::new();
        while let Some(part) = items.next_element()? {
            parts.push(part);
        }
        match parts[..] {
            [r, g, b] => Ok(Color::rgb(r, g, b)),
            [r, g, b, a] => Ok(Color::rgba(r, g, b, a)),
            _ => Err(Error::invalid_length(parts.len(), &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Color, A::Error> {
        #[derive(Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        struct NamedParts {
            r: f32,
            g: f32,
            b: f32,
            a: Option<f32>,
        }
        let NamedParts { r, g, b, a } =
            NamedParts::deserialize(MapAccessDeserializer::new(fields))?;
        Ok(Color::rgba(r, g, b, a.unwrap_or(1.0)))
    }
}
