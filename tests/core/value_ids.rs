//! Listing and printing values without naming their types.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use runaway::inspection::ValueId;
use runaway::prelude::*;

const HAS_TOOLS: bool = cfg!(any(debug_assertions, feature = "debug-tools"));

#[derive(Component, Debug)]
struct Name(#[expect(dead_code, reason = "it is only printed")] &'static str);
#[derive(Component)]
struct Tag<T: Send + Sync + 'static>(T);
#[derive(Resource, Debug)]
struct Score(#[expect(dead_code, reason = "it is only printed")] u32);

#[test]
fn an_entity_lists_its_components_whenever_it_gained_them() {
    let mut world = World::new();
    let orc = world.spawn(Name("Orc"));
    world.insert(orc, Tag(1_u8)).unwrap();
    let ids = [ValueId::component::<Name>(orc), ValueId::component::<Tag<u8>>(orc)];
    assert_eq!(world.component_ids(orc), ids);
    let mut names: Vec<_> = world.component_types(orc).map(|ty| ty.name()).collect();
    names.sort();
    assert_eq!(names, ["Name", "Tag<u8>"]);
    assert_eq!(world.debug_text(ids[1], 100), None);

    world.despawn(orc);
    assert_eq!((world.component_ids(orc).len(), world.component_types(orc).count()), (0, 0));
    assert_eq!((world.has_value(ids[0]), world.debug_text(ids[0], 100)), (false, None));
}

#[test]
fn a_resource_is_listed_and_printed_while_it_is_there() {
    let mut world = World::new();
    world.insert_resource(Score(3));
    let score = ValueId::resource::<Score>();
    assert_eq!(world.resource_ids(), [score]);
    assert_eq!(world.debug_text(score, 8).as_deref(), HAS_TOOLS.then_some("Score(3)"));
    let pretty = world.pretty_debug_text(score, 100);
    assert_eq!(pretty.as_deref(), HAS_TOOLS.then_some("Score(\n    3,\n)"));
    world.remove_resource::<Score>();
    assert_eq!((world.resource_ids(), world.debug_text(score, 100)), (vec![], None));
}

#[test]
fn a_text_is_cut_between_letters() {
    let mut world = World::new();
    let name = ValueId::component::<Name>(world.spawn(Name("éé")));
    assert_eq!(world.debug_text(name, 9).as_deref(), HAS_TOOLS.then_some("Name(\"é…"));
}

#[test]
fn formatting_stops_at_the_limit() {
    static PRINTED: AtomicUsize = AtomicUsize::new(0);
    #[derive(Clone)]
    struct Tile;
    impl std::fmt::Debug for Tile {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            PRINTED.fetch_add(1, Relaxed);
            f.write_str("12345678")
        }
    }
    #[derive(Resource, Debug)]
    struct Map(#[expect(dead_code, reason = "it is only printed")] Vec<Tile>);

    let mut world = World::new();
    world.insert_resource(Map(vec![Tile; 1000]));
    world.debug_text(ValueId::resource::<Map>(), 100);
    // `Map([` takes five bytes, and each tile ten with its comma.
    assert_eq!(PRINTED.load(Relaxed), if HAS_TOOLS { 10 } else { 0 });
}
