//! Plays the mix on the system's default device.
//!
//! Kira's own back end is not used, because its feature cannot be left out for the web alone.

use std::sync::mpsc;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use runaway::Reporter;

use super::mixer::Tap;

/// Gives the device's sample rate, and a value whose drop closes it.
pub(super) fn open(tap: Tap) -> Result<(u32, Box<dyn Send>), String> {
    let ((report, outcome), (keep_open, closed)) = (mpsc::channel(), mpsc::channel::<()>());
    // On some systems a stream may not leave the thread that made it.
    let hold = move || {
        let stream = start(tap);
        _ = report.send(stream.as_ref().map(|(rate, _)| *rate).map_err(ToString::to_string));
        _ = closed.recv();
    };
    std::thread::Builder::new()
        .name("sound".into())
        .spawn(hold)
        .map_err(|error| error.to_string())?;
    let rate = outcome.recv().unwrap_or_else(|_| Err("its driver failed".into()));
    Ok((
        rate.map_err(|cause| format!("no sound device could be opened ({cause})"))?,
        Box::new(keep_open),
    ))
}

fn start(tap: Tap) -> runaway::Result<(u32, cpal::Stream)> {
    let device = cpal::default_host().default_output_device().ok_or("there is none")?;
    let config = device.default_output_config()?.config();
    let (rate, channels, reporter) = (config.sample_rate, config.channels, Reporter::default());
    let stream = device.build_output_stream(
        config,
        move |samples: &mut [f32], _| tap.pull(samples, channels),
        move |error| reporter.error(format_args!("the sound device failed: {error}")),
        None,
    )?;
    stream.play()?;
    Ok((rate, stream))
}
