//! Tries a file again while another program holds it. On Windows, virus scanners and indexers open
//! each file that has just been written, and meanwhile it cannot be replaced.

use std::io;
use std::time::Duration;

/// The waits double from 1 ms to this, and so take about half a second in all.
const LONGEST_WAIT: Duration = Duration::from_millis(256);

/// Runs `action`, and on Windows runs it again for a while if its file is in use.
pub fn when_free<T>(mut action: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    if cfg!(windows) { retry(action, std::thread::sleep) } else { action() }
}

fn retry<T>(
    mut action: impl FnMut() -> io::Result<T>,
    mut sleep: impl FnMut(Duration),
) -> io::Result<T> {
    let mut wait = Duration::from_millis(1);
    loop {
        match action() {
            Err(error) if is_in_use(&error) && wait <= LONGEST_WAIT => sleep(wait),
            outcome => return outcome,
        }
        wait *= 2;
    }
}

/// Windows' numbers for denied access, a sharing violation and a lock violation. It gives the first
/// for a rename onto an open file.
fn is_in_use(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(5 | 32 | 33))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether it succeeds after these errors, and the milliseconds that it waits.
    fn after(errors: impl IntoIterator<Item = i32>) -> (bool, u128) {
        let (mut errors, mut waited) = (errors.into_iter().map(io::Error::from_raw_os_error), 0);
        let outcome =
            retry(|| errors.next().map_or(Ok(()), Err), |wait| waited += wait.as_millis());
        (outcome.is_ok(), waited)
    }

    #[test]
    fn only_a_file_in_use_is_waited_for_and_not_for_long() {
        assert_eq!(after([32, 5, 33]), (true, 1 + 2 + 4));
        assert_eq!(after([2]), (false, 0));
        assert_eq!(after(std::iter::repeat(32)), (false, 511));
    }
}
