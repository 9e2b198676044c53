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

    #[inline(always)]
    pub fn set(&mut self, index: usize, row: usize) {
        match self.pages.get_mut(index / PAGE) {
            Some(Some(page)) => page[index % PAGE] = row as u32,
            _ => self.add_page(index / PAGE)[index % PAGE] = row as u32,
        }
    }

    #[inline(always)]
    pub fn take(&mut self, index: usize) -> Option<usize> {
        let slot = &mut self.pages.get_mut(index / PAGE)?.as_mut()?[index % PAGE];
        (*slot != EMPTY).then(|| std::mem::replace(slot, EMPTY) as usize)
    }

    #[cold]
    fn add_page(&mut self, number: usize) -> &mut [u32; PAGE] {
        if self.pages.len() <= number {
            self.pages.resize(number + 1, None);
        }
        self.pages[number].insert(Box::new([EMPTY; PAGE]))
    }

    pub fn shrink_to_fit(&mut self) {
        for page in &mut self.pages {
            page.take_if(|rows| rows.iter().all(|&row| row == EMPTY));
        }
    }
}
