//! A bot races the clock for coins: through three levels from files, and then through generated
//! ones, which get harder when it wins and easier when it loses.

use runaway::motion::Position;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/levels");
const LEVELS_TO_PLAY: usize = 12;
const STEP: f32 = 1.0 / 60.0;
const SPEED: f32 = 4.0;

/// The bot is not `InLevel`, so it and its score stay when the level changes.
#[derive(Component)]
struct Bot {
    score: u32,
}

#[derive(Component, Clone, Serialize, Deserialize)]
struct Coin {
    value: u32,
}

#[derive(Resource, Clone, Serialize, Deserialize)]
struct Rules {
    title: String,
    seconds: f32,
}

/// How a level went. The generator makes the next one from it.
struct Outcome {
    coins: usize,
    missed: usize,
}

#[update]
fn collect(
    bot: &mut Bot,
    position: &mut Position,
    coins: View<(Entity, &Coin, &Position), Without<Bot>>,
    commands: &mut Commands,
    dt: f32,
) {
    let distance = |to: &Position| position.0.distance(to.0);
    let nearest = coins.iter().min_by(|(_, _, a), (_, _, b)| distance(a).total_cmp(&distance(b)));
    let Some((entity, coin, target)) = nearest else { return };
    position.0 = position.0.move_towards(target.0, SPEED * dt);
    if position.0 == target.0 {
        bot.score += coin.value;
        commands.despawn(entity);
    }
}

fn generate(
    world: &mut World,
    random: &mut Random,
    _number: usize,
    last: Option<&Outcome>,
) -> runaway::Result {
    let (title, coins) = match last {
        Some(last) if last.missed == 0 => ("generated, harder", last.coins + 3),
        Some(last) => ("generated, easier", last.coins.saturating_sub(2).max(1)),
        None => ("generated", 5),
    };
    for _ in 0..coins {
        let prefab = if random.chance(0.2) { "gem" } else { "coin" };
        let position = vec3(random.range(-10.0..10.0), random.range(-10.0..10.0), 0.0);
        world.spawn_prefab(prefab, Position(position))?;
    }
    world.insert_resource(Rules { title: title.into(), seconds: 15.0 });
    Ok(())
}

fn new_world() -> runaway::Result<World> {
    let mut world = World::new();
    world.register::<(Coin, Rules)>();
    world.load_file(format!("{FOLDER}/prefabs.ron"))?;
    world.add_system(systems![collect]);
    Ok(world)
}

fn play(world: &mut World) -> Outcome {
    let coins = world.view::<&Coin>().count();
    let steps = (world.resource::<Rules>().seconds / STEP).round() as u32;
    for _ in 0..steps {
        world.update(STEP);
    }
    Outcome { coins, missed: world.view::<&Coin>().count() }
}

fn main() -> runaway::Result {
    let mut world = new_world()?;
    let bot = world.spawn((Bot { score: 0 }, Position(Vec3::ZERO)));

    let files = LevelFiles::new((1..=3).map(|number| format!("{FOLDER}/{number}.ron")));
    world.start_levels(files.then(LevelGenerator::new(7, generate)))?;

    for level in 1..=LEVELS_TO_PLAY {
        let outcome = play(&mut world);
        println!(
            "level {level:2}  {:17}  {:2} of {:2} coins  {:4}  score {:3}",
            world.resource::<Rules>().title,
            outcome.coins - outcome.missed,
            outcome.coins,
            if outcome.missed == 0 { "won" } else { "lost" },
            world.get::<Bot>(bot).unwrap().score,
        );
        world.next_level(&outcome)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use runaway::motion::{MotionSystem, Velocity};

    use super::*;

    /// Only `race.ron` uses it.
    #[derive(Component, Clone, Serialize, Deserialize)]
    struct Name(String);

    #[test]
    fn every_level_loads() {
        let mut world = new_world().unwrap();
        world.register::<Name>();
        assert_eq!(world.check_levels(FOLDER), Ok(5));
    }

    #[test]
    fn alice_draws_level_with_bob_at_200_metres() {
        let mut world = World::new();
        world.register::<Name>();
        world.add_system(MotionSystem);
        let race = world.load_file(format!("{FOLDER}/race.ron")).unwrap();
        for _ in 0..20 * 60 {
            world.update(STEP);
        }

        for (id, lane, speed) in [("alice", 0.0, 20.0), ("bob", 5.0, 10.0)] {
            let runner = race.get(id).unwrap();
            // Stepping may put Alice ahead of ½at² by up to half a step at her last speed.
            let position = world.get::<Position>(runner).unwrap().0;
            assert!(position.distance(vec3(lane, 0.0, 200.0)) < 0.2, "{id} is at {position}");
            assert!(world.get::<Velocity>(runner).unwrap().0.distance(Vec3::Z * speed) < 0.01);
        }
    }
}
