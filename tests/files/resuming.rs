//! What `resume` brings back, and what it leaves alone.

use runaway::params::{Events, Previous};
use runaway::saves::NotSaved;

use crate::support::*;

/// Saves of these formats must open for ever, so the files are never to be edited.
const FORMAT_1: &str = include_str!("../fixtures/format-1.ron");
pub const FORMAT_2: &str = include_str!("../fixtures/format-2.ron");

data! {
    #[derive(Resource)]
    struct Gold(u32);
    #[derive(Event)]
    pub struct Shout(Entity);
    pub struct Waves { sent: u32 }
}

/// It is not registered.
#[derive(Resource, Clone, Default)]
struct Notes(Vec<String>);

#[derive(Component)]
struct Spark;

#[system]
impl Waves {
    #[update]
    fn send(&mut self) {
        self.sent += 1;
    }
}

#[update(changed(Health))]
fn watch(health: &Health, before: Previous<Health>, notes: &mut Notes) {
    notes.0.push(format!("{:?} to {}", before.map(|before| before.now), health.now));
}

#[update]
fn listen(shouts: Events<Shout>, notes: &mut Notes) {
    notes.0.extend(shouts.with_targets().map(|(to, shout)| format!("{} to {to:?}", shout.0)));
}

fn notes(world: &mut World) -> Vec<String> {
    std::mem::take(&mut world.resource_mut::<Notes>().0)
}

/// A world with the systems of `FORMAT_2`.
pub fn game() -> World {
    let mut world = world_of::<(Gold, Shout)>();
    world.register_system::<Waves>();
    world.insert_resource(Notes::default());
    world.add_system(systems![watch, listen].named("physics").fixed_step(0.25));
    world.add_system(Waves { sent: 0 });
    world
}

fn clock<'w>(world: &'w World, name: &str) -> &'w Clock {
    world.clock(world.find_system(name).unwrap()).unwrap()
}

/// The game that `FORMAT_2` is the save of.
fn played() -> World {
    let mut world = game();
    let [ann, gone, bob, later] = ["ann", "gone", "bob", "later"].map(|it| world.spawn(name(it)));
    world.despawn(gone);
    let cy = world.spawn((name("cy"), Health { now: 5, max: 5 }));
    world.insert(bob, Health { now: 2, max: 2 }).unwrap();
    world.update(0.625);
    world.despawn(later);
    world.insert(ann, Rival(gone)).unwrap();
    world.get_mut::<Health>(cy).unwrap().now = 4;
    world.send_to(bob, Shout(later));
    let physics = world.find_system("physics").unwrap();
    world.clock_mut(physics).unwrap().set_time_scale(0.5);
    world.insert_resource(Gold(10));
    world
}

#[test]
fn a_format_2_save_keeps_its_meaning() {
    let mut world = game();
    world.resume(FORMAT_2).unwrap();
    assert_eq!(names(&world), ["ann", "bob", "cy"]);
    let all = world.entities();
    assert_eq!(format!("{all:?}"), "[0v1, 2v1, 1v2]");
    assert_eq!(all.iter().flat_map(|&it| world.spawn_order(it)).collect::<Vec<_>>(), [0, 2, 4]);
    assert_eq!(world.get::<Rival>(all[0]).unwrap().0.to_string(), "1v1");
    assert_eq!(format!("{:?}", world.spawn_batch([(); 2])), "[3v2, 4v1]");
    assert_eq!((world.resource::<Gold>().0, world.system::<Waves>().unwrap().sent), (10, 1));

    let physics = clock(&world, "physics");
    assert_eq!((physics.tick(), physics.elapsed(), physics.blend()), (2, 0.5, Some(0.5)));
    world.update(0.25);
    assert_eq!(notes(&mut world), ["Some(5) to 4", "3v1 to Some(2v1)"]);
}

#[test]
fn the_fixture_is_what_a_game_saves() {
    let mut world = game();
    world.resume(FORMAT_2).unwrap();
    assert_eq!(world.save().unwrap(), played().save().unwrap());
}

#[test]
fn load_opens_a_format_2_save_and_leaves_the_systems_alone() {
    for earlier in [0, 5] {
        let mut world = game();
        world.spawn_batch(vec![(); earlier]);
        let all = world.load(FORMAT_2).unwrap().entities();
        assert_eq!((names(&world), world.len()), (vec!["ann", "bob", "cy"], earlier + 3));
        assert!(!world.contains(world.get::<Rival>(all[0]).unwrap().0));
        assert_eq!(
            (clock(&world, "physics").tick(), world.system::<Waves>().unwrap().sent),
            (0, 0)
        );
    }
}

#[test]
fn a_save_from_another_kind_of_storage_resumes_whole() {
    let start = FORMAT_2.find("storage_1").unwrap();
    let mut world = game();
    world.resume(&format!("{}storage_9: [Tree({{1: 2}})]))", &FORMAT_2[..start])).unwrap();
    assert_eq!((world.entities(), world.checksum()), (played().entities(), played().checksum()));
}

#[test]
fn a_format_1_save_or_a_level_resumes_as_in_a_new_game() {
    for text in [FORMAT_1, RACE, "()"] {
        let (mut world, mut fresh) = (played(), game());
        world.resume(text).unwrap();
        fresh.load(text).unwrap();
        world.system_mut::<Waves>().unwrap().sent = 0;
        assert_eq!(world.save().unwrap(), fresh.save().unwrap());
        assert_eq!(clock(&world, "physics").time_scale(), 1.0);
    }
}

#[test]
fn a_world_that_loading_would_rebuild_is_saved_as_format_1() {
    let text = r#"(prefabs: {"p": (Player: ())}, entities: [(Name: "a", active: false), (Name: "b"),
        (Rival: "dead:7v3"), (Name: "c"), (Name: "d")])"#;
    let save = loaded::<()>(text).0.save().unwrap();
    assert_mentions(&save, &["format: 1", "dead:7v3"]);
    assert!(!save.contains("exact"), "{save}");
}

#[test]
fn an_empty_text_is_an_error() {
    for text in ["", " \r\n", "\u{feff}// nothing"] {
        let mut world = played();
        assert_mentions(world.resume(text).unwrap_err(), &["empty"]);
        assert_eq!(world.save(), played().save());
    }
}

#[test]
fn a_file_resumes_however_it_was_stored_and_names_itself_in_errors() {
    let (folder, mut world) = (Folder::new(), game());
    let windows = format!("\u{feff}{}", FORMAT_2.replace("\r\n", "\n").replace('\n', "\r\n"));
    world.resume_file(folder.write("1.sav", windows)).unwrap();
    assert_eq!(world.save(), played().save());
    assert_mentions(world.resume_file(folder.write("2.sav", "")).unwrap_err(), &["2.sav", "empty"]);
}

#[test]
fn only_registered_resources_become_the_saved_ones() {
    let save = game().save().unwrap();
    let mut world = played();
    world.insert_resource(Wind(Vec3::X));
    world.leave_out_of_snapshots::<Wind>();
    world.resume(&save).unwrap();
    assert_eq!(world.get_resource::<Gold>(), None);
    assert_eq!(world.resource::<Wind>().0, Vec3::X);
    assert_eq!(notes(&mut world).len(), 2);

    world.reset_on_resume::<Notes>();
    world.resource_mut::<Notes>().0.push("stale".into());
    world.resume(&save).unwrap();
    assert!(notes(&mut world).is_empty());
}

#[on_add]
fn pay(name: &Name, cause: Cause, gold: &mut Gold, notes: &mut Notes) {
    gold.0 += 10;
    notes.0.push(format!("+{} {cause:?}", name.0));
}

#[on_remove]
fn part(name: &Name, cause: Cause, notes: &mut Notes) {
    notes.0.push(format!("-{} {cause:?}", name.0));
}

#[test]
fn hooks_run_with_their_own_cause_and_cannot_pay_twice() {
    let mut world = game();
    world.insert_resource(Gold(0));
    world.add_system(systems![pay, part]);
    world.spawn(name("ann"));
    let save = world.save().unwrap();
    world.spawn(name("bob"));
    notes(&mut world);
    world.resume(&save).unwrap();
    assert_eq!(notes(&mut world), ["-ann Resume", "-bob Resume", "+ann Resume"]);
    assert_eq!(world.resource::<Gold>().0, 10);
}

#[test]
fn a_hook_can_rebuild_a_field_that_is_not_saved() {
    data! {
        #[derive(Resource, Default)]
        struct Town { gold: u32, #[serde(skip)] people: Vec<Entity> }
    }
    #[on_add(with(Name))]
    fn enrol(entity: Entity, town: &mut Town) {
        town.people.push(entity);
    }
    let mut world = world_of::<Town>();
    world.insert_resource(Town::default());
    world.add_system(systems![enrol]);
    let ann = world.spawn(name("ann"));
    world.resume(&world.save().unwrap()).unwrap();
    assert_eq!(world.resource::<Town>().people, [ann]);
}

#[test]
fn data_for_a_system_that_the_world_lacks_is_refused() {
    let refusal = |change: fn(&mut World)| {
        let mut world = game();
        change(&mut world);
        let error = world.resume(FORMAT_2).unwrap_err();
        assert!(world.is_empty());
        error
    };
    let error = refusal(|world| _ = world.remove_system(world.find_system("Waves").unwrap()));
    assert_mentions(error, &["`Waves`", "add it before", "`load`"]);
    let error = refusal(|world| _ = world.remove_system(world.find_system("listen").unwrap()));
    assert_mentions(error, &["`physics/listen`"]);
    let error = refusal(|world| {
        *world = world_of::<Gold>();
        world.add_system(Waves { sent: 0 });
    });
    assert_mentions(error, &["`Waves`", "register_system"]);
}

#[test]
fn a_clock_finds_its_list_among_other_lists_and_takes_their_new_steps() {
    let mut old = world();
    old.insert_resource(Notes::default());
    old.add_system(systems![].named("dropped"));
    let list = old.add_system(systems![listen].fixed_step(0.25));
    old.update(1.0);
    old.clock_mut(list).unwrap().set_paused(true);

    let mut new = world();
    let added = new.add_system(systems![watch].time_scale(2.0));
    let list = new.add_system(systems![listen].fixed_step(0.125));
    new.resume(&old.save().unwrap()).unwrap();
    let [added, list] = [added, list].map(|id| new.clock(id).unwrap());
    assert_eq!((added.tick(), added.is_paused(), added.time_scale()), (0, false, 2.0));
    assert_eq!((list.tick(), list.is_paused(), list.fixed_step()), (4, true, Some(0.125)));
}

#[test]
fn a_struct_that_is_not_registered_stays_as_it_is() {
    let mut world = world();
    world.add_system(Waves { sent: 0 });
    let save = world.save().unwrap();
    world.update(1.0);
    world.resume(&save).unwrap();
    assert_eq!((world.system::<Waves>().unwrap().sent, clock(&world, "Waves").tick()), (1, 0));
}

#[test]
fn a_resume_from_a_command_drops_the_commands_after_it() {
    let mut world = game();
    world.commands(|commands| {
        commands.run(|world| world.resume(FORMAT_2).unwrap());
        commands.spawn(name("late"));
    });
    assert_eq!(world.save(), played().save());
}

#[test]
fn an_entity_that_is_not_saved_takes_its_descendants_along_and_counts_as_dead() {
    let mut world = world();
    let ship = world.spawn(name("ship"));
    let sparks = world.spawn_child(ship, (NotSaved, Spark));
    let spark = world.spawn_child(sparks, Spark);
    let gun = world.spawn_child(ship, (name("gun"), Rival(spark)));
    world.insert(ship, InLevel).unwrap();
    assert_eq!(loaded::<()>(&world.save_level().unwrap()).1.len(), 2);

    world.resume(&world.save().unwrap()).unwrap();
    assert_eq!((world.entities(), world.children(ship)), (vec![ship, gun], &[gun][..]));
    assert_has(&world, gun, Rival(spark));
    assert_eq!(format!("{:?}", world.spawn_batch([(); 3])), "[1v2, 2v2, 4v1]");
}

#[test]
fn a_transient_component_that_a_hook_makes_again_keeps_the_order_of_visits() {
    #[derive(Component)]
    #[component(transient)]
    struct Cache;
    #[on_add(with(Player))]
    fn make_cache(player: Entity, commands: &mut Commands) {
        commands.insert_missing(player, Cache);
    }

    let [mut saved, mut resumed] = [world(), world()];
    for world in [&mut saved, &mut resumed] {
        world.add_system(systems![make_cache]);
    }
    let players = saved.spawn_batch((0..3).map(|_| (Player, Cache)));
    resumed.resume(&saved.save().unwrap()).unwrap();
    resumed.update(0.0);
    assert_eq!(resumed.view::<Entity>().with::<Cache>().iter().collect::<Vec<_>>(), players);
}
