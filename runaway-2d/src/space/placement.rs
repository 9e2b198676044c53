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
#[derive(Resource, Default)]
pub struct Placements {
    /// By entity index.
    spots: Vec<Spot>,
    families: Vec<Inherited>,
    round: u32,
    waiting: Vec<Entity>,
    locals: LocalTransforms,
}

#[derive(Clone, Copy)]
struct Spot {
    entity: Entity,
    round: u32,
    /// A place in `families`, or `NO_FAMILY`.
    family: u32,
    axes: Axes,
}

/// For an entity with no parent or child. It lies past the end of `families`.
const NO_FAMILY: u32 = u32::MAX;

const NO_SPOT: Spot =
    Spot { entity: Entity::DEAD, round: 0, family: NO_FAMILY, axes: Axes::IDENTITY };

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
        self.spot(entity).map(|spot| spot.axes.into())
    }

    /// Where the entity's origin is in the world.
    #[inline]
    pub fn position(&self, entity: Entity) -> Option<Vec2> {
        Some(self.spot(entity)?.axes.origin)
    }

    /// Where the entity's x axis points in the world, in radians clockwise.
    pub fn rotation(&self, entity: Entity) -> Option<f32> {
        Some(self.get(entity)?.matrix2.x_axis.to_angle())
    }

    #[inline]
    fn spot(&self, entity: Entity) -> Option<&Spot> {
        let spot = self.spots.get(entity.index() as usize)?;
        (spot.entity == entity && spot.round == self.round).then_some(spot)
    }

    #[inline]
    fn inherited(&self, entity: Entity) -> Option<&Inherited> {
        self.families.get(self.spot(entity)?.family as usize)
    }

    /// An entity with no place is drawn at the origin.
    #[inline(always)]
    pub(crate) fn axes(&self, entity: Entity) -> Axes {
        self.spot(entity).map_or(Axes::IDENTITY, |spot| spot.axes)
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
        if index >= self.spots.len() {
            self.spots.resize(index + 1, NO_SPOT);
        }
        self.spots[index] = Spot { entity, round: self.round, family, axes };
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
            if self.spot(*entity).is_some() {
                self.set(*entity, transform.axes(), NO_FAMILY);
            }
        }
        self.locals = locals;
        self.waiting = world.hierarchy().roots();
        while let Some(entity) = self.waiting.pop() {
            if world.is_active(entity) {
                self.inherit(entity, world);
                self.waiting.extend(world.children(entity));
            }
        }
    }

    /// The entity's parent has had its turn.
    fn inherit(&mut self, entity: Entity, world: &World) {
        let (local, parent) = (self.get(entity), world.parent(entity));
        let above = parent.and_then(|parent| self.inherited(parent));
        let inherited = Inherited {
            layer: world
                .get(entity)
                .copied()
                .or(above.map(|above| above.layer))
                .unwrap_or_default(),
            leader: above.and_then(|above| above.leader).or(local.map(|_| entity)),
        };
        let outer = parent.and_then(|parent| self.get(parent)).unwrap_or_default();
        self.set(entity, (outer * local.unwrap_or_default()).into(), self.families.len() as u32);
        self.families.push(inherited);
    }
}
