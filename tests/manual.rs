//! What the doctests cannot see in `docs/`: that no page is left out of them, and that no
//! link is broken.

use std::fs;
use std::path::Path;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap().replace('\r', "")
}

fn pages() -> impl Iterator<Item = String> {
    fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .filter(|name| name.ends_with(".md") && name != "SUMMARY.md")
}

#[test]
fn every_page_is_in_the_summary() {
    let summary = read("docs/SUMMARY.md");
    let missing: Vec<_> = pages().filter(|page| !summary.contains(&format!("({page})"))).collect();
    assert!(missing.is_empty(), "add {missing:?} to docs/SUMMARY.md");
}

#[test]
fn every_page_with_code_is_among_the_doctests() {
    let guide = read("src/guide.rs") + &read("runaway-rapier/src/lib.rs");
    let missing: Vec<_> = pages()
        // Its code goes into a game from `runaway new`, which `.ci/tutorial` builds.
        .filter(|page| page != "tutorial.md")
        .map(|page| format!("docs/{page}"))
        .filter(|path| read(path).contains("```rust") && !guide.contains(path))
        .collect();
    assert!(missing.is_empty(), "add {missing:?} to src/guide.rs");
}

fn parse(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES)
}

/// The anchor of each heading, as GitHub and mdBook make them.
fn anchors(markdown: &str) -> Vec<String> {
    let mut anchors: Vec<String> = Vec::new();
    let mut title = String::new();
    for event in parse(markdown) {
        match event {
            Event::Start(Tag::Heading { .. }) => title.clear(),
            Event::Text(text) | Event::Code(text) => title += &text,
            Event::End(TagEnd::Heading(_)) => {
                let mut plain = title.to_lowercase().replace(' ', "-");
                plain.retain(|letter| letter.is_alphanumeric() || matches!(letter, '-' | '_'));
                let mut anchor = plain.clone();
                let mut repeats = 0;
                while anchors.contains(&anchor) {
                    repeats += 1;
                    anchor = format!("{plain}-{repeats}");
                }
                anchors.push(anchor);
            }
            _ => {}
        }
    }
    anchors
}

/// The relative links and images of a page that lead to no file, or to no heading in it.
fn broken_links(page: &str, markdown: &str) -> Vec<String> {
    let mut broken = Vec::new();
    for event in parse(markdown) {
        let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else {
            continue;
        };
        let is_relative = !dest_url.contains(':');
        if is_relative && !resolves(page, &dest_url) {
            broken.push(dest_url.into_string());
        }
    }
    broken
}

fn resolves(page: &str, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join(page);
    let target = if file.is_empty() { page } else { page.parent().unwrap().join(file) };
    if anchor.is_empty() {
        return target.exists();
    }
    fs::read_to_string(target).is_ok_and(|text| anchors(&text).iter().any(|own| own == anchor))
}

#[test]
fn every_relative_link_and_anchor_resolves() {
    let others = ["README.md", "CONTRIBUTING.md", "docs/SUMMARY.md"].map(String::from);
    let mut faults = Vec::new();
    for page in pages().map(|page| format!("docs/{page}")).chain(others) {
        for link in broken_links(&page, &read(&page)) {
            faults.push(format!("{page} links to {link}, which does not exist"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_check_of_links_finds_a_missing_file_image_or_heading() {
    let markdown = "[a](tweens.md#limits) [b](#tweens) [c](https://example.com) `[d](code.md)` \
                    [e](gone.md) ![f](gone.png) [g](scenes.md#gone) [h](#gone)";
    let broken = broken_links("docs/tweens.md", markdown);
    assert_eq!(broken, ["gone.md", "gone.png", "scenes.md#gone", "#gone"]);
}
