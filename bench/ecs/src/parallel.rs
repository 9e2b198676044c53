//! A compute-heavy function, run serially and with the option `parallel`.

use std::time::Instant;

use runaway::prelude::*;

const ENTITIES: u32 = 20_000;

#[derive(Component)]
struct Orbit(f32);

macro_rules! orbit {
    ($name:ident $($option:ident)?) => {
        #[update($($option)?)]
        fn $name(orbit: &mut Orbit, commands: &mut Commands) {
            for _ in 0..50 {
                orbit.0 = (orbit.0 * 3.0).sin() + 1.5;
            }
            if orbit.0.to_bits() % 20_000 == 0 {
                commands.spawn(Orbit(orbit.0 + 1.0));
            }
        }
    };
}

orbit!(serial);
orbit!(threaded parallel);

/// Prints both medians, once it has checked that values and ids agree.
pub fn run(rounds: usize) -> Result<(), String> {
    let mut entrants = [systems![serial], systems![threaded]].map(|list| {
        let mut world = World::new();
        world.add_system(list);
        world.spawn_batch((0..ENTITIES).map(|number| Orbit(number as f32)));
        (world, Vec::new())
    });
    for _ in 0..rounds {
        for (world, times) in &mut entrants {
            let start = Instant::now();
            world.update(0.1);
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    let [(serial, values), (threaded, other_values)] = entrants.map(|(world, mut times)| {
        times.sort_by(f64::total_cmp);
        let value = |entity| (entity, world.get::<Orbit>(entity).map(|orbit| orbit.0.to_bits()));
        (times[rounds / 2], world.entities().into_iter().map(value).collect::<Vec<_>>())
    });
    if values != other_values {
        return Err("parallel: the values or ids differ from the serial ones".into());
    }
    let (threads, spawned) = (
        std::thread::available_parallelism().map_or(1, usize::from),
        values.len() - ENTITIES as usize,
    );
    println!(
        "parallel on {threads} threads: {:.2}× ({serial:.1} ms to {threaded:.1} ms; {spawned} spawns with equal ids)",
        serial / threaded
    );
    Ok(())
}
