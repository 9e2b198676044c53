//! Finds the rows in which two columns differ.

/// How many rows are compared before the result is looked at.
const BLOCK: usize = 16;

/// Calls `found` with each row in which `kept` differs from `now`, up to the end of the shorter.
#[inline]
pub(crate) fn for_each_difference<T: PartialEq>(
    kept: &mut [T],
    now: &[T],
    mut found: impl FnMut(usize, &mut T),
) {
    let len = kept.len().min(now.len());
    let (kept_blocks, kept_rest) = kept[..len].as_chunks_mut::<BLOCK>();
    let (blocks, rest) = now[..len].as_chunks::<BLOCK>();
    for (number, (kept, now)) in kept_blocks.iter_mut().zip(blocks).enumerate() {
        // With no branch inside a block, simple types are compared many at a time.
        let mut differing = 0_u32;
        for row in 0..BLOCK {
            differing |= u32::from(kept[row] != now[row]) << row;
        }
        while differing != 0 {
            let row = differing.trailing_zeros() as usize;
            found(number * BLOCK + row, &mut kept[row]);
            differing &= differing - 1;
        }
    }
    for (row, (kept, now)) in kept_rest.iter_mut().zip(rest).enumerate() {
        if kept != now {
            found(blocks.len() * BLOCK + row, kept);
        }
    }
}
