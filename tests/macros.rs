//! The attributes and derives work in whatever code surrounds them, and set off no lint.
#![deny(warnings, missing_docs, clippy::pedantic)]
#![forbid(unsafe_code)]

use runaway::prelude::*;

/// What each test's functions add to.
#[derive(Component)]
pub struct Count(pub u32);

/// The count of one entity after one update.
fn count_after(system: impl System) -> u32 {
    let mut world = World::new();
    world.add_system(system);
    let entity = world.spawn(Count(0));
    world.update(1.0);
    world.get::<Count>(entity).unwrap().0
}

/// Has its own meaning for the names that generated code might lean on.
#[allow(dead_code, non_camel_case_types)]
mod shadowed {
    use super::Count;

    mod core {}
    mod std {}
    mod runaway {}
    struct Result;
    struct Option;
    struct Some;
    struct None;
    struct Vec;
    struct Send;
    struct Sized;
    struct f32;

    #[derive(::runaway::Component)]
    pub struct World;
    #[derive(::runaway::Resource)]
    struct Time<T>(T);
    #[derive(::runaway::Bundle)]
    struct Pair<T>(World, T);

    #[::runaway::update]
    pub fn free<T: ::runaway::Component>(count: &mut Count, _: &T, #[cfg(any())] _: &World) {
        count.0 += 1;
    }

    #[::runaway::update]
    pub fn own_world(count: &mut Count, _: &mut World) {
        count.0 += 10;
    }

    pub struct Step(pub u32);

    #[::runaway::system]
    impl Step {
        #[::runaway::update]
        fn add(&self, count: &mut Count) {
            count.0 += self.0;
        }
    }
}

#[test]
fn the_users_own_names_are_left_alone() {
    use shadowed::{Step, free, own_world};
    let mut world = World::new();
    world.add_system(systems![free::<shadowed::World>, own_world].with(Step(100)));
    let entity = world.spawn((Count(0), shadowed::World));
    world.update(1.0);
    assert_eq!(world.get::<Count>(entity).unwrap().0, 111);
}

#[test]
fn parameters_may_have_any_name_or_pattern() {
    #[update]
    fn named(world: &mut Count, _: Entity, named: f32, mut declare: View<Entity>) {
        world.0 += u32::from(named > 0.0 && declare.single_mut().is_some());
    }
    #[update]
    fn pattern(Count(count): &mut Count) {
        *count += 10;
    }
    assert_eq!(count_after(systems![named, pattern]), 11);
}

#[test]
fn cfg_removes_functions_methods_and_parameters() {
    #[update]
    #[cfg(any())]
    fn free(_: &Missing) {}

    #[update]
    #[cfg(test)]
    fn free(#[cfg(any())] _: &mut Missing, #[cfg(test)] count: &mut Count) {
        count.0 += 1;
    }

    struct Step(u32);

    #[system]
    impl Step {
        #[cfg(any())]
        #[update]
        fn add(&self, _: &Missing) {}

        #[update]
        #[cfg(test)]
        fn add(&self, count: &mut Count, #[cfg(any())] count: &Count) {
            count.0 += self.0;
        }
    }
    assert_eq!(count_after(systems![free].with(Step(10))), 11);
}

/// Public items, of which the documentation and style lints ask most.
pub mod public {
    use super::Count;
    use runaway::prelude::*;

    /// A resource small enough to copy.
    #[derive(Resource, Clone, Copy)]
    pub struct Gravity;

    #[derive(Component, Default)]
    struct Secret;

    /// A template whose field has a private type.
    #[derive(Bundle, Default)]
    pub struct Template {
        secret: Secret,
    }

    /// Documented above the attribute.
    #[update(with(Secret))]
    /// And below it.
    pub fn documented(count: &mut Count, all: View<Entity>) {
        count.0 += u32::from(!all.is_empty());
    }

    #[update]
    pub(crate) fn restricted(count: &mut Count, _gravity: Option<&Gravity>) {
        count.0 += 10;
    }

    #[update]
    pub(crate) fn falls(count: &mut Count, gravity: &Gravity) {
        let Gravity = *gravity;
        count.0 += 100;
    }
}

#[test]
fn functions_and_bundles_keep_their_visibility() {
    let mut world = World::new();
    world.insert_resource(public::Gravity);
    world.add_system(systems![public::documented, public::restricted, public::falls]);
    let entity = world.spawn((Count(0), public::Template::default()));
    world.update(1.0);
    assert_eq!(world.get::<Count>(entity).unwrap().0, 111);
}

mod engine {
    pub use runaway as inner;
}

#[test]
fn every_macro_takes_the_path_of_a_re_export() {
    #[derive(Component)]
    #[component(crate = engine::inner)]
    struct Marker;
    #[derive(Resource)]
    #[resource(crate = crate::engine::inner)]
    struct Amount(u32);
    #[derive(Event)]
    #[event(crate = engine::inner)]
    struct Pay;
    #[derive(Bundle)]
    #[bundle(crate = engine::inner)]
    struct Worker(Marker, Count);

    #[on_event(crate = engine::inner, with(Marker))]
    fn pay(_: &Pay, amount: &Amount, count: &mut Count) {
        count.0 += amount.0;
    }

    struct Tip(u32);
    #[system(crate = engine::inner)]
    impl Tip {
        #[on_event]
        fn tip(&self, _: &Pay, count: &mut Count) {
            count.0 += self.0;
        }
    }

    let mut world = World::new();
    world.insert_resource(Amount(10));
    world.add_system(systems![pay].with(Tip(1)));
    let worker = world.spawn(Worker(Marker, Count(0)));
    world.broadcast(Pay);
    assert_eq!(world.get::<Count>(worker).unwrap().0, 11);
}

#[test]
fn macro_rules_can_make_functions_and_systems() {
    macro_rules! adders {
        ($name:ident, $System:ident, $param:ident: $Type:ty, $amount:expr) => {
            #[update(priority = $amount)]
            fn $name($param: $Type) {
                $param.0 += $amount;
            }

            struct $System(u32);

            #[system]
            impl $System {
                #[update]
                fn $name(&self, $param: $Type) {
                    $param.0 += self.0;
                }
            }
        };
    }
    adders!(add, Adder, count: &mut Count, 1 + 2);
    assert_eq!(count_after(systems![add].with(Adder(10))), 13);
}

#[test]
fn sixteen_parameters_fit_with_or_without_self() {
    macro_rules! wide {
        ($($dt:ident)*) => {
            #[update]
            fn free($($dt: f32,)* count: &mut Count) {
                count.0 += 0 $(+ u32::from($dt > 0.0))*;
            }

            struct Wide(u32);

            #[system]
            impl Wide {
                #[update]
                fn method(&mut self, $($dt: f32,)* count: &mut Count) {
                    count.0 += 0 $(+ self.0 * u32::from($dt > 0.0))*;
                }
            }
        };
    }
    wide!(t1 t2 t3 t4 t5 t6 t7 t8 t9 t10 t11 t12 t13 t14 t15);
    assert_eq!(count_after(systems![free].with(Wide(100))), 1515);
}

#[test]
fn generics_may_have_lifetimes_bounds_and_constants() {
    trait Add {
        fn add(&mut self, amount: u32);
    }
    impl Add for Count {
        fn add(&mut self, amount: u32) {
            self.0 += amount;
        }
    }

    #[update]
    fn free<'a, 'b, T, const AMOUNT: u32>(value: &'a mut T, _: Others<'b, &'b T>)
    where
        T: Component + Add + 'a,
        'b: 'a,
    {
        value.add(AMOUNT);
    }

    struct Adder<T, const AMOUNT: u32>(std::marker::PhantomData<T>);

    #[system]
    impl<T: Component, const AMOUNT: u32> Adder<T, AMOUNT>
    where
        T: Add,
    {
        #[update]
        fn add<'a>(value: &'a mut T, _: View<'a, Entity>) {
            value.add(AMOUNT);
        }
    }
    let adder = Adder::<Count, 10>(std::marker::PhantomData);
    assert_eq!(count_after(systems![free::<Count, 1>].with(adder)), 11);
}

#[test]
fn raw_identifiers_are_found_by_their_plain_names() {
    #[update]
    fn r#move(r#ref: &mut Count) {
        r#ref.0 += 1;
    }
    struct Game(u32);
    #[system]
    impl Game {
        #[update]
        fn r#loop(&self, r#in: &mut Count) {
            r#in.0 += self.0;
        }
    }
    let mut world = World::new();
    world.add_system(systems![r#move].with(Game(10)));
    assert!(world.find_system("move").is_some());
    assert!(world.find_system("Game::loop").is_some());
}

#[test]
fn a_function_runs_for_each_of_its_attributes() {
    #[on_add]
    #[update]
    #[runaway::late_update]
    fn add(count: &mut Count) {
        count.0 += 1;
    }
    assert_eq!(count_after(systems![add]), 3);
}

#[test]
fn a_bundle_may_have_more_fields_than_a_tuple() {
    #[derive(Component, Default)]
    struct Tag<const N: u8>;
    macro_rules! large {
        ($($number:literal)*) => {
            #[derive(Bundle, Default)]
            struct Large($(Tag<$number>),*);
        };
    }
    large!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17);
    let mut world = World::new();
    world.spawn(Large::default());
    assert_eq!(world.view::<(&Tag<0>, &Tag<15>, &Tag<16>, &Tag<17>)>().count(), 1);
}

mod bevy_names {
    use runaway::prelude::*;

    use super::Count;

    #[derive(Component)]
    pub struct Query(pub u32);
    #[derive(Component)]
    pub struct Res<T>(pub T);

    type ResMut<'a, R> = &'a mut R;
    type Single<'a, Q> = View<'a, Q>;
    type Everything = (&'static Query, &'static Res<u32>);

    #[update]
    pub fn components(query: &Query, res: &Res<u32>, count: &mut Count) {
        count.0 += query.0 + res.0;
    }

    #[update]
    pub fn aliases(count: ResMut<Count>, query: Single<&Query>, mut all: View<Everything>) {
        count.0 += 10 * query.single().unwrap().0 + 100 * all.single_mut().unwrap().1.0;
    }
}

#[test]
fn components_and_aliases_may_have_the_names_of_bevys_types() {
    use bevy_names::{Query, Res, aliases, components};
    let mut world = World::new();
    world.add_system(systems![components, aliases]);
    let entity = world.spawn((Count(0), Query(1), Res(2_u32)));
    world.update(1.0);
    assert_eq!(world.get::<Count>(entity).unwrap().0, 3 + 10 + 200);
}
