//! Small maps in Tiled's XML, and games that have them.

use std::path::PathBuf;

pub use runaway::maps::*;

pub use crate::stage::*;

/// Cells of 16×16 from `tiles.png`. The second tile's lower half is solid, the third is animated, the fourth
/// is of the class `stone`, the fifth is marked `one_way`, and the sixth has two shapes.
const TILESET: &str = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="8" columns="8">
<image source="tiles.png" width="128" height="16"/>
<tile id="1"><objectgroup><object id="1" x="0" y="8" width="16" height="8"/></objectgroup></tile>
<tile id="2"><animation><frame tileid="6" duration="250"/><frame tileid="7" duration="500"/></animation></tile>
<tile id="3" type="stone"/>
<tile id="4"><properties><property name="one_way" type="bool" value="true"/></properties></tile>
<tile id="5"><objectgroup><object id="1" x="0" y="0" width="4" height="16"/><object id="2" x="12" y="0" width="4" height="8"/></objectgroup></tile>
</tileset>"#;

/// A map of 4×2 cells. Its layers start on line 10.
pub fn map(layers: &str) -> String {
    let size = r#"width="4" height="2" tilewidth="16" tileheight="16""#;
    format!("<map version=\"1.10\" orientation=\"orthogonal\" {size}>\n{TILESET}\n{layers}</map>")
}

/// A layer with these tiles in its lower row, counted from 1.
pub fn tiles(name: &str, row: &str, properties: &str) -> String {
    let data = format!(r#"<data encoding="csv">0,0,0,0,{row}</data>"#);
    format!(
        r#"<layer name="{name}" width="4" height="2"><properties>{properties}</properties>{data}</layer>"#
    )
}

pub fn objects(objects: &str) -> String {
    format!(r#"<objectgroup name="Things" draworder="index">{objects}</objectgroup>"#)
}

/// A box of 20×10 whose centre is (40, 45).
pub fn object(id: u32, name: &str, class: &str, properties: &str) -> String {
    let start = format!(
        r#"<object id="{id}" name="{name}" type="{class}" x="30" y="40" width="20" height="10">"#
    );
    format!("{start}<properties>{properties}</properties></object>")
}

pub fn property(name: &str, kind: &str, value: &str) -> String {
    format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
}

pub fn folder_of(name: &str, files: &[(&str, &str)]) -> PathBuf {
    let files: Vec<_> = files.iter().map(|(path, text)| (*path, text.as_bytes())).collect();
    folder(&format!("maps-{name}"), &files)
}

pub fn game_of(folder: &std::path::Path) -> Headless {
    let mut game = game_in(folder);
    game.assets().insert("tiles.png", Image::filled(128, 16, Color::WHITE));
    game
}

/// A game in which `cave.tmx` has these layers, and has not been loaded.
pub fn game_with_cave(name: &str, layers: &str) -> Headless {
    game_of(&folder_of(name, &[("cave.tmx", &map(layers))]))
}

/// The y at which a ray that falls along this x meets a solid.
pub fn floor_at(world: &World, x: f32) -> Option<f32> {
    Collisions::of(world)
        .raycast(vec2(x, -100.0), vec2(x, 1000.0), u32::MAX)
        .map(|hit| hit.point.y.round())
}

pub fn position(world: &World, entity: Option<Entity>) -> Vec2 {
    world.get::<Transform>(entity.unwrap()).unwrap().position
}

pub fn reload(game: &mut Headless) {
    game.assets().reload_changed();
    game.world_mut().reload_changed();
}
