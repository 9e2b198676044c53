//! The hidden files to which saves are written, and clearing those that killed processes have left.
//!
//! A draft is locked for as long as its save runs. The system lifts that lock however the process
//! ends, so a draft that is not locked has been abandoned.

use std::fs::{self, DirEntry, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::hash::{FixedSeeds, Map};

/// A draft is called `.NAME.RANDOM.runaway.tmp`.
const SUFFIX: &str = ".runaway.tmp";

/// Where no lock can tell, a draft is abandoned once it has not been written to for this long.
const MAX_IDLE_TIME: Duration = Duration::from_secs(60 * 60);

/// How many of a folder's entries are listed for each save, on average. Listing a large folder at
/// every save would make filling it take quadratic time.
const ENTRIES_PER_SAVE: usize = 64;

/// For each large folder, how many saves will pass before it is listed again.
static SAVES_TO_SKIP: Mutex<Map<PathBuf, usize>> = Mutex::new(Map::with_hasher(FixedSeeds));

/// Makes a locked draft for the file `name`. Dropping it removes it.
pub(super) fn create(folder: &Path, name: &str) -> io::Result<NamedTempFile> {
    // Opening the file here gives it the usual permissions; tempfile's own are for the owner alone.
    tempfile::Builder::new().prefix(&format!(".{name}.")).suffix(SUFFIX).make_in(folder, |path| {
        let file = File::create_new(path)?;
        // Some file systems have no locks, and that is no reason to lose a save.
        _ = file.lock();
        // Another save may have cleared it just before the lock. This error asks for a new name.
        if path.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
    })
}

/// Removes the abandoned drafts in a folder to which the file `name` is about to be saved. It
/// ignores errors, since the save can do without it.
pub(super) fn clear_abandoned(folder: &Path, name: &str) {
    let saves_to_skip = || SAVES_TO_SKIP.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(saves @ 1..) = saves_to_skip().get_mut(folder) {
        *saves -= 1;
        return;
    }
    let mut entries = 0;
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        entries += 1;
        _ = remove_if_abandoned(&entry, name);
    }
    if entries >= ENTRIES_PER_SAVE {
        saves_to_skip().insert(folder.into(), entries / ENTRIES_PER_SAVE);
    }
}

fn remove_if_abandoned(entry: &DirEntry, saved_name: &str) -> io::Result<()> {
    let name = entry.file_name();
    let name = name.to_string_lossy();
    let is_draft = name.starts_with('.') && name.ends_with(SUFFIX);
    if !(is_draft || is_lockless_draft(&name, saved_name)) || !entry.file_type()?.is_file() {
        return Ok(());
    }
    // The lock is held until the file is gone, which `create` relies on.
    let file = File::open(entry.path())?;
    let is_abandoned = match file.try_lock_shared() {
        Err(TryLockError::WouldBlock) => false,
        Ok(()) if is_draft => true,
        _ => file.metadata()?.modified()?.elapsed().is_ok_and(|idle| idle > MAX_IDLE_TIME),
    };
    if is_abandoned { fs::remove_file(entry.path()) } else { Ok(()) }
}

/// Runaway 0.1.0 called its drafts `.NAME.PROCESS-COUNT.tmp`, and did not lock them. Another
/// program might choose such a name too, so only those of the file that is being saved count.
fn is_lockless_draft(name: &str, saved_name: &str) -> bool {
    let is_number = |text: &str| text.parse::<u64>().is_ok_and(|number| number.to_string() == text);
    let parts = name.strip_prefix('.').and_then(|name| name.strip_suffix(".tmp")?.rsplit_once('.'));
    let Some((file, numbers)) = parts else { return false };
    let Some((process, count)) = numbers.split_once('-') else { return false };
    file == saved_name && is_number(process) && is_number(count)
}
