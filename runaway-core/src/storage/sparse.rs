//! A map from entity index to a row, in pages that are allocated on first use.

const PAGE: usize = 1024;
const EMPTY: u32 = u32::MAX;

pub(super) struct Sparse {
    pages: Vec<Option<Box<[u32; PAGE]>>>,
}

impl Sparse {
    pub const fn new() -> Sparse {
        Sparse { pages: Vec::new() }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<usize> {
        let row = self.pages.get(index / PAGE)?.as_ref()?[index % PAGE];
        (row != EMPTY).then_some(row as usize)
    }

    /// Changes the row of an index that has one.
    #[inline(always)]
    pub fn replace(&mut self, index: usize, row: usize) {
        if let Some(Some(page)) = self.pages.get_mut(index / PAGE) {
            page[index % PAGE] = row as u32;
        }
    }

    /// The slot for an index, if it is empty and filling it allocates nothing.
    #[inline(always)]
    pub fn vacancy(&mut self, index: usize) -> Option<&mut u32> {
        let slot = &mut self.pages.get_mut(index / PAGE)?.as_mut()?[index % PAGE];
        (*slot == EMPTY).then_some(slot)
    }

    #[inline(always)]
    pub fn take(&mut self, index: usize) -> Option<usize> {
        let slot = &mut self.pages.get_mut(index / PAGE)?.as_mut()?[index % PAGE];
        (*slot != EMPTY).then(|| std::mem::replace(slot, EMPTY) as usize)
    }

    pub fn add_page_for(&mut self, index: usize) {
        if self.pages.len() <= index / PAGE {
            self.pages.resize(index / PAGE + 1, None);
        }
        self.pages[index / PAGE].get_or_insert_with(|| Box::new([EMPTY; PAGE]));
    }

    pub fn shrink_to_fit(&mut self) {
        for page in &mut self.pages {
            page.take_if(|rows| rows.iter().all(|&row| row == EMPTY));
        }
    }
}
