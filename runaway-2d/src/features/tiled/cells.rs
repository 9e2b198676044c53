//! Unpacks the tiles of a layer, one row at a time, so that no more is unpacked than the layer has room for.

use std::io::{self, BufReader, Cursor, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use runaway::prelude::*;
use ruzstd::decoding::{FrameDecoder, StreamingDecoder};

use super::catalog::{Catalog, Span};
use super::node::{Node, shown};
use super::reading::Reading;
use crate::features::tilemap::TileMap;

/// The most cells along a side of a map, a layer or a chunk.
pub(super) const LONGEST_SIDE: u32 = 1 << 20;
/// No chunk starts farther from the origin.
const FARTHEST_CELL: i32 = 1 << 30;
/// What Zstandard asks every decoder to allow, however short the data is.
const USUAL_WINDOW: u64 = 8 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Compression {
    None,
    Zlib,
    Gzip,
    Zstd,
}

/// Puts the tiles of a layer in a map. It returns the first and the last cell of each chunk.
pub(super) fn fill(
    map: &mut TileMap,
    layer: &Node,
    catalog: &Catalog,
    reading: &mut Reading,
) -> Result<Vec<[IVec2; 2]>, String> {
    let Some(data) = layer.child("data") else { return Ok(Vec::new()) };
    let is_base64 = data.choice("encoding", &[("csv", false), ("base64", true)])?;
    let compressions = [
        ("none", Compression::None),
        ("zlib", Compression::Zlib),
        ("gzip", Compression::Gzip),
        ("zstd", Compression::Zstd),
    ];
    let compression = data.choice("compression", &compressions)?;
    let mut parts: Vec<_> = data.all("chunk").map(|chunk| (chunk, chunk)).collect();
    if parts.is_empty() {
        parts.push((layer, data));
    }
    let mut areas = Vec::new();
    for (area, contents) in parts {
        let start = |name| area.whole(name, -FARTHEST_CELL..=FARTHEST_CELL);
        let side = |name| area.required(name, 0..=LONGEST_SIDE);
        let first = ivec2(start("x")?.unwrap_or(0), start("y")?.unwrap_or(0));
        let size = uvec2(side("width")?, side("height")?);
        let text = contents.text.trim_ascii();
        // An empty layer of an infinite map has a size, and no data.
        if text.is_empty() && contents.gids.is_empty() {
            continue;
        }
        let cells = size.as_u64vec2().element_product();
        reading.count_cells(area, cells)?;
        let gids = if text.is_empty() {
            Gids::Listed(&contents.gids)
        } else if is_base64 {
            let bytes = unpacker(text, compression, cells * 4);
            Gids::Packed(bytes.map_err(|problem| damaged(contents, layer, problem))?, Vec::new())
        } else {
            Gids::Csv(text.as_bytes())
        };
        Part { layer, contents, first, size }.fill(map, gids, catalog, reading)?;
        areas.push([first, first + size.as_ivec2() - 1]);
    }
    Ok(areas)
}

fn damaged(contents: &Node, layer: &Node, problem: String) -> String {
    let name = shown(layer.get("name").unwrap_or_default());
    contents.error(format_args!("the data of `{name}` {problem}; save the map again in Tiled"))
}

/// A finite layer, or a chunk of an infinite one.
struct Part<'a> {
    layer: &'a Node,
    contents: &'a Node,
    first: IVec2,
    size: UVec2,
}

impl Part<'_> {
    fn fill(
        &self,
        map: &mut TileMap,
        mut gids: Gids,
        catalog: &Catalog,
        reading: &mut Reading,
    ) -> Result<(), String> {
        let (UVec2 { x: width, y: height }, mut span) = (self.size, Span::default());
        let damaged = |problem| damaged(self.contents, self.layer, problem);
        let mut row = Vec::new();
        for y in (0..height).take_while(|_| width > 0) {
            gids.read(width as usize, &mut row).map_err(damaged)?;
            if row.len() < width as usize {
                let found = y as usize * width as usize + row.len();
                return Err(damaged(format!("has {found} tiles, too few for {width}×{height}")));
            }
            let (first, blocks) = (self.first + ivec2(0, y as i32), map.block_count());
            let mut unknown = None;
            let tiles = row.iter().enumerate().map(|(x, &gid)| {
                catalog.tile(gid, &mut span).unwrap_or_else(|id| {
                    unknown.get_or_insert((x, id));
                    None
                })
            });
            map.set_row(first, tiles);
            if let Some((x, id)) = unknown {
                let (cell, name) = (first + ivec2(x as i32, 0), self.layer.string("name"));
                return Err(self.contents.error(format_args!(
                    "the cell ({}, {}) of `{}` has the tile {id}, which is in none of the map's \
                     tilesets; erase it, put the tile back, or add its tileset",
                    cell.x,
                    cell.y,
                    shown(&name)
                )));
            }
            reading.count_blocks(self.contents, map.block_count().saturating_sub(blocks))?;
        }
        gids.read(1, &mut row).map_err(damaged)?;
        if !row.is_empty() {
            return Err(damaged(format!("has too many tiles for {width}×{height}")));
        }
        Ok(())
    }
}

/// The global tile ids that have not been read yet.
enum Gids<'a> {
    Listed(&'a [u32]),
    Csv(&'a [u8]),
    /// With a buffer for the bytes of a row.
    Packed(Box<dyn Read>, Vec<u8>),
}

impl Gids<'_> {
    /// Puts the next `count` in `row`, or all that are left.
    fn read(&mut self, count: usize, row: &mut Vec<u32>) -> Result<(), String> {
        row.clear();
        match self {
            Gids::Listed(gids) => {
                let (these, rest) = gids.split_at(count.min(gids.len()));
                row.extend(these);
                *gids = rest;
            }
            Gids::Csv(text) => *text = read_csv(text, count, row)?,
            Gids::Packed(source, bytes) => {
                bytes.clear();
                source.take(count as u64 * 4).read_to_end(bytes).map_err(cannot_unpack)?;
                let (gids, rest) = bytes.as_chunks();
                if !rest.is_empty() {
                    return Err("ends in the middle of a tile".into());
                }
                row.extend(gids.iter().map(|&gid| u32::from_le_bytes(gid)));
            }
        }
        Ok(())
    }
}

/// Returns the rest of the text.
fn read_csv<'a>(mut text: &'a [u8], count: usize, row: &mut Vec<u32>) -> Result<&'a [u8], String> {
    while row.len() < count {
        let start = text.trim_ascii_start();
        if start.is_empty() {
            return Ok(start);
        }
        let mut gid = 0;
        text = start;
        while let [digit @ b'0'..=b'9', rest @ ..] = text
            && gid <= u64::from(u32::MAX)
        {
            gid = gid * 10 + u64::from(digit - b'0');
            text = rest;
        }
        let has_digits = text.len() < start.len();
        text = match (u32::try_from(gid), text) {
            (Ok(_), [b',', rest @ ..]) if has_digits => rest,
            (Ok(_), [] | [b' ' | b'\t' | b'\r' | b'\n', ..]) => {
                let rest = text.trim_ascii_start();
                rest.strip_prefix(b",").unwrap_or(rest)
            }
            _ => return Err(not_a_tile(start)),
        };
        row.push(gid as u32);
    }
    Ok(text)
}

#[cold]
fn not_a_tile(text: &[u8]) -> String {
    let word = text.split(|&byte| byte == b',' || byte == b'\n').next().unwrap_or_default();
    format!("has `{}`, which is not a tile's number", shown(&String::from_utf8_lossy(word)))
}

fn unpacker(text: &str, compression: Compression, length: u64) -> Result<Box<dyn Read>, String> {
    // Some tools break it into lines.
    let letters: String = text.split_ascii_whitespace().collect();
    let bytes = STANDARD_PAD_INDIFFERENT.decode(letters);
    let bytes = Cursor::new(bytes.map_err(|error| format!("is not Base64 ({error})"))?);
    let unpacked: Box<dyn Read> = match compression {
        Compression::None => return Ok(Box::new(bytes)),
        Compression::Zlib => Box::new(ZlibDecoder::new(bytes)),
        Compression::Gzip => Box::new(GzDecoder::new(bytes)),
        Compression::Zstd => {
            // The decoder unpacks a whole window before it gives the first byte.
            let mut decoder = FrameDecoder::new();
            decoder.set_max_window_size(length.next_power_of_two().max(USUAL_WINDOW));
            let decoder = StreamingDecoder::new_with_decoder(bytes, decoder);
            Box::new(decoder.map_err(|error| cannot_unpack(io::Error::other(error)))?)
        }
    };
    // Unpacking is quicker in long runs.
    Ok(Box::new(BufReader::with_capacity(length.clamp(4, 1 << 18) as usize, unpacked)))
}

fn cannot_unpack(error: io::Error) -> String {
    format!("cannot be unpacked ({error})")
}
