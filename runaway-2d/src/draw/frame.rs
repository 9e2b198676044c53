//! A finished frame, as plain data. The window submits it, and a headless game returns it.

use std::ops::Range;
use std::sync::Mutex;

use runaway::glam::Vec4Swizzles;
use runaway::prelude::*;

use super::effect::Effect;
use super::textures::{TextureId, TextureOp};
use crate::camera::Shot;
use crate::{CameraView, Rect, Screen};

/// As many as 16-bit indices can reach. No batch crosses a multiple of it.
pub(crate) const QUADS_PER_BUFFER: usize = 16_384;

/// A call of macroquad. The lock only lets a resource hold it.
pub(crate) type Direct = Mutex<Option<Box<dyn FnOnce() + Send>>>;

/// The shader reads these numbers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    Smooth = 0,
    Pixelated = 1,
    /// It has no texture, and so joins any batch.
    Plain = 2,
}

#[derive(Clone, Copy)]
pub(crate) struct Quad {
    /// In the world: those of the texels' top left, top right, bottom right and bottom left.
    pub corners: [Vec2; 4],
    pub entity: Entity,
    /// Left, top, right and bottom.
    pub texels: [u16; 4],
    pub texture: TextureId,
    pub color: [u8; 4],
    pub style: Style,
}

/// The texture that a quad needs bound, or one of two other things.
#[derive(Clone, Copy, PartialEq)]
struct Need(u32);

impl Need {
    const OUT_OF_SIGHT: Need = Need(u32::MAX);
    const NO_TEXTURE: Need = Need(u32::MAX - 1);
}

pub(crate) enum Content {
    Quads(Option<TextureId>),
    Direct(Direct),
}

/// One draw call.
pub(crate) struct Batch {
    /// Of the frame's `drawn`.
    pub range: Range<usize>,
    pub content: Content,
}

pub(crate) struct PassData {
    pub shot: Shot,
    /// The viewport in whole pixels of the window.
    pub area: Rect,
    pub world_to_window: Affine2,
    pub effect: Option<Effect>,
    pub first_batch: usize,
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
    /// Each once, however many cameras show it.
    pub(crate) quads: Vec<Quad>,
    /// By quad, for the current pass.
    needs: Vec<Need>,
    /// Places in `quads`, in drawing order.
    pub(crate) drawn: Vec<u32>,
    pub(crate) batches: Vec<Batch>,
    pub(crate) passes: Vec<PassData>,
}

/// What one camera draws in a [`Frame`].
#[derive(Clone, Copy)]
pub struct Pass<'f> {
    frame: &'f Frame,
    pub(crate) data: &'f PassData,
    pub(crate) batches: &'f [Batch],
}

/// A sprite, a letter or a part of a shape, as a camera shows it.
#[derive(Clone, Copy, PartialEq, Debug)]
#[non_exhaustive]
pub struct DrawnQuad {
    /// Whose it is, unless it is a background or from a `#[draw]` function with no entity.
    pub entity: Option<Entity>,
    /// In design pixels. For an image they are where its top left, top right, bottom right and
    /// bottom left corners land.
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

    /// Gives the part of the world that the pass can show, unless it has no pixels.
    pub(super) fn start_pass(&mut self, shot: &Shot, screen: &Screen) -> Option<Rect> {
        let (to_window, viewport, view) =
            (screen.view_to_window(), shot.view.viewport(), screen.area());
        let [min, max] = [viewport.min(), viewport.max()]
            .map(|corner| to_window.transform_point2(corner).round().clamp(view.min(), view.max()));
        if !min.cmplt(max).all() {
            return None;
        }
        let (area, world_to_window) =
            (Rect::from_corners(min, max), to_window * shot.view.matrix());
        self.passes.push(PassData {
            shot: shot.clone(),
            area,
            world_to_window,
            effect: None,
            first_batch: self.batches.len(),
        });
        let to_world = world_to_window.inverse();
        Some(Rect::around(area.corners().map(|corner| to_world.transform_point2(corner))))
    }

    /// Works out for the current pass what each quad from `first` on needs. Doing that in the order
    /// in which they lie leaves only four bytes of each to be looked up in drawing order.
    pub(super) fn cull(&mut self, first: usize, visible: Rect) {
        // With the far corner negated, all four edges take one comparison.
        let (near, far) = (visible.min(), visible.max());
        let limits = vec4(far.x, far.y, -near.x, -near.y);
        self.needs.resize(first, Need::OUT_OF_SIGHT);
        self.needs.extend(self.quads[first..].iter().map(|quad| {
            let [a, b, c, d] = quad.corners;
            let (one, other) = (Vec4::from((a, b)), Vec4::from((c, d)));
            let (min, negated_max) = (one.min(other), -one.max(other));
            let edges = Vec4::from((min.xy(), negated_max.xy()))
                .min(Vec4::from((min.zw(), negated_max.zw())));
            match quad.style {
                _ if !edges.cmplt(limits).all() => Need::OUT_OF_SIGHT,
                Style::Plain => Need::NO_TEXTURE,
                _ => Need(quad.texture.0),
            }
        }));
    }

    /// Adds to the current pass those of these culled quads that are in sight.
    #[inline(always)]
    pub(super) fn draw(&mut self, quads: impl Iterator<Item = u32>) {
        let goes_on = self.passes.last().is_some_and(|pass| pass.first_batch < self.batches.len());
        let open =
            self.batches.pop_if(|batch| goes_on && matches!(batch.content, Content::Quads(_)));
        let (mut start, mut bound) = match open {
            Some(Batch { range, content: Content::Quads(Some(texture)) }) => {
                (range.start, Need(texture.0))
            }
            Some(Batch { range, .. }) => (range.start, Need::NO_TEXTURE),
            None => (self.drawn.len(), Need::NO_TEXTURE),
        };
        let (mut drawn, needs) = (std::mem::take(&mut self.drawn), &self.needs[..]);
        let mut close = |range: Range<usize>, bound: Need| {
            let content = Content::Quads((bound != Need::NO_TEXTURE).then_some(TextureId(bound.0)));
            self.batches.extend((!range.is_empty()).then_some(Batch { range, content }));
        };
        quads.for_each(|quad| {
            let (need, place) = (needs[quad as usize], drawn.len());
            if need == Need::OUT_OF_SIGHT {
                return;
            }
            if need != bound || place.is_multiple_of(QUADS_PER_BUFFER) {
                let clashes = need != Need::NO_TEXTURE && bound != Need::NO_TEXTURE;
                if clashes || place.is_multiple_of(QUADS_PER_BUFFER) {
                    close(
                        std::mem::replace(&mut start, place)..place,
                        std::mem::replace(&mut bound, need),
                    );
                } else if bound == Need::NO_TEXTURE {
                    bound = need;
                }
            }
            drawn.push(quad);
        });
        close(start..drawn.len(), bound);
        self.drawn = drawn;
    }

    /// Culls and draws the quads from `first` on.
    pub(super) fn draw_from(&mut self, first: usize, visible: Rect) {
        self.cull(first, visible);
        self.draw(first as u32..self.quads.len() as u32);
    }

    pub(super) fn draw_directly(&mut self, call: Direct) {
        let place = self.drawn.len();
        self.batches.push(Batch { range: place..place, content: Content::Direct(call) });
    }
}

impl<'f> Pass<'f> {
    /// Its camera, or `None` for the one that a scene without any gets, and the debug overlay.
    pub fn camera(&self) -> Option<Entity> {
        self.data.shot.entity
    }

    /// What its camera shows.
    pub fn view(&self) -> CameraView {
        self.data.shot.view
    }

    /// Its viewport in the window's pixels.
    pub fn area(&self) -> Rect {
        self.data.area
    }

    /// Whether it draws to a canvas of its own first.
    pub fn has_canvas(&self) -> bool {
        let camera = &self.data.shot.camera;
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
