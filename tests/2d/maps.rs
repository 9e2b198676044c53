//! Loaded maps: the order of their layers, what is solid, levels, hot reload and saves.

use std::fs;

use runaway::physics::{Body, move_bodies};

use crate::map_files::*;

fn numbers(name: &str, layers: &[String], names: &[&str]) -> Vec<i32> {
    let mut game = game_with_cave(name, &layers.concat());
    let cave = game.world_mut().load_map("cave.tmx").unwrap();
    names.iter().map(|name| game.world().get::<Layer>(cave.get(name).unwrap()).unwrap().0).collect()
}

fn plain(name: &str) -> String {
    tiles(name, "1,1,1,1", "")
}

#[test]
fn layer_zero_is_the_frontmost_objects_that_have_tiles_behind_them() {
    let things = objects(&object(1, "hero", "", ""));
    let layers = [plain("Sky"), plain("Ground"), things.clone(), plain("Leaves")];
    assert_eq!(numbers("order", &layers, &["Sky", "Ground", "hero", "Leaves"]), [-2, -1, 0, 1]);
    assert_eq!(numbers("order", &[things, plain("Ground")], &["hero", "Ground"]), [-2, -1]);
}

#[test]
fn layers_are_counted_from_one_that_was_given_a_number() {
    let chosen = tiles("Walls", "1,1,1,1", &property("Layer", "int", "5"));
    let layers = [plain("Floor"), chosen, objects(&object(1, "hero", "", ""))];
    assert_eq!(numbers("chosen", &layers, &["Floor", "Walls", "hero"]), [4, 5, 6]);
}

#[test]
fn what_the_game_spawns_is_drawn_between_the_ground_and_what_is_in_front() {
    let layers = [tiles("Ground", "1,0,0,0", ""), objects(""), tiles("Leaves", "1,0,0,0", "")];
    let text = map(&layers.concat()).replace("<map ", r##"<map backgroundcolor="#000007" "##);
    let mut game = game_of(&folder_of("between", &[("cave.tmx", &text)]));
    let hero = game.spawn(mark(1));
    let cave = game.world_mut().load_map("cave.tmx").unwrap();
    let [sky, ground, leaves] =
        ["background color", "Ground", "Leaves"].map(|it| cave.get(it).unwrap());
    assert_eq!(game.draw().entities(), [sky, ground, hero, leaves]);
    assert_rect(bounds(&game.quads()[..1]), [0.0, 0.0, 64.0, 32.0]);
}

fn floors(name: &str, layer: &str, solids: MapSolids) -> [Option<f32>; 4] {
    let mut game = game_with_cave(name, layer);
    game.world_mut().insert_resource(solids);
    game.world_mut().load_map("cave.tmx").unwrap();
    [8.0, 24.0, 40.0, 56.0].map(|x| floor_at(game.world(), x))
}

#[test]
fn tiles_are_solid_by_their_shapes_by_the_editors_words_or_by_the_games_names() {
    // A plain tile, one whose lower half is a shape, a stone and a one-way one.
    let layer = |name, properties: &str| tiles(name, "1,2,4,5", properties);
    let solid = |value| property("solid", "bool", value);
    let (none, top, half) = (MapSolids::default, Some(16.0), Some(24.0));
    assert_eq!(floors("solid", &layer("A", ""), none()), [None, half, None, top]);
    assert_eq!(floors("solid", &layer("A", ""), MapSolids::new(["stone"])), [None, half, top, top]);
    assert_eq!(floors("solid", &layer("A", ""), MapSolids::new(["A"])), [top, half, top, top]);
    assert_eq!(floors("solid", &layer("Solid", ""), none()), [top, half, top, top]);
    assert_eq!(floors("solid", &layer("A", &solid("true")), none()), [top, half, top, top]);
    assert_eq!(floors("solid", &layer("A", &solid("false")), none()), [None; 4]);
}

#[test]
fn a_misspelt_name_of_a_solid_gets_a_warning_and_one_of_another_map_does_not() {
    let mut game = game_with_cave("slip", &plain("Ground"));
    game.world_mut().insert_resource(MapSolids::new(["Ground", "stome", "ice"]));
    let warning = only(game.world_mut().load_map("cave.tmx").unwrap().warnings());
    assert_mentions(&warning, &["cave.tmx", "`stome`", "did you mean `stone`"]);
}

/// Where a body of 8×8 is, 24 steps after it was thrown up from below the cave.
fn end_of_a_throw(mut game: Headless, gravity: f32) -> Vec2 {
    game.world_mut().add_system(systems![move_bodies].fixed_step(STEP / 4.0));
    game.world_mut().load_map("cave.tmx").unwrap();
    let mut body = Body::default();
    body.velocity.y = -300.0;
    body.gravity = gravity;
    let hero = game.spawn((Transform::at(32.0, 50.0), Collider::rect(8.0, 8.0), body));
    for _ in 0..24 {
        game.draw();
    }
    position(game.world(), Some(hero))
}

#[test]
fn a_one_way_layer_lets_a_body_up_and_then_carries_it() {
    let planks = tiles("Planks", "1,1,1,1", &property("one_way", "bool", "true"));
    assert_near(end_of_a_throw(game_with_cave("one-way", &planks), 600.0), 32.0, 12.0);
}

#[test]
fn a_solid_tile_with_a_shape_stops_a_body_from_below_even_in_a_one_way_layer() {
    let text = map(&tiles("one_way", "2,2,2,2", ""))
        .replace(r#"<tile id="1">"#, r#"<tile id="1" type="solid">"#);
    let game = game_of(&folder_of("solid-in-one-way", &[("cave.tmx", &text)]));
    assert_near(end_of_a_throw(game, 0.0), 32.0, 36.0);
}

#[test]
fn unloading_despawns_all_of_a_map_and_nothing_else() {
    let mut game =
        game_with_cave("unload", &(plain("Ground") + &objects(&object(1, "door", "", ""))));
    let hero = game.spawn(());
    let cave = game.world_mut().load_map("cave.tmx").unwrap();
    game.world_mut().unload(cave);
    assert_eq!(game.world().entities(), [hero]);
}

#[test]
fn a_map_that_cannot_be_had_is_named() {
    let mut game = game_of(&folder_of("bad", &[("cut.tmx", "<map>\n<layer"), ("notes.txt", "")]));
    for (path, word) in
        [("gone.tmx", "no such file"), ("cut.tmx", "XML is broken"), ("notes.txt", "`.ldtk`")]
    {
        assert_mentions(&game.world_mut().load_map(path).unwrap_err().to_string(), &[path, word]);
    }
    assert_mentions(
        &World::new().load_map("a.tmx").unwrap_err().to_string(),
        &["a.tmx", "Assets::new"],
    );
}

fn with_door(name: &str) -> String {
    map(&(plain("Ground") + &objects(&object(1, name, "", ""))))
}

fn object_names(game: &Headless) -> Vec<String> {
    sorted(game.world().view::<&MapObject>().iter().map(|object| object.name.clone()))
}

#[test]
fn maps_and_ron_files_follow_each_other_as_levels_and_a_broken_one_changes_nothing() {
    let files = [
        ("1.tmx", &*with_door("one")),
        ("2.ron", "(entities: [()])"),
        ("3.tmx", &with_door("three")),
        ("4.tmx", "<"),
    ];
    let mut game = game_of(&folder_of("levels", &files));
    let levels = LevelAssets::new(files.map(|(path, _)| path));
    levels.queue(game.assets());
    game.draw();
    assert!(game.assets().get::<MapFile>("1.tmx").is_some());
    game.world_mut().start_levels::<()>(levels).unwrap();
    assert_eq!(object_names(&game), ["one"]);
    game.world_mut().next_level(&()).unwrap();
    assert_eq!(game.world().len(), 1);
    game.world_mut().next_level(&()).unwrap();
    let before = game.world().checksum();
    assert_mentions(&game.world_mut().next_level(&()).unwrap_err().to_string(), &["4.tmx"]);
    assert_eq!((object_names(&game), game.world().checksum()), (vec!["three".into()], before));
}

#[test]
fn an_edit_replaces_a_map_or_a_level_unless_it_is_broken() {
    let folder = folder_of("reload", &[("cave.tmx", &with_door("old"))]);
    let mut game = game_of(&folder);
    let cave = game.world_mut().load_map("cave.tmx").unwrap();
    game.world_mut().change_level(map_level("cave.tmx")).unwrap();
    let before = game.world().entities();

    fs::write(folder.join("cave.tmx"), "<map").unwrap();
    reload(&mut game);
    assert_eq!(game.world().entities(), before);

    fs::write(folder.join("cave.tmx"), with_door("newer")).unwrap();
    reload(&mut game);
    assert_eq!(object_names(&game), ["newer", "newer"]);
    assert!(game.world().contains(cave.get("newer").unwrap()) && cave.get("old").is_none());
    assert_eq!(game.world().view::<&MapObject>().with::<InLevel>().count(), 1);
}

#[test]
fn an_edited_tileset_reloads_the_map() {
    let tileset = |tile: &str| {
        format!(
            r#"<tileset name="t" tilewidth="16" tileheight="16" tilecount="8" columns="8"><image source="tiles.png" width="128" height="16"/>{tile}</tileset>"#
        )
    };
    let cave =
        map(&format!(r#"<tileset firstgid="9" source="t.tsx"/>{}"#, tiles("A", "9,9,9,9", "")));
    let folder = folder_of("tileset", &[("cave.tmx", &cave), ("t.tsx", &tileset(""))]);
    let mut game = game_of(&folder);
    game.world_mut().load_map("cave.tmx").unwrap();
    assert_eq!(floor_at(game.world(), 8.0), None);
    fs::write(folder.join("t.tsx"), tileset(r#"<tile id="0" type="solid"/>"#)).unwrap();
    reload(&mut game);
    assert_eq!(floor_at(game.world(), 8.0), Some(16.0));
}

/// A game in which a body falls towards a hole that has been dug in the solid ground.
fn dug(folder: &std::path::Path) -> Headless {
    let mut game = playing(folder);
    let ground = game.world_mut().load_map("cave.tmx").unwrap().get("Solid").unwrap();
    game.world_mut().get_mut::<TileMap>(ground).unwrap().remove(ivec2(1, 1));
    let mut body = Body::default();
    body.gravity = 600.0;
    game.spawn((Transform::at(40.0, 0.0), Collider::rect(8.0, 8.0), body));
    game.draw();
    game
}

fn playing(folder: &std::path::Path) -> Headless {
    let mut game = game_of(folder);
    game.world_mut().add_system(systems![move_bodies].fixed_step(STEP));
    game
}

fn row(game: &Headless) -> [Option<u32>; 4] {
    let map = only(game.world().view::<&TileMap>());
    [0, 1, 2, 3].map(|x| map.get(ivec2(x, 1)).map(Tile::index))
}

#[test]
fn a_save_holds_the_path_and_the_edits_and_goes_on_exactly() {
    let torch = objects(r#"<object id="1" gid="3" width="16" height="16"/>"#);
    let folder =
        folder_of("save", &[("cave.tmx", &map(&(tiles("Solid", "8,8,8,8", "") + &torch)))]);
    let (mut first, mut second) = (dug(&folder), playing(&folder));
    let save = first.world().save().unwrap();
    assert!(save.contains("cave.tmx") && !save.contains("7 7"), "{save}");
    second.world_mut().resume(&save).unwrap();
    assert_eq!(row(&second), [Some(7), None, Some(7), Some(7)]);
    assert_eq!(second.world().save().unwrap(), save);
    let snapshot = first.world().snapshot().unwrap();
    let play = |game: &mut Headless| [(); 10].map(|()| (game.quads(), game.world().checksum()));
    let expected = play(&mut first);
    assert_eq!(play(&mut second), expected);
    assert_near(only(second.world().view::<&Transform>().with::<Body>()).position, 40.0, 12.0);
    first.world_mut().restore(&snapshot);
    assert_eq!(play(&mut first), expected);
}

#[test]
fn a_save_keeps_its_edits_while_its_layer_is_gone_and_lays_them_on_the_changed_file() {
    let folder = folder_of("changed", &[("cave.tmx", &map(&tiles("Solid", "8,8,8,8", "")))]);
    let mut save = dug(&folder).world().save().unwrap();
    for text in [None, Some(map(&plain("Renamed")))] {
        match text {
            Some(text) => fs::write(folder.join("cave.tmx"), text).unwrap(),
            None => fs::remove_file(folder.join("cave.tmx")).unwrap(),
        }
        let mut game = playing(&folder);
        game.world_mut().resume(&save).unwrap();
        game.draw();
        assert_eq!(row(&game), [None; 4]);
        save = game.world().save().unwrap();
    }
    let mut game = playing(&folder);
    game.world_mut().resume(&save).unwrap();
    fs::write(folder.join("cave.tmx"), map(&(plain("New") + &tiles("Solid", "4,4,4,0", ""))))
        .unwrap();
    reload(&mut game);
    game.draw();
    assert_eq!(row(&game), [Some(3), None, Some(3), None]);
}

#[test]
fn saved_layers_of_one_name_get_their_own_tiles_even_if_inactive() {
    let folder =
        folder_of("twins", &[("cave.tmx", &map(&(plain("A") + &tiles("A", "8,8,8,8", ""))))]);
    let mut game = game_of(&folder);
    let room = game.world_mut().load_map("cave.tmx").unwrap().get("cave").unwrap();
    game.world_mut().set_active(room, false);
    let save = game.world().save().unwrap();
    game.world_mut().resume(&save).unwrap();
    let tile = |&layer: &Entity| {
        game.world().get::<TileMap>(layer).unwrap().get(ivec2(0, 1)).unwrap().index()
    };
    assert_eq!(game.world().children(room).iter().map(tile).collect::<Vec<_>>(), [0, 7]);
}
