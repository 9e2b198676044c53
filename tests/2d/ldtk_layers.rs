//! What the layers and entities of an LDtk project become.

use runaway::maps::*;

use crate::aseprite_writer::{LAYER, canvas, layer, on};
use crate::ldtk::*;
use crate::stage::*;

const WALL_TILES: &str = r#"[{ "px": [16, 32], "t": 7 }]"#;

#[track_caller]
fn part<T: Component + Clone>((game, map): &(Headless, Loaded), name: &str) -> T {
    game.world().get::<T>(map.get(name).unwrap()).unwrap().clone()
}

fn drawn((game, map): &mut (Headless, Loaded), name: &str) -> Vec<DrawnQuad> {
    let entity = Some(map.get(name).unwrap());
    game.quads().into_iter().filter(|quad| quad.entity == entity).collect()
}

#[test]
fn an_int_grid_is_a_map_of_its_values_that_draws_nothing() {
    let mut castle = load("values", &[]);
    let ground: TileMap = part(&castle, "Ground");
    let values: Vec<_> = ground.tiles().map(|(cell, it)| (cell.x, cell.y, it.index())).collect();
    assert_eq!(values, [(1, 0, 2), (0, 1, 1), (1, 1, 1), (2, 1, 3)]);
    let water = ground.kind_at(ivec2(2, 1)).unwrap();
    assert_eq!(water.class, "water");
    assert_eq!(water.properties.text("group"), Some("liquids"));
    assert_eq!(water.properties.color("color"), Some(Color::BLUE));
    assert!(drawn(&mut castle, "Ground").is_empty());
}

#[test]
fn auto_tiles_keep_their_flips_opacity_and_offsets() {
    let tiles: TileMap = part(&load("auto", &[]), "Ground tiles");
    assert_eq!(only(tiles.tiles()), (ivec2(0, 1), Tile::new(5).flip_x()));
    let faint = Tile::new(6).flip_y().tinted(Color::WHITE.with_alpha(0.2));
    assert_eq!(only(tiles.stacked_tiles()), (ivec2(1, 1), faint, vec2(4.0, 0.0)));
}

#[test]
fn a_tile_has_its_enum_tags_and_its_custom_data() {
    let tiles: TileMap = part(&load("tags", &[]), "Walls");
    let ladder = tiles.tileset().kind(5).unwrap();
    let tags = ["Ladder", "Wood"].map(|tag| Property::Text(tag.into()));
    assert_eq!(ladder.class, "Ladder");
    assert_eq!(ladder.properties.list("tags"), Some(&tags[..]));
    assert_eq!(ladder.properties.text("data"), Some("creaks"));
}

#[test]
fn tiles_that_overlap_are_drawn_in_the_order_of_the_file() {
    let mut random = Random::new(1);
    for side in [8, 16, 32] {
        // A tile is known by its opacity.
        let tiles = (1..=100).map(|number| {
            let nudge = if random.chance(0.2) { random.range(-9..10) } else { 0 };
            let (x, y) = (random.range(1..9) * 16 + nudge, random.range(1..9) * 16);
            let (flips, opacity) = (random.range(0..4), f64::from(number) / 255.0);
            format!(r#"{{"px": [{x}, {y}], "t": 0, "f": {flips}, "a": {opacity}}}"#)
        });
        let tiles = format!("[{}]", tiles.collect::<Vec<_>>().join(","));
        let size = format!(r#""tileGridSize": {side}"#);
        let mut castle = load("order", &[(WALL_TILES, &tiles), (r#""tileGridSize": 16"#, &size)]);
        let quads = drawn(&mut castle, "Walls");
        assert_eq!(quads.len(), 100);
        for (place, below) in quads.iter().enumerate() {
            for above in &quads[place + 1..] {
                let (a, b) = (below.bounds(), above.bounds());
                let overlap = a.min().max(b.min()).cmplt(a.max().min(b.max())).all();
                assert!(!overlap || below.color[3] < above.color[3], "{below:?} {above:?}");
            }
        }
    }
}

#[test]
fn a_tile_of_another_size_shares_its_pivot_with_its_cell() {
    // The cell is at (64, 16) in the world.
    for (pivot, x, y) in [(0.0, 64.0, 16.0), (0.5, 68.0, 20.0), (1.0, 72.0, 24.0)] {
        let pivot = format!(r#""tilePivotX": {pivot}, "tilePivotY": {pivot}"#);
        let edits = [
            (r#""tileGridSize": 16"#, r#""tileGridSize": 8"#),
            (r#""tilePivotX": 0, "tilePivotY": 0"#, &pivot),
        ];
        assert_rect(bounds(&drawn(&mut load("pivot", &edits), "Walls")), [x, y, 8.0, 8.0]);
    }
}

#[test]
fn ids_count_the_column_that_an_image_has_only_a_part_of() {
    // 64 pixels are two columns of 24 and a part of a third, so the tile 3 starts the second row.
    let edits = [(r#""tileGridSize": 16"#, r#""tileGridSize": 24"#)];
    let tiles: TileMap = part(&load("partial", &edits), "Walls");
    let picture = tiles.tileset().kind(3).unwrap().picture.unwrap();
    assert_rect(picture.source.unwrap(), [0.0, 24.0, 24.0, 8.0]);
}

#[test]
fn a_tileset_can_be_a_file_of_aseprite() {
    let folder = folder_with("aseprite", &edited(&[("tiles.png", "tiles.aseprite")]));
    let cel = on(0).raw([64, 32], &[255; 64 * 32 * 4]);
    let file = canvas(64, 32).with(&[vec![layer(LAYER), cel]]);
    std::fs::write(folder.join("maps/tiles.aseprite"), file).unwrap();
    let mut game = game_in(&folder);
    let map = game.world_mut().load_map(PATH).unwrap();
    let mut castle = (game, map);
    assert_eq!(only(drawn(&mut castle, "Walls")).texels, Some(uvec2(16, 16)));
    assert_eq!(castle.0.assets().errors(), []);
}

#[test]
fn a_layer_has_its_offset_opacity_and_visibility() {
    let edits = [
        (r#""__opacity": 1, "__pxTotalOffsetX": 0"#, r#""__opacity": 0.2, "__pxTotalOffsetX": 7"#),
        (r#""__type": "Tiles","#, r#""__type": "Tiles", "visible": false,"#),
    ];
    let mut castle = load("layer", &edits);
    let first = drawn(&mut castle, "Ground tiles")[0];
    assert_rect(first.bounds(), [7.0, 16.0, 16.0, 16.0]);
    assert_eq!(first.color[3], 51);
    assert!(drawn(&mut castle, "Walls").is_empty());
}

#[test]
fn parallax_moves_and_scales_a_layer_as_in_the_editor() {
    // The camera is on (400, 300), which is (352, 316) in the level of 32×48 at (48, -16).
    let factors = r#""parallaxFactorX": 0.5, "parallaxFactorY": 0.25"#;
    for (scaling, expected) in [
        (true, [48.0 + 176.0 + 8.0, -16.0 + 79.0 + 16.0, 8.0, 8.0]),
        (false, [48.0 + 176.0 - 8.0 + 16.0, -16.0 + 79.0 - 6.0 + 32.0, 16.0, 16.0]),
    ] {
        let scaling = format!(r#""parallaxScaling": {scaling}"#);
        let edits = [
            (r#""parallaxFactorX": 0, "parallaxFactorY": 0"#, factors),
            (r#""parallaxScaling": true"#, &scaling),
        ];
        let mut castle = load("parallax", &edits);
        castle.0.spawn((Transform::at(400.0, 300.0), Camera::default()));
        assert_rect(bounds(&drawn(&mut castle, "Walls")), expected);
    }
}

#[test]
fn a_background_image_is_cropped_and_scaled() {
    let mut castle = load("cover", &[]);
    let sprite: Sprite = part(&castle, "background image");
    assert_rect(sprite.source.unwrap(), [21.0, 0.0, 21.0, 32.0]);
    assert_rect(bounds(&drawn(&mut castle, "background image")), [48.0, -16.0, 32.0, 48.0]);
}

#[test]
fn a_repeated_background_fills_its_level_with_one_copy_on_the_pivot() {
    let edits = [
        ("Cover", "Repeat"),
        ("[21.333, 0, 21.333, 32]", "[0, 0, 10, 20]"),
        (r#""worldY": -16"#, r#""worldY": 0"#),
        (WALL_TILES, "[]"),
    ];
    let mut quads = load("repeat", &edits).0.quads();
    quads.retain(|quad| quad.texels.is_some() && quad.bounds().x >= 48.0);
    assert_rect(bounds(&quads), [48.0, 0.0, 32.0, 48.0]);
    assert_eq!(area(&quads), 32.0 * 48.0);
    assert!(quads.iter().any(|quad| quad.bounds() == Rect::new(59.0, 14.0, 10.0, 20.0)));
}

#[test]
fn an_entity_lies_at_the_center_of_its_bounds_and_is_found_by_its_name_or_identifier() {
    let castle = load("entities", &[]);
    assert_near(part::<Transform>(&castle, "Player").position, 24.0, 20.0);
    assert_near(part::<Transform>(&castle, "north gate").position, 57.0, 0.0);
    let gate: MapObject = part(&castle, "north gate");
    assert_eq!((&*gate.class, &*gate.id, gate.size), ("Door", "gate", vec2(10.0, 20.0)));
    assert_eq!(gate.shape, ObjectShape::Ellipse);
}

#[test]
fn an_entity_s_tile_is_fitted_to_its_bounds_by_its_mode() {
    // The tile is (16, 0, 16, 16), and the bounds are (20, 8, 8, 24) with the pivot at the bottom centre.
    let (tile, all) = ([16.0, 0.0, 16.0, 16.0], [20.0, 8.0, 8.0, 24.0]);
    for (mode, source, place, quads) in [
        ("Stretch", tile, all, 1),
        ("FitInside", tile, [20.0, 24.0, 8.0, 8.0], 1),
        ("Cover", [22.0, 0.0, 5.0, 16.0], all, 1),
        ("FullSizeCropped", [20.0, 0.0, 8.0, 16.0], [20.0, 16.0, 8.0, 16.0], 1),
        ("FullSizeUncropped", tile, [16.0, 16.0, 16.0, 16.0], 1),
        ("Repeat", tile, all, 2),
        ("NineSlice", tile, all, 3 * 4),
    ] {
        let mut castle = load("modes", &[("FitInside", mode)]);
        let sprite: Sprite = part(&castle, "Player");
        assert_rect(sprite.source.unwrap(), source);
        assert_eq!(sprite.nine_slice == [4, 1, 2, 3].into(), mode == "NineSlice");
        let drawn = drawn(&mut castle, "Player");
        assert_rect(bounds(&drawn), place);
        assert_eq!(drawn.len(), quads, "{mode}");
    }
}

#[test]
fn an_icon_of_the_editor_is_not_drawn() {
    assert!(drawn(&mut load("icon", &[]), "north gate").is_empty());
}

#[test]
fn every_type_of_field_becomes_a_property() {
    let edits = [(r#""worldX": 0"#, r#""worldX": -100"#), ("music/", "../music/")];
    let castle = load("fields", &edits);
    let text = |text: &str| Property::Text(text.into());
    let numbers = [("id", 6), ("x", 32), ("y", 16), ("w", 16), ("h", 16)];
    let mut face: Properties =
        numbers.map(|(name, it)| (name, Property::Int(it))).into_iter().collect();
    face.insert("image", Property::File("maps/tiles.png".into()));
    let expected = [
        ("iid", text("player")),
        ("tags", Property::List(vec![text("actor")])),
        ("lives", Property::Int(3)),
        ("speed", Property::Float(2.0)),
        ("armed", Property::Bool(true)),
        ("motto", text("Déjà vu")),
        ("cloak", Property::Color(Color::hex(0xff8000))),
        ("items", Property::List(vec![text("Knife"), Property::None])),
        ("home", Property::Point(vec2(-100.0 + 40.0, 24.0))),
        ("face", Property::Class(face)),
        ("goal", Property::Entity(castle.1.get("north gate").unwrap())),
    ];
    assert_eq!(part::<Properties>(&castle, "Player"), expected.into_iter().collect());
    assert_eq!(part::<Properties>(&castle, "Hall").text("music"), Some("music/hall.ogg"));
}
