//! The table of what can be done with a type by code that does not name it.
//!
//! The derives and `#[system]` fill it in by asking [`Probe`] which traits the type has, so users
//! register nothing. Reading and writing need serde, and are added to a world by `World::register`.
#![allow(missing_docs, reason = "only generated code uses these items")]

use std::fmt;
use std::marker::PhantomData;
use std::mem::MaybeUninit;

/// Whether this build can print and edit values. Otherwise the code that does so for each type would be
/// linked into every released game.
pub(crate) const HAS_DEBUG_TOOLS: bool = cfg!(any(debug_assertions, feature = "debug-tools"));

/// Clones values of `T`. One exists only for a `T` that is `Clone`.
pub struct Cloner<T> {
    pub(crate) one: fn(&T) -> T,
    /// Fills the second slice, which is as long as the first. If a clone panics, it leaves no value.
    pub(crate) slice: fn(&[T], &mut [MaybeUninit<T>]),
}

/// Shows that a `T` is `Copy`.
pub struct Copier<T>(PhantomData<fn(T) -> T>);

/// The `Debug` of a `T`.
pub type Printer<T> = fn(&T, &mut fmt::Formatter<'_>) -> fmt::Result;

/// What can be done with a `T`. Each entry is `None` unless `T` has the trait for it.
///
/// A `Cloner` or `Copier` can only come from [`Probe`], and names its type. So storage can trust it, even in a
/// hand-written impl of the hidden trait `Data`.
pub struct Abilities<T> {
    pub(crate) clone: Option<Cloner<T>>,
    pub(crate) copy: Option<Copier<T>>,
    pub(crate) print: Option<Printer<T>>,
}

impl<T> Abilities<T> {
    pub const NONE: Abilities<T> = Abilities { clone: None, copy: None, print: None };

    pub const fn new(
        clone: Option<Cloner<T>>,
        copy: Option<Copier<T>>,
        print: Option<Printer<T>>,
    ) -> Abilities<T> {
        Abilities { clone, copy, print: if HAS_DEBUG_TOOLS { print } else { None } }
    }
}

/// Finds out which traits a type has. Where it has one, the inherent constant exists and is chosen.
/// Where it lacks it, the constant of [`Lacks`] is found instead.
///
/// For a generic type, this only sees what the bounds of the impl around it prove.
pub struct Probe<T>(PhantomData<T>);

impl<T: Clone> Probe<T> {
    pub const CLONE: Option<Cloner<T>> =
        Some(Cloner { one: T::clone, slice: |values, room| _ = room.write_clone_of_slice(values) });
}

impl<T: Copy> Probe<T> {
    pub const COPY: Option<Copier<T>> = Some(Copier(PhantomData));
}

impl<T: fmt::Debug> Probe<T> {
    pub const PRINT: Option<Printer<T>> = Some(T::fmt);
}

impl<T: Number> Probe<T> {
    pub const IS_NUMBER: bool = true;
}

impl<T: std::ops::Deref> Probe<T> {
    pub const DEREFS: bool = true;
}

/// Like [`Probe`], for the type of a value. A method that takes `self` is tried first.
pub struct ValueProbe<'a, T: ?Sized>(pub &'a T);

impl<T: Number> ValueProbe<'_, T> {
    pub fn holds_number(self) -> bool {
        true
    }
}

pub trait HoldsOther {
    fn holds_number(&self) -> bool {
        false
    }
}

impl<T: ?Sized> HoldsOther for ValueProbe<'_, T> {}

/// A type whose operators and methods are not the user's, and do nothing but compute.
pub trait Number {}

macro_rules! numbers {
    ($($Type:ty)*) => { $(impl Number for $Type {})* };
}

numbers!(bool u8 u16 u32 u64 usize i8 i16 i32 i64 isize f32 f64);
numbers!(glam::Vec2 glam::Vec3 glam::Vec3A glam::Vec4 glam::Quat glam::DVec2 glam::DVec3);
numbers!(glam::IVec2 glam::IVec3 glam::UVec2 glam::UVec3);

impl<T: Number, const N: usize> Number for [T; N] {}

pub trait Lacks<T> {
    const IS_NUMBER: bool = false;
    const DEREFS: bool = false;
    const CLONE: Option<Cloner<T>> = None;
    const COPY: Option<Copier<T>> = None;
    const PRINT: Option<Printer<T>> = None;
}

impl<T> Lacks<T> for Probe<T> {}

/// Says that a type cannot be cloned, and how to mend that. `attribute` is the one that describes it:
/// `component`, `resource` or `system`.
pub(crate) fn explain_not_clone(
    f: &mut fmt::Formatter<'_>,
    attribute: &str,
    name: &str,
) -> fmt::Result {
    write!(f, "the {attribute} `{name}` ")?;
    if name.contains('<') {
        // A derive cannot see that a generic type is `Clone`.
        write!(f, "is generic, so it needs both `Clone` and `#[{attribute}(clone)]`; add them")
    } else {
        f.write_str("is not `Clone`; add `#[derive(Clone)]` to it")
    }
}
