//! What one cell of a tile map holds.

use std::fmt;
use std::str::FromStr;

use runaway::prelude::*;

use crate::base::Color;

/// The number of a tile of a [`Tileset`](super::Tileset), and how it is flipped, turned and tinted. A plain
/// number converts into one.
///
/// ```
/// use runaway::maps::Tile;
///
/// let door = Tile::new(7).flip_x();
/// assert_eq!(door.index(), 7);
/// assert_eq!(door.to_string(), "7x");
/// assert_eq!(door.rotated(2), Tile::new(7).flip_y());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile {
    /// The index plus one, so that an empty cell can be zero, and above that the marks.
    pub(super) bits: u32,
    pub(super) tint: [u8; 4],
}

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const TRANSPOSE: u32 = 1 << 29;
/// Two bits from here on count sixths of a turn.
const SIXTHS_SHIFT: u32 = 27;
const INDEX: u32 = (1 << SIXTHS_SHIFT) - 1;

/// The cosine and the sine of 0°, 60°, 120° and 180°.
const SIXTHS: [Vec2; 4] = [Vec2::X, vec2(0.5, 0.866_025_4), vec2(-0.5, 0.866_025_4), Vec2::NEG_X];

impl Tile {
    /// The highest number that a tile can have.
    pub const MAX_INDEX: u32 = INDEX - 1;

    pub(super) const WHITE: [u8; 4] = [255; 4];

    /// The tile of this number, counted from 0. A higher one than [`MAX_INDEX`](Tile::MAX_INDEX) becomes that.
    #[inline]
    pub const fn new(index: u32) -> Tile {
        let index = if index < Tile::MAX_INDEX { index } else { Tile::MAX_INDEX };
        Tile { bits: index + 1, tint: Tile::WHITE }
    }

    /// Its number in the tileset.
    #[inline]
    pub const fn index(self) -> u32 {
        (self.bits & INDEX) - 1
    }

    /// Mirrored left to right once more.
    #[inline]
    #[must_use]
    pub const fn flip_x(self) -> Tile {
        Tile { bits: self.bits ^ FLIP_X, ..self }
    }

    /// Mirrored top to bottom once more.
    #[inline]
    #[must_use]
    pub const fn flip_y(self) -> Tile {
        Tile { bits: self.bits ^ FLIP_Y, ..self }
    }

    /// With its x and its y swapped, which mirrors it about the diagonal from its top left.
    #[inline]
    #[must_use]
    pub const fn transposed(self) -> Tile {
        let flips = (self.bits & FLIP_X) >> 1 | (self.bits & FLIP_Y) << 1;
        Tile { bits: (self.bits & !(FLIP_X | FLIP_Y) | flips) ^ TRANSPOSE, ..self }
    }

    /// Turned clockwise by this many quarters more.
    #[must_use]
    pub fn rotated(self, quarters: i32) -> Tile {
        (0..quarters.rem_euclid(4)).fold(self, |tile, _| tile.transposed().flip_x())
    }

    /// Turned clockwise by this many sixths more, for a hexagonal map. Sixths are applied after all flips.
    #[must_use]
    pub fn rotated_by_sixths(self, sixths: i32) -> Tile {
        let sixths = (sixths.rem_euclid(6) as u32 + self.sixths()) % 6;
        let tile = if sixths < 3 { self } else { self.flip_x().flip_y() };
        Tile { bits: tile.bits & !(3 << SIXTHS_SHIFT) | (sixths % 3) << SIXTHS_SHIFT, ..self }
    }

    /// With its colours multiplied by this one.
    #[must_use]
    pub fn tinted(self, tint: Color) -> Tile {
        Tile { tint: tint.to_bytes(), ..self }
    }

    /// The colour that multiplies its own.
    pub fn tint(self) -> Color {
        let [r, g, b, a] = self.tint.map(|part| f32::from(part) / 255.0);
        Color::rgba(r, g, b, a)
    }

    /// Whether it is mirrored left to right.
    pub const fn is_flipped_x(self) -> bool {
        self.bits & FLIP_X != 0
    }

    /// Whether it is mirrored top to bottom.
    pub const fn is_flipped_y(self) -> bool {
        self.bits & FLIP_Y != 0
    }

    /// Whether its x and its y are swapped, before it is flipped.
    pub const fn is_transposed(self) -> bool {
        self.bits & TRANSPOSE != 0
    }

    fn sixths(self) -> u32 {
        self.bits >> SIXTHS_SHIFT & 3
    }

    /// The matrix from the pixels of its picture, which has this size, to where they lie if its bottom left
    /// corner is at `foot`. On whole numbers it is exact, so that neighbours share their corners.
    #[inline]
    pub(super) fn matrix(self, size: Vec2, foot: Vec2) -> Affine2 {
        if self.bits & !INDEX == 0 {
            return Affine2::from_translation(vec2(foot.x, foot.y - size.y));
        }
        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        let flips = vec2(sign(self.is_flipped_x()), sign(self.is_flipped_y()));
        let (axes, lying) =
            if self.is_transposed() { ([Vec2::Y, Vec2::X], size.yx()) } else { (Vec2::AXES, size) };
        let [x_axis, y_axis] = axes.map(|axis| SIXTHS[self.sixths() as usize].rotate(axis * flips));
        let center = foot + vec2(lying.x, -lying.y) / 2.0;
        Affine2::from_cols(x_axis, y_axis, center - (x_axis * size.x + y_axis * size.y) / 2.0)
    }
}

impl From<u32> for Tile {
    #[inline]
    fn from(index: u32) -> Tile {
        Tile::new(index)
    }
}

/// As in a file: the number, then `t` if it is transposed, `x` and `y` for flips, an `h` for each sixth of a
/// turn, and a tint as `#rrggbbaa`.
impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.index())?;
        for (mark, letter) in [(TRANSPOSE, "t"), (FLIP_X, "x"), (FLIP_Y, "y")] {
            if self.bits & mark != 0 {
                f.write_str(letter)?;
            }
        }
        f.write_str(&"hhh"[..self.sixths() as usize])?;
        if self.tint != Tile::WHITE {
            write!(f, "#{:08x}", u32::from_be_bytes(self.tint))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Tile({self})")
    }
}

impl FromStr for Tile {
    type Err = String;

    fn from_str(text: &str) -> Result<Tile, String> {
        parse(text).ok_or_else(|| {
            let shown: String = text.chars().take(40).collect();
            format!(
                "`{shown}` is not a tile; write a number up to {}, and after it any of `x`, `y`, `t`, \
                 `h` and `#rrggbb`",
                Tile::MAX_INDEX
            )
        })
    }
}

fn parse(text: &str) -> Option<Tile> {
    let (text, tint) = text.split_once('#').unwrap_or((text, "ffffff"));
    let (number, marks) =
        text.split_at(text.find(|it: char| !it.is_ascii_digit()).unwrap_or(text.len()));
    let mut tile = Tile::new(number.parse().ok().filter(|&index| index <= Tile::MAX_INDEX)?);
    for mark in marks.chars() {
        tile = match mark {
            'x' => tile.flip_x(),
            'y' => tile.flip_y(),
            't' => tile.transposed(),
            'h' => tile.rotated_by_sixths(1),
            _ => return None,
        };
    }
    let digits = u32::from_str_radix(tint, 16).ok().filter(|_| !tint.starts_with('+'))?;
    tile.tint = match tint.len() {
        6 => (digits << 8 | 255).to_be_bytes(),
        8 => digits.to_be_bytes(),
        _ => return None,
    };
    Some(tile)
}
