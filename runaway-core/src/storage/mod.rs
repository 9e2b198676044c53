//! Where entities, components and resources live.
//!
//! A *group* is a set of component types and an active flag; it keeps its entities' values in
//! parallel columns. Each type also has a *pool*: a sparse set for the *loose* values, which
//! entities gained since they joined their group. The `SAFETY` comments cite these invariants:
//!
//! 1. A live entity is in exactly one group, at one row, and its record says which.
//! 2. Each column of that group holds the entity's value at that row, and the type's pool holds
//!    the column's address.
//! 3. The entity's other values are in their pools' tails, and the group counts them for each row.
//! 4. A sparse slot is filled exactly when the loose value exists, and points at it.
//! 5. Nothing moves while a function runs or a view lives: both borrow the store.
//! 6. No user code runs while 1 to 4 are broken: dead values wait in the trash and drop last.
//! 7. No order depends on a type index, hash, address or thread.
//! 8. The stamp changes whenever an entity joins or leaves a group, or the layout stamp changes.
//! 9. The layout stamp changes whenever a group is made, or a group's columns move.
//!
//! The hot paths load everything that they need before they store anything. Many virtual machines
//! do not let the processor speculate past a store, and there every later load has to wait until
//! the store's address is known.

mod arrangement;
mod bundle;
mod children;
mod column;
mod duplicate;
mod group;
mod hierarchy;
mod image;
mod layout;
mod packed_queue;
mod pool;
mod reading;
mod regroup;
mod resources;
mod restore;
mod roster;
mod settle;
mod sparse;
mod stamp;
mod store;
mod table;
mod type_info;
mod values;
mod version;

pub(crate) use arrangement::{ArrangedGroup, ArrangedPool, Arrangement};
pub use bundle::{Bundle, Parts};
pub(crate) use duplicate::EntityCopy;
pub(crate) use group::{Group, GroupId};
pub use hierarchy::{Hierarchy, HierarchyVersion};
pub(crate) use image::StoreImage;
pub(crate) use layout::{Destination, Filled, SpawnLayout};
pub(crate) use packed_queue::PackedQueue;
pub(crate) use pool::{Pool, Settling};
pub(crate) use resources::{Resources, ResourcesImage};
pub(crate) use restore::SpareColumns;
pub(crate) use stamp::{Era, Stamp};
pub(crate) use store::Store;
pub(crate) use table::{Location, Place};
pub(crate) use type_info::TypeInfo;
