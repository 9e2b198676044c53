//! Going from level to level.

use runaway::Level;

use crate::support::*;

fn files(folder: &Folder, names: &[&str]) -> LevelFiles {
    LevelFiles::new(names.iter().map(|name| folder.write(name, level(&[name]))))
}

/// Each level is one entity, named for the level's number and the score before it.
fn endless() -> LevelGenerator<i32> {
    LevelGenerator::new(7, |world, _, number, score| {
        world.spawn(Name(format!("{number} after {score:?}")));
        if score == Some(&-1) { Err("too hard".into()) } else { Ok(()) }
    })
}

#[test]
fn files_come_in_order_and_the_last_one_stays() {
    let (folder, mut world) = (Folder::new(), world());
    assert_eq!(world.start_levels::<i32>(files(&folder, &["a", "b"])), Ok(true));
    assert_eq!(names(&world), ["a"]);
    assert_eq!([world.next_level(&0), world.next_level(&0)], [Ok(true), Ok(false)]);
    assert_eq!((names(&world), world.resource::<CurrentLevel>().number), (vec!["b"], 1));
}

#[test]
fn a_chained_generator_counts_from_zero_and_gets_the_outcome() {
    let (folder, mut world) = (Folder::new(), world());
    world.start_levels(files(&folder, &["a"]).then(endless())).unwrap();
    for (score, expected) in [(5, "0 after Some(5)"), (6, "1 after Some(6)")] {
        world.next_level(&score).unwrap();
        assert_eq!(names(&world), [expected]);
    }
}

#[on_add(with(Player))]
fn equip(_name: &Name, commands: &mut Commands) {
    commands.spawn(name("sword"));
}

#[test]
fn moving_on_takes_what_belongs_to_the_level_and_keeps_the_rest() {
    let mut world = world();
    world.add_system(systems![equip]);
    world.change_level(Level::text("a", r#"(entities: [(Name: "a", Player: ())])"#)).unwrap();
    assert_eq!(names(&world), ["a", "sword"]);
    world.spawn(name("hero"));
    let bullet = world.spawn((name("bullet"), InLevel));
    world.spawn_child(bullet, name("trail"));
    world.set_active(bullet, false);
    world.change_level(Level::text("b", level(&["b"]))).unwrap();
    assert_eq!(names(&world), ["hero", "b"]);
}

#[test]
fn references_are_right_in_a_level_that_reuses_the_last_ones_ids() {
    let mut world = world();
    for _ in 0..2 {
        world.change_level(Level::text("race", RACE)).unwrap();
    }
    let [alice, bob, _] = world.entities()[..] else { panic!("three entities") };
    assert_has(&world, alice, Rival(bob));
}

#[test]
fn a_broken_file_keeps_the_present_level_and_can_be_tried_again() {
    let (folder, mut world) = (Folder::new(), world());
    world.start_levels::<i32>(files(&folder, &["a", "b.ron"])).unwrap();
    folder.write("b.ron", "(entities: [");
    assert_mentions(world.next_level(&0).unwrap_err(), &["b.ron:1:13"]);
    assert_eq!(names(&world), ["a"]);
    folder.write("b.ron", level(&["mended"]));
    world.next_level(&0).unwrap();
    assert_eq!(names(&world), ["mended"]);
}

#[test]
fn a_failed_generator_keeps_the_present_level() {
    let mut world = world();
    world.start_levels(endless()).unwrap();
    assert_mentions(world.next_level(&-1).unwrap_err(), &["too hard"]);
    assert_eq!((names(&world), world.resource::<CurrentLevel>().number), (vec!["0 after None"], 0));
}

#[test]
fn a_generated_level_depends_on_its_seed_and_number_alone() {
    let draw = |seed, numbers: &[usize]| {
        let mut world = world();
        world.set_levels(LevelGenerator::<()>::new(seed, |world, random, _, _| {
            world.spawn(Name(random.u64().to_string()));
            Ok(())
        }));
        numbers.iter().for_each(|&number| _ = world.go_to_level::<()>(number, None).unwrap());
        names(&world).concat()
    };
    assert_eq!(draw(1, &[0, 1, 2]), draw(1, &[2]));
    for other in [draw(1, &[1]), draw(2, &[2]), draw(2, &[1])] {
        assert_ne!(draw(1, &[2]), other);
    }
}

#[test]
fn a_saved_game_resumes_at_its_level() {
    let (folder, mut world) = (Folder::new(), world());
    let source = || files(&folder, &["a", "b"]).then(endless());
    world.spawn(name("hero"));
    world.start_levels(source()).unwrap();
    (0..4).for_each(|score| _ = world.next_level(&score).unwrap());
    let (mut resumed, _) = loaded::<()>(&world.save().unwrap());
    resumed.set_levels(source());
    resumed.next_level(&9).unwrap();
    assert_eq!(names(&resumed), ["hero", "3 after Some(9)"]);
}

#[test]
fn a_generated_level_is_saved_as_an_ordinary_one() {
    let (mut world, _) = loaded::<()>(RACE);
    let build = |world: &mut World| Ok(_ = world.spawn_prefab("runner", name("new"))?);
    world.change_level(Level::generated(build)).unwrap();
    let (copy, all) = loaded::<()>(&world.save_level().unwrap());
    assert_eq!((names(&copy), all.len()), (vec!["new"], 1));
    assert_has(&copy, all[0], Health { now: 5, max: 5 });
    assert!(
        !copy.has::<InLevel>(all[0])
            && !copy.has_prefab("runner")
            && copy.get_resource::<Wind>().is_none()
    );
}

#[test]
fn a_level_that_refers_outside_itself_is_not_saved() {
    let mut world = world();
    let hero = world.spawn(());
    world.spawn((Rival(hero), InLevel));
    assert_mentions(world.save_level().unwrap_err(), &["Rival", "not in the level"]);
}

#[test]
fn moving_on_without_a_source_is_an_error() {
    assert_mentions(world().next_level(&0).unwrap_err(), &["i32", "start_levels"]);
}
