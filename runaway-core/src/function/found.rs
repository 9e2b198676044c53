//! The columns that a function has found, kept until something in the store moves.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use crate::storage::Stamp;

type Word = MaybeUninit<usize>;

/// A list of `Rows<P>`, for the `P` of the one function that it belongs to.
pub(crate) struct FoundRows {
    stamp: Stamp,
    len: usize,
    words: Vec<Word>,
}

impl FoundRows {
    pub const fn new() -> FoundRows {
        FoundRows { stamp: Stamp::NONE, len: 0, words: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn is_for(&self, stamp: Stamp) -> bool {
        self.stamp == stamp
    }

    /// Replaces the list by at most `most` rows.
    #[inline(always)]
    pub(super) fn refill<R: Copy>(
        &mut self,
        stamp: Stamp,
        most: usize,
        mut next: impl FnMut() -> Option<R>,
    ) {
        const { assert!(align_of::<R>() <= align_of::<Word>()) };
        self.stamp = Stamp::NONE;
        self.words.reserve((most * size_of::<R>()).div_ceil(size_of::<Word>()));
        let start = self.words.as_mut_ptr().cast::<R>();
        let mut len = 0;
        while len < most
            && let Some(rows) = next()
        {
            // SAFETY: there is room for `most`, and it is aligned.
            unsafe { start.add(len).write(rows) };
            len += 1;
        }
        self.len = len;
        self.stamp = stamp;
    }

    /// # Safety
    /// `R` is the type that it was last filled with.
    #[inline(always)]
    pub(super) unsafe fn get<R>(&self) -> &[R] {
        // SAFETY: passed on from the caller.
        unsafe { std::slice::from_raw_parts(self.words.as_ptr().cast(), self.len) }
    }
}
