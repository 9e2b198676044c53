//! Reads sound files, after checking that they are whole and not too long.

use std::io::ErrorKind;
use std::sync::Arc;

use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};

use super::decoder::Decoder;
use super::{ogg, wav};
use crate::assets::file_format;

/// The most samples that a file may have on each channel.
const MOST_SAMPLES: u64 = 1 << 28;

/// A longer sound is decoded as it plays. Effects are shorter, and many play at once.
const MOST_SECONDS_KEPT_DECODED: usize = 10;

/// Some encoders count the MP3 frame that states the length as a part of that length.
const SAMPLES_IN_AN_MP3_FRAME: u64 = 1152;

pub(super) const CUT_SHORT: &str = "it is cut short";
pub(super) const DAMAGED: &str = "it is damaged";

#[derive(Clone)]
pub(super) struct Contents {
    pub sample_rate: u32,
    pub len: usize,
    /// Whether no sample is NaN or infinite.
    pub is_finite: bool,
    pub samples: Samples,
}

#[derive(Clone)]
pub(super) enum Samples {
    Decoded(Arc<[[f32; 2]]>),
    /// A file that has been decoded once without an error.
    Encoded(Arc<[u8]>),
}

pub(super) fn decode(bytes: &[u8]) -> Result<Contents, String> {
    let Some(format) = file_format(bytes) else {
        let cause = if bytes.is_empty() { "it is empty" } else { "it starts like neither" };
        return Err(format!("this is not a WAV or Ogg Vorbis file ({cause}); export it as one"));
    };
    let decoded = match format.as_str() {
        "WAV" => wav::with_plain_header(bytes).and_then(|file| check_and_decode(&file)),
        "OGG" => ogg::checked_pages(bytes).map_err(String::from).and_then(check_and_decode),
        "MP3" | "FLAC" if cfg!(feature = "formats") => check_and_decode(bytes),
        "MP3" | "FLAC" => {
            return Err(format!(
                "this is not a WAV or Ogg Vorbis file but {format}; turn on the feature `formats` \
                 of `runaway`, or export it as one"
            ));
        }
        _ => {
            return Err(format!(
                "this is not a WAV or Ogg Vorbis file but {format}; export it as one"
            ));
        }
    };
    decoded
        .map_err(|cause| format!("this {format} file cannot be played ({cause}); export it again"))
}

fn check_and_decode(file: &[u8]) -> Result<Contents, String> {
    // A faulty encoder can still write nonsense under a right checksum.
    let decoded = std::panic::catch_unwind(|| {
        check_packets(file)?;
        decode_to_end(file.into()).map_err(describe)
    });
    decoded.unwrap_or_else(|_| Err(DAMAGED.into()))
}

/// Even a file whose samples are not kept is decoded, so that a fault shows now and not as it plays.
fn decode_to_end(file: Arc<[u8]>) -> Result<Contents, Error> {
    let mut decoder = Decoder::open(file.clone())?;
    let sample_rate = decoder.sample_rate();
    let most_kept = MOST_SECONDS_KEPT_DECODED * sample_rate as usize;
    let (mut kept, mut packet, mut len, mut is_finite) = (Vec::new(), Vec::new(), 0, true);
    while decoder.append_packet(&mut packet)? {
        len += packet.len();
        is_finite &= are_finite(&packet);
        if len <= most_kept {
            kept.extend_from_slice(&packet);
        }
        packet.clear();
    }
    let samples =
        if len <= most_kept { Samples::Decoded(kept.into()) } else { Samples::Encoded(file) };
    Ok(Contents { sample_rate, len, is_finite, samples })
}

pub(super) fn are_finite(samples: &[[f32; 2]]) -> bool {
    samples.iter().all(|[left, right]| left.is_finite() && right.is_finite())
}

/// Adds up the lengths of the packets without decoding them.
///
/// A small file can hold hours of silence. And the decoder leaves out the damaged or missing parts
/// of FLAC and MP3 files, which shows only in that they are shorter than they say.
fn check_packets(file: &[u8]) -> Result<(), String> {
    // With a source that can seek, a length that the file does not state would be guessed.
    let source = Box::new(ReadOnlySource::new(file));
    let stream = MediaSourceStream::new(source, Default::default());
    let mut reader = symphonia::default::get_probe()
        .probe(&Default::default(), stream, Default::default(), Default::default())
        .map_err(describe)?;
    let track = reader.default_track(TrackType::Audio).ok_or("it has no sound")?.clone();
    let codec = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(DAMAGED)?;
    let channels = codec.channels.as_ref().map_or(0, |channels| channels.count());
    check_layout(channels, codec.sample_rate.unwrap_or(0))?;

    let stated = track.num_frames.unwrap_or(0);
    check_length(stated)?;
    let mut found = 0;
    while let Some(packet) = reader.next_packet().map_err(describe)? {
        if packet.track_id == track.id {
            found += packet.dur.get();
            check_length(found)?;
        }
    }
    let slack = if codec.codec == CODEC_ID_MP3 { SAMPLES_IN_AN_MP3_FRAME } else { 0 };
    if found == 0 || found + slack < stated {
        return Err(format!("it is damaged or cut short, with {found} of {stated} samples"));
    }
    Ok(())
}

fn check_length(samples: u64) -> Result<(), &'static str> {
    if samples > MOST_SAMPLES {
        return Err("it is longer than the limit of 268,435,456 samples, or 93 minutes at 48 kHz");
    }
    Ok(())
}

pub(super) fn check_layout(channels: usize, sample_rate: u32) -> Result<(), String> {
    if !(1..=2).contains(&channels) {
        return Err(format!("a sound is mono or stereo, and this has {channels} channels"));
    }
    if !(1000..=768_000).contains(&sample_rate) {
        return Err(format!(
            "a sound has 1,000 to 768,000 samples a second, and this has {sample_rate}"
        ));
    }
    Ok(())
}

fn describe(error: Error) -> String {
    match error {
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => CUT_SHORT.into(),
        error => error.to_string(),
    }
}
