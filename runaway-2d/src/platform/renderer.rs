//! Submits a [`Frame`] to the GPU, through a pipeline of our own beside macroquad's.
//!
//! Macroquad keeps a large buffer for each of its draw calls, so only direct calls go through it.
#![allow(unsafe_code)]

use std::sync::PoisonError;

use macroquad::camera::{set_camera, set_default_camera};
use macroquad::material::{Material, gl_use_default_material, gl_use_material};
use macroquad::miniquad::{PassAction, Pipeline, RenderingBackend, TextureId};
use runaway::prelude::*;

use super::buffers::{Buffers, Mesh};
use super::pipeline::direct_material;
use super::programs::{Programs, Variant};
use super::surface::{Canvases, Surface};
use super::textures::{GpuTextures, Texture};
use crate::base::Color;
use crate::render::{Batch, Binding, Content, Fill, Frame, Pass, Quads, Texels};

/// Lends out the GPU. `work` must not call macroquad.
fn with_gpu<R>(work: impl FnOnce(&mut dyn RenderingBackend) -> R) -> R {
    // SAFETY: this runs on the window's thread, and nothing else reaches macroquad's context while
    // the reference lives.
    work(unsafe { macroquad::window::get_internal_gl() }.quad_context)
}

/// Draws some quads with a pipeline, and the textures and the numbers of the uniforms that it takes.
fn draw(
    gpu: &mut dyn RenderingBackend,
    pipeline: Pipeline,
    mesh: Mesh,
    textures: &[TextureId],
    uniforms: &[f32],
) {
    gpu.apply_pipeline(&pipeline);
    gpu.apply_bindings_from_slice(&mesh.vertices, mesh.indices, textures);
    gpu.apply_uniforms_from_bytes(uniforms.as_ptr().cast(), size_of_val(uniforms));
    gpu.draw(mesh.quads.start as i32 * 6, mesh.quads.len() as i32 * 6, 1);
}

/// The uniforms that every program for quads starts with.
fn quad_uniforms(gpu: &dyn RenderingBackend, surface: &Surface, picture: Texture) -> Vec<f32> {
    let texel_size = picture.size(gpu).as_vec2().recip();
    [&surface.to_clip.to_cols_array()[..], &texel_size.to_array()].concat()
}

/// What the batches of one pass, or of its light map, are drawn on and with.
struct Target<'a> {
    frame: &'a Frame,
    surface: &'a Surface,
    light_map: Option<TextureId>,
}

pub(super) struct Renderer {
    programs: Programs,
    direct_material: Material,
    buffers: Buffers,
    textures: GpuTextures,
    canvases: Canvases,
    light_maps: Canvases,
}

impl Renderer {
    pub fn new() -> runaway::Result<Renderer> {
        let direct_material = direct_material()?;
        with_gpu(|gpu| {
            Ok(Renderer {
                programs: Programs::new(gpu)?,
                direct_material,
                buffers: Buffers::new(gpu),
                textures: GpuTextures::new(gpu),
                canvases: Canvases::default(),
                light_maps: Canvases::default(),
            })
        })
    }

    pub fn submit(&mut self, frame: &Frame, window: UVec2) {
        with_gpu(|gpu| {
            for op in &frame.texture_ops {
                self.textures.apply(op, gpu);
            }
            self.programs.sweep(gpu);
            self.buffers.upload(frame, gpu);
        });
        for pass in frame.passes() {
            self.draw_pass(frame, pass, window);
        }
        self.canvases.finish_frame();
        self.light_maps.finish_frame();
    }

    fn draw_pass(&mut self, frame: &Frame, pass: Pass, window: UVec2) {
        let size = pass.area().size().as_uvec2();
        let surface_of =
            |canvas| Surface::new(pass.area(), pass.data.world_to_window, window, canvas);
        let light_map = pass.data.ambient.and_then(|ambient| {
            let surface = &surface_of(Some(self.light_maps.get(size)));
            with_gpu(|gpu| surface.clear(gpu, ambient.with_alpha(1.0)));
            self.draw_batches(pass.light_batches, &Target { frame, surface, light_map: None });
            surface.texture()
        });
        let surface = &surface_of(pass.has_canvas().then(|| self.canvases.get(size)));
        if surface.canvas.is_some() {
            with_gpu(|gpu| surface.clear(gpu, Color::rgba(0.0, 0.0, 0.0, 0.0)));
        }
        self.draw_batches(pass.batches, &Target { frame, surface, light_map });
        if let Some(canvas) = surface.texture() {
            with_gpu(|gpu| self.composite(gpu, pass, canvas, window));
        }
    }

    fn draw_batches(&mut self, batches: &[Batch], target: &Target) {
        let is_direct = |batch: &Batch| matches!(batch.content, Content::Direct(_));
        for run in batches.chunk_by(|a, b| is_direct(a) == is_direct(b)) {
            if is_direct(&run[0]) {
                self.call_macroquad(run, target.surface);
                continue;
            }
            with_gpu(|gpu| {
                target.surface.begin(gpu, PassAction::Nothing);
                for Batch { range, content } in run {
                    if let Content::Quads(binding) = *content {
                        self.draw_quads(gpu, self.buffers.batch(range), binding, target);
                    }
                }
                gpu.end_render_pass();
            });
        }
    }

    fn draw_quads(
        &mut self,
        gpu: &mut dyn RenderingBackend,
        mesh: Mesh,
        binding: Binding,
        target: &Target,
    ) {
        let variant = Variant { blend: binding.blend(), is_lit: binding.is_lit() };
        let picture = self.textures.get(binding.texture());
        let mut textures = vec![picture.id, target.light_map.unwrap_or(picture.id)];
        let mut uniforms = quad_uniforms(gpu, target.surface, picture);
        let material = binding.material().map(|place| &target.frame.materials[place]);
        let shaded = material.and_then(|material| {
            let pipeline = self.programs.get(Some(material), variant, gpu)?;
            textures.extend(material.textures.iter().map(|&id| self.textures.get(Some(id)).id));
            uniforms.extend(&material.values);
            Some(pipeline)
        });
        let pipeline = shaded.unwrap_or_else(|| self.programs.plain(variant, gpu));
        draw(gpu, pipeline, mesh, &textures, &uniforms);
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
    fn composite(
        &mut self,
        gpu: &mut dyn RenderingBackend,
        pass: Pass,
        canvas: TextureId,
        window: UVec2,
    ) {
        let area = pass.area();
        let surface = Surface::new(area, Affine2::IDENTITY, window, None);
        let mut corners = area.corners();
        // The canvas's first row is its bottom one.
        corners.reverse();
        let texels = Texels::new(UVec2::ZERO, area.size().as_uvec2()).with(Texels::PIXELATED);
        let color = Color::WHITE.with_alpha(pass.data.placed.camera.opacity).to_bytes();
        let mut quad = Quads::default();
        quad.push(corners, [color; 4], Fill { texels, ..Fill::PLAIN });
        let mesh = self.buffers.single(&quad, gpu);
        let variant = Variant::default();
        let shaded = pass.data.effect.as_ref().and_then(|effect| {
            let pipeline = self.programs.get(Some(effect), variant, gpu)?;
            Some((pipeline, [&effect.values[..], &[f32::from(color[3]) / 255.0]].concat()))
        });
        let (pipeline, uniforms) = shaded.unwrap_or_else(|| {
            (self.programs.plain(variant, gpu), quad_uniforms(gpu, &surface, canvas.into()))
        });
        surface.begin(gpu, PassAction::Nothing);
        draw(gpu, pipeline, mesh, &[canvas, canvas], &uniforms);
        gpu.end_render_pass();
    }
}
