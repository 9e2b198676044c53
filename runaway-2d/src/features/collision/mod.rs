//! Collision: who touches whom, what is where, and how far a box can move.
//!
//! Events and ties go in spawn order, so that a game that was saved and continued goes on as it would have.

mod collider;
mod index;
mod saved;
mod slide;

pub use collider::{Collider, ColliderForm};
use runaway::prelude::*;
use serde::{Deserialize, Serialize};
pub use slide::Slide;

use self::collider::RoundedBox;
use self::index::{Entry, SpatialIndex};
use crate::base::{Rect, Set};
use crate::plugin::Setup;
use crate::space::Transform;

/// A game adds [`collide`] itself, since only it knows which list moves things.
pub(crate) fn install(setup: &mut Setup) {
    setup.scene_resource::<Collisions>();
    setup.each_scene(World::reset_on_resume::<Collisions>);
    setup.register::<(Collider, Collisions, ContactStarted, ContactEnded)>();
}

/// An event that is sent to an entity when its collider starts to overlap one in its mask.
///
/// ```
/// # use runaway::prelude::*;
/// # #[derive(Component)] struct Spikes;
/// #[on_event(with(Spikes))]
/// fn impale(contact: &ContactStarted, commands: &mut Commands) {
///     commands.despawn(contact.other);
/// }
/// ```
#[derive(Event, Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(
    alias = "body_entered",
    alias = "area_entered",
    alias = "OnTriggerEnter2D",
    alias = "OnCollisionEnter2D"
)]
pub struct ContactStarted {
    /// The other entity. It is alive.
    pub other: Entity,
}

/// An event that is sent to an entity when a contact is over.
///
/// ```
/// # use runaway::prelude::*;
/// # #[derive(Component)] struct FloorSwitch;
/// #[on_event(with(FloorSwitch))]
/// fn spring_back(_: &ContactEnded, sprite: &mut Sprite) {
///     sprite.frame = "up".into();
/// }
/// ```
#[derive(Event, Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(
    alias = "body_exited",
    alias = "area_exited",
    alias = "OnTriggerExit2D",
    alias = "OnCollisionExit2D"
)]
pub struct ContactEnded {
    /// The other entity, which may be dead by now.
    pub other: Entity,
}

/// A resource with the active [`Collider`]s, where they were when [`collide`] last ran. A save holds
/// those places, and who was touching whom.
///
/// Its queries give the nearest centre first. A `mask` of `u32::MAX` finds all groups.
///
/// ```
/// # use runaway::prelude::*;
/// let mut world = World::new();
/// world.add_system(systems![collide]);
/// let barrel = world.spawn((Transform::at(30.0, 0.0), Collider::circle(8.0)));
/// world.update(1.0 / 60.0);
/// let in_blast = world.resource::<Collisions>().in_radius(Vec2::ZERO, 25.0, u32::MAX);
/// assert_eq!(in_blast, [barrel]);
/// ```
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[doc(alias = "Physics2D", alias = "PhysicsDirectSpaceState2D", alias = "SpatialQuery")]
pub struct Collisions {
    #[serde(rename = "colliders", skip_serializing_if = "SpatialIndex::is_empty")]
    index: SpatialIndex,
    /// The first entity of each pair has been told that it touches the second.
    touching: Set<(Entity, Entity)>,
    #[serde(skip)]
    unsorted: Vec<Entry>,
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
    collisions.rebuild_index(world);
    let (mut ended, mut started) = collisions.update_contacts();
    world.insert_resource(collisions);
    for pairs in [&mut ended, &mut started] {
        pairs.sort_by_cached_key(|&(to, other)| {
            (world.spawn_order(to), world.spawn_order(other), other)
        });
    }
    for (to, other) in ended {
        world.send_to(to, ContactEnded { other });
    }
    for (to, other) in started {
        if world.contains(other) {
            world.send_to(to, ContactStarted { other });
        } else if let Some(collisions) = world.get_resource_mut::<Collisions>() {
            // A contact whose start was not reported must not report an end either.
            collisions.touching.remove(&(to, other));
        }
    }
}

type Pairs = Vec<(Entity, Entity)>;

impl Collisions {
    fn rebuild_index(&mut self, world: &World) {
        self.unsorted.clear();
        let hierarchy = world.hierarchy();
        let colliders = world.view::<(Entity, &Collider, Option<&Transform>)>();
        // `for_each` runs over whole columns, which is faster here than a `for` loop.
        colliders.iter().for_each(|(entity, collider, transform)| {
            let mut position = transform.map_or(Vec2::ZERO, |transform| transform.position);
            for ancestor in hierarchy.ancestors(entity) {
                if let Some(outer) = world.get::<Transform>(ancestor) {
                    position = outer.to_affine().transform_point2(position);
                }
            }
            let spawn_order = world.spawn_order(entity).unwrap_or_default();
            if let Some(entry) = Entry::new(entity, spawn_order, collider, position) {
                self.unsorted.push(entry);
            }
        });
        self.index.rebuild(&self.unsorted);
    }

    /// Gives the contacts that have ended, and those that have started.
    fn update_contacts(&mut self) -> (Pairs, Pairs) {
        let mut touching = Set::with_capacity_and_hasher(self.touching.len(), Default::default());
        let mut started = Vec::new();
        self.index.pairs(|a, b| {
            for (to, other) in [(a, b), (b, a)] {
                if to.mask & other.groups == 0 {
                    continue;
                }
                let pair = (to.entity, other.entity);
                touching.insert(pair);
                if !self.touching.remove(&pair) {
                    started.push(pair);
                }
            }
        });
        // The contacts that go on have been taken out of the old set.
        let ended = std::mem::replace(&mut self.touching, touching);
        (ended.into_iter().collect(), started)
    }

    /// Whether `entity` is touching `other`, and has it in its mask.
    pub fn is_touching(&self, entity: Entity, other: Entity) -> bool {
        self.touching.contains(&(entity, other))
    }

    /// The colliders in `mask` that have this point inside them.
    #[doc(alias = "OverlapPoint", alias = "intersect_point")]
    pub fn at_point(&self, point: Vec2, mask: u32) -> Vec<Entity> {
        self.in_radius(point, 0.0, mask)
    }

    /// The colliders in `mask` that overlap this rectangle.
    #[doc(alias = "OverlapBox", alias = "intersect_shape")]
    pub fn in_area(&self, area: Rect, mask: u32) -> Vec<Entity> {
        self.find(RoundedBox::of_rect(area), mask)
    }

    /// The colliders in `mask` that overlap this circle.
    #[doc(alias = "OverlapCircle")]
    pub fn in_radius(&self, center: Vec2, radius: f32, mask: u32) -> Vec<Entity> {
        self.find(RoundedBox { center, half_size: Vec2::ZERO, radius: radius.abs() }, mask)
    }

    fn find(&self, shape: RoundedBox, mask: u32) -> Vec<Entity> {
        let mut found = Vec::new();
        self.index.overlapping(&shape, |entry| {
            if entry.groups & mask != 0 {
                found.push(*entry);
            }
        });
        let distance = |entry: &Entry| entry.shape.center.distance_squared(shape.center);
        found.sort_by(|a, b| {
            distance(a).total_cmp(&distance(b)).then(a.spawn_order.cmp(&b.spawn_order))
        });
        found.into_iter().map(|entry| entry.entity).collect()
    }
}
