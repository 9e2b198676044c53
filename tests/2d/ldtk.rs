//! Projects of LDtk: their levels, files and errors. Each test edits a copy of one small project.

use std::fs;
use std::path::PathBuf;

use runaway::maps::*;

use crate::stage::*;

pub const CASTLE: &str = include_str!("../fixtures/ldtk/castle.ldtk");
pub const PATH: &str = "maps/castle.ldtk";

/// Each edit replaces the first place that has its text.
#[track_caller]
pub fn edited(edits: &[(&str, &str)]) -> String {
    let mut text = CASTLE.to_string();
    for (old, new) in edits {
        assert!(text.contains(old), "the project has no `{old}`");
        text = text.replacen(old, new, 1);
    }
    text
}

pub fn folder_with(name: &str, project: &str) -> PathBuf {
    let folder = folder(&format!("ldtk-{name}"), &[(PATH, project.as_bytes())]);
    Image::filled(64, 32, Color::WHITE).save(folder.join("maps/tiles.png")).unwrap();
    folder
}

pub fn load(name: &str, edits: &[(&str, &str)]) -> (Headless, Loaded) {
    let mut game = game_in(&folder_with(name, &edited(edits)));
    let map = game.world_mut().load_map(PATH).unwrap();
    (game, map)
}

pub fn file_of(game: &mut Headless) -> MapFile {
    game.assets().get_or_load::<MapFile>(PATH).unwrap().clone()
}

fn rooms_of(name: &str, project: &str) -> Vec<MapRoom> {
    file_of(&mut game_in(&folder_with(name, project))).rooms().to_vec()
}

fn error_in(folder: PathBuf) -> String {
    let mut game = game_in(&folder);
    let before = game.world().entities().len();
    let error = game.world_mut().load_map(PATH).unwrap_err().to_string();
    assert_eq!(game.world().entities().len(), before);
    assert_mentions(&error, &[PATH]);
    error
}

/// A level of 32×16 pixels, with these keys too.
fn level(name: &str, keys: &str) -> String {
    format!(r#"{{"identifier": "{name}", "iid": "{name}", "pxWid": 32, "pxHei": 16, {keys}}}"#)
}

fn project_of_files(paths: [&str; 2]) -> String {
    let [a, b] = [("A", paths[0]), ("B", paths[1])].map(|(name, path)| {
        level(name, &format!(r#""layerInstances": null, "externalRelPath": "{path}""#))
    });
    format!(r#"{{"worldLayout": "Free", "defs": {{}}, "levels": [{a}, {b}]}}"#)
}

#[test]
fn levels_of_a_free_or_grid_layout_keep_their_places_and_neighbors() {
    for layout in ["Free", "GridVania"] {
        let rooms = rooms_of("free", &edited(&[("Free", layout)]));
        assert_rect(rooms[0].bounds, [0.0, 0.0, 48.0, 32.0]);
        assert_rect(rooms[1].bounds, [48.0, -16.0, 32.0, 48.0]);
        assert_eq!([&rooms[0].neighbors, &rooms[1].neighbors], [&["Tower"], &["Hall"]]);
    }
}

#[test]
fn levels_of_a_linear_layout_lie_edge_to_edge_with_those_beside_them_as_neighbors() {
    let keys = r#""worldX": -1, "worldY": -1, "layerInstances": []"#;
    let levels = ["A", "B", "C"].map(|name| level(name, keys)).join(",");
    for (layout, x, y) in [("LinearHorizontal", 64.0, 0.0), ("LinearVertical", 0.0, 32.0)] {
        let project =
            format!(r#"{{"worldLayout": "{layout}", "defs": {{}}, "levels": [{levels}]}}"#);
        let rooms = rooms_of("linear", &project);
        assert_rect(rooms[0].bounds, [0.0, 0.0, 32.0, 16.0]);
        assert_rect(rooms[2].bounds, [x, y, 32.0, 16.0]);
        assert_eq!(rooms[1].neighbors, ["A", "C"]);
    }
}

#[test]
fn the_rooms_around_a_point_are_all_of_one_depth() {
    let all = [("House", 0, 0), ("Yard", 32, 0), ("Cellar", 0, -1), ("Tunnel", 32, -1)];
    let levels = all.map(|(name, x, depth)| {
        let others = all.iter().filter(|other| other.0 != name);
        let others: Vec<_> = others.map(|it| format!(r#"{{"levelIid": "{}"}}"#, it.0)).collect();
        let place = format!(r#""worldX": {x}, "worldY": 0, "worldDepth": {depth}"#);
        level(
            name,
            &format!(r#"{place}, "layerInstances": [], "__neighbours": [{}]"#, others.join(",")),
        )
    });
    let project =
        format!(r#"{{"worldLayout": "Free", "defs": {{}}, "levels": [{}]}}"#, levels.join(","));
    let folder = folder_with("depths", &project);
    let rooms_at = |game: &mut Headless, x| {
        game.world_mut().load_rooms_around(PATH, vec2(x, 8.0)).unwrap();
        sorted(game.world().view::<&MapRoom>().iter().map(|room| room.name.clone()))
    };
    assert_eq!(rooms_at(&mut game_in(&folder), 8.0), ["House", "Yard"]);

    let mut below = game_in(&folder);
    below.world_mut().load_map(&format!("{PATH}#Cellar")).unwrap();
    for x in [8.0, 40.0] {
        assert_eq!(rooms_at(&mut below, x), ["Cellar", "Tunnel"]);
    }
}

#[test]
fn several_worlds_lie_apart_and_their_names_come_before_their_levels() {
    let start = level("Start", r#""worldX": -8, "worldY": 5, "layerInstances": []"#);
    let [day, night] = ["Day", "Night"].map(|name| {
        format!(r#"{{"identifier": "{name}", "worldLayout": "Free", "levels": [{start}]}}"#)
    });
    let project = format!(
        r#"{{"worldLayout": null, "defs": {{}}, "levels": [], "worlds": [{day}, {night}]}}"#
    );
    let mut game = game_in(&folder_with("worlds", &project));
    assert_rect(file_of(&mut game).rooms()[0].bounds, [-8.0, 5.0, 32.0, 16.0]);
    game.world_mut().load_map("maps/castle.ldtk#Night/Start").unwrap();
    let room = only(game.world().view::<&MapRoom>().iter().cloned());
    assert_rect(room.bounds, [24.0 + 4096.0, 5.0, 32.0, 16.0]);
}

#[test]
fn deeper_levels_come_first_and_each_knows_its_depth() {
    let (mut game, map) = load("depth", &[(r#""worldDepth": 0"#, r#""worldDepth": 2"#)]);
    assert_eq!(file_of(&mut game).rooms()[0].name, "Tower");
    let hall = game.world().get::<Properties>(map.get("Hall").unwrap()).unwrap();
    assert_eq!(hall.int("depth"), Some(2));
}

#[test]
fn a_level_in_a_file_of_its_own_is_read_again_when_that_changes() {
    let folder = folder_with("files", &project_of_files(["castle/A.ldtkl", "castle/B.ldtkl"]));
    fs::create_dir(folder.join("maps/castle")).unwrap();
    let save = |name: &str, x: i32| {
        let text = level(name, &format!(r#""worldX": {x}, "layerInstances": []"#));
        fs::write(folder.join(format!("maps/castle/{name}.ldtkl")), text).unwrap();
    };
    save("A", 0);
    save("B", 32);
    let mut game = game_in(&folder);
    assert_eq!(file_of(&mut game).rooms()[1].bounds.x, 32.0);
    save("B", 320);
    game.assets().reload_changed();
    assert_eq!(file_of(&mut game).rooms()[1].bounds.x, 320.0);
}

#[test]
fn every_level_file_is_asked_for_before_a_missing_one_fails_the_project() {
    let mut game = game_in(&folder_with("missing", &project_of_files(["A.ldtkl", "B.ldtkl"])));
    let error = game.world_mut().load_map(PATH).unwrap_err().to_string();
    assert_mentions(&error, &[PATH, "level `A`", "maps/A.ldtkl", "no such file"]);
    assert!(game.assets().errors().iter().any(|error| error.path == "maps/B.ldtkl"));
}

#[test]
fn a_level_file_cannot_be_the_project_name_itself_or_serve_twice() {
    let names_itself = level("A", r#""layerInstances": null, "externalRelPath": "A.ldtkl""#);
    let sound = level("B", r#""layerInstances": []"#);
    for (paths, words) in [
        (["castle.ldtk", "B.ldtkl"], "the project itself"),
        (["A.ldtkl", "B.ldtkl"], "another file"),
        (["B.ldtkl", "B.ldtkl"], "another level"),
    ] {
        let folder = folder_with("loops", &project_of_files(paths));
        fs::write(folder.join("maps/A.ldtkl"), &names_itself).unwrap();
        fs::write(folder.join("maps/B.ldtkl"), &sound).unwrap();
        assert_mentions(&error_in(folder), &[words]);
    }
}

#[test]
fn a_broken_project_is_refused_with_the_place_and_the_cause() {
    let deep = "[".repeat(100_000);
    let cases: [(&str, &str, &[&str]); 13] = [
        (r#""pxWid": 48"#, r#""pxWid": 2147483648"#, &["2147483648", "16777216", "line"]),
        (r#""pxWid": 48"#, r#""pxWid": NaN"#, &["NaN", "line"]),
        (r#""pxWid": 48"#, r#""pxWid": 0"#, &["level `Hall`", "0×32"]),
        (r#""pxWid": 48"#, r#""pxWid" 48"#, &["line 37"]),
        (r#""1.5.3""#, &deep, &["64 deep"]),
        ("[0, 2, 0, 1, 1, 3]", "[0, 2]", &["level `Hall`, layer `Ground`", "3×2", "2 values"]),
        ("[0, 2, 0,", "[0, 2147483648, 0,", &["layer `Ground`", "2147483648"]),
        (r#""t": 5"#, r#""t": 5.5"#, &["5.5", "whole", "line"]),
        (r#""__gridSize": 16"#, r#""__gridSize": 0"#, &["layer `Things`", "grid size"]),
        (r#""tileGridSize": 16"#, r#""tileGridSize": 0"#, &["tileset `Stone`", "grid size"]),
        (r#""defUid": 10"#, r#""defUid": 99"#, &["entity `Player` at (24, 32)", "uid 99"]),
        (r#""__value": 3"#, r#""__value": "3""#, &["field `lives`", "`Int`"]),
        (r#""Tower""#, r#""Hall""#, &["two levels", "`Hall`"]),
    ];
    for (old, new, words) in cases {
        assert_mentions(&error_in(folder_with("broken", &edited(&[(old, new)]))), words);
    }
}

#[test]
fn a_project_from_before_the_first_version_asks_to_be_saved_again() {
    let project = edited(&[("1.5.3", "0.9.3"), (r#""iid": "hall","#, "")]);
    assert_mentions(&error_in(folder_with("old", &project)), &["0.9.3", "1.0 or later"]);
}

#[test]
fn what_is_left_out_is_warned_of_with_its_place() {
    assert!(file_of(&mut load("warnings", &[]).0).warnings().is_empty());
    for (old, new, words) in [
        (r#""__tilesetDefUid": 20"#, r#""__tilesetDefUid": 21"#, ["`Ground`", "built into LDtk"]),
        (r#""t": 7"#, r#""t": 8"#, ["layer `Walls`", "has only 8"]),
        (r#""Tiles""#, r#""Voxels""#, ["layer `Walls`", "`Voxels`"]),
        (r#""Bool""#, r#""Curve""#, ["field `armed`", "`Curve`"]),
        ("FitInside", "Warp", ["entity `Player`", "`Warp`"]),
        (r#""entityIid": "gate""#, r#""entityIid": "x""#, ["field `goal`", "gone"]),
        (r#""iid": "player""#, r#""iid": "gate""#, ["entity `Door`", "iid"]),
        (r#""__bgPos": {"#, r#""other": {"#, ["level `Tower`", "`tiles.png`"]),
    ] {
        let file = file_of(&mut load("warnings", &[(old, new)]).0);
        assert_mentions(only(file.warnings()), &[PATH, words[0], words[1]]);
    }
}

#[test]
fn a_project_that_another_program_has_saved_reads_like_the_original() {
    let text = edited(&[(r#""t": 5"#, r#""t": 5.0"#), (r#""uid": 20"#, r#""uid": 20.0"#)]);
    let text = format!("\u{feff}// The castle\n{text}").replace('\n', "\r\n");
    let mut game = game_in(&folder_with("resaved", &text));
    game.world_mut().load_map(PATH).unwrap();
    assert_eq!(game.quads(), load("original", &[]).0.quads());
}
