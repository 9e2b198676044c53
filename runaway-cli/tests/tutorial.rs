//! Follows the manual's tutorial from `runaway new`, and builds and tests the game.
//!
//! A block of `rust,ignore` goes at the end of a file, and a `diff` changes one. The file is the last that
//! the text before the block names.

use std::fs;
use std::path::Path;
use std::process::Command;

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(
        output.status.success() && !errors.contains("warning: "),
        "{command:?}\n{out}\n{errors}"
    );
    out
}

fn patched(text: &str, diff: &str) -> String {
    let side = |left_out: char| -> String {
        let lines = diff.lines().filter(|line| !line.starts_with(left_out));
        lines.map(|line| format!("{}\n", line.get(1..).unwrap_or_default())).collect()
    };
    assert_eq!(text.matches(&side('+')).count(), 1, "this does not fit:\n{diff}");
    text.replace(&side('+'), &side('-'))
}

fn follow(step: &str, game: &Path) {
    let mut file = "";
    for [prose, block] in step.split("```").collect::<Vec<_>>().as_chunks().0 {
        let mut names = prose.split('`').skip(1).step_by(2);
        file = names
            .by_ref()
            .filter(|name| name.starts_with("src/") || name.starts_with("assets/"))
            .last()
            .unwrap_or(file);
        let old = fs::read_to_string(game.join(file)).unwrap_or_default();
        match block.split_once('\n').unwrap() {
            ("rust,ignore", code) => fs::write(game.join(file), format!("{old}\n{code}")).unwrap(),
            ("diff", diff) => fs::write(game.join(file), patched(&old, diff)).unwrap(),
            _ => {}
        }
    }
}

#[test]
#[ignore = "it builds the engine; `.ci/tutorial` runs it"]
fn the_game_builds_after_each_step_and_its_tests_pass() {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let folder = tempfile::TempDir::new().unwrap();
    let game = folder.path().join("starfall");
    run(Command::new(env!("CARGO_BIN_EXE_runaway")).arg("new").arg(&game));
    let test = || {
        // Without the game's optimised profile, the checkout's builds of the dependencies serve.
        let mut cargo = Command::new("cargo");
        cargo.args(["test", "--config", "profile.dev.package.'*'.opt-level=0"]).current_dir(&game);
        run(cargo.env(
            "CARGO_TARGET_DIR",
            std::env::var_os("CARGO_TARGET_DIR").unwrap_or(checkout.join("target").into()),
        ))
    };
    assert!(test().contains("2 passed"));

    let tutorial = fs::read_to_string(checkout.join("docs/tutorial.md")).unwrap().replace('\r', "");
    let mut last = String::new();
    for step in
        tutorial.split("\n## ").filter(|step| step.contains("```diff") || step.contains("```rust"))
    {
        follow(step, &game);
        last = test();
    }
    assert!(last.contains("4 passed"), "{last}");
}
