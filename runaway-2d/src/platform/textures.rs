//! Makes, fills and deletes the GPU's textures, as each frame asks.
#![allow(unsafe_code)]

use std::borrow::Cow;

use macroquad::miniquad::{
    self, RenderingBackend, TextureAccess, TextureParams, TextureSource, TextureWrap, gl,
};
use runaway::Reporter;
use runaway::prelude::*;

use super::shrinking::shrink;
use crate::render::{TextureId, TextureOp};

#[derive(Clone, Copy)]
pub(super) struct Texture {
    pub id: miniquad::TextureId,
    /// How many times smaller it is than was asked. This is 1 unless the GPU has no texture so large.
    factor: u32,
}

impl From<miniquad::TextureId> for Texture {
    fn from(id: miniquad::TextureId) -> Texture {
        Texture { id, factor: 1 }
    }
}

impl Texture {
    /// The size by which quads measure it.
    pub fn size(self, gpu: &dyn RenderingBackend) -> UVec2 {
        UVec2::from(gpu.texture_size(self.id)) * self.factor
    }
}

pub(super) struct GpuTextures {
    /// The driver's texture for each of our ids.
    by_id: Vec<Option<Texture>>,
    /// This is bound for a batch that samples nothing.
    blank: Texture,
    longest_side: u32,
    reporter: Reporter,
}

impl GpuTextures {
    pub fn new(gpu: &mut dyn RenderingBackend) -> GpuTextures {
        let mut longest_side = 0;
        // SAFETY: `gpu` shows that OpenGL is ready on this thread, and the answer is one number.
        unsafe { gl::glGetIntegerv(gl::GL_MAX_TEXTURE_SIZE, &mut longest_side) };
        GpuTextures {
            by_id: Vec::new(),
            blank: gpu.new_texture_from_rgba8(1, 1, &[255; 4]).into(),
            // OpenGL promises this much.
            longest_side: longest_side.max(64) as u32,
            reporter: Reporter::default(),
        }
    }

    pub fn get(&self, id: Option<TextureId>) -> Texture {
        id.and_then(|id| self.by_id[id.0 as usize]).unwrap_or(self.blank)
    }

    pub fn apply(&mut self, op: &TextureOp, gpu: &mut dyn RenderingBackend) {
        match *op {
            TextureOp::Create(TextureId(id), size) => {
                let index = id as usize;
                if index >= self.by_id.len() {
                    self.by_id.resize(index + 1, None);
                }
                self.by_id[index] = Some(self.create(size, gpu));
            }
            TextureOp::Write { texture, at, size, ref pixels } => {
                let Texture { id, factor } = self.get(Some(texture));
                let (at, size, pixels) = if factor == 1 {
                    (at, size, Cow::from(pixels))
                } else {
                    let (at, size, pixels) = shrink(at, size, pixels, factor);
                    (at, size, Cow::from(pixels))
                };
                let [x, y] = at.as_ivec2().to_array();
                let [width, height] = size.as_ivec2().to_array();
                gpu.texture_update_part(id, x, y, width, height, pixels.as_flattened());
            }
            TextureOp::Delete(TextureId(id)) => {
                if let Some(texture) = self.by_id[id as usize].take() {
                    gpu.delete_texture(texture.id);
                }
                // Miniquad may think that the deleted texture is still bound; this makes it forget.
                gpu.commit_frame();
            }
        }
    }

    fn create(&self, size: UVec2, gpu: &mut dyn RenderingBackend) -> Texture {
        let factor = size.max_element().div_ceil(self.longest_side).next_power_of_two();
        if factor > 1 {
            self.reporter.warning(format_args!(
                "this GPU's textures have at most {} pixels a side, so a picture of {}×{} is drawn \
                 with less detail; cut it into smaller images",
                self.longest_side, size.x, size.y
            ));
        }
        let size = (size + factor - 1) / factor;
        // Only a material's shader reads outside a texture. WebGL 1 repeats no other sizes.
        let can_repeat = size.x.is_power_of_two() && size.y.is_power_of_two();
        let wrap = if can_repeat { TextureWrap::Repeat } else { TextureWrap::Clamp };
        let params = TextureParams { width: size.x, height: size.y, wrap, ..Default::default() };
        Texture { id: gpu.new_texture(TextureAccess::Static, TextureSource::Empty, params), factor }
    }
}
