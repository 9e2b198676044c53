//! Components that change how anything on their entity is drawn.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::flash::Flash;
use super::material::Material;
use super::parallax::Parallax;
use crate::base::EntityMap;
use crate::space::Placements;

/// How the colours of an entity combine with what is behind it. Its children do not inherit it.
///
/// ```
/// # use runaway::prelude::*;
/// use runaway::effects::Blend;
///
/// # let mut world = World::new();
/// world.spawn((Transform::at(400.0, 300.0), Sprite::new("glow.png"), Blend::Add));
/// ```
#[derive(Component, Clone, Copy, Default, PartialEq, Eq, Hash, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "BlendMode", alias = "AlphaMode2d")]
pub enum Blend {
    /// It covers what is behind, as far as it is opaque.
    #[default]
    Normal,
    /// Its colour is added, as for fire and glows.
    Add,
    /// What is behind is multiplied by its colour, as for shadows and stained glass.
    Multiply,
    /// It brightens what is behind, but unlike `Add` never past white: `a + b − a × b`.
    Screen,
}

/// Fades an entity and its descendants, from 0 for unseen to 1. A child's own opacity is multiplied by it.
///
/// ```
/// # use runaway::prelude::*;
/// use runaway::effects::Opacity;
///
/// # let mut world = World::new();
/// let ghost = world.spawn((Transform::at(400.0, 300.0), Sprite::new("ghost.png"), Opacity(0.5)));
/// world.spawn_child(ghost, (Transform::at(0.0, -20.0), Sprite::new("hat.png")));
/// ```
#[derive(Component, Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[doc(alias = "alpha", alias = "modulate", alias = "CanvasGroup")]
pub struct Opacity(pub f32);

impl Default for Opacity {
    fn default() -> Opacity {
        Opacity(1.0)
    }
}

/// With `false`, nothing of an entity or its descendants is drawn, and their `#[draw]` functions do not
/// run. Unlike inactive entities, they go on updating and colliding.
///
/// ```
/// # use runaway::prelude::*;
/// use runaway::effects::Visible;
///
/// #[update]
/// fn blink(visible: &mut Visible, time: &Time) {
///     visible.0 = time.elapsed() % 0.2 < 0.1;
/// }
/// ```
#[derive(Component, Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[doc(alias = "Visibility", alias = "Hidden", alias = "hide")]
pub struct Visible(pub bool);

impl Default for Visible {
    fn default() -> Visible {
        Visible(true)
    }
}

/// What those components come to for one entity, with its ancestors' applied.
#[derive(Clone, Copy)]
pub(super) struct Appearance {
    pub is_visible: bool,
    pub opacity: f32,
    pub flash: [u8; 4],
    pub blend: Blend,
    pub has_material: bool,
    /// The entity whose [`Parallax`] it moves with.
    pub parallax: Option<Entity>,
}

impl Appearance {
    const PLAIN: Appearance = Appearance {
        is_visible: true,
        opacity: 1.0,
        flash: [0; 4],
        blend: Blend::Normal,
        has_material: false,
        parallax: None,
    };

    fn inherit(&mut self, parent: &Appearance) {
        self.is_visible &= parent.is_visible;
        self.opacity *= parent.opacity;
        if parent.flash[3] > self.flash[3] {
            self.flash = parent.flash;
        }
        self.parallax = self.parallax.or(parent.parallax);
    }
}

/// The appearance of each entity of a scene that does not look plain.
#[derive(Default)]
pub(super) struct Appearances(EntityMap<Appearance>);

impl Appearances {
    #[inline(always)]
    pub fn get(&self, entity: Entity) -> Option<&Appearance> {
        self.0.get(entity)
    }

    pub fn is_empty(&self) -> bool {
        self.0.entries().is_empty()
    }

    pub fn is_visible(&self, entity: Entity) -> bool {
        self.get(entity).is_none_or(|appearance| appearance.is_visible)
    }

    pub fn entities_with_parallax(&self) -> impl Iterator<Item = Entity> {
        self.0.entries().iter().filter(|(_, it)| it.parallax.is_some()).map(|&(entity, _)| entity)
    }

    pub fn refresh(&mut self, world: &World) {
        self.0.clear();
        for (entity, visible) in world.view::<(Entity, &Visible)>() {
            if !visible.0 {
                self.of(entity).is_visible = false;
            }
        }
        for (entity, opacity) in world.view::<(Entity, &Opacity)>() {
            if opacity.0 < 1.0 {
                self.of(entity).opacity = opacity.0.max(0.0);
            }
        }
        for (entity, flash) in world.view::<(Entity, &Flash)>() {
            self.of(entity).flash = flash.to_bytes();
        }
        for (entity, &blend) in world.view::<(Entity, &Blend)>() {
            self.of(entity).blend = blend;
        }
        for entity in world.view::<Entity>().with::<Material>() {
            self.of(entity).has_material = true;
        }
        for entity in world.view::<Entity>().with::<Parallax>() {
            self.of(entity).parallax = Some(entity);
        }
        for &(child, parent) in world.resource::<Placements>().links() {
            if let Some(&inherited) = self.get(parent) {
                self.of(child).inherit(&inherited);
            }
        }
    }

    fn of(&mut self, entity: Entity) -> &mut Appearance {
        self.0.get_or_insert_with(entity, || Appearance::PLAIN)
    }
}
