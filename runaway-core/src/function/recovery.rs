//! Steers what the compiler says around a mistake. None of this does anything at run time.
//!
//! A macro cannot tell what a name refers to, and a name that looks wrong may be a valid alias. So
//! generated code asks the type checker, in ways that every valid program passes. `tests/ui` holds
//! the results.
#![allow(missing_docs, reason = "only generated code uses these items")]

use std::marker::PhantomData;

use super::param::{Never, Param};

/// The verdict on a type that the compiler has understood.
pub struct Understood;

/// The verdict on a type that the compiler has already refused, such as an unknown name.
pub struct Refused;

/// Both impls fit a refused type, which leaves `V` open. Any other type decides it.
pub trait Judged<V> {}

impl<T> Judged<Understood> for T {}
impl<T: Never> Judged<Refused> for T {}

pub struct Judgement<V>(PhantomData<V>);

/// Finds out whether the compiler has refused `T`, so that we can add the fix to its error. A plain
/// bound cannot do that, because a refused type meets every bound.
pub fn judge<T: Judged<V>, V>(_: PhantomData<T>) -> Judgement<V> {
    Judgement(PhantomData)
}

// A method that takes `self` is tried before one that takes `&self`, so an open `V` ends up here.
impl Judgement<Refused> {
    pub fn verdict(self) -> Refused {
        Refused
    }
}

impl Judgement<Understood> {
    pub fn verdict(&self) -> Understood {
        Understood
    }
}

/// If `First` names a function and no type, the compiler refuses the arguments after it too. If it
/// names nothing at all, as after a typing error, `Second` is left alone.
pub fn second<First, Second>() -> PhantomData<Second> {
    PhantomData
}

/// The verdict that `systems![..]` needs for each of its members.
#[diagnostic::on_unimplemented(
    message = "a function in `systems![..]` has no attribute",
    label = "put `#[update]` on it, or another attribute such as `#[on_add]` or `#[draw]`"
)]
pub trait HasAttribute {}

#[diagnostic::do_not_recommend]
impl HasAttribute for Understood {}

/// The same as [`Param`], worded for a view in which `Bare` is written without a `&`.
#[diagnostic::on_unimplemented(
    message = "a view borrows components, so it cannot take `{Bare}` by value",
    label = "write `&{Bare}` or `&mut {Bare}`"
)]
pub trait ViewParam<Bare: ?Sized, S> {}

#[diagnostic::do_not_recommend]
impl<T: Param<S>, Bare: ?Sized, S> ViewParam<Bare, S> for T {}

pub fn view_param<T: ViewParam<Bare, S>, Bare: ?Sized, S>() -> PhantomData<S> {
    PhantomData
}

pub trait Supplier {
    type Same<T>;

    fn same<T>(value: T) -> Self::Same<T>;
}

impl<S> Supplier for S {
    type Same<T> = T;

    #[inline(always)]
    fn same<T>(value: T) -> T {
        value
    }
}

/// Gives a parameter back. If it has no supplier, the type of the result stays unknown, and so its
/// uses in the function's body cause no further errors.
#[inline(always)]
pub fn if_supplied<S: Supplier, T>(_: PhantomData<S>, value: T) -> S::Same<T> {
    S::same(value)
}
