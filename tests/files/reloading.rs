//! Edited files replace their entities. Each edit here changes the file's length, so that none
//! depends on how finely the file system keeps time.

use runaway::Level;

use crate::support::*;

fn watching() -> (Folder, World, Loaded) {
    let (folder, mut world) = (Folder::new(), world());
    world.spawn(name("hero"));
    let loaded = world.load_file(folder.write("1.ron", level(&["old"]))).unwrap();
    (folder, world, loaded)
}

fn edit(folder: &Folder, world: &mut World, text: &str) {
    folder.write("1.ron", text);
    world.reload_changed();
}

#[test]
fn an_edit_replaces_the_files_entities_and_loaded_follows() {
    let (folder, mut world, loaded) = watching();
    edit(&folder, &mut world, &level(&["newer"]));
    assert_eq!(names(&world), ["hero", "newer"]);
    assert_has(&world, loaded.get("newer").unwrap(), name("newer"));
}

#[test]
fn a_broken_empty_or_missing_file_changes_nothing_until_it_is_mended() {
    let (folder, mut world, _) = watching();
    let before = world.entities();
    world.reload_changed();
    for text in ["(entities: [(Nmae: 1)])", &RACE[..200], "", " \n"] {
        edit(&folder, &mut world, text);
    }
    std::fs::remove_file(folder.0.join("1.ron")).unwrap();
    world.reload_changed();
    assert_eq!(world.entities(), before);
    edit(&folder, &mut world, &level(&["mended"]));
    assert_eq!(names(&world), ["hero", "mended"]);
}

#[test]
fn a_broken_file_is_logged_once_and_an_empty_one_never() {
    if child_path().is_some() {
        let (folder, mut world, _) = watching();
        edit(&folder, &mut world, "");
        edit(&folder, &mut world, "(entities: [");
        return world.reload_changed();
    }
    let test = "reloading::a_broken_file_is_logged_once_and_an_empty_one_never";
    let log = String::from_utf8(run_child(test, ".".as_ref(), None).stderr).unwrap();
    assert!(log.lines().count() == 1 && log.contains("1.ron:1:13"), "{log}");
}

#[test]
fn an_unloaded_file_stays_unloaded() {
    let (folder, mut world, loaded) = watching();
    world.unload(loaded);
    edit(&folder, &mut world, &level(&["newer"]));
    assert_eq!(names(&world), ["hero"]);
}

#[test]
fn a_worlds_own_save_is_no_edit() {
    let (folder, mut world, _) = watching();
    world.save_file(folder.0.join("1.ron")).unwrap();
    world.reload_changed();
    assert_eq!(names(&world), ["hero", "old"]);
}

#[test]
fn going_back_to_the_worlds_own_save_is_an_edit() {
    let (folder, mut world, _) = watching();
    let saved = world.save().unwrap();
    world.save_file(folder.0.join("1.ron")).unwrap();
    edit(&folder, &mut world, &level(&["newer"]));
    edit(&folder, &mut world, &saved);
    assert_eq!(names(&world), ["hero", "hero", "old"]);
}

#[test]
fn of_many_loads_of_a_file_only_those_with_entities_left_come_back() {
    let (folder, mut world, _) = watching();
    let path = folder.0.join("1.ron");
    for _ in 0..20 {
        let gone = world.load_file(&path).unwrap();
        world.despawn(gone.entities()[0]);
    }
    world.load_file(&path).unwrap();
    edit(&folder, &mut world, &level(&["newer"]));
    assert_eq!(names(&world), ["hero", "newer", "newer"]);
}

#[test]
fn a_levels_file_is_reloaded_only_while_the_level_lasts() {
    let folder = Folder::new();
    let path = folder.0.join("1.ron");
    for first in [Level::file(&path), Level::generated(|world| Ok(_ = world.load_file(&path)?))] {
        let mut world = world();
        folder.write("1.ron", level(&["old"]));
        world.change_level(first).unwrap();
        edit(&folder, &mut world, &level(&["newer"]));
        assert_eq!(names(&world), ["newer"]);
        world.change_level(Level::text("next", level(&["next"]))).unwrap();
        edit(&folder, &mut world, &level(&["too late"]));
        assert_eq!(names(&world), ["next"]);
    }
}

#[test]
fn updating_reloads_only_with_the_feature() {
    let (folder, mut world, _) = watching();
    folder.write("1.ron", level(&["newer"]));
    world.update(0.1);
    assert_eq!(names(&world), ["hero", if cfg!(feature = "hot-reload") { "newer" } else { "old" }]);
}

#[test]
#[cfg(feature = "hot-reload")]
fn updating_outlasts_an_editors_save() {
    let (folder, mut world, _) = watching();
    for (text, expected) in
        [("", "old"), (&RACE[..200], "old"), ("(Nmae: 1)", "old"), (&level(&["newer"]), "newer")]
    {
        folder.write("1.ron", text);
        world.update(0.0);
        assert_eq!(names(&world), ["hero", expected]);
        // Files are polled four times a second.
        std::thread::sleep(std::time::Duration::from_millis(260));
    }
}

#[test]
fn an_edit_after_a_restore_replaces_the_entities_of_that_time() {
    use runaway::reload::WatchedText;

    #[derive(Resource)]
    struct Edits(u64);
    struct Room;
    impl WatchedText for Room {
        fn name(&self) -> &std::path::Path {
            "room".as_ref()
        }

        fn version(&self, world: &mut World) -> Option<u64> {
            Some(world.resource::<Edits>().0)
        }

        fn text(&self, world: &mut World) -> runaway::Result<String> {
            Ok(format!("(entities: [{}])", "(),".repeat(world.resource::<Edits>().0 as usize)))
        }
    }

    let mut world = World::new();
    world.insert_resource(Edits(1));
    world.leave_out_of_snapshots::<Edits>();
    let before_loading = world.snapshot().unwrap();
    let room = world.load_watched(Room).unwrap();
    let after_loading = world.snapshot().unwrap();
    world.insert_resource(Edits(2));
    world.reload_changed();

    world.restore(&after_loading);
    assert_eq!(room.entities(), world.entities());
    world.reload_changed();
    assert_eq!(world.len(), 2);

    world.restore(&before_loading);
    let stranger = world.spawn(());
    world.insert_resource(Edits(3));
    world.reload_changed();
    assert_eq!(world.entities(), [stranger]);
}
