//! Says which layers are lit, and how dark they are where no light reaches.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::Color;
use crate::space::{Camera, Layer};

/// A resource that turns a scene's lights on. The colours of the lit layers are multiplied by the ambient
/// colour plus all the lights that reach them, up to white.
///
/// ```
/// # use runaway::prelude::*;
/// use runaway::lights::Lighting;
///
/// # let mut world = World::new();
/// world.insert_resource(Lighting::ambient(Color::rgb(0.1, 0.1, 0.2)).layers([0, 1]));
/// ```
#[derive(Resource, Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "AmbientLight", alias = "CanvasModulate")]
pub struct Lighting {
    /// The light that is everywhere. Its alpha does not count.
    pub ambient: Color,
    /// The layers that are lit. By default they are all but those of a HUD. Backgrounds never are.
    pub layers: Option<Vec<Layer>>,
}

impl Default for Lighting {
    /// A dim light on all layers.
    fn default() -> Lighting {
        Lighting::ambient(Color::rgb(0.2, 0.2, 0.2))
    }
}

impl Lighting {
    /// With this light everywhere, on all layers but those of a HUD.
    pub const fn ambient(ambient: Color) -> Lighting {
        Lighting { ambient, layers: None }
    }

    /// Sets [`layers`](Self::layers).
    #[must_use]
    pub fn layers(self, layers: impl IntoIterator<Item = impl Into<Layer>>) -> Lighting {
        Lighting { layers: Some(layers.into_iter().map(Into::into).collect()), ..self }
    }

    pub(super) fn lights(&self, layer: Layer, camera: &Camera) -> bool {
        self.layers.as_ref().map_or(!camera.hud, |layers| layers.contains(&layer))
    }

    pub(super) fn lights_any_of(&self, camera: &Camera) -> bool {
        let shows_any = |layers: &Vec<Layer>| layers.iter().any(|&layer| camera.shows(layer));
        self.layers.as_ref().map_or(!camera.hud, shows_any)
    }
}
