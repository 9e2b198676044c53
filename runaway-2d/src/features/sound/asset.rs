//! Sounds in memory.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::file::{self, Contents, Samples};
use crate::assets::{Asset, AssetFile};

/// A sound. One from a file of more than 10 seconds keeps only the file, and is decoded as it plays.
///
/// [`Sounds::play`](crate::Sounds::play) loads one from a path. A game can also make its own.
///
/// ```
/// # use runaway::prelude::*;
/// let square_wave = (0..4000).map(|n| if n % 20 < 10 { [0.2; 2] } else { [-0.2; 2] });
/// let beep = Sound::from_samples(8000, square_wave)?;
/// assert_eq!(beep.duration(), 0.5);
/// Assets::new().insert("beep", beep);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[doc(alias = "AudioClip", alias = "AudioStream")]
pub struct Sound(pub(super) Contents);

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Contents { sample_rate, len, .. } = self.0;
        write!(f, "Sound({len} samples at {sample_rate} Hz)")
    }
}

impl Sound {
    /// Reads the bytes of a sound file, in mono or stereo.
    ///
    /// It reads WAV and Ogg Vorbis, and with the default feature `formats` also MP3, FLAC and WAV with
    /// ADPCM compression.
    ///
    /// # Errors
    /// If the file is of another format, has more channels, is damaged or cut short, or has more than
    /// 2²⁸ samples.
    pub fn decode(bytes: &[u8]) -> runaway::Result<Sound> {
        Sound::checked(file::decode(bytes)?)
    }

    /// A sound from samples between −1 and 1, each the left and the right.
    ///
    /// # Errors
    /// If there are no samples, if one is NaN or infinite, or if the rate is not from 1,000 to 768,000.
    pub fn from_samples(
        sample_rate: u32,
        samples: impl IntoIterator<Item = [f32; 2]>,
    ) -> runaway::Result<Sound> {
        let samples: Arc<[_]> = samples.into_iter().collect();
        let (len, is_finite) = (samples.len(), file::are_finite(&samples));
        Sound::checked(Contents { sample_rate, len, is_finite, samples: Samples::Decoded(samples) })
    }

    fn checked(data: Contents) -> runaway::Result<Sound> {
        if data.len == 0 {
            return Err("this sound has no samples".into());
        }
        if !data.is_finite {
            return Err("this sound has a sample that is NaN or infinite".into());
        }
        file::check_layout(2, data.sample_rate)?;
        Ok(Sound(data))
    }

    /// Its length in seconds.
    pub fn duration(&self) -> f32 {
        Duration::from_secs_f64(self.0.len as f64 / f64::from(self.0.sample_rate)).as_secs_f32()
    }
}

impl Asset for Sound {
    fn load(file: &mut AssetFile) -> runaway::Result<Sound> {
        Sound::decode(file.bytes())
    }
}
