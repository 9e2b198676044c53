//! Writes small TrueType fonts whose glyphs are rectangles, so that tests know every pixel.
//!
//! An em is 8 pixels, of which 7 are above the baseline, and every glyph is one em wide.
#![allow(dead_code, reason = "the window tests and each set of features use only a part")]

use runaway::prelude::*;

/// The font's units in a pixel.
const PIXEL: i32 = 128;

/// Left, bottom, width and height, in pixels from the start of the baseline.
pub type Block = [i32; 4];

/// A feature's tag, the glyphs that it replaces, and the glyph that takes their place.
pub type Rule<'a> = (&'a [u8; 4], &'a [i32], i32);

/// A font whose first character is a bar 6 pixels wide and 1 high, whose second is 2 high, and so on.
/// A space is blank.
pub fn bars(characters: &str) -> Font {
    Font::decode(&bars_file(characters, Vec::new())).unwrap()
}

/// The same, with rules for one script. A glyph's number is its height.
pub fn bars_with_rules(characters: &str, script: &[u8; 4], rules: &[Rule]) -> Font {
    Font::decode(&bars_file(characters, substitutions(script, rules))).unwrap()
}

pub fn bars_file(characters: &str, gsub: Vec<u8>) -> Vec<u8> {
    let bar = |(character, height)| match character {
        ' ' => (character, Vec::new()),
        _ => (character, vec![[0, 0, 6, height]]),
    };
    font_file(&characters.chars().zip(1..).map(bar).collect::<Vec<_>>(), gsub)
}

pub fn font_file(glyphs: &[(char, Vec<Block>)], gsub: Vec<u8>) -> Vec<u8> {
    let count = glyphs.len() as i32 + 1;
    let (mut glyf, mut loca) = (Vec::new(), longs(&[0, 0]));
    for (_, blocks) in glyphs {
        glyf.extend(outline(blocks));
        loca.extend(longs(&[glyf.len() as i32]));
    }
    let mut codes: Vec<(i32, i32)> = glyphs.iter().map(|glyph| glyph.0 as i32).zip(1..).collect();
    codes.sort();
    let mut cmap = words(&[0, 1, 3, 10, 0, 12, 12, 0]);
    cmap.extend(longs(&[4 + 12 * count, 0, count - 1]));
    cmap.extend(codes.iter().flat_map(|&(code, glyph)| longs(&[code, code, glyph])));
    let head =
        [longs(&[0x10000, 0, 0, 0x5f0f3cf5]), words(&[0, 8 * PIXEL]), vec![0; 30], words(&[1, 0])];
    let hhea = [words(&[1, 0, 7 * PIXEL, -PIXEL]), vec![0; 26], words(&[count])];
    let mut tables = vec![
        (b"GSUB", gsub),
        (b"cmap", cmap),
        (b"glyf", glyf),
        (b"head", head.concat()),
        (b"hhea", hhea.concat()),
        (b"hmtx", words(&[8 * PIXEL, 0]).repeat(count as usize)),
        (b"loca", loca),
        (b"maxp", words(&[0, 0x5000, count])),
    ];
    tables.retain(|(_, table)| !table.is_empty());
    let (mut file, mut body) = (words(&[1, 0, tables.len() as i32, 0, 0, 0]), Vec::<u8>::new());
    for (tag, table) in &tables {
        let offset = 12 + 16 * tables.len() + body.len();
        file.extend(*tag);
        file.extend(longs(&[0, offset as i32, table.len() as i32]));
        body.extend(table);
        body.resize(body.len().next_multiple_of(4), 0);
    }
    [file, body].concat()
}

fn outline(blocks: &[Block]) -> Vec<u8> {
    if blocks.is_empty() {
        return Vec::new();
    }
    let corners = |&[x, y, w, h]: &Block| [(x, y), (x, y + h), (x + w, y + h), (x + w, y)];
    let (xs, ys): (Vec<i32>, Vec<i32>) =
        blocks.iter().flat_map(corners).map(|(x, y)| (x * PIXEL, y * PIXEL)).unzip();
    let limits = [xs.iter().min(), ys.iter().min(), xs.iter().max(), ys.iter().max()];
    let steps = |places: &[i32]| {
        let before = [0].iter().chain(places);
        words(&places.iter().zip(before).map(|(place, before)| place - before).collect::<Vec<_>>())
    };
    let ends: Vec<i32> = (1..=blocks.len() as i32).map(|block| 4 * block - 1).collect();
    let header = [words(&[blocks.len() as i32]), words(&limits.map(|limit| *limit.unwrap()))];
    [header.concat(), words(&ends), words(&[0]), vec![1; xs.len()], steps(&xs), steps(&ys)].concat()
}

/// A GSUB table in which each rule is a feature with one ligature.
fn substitutions(script: &[u8; 4], rules: &[Rule]) -> Vec<u8> {
    let count = rules.len() as i32;
    let indices: Vec<i32> = (0..count).collect();
    let scripts = [words(&[1]), script.to_vec(), words(&[8, 4, 0, 0, -1, count]), words(&indices)];
    let (mut features, mut lookups, mut bodies) = (words(&[count]), words(&[count]), Vec::new());
    for (&(tag, from, to), index) in rules.iter().zip(0..) {
        features.extend(tag);
        features.extend(words(&[2 + 6 * count + 6 * index]));
        lookups.extend(words(&[2 + 2 * count + bodies.len() as i32]));
        let (lookup, subtable, coverage) = ([4, 0, 1, 8], [1, 8, 1, 14], [1, 1, from[0]]);
        let set = [1, 4, to, from.len() as i32];
        bodies.extend(words(&[&lookup[..], &subtable, &coverage, &set, &from[1..]].concat()));
    }
    features.extend(indices.iter().flat_map(|&index| words(&[0, 1, index])));
    let scripts = scripts.concat();
    let features_at = 10 + scripts.len() as i32;
    let header = words(&[1, 0, 10, features_at, features_at + features.len() as i32]);
    [header, scripts, features, lookups, bodies].concat()
}

fn words(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u16).to_be_bytes()).collect()
}

fn longs(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_be_bytes()).collect()
}

/// Text in the font named `bars`, of size 8, from its top left corner.
pub fn in_bars(string: &str) -> Text {
    Text::new(string).font("bars").size(8.0).align(Align::TopLeft)
}

/// A game at whose (100, 100) a text stands, with a font named `bars`.
pub fn game_showing(font: Font, text: Text) -> (Headless, Entity) {
    let mut game = Game::new("Text", 800, 600).headless(|_| {}).unwrap();
    game.world_mut().resource_mut::<Assets>().insert("bars", font);
    let entity = game.world_mut().spawn((Transform::at(100.0, 100.0), text));
    (game, entity)
}

/// The bars that such a game draws at size 8, line by line and from the left. Each is a digit, which
/// is its height, and a gap is a space.
pub fn read_bars(game: &mut Headless) -> Vec<String> {
    let mut lines: Vec<Vec<u8>> = Vec::new();
    for quad in game.step(0.0).unwrap().quads() {
        // A glyph has a clear border of one pixel.
        let (area, origin) = (quad.bounds(), vec2(100.0 - 1.0, 100.0 + 7.0 + 1.0));
        let cell = (vec2(area.x, area.max().y) - origin) / 8.0;
        assert!(cell == cell.round() && cell.min_element() >= 0.0, "{area:?} is off the grid");
        let (column, row) = (cell.x as usize, cell.y as usize);
        lines.resize(lines.len().max(row + 1), Vec::new());
        let line = &mut lines[row];
        line.resize(line.len().max(column + 1), b' ');
        line[column] = b'0' + area.h as u8 - 2;
    }
    lines.into_iter().map(|line| String::from_utf8(line).unwrap()).collect()
}

pub fn drawn_bars(font: Font, text: Text) -> Vec<String> {
    read_bars(&mut game_showing(font, text).0)
}

pub fn layout_in(font: Font, text: &Text) -> runaway::text::TextLayout {
    let mut assets = Assets::new();
    assets.insert("bars", font);
    text.layout(&assets)
}
