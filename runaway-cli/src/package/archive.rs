//! Gathers files, and writes them as a zip.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{Result, assets};

struct Entry {
    bytes: Vec<u8>,
    is_program: bool,
}

/// Its files are in the order of their paths and have no dates, so the same game gives the same zip.
#[derive(Default)]
pub struct Archive(BTreeMap<String, Entry>);

impl Archive {
    pub fn add(&mut self, path: String, bytes: Vec<u8>) {
        self.0.insert(path, Entry { bytes, is_program: false });
    }

    pub fn add_program(&mut self, path: String, bytes: Vec<u8>) {
        self.0.insert(path, Entry { bytes, is_program: true });
    }

    /// Adds a folder without its hidden files. Their paths start with `prefix`.
    pub fn add_folder(&mut self, prefix: &str, folder: &Path) -> Result {
        let failed = |path: &Path, error| format!("cannot read {}: {error}", path.display());
        for entry in fs::read_dir(folder).map_err(|error| failed(folder, error))? {
            let entry = entry.map_err(|error| failed(folder, error))?;
            let (path, name) = (entry.path(), entry.file_name());
            if assets::is_hidden(&entry) {
                continue;
            }
            let name = name.to_str().ok_or_else(|| {
                format!("the name of {} is not Unicode; rename it", path.display())
            })?;
            if path.is_dir() {
                self.add_folder(&format!("{prefix}{name}/"), &path)?;
            } else {
                self.add(
                    format!("{prefix}{name}"),
                    fs::read(&path).map_err(|error| failed(&path, error))?,
                );
            }
        }
        Ok(())
    }

    /// Writes the file whole or not at all, and returns its length.
    pub fn write(&self, out: &Path) -> Result<u64> {
        self.try_to_write(&std::path::absolute(out)?)
            .map_err(|error| format!("cannot write {}: {error}", out.display()).into())
    }

    fn try_to_write(&self, out: &Path) -> Result<u64> {
        let folder = out.parent().ok_or("it is no file")?;
        fs::create_dir_all(folder)?;
        // A temporary file of the usual kind could be read by its owner alone.
        let draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        let mut zip = ZipWriter::new(draft);
        for (path, Entry { bytes, is_program }) in &self.0 {
            let options = SimpleFileOptions::default().unix_permissions(if *is_program {
                0o755
            } else {
                0o644
            });
            zip.start_file(path, options)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.persist(out)?.metadata()?.len())
    }
}
