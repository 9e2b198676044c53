//! Reports errors that do not stop a frame.
//!
//! They go to the `log` crate, or to stderr while no logger is installed. Each distinct message is
//! reported once, since a fault in a frame usually comes back in every frame.

use std::fmt;
use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use crate::hash::FixedSeeds;

/// How many distinct messages a reporter remembers. After that it logs only the first, second,
/// fourth, eighth and so on of the new ones.
const MAX_REMEMBERED: usize = 256;

/// Logs each distinct message once, so that a fault that comes back every frame does not flood the
/// log.
///
/// Messages go to the `log` crate, or to stderr while no logger is installed. A crate that builds
/// on the core can keep a reporter of its own.
///
/// ```
/// let reporter = runaway::Reporter::default();
/// for _frame in 0..60 {
///     reporter.warning("the map has no exit"); // This is logged once.
/// }
/// ```
#[doc(alias("warn_once", "error_once"))]
#[derive(Default, Debug)]
pub struct Reporter(Mutex<Seen>);

#[derive(Default, Debug)]
struct Seen {
    hashes: Vec<u64>,
    unremembered: u64,
}

impl Reporter {
    /// Logs `message` as an error, unless this reporter has logged it before.
    #[cold]
    pub fn error(&self, message: impl fmt::Display) {
        self.report(log::Level::Error, message.to_string());
    }

    /// Logs `message` as a warning, unless this reporter has logged it before.
    #[cold]
    pub fn warning(&self, message: impl fmt::Display) {
        self.report(log::Level::Warn, message.to_string());
    }

    fn report(&self, level: log::Level, mut message: String) {
        let hash = FixedSeeds.hash_one(&message);
        let mut seen = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match seen.hashes.binary_search(&hash) {
            Ok(_) => return,
            Err(place) if seen.hashes.len() < MAX_REMEMBERED => seen.hashes.insert(place, hash),
            Err(_) => {
                seen.unremembered += 1;
                if !seen.unremembered.is_power_of_two() {
                    return;
                }
                message += &format!(" (and {} like it, not shown)", (seen.unremembered - 1) / 2);
            }
        }
        drop(seen);
        if log::max_level() == log::LevelFilter::Off {
            let label = if level == log::Level::Error { "error" } else { "warning" };
            eprintln!("{label}: {message}");
        } else {
            log::log!(target: "runaway", level, "{message}");
        }
    }
}
