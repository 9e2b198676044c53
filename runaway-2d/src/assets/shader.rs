//! Fragment shaders for cameras, and the values that they are given.

use std::sync::Arc;

use runaway::prelude::*;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Asset, AssetFile};
use crate::base::Color;

/// A fragment shader in GLSL ES 1.00, which a [`Camera`](crate::Camera) runs over its canvas.
///
/// It declares those of these that it uses, and any `float`, `vec2`, `vec3` and `vec4` uniforms of
/// its own. `#version` and `precision` lines may be left out.
///
/// ```glsl
/// uniform sampler2D canvas; // the camera's picture, with premultiplied alpha
/// uniform vec2 size;        // its size in pixels
/// uniform float time;       // the seconds since the game started
/// varying vec2 uv;          // from (0, 0) bottom left to (1, 1) top right
///
/// void main() {
///     vec4 color = texture2D(canvas, uv);
///     gl_FragColor = vec4(color.a - color.rgb, color.a);
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Shader(pub(crate) Arc<Program>);

#[derive(Debug)]
pub(crate) struct Program {
    /// With its lines where they were, and no comment or `#version`.
    pub source: String,
    /// Each with its number of parts.
    pub uniforms: Vec<(String, usize)>,
}

impl Shader {
    /// Reads the uniforms of a source. Only a graphics driver can tell whether the rest is right.
    pub fn new(source: &str) -> runaway::Result<Shader> {
        let source = without_comments(
            &source.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"),
        );
        let (mut lines, mut code) = (Vec::new(), String::new());
        for line in source.lines() {
            let version =
                line.trim().strip_prefix('#').and_then(|rest| rest.trim().strip_prefix("version"));
            if let Some(other) = version.map(str::trim).filter(|&version| version != "100") {
                return Err(format!(
                    "a shader is GLSL ES 1.00, which works everywhere; remove `#version {other}`"
                )
                .into());
            }
            lines.push(if version.is_some() { "" } else { line });
            code.extend([if line.trim().starts_with('#') { "" } else { line }, " "]);
        }
        let mut uniforms = Vec::new();
        for statement in code.split([';', '}']) {
            let words = statement
                .split([' ', '\t', ','])
                .filter(|word| !matches!(*word, "" | "lowp" | "mediump" | "highp"));
            let ["uniform", kind, ref names @ ..] = words.collect::<Vec<_>>()[..] else { continue };
            let parts = ["float", "vec2", "vec3", "vec4"].iter().position(|&known| known == kind);
            for &name in names {
                match parts {
                    _ if (kind, name) == ("sampler2D", "canvas") => {}
                    Some(parts) if !statement.contains(['[', '=']) => {
                        uniforms.push((name.to_owned(), parts + 1))
                    }
                    _ => {
                        let fix = "a uniform is a plain `float`, `vec2`, `vec3` or `vec4`, or the `sampler2D` named `canvas`";
                        return Err(format!("nothing can set `{}`; {fix}", statement.trim()).into());
                    }
                }
            }
        }
        Ok(Shader(Arc::new(Program { source: lines.join("\n"), uniforms })))
    }
}

/// WebGL refuses letters beyond ASCII even in comments.
fn without_comments(mut rest: &str) -> String {
    let mut code = String::new();
    while let Some((start, _)) =
        rest.match_indices('/').find(|(at, _)| rest[at + 1..].starts_with(['/', '*']))
    {
        let (before, comment) = rest.split_at(start);
        let end = if comment.starts_with("//") {
            comment.find('\n')
        } else {
            comment[2..].find("*/").map(|end| end + 4)
        };
        let (comment, after) = comment.split_at(end.unwrap_or(comment.len()));
        code.extend([before, " "].into_iter().chain(comment.matches('\n')));
        rest = after;
    }
    code + rest
}

impl Asset for Shader {
    fn load(file: &mut AssetFile) -> runaway::Result<Shader> {
        Shader::new(&file.text()?)
    }
}

/// A value for a [`Shader`]. It converts from an `f32`, a vector or a [`Color`], and is written in
/// files as a number or a tuple.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Uniform {
    parts: [f32; 4],
    len: usize,
}

impl Uniform {
    fn of(numbers: &[f32]) -> Uniform {
        let mut parts = [0.0; 4];
        parts[..numbers.len()].copy_from_slice(numbers);
        Uniform { parts, len: numbers.len() }
    }

    /// Its one to four numbers.
    pub fn parts(&self) -> &[f32] {
        &self.parts[..self.len]
    }
}

impl From<f32> for Uniform {
    fn from(number: f32) -> Uniform {
        Uniform::of(&[number])
    }
}

impl From<Vec2> for Uniform {
    fn from(vector: Vec2) -> Uniform {
        Uniform::of(&vector.to_array())
    }
}

impl From<Vec3> for Uniform {
    fn from(vector: Vec3) -> Uniform {
        Uniform::of(&vector.to_array())
    }
}

impl From<Vec4> for Uniform {
    fn from(vector: Vec4) -> Uniform {
        Uniform::of(&vector.to_array())
    }
}

impl From<Color> for Uniform {
    fn from(color: Color) -> Uniform {
        Uniform::of(&[color.r, color.g, color.b, color.a])
    }
}

impl Serialize for Uniform {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.len, self.parts) {
            (1, [x, ..]) => x.serialize(serializer),
            (2, [x, y, ..]) => (x, y).serialize(serializer),
            (3, [x, y, z, _]) => (x, y, z).serialize(serializer),
            (_, all) => all.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Uniform {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Uniform, D::Error> {
        deserializer.deserialize_any(NumberOrTuple)
    }
}

struct NumberOrTuple;

impl<'de> Visitor<'de> for NumberOrTuple {
    type Value = Uniform;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a number, or a tuple of two to four")
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Uniform, E> {
        Ok((number as f32).into())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Uniform, E> {
        Ok((number as f32).into())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Uniform, E> {
        Ok((number as f32).into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Uniform, A::Error> {
        let mut uniform = Uniform { parts: [0.0; 4], len: 0 };
        while let Some(part) = items.next_element()? {
            *uniform.parts.get_mut(uniform.len).ok_or_else(|| Error::invalid_length(5, &self))? =
                part;
            uniform.len += 1;
        }
        if uniform.len == 0 { Err(Error::invalid_length(0, &self)) } else { Ok(uniform) }
    }
}
