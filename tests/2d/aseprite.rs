//! The options of Aseprite's export that change what the numbers in its JSON mean.

use crate::sheets::*;
use crate::stage::*;

/// Frames with these names before `.aseprite`, and tags with their first and last frames.
fn export(names: &[&str], tags: &[(&str, usize, usize)]) -> String {
    let names: Vec<_> = names.iter().map(|name| format!("{name}.aseprite")).collect();
    let frames: Vec<_> = names.iter().map(|name| (name.as_str(), 100)).collect();
    let tags =
        tags.iter().map(|(name, from, to)| format!("{{name: '{name}', from: {from}, to: {to}}}"));
    strip(&frames, &tags.collect::<Vec<_>>().join(","))
}

#[track_caller]
fn read(test: &str, json: &str) -> Atlas {
    let mut assets = sheet(test, json);
    let atlas = assets.get_or_load::<Atlas>("sheet.json").cloned();
    atlas.unwrap_or_else(|| panic!("{:?}", assets.errors()))
}

/// Each tag with its places on the sheet.
#[track_caller]
fn tags_of(test: &str, json: &str) -> Vec<String> {
    read(test, json).tags().iter().map(|tag| format!("{} {:?}", tag.name, tag.frames)).collect()
}

#[test]
fn a_frame_with_inner_padding_is_drawn_where_it_is_without() {
    let json = "{frames: [{frame: {x: 10, y: 0, w: 10, h: 8}, sourceSize: {w: 20, h: 10},
        spriteSourceSize: {x: 1, y: 2, w: 6, h: 4}}]}";
    assert_eq!(read("padding", json).frames()[0].source, Rect::new(12.0, 2.0, 6.0, 4.0));
    let mut game = game_of(sheet("padding", json));
    game.spawn((Transform::at(400.0, 300.0), Sprite::atlas("sheet.json")));
    assert_rect(only(game.quads()).bounds(), [391.0, 297.0, 6.0, 4.0]);
}

#[test]
fn tags_skip_the_frames_that_ignore_empty_left_out() {
    let names = ["hero 0", "hero 2", "hero 3", "hero 5", "hero 6"];
    let json = export(&names, &[("idle", 0, 2), ("run", 3, 5), ("gone", 4, 4), ("die", 6, 7)]);
    assert_eq!(tags_of("ignore-empty", &json), ["idle 0..2", "run 2..4", "die 4..5"]);
    // This tag would also fit the sheet as it is, with other frames.
    assert_eq!(tags_of("ignore-empty", &export(&names, &[("hop", 2, 3)])), ["hop 1..3"]);
}

#[test]
fn a_slice_counts_the_frames_that_ignore_empty_left_out() {
    let slices =
        "slices: [{keys: [{frame: 2, bounds: {x: 1, y: 1, w: 1, h: 1}, pivot: {x: 0, y: 0}}]}],";
    let json = export(&["hero 0", "hero 2"], &[]).replace("\"image\"", &format!("{slices} image"));
    let pivots: Vec<_> =
        read("empty-slice", &json).frames().iter().map(|frame| frame.pivot).collect();
    assert_eq!(pivots, [None, Some(vec2(0.25, 0.25))]);
}

#[test]
fn tags_that_an_old_version_renumbered_are_not_moved_again() {
    let json = export(&["hero 0", "hero 2", "hero 3"], &[("run", 1, 2)]);
    let json = json.replace("\"image\"", "version: '1.2.16.3-x64', image");
    assert_eq!(tags_of("renumbered", &json), ["run 1..3"]);
}

#[test]
fn with_names_that_have_no_numbers_the_error_names_ignore_empty() {
    let mut assets = sheet("no-numbers", &export(&["a", "b"], &[("run", 0, 2)]));
    assets.load::<Atlas>("sheet.json");
    assert_mentions(&only(assets.errors()).problem, &["`run`", "Ignore Empty"]);
}

#[test]
fn each_sprite_on_a_sheet_has_its_own_tags() {
    let names = ["hero 0", "hero 1", "hero 2", "bat 0", "bat 2"];
    let json = export(&names, &[("idle", 0, 0), ("run", 1, 2), ("fly", 0, 2)]);
    assert_eq!(tags_of("two-sprites", &json), ["idle 0..1", "run 1..3", "fly 3..5"]);
}

#[test]
fn tags_belong_to_the_only_sprite_that_is_long_enough() {
    let json = export(&["coin", "bat 0", "bat 1"], &[("fly", 0, 1)]);
    assert_eq!(tags_of("long-enough", &json), ["fly 1..3"]);
}

#[test]
fn a_tag_belongs_to_the_sprite_whose_title_starts_its_name() {
    let json = export(&["bat 0", "bat 1", "bat_king 0", "bat_king 1"], &[("bat_king_fly", 0, 1)]);
    assert_eq!(tags_of("titled", &json), ["bat_king_fly 2..4"]);
}

#[test]
fn tags_that_could_belong_to_either_sprite_give_a_warning_with_the_option() {
    let test = "aseprite::tags_that_could_belong_to_either_sprite_give_a_warning_with_the_option";
    assert_logs_once(test, &["sheet.json", "several sprites", "--tagname-format"], || {
        let json = export(&["hero 0", "hero 1", "bat 0", "bat 1"], &[("fly", 0, 1)]);
        assert_eq!(tags_of("either", &json), ["fly 0..2"]);
    });
}

#[test]
fn with_split_tags_each_tag_has_its_own_copies() {
    let names = ["hero #all 0", "hero #all 1", "hero #all 2", "hero #end 0", "hero #end 1"];
    let json = export(&names, &[("all", 0, 2), ("end", 1, 2)]);
    assert_eq!(tags_of("split-tags", &json), ["all 0..3", "end 3..5"]);
}

#[test]
fn other_ways_of_naming_frames_leave_the_tags_as_they_are() {
    let ways = [
        ["hero 1", "hero 2", "hero 3", "hero 4"],
        ["hero idle 0", "hero idle 1", "hero run 0", "hero run 1"],
        ["hero idle 0", "hero idle 1", "hero run 2", "hero run 3"],
        ["hero_0", "hero_1", "hero_2", "hero_3"],
    ];
    for names in ways {
        let json = export(&names, &[("idle", 0, 1), ("run", 2, 3)]);
        assert_eq!(tags_of("named", &json), ["idle 0..2", "run 2..4"], "{names:?}");
    }
    let layers = ["hero (body) 0", "hero (body) 1", "hero (hat) 0", "hero (hat) 1"];
    let json = export(&layers, &[("all", 0, 1), ("start", 0, 0)]);
    assert_eq!(tags_of("named", &json), ["all 0..2", "start 0..1"]);
}

#[test]
fn frames_that_a_tool_has_sorted_by_name_get_their_order_back() {
    let mut names: Vec<_> = (0..12).map(|number| format!("hero {number}")).collect();
    names.sort();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let atlas = read("sorted", &export(&names, &[("run", 2, 3)]));
    let run = &atlas.frames()[atlas.tags()[0].frames.clone()];
    assert_eq!([&run[0].name, &run[1].name], ["hero 2.aseprite", "hero 3.aseprite"]);
}

#[test]
fn a_whole_number_may_have_a_point_but_no_fraction() {
    let tagged = |to| {
        strip(&[("a", 1), ("b", 1)], &format!("{{name: 'run', from: 0.0, to: {to}, repeat: 2.0}}"))
    };
    let tag = only(read("point", &tagged("1.0")).tags().to_vec());
    assert_eq!((tag.frames, tag.repeat), (0..2, Some(2)));
    let mut assets = sheet("point", &tagged("0.5"));
    assets.load::<Atlas>("sheet.json");
    assert_mentions(&only(assets.errors()).problem, &["whole number", "0.5"]);
}
