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
    /// `None` if the camera has no shader, or that has not loaded.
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
        for name in
            camera.uniforms.keys().filter(|&name| uniforms.iter().all(|(known, _)| known != name))
        {
            let hint = did_you_mean(name, uniforms.iter().map(|(known, _)| known.as_str()));
            report(format!(
                "has no uniform `{name}`; {}",
                hint.unwrap_or_else(|| "declare it there".into())
            ));
        }
        let mut values = Vec::new();
        for (name, len) in uniforms {
            let given: Option<Uniform> =
                camera.uniforms.get(name).copied().or(match name.as_str() {
                    "time" => Some(time.into()),
                    "size" => Some(size.into()),
                    _ => None,
                });
            let parts = given.as_ref().map_or(&[][..], Uniform::parts);
            if given.is_some() && parts.len() != *len {
                report(format!(
                    "takes {len} numbers for `{name}`, and is given {}; change one of the two",
                    parts.len()
                ));
            }
            values.extend(parts.iter().copied().chain(std::iter::repeat(0.0)).take(*len));
        }
        Some(Effect { handle, shader, values })
    }
}
