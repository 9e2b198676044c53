//! A loop over any number of columns, for the peers that lend a table's columns as slices.

/// Runs `$body` for each row. Each name must hold a slice, or under `maybe` an `Option` of one, and
/// inside the body it holds one value. As in [`zip`](crate::model::zip), the columns are parameters
/// of a function that is not inlined, so that the compiler knows that they do not overlap.
macro_rules! rows {
    (
        write($($w:ident: $W:ty),*) read($($r:ident: $R:ty),* $(,)?)
        maybe($($m:ident: $M:ty),*) $body:block
    ) => {{
        #[inline(never)]
        fn run(
            $($w: &mut [$W],)* $($r: &[$R],)* $($m: Option<&[$M]>,)*
            mut function: impl FnMut($(&mut $W,)* $(&$R,)* $(Option<&$M>,)*),
        ) {
            let count = usize::MAX $(.min($w.len()))* $(.min($r.len()))*;
            // Testing the options here keeps the test out of the loop.
            if true $(&& $m.is_some())* {
                $(let $m = &$m.unwrap_or_default()[..count];)*
                for row in 0..count {
                    function($(&mut $w[row],)* $(&$r[row],)* $(Some(&$m[row]),)*);
                }
            } else {
                for row in 0..count {
                    function($(&mut $w[row],)* $(&$r[row],)* $($m.map(|m| &m[row]),)*);
                }
            }
        }
        run($($w,)* $($r,)* $($m,)* #[inline(always)] |$($w,)* $($r,)* $($m,)*| $body)
    }};
}

pub(crate) use rows;
