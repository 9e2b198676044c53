//! The files that a Tiled map names, and worlds of many maps.

use std::fs;

use runaway::maps::*;

use crate::stage::*;
use crate::tiled::{Opened, STONE, layer_of, map_with};

#[test]
fn each_path_leads_from_the_folder_of_the_file_that_has_it() {
    let tileset = r#"{ "tilewidth": 16, "tileheight": 16, "image": "../../tiles.png" }"#;
    let template = r#"{ "type": "template", "tileset": { "firstgid": 7, "source": "sets/a.tsj" },
        "object": { "name": "bell", "gid": 9, "properties": [{ "name": "ring", "type": "file", "value": "ring.ogg" }] } }"#;
    let text = map_with("", r#"<objectgroup><object template="../parts/bell.tj"/></objectgroup>"#);
    let files =
        [("maps/a.tmx", &*text), ("parts/bell.tj", template), ("parts/sets/a.tsj", tileset)];
    let map = Opened::new("folders", &files, "maps/a.tmx");
    let sprite = map.get::<Sprite>("bell");
    assert_eq!((sprite.image.path(), sprite.frame), ("tiles.png", 2.into()));
    assert_eq!(map.get::<Properties>("bell").text("ring"), Some("parts/ring.ogg"));
}

#[test]
fn a_transparent_colour_is_cleared_in_a_copy_that_follows_its_file() {
    let folder = crate::tiled::project("transparent", &[]);
    let mut game = game_in(&folder);
    let map = game.world_mut().load_map("cave.tmj").unwrap();
    let keyed = game.world().get::<Sprite>(map.get("Sky").unwrap()).unwrap().image;
    let assets = &mut *game.assets();
    let pixels = |assets: &Assets, image| {
        [0, 1].map(|x| assets.get::<Image>(image).unwrap().pixel(x, 0).unwrap())
    };
    assert_eq!(pixels(assets, keyed), [[0; 4], [255; 4]]);
    assert_eq!(pixels(assets, "tiles.png".into()), [[255, 0, 255, 255], [255; 4]]);

    Image::filled(64, 64, Color::MAGENTA).save(folder.join("tiles.png")).unwrap();
    assets.reload_changed();
    assert_eq!(pixels(assets, keyed), [[0; 4]; 2]);
}

#[test]
fn a_world_is_read_again_when_a_template_of_one_of_its_maps_changes() {
    let folder = crate::tiled::project("reload", &[]);
    let mut assets = Assets::in_folder(&folder);
    let world = assets.load::<MapFile>("caves.world");
    assert!(assets.get(world).unwrap().warnings().is_empty());
    fs::write(folder.join("crate.tx"), r#"<template><object><text bold="1"/></object></template>"#)
        .unwrap();
    assets.reload_changed();
    assert!(only(assets.get(world).unwrap().warnings()).starts_with("crate.tx:1:19: `bold`"));
}

#[test]
fn a_missing_image_does_not_fail_the_map() {
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="lost.png"/></tileset>"#;
    let mut map =
        Opened::of_text("lost", &map_with("", &format!("{tileset}{}", layer_of("1,2,3,4,5,6"))));
    assert_eq!(map.cells("Ground")[5], Some(Tile::new(5)));
    assert_eq!(only(map.game.assets().errors()).path, "lost.png");
}

#[test]
fn a_file_with_a_byte_order_mark_crlf_and_comments_reads_like_a_clean_one() {
    let layer = layer_of("\r\n1, 2, 3,<!-- the floor -->\r\n4, 5, 6,\r\n");
    let text = format!(
        "\u{feff}\r\n<?xml version=\"1.0\"?>\r\n{}",
        map_with("", &format!("{STONE}{layer}"))
    );
    let map = Opened::of_text("unclean", &text);
    assert_eq!(map.cells("Ground"), [0, 1, 2, 3, 4, 5].map(|index| Some(Tile::new(index))));
}

#[test]
fn a_worlds_maps_are_rooms_whose_references_stay_within_them() {
    let mut world = Opened::new("world", &[], "caves.world");
    let file = world.file("caves.world");
    let rooms =
        file.rooms().iter().map(|room| (&*room.name, room.bounds.min(), room.neighbors.join(" ")));
    let expected = [
        ("cave", vec2(0.0, 0.0), "cave-2".into()),
        ("cave-2", vec2(48.0, 16.0), "cave".into()),
        ("packed", vec2(-500.0, 0.0), String::new()),
    ];
    assert_eq!(rooms.collect::<Vec<_>>(), expected);
    assert_eq!(world.position("cave-2/spot"), vec2(51.0, 20.0));
    assert_eq!(world.get::<Properties>("cave-2/box").entity("goal"), world.map.get("cave-2/spot"));
}

#[test]
fn a_pattern_places_maps_by_the_numbers_in_their_names() {
    let world = r#"{ "patterns": [{ "regexp": "at_(-?\\d+)_(\\d+)\\.tmx", "multiplierX": 96, "multiplierY": 32, "offsetY": 5 }] }"#;
    let map = map_with("", "");
    let files =
        [("a.world", world), ("at_-1_0.tmx", &map), ("at_2_3.tmx", &map), ("at_2_3.tmx.bak", "")];
    let file = Opened::new("pattern", &files, "a.world").file("a.world");
    let corners: Vec<_> = file.rooms().iter().map(|room| room.bounds.min()).collect();
    assert_eq!(corners, [vec2(-96.0, 5.0), vec2(192.0, 101.0)]);
}

#[test]
fn what_is_not_supported_is_told_once_with_its_place() {
    let text = map_with("", "\n<group mode=\"overlay\"/><group mode=\"overlay\"/>\n <hologram/>");
    let file = Opened::of_text("warnings", &text).file("map.tmx");
    let [blend, layer] = file.warnings() else { panic!("{:?}", file.warnings()) };
    crate::support::assert_mentions(blend, &["map.tmx:2:1", "`overlay`", "1 more"]);
    crate::support::assert_mentions(layer, &["map.tmx:3:2", "`hologram`"]);
}
