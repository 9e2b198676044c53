//! What a feature makes its quads with.

use runaway::Reporter;
use runaway::prelude::*;

use super::picture::Picture;
use super::pictures::Pictures;
use super::quad::Quad;
use super::textures::Textures;
use crate::assets::{Assets, Handle, Image};
use crate::base::{Color, Rect, Sampling};
use crate::space::{Axes, Layer, PlacedCamera};

/// What painting keeps from one frame to the next.
pub(super) struct PaintState {
    pub textures: Textures,
    pub pictures: Pictures,
    /// For pictures that set none.
    pub sampling: Sampling,
    pub reporter: Reporter,
}

impl Default for PaintState {
    fn default() -> PaintState {
        PaintState {
            textures: Textures::new(),
            pictures: Pictures::new(),
            sampling: Sampling::default(),
            reporter: Reporter::default(),
        }
    }
}

/// What one camera can see, and how closely.
#[derive(Clone, Copy)]
pub(super) struct Sight<'a> {
    pub placed: &'a PlacedCamera,
    /// The part of the world that it shows.
    pub visible: Rect,
    /// How many pixels of the window one unit of the world covers.
    pub density: f32,
}

/// Turns one thing into quads, for a [`Drawer`](super::Drawer).
///
/// Coordinates are those of the thing's entity: the painter applies its transform and its parents'.
/// Quads are drawn in the order in which they are given. Those that no camera sees are left out.
///
/// ```
/// use runaway::plugins::Painter;
/// use runaway::prelude::*;
///
/// #[derive(Component)]
/// struct Hearts(u32);
///
/// fn draw_hearts(hearts: &Hearts, painter: &mut Painter) {
///     let Some(heart) = painter.image("heart.png") else { return };
///     for number in 0..hearts.0 {
///         let area = Rect::new(number as f32 * 10.0, 0.0, 8.0, 8.0);
///         painter.picture(heart, area, Color::WHITE, None);
///     }
/// }
/// ```
pub struct Painter<'a> {
    state: &'a mut PaintState,
    assets: &'a mut Assets,
    quads: &'a mut Vec<Quad>,
    sights: &'a [Sight<'a>],
    entity: Entity,
    to_world: Axes,
    /// `None` for a thing on the canvas, which is drawn for all of `sights`.
    layer: Option<Layer>,
}

impl<'a> Painter<'a> {
    pub(super) fn new(
        state: &'a mut PaintState,
        assets: &'a mut Assets,
        quads: &'a mut Vec<Quad>,
        sights: &'a [Sight<'a>],
    ) -> Painter<'a> {
        let (entity, to_world, layer) = (Entity::DEAD, Axes::IDENTITY, None);
        Painter { state, assets, quads, sights, entity, to_world, layer }
    }

    /// Says whose quads come next, and where they go.
    #[inline(always)]
    pub(super) fn turn_to(&mut self, entity: Entity, to_world: Axes, layer: Option<Layer>) {
        self.entity = entity;
        self.to_world = to_world;
        self.layer = layer;
    }

    #[inline(always)]
    pub(super) fn quad_count(&self) -> usize {
        self.quads.len()
    }

    /// Fills four corners with one colour, as the triangles `0 1 2` and `0 2 3`. For one triangle,
    /// give a corner twice.
    #[inline]
    pub fn quad(&mut self, corners: [Vec2; 4], color: Color) {
        let corners = corners.map(|corner| self.to_world.apply(corner));
        self.quads.push(Quad::plain(self.entity, corners, color));
    }

    /// Fills a rectangle with a picture, whose colours are multiplied by `tint`. A negative width or
    /// height mirrors it. With no `sampling` of its own it has the game's.
    #[inline(always)]
    pub fn picture(
        &mut self,
        picture: Picture,
        area: Rect,
        tint: Color,
        sampling: Option<Sampling>,
    ) {
        let top_left = self.to_world.apply(area.min());
        let right = self.to_world.x_axis * area.w;
        let down = self.to_world.y_axis * area.h;
        let (top_right, bottom_left) = (top_left + right, top_left + down);
        let bottom_right = top_right + down;
        let corners = if picture.is_turned {
            [bottom_left, top_left, top_right, bottom_right]
        } else {
            [top_left, top_right, bottom_right, bottom_left]
        };
        self.quads.push(Quad {
            corners,
            entity: self.entity,
            texels: picture.texels,
            texture: picture.texture,
            color: tint.to_bytes(),
            style: sampling.unwrap_or(self.state.sampling).into(),
        });
    }

    /// The picture of an image, which is loaded and sent to the GPU when it is first asked for.
    ///
    /// An image that has failed to load gives the [placeholder](Painter::placeholder). One that is
    /// still on its way, or has an empty path, gives `None`.
    #[inline(always)]
    pub fn image(&mut self, image: impl Into<Handle<Image>>) -> Option<Picture> {
        self.state.pictures.get(image.into(), self.assets, &mut self.state.textures)
    }

    /// The checkerboard that stands in for something missing.
    pub fn placeholder(&mut self) -> Picture {
        self.state.pictures.placeholder(&mut self.state.textures)
    }

    /// The entity that is being drawn. It is `None` for what a `#[draw]` function with no entity has
    /// put on the canvas.
    pub fn entity(&self) -> Option<Entity> {
        (self.entity != Entity::DEAD).then_some(self.entity)
    }

    /// The matrix from the entity's coordinates to the world's.
    pub fn to_world(&self) -> Affine2 {
        self.to_world.into()
    }

    /// How many pixels of the window one unit of the entity covers, for choosing a level of detail.
    /// Cameras share the quads, so this is for the one that looks closest.
    #[inline]
    pub fn pixels_per_unit(&self) -> f32 {
        let density = self.sights().map(|sight| sight.density).fold(0.0, f32::max);
        let Axes { x_axis, y_axis, .. } = self.to_world;
        density * x_axis.length_squared().max(y_axis.length_squared()).sqrt()
    }

    /// The smallest rectangle of the world that holds all that the cameras of the entity's layer can
    /// see, or `None` if no camera shows it. Something large need only give the quads that touch it.
    pub fn visible_bounds(&self) -> Option<Rect> {
        let enclose = |a: Rect, b: Rect| Rect::around([a.min(), a.max(), b.min(), b.max()]);
        self.sights().map(|sight| sight.visible).reduce(enclose)
    }

    #[inline]
    fn sights(&self) -> impl Iterator<Item = &Sight<'_>> {
        let shows =
            |sight: &&Sight| self.layer.is_none_or(|layer| sight.placed.camera.shows(layer));
        self.sights.iter().filter(shows)
    }

    /// The game's assets.
    #[inline]
    pub fn assets(&mut self) -> &mut Assets {
        self.assets
    }

    /// The GPU's textures, for a drawer that keeps [`Pages`](super::Pages) of its own.
    pub fn textures(&mut self) -> &mut Textures {
        &mut self.state.textures
    }

    /// Logs an error, unless the same one has been logged before.
    pub fn error(&self, message: impl std::fmt::Display) {
        self.state.reporter.error(message);
    }
}
