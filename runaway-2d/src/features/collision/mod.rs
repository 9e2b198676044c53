//! Collision: who touches whom, what is where, and how far a box can move.
//!
//! Events and ties go in spawn order, so that a game that was saved and continued goes on as it would have.

mod collider;
mod index;
mod slide;

pub use collider::{Collider, ColliderForm};
use runaway::prelude::*;
use serde::{Deserialize, Serialize, Serializer};
pub use slide::Slide;

use self::collider::Figure;
use self::index::{Body, Index};
use crate::base::{Rect, Set};
use crate::plugin::Setup;
use crate::space::Transform;

/// A game adds [`collide`] itself, since only it knows which list moves things.
pub(crate) fn install(setup: &mut Setup) {
    setup.scene_resource::<Collisions>();
    setup.register::<(Collider, Collisions)>();
}

/// An event that is sent to an entity when its collider starts to overlap one in its mask.
#[derive(Event, Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct ContactStarted {
    /// The other entity. It is alive.
    pub other: Entity,
}

/// An event that is sent to an entity when a touch is over.
#[derive(Event, Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct ContactEnded {
    /// The other entity, which may be dead by now.
    pub other: Entity,
}

/// A resource with the active [`Collider`]s, where they were when [`collide`] last ran. A save holds
/// who was touching whom.
///
/// Its queries give the nearest centre first. A `mask` of `u32::MAX` finds all groups.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Collisions {
    /// The first of each has been told about the second.
    #[serde(serialize_with = "in_order")]
    touching: Set<(Entity, Entity)>,
    #[serde(skip)]
    index: Index,
    #[serde(skip)]
    unsorted: Vec<Body>,
}

/// Brings [`Collisions`] up to date, and sends [`ContactStarted`] and [`ContactEnded`]. Put it first in
/// the list that moves things.
///
/// ```
/// # use runaway::prelude::*;
/// #[derive(Component)]
/// struct Coin;
///
/// #[on_event(with(Coin))]
/// fn collect(_: &ContactStarted, coin: Entity, commands: &mut Commands) {
///     commands.despawn(coin);
/// }
///
/// let mut world = World::new();
/// world.add_system(systems![collide, collect].fixed_step(1.0 / 60.0));
/// let coin = world.spawn((Transform::at(5.0, 0.0), Collider::circle(4.0), Coin));
/// world.spawn((Transform::at(0.0, 0.0), Collider::rect(4.0, 4.0)));
/// world.update(1.0 / 60.0);
/// assert!(!world.contains(coin));
/// ```
#[update]
pub fn collide(world: &mut World) {
    let mut collisions = world.remove_resource::<Collisions>().unwrap_or_default();
    let (mut ended, mut started) = collisions.refresh(world);
    world.insert_resource(collisions);
    for pairs in [&mut ended, &mut started] {
        pairs.sort_by_cached_key(|&(to, other)| {
            (world.spawn_order(to), world.spawn_order(other), other)
        });
    }
    ended.into_iter().for_each(|(to, other)| world.send_to(to, ContactEnded { other }));
    for (to, other) in started {
        if world.contains(other) {
            world.send_to(to, ContactStarted { other });
        } else if let Some(collisions) = world.get_resource_mut::<Collisions>() {
            // A touch that was never told of has no end either.
            collisions.touching.remove(&(to, other));
        }
    }
}

type Pairs = Vec<(Entity, Entity)>;

/// A set's own order differs from run to run, and the same game should give the same save.
fn in_order<S: Serializer>(pairs: &Set<(Entity, Entity)>, to: S) -> Result<S::Ok, S::Error> {
    let mut pairs: Pairs = pairs.iter().copied().collect();
    pairs.sort_unstable();
    pairs.serialize(to)
}

impl Collisions {
    /// Gives the touches that have ended, and those that have started.
    fn refresh(&mut self, world: &World) -> (Pairs, Pairs) {
        let family = world.hierarchy();
        self.unsorted.clear();
        world.view::<(Entity, &Collider, Option<&Transform>)>().iter().for_each(
            |(entity, collider, own)| {
                let above = family.ancestors(entity).filter_map(|up| world.get::<Transform>(up));
                let position = own.map_or(Vec2::ZERO, |own| own.position);
                let position =
                    above.fold(position, |point, up| up.to_affine().transform_point2(point));
                self.unsorted.extend(Body::new(
                    entity,
                    world.spawn_order(entity).unwrap_or_default(),
                    collider,
                    position,
                ));
            },
        );
        self.index.rebuild(&self.unsorted);

        let mut touching = Set::with_capacity_and_hasher(self.touching.len(), Default::default());
        let mut started = Vec::new();
        self.index.pairs(|a, b| {
            for (to, other) in
                [(a, b), (b, a)].into_iter().filter(|(to, other)| to.mask & other.groups != 0)
            {
                let pair = (to.entity, other.entity);
                touching.insert(pair);
                if !self.touching.remove(&pair) {
                    started.push(pair);
                }
            }
        });
        (std::mem::replace(&mut self.touching, touching).into_iter().collect(), started)
    }

    /// Whether `entity` is touching `other`, and has it in its mask.
    pub fn is_touching(&self, entity: Entity, other: Entity) -> bool {
        self.touching.contains(&(entity, other))
    }

    /// The colliders in `mask` that have this point inside them.
    pub fn at_point(&self, point: Vec2, mask: u32) -> Vec<Entity> {
        self.in_radius(point, 0.0, mask)
    }

    /// The colliders in `mask` that overlap this rectangle.
    pub fn in_area(&self, area: Rect, mask: u32) -> Vec<Entity> {
        self.find(Figure::of_rect(area), mask)
    }

    /// The colliders in `mask` that overlap this circle.
    pub fn in_radius(&self, center: Vec2, radius: f32, mask: u32) -> Vec<Entity> {
        self.find(Figure { center, half: Vec2::ZERO, radius: radius.abs() }, mask)
    }

    fn find(&self, figure: Figure, mask: u32) -> Vec<Entity> {
        let mut found = Vec::new();
        self.index
            .overlapping(&figure, |body| found.extend((body.groups & mask != 0).then_some(*body)));
        let distance = |body: &Body| body.figure.center.distance_squared(figure.center);
        found.sort_by(|a, b| {
            distance(a).total_cmp(&distance(b)).then(a.spawn_order.cmp(&b.spawn_order))
        });
        found.into_iter().map(|body| body.entity).collect()
    }
}
