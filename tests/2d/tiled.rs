//! What the parts of a Tiled map become. The files are in tests/fixtures/tiled.

use std::f32::consts::FRAC_PI_2;
use std::fs;
use std::path::PathBuf;

use runaway::effects::Parallax;
use runaway::maps::*;

use crate::stage::*;

pub const STONE: &str = r#"<tileset firstgid="1" source="stone.tsx"/>"#;

/// A new folder with the fixtures, `tiles.png` and these files.
pub fn project(name: &str, files: &[(&str, &str)]) -> PathBuf {
    let files: Vec<_> = files.iter().map(|&(path, text)| (path, text.as_bytes())).collect();
    let folder = folder(&format!("tiled-{name}"), &files);
    for fixture in fs::read_dir(fixtures().join("tiled")).unwrap() {
        let fixture = fixture.unwrap();
        fs::copy(fixture.path(), folder.join(fixture.file_name())).unwrap();
    }
    let color_at = |x, _| if x == 0 { Color::MAGENTA } else { Color::WHITE };
    Image::from_fn(64, 32, color_at).save(folder.join("tiles.png")).unwrap();
    folder
}

/// A map of 3×2 cells of 32×16.
pub fn map_with(attributes: &str, contents: &str) -> String {
    format!(
        r#"<map width="3" height="2" tilewidth="32" tileheight="16" {attributes}>{contents}</map>"#
    )
}

pub fn layer_of(csv: &str) -> String {
    format!(
        r#"<layer name="Ground" width="3" height="2"><data encoding="csv">{csv}</data></layer>"#
    )
}

pub struct Opened {
    pub game: Headless,
    pub map: Loaded,
}

impl Opened {
    pub fn new(name: &str, files: &[(&str, &str)], path: &str) -> Opened {
        let mut game = game_in(&project(name, files));
        let map = game.world_mut().load_map(path).unwrap();
        Opened { game, map }
    }

    pub fn of_text(name: &str, text: &str) -> Opened {
        Opened::new(name, &[("map.tmx", text)], "map.tmx")
    }

    #[track_caller]
    pub fn get<T: Component>(&self, name: &str) -> &T {
        self.game.world().get(self.map.get(name).unwrap()).unwrap()
    }

    pub fn position(&self, name: &str) -> Vec2 {
        self.get::<Transform>(name).position
    }

    pub fn cells(&self, layer: &str) -> Vec<Option<Tile>> {
        (0..6).map(|at| self.get::<TileMap>(layer).get(ivec2(at % 3, at / 3))).collect()
    }

    pub fn file(&mut self, path: &str) -> MapFile {
        self.game.assets().get::<MapFile>(path).unwrap().clone()
    }
}

/// The same map, from XML and from JSON.
fn caves(name: &str) -> [Opened; 2] {
    ["cave.tmx", "cave.tmj"].map(|path| Opened::new(name, &[], path))
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let map = Opened::new("encodings", &[], "packed.tmx");
    let flipped = [Tile::new(3).flip_x(), Tile::new(4).flip_y(), Tile::new(5).transposed()];
    let expected = [[Some(0.into()), None, Some(2.into())], flipped.map(Some)].concat();
    for layer in ["csv", "xml", "plain", "zlib", "gzip", "zstd"] {
        assert_eq!(map.cells(layer), expected, "{layer}");
    }
}

#[test]
fn the_first_tileset_keeps_its_ids_and_the_next_follows() {
    for cave in caves("numbers") {
        let [a, b, c, d, e] = [3, 7, 4, 5, 6].map(|index| Some(Tile::new(index)));
        assert_eq!(cave.cells("Ground"), [a, None, b.map(Tile::flip_x), c, d, e]);
        let tileset = cave.get::<TileMap>("Ground").tileset();
        let stone = tileset.part("stone").unwrap();
        assert_eq!(
            (stone.first, &*stone.class, stone.properties.int("hardness")),
            (4, "Rock", Some(7))
        );
        assert_eq!(tileset.kind(7).unwrap().frames, [(7, 0.1), (11, 0.25)]);
        let picture = tileset.kind(3).unwrap().picture.unwrap();
        assert_eq!(
            (picture.source, picture.size),
            (Some(Rect::new(16.0, 0.0, 8.0, 24.0)), vec2(8.0, 24.0))
        );
    }
}

#[test]
fn a_tileset_that_has_grown_does_not_run_into_the_next() {
    let next = r#"<tileset firstgid="3" name="next" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>"#;
    let map = Opened::of_text(
        "grown",
        &map_with("", &format!("{STONE}{next}{}", layer_of("1,2,3,4,0,0"))),
    );
    assert_eq!(map.cells("Ground")[..4], [0, 1, 8, 9].map(|index| Some(Tile::new(index))));
}

#[test]
fn chunks_lie_at_their_places_even_below_zero() {
    let mut map = Opened::new("chunks", &[], "infinite.tmj");
    let tiles = map.get::<TileMap>("Ground");
    assert_eq!(tiles.tiles().count(), 10);
    assert_eq!([ivec2(-1, -2), ivec2(2, 0)].map(|cell| tiles.get(cell)), [Some(Tile::new(2)); 2]);
    assert_eq!(map.position("Ground"), Vec2::ZERO);
    assert_rect(map.file("infinite.tmj").rooms()[0].bounds, [-48.0, -32.0, 96.0, 64.0]);
}

#[test]
fn the_bounds_of_an_infinite_map_follow_the_offsets_of_its_layers() {
    let data = r#"<data encoding="csv"><chunk x="0" y="0" width="2" height="1">1,1</chunk></data>"#;
    let layers =
        format!(r#"<group offsety="5"><layer name="Ground" offsetx="256">{data}</layer></group>"#);
    let text = map_with(r#"infinite="1""#, &format!("{STONE}{layers}"));
    let mut map = Opened::of_text("moved-chunks", &text);
    assert_eq!(map.position("Ground"), vec2(256.0, 5.0));
    assert_rect(map.file("map.tmx").rooms()[0].bounds, [256.0, 5.0, 64.0, 16.0]);
}

#[test]
fn the_two_low_flags_turn_a_hexagon_and_the_lowest_means_nothing_elsewhere() {
    let gids = [1 << 29, 1 << 28, 3 << 28, 5 << 29, 0, 0].map(|flags: u32| (flags + 1).to_string());
    let contents = format!("{STONE}{}", layer_of(&gids.join(",")));
    let cells =
        |attributes| Opened::of_text("flags", &map_with(attributes, &contents)).cells("Ground");
    let tile = Tile::new(0);
    let turned = [(tile, 1), (tile, 2), (tile, 3), (tile.flip_x(), 1)];
    assert_eq!(
        cells(r#"orientation="hexagonal" hexsidelength="8""#)[..4],
        turned.map(|(tile, sixths)| Some(tile.rotated_by_sixths(sixths)))
    );
    let plain = [tile.transposed(), tile, tile.transposed(), tile.rotated(1)];
    assert_eq!(cells(r#"orientation="staggered""#)[..4], plain.map(Some));
}

#[test]
fn the_top_left_of_the_picture_is_the_origin_in_every_orientation() {
    // The size of the picture, and the centre of the cell (2, 1).
    for (attributes, size, center) in [
        (r#"orientation="orthogonal""#, [96.0, 32.0], [80.0, 24.0]),
        (r#"orientation="isometric""#, [80.0, 40.0], [48.0, 32.0]),
        (
            r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#,
            [112.0, 24.0],
            [96.0, 16.0],
        ),
        (
            r#"orientation="staggered" staggeraxis="x" staggerindex="even""#,
            [64.0, 40.0],
            [48.0, 32.0],
        ),
        (
            r#"orientation="hexagonal" staggeraxis="x" hexsidelength="16""#,
            [80.0, 40.0],
            [64.0, 24.0],
        ),
        (r#"orientation="oblique" skewx="-4" skewy="2""#, [104.0, 38.0], [82.0, 29.0]),
    ] {
        let contents = format!("{STONE}{}", layer_of("0,0,0,0,0,1"));
        let mut map = Opened::of_text("orientations", &map_with(attributes, &contents));
        let (tiles, origin) = (map.get::<TileMap>("Ground"), map.position("Ground"));
        assert_eq!(origin + tiles.center_of(ivec2(2, 1)), Vec2::from(center), "{attributes}");
        assert_eq!(tiles.cell_at(Vec2::from(center) - origin), ivec2(2, 1), "{attributes}");
        assert_rect(map.file("map.tmx").rooms()[0].bounds, [0.0, 0.0, size[0], size[1]]);
    }
}

#[test]
fn a_layer_has_its_groups_offset_tint_and_parallax() {
    for cave in caves("groups") {
        assert_eq!(cave.position("Sky"), vec2(11.0, 20.0));
        assert_eq!(cave.get::<Sprite>("Sky").tint.to_bytes(), [255, 0, 0, 255]);
        let parallax = cave.get::<Parallax>("Sky");
        assert_eq!((parallax.factor, parallax.origin), (vec2(0.25, 1.0), Some(vec2(5.0, 0.0))));
        assert_eq!((parallax.repeat_x, parallax.repeat_y), (true, false));
    }
}

#[test]
fn a_tiles_shapes_are_solid_and_can_be_one_way() {
    let map = Opened::new("shapes", &[], "packed.tmx");
    let tileset = map.get::<TileMap>("csv").tileset();
    let slab = Collider::rect(16.0, 8.0).offset(vec2(8.0, 12.0)).solid();
    assert_eq!(tileset.kind(0).unwrap().colliders, [slab]);
    let [circle, oval, ramp, turned] = tileset.kind(1).unwrap().colliders[..] else { panic!() };
    assert_eq!(circle, Collider::circle(6.0).offset(vec2(8.0, 8.0)).solid());
    assert_rect(oval.bounds(Vec2::ZERO), [0.0, 0.0, 16.0, 8.0]);
    let corners = [vec2(0.0, 16.0), vec2(16.0, 16.0), vec2(16.0, 0.0)];
    assert_eq!(ramp, Collider::polygon(corners).solid().one_way());
    assert_eq!(turned.bounds(Vec2::ZERO), Rect::new(4.0, 0.0, 4.0, 8.0));
}

#[test]
fn a_shapes_word_for_one_way_can_be_spelt_as_a_tiles_can() {
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/>
        <tile id="0"><objectgroup>
            <object id="1" type="OneWay" width="4" height="4"/>
            <object id="2" width="4" height="4">
                <properties><property name="One-Way" type="bool" value="true"/></properties>
            </object>
            <object id="3" type="Wall" width="4" height="4"/>
        </objectgroup></tile></tileset>"#;
    let text = map_with("", &format!("{tileset}{}", layer_of("1,0,0,0,0,0")));
    let map = Opened::of_text("spelt", &text);
    let shapes = &map.get::<TileMap>("Ground").tileset().kind(0).unwrap().colliders;
    assert_eq!(shapes.iter().map(|shape| shape.one_way).collect::<Vec<_>>(), [true, true, false]);
}

#[test]
fn tiles_that_are_drawn_at_the_grids_size_take_their_shapes_along() {
    let tileset = |fill| {
        format!(
            r#"<tileset firstgid="1" tilewidth="8" tileheight="8" tilerendersize="grid" fillmode="{fill}">
            <image source="tiles.png"/>
            <tile id="0"><objectgroup><object width="4" height="4"/></objectgroup></tile></tileset>"#
        )
    };
    for (fill, left, width) in [("stretch", 0.0, 32.0), ("preserve-aspect-fit", 8.0, 16.0)] {
        let contents = tileset(fill) + &layer_of("1,0,0,0,0,0");
        let map = Opened::of_text("render-size", &map_with("", &contents));
        let tileset = map.get::<TileMap>("Ground").tileset();
        assert_eq!(
            (tileset.sheets[0].offset, tileset.sheets[0].size),
            (vec2(left, 0.0), Some(vec2(width, 16.0)))
        );
        assert_rect(
            tileset.kind(0).unwrap().colliders[0].bounds(Vec2::ZERO),
            [0.0, 0.0, width / 2.0, 8.0],
        );
    }
}

#[test]
fn an_object_is_at_the_centre_of_its_shape() {
    let wedge = vec![vec2(-4.0, 2.0), vec2(4.0, 2.0), vec2(4.0, -2.0)];
    for cave in caves("objects") {
        for (name, center, shape) in [
            ("box", vec2(5.0, 35.0), ObjectShape::Rect),
            ("spot", vec2(3.0, 4.0), ObjectShape::Point),
            ("egg", vec2(4.0, 2.0), ObjectShape::Ellipse),
            ("pill", vec2(2.0, 4.0), ObjectShape::Capsule),
            ("wedge", vec2(14.0, 8.0), ObjectShape::Polygon(wedge.clone())),
            (
                "path",
                vec2(7.0, 11.0),
                ObjectShape::Polyline(vec![vec2(3.0, -1.0), vec2(-3.0, 1.0)]),
            ),
            ("sign", vec2(20.0, 10.0), ObjectShape::Rect),
            ("post", vec2(104.0, 38.0), ObjectShape::Rect),
        ] {
            assert_eq!((cave.position(name), &cave.get::<MapObject>(name).shape), (center, &shape));
        }
        assert_within(cave.get::<MapObject>("box").rotation, FRAC_PI_2, 1e-6);
        assert_eq!(["box", "spot"].map(|name| &*cave.get::<MapObject>(name).class), ["Zone"; 2]);
        let texts = cave.game.world().view::<(&Text, &Transform)>();
        let (text, place) = only(texts.iter());
        assert_eq!((&*text.string, text.size, text.wrap), ("Hi", 9.0, Some(40.0)));
        assert_eq!((text.align, place.position), (Align::TopRight, vec2(20.0, -10.0)));
    }
}

#[test]
fn an_isometric_map_slants_shapes_and_stands_tile_objects_on_their_middles() {
    let objects = r#"<objectgroup><object name="cell" x="16" width="16" height="16"/>
        <object name="tile" gid="5" x="16" y="16"/></objectgroup>"#;
    let map = Opened::of_text(
        "slanted",
        &map_with(r#"orientation="isometric""#, &format!("{STONE}{objects}")),
    );
    let diamond = vec![vec2(0.0, -8.0), vec2(16.0, 0.0), vec2(0.0, 8.0), vec2(-16.0, 0.0)];
    assert_eq!(map.get::<MapObject>("cell").shape, ObjectShape::Polygon(diamond));
    assert_eq!([map.position("cell"), map.position("tile")], [vec2(48.0, 16.0), vec2(32.0, 8.0)]);
}

#[test]
fn a_tile_object_has_its_tilesets_alignment_and_offset_and_its_own_flips() {
    let contents = r#"<tileset firstgid="1" tilewidth="16" tileheight="16" objectalignment="topright">
        <tileoffset x="1" y="2"/><image source="tiles.png"/></tileset>
        <objectgroup><object name="wide" gid="2147483649" x="100" y="100" width="32" height="16"/>
        <object name="diagonal" gid="536870913"/></objectgroup>"#;
    let map = Opened::of_text("alignment", &map_with("", contents));
    assert_eq!(map.position("wide"), vec2(86.0, 110.0));
    let flips = |name| (map.get::<Sprite>(name).flip_x, map.get::<Sprite>(name).flip_y);
    assert_eq!([flips("wide"), flips("diagonal")], [(true, false), (false, true)]);
    assert_within(map.get::<MapObject>("diagonal").rotation, FRAC_PI_2, 1e-6);
}

#[test]
fn an_object_has_its_template_and_that_counts_tiles_from_its_own_firstgid() {
    for cave in caves("templates") {
        let object = cave.get::<MapObject>("crate");
        assert_eq!((&*object.class, object.size), ("Barrel", vec2(32.0, 48.0)));
        assert_eq!(cave.position("crate"), vec2(216.0, 26.0));
        assert_eq!(cave.get::<Sprite>("crate").frame, 5.into());
        let properties = cave.get::<Properties>("crate");
        assert_eq!(properties.text("from"), Some("object"));
        assert_eq!([properties.int("of tile"), properties.int("of template")], [Some(1), Some(2)]);
    }
}

#[test]
fn every_type_of_property_is_kept() {
    for cave in caves("properties") {
        let expected = Properties::from_iter([
            ("motto", Property::Text("Déjà\nvu".into())),
            ("lives", Property::Int(-3)),
            ("speed", Property::Float(2.0)),
            ("armed", Property::Bool(true)),
            ("cloak", Property::Color(Color::rgba(1.0, 0.0, 0.0, 0.0))),
            ("song", Property::File("music/cave.ogg".into())),
            ("goal", Property::Entity(cave.map.get("spot").unwrap())),
            ("nobody", Property::None),
            ("loot", Property::Class(Properties::from_iter([("data", Property::Int(4))]))),
            ("stops", Property::List(vec![Property::Int(1), Property::Text("two".into())])),
        ]);
        assert_eq!(*cave.get::<Properties>("box"), expected);
    }
}
