//! Cameras, and the one matrix by which each both draws and converts points.

use std::collections::BTreeMap;

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::transform::direction;
use super::transform::layer_list;
use super::{Layer, Transform};
use crate::assets::{Handle, Shader, Uniform};
use crate::base::{Color, Rect};

/// Shows the world in a part of the view. The entity's position is the world point at the centre.
///
/// A scene with no camera shows world coordinates as design pixels, with the origin top left.
///
/// ```
/// # use runaway::prelude::*;
/// # let mut world = World::new();
/// let left_half = Camera::default().viewport(0.0, 0.0, 0.5, 1.0).zoom(2.0);
/// world.spawn((Transform::at(100.0, 50.0), left_half));
/// world.spawn(Camera::hud([10]));
/// ```
#[derive(Component, Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "Camera2d", alias = "Camera2D")]
pub struct Camera {
    /// Design pixels for each unit of the world.
    pub zoom: f32,
    /// The part of the view that it fills, in fractions, from the top left.
    pub viewport: Rect,
    /// The colour that fills the viewport before anything else is drawn.
    #[doc(alias = "ClearColor")]
    pub background: Color,
    /// Cameras with a lower order are drawn first. Equal ones go in spawn order.
    pub order: i32,
    /// The layers that it leaves out.
    pub ignored_layers: Vec<Layer>,
    /// If set, it leaves out all layers but these.
    #[doc(alias = "RenderLayers", alias = "cullingMask")]
    pub only_layers: Option<Vec<Layer>>,
    /// Fades its finished picture as a whole. Below 1 it needs a canvas of its own.
    pub opacity: f32,
    /// Whether it draws to a canvas of its own even when it need not.
    pub own_canvas: bool,
    /// Runs over its finished picture, on a canvas of its own.
    pub shader: Option<Handle<Shader>>,
    /// The values of the shader's own uniforms, by name.
    pub uniforms: BTreeMap<String, Uniform>,
    /// Whether it stays fixed to the screen: see [`Camera::hud`].
    pub hud: bool,
    /// If set, it shows nothing outside this rectangle of the world, wherever its entity is. Along
    /// an axis on which the rectangle is smaller than what it shows, the rectangle is centred.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[doc(alias = "limit", alias = "confiner")]
    pub bounds: Option<Rect>,
    /// Whether it scrolls by whole design pixels, for pixel art. The entity that it follows, or else
    /// its parent, is drawn on whole pixels too, and so holds still on the screen.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[doc(alias = "pixel_snap", alias = "PixelPerfectCamera")]
    pub snap_to_pixels: bool,
}

/// Added before rounding to pixels. Places often lie exactly between two pixels, where the least
/// error would make them flicker.
const TIE_BREAK: f32 = 1.0 / 128.0;

impl Default for Camera {
    fn default() -> Camera {
        Camera {
            zoom: 1.0,
            viewport: Rect::new(0.0, 0.0, 1.0, 1.0),
            background: Color::TRANSPARENT,
            order: 0,
            ignored_layers: Vec::new(),
            only_layers: None,
            opacity: 1.0,
            own_canvas: false,
            shader: None,
            uniforms: BTreeMap::new(),
            hud: false,
            bounds: None,
            snap_to_pixels: false,
        }
    }
}

impl Camera {
    /// A camera on top of the others (its order is 1000) that shows these layers in design pixels,
    /// from the top left of its viewport. It needs no [`Transform`].
    ///
    /// Other cameras leave its layers out unless they name them in `only_layers`, and a scene with
    /// only such cameras still shows its other layers as if it had none.
    #[doc(alias = "CanvasLayer", alias = "ui")]
    pub fn hud(layers: impl IntoIterator<Item = impl Into<Layer>>) -> Camera {
        Camera { hud: true, order: 1000, ..Camera::default() }.only_layers(layers)
    }

    /// Sets [`zoom`](Self::zoom).
    #[must_use]
    pub fn zoom(self, zoom: f32) -> Camera {
        Camera { zoom, ..self }
    }

    /// Sets [`viewport`](Self::viewport).
    #[must_use]
    pub fn viewport(self, x: f32, y: f32, w: f32, h: f32) -> Camera {
        Camera { viewport: Rect::new(x, y, w, h), ..self }
    }

    /// Sets [`background`](Self::background).
    #[must_use]
    pub fn background(self, background: Color) -> Camera {
        Camera { background, ..self }
    }

    /// Sets [`order`](Self::order).
    #[must_use]
    pub fn order(self, order: i32) -> Camera {
        Camera { order, ..self }
    }

    /// Sets [`ignored_layers`](Self::ignored_layers).
    #[must_use]
    pub fn ignore_layers(self, layers: impl IntoIterator<Item = impl Into<Layer>>) -> Camera {
        Camera { ignored_layers: layer_list(layers), ..self }
    }

    /// Sets [`only_layers`](Self::only_layers).
    #[must_use]
    pub fn only_layers(self, layers: impl IntoIterator<Item = impl Into<Layer>>) -> Camera {
        Camera { only_layers: Some(layer_list(layers)), ..self }
    }

    /// Sets [`opacity`](Self::opacity).
    #[must_use]
    pub fn opacity(self, opacity: f32) -> Camera {
        Camera { opacity, ..self }
    }

    /// Sets [`bounds`](Self::bounds).
    #[must_use]
    pub fn bounds(self, bounds: Rect) -> Camera {
        Camera { bounds: Some(bounds), ..self }
    }

    /// Sets [`snap_to_pixels`](Self::snap_to_pixels).
    #[must_use]
    pub fn snap_to_pixels(self) -> Camera {
        Camera { snap_to_pixels: true, ..self }
    }

    /// Sets [`own_canvas`](Self::own_canvas).
    #[must_use]
    pub fn own_canvas(self) -> Camera {
        Camera { own_canvas: true, ..self }
    }

    /// Sets [`shader`](Self::shader), by its handle or its path.
    #[must_use]
    pub fn shader(self, shader: impl Into<Handle<Shader>>) -> Camera {
        Camera { shader: Some(shader.into()), ..self }
    }

    /// Sets one of the [`uniforms`](Self::uniforms).
    #[must_use]
    pub fn uniform(mut self, name: &str, value: impl Into<Uniform>) -> Camera {
        self.set_uniform(name, value);
        self
    }

    /// Changes one of the [`uniforms`](Self::uniforms).
    pub fn set_uniform(&mut self, name: &str, value: impl Into<Uniform>) {
        self.uniforms.insert(name.into(), value.into());
    }

    /// What this camera shows from this place in the world, in a view of this size. For cameras
    /// as they were last drawn, parents applied, see [`Cameras`](crate::Cameras).
    pub fn view(&self, transform: &Transform, view_size: Vec2) -> CameraView {
        let corner = self.viewport.min() * view_size;
        let viewport = Rect::from_corners(corner, corner + self.viewport.size() * view_size);
        // This point of the world is shown at this point of the screen.
        let (world_point, screen_point) = if self.hud {
            (Vec2::ZERO, viewport.min())
        } else {
            (self.keep_in_bounds(transform, view_size), viewport.center())
        };
        let rotation = if self.hud { 0.0 } else { transform.rotation };
        let turn = Mat2::from_scale_angle(Vec2::splat(self.zoom), -rotation);
        let mut origin = screen_point - turn * world_point;
        if self.snap_to_pixels {
            origin = (origin + (0.5 + TIE_BREAK)).floor();
        }
        CameraView { viewport, matrix: Affine2::from_mat2_translation(turn, origin) }
    }

    /// The position nearest to this transform's from which it shows nothing outside its
    /// [`bounds`](Self::bounds), in a view of this size.
    pub fn keep_in_bounds(&self, transform: &Transform, view_size: Vec2) -> Vec2 {
        let Some(bounds) = self.bounds else { return transform.position };
        let half = (self.viewport.size() * view_size / self.zoom).abs() / 2.0;
        let turn = direction(transform.rotation).abs();
        let reach = vec2(half.dot(turn), half.dot(turn.yx()));
        let least = bounds.min().min(bounds.max()) + reach;
        let most = bounds.min().max(bounds.max()) - reach;
        // Any comparison with a NaN is false, so an edge that is no number holds nothing back.
        let position = Vec2::select(transform.position.cmplt(least), least, transform.position);
        let position = Vec2::select(position.cmpgt(most), most, position);
        Vec2::select(least.cmpgt(most), bounds.center(), position)
    }

    pub(crate) fn shows(&self, layer: Layer) -> bool {
        !self.ignored_layers.contains(&layer)
            && self.only_layers.as_ref().is_none_or(|only| only.contains(&layer))
    }
}

/// What one camera shows. Screen points are in design pixels, from the top left of the view.
///
/// ```
/// # use runaway::prelude::*;
/// let view = Camera::default().zoom(2.0).view(&Transform::at(100.0, 50.0), vec2(800.0, 600.0));
/// assert_eq!(view.world_to_screen(vec2(110.0, 50.0)), vec2(420.0, 300.0));
/// ```
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct CameraView {
    viewport: Rect,
    matrix: Affine2,
}

impl CameraView {
    /// Where a point of the world is shown.
    #[doc(alias = "world_to_viewport", alias = "WorldToScreenPoint")]
    pub fn world_to_screen(&self, point: Vec2) -> Vec2 {
        self.matrix.transform_point2(point)
    }

    /// Which point of the world is shown here.
    #[doc(alias = "viewport_to_world_2d", alias = "ScreenToWorldPoint")]
    pub fn screen_to_world(&self, point: Vec2) -> Vec2 {
        self.matrix.inverse().transform_point2(point)
    }

    /// The smallest rectangle of the world that holds all that it shows.
    pub fn visible_bounds(&self) -> Rect {
        Rect::around(self.viewport.corners().map(|corner| self.screen_to_world(corner)))
    }

    /// The part of the view that it fills, in design pixels.
    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    /// The matrix from the world to the screen.
    pub fn matrix(&self) -> Affine2 {
        self.matrix
    }

    /// Turns the picture clockwise about the centre of the viewport, and then shifts it by these
    /// design pixels. The viewport stays where it is.
    pub fn move_picture(&mut self, offset: Vec2, radians: f32) {
        let (center, right) = (self.viewport.center(), direction(radians));
        let turn = Mat2::from_cols(right, right.perp());
        let movement = Affine2::from_mat2_translation(turn, center - turn * center + offset);
        self.matrix = movement * self.matrix;
    }

    pub(super) fn shows_anything(&self) -> bool {
        self.viewport.size().min_element() > 0.0 && self.matrix.inverse().is_finite()
    }
}
