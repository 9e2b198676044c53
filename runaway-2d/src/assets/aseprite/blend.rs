//! Puts one pixel over another, with the rounding of Aseprite, so that the result is what it exports.
//!
//! The modes are those of the W3C's Compositing and Blending, and three more.

use super::document::Rgba;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum BlendMode {
    Normal,
    /// It treats red, green and blue alike.
    Channels(ChannelMode),
    Hue,
    Saturation,
    Color,
    Luminosity,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ChannelMode {
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Addition,
    Subtract,
    Divide,
}

impl BlendMode {
    /// The mode that has this number in a file.
    pub fn numbered(number: u16) -> Option<BlendMode> {
        Some(BlendMode::Channels(match number {
            0 => return Some(BlendMode::Normal),
            1 => ChannelMode::Multiply,
            2 => ChannelMode::Screen,
            3 => ChannelMode::Overlay,
            4 => ChannelMode::Darken,
            5 => ChannelMode::Lighten,
            6 => ChannelMode::ColorDodge,
            7 => ChannelMode::ColorBurn,
            8 => ChannelMode::HardLight,
            9 => ChannelMode::SoftLight,
            10 => ChannelMode::Difference,
            11 => ChannelMode::Exclusion,
            12 => return Some(BlendMode::Hue),
            13 => return Some(BlendMode::Saturation),
            14 => return Some(BlendMode::Color),
            15 => return Some(BlendMode::Luminosity),
            16 => ChannelMode::Addition,
            17 => ChannelMode::Subtract,
            18 => ChannelMode::Divide,
            _ => return None,
        }))
    }

    /// In a greyscale sprite, the modes that need colours are the normal one.
    pub fn for_greys(self) -> BlendMode {
        if let BlendMode::Channels(_) = self { self } else { BlendMode::Normal }
    }

    pub fn blend(self, below: Rgba, above: Rgba, opacity: u8) -> Rgba {
        let alpha = product(above[3].into(), opacity.into());
        if alpha == 0 {
            return below;
        }
        let plain = over(below, above, alpha);
        if self == BlendMode::Normal || below[3] == 0 {
            return plain;
        }
        // The less there is below, the more the layer looks like a normal one.
        let blended = over(below, self.mix(below, above), alpha);
        let cover = i32::from(below[3]);
        towards(towards(plain, blended, cover), blended, product(cover, alpha))
    }

    /// The colour that two opaque pixels give.
    fn mix(self, below: Rgba, above: Rgba) -> Rgba {
        let fractions = |pixel: Rgba| [0, 1, 2].map(|at| f64::from(pixel[at]) / 255.0);
        let (low, high) = (fractions(below), fractions(above));
        let (color, brightness) = match self {
            BlendMode::Normal => return above,
            BlendMode::Channels(mode) => {
                return [0, 1, 2, 3].map(|at| mode.mix(below[at].into(), above[at].into()) as u8);
            }
            BlendMode::Hue => (with_saturation(high, saturation(low)), luminosity(low)),
            BlendMode::Saturation => (with_saturation(low, saturation(high)), luminosity(low)),
            BlendMode::Color => (high, luminosity(low)),
            BlendMode::Luminosity => (low, luminosity(high)),
        };
        let [red, green, blue] = with_luminosity(color, brightness).map(|c| (255.0 * c) as u8);
        [red, green, blue, 255]
    }
}

impl ChannelMode {
    fn mix(self, below: i32, above: i32) -> i32 {
        match self {
            ChannelMode::Multiply => product(below, above),
            ChannelMode::Screen => screen(below, above),
            ChannelMode::Overlay => hard_light(above, below),
            ChannelMode::Darken => below.min(above),
            ChannelMode::Lighten => below.max(above),
            ChannelMode::ColorDodge => quotient(below, 255 - above),
            ChannelMode::ColorBurn => 255 - quotient(255 - below, above),
            ChannelMode::HardLight => hard_light(below, above),
            ChannelMode::SoftLight => soft_light(below, above),
            ChannelMode::Difference => (below - above).abs(),
            ChannelMode::Exclusion => below + above - 2 * product(below, above),
            ChannelMode::Addition => (below + above).min(255),
            ChannelMode::Subtract => (below - above).max(0),
            ChannelMode::Divide => quotient(below, above),
        }
    }
}

/// `a × b / 255`, rounded. Dividing would round some negative products the other way.
pub(super) fn product(a: i32, b: i32) -> i32 {
    let rounded = a * b + 128;
    (rounded + (rounded >> 8)) >> 8
}

/// `a / b × 255`, rounded, and at most 255.
fn quotient(a: i32, b: i32) -> i32 {
    match a {
        0 => 0,
        _ if a >= b => 255,
        _ => (a * 255 + b / 2) / b,
    }
}

/// The colour of `above`, with this alpha in place of its own, over `below`. `alpha` is not 0.
fn over(below: Rgba, above: Rgba, alpha: i32) -> Rgba {
    if alpha == 255 || below[3] == 0 {
        return [above[0], above[1], above[2], alpha as u8];
    }
    let total = screen(alpha, below[3].into());
    let channel = |at: usize| {
        let (from, to) = (i32::from(below[at]), i32::from(above[at]));
        (from + (to - from) * alpha / total) as u8
    };
    [channel(0), channel(1), channel(2), total as u8]
}

fn towards(from: Rgba, to: Rgba, share: i32) -> Rgba {
    [0, 1, 2, 3].map(|at| {
        let (from, to) = (i32::from(from[at]), i32::from(to[at]));
        (from + product(to - from, share)) as u8
    })
}

fn screen(below: i32, above: i32) -> i32 {
    below + above - product(below, above)
}

fn hard_light(below: i32, above: i32) -> i32 {
    if above < 128 { product(below, 2 * above) } else { screen(below, 2 * above - 255) }
}

fn soft_light(below: i32, above: i32) -> i32 {
    let (below, above) = (f64::from(below) / 255.0, f64::from(above) / 255.0);
    let lightest =
        if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
    let reach = if above <= 0.5 { below * (1.0 - below) } else { lightest - below };
    ((below + (2.0 * above - 1.0) * reach) * 255.0 + 0.5) as i32
}

fn luminosity([red, green, blue]: [f64; 3]) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn least_and_most([red, green, blue]: [f64; 3]) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn saturation(color: [f64; 3]) -> f64 {
    let (least, most) = least_and_most(color);
    most - least
}

fn with_luminosity(color: [f64; 3], wanted: f64) -> [f64; 3] {
    let shift = wanted - luminosity(color);
    let mut color = color.map(|channel| channel + shift);
    let (grey, (least, most)) = (luminosity(color), least_and_most(color));
    if least < 0.0 {
        color = color.map(|channel| grey + (channel - grey) * grey / (grey - least));
    }
    if most > 1.0 {
        color = color.map(|channel| grey + (channel - grey) * (1.0 - grey) / (most - grey));
    }
    color
}

fn with_saturation(color: [f64; 3], wanted: f64) -> [f64; 3] {
    let (least, most) = least_and_most(color);
    let spread =
        |channel| if most > least { (channel - least) * wanted / (most - least) } else { 0.0 };
    let mut result = color.map(spread);
    // Where green ties for the lowest channel, Aseprite leaves the first of the two as it was.
    if let Some(first) = (0..2).find(|&at| color[at] == least && color[at + 1] == least) {
        result[first] = color[first];
    }
    result
}
