//! Packs a recording's bytes into a file that can be added to, and that tells a cut from damage.
//!
//! After the signature and the version come chunks, and an empty one ends a complete file. Each starts with
//! three little-endian `u32`s: its length, the CRC of its contents, and the CRC of those two. If the top bit of
//! the length is set, the contents are deflated.

use std::io::{Read, Write};

use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

use super::MOST_BYTES;

/// As in PNG, the ends show if the file has been treated as text.
const SIGNATURE: &[u8] = b"\x89Runaway replay\r\n\x1a\n";
const VERSION: u8 = 1;

const HEAD: usize = 12;
const DEFLATED: u32 = 1 << 31;

/// Fewer bytes than this are not worth deflating.
const SHORT: usize = 256;

/// The bytes of a file. A chunk for each frame makes it larger than its contents.
pub(super) const LARGEST: usize = 2 * MOST_BYTES;

/// A file with these bytes, to which more chunks can be added.
pub(crate) fn start_of_file(bytes: &[u8]) -> Vec<u8> {
    [SIGNATURE, &[VERSION], &chunk(bytes)].concat()
}

pub(super) fn pack(bytes: &[u8]) -> Vec<u8> {
    [start_of_file(bytes), chunk(&[])].concat()
}

pub(crate) fn chunk(bytes: &[u8]) -> Vec<u8> {
    let (contents, mark) = if bytes.len() < SHORT {
        (bytes.to_vec(), 0)
    } else {
        let mut deflater = DeflateEncoder::new(Vec::new(), Compression::default());
        let deflated = deflater.write_all(bytes).and_then(|()| deflater.finish());
        (deflated.expect("writing to memory does not fail"), DEFLATED)
    };
    let mut chunk = [contents.len() as u32 | mark, crc(&contents)].map(u32::to_le_bytes).concat();
    chunk.extend(crc(&chunk).to_le_bytes());
    chunk.extend(contents);
    chunk
}

fn crc(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}

/// The bytes in a file, and whether it is complete.
pub(super) fn unpack(file: &[u8]) -> Result<(Vec<u8>, bool), String> {
    let mut rest = after_signature(file)?;
    let mut bytes = Vec::new();
    while rest.len() >= HEAD {
        let damage =
            |what: &str| format!("it is damaged: {what}, at byte {}", file.len() - rest.len());
        let (head, body) = rest.split_at(HEAD);
        let [length, sum, head_sum] =
            [0, 1, 2].map(|word| u32::from_le_bytes(head.as_chunks().0[word]));
        if crc(&head[..8]) != head_sum {
            if is_unwritten(&rest[HEAD - 1..]) {
                break;
            }
            return Err(damage("a chunk's length fails its check"));
        }
        if length == 0 {
            return if body.is_empty() {
                Ok((bytes, true))
            } else {
                Err(damage("it goes on after its end"))
            };
        }
        let whole = body.split_at_checked((length & !DEFLATED) as usize);
        let (contents, after) = whole.unwrap_or((body, &[]));
        if whole.is_some() && crc(contents) != sum {
            if is_unwritten(&body[contents.len().saturating_sub(1)..]) {
                break;
            }
            return Err(damage("a chunk's contents fail their check"));
        }
        if length & DEFLATED == 0 {
            bytes.extend_from_slice(contents);
        } else {
            let room = (MOST_BYTES + 1 - bytes.len()) as u64;
            // What comes before a cut is kept, though reading it ends in an error.
            let inflated = DeflateDecoder::new(contents).take(room).read_to_end(&mut bytes);
            if whole.is_some() && inflated.is_err() {
                return Err(damage("a chunk cannot be inflated"));
            }
        }
        if bytes.len() > MOST_BYTES {
            return Err(format!("it holds more than the limit of {} MiB", MOST_BYTES >> 20));
        }
        rest = after;
    }
    Ok((bytes, false))
}

/// After a power cut, a file system may give zeros for the end of a file.
fn is_unwritten(end: &[u8]) -> bool {
    end.iter().all(|&byte| byte == 0)
}

fn after_signature(file: &[u8]) -> Result<&[u8], String> {
    let is_mangled = || file.windows(14).take(8).any(|part| part == &SIGNATURE[1..15]);
    match file.strip_prefix(SIGNATURE) {
        _ if file.is_empty() => Err("it is empty".into()),
        _ if file.len() > LARGEST => {
            Err(format!("it is larger than the limit of {} MiB", LARGEST >> 20))
        }
        Some([VERSION, rest @ ..]) => Ok(rest),
        Some([version, ..]) => Err(format!(
            "it has version {version} of the format, and this Runaway reads version {VERSION}; update Runaway"
        )),
        _ if SIGNATURE.starts_with(file) => Ok(&[]),
        _ if is_mangled() => Err(
            "it is damaged, as if it had been saved or sent as text; get it again as a binary file"
                .into(),
        ),
        _ => Err("it is not a recording of Runaway".into()),
    }
}
