//! The errors of files. Each prints the same with `{:?}` as with `{}`, since that is how `main`
//! and `unwrap` show one.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::sort;
use crate::text::line_and_column;

/// Why a level or a save was not loaded. The world is as it was.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadError {
    /// The file, if the text came from one.
    pub file: Option<PathBuf>,
    /// The line and column, from 1, if the error is in the text.
    pub position: Option<(usize, usize)>,
    /// What is wrong, and how to fix it.
    pub problem: String,
}

impl LoadError {
    pub(super) fn new(problem: impl fmt::Display) -> LoadError {
        LoadError { file: None, position: None, problem: problem.to_string() }
    }

    pub(super) fn from_any(error: Box<dyn std::error::Error>) -> LoadError {
        error.downcast().map_or_else(LoadError::new, |error| *error)
    }

    pub(super) fn in_file(self, file: Option<&Path>) -> LoadError {
        LoadError { file: file.map(Path::to_owned), ..self }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            let separator = if self.position.is_some() { ":" } else { ": " };
            write!(f, "{}{separator}", file.display())?;
        }
        if let Some((line, column)) = self.position {
            write!(f, "{line}:{column}: ")?;
        }
        f.write_str(&self.problem)
    }
}

/// All that [`World::check_levels`](crate::World::check_levels) found wrong, one error a line.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadErrors {
    /// The errors, sorted by file and then by position. There is always at least one.
    pub errors: Vec<LoadError>,
}

impl fmt::Display for LoadErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.errors.iter().map(LoadError::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

/// Why a world was not saved. Any file that was there is untouched.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SaveError {
    /// What is wrong, and how to fix it.
    pub problem: String,
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot save: {}", self.problem)
    }
}

/// No loaded file has defined a prefab of this name.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct NoSuchPrefab {
    /// The name that was asked for.
    pub name: String,
    pub(super) hint: String,
}

impl fmt::Display for NoSuchPrefab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown prefab `{}`; {}", self.name, self.hint)
    }
}

macro_rules! errors {
    ($($Error:ty)*) => {$(
        impl fmt::Debug for $Error {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        impl std::error::Error for $Error {}
    )*};
}

errors!(LoadError LoadErrors SaveError NoSuchPrefab);

/// An error at a byte of a text. Lines are only counted if it is reported.
#[derive(Debug)]
pub(super) struct Fault {
    pub at: usize,
    pub problem: String,
}

impl Fault {
    #[cold]
    pub fn new(at: usize, problem: impl fmt::Display) -> Fault {
        Fault { at, problem: problem.to_string() }
    }

    /// The error for something that is given twice, and may only be given once.
    #[cold]
    pub fn twice(text: &str, what: impl fmt::Display, first: usize, second: usize) -> Fault {
        Fault::new(
            second,
            format_args!("{what} is here and at {}; keep or rename one", place(text, first)),
        )
    }

    /// Adds what to do about it, if that is known. A problem with a semicolon says so already.
    pub fn advised(self, advice: Option<impl fmt::Display>) -> Fault {
        match advice.filter(|_| !self.problem.contains("; ")) {
            Some(advice) => Fault::new(self.at, format_args!("{}; {advice}", self.problem)),
            None => self,
        }
    }

    pub fn locate(self, text: &str) -> LoadError {
        LoadError { file: None, position: Some(position(text, self.at)), problem: self.problem }
    }
}

fn position(text: &str, at: usize) -> (usize, usize) {
    line_and_column(&text[..text.floor_char_boundary(at)])
}

/// A byte's position in a text, written as `line:column`.
pub(super) fn place(text: &str, at: usize) -> String {
    let (line, column) = position(text, at);
    format!("{line}:{column}")
}

/// A name from a file, cut short if it is too long to show.
pub(super) fn shortened(name: &str) -> &str {
    &name[..name.floor_char_boundary(80)]
}

/// Suggests the known name that is nearest to a wrong one, if one is near at all.
///
/// ```
/// let hint = runaway::did_you_mean("Velocty", ["Position", "Velocity"]);
/// assert_eq!(hint.unwrap(), "did you mean `Velocity`?");
/// ```
pub fn did_you_mean<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let folded = fold_for_comparing(wrong);
    let max_distance = (folded.chars().count() / 2).max(2);
    let distance_to = |name: &str| strsim::osa_distance(&folded, &fold_for_comparing(name));
    let (_, nearest) = known
        .into_iter()
        .map(|name| (distance_to(name), name))
        .filter(|&(distance, _)| distance <= max_distance)
        .min()?;
    let note = hidden_difference(wrong, nearest).or_else(|| hidden_difference(nearest, wrong));
    Some(format!("did you mean `{nearest}`?{}", note.unwrap_or_default()))
}

fn fold_for_comparing(name: &str) -> String {
    // `str::to_lowercase` would add its rule for the Greek final sigma, and two tables, to every game.
    let letters = shortened(name).trim().chars().flat_map(char::to_lowercase);
    letters.filter(|&letter| !is_hidden(letter)).collect()
}

/// Whether a reader cannot see this character as one of its own. Those are the ones that `{:?}`
/// escapes: invisible characters, special spaces and combining marks.
fn is_hidden(letter: char) -> bool {
    !letter.is_ascii() && letter.escape_debug().len() > 1
}

/// Points out a hidden character that only `one` has, since the two names may look the same.
fn hidden_difference(one: &str, other: &str) -> Option<String> {
    let hidden =
        shortened(one).chars().find(|&letter| is_hidden(letter) && !other.contains(letter))?;
    let what = if hidden.is_whitespace() {
        "a special space"
    } else {
        "an invisible character, or an accent stored apart from its letter"
    };
    Some(format!(" One of the two has {what} (U+{:04X}); type it again", u32::from(hidden)))
}

/// The nearest known name, or else `advice` and a few of the names.
pub(super) fn hint<'a>(
    wrong: &str,
    known: impl Iterator<Item = &'a str> + Clone,
    advice: &str,
) -> String {
    const MAX_LISTED: usize = 12;
    if let Some(suggestion) = did_you_mean(wrong, known.clone()) {
        return suggestion;
    }
    let mut names: Vec<_> = known.map(shortened).collect();
    if names.is_empty() {
        return advice.into();
    }
    sort::sort(&mut names);
    let more = if names.len() > MAX_LISTED { ", …" } else { "" };
    names.truncate(MAX_LISTED);
    format!("{advice} (known: `{}`{more})", names.join("`, `"))
}
