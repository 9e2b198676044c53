//! What the doctests cannot see in `docs/`: that no page or step is left out of them.

use std::fs;
use std::path::Path;

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap().replace('\r', "")
}

fn pages() -> impl Iterator<Item = String> {
    fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .filter(|name| name.ends_with(".md") && name != "SUMMARY.md")
}

/// The text between the first `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

#[test]
fn every_page_is_in_the_summary() {
    let summary = read("docs/SUMMARY.md");
    let missing: Vec<_> = pages().filter(|page| !summary.contains(&format!("({page})"))).collect();
    assert!(missing.is_empty(), "add {missing:?} to docs/SUMMARY.md");
}

#[test]
fn every_page_with_code_is_among_the_doctests() {
    let guide = read("src/guide.rs");
    let missing: Vec<_> = pages()
        .map(|page| format!("docs/{page}"))
        .filter(|path| read(path).contains("```rust") && !guide.contains(path))
        .collect();
    assert!(missing.is_empty(), "add {missing:?} to src/guide.rs");
}

/// The later steps are not whole programs, so they are compiled only as parts of the last listing.
#[test]
fn the_tutorials_steps_add_up_to_its_whole_game() {
    let tutorial = read("docs/tutorial.md");
    let mut game = between(&tutorial, "```rust,no_run\n", "```").unwrap().to_owned();
    for step in tutorial.split("\n## ") {
        if let Some(code) = between(step, "```rust,ignore\n", "```") {
            game = format!("{game}\n{code}");
        }
        if let Some(call) = between(step, "of the file, and `", "` to the end of `play`") {
            let play = between(&game, "fn play(", "\n}").unwrap();
            game = game.replace(play, &format!("{play}\n    {call}"));
        }
    }
    assert_eq!(game, between(&tutorial, "```rust,test_harness\n", "```").unwrap());
}
