//! Finding the entities that match, and reaching their components.

mod access;
mod fetch;
mod filter;
mod iter;
mod view;
mod walk;

pub(crate) use access::{Need, Term, Terms};
pub(crate) use fetch::Fetch;
pub use fetch::{Query, ReadOnlyQuery};
pub use filter::{Filter, With, Without};
pub use iter::Iter;
pub use view::{Others, View};
pub(crate) use walk::{Span, Walk};
