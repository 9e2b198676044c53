//! `save_file` leaves the old save or the new one, whole.

use std::fs;

use crate::support::*;

#[test]
fn a_save_makes_its_folder_and_replaces_the_old_one() {
    let folder = Folder::new();
    let path = folder.0.join("sauvé/1.ron");
    for text in [RACE, &level(&["new"])] {
        loaded::<()>(text).0.save_file(&path).unwrap();
    }
    let mut world = world();
    world.load_file(&path).unwrap();
    assert_eq!(names(&world), ["new"]);
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn a_world_that_cannot_be_saved_leaves_the_old_file() {
    let (folder, mut world) = (Folder::new(), World::new());
    let path = folder.write("1.ron", RACE);
    world.spawn(Player);
    world.save_file(&path).unwrap_err();
    assert_eq!(fs::read_to_string(path).unwrap(), RACE);
}

#[test]
#[cfg(unix)]
fn a_new_save_has_the_usual_permissions_and_a_later_one_keeps_the_old() {
    use std::os::unix::fs::PermissionsExt;

    let mode_of = |path: &std::path::Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    let folder = Folder::new();
    let path = folder.0.join("1.ron");
    world().save_file(&path).unwrap();
    assert_eq!(mode_of(&path), mode_of(&folder.write("plain.txt", "")));

    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    world().save_file(&path).unwrap();
    assert_eq!(mode_of(&path), 0o640);
}

#[test]
#[cfg(unix)]
fn a_save_to_a_link_replaces_the_file_behind_it() {
    let folder = Folder::new();
    let target = folder.write("cloud/1.ron", RACE);
    let link = folder.0.join("1.ron");
    std::os::unix::fs::symlink(&target, &link).unwrap();
    world().save_file(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(target).unwrap(), world().save().unwrap());
}

/// A save of far more than the children's limit on the size of a file.
#[cfg(unix)]
fn save_much(path: &std::path::Path) -> Result<(), SaveError> {
    loaded::<()>(&level(&[&"a".repeat(100_000)])).0.save_file(path)
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_the_old_save_and_no_litter() {
    if let Some(path) = child_path() {
        return eprintln!("{}", save_much(&path).unwrap_err());
    }
    let folder = Folder::new();
    let path = folder.write("1.ron", RACE);
    let test = "disk::a_full_disk_leaves_the_old_save_and_no_litter";
    let child = run_child(test, &path, Some("trap '' XFSZ; ulimit -f 8"));
    assert_mentions(String::from_utf8_lossy(&child.stderr), &["cannot save", "1.ron"]);
    assert_eq!(fs::read_to_string(path).unwrap(), RACE);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn a_process_killed_while_it_writes_leaves_the_old_save() {
    use std::os::unix::process::ExitStatusExt;

    if let Some(path) = child_path() {
        return save_much(&path).unwrap();
    }
    let folder = Folder::new();
    let path = folder.write("1.ron", RACE);
    // The limit's signal kills the child in the middle of its write, with no race to win.
    let test = "disk::a_process_killed_while_it_writes_leaves_the_old_save";
    let child = run_child(test, &path, Some("ulimit -c 0; ulimit -f 8"));
    assert!(child.status.signal().is_some(), "{child:?}");
    assert_eq!(fs::read_to_string(path).unwrap(), RACE);
}
