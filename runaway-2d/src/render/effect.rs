//! Matches a camera's values to its shader's uniforms.

use runaway::prelude::*;
use runaway::{Reporter, did_you_mean};

use crate::assets::{Assets, Handle, Shader, Uniform};
use crate::space::Camera;

/// A shader, and what to give it in one pass.
pub(crate) struct Effect {
    pub handle: Handle<Shader>,
    pub shader: Shader,
    /// The parts of all its uniforms, in their order. One that has no value is zero.
    pub values: Vec<f32>,
}

impl Effect {
    /// It is `None` if the camera has no shader, or if its shader has not loaded.
    pub fn of(
        camera: &Camera,
        size: Vec2,
        time: f32,
        assets: &mut Assets,
        reporter: &Reporter,
    ) -> Option<Effect> {
        let handle = camera.shader?;
        let shader = assets.get_or_load(handle)?.clone();
        let uniforms = &shader.0.uniforms;
        let report = |problem: String| {
            reporter.error(format_args!("the shader `{}` {problem}", handle.path()))
        };
        let declared_names = || uniforms.iter().map(|(name, _)| name.as_str());
        for name in camera.uniforms.keys() {
            if !declared_names().any(|declared| declared == name) {
                let hint = did_you_mean(name, declared_names())
                    .unwrap_or_else(|| "declare it there".into());
                report(format!("has no uniform `{name}`; {hint}"));
            }
        }
        let mut values = Vec::new();
        for (name, len) in uniforms {
            let built_in: Option<Uniform> = match name.as_str() {
                "time" => Some(time.into()),
                "size" => Some(size.into()),
                _ => None,
            };
            let end = values.len() + len;
            if let Some(given) = camera.uniforms.get(name).copied().or(built_in) {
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
        Some(Effect { handle, shader, values })
    }
}
