//! A save clears what killed saves have left in its folder, and nothing else.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crate::support::*;

fn save(folder: &Folder) {
    world().save_file(folder.0.join("1.ron")).unwrap();
}

fn count(folder: &Folder) -> usize {
    fs::read_dir(&folder.0).unwrap().count()
}

fn write_two_hours_ago(folder: &Folder, name: &str) -> PathBuf {
    let path = folder.write(name, "(");
    let file = File::options().write(true).open(&path).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(2 * 60 * 60)).unwrap();
    path
}

#[test]
#[cfg(unix)]
fn killed_saves_do_not_pile_up() {
    if let Some(path) = child_path() {
        return runaway::write_atomically(path, &[b' '; 100_000]).unwrap();
    }
    let folder = Folder::new();
    for name in ["1.ron", "1.ron", "2.ron"] {
        let test = "drafts::killed_saves_do_not_pile_up";
        run_child(test, &folder.0.join(name), Some("ulimit -c 0; ulimit -f 8"));
        assert_eq!(count(&folder), 1);
    }
    save(&folder);
    assert_eq!(count(&folder), 1);
}

#[test]
fn a_save_in_progress_is_left_alone_however_slow_it_is() {
    let folder = Folder::new();
    let draft = write_two_hours_ago(&folder, ".1.ron.a1B2c3.runaway.tmp");
    let writer = File::options().write(true).open(&draft).unwrap();
    writer.lock().unwrap();
    save(&folder);
    assert!(draft.exists());
    writer.unlock().unwrap();
    save(&folder);
    assert!(!draft.exists());
}

#[test]
fn threads_that_save_one_file_all_succeed() {
    let folder = Folder::new();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for _ in 0..50 {
                    save(&folder);
                }
            });
        }
    });
    assert_eq!(count(&folder), 1);
}

#[test]
fn a_draft_of_the_first_release_goes_once_it_is_old() {
    let folder = Folder::new();
    let old = write_two_hours_ago(&folder, ".1.ron.4711-0.tmp");
    let fresh = folder.write(".1.ron.4712-3.tmp", "(");
    save(&folder);
    assert!(!old.exists() && fresh.exists());
}

#[test]
fn other_files_stay() {
    let folder = Folder::new();
    let names = [
        "1.ron.tmp",
        ".1.ron.tmp",
        ".1.ron.backup.tmp",
        ".1.ron.2024-01.tmp",
        ".1.ron.1-2-3.tmp",
        ".notes.12-3.tmp",
        "my.runaway.tmp",
        ".folder.runaway.tmp/notes",
    ];
    let paths = names.map(|name| write_two_hours_ago(&folder, name));
    save(&folder);
    for path in paths {
        assert!(path.exists(), "{path:?}");
    }
}

#[test]
fn a_large_folder_is_not_listed_at_every_save() {
    let folder = Folder::new();
    for number in 0..3 * 64 {
        folder.write(&format!("{number}.ron"), "");
    }
    save(&folder);
    let draft = folder.write(".1.ron.a1B2c3.runaway.tmp", "(");
    let is_left = [(); 4].map(|()| {
        save(&folder);
        draft.exists()
    });
    assert_eq!(is_left, [true, true, true, false]);
}
