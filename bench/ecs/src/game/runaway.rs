//! The game in Runaway: one list of all its functions.

use runaway::prelude::{World, systems};

use super::parts::*;
use super::rules::*;
use super::shapes::{SLOTS, with_parts};
use super::tally::{Tally, tally};
use super::{Game, add};
use crate::engines::Field;

pub fn enter(field: &mut Field) {
    add(field, "runaway", new);
}

#[rustfmt::skip]
fn new() -> World {
    let mut world = World::new();
    world.add_system(systems![
        count_turn, change_weather,
        choose_target, take_aim, tend, wander, chase, home_in,
        remember_position, fall, blow, slow_down, limit_speed, advance, bounce, spin,
        reload, fire, age, strike, take_hit, catch_status, keep_score, expire,
        burn, burn_out, thaw, wake, die, reinforce, regenerate, recharge, earn,
        follow_hero, animate, fade, shine, show_health, fit_bounds, cull,
    ]);
    macro_rules! spawn {
        ($($part:expr),*) => { world.spawn(($($part,)*)) };
    }
    let roster = (0..SLOTS).map(|slot| with_parts!(slot, spawn)).collect();
    world.insert_resource(Roster(roster));
    world.insert_resource(Turn::default());
    world.insert_resource(Weather::default());
    world.insert_resource(Camera::default());
    world.insert_resource(Gold::default());
    world.insert_resource(Score::default());
    world
}

impl Game for World {
    fn frame(&mut self, dt: f32) {
        self.update(dt);
    }

    fn tally(&mut self) -> Tally {
        macro_rules! pairs {
            ($component:ident) => {
                self.view::<(&Position, &$component)>().iter()
            };
        }
        let resources: (&Turn, &Weather, &Camera, &Gold, &Score) =
            (self.resource(), self.resource(), self.resource(), self.resource(), self.resource());
        tally!(pairs, resources)
    }
}
