//! Two ways to one value: refused where they could meet, and apart where they are accepted.

use super::*;

#[derive(Component)]
struct Enemy;
#[derive(Resource)]
struct Score(u32);
#[derive(Resource)]
struct Bonus(u32);

type Life = Hp;
type Points = Score;
type Orders<'a> = Commands<'a>;

#[test]
fn aliases_and_generics_do_not_hide_a_clash() {
    #[update]
    fn own(_: &mut Hp, _: Option<&Life>) {}
    #[update]
    fn generic<A: Component, B: Component>(_: &mut A, _: View<&B>) {}
    #[update]
    fn others(_: Entity, _: Others<&mut Hp>, _: Others<&Life>) {}
    #[update]
    fn resources(_: Option<&mut Score>, _: &Points) {}
    #[update]
    fn commands(_: &mut Commands, _: &mut Orders) {}
    #[update]
    fn optional(_: &mut Hp, _: Option<&Enemy>, _: View<&Hp, Without<Enemy>>) {}

    for list in [
        systems![own],
        systems![generic::<Hp, Life>],
        systems![others],
        systems![resources],
        systems![commands],
        systems![optional],
    ] {
        assert_panics("could both reach one", || World::new().add_system(list));
    }
}

#[test]
fn a_view_cannot_write_a_type_that_it_names_twice() {
    assert_panics("twice", || World::new().view_mut::<(&mut Hp, (Option<&Life>,))>().count());
}

/// Hit points 1 to 4, of which the odd ones are enemies: one grouped and one loose.
fn two_enemies_of_four() -> World {
    let mut world = World::new();
    world.spawn((hp(1), Enemy));
    let ids = world.spawn_batch([hp(2), hp(3), hp(4)]);
    world.insert(ids[1], Enemy).unwrap();
    world
}

#[test]
fn filters_keep_two_writers_apart_even_on_loose_values() {
    #[derive(Event)]
    struct Feast;
    #[on_event(with(Enemy))]
    fn drain(_: &Feast, mine: &mut Hp, prey: View<&mut Hp, Without<Enemy>>) {
        for prey in prey.into_iter().collect::<Vec<_>>() {
            *prey.0 -= 1;
            *mine.0 += 10;
        }
    }
    let mut world = two_enemies_of_four();
    world.add_system(systems![drain]);
    world.broadcast(Feast);
    assert_eq!(sorted_hp(&world), [0, 2, 21, 23]);
}

#[test]
fn a_view_taken_out_of_others_still_skips_the_entity() {
    #[update]
    fn give(me: Entity, mine: &mut Hp, others: Others<&mut Hp>) {
        let mut spare = World::new();
        let mut view = spare.view_mut::<&mut Hp>().with::<Hp>();
        let mut others = others.with::<Hp>();
        std::mem::swap(&mut *others, &mut view);
        assert!(view.get_mut(me).is_none());
        view.iter_mut().for_each(|other| *other.0 += 10);
        *mine.0 += 100;
    }
    let mut world = two_enemies_of_four();
    world.add_system(systems![give]);
    world.update(0.0);
    assert_eq!(sorted_hp(&world), [131, 132, 133, 134]);
}

#[test]
fn others_cannot_be_pointed_at_another_entity() {
    let mut world = World::new();
    let [a, b] = [world.spawn(hp(1)), world.spawn(hp(2))];
    let spare = World::new();
    let mut view = spare.view::<&Hp>();
    std::mem::swap(&mut *world.view::<&Hp>().others(a), &mut view);
    assert_panics("already leaves out", || view.others(b));
}

#[test]
fn a_pair_is_never_one_entity_twice() {
    let mut world = two_enemies_of_four();
    let first = world.entities()[0];
    let mut view = world.view_mut::<&mut Hp>();
    assert!(view.get_pair_mut(first, first).is_none());
    view.for_each_pair(|a, b| (*a.0, *b.0) = (*a.0 + 10, *b.0 + 10));
    assert_eq!(sorted_hp(&world), [31, 32, 33, 34]);
}

#[test]
fn every_kind_of_parameter_can_be_used_at_once() {
    struct Tally(u32);
    #[system]
    impl Tally {
        #[update(ordered)]
        #[update]
        fn all(
            &mut self,
            mine: &mut Hp,
            score: &mut Score,
            bonus: Option<&mut Bonus>,
            time: &Time,
            family: &Hierarchy,
            enemies: View<&mut Enemy>,
            commands: &mut Commands,
        ) {
            let child = commands.spawn(());
            assert!(family.parent(child).is_none());
            score.0 += *mine.0;
            bonus.unwrap().0 += enemies.count() as u32;
            self.0 += time.tick() as u32;
        }
    }
    let mut world = two_enemies_of_four();
    world.insert_resource(Score(0));
    world.insert_resource(Bonus(0));
    world.add_system(Tally(0));
    world.update(0.0);
    let tally = world.system::<Tally>().unwrap().0;
    assert_eq!((world.resource::<Score>().0, world.resource::<Bonus>().0, tally), (20, 16, 8));
}

#[test]
fn a_view_of_a_supertype_keeps_to_the_values_that_were_checked() {
    #[derive(Component)]
    struct Callback<F>(F, u32);
    type General = Callback<fn(&u8)>;
    type Narrow = Callback<fn(&'static u8)>;

    #[update]
    fn copy<'a>(mine: &mut Narrow, general: View<'a, &'a General>) {
        let disguised: View<&Narrow> = general;
        mine.1 += disguised.without::<Enemy>().single().unwrap().1;
    }
    let mut world = World::new();
    world.spawn(Callback::<fn(&u8)>(|_| (), 10));
    let narrow = world.spawn(Callback::<fn(&'static u8)>(|_| (), 1));
    world.add_system(systems![copy]);
    world.update(0.0);
    assert_eq!(world.get::<Narrow>(narrow).unwrap().1, 11);
}

#[test]
#[allow(clippy::forget_non_drop)]
fn forgetting_a_view_or_an_iterator_locks_nothing() {
    let mut world = two_enemies_of_four();
    std::mem::forget(world.view_mut::<&mut Hp>());
    let mut items = world.view_mut::<(Entity, &mut Hp)>().with::<Enemy>().into_iter();
    items.next().unwrap();
    std::mem::forget(items);
    world.despawn(world.entities()[0]);
    assert_eq!(sorted_hp(&world), [2, 3, 4]);
}

#[test]
fn views_and_commands_work_from_other_threads() {
    #[update]
    fn scatter(all: View<&mut Hp>, enemies: View<&Enemy>, commands: &mut Commands) {
        std::thread::scope(|scope| {
            scope.spawn(|| all.into_iter().for_each(|hp| *hp.0 *= 10));
            scope.spawn(|| commands.spawn(hp(enemies.count() as u32)));
        });
    }
    let mut world = two_enemies_of_four();
    world.add_system(systems![scatter]);
    world.update(0.0);
    assert_eq!(sorted_hp(&world), [2, 10, 20, 30, 40]);
}
