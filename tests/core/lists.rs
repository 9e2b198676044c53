//! The order of systems, and changing the lists.

use crate::support::*;

#[update]
fn a() {
    note!("a");
}

#[update]
fn b() {
    note!("b");
}

#[update]
fn c() {
    note!("c");
}

#[update(priority = 1)]
fn urgent() {
    note!("urgent");
}

#[late_update]
fn late() {
    note!("late");
}

struct Counter(i32);

#[system]
impl Counter {
    #[update]
    fn add(&mut self, hp: &Hp) {
        self.0 += hp.0;
    }

    #[update]
    fn show(&self) {
        note!("{}", self.0);
    }
}

fn frame(world: &mut World) -> String {
    notes(|| world.update(0.0)).join(" ")
}

#[test]
fn systems_run_in_written_order() {
    let mut world = world_with(
        systems![c].with(systems![a].with(Counter(0))).with(systems![]).with(systems![b]),
    );
    world.add_system(systems![a]);
    assert_eq!(frame(&mut world), "c a 0 b a");
}

#[test]
fn higher_priority_runs_first_and_ties_keep_written_order() {
    let mut world = World::new();
    for (list, priority) in [(systems![a], -1), (systems![c], 2), (systems![b], 2)] {
        world.add_system(list.priority(priority));
    }
    assert_eq!(frame(&mut world), "c b a");
}

#[test]
fn priority_counts_only_within_its_own_list() {
    let mut world = world_with(systems![a]);
    world.add_system(systems![b, urgent]);
    assert_eq!(frame(&mut world), "a urgent b");
}

#[test]
fn set_priority_reorders_and_a_tie_goes_back_to_written_order() {
    let mut world = world_with(systems![a, b, c]);
    let id = world.find_system("b").unwrap();
    world.set_priority(id, 1);
    assert_eq!(frame(&mut world), "b a c");
    world.set_priority(id, 0);
    assert_eq!(frame(&mut world), "a b c");
}

#[test]
fn late_updates_follow_every_update() {
    let mut world = world_with(systems![late, a].priority(9));
    world.add_system(systems![b]);
    assert_eq!(frame(&mut world), "a b late");
}

#[test]
fn a_struct_system_keeps_its_state() {
    let mut world = world_with(systems![].with(Counter(0)));
    world.spawn(Hp(2));
    assert_eq!(frame(&mut world), "2");
    world.system_mut::<Counter>().unwrap().0 += 10;
    world.update(0.0);
    assert_eq!(world.system::<Counter>().unwrap().0, 14);
}

#[test]
fn add_system_to_appends_inside_a_list() {
    let mut world = World::new();
    let list = world.add_system(systems![a]);
    world.add_system(systems![b]);
    world.add_system_to(list, systems![c]);
    assert_eq!(frame(&mut world), "a c b");
}

#[test]
fn systems_are_found_by_name() {
    let mut world = World::new();
    let (list, counter) =
        (world.add_system(systems![].named("physics")), world.add_system(Counter(0)));
    assert_eq!(
        ["physics", "Counter", "other"].map(|name| world.find_system(name)),
        [Some(list), Some(counter), None]
    );
}

#[test]
fn removing_a_list_removes_all_inside_it() {
    let mut world = world_with(systems![b]);
    let list = world.add_system(systems![a].with(Counter(0)));
    assert!(world.remove_system(list));
    assert_eq!(frame(&mut world), "b");
    assert!(world.system::<Counter>().is_none() && world.find_system("a").is_none());
}

#[test]
fn the_id_of_a_removed_system_reaches_no_other() {
    let mut world = World::new();
    let old = world.add_system(systems![a]);
    world.remove_system(old);
    world.add_system(systems![b]);
    assert!(!world.remove_system(old) && world.clock(old).is_none());
    assert_panics(&["removed"], || world.add_system_to(old, systems![c]));
    assert_eq!(frame(&mut world), "b");
}

#[test]
fn a_change_made_during_an_update_takes_effect_from_the_next() {
    #[update]
    fn edit(world: &mut World) {
        for name in ["edit", "a"] {
            world.remove_system(world.find_system(name).unwrap());
        }
        world.set_priority(world.find_system("c").unwrap(), 1);
        world.add_system(systems![urgent, late]);
    }
    let mut world = world_with(systems![edit, a, b, c]);
    assert_eq!([frame(&mut world), frame(&mut world)], ["a b c", "c b urgent late"]);
}

#[test]
fn a_nested_update_panics() {
    #[update]
    fn again(world: &mut World) {
        world.update(0.0);
    }
    let mut world = world_with(systems![again]);
    assert_panics(&["inside an update"], || world.update(0.0));
}
