//! Re-entering, replacing and swapping a world while it is at work, and ids from another one.

use std::sync::Mutex;

use super::*;

#[update]
fn heal(hp: &mut Hp) {
    *hp.0 += 1;
}

fn world_of(points: u32) -> World {
    let mut world = World::new();
    world.spawn(hp(points));
    world
}

#[test]
fn a_function_may_drop_its_own_world_and_then_fail() {
    #[update]
    fn restart(world: &mut World) -> Result<(), &'static str> {
        *world = world_of(10);
        Err("restarted")
    }
    let mut world = world_of(1);
    world.add_system(systems![restart, heal].fixed_step(0.25));
    world.update(1.0);
    assert_eq!(sorted_hp(&world), [10]);
}

#[test]
fn a_command_may_drop_the_queue_that_holds_it() {
    #[on_add]
    fn restart(_: &Hp, commands: &mut Commands) {
        let points = Box::new(10);
        commands.run(move |world| {
            *world = World::new();
            world.spawn(Hp(points));
        });
        commands.spawn(hp(2));
    }
    let mut world = World::new();
    world.add_system(systems![restart]);
    world.spawn(hp(1));
    assert_eq!(sorted_hp(&world), [10]);
}

#[test]
fn a_world_swapped_out_of_its_update_can_run_later() {
    #[derive(Resource)]
    struct Parked(Mutex<World>);
    #[update]
    fn park(mine: &Hp, commands: &mut Commands) {
        if *mine.0 == 2 {
            commands.run(|world| {
                let old = std::mem::take(world);
                world.insert_resource(Parked(Mutex::new(old)));
            });
            commands.spawn(hp(100));
        }
    }
    let mut world = world_of(1);
    world.add_system(systems![heal, park]);
    world.update(0.0);
    let mut old = world.remove_resource::<Parked>().unwrap().0.into_inner().unwrap();
    old.update(0.0);
    assert_eq!(sorted_hp(&old), [3]);
}

#[test]
fn a_command_may_grow_the_queue_that_holds_it() {
    let mut world = World::new();
    let last = Box::new(40);
    world.commands(|commands| {
        commands.run(move |world| {
            world.commands(|commands| (0..40).for_each(|points| _ = commands.spawn(hp(points))));
            world.spawn(Hp(last));
        });
        commands.spawn(hp(41));
    });
    assert_eq!(sorted_hp(&world), Vec::from_iter(0..42));
}

#[test]
fn a_listener_may_remove_its_own_system() {
    #[derive(Event)]
    struct Quit(Box<u32>);
    struct Guest(Box<u32>);
    #[system]
    impl Guest {
        #[on_event]
        fn leave(&mut self, quit: &Quit, commands: &mut Commands) {
            commands.spawn(hp(*self.0 + *quit.0));
            commands.run(|world| _ = world.remove_system(world.find_system("Guest").unwrap()));
        }

        #[on_event]
        fn linger(&mut self, _: &Quit, commands: &mut Commands) {
            commands.spawn(hp(*self.0));
        }
    }
    let mut world = World::new();
    world.add_system(Guest(Box::new(1)));
    world.send(Quit(Box::new(10)));
    assert_eq!(sorted_hp(&world), [11]);
}

#[test]
fn a_hook_may_clear_the_world_from_inside_a_function() {
    #[on_add]
    fn wipe(mine: &Hp, commands: &mut Commands) {
        if *mine.0 == 0 {
            commands.run(World::clear);
            commands.run(World::shrink_to_fit);
        }
    }
    #[update]
    fn provoke(world: &mut World) {
        world.spawn_batch([hp(0), hp(5)]);
    }
    let mut world = world_of(1);
    world.add_system(systems![wipe, provoke, heal]);
    world.update(0.0);
    assert_eq!(sorted_hp(&world), [6]);
}

#[test]
fn an_id_from_a_larger_world_finds_nothing() {
    let mut other = World::new();
    let reborn = other.spawn(());
    other.despawn(reborn);
    let strangers = other.spawn_batch([(); 9]);
    let mut world = world_of(1);
    let native = world.entities()[0];
    for id in [strangers[0], strangers[8], Entity::DEAD] {
        assert!(world.insert(id, hp(2)).is_err() && world.set_parent(id, native).is_err());
        assert!(world.view_mut::<&mut Hp>().get_pair_mut(native, id).is_none());
        assert_eq!(world.view::<&Hp>().others(id).count(), 1);
        assert!(world.remove::<Hp>(id).is_none() && !world.despawn(id));
    }
}
