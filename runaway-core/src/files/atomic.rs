//! Replaces a file at once and as a whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::drafts;
use super::error::shortened;
use super::patience::when_free;

/// Writes a file so that it always holds either all of its old contents or all of the new, whenever
/// the process dies or the disk fills. Its folder is made if need be.
///
/// The bytes go to a hidden `.tmp` file beside it, which is then renamed. If a process is killed
/// and leaves that file behind, a later write to the same folder removes it. The old file's
/// permissions are kept, and a symbolic link is followed. On Windows it waits up to half a second for
/// another program, such as a virus scanner, to let go of the file.
///
/// ```no_run
/// runaway::write_atomically("saves/settings.txt", b"volume = 7")?;
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If the folder cannot be made or the file cannot be written, which is always so on the web. The
/// old file is then as it was.
pub fn write_atomically(path: impl AsRef<Path>, contents: &[u8]) -> io::Result<()> {
    // Renaming onto a link would replace the link, and not the file that it stands for.
    let path = fs::canonicalize(&path).or_else(|_| std::path::absolute(&path))?;
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "the path names no file"));
    };
    fs::create_dir_all(folder)?;

    let name = name.to_string_lossy();
    let name = shortened(&name);
    // The web has no files, and so need not carry this code.
    if cfg!(not(target_family = "wasm")) {
        drafts::clear_abandoned(folder, name);
    }
    let mut draft = drafts::create(folder, name)?;
    let file = draft.as_file_mut();
    if let Ok(old) = fs::metadata(&path) {
        // Some file systems have no permissions, and that is no reason to lose a save.
        _ = file.set_permissions(old.permissions());
    }
    file.write_all(contents)?;
    file.sync_all()?;
    // The draft stays open, and so locked, until it has its new name.
    let mut draft = Some(draft);
    when_free(|| {
        let outcome = draft.take().expect("a failure puts it back").persist(&path);
        outcome.map_err(|failure| {
            draft = Some(failure.file);
            failure.error
        })
    })?;

    // This makes the rename outlast a power cut, on the systems that can open a folder.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
