//! Atlases and grids: reading them, and where their frames land around an entity at (400, 300).

use crate::sheets::*;
use crate::stage::*;

const AREA: &str = r#""frame": {"x": 2, "y": 3, "w": 6, "h": 4}"#;

/// Those 6×4 pixels were at (1, 2) in a picture of 20×10, whose top left lands on (390, 295).
const TRIMMED: &str = r#""trimmed": true, "spriteSourceSize": {"x": 1, "y": 2, "w": 6, "h": 4},
    "sourceSize": {"w": 20, "h": 10}"#;

fn read(mut assets: Assets) -> Atlas {
    let handle = assets.load::<Atlas>("sheet.json");
    assert!(assets.errors().is_empty(), "{:?}", assets.errors());
    assets.get(handle).unwrap().clone()
}

fn error(name: &str, json: &str) -> String {
    let mut assets = sheet(name, json);
    let handle = assets.load::<Atlas>("sheet.json");
    assert!(assets.get(handle).is_none(), "it loaded: {json}");
    only(assets.errors()).to_string()
}

fn names(atlas: &Atlas) -> Vec<&str> {
    atlas.frames().iter().map(|frame| frame.name.as_str()).collect()
}

fn hash(names: &[&str]) -> String {
    let frames: Vec<_> = names.iter().map(|name| format!("\"{name}\": {{{AREA}}}")).collect();
    format!("{{\n\"frames\": {{\n{}\n}}\n}}\n", frames.join(",\n"))
}

fn drawn(assets: Assets, sprite: Sprite) -> DrawnQuad {
    let mut game = game_of(assets);
    game.spawn((Transform::at(400.0, 300.0), sprite));
    only(game.quads())
}

fn trimmed(name: &str, more: &str, change: fn(Sprite) -> Sprite) -> DrawnQuad {
    let json = format!(r#"{{"frames": [{{{AREA}, {TRIMMED} {more}}}]}}"#);
    drawn(sheet(name, &json), change(Sprite::atlas("sheet.json")))
}

#[test]
fn the_hash_form_keeps_the_order_of_the_file() {
    let order = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "b", "a"];
    assert_eq!(names(&read(sheet("hash", &hash(&order)))), order);
}

#[test]
fn the_array_form_gives_names_areas_and_durations() {
    let atlas = read(sheet("array", &strip(&[("z", 250), ("a", 50)], "")));
    let frame = atlas.frame("a").unwrap();
    assert_eq!(names(&atlas), ["z", "a"]);
    assert_eq!((frame.source, frame.duration), (Rect::new(4.0, 0.0, 4.0, 4.0), Some(0.05)));
}

#[test]
fn each_page_has_its_own_image() {
    let page = |n| format!(r#"{{"image": "{n}.png", "frames": [{{"filename": "{n}", {AREA}}}]}}"#);
    let json = format!(r#"{{"textures": [{}, {}]}}"#, page("sheet"), page("other"));
    let mut assets = sheet("pages", &json);
    assets.insert("other.png", Image::filled(8, 8, Color::RED));
    let pages: Vec<_> = read(assets).frames().iter().map(|frame| frame.image).collect();
    assert_eq!(pages, ["sheet.png".into(), "other.png".into()]);
}

#[test]
fn without_a_named_image_it_is_the_png_of_the_same_name() {
    assert_eq!(read(sheet("unnamed", &hash(&["a"]))).frames()[0].image.path(), "sheet.png");
}

#[test]
fn an_image_on_the_artists_machine_is_looked_for_beside_the_file() {
    let json = strip(&[("a", 1)], "").replace("sheet.png", r"C:\\art\\sheet.png");
    assert_eq!(read(sheet("absolute", &json)).frames()[0].image.path(), "sheet.png");
}

#[test]
fn ordinary_ways_of_saving_read_the_same() {
    let plain = hash(&["été", "走る"]);
    let forms = [
        format!("\u{feff}{plain}"),
        plain.replace('\n', "\r\n"),
        plain.replace(['\n', ' '], ""),
        plain.replace('é', r"\u00e9"),
    ];
    for json in forms {
        assert_eq!(names(&read(sheet("saved", &json))), ["été", "走る"], "{json}");
    }
}

#[test]
fn a_name_that_is_a_number_is_not_an_index() {
    let atlas = read(sheet("numbers", &hash(&["1", "2"])));
    assert_eq!([atlas.frame("1"), atlas.frame(1)].map(|frame| &frame.unwrap().name), ["1", "2"]);
}

#[test]
fn a_name_may_leave_out_its_ending_but_a_whole_name_wins() {
    let atlas = read(sheet("stems", &hash(&["a.png", "b.png", "b"])));
    assert_eq!(["a", "b"].map(|name| &atlas.frame(name).unwrap().name), ["a.png", "b"]);
}

#[test]
fn a_wrong_name_gives_the_nearest() {
    let atlas = read(sheet("nearest", &hash(&["idle.png", "jumping.png"])));
    assert_mentions(&atlas.frame("jumpng").unwrap_err().to_string(), &["`jumpng`", "`jumping`"]);
}

#[test]
fn a_wrong_index_gives_the_count() {
    let atlas = read(sheet("count", &hash(&["a", "b"])));
    assert_mentions(&atlas.frame(7).unwrap_err().to_string(), &["frame 7", "has 2"]);
}

#[test]
fn a_sprites_wrong_frame_is_logged_once() {
    let words = ["`jumpng`", "sheet.json", "`jumping`"];
    assert_logs_once("atlases::a_sprites_wrong_frame_is_logged_once", &words, || {
        let mut game = game_of(sheet("logged", &hash(&["jumping"])));
        game.spawn((Transform::at(9.0, 9.0), Sprite::atlas("sheet.json").frame("jumpng")));
        (0..3).for_each(|_| _ = game.draw());
    });
}

#[test]
fn a_frame_outside_its_image_is_named() {
    for (x, y, rotated) in [(59, 0, false), (0, 29, false), (0, 27, true), (-1, 0, false)] {
        let area = format!(r#"{{"x": {x}, "y": {y}, "w": 6, "h": 4}}"#);
        let json = format!(r#"{{"frames": {{"far": {{"frame": {area}, "rotated": {rotated}}}}}}}"#);
        assert_mentions(&error("outside", &json), &["sheet.json", "`far`", "sheet.png", "64×32"]);
    }
}

#[test]
fn a_broken_file_is_named_with_its_cause() {
    let tagged = |tag: &str| strip(&[("a", 1)], &format!(r#"{{"name": "run", "from": 0, {tag}}}"#));
    let cases = [
        (String::new(), "line 1"),
        ("{\"frames\":\n[{".into(), "line 2"),
        ("{}".into(), "`frames`"),
        (format!("{{\"layers\": {}", "[".repeat(100_000)), "64 deep"),
        (r#"{"frames": 3}"#.into(), "a list of frames"),
        (r#"{"frames": [{"filename": "a"}]}"#.into(), "`frame`"),
        (tagged(r#""to": 1"#), "`run`"),
        (tagged(r#""to": 0, "direction": "up""#), "`up`"),
        (tagged(r#""to": 0, "repeat": "often""#), "`repeat`"),
    ];
    for (json, cause) in cases {
        assert_mentions(&error("broken", &json), &["sheet.json", cause]);
    }
}

#[test]
fn a_trimmed_frame_lands_where_the_untrimmed_image_would() {
    assert_rect(trimmed("trimmed", "", |sprite| sprite).bounds(), [391.0, 297.0, 6.0, 4.0]);
}

#[test]
fn a_rotated_frame_is_turned_back() {
    let quad = trimmed("rotated", r#", "rotated": true"#, |sprite| sprite);
    // It lies turned clockwise, so the page's top left pixel is the picture's bottom left.
    let corners = [vec2(391.0, 301.0), vec2(391.0, 297.0), vec2(397.0, 297.0), vec2(397.0, 301.0)];
    assert_eq!((quad.corners, quad.texels), (corners, Some(uvec2(4, 6))));
}

#[test]
fn a_trimmed_frame_flips_within_the_untrimmed_image() {
    let quad = trimmed("flipped", "", |sprite| sprite.flip_x(true).flip_y(true));
    let corners = [vec2(409.0, 303.0), vec2(403.0, 303.0), vec2(403.0, 299.0), vec2(409.0, 299.0)];
    assert_eq!(quad.corners, corners);
}

#[test]
fn a_rotated_frame_flips_along_the_pictures_axis() {
    let quad = trimmed("both", r#", "rotated": true"#, |sprite| sprite.flip_x(true));
    let corners = [vec2(409.0, 301.0), vec2(409.0, 297.0), vec2(403.0, 297.0), vec2(403.0, 301.0)];
    assert_eq!(quad.corners, corners);
}

#[test]
fn a_size_stretches_the_untrimmed_image() {
    let quad = trimmed("sized", "", |sprite| sprite.size(40.0, 30.0));
    assert_rect(quad.bounds(), [382.0, 291.0, 12.0, 12.0]);
}

const PIVOT: &str = r#", "pivot": {"x": 0.25, "y": 1}"#;

#[test]
fn a_pivot_is_a_point_of_the_untrimmed_image() {
    assert_rect(trimmed("pivot", PIVOT, |sprite| sprite).bounds(), [396.0, 292.0, 6.0, 4.0]);
}

#[test]
fn a_frame_flips_about_its_pivot() {
    let quad = trimmed("pivot-flip", PIVOT, |sprite| sprite.flip_x(true));
    assert_rect(quad.bounds(), [398.0, 292.0, 6.0, 4.0]);
}

#[test]
fn an_anchor_wins_over_a_pivot() {
    let quad = trimmed("anchor", PIVOT, |sprite| sprite.anchor(Vec2::ZERO));
    assert_rect(quad.bounds(), [401.0, 302.0, 6.0, 4.0]);
}

#[test]
fn a_slices_pivot_holds_from_its_frame() {
    let slices = r#""slices": [{"keys": [{"frame": 1, "bounds": {"x": 1, "y": 1, "w": 3, "h": 3},
        "pivot": {"x": 0, "y": 2}}]}], "image""#;
    let json = strip(&[("a", 1), ("b", 1), ("c", 1)], "").replace("\"image\"", slices);
    let pivots: Vec<_> = read(sheet("slice", &json)).frames().iter().map(|f| f.pivot).collect();
    assert_eq!(pivots, [None, Some(vec2(0.25, 0.75)), Some(vec2(0.25, 0.75))]);
}

#[test]
fn a_grid_counts_whole_cells_along_rows_past_margin_and_spacing() {
    let (grid, image) = (Grid::new(10, 8).margin(3).spacing(2), uvec2(64, 32));
    let cells: Vec<_> = (0..20).map_while(|index| grid.cell(index, image)).collect();
    let row = |y| [3.0, 15.0, 27.0, 39.0, 51.0].map(|x| Rect::new(x, y, 10.0, 8.0));
    assert_eq!((grid.count(image), cells), (15, [3.0, 13.0, 23.0].map(row).concat()));
}

#[test]
fn a_grid_whose_cells_cannot_fit_has_none() {
    for grid in [Grid::new(0, 4), Grid::new(65, 4), Grid::new(4, 4).margin(99).spacing(9)] {
        assert_eq!((grid.count(uvec2(64, 32)), grid.cell(0, uvec2(64, 32))), (0, None));
    }
}

#[test]
fn a_cell_is_drawn_at_its_own_size() {
    let quad = drawn(sheet("cell", ""), Sprite::new("sheet.png").grid(Grid::new(10, 8)).frame(7));
    assert_eq!(
        (quad.bounds(), quad.texels),
        (Rect::new(395.0, 296.0, 10.0, 8.0), Some(uvec2(10, 8)))
    );
}

#[test]
fn deep_nesting_is_refused_whatever_strings_and_comments_come_before() {
    let starts = [
        r#"a: '"',"#,
        r#"a: "'","#,
        r#"a: '\'', b: "\\","#,
        r#"a: "//", b: '/*',"#,
        "/* \" */",
        "/*/ ' */",
        "// \"\n",
        "// '\r",
        "// \"\u{2028}",
    ];
    for start in starts {
        let json = format!("{{{start} deep: {}", "[".repeat(200_000));
        assert_mentions(&error("deep", &json), &["64 deep"]);
    }
    for level in ["[/*]*/", "[//]\n", "[']',", r#"["]","#] {
        let json = format!("{{deep: {}", level.repeat(200_000));
        assert_mentions(&error("deep", &json), &["64 deep"]);
    }
}

#[test]
fn brackets_in_strings_and_comments_do_not_nest() {
    let open = "[{".repeat(100);
    let json =
        format!("{{/*{open}*/ a: '{open}', b: \"{open}\", //{open}\n frames: [{{{AREA}}}]}}");
    assert_eq!(read(sheet("shallow", &json)).frames().len(), 1);
}

#[test]
fn a_number_that_is_not_finite_is_refused_wherever_it_is() {
    let json = "{frames: {hero: {frame: {x: 1, y: 1, w: 1, h: 1}, duration: 1,
        spriteSourceSize: {x: 1, y: 1, w: 1, h: 1}, sourceSize: {w: 1, h: 1},
        pivot: {x: 1, y: 1}, anchor: {x: 1, y: 1}}, other: {frame: {x: 0, y: 0, w: 2, h: 2}}},
        meta: {frameTags: [{name: 'a', from: 1, to: 1, repeat: 1}],
        slices: [{keys: [{frame: 1, bounds: {x: 1, y: 1, w: 1, h: 1}, pivot: {x: 1, y: 1}}]}]}}";
    read(sheet("finite", json));
    for (at, _) in json.match_indices('1') {
        for number in ["NaN", "Infinity", "-Infinity", "1e39", "1e999"] {
            error("finite", &[&json[..at], number, &json[at + 1..]].concat());
        }
    }
    let message = error("finite", &json.replacen("x: 1", "x: NaN", 1));
    assert_mentions(&message, &["`hero`", "NaN", "`frame.x`"]);
    let message = error("finite", &json.replacen("pivot: {x: 1", "pivot: {x: Infinity", 1));
    assert_mentions(&message, &["`hero`", "inf", "`pivot.x`"]);
}

#[test]
fn a_sheet_that_is_exported_again_reloads_in_any_order_and_leaves_no_error() {
    let export = |folder: &std::path::Path, file: &str, frames: usize| {
        if file == "json" {
            std::fs::write(folder.join("sheet.json"), strip(&vec![("a", 1); frames], "")).unwrap();
        } else {
            // Each size has its own length on the disk, whose clock may be too coarse.
            let image =
                Image::from_fn(4 * frames as u32, 4, |x, y| Color::hex(x * 7919 + y * 104_729));
            image.save(folder.join("sheet.png")).unwrap();
        }
    };
    for (order, looks_between) in
        [(["json", "png"], true), (["png", "json"], true), (["json", "png"], false)]
    {
        let folder = folder("exported-again", &[]);
        export(&folder, "json", 2);
        export(&folder, "png", 2);
        let mut assets = Assets::in_folder(&folder);
        let atlas = assets.load::<Atlas>("sheet.json");
        for frames in [3, 1] {
            export(&folder, order[0], frames);
            if looks_between {
                assets.reload_changed();
            }
            export(&folder, order[1], frames);
            assets.reload_changed();
            assert_eq!(assets.errors(), []);
            assert_eq!(assets.get(atlas).unwrap().frames().len(), frames);
        }
    }
}

#[test]
fn an_empty_file_is_called_empty() {
    assert_mentions(&error("empty", "\r\n"), &["it is empty", "export it again"]);
}

/// macOS stores the accents in a file's name apart from their letters, and exports keep them so.
#[test]
fn a_name_that_only_looks_like_a_frames_is_told_the_difference() {
    let json = strip(&[("e\u{301}te\u{301}.png", 1), ("run\u{a0}1", 1)], "");
    let mut assets = sheet("look-alike", &json);
    let atlas = assets.get_or_load::<Atlas>("sheet.json").unwrap();
    for (name, difference) in [("été.png", "U+0301"), ("run 1", "U+00A0")] {
        assert_mentions(&atlas.frame(name).unwrap_err().to_string(), &["did you mean", difference]);
    }
}
