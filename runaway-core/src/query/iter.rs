//! The iterator of a view.
#![allow(unsafe_code)]

use std::iter::FusedIterator;
use std::marker::PhantomData;

use super::fetch::{Fetch, Query};
use super::filter::Filter;
use super::walk::{Span, Walk};
use crate::entity::Entity;
use crate::storage::Store;

/// An iterator over the items of a [`View`](crate::View). Their order is unspecified, but it is the
/// same each time that the program runs.
pub struct Iter<'w, Q: Query, F: Filter = ()> {
    pools: (Q::Pools, F::Pools),
    spans: Spans<'w>,
    probing: std::slice::Iter<'w, Entity>,
    columns: Q::Columns,
    row: usize,
    len: usize,
    items: PhantomData<Q>,
}

/// A walk that cuts one entity out of its sliced spans.
#[derive(Clone)]
struct Spans<'w> {
    walk: Walk<'w>,
    /// The entity that `Others` leaves out.
    skip: Entity,
    /// The rest of the span that was cut short at `skip`.
    after_skip: Option<Span<'w>>,
}

impl<'w> Spans<'w> {
    /// # Safety
    /// `pools` came from the walk's store.
    #[inline(never)]
    unsafe fn next<X: Fetch>(&mut self, pools: X::Pools) -> Option<Span<'w>> {
        if self.after_skip.is_some() {
            return self.after_skip.take();
        }
        // SAFETY: passed on from the caller.
        let span = unsafe { self.walk.next::<X>(pools) }?;
        if let Span::Sliced { group, start, len } = span
            && let Some(skip) = self.walk.store.place(self.skip)
            && skip.group == group.id
            && (start..start + len).contains(&skip.row)
        {
            let rest = start + len - skip.row - 1;
            self.after_skip = Some(Span::Sliced { group, start: skip.row + 1, len: rest });
            return Some(Span::Sliced { group, start, len: skip.row - start });
        }
        Some(span)
    }
}

// SAFETY: it reads the store's tables, which nothing changes while it is borrowed, and hands out
// `Q`, which is made of references to `Send + Sync` components.
unsafe impl<Q: Query, F: Filter> Send for Iter<'_, Q, F> {}

impl<'w, Q: Query, F: Filter> Iter<'w, Q, F> {
    /// # Safety
    /// `pools` came from `store`, and the caller may borrow every match but `skip` as `Q` does.
    #[inline(always)]
    pub(super) unsafe fn new(store: &'w Store, pools: (Q::Pools, F::Pools), skip: Entity) -> Self {
        // SAFETY: passed on from the caller.
        let walk = unsafe { Walk::new::<(Q, F)>(store, pools) };
        let spans = Spans { walk, skip, after_skip: None };
        Iter {
            pools,
            spans,
            probing: [].iter(),
            columns: Q::DANGLING,
            row: 0,
            len: 0,
            items: PhantomData,
        }
    }

    /// The next columns, with their number of rows, which is not zero.
    #[inline(always)]
    fn next_columns(&mut self) -> Option<(Q::Columns, usize)> {
        // SAFETY: the pools came from the walk's store, and a sliced span has all required types.
        unsafe {
            loop {
                for id in self.probing.by_ref() {
                    if *id != self.spans.skip
                        && let Some((columns, _)) =
                            Walk::probe::<(Q, F)>(self.spans.walk.store, self.pools, id)
                    {
                        return Some((columns, 1));
                    }
                }
                // `next` is not inlined. Lending it a copy keeps the iterator's own address from
                // escaping, so the compiler can keep the iterator's fields in registers.
                let mut spans = self.spans.clone();
                let span = spans.next::<(Q, F)>(self.pools);
                self.spans = spans;
                match span? {
                    Span::Probed(entities) => self.probing = entities.iter(),
                    Span::Sliced { len: 0, .. } => {}
                    Span::Sliced { group, start, len } => {
                        return Some((Q::columns(self.pools.0, group, start), len));
                    }
                }
            }
        }
    }

    /// Moves to the next item, and returns its columns and row without borrowing it.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> Option<(Q::Columns, usize)> {
        if self.row == self.len {
            std::hint::cold_path();
            let (columns, len) = self.next_columns()?;
            self.columns = columns;
            self.len = len;
            self.row = 0;
        }
        self.row += 1;
        Some((self.columns, self.row - 1))
    }

    /// # Safety
    /// The caller makes sure that the copy and the original never lend the same item at once.
    pub(super) unsafe fn fork(&self) -> Self {
        Iter { spans: self.spans.clone(), probing: self.probing.clone(), ..*self }
    }
}

impl<Q: Query, F: Filter> Iterator for Iter<'_, Q, F> {
    type Item = Q;

    #[inline(always)]
    fn next(&mut self) -> Option<Q> {
        let (columns, row) = self.advance()?;
        // SAFETY: a walk meets each entity once, and `new` was promised the right to borrow it.
        Some(unsafe { Q::at(columns, row) })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len - self.row, Some(self.spans.walk.store.len()))
    }

    /// Runs as plain counted loops, which the compiler can vectorise.
    #[inline]
    fn fold<B, G: FnMut(B, Q) -> B>(mut self, mut folded: B, mut step: G) -> B {
        // SAFETY: as in `next`. A span has only rows that match, and none that `next` has given out.
        unsafe {
            for row in self.row..self.len {
                folded = step(folded, Q::at(self.columns, row));
            }
            let mut step_at = move |folded, columns, row| step(folded, Q::at(columns, row));
            while let Some((columns, len)) = self.next_columns() {
                folded = match len {
                    1 => step_at(folded, columns, 0),
                    _ => Q::fold(columns, len, folded, &mut step_at),
                };
            }
        }
        folded
    }

    fn count(mut self) -> usize {
        let mut count = self.len - self.row;
        while let Some((_, len)) = self.next_columns() {
            count += len;
        }
        count
    }
}

impl<Q: Query, F: Filter> FusedIterator for Iter<'_, Q, F> {}
