//! When files arrive and are read, which a recording notes and a replay repeats.

use std::sync::Arc;

use super::Assets;
use crate::host::Witness;

impl Assets {
    pub(crate) fn set_witness(&mut self, witness: Arc<dyn Witness>) {
        self.witness = Some(witness);
    }

    /// Starts to fetch a file, and says whether it is there.
    pub(crate) fn prefetch(&mut self, path: &'static str) -> bool {
        self.folders.has_arrived(path)
    }

    /// A number that changes whenever a file is asked for or read.
    pub(crate) fn activity(&self) -> u64 {
        self.revision + self.entries.len() as u64
    }

    pub(super) fn has_arrived(&mut self, path: &'static str) -> bool {
        match &self.witness {
            Some(witness) => witness.has_arrived(path, &mut || self.folders.has_arrived(path)),
            None => self.folders.has_arrived(path),
        }
    }

    pub(super) fn forget_arrivals(&mut self) {
        if self.witness.as_ref().is_none_or(|witness| witness.forget_arrivals()) {
            self.folders.forget_arrivals();
        }
    }

    pub(super) fn has_time_to_load(&self, has_time: bool) -> bool {
        self.witness.as_ref().map_or(has_time, |witness| witness.has_time_to_load(has_time))
    }
}
