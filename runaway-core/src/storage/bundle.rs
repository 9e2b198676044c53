//! Bundles: what can be spawned or inserted.
//!
//! A bundle is only a way to get [`Parts`], a sealed trait, so storage never trusts a user's impl.

use super::TypeInfo;
use crate::kind::{Component, TypeIndex};

/// Components that go onto an entity together: `()`, a component, a tuple of up to 16 bundles, or
/// a struct with `#[derive(Bundle)]`. Where a type repeats, the later value wins.
///
/// ```
/// # use runaway::prelude::*;
/// # #[derive(Component)] struct Enemy;
/// # #[derive(Component)] struct Health(u32);
/// fn orc() -> impl Bundle {
///     (Enemy, Health(5))
/// }
///
/// let mut world = World::new();
/// let chief = world.spawn((orc(), Health(20)));
/// assert_eq!(world.get::<Health>(chief).unwrap().0, 20);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component or a bundle of components",
    label = "each type here needs `#[derive(Component)]` or `#[derive(Bundle)]`, unless it is a \
             resource: take that out, and give it to `insert_resource`",
    note = "to store a number, a string or a type from another crate, wrap it in a struct"
)]
pub trait Bundle: Send + Sized + 'static {
    #[doc(hidden)]
    fn into_parts(self) -> impl Parts;
}

/// Keeps other crates from implementing [`Parts`].
pub trait Sealed {}

/// Nested tuples with a component at each leaf.
#[doc(hidden)]
pub trait Parts: Sealed + Send + Sized + 'static {
    fn types(visit: &mut impl FnMut(TypeIndex, &'static TypeInfo));

    fn give(self, sink: &mut impl ComponentSink);

    fn give_last_first(self, sink: &mut impl ComponentSink);
}

/// Receives the components of a bundle, one at a time.
pub trait ComponentSink {
    fn take<T: Component>(&mut self, value: T);
}

struct Leaf<T>(T);

#[diagnostic::do_not_recommend]
impl<T: Component> Bundle for T {
    #[inline(always)]
    fn into_parts(self) -> impl Parts {
        Leaf(self)
    }
}

impl<T> Sealed for Leaf<T> {}

impl<T: Component> Parts for Leaf<T> {
    #[inline(always)]
    fn types(visit: &mut impl FnMut(TypeIndex, &'static TypeInfo)) {
        visit(TypeIndex::of::<T>(), TypeInfo::of::<T>());
    }

    #[inline(always)]
    fn give(self, sink: &mut impl ComponentSink) {
        sink.take(self.0);
    }

    #[inline(always)]
    fn give_last_first(self, sink: &mut impl ComponentSink) {
        sink.take(self.0);
    }
}

macro_rules! last_first {
    ($sink:ident) => {};
    ($sink:ident $first:ident $($rest:ident)*) => {
        last_first!($sink $($rest)*);
        $first.give_last_first($sink);
    };
}

macro_rules! tuple_bundle {
    ($($T:ident $t:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<$($T: Bundle),*> Bundle for ($($T,)*) {
            #[inline(always)]
            #[allow(clippy::unused_unit)]
            fn into_parts(self) -> impl Parts {
                let ($($t,)*) = self;
                ($($t.into_parts(),)*)
            }
        }

        impl<$($T),*> Sealed for ($($T,)*) {}

        #[allow(unused_variables)]
        impl<$($T: Parts),*> Parts for ($($T,)*) {
            #[inline(always)]
            fn types(visit: &mut impl FnMut(TypeIndex, &'static TypeInfo)) {
                $($T::types(visit);)*
            }

            #[inline(always)]
            fn give(self, sink: &mut impl ComponentSink) {
                let ($($t,)*) = self;
                $($t.give(sink);)*
            }

            #[inline(always)]
            fn give_last_first(self, sink: &mut impl ComponentSink) {
                let ($($t,)*) = self;
                last_first!(sink $($t)*);
            }
        }
    };
}

for_each_tuple!(tuple_bundle);
