//! Colours, as sRGB with straight alpha.

use serde::{Deserialize, Serialize};

/// A colour, with each part from 0 to 1.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Color {
    /// Red.
    #[serde(default)]
    pub r: f32,
    /// Green.
    #[serde(default)]
    pub g: f32,
    /// Blue.
    #[serde(default)]
    pub b: f32,
    /// Opacity.
    #[serde(default = "opaque")]
    pub a: f32,
}

fn opaque() -> f32 {
    1.0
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
        let byte = |part: f32| (part * 255.0 + 0.5) as u8;
        [byte(self.r), byte(self.g), byte(self.b), byte(self.a)]
    }
}

impl Default for Color {
    /// White, which tints nothing.
    fn default() -> Color {
        Color::WHITE
    }
}
