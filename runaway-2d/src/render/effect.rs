//! Matches the values of a camera or a material to its shader's uniforms.

use std::collections::BTreeMap;

use runaway::{Reporter, did_you_mean};

use super::textures::TextureId;
use crate::assets::{Assets, Handle, Shader, ShaderUse, Uniform};

/// A shader, and what to give it in one pass or batch.
pub(crate) struct Effect {
    pub handle: Handle<Shader>,
    pub shader: Shader,
    /// The parts of all its uniforms, in their order. One that has no value is zero.
    pub values: Vec<f32>,
    /// Those that it declares, in their order.
    pub textures: Vec<TextureId>,
}

impl Effect {
    /// It is `None` if the shader has not loaded, or is not for this use.
    pub fn new(
        handle: Handle<Shader>,
        wanted: ShaderUse,
        given: &BTreeMap<String, Uniform>,
        built_in: &[(&str, Uniform)],
        assets: &mut Assets,
        reporter: &Reporter,
    ) -> Option<Effect> {
        let shader = assets.get_or_load(handle)?.clone();
        let uniforms = &shader.0.uniforms;
        let report = |problem: String| {
            reporter.error(format_args!("the shader `{}` {problem}", handle.path()))
        };
        if shader.0.usage != wanted {
            report(match wanted {
                ShaderUse::Camera => "is a material's; a camera's has `void main()`".into(),
                ShaderUse::Material => {
                    "is a camera's; a material's has `vec4 shade(vec2 uv)` and no `main`".into()
                }
            });
            return None;
        }
        let declared_names = || uniforms.iter().map(|(name, _)| name.as_str());
        for name in given.keys() {
            if !declared_names().any(|declared| declared == name) {
                let hint = did_you_mean(name, declared_names())
                    .unwrap_or_else(|| "declare it there".into());
                report(format!("has no uniform `{name}`; {hint}"));
            }
        }
        let mut values = Vec::new();
        for (name, len) in uniforms {
            let built_in = built_in.iter().find(|(known, _)| known == name).map(|(_, value)| value);
            let end = values.len() + len;
            if let Some(given) = given.get(name).or(built_in) {
                let count = given.parts().len();
                if count != *len {
                    report(format!(
                        "takes {len} numbers for `{name}`, and is given {count}; change one of the two"
                    ));
                }
                values.extend_from_slice(given.parts());
            }
            // This drops the numbers that are too many, and fills in those that are missing.
            values.resize(end, 0.0);
        }
        Some(Effect { handle, shader, values, textures: Vec::new() })
    }
}
