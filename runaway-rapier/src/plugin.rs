//! Lets files hold this crate's types, and tells a game that has forgotten to move its bodies.

use runaway::Reporter;
use runaway::plugins::{Setup, Stage};
use runaway::prelude::*;

use crate::body::RigidBody;
use crate::joint::Joint;
use crate::settings::RigidSettings;
use crate::simulation::Simulation;

/// The plugin that lets the levels and saves of every scene hold rigid bodies and joints.
///
/// ```
/// # use runaway::prelude::*;
/// let game = Game::new("Crates", 800, 600).with(runaway_rapier::rigid_bodies);
/// ```
pub fn rigid_bodies(setup: &mut Setup) {
    setup.each_scene(register_rigid_bodies);
}

/// Does what [`rigid_bodies`] does, for a world that is no scene of a game.
pub fn register_rigid_bodies(world: &mut World) {
    world.register_built_in_lazily::<(RigidBody, Joint, RigidSettings, Simulation)>();
    world.leave_out_of_checksums::<Simulation>();
}

/// A game adds `move_rigid_bodies` itself, since only it knows which list moves things.
pub(crate) fn warn_if_unmoved(setup: &mut Setup) {
    let (reporter, mut was_missing) = (Reporter::default(), false);
    setup.at(Stage::AfterUpdates, move |world, _| {
        let is_missing = !world.view::<&RigidBody>().is_empty()
            && world.find_system("move_rigid_bodies").is_none();
        // A list that is added during an update is only there in the next.
        if std::mem::replace(&mut was_missing, is_missing) && is_missing {
            reporter.warning(
                "a scene has a `RigidBody`, and no list has `move_rigid_bodies`, so it does not \
                 move; add `systems![move_rigid_bodies].fixed_step(1.0 / 60.0)`",
            );
        }
    });
}
