//! Checks the pages of an Ogg file.
//!
//! The decoder passes over a damaged page without a word, so the sound would jump there.

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use super::file::{CUT_SHORT, DAMAGED};

/// The fields of a page's header, by their offsets.
const FLAGS: usize = 5;
const CHECKSUM: usize = 22;
const SEGMENT_COUNT: usize = 26;
const SEGMENT_SIZES: usize = 27;

const LAST_PAGE_FLAG: u8 = 4;

/// The file's pages, without any tag that follows them.
pub(super) fn checked_pages(file: &[u8]) -> Result<&[u8], &'static str> {
    let mut rest = file;
    loop {
        let page = first_page(rest).ok_or(CUT_SHORT)?;
        let mut crc = Crc32::new(0);
        for part in [&page[..CHECKSUM], &[0; 4], &page[SEGMENT_COUNT..]] {
            crc.process_buf_bytes(part);
        }
        if page[CHECKSUM..SEGMENT_COUNT] != crc.crc().to_le_bytes() {
            return Err(DAMAGED);
        }
        rest = &rest[page.len()..];
        if page[FLAGS] & LAST_PAGE_FLAG != 0 && !rest.starts_with(b"OggS") {
            return Ok(&file[..file.len() - rest.len()]);
        }
    }
}

fn first_page(pages: &[u8]) -> Option<&[u8]> {
    let header_len = SEGMENT_SIZES + usize::from(*pages.get(SEGMENT_COUNT)?);
    let sizes = pages.get(SEGMENT_SIZES..header_len)?;
    let body_len: usize = sizes.iter().map(|&size| usize::from(size)).sum();
    pages.get(..header_len + body_len)
}
