//! What a feature makes its quads with: whose they are, where they go, and what it can ask.

use runaway::Reporter;
use runaway::prelude::*;

use super::appearance::{Appearance, Blend};
use super::binding::Binding;
use super::frame::Frame;
use super::kept_pictures::KeptRows;
use super::material::{Material, Materials};
use super::picture::Picture;
use super::pictures::Pictures;
use super::quad::{Fill, Limits, Texels};
use super::sight::Sight;
use super::textures::Textures;
use super::thing::Thing;
use crate::assets::{Assets, Handle, Image};
use crate::base::{Rect, Sampling};
use crate::space::{Axes, Layer};

/// The side of the textures that images share.
const PAGE_SIDE: u32 = 2048;

/// What painting keeps from one frame to the next.
pub(super) struct PaintState {
    pub textures: Textures,
    pub pictures: Pictures,
    pub materials: Materials,
    /// For pictures that set none.
    pub sampling: Sampling,
    pub reporter: Reporter,
}

impl Default for PaintState {
    fn default() -> PaintState {
        PaintState {
            textures: Textures::new(),
            pictures: Pictures::new(PAGE_SIDE),
            materials: Materials::default(),
            sampling: Sampling::default(),
            reporter: Reporter::default(),
        }
    }
}

/// What every quad of a thing gets.
#[derive(Clone, Copy)]
pub(super) struct Brush {
    pub marks: Texels,
    pub binding: Binding,
    pub opacity: f32,
    pub flash: [u8; 4],
}

impl Brush {
    const PLAIN: Brush =
        Brush { marks: Texels::NO_MARKS, binding: Binding::NOTHING, opacity: 1.0, flash: [0; 4] };

    #[inline(always)]
    pub fn fill(&self, texels: Texels, binding: Binding) -> Fill {
        let Brush { marks, flash, .. } = *self;
        Fill { texels: texels.with(marks), flash, binding: binding.with(self.binding) }
    }
}

/// Turns one thing into quads, for a [`Drawer`](super::Drawer).
///
/// Coordinates are those of the thing's entity: the painter applies its transform and its parents', and its
/// [effects](crate::effects). Quads are drawn in the order in which they are given. Those that no camera
/// sees are left out.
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
    world: &'a World,
    pub(super) frame: &'a mut Frame,
    pub(super) sights: &'a [Sight<'a>],
    /// Whether cameras leave out the layers that they do not show. The canvas and lights are for all.
    follows_layers: bool,
    /// Whether the quads are light, which is always added and takes no effect but opacity.
    is_light: bool,
    /// Each thing starts with this.
    pub(super) first_brush: Brush,
    pub(super) brush: Brush,
    /// The thing that is being painted. Its `end` is where its quads start.
    thing: Thing,
    pub(super) to_world: Axes,
    /// What the cameras that show the thing can see.
    pub(super) limits: Limits,
    /// Of those cameras, the one that looks closest.
    closest: Option<&'a Sight<'a>>,
}

impl<'a> Painter<'a> {
    /// A painter for all of `sights`, whatever their layers.
    pub(super) fn new(
        state: &'a mut PaintState,
        assets: &'a mut Assets,
        world: &'a World,
        frame: &'a mut Frame,
        sights: &'a [Sight<'a>],
    ) -> Painter<'a> {
        let thing = Thing { end: frame.quads.len() as u32, ..Thing::UNSORTED };
        let mut painter = Painter {
            state,
            assets,
            world,
            frame,
            sights,
            follows_layers: false,
            is_light: false,
            first_brush: Brush::PLAIN,
            brush: Brush::PLAIN,
            thing,
            to_world: Axes::IDENTITY,
            limits: Limits::NOTHING,
            closest: None,
        };
        painter.find_limits();
        painter
    }

    pub(super) fn follow_layers(&mut self) {
        self.follows_layers = true;
        self.find_limits();
    }

    pub(super) fn paint_light(&mut self) {
        self.is_light = true;
        self.first_brush.marks = Texels::ADDED;
    }

    /// Makes the next things for one camera alone, or again for all.
    pub(super) fn paint_for(&mut self, sight: Option<usize>) {
        self.thing.sight = sight.map_or(Thing::NONE, |place| place as u16);
        self.find_limits();
    }

    /// Says whose quads come next, and where they go. [`end_thing`](Painter::end_thing) must follow.
    #[inline(always)]
    pub(super) fn start_thing(
        &mut self,
        entity: Entity,
        to_world: Axes,
        layer: Layer,
        height: f32,
    ) {
        self.thing.entity = entity;
        self.thing.height = height;
        self.to_world = to_world;
        self.brush = self.first_brush;
        if self.thing.layer != layer {
            self.thing.layer = layer;
            self.find_limits();
        }
    }

    #[inline(always)]
    pub(super) fn end_thing(&mut self) {
        let end = self.frame.quads.len() as u32;
        if end != self.thing.end {
            self.thing.end = end;
            self.frame.things.push(self.thing);
        }
    }

    /// Paints entities of one layer that have no effects, from the pictures that are kept for them.
    pub(super) fn paint_kept(&mut self, rows: KeptRows, layer: Layer) {
        self.start_thing(Entity::DEAD, Axes::IDENTITY, layer, 0.0);
        rows.paint(self.thing, self.limits, self.frame);
        self.thing.end = self.frame.quads.len() as u32;
    }

    #[inline(never)]
    fn find_limits(&mut self) {
        let limits = self.sights().map(|sight| Limits::of(sight.visible));
        self.limits = limits.fold(Limits::NOTHING, Limits::and);
        self.closest = self.sights().max_by(|a, b| a.density.total_cmp(&b.density));
    }

    fn sights(&self) -> impl Iterator<Item = &'a Sight<'a>> {
        let shows = |&(place, sight): &(usize, &Sight)| {
            self.thing.is_for(place as u16)
                && (!self.follows_layers || sight.placed.camera.shows(self.thing.layer))
        };
        self.sights.iter().enumerate().filter(shows).map(|(_, sight)| sight)
    }

    /// Lets `draw` paint the thing that has been started, with its entity's effects, and ends it.
    #[inline(always)]
    pub(super) fn paint_with(
        &mut self,
        appearance: Option<&Appearance>,
        draw: impl FnOnce(&mut Self),
    ) {
        let first = self.frame.quads.len();
        if let Some(appearance) = appearance {
            self.brush.opacity = appearance.opacity;
            if !self.is_light {
                self.brush.flash = appearance.flash;
                self.set_blend(appearance.blend);
            }
        }
        draw(self);
        // A frame has room for only so many materials, so one that is out of sight takes none.
        let has_material = appearance.is_some_and(|it| it.has_material) && !self.is_light;
        if has_material && self.frame.quads.len() > first {
            self.apply_material(first);
        }
        self.end_thing();
    }

    /// Gives the entity's material to the quads from `first` on.
    fn apply_material(&mut self, first: usize) {
        let Some(material) = self.world.get::<Material>(self.thing.entity) else { return };
        let PaintState { materials, textures, .. } = self.state;
        let shaded = materials.binding(material, &mut self.frame.materials, self.assets, textures);
        for fill in &mut self.frame.quads.fills[first..] {
            fill.binding = fill.binding.with(shaded.unwrap_or(Binding::NOTHING));
        }
    }

    /// Sets how the rest of this thing's quads combine with what is behind them.
    #[inline]
    pub fn set_blend(&mut self, blend: Blend) {
        self.brush.marks = if blend == Blend::Add { Texels::ADDED } else { Texels::NO_MARKS };
        self.brush.binding = self.brush.binding.with_blend(blend);
    }

    /// Replaces the entity's matrix for the rest of this thing's quads. With `Affine2::IDENTITY` their
    /// coordinates are the world's.
    #[inline]
    pub fn set_to_world(&mut self, matrix: Affine2) {
        self.to_world = matrix.into();
    }

    /// In a [y-sorted](crate::YSorted) layer, sorts the quads that follow as if they were those of an entity
    /// at this point, as a row of a tile map needs.
    pub fn sort_at(&mut self, point: Vec2) {
        self.end_thing();
        self.thing.height = self.to_world.apply(point).y;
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

    /// One white pixel, which shares a draw call with any picture.
    #[inline]
    pub fn white(&self) -> Picture {
        Picture::WHITE
    }

    /// The entity that is being drawn. It is `None` for what a `#[draw]` function with no entity has
    /// put on the canvas.
    #[inline]
    pub fn entity(&self) -> Option<Entity> {
        (self.thing.entity != Entity::DEAD).then_some(self.thing.entity)
    }

    /// The layer that the thing's entity is drawn in. It is 0 for what is on the canvas.
    pub fn layer(&self) -> Layer {
        self.thing.layer
    }

    /// The scene, to read other components and resources. Its `Assets` are in [`assets`](Painter::assets)
    /// meanwhile.
    #[inline]
    pub fn world(&self) -> &'a World {
        self.world
    }

    /// The matrix from the entity's coordinates to the world's.
    #[inline]
    pub fn to_world(&self) -> Affine2 {
        self.to_world.into()
    }

    /// The matrix from the world to the window's pixels, or `None` if no camera shows the thing. Cameras
    /// share the quads, so this is for the one that looks closest.
    #[inline]
    pub fn world_to_window(&self) -> Option<Affine2> {
        Some(self.closest?.world_to_window)
    }

    /// How many pixels of the window one unit of the entity covers, for choosing a level of detail.
    /// Cameras share the quads, so this is for the one that looks closest.
    #[inline]
    pub fn pixels_per_unit(&self) -> f32 {
        let density = self.closest.map_or(0.0, |sight| sight.density);
        let Axes { x_axis, y_axis, .. } = self.to_world;
        density * x_axis.length_squared().max(y_axis.length_squared()).sqrt()
    }

    /// The smallest rectangle of the world that holds all that the cameras of the entity's layer can
    /// see, or `None` if no camera shows it. Something large need only give the quads that touch it.
    pub fn visible_bounds(&self) -> Option<Rect> {
        let enclose = |a: Rect, b: Rect| Rect::around([a.min(), a.max(), b.min(), b.max()]);
        self.sights().map(|sight| sight.visible).reduce(enclose)
    }

    /// The game's [sampling](crate::Game::sampling), for pictures that set none.
    #[inline(always)]
    pub fn sampling(&self) -> Sampling {
        self.state.sampling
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
