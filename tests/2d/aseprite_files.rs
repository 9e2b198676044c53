//! `.aseprite` files in a game: tags, slices, reloading, and what is refused.

use crate::aseprite_writer::*;
use crate::sheets::*;
use crate::stage::*;

fn dot(color: Rgba) -> Vec<u8> {
    canvas(1, 1).with(&[vec![layer(LAYER), on(0).row(&[color])]])
}

/// Four empty frames of 32×16.
fn with_chunks(chunks: Vec<Chunk>) -> Assets {
    assets_with(&canvas(32, 16).with(&[chunks, vec![], vec![], vec![]]))
}

fn quads(assets: Assets, sprite: Sprite) -> Vec<runaway::DrawnQuad> {
    let mut game = game_of(assets);
    game.spawn((Transform::at(400.0, 300.0), sprite));
    game.quads()
}

fn hero() -> Sprite {
    Sprite::atlas("hero.aseprite")
}

#[track_caller]
fn assert_refused(file: &[u8], words: &[&str]) {
    let mut assets = assets_with(file);
    assets.load::<Atlas>("hero.aseprite");
    let error = only(assets.errors()).to_string();
    assert_mentions(&error, &[&["`hero.aseprite`"], words].concat());
}

#[test]
fn tags_have_their_frames_directions_and_repeats() {
    let tags = (0..4).map(|direction| tag("run", [1, 2], direction, direction.into())).collect();
    let mut assets = with_chunks(tags);
    let tags = assets.get_or_load::<Atlas>("hero.aseprite").unwrap().tags();
    let found: Vec<_> = tags.iter().map(|tag| (tag.frames.clone(), tag.mode, tag.repeat)).collect();
    let expected = [
        (1..3, PlayMode::Loop, None),
        (1..3, PlayMode::LoopReversed, Some(1)),
        (1..3, PlayMode::PingPong, Some(2)),
        (1..3, PlayMode::PingPongReversed, Some(3)),
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_tag_plays_with_the_durations_of_its_frames() {
    let mut world = animated_world();
    world.insert_resource(with_chunks(vec![tag("run", [1, 2], 0, 0)]));
    let entity = world.spawn((hero(), Animation::new("run")));
    let shown = [0.0, 0.125, 0.125, 0.25, 0.125].map(|dt| {
        world.update(dt);
        world.get::<Sprite>(entity).unwrap().frame.index().unwrap()
    });
    assert_eq!(shown, [1, 1, 2, 2, 1]);
}

#[test]
fn frames_are_named_as_in_an_export_and_slices_are_not_among_them() {
    let mut assets = with_chunks(vec![slice("door", 0, &[&[0, 1, 2, 3, 4]])]);
    let atlas = assets.get_or_load::<Atlas>("hero.aseprite").unwrap();
    assert_eq!(atlas.frame("hero 2"), Ok(&atlas.frames()[2]));
    assert_eq!(atlas.frames().len(), 4);
    assert!(atlas.frame(4).is_err());
    assert_mentions(&atlas.frame("dor").unwrap_err().to_string(), &["`door`"]);
}

#[test]
fn a_slice_holds_its_place_until_its_next_key() {
    let keys: [&[u32]; 2] = [&[1, 1, 2, 3, 4], &[3, 0, 0, 0, 0]];
    let mut assets = with_chunks(vec![slice("sword", 0, &keys)]);
    let sword = assets.get_or_load::<Atlas>("hero.aseprite").unwrap().slice("sword").unwrap();
    let place = Some(Rect::new(1.0, 2.0, 3.0, 4.0));
    assert_eq!(
        [0, 1, 2, 3].map(|at| sword.at(at).map(|key| key.bounds)),
        [None, place, place, None]
    );
}

#[test]
fn a_pivot_anchors_its_slice_and_the_whole_frame() {
    let assets = || with_chunks(vec![slice("feet", 2, &[&[0, 10, 4, 8, 6, 3, 5]])]);
    assert_rect(only(quads(assets(), hero().frame("feet"))).bounds(), [397.0, 295.0, 8.0, 6.0]);
    assert_rect(only(quads(assets(), hero().frame(2))).bounds(), [387.0, 291.0, 32.0, 16.0]);
}

#[test]
fn a_nine_slice_keeps_its_borders_unless_the_sprite_has_its_own() {
    let middle = |bounds: [u32; 4], sprite: Sprite| {
        let key = [&[0], &bounds[..], &[1, 2, 6, 4]].concat();
        let sprite = sprite.anchor(Vec2::ZERO).size(100.0, 50.0);
        let quads = quads(with_chunks(vec![slice("button", 1, &[&key])]), sprite);
        assert_eq!(quads.len(), 9);
        quads[4].bounds()
    };
    let button = hero().frame("button");
    assert_rect(middle([5, 5, 10, 10], button.clone()), [401.0, 302.0, 96.0, 44.0]);
    assert_rect(middle([5, 5, 10, 10], button.nine_slice(3)), [403.0, 303.0, 94.0, 44.0]);
    assert_rect(middle([0, 0, 32, 16], hero()), [401.0, 302.0, 74.0, 38.0]);
}

#[test]
fn saving_reloads_every_choice_of_layers_and_a_broken_save_keeps_the_old_picture() {
    let folder = folder("aseprite-saved", &[("hero.ASE", &dot(RED))]);
    let mut assets = Assets::in_folder(&folder);
    let mut after_saving = |file: &[u8]| {
        std::fs::write(folder.join("hero.ASE"), file).unwrap();
        assets.reload_changed();
        ["hero.ASE", "hero.ASE#Layer"].map(|path| frames_in(&mut assets, path)[0][0])
    };
    assert_eq!(after_saving(&dot(RED)), [RED; 2]);
    // Each has another length, since the clock of the files may be coarse.
    assert_eq!(after_saving(&[dot(GREEN), vec![0]].concat()), [GREEN; 2]);
    assert_eq!(after_saving(&dot(BLUE)[..150]), [GREEN; 2]);
}

#[test]
fn a_file_whose_length_looks_like_the_mark_of_another_format_is_read() {
    let mut file = dot(RED);
    file[..2].copy_from_slice(b"BM");
    assert_eq!(frames_of(&file), [[RED]]);
}

#[test]
fn as_an_image_it_is_its_first_frame_with_the_feature_formats() {
    let top = layer(LayerChunk { name: "Top", ..LAYER });
    let first = vec![layer(LAYER), top, on(0).row(&[RED]), on(1).row(&[BLUE])];
    let mut assets = assets_with(&canvas(1, 1).with(&[first, vec![on(1).row(&[GREEN])]]));
    let found = ["hero.aseprite", "hero.aseprite#-Top"]
        .map(|path| assets.get_or_load::<Image>(path).map(|image| only(image.pixels().to_vec())));
    if cfg!(feature = "formats") {
        assert_eq!(found, [Some(BLUE), Some(RED)]);
    } else {
        assert_mentions(&assets.errors()[0].problem, &["feature `formats`"]);
    }
}

#[test]
fn what_is_past_a_limit_is_refused_before_it_is_painted() {
    assert_refused(&canvas(65535, 65535).with(&[vec![]]), &["65535×65535", "8192"]);
    assert_refused(&canvas(4096, 4096).with(&vec![vec![]; 5000]), &["frames", "134217728"]);
    let claiming = |side| vec![layer(LAYER), on(0).image([side, side], &[])];
    assert_refused(&canvas(1, 1).with(&[claiming(65535)]), &["cels", "134217728"]);
    let mut linked = vec![vec![on(0).linked_to(0)]; 100];
    linked[0] = claiming(8000);
    assert_refused(&canvas(1, 1).with(&linked), &["layers", "536870912"]);
    let nested = (0..66).map(|depth| layer(LayerChunk { depth, ..GROUP })).collect();
    assert_refused(&canvas(1, 1).with(&[nested]), &["64 deep"]);
}

#[test]
fn an_error_names_the_place_in_the_file() {
    let second = |chunk| canvas(1, 1).with(&[vec![layer(LAYER)], vec![chunk]]);
    assert_refused(&second(on(0).image([1, 1], &[0; 9999])), &["`Layer` in frame 2", "its size"]);
    assert_refused(&second(on(0).raw([1, 1], &[0])), &["`Layer` in frame 2", "too few"]);
    assert_refused(&second(on(0).linked_to(1)), &["frame 2", "linked"]);
    assert_refused(&second(on(1).row(&[RED])), &["frame 2", "layer that does not exist"]);
    assert_refused(&second(layer(LayerChunk { blend: 19, ..LAYER })), &["frame 2", "blend mode"]);
    assert_refused(&second(tag("run", [2, 3], 0, 0)), &["`run`", "2 frames"]);
    let outside = vec![tileset(&[]), layer(LayerChunk { kind: 2, ..LAYER }), on(0).tiles(&[1])];
    assert_refused(&canvas(1, 1).with(&[outside]), &["`Layer` in frame 1", "another file"]);
}

#[test]
fn what_is_not_read_is_logged() {
    let test = "aseprite_files::what_is_not_read_is_logged";
    assert_logs_once(test, &["user data", "`hero.aseprite`"], || {
        let text = block(0x2020, &[&[1, 0, 0, 0, 1, 0, b'a']]);
        assert!(with_chunks(vec![text; 2]).get_or_load::<Atlas>("hero.aseprite").is_some());
    });
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let file = dot(RED);
    for length in (6..file.len()).step_by(7) {
        assert_refused(&file[..length], &["ends too soon"]);
    }
}

#[test]
fn the_files_that_fuzzing_starts_from_are_read_to_their_ends() {
    let mut assets = Assets::in_folder(fixtures().join("aseprite"));
    for path in ["rgba.aseprite", "indexed.aseprite"] {
        let atlas = assets.get_or_load::<Atlas>(path).unwrap();
        assert_eq!((atlas.frames().len(), atlas.tags().len(), atlas.slices().len()), (2, 1, 1));
    }
}
