//! Hand-written impls and calls of what only the macros are meant to use.

use std::cell::Cell;
use std::marker::PhantomData;

use runaway::__private::*;

use super::*;

thread_local! {
    /// How many more times `Fickle::slot` answers before it panics.
    static ANSWERS: Cell<u32> = const { Cell::new(u32::MAX) };
}

/// Its slot comes and goes, and can panic.
struct Fickle(u64);

impl Component for Fickle {}

impl Data for Fickle {
    type Kind = ComponentKind;

    fn slot() -> Option<&'static TypeSlot<Self>> {
        static SLOTS: [TypeSlot<Fickle>; 2] = [TypeSlot::new(), TypeSlot::new()];
        let left = ANSWERS.replace(ANSWERS.get().wrapping_sub(1));
        assert!(left != 0, "no more answers");
        SLOTS.get(left as usize % 3)
    }
}

#[test]
fn a_type_keeps_its_storage_whatever_slot_it_gives() {
    let mut world = World::new();
    let ids = world.spawn_batch((0..4).map(|number| (hp(0), Fickle(number))));
    let numbers: Vec<_> = ids.iter().map(|&id| world.remove::<Fickle>(id).unwrap().0).collect();
    assert_eq!(numbers, [0, 1, 2, 3]);
}

#[test]
fn a_slot_that_panics_inside_a_spawn_leaves_no_half_entity() {
    #[derive(Component)]
    struct Number(u32);
    let mut world = World::new();
    world.spawn((Number(1), Fickle(1), hp(1)));
    ANSWERS.set(0);
    assert_panics("no more answers", || world.spawn((Number(2), Fickle(2), hp(2))));
    world.spawn((Number(3), Fickle(3), hp(3)));
    let rows = world.view::<(&Number, &Fickle, &Hp)>();
    let rows: Vec<_> = rows.iter().map(|(a, b, c)| (a.0, b.0, *c.0)).collect();
    assert_eq!(rows, [(1, 1, 1), (3, 3, 3)]);
}

#[test]
fn a_hand_written_bundle_may_repeat_a_type() {
    struct Twice;
    impl Bundle for Twice {
        fn into_parts(self) -> impl Parts {
            (hp(1), (hp(2),)).into_parts()
        }
    }
    let mut world = World::new();
    world.spawn(Twice);
    assert_eq!(sorted_hp(&world), [2]);
}

fn options(trigger: Trigger, parallel: bool) -> Options {
    let (method, params) = ("forged", &[][..]);
    Options {
        trigger,
        method,
        params,
        priority: 0,
        layer: None,
        ordered: false,
        parallel,
        overwrite: false,
    }
}

/// A struct system whose one function takes these parameters, and has no names for them.
macro_rules! forged {
    ($trigger:ident, parallel: $parallel:literal, $($param:expr),*) => {{
        let options = options(Trigger::$trigger, $parallel);
        let function =
            declare::<(), true, _, ()>(options, ($($param,)*), PhantomData, |_| None);
        SystemList::__of_struct(Cell::new(0_u8), vec![function])
    }};
}

#[test]
fn a_forged_declaration_is_checked_like_any_other() {
    type State = Cell<u8>;
    let (reads, writes) = (PhantomData::<Receiver<State>>, PhantomData::<ReceiverMut<State>>);
    let (own, world) = (param::<&mut Hp, _>(), param::<&mut World, _>());
    for list in [
        forged!(Update, parallel: false, own, own),
        forged!(Update, parallel: false, reads, writes),
        forged!(Update, parallel: false, world, world),
        forged!(Update, parallel: false, world, reads),
        forged!(Update, parallel: false, world, param::<&Hierarchy, _>()),
        forged!(OnAdd, parallel: false, world, own),
        forged!(Update, parallel: true, reads, own),
    ] {
        assert_panics("cannot add", || World::new().add_system(list));
    }
}

#[test]
fn a_forged_receiver_of_another_type_panics() {
    let mut world = World::new();
    world.add_system(forged!(Update, parallel: false, PhantomData::<ReceiverMut<String>>));
    assert_panics("can have this parameter", || world.update(0.0));
}
