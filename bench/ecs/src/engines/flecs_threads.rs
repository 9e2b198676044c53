//! The eight functions as systems of flecs_ecs, whose workers each take a part of every table.

use flecs_ecs::prelude::*;

use crate::model::{Position, Velocity, *};

/// `World::progress` then runs the systems in this order.
pub fn add_systems(world: &World) {
    macro_rules! pair {
        ($a:ty, $b:ty, $function:expr $(, without $excluded:ty)?) => {
            world.system::<(&mut $a, &$b)>()$(.without(<$excluded>::id()))?.par_run(|mut it| {
                while it.next() {
                    let dt = it.delta_time();
                    let (mut a, b) = (it.field_mut::<$a>(0), it.field::<$b>(1));
                    zip(a.as_mut_slice(), b.as_slice(), move |a, b| $function(a, b, dt));
                }
            })
        };
    }
    macro_rules! single {
        ($a:ty, $function:expr) => {
            world.system::<&mut $a>().par_run(|mut it| {
                while it.next() {
                    let (dt, mut a) = (it.delta_time(), it.field_mut::<$a>(0));
                    a.as_mut_slice().iter_mut().for_each(move |a| $function(a, dt));
                }
            })
        };
    }
    pair!(Velocity, Acceleration, accelerate);
    pair!(Position, Velocity, advance, without Anchor);
    world.system::<(&mut Health, Option<&Regen>)>().par_run(|mut it| {
        while it.next() {
            let (mut healths, regens) = (it.field_mut::<Health>(0), it.get_field::<Regen>(1));
            let regens = regens.as_ref().map(|regens| regens.as_slice());
            heal_column(healths.as_mut_slice(), regens, it.delta_time());
        }
    });
    pair!(Health, Velocity, tire);
    single!(Velocity, damp);
    pair!(Position, Anchor, tether);
    single!(Position, |p, _| wrap(p));
    single!(Health, |h, _| cap(h));
    world.set_threads(std::thread::available_parallelism().map_or(1, |count| count.get() as i32));
}
