//! Decodes a file that is in memory, a packet at a time.

use std::io::Cursor;
use std::sync::Arc;

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::{Error, Result};
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};

pub(super) struct Decoder {
    file: Arc<[u8]>,
    packets: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    sample_rate: u32,
    /// The last packet's samples, kept for its capacity.
    interleaved: Vec<f32>,
}

impl Decoder {
    pub fn open(file: Arc<[u8]>) -> Result<Decoder> {
        const NO_SOUND: Error = Error::Unsupported("it has no sound");
        let packets = packets_of(&file)?;
        let track = packets.default_track(TrackType::Audio).ok_or(NO_SOUND)?;
        let format = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(NO_SOUND)?;
        let sample_rate = format.sample_rate.ok_or(NO_SOUND)?;
        let codec =
            symphonia::default::get_codecs().make_audio_decoder(format, &Default::default())?;
        let track = track.id;
        Ok(Decoder { file, packets, codec, track, sample_rate, interleaved: Vec::new() })
    }

    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// Appends the next packet's samples, which may be none. It returns false at the end of the file.
    pub fn append_packet(&mut self, samples: &mut Vec<[f32; 2]>) -> Result<bool> {
        let Some(packet) = self.packets.next_packet()? else { return Ok(false) };
        if packet.track_id == self.track {
            let decoded = self.codec.decode(&packet)?;
            decoded.copy_to_vec_interleaved(&mut self.interleaved);
            match decoded.num_planes() {
                1 => samples.extend(self.interleaved.iter().map(|&sample| [sample; 2])),
                2 => samples.extend_from_slice(self.interleaved.as_chunks().0),
                _ => return Err(Error::Unsupported("it is neither mono nor stereo")),
            }
        }
        Ok(true)
    }

    /// Goes back to the first sample.
    pub fn rewind(&mut self) -> Result<()> {
        // A seek lands only near its goal. The codec is kept, because its tables take long to build.
        self.packets = packets_of(&self.file)?;
        self.codec.reset();
        Ok(())
    }
}

fn packets_of(file: &Arc<[u8]>) -> Result<Box<dyn FormatReader>> {
    let bytes = Cursor::new(file.clone());
    // Where it can seek, the MP3 reader guesses a length from the first frames, and drops the rest.
    let may_seek = [b"OggS", b"RIFF", b"fLaC"].iter().any(|start| file.starts_with(*start));
    let source: Box<dyn MediaSource> =
        if may_seek { Box::new(bytes) } else { Box::new(ReadOnlySource::new(bytes)) };
    let stream = MediaSourceStream::new(source, Default::default());
    let probe = symphonia::default::get_probe();
    probe.probe(&Default::default(), stream, Default::default(), Default::default())
}
