//! Gives a WAV file a plain header before the decoder sees it.
//!
//! The decoder panics on a damaged count of channels, which ends a game on the web. It also refuses
//! the wrong lengths that programs leave in a header when they write to a pipe.

use super::file::{CUT_SHORT, DAMAGED, check_layout};

const ADPCM_MICROSOFT: u16 = 0x02;
const ADPCM_IMA: u16 = 0x11;
/// The real coding is further on in the header.
const EXTENSIBLE: u16 = 0xfffe;

/// The file with only its format and its samples, and with lengths that are right.
pub(super) fn with_plain_header(file: &[u8]) -> Result<Vec<u8>, String> {
    let (format, samples) = format_and_samples(file).ok_or(CUT_SHORT)?;
    let format = plain_format(format)?;
    if format.starts_with(&ADPCM_MICROSOFT.to_le_bytes()) && step_overflows(&format, samples) {
        return Err(DAMAGED.into());
    }
    let chunks_len = u32::try_from(20 + format.len() + samples.len())
        .map_err(|_| "it is larger than a WAV file can be")?;
    let parts: [&[u8]; 8] = [
        b"RIFF",
        &chunks_len.to_le_bytes(),
        b"WAVEfmt ",
        &(format.len() as u32).to_le_bytes(),
        &format,
        b"data",
        &(samples.len() as u32).to_le_bytes(),
        samples,
    ];
    Ok(parts.concat())
}

/// The contents of the chunks `fmt ` and `data`.
fn format_and_samples(file: &[u8]) -> Option<(&[u8], &[u8])> {
    let mut chunks = file.get(12..)?;
    let mut format = None;
    loop {
        let (name, rest) = chunks.split_first_chunk::<4>()?;
        let (len, rest) = rest.split_first_chunk::<4>()?;
        let contents = match u32::from_le_bytes(*len) {
            u32::MAX => rest,
            len => rest.get(..len as usize)?,
        };
        match name {
            b"fmt " => format = Some(contents),
            b"data" => return Some((format?, contents)),
            _ => {}
        }
        chunks = rest.get(contents.len().next_multiple_of(2)..)?;
    }
}

fn plain_format(format: &[u8]) -> Result<Vec<u8>, String> {
    let u16_at = |at: usize| match format.get(at..at + 2) {
        Some(&[low, high]) => Ok(u16::from_le_bytes([low, high])),
        _ => Err(CUT_SHORT),
    };
    let channels = u16_at(2)?;
    let sample_rate = u32::from(u16_at(4)?) | u32::from(u16_at(6)?) << 16;
    check_layout(channels.into(), sample_rate)?;
    // After the coding come the channels, the rates and the sizes.
    let layout = format.get(2..16).ok_or(CUT_SHORT)?;
    let coding = match u16_at(0)? {
        ADPCM_MICROSOFT | ADPCM_IMA if cfg!(feature = "formats") => return Ok(format.to_vec()),
        ADPCM_MICROSOFT | ADPCM_IMA => {
            return Err(
                "its samples are ADPCM, which needs the feature `formats` of `runaway`".into()
            );
        }
        EXTENSIBLE => u16_at(24)?,
        coding => coding,
    };
    let no_extension = [0, 0];
    Ok([&coding.to_le_bytes(), layout, &no_extension].concat())
}

/// In Microsoft's ADPCM each sample scales the step to the next. Damage can make that grow until it
/// overflows in the decoder, which then panics in a debug build and gives noise in any other.
fn step_overflows(format: &[u8], samples: &[u8]) -> bool {
    /// The factor for each four-bit sample, in 256ths.
    const FACTORS: [i32; 16] =
        [230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230];
    const SMALLEST_STEP: i32 = 16;
    const HEADER_LEN_PER_CHANNEL: usize = 7;

    let channels = usize::from(format[2]);
    let block_len = usize::from(u16::from_le_bytes([format[12], format[13]]));
    let header_len = HEADER_LEN_PER_CHANNEL * channels;
    let overflows = |block: &[u8], channel: usize| {
        let at = channels + 2 * channel;
        let first_step = i32::from(i16::from_le_bytes([block[at], block[at + 1]]));
        let nibbles = block[header_len..].iter().flat_map(|byte| [byte >> 4, byte & 15]);
        let last_step =
            nibbles.skip(channel).step_by(channels).try_fold(first_step, |step, nibble| {
                Some((step.checked_mul(FACTORS[usize::from(nibble)])? / 256).max(SMALLEST_STEP))
            });
        last_step.is_none()
    };
    block_len >= header_len
        && samples
            .chunks_exact(block_len)
            .any(|block| (0..channels).any(|channel| overflows(block, channel)))
}
