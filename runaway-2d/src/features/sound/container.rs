//! Checks a sound file's framing before the decoder sees it.
//!
//! The decoder panics on some broken headers, which ends a game on the web, and it passes over the
//! damaged or missing pages of an Ogg file without a word.

type Vetted<T> = Result<T, &'static str>;

const CUT_SHORT: &str = "it is cut short";

/// Gives the bytes for the decoder, or what is wrong.
pub(super) fn vet(file: &[u8]) -> Vetted<Vec<u8>> {
    match file {
        [] => Err("it is empty"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', chunks @ ..] => wav(chunks),
        [b'O', b'g', b'g', b'S', ..] => ogg(file).map(<[u8]>::to_vec),
        _ => Err("it starts like neither"),
    }
}

/// A little-endian number of up to four bytes.
fn number(bytes: &[u8], at: usize, len: usize) -> Vetted<u32> {
    let bytes = bytes.get(at..at + len).ok_or(CUT_SHORT)?;
    Ok(bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | u32::from(byte)))
}

fn check_layout(channels: u32, rate: u32) -> Vetted<()> {
    match (channels, rate) {
        (1 | 2, 1000..=768_000) => Ok(()),
        (1 | 2, _) => Err("it does not have 1,000 to 768,000 samples a second"),
        _ => Err("it does not have one or two channels"),
    }
}

fn wav(mut chunks: &[u8]) -> Vetted<Vec<u8>> {
    let mut format = None;
    loop {
        let len = number(chunks, 4, 4)?;
        let (name, rest) = (&chunks[..4], &chunks[8..]);
        // A program that writes to a pipe cannot go back to fill in the length.
        let body =
            if len == u32::MAX { rest } else { rest.get(..len as usize).ok_or(CUT_SHORT)? };
        match name {
            b"fmt " => format = Some(body),
            b"data" => return plain_wav(format.ok_or("it does not say its format")?, body),
            _ => {}
        }
        chunks = rest.get(body.len().next_multiple_of(2)..).ok_or(CUT_SHORT)?;
    }
}

/// The samples under the simplest header, so that the decoder reads no number that was not checked.
fn plain_wav(format: &[u8], samples: &[u8]) -> Vetted<Vec<u8>> {
    const INTEGERS: u32 = 1;
    const FLOATS: u32 = 3;
    const A_LAW: u32 = 6;
    const MU_LAW: u32 = 7;
    const EXTENSIBLE: u32 = 0xfffe;

    let (channels, rate) = (number(format, 2, 2)?, number(format, 4, 4)?);
    check_layout(channels, rate)?;
    let coding = match number(format, 0, 2)? {
        EXTENSIBLE => number(format, 24, 2)?,
        coding => coding,
    };
    let bits = number(format, 14, 2)?;
    if !matches!(
        (coding, bits),
        (INTEGERS, 8 | 16 | 24 | 32) | (FLOATS, 32 | 64) | (A_LAW | MU_LAW, 8)
    ) {
        return Err("its samples are compressed, or of an unknown size");
    }
    let block = channels * bits / 8;
    let len =
        u32::try_from(samples.len()).ok().filter(|&len| len < 1 << 31).ok_or("it is over 2 GB")?;
    let word = u32::to_le_bytes;
    Ok([
        &b"RIFF"[..],
        &word(38 + len),
        b"WAVEfmt ",
        &word(18),
        &word(coding | channels << 16),
        &word(rate),
        &word(rate * block),
        &word(block | bits << 16),
        &[0, 0],
        b"data",
        &word(len),
        samples,
    ]
    .concat())
}

/// Gives the pages, without any tag that follows them.
fn ogg(file: &[u8]) -> Vetted<&[u8]> {
    const HEADER: usize = 27;
    const LAST_PAGE: u8 = 4;

    let mut rest = file;
    loop {
        let segments = number(rest, HEADER - 1, 1)? as usize;
        let sizes = rest.get(HEADER..HEADER + segments).ok_or(CUT_SHORT)?;
        let len = HEADER + segments + sizes.iter().map(|&size| usize::from(size)).sum::<usize>();
        let page = rest.get(..len).ok_or(CUT_SHORT)?;
        if checksum([&page[..22], &[0; 4], &page[26..]]) != number(page, 22, 4)? {
            return Err("it is damaged");
        }
        if rest.len() == file.len() {
            let packet = &page[HEADER + segments..];
            if !packet.starts_with(b"\x01vorbis") {
                return Err("it is an Ogg file of another kind, such as Opus");
            }
            check_layout(number(packet, 11, 1)?, number(packet, 12, 4)?)?;
        }
        rest = &rest[len..];
        if page[5] & LAST_PAGE != 0 && !rest.starts_with(b"OggS") {
            return Ok(&file[..file.len() - rest.len()]);
        }
    }
}

/// Ogg's own CRC-32, which is not that of zip and PNG.
fn checksum(parts: [&[u8]; 3]) -> u32 {
    parts.into_iter().flatten().fold(0, |sum, &byte| {
        (0..8)
            .fold(sum ^ (u32::from(byte) << 24), |sum, _| (sum << 1) ^ ((sum >> 31) * 0x04c1_1db7))
    })
}
