//! A map from entity index to a row.
//!
//! It is one flat array, as long as the highest index that it has held. Splitting it into pages
//! would save memory only for types that very few entities hold, and would add a load to every
//! insert and remove.

pub(super) struct Sparse {
    /// Each slot holds its row plus one, so that zero means empty.
    slots: Vec<u32>,
}

impl Sparse {
    pub const fn new() -> Sparse {
        Sparse { slots: Vec::new() }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<usize> {
        Some(self.slots.get(index)?.checked_sub(1)? as usize)
    }

    /// The slot for an index, if it is empty and filling it allocates nothing.
    #[inline(always)]
    pub fn vacancy(&mut self, index: usize) -> Option<Vacancy<'_>> {
        self.slots.get_mut(index).filter(|slot| **slot == 0).map(Vacancy)
    }

    /// Empties the slot of `index`, after giving its row to `successor`, which may be the same.
    #[inline(always)]
    pub fn hand_over(&mut self, index: usize, successor: usize) {
        let slots = self.slots.as_mut_slice();
        slots[successor] = slots[index];
        slots[index] = 0;
    }

    pub fn make_room(&mut self, index: usize) {
        if self.slots.len() <= index {
            self.slots.resize((index + 1).next_multiple_of(256), 0);
        }
    }

    pub fn shrink_to_fit(&mut self) {
        let last_filled = self.slots.iter().rposition(|&slot| slot != 0);
        self.slots.truncate(last_filled.map_or(0, |last| last + 1));
        self.slots.shrink_to_fit();
    }
}

pub(super) struct Vacancy<'a>(&'a mut u32);

impl Vacancy<'_> {
    #[inline(always)]
    pub fn fill(self, row: usize) {
        *self.0 = row as u32 + 1;
    }
}
