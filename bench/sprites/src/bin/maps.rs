//! Times a frame of a large tile map beside a small one, and its loading beside the `tiled` crate.
//!
//! It opens no window, so a frame ends with its quads in batches, and is not uploaded.

#[path = "collision/clock.rs"]
mod clock;
#[path = "../../../heap.rs"]
mod heap;

use std::io::Write;
use std::path::Path;

use base64::prelude::*;
use clock::{STEP, median, milliseconds, milliseconds_a_tick};
use flate2::write::ZlibEncoder;
use runaway::maps::*;
use runaway::physics::{Body, move_bodies};
use runaway::prelude::*;

const LAYERS: usize = 3;
const ROUNDS: usize = 5;

/// Every cell has a tile. In the first layer, each eighth row is of the solid tile 1.
fn numbers(side: usize, layer: usize) -> Vec<u32> {
    let mut random = Random::new(layer as u64);
    let is_floor = |cell: usize| layer == 0 && cell / side % 8 == 7;
    (0..side * side).map(|cell| if is_floor(cell) { 1 } else { random.range(2..65) }).collect()
}

fn as_csv(numbers: &[u32], side: usize) -> String {
    let row = |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    let rows: Vec<String> = numbers.chunks(side).map(row).collect();
    format!("<data encoding=\"csv\">\n{}\n</data>", rows.join(",\n"))
}

fn as_zlib(numbers: &[u32], _: usize) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(&numbers.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>()).unwrap();
    let text = BASE64_STANDARD.encode(encoder.finish().unwrap());
    format!("<data encoding=\"base64\" compression=\"zlib\">{text}</data>")
}

fn write_map(path: &Path, side: usize, data: fn(&[u32], usize) -> String) {
    let size = format!("width=\"{side}\" height=\"{side}\"");
    let layer = |number: usize| {
        let data = data(&numbers(side, number), side);
        format!("<layer id=\"{}\" name=\"{number}\" {size}>{data}</layer>", number + 1)
    };
    let text = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
        <map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="64" columns="8">
        <image source="tiles.png" width="128" height="128"/>
        <tile id="0"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
        </tileset>{}</map>"#,
        (0..LAYERS).map(layer).collect::<String>()
    );
    std::fs::write(path, text).unwrap();
}

fn game_in(folder: &Path) -> Headless {
    Game::new("Maps", 800, 600).share(Assets::in_folder(folder)).headless(|_| {}).unwrap()
}

#[update]
fn pace(transform: &Transform, body: &mut Body) {
    if !(500.0..1100.0).contains(&transform.position.x) {
        body.velocity.x = (800.0 - transform.position.x).signum() * 200.0;
    }
}

/// Twenty bodies walk on the map, and a camera is on one of them.
fn playing(folder: &Path, file: &str) -> Headless {
    let mut game = game_in(folder);
    let world = game.world_mut();
    world.load_map(file).unwrap();
    world.add_system(systems![pace, move_bodies]);
    for number in 0..20 {
        let place = Transform::at(480.0 - number as f32, 860.0);
        let body = world.spawn((place, Collider::rect(12.0, 20.0), Body::default().gravity(900.0)));
        if number == 0 {
            world.insert(body, Camera::default()).unwrap();
        }
    }
    game
}

fn compare_frames(folder: &Path) {
    let mut games = ["small.tmx", "zlib.tmx"].map(|file| playing(folder, file));
    let time = |game: &mut Headless| milliseconds_a_tick(|| _ = game.step(STEP).unwrap());
    let rounds: Vec<_> = (0..ROUNDS).map(|_| games.each_mut().map(time)).collect();
    let times = [0, 1].map(|side| median(rounds.iter().map(|round| round[side]).collect()));
    println!("| Map of three layers | Processor ms a frame | Ratio | Quads |\n|---|--:|--:|--:|");
    for ((name, time), game) in ["100×100", "2,000×2,000"].iter().zip(times).zip(&games) {
        println!(
            "| {name} | {time:.3} | {:.2}× | {} |",
            time / times[0],
            game.frame().quads().count()
        );
    }
}

fn compare_loading(folder: &Path) {
    println!(
        "\n| Loading 2,000×2,000×3 | Runaway, ms | `tiled`, ms | Speed | Bytes a tile | `tiled`'s |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for (name, file) in [("CSV", "csv.tmx"), ("base64 and zlib", "zlib.tmx")] {
        let ours = || {
            let mut game = game_in(folder);
            game.world_mut().load_map(file).unwrap();
            game.step(STEP).unwrap();
            game
        };
        let theirs = || tiled::Loader::new().load_tmx_map(folder.join(file)).unwrap();
        let (mut game, mut map) = (None, None);
        let mut round = || {
            (game, map) = (None, None);
            [milliseconds(|| game = Some(ours())), milliseconds(|| map = Some(theirs()))]
        };
        let rounds: Vec<_> = (0..ROUNDS).map(|_| round()).collect();
        let [own, other] = [0, 1].map(|side| median(rounds.iter().map(|it| it[side]).collect()));
        (game, map) = (None, None);
        let bytes = [heap::growth(|| game = Some(ours())), heap::growth(|| map = Some(theirs()))];
        let [own_bytes, other_bytes] =
            bytes.map(|bytes| bytes as f64 / (2000 * 2000 * LAYERS) as f64);
        println!(
            "| {name} | {own:.0} | {other:.0} | {:.2}× | {own_bytes:.1} | {other_bytes:.1} |",
            other / own
        );
    }
    println!();
}

fn main() {
    let folder = std::env::temp_dir().join(format!("bench-maps-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    Image::filled(128, 128, Color::WHITE).save(folder.join("tiles.png")).unwrap();
    write_map(&folder.join("small.tmx"), 100, as_zlib);
    write_map(&folder.join("zlib.tmx"), 2000, as_zlib);
    write_map(&folder.join("csv.tmx"), 2000, as_csv);
    compare_frames(&folder);
    compare_loading(&folder);
    std::fs::remove_dir_all(folder).unwrap();
}
