//! The world's one value of a type.

use crate::support::*;

#[test]
fn a_resource_is_read_written_and_taken_out() {
    let mut world = World::new();
    world.insert_resource(Score(1));
    world.resource_mut::<Score>().0 += 1;
    world.get_resource_mut::<Score>().unwrap().0 += 1;
    assert_eq!(world.resource::<Score>(), &Score(3));
    assert_eq!([world.remove_resource(), world.remove_resource()], [Some(Score(3)), None]);
    assert_eq!(world.get_resource::<Score>(), None);
}

#[test]
fn a_replaced_resource_is_dropped_once() {
    #[derive(Resource)]
    struct Holder {
        _token: Token,
    }
    let (old, new) = (Drops::default(), Drops::default());
    let mut world = World::new();
    world.insert_resource(Holder { _token: old.token() });
    world.insert_resource(Holder { _token: new.token() });
    assert_eq!((old.count(), new.count()), (1, 0));
    drop(world);
    assert_eq!((old.count(), new.count()), (1, 1));
}

#[test]
fn asking_for_a_missing_resource_panics_with_its_name() {
    let mut world = World::new();
    assert_panics(&["Score", "insert_resource"], || world.resource::<Score>().0);
    assert_panics(&["Score", "insert_resource"], || world.resource_mut::<Score>().0);
}

#[test]
fn a_function_that_lacks_a_resource_panics_naming_both() {
    #[update]
    fn tally(_: &mut Score) {}
    let mut world = world_with(systems![tally]);
    assert_panics(&["tally", "Score"], || world.update(0.0));
}

#[test]
fn an_optional_resource_is_there_only_once_inserted() {
    #[update]
    fn bump(score: Option<&mut Score>) {
        if let Some(score) = score {
            score.0 += 1;
        }
    }
    #[update]
    fn show(score: Option<&Score>) {
        note!("{score:?}");
    }
    let mut world = world_with(systems![bump, show]);
    assert_eq!(notes(|| world.update(0.0)), ["None"]);
    world.insert_resource(Score(1));
    assert_eq!(notes(|| world.update(0.0)), ["Some(Score(2))"]);
}

#[test]
fn a_resource_is_prepared_after_each_change_of_systems_while_a_function_needs_it() {
    #[derive(Resource)]
    #[resource(prepare = count)]
    struct Preparations(u32);

    fn count(world: &mut World) {
        let before = world.get_resource::<Preparations>().map_or(0, |count| count.0);
        world.insert_resource(Preparations(before + 1));
    }

    #[update]
    fn may_need(_: Option<&Preparations>) {}

    #[update]
    fn needs(_: &Preparations) {}

    let mut world = World::new();
    world.add_system(systems![may_need]);
    assert!(world.get_resource::<Preparations>().is_none());
    let needy = world.add_system(systems![needs, needs]);
    world.update(1.0);
    world.add_system(systems![may_need]);
    world.remove_system(needy);
    assert_eq!(world.resource::<Preparations>().0, 2);
}
