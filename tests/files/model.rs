//! Random worlds, built beside a plain model, survive a save.

use std::collections::HashMap;

use crate::support::*;

components! { struct Grudges(HashMap<Entity, usize>); }

/// Entities are known by their places in a list that the dead never leave.
#[derive(Clone, Default)]
struct Record {
    alive: bool,
    off: bool,
    parent: Option<usize>,
    children: Vec<usize>,
    grudges: Vec<usize>,
}

fn lineage(model: &[Record], n: usize) -> Vec<usize> {
    std::iter::successors(Some(n), |&n| model[n].parent).collect()
}

fn detach(model: &mut [Record], n: usize) {
    if let Some(parent) = model[n].parent.take() {
        model[parent].children.retain(|&child| child != n);
    }
}

fn living(model: &[Record]) -> Vec<usize> {
    (0..model.len()).filter(|&n| model[n].alive).collect()
}

fn build(seed: u64) -> (World, Vec<Record>) {
    let (mut world, mut random) = (world_of::<Grudges>(), Random::new(seed));
    let (mut model, mut ids) = (Vec::<Record>::new(), Vec::new());
    for _ in 0..150 {
        let living = living(&model);
        match (random.range(0..12), random.pick(&living).copied(), random.pick(&living).copied()) {
            (0..2, Some(n), _) => {
                world.despawn(ids[n]);
                let doomed: Vec<_> =
                    living.iter().filter(|&&other| lineage(&model, other).contains(&n)).collect();
                doomed.into_iter().for_each(|&other| model[other].alive = false);
                detach(&mut model, n);
            }
            (2..5, Some(n), Some(parent)) if !lineage(&model, parent).contains(&n) => {
                world.remove_parent(ids[n]);
                world.set_parent(ids[n], ids[parent]).unwrap();
                detach(&mut model, n);
                model[n].parent = Some(parent);
                model[parent].children.push(n);
            }
            (5, Some(n), _) => {
                world.set_active(ids[n], model[n].off);
                model[n].off ^= true;
            }
            (6..8, Some(n), _) => {
                let mut foes: Vec<_> = (0..4).map(|_| random.range(0..ids.len())).collect();
                foes.sort_unstable();
                foes.dedup();
                world
                    .insert(ids[n], Grudges(foes.iter().map(|&foe| (ids[foe], foe)).collect()))
                    .unwrap();
                model[n].grudges = foes;
            }
            _ => {
                ids.push(world.spawn(Name(ids.len().to_string())));
                model.push(Record { alive: true, ..Record::default() });
            }
        }
    }
    (world, model)
}

/// Loads into a world that has used and freed some ids.
fn reload(text: &str, seed: u64) -> World {
    let mut world = world_of::<Grudges>();
    let mut used = world.spawn_batch(vec![(); seed as usize % 20]);
    Random::new(seed).shuffle(&mut used);
    used.into_iter().for_each(|entity| _ = world.despawn(entity));
    world.load(text).unwrap();
    world
}

#[test]
fn save_load_save_is_the_same_text() {
    for seed in 0..200 {
        let text = build(seed).0.save().unwrap();
        assert_eq!(loaded::<Grudges>(&text).0.save().unwrap(), text, "seed {seed}");
        let with_other_ids = reload(&text, seed).save().unwrap();
        assert_eq!(without_exact(&with_other_ids), without_exact(&text), "seed {seed}");
    }
}

#[test]
fn equal_worlds_save_the_same_entities_whatever_ids_their_dead_had() {
    let [fresh, worn] = [0, 9].map(|used| {
        let mut world = world_of::<Grudges>();
        world.spawn_batch(vec![(); used]);
        world.clear();
        let foes = world.spawn_batch([(); 12]);
        world.spawn(Rival(foes[7]));
        world.spawn(Grudges(foes.iter().copied().zip(0..).collect()));
        foes[2..].iter().for_each(|&foe| _ = world.despawn(foe));
        world.save().unwrap()
    });
    assert_eq!(without_exact(&worn), without_exact(&fresh));
}

#[test]
fn a_loaded_world_equals_the_model() {
    for seed in 0..200 {
        let (original, model) = build(seed);
        let mut world = reload(&original.save().unwrap(), seed);
        let living = living(&model);
        assert_eq!(
            names(&world),
            living.iter().map(usize::to_string).collect::<Vec<_>>(),
            "seed {seed}"
        );
        let ids: HashMap<_, _> = living.iter().copied().zip(world.entities()).collect();
        for &n in &living {
            let (record, entity) = (&model[n], ids[&n]);
            assert_eq!(
                world.parent(entity),
                record.parent.map(|parent| ids[&parent]),
                "seed {seed}"
            );
            assert_eq!(
                world.children(entity),
                record.children.iter().map(|child| ids[child]).collect::<Vec<_>>(),
                "seed {seed}"
            );
            let grudges = world.get::<Grudges>(entity).into_iter().flat_map(|grudges| &grudges.0);
            let mut grudges: Vec<_> =
                grudges.map(|(&foe, &n)| (n, world.contains(foe).then_some(foe))).collect();
            grudges.sort_unstable();
            let expected: Vec<_> =
                record.grudges.iter().map(|&foe| (foe, ids.get(&foe).copied())).collect();
            assert_eq!(grudges, expected, "seed {seed}");
        }
        // Waking the roots shows the flags that they hid.
        for roots_are_woken in [false, true] {
            let is_off =
                |&n: &usize| model[n].off && !(roots_are_woken && model[n].parent.is_none());
            for &n in &living {
                assert_eq!(
                    world.is_active(ids[&n]),
                    !lineage(&model, n).iter().any(is_off),
                    "seed {seed}"
                );
            }
            living
                .iter()
                .filter(|&&n| model[n].parent.is_none())
                .for_each(|n| world.set_active(ids[n], true));
        }
    }
}
