//! Finds the rows in which two columns differ.

/// How many rows are compared before the result is looked at.
const BLOCK: usize = 64;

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
        let mut differing = differing_rows(kept, now);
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

/// A bit for each row that differs. With no branch, simple types are compared many at a time.
#[inline(always)]
fn differing_rows<T: PartialEq>(kept: &[T; BLOCK], now: &[T; BLOCK]) -> u64 {
    /// Multiplying by this gathers the lowest bit of each of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0_u8; BLOCK];
    for row in 0..BLOCK {
        flags[row] = u8::from(kept[row] != now[row]);
    }
    let mut bits = 0;
    for (place, eight) in flags.as_chunks::<8>().0.iter().enumerate() {
        bits |= u64::from_le_bytes(*eight).wrapping_mul(GATHER) >> 56 << (8 * place);
    }
    bits
}

#[cfg(test)]
mod tests {
    #[test]
    fn exactly_the_differing_rows_are_found() {
        for step in 1..70 {
            let now: Vec<bool> = (0..200).map(|row| row % step == 0).collect();
            let mut found = Vec::new();
            super::for_each_difference(&mut [false; 200], &now, |row, _| found.push(row));
            assert_eq!(found, (0..200).step_by(step).collect::<Vec<_>>());
        }
    }
}
