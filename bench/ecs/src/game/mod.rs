//! A workload that looks like a game: a battle of 40 functions over 5,000 entities of 30 shapes.
//!
//! Guns fire bullets at their targets, hits wound and give statuses, and each unit that dies is
//! replaced. No result depends on ids or on the order of visits: random choices come from an
//! entity's slot and the turn, and whatever several entities add to is an integer.

#[cfg(feature = "bevy_ecs")]
mod bevy;
#[cfg(feature = "hecs")]
mod hecs;
mod parts;
#[cfg(any(feature = "hecs", feature = "bevy_ecs"))]
mod peers;
mod rules;
mod runaway;
mod shapes;
mod tally;

use crate::engines::Field;
use crate::jobs::{Job, dt, timed};
use tally::Tally;

/// Enough for the first bullets to land, the first units to die and the statuses to spread.
const OPENING_FRAMES: u32 = 900;

trait Game: 'static {
    fn frame(&mut self, dt: f32);
    fn tally(&mut self) -> Tally;
}

pub fn enter(field: &mut Field) {
    runaway::enter(field);
    #[cfg(feature = "hecs")]
    hecs::enter(field);
    #[cfg(feature = "bevy_ecs")]
    bevy::enter(field);
}

fn add<G: Game>(field: &mut Field, name: &'static str, new: impl Fn() -> G + 'static) {
    let workload = field.workload;
    field.add_job(name, move || {
        let mut game = new();
        (0..OPENING_FRAMES).for_each(|_| game.frame(dt()));
        Match { game, frames: workload.repeats, entities: workload.entities }
    });
}

struct Match<G> {
    game: G,
    frames: u32,
    entities: usize,
}

impl<G: Game> Job for Match<G> {
    fn round(&mut self) -> f64 {
        self.game.frame(dt());
        let time = timed(|| (0..self.frames).for_each(|_| self.game.frame(dt())));
        time.as_secs_f64() / f64::from(self.frames)
    }

    fn checksum(&mut self) -> u64 {
        let tally = self.game.tally();
        assert!(
            tally.entities.abs_diff(self.entities) < self.entities / 20,
            "the game's population has drifted to {}",
            tally.entities
        );
        tally.hash
    }
}
