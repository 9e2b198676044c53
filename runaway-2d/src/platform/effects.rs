//! Compiles cameras' shaders, each once for each version of its file.

use std::sync::Arc;

use macroquad::miniquad::{Pipeline, RenderingBackend, UniformDesc, UniformType};
use runaway::Reporter;

use super::pipeline::{Program, compile_program};
use crate::assets::Shader;
use crate::render::Effect;

const VERTEX: &str = "#version 100
    attribute vec4 corner;
    varying vec2 uv;
    void main() {
        uv = corner.xy;
        gl_Position = vec4(corner.xy * 2.0 - 1.0, 0.0, 1.0);
    }";

const OPACITY: &str = "runaway_opacity";

/// Gives the user's source a version and a precision, and applies the camera's opacity after it.
fn complete_source(source: &str) -> String {
    let extensions: Vec<_> =
        source.lines().filter(|line| line.trim().starts_with("#extension")).collect();
    let body: Vec<_> =
        source.lines().map(|line| if extensions.contains(&line) { "" } else { line }).collect();
    // An extension must come before any declaration. `#line` keeps the driver's numbers the file's.
    format!(
        "#version 100\n{}\n#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp float;\n#else\n\
         precision mediump float;\n#endif\n#define main runaway_main\n#line 1\n{}\n#undef main\n\
         uniform float {OPACITY};\nvoid main() {{ runaway_main(); gl_FragColor *= {OPACITY}; }}\n",
        extensions.join("\n"),
        body.join("\n"),
    )
}

struct Compiled {
    shader: Shader,
    /// It is `None` if the driver refused the shader.
    program: Option<Program>,
}

#[derive(Default)]
pub(super) struct Effects(Vec<Compiled>);

impl Effects {
    /// The pipeline for an effect. Its uniforms are those of the effect, and then the opacity.
    pub fn pipeline(
        &mut self,
        effect: &Effect,
        gpu: &mut dyn RenderingBackend,
    ) -> Option<Pipeline> {
        let is_same = |known: &&Compiled| Arc::ptr_eq(&known.shader.0, &effect.shader.0);
        if let Some(known) = self.0.iter().find(is_same) {
            return Some(known.program?.pipeline);
        }
        let program = compile(effect, gpu);
        self.0.push(Compiled { shader: effect.shader.clone(), program });
        Some(program?.pipeline)
    }

    /// Frees the programs whose assets have been replaced or removed.
    pub fn sweep(&mut self, gpu: &mut dyn RenderingBackend) {
        let unused = self.0.extract_if(.., |known| Arc::strong_count(&known.shader.0) == 1);
        for Program { shader, pipeline } in unused.filter_map(|known| known.program) {
            gpu.delete_pipeline(pipeline);
            gpu.delete_shader(shader);
        }
    }
}

fn compile(effect: &Effect, gpu: &mut dyn RenderingBackend) -> Option<Program> {
    let program = &effect.shader.0;
    let kinds =
        [UniformType::Float1, UniformType::Float2, UniformType::Float3, UniformType::Float4];
    let uniforms =
        program.uniforms.iter().map(|(name, len)| (name.as_str(), *len)).chain([(OPACITY, 1)]);
    let uniforms = uniforms.map(|(name, len)| UniformDesc::new(name, kinds[len - 1])).collect();
    let report = |error: String| {
        let path = effect.handle.path();
        Reporter::default().error(format_args!(
            "the shader `{path}` does not compile, so its camera draws plainly: {}",
            error.trim()
        ));
    };
    compile_program(gpu, VERTEX, &complete_source(&program.source), "canvas", uniforms)
        .map_err(report)
        .ok()
}
