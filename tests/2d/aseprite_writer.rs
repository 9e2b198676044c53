//! Writes small `.aseprite` files, as Aseprite's specification lays them out.

use crate::stage::*;

pub type Rgba = [u8; 4];
pub type Chunk = Vec<u8>;

pub const RED: Rgba = [255, 0, 0, 255];
pub const GREEN: Rgba = [0, 255, 0, 255];
pub const BLUE: Rgba = [0, 0, 255, 255];
pub const CLEAR: Rgba = [0; 4];

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn longs(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

/// A frame or a chunk.
pub fn block(mark: u16, parts: &[&[u8]]) -> Chunk {
    let body = parts.concat();
    [longs(&[body.len() as u32 + 6]), words(&[mark]), body].concat()
}

/// A zlib stream of one stored block.
fn zlib(bytes: &[u8]) -> Vec<u8> {
    let (mut low, mut high) = (1_u32, 0);
    for &byte in bytes {
        low = (low + u32::from(byte)) % 65521;
        high = (high + low) % 65521;
    }
    let length = bytes.len() as u16;
    [&[0x78, 1, 1], &words(&[length, !length])[..], bytes, &(high << 16 | low).to_be_bytes()]
        .concat()
}

pub struct Header {
    pub size: [u16; 2],
    pub depth: u16,
    pub flags: u32,
    pub transparent: u8,
}

pub fn canvas(width: u16, height: u16) -> Header {
    Header { size: [width, height], depth: 32, flags: 1, transparent: 0 }
}

impl Header {
    /// Frame `n` lasts 125 × (`n` % 4 + 1) ms.
    pub fn with(&self, frames: &[Vec<Chunk>]) -> Vec<u8> {
        let start = words(&[0xa5e0, frames.len() as u16, self.size[0], self.size[1], self.depth]);
        let mut file = [longs(&[0]), start, longs(&[self.flags])].concat();
        file.resize(128, 0);
        file[28] = self.transparent;
        for (number, chunks) in (0..).zip(frames) {
            let start = words(&[chunks.len() as u16, 125 * (number % 4 + 1), 0, 0, 0]);
            file.extend(block(0xf1fa, &[&start, &chunks.concat()]));
        }
        let length = longs(&[file.len() as u32]);
        file[..4].copy_from_slice(&length);
        file
    }
}

pub struct LayerChunk {
    pub name: &'static str,
    pub flags: u16,
    pub kind: u16,
    pub depth: u16,
    pub blend: u16,
    pub opacity: u8,
}

pub const LAYER: LayerChunk =
    LayerChunk { name: "Layer", flags: 1, kind: 0, depth: 0, blend: 0, opacity: 255 };
pub const GROUP: LayerChunk = LayerChunk { name: "Group", kind: 1, ..LAYER };

/// A tile map layer uses tileset 0.
pub fn layer(layer: LayerChunk) -> Chunk {
    let start = words(&[layer.flags, layer.kind, layer.depth, 0, 0, layer.blend]);
    let tileset: &[u8] = if layer.kind == 2 { &[0; 4] } else { &[] };
    block(0x2004, &[&start, &[layer.opacity, 0, 0, 0], &string(layer.name), tileset])
}

pub struct Cel {
    pub layer: u16,
    pub at: [i16; 2],
    pub opacity: u8,
    pub z_index: i16,
}

pub fn on(layer: u16) -> Cel {
    Cel { layer, at: [0, 0], opacity: 255, z_index: 0 }
}

impl Cel {
    fn chunk(&self, kind: u16, rest: &[&[u8]]) -> Chunk {
        let place = words(&[self.layer, self.at[0] as u16, self.at[1] as u16]);
        let kind = words(&[kind, self.z_index as u16]);
        block(0x2005, &[&place, &[self.opacity], &kind, &[0; 5], &rest.concat()])
    }

    pub fn image(&self, size: [u16; 2], bytes: &[u8]) -> Chunk {
        self.chunk(2, &[&words(&size), &zlib(bytes)])
    }

    pub fn row(&self, pixels: &[Rgba]) -> Chunk {
        self.image([pixels.len() as u16, 1], pixels.as_flattened())
    }

    pub fn raw(&self, size: [u16; 2], bytes: &[u8]) -> Chunk {
        self.chunk(0, &[&words(&size), bytes])
    }

    pub fn linked_to(&self, frame: u16) -> Chunk {
        self.chunk(1, &[&words(&[frame])])
    }

    /// The top three bits of a tile flip it along x, y and the diagonal.
    pub fn tiles(&self, row: &[u32]) -> Chunk {
        let masks = longs(&[(1 << 29) - 1, 1 << 31, 1 << 30, 1 << 29]);
        self.chunk(3, &[&words(&[row.len() as u16, 1, 32]), &masks, &[0; 10], &zlib(&longs(row))])
    }
}

/// Tiles of 2×2. With none, they are in another file.
pub fn tileset(tiles: &[[Rgba; 4]]) -> Chunk {
    let start = longs(&[0, if tiles.is_empty() { 5 } else { 6 }, tiles.len() as u32]);
    let data = zlib(tiles.as_flattened().as_flattened());
    let length = longs(&[data.len() as u32]);
    block(0x2023, &[&start, &words(&[2, 2]), &[0; 16], &string("tiles"), &length, &data])
}

pub fn palette(first: u32, colors: &[Rgba]) -> Chunk {
    let start = longs(&[256, first, first + colors.len() as u32 - 1, 0, 0]);
    let entries: Vec<u8> = colors.iter().flat_map(|color| [&[0, 0], &color[..]].concat()).collect();
    block(0x2019, &[&start, &entries])
}

pub fn tag(name: &str, frames: [u16; 2], direction: u8, repeat: u16) -> Chunk {
    let start = words(&[1, 0, 0, 0, 0, frames[0], frames[1]]);
    block(0x2018, &[&start, &[direction], &words(&[repeat]), &[0; 10], &string(name)])
}

/// A key is its frame and bounds, then its middle if `flags` has 1, then its pivot if it has 2.
pub fn slice(name: &str, flags: u32, keys: &[&[u32]]) -> Chunk {
    block(0x2022, &[&longs(&[keys.len() as u32, flags, 0]), &string(name), &longs(&keys.concat())])
}

/// Assets in the running test's own folder, where this is `hero.aseprite`.
pub fn assets_with(file: &[u8]) -> Assets {
    let name = std::thread::current().name().unwrap().replace(':', "-");
    Assets::in_folder(folder(&name, &[("hero.aseprite", file)]))
}

/// The pixels of each frame, in rows.
pub fn frames_in(assets: &mut Assets, path: &str) -> Vec<Vec<Rgba>> {
    let atlas = assets.load::<Atlas>(path);
    let atlas = assets.get(atlas).unwrap_or_else(|| panic!("{:?}", assets.errors()));
    let pixels_of = |frame: &runaway::AtlasFrame| {
        let (corner, size) = (frame.source.min().as_uvec2(), frame.source.size().as_uvec2());
        let sheet = assets.get(frame.image).unwrap();
        let pixel = |at| sheet.pixel(corner.x + at % size.x, corner.y + at / size.x).unwrap();
        (0..size.element_product()).map(pixel).collect()
    };
    atlas.frames().iter().map(pixels_of).collect()
}

pub fn frames_of(file: &[u8]) -> Vec<Vec<Rgba>> {
    frames_in(&mut assets_with(file), "hero.aseprite")
}
