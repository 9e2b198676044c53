//! The vertex format and the blending by which all quads are drawn.
//!
//! Everything blends with premultiplied alpha, which is what makes a picture drawn through a canvas
//! the same as one drawn directly.

use macroquad::material::{Material, MaterialParams, load_material};
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Equation, Pipeline, PipelineParams,
    RenderingBackend, ShaderError, ShaderId, ShaderMeta, ShaderSource, UniformBlockLayout,
    UniformDesc, UniformType, VertexAttribute, VertexFormat,
};

use crate::render::Blend;

fn over(source: BlendFactor) -> Option<BlendState> {
    let uncovered = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    Some(BlendState::new(Equation::Add, source, uncovered))
}

fn blending(blend: Blend) -> PipelineParams {
    let sum = |source, destination| Some(BlendState::new(Equation::Add, source, destination));
    let (color_blend, alpha_blend) = match blend {
        Blend::Normal | Blend::Add => (over(BlendFactor::One), None),
        // Where a canvas is empty there is nothing to multiply, so it stays empty.
        Blend::Multiply => (
            over(BlendFactor::Value(BlendValue::DestinationColor)),
            sum(BlendFactor::Zero, BlendFactor::One),
        ),
        Blend::Screen => (
            sum(BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceColor)),
            sum(BlendFactor::Zero, BlendFactor::One),
        ),
    };
    PipelineParams { color_blend, alpha_blend, ..Default::default() }
}

/// Puts a version and a precision before `before`, and then a user's source, whose lines keep their
/// numbers in the driver's messages.
pub(super) fn fragment_source(before: &str, users: &str) -> String {
    let is_extension = |line: &&str| line.trim().starts_with("#extension");
    let extensions: Vec<_> = before.lines().chain(users.lines()).filter(is_extension).collect();
    let code = |source: &str| {
        let lines = source.lines().map(|line| if is_extension(&line) { "" } else { line });
        lines.collect::<Vec<_>>().join("\n")
    };
    // An extension must come before any declaration.
    format!(
        "#version 100\n{}\n#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp float;\n#else\n\
         precision mediump float;\n#endif\n{}\n#line 1\n{}\n",
        extensions.join("\n"),
        code(before),
        code(users),
    )
}

/// A program's sources, and what it is given.
pub(super) struct Recipe<'a> {
    pub vertex: &'a str,
    pub fragment: &'a str,
    pub textures: Vec<&'a str>,
    /// The name of each, and how many numbers it holds.
    pub uniforms: Vec<(&'a str, usize)>,
    pub blend: Blend,
}

/// A compiled shader, and the pipeline that runs it with our vertices and blending.
#[derive(Clone, Copy)]
pub(super) struct Program {
    pub shader: ShaderId,
    pub pipeline: Pipeline,
}

impl Program {
    pub fn delete(self, gpu: &mut dyn RenderingBackend) {
        gpu.delete_pipeline(self.pipeline);
        gpu.delete_shader(self.shader);
    }
}

/// The error is the driver's message.
pub(super) fn compile(recipe: Recipe, gpu: &mut dyn RenderingBackend) -> Result<Program, String> {
    let Recipe { vertex, fragment, textures, uniforms, blend } = recipe;
    let kinds =
        [UniformType::Float1, UniformType::Float2, UniformType::Float3, UniformType::Float4];
    let uniforms = uniforms.iter().map(|&(name, len)| UniformDesc::new(name, kinds[len - 1]));
    let meta = ShaderMeta {
        images: textures.into_iter().map(String::from).collect(),
        uniforms: UniformBlockLayout { uniforms: uniforms.collect() },
    };
    let shader = gpu.new_shader(ShaderSource::Glsl { vertex, fragment }, meta).map_err(
        |error| match error {
            ShaderError::CompilationError { error_message, .. }
            | ShaderError::LinkError(error_message) => error_message,
            other => other.to_string(),
        },
    )?;
    let attributes = [
        VertexAttribute::with_buffer("position", VertexFormat::Float2, 0),
        VertexAttribute::with_buffer("color", VertexFormat::Byte4, 1),
        VertexAttribute::with_buffer("texels", VertexFormat::Short4, 2),
        VertexAttribute::with_buffer("flash", VertexFormat::Byte4, 2),
    ];
    let buffers = [(); 3].map(|()| BufferLayout::default());
    let pipeline = gpu.new_pipeline(&buffers, &attributes, shader, blending(blend));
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
        color_blend: over(BlendFactor::Value(BlendValue::SourceAlpha)),
        alpha_blend: over(BlendFactor::One),
        ..Default::default()
    };
    let params = MaterialParams { pipeline_params, ..Default::default() };
    Ok(load_material(ShaderSource::Glsl { vertex, fragment }, params)?)
}
