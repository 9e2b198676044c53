//! Mistakes with `changed`, `any`, `run_if`, `Events` and `Previous`.

use runaway::params::{AnyOf, Events, Previous};
use runaway::prelude::*;

#[derive(Component)]
struct Hp(u32);
#[derive(Component, Clone, PartialEq)]
struct Mana(u32);
#[derive(Resource, Clone, PartialEq)]
struct Score(u32);
#[derive(Event)]
struct Hit;

#[update(changed(Hp))] //~ ERROR `changed` cannot watch `Hp` ... `#[derive(Component, Clone, PartialEq)]`
fn not_comparable(_: &Hp) {}

#[update(changed(Score))] //~ ERROR `changed` cannot watch `Score` ... names components
fn of_a_resource() {}

#[on_add(changed(Mana))] //~ ERROR only `#[update]` and `#[late_update]` have that
fn in_a_hook() {}

#[update(any())] //~ ERROR `any()` would match nothing
fn no_choice() {}

#[update(any(Hp, Score))] //~ ERROR `Score` is not a component
fn choice_of_a_resource() {}

#[update(or(Hp, Mana))] //~ ERROR write `any(A, B)`
fn by_another_name() {}

#[update]
fn choice_in_the_query(_: View<(&Hp, AnyOf<(Hp, Mana)>)>) {} //~ ERROR a filter is the second argument

#[update]
fn events_of_a_component(_: Events<Hp>) {} //~ ERROR `Hp` is not an event ... `#[derive(Event)]`

#[update]
fn events_by_reference(_: &Events<Hit>) {} //~ ERROR write `Events<Hit>`

#[update(changed(Mana))]
fn previous_resource(_: Previous<Score>) {} //~ ERROR `Score` is not a component

fn main() {
    let _ = systems![].run_if(|hp: &Hp| hp.0 > 0); //~ ERROR a condition cannot take a `&Hp` ... take `&World`
}
