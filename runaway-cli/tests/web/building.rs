//! What Cargo is asked, and what is made of its answer.

use std::fs;

use crate::project::Project;

#[test]
fn help_builds_nothing() {
    let project = Project::new();
    assert!(project.run("--example a --help").contains("Usage: runaway-web"));
    assert!(!project.path("cargo-arguments").exists());
}

#[test]
fn unknown_options_reach_cargo_in_order_wherever_they_stand() {
    let project = Project::new();
    project.run("--example a --out site --features=b,c -r --release -p d");
    let arguments = project.read("cargo-arguments");
    assert!(arguments.starts_with("build --target wasm32-unknown-unknown "), "{arguments}");
    assert!(arguments.ends_with(" --example a --features=b,c -p d\n"), "{arguments}");
}

#[test]
fn the_build_is_a_release_unless_a_profile_is_named() {
    let project = Project::new();
    project.run("");
    assert!(project.read("cargo-arguments").contains("--release"));
    project.run("--profile=dev");
    assert!(!project.read("cargo-arguments").contains("--release"));
}

#[test]
fn the_environment_overrides_the_settings_for_a_small_download() {
    let project = Project::new();
    let output = project.command("").env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "3").output().unwrap();
    assert!(output.status.success());
    let environment = project.read("cargo-environment");
    assert!(environment.contains("CARGO_PROFILE_RELEASE_OPT_LEVEL=3\n"));
    assert!(environment.contains("CARGO_PROFILE_RELEASE_LTO=true\n"));
}

#[test]
fn an_option_without_a_proper_value_is_refused() {
    let project = Project::new();
    project.assert_fails("--out", "`--out` needs a folder");
    for arguments in ["--port", "--port 65536", "--port=http"] {
        project.assert_fails(arguments, "`--port` needs a number");
    }
}

#[test]
fn a_missing_wasm_target_is_reported_with_the_command_that_adds_it() {
    let project = Project::new();
    fs::remove_dir_all(project.path("wasm-libraries")).unwrap();
    project.assert_fails("", "rustup target add wasm32-unknown-unknown");
}

#[test]
fn a_failed_build_is_reported() {
    let project = Project::new();
    fs::remove_file(project.path("cargo-messages")).unwrap();
    project.assert_fails("", "cargo could not build the game");
}

#[test]
fn exactly_one_game_must_be_built() {
    let project = Project::new();
    project.let_cargo_report(&["miniquad", "runaway_2d"], &["caves", "editor"]);
    project.assert_fails("", "cargo built 2 games; choose one");
    project.let_cargo_report(&["miniquad", "runaway_2d"], &["runaway-web"]);
    project.assert_fails("", "cargo built 0 games; choose one");
}

#[test]
fn a_program_without_the_2d_layer_is_refused() {
    let project = Project::new();
    project.let_cargo_report(&[], &["caves"]);
    project.assert_fails("", "its feature `2d`");
}

const TREE: &str = "0caves v1.0.0 (/caves)
1log v0.4.0
1rand v0.8.5
2libc v0.2.0
2rand_core v0.6.4
3getrandom v0.2.17
4wasm-bindgen v0.2.100
";

#[test]
fn only_a_game_with_getrandom_is_built_to_ask_the_page() {
    let project = Project::new();
    let asks = |arguments| {
        project.run(arguments);
        project.read("cargo-arguments").contains("getrandom_backend")
    };
    assert!(!asks(""));
    fs::write(project.path("cargo-tree"), TREE).unwrap();
    assert!(asks("--bin a -p caves --profile dev --features=b --locked"));
    let arguments = project.read("tree-arguments");
    assert!(arguments.ends_with("no-proc-macro -p caves --features=b --locked\n"), "{arguments}");
}

#[test]
fn a_dependency_that_cannot_work_is_named_with_the_chain_that_brings_it() {
    let project = Project::new();
    fs::write(project.path("cargo-tree"), TREE).unwrap();
    let chain = "caves v1.0.0 → rand v0.8.5 → rand_core v0.6.4 → getrandom v0.2.17";
    let wasm = project.path("target/wasm32-unknown-unknown/release/caves.wasm");
    fs::write(wasm, "\0asm __wbindgen_placeholder__").unwrap();
    project.assert_fails("", &format!("uses wasm-bindgen ({chain} → wasm-bindgen v0.2.100)"));
    fs::remove_file(project.path("cargo-messages")).unwrap();
    project.assert_fails("", &format!("If getrandom is what failed ({chain})"));
}
