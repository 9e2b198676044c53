//! A finished frame, as plain data. The window submits it, and a headless game returns it.

use std::ops::Range;

use runaway::prelude::*;

use super::batch::Batch;
use super::effect::Effect;
use super::quad::{Fill, Quads, Texels};
use super::textures::TextureOp;
use super::thing::Thing;
use crate::base::{Color, Rect};
use crate::screen::Screen;
use crate::space::{CameraView, PlacedCamera};

pub(crate) struct PassData {
    pub placed: PlacedCamera,
    /// The viewport in whole pixels of the window.
    pub area: Rect,
    pub world_to_window: Affine2,
    pub effect: Option<Effect>,
    /// The colour with which its light map starts, if it has one.
    pub ambient: Option<Color>,
    /// The batches of its light map come before its own.
    pub first_light_batch: usize,
    pub first_batch: usize,
}

impl PassData {
    /// `None` if the camera's viewport has no pixels.
    pub(super) fn new(placed: &PlacedCamera, screen: &Screen) -> Option<PassData> {
        let view_to_window = screen.view_to_window();
        let viewport = placed.view.viewport();
        let view = screen.area();
        let [min, max] = [viewport.min(), viewport.max()].map(|corner| {
            view_to_window.transform_point2(corner).round().clamp(view.min(), view.max())
        });
        min.cmplt(max).all().then(|| PassData {
            placed: placed.clone(),
            area: Rect::from_corners(min, max),
            world_to_window: view_to_window * placed.view.matrix(),
            effect: None,
            ambient: None,
            first_light_batch: 0,
            first_batch: 0,
        })
    }

    /// The part of the world that the pass can show.
    pub(super) fn visible(&self) -> Rect {
        let to_world = self.world_to_window.inverse();
        Rect::around(self.area.corners().map(|corner| to_world.transform_point2(corner)))
    }
}

/// What one frame draws: a [`Pass`] for each camera of each visible scene, from the back.
///
/// ```
/// # use runaway::prelude::*;
/// let mut game = Game::new("Test", 800, 600).headless(|_| {})?;
/// let front = game.world_mut().spawn((Shape::circle(9.0, Color::RED), Layer(1)));
/// let back = game.world_mut().spawn(Shape::rect(9.0, 9.0, Color::BLUE));
/// assert_eq!(game.step(0.0)?.entities(), [back, front]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Frame {
    pub(crate) texture_ops: Vec<TextureOp>,
    pub(crate) texture_bytes: usize,
    /// Each quad is here once, however many cameras show it.
    pub(crate) quads: Quads,
    /// They cover the quads, in the same order.
    pub(super) things: Vec<Thing>,
    pub(crate) materials: Vec<Effect>,
    /// Places in `quads`, in drawing order.
    pub(crate) drawn: Vec<u32>,
    pub(crate) batches: Vec<Batch>,
    pub(crate) passes: Vec<PassData>,
}

/// What one camera draws in a [`Frame`].
///
/// ```
/// # use runaway::prelude::*;
/// let mut game = Game::new("Test", 800, 600).headless(|_| {})?;
/// let camera = game.world_mut().spawn(Camera::default().viewport(0.5, 0.0, 0.5, 1.0));
/// let pass = game.step(0.0)?.passes().next().unwrap();
/// assert_eq!(pass.camera(), Some(camera));
/// assert_eq!(pass.area(), Rect::new(400.0, 0.0, 400.0, 600.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Pass<'f> {
    frame: &'f Frame,
    pub(crate) data: &'f PassData,
    pub(crate) light_batches: &'f [Batch],
    pub(crate) batches: &'f [Batch],
}

/// A sprite, a letter or a part of a shape, as a camera shows it.
///
/// ```
/// # use runaway::prelude::*;
/// let mut game = Game::new("Test", 800, 600).headless(|_| {})?;
/// game.world_mut().spawn((Transform::at(50.0, 50.0), Shape::rect(20.0, 10.0, Color::RED)));
/// let quad = game.step(0.0)?.quads().next().unwrap();
/// assert_eq!(quad.bounds(), Rect::new(40.0, 45.0, 20.0, 10.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Debug)]
#[non_exhaustive]
pub struct DrawnQuad {
    /// The entity that drew it. A background has none, and nor has a `#[draw]` function with no entity.
    pub entity: Option<Entity>,
    /// Its corners, in design pixels. For an image they are where its top left, top right, bottom
    /// right and bottom left corners land.
    pub corners: [Vec2; 4],
    /// Its colour or tint.
    pub color: [u8; 4],
    /// The width and height of the pixels that fill it, if it is an image or a letter.
    pub texels: Option<UVec2>,
}

impl DrawnQuad {
    /// The smallest rectangle that holds it.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.corners)
    }
}

impl Frame {
    /// The passes, in drawing order.
    pub fn passes(&self) -> impl Iterator<Item = Pass<'_>> {
        self.passes.iter().enumerate().map(|(place, data)| {
            let next = self.passes.get(place + 1);
            let end = next.map_or(self.batches.len(), |next| next.first_light_batch);
            let light_batches = &self.batches[data.first_light_batch..data.first_batch];
            Pass { frame: self, data, light_batches, batches: &self.batches[data.first_batch..end] }
        })
    }

    /// The [`Pass::entities`] of all passes, one after the other.
    pub fn entities(&self) -> Vec<Entity> {
        self.passes().flat_map(|pass| pass.entities()).collect()
    }

    /// The [`Pass::quads`] of all passes, one after the other.
    pub fn quads(&self) -> impl Iterator<Item = DrawnQuad> {
        self.passes().flat_map(Pass::quads)
    }

    /// How many draw calls it takes. A direct call of macroquad counts as one.
    pub fn draw_calls(&self) -> usize {
        self.batches.len() + self.passes().filter(Pass::has_canvas).count()
    }

    /// How much GPU memory images and letters take.
    pub fn texture_bytes(&self) -> usize {
        self.texture_bytes
    }

    pub(super) fn clear(&mut self) {
        self.quads.truncate(0);
        self.things.clear();
        self.materials.clear();
        self.drawn.clear();
        self.batches.clear();
        self.passes.clear();
    }

    pub(super) fn start_pass(&mut self, pass: PassData) {
        let first_batch = self.batches.len();
        self.passes.push(PassData { first_light_batch: first_batch, first_batch, ..pass });
    }

    /// Says that the batches of the current pass so far are those of its light map.
    pub(super) fn finish_light_map(&mut self, ambient: Color) {
        if let Some(pass) = self.passes.last_mut() {
            pass.ambient = Some(ambient);
            pass.first_batch = self.batches.len();
        }
    }

    /// Adds a rectangle that belongs to no entity.
    pub(super) fn add_background(&mut self, area: Rect, color: Color) {
        self.quads.push(area.corners(), [color.to_bytes(); 4], Fill::PLAIN);
        self.things.push(Thing { end: self.quads.len() as u32, ..Thing::UNSORTED });
    }

    #[inline(always)]
    pub(super) fn quads_of(&self, thing: usize) -> Range<usize> {
        let start = self.things.get(thing.wrapping_sub(1)).map_or(0, |before| before.end);
        start as usize..self.things[thing].end as usize
    }

    fn entity_of(&self, quad: u32) -> Option<Entity> {
        let entity = self.things[self.things.partition_point(|thing| thing.end <= quad)].entity;
        (entity != Entity::DEAD).then_some(entity)
    }
}

impl<'f> Pass<'f> {
    /// Its camera, or `None` for the one that a scene without any gets, and the debug overlay.
    pub fn camera(&self) -> Option<Entity> {
        self.data.placed.entity
    }

    /// What its camera shows.
    pub fn view(&self) -> CameraView {
        self.data.placed.view
    }

    /// Its viewport in the window's pixels.
    pub fn area(&self) -> Rect {
        self.data.area
    }

    /// Whether it draws to a canvas of its own first.
    pub fn has_canvas(&self) -> bool {
        let camera = &self.data.placed.camera;
        camera.own_canvas || camera.opacity < 1.0 || self.data.effect.is_some()
    }

    /// What it draws, from the back. What is wholly out of sight is left out.
    pub fn quads(self) -> impl Iterator<Item = DrawnQuad> + 'f {
        self.quads_in(self.batches)
    }

    /// The light that it adds to the ambient colour, if it shows a [lit](crate::lights::Lighting) layer.
    pub fn light_quads(self) -> impl Iterator<Item = DrawnQuad> + 'f {
        self.quads_in(self.light_batches)
    }

    fn quads_in(self, batches: &'f [Batch]) -> impl Iterator<Item = DrawnQuad> + 'f {
        let places = batches.iter().flat_map(|batch| &self.frame.drawn[batch.range.clone()]);
        places.filter_map(move |&place| {
            let (quads, quad) = (&self.frame.quads, place as usize);
            let Fill { texels, flash, .. } = quads.fills[quad];
            let color = if texels.has(Texels::MESH) { flash } else { quads.colors[quad][0] };
            (!texels.has(Texels::FRINGE)).then(|| DrawnQuad {
                entity: self.frame.entity_of(place),
                corners: quads.corners[quad].map(|corner| self.view().world_to_screen(corner)),
                color,
                texels: (!texels.has(Texels::PLAIN)).then(|| texels.size()),
            })
        })
    }

    /// The entities that it draws, from the back.
    pub fn entities(self) -> Vec<Entity> {
        let mut entities: Vec<_> = self.quads().filter_map(|quad| quad.entity).collect();
        entities.dedup();
        entities
    }
}
