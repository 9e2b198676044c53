//! Says, for each type that a parameter may have, what supplies it.
//!
//! Traits decide this, and not the macros, so aliases, paths and generics all work. The supplier is
//! an inferred type argument. For a wrong type it stays unknown, and so causes no second error.

use super::supply::*;
use crate::entity::Entity;
use crate::kind::{Component, Event, Resource};
use crate::query::{Filter, Others, Query, View};
use crate::schedule::Time;
use crate::storage::{Bundle, Hierarchy};
use crate::tracking::{Events, Previous};
use crate::world::{Cause, Commands, World};

/// A type that a parameter may have, and that `S` supplies.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a parameter",
    label = "see the documentation of `#[update]` for the types that can"
)]
pub trait Param<S> {}

/// A type that `with(..)` and `without(..)` may name. `T` is the type itself.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component, so a function cannot filter by it",
    label = "put `#[derive(Component)]` on `{Self}`",
    note = "a filter names types without `&`, as in `with(Player, Health)`"
)]
pub trait Filterable<T> {}

/// A type that `changed(..)` may name. `T` is the type itself.
#[diagnostic::on_unimplemented(
    message = "`changed` cannot watch `{Self}`",
    label = "put `#[derive(Component, Clone, PartialEq)]` on `{Self}`",
    note = "a change is found by comparing with a copy; `changed` names components, without `&`"
)]
pub trait Watchable<T> {}

/// A type that a field of a derived bundle may have. `T` is the type itself.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component or a bundle of components",
    label = "put `#[derive(Component)]` or `#[derive(Bundle)]` on `{Self}`"
)]
pub trait Field<T> {
    fn same(self) -> T;
}

#[diagnostic::do_not_recommend]
impl<B: Bundle> Field<B> for B {
    #[inline(always)]
    fn same(self) -> B {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<T: Never> Field<Decoy<T>> for T {
    fn same(self) -> Decoy<T> {
        Decoy(self)
    }
}

/// No type implements this trait.
///
/// Where only one impl fits a type, the compiler infers that impl's arguments before it checks its
/// bounds, and one mistake then gives several errors. A second, decoy impl that asks for this trait
/// makes the compiler check the bounds first.
pub trait Never {}

pub struct Decoy<T>(T);

macro_rules! impls {
    ($Trait:ident: $([$($generics:tt)*] $Type:ty => $Argument:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> $Trait<$Argument> for $Type {}
    )*};
}

impls! { Param:
    [] Entity => Own<Entity>;
    [] f32 => Dt;
    [] Cause => CauseOf;
    [] &Time => TimeOf;
    [] &Hierarchy => HierarchyOf;
    [] &mut Commands<'_> => CommandsOf;
    [] &mut World => WholeWorld;
    [T: Component] &T => Own<&'static T>;
    [T: Component] &mut T => Own<&'static mut T>;
    [T: Component] Option<&T> => Maybe<Own<&'static T>>;
    [T: Component] Option<&mut T> => Maybe<Own<&'static mut T>>;
    [R: Resource] &R => Res<R>;
    [R: Resource] &mut R => ResMut<R>;
    [R: Resource] Option<&R> => Maybe<Res<R>>;
    [R: Resource] Option<&mut R> => Maybe<ResMut<R>>;
    [E: Event] &E => EventOf<E>;
    [E: Event] Events<'_, E> => EventsOf<E>;
    [E: Never] Events<'_, E> => Decoy<E>;
    [T: Component] Previous<'_, T> => PreviousOf<T>;
    [T: Never] Previous<'_, T> => Decoy<T>;
    [Q: Query, F: Filter] View<'_, Q, F> => ViewOf<Q, F>;
    [Q: Query, F: Filter] Others<'_, Q, F> => OthersOf<Q, F>;
    [Q: Never, F] View<'_, Q, F> => Decoy<Q>;
    [Q: Never, F] Others<'_, Q, F> => Decoy<Q>;
}

impls! { Filterable:
    [T: Component] T => T;
    [T: Never] T => Decoy<T>;
}

impls! { Watchable:
    [T: Component + Clone + PartialEq] T => T;
    [T: Never] T => Decoy<T>;
}
