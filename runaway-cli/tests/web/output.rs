//! What goes into the output folder, and which folders are refused.

use crate::project::Project;

#[test]
fn the_default_folder_gets_the_page_the_scripts_the_wasm_and_the_assets() {
    let project = Project::new();
    project.run("");
    for (copy, original) in [
        ("index.html", "runaway_2d/src/platform/web/index.html"),
        ("runaway.js", "runaway_2d/src/platform/web/runaway.js"),
        ("gl.js", "miniquad/js/gl.js"),
        ("game.wasm", "target/wasm32-unknown-unknown/release/caves.wasm"),
        ("assets/hero.png", "caves/assets/hero.png"),
    ] {
        assert_eq!(project.read(&format!("target/web/caves/{copy}")), original);
    }
}

#[test]
fn an_asset_in_the_working_directory_wins_over_the_packages() {
    let project = Project::new();
    project.add(&["assets/hero.png"]);
    project.run("--out site");
    assert_eq!(project.read("site/assets/hero.png"), "assets/hero.png");
}

#[test]
fn hidden_assets_are_left_out() {
    let project = Project::new();
    project.add(&["caves/assets/maps/.notes", "caves/assets/maps/1.ron"]);
    project.run("--out=site");
    assert!(project.path("site/assets/maps/1.ron").exists());
    assert!(!project.path("site/assets/maps/.notes").exists());
}

#[test]
fn the_assets_of_an_earlier_build_are_cleared() {
    let project = Project::new();
    project.run("--out site");
    project.add(&["site/assets/old.png"]);
    project.run("--out site");
    assert!(!project.path("site/assets/old.png").exists());
}

#[test]
fn a_folder_with_other_files_is_refused_and_kept() {
    let project = Project::new();
    project.add(&["site/assets/photo.png"]);
    project.assert_fails("--out site", "not from an earlier build");
    assert!(project.path("site/assets/photo.png").exists());
}

#[test]
fn a_folder_with_only_hidden_files_counts_as_empty() {
    let project = Project::new();
    project.add(&["site/.git/HEAD"]);
    project.run("--out site");
    assert!(project.path("site/.git/HEAD").exists());
}

#[test]
fn the_games_own_assets_are_never_cleared() {
    let project = Project::new();
    project.add(&["caves/runaway.js"]);
    project.assert_fails("--out caves", "overlaps the game's own assets");
    project.assert_fails("--out caves/assets/site", "overlaps the game's own assets");
    assert!(project.path("caves/assets/hero.png").exists());
}
