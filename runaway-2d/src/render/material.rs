//! Gives an entity a shader of its own.

use std::collections::BTreeMap;

use runaway::prelude::*;
use runaway::{Reporter, did_you_mean};
use serde::{Deserialize, Serialize};

use super::binding::Binding;
use super::effect::Effect;
use super::pictures::Pictures;
use super::textures::{TextureId, Textures};
use crate::assets::{Assets, Handle, Image, Shader, ShaderUse, Uniform};
use crate::base::Map;

/// Draws an entity with a [`Shader`] that has a function `shade`. Its children do not inherit it.
///
/// Entities whose materials are equal share draw calls.
///
/// ```
/// # use runaway::prelude::*;
/// use runaway::effects::Material;
///
/// # let mut world = World::new();
/// let burning = Material::new("dissolve.frag").texture("noise", "noise.png").uniform("amount", 0.0);
/// world.spawn((Transform::at(400.0, 300.0), Sprite::new("scroll.png"), burning));
/// ```
#[derive(Component, Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "ShaderMaterial", alias = "Material2d")]
pub struct Material {
    /// The shader. While it is missing or broken, the entity is drawn plainly.
    pub shader: Handle<Shader>,
    /// The values of the shader's uniforms, by name. One that has none is zero.
    #[serde(default)]
    pub uniforms: BTreeMap<String, Uniform>,
    /// The images of the shader's `sampler2D` uniforms, by name. They are sampled smoothly, with
    /// premultiplied alpha, and repeat if both their sides are powers of two.
    #[serde(default)]
    pub textures: BTreeMap<String, Handle<Image>>,
}

impl Material {
    /// A material with a shader, given by its handle or its path.
    pub fn new(shader: impl Into<Handle<Shader>>) -> Material {
        Material { shader: shader.into(), uniforms: BTreeMap::new(), textures: BTreeMap::new() }
    }

    /// Sets one of the [`uniforms`](Self::uniforms).
    #[must_use]
    pub fn uniform(mut self, name: &str, value: impl Into<Uniform>) -> Material {
        self.set_uniform(name, value);
        self
    }

    /// Changes one of the [`uniforms`](Self::uniforms).
    pub fn set_uniform(&mut self, name: &str, value: impl Into<Uniform>) {
        self.uniforms.insert(name.into(), value.into());
    }

    /// Sets one of the [`textures`](Self::textures).
    #[must_use]
    pub fn texture(mut self, name: &str, image: impl Into<Handle<Image>>) -> Material {
        self.textures.insert(name.into(), image.into());
        self
    }
}

/// The shader, the bits of its values, and its textures.
type Identity = (Handle<Shader>, Vec<u32>, Vec<TextureId>);

/// Gives each different material of a frame a place among the frame's.
pub(super) struct Materials {
    /// A shader reads all of a texture, so these images share no pages.
    pictures: Pictures,
    known: Map<Identity, Binding>,
    time: f32,
    reporter: Reporter,
}

impl Default for Materials {
    fn default() -> Materials {
        let reporter = Reporter::default();
        Materials { pictures: Pictures::new(0), known: Map::default(), time: 0.0, reporter }
    }
}

impl Materials {
    pub fn start_frame(&mut self, time: f32, assets: &Assets, textures: &mut Textures) {
        self.time = time;
        self.known.clear();
        self.pictures.sweep(assets, textures);
    }

    /// `None` if it cannot be used yet, or at all.
    pub fn binding(
        &mut self,
        material: &Material,
        of_frame: &mut Vec<Effect>,
        assets: &mut Assets,
        textures: &mut Textures,
    ) -> Option<Binding> {
        let built_in = [("time", self.time.into())];
        let Material { shader, uniforms, .. } = material;
        let mut effect =
            Effect::new(*shader, ShaderUse::Material, uniforms, &built_in, assets, &self.reporter)?;
        effect.textures = self.textures_of(material, &effect.shader, assets, textures)?;
        let bits = effect.values.iter().map(|value| value.to_bits()).collect();
        let identity = (*shader, bits, effect.textures.clone());
        if let Some(&known) = self.known.get(&identity) {
            return Some(known);
        }
        if of_frame.len() == Binding::MOST_MATERIALS {
            self.reporter.error(format_args!(
                "a frame has more than {} different materials, so the rest are drawn plainly; let \
                 entities share values",
                Binding::MOST_MATERIALS
            ));
            return None;
        }
        let binding = Binding::of_material(of_frame.len());
        of_frame.push(effect);
        self.known.insert(identity, binding);
        Some(binding)
    }

    /// In the order in which the shader declares them. It is `None` while one is on its way.
    fn textures_of(
        &mut self,
        material: &Material,
        shader: &Shader,
        assets: &mut Assets,
        textures: &mut Textures,
    ) -> Option<Vec<TextureId>> {
        let path = material.shader.path();
        let declared = &shader.0.textures;
        for name in material.textures.keys().filter(|name| !declared.contains(name)) {
            let hint = did_you_mean(name, declared.iter().map(String::as_str))
                .unwrap_or_else(|| format!("declare `uniform sampler2D {name};` there"));
            self.reporter
                .error(format_args!("the shader `{path}` has no texture `{name}`; {hint}"));
        }
        let mut texture_for = |name: &String| {
            let picture = match material.textures.get(name) {
                Some(&image) => self.pictures.get(image, assets, textures)?,
                None => {
                    // A misspelt name has had its message.
                    if material.textures.keys().all(|given| declared.contains(given)) {
                        self.reporter.error(format_args!(
                            "the shader `{path}` needs the texture `{name}`; give its material \
                             `.texture(\"{name}\", \"image.png\")`"
                        ));
                    }
                    self.pictures.placeholder(textures)
                }
            };
            picture.binding.texture()
        };
        declared.iter().map(&mut texture_for).collect()
    }
}
