//! The loops behind a view's `fold` and `for_each`.
//!
//! Like the loops of functions, each is a counted one over slices that are its arguments, and is compiled
//! twice: portably, and with AVX2.
#![allow(unsafe_code)]

use super::fetch::Fetch;

/// A tuple of queries, whose columns can be lent to a loop one by one.
pub trait FoldRows: Fetch {
    /// Calls `step` with the columns and each of their rows.
    ///
    /// # Safety
    /// The columns have `len` rows, and the caller may borrow all of them as `Self` does.
    unsafe fn fold_rows<B, G: FnMut(B, Self::Columns, usize) -> B>(
        columns: Self::Columns,
        len: usize,
        folded: B,
        step: &mut G,
    ) -> B;
}

macro_rules! fold_loop {
    ($(#[$feature:meta])? fn $name:ident: $($T:ident $t:ident)*) => {
        $(#[$feature])?
        #[inline(never)]
        #[allow(clippy::too_many_arguments)]
        unsafe fn $name<$($T: Fetch,)* B, G: FnMut(B, ($($T::Columns,)*), usize) -> B>(
            $($t: $T::Slices<'_>,)*
            len: usize,
            mut folded: B,
            step: &mut G,
        ) -> B {
            let columns = ($($T::starts($t),)*);
            let mut row = 0;
            while row < len {
                folded = step(folded, columns, row);
                row += 1;
            }
            folded
        }
    };
}

macro_rules! tuple_fold {
    ($($T:ident $t:ident)*) => {
        #[allow(unused_unsafe, clippy::unused_unit)]
        impl<$($T: Fetch),*> FoldRows for ($($T,)*) {
            #[inline(always)]
            unsafe fn fold_rows<B, G: FnMut(B, Self::Columns, usize) -> B>(
                columns: Self::Columns,
                len: usize,
                folded: B,
                step: &mut G,
            ) -> B {
                // SAFETY: passed on from the caller.
                let ($($t,)*) = unsafe { Self::slices(columns, len) };
                #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
                if std::arch::is_x86_feature_detected!("avx2") {
                    fold_loop!(#[target_feature(enable = "avx2")] fn avx2: $($T $t)*);
                    // SAFETY: the processor has AVX2.
                    return unsafe { avx2::<$($T,)* B, G>($($t,)* len, folded, step) };
                }
                fold_loop!(fn portable: $($T $t)*);
                // SAFETY: it needs nothing of its own.
                unsafe { portable::<$($T,)* B, G>($($t,)* len, folded, step) }
            }
        }
    };
}

for_each_tuple!(tuple_fold);
