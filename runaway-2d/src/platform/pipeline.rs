//! The shader, the vertex format and the blending by which all quads are drawn.
//!
//! Everything blends with premultiplied alpha, which is what makes a picture drawn through a canvas
//! the same as one drawn directly.

use macroquad::material::{Material, MaterialParams, load_material};
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Equation, Pipeline, PipelineParams,
    RenderingBackend, ShaderError, ShaderId, ShaderMeta, ShaderSource, UniformBlockLayout,
    UniformDesc, UniformType, VertexAttribute, VertexFormat,
};

use crate::render::Quad;

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Vertex {
    position: [f32; 2],
    texels: [u16; 4],
    color: [u8; 4],
    corner: [u8; 4],
}

#[inline(always)]
pub(super) fn vertices(quad: &Quad) -> [Vertex; 4] {
    let vertex = |corner: usize, x, y| Vertex {
        position: quad.corners[corner].to_array(),
        texels: quad.texels,
        color: quad.color,
        corner: [x, y, quad.style as u8, 0],
    };
    [vertex(0, 0, 0), vertex(1, 1, 0), vertex(2, 1, 1), vertex(3, 0, 1)]
}

#[repr(C)]
pub(super) struct Uniforms {
    /// From the world to the viewport's −1 to 1.
    pub to_clip: [f32; 6],
    pub texel_size: [f32; 2],
}

fn blend(source: BlendFactor) -> Option<BlendState> {
    Some(BlendState::new(
        Equation::Add,
        source,
        BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
    ))
}

pub(super) fn quad_pipeline(gpu: &mut dyn RenderingBackend) -> runaway::Result<Pipeline> {
    let uniforms = ["x_axis", "y_axis", "origin", "texel_size"]
        .map(|name| UniformDesc::new(name, UniformType::Float2));
    let vertex = include_str!("quad.vert");
    let fragment = include_str!("quad.frag");
    let program = compile_program(gpu, vertex, fragment, "image", uniforms.into())
        .map_err(|error| format!("the graphics driver cannot draw: {error}"))?;
    Ok(program.pipeline)
}

/// A compiled shader, and the pipeline that runs it with our vertices and blending.
#[derive(Clone, Copy)]
pub(super) struct Program {
    pub shader: ShaderId,
    pub pipeline: Pipeline,
}

/// The error is the driver's message. `image` is the name of the shader's one texture.
pub(super) fn compile_program(
    gpu: &mut dyn RenderingBackend,
    vertex: &str,
    fragment: &str,
    image: &str,
    uniforms: Vec<UniformDesc>,
) -> Result<Program, String> {
    let meta = ShaderMeta { images: vec![image.into()], uniforms: UniformBlockLayout { uniforms } };
    let shader = gpu.new_shader(ShaderSource::Glsl { vertex, fragment }, meta).map_err(
        |error| match error {
            ShaderError::CompilationError { error_message, .. }
            | ShaderError::LinkError(error_message) => error_message,
            other => other.to_string(),
        },
    )?;
    let attributes = [
        VertexAttribute::new("position", VertexFormat::Float2),
        VertexAttribute::new("texels", VertexFormat::Short4),
        VertexAttribute::new("color", VertexFormat::Byte4),
        VertexAttribute::new("corner", VertexFormat::Byte4),
    ];
    let params = PipelineParams { color_blend: blend(BlendFactor::One), ..Default::default() };
    let pipeline = gpu.new_pipeline(&[BufferLayout::default()], &attributes, shader, params);
    Ok(Program { shader, pipeline })
}

/// Macroquad's own way of drawing, but leaving the right alpha behind in a canvas.
pub(super) fn direct_material() -> runaway::Result<Material> {
    let vertex = "#version 100
        attribute vec3 position;
        attribute vec2 texcoord;
        attribute vec4 color0;
        uniform mat4 Model;
        uniform mat4 Projection;
        varying mediump vec2 point;
        varying lowp vec4 tint;
        void main() {
            point = texcoord;
            tint = color0 / 255.0;
            gl_Position = Projection * Model * vec4(position, 1.0);
        }";
    let fragment = "#version 100
        uniform sampler2D Texture;
        varying mediump vec2 point;
        varying lowp vec4 tint;
        void main() { gl_FragColor = texture2D(Texture, point) * tint; }";
    let pipeline_params = PipelineParams {
        color_blend: blend(BlendFactor::Value(BlendValue::SourceAlpha)),
        alpha_blend: blend(BlendFactor::One),
        ..Default::default()
    };
    let params = MaterialParams { pipeline_params, ..Default::default() };
    Ok(load_material(ShaderSource::Glsl { vertex, fragment }, params)?)
}
