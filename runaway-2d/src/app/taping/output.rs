//! Gets a recording into files: as the game runs, and when it panics.

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::{Arc, Once};

use runaway::Reporter;

use crate::host::outside;
use crate::recording::{Journal, SharedJournal, chunk, start_of_file};

/// A file that is added to as the game runs, so that even a killed game leaves one.
pub(super) struct LiveFile {
    path: PathBuf,
    /// How many of the journal's bytes it holds. It is `None` once writing has failed.
    written: Option<usize>,
    period: f32,
    seconds_waited: f32,
}

impl LiveFile {
    pub fn create(path: PathBuf, period: f32, journal: &Journal) -> runaway::Result<LiveFile> {
        outside::write_file(&path, &start_of_file(journal.bytes()))?;
        Ok(LiveFile { path, written: Some(journal.bytes().len()), period, seconds_waited: 0.0 })
    }

    pub fn pass(&mut self, dt: f32, journal: &Journal) {
        self.seconds_waited += dt;
        let Some(written) = self.written.filter(|&written| written < journal.bytes().len()) else {
            return;
        };
        if self.seconds_waited >= self.period {
            self.seconds_waited = 0.0;
            self.written = Some(journal.bytes().len());
            if let Err(error) = outside::append(&self.path, &chunk(&journal.bytes()[written..])) {
                self.written = None;
                Reporter::default()
                    .error(format_args!("cannot add to {}: {error}", self.path.display()));
            }
        }
    }

    /// Writes it again as one chunk, which is smaller.
    pub fn finish(self, journal: &Journal) -> runaway::Result {
        journal.recording().save(&self.path)
    }
}

struct LastWill {
    journal: Arc<SharedJournal>,
    files: Vec<PathBuf>,
}

impl LastWill {
    fn carry_out(&self) {
        // The panic may have come from under the lock.
        let Ok(mut journal) = self.journal.0.try_lock() else { return };
        journal.finish_frame(None);
        for path in &self.files {
            let reporter = Reporter::default();
            match journal.recording().save(path) {
                Ok(()) => reporter
                    .warning(format_args!("the recording of this panic is in {}", path.display())),
                Err(error) => reporter.error(error),
            }
        }
    }
}

thread_local! {
    static WILL: RefCell<Option<Arc<LastWill>>> = const { RefCell::new(None) };
}

/// While it lives, a panic finishes the running frame and saves the recording.
pub(super) struct PanicGuard(Arc<LastWill>);

impl PanicGuard {
    pub fn new(journal: &Arc<SharedJournal>, files: Vec<PathBuf>) -> PanicGuard {
        let will = Arc::new(LastWill { journal: journal.clone(), files });
        // Where a panic does not unwind, as on the web, only a hook hears of it.
        if cfg!(panic = "abort") {
            static HOOK: Once = Once::new();
            HOOK.call_once(|| {
                let earlier = std::panic::take_hook();
                std::panic::set_hook(Box::new(move |panic| {
                    if let Some(will) = WILL.take() {
                        will.carry_out();
                    }
                    earlier(panic);
                }));
            });
            WILL.set(Some(will.clone()));
        }
        PanicGuard(will)
    }
}

impl Drop for PanicGuard {
    fn drop(&mut self) {
        WILL.take();
        if std::thread::panicking() {
            self.0.carry_out();
        }
    }
}
