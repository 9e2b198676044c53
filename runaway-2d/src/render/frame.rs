//! A finished frame, as plain data. The window submits it, and a headless game returns it.

use runaway::prelude::*;

use super::batch::{Batch, Binding};
use super::effect::Effect;
use super::quad::{Quad, Style};
use super::textures::TextureOp;
use crate::base::Rect;
use crate::screen::Screen;
use crate::space::{CameraView, PlacedCamera};

pub(crate) struct PassData {
    pub placed: PlacedCamera,
    /// The viewport in whole pixels of the window.
    pub area: Rect,
    pub world_to_window: Affine2,
    pub effect: Option<Effect>,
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
    pub(crate) quads: Vec<Quad>,
    /// For each quad, the texture that it needs in the current pass, or that it is out of sight.
    pub(super) bindings: Vec<Binding>,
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
            let end =
                self.passes.get(place + 1).map_or(self.batches.len(), |next| next.first_batch);
            Pass { frame: self, data, batches: &self.batches[data.first_batch..end] }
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
        self.quads.clear();
        self.drawn.clear();
        self.batches.clear();
        self.passes.clear();
    }

    pub(super) fn start_pass(&mut self, pass: PassData) {
        self.passes.push(PassData { first_batch: self.batches.len(), ..pass });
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
        let places = self.batches.iter().flat_map(|batch| &self.frame.drawn[batch.range.clone()]);
        places.map(move |&place| {
            let Quad { corners, entity, texels: [left, top, right, bottom], color, style, .. } =
                self.frame.quads[place as usize];
            DrawnQuad {
                entity: (entity != Entity::DEAD).then_some(entity),
                corners: corners.map(|corner| self.view().world_to_screen(corner)),
                color,
                texels: (style != Style::Plain)
                    .then(|| uvec2((right - left).into(), (bottom - top).into())),
            }
        })
    }

    /// The entities that it draws, from the back.
    pub fn entities(self) -> Vec<Entity> {
        let mut entities: Vec<_> = self.quads().filter_map(|quad| quad.entity).collect();
        entities.dedup();
        entities
    }
}
