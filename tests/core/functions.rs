//! What each parameter and option of an annotated function gets.

use crate::support::*;

/// Runs one frame over entities 0 (`Hp`), 1 (`Hp`, `Armor`, `Enemy`), 2 (`Armor`, `Enemy`, `Frozen`), 3 (bare) and 4 (like 1, but inactive).
fn frame(list: SystemList) -> Vec<String> {
    let mut world = world_with(list);
    world.insert_resource(Score(7));
    world.spawn(Hp(0));
    world.spawn((Hp(1), Armor(10), Enemy));
    world.spawn((Armor(20), Enemy, Frozen));
    world.spawn(());
    let asleep = world.spawn((Hp(4), Armor(40), Enemy));
    world.set_active(asleep, false);
    sorted_notes(|| world.update(0.5))
}

#[test]
fn entities_that_lack_a_component_are_skipped() {
    #[update]
    fn both(hp: &mut Hp, armor: &Armor) {
        note!("{} {}", hp.0, armor.0);
    }
    assert_eq!(frame(systems![both]), ["1 10"]);
}

#[test]
fn an_optional_component_never_filters() {
    #[update]
    fn maybe(hp: Option<&Hp>) {
        note!("{:?}", hp.map(|hp| hp.0));
    }
    assert_eq!(frame(systems![maybe]), ["None", "None", "Some(0)", "Some(1)"]);
}

#[test]
fn an_optional_component_can_be_written() {
    #[update]
    fn mend(_: &Hp, armor: Option<&mut Armor>) {
        if let Some(armor) = armor {
            armor.0 += 1;
        }
    }
    #[update]
    fn show(armor: &Armor) {
        note!("{}", armor.0);
    }
    assert_eq!(frame(systems![mend, show]), ["11", "20"]);
}

#[test]
fn an_entity_parameter_alone_visits_every_active_entity() {
    #[update]
    fn each(entity: Entity) {
        note!("{}", entity.index());
    }
    assert_eq!(frame(systems![each]), ["0", "1", "2", "3"]);
}

#[test]
fn with_requires_all_of_its_types() {
    #[update(with(Enemy, Hp))]
    fn each(entity: Entity) {
        note!("{}", entity.index());
    }
    assert_eq!(frame(systems![each]), ["1"]);
}

#[test]
fn without_excludes_each_of_its_types() {
    #[update(without(Frozen, Hp))]
    fn each(entity: Entity) {
        note!("{}", entity.index());
    }
    assert_eq!(frame(systems![each]), ["3"]);
}

#[test]
fn a_filter_alone_runs_once_per_match() {
    #[update(with(Enemy))]
    fn each() {
        note!("enemy");
    }
    assert_eq!(frame(systems![each]), ["enemy"; 2]);
}

#[test]
fn any_other_function_runs_once_per_tick() {
    #[update]
    fn once(all: View<&Hp>, dt: f32, score: &Score, time: &Time, _: &mut Commands) {
        note!("{} {dt} {} {}", all.count(), score.0, time.tick());
    }
    assert_eq!(frame(systems![once]), ["2 0.5 7 1"]);
}

#[test]
fn a_function_may_take_the_whole_world() {
    #[update]
    fn all(dt: f32, world: &mut World) {
        world.spawn(());
        note!("{} {dt}", world.len());
    }
    assert_eq!(frame(systems![all]), ["6 0.5"]);
}

#[test]
fn aliases_paths_and_generics_work() {
    type Health<'a> = &'a crate::support::Hp;
    type Seconds = f32;

    #[update]
    fn each<T: Component>(hp: Health<'_>, _: &T, dt: Seconds) {
        note!("{} {dt}", hp.0);
    }
    assert_eq!(frame(systems![each::<Enemy>, each::<Frozen>]), ["1 0.5"]);
}

#[test]
fn a_function_takes_sixteen_parameters() {
    #[allow(clippy::too_many_arguments)]
    #[update]
    fn wide(
        _: f32,
        _: Entity,
        _: &Time,
        _: &Score,
        _: Option<&Score>,
        _: &mut Commands,
        _: &Hierarchy,
        _: View<&Hp>,
        _: Others<&Hp>,
        _: &Enemy,
        _: Option<&Frozen>,
        _: Option<&Token>,
        _: Option<&mut Timer>,
        _: View<Entity>,
        armor: &mut Armor,
        hp: &Hp,
    ) {
        note!("{} {}", hp.0, armor.0);
    }
    assert_eq!(frame(systems![wide]), ["1 10"]);
}

#[test]
fn an_error_stops_neither_the_function_nor_the_frame() {
    #[update]
    fn fail(hp: &Hp) -> Result<(), &'static str> {
        note!("{}", hp.0);
        Err("expected")
    }
    #[update]
    fn next() {
        note!("next");
    }
    assert_eq!(frame(systems![fail, next]), ["0", "1", "next"]);
}

#[test]
fn ordered_visits_in_spawn_order_whatever_the_indices_and_components() {
    #[update(ordered)]
    fn each(hp: &Hp) {
        note!("{}", hp.0);
    }
    let mut world = world_with(systems![each]);
    let [first, second, third, _] = numbered(&mut world);
    world.despawn(first);
    world.spawn(Hp(4));
    world.insert(second, Enemy).unwrap();
    world.set_active(third, false);
    world.set_active(third, true);
    assert_eq!(notes(|| world.update(0.0)), ["1", "2", "3", "4"]);
}

#[test]
fn parameters_that_alias_behind_a_type_alias_panic_when_added() {
    type Everyone<'a> = View<'a, &'static Hp>;
    #[update]
    fn clash(_: &mut Hp, _: Everyone<'_>) {}
    assert_panics(&["clash", "Hp", "Others"], || world_with(systems![clash]));
}

#[test]
fn parameters_that_filters_keep_apart_are_accepted() {
    #[update(with(Enemy))]
    fn drain(mine: &mut Hp, player: View<&Hp, Without<Enemy>>) {
        note!("{} {}", mine.0, player.single().unwrap().0);
    }
    assert_eq!(frame(systems![drain]), ["1 0"]);
}

#[test]
fn a_unit_test_can_make_every_kind_of_parameter() {
    #[allow(clippy::too_many_arguments)]
    #[on_add]
    fn all(
        me: Entity,
        hp: &mut Hp,
        armor: Option<&Armor>,
        dt: f32,
        score: &mut Score,
        time: &Time,
        cause: Cause,
        family: &Hierarchy,
        view: View<&Armor, With<Enemy>>,
        others: Others<&Armor>,
        commands: &mut Commands,
    ) {
        (hp.0, score.0) = (1, 2);
        note!(
            "{armor:?} {dt} {} {cause:?} {:?} {} {}",
            time.tick(),
            family.parent(me),
            view.count(),
            others.count()
        );
        commands.spawn(Frozen);
    }
    let mut world = World::new();
    let me = world.spawn((Armor(1), Enemy));
    world.spawn_batch([Armor(2), Armor(3)]);
    let (mut hp, mut score, mut target) = (Hp(0), Score(0), World::new());
    let (view, others) =
        (world.view::<&Armor>().with::<Enemy>(), world.view::<&Armor>().others(me));
    let seen = notes(|| {
        target.commands(|commands| {
            all(
                me,
                &mut hp,
                None,
                0.5,
                &mut score,
                &Time::new(1.0, 9, 1.0),
                Cause::Spawn,
                world.hierarchy(),
                view,
                others,
                commands,
            )
        })
    });
    assert_eq!(seen, ["None 0.5 9 Spawn None 1 2"]);
    assert_eq!((hp, score, target.len()), (Hp(1), Score(2), 1));
}
