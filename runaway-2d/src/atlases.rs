//! What an [`Atlas`](crate::Atlas) holds beside its frames and tags.

pub use crate::assets::{AtlasAnimation, AtlasSlice, SliceKey};
