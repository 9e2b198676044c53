//! Code that must not compile, and what the compiler says about it.
//!
//! A file in `ui/` marks each culprit's line with `//~ ERROR`, followed by Runaway's own phrases,
//! with ` ... ` between them. A bare mark stands for the compiler's own errors on that line, whose
//! wording and number are free to change. `//~ ALSO` is for a line that has both kinds.
//! A file named `*_2d.rs` needs the feature `2d`.
#![cfg(not(miri))]
#![allow(unsafe_code)]

use std::fs;
use std::path::{Path, PathBuf};

/// Has trybuild compile a copy of each case, and gives each one's name, source and errors.
fn compile_cases() -> Vec<(String, String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ui");
    let _ = fs::remove_dir_all(&scratch);
    fs::create_dir_all(&scratch).unwrap();
    // SAFETY: this binary has one test, so no other thread reads the environment.
    unsafe { std::env::set_var("TRYBUILD", "overwrite") };

    let cases = trybuild::TestCases::new();
    let mut copies = Vec::new();
    for entry in fs::read_dir(root.join("tests/ui")).unwrap().map(Result::unwrap) {
        if !cfg!(feature = "2d") && entry.file_name().to_string_lossy().ends_with("_2d.rs") {
            continue;
        }
        let copy = scratch.join(entry.file_name());
        fs::copy(entry.path(), &copy).unwrap();
        // Inside the package, trybuild only keeps line numbers for a relative path.
        cases.compile_fail(copy.strip_prefix(root).unwrap_or(&copy));
        copies.push(copy);
    }
    drop(cases);
    let read = |copy: PathBuf| {
        let [source, output] =
            [&copy, &copy.with_extension("stderr")].map(|path| fs::read_to_string(path).unwrap());
        (copy.file_name().unwrap().to_str().unwrap().to_owned(), source, output)
    };
    copies.into_iter().map(read).collect()
}

/// Each error's text, less the marks that it quotes, with the line of `file` that it points at.
fn errors(file: &str, output: &str) -> Vec<(Option<usize>, String)> {
    let mut messages: Vec<String> = Vec::new();
    for line in output.lines() {
        if line.starts_with("error") || line.starts_with("warning") {
            messages.push(String::new());
        }
        if let Some(message) = messages.last_mut() {
            *message += line.split("//~").next().unwrap();
            *message += "\n";
        }
    }
    let line_of = |message: &str| {
        let place = message.lines().find(|line| line.trim_start().starts_with("-->"))?;
        place.split_once(&format!("{file}:"))?.1.split(':').next()?.parse().ok()
    };
    let errors = messages.into_iter().filter(|message| message.starts_with("error"));
    errors.map(|error| (line_of(&error), error)).collect()
}

#[test]
fn each_mistake_gives_one_error_on_the_culprit() {
    let mut faults = Vec::new();
    for (file, source, output) in compile_cases() {
        let mut errors = errors(&file, &output);
        for (number, line) in (1..).zip(source.lines()) {
            let also = line.split_once("//~ ALSO");
            let Some((_, phrases)) = also.or(line.split_once("//~ ERROR")) else { continue };
            let fits = |(line, text): &(Option<usize>, String)| {
                *line == Some(number)
                    && phrases.split(" ... ").all(|part| text.contains(part.trim()))
            };
            match errors.iter().position(fits) {
                Some(_) if phrases.is_empty() || also.is_some() => {
                    errors.retain(|(line, _)| *line != Some(number));
                }
                Some(found) => drop(errors.remove(found)),
                None => faults.push(format!("{file}:{number} lacks its error:{phrases}\n")),
            }
        }
        faults.extend(errors.iter().map(|(_, text)| format!("{file} has an unmarked {text}")));
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
