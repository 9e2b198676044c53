//! Colours, as sRGB with straight alpha.

use runaway::glam::Vec4;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// A colour, with each part from 0 to 1.
///
/// A file may write one as `(r: 1, g: 0.5, b: 0, a: 1)`, `(1, 0.5, 0)` or `"#ff8000"`, each with
/// or without the opacity.
#[derive(Clone, Copy, PartialEq, Debug, Serialize)]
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
        deserializer.deserialize_any(AnyForm)
    }
}

struct AnyForm;

impl<'de> Visitor<'de> for AnyForm {
    type Value = Color;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a colour: `(r: 1, g: 0.5, b: 0)`, `(1, 0.5, 0)` or `\"#ff8000\"`, and perhaps an opacity")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Color, E> {
        let digits = text
            .strip_prefix('#')
            .filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(rgb))) => Ok(Color::hex(rgb)),
            Some((8, Ok(rgba))) => {
                Ok(Color::hex(rgba >> 8).with_alpha(f32::from(rgba as u8) / 255.0))
            }
            _ => Err(E::invalid_value(Unexpected::Str(text), &self)),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Color, A::Error> {
        let parts: Vec<f32> =
            std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>()?;
        match parts[..] {
            [r, g, b] => Ok(Color::rgb(r, g, b)),
            [r, g, b, a] => Ok(Color::rgba(r, g, b, a)),
            _ => Err(Error::invalid_length(parts.len(), &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Color, A::Error> {
        #[derive(Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        struct Named {
            r: f32,
            g: f32,
            b: f32,
            a: Option<f32>,
        }
        let Named { r, g, b, a } = Named::deserialize(MapAccessDeserializer::new(fields))?;
        Ok(Color::rgba(r, g, b, a.unwrap_or(1.0)))
    }
}
