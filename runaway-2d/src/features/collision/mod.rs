//! Collision: who touches whom, what is where, what a ray hits, and how far a box can move.
//!
//! Events and ties go in spawn order, and no result depends on how the index happens to be arranged. So a
//! game that was saved and continued goes on as it would have.

mod casts;
mod contacts;
mod entry;
mod events;
mod held;
mod index;
mod overlap;
mod parents;
mod queries;
mod saved;
mod sketch;
mod slide;
mod sliders;
mod tracker;

use std::sync::Arc;

pub use casts::Hit;
pub(crate) use casts::Path;
pub(crate) use entry::Entry;
pub use events::{ContactEnded, ContactStarted};
pub(crate) use index::{Index, Slot};
use runaway::Reporter;
use runaway::prelude::*;
pub(crate) use sketch::Sketcher;
pub use slide::Slide;

use self::contacts::{Contacts, Start};
use self::sketch::{CastLog, SKETCHER};
use self::sliders::NewSliders;
use self::tracker::Tracker;
use crate::features::collider::Collider;
use crate::plugin::Setup;

/// A game adds [`collide`] itself, since only it knows which list moves things.
pub(crate) fn install(setup: &mut Setup) {
    setup.scene_resource::<Collisions>();
    setup.each_scene(World::reset_on_resume::<Collisions>);
    setup.register::<(Collider, Collisions, ContactStarted, ContactEnded)>();
}

/// A resource with the active [`Collider`]s, where they were when [`collide`] or
/// [`move_bodies`](crate::physics::move_bodies) last ran. Until then it is empty. A save holds those places, and who was touching whom.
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
#[derive(Resource, Clone, Default)]
#[resource(prepare = prepare, after_load = saved::add_tiles)]
#[doc(alias = "Physics2D", alias = "PhysicsDirectSpaceState2D", alias = "SpatialQuery")]
pub struct Collisions {
    pub(crate) index: Index,
    contacts: Contacts,
    tracker: Tracker,
    new_sliders: NewSliders,
    /// It is only there while no list has a function that would fill the index.
    forgotten: Option<Arc<Reporter>>,
    /// It is there once the game has used collision.
    pub(crate) sketcher: Option<&'static Sketcher>,
    /// It is only there while the debug overlay shows casts.
    cast_log: Option<CastLog>,
}

/// Gives a world its `Collisions` as soon as a function takes them.
fn prepare(world: &mut World) {
    let fillers = ["collide", "move_bodies", "move_rigid_bodies"];
    let is_filled = fillers.iter().any(|name| world.find_system(name).is_some());
    if world.get_resource::<Collisions>().is_none() {
        world.insert_resource(Collisions::default());
        world.reset_on_resume::<Collisions>();
    }
    let collisions = world.resource_mut::<Collisions>();
    collisions.sketcher = Some(SKETCHER);
    if is_filled {
        collisions.forgotten = None;
    } else {
        collisions.forgotten.get_or_insert_default();
    }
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
    Collisions::update(world, |_, _| {});
}

impl Collisions {
    /// A world's colliders as they are now, for queries while a scene is being filled or just after a change.
    /// It looks at every collider, and knows no contacts.
    pub fn of(world: &World) -> Collisions {
        let mut collisions = Collisions::default();
        collisions.refresh(world);
        collisions.index.finish_changes();
        collisions
    }

    /// Brings the index up to date, lets `work` move things, and sends the events of the contacts.
    pub(crate) fn update(world: &mut World, work: impl FnOnce(&mut World, &mut Collisions)) {
        Collisions::update_holding(world, None, work);
    }

    fn update_holding(
        world: &mut World,
        held: Option<Vec<Start>>,
        work: impl FnOnce(&mut World, &mut Collisions),
    ) {
        if world.get_resource::<Collisions>().is_none() {
            world.insert_resource(Collisions::default());
        }
        let changes = world.with_resource(|world, collisions: &mut Collisions| {
            collisions.refresh(world);
            work(world, collisions);
            collisions.index.finish_changes();
            collisions.contacts.update(&mut collisions.index, held)
        });
        changes.send(world, |world, pair| {
            if let Some(collisions) = world.get_resource_mut::<Collisions>() {
                collisions.contacts.forget(pair);
            }
        });
    }

    /// Tells the index what has changed in the world.
    pub(crate) fn refresh(&mut self, world: &World) {
        self.forgotten = None;
        self.sketcher = Some(SKETCHER);
        let mut waiting: Vec<Entity> = self.index.teleported.iter().copied().collect();
        while let Some(entity) = waiting.pop() {
            waiting.extend(
                world.children(entity).iter().filter(|&&it| self.index.teleported.insert(it)),
            );
        }
        self.tracker.refresh(world, &mut self.index);
        self.index.teleported.clear();
        self.new_sliders.mark_in(&mut self.index);
    }

    /// The matrix from the coordinates of an entity's `Transform` to the world's, if it has a parent.
    pub(crate) fn parent_matrix(&mut self, entity: Entity, world: &World) -> Option<Affine2> {
        self.tracker.parents.matrix_above(entity, world)
    }

    /// Says that the entity and its descendants jump to where the next update finds them.
    /// A solid then pushes
    /// and carries nothing on the way, and a [`swept`](Collider::swept) collider touches nothing.
    pub fn teleport(&mut self, entity: Entity) {
        self.index.teleported.insert(entity);
    }

    /// The index, for a query that would silently find nothing if the game had forgotten to fill it.
    #[inline]
    fn filled_index(&self) -> &Index {
        if let Some(reporter) = &self.forgotten {
            reporter.error(
                "`Collisions` knows no collider, because no list has `collide` or `move_bodies`; add \
                 one of them to the list that moves things, as in `systems![collide, ..]`",
            );
        }
        &self.index
    }
}
