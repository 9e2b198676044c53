//! Attempts to cross threads with what cannot, and to write impls that storage would trust.

use std::cell::Cell;
use std::rc::Rc;

use runaway::prelude::*;

#[derive(Component)]
struct Hp(u32);

fn share<T: Sync>() {}

fn world_is_not_shared() {
    share::<World>(); //~ ERROR
}

fn command_is_sent(commands: &mut Commands, count: Rc<u8>) {
    commands.run(move |_| drop(count)); //~ ERROR
}

struct Counter(Cell<u32>);

#[system] //~ ERROR
impl Counter {
    #[update(parallel)]
    fn count(&self, _: &Hp) {}
}

#[derive(Component)]
struct Wrapper<T>(T);

fn generic_component_is_shared(world: &mut World) {
    world.spawn(Wrapper(Cell::new(0_u8))); //~ ERROR
}

#[derive(Component)]
struct Unshared(Cell<u8>); //~ ERROR

struct Forged;

impl Component for Forged {} //~ ERROR

impl Resource for Hp {} //~ ERROR

fn main() {}
