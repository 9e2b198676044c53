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
    UniformsSource,
};
use runaway::prelude::*;

use super::effects::Effects;
use super::pipeline::{Uniforms, Vertex, direct_material, quad_pipeline, vertices};
use super::surface::{Canvases, Surface};
use super::textures::GpuTextures;
use crate::base::Color;
use crate::render::{Batch, Content, Frame, Pass, QUADS_PER_BUFFER, Quad, Style, TextureId};

/// How many quads ahead of the one that is being copied are fetched into the cache.
const PREFETCH_DISTANCE: usize = 24;

/// Lends out the GPU. `work` must not call macroquad.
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
    textures: GpuTextures,
    canvases: Canvases,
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
                textures: GpuTextures::new(gpu),
                canvases: Canvases::default(),
            })
        })
    }

    pub fn submit(&mut self, frame: &Frame, window: UVec2) {
        with_gpu(|gpu| {
            for op in &frame.texture_ops {
                self.textures.apply(op, gpu);
            }
            self.effects.sweep(gpu);
            self.upload(frame, gpu);
        });
        for pass in frame.passes() {
            let canvas =
                pass.has_canvas().then(|| self.canvases.get(pass.area().size().as_uvec2()));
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
        self.canvases.finish_frame();
    }

    fn upload(&mut self, frame: &Frame, gpu: &mut dyn RenderingBackend) {
        for (number, places) in frame.drawn.chunks(QUADS_PER_BUFFER).enumerate() {
            if number == self.buffers.len() {
                self.buffers.push(vertex_buffer(gpu, QUADS_PER_BUFFER));
            }
            self.staging.clear();
            self.staging.extend(places.iter().enumerate().map(|(done, &place)| {
                // In a y-sorted layer the quads lie in no order that the processor could guess.
                if let Some(&soon) = places.get(done + PREFETCH_DISTANCE) {
                    prefetch(&frame.quads, soon);
                }
                vertices(&frame.quads[place as usize])
            }));
            gpu.buffer_update(self.buffers[number], BufferSource::slice(&self.staging));
        }
    }

    fn draw_batches(&self, batches: &[Batch], surface: &Surface) {
        let is_direct = |batch: &Batch| matches!(batch.content, Content::Direct(_));
        for run in batches.chunk_by(|a, b| is_direct(a) == is_direct(b)) {
            if is_direct(&run[0]) {
                self.call_macroquad(run, surface);
            } else {
                with_gpu(|gpu| self.draw_quad_batches(gpu, run, surface));
            }
        }
    }

    fn draw_quad_batches(
        &self,
        gpu: &mut dyn RenderingBackend,
        batches: &[Batch],
        surface: &Surface,
    ) {
        surface.begin(gpu, PassAction::Nothing);
        gpu.apply_pipeline(&self.pipeline);
        for Batch { range, content } in batches {
            let Content::Quads(texture) = *content else { continue };
            let buffer = self.buffers[range.start / QUADS_PER_BUFFER];
            let first = range.start % QUADS_PER_BUFFER;
            self.draw(gpu, buffer, first..first + range.len(), self.textures.get(texture), surface);
        }
        gpu.end_render_pass();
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
            if let Some(call) = call {
                call();
            }
        }
        gl_use_default_material();
        // This also makes macroquad draw what it has gathered.
        set_default_camera();
    }

    /// Draws a camera's finished canvas on the window, with its opacity and its shader.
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
                let [.., opacity] = quad.color;
                let mut values = values.clone();
                values.push(f32::from(opacity) / 255.0);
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
