//! `runaway dev`, seen from its terminal.
#![cfg(unix)]

mod project;

use std::process::Command;

use project::{MAIN, MANIFEST, Project};

#[test]
fn saving_any_source_restarts_the_game_from_its_recording() {
    let project = Project::new();
    let mut dev = project.dev("--bin caves -- --help --continue");
    let line = dev.hear("story <a>");
    assert!(line.contains(r#"["--help", "--continue"]"#) && line.ends_with("/caves"), "{line}");
    project.save_word("b");
    assert_eq!(dev.story(), "ab");
    project.save("caves/word.txt", "c");
    project.save(
        "caves/src/main.rs",
        &MAIN.replace("+ rules::WORD", r#"+ include_str!("../word.txt")"#),
    );
    assert_eq!(dev.story(), "abc");
    project.save("caves/word.txt", "d");
    assert_eq!(dev.story(), "abcd");
    project.save("caves/Cargo.toml", &format!("{MANIFEST}# A remark."));
    dev.hear("The program is unchanged");
    dev.enter("q");
    assert!(dev.end().success());
}

#[test]
fn a_compile_error_leaves_the_game_alone_until_it_is_mended_in_a_new_file() {
    let project = Project::new();
    let mut dev = project.dev("");
    assert_eq!(dev.story(), "a");
    project.save("rules/src/lib.rs", "mod words; pub use words::WORD;");
    dev.hear("file not found for module `words`");
    dev.hear("the game runs on");
    project.save("rules/src/words.rs", "pub const WORD: &str = 5;");
    dev.hear("mismatched types");
    dev.hear("the game runs on");
    project.save("rules/src/words.rs", r#"pub const WORD: &str = "b";"#);
    assert_eq!(dev.story(), "ab");
    assert!(!dev.heard.contains("The game has"), "{}", dev.heard);
}

#[test]
fn a_game_that_does_not_compile_at_first_starts_once_it_does() {
    let project = Project::new();
    project.save("rules/src/lib.rs", "nonsense");
    let mut dev = project.dev("");
    dev.hear("Save a file to try again");
    project.save_word("a");
    assert_eq!(dev.story(), "a");
}

#[test]
fn a_save_during_a_build_is_in_the_game_that_starts() {
    let project = Project::new();
    // It runs after `rules` has been compiled, and saves a file once.
    let script = r#"fn main() {
        println!("cargo::rerun-if-changed=build.rs");
        if rules::WORD == "a" {
            std::fs::write("../rules/src/lib.rs", "pub const WORD: &str = \"late\";").unwrap();
        }
    }"#;
    project.save("caves/build.rs", script);
    project.save(
        "caves/Cargo.toml",
        &format!("{MANIFEST}[build-dependencies]\nrules.path = '../rules'"),
    );
    // Otherwise writing this file would itself cause a second build.
    let lock =
        Command::new("cargo").arg("generate-lockfile").current_dir(project.path("caves")).output();
    assert!(lock.unwrap().status.success());
    assert_eq!(project.dev("").story(), "late");
}

#[test]
fn a_game_that_panics_or_is_closed_goes_on_at_the_next_save() {
    let project = Project::new();
    project.save_word("panic");
    let mut dev = project.dev("");
    dev.hear("The game has failed (exit status: 101)");
    project.save_word("close");
    dev.hear("The game has ended");
    project.save_word("!");
    assert_eq!(dev.story(), "panicclose!");
}

#[test]
fn the_recording_lasts_until_a_fresh_start_and_a_signal_ends_everything() {
    let project = Project::new();
    let mut dev = project.dev("");
    assert_eq!(dev.story(), "a");
    dev.enter("");
    assert_eq!(dev.story(), "aa");
    assert_eq!(project.dev("--continue").story(), "a", "a second one has its own recording");
    dev.enter("n");
    assert_eq!(dev.story(), "a");
    // Ctrl+C sends INT, but a script's background jobs ignore that one, and CI runs this in such a job.
    dev.signal("TERM");
    dev.end();
    let mut dev = project.dev("--continue");
    assert_eq!(dev.story(), "aa");
    dev.enter("q");
    dev.end();
    assert_eq!(project.dev("").story(), "a");
}

#[test]
fn the_game_is_chosen_as_by_cargo_run() {
    let project = Project::new();
    project.save("caves/src/bin/editor.rs", "fn main() {}");
    for (arguments, phrase) in [("", "built 2 games; choose one"), ("--example no", "no example")] {
        let mut dev = project.dev(arguments);
        assert_eq!(dev.end().code(), Some(1));
        assert!(dev.heard.contains(phrase), "{}", dev.heard);
    }
    project.save("caves/Cargo.toml", &format!("{MANIFEST}default-run = 'caves'"));
    assert_eq!(project.dev("").story(), "a");
}

#[test]
fn runaway_lists_its_commands_and_runs_the_one_that_is_named() {
    let run =
        |words: &[&str]| Command::new(env!("CARGO_BIN_EXE_runaway")).args(words).output().unwrap();
    for (words, phrase) in
        [(&[][..], "  dev "), (&["dev", "-h"], "--continue"), (&["web", "-h"], "--serve")]
    {
        assert!(String::from_utf8(run(words).stdout).unwrap().contains(phrase), "{words:?}");
    }
    let unknown = run(&["deb"]);
    assert_eq!(unknown.status.code(), Some(1));
    assert!(String::from_utf8(unknown.stderr).unwrap().contains("no command `deb`"));
}
