//! Adds the tracks up, for whatever plays the samples: a sound device, or the game's page.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::track::Track;

/// Tracks work out their volume once for this many samples, and go to it in a straight line.
const BLOCK_LEN: usize = 128;

/// The end of the mixer from which samples are pulled. A clone is the same source.
#[derive(Clone, Default)]
pub(super) struct SampleSource {
    /// The game locks only this, so it never waits for the mixing.
    arrivals: Arc<Mutex<Vec<Track>>>,
    tracks: Arc<Mutex<Vec<Track>>>,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl SampleSource {
    /// These tracks start on one and the same sample.
    pub fn add(&self, tracks: Vec<Track>) {
        lock(&self.arrivals).extend(tracks);
    }

    /// Writes the next samples, with this many channels interleaved.
    pub fn pull(&self, samples: &mut [f32], channels: usize, sample_rate: u32) {
        let mut tracks = lock(&self.tracks);
        // A device cannot wait for the game. What is missed now is taken the next time.
        if let Ok(mut arrivals) = self.arrivals.try_lock() {
            tracks.append(&mut arrivals);
        }
        tracks.iter_mut().for_each(Track::take_orders);
        samples.fill(0.0);
        for block in samples.chunks_mut(BLOCK_LEN * channels) {
            let sum = &mut [[0.0; 2]; BLOCK_LEN][..block.len() / channels];
            tracks.retain_mut(|track| track.add_to(sum, sample_rate));
            for (speakers, sides) in block.chunks_mut(channels).zip(sum) {
                let (left, right) = (sides[0].clamp(-1.0, 1.0), sides[1].clamp(-1.0, 1.0));
                match speakers {
                    [only] => *only = (left + right) / 2.0,
                    _ => speakers[..2].copy_from_slice(&[left, right]),
                }
            }
        }
    }
}

/// Something that pulls samples and plays them, until it is dropped.
pub(super) struct Speakers {
    /// The device's thread closes the device when this is dropped.
    #[cfg(all(feature = "sound", not(target_family = "wasm")))]
    pub _keep_open: std::sync::mpsc::Sender<()>,
}

#[cfg(all(feature = "sound", not(target_family = "wasm")))]
pub(super) use super::device::open;

#[cfg(not(any(feature = "sound", target_family = "wasm")))]
pub(super) fn open(_: SampleSource) -> Result<Speakers, String> {
    Err("it was built without the feature `sound` of `runaway`".into())
}

#[cfg(target_family = "wasm")]
pub(super) fn open(source: SampleSource) -> Result<Speakers, String> {
    let pull = move |samples: &mut [f32]| source.pull(samples, 2, super::SAMPLE_RATE);
    PAGE.with(|page| _ = page.set(Box::new(pull)));
    Ok(Speakers {})
}

#[cfg(target_family = "wasm")]
type PullSamples = Box<dyn Fn(&mut [f32])>;

#[cfg(target_family = "wasm")]
thread_local! {
    /// This is a closure so that the page's call does not link the mixer into a silent game.
    static PAGE: std::cell::OnceCell<PullSamples> = const { std::cell::OnceCell::new() };
}

/// Gives the page its next samples, in interleaved stereo.
#[cfg(target_family = "wasm")]
pub(crate) fn render_into(samples: &mut [f32]) {
    PAGE.with(|page| match page.get() {
        Some(pull) => pull(samples),
        None => samples.fill(0.0),
    });
}
