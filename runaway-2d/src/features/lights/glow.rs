//! Cuts a light into sectors, and gives each the piece of a picture that holds its fading.
//!
//! Two pictures serve all lights. One is a disc that fades with distance. The other is a quarter of
//! that which also fades from one side to the other, and is squeezed onto the soft side of a cone.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use runaway::prelude::*;

use super::Light;
use crate::assets::Image;
use crate::base::Color;
use crate::render::{Pages, Picture, Textures};

const PIXELS: u32 = 128;

/// The glow ends a little inside its picture, because a sector's corners lie beyond the radius.
const FILLED: f32 = 31.0 / 32.0;

/// Squeezing keeps distances right only in a thin sector.
const SECTORS_IN_A_SOFT_SIDE: usize = 12;

/// A cone or a side that is narrower than this many radians covers no pixel.
const NARROWEST: f32 = 1e-4;

pub(super) struct Sector {
    /// Its sides, clockwise, as unit vectors of the entity.
    pub rays: [Vec2; 2],
    pub picture: Picture,
    /// Where the light is in the picture.
    pub apex: Vec2,
    /// From there to where each ray reaches the radius.
    pub rays_in_picture: [Vec2; 2],
}

pub(super) struct Glow {
    disc: Picture,
    side: Picture,
}

impl Glow {
    pub fn new(textures: &mut Textures) -> Glow {
        let fading = |point: Vec2| (1.0 - (point / FILLED).length_squared()).max(0.0).powi(2);
        let disc = image(|point| fading(point * 2.0 - 1.0));
        let side = image(|point| {
            let inward = point.to_angle() / FRAC_PI_2;
            fading(point) * inward * inward * (3.0 - 2.0 * inward)
        });
        let mut pages = Pages::new(PIXELS * 2);
        let [disc, side] = [disc, side].map(|image| pages.add(&image, textures).picture());
        Glow { disc, side }
    }

    /// The light's sectors, clockwise.
    pub fn sectors(&self, light: &Light) -> Vec<Sector> {
        let half = light.cone.map_or(PI, |cone| (cone / 2.0).min(PI));
        let soft = light.cone.map_or(0.0, |_| half * light.softness.clamp(0.0, 1.0));
        let core = if soft > NARROWEST { half - soft } else { half };

        let mut sectors = Vec::new();
        self.add_side([-half, -core], [0.0, FRAC_PI_2], &mut sectors);
        if core > NARROWEST {
            let count = (2.0 * core / FRAC_PI_4).ceil() as usize;
            let half_width = core / count as f32;
            let in_picture = [-half_width, half_width].map(Vec2::from_angle);
            sectors.extend(slices([-core, core], count).map(|rays| Sector {
                rays,
                picture: self.disc,
                apex: Vec2::splat(0.5),
                rays_in_picture: in_picture.map(|ray| ray * FILLED / 2.0),
            }));
        }
        self.add_side([core, half], [FRAC_PI_2, 0.0], &mut sectors);
        sectors
    }

    fn add_side(&self, angles: [f32; 2], in_picture: [f32; 2], sectors: &mut Vec<Sector>) {
        if angles[1] - angles[0] > NARROWEST {
            let [rays, in_picture] =
                [angles, in_picture].map(|angles| slices(angles, SECTORS_IN_A_SOFT_SIDE));
            sectors.extend(rays.zip(in_picture).map(|(rays, in_picture)| Sector {
                rays,
                picture: self.side,
                apex: Vec2::ZERO,
                rays_in_picture: in_picture.map(|ray| ray * FILLED),
            }));
        }
    }
}

/// The two rays of each of `count` equal sectors between two angles.
fn slices([from, to]: [f32; 2], count: usize) -> impl Iterator<Item = [Vec2; 2]> {
    let ray =
        move |place: usize| Vec2::from_angle(from + (to - from) * place as f32 / count as f32);
    (0..count).map(move |place| [ray(place), ray(place + 1)])
}

/// A white image, with the opacity for each point from (0, 0) to (1, 1).
fn image(opacity: impl Fn(Vec2) -> f32) -> Image {
    Image::from_fn(PIXELS, PIXELS, |x, y| {
        Color::WHITE.with_alpha(opacity((uvec2(x, y).as_vec2() + 0.5) / PIXELS as f32))
    })
}
