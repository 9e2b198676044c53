//! Compiles shaders as they are first needed, each once for each version of its file.

use std::sync::Arc;

use macroquad::miniquad::{Pipeline, RenderingBackend};
use runaway::Reporter;

use super::pipeline::{Program, Recipe, compile, fragment_source};
use crate::assets::{Shader, ShaderUse};
use crate::render::{Blend, Effect};

/// The uniforms of every program for quads. A material's own follow.
const QUAD_UNIFORMS: [&str; 4] =
    ["runaway_x_axis", "runaway_y_axis", "runaway_origin", "runaway_texel_size"];

/// It covers the viewport, and reads from `texels` which corner it is.
const CAMERA_VERTEX: &str = "#version 100
    attribute vec4 texels;
    varying vec2 uv;
    void main() {
        float corner = floor(texels.x / 16384.0);
        uv = vec2(mod(corner, 2.0), floor(corner / 2.0));
        gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
    }";

const OPACITY: &str = "runaway_opacity";

/// What a program does besides running a user's shader.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Variant {
    pub blend: Blend,
    pub is_lit: bool,
}

struct Compiled {
    shader: Option<Shader>,
    variant: Variant,
    /// It is `None` if the driver refused the shader.
    program: Option<Program>,
}

impl Compiled {
    fn is_of(&self, effect: Option<&Effect>) -> bool {
        let address = |shader: &Shader| Arc::as_ptr(&shader.0);
        self.shader.as_ref().map(address) == effect.map(|effect| address(&effect.shader))
    }
}

pub(super) struct Programs(Vec<Compiled>);

impl Programs {
    pub fn new(gpu: &mut dyn RenderingBackend) -> runaway::Result<Programs> {
        let variant = Variant::default();
        let program = compile_for_quads(None, variant, gpu)
            .map_err(|error| format!("the graphics driver cannot draw: {error}"))?;
        Ok(Programs(vec![Compiled { shader: None, variant, program: Some(program) }]))
    }

    /// The pipeline for quads with no shader. It takes the picture and the light as its textures.
    pub fn plain(&mut self, variant: Variant, gpu: &mut dyn RenderingBackend) -> Pipeline {
        let first = self.0[0].program.map(|program| program.pipeline);
        self.get(None, variant, gpu).or(first).expect("the first program has compiled")
    }

    /// The pipeline for an effect, unless its shader does not compile. That of a camera takes the effect's
    /// values and then the opacity.
    pub fn get(
        &mut self,
        effect: Option<&Effect>,
        variant: Variant,
        gpu: &mut dyn RenderingBackend,
    ) -> Option<Pipeline> {
        let is_broken = |known: &Compiled| effect.is_some() && known.program.is_none();
        let mut same_shader = self.0.iter().filter(|known| known.is_of(effect));
        if let Some(known) = same_shader.find(|known| known.variant == variant || is_broken(known))
        {
            return Some(known.program?.pipeline);
        }
        let shader = effect.map(|effect| effect.shader.clone());
        let compiled = match &shader {
            Some(shader) if shader.0.usage == ShaderUse::Camera => compile_for_camera(shader, gpu),
            shader => compile_for_quads(shader.as_ref(), variant, gpu),
        };
        let program = compiled.map_err(|error| report(effect, error.trim())).ok();
        self.0.push(Compiled { shader, variant, program });
        Some(program?.pipeline)
    }

    /// Frees the programs whose assets have been replaced or removed.
    pub fn sweep(&mut self, gpu: &mut dyn RenderingBackend) {
        let is_unused = |shader: &&Shader| {
            let others = self.0.iter().filter_map(|known| known.shader.as_ref());
            let variants = others.filter(|other| Arc::ptr_eq(&other.0, &shader.0)).count();
            Arc::strong_count(&shader.0) == variants
        };
        let unused: Vec<bool> =
            self.0.iter().map(|known| known.shader.as_ref().filter(is_unused).is_some()).collect();
        let mut unused = unused.into_iter();
        for known in self.0.extract_if(.., |_| unused.next() == Some(true)) {
            if let Some(program) = known.program {
                program.delete(gpu);
            }
        }
    }
}

fn report(effect: Option<&Effect>, error: &str) {
    let Some(effect) = effect else {
        return Reporter::default().error(format_args!("the graphics driver cannot draw: {error}"));
    };
    let user = match effect.shader.0.usage {
        ShaderUse::Camera => "its camera draws",
        ShaderUse::Material => "its entities are drawn",
    };
    let path = effect.handle.path();
    Reporter::default()
        .error(format_args!("the shader `{path}` does not compile, so {user} plainly: {error}"));
}

fn uniforms_of(shader: &Shader) -> impl Iterator<Item = (&str, usize)> {
    shader.0.uniforms.iter().map(|(name, len)| (name.as_str(), *len))
}

fn compile_for_quads(
    material: Option<&Shader>,
    variant: Variant,
    gpu: &mut dyn RenderingBackend,
) -> Result<Program, String> {
    let lit = if variant.is_lit { "#define RUNAWAY_LIT\n" } else { "" };
    let shaded = if material.is_some() { "#define RUNAWAY_SHADED\n" } else { "" };
    let vertex = format!("#version 100\n{lit}{shaded}{}", include_str!("quad.vert"));
    let ours = format!(
        "#extension GL_OES_standard_derivatives : enable\n{lit}{shaded}{}",
        include_str!("quad.frag")
    );
    let users = material.map_or("", |shader| &shader.0.source);
    let fragment = fragment_source(&ours, users) + include_str!("quad_main.frag");
    let mut textures = vec!["runaway_image", "runaway_light"];
    let mut uniforms = QUAD_UNIFORMS.map(|name| (name, 2)).to_vec();
    if let Some(shader) = material {
        textures.extend(shader.0.textures.iter().map(String::as_str));
        uniforms.extend(uniforms_of(shader));
    }
    let blend = variant.blend;
    compile(Recipe { vertex: &vertex, fragment: &fragment, textures, uniforms, blend }, gpu)
}

/// Applies the camera's opacity after the user's `main`.
fn compile_for_camera(shader: &Shader, gpu: &mut dyn RenderingBackend) -> Result<Program, String> {
    let fragment = format!(
        "{}#undef main\nuniform float {OPACITY};\n\
         void main() {{ runaway_main(); gl_FragColor *= {OPACITY}; }}\n",
        fragment_source("#define main runaway_main", &shader.0.source)
    );
    let recipe = Recipe {
        vertex: CAMERA_VERTEX,
        fragment: &fragment,
        textures: vec!["canvas"],
        uniforms: uniforms_of(shader).chain([(OPACITY, 1)]).collect(),
        blend: Blend::Normal,
    };
    compile(recipe, gpu)
}
