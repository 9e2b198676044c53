//! Plays the mix on the system's default device.
//!
//! Kira's own back end is not used, because its feature cannot be left out for the web alone.

use std::sync::mpsc;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use runaway::Reporter;

use super::speakers::{SampleSource, Speakers};

pub(super) fn open(source: SampleSource) -> Result<Speakers, String> {
    let (report, outcome) = mpsc::channel();
    let (keep_open, closed) = mpsc::channel::<()>();
    // On some systems a stream may not leave the thread that made it.
    let hold_stream = move || {
        let stream = start(source);
        _ = report.send(stream.as_ref().map(|(rate, _)| *rate).map_err(ToString::to_string));
        _ = closed.recv();
    };
    std::thread::Builder::new()
        .name("sound".into())
        .spawn(hold_stream)
        .map_err(|error| error.to_string())?;
    let sample_rate = outcome
        .recv()
        .unwrap_or_else(|_| Err("its driver failed".into()))
        .map_err(|cause| format!("no sound device could be opened ({cause})"))?;
    Ok(Speakers { sample_rate, _keep_open: keep_open })
}

/// Gives the device's sample rate, and the stream, which plays until it is dropped.
fn start(source: SampleSource) -> runaway::Result<(u32, cpal::Stream)> {
    let device = cpal::default_host().default_output_device().ok_or("there is none")?;
    let config = device.default_output_config()?.config();
    let cpal::StreamConfig { sample_rate, channels, .. } = config;
    let reporter = Reporter::default();
    let stream = device.build_output_stream(
        config,
        move |samples: &mut [f32], _| source.pull(samples, channels),
        move |error| reporter.error(format_args!("the sound device failed: {error}")),
        None,
    )?;
    stream.play()?;
    Ok((sample_rate, stream))
}
