//! What a pass draws on: a part of the window, or a canvas of its own.

use macroquad::miniquad::{PassAction, RenderingBackend, TextureId};
use macroquad::texture::{RenderTarget, RenderTargetParams, render_target_ex};
use runaway::prelude::*;

use crate::base::{Color, Rect};

/// Where quads go, and how the world lands there.
pub(super) struct Surface {
    /// It is `None` for the window itself.
    pub canvas: Option<RenderTarget>,
    /// Its left, bottom, width and height, since OpenGL counts from the bottom.
    viewport: (i32, i32, i32, i32),
    /// The matrix from the world to the viewport's −1 to 1.
    pub to_clip: Affine2,
}

impl Surface {
    pub fn new(
        area: Rect,
        to_window: Affine2,
        window: UVec2,
        canvas: Option<RenderTarget>,
    ) -> Surface {
        let corner = if canvas.is_some() {
            Vec2::ZERO
        } else {
            vec2(area.x, window.y as f32 - area.max().y)
        };
        let scale = vec2(2.0, -2.0) / area.size();
        Surface {
            canvas,
            viewport: (corner.x as i32, corner.y as i32, area.w as i32, area.h as i32),
            to_clip: Affine2::from_scale_angle_translation(scale, 0.0, -area.center() * scale)
                * to_window,
        }
    }

    /// That of its canvas, if it has one.
    pub fn texture(&self) -> Option<TextureId> {
        Some(self.canvas.as_ref()?.texture.raw_miniquad_id())
    }

    pub fn clear(&self, gpu: &mut dyn RenderingBackend, Color { r, g, b, a }: Color) {
        self.begin(gpu, PassAction::clear_color(r, g, b, a));
        gpu.end_render_pass();
    }

    pub fn begin(&self, gpu: &mut dyn RenderingBackend, action: PassAction) {
        gpu.begin_pass(
            self.canvas.as_ref().map(|canvas| canvas.render_pass.raw_miniquad_id()),
            action,
        );
        let (x, y, w, h) = self.viewport;
        gpu.apply_viewport(x, y, w, h);
    }
}

impl macroquad::camera::Camera for Surface {
    fn matrix(&self) -> macroquad::math::Mat4 {
        let [[a, b], [c, d], [x, y]] = self.to_clip.to_cols_array_2d();
        let columns = [[a, b, 0.0, 0.0], [c, d, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [x, y, 0.0, 1.0]];
        macroquad::math::Mat4::from_cols_array_2d(&columns)
    }

    fn depth_enabled(&self) -> bool {
        false
    }

    fn render_pass(&self) -> Option<macroquad::texture::RenderPass> {
        self.canvas.as_ref().map(|canvas| canvas.render_pass.clone())
    }

    fn viewport(&self) -> Option<(i32, i32, i32, i32)> {
        Some(self.viewport)
    }
}

/// Cameras of one size share a canvas, since each is done with it before the next starts.
#[derive(Default)]
pub(super) struct Canvases(Vec<SizedCanvas>);

struct SizedCanvas {
    size: UVec2,
    target: RenderTarget,
    is_used: bool,
}

impl Canvases {
    pub fn get(&mut self, size: UVec2) -> RenderTarget {
        if let Some(canvas) = self.0.iter_mut().find(|canvas| canvas.size == size) {
            canvas.is_used = true;
            return canvas.target.clone();
        }
        let target = render_target_ex(size.x, size.y, RenderTargetParams::default());
        self.0.push(SizedCanvas { size, target: target.clone(), is_used: true });
        target
    }

    /// Frees the canvases that this frame has not used.
    pub fn finish_frame(&mut self) {
        self.0.retain(|canvas| canvas.is_used);
        for canvas in &mut self.0 {
            canvas.is_used = false;
        }
    }
}
