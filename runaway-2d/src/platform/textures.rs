//! Makes, fills and deletes the GPU's textures, as each frame asks.

use macroquad::miniquad::{
    self, RenderingBackend, TextureAccess, TextureParams, TextureSource, TextureWrap,
};

use crate::render::{TextureId, TextureOp};

pub(super) struct GpuTextures {
    /// The driver's texture for each of our ids.
    by_id: Vec<Option<miniquad::TextureId>>,
    /// This is bound for a batch that samples nothing.
    blank: miniquad::TextureId,
}

impl GpuTextures {
    pub fn new(gpu: &mut dyn RenderingBackend) -> GpuTextures {
        GpuTextures { by_id: Vec::new(), blank: gpu.new_texture_from_rgba8(1, 1, &[255; 4]) }
    }

    pub fn get(&self, id: Option<TextureId>) -> miniquad::TextureId {
        id.and_then(|id| self.by_id[id.0 as usize]).unwrap_or(self.blank)
    }

    pub fn apply(&mut self, op: &TextureOp, gpu: &mut dyn RenderingBackend) {
        match *op {
            TextureOp::Create(TextureId(id), size) => {
                let index = id as usize;
                if index >= self.by_id.len() {
                    self.by_id.resize(index + 1, None);
                }
                // Only a material's shader reads outside a texture. WebGL 1 repeats no other sizes.
                let can_repeat = size.x.is_power_of_two() && size.y.is_power_of_two();
                let wrap = if can_repeat { TextureWrap::Repeat } else { TextureWrap::Clamp };
                let params =
                    TextureParams { width: size.x, height: size.y, wrap, ..Default::default() };
                let texture = gpu.new_texture(TextureAccess::Static, TextureSource::Empty, params);
                self.by_id[index] = Some(texture);
            }
            TextureOp::Write { texture, at, size, ref pixels } => {
                let texture = self.get(Some(texture));
                let [x, y] = at.as_ivec2().to_array();
                let [width, height] = size.as_ivec2().to_array();
                gpu.texture_update_part(texture, x, y, width, height, pixels.as_flattened());
            }
            TextureOp::Delete(TextureId(id)) => {
                if let Some(texture) = self.by_id[id as usize].take() {
                    gpu.delete_texture(texture);
                }
                // Miniquad may think that the deleted texture is still bound; this makes it forget.
                gpu.commit_frame();
            }
        }
    }
}
