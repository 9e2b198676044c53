//! Applies parents: each active entity's place in the world, worked out once a frame.
//!
//! Entries are stamped with the round that wrote them, so nothing has to be cleared.

use runaway::prelude::*;

use super::{Axes, Layer, LocalTransforms, Transform};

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
    /// The entry of each entity, by its index.
    entries: Vec<Entry>,
    /// What each entity with a parent or a child passes on to its children.
    families: Vec<Inherited>,
    /// How many times the entries have been worked out.
    round: u32,
    locals: LocalTransforms,
}

#[derive(Clone, Copy)]
struct Entry {
    entity: Entity,
    round: u32,
    /// A place in `families`, or `NO_FAMILY`.
    family: u32,
    axes: Axes,
}

/// The `family` of an entity with no parent or child. It lies past the end of `families`.
const NO_FAMILY: u32 = u32::MAX;

const EMPTY_ENTRY: Entry =
    Entry { entity: Entity::DEAD, round: 0, family: NO_FAMILY, axes: Axes::IDENTITY };

#[derive(Clone, Copy)]
struct Inherited {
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
        self.entry(entity).map(|entry| entry.axes.into())
    }

    /// Where the entity's origin is in the world.
    #[inline]
    pub fn position(&self, entity: Entity) -> Option<Vec2> {
        Some(self.entry(entity)?.axes.origin)
    }

    /// Where the entity's x axis points in the world, in radians clockwise.
    pub fn rotation(&self, entity: Entity) -> Option<f32> {
        Some(self.get(entity)?.matrix2.x_axis.to_angle())
    }

    /// Whether they have never been worked out.
    pub(super) fn is_blank(&self) -> bool {
        self.round == 0
    }

    #[inline]
    fn entry(&self, entity: Entity) -> Option<&Entry> {
        let entry = self.entries.get(entity.index() as usize)?;
        (entry.entity == entity && entry.round == self.round).then_some(entry)
    }

    #[inline]
    fn inherited(&self, entity: Entity) -> Option<&Inherited> {
        self.families.get(self.entry(entity)?.family as usize)
    }

    /// An entity with no place is drawn at the origin.
    #[inline(always)]
    pub(crate) fn axes(&self, entity: Entity) -> Axes {
        self.entry(entity).map_or(Axes::IDENTITY, |entry| entry.axes)
    }

    /// The layer of an entity whose own `Layer` is `own`.
    #[inline]
    pub(crate) fn layer(&self, entity: Entity, own: Option<&Layer>) -> Layer {
        own.copied().or_else(|| Some(self.inherited(entity)?.layer)).unwrap_or_default()
    }

    /// The entity with which this one is y-sorted.
    #[inline]
    pub(crate) fn leader(&self, entity: Entity) -> Entity {
        self.inherited(entity).and_then(|inherited| inherited.leader).unwrap_or(entity)
    }

    #[inline]
    fn set(&mut self, entity: Entity, axes: Axes, family: u32) {
        let index = entity.index() as usize;
        if index >= self.entries.len() {
            self.entries.resize(index + 1, EMPTY_ENTRY);
        }
        self.entries[index] = Entry { entity, round: self.round, family, axes };
    }

    /// The angles of an entity and its ancestors, added up. Unlike the angle of its matrix, this
    /// ignores an ancestor's mirroring.
    pub(super) fn summed_rotation(&self, entity: Entity, world: &World) -> f32 {
        let lineage = std::iter::once(entity).chain(world.hierarchy().ancestors(entity));
        let transforms = lineage.filter_map(|entity| self.locals.get(entity, world));
        transforms.map(|transform| transform.rotation).sum()
    }

    pub(super) fn refresh(&mut self, world: &World) {
        self.round = self.round.wrapping_add(1);
        self.families.clear();
        // `for_each` runs over whole columns, which is faster here than a `for` loop.
        world.view::<(Entity, &Transform)>().iter().for_each(|(entity, transform)| {
            self.set(entity, transform.axes(), NO_FAMILY);
        });
        let mut locals = std::mem::take(&mut self.locals);
        locals.refresh(world);
        for (entity, transform) in locals.adjusted() {
            // An entity that is dead, inactive or without a transform has no place to adjust.
            if self.entry(*entity).is_some() {
                self.set(*entity, transform.axes(), NO_FAMILY);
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
        let from_parent = parent.and_then(|parent| self.inherited(parent));

        let own_layer = world.get::<Layer>(entity).copied();
        let layer = own_layer.or(from_parent.map(|parent| parent.layer)).unwrap_or_default();
        let own_leader = local.is_some().then_some(entity);
        let leader = from_parent.and_then(|parent| parent.leader).or(own_leader);

        let parent_to_world = parent.and_then(|parent| self.get(parent)).unwrap_or_default();
        let to_world = parent_to_world * local.unwrap_or_default();
        self.set(entity, to_world.into(), self.families.len() as u32);
        self.families.push(Inherited { layer, leader });
    }
}
