//! Replaces a file at once and as a whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

/// Writes a file so that it always holds either all of its old contents or all of the new, whenever
/// the process dies or the disk fills. Its folder is made if need be.
///
/// The bytes go to a hidden `.tmp` file beside it, which is then renamed; a process that is killed
/// may leave that behind.
pub fn write_atomically(path: impl AsRef<Path>, contents: &[u8]) -> io::Result<()> {
    static WRITES: AtomicU64 = AtomicU64::new(0);
    // Renaming onto a link would replace the link, and not the file that it stands for.
    let path = fs::canonicalize(&path).or_else(|_| std::path::absolute(&path))?;
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "the path names no file"));
    };
    fs::create_dir_all(folder)?;
    let (name, number) = (name.to_string_lossy(), WRITES.fetch_add(1, Ordering::Relaxed));
    let draft =
        folder.join(format!(".{}.{}-{number}.tmp", super::error::brief(&name), std::process::id()));
    let write = || {
        let mut file = File::create(&draft)?;
        if let Ok(old) = fs::metadata(&path) {
            // Some file systems have no permissions, and that is no reason to lose a save.
            _ = file.set_permissions(old.permissions());
        }
        file.write_all(contents)?;
        file.sync_all()?;
        drop(file);
        fs::rename(&draft, &path)
    };
    write().inspect_err(|_| _ = fs::remove_file(&draft))?;
    // This makes the rename outlast a power cut, on the systems that can open a folder.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
