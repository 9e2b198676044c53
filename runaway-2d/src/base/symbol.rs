//! Interned names, so that a component can hold a name and still be small and `Copy`.
//!
//! Names lie in a tree that only grows, in which the hash of a name picks the branch at each level.
//! Finding a known name therefore takes no lock, on any thread.

use std::fmt;
use std::hash::BuildHasher;
use std::sync::OnceLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Set;

/// How many bits of a hash pick a branch.
const BITS_PER_LEVEL: u32 = 2;
const BRANCHES: usize = 1 << BITS_PER_LEVEL;

type Branch = OnceLock<Box<Node>>;

struct Node {
    text: &'static str,
    symbol: Symbol,
    branches: [Branch; BRANCHES],
}

static ROOT: Branch = OnceLock::new();

/// The text of each symbol, by its number.
static TEXTS: boxcar::Vec<&'static str> = boxcar::Vec::new();

/// A name that is `Copy` and quick to compare. In files it is written as its text.
///
/// Each distinct text is remembered until the process ends.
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
    pub fn new(text: &str) -> Symbol {
        let mut hash = Set::<()>::default().hasher().hash_one(text);
        let mut branch = &ROOT;
        loop {
            let node = branch.get_or_init(|| Node::new(text));
            if node.text == text {
                return node.symbol;
            }
            branch = &node.branches[hash as usize % BRANCHES];
            hash = hash.rotate_right(BITS_PER_LEVEL);
        }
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

impl Node {
    fn new(text: &str) -> Box<Node> {
        let text = &*String::from(text).leak();
        let symbol = Symbol(TEXTS.push(text) as u32);
        Box::new(Node { text, symbol, branches: Default::default() })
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
        String::deserialize(deserializer).map(|text| Symbol::new(&text))
    }
}
