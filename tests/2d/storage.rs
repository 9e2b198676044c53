//! Storage: what is kept, where, and which keys are refused.

use std::fs;

use crate::stage::*;

fn both(name: &str) -> [Storage; 2] {
    [Storage::in_memory(), Storage::in_folder(folder(name, &[]).join("not/made/yet"))]
}

#[test]
fn a_key_gives_the_last_text_written_under_it() {
    for storage in both("storage-last") {
        for (key, text) in [("a", "a long first text"), ("b.ron", ""), ("a", "été\r\n\0")] {
            storage.write(key, text).unwrap();
        }
        let read = ["a", "b.ron", "c"].map(|key| storage.read(key).unwrap());
        assert_eq!(read, [Some("été\r\n\0".into()), Some(String::new()), None]);
    }
}

#[test]
fn removing_forgets_one_key_and_needs_none() {
    for storage in both("storage-remove") {
        storage.remove("a").unwrap();
        ["a", "b"].into_iter().for_each(|key| storage.write(key, "1").unwrap());
        storage.remove("a").unwrap();
        assert_eq!(["a", "b"].map(|key| storage.contains(key)), [false, true]);
    }
}

#[test]
fn a_key_that_is_no_file_name_on_some_system_is_refused_by_every_store() {
    let long = "a".repeat(65);
    for storage in both("storage-keys") {
        storage.write(&long[1..], "1").unwrap();
        for key in
            ["", "..", "../a", "a/b", "a\\b", "Save", "é", ".a", "a.", "nul", "com1.x", &long]
        {
            let results =
                [storage.write(key, "1"), storage.read(key).map(drop), storage.remove(key)];
            for result in results {
                assert_mentions(&result.unwrap_err().to_string(), &[key, "cannot be a key"]);
            }
        }
    }
}

#[test]
fn a_folder_holds_a_file_a_key_and_nothing_else() {
    let folder = folder("storage-files", &[]);
    Storage::in_folder(&folder).write("save", "1").unwrap();
    let files: Vec<_> = fs::read_dir(&folder).unwrap().map(|file| file.unwrap().path()).collect();
    assert_eq!(files, [folder.join("save")]);
}

#[test]
fn a_write_that_fails_names_the_file() {
    let storage = Storage::in_folder(folder("storage-blocked", &[("file", b"")]).join("file"));
    assert_mentions(&storage.write("save", "1").unwrap_err().to_string(), &["blocked", "save"]);
}

#[test]
fn a_damaged_file_is_an_error_and_not_an_absent_save() {
    let storage = Storage::in_folder(folder("storage-damaged", &[("save", b"\xff")]));
    assert_mentions(&storage.read("save").unwrap_err().to_string(), &["save", "UTF-8"]);
}

#[test]
fn every_scene_of_a_headless_game_has_a_store_that_no_other_game_sees() {
    let mut first = game(|world| world.resource::<Storage>().write("save", "1").unwrap());
    first.scenes().replace(|_: &mut World| {});
    first.draw();
    let has_save = |game: Headless| game.world().resource::<Storage>().contains("save");
    assert_eq!([first, empty_game()].map(has_save), [true, false]);
}

#[test]
fn a_shared_store_takes_the_place_of_the_usual_one() {
    let storage = Storage::in_memory();
    let save = |world: &mut World| world.resource::<Storage>().write("save", "1");
    setup().share(storage.clone()).headless(save).unwrap();
    assert!(storage.contains("save"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_named_store_is_in_the_users_data_folder() {
    if is_second_run() {
        return Storage::named("Up/Down").write("save", "1").unwrap();
    }
    let data = folder("storage-named", &[]);
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    let test = "storage::a_named_store_is_in_the_users_data_folder";
    run_again(test, command.env("XDG_DATA_HOME", &data));
    assert_eq!(fs::read_to_string(data.join("Up%2FDown/save")).unwrap(), "1");
}
