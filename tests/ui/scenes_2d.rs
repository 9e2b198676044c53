//! Functions that cannot fill a scene.

use runaway::prelude::*;

fn gives_an_entity(world: &mut World) -> Entity {
    world.spawn(())
}

fn pause(scenes: &mut Scenes) {
    scenes.push(gives_an_entity); //~ ERROR fills a scene cannot return ... `()` or `runaway::Result`
}

fn main() {
    let _ = Game::new("", 1, 1).run(|_| 7_u8); //~ ERROR a function that fills a scene cannot return `u8`
}
