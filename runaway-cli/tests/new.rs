//! What `runaway new` writes. `tutorial.rs` builds it.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_runaway");

fn new(program: impl AsRef<Path>, folder: &TempDir, arguments: &[&str]) -> Result<(), String> {
    let output = Command::new(program.as_ref())
        .arg("new")
        .args(arguments)
        .current_dir(folder)
        .output()
        .unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr).unwrap()) }
}

/// The package as Cargo reads it.
fn package(folder: &Path) -> cargo_metadata::Package {
    let mut command = cargo_metadata::MetadataCommand::new();
    command.manifest_path(folder.join("Cargo.toml")).no_deps().exec().unwrap().packages.remove(0)
}

#[test]
fn a_game_is_named_for_its_folder_and_depends_on_this_checkout() {
    let folder = TempDir::new().unwrap();
    new(PROGRAM, &folder, &["games/Star fall_2"]).unwrap();
    let game = folder.path().join("games/Star fall_2");
    let package = package(&game);
    assert_eq!(*package.name, "star-fall_2");
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    assert_eq!(package.dependencies[0].path.as_ref().unwrap(), checkout);
    assert!(fs::read_to_string(game.join("src/main.rs")).unwrap().contains("\"Star Fall 2\""));
}

#[test]
fn two_games_of_one_name_get_different_ids() {
    let folder = TempDir::new().unwrap();
    let [mine, yours] = ["mine/hop", "yours/hop"].map(|game| {
        new(PROGRAM, &folder, &[game]).unwrap();
        let code = fs::read_to_string(folder.path().join(game).join("src/main.rs")).unwrap();
        code.split_once(".id(\"hop-").unwrap().1.split_once('"').unwrap().0.to_owned()
    });
    assert_ne!(mine, yours);
}

#[test]
fn every_file_of_the_template_is_written() {
    let folder = TempDir::new().unwrap();
    new(PROGRAM, &folder, &["game"]).unwrap();
    for part in ["src", "assets"] {
        for file in
            fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("template").join(part)).unwrap()
        {
            let name = file.unwrap().file_name();
            assert!(folder.path().join("game").join(part).join(&name).is_file(), "{name:?}");
        }
    }
}

#[test]
fn a_path_stays_text_in_the_manifest() {
    let folder = TempDir::new().unwrap();
    let checkout = folder.path().join("my \"é\" \\ {{name}}");
    fs::create_dir_all(checkout.join("runaway-core")).unwrap();
    fs::write(checkout.join("runaway-core/Cargo.toml"), "").unwrap();
    let manifest = "package.name = 'runaway'\nlib.path = 'lib.rs'";
    fs::write(checkout.join("Cargo.toml"), manifest).unwrap();
    new(PROGRAM, &folder, &["game", "--path", checkout.to_str().unwrap()]).unwrap();
    assert_eq!(
        package(&folder.path().join("game")).dependencies[0].path.as_ref().unwrap(),
        &checkout
    );
}

#[test]
fn a_program_that_was_installed_from_git_makes_games_that_depend_on_that_url() {
    let folder = TempDir::new().unwrap();
    // Another thread's child could hold a copy open for writing, and a link needs no writing.
    let installed = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program =
        installed.path().join("bin/runaway").with_extension(std::env::consts::EXE_EXTENSION);
    fs::create_dir(installed.path().join("bin")).unwrap();
    fs::hard_link(PROGRAM, &program).unwrap();
    let list = r#"{"installs": {"runaway-cli 0.1.0 (git+https://example.com/runaway?branch=main#0a1b)": {}}}"#;
    fs::write(installed.path().join(".crates2.json"), list).unwrap();
    new(program, &folder, &["game"]).unwrap();
    let manifest = fs::read_to_string(folder.path().join("game/Cargo.toml")).unwrap();
    assert!(
        manifest.contains(r#"runaway = { git = "https://example.com/runaway" }"#),
        "{manifest}"
    );
}

#[test]
fn a_bad_name_or_a_folder_in_use_is_refused_and_nothing_is_written() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("mine")).unwrap();
    fs::write(folder.path().join("mine/notes.txt"), "").unwrap();
    let cases: [(&[&str], &str); 8] = [
        (&["mine"], "exists already"),
        (&["2048"], "start with a letter"),
        (&["a\"b"], "only a to z"),
        (&[".."], "cannot be a game's name"),
        (&["Test"], "needs the name `test`"),
        (&[], "give one name"),
        (&["--force"], "give one name"),
        (&["game", "--path", "mine"], "no checkout"),
    ];
    for (arguments, cause) in cases {
        let error = new(PROGRAM, &folder, arguments).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(fs::read_dir(folder.path().join("mine")).unwrap().count(), 1);
}
