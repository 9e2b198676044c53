//! What the attributes' generated code calls to describe a function.
//!
//! Each parameter and filter passes through a function of its own. That function's one bound is the
//! only place where a wrong type can fail, so one mistake gives one error, at the wrong type.
#![allow(missing_docs, reason = "only generated code uses these items")]

use std::fmt::Display;
use std::marker::PhantomData;

use super::check::Declared;
use super::loops::Params;
use super::param::{Field, Filterable, Param, Watchable};
use super::run::body;
use crate::kind::short_name;
use crate::query::{AnyOf, Changed, Filter, Terms, With, Without};

/// Which attribute a function has.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Trigger {
    Update,
    LateUpdate,
    OnAdd,
    OnRemove,
    OnEvent,
    Draw,
}

impl Trigger {
    pub(crate) fn is_hook(self) -> bool {
        matches!(self, Trigger::OnAdd | Trigger::OnRemove)
    }

    pub(crate) fn is_update(self) -> bool {
        matches!(self, Trigger::Update | Trigger::LateUpdate)
    }

    pub(crate) fn attribute(self) -> &'static str {
        match self {
            Trigger::Update => "update",
            Trigger::LateUpdate => "late_update",
            Trigger::OnAdd => "on_add",
            Trigger::OnRemove => "on_remove",
            Trigger::OnEvent => "on_event",
            Trigger::Draw => "draw",
        }
    }
}

pub struct Options {
    pub trigger: Trigger,
    /// The method's name. It is empty for a free function, which is named after its hidden type.
    pub method: &'static str,
    pub params: &'static [&'static str],
    pub priority: i32,
    pub layer: Option<i32>,
    pub ordered: bool,
    pub parallel: bool,
    pub overwrite: bool,
}

pub fn param<T: Param<S>, S>() -> PhantomData<S> {
    PhantomData
}

pub fn with<T: Filterable<Same>, Same>() -> PhantomData<With<Same>> {
    PhantomData
}

pub fn without<T: Filterable<Same>, Same>() -> PhantomData<Without<Same>> {
    PhantomData
}

pub fn changed<T: Watchable<Same>, Same>() -> PhantomData<Changed<Same>> {
    PhantomData
}

pub fn choice<T: Filterable<Same>, Same>() -> PhantomData<Same> {
    PhantomData
}

pub fn any<C>(_: PhantomData<C>) -> PhantomData<AnyOf<C>> {
    PhantomData
}

#[inline(always)]
pub fn field<T: Field<Same>, Same>(value: T) -> Same {
    value.same()
}

pub fn and<A, B>(_: PhantomData<A>, _: PhantomData<B>) -> PhantomData<(A, B)> {
    PhantomData
}

/// What an annotated function may return.
#[diagnostic::on_unimplemented(
    message = "an annotated function cannot return `{Self}`",
    label = "return `()`, or `Result<(), E>` where `E: Display`"
)]
pub trait Outcome {
    fn failure(self) -> Option<String>;
}

#[diagnostic::do_not_recommend]
impl Outcome for () {
    #[inline(always)]
    fn failure(self) -> Option<String> {
        None
    }
}

#[diagnostic::do_not_recommend]
impl<E: Display> Outcome for Result<(), E> {
    #[inline(always)]
    fn failure(self) -> Option<String> {
        self.err().map(|error| error.to_string())
    }
}

/// Describes one function.
///
/// `call` must accept its items with any lifetime, so it can keep none of them. `WALKS` is false
/// for a hook, which runs for one entity at a time, so that no loops are compiled for it.
pub fn declare<Owner, const WALKS: bool, P: Params, F: Filter + 'static>(
    options: Options,
    _params: P,
    _filter: PhantomData<F>,
    call: impl for<'c> Fn(P::Items<'c>) -> Option<String> + Send + Sync + 'static,
) -> Declared {
    let owner = short_name(std::any::type_name::<Owner>());
    let name = match options.method {
        "" => owner,
        method => format!("{owner}::{method}"),
    };
    let body = body::<WALKS, P, F, _>(call);
    let filter = Terms::of::<F>();
    Declared {
        name,
        options,
        roles: P::roles(),
        filter,
        body,
        allows_unmatched: false,
        is_arithmetic: false,
    }
}
