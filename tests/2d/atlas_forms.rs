//! XML atlases, TexturePacker's additions for PixiJS, and slices in JSON. Every image is 64×32.

use crate::sheets::*;
use crate::stage::*;

const DOOR: &str = r#"<SubTexture name="door.png" x="2" y="3" width="6" height="4"/>"#;

fn assets_with(files: &[(&str, &str)], images: &[&str]) -> Assets {
    let files: Vec<_> = files.iter().map(|(path, text)| (*path, text.as_bytes())).collect();
    let folder = folder(&std::thread::current().name().unwrap().replace(':', "-"), &files);
    for image in images {
        Image::filled(64, 32, Color::WHITE).save(folder.join(image)).unwrap();
    }
    Assets::in_folder(folder)
}

fn read(mut assets: Assets, path: &str) -> Atlas {
    let atlas = assets.get_or_load::<Atlas>(path).cloned();
    assert_eq!(assets.errors(), []);
    atlas.unwrap()
}

fn xml(image: &str, textures: &str) -> String {
    format!("<TextureAtlas imagePath=\"{image}\">\n{textures}\n</TextureAtlas>")
}

fn read_xml(textures: &str) -> Atlas {
    read(assets_with(&[("a.xml", &xml("a.png", textures))], &["a.png"]), "a.xml")
}

/// A file for PixiJS, on the image `a.png`.
fn pack(frames: &[&str], animations: &str, related: &[&str]) -> String {
    let area = r#"{"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}"#;
    let frames: Vec<_> = frames.iter().map(|name| format!("{name:?}: {area}")).collect();
    format!(
        r#"{{"frames": {{{}}}, "animations": {animations},
            "meta": {{"image": "a.png", "related_multi_packs": {related:?}}}}}"#,
        frames.join(",")
    )
}

fn names(atlas: &Atlas, indices: impl IntoIterator<Item = usize>) -> Vec<&str> {
    indices.into_iter().map(|index| atlas.frames()[index].name.as_str()).collect()
}

#[test]
fn an_xml_frame_is_trimmed_turned_and_pivoted_as_starling_has_it() {
    let atlas = read_xml(
        r#"<SubTexture name="a" x="2" y="3" width="4" height="6" rotated="true" pivotX="5" pivotY="10"
            frameX="-1" frameY="-2" frameWidth="20" frameHeight="10"/>
        <SubTexture name="b" x="0" y="0" width="4" height="6" rotated="true"/>"#,
    );
    let [a, b] = atlas.frames() else { panic!("there are two") };
    assert_eq!((a.source, a.rotated), (Rect::new(2.0, 3.0, 4.0, 6.0), true));
    assert_eq!(
        (a.size, a.offset, a.pivot),
        (vec2(20.0, 10.0), vec2(1.0, 2.0), Some(vec2(0.25, 1.0)))
    );
    assert_eq!((b.size, b.offset, b.pivot), (vec2(6.0, 4.0), Vec2::ZERO, None));
}

#[test]
fn the_pivot_of_an_xml_frame_holds_for_the_rest_of_its_series() {
    let atlas = read_xml(
        r#"<SubTexture name="run0000" x="0" y="0" width="4" height="4" pivotX="2" pivotY="4"/>
        <SubTexture name="run0001" x="0" y="0" width="8" height="8"/>
        <SubTexture name="sit0000" x="0" y="0" width="8" height="8"/>"#,
    );
    let pivots: Vec<_> = atlas.frames().iter().map(|frame| frame.pivot).collect();
    assert_eq!(pivots, [Some(vec2(0.5, 1.0)), Some(vec2(0.25, 0.5)), None]);
}

#[test]
fn a_wrong_image_path_gives_way_to_the_image_of_the_atlases_own_name() {
    let image = |named: &str, images: &[&str]| {
        let atlas = read(assets_with(&[("a.xml", &xml(named, DOOR))], images), "a.xml");
        atlas.frame("door").unwrap().image.path()
    };
    assert_eq!(image("b.png", &["a.png", "b.png"]), "b.png");
    assert_eq!(image("b.png", &["a.png"]), "a.png");
    assert_eq!(image("sheet.png", &["a.png", "sheet.png"]), "a.png");
    assert_eq!(image("sheet.png", &["sheet.png"]), "sheet.png");
}

#[test]
fn xml_as_people_save_it_reads_like_clean_xml() {
    let clean = xml("a.png", DOOR);
    for start in [
        "\u{feff}<?xml version=\"1.0\"?>\r\n",
        "<!-- café -->",
        "\n<?xml version=\"1.0\"?><!DOCTYPE a>",
    ] {
        let assets = assets_with(&[("a.xml", &format!("{start}{clean}"))], &["a.png"]);
        assert_eq!(read(assets, "a.xml").frames()[0].source, Rect::new(2.0, 3.0, 6.0, 4.0));
    }
}

#[test]
fn an_error_in_xml_names_the_line_and_the_cause() {
    let changed = |from, to| xml("a.png", &DOOR.replace(from, to));
    let cases: [(String, &[&str]); 7] = [
        (changed("\"6\"", "\"wide\""), &["line 2", "`door.png`", "`wide`", "`width`"]),
        (changed("\"6\"", "\"63\""), &["line 2", "outside `a.png`"]),
        (changed("x=", "left="), &["line 2", "no `x`"]),
        (changed("y=", "y"), &["2:"]),
        ("<map/>".into(), &["`<map>`", "TextureAtlas"]),
        ("<a>".repeat(100_000), &["not"]),
        (format!("<!DOCTYPE a [<!ENTITY b \"c\">]>{}", xml("a.png", DOOR)), &["DTD"]),
    ];
    for (text, words) in cases {
        let mut assets = assets_with(&[("a.xml", &text)], &["a.png"]);
        assets.load::<Atlas>("a.xml");
        assert_mentions(&only(assets.errors()).problem, words);
    }
}

#[test]
fn a_listed_animation_wins_over_the_frames_that_start_with_its_name() {
    let json = pack(&["run_1", "run_2", "hop"], r#"{"run": ["hop", "run_1", "hop"]}"#, &[]);
    let mut world = animated_world();
    world.insert_resource(assets_with(&[("a.json", &json)], &["a.png"]));
    let entity = world.spawn((Sprite::atlas("a.json"), Animation::new(Clip::from("run").fps(8.0))));
    let shown = [0.0, 0.125, 0.125, 0.125].map(|dt| {
        world.update(dt);
        world.get::<Sprite>(entity).unwrap().frame.index().unwrap()
    });
    assert_eq!(shown, [2, 0, 2, 2]);
}

#[test]
fn files_that_name_each_other_give_one_atlas_from_whichever_is_loaded() {
    let files = [
        ("0.json", &*pack(&["run_10"], r#"{"run": ["run_10"]}"#, &["0.json", "1.json"])),
        ("1.json", &*pack(&["run_2"], r#"{"run": ["run_2"]}"#, &["0.json", "2.json"])),
        ("2.json", &*pack(&["sit"], r#"{"rest": ["sit", "run_2"]}"#, &["1.json"])),
    ];
    for (path, frames) in
        [("0.json", ["run_10", "run_2", "sit"]), ("2.json", ["sit", "run_2", "run_10"])]
    {
        let atlas = read(assets_with(&files, &["a.png"]), path);
        assert_eq!(names(&atlas, 0..atlas.frames().len()), frames);
        let listed = atlas.animations().iter().map(|listed| names(&atlas, listed.frames.clone()));
        assert_eq!(listed.collect::<Vec<_>>(), [["sit", "run_2"], ["run_2", "run_10"]]);
    }
}

#[test]
fn a_related_file_that_is_missing_is_an_error_of_its_own_until_it_is_saved() {
    let folder = folder("related-later", &[("0.json", pack(&["a"], "{}", &["1.json"]).as_bytes())]);
    Image::filled(4, 4, Color::WHITE).save(folder.join("a.png")).unwrap();
    let mut assets = Assets::in_folder(&folder);
    assert_eq!(assets.get_or_load::<Atlas>("0.json").unwrap().frames().len(), 1);
    assert_eq!(only(assets.errors()).path, "1.json");
    std::fs::write(folder.join("1.json"), pack(&["b"], "{}", &[])).unwrap();
    assets.reload_changed();
    assert_eq!(assets.get::<Atlas>("0.json").unwrap().frames().len(), 2);
}

#[test]
fn the_animations_of_another_tool_do_not_stop_a_file_from_loading() {
    let json = pack(&["a"], r#"[{"name": "run", "fps": 8}]"#, &[]);
    assert_eq!(read(assets_with(&[("a.json", &json)], &["a.png"]), "a.json").animations(), []);
}

#[test]
fn a_slice_in_json_is_cut_from_what_trimming_has_left() {
    let json = r#"{"frames": [{"frame": {"x": 20, "y": 10, "w": 6, "h": 4},
            "spriteSourceSize": {"x": 4, "y": 2}, "sourceSize": {"w": 16, "h": 16}}],
        "meta": {"slices": [{"name": "button", "keys": [{"frame": 0,
            "bounds": {"x": 3, "y": 3, "w": 5, "h": 8}, "center": {"x": 1, "y": 2, "w": 1, "h": 2}}]}]}}"#;
    let atlas = read(assets_with(&[("a.json", json)], &["a.png"]), "a.json");
    let button = atlas.frame("button").unwrap();
    assert_eq!((button.source, button.offset), (Rect::new(20.0, 11.0, 4.0, 3.0), vec2(1.0, 0.0)));
    assert_eq!((button.size, button.nine_slice), (vec2(5.0, 8.0), [1, 2, 3, 4]));
}
