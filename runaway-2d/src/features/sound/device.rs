//! Plays the mix on the system's default device, and moves to the next default when that one goes away.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use runaway::Reporter;

use super::SAMPLE_RATE;
use super::speakers::{SampleSource, Speakers};

/// How often the device is looked after. While there is none, it is sought once a second.
const CHECKS_PER_SECOND: u32 = 5;

/// A stream, which plays until it is dropped or fails.
struct Connection<Stream> {
    _stream: Stream,
    has_failed: Arc<AtomicBool>,
}

pub(super) fn open(source: SampleSource) -> Result<Speakers, String> {
    let (report, outcome) = mpsc::channel();
    let (keep_open, closed) = mpsc::channel::<()>();
    let wait = move || {
        let woken = closed.recv_timeout(Duration::from_secs(1) / CHECKS_PER_SECOND);
        woken == Err(RecvTimeoutError::Timeout)
    };
    // All streams share it, so that a fault which keeps coming back is logged once.
    let reporter = Arc::new(Reporter::default());
    // On some systems a stream may not leave the thread that made it.
    let hold_stream = move || match connect(&source, &reporter) {
        Ok(first) => {
            _ = report.send(Ok(()));
            stay_connected(first, &source, || connect(&source, &reporter), wait);
        }
        Err(error) => _ = report.send(Err(error.to_string())),
    };
    std::thread::Builder::new()
        .name("sound".into())
        .spawn(hold_stream)
        .map_err(|error| error.to_string())?;
    outcome
        .recv()
        .unwrap_or_else(|_| Err("its driver failed".into()))
        .map_err(|cause| format!("no sound device could be opened ({cause})"))?;
    Ok(Speakers { _keep_open: keep_open })
}

/// Replaces each connection that fails, until `wait` returns false.
fn stay_connected<Stream>(
    first: Connection<Stream>,
    source: &SampleSource,
    mut connect: impl FnMut() -> runaway::Result<Connection<Stream>>,
    mut wait: impl FnMut() -> bool,
) {
    let reporter = Reporter::default();
    let mut connection = Some(first);
    let mut checks_without = 0;
    while wait() {
        // The old stream is closed first, since some devices take only one.
        connection.take_if(|connection| connection.has_failed.load(Ordering::Relaxed));
        if connection.is_some() {
            checks_without = 0;
            continue;
        }
        // Sounds play on unheard, or all of them would come at once with the next device.
        let unheard = &mut vec![0.0; (SAMPLE_RATE / CHECKS_PER_SECOND) as usize];
        source.pull(unheard, 1, SAMPLE_RATE);
        if checks_without % CHECKS_PER_SECOND == 0 {
            match connect() {
                Ok(next) => connection = Some(next),
                Err(cause) => reporter.warning(format_args!(
                    "the sound device is gone, and the game is silent until there is another ({cause})"
                )),
            }
        }
        checks_without += 1;
    }
}

fn connect(
    source: &SampleSource,
    reporter: &Arc<Reporter>,
) -> runaway::Result<Connection<cpal::Stream>> {
    let device = cpal::default_host().default_output_device().ok_or("there is none")?;
    let config = device.default_output_config()?.config();
    let cpal::StreamConfig { sample_rate, channels, .. } = config;
    let has_failed = Arc::new(AtomicBool::new(false));
    let (source, failed, reporter) = (source.clone(), has_failed.clone(), reporter.clone());
    let stream = device.build_output_stream(
        config,
        move |samples: &mut [f32], _| source.pull(samples, channels.into(), sample_rate),
        move |error| {
            let meaning = Meaning::of(error.kind());
            if meaning == Meaning::Fault {
                reporter.error(format_args!("the sound device failed: {error}"));
            }
            failed.fetch_or(meaning != Meaning::Notice, Ordering::Relaxed);
        },
        None,
    )?;
    stream.play()?;
    Ok(Connection { _stream: stream, has_failed })
}

/// What an error that a stream reports means for it.
#[derive(PartialEq)]
enum Meaning {
    /// It plays on. macOS reports this way that it has moved to other speakers, or was late with a buffer.
    Notice,
    /// It must be replaced, for an everyday reason. On Windows, plugging in headphones is one.
    Gone,
    /// It must be replaced too: on Windows a stream ends with any such error.
    Fault,
}

impl Meaning {
    fn of(kind: ErrorKind) -> Meaning {
        match kind {
            ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied => {
                Meaning::Notice
            }
            ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => Meaning::Gone,
            _ => Meaning::Fault,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};
    use std::rc::Rc;
    use std::sync::Mutex;

    use super::super::Sound;
    use super::super::track::{Orders, Track};
    use super::*;

    /// Runs 20 checks. The stream fails before each one in `failures`, and no device can be opened during
    /// `outage`. It returns the checks at which one was sought.
    fn attempts(source: &SampleSource, failures: &[u32], outage: std::ops::Range<u32>) -> Vec<u32> {
        let (check, streams, latest) = (Cell::new(0), Rc::new(()), RefCell::new(Arc::default()));
        let stream = || {
            assert_eq!(Rc::strong_count(&streams), 1, "the old stream is still open");
            latest.replace(Arc::new(AtomicBool::new(false)));
            Connection { _stream: streams.clone(), has_failed: latest.borrow().clone() }
        };
        let mut attempts = Vec::new();
        let connect = || {
            attempts.push(check.get());
            if outage.contains(&check.get()) { Err("there is none".into()) } else { Ok(stream()) }
        };
        stay_connected(stream(), source, connect, || {
            check.set(check.get() + 1);
            latest.borrow().fetch_or(failures.contains(&check.get()), Ordering::Relaxed);
            check.get() <= 20
        });
        attempts
    }

    /// A source that plays two seconds whose left side is a quarter of the time, and whose right is 0.
    fn playing_a_ramp() -> SampleSource {
        let ramp = Sound::from_samples(8000, (0..16_000).map(|n| [n as f32 / 32_000.0, 0.0]));
        let orders = || Orders { channel_amplitude: 1.0, sides: [1.0; 2], ..Orders::default() };
        let shared = Arc::new(Mutex::new(orders()));
        let source = SampleSource::default();
        source.add(vec![Track::new(&ramp.unwrap(), "ramp".into(), &orders(), shared).unwrap()]);
        source
    }

    #[test]
    fn a_stream_is_replaced_each_time_that_it_fails_and_only_then() {
        assert_eq!(attempts(&SampleSource::default(), &[], 0..0), []);
        assert_eq!(attempts(&SampleSource::default(), &[3, 9], 0..0), [3, 9]);
    }

    #[test]
    fn a_missing_device_is_sought_once_a_second_while_sounds_play_on_unheard() {
        let source = playing_a_ramp();
        assert_eq!(attempts(&source, &[3], 3..6), [3, 8]);
        let mut next = [0.0; 2];
        source.pull(&mut next, 2, SAMPLE_RATE);
        assert!((next[0] - 6.0 * 0.2 / 4.0).abs() < 1e-4, "{next:?}");
    }

    #[test]
    fn the_next_device_may_have_another_rate_and_other_speakers() {
        let source = playing_a_ramp();
        let (mut mono, mut surround) = (vec![9.0; 22_051], vec![9.0; 6 * 48_000]);
        source.pull(&mut mono, 1, 44_100);
        source.pull(&mut surround, 6, 96_000);
        assert!((mono[22_050] - 0.5 / 4.0 / 2.0).abs() < 1e-4);
        let (_, [left, others @ ..]) = surround.split_last_chunk::<6>().unwrap();
        assert!((left - 1.0 / 4.0).abs() < 1e-4);
        assert_eq!(others, &[0.0; 5]);
    }
}
