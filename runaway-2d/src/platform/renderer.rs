//! Submits a [`Frame`] to the GPU, through a pipeline of our own beside macroquad's.
//!
//! Macroquad keeps a large buffer for each of its draw calls, so only direct calls go through it.
#![allow(unsafe_code)]

use std::ops::Range;
use std::sync::PoisonError;

use macroquad::camera::{set_camera, set_default_camera};
use macroquad::material::{Material, gl_use_default_material, gl_use_material};
use macroquad::miniquad::{
    self, BufferId, BufferSource, BufferType, BufferUsage, PassAction, Pipeline, RenderingBackend,
    TextureAccess, TextureParams, TextureSource, UniformsSource,
};
use macroquad::texture::{RenderTarget, RenderTargetParams, render_target_ex};
use runaway::prelude::*;

use super::effects::Effects;
use super::pipeline::{Uniforms, Vertex, direct_material, quad_pipeline, vertices};
use crate::base::{Color, Rect};
use crate::render::{
    Batch, Content, Frame, Pass, QUADS_PER_BUFFER, Quad, Style, TextureId, TextureOp,
};

/// `work` must not call macroquad.
fn with_gpu<R>(work: impl FnOnce(&mut dyn RenderingBackend) -> R) -> R {
    // SAFETY: this runs on the window's thread, and nothing else reaches macroquad's context while
    // the reference lives.
    work(unsafe { macroquad::window::get_internal_gl() }.quad_context)
}

#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn prefetch(quads: &[Quad], place: u32) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address is harmless.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let quad = quads.as_ptr().wrapping_add(place as usize).cast::<i8>();
        _mm_prefetch::<_MM_HINT_T0>(quad);
        _mm_prefetch::<_MM_HINT_T0>(quad.wrapping_add(size_of::<Quad>() - 1));
    }
}

/// Where quads go, and how the world lands there.
struct Surface {
    canvas: Option<RenderTarget>,
    /// Left, bottom, width and height: OpenGL counts from the bottom.
    viewport: (i32, i32, i32, i32),
    to_clip: Affine2,
}

impl Surface {
    fn new(area: Rect, to_window: Affine2, window: UVec2, canvas: Option<RenderTarget>) -> Surface {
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

    fn begin(&self, gpu: &mut dyn RenderingBackend, action: PassAction) {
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

pub(super) struct Renderer {
    pipeline: Pipeline,
    effects: Effects,
    direct_material: Material,
    indices: BufferId,
    /// Each is filled once a frame, so that none is rewritten while the GPU reads it.
    buffers: Vec<BufferId>,
    /// The one quad that puts a canvas on the window.
    composite: BufferId,
    staging: Vec<[Vertex; 4]>,
    /// By our id.
    textures: Vec<Option<miniquad::TextureId>>,
    /// Bound for a batch that samples nothing.
    blank: miniquad::TextureId,
    /// Those that the last frame used.
    canvases: Vec<(UVec2, RenderTarget)>,
}

fn vertex_buffer(gpu: &mut dyn RenderingBackend, quads: usize) -> BufferId {
    gpu.new_buffer(
        BufferType::VertexBuffer,
        BufferUsage::Stream,
        BufferSource::empty::<[Vertex; 4]>(quads),
    )
}

impl Renderer {
    pub fn new() -> runaway::Result<Renderer> {
        let direct_material = direct_material()?;
        let triangles = |quad: usize| [0, 1, 2, 0, 2, 3].map(|corner| (quad * 4 + corner) as u16);
        let indices: Vec<u16> = (0..QUADS_PER_BUFFER).flat_map(triangles).collect();
        with_gpu(|gpu| {
            Ok(Renderer {
                pipeline: quad_pipeline(gpu)?,
                effects: Effects::default(),
                direct_material,
                indices: gpu.new_buffer(
                    BufferType::IndexBuffer,
                    BufferUsage::Immutable,
                    BufferSource::slice(&indices),
                ),
                buffers: Vec::new(),
                composite: vertex_buffer(gpu, 1),
                staging: Vec::new(),
                textures: Vec::new(),
                blank: gpu.new_texture_from_rgba8(1, 1, &[255; 4]),
                canvases: Vec::new(),
            })
        })
    }

    pub fn submit(&mut self, frame: &Frame, window: UVec2) {
        with_gpu(|gpu| {
            frame.texture_ops.iter().for_each(|op| self.apply(op, gpu));
            self.effects.sweep(gpu);
            self.upload(frame, gpu);
        });
        let mut spare = std::mem::take(&mut self.canvases);
        for pass in frame.passes() {
            let canvas =
                pass.has_canvas().then(|| self.canvas(pass.area().size().as_uvec2(), &mut spare));
            let surface = Surface::new(pass.area(), pass.data.world_to_window, window, canvas);
            if surface.canvas.is_some() {
                with_gpu(|gpu| {
                    surface.begin(gpu, PassAction::clear_color(0.0, 0.0, 0.0, 0.0));
                    gpu.end_render_pass();
                });
            }
            self.draw_batches(pass.batches, &surface);
            if let Some(canvas) = &surface.canvas {
                self.composite(pass, canvas.texture.raw_miniquad_id(), window);
            }
        }
    }

    fn apply(&mut self, op: &TextureOp, gpu: &mut dyn RenderingBackend) {
        match *op {
            TextureOp::Create(TextureId(id), size) => {
                let params = TextureParams { width: size.x, height: size.y, ..Default::default() };
                self.textures.resize(self.textures.len().max(id as usize + 1), None);
                self.textures[id as usize] =
                    Some(gpu.new_texture(TextureAccess::Static, TextureSource::Empty, params));
            }
            TextureOp::Write { texture, at, size, ref pixels } => {
                let (at, size) = (at.as_ivec2(), size.as_ivec2());
                gpu.texture_update_part(
                    self.texture(Some(texture)),
                    at.x,
                    at.y,
                    size.x,
                    size.y,
                    pixels.as_flattened(),
                );
            }
            TextureOp::Delete(TextureId(id)) => {
                self.textures[id as usize]
                    .take()
                    .into_iter()
                    .for_each(|texture| gpu.delete_texture(texture));
                // Miniquad may think that the deleted texture is still bound; this makes it forget.
                gpu.commit_frame();
            }
        }
    }

    fn texture(&self, id: Option<TextureId>) -> miniquad::TextureId {
        id.and_then(|id| self.textures[id.0 as usize]).unwrap_or(self.blank)
    }

    fn upload(&mut self, frame: &Frame, gpu: &mut dyn RenderingBackend) {
        for (number, places) in frame.drawn.chunks(QUADS_PER_BUFFER).enumerate() {
            if number == self.buffers.len() {
                self.buffers.push(vertex_buffer(gpu, QUADS_PER_BUFFER));
            }
            self.staging.clear();
            self.staging.extend(places.iter().enumerate().map(|(done, &place)| {
                // In a y-sorted layer the quads lie in no order that the processor could guess.
                places.get(done + 24).into_iter().for_each(|&soon| prefetch(&frame.quads, soon));
                vertices(&frame.quads[place as usize])
            }));
            gpu.buffer_update(self.buffers[number], BufferSource::slice(&self.staging));
        }
    }

    /// Cameras of one size share a canvas, since each is done with it before the next starts.
    fn canvas(&mut self, size: UVec2, spare: &mut Vec<(UVec2, RenderTarget)>) -> RenderTarget {
        self.canvases.extend(spare.extract_if(.., |(other, _)| *other == size));
        let known = self
            .canvases
            .iter()
            .find(|(other, _)| *other == size)
            .map(|(_, canvas)| canvas.clone());
        known.unwrap_or_else(|| {
            let canvas = render_target_ex(size.x, size.y, RenderTargetParams::default());
            self.canvases.push((size, canvas.clone()));
            canvas
        })
    }

    fn draw_batches(&self, batches: &[Batch], surface: &Surface) {
        let is_direct = |batch: &Batch| matches!(batch.content, Content::Direct(_));
        for run in batches.chunk_by(|a, b| is_direct(a) == is_direct(b)) {
            if is_direct(&run[0]) {
                self.call_macroquad(run, surface);
                continue;
            }
            with_gpu(|gpu| {
                surface.begin(gpu, PassAction::Nothing);
                gpu.apply_pipeline(&self.pipeline);
                for Batch { range, content } in run {
                    let Content::Quads(texture) = *content else { continue };
                    let (buffer, first) =
                        (range.start / QUADS_PER_BUFFER, range.start % QUADS_PER_BUFFER);
                    self.draw(
                        gpu,
                        self.buffers[buffer],
                        first..first + range.len(),
                        self.texture(texture),
                        surface,
                    );
                }
                gpu.end_render_pass();
            });
        }
    }

    fn draw(
        &self,
        gpu: &mut dyn RenderingBackend,
        buffer: BufferId,
        quads: Range<usize>,
        texture: miniquad::TextureId,
        surface: &Surface,
    ) {
        let texel_size = UVec2::from(gpu.texture_size(texture)).as_vec2().recip().to_array();
        gpu.apply_bindings_from_slice(&[buffer], self.indices, &[texture]);
        gpu.apply_uniforms(UniformsSource::table(&Uniforms {
            to_clip: surface.to_clip.to_cols_array(),
            texel_size,
        }));
        gpu.draw(quads.start as i32 * 6, quads.len() as i32 * 6, 1);
    }

    fn call_macroquad(&self, calls: &[Batch], surface: &Surface) {
        set_camera(surface);
        for batch in calls {
            let Content::Direct(call) = &batch.content else { continue };
            gl_use_material(&self.direct_material);
            let call = call.lock().unwrap_or_else(PoisonError::into_inner).take();
            call.into_iter().for_each(|call| call());
        }
        gl_use_default_material();
        // This also makes macroquad draw what it has gathered.
        set_default_camera();
    }

    fn composite(&mut self, pass: Pass, canvas: miniquad::TextureId, window: UVec2) {
        let area = pass.area();
        let surface = Surface::new(area, Affine2::IDENTITY, window, None);
        let mut corners = area.corners();
        // The canvas's first row is its bottom one.
        corners.reverse();
        let quad = Quad {
            corners,
            entity: Entity::DEAD,
            texels: [0, 0, area.w as u16, area.h as u16],
            texture: TextureId(0),
            color: Color::WHITE.with_alpha(pass.data.placed.camera.opacity).to_bytes(),
            style: Style::Pixelated,
        };
        with_gpu(|gpu| {
            gpu.buffer_update(self.composite, BufferSource::slice(&[vertices(&quad)]));
            let effect = pass.data.effect.as_ref();
            let shaded = effect
                .and_then(|effect| Some((self.effects.pipeline(effect, gpu)?, &effect.values)));
            surface.begin(gpu, PassAction::Nothing);
            if let Some((pipeline, values)) = shaded {
                let values = [values, &[f32::from(quad.color[3]) / 255.0][..]].concat();
                gpu.apply_pipeline(&pipeline);
                gpu.apply_bindings_from_slice(&[self.composite], self.indices, &[canvas]);
                gpu.apply_uniforms_from_bytes(values.as_ptr().cast(), size_of_val(&values[..]));
                gpu.draw(0, 6, 1);
            } else {
                gpu.apply_pipeline(&self.pipeline);
                self.draw(gpu, self.composite, 0..1, canvas, &surface);
            }
            gpu.end_render_pass();
        });
    }
}
