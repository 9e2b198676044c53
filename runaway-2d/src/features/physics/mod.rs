//! Bodies: colliders that move by a velocity, and that solids stop, carry and push.

mod body;
mod events;
mod flying;
mod following;
mod motion;
mod movers;
mod platformer;
mod space;
mod step;
mod unsticking;
mod walking;

pub use body::{Body, SolidSurface};
pub use events::{Bumped, Crushed};
pub use platformer::Platformer;
use runaway::Reporter;
use runaway::prelude::*;

use self::step::Step;
use crate::features::collision::Collisions;
use crate::plugin::{Setup, Stage};

/// Moves each [`Body`], and then does all that [`collide`](crate::collide) does. Put it in a fixed-step
/// list, after the functions that set velocities.
///
/// ```
/// use runaway::physics::{Body, move_bodies};
/// use runaway::prelude::*;
///
/// let mut world = World::new();
/// world.add_system(systems![move_bodies].fixed_step(1.0 / 60.0));
/// world.spawn((Transform::at(0.0, 110.0), Collider::rect(800.0, 20.0).solid()));
/// let hero = (Transform::at(0.0, 0.0), Collider::rect(12.0, 20.0), Body::default().gravity(900.0));
/// let hero = world.spawn(hero);
/// for _ in 0..60 {
///     world.update(1.0 / 60.0);
/// }
/// assert_eq!(world.get::<Transform>(hero).unwrap().position.y, 90.0);
/// assert!(world.get::<Body>(hero).unwrap().on_floor());
/// ```
#[update]
pub fn move_bodies(world: &mut World, dt: f32) {
    let mut step = world.remove_resource::<Step>().unwrap_or_else(|| {
        world.leave_out_of_snapshots::<Step>();
        Step::default()
    });
    platformer::steer_all(world, dt, &step.reporter);
    let mut reports = Vec::new();
    Collisions::update(world, |world, collisions| {
        reports = step.run(world, collisions, dt);
        collisions.refresh(world);
    });
    world.insert_resource(step);
    events::send(reports, world);
}

/// A game adds [`move_bodies`] itself, since only it knows which list moves things. It is told if it forgets.
fn install(setup: &mut Setup) {
    let (reporter, mut was_missing) = (Reporter::default(), false);
    setup.at(Stage::AfterUpdates, move |world, _| {
        let is_missing =
            !world.view::<&Body>().is_empty() && world.find_system("move_bodies").is_none();
        // A list that is added during an update is only there in the next.
        if std::mem::replace(&mut was_missing, is_missing) && is_missing {
            reporter.warning(
                "a scene has a `Body`, and no list has `move_bodies`, so it does not move; add \
                 `systems![move_bodies].fixed_step(1.0 / 60.0)`",
            );
        }
    });
}
