//! Names a frame by its index or its name.

use std::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::base::Symbol;

/// A frame of an atlas or a grid. It converts from an index (a `usize`) or a name, and is written
/// in files as either.
///
/// Each distinct name is kept until the process ends, up to a [limit](crate::plugins::Symbol).
///
/// ```
/// use runaway::FrameId;
///
/// assert_eq!(FrameId::from(3).index(), Some(3));
/// assert_eq!(FrameId::from("door").name(), Some("door"));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FrameId(Id);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Id {
    Index(u32),
    Name(Symbol),
}

impl FrameId {
    /// Its index, if it was given by one.
    #[inline]
    pub fn index(self) -> Option<usize> {
        if let Id::Index(index) = self.0 { Some(index as usize) } else { None }
    }

    /// Its name, if it was given by one.
    pub fn name(self) -> Option<&'static str> {
        self.symbol().map(Symbol::text)
    }

    #[inline]
    pub(crate) fn symbol(self) -> Option<Symbol> {
        if let Id::Name(name) = self.0 { Some(name) } else { None }
    }
}

impl Default for FrameId {
    /// The first frame.
    fn default() -> FrameId {
        FrameId(Id::Index(0))
    }
}

impl From<usize> for FrameId {
    #[inline]
    fn from(index: usize) -> FrameId {
        FrameId(Id::Index(index.try_into().unwrap_or(u32::MAX)))
    }
}

impl From<&str> for FrameId {
    fn from(name: &str) -> FrameId {
        FrameId(Id::Name(Symbol::new(name)))
    }
}

impl From<String> for FrameId {
    fn from(name: String) -> FrameId {
        name.as_str().into()
    }
}

impl fmt::Display for FrameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Id::Index(index) => write!(f, "{index}"),
            Id::Name(name) => write!(f, "`{}`", name.text()),
        }
    }
}

impl fmt::Debug for FrameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for FrameId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Id::Index(index) => serializer.serialize_u32(index),
            Id::Name(name) => serializer.serialize_str(name.text()),
        }
    }
}

impl<'de> Deserialize<'de> for FrameId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<FrameId, D::Error> {
        struct IndexOrName;

        impl Visitor<'_> for IndexOrName {
            type Value = FrameId;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a frame's index, or its name in double quotes")
            }

            fn visit_u64<E: Error>(self, index: u64) -> Result<FrameId, E> {
                index.try_into().map(|index| FrameId(Id::Index(index))).map_err(E::custom)
            }

            fn visit_str<E: Error>(self, name: &str) -> Result<FrameId, E> {
                Symbol::try_new(name).map(|name| FrameId(Id::Name(name))).map_err(E::custom)
            }
        }

        deserializer.deserialize_any(IndexOrName)
    }
}
