//! Screenshots, and what can be asserted of them.

use std::path::PathBuf;

use runaway::prelude::*;

pub type Rgb = [u8; 3];

pub const BLACK: Rgb = [0, 0, 0];
pub const WHITE: Rgb = [255, 255, 255];
pub const RED: Rgb = [255, 0, 0];
pub const GREEN: Rgb = [0, 255, 0];
pub const BLUE: Rgb = [0, 0, 255];
pub const YELLOW: Rgb = [255, 255, 0];
pub const MAGENTA: Rgb = [255, 0, 255];

/// Each blend rounds to 8 bits, and drivers round differently.
const TOLERANCE: u8 = 2;

pub fn color([r, g, b]: Rgb) -> Color {
    Color::hex(u32::from_be_bytes([0, r, g, b]))
}

pub fn is_near(a: Rgb, b: Rgb) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= TOLERANCE)
}

/// Whether a pixel is in the rectangle with this left, top, width and height.
pub fn within(x: u32, y: u32, [left, top, w, h]: [u32; 4]) -> bool {
    (left..left + w).contains(&x) && (top..top + h).contains(&y)
}

/// A rectangle, by its left, top, width and height.
pub fn block([left, top, w, h]: [u32; 4], color: Color) -> (Transform, Shape) {
    let area = Rect::new(left as f32, top as f32, w as f32, h as f32);
    (area.center().into(), Shape::rect(area.w, area.h, color))
}

/// The colour of the first of these rectangles that holds the pixel, or black.
pub fn topmost(x: u32, y: u32, blocks: &[([u32; 4], Rgb)]) -> Rgb {
    blocks.iter().find(|(area, _)| within(x, y, *area)).map_or(BLACK, |(_, rgb)| *rgb)
}

pub struct Picture {
    image: Image,
    path: PathBuf,
}

impl Picture {
    pub fn read(path: PathBuf) -> Picture {
        let bytes = std::fs::read(&path).expect("the screenshot was written");
        Picture { image: Image::decode(&bytes).unwrap(), path }
    }

    pub fn size(&self) -> UVec2 {
        self.image.size()
    }

    pub fn at(&self, x: u32, y: u32) -> Rgb {
        let [r, g, b, _] = self.image.pixel(x, y).expect("the pixel is in the picture");
        [r, g, b]
    }

    fn places(&self) -> impl Iterator<Item = (u32, u32)> {
        let UVec2 { x: width, y: height } = self.size();
        (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    pub fn count(&self, counts: impl Fn(u32, u32, Rgb) -> bool) -> usize {
        self.places().filter(|&(x, y)| counts(x, y, self.at(x, y))).count()
    }

    /// Checks each pixel for which `expected` gives a colour.
    #[track_caller]
    pub fn assert<E: Into<Option<Rgb>>>(&self, expected: impl Fn(u32, u32) -> E) {
        let checked: Vec<(u32, u32, Rgb)> =
            self.places().filter_map(|(x, y)| Some((x, y, expected(x, y).into()?))).collect();
        assert!(!checked.is_empty(), "no pixel was checked");
        let mut wrong = checked.iter().filter(|&&(x, y, rgb)| !is_near(self.at(x, y), rgb));
        if let Some(&(x, y, rgb)) = wrong.next() {
            let (found, others, path) = (self.at(x, y), wrong.count(), self.path.display());
            panic!("({x}, {y}) is {found:?}, not {rgb:?}, and {others} more are wrong in {path}");
        }
    }

    /// Checks that it shows these rectangles, the first on top, and black around them.
    #[track_caller]
    pub fn assert_blocks(&self, blocks: &[([u32; 4], Rgb)]) {
        self.assert(|x, y| topmost(x, y, blocks));
    }
}
