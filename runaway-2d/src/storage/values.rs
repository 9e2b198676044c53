//! Keeps serde values as texts, and sets aside a text that cannot be read before it is replaced.
//!
//! All of this is generic or only called from generic code, so a game that stores no values carries
//! none of it.

use std::io;

use runaway::values::{from_text, to_text};
use runaway::{Reporter, decode_text};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{BACKUP, Storage};

/// A backup's number is one digit.
const LAST_BACKUP: u8 = 9;

impl Storage {
    /// Keeps a value under a key, as RON text that is sure to read back.
    ///
    /// If the key holds something that is not a `T`, such as a damaged or outdated value, that is
    /// first copied to the key `KEY.backup-1`, and a warning is logged. Later backups get the
    /// numbers up to 9, and after that they replace the ninth.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// use serde::{Deserialize, Serialize};
    ///
    /// #[derive(Serialize, Deserialize, Default)]
    /// struct Settings { volume: f32 }
    ///
    /// let storage = Storage::in_memory();
    /// storage.write_value("settings", &Settings { volume: 0.5 })?;
    /// let settings: Settings = storage.read_value("settings")?.unwrap_or_default();
    /// assert_eq!(settings.volume, 0.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the value would not read back or holds an `Entity`, if the old text cannot be checked or
    /// backed up, or wherever [`write`](Storage::write) fails. The old text then stays whole.
    #[doc(alias("save", "serialize", "set_value"))]
    pub fn write_value<T: Serialize + DeserializeOwned>(
        &self,
        key: &str,
        value: &T,
    ) -> runaway::Result {
        self.attempt("write", key, || {
            let text = to_text(value).map_err(|error| io::Error::other(error.problem))?;
            if let Some(old) = self.0.read_bytes(key)?
                && let Err(problem) = value_of::<T>(&old)
            {
                self.back_up(key, &problem)?;
            }
            self.0.write(key, &text)
        })
    }

    /// The value under a key, or `None` if there is none. Its text may have been edited by hand, with
    /// comments, any line endings and a byte order mark.
    ///
    /// # Errors
    /// If the text is not a `T`, or wherever [`read`](Storage::read) fails. The error has the line
    /// and column, and the text stays as it is.
    #[doc(alias("load", "deserialize", "get_value"))]
    pub fn read_value<T: DeserializeOwned>(&self, key: &str) -> runaway::Result<Option<T>> {
        self.attempt("read", key, || {
            let bytes = self.0.read_bytes(key)?;
            bytes.map(|bytes| value_of(&bytes).map_err(io::Error::other)).transpose()
        })
    }

    fn back_up(&self, key: &str, problem: &str) -> io::Result<()> {
        let numbered = |number| format!("{key}{BACKUP}{number}");
        let free = (1..LAST_BACKUP).find(|&number| !self.0.contains(&numbered(number)));
        let backup = numbered(free.unwrap_or(LAST_BACKUP));
        self.0.copy(key, &backup).map_err(|error| {
            io::Error::other(format!("what it holds cannot be read, nor backed up: {error}"))
        })?;
        Reporter::default().warning(format_args!(
            "{} could not be read, so it is kept as `{backup}`: {problem}",
            self.0.describe(key)
        ));
        Ok(())
    }
}

fn value_of<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let text = decode_text(bytes).map_err(|error| error.to_string())?;
    from_text(&text).map_err(|error| error.to_string())
}
