//! The eight functions as a schedule of bevy_ecs that uses its threads.

use bevy_ecs::change_detection::ContiguousMut;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::{Component, IntoScheduleConfigs, Query, Schedule, Without, World};
use bevy_ecs::query::{ArchetypeFilter, ContiguousQueryData};
use bevy_ecs::schedule::SingleThreadedExecutor;

use crate::jobs::dt;
use crate::model::*;

/// What is spread over the threads.
#[derive(Clone, Copy, PartialEq)]
pub enum Spread {
    /// Systems that share no written type run side by side.
    Systems,
    /// Each system splits its entities, and the systems run one after another.
    Entities,
    Both,
}

fn walk<'w, 's, D: ContiguousQueryData, F: ArchetypeFilter>(
    query: Query<'w, 's, D, F>,
    spread: Spread,
    function: impl Fn(D::Contiguous<'w, 's>) + Send + Sync + Clone,
) {
    if spread == Spread::Systems {
        query.contiguous_iter_inner().unwrap().for_each(function);
    } else {
        query.contiguous_par_iter_inner().unwrap().for_each(function);
    }
}

fn pair<A: Component<Mutability = Mutable>, B: Component, F: ArchetypeFilter + 'static>(
    spread: Spread,
    function: impl Fn(&mut A, &B, f32) + Copy + Send + Sync + 'static,
) -> impl Fn(Query<(&mut A, &B), F>) {
    move |query| {
        let dt = dt();
        walk(query, spread, |(mut a, b)| {
            zip(a.bypass_change_detection(), b, move |a, b| function(a, b, dt));
        });
    }
}

fn single<A: Component<Mutability = Mutable>>(
    spread: Spread,
    function: impl Fn(&mut A, f32) + Copy + Send + Sync + 'static,
) -> impl Fn(Query<&mut A>) {
    move |query| {
        let dt = dt();
        walk(query, spread, |mut a: ContiguousMut<A>| {
            a.bypass_change_detection().iter_mut().for_each(move |a| function(a, dt));
        });
    }
}

pub fn schedule(spread: Spread) -> Schedule {
    let accelerating = pair::<_, _, ()>(spread, accelerate);
    let advancing = pair::<_, _, Without<Anchor>>(spread, advance);
    let healing = move |query: Query<(&mut Health, Option<&Regen>)>| {
        let dt = dt();
        walk(query, spread, |(mut h, r)| heal_column(h.bypass_change_detection(), r, dt));
    };
    let tiring = pair::<_, _, ()>(spread, tire);
    let damping = single(spread, damp);
    let tethering = pair::<_, _, ()>(spread, tether);
    let (wrapping, capping) = (single(spread, |p, _| wrap(p)), single(spread, |h, _| cap(h)));

    // In each of the three stages, no system writes what another uses.
    let stages = (
        (accelerating, healing),
        (advancing, tiring),
        (damping, (tethering, wrapping).chain(), capping),
    );
    let mut schedule = Schedule::default();
    schedule.add_systems(stages.chain());
    if spread == Spread::Entities {
        // The threads are started by the first run of a multi-threaded schedule.
        Schedule::default().add_systems(|| {}).run(&mut World::new());
        schedule.set_executor(SingleThreadedExecutor::default());
    }
    schedule
}
