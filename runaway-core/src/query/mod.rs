//! Finding the entities that match, and reaching their components.

mod access;
mod any;
mod changes;
mod fetch;
mod filter;
mod fold;
mod iter;
mod view;
mod walk;

pub(crate) use access::{Need, Term, Terms};
pub use any::{AnyOf, Choices};
pub(crate) use changes::Changes;
pub(crate) use fetch::Fetch;
pub use fetch::{Query, ReadOnlyQuery};
pub use filter::{Changed, Filter, With, Without};
pub use iter::Iter;
pub use view::{Others, View};
pub(crate) use walk::{Span, Walk};
