//! The pictures that the layers of an `.aseprite` file give.

use crate::aseprite_writer::*;
use crate::stage::*;

fn picture(header: Header, chunks: Vec<Chunk>) -> Vec<Rgba> {
    only(frames_of(&header.with(&[chunks])))
}

/// Two rows of pixels, the second on this layer.
fn blended(top: LayerChunk, below: &[Rgba], above: &[Rgba]) -> Vec<Rgba> {
    let chunks = vec![layer(LAYER), layer(top), on(0).row(below), on(1).row(above)];
    picture(canvas(below.len() as u16, 1), chunks)
}

#[test]
fn a_cel_lies_at_its_place_and_is_cut_by_the_canvas() {
    let square = [RED, GREEN, BLUE, RED];
    let cel = |at| Cel { at, ..on(0) }.raw([2, 2], square.as_flattened());
    let placed = |at| picture(canvas(2, 2), vec![layer(LAYER), cel(at)]);
    assert_eq!(placed([-1, 1]), [CLEAR, CLEAR, GREEN, CLEAR]);
    assert_eq!(placed([1, -1]), [CLEAR, BLUE, CLEAR, CLEAR]);
    assert_eq!(placed([i16::MAX, i16::MIN]), [CLEAR; 4]);
}

#[test]
fn the_opacities_of_a_layer_and_its_cel_multiply() {
    let chunks =
        vec![layer(LayerChunk { opacity: 51, ..LAYER }), Cel { opacity: 85, ..on(0) }.row(&[RED])];
    assert_eq!(picture(canvas(1, 1), chunks.clone()), [[255, 0, 0, 255 / 5 / 3]]);
    let older = Header { flags: 0, ..canvas(1, 1) };
    assert_eq!(picture(older, chunks), [[255, 0, 0, 85]], "its layers have no opacity");
    let fifth = LayerChunk { opacity: 51, ..LAYER };
    assert_eq!(blended(fifth, &[RED], &[BLUE]), [[204, 0, 51, 255]]);
}

#[test]
fn each_blend_mode_of_single_channels_follows_its_formula() {
    fn hard_light(b: f32, s: f32) -> f32 {
        if s < 0.5 { 2.0 * b * s } else { 1.0 - 2.0 * (1.0 - b) * (1.0 - s) }
    }
    fn soft_light(b: f32, s: f32) -> f32 {
        let d = if b <= 0.25 { ((16.0 * b - 12.0) * b + 4.0) * b } else { b.sqrt() };
        if s <= 0.5 { b - (1.0 - 2.0 * s) * b * (1.0 - b) } else { b + (2.0 * s - 1.0) * (d - b) }
    }
    type Formula = fn(f32, f32) -> f32;
    let formulas: [(u16, Formula); 15] = [
        (0, |_, s| s),
        (1, |b, s| b * s),
        (2, |b, s| b + s - b * s),
        (3, |b, s| hard_light(s, b)),
        (4, f32::min),
        (5, f32::max),
        (6, |b, s| if b == 0.0 { 0.0 } else { b / (1.0 - s) }),
        (7, |b, s| if b == 1.0 { 1.0 } else { 1.0 - (1.0 - b) / s }),
        (8, hard_light),
        (9, soft_light),
        (10, |b, s| (b - s).abs()),
        (11, |b, s| b + s - 2.0 * b * s),
        (16, |b, s| b + s),
        (17, |b, s| b - s),
        (18, |b, s| if b == 0.0 { 0.0 } else { b / s }),
    ];
    let levels = [0, 30, 100, 127, 128, 200, 255];
    let below: Vec<Rgba> = levels.iter().flat_map(|&b| levels.map(|s| [b, s, b, 255])).collect();
    let above: Vec<Rgba> = below.iter().map(|&[b, s, ..]| [s, b, b, 255]).collect();
    for (blend, formula) in formulas {
        let found = blended(LayerChunk { blend, ..LAYER }, &below, &above);
        for (at, &found) in found.as_flattened().iter().enumerate().filter(|(at, _)| at % 4 != 3) {
            let [b, s] = [&below, &above].map(|row| f32::from(row.as_flattened()[at]) / 255.0);
            let expected = formula(b, s).clamp(0.0, 1.0) * 255.0;
            assert!((f32::from(found) - expected).abs() <= 1.0, "mode {blend}: {b}, {s}: {found}");
        }
    }
}

#[test]
fn the_blend_modes_of_whole_colours_swap_hue_saturation_and_luminosity() {
    // Their luminosities are 109.5 and 120.2, and their saturations 100 and 60.
    let (below, above) = ([150, 100, 50, 255], [90, 130, 150, 255]);
    let expected = [
        // (0, 66.7, 100) has the luminosity 50.3, and (60, 30, 0) has 35.7.
        (12, [59, 125, 159, 255]),
        (13, [133, 103, 73, 255]),
        (14, [79, 119, 139, 255]),
        (15, [160, 110, 60, 255]),
    ];
    for (blend, color) in expected {
        assert_eq!(blended(LayerChunk { blend, ..LAYER }, &[below], &[above]), [color], "{blend}");
    }
}

#[test]
fn a_blend_mode_fades_into_the_normal_one_where_little_is_below() {
    let multiply = LayerChunk { blend: 1, ..LAYER };
    let found = blended(multiply, &[CLEAR, [255, 0, 0, 51]], &[BLUE, BLUE]);
    // Twice, a fifth of the way from blue to black.
    assert_eq!(found, [BLUE, [0, 0, (255.0 * 0.8 * 0.8) as u8, 255]]);
}

#[test]
fn a_z_index_moves_a_cel_among_the_layers() {
    let front = |z_indices: [i16; 3]| {
        let mut chunks = vec![layer(LAYER); 3];
        for (number, (z_index, color)) in (0..).zip(z_indices.into_iter().zip([RED, GREEN, BLUE])) {
            chunks.push(Cel { z_index, ..on(number) }.row(&[color]));
        }
        only(picture(canvas(1, 1), chunks))
    };
    assert_eq!([[1, 0, 0], [2, 0, 0], [0, 0, -1]].map(front), [BLUE, RED, GREEN]);
}

#[test]
fn a_group_is_flattened_alone_only_if_the_file_says_so() {
    let inner = || layer(LayerChunk { depth: 1, ..LAYER });
    let group = layer(LayerChunk { opacity: 51, ..GROUP });
    let cels = [on(0).row(&[RED]), on(2).row(&[GREEN]), on(3).row(&[BLUE])];
    let chunks = [&[layer(LAYER), group, inner(), inner()][..], &cels].concat();
    assert_eq!(picture(canvas(1, 1), chunks.clone()), [BLUE]);
    assert_eq!(picture(Header { flags: 3, ..canvas(1, 1) }, chunks), [[204, 0, 51, 255]]);
}

#[test]
fn a_path_chooses_layers_and_otherwise_the_visible_ones_are_shown() {
    let layers = [
        LayerChunk { name: "Body", ..LAYER },
        LayerChunk { name: "Sketch", flags: 65, ..LAYER },
        LayerChunk { name: "Arms", ..GROUP },
        LayerChunk { name: "Left", depth: 1, ..LAYER },
        LayerChunk { name: "Old", depth: 1, flags: 0, ..LAYER },
        LayerChunk { name: "Legs", flags: 0, ..GROUP },
        LayerChunk { name: "Left", depth: 1, ..LAYER },
        LayerChunk { name: "Hat, café", ..LAYER },
    ];
    let mut chunks = layers.map(layer).to_vec();
    chunks.extend([0, 1, 3, 4, 6, 7].map(|at| Cel { at: [at as i16, 0], ..on(at) }.row(&[RED])));
    let mut assets = assets_with(&canvas(8, 1).with(&[chunks]));
    let cases: [(&str, &[usize]); 9] = [
        ("", &[0, 3, 7]),
        ("#Body", &[0]),
        ("#Arms", &[3]),
        ("#Left", &[3, 6]),
        ("#Legs/Left, Old", &[4, 6]),
        ("#Legs", &[6]),
        ("#-Arms", &[0, 7]),
        ("#Body,Arms,-Arms/Left", &[0]),
        ("#Hat, café", &[7]),
    ];
    for (choice, expected) in cases {
        let pixels = only(frames_in(&mut assets, &format!("hero.aseprite{choice}")));
        assert_eq!((0..8).filter(|&x| pixels[x] == RED).collect::<Vec<_>>(), expected, "{choice}");
    }
    assets.load::<Atlas>("hero.aseprite#Bdy");
    assert_mentions(&only(assets.errors()).to_string(), &["hero.aseprite", "`Bdy`", "`Body`"]);
}

#[test]
fn a_linked_cel_shows_the_pixels_of_an_earlier_frame() {
    let frames = [
        vec![layer(LAYER), on(0).row(&[RED])],
        vec![on(0).row(&[GREEN])],
        vec![],
        vec![on(0).linked_to(1)],
        vec![on(0).linked_to(0)],
    ];
    assert_eq!(frames_of(&canvas(1, 1).with(&frames)), [[RED], [GREEN], [CLEAR], [GREEN], [RED]]);
}

#[test]
fn grey_pixels_have_a_value_and_an_alpha() {
    let chunks = vec![layer(LAYER), on(0).image([2, 1], &[10, 255, 200, 7])];
    let found = picture(Header { depth: 16, ..canvas(2, 1) }, chunks);
    assert_eq!(found, [[10, 10, 10, 255], [200, 200, 200, 7]]);
}

#[test]
fn indexed_pixels_use_their_frames_palette_and_one_index_is_clear_except_on_the_background() {
    let indexed = |flags| {
        let cel = on(0).image([2, 1], &[0, 1]);
        let first = vec![palette(0, &[RED, GREEN]), layer(LayerChunk { flags, ..LAYER }), cel];
        let second = vec![palette(0, &[BLUE]), on(0).linked_to(0)];
        frames_of(&Header { depth: 8, transparent: 1, ..canvas(2, 1) }.with(&[first, second]))
    };
    assert_eq!(indexed(1), [[RED, CLEAR], [BLUE, CLEAR]]);
    assert_eq!(indexed(9), [[RED, GREEN], [BLUE, GREEN]]);
}

#[test]
fn the_old_kinds_of_palette_are_read() {
    for (kind, most) in [(0x0004, 255), (0x0011, 63)] {
        let second_is_green = block(kind, &[&[1, 0, 1, 1, 0, most, 0]]);
        let chunks = vec![second_is_green, layer(LAYER), on(0).image([1, 1], &[1])];
        assert_eq!(picture(Header { depth: 8, ..canvas(1, 1) }, chunks), [GREEN]);
    }
}

#[test]
fn a_tile_map_layer_draws_its_tiles_flipped() {
    let (x, y, diagonal) = (1 << 31, 1 << 30, 1 << 29);
    let shown = |tile: u32| {
        let tiles = tileset(&[[CLEAR; 4], [RED, GREEN, BLUE, CLEAR]]);
        let cel = Cel { at: [-2, 0], ..on(0) }.tiles(&[0, tile]);
        picture(canvas(2, 2), vec![tiles, layer(LayerChunk { kind: 2, ..LAYER }), cel])
    };
    assert_eq!(shown(1), [RED, GREEN, BLUE, CLEAR]);
    assert_eq!(shown(1 | x), [GREEN, RED, CLEAR, BLUE]);
    assert_eq!(shown(1 | y), [BLUE, CLEAR, RED, GREEN]);
    assert_eq!(shown(1 | diagonal), [RED, BLUE, GREEN, CLEAR]);
    assert_eq!(shown(1 | diagonal | x), [BLUE, RED, CLEAR, GREEN], "a quarter turn clockwise");
    assert_eq!([shown(0), shown(2)], [[CLEAR; 4]; 2]);
}

#[test]
fn frames_that_do_not_fit_one_sheet_go_on_several() {
    // A sheet is 4,096 pixels wide and high, so it holds 4,096 of these.
    let mut frames = vec![vec![]; 4097];
    frames[0] = vec![layer(LAYER)];
    frames[4096] = vec![on(0).row(&[RED])];
    let mut assets = assets_with(&canvas(2049, 1).with(&frames));
    let atlas = assets.get_or_load::<Atlas>("hero.aseprite").unwrap();
    let [first, last] = [0, 4096].map(|index| atlas.frames()[index].image);
    assert_eq!(assets.get(first).unwrap().size(), uvec2(2049, 4096));
    assert_eq!(assets.get(last).unwrap().pixels()[..2], [RED, CLEAR]);
}
