//! Sounds in memory, and reading them from WAV and Ogg Vorbis files.

use std::io::Cursor;

use kira::sound::static_sound::StaticSoundData;

use super::container;
use crate::assets::{Asset, AssetFile};

/// A sound, decoded whole: about 23 MB a minute.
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
#[derive(Clone, Debug)]
#[doc(alias = "AudioClip", alias = "AudioStream")]
pub struct Sound(pub(super) StaticSoundData);

impl Sound {
    /// Reads the bytes of a WAV or Ogg Vorbis file, in mono or stereo.
    ///
    /// # Errors
    /// If the file is of another format, has more channels, or is damaged or cut short.
    pub fn decode(bytes: &[u8]) -> runaway::Result<Sound> {
        let broken = |cause: &dyn std::fmt::Display| {
            format!(
                "this is not a whole WAV or Ogg Vorbis file in mono or stereo ({cause}); export it as one"
            )
        };
        let bytes = container::vet(bytes).map_err(|cause| broken(&cause))?;
        // A faulty encoder can still write nonsense under a right checksum.
        let data = std::panic::catch_unwind(|| StaticSoundData::from_cursor(Cursor::new(bytes)));
        let data = data
            .map_err(|_| broken(&"its contents make no sense"))?
            .map_err(|error| broken(&error))?;
        Sound::checked(data)
    }

    /// A sound from samples between −1 and 1, each the left and the right.
    ///
    /// # Errors
    /// If there are no samples, if one is NaN or infinite, or if the rate is not from 1,000 to 768,000.
    pub fn from_samples(
        sample_rate: u32,
        samples: impl IntoIterator<Item = [f32; 2]>,
    ) -> runaway::Result<Sound> {
        let frames =
            samples.into_iter().map(|[left, right]| kira::Frame::new(left, right)).collect();
        Sound::checked(StaticSoundData {
            sample_rate,
            frames,
            settings: Default::default(),
            slice: None,
        })
    }

    fn checked(data: StaticSoundData) -> runaway::Result<Sound> {
        if data.frames.is_empty() {
            return Err("this sound has no samples".into());
        }
        if !data.frames.iter().all(|frame| frame.left.is_finite() && frame.right.is_finite()) {
            return Err("this sound has a sample that is NaN or infinite".into());
        }
        let rate = data.sample_rate;
        if !(1000..=768_000).contains(&rate) {
            return Err(format!(
                "a sound has 1,000 to 768,000 samples a second, and this has {rate}"
            )
            .into());
        }
        Ok(Sound(data))
    }

    /// Its length in seconds.
    pub fn duration(&self) -> f32 {
        self.0.duration().as_secs_f32()
    }
}

impl Asset for Sound {
    fn load(file: &mut AssetFile) -> runaway::Result<Sound> {
        Sound::decode(file.bytes())
    }
}
