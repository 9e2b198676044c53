//! Applies parents: each active entity's place in the world, worked out once a frame.
//!
//! Most entities are simply where their `Transform` says, and of those only a copy is kept. The others are
//! *special*: they have a parent or a child, were adjusted, or have a transform that is in no chunk.

use runaway::prelude::*;

use super::kept::KeptTransforms;
use super::{Axes, Layer, LocalTransforms, Transform};
use crate::base::EntityMap;

/// A resource with the place in the world of each active entity, as it was last drawn.
///
/// ```
/// # use runaway::prelude::*;
/// # #[derive(Component)] struct Muzzle;
/// #[update(with(Muzzle))]
/// fn fire(muzzle: Entity, placements: &Placements, commands: &mut Commands) {
///     if let Some(position) = placements.position(muzzle) {
///         commands.spawn((Transform::from(position), Shape::circle(2.0, Color::YELLOW)));
///     }
/// }
/// ```
#[derive(Resource, Clone, Default)]
#[doc(alias = "GlobalTransform", alias = "global_position", alias = "localToWorldMatrix")]
pub struct Placements {
    kept: KeptTransforms,
    special: EntityMap<Special>,
    /// Each active child with its parent. A parent comes before its children.
    links: Vec<(Entity, Entity)>,
    is_worked_out: bool,
    locals: LocalTransforms,
}

#[derive(Clone, Copy)]
struct Special {
    axes: Axes,
    /// The layer that it passes on to its children.
    layer: Layer,
    /// The topmost ancestor with a transform, which may be the entity itself.
    leader: Option<Entity>,
}

impl Placements {
    /// The places of a world's entities as they are now, for a test or for code with a `&World`.
    pub fn of(world: &World) -> Placements {
        let mut placements = Placements::default();
        placements.refresh(world);
        placements
    }

    /// The matrix from the entity's coordinates to the world's. It is `None` for one that was not
    /// active then, or had neither a [`Transform`] nor a parent or child.
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<Affine2> {
        self.find(entity).map(Affine2::from)
    }

    /// Where the entity's origin is in the world.
    #[inline]
    pub fn position(&self, entity: Entity) -> Option<Vec2> {
        match self.special.get(entity) {
            Some(special) => Some(special.axes.origin),
            None => Some(self.kept.get(entity)?.position),
        }
    }

    /// Where the entity's x axis points in the world, in radians clockwise.
    pub fn rotation(&self, entity: Entity) -> Option<f32> {
        let right = self.get(entity)?.matrix2.x_axis;
        Some(libm::atan2f(right.y, right.x))
    }

    /// Whether they have never been worked out.
    pub(super) fn is_blank(&self) -> bool {
        !self.is_worked_out
    }

    #[inline]
    fn find(&self, entity: Entity) -> Option<Axes> {
        match self.special.get(entity) {
            Some(special) => Some(special.axes),
            None => Some(self.kept.get(entity)?.axes()),
        }
    }

    /// An entity with no place is drawn at the origin.
    #[inline]
    pub(crate) fn axes(&self, entity: Entity) -> Axes {
        self.find(entity).unwrap_or(Axes::IDENTITY)
    }

    /// Whether the entity's chunk does not tell all about its place.
    #[inline(always)]
    pub(crate) fn is_special(&self, entity: Entity) -> bool {
        self.special.get(entity).is_some()
    }

    pub(crate) fn special_entities(&self) -> impl Iterator<Item = Entity> {
        self.special.entries().iter().map(|&(entity, _)| entity)
    }

    /// Each active child with its parent. A parent comes before its children.
    pub(crate) fn links(&self) -> &[(Entity, Entity)] {
        &self.links
    }

    /// The layer of an entity whose own `Layer` is `own`.
    #[inline]
    pub(crate) fn layer(&self, entity: Entity, own: Option<&Layer>) -> Layer {
        own.copied().or_else(|| Some(self.special.get(entity)?.layer)).unwrap_or_default()
    }

    /// The entity with which this one is y-sorted.
    #[inline]
    pub(crate) fn leader(&self, entity: Entity) -> Entity {
        self.special.get(entity).and_then(|special| special.leader).unwrap_or(entity)
    }

    /// The y by which the entity is y-sorted.
    #[inline]
    pub(crate) fn height(&self, entity: Entity) -> f32 {
        self.position(self.leader(entity)).unwrap_or_default().y
    }

    #[inline]
    fn set(&mut self, entity: Entity, special: Special) {
        *self.special.get_or_insert_with(entity, || special) = special;
    }

    #[inline]
    fn set_alone(&mut self, entity: Entity, transform: &Transform) {
        self.set(entity, Special { axes: transform.axes(), layer: Layer(0), leader: None });
    }

    /// The angles of an entity and its ancestors, added up. Unlike the angle of its matrix, this
    /// ignores an ancestor's mirroring.
    pub(super) fn summed_rotation(&self, entity: Entity, world: &World) -> f32 {
        let lineage = std::iter::once(entity).chain(world.hierarchy().ancestors(entity));
        let transforms = lineage.filter_map(|entity| self.locals.get(entity, world));
        transforms.map(|transform| transform.rotation).sum()
    }

    pub(super) fn refresh(&mut self, world: &World) {
        self.is_worked_out = true;
        self.special.clear();
        self.links.clear();
        self.kept.refresh(world);
        for entity in world.outside_chunks::<Transform>() {
            self.set_alone(entity, world.get(entity).expect("it has one outside its chunk"));
        }
        let mut locals = std::mem::take(&mut self.locals);
        locals.refresh(world);
        for (entity, transform) in locals.adjusted() {
            // An entity that is dead, inactive or without a transform has no place to adjust.
            if self.position(*entity).is_some() {
                self.set_alone(*entity, transform);
            }
        }
        self.locals = locals;
        let mut waiting = world.hierarchy().roots();
        while let Some(entity) = waiting.pop() {
            if world.is_active(entity) {
                self.inherit(entity, world);
                waiting.extend(world.children(entity));
            }
        }
    }

    /// Applies the entity's parent, which must have been placed already.
    fn inherit(&mut self, entity: Entity, world: &World) {
        let local = self.get(entity);
        let parent = world.parent(entity);
        let from_parent = parent.and_then(|parent| self.special.get(parent));

        let own_layer = world.get::<Layer>(entity).copied();
        let layer = own_layer.or(from_parent.map(|parent| parent.layer)).unwrap_or_default();
        let own_leader = local.is_some().then_some(entity);
        let leader = from_parent.and_then(|parent| parent.leader).or(own_leader);

        let parent_to_world = parent.and_then(|parent| self.get(parent)).unwrap_or_default();
        let to_world = parent_to_world * local.unwrap_or_default();
        self.set(entity, Special { axes: to_world.into(), layer, leader });
        self.links.extend(parent.map(|parent| (entity, parent)));
    }
}
