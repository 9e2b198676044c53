//! The loops around a user's function, for each number of parameters.
//!
//! A loop is a counted one over plain slices with the function inlined, compiled twice: portably,
//! and with AVX2, chosen at run time. Neither copy uses FMA, so both give the same bits.
#![allow(unsafe_code)]

use std::marker::PhantomData;

use super::check::Role;
use super::run::Call;
use super::supply::Supply;
use crate::query::Fetch;

/// Columns, and how many rows they have.
pub type Rows<P> = (<<P as Params>::Own as Fetch>::Columns, usize);

/// All of a function's parameters. Its unsafe methods have the same requirements as [`Supply`]'s.
pub trait Params: Sized + 'static {
    type Own: Fetch;
    type States: Copy;
    type Items<'c>;

    const ALLOWS_SLICES: bool;

    fn roles() -> Vec<Role>;

    unsafe fn prepare(call: &Call) -> Self::States;

    unsafe fn one<Func: for<'c> Fn(Self::Items<'c>) -> Option<String>>(
        states: Self::States,
        columns: <Self::Own as Fetch>::Columns,
        function: &Func,
        call: &Call,
    );

    unsafe fn batch<Func: for<'c> Fn(Self::Items<'c>) -> Option<String>>(
        states: Self::States,
        batch: &[Rows<Self>],
        function: &Func,
        call: &Call,
    );
}

macro_rules! batch_loop {
    ($(#[$feature:meta])? fn $name:ident: $($T:ident $t:ident)*) => {
        $(#[$feature])?
        #[inline(never)]
        unsafe fn $name<$($T: Supply,)* Func: for<'c> Fn(($($T::Item<'c>,)*)) -> Option<String>>(
            ($($t,)*): ($($T::State,)*),
            batch: &[Rows<($(PhantomData<$T>,)*)>],
            function: &Func,
            call: &Call,
        ) {
            /// The compiler only knows that the slices do not alias if they are a function's
            /// arguments.
            $(#[$feature])?
            #[allow(clippy::too_many_arguments)]
            unsafe fn rows<$($T: Supply,)* Func: for<'c> Fn(($($T::Item<'c>,)*)) -> Option<String>>(
                $(mut $t: $T::Lent<'_>,)*
                len: usize,
                function: &Func,
                call: &Call,
            ) {
                // In a debug build, a `for` loop would call the range's `next` for every entity.
                let mut row = 0;
                while row < len {
                    // SAFETY: `len` rows were lent.
                    if let Some(error) = function(unsafe { ($($T::item(&mut $t, row),)*) }) {
                        call.fail(error);
                    }
                    row += 1;
                }
            }

            for &(($($T,)*), len) in batch {
                // SAFETY: passed on from the caller.
                unsafe { rows::<$($T,)* Func>($($T::lend($t, $T, len),)* len, function, call) }
            }
        }
    };
}

macro_rules! tuple_params {
    ($($T:ident $t:ident)*) => {
        #[allow(unused_variables, unused_unsafe, non_snake_case, clippy::unused_unit)]
        impl<$($T: Supply),*> Params for ($(PhantomData<$T>,)*) {
            type Own = ($($T::Own,)*);
            type States = ($($T::State,)*);
            type Items<'c> = ($($T::Item<'c>,)*);

            const ALLOWS_SLICES: bool = true $(&& $T::ALLOWS_SLICES)*;

            fn roles() -> Vec<Role> {
                vec![$($T::role()),*]
            }

            #[inline(always)]
            unsafe fn prepare(call: &Call) -> Self::States {
                // SAFETY: passed on from the caller.
                unsafe { ($($T::prepare(call),)*) }
            }

            #[inline(always)]
            unsafe fn one<Func: for<'c> Fn(Self::Items<'c>) -> Option<String>>(
                ($($t,)*): Self::States,
                ($($T,)*): <Self::Own as Fetch>::Columns,
                function: &Func,
                call: &Call,
            ) {
                // SAFETY: passed on from the caller.
                let ($(mut $t,)*) = unsafe { ($($T::lend($t, $T, 1),)*) };
                // SAFETY: one row was lent.
                if let Some(error) = function(unsafe { ($($T::item(&mut $t, 0),)*) }) {
                    call.fail(error);
                }
            }

            #[inline(always)]
            unsafe fn batch<Func: for<'c> Fn(Self::Items<'c>) -> Option<String>>(
                states: Self::States,
                batch: &[Rows<Self>],
                function: &Func,
                call: &Call,
            ) {
                #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
                if std::arch::is_x86_feature_detected!("avx2") {
                    batch_loop!(#[target_feature(enable = "avx2")] fn avx2: $($T $t)*);
                    // SAFETY: the processor has AVX2, and the rest is passed on from the caller.
                    return unsafe { avx2::<$($T,)* Func>(states, batch, function, call) };
                }
                batch_loop!(fn portable: $($T $t)*);
                // SAFETY: passed on from the caller.
                unsafe { portable::<$($T,)* Func>(states, batch, function, call) }
            }
        }
    };
}

for_each_tuple!(tuple_params);
