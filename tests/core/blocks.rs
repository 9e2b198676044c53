//! Consecutive local functions, which run block by block or on several threads.

use std::sync::atomic::{AtomicU32, Ordering};

use crate::support::*;

#[derive(Component, Clone, Copy, PartialEq, Debug)]
struct Heat(f32);
#[derive(Component, Clone, Copy, PartialEq, Debug)]
struct Fuel(f32);
#[derive(Component, Clone, Copy, PartialEq, Debug)]
struct Fan(f32);
#[derive(Resource, Clone)]
struct Weather(f32);

#[update]
fn burn(heat: &mut Heat, fuel: &mut Fuel, dt: f32) {
    heat.0 += fuel.0 * dt;
    fuel.0 *= 0.99;
}

#[update(without(Frozen))]
fn cool(heat: &mut Heat, fan: Option<&Fan>, weather: &Weather) {
    heat.0 = (heat.0 - weather.0) * fan.map_or(0.9, |fan| fan.0);
}

#[update(any(Fan, Frozen))]
fn refuel(fuel: &mut Fuel, heat: &Heat) {
    fuel.0 += heat.0.abs().sqrt();
}

/// What one entity should hold.
#[derive(Clone, Copy, PartialEq, Debug)]
struct Stove {
    heat: f32,
    fuel: Option<f32>,
    fan: Option<f32>,
    frozen: bool,
    active: bool,
}

impl Stove {
    fn update(&mut self, dt: f32) {
        if !self.active {
            return;
        }
        if let Some(fuel) = &mut self.fuel {
            self.heat += *fuel * dt;
            *fuel *= 0.99;
        }
        if !self.frozen {
            self.heat = (self.heat - 0.5) * self.fan.unwrap_or(0.9);
        }
        if let Some(fuel) = self.fuel.as_mut().filter(|_| self.fan.is_some() || self.frozen) {
            *fuel += self.heat.abs().sqrt();
        }
    }

    fn of(world: &World, entity: Entity) -> Stove {
        Stove {
            heat: world.get::<Heat>(entity).unwrap().0,
            fuel: world.get::<Fuel>(entity).map(|fuel| fuel.0),
            fan: world.get::<Fan>(entity).map(|fan| fan.0),
            frozen: world.has::<Frozen>(entity),
            active: world.is_active(entity),
        }
    }
}

const MANY: usize = 16_789;

fn spawn_stove(world: &mut World, number: usize) -> Entity {
    let (heat, fuel) = (Heat(number as f32), Fuel(number as f32 / 7.0));
    match number % 5 {
        0 => world.spawn(heat),
        1 => world.spawn((heat, fuel, Fan(0.5))),
        _ => world.spawn((heat, fuel)),
    }
}

fn stoves(list: SystemList, count: usize) -> World {
    let mut world = world_with(list);
    world.insert_resource(Weather(0.5));
    for number in 0..count {
        spawn_stove(&mut world, number);
    }
    world
}

/// How each function ran in the last frame: `B` in blocks, `T` on threads, and `-` by itself.
fn ways(world: &World) -> String {
    let functions = world.stats().systems.into_iter().filter(|system| system.matched.is_some());
    let way = |notes: &str| match (notes.contains("in blocks"), notes.contains("on threads")) {
        (true, _) => 'B',
        (_, true) => 'T',
        _ => '-',
    };
    functions.map(|function| way(&function.notes)).collect()
}

/// Changes the world at random between frames, and returns the ways in which the frames ran.
fn run_beside_the_model(mut world: World, seed: u64) -> Vec<String> {
    let mut random = Random::new(seed);
    let mut entities = world.entities();
    let mut seen = Vec::new();
    for frame in 0..16 {
        // Statuses come and go in the middle frames, so that some functions meet loose values.
        for _ in 0..if (5..10).contains(&frame) { 40 } else { 0 } {
            let slot = random.range(0..entities.len());
            let entity = entities[slot];
            match random.range(0..5) {
                0 => world.set_active(entity, random.chance(0.5)),
                1 => _ = world.remove::<Fuel>(entity),
                2 => {
                    world.despawn(entity);
                    entities[slot] = spawn_stove(&mut world, slot);
                }
                _ => {
                    world.insert(entity, Frozen).unwrap();
                    world.remove::<Frozen>(entity);
                    world.insert(entity, Frozen).unwrap();
                }
            }
        }
        match frame {
            3 => world.shrink_to_fit(),
            12 => world.restore(&world.snapshot().unwrap()),
            _ => {}
        }
        let mut expected: Vec<_> = entities.iter().map(|&it| Stove::of(&world, it)).collect();
        for stove in &mut expected {
            stove.update(0.25);
        }
        world.update(0.25);
        for (&entity, expected) in entities.iter().zip(expected) {
            assert_eq!(Stove::of(&world, entity), expected, "{entity} in frame {frame}");
        }
        seen.push(ways(&world));
    }
    seen.sort();
    seen.dedup();
    seen
}

#[test]
#[cfg_attr(miri, ignore = "thousands of entities")]
fn blocks_agree_with_a_plain_model() {
    let seen = run_beside_the_model(stoves(systems![burn, cool, refuel], MANY), 1);
    assert_eq!(seen, ["B--", "BBB"]);
}

#[test]
#[cfg_attr(miri, ignore = "thousands of entities")]
fn a_small_or_profiled_world_runs_one_function_after_another() {
    assert_eq!(run_beside_the_model(stoves(systems![burn, cool, refuel], 500), 2), ["---"]);
    let mut world = stoves(systems![burn, cool, refuel], MANY);
    world.set_profiling(true);
    assert_eq!(run_beside_the_model(world, 1), ["---"]);
}

#[test]
#[cfg(feature = "parallel")]
#[cfg_attr(miri, ignore = "thousands of entities")]
fn threads_agree_with_a_plain_model() {
    // However fast the machine is, this makes the list worth threads.
    #[update]
    fn dawdle(entity: Entity) {
        if entity.index() == 1 {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    }
    let list = systems![].with(systems![dawdle, burn, cool, refuel]).parallel();
    let seen = run_beside_the_model(stoves(list, MANY), 3);
    let has_threads = std::thread::available_parallelism().is_ok_and(|cores| cores.get() > 1);
    assert_eq!(seen, if has_threads { &["BBBB", "TT--", "TTTT"][..] } else { &["BB--", "BBBB"] });
}

#[test]
#[cfg_attr(miri, ignore = "thousands of entities")]
fn a_function_that_may_have_other_effects_keeps_its_turn_unless_the_list_is_parallel() {
    #[update]
    fn first(_: &Heat) {
        note!("first");
    }
    #[update]
    fn second(_: &Heat) {
        note!("second");
    }
    let mut world = stoves(systems![burn, first, second, cool], MANY);
    let mut calls = notes(|| world.update(1.0));
    calls.dedup();
    assert_eq!(calls, ["first", "second"]);
    assert_eq!(ways(&world), "B--B");

    let mut world = stoves(systems![burn, first, second, cool].parallel(), MANY);
    world.update(1.0);
    assert_eq!(ways(&world), "BBBB");
}

#[test]
#[cfg_attr(miri, ignore = "thousands of entities")]
fn an_operator_of_the_users_own_is_an_effect() {
    static ADDED: AtomicU32 = AtomicU32::new(0);
    struct Loud;
    impl std::ops::AddAssign<f32> for Loud {
        fn add_assign(&mut self, _: f32) {
            ADDED.fetch_add(1, Ordering::Relaxed);
        }
    }
    #[derive(Component)]
    struct Bell(Loud);
    #[update]
    fn ring(bell: &mut Bell, dt: f32) {
        bell.0 += dt;
    }
    let mut world = world_with(systems![ring]);
    world.spawn_batch((0..MANY).map(|_| Bell(Loud)));
    world.update(1.0);
    assert_eq!((ways(&world).as_str(), ADDED.load(Ordering::Relaxed)), ("-", MANY as u32));
}

#[test]
#[cfg_attr(miri, ignore = "thousands of entities")]
fn a_constant_must_be_a_number_and_a_field_must_not_come_through_deref() {
    const DRAUGHT: f32 = 0.5;
    static DICE: Dice = Dice;
    struct Dice;
    impl Dice {
        fn max(&self, most: f32) -> f32 {
            most
        }
    }
    #[derive(Component)]
    struct Wind(Vec2);
    impl std::ops::Deref for Wind {
        type Target = Vec2;

        fn deref(&self) -> &Vec2 {
            &self.0
        }
    }
    #[update]
    fn by_constant(heat: &mut Heat) {
        heat.0 *= DRAUGHT * std::f32::consts::PI;
    }
    #[update]
    fn by_static(heat: &mut Heat) {
        heat.0 = DICE.max(1.0);
    }
    #[update]
    fn by_deref(heat: &mut Heat, wind: &Wind) {
        heat.0 = wind.x;
    }
    let mut world = world_with(systems![by_constant, by_static, by_deref]);
    world.spawn_batch((0..MANY).map(|_| (Heat(0.0), Wind(Vec2::X))));
    world.update(1.0);
    assert_eq!(ways(&world), "B--");
}

#[test]
#[cfg_attr(miri, ignore = "thousands of entities")]
fn changed_sees_what_blocks_wrote() {
    #[update(changed(Fuel))]
    fn count(_: &Fuel, score: &mut Score) {
        score.0 += 1;
    }
    let mut world = stoves(systems![burn, count], 20_000);
    for _ in 0..3 {
        world.insert_resource(Score(0));
        world.update(1.0);
        assert_eq!((ways(&world).as_str(), world.resource::<Score>().0), ("B-", 16_000));
    }
}

#[test]
#[cfg_attr(miri, ignore = "thousands of entities")]
fn a_missing_resource_panics_after_the_earlier_functions_have_finished() {
    let mut world = stoves(systems![burn, cool], MANY);
    world.remove_resource::<Weather>();
    assert_panics(&["`cool` needs the resource `Weather`"], || world.update(0.0));
    for (entity, fuel) in world.view::<(Entity, &Fuel)>() {
        assert_eq!(fuel.0, entity.index() as f32 / 7.0 * 0.99);
    }
}

#[test]
#[cfg_attr(miri, ignore = "thousands of entities")]
fn the_world_goes_on_after_a_panic_in_a_block() {
    #[update]
    fn divide(hp: &mut Hp, armor: &Armor) {
        hp.0 = 100 / armor.0;
    }
    let mut world = world_with(systems![divide]);
    let knights = world.spawn_batch((0..MANY).map(|n| (Hp(0), Armor(i32::from(n != 6000)))));
    assert_panics(&["divide by zero"], || world.update(1.0));
    world.insert(knights[6000], Armor(1)).unwrap();
    world.update(1.0);
    assert!(world.view::<&Hp>().iter().all(|hp| hp.0 == 100));
    assert_eq!(ways(&world), "B");
}
