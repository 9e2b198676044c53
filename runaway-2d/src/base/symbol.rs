//! Interned names, so that a component can hold a name and still be small and `Copy`.
//!
//! Names lie in a tree that only grows, in which the hash of a name picks the branch at each level.
//! Finding a known name therefore takes no lock, on any thread. Public methods give names out as
//! `&'static str`, so none can ever be freed, and their number and size are limited instead.

use std::any::type_name;
use std::cell::Cell;
use std::fmt;
use std::hash::BuildHasher;
use std::sync::{Mutex, OnceLock, PoisonError};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Set;

/// How many bits of a hash pick a branch.
const BITS_PER_LEVEL: u32 = 2;
const BRANCHES: usize = 1 << BITS_PER_LEVEL;

/// A number of names, and the bytes of all their texts.
#[derive(Clone, Copy)]
struct Amount {
    names: usize,
    bytes: usize,
}

const MIB: usize = 1 << 20;

const LIMIT_FOR_CODE: Amount = Amount { names: 4_000_000, bytes: 256 * MIB };

/// This is lower, so that a game can still use new names after it has refused a file.
const LIMIT_FOR_FILES: Amount = Amount { names: 3_000_000, bytes: 192 * MIB };

type Branch = OnceLock<Box<Node>>;

struct Node {
    text: &'static str,
    symbol: Symbol,
    branches: [Branch; BRANCHES],
}

static ROOT: Branch = OnceLock::new();

/// The text of each symbol, by its number.
static TEXTS: boxcar::Vec<&'static str> = boxcar::Vec::new();

/// What the tree holds. A thread has this lock while it adds a name.
static USED: Mutex<Amount> = Mutex::new(Amount { names: 0, bytes: 0 });

thread_local! {
    /// While [`Symbol::look_up`] runs, a text that is no symbol goes here and not into the tree.
    static LOOK_UP: Cell<LookUp> = const { Cell::new(LookUp::Idle) };
}

enum LookUp {
    Idle,
    Running,
    Missed(String),
}

/// A name that is `Copy` and quick to compare. In files it is written as its text.
///
/// Asset paths and the names of tweens, clips and frames are all symbols. Each distinct text is
/// remembered until the process ends, so there is a limit on all of them together:
///
/// | A new name from | Is refused past | With |
/// |---|---|---|
/// | a file, or [`try_new`](Symbol::try_new) | 3,000,000 names, or 192 MiB of text | an error |
/// | code | 4,000,000 names, or 256 MiB of text | a panic |
///
/// ```
/// use runaway::plugins::Symbol;
///
/// let walk = Symbol::new("walk");
/// assert_eq!(walk, Symbol::new("walk"));
/// assert_eq!(walk.text(), "walk");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[doc(alias = "StringName", alias = "intern")]
pub struct Symbol(u32);

impl Symbol {
    /// The symbol for this text.
    ///
    /// # Panics
    /// If the text is new, and past the [limit](Symbol) for code.
    #[track_caller]
    pub fn new(text: &str) -> Symbol {
        match Symbol::intern(text, LIMIT_FOR_CODE) {
            Some(symbol) => symbol,
            None => panic!("{}", LIMIT_FOR_CODE.refusal_of(text)),
        }
    }

    /// The symbol for a text that comes from outside the game's code, such as from a file.
    ///
    /// # Errors
    /// If the text is new, and past the [limit](Symbol) for files.
    pub fn try_new(text: &str) -> runaway::Result<Symbol> {
        Symbol::intern(text, LIMIT_FOR_FILES).ok_or_else(|| LIMIT_FOR_FILES.refusal_of(text).into())
    }

    /// Converts a name into something that holds a symbol, such as a [`Handle`](crate::Handle), only
    /// to search with it. Unlike `into`, it adds no name, so it never panics at the limit.
    ///
    /// That holds for a `&str`, a `String` and a `&String`. Anything else is converted as usual.
    ///
    /// ```
    /// use runaway::plugins::Symbol;
    /// use runaway::prelude::*;
    ///
    /// let handle: Result<Handle<Image>, String> = Symbol::look_up("never used.png");
    /// assert_eq!(handle, Err("never used.png".into()));
    /// ```
    ///
    /// # Errors
    /// If the name is no symbol yet, so that nothing can have it. The error is the name.
    #[inline]
    pub fn look_up<Name: Into<T>, T>(name: Name) -> Result<T, String> {
        // `Into` is all that callers such as `Assets::get` know of their argument, so the conversion
        // has to run, and is told through the thread not to add the name.
        let texts = || [type_name::<&str>(), type_name::<String>(), type_name::<&String>()];
        if type_name::<Name>() == type_name::<T>() || !texts().contains(&type_name::<Name>()) {
            return Ok(name.into());
        }
        let running = RunningLookUp(LOOK_UP.replace(LookUp::Running));
        let converted = name.into();
        let outcome = LOOK_UP.replace(LookUp::Idle);
        drop(running);
        match outcome {
            LookUp::Missed(text) => Err(text),
            LookUp::Idle | LookUp::Running => Ok(converted),
        }
    }

    fn intern(text: &str, limit: Amount) -> Option<Symbol> {
        let mut hash = Set::<()>::default().hasher().hash_one(text);
        let mut branch = &ROOT;
        loop {
            let node = match branch.get() {
                Some(node) => node,
                None if note_miss(text) => return Some(Symbol::placeholder()),
                None => Node::fill(branch, text, limit)?,
            };
            if node.text == text {
                return Some(node.symbol);
            }
            branch = &node.branches[hash as usize % BRANCHES];
            hash = hash.rotate_right(BITS_PER_LEVEL);
        }
    }

    /// What a conversion gets for a name that a look-up has missed. The result is then dropped.
    fn placeholder() -> Symbol {
        static PLACEHOLDER: OnceLock<Symbol> = OnceLock::new();
        *PLACEHOLDER.get_or_init(|| Symbol(TEXTS.push("") as u32))
    }

    /// Its text.
    pub fn text(self) -> &'static str {
        TEXTS[self.index()]
    }

    /// This number depends on the order of first use, so nothing may be sorted by it.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Puts back the thread's earlier state, even if the conversion panics.
struct RunningLookUp(LookUp);

impl Drop for RunningLookUp {
    fn drop(&mut self) {
        LOOK_UP.set(std::mem::replace(&mut self.0, LookUp::Idle));
    }
}

/// Tells a running look-up that this text is no symbol, and returns whether one is running.
#[cold]
fn note_miss(text: &str) -> bool {
    let note = |look_up: &Cell<LookUp>| {
        let is_running = !matches!(look_up.replace(LookUp::Idle), LookUp::Idle);
        if is_running {
            look_up.set(LookUp::Missed(text.into()));
        }
        is_running
    };
    // A name can be made while the thread's locals are being dropped.
    LOOK_UP.try_with(note).unwrap_or(false)
}

impl Node {
    /// Puts the text in an empty branch, if there is room. It gives the node that is there afterwards,
    /// which may be another thread's.
    #[cold]
    fn fill(branch: &'static Branch, text: &str, limit: Amount) -> Option<&'static Node> {
        let mut used = USED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(node) = branch.get() {
            return Some(node);
        }
        *used = used.with_one_more(text, limit)?;
        let text = &*String::from(text).leak();
        let symbol = Symbol(TEXTS.push(text) as u32);
        Some(branch.get_or_init(|| Box::new(Node { text, symbol, branches: Default::default() })))
    }
}

impl Amount {
    fn with_one_more(self, text: &str, limit: Amount) -> Option<Amount> {
        let more = Amount { names: self.names + 1, bytes: self.bytes + text.len() };
        (more.names <= limit.names && more.bytes <= limit.bytes).then_some(more)
    }

    #[cold]
    fn refusal_of(self, text: &str) -> String {
        let start = &text[..text.floor_char_boundary(40)];
        let rest = if start.len() < text.len() { "…" } else { "" };
        format!(
            "there is no room for the name `{start}{rest}`: asset paths and the names of tweens, \
             clips and frames are kept until the process ends, up to {} distinct names or {} MiB; \
             reuse a few short names, and keep ids and counters in a component instead",
            self.names,
            self.bytes / MIB
        )
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}

impl Serialize for Symbol {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.text())
    }
}

impl<'de> Deserialize<'de> for Symbol {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Symbol::try_new(&String::deserialize(deserializer)?).map_err(Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `tests/2d/names.rs` reaches the limits by size. Millions of names would take it too long.
    #[test]
    fn the_last_name_that_fits_is_the_one_that_the_manual_states() {
        for (limit, names) in [(LIMIT_FOR_FILES, 3_000_000), (LIMIT_FOR_CODE, 4_000_000)] {
            let full = Amount { names: names - 1, bytes: 0 }.with_one_more("a", limit).unwrap();
            assert!(full.with_one_more("b", limit).is_none());
        }
    }
}
