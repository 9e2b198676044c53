//! Fragment shaders for cameras and materials, and the values that they are given.

use std::sync::Arc;

use runaway::prelude::*;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Asset, AssetFile};
use crate::base::Color;

/// A fragment shader in GLSL ES 1.00, for a [`Camera`](crate::Camera) or a
/// [`Material`](crate::effects::Material).
///
/// A camera's runs over its canvas. It declares those of these that it uses, and any `float`, `vec2`, `vec3` and `vec4` uniforms of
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
///
/// A material's has a function `shade` in place of `main`, and may also declare textures.
///
/// ```glsl
/// uniform sampler2D noise;
/// uniform float amount;
///
/// // `uv` goes from (0, 0) top left to (1, 1) bottom right. Colours have premultiplied alpha.
/// vec4 shade(vec2 uv) {
///     return sprite(uv) * step(amount, texture2D(noise, uv).r);
/// }
/// ```
///
/// A shader is usually a file, but it can also be made from a string.
///
/// ```
/// # use runaway::prelude::*;
/// let shader = Shader::new("void main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); }")?;
/// Assets::new().insert("red", shader);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "ShaderMaterial", alias = "Material2d", alias = "post_processing")]
pub struct Shader(pub(crate) Arc<Program>);

#[derive(Debug)]
pub(crate) struct Program {
    /// The source without comments or `#version`. Its lines keep their numbers, for error messages.
    pub source: String,
    /// The name of each uniform, and how many numbers it holds.
    pub uniforms: Vec<(String, usize)>,
    /// The names of a material's textures.
    pub textures: Vec<String>,
    pub usage: ShaderUse,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum ShaderUse {
    Camera,
    Material,
}

/// Every device can bind eight, and the picture and the light take two.
const MOST_TEXTURES: usize = 6;

impl Shader {
    /// Reads the uniforms of a source. Only a graphics driver can tell whether the rest is right.
    ///
    /// # Errors
    /// If it asks for another version of GLSL, or declares a uniform that nothing can set.
    pub fn new(source: &str) -> runaway::Result<Shader> {
        let source =
            source.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let source = without_version(&without_comments(&source))?;
        let has_word = |wanted: &str| {
            let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
            source.split(|letter| !is_in_word(letter)).any(|word| word == wanted)
        };
        let is_material = has_word("shade") && !has_word("main");
        let usage = if is_material { ShaderUse::Material } else { ShaderUse::Camera };
        let mut program = Program { source, uniforms: Vec::new(), textures: Vec::new(), usage };
        find_uniforms(&mut program)?;
        Ok(Shader(Arc::new(program)))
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
        code.push_str(before);
        code.push(' ');
        code.extend(comment.matches('\n'));
        rest = after;
    }
    code + rest
}

/// Leaves an empty line in place of `#version 100`, since the renderer adds its own.
fn without_version(source: &str) -> Result<String, String> {
    let mut lines = Vec::new();
    for line in source.lines() {
        let directive = line.trim().strip_prefix('#');
        match directive.and_then(|rest| rest.trim().strip_prefix("version")).map(str::trim) {
            None => lines.push(line),
            Some("100") => lines.push(""),
            Some(other) => {
                return Err(format!(
                    "a shader is GLSL ES 1.00, which works everywhere; remove `#version {other}`"
                ));
            }
        }
    }
    Ok(lines.join("\n"))
}

fn find_uniforms(program: &mut Program) -> Result<(), String> {
    let Program { source, uniforms, textures, usage } = program;
    let lines: Vec<&str> = source.lines().filter(|line| !line.trim().starts_with('#')).collect();
    for statement in lines.join(" ").split([';', '}']) {
        let words: Vec<&str> = statement
            .split([' ', '\t', ','])
            .filter(|word| !matches!(*word, "" | "lowp" | "mediump" | "highp"))
            .collect();
        let ["uniform", kind, ref names @ ..] = words[..] else { continue };
        let is_plain = !statement.contains(['[', '=']);
        for &name in names {
            let parts = match kind {
                "sampler2D" if *usage == ShaderUse::Material && is_plain => {
                    textures.push(name.to_owned());
                    continue;
                }
                "sampler2D" if name == "canvas" => continue,
                "float" if is_plain => 1,
                "vec2" if is_plain => 2,
                "vec3" if is_plain => 3,
                "vec4" if is_plain => 4,
                _ => {
                    return Err(format!(
                        "nothing can set `{}`; a uniform is a plain `float`, `vec2`, `vec3` or \
                         `vec4`, or a `sampler2D`, of which a camera has only `canvas`",
                        statement.trim()
                    ));
                }
            };
            uniforms.push((name.to_owned(), parts));
        }
    }
    if textures.len() > MOST_TEXTURES {
        return Err(format!("a material has at most {MOST_TEXTURES} textures; pack some together"));
    }
    Ok(())
}

impl Asset for Shader {
    fn load(file: &mut AssetFile) -> runaway::Result<Shader> {
        Shader::new(&file.text()?)
    }
}

/// A value for a [`Shader`]. It converts from an `f32`, a vector or a [`Color`], and is written in
/// files as a number or a tuple.
///
/// ```
/// # use runaway::prelude::*;
/// assert_eq!(runaway::Uniform::from(vec2(3.0, 4.0)).parts(), [3.0, 4.0]);
/// ```
#[derive(Clone, Copy, PartialEq, Debug)]
#[doc(alias = "shader_parameter")]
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
            if uniform.len == uniform.parts.len() {
                return Err(Error::invalid_length(uniform.len + 1, &self));
            }
            uniform.parts[uniform.len] = part;
            uniform.len += 1;
        }
        if uniform.len == 0 { Err(Error::invalid_length(0, &self)) } else { Ok(uniform) }
    }
}
