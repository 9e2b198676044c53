//! Calls of the world with a type of the wrong kind.

use runaway::prelude::*;

#[derive(Component)]
struct Hp(u32);
#[derive(Resource)]
struct Score(u32);
struct Plain;

fn unmarked(_: &Hp) {}

#[update]
fn tick() {}

fn component(world: &World) {
    world.has::<Plain>(Entity::DEAD); //~ ERROR `Plain` is not a component ... put `#[derive(Component)]`
}

fn resource(world: &mut World) {
    world.insert_resource(Hp(1)); //~ ERROR `Hp` is not a resource ... put `#[derive(Resource)]`
}

fn event(world: &mut World) {
    world.send(Plain); //~ ERROR `Plain` is not an event ... put `#[derive(Event)]`
}

fn bundle(world: &mut World) {
    world.spawn((Hp(1), Plain)); //~ ERROR is not a component or a bundle ... each type here needs
}

fn query(world: &mut World) {
    world.view_mut::<Hp>(); //~ ERROR `Hp` is not a query ... write `Entity`, `&T`
}

fn reading_query(world: &World) {
    world.view::<&mut Hp>(); //~ ERROR is not a query that only reads ... call `view_mut`
}

fn filter(world: &World) {
    let _ = world.view::<Entity>().filter::<Hp>(); //~ ERROR `Hp` is not a filter ... write `With<T>`
}

fn system(world: &mut World) {
    world.add_system(tick); //~ ERROR is not a system ... wrap a function in `systems![..]`
}

fn list() {
    let _ = systems![Plain]; //~ ERROR `Plain` is not an annotated function ... `.with(..)`
}

fn unmarked_function() {
    let _ = systems![ //~ ERROR has no attribute ... put `#[update]` on it
        tick,
        unmarked, //~ ERROR
    ];
}

fn misspelt_function() {
    let _ = systems![
        tock, //~ ERROR
    ];
}

fn spawned_resource(world: &mut World) {
    world.spawn((Hp(1), Score(0))); //~ ERROR Score ... take that out, and give it to `insert_resource`
}

fn spawned_number(world: &mut World) {
    world.spawn((Hp(1), 5.0_f32)); //~ ERROR to store a number ... wrap it in a struct
}

fn number_as_a_resource(world: &mut World) {
    world.insert_resource(5_u32); //~ ERROR `u32` is not a resource ... wrapped in a struct of your own
}

fn resource_as_a_component(world: &World) {
    world.get::<Score>(Entity::DEAD); //~ ERROR reach it with `resource` or `resource_mut`
}

fn reference_as_in_hecs(world: &World) {
    world.get::<&Hp>(Entity::DEAD); //~ ERROR name one type, without `&`
}

fn reading_query_by_value(world: &World) {
    world.view::<Hp>(); //~ ERROR write `&T` for each component `T`
}

fn main() {}
