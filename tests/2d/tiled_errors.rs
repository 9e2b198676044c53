//! Broken and hostile files of Tiled.

use runaway::maps::*;

use crate::stage::*;
use crate::support::assert_mentions;
use crate::tiled::{STONE, layer_of, map_with, project};

/// Loads the first file, which must fail with these words.
#[track_caller]
fn assert_refused(name: &str, files: &[(&str, &str)], words: &[&str]) {
    let mut game = game_in(&project(name, files));
    let error = game.world_mut().load_map(files[0].0).map(drop).unwrap_err();
    assert_mentions(&error.to_string(), words);
}

fn packed(compression: &str, size: &str, base64: &str) -> String {
    format!(
        r#"<layer {size}><data encoding="base64" compression="{compression}">{base64}</data></layer>"#
    )
}

#[test]
fn a_fault_in_xml_is_told_with_its_line_and_its_fix() {
    let size = r#"width="3" height="2""#;
    for (contents, words) in [
        (layer_of("1,2,3,4,5"), &["`Ground`", "5 tiles, too few for 3×2"][..]),
        (layer_of("1,2,3,4,5,6,7"), &["too many tiles"]),
        (layer_of("1,2,,4,5,6"), &["not a tile's number"]),
        (layer_of("1,2,3x,4,5,6"), &["`3x`"]),
        (layer_of("1,2,4294967297,4,5,6"), &["`4294967297`"]),
        (layer_of("1,2,3,4,9,6"), &["cell (1, 1)", "tile 9", "add its tileset"]),
        (packed("lzma", size, "AAAA"), &["`lzma`", "`zstd`"]),
        (packed("zlib", size, "AAAA"), &["cannot be unpacked"]),
        (packed("", size, "A?AA"), &["not Base64"]),
        (r#"<group opacity="half"/>"#.into(), &["`opacity` is `half`", "a number"]),
        (r#"<objectgroup><object x="NaN"/></objectgroup>"#.into(), &["`x` is `NaN`"]),
        (r#"<objectgroup><object gid="99"/></objectgroup>"#.into(), &["tile 99"]),
        (r#"<tileset firstgid="9" source="lost.tsx"/>"#.into(), &["`lost.tsx`", "no such file"]),
        (r#"<tileset firstgid="9" source="crate.tx"/>"#.into(), &["a template, not a tileset"]),
        (
            r#"<properties><property name="lives" type="int" value="1.5"/></properties>"#.into(),
            &["`lives` is `1.5`", "a whole number"],
        ),
    ] {
        let text = map_with("", &format!("{STONE}\n\n{contents}"));
        assert_refused("xml", &[("map.tmx", &text)], &[&["map.tmx:3:"], words].concat());
    }
    assert_refused(
        "xml",
        &[("map.tmx", "<map>\n<layer></map>")],
        &["map.tmx", "XML is broken", "2:8"],
    );
}

#[test]
fn a_fault_in_json_is_told_with_its_layer_and_its_object() {
    let text = r#"{ "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "layers": [{ "type": "objectgroup", "name": "Things", "objects": [{ "id": 12, "x": "left" }] }] }"#;
    assert_refused(
        "json",
        &[("map.tmj", text)],
        &["map.tmj, layer `Things`, object 12: `x` is `left`"],
    );
    assert_refused("json", &[("map.tmj", &text[..100])], &["JSON is broken", "line 2"]);
    assert_refused("json", &[("map.json", r#"{ "frames": [] }"#)], &["not a map of Tiled"]);
    assert_refused("json", &[("map.json", crate::ldtk::CASTLE)], &["of LDtk", "`.ldtk`"]);
}

#[test]
fn packed_data_is_unpacked_no_further_than_its_layer_reaches() {
    // 40,000 zeros, cut off before their end, which a reader that went on would find fault with.
    let zeros = "eNrtwTEBAAAAwqD1T+1lC6AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA";
    let text = map_with("", &packed("zlib", r#"width="3" height="2""#, zeros));
    assert_refused("bomb", &[("map.tmx", &text)], &["too many tiles for 3×2"]);
}

#[test]
fn a_huge_size_is_refused_before_anything_is_unpacked() {
    for (size, words) in [
        (r#"width="2147483648" height="1""#, "from 0 to 1048576"),
        (r#"width="1000000" height="1000000""#, "268435456 cells"),
    ] {
        assert_refused(
            "huge",
            &[("map.tmx", &map_with("", &packed("zlib", size, "AAAA")))],
            &[words],
        );
    }
}

#[test]
fn no_file_can_include_itself() {
    let text = map_with("", r#"<objectgroup><object template="self.tx"/></objectgroup>"#);
    let template = r#"<template><object template="self.tx"/></template>"#;
    assert_refused(
        "circle",
        &[("map.tmx", &text), ("self.tx", template)],
        &["self.tx:1:11", "cannot name a template"],
    );
    let world = r#"{ "maps": [{ "fileName": "a.world" }] }"#;
    assert_refused("circle", &[("a.world", world)], &["a world, not a map"]);
    let text = map_with("", r#"<tileset firstgid="1" source="map.tmx"/>"#);
    assert_refused("circle", &[("map.tmx", &text)], &["a map, not a tileset"]);
}

#[test]
fn deep_nesting_and_entities_are_refused() {
    let groups = map_with("", &("<group>".repeat(20_000) + &"</group>".repeat(20_000)));
    assert_refused("deep", &[("map.tmx", &groups)], &["more than 64 deep"]);
    assert_refused(
        "deep",
        &[("map.tmj", &r#"{"layers":["#.repeat(20_000))],
        &["more than 64 deep"],
    );
    let entities = r#"<!DOCTYPE map [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><map class="&b;"/>"#;
    assert_refused("deep", &[("map.tmx", entities)], &["entities"]);
}

#[test]
fn a_large_template_cannot_be_used_until_memory_is_full() {
    let template = format!(r#"<template><object notes="{}"/></template>"#, "a".repeat(1 << 17));
    let objects = r#"<object template="big.tx"/>"#.repeat(1 << 11);
    let text = map_with("", &format!("<objectgroup>{objects}</objectgroup>"));
    assert_refused("copies", &[("map.tmx", &text), ("big.tx", &template)], &["256 MiB"]);
}
