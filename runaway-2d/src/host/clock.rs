//! The wall clock.

use std::time::Duration;

/// The time since some fixed moment.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn now() -> Duration {
    use std::sync::OnceLock;
    use std::time::Instant;

    static START: OnceLock<Instant> = OnceLock::new();
    START.get_or_init(Instant::now).elapsed()
}

/// The time since the page opened. `Instant::now` panics there.
#[cfg(target_family = "wasm")]
pub(crate) fn now() -> Duration {
    super::web::now()
}
