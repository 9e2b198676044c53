//! When queued changes apply, and in what order.

use crate::support::*;

#[test]
fn despawning_oneself_skips_no_entity() {
    #[update]
    fn die(me: Entity, hp: &Hp, commands: &mut Commands) {
        note!("{}", hp.0);
        commands.despawn(me);
    }
    let mut world = world_with(systems![die]);
    numbered::<5>(&mut world);
    assert_eq!(sorted_notes(|| world.update(0.0)), ["0", "1", "2", "3", "4"]);
    assert!(world.is_empty());
}

#[test]
fn despawning_the_next_skips_no_entity() {
    #[update]
    fn kill(hp: &Hp, others: Others<(Entity, &Hp)>, commands: &mut Commands) {
        note!("{}", hp.0);
        commands.despawn(others.iter().find(|(_, next)| next.0 == (hp.0 + 1) % 5).unwrap().0);
    }
    let mut world = world_with(systems![kill]);
    numbered::<5>(&mut world);
    assert_eq!(sorted_notes(|| world.update(0.0)), ["0", "1", "2", "3", "4"]);
    assert!(world.is_empty());
}

#[test]
fn commands_apply_after_the_last_entity_and_before_the_next_function() {
    #[update(with(Hp))]
    fn breed(all: View<&Hp>, commands: &mut Commands) {
        note!("{}", all.count());
        commands.spawn(Hp(9));
    }
    #[update]
    fn count(all: View<&Hp>) {
        note!("then {}", all.count());
    }
    let mut world = world_with(systems![breed, count]);
    numbered::<2>(&mut world);
    assert_eq!(notes(|| world.update(0.0)), ["2", "2", "then 4"]);
}

#[test]
fn commands_apply_in_order() {
    let mut world = World::new();
    let orc = world.spawn(Hp(1));
    let seen = notes(|| {
        world.commands(|commands| {
            commands.remove::<Hp>(orc);
            commands.run(move |world| note!("{:?}", world.get::<Hp>(orc)));
            commands.insert(orc, Hp(2));
            commands.insert(orc, Hp(3));
            commands.insert_missing(orc, Hp(4));
            commands.run(move |world| note!("{:?}", world.get::<Hp>(orc)));
        })
    });
    assert_eq!(seen, ["None", "Some(Hp(3))"]);
}

#[test]
fn a_spawned_id_can_be_used_at_once() {
    let mut world = World::new();
    let (parent, child) = world.commands(|commands| {
        let (parent, child) = (commands.spawn(()), commands.spawn(()));
        commands.insert(child, Hp(1));
        commands.set_parent(child, parent);
        commands.set_active(parent, false);
        (parent, child)
    });
    assert_eq!(
        (world.get(child), world.parent(child), world.is_active(child)),
        (Some(&Hp(1)), Some(parent), false)
    );
}

#[test]
fn a_command_for_a_dead_entity_does_nothing() {
    let drops = Drops::default();
    let mut world = World::new();
    let dead = world.spawn(());
    world.despawn(dead);
    let heir = world.spawn(Hp(1));
    world.commands(|commands| {
        commands.insert(dead, drops.token());
        commands.remove::<Hp>(dead);
        commands.set_active(dead, false);
        commands.set_parent(heir, dead);
        commands.set_parent(dead, heir);
        commands.despawn(dead);
    });
    assert_eq!(
        (world.view::<&Hp>().get(heir), world.parent(heir), world.children(heir), drops.count()),
        (Some(&Hp(1)), None, &[][..], 1)
    );
}

#[test]
fn two_bullets_kill_one_enemy_once_while_a_third_inserts_on_it() {
    #[update(ordered)]
    fn hit(bullet: &Hp, enemy: View<Entity, With<Enemy>>, commands: &mut Commands) {
        let enemy = enemy.single().unwrap();
        if bullet.0 < 2 { commands.despawn(enemy) } else { commands.insert(enemy, Frozen) }
    }
    #[on_remove]
    fn died(_: &Enemy) {
        note!("died");
    }
    let mut world = world_with(systems![hit, died]);
    numbered::<3>(&mut world);
    world.spawn(Enemy);
    assert_eq!(notes(|| world.update(0.0)), ["died"]);
}

#[test]
fn a_command_can_insert_a_resource() {
    let mut world = World::new();
    world.commands(|commands| commands.insert_resource(Score(4)));
    assert_eq!(world.resource::<Score>().0, 4);
}

#[test]
fn a_spawn_queued_behind_a_clear_keeps_its_id() {
    let mut world = World::new();
    let (before, after) = world.commands(|commands| {
        let before = commands.spawn(Hp(1));
        commands.run(World::clear);
        (before, commands.spawn(Hp(2)))
    });
    assert_eq!([world.get(before), world.get(after)], [None, Some(&Hp(2))]);
}
