//! An `Entity` is mapped wherever it stands.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::support::*;

data! {
    #[serde(untagged)]
    enum Aim { Spot(f32, f32), Foe { foe: Entity } }
    #[derive(Resource)]
    struct Leader(Entity);
}

components! {
    struct Web {
        nested: Vec<Option<(u8, Rival)>>,
        keys: HashMap<Entity, u8>,
        set: HashSet<Entity>,
        tree: BTreeSet<Entity>,
        aims: Vec<Aim>,
    }
}

fn web(a: Entity, b: Entity) -> Web {
    Web {
        nested: vec![None, Some((1, Rival(a))), Some((2, Rival(b)))],
        keys: [(a, 1), (b, 2)].into(),
        set: [a, b].into(),
        tree: [a, b].into(),
        aims: vec![Aim::Spot(1.0, 2.0), Aim::Foe { foe: b }],
    }
}

/// Loads the world's save where every id that it had is taken.
fn moved(world: &World) -> (World, Vec<Entity>) {
    let mut copy = world_of::<(Web, Leader)>();
    copy.spawn_batch([(); 10]);
    let all = copy.load(&world.save().unwrap()).unwrap().entities();
    (copy, all)
}

#[test]
fn entities_are_mapped_at_any_depth() {
    let mut world = world_of::<Web>();
    let (a, b) = (world.spawn(()), world.spawn(()));
    world.spawn(web(b, a));
    let (copy, all) = moved(&world);
    assert_has(&copy, all[2], web(all[1], all[0]));
}

#[test]
fn entities_are_mapped_in_resources_and_prefabs() {
    let (world, _) = loaded::<Leader>(
        r#"(resources: (Leader: "b"), prefabs: {"fan": (Rival: "a")}, entities: [(id: "a"), (id: "b")])"#,
    );
    let (mut copy, all) = moved(&world);
    let fan = copy.spawn_prefab("fan", ()).unwrap();
    assert_has(&copy, fan, Rival(all[0]));
    assert_eq!(copy.resource::<Leader>().0, all[1]);
}

#[test]
fn dead_entities_stay_dead_and_distinct() {
    let mut world = world_of::<Web>();
    // The two have one index.
    let [a, b] = [(); 2].map(|()| {
        let entity = world.spawn(());
        world.despawn(entity);
        entity
    });
    world.spawn(web(a, b));
    let (mut copy, all) = moved(&world);
    let read = copy.get::<Web>(all[0]).unwrap().clone();
    let [a, b] = [1, 2].map(|n| read.nested[n].as_ref().unwrap().1.0);
    assert_ne!(a, b);
    assert_eq!(read, web(a, b));
    for _ in 0..5 {
        assert!(!copy.contains(a) && !copy.contains(b));
        copy.clear();
        copy.spawn_batch([(); 20]);
    }
}
