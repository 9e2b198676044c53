//! Images on entities.

mod borders;
mod cutout;
mod drawer;
mod slices;

pub use borders::Borders;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) use self::cutout::Cutout;
use self::drawer::SpriteDrawer;
use crate::assets::{Atlas, FrameId, Grid, Handle, Image};
use crate::base::{Color, Rect, Sampling};
use crate::plugin::Setup;

pub(crate) fn install(setup: &mut Setup) {
    setup.register::<Sprite>();
    setup.draw(SpriteDrawer::default());
}

/// Draws an image at the entity's place. The image is loaded when it is first drawn.
///
/// ```
/// # use runaway::prelude::*;
/// # let mut world = World::new();
/// let on_its_feet = Sprite::new("bunny.png").anchor(vec2(0.5, 1.0)).tint(Color::PINK);
/// world.spawn((Transform::at(400.0, 300.0), on_its_feet));
/// ```
#[derive(Component, Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "Sprite2D", alias = "SpriteRenderer")]
pub struct Sprite {
    /// The image.
    pub image: Handle<Image>,
    /// If set, it shows a frame of this in place of the image.
    pub atlas: Option<Handle<Atlas>>,
    /// If set, it shows one cell of the image.
    pub grid: Option<Grid>,
    /// The frame of the atlas, or the cell of the grid. A wrong one is logged, and a placeholder drawn.
    pub frame: FrameId,
    /// Multiplies the image's colours.
    #[doc(alias = "modulate", alias = "color")]
    pub tint: Color,
    /// The point that sits at the entity's position, from (0, 0) top left to (1, 1) bottom right.
    /// By default it is the frame's pivot, about which it then flips, or else the centre.
    #[doc(alias = "pivot", alias = "origin")]
    pub anchor: Option<Vec2>,
    /// Mirrors it left to right, where it stands.
    pub flip_x: bool,
    /// Mirrors it top to bottom, where it stands.
    pub flip_y: bool,
    /// Its size in the entity's units. By default that is its size in pixels.
    #[doc(alias = "custom_size")]
    pub size: Option<Vec2>,
    /// The part of the image to show, in whole pixels, if it has no atlas or grid. No colour from
    /// outside it bleeds in.
    #[doc(alias = "region_rect")]
    pub source: Option<Rect>,
    /// How its pixels are filtered. By default that is the game's choice: see
    /// [`Game::sampling`](crate::Game::sampling).
    pub sampling: Option<Sampling>,
    /// The borders of the picture that keep their thickness at any [`size`](Self::size). Only what
    /// lies between them is stretched or tiled. With none, a nine-slice from Aseprite has its own.
    #[serde(skip_serializing_if = "Borders::is_none")]
    #[doc(alias = "NinePatchRect", alias = "nine_patch", alias = "TextureSlicer")]
    pub nine_slice: Borders,
    /// Whether the picture is repeated to fill its [`size`](Self::size), from the top left, and not
    /// stretched. Only the tiles in sight cost time.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[doc(alias = "repeat", alias = "TilingSprite")]
    pub tiled: bool,
}

impl Default for Sprite {
    /// A sprite of no image, which draws nothing.
    fn default() -> Sprite {
        Sprite::new("")
    }
}

impl Sprite {
    /// A sprite of an image, given by its handle or its path.
    pub fn new(image: impl Into<Handle<Image>>) -> Sprite {
        Sprite {
            image: image.into(),
            atlas: None,
            grid: None,
            frame: FrameId::default(),
            tint: Color::WHITE,
            anchor: None,
            flip_x: false,
            flip_y: false,
            size: None,
            source: None,
            sampling: None,
            nine_slice: Borders::NONE,
            tiled: false,
        }
    }

    /// A sprite of the first frame of an atlas, given by its handle or the path of its Aseprite,
    /// JSON or XML file.
    pub fn atlas(atlas: impl Into<Handle<Atlas>>) -> Sprite {
        Sprite { atlas: Some(atlas.into()), ..Sprite::default() }
    }

    /// Sets [`grid`](Self::grid).
    #[must_use]
    pub fn grid(self, grid: Grid) -> Sprite {
        Sprite { grid: Some(grid), ..self }
    }

    /// Sets [`frame`](Self::frame), by index or by name.
    #[must_use]
    pub fn frame(self, frame: impl Into<FrameId>) -> Sprite {
        Sprite { frame: frame.into(), ..self }
    }

    /// Sets [`tint`](Self::tint).
    #[must_use]
    pub fn tint(self, tint: Color) -> Sprite {
        Sprite { tint, ..self }
    }

    /// Sets [`anchor`](Self::anchor).
    #[must_use]
    pub fn anchor(self, anchor: Vec2) -> Sprite {
        Sprite { anchor: Some(anchor), ..self }
    }

    /// Sets [`flip_x`](Self::flip_x).
    #[must_use]
    pub fn flip_x(self, flip_x: bool) -> Sprite {
        Sprite { flip_x, ..self }
    }

    /// Sets [`flip_y`](Self::flip_y).
    #[must_use]
    pub fn flip_y(self, flip_y: bool) -> Sprite {
        Sprite { flip_y, ..self }
    }

    /// Sets [`size`](Self::size).
    #[must_use]
    pub fn size(self, w: f32, h: f32) -> Sprite {
        Sprite { size: Some(vec2(w, h)), ..self }
    }

    /// Sets [`source`](Self::source).
    #[must_use]
    pub fn source(self, x: f32, y: f32, w: f32, h: f32) -> Sprite {
        Sprite { source: Some(Rect::new(x, y, w, h)), ..self }
    }

    /// Sets [`sampling`](Self::sampling).
    #[must_use]
    pub fn sampling(self, sampling: Sampling) -> Sprite {
        Sprite { sampling: Some(sampling), ..self }
    }

    /// Sets [`nine_slice`](Self::nine_slice), in pixels: one number for all four borders, or
    /// `[left, top, right, bottom]`.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// let panel = Sprite::new("panel.png").nine_slice(8).size(300.0, 120.0);
    /// let health_bar = Sprite::new("bar.png").nine_slice([4, 0, 4, 0]).size(90.0, 12.0);
    /// ```
    #[must_use]
    pub fn nine_slice(self, borders: impl Into<Borders>) -> Sprite {
        Sprite { nine_slice: borders.into(), ..self }
    }

    /// Sets [`tiled`](Self::tiled).
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// let ground = Sprite::new("grass.png").tiled().size(100_000.0, 64.0);
    /// ```
    #[must_use]
    pub fn tiled(self) -> Sprite {
        Sprite { tiled: true, ..self }
    }

    /// Whether it takes more than one quad.
    #[inline(always)]
    fn is_sliced(&self) -> bool {
        self.size.is_some() && (self.tiled || !self.nine_slice.is_none())
    }

    /// The same, for a picture that may have borders of its own.
    #[inline(always)]
    fn slices(&self, cutout: &Cutout) -> bool {
        self.is_sliced() || (self.size.is_some() && !cutout.borders.is_none())
    }
}
