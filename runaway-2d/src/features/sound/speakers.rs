//! Connects the mixer to whatever plays its samples: a sound device, or the game's page.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError};

use kira::backend::{Backend, Renderer};

/// The end of the mixer from which samples are pulled. A clone is the same source.
#[derive(Clone, Default)]
pub(super) struct SampleSource(Arc<Mutex<Option<Renderer>>>);

impl SampleSource {
    /// Writes the next samples, with this many channels interleaved.
    pub fn pull(&self, samples: &mut [f32], channels: u16) {
        match &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(renderer) => {
                renderer.on_start_processing();
                renderer.process(samples, channels);
            }
            None => samples.fill(0.0),
        }
    }
}

impl Backend for SampleSource {
    /// The source that is to get kira's renderer, and its sample rate.
    type Settings = (SampleSource, u32);
    type Error = Infallible;

    fn setup(settings: Self::Settings, _: usize) -> Result<(SampleSource, u32), Infallible> {
        Ok(settings)
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(renderer);
        Ok(())
    }
}

/// Something that pulls samples and plays them, until it is dropped.
pub(super) struct Speakers {
    pub sample_rate: u32,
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
    PAGE.with(|page| _ = page.set(Box::new(move |samples| source.pull(samples, 2))));
    Ok(Speakers { sample_rate: super::SAMPLE_RATE })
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
