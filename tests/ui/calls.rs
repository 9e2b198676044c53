//! Calls of the world with a type of the wrong kind.

use runaway::prelude::*;

#[derive(Component)]
struct Hp(u32);
struct Plain;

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

fn main() {}
