//! A game that does on request what `check.mjs` watches for, and logs what happens.

mod card;
#[path = "../2d/text_fonts.rs"]
mod fonts;

use runaway::controls::*;
use runaway::maps::{LoadMap, MapFile, TileMap};
use runaway::prelude::*;
use runaway::ui::{Anchor, Ui};

/// A file that names an image, and has that image's size.
struct Sheet(Option<UVec2>);

impl Asset for Sheet {
    fn load(file: &mut AssetFile) -> runaway::Result<Sheet> {
        let image = file.load_beside::<Image>(&file.text()?);
        Ok(Sheet(file.assets().get(image).map(Image::size)))
    }
}

/// A file that names another of its kind.
struct Link;

impl Asset for Link {
    fn load(file: &mut AssetFile) -> runaway::Result<Link> {
        file.load_beside::<Link>(&file.text()?);
        Ok(Link)
    }
}

fn levels() -> LevelAssets {
    LevelAssets::new(["probe/level #1.ron"])
}

fn queue(assets: &mut Assets) {
    levels().queue(assets);
    assets.load::<Sheet>("probe/sheet");
    assets.queue::<Link>("probe/ping");
    assets.queue::<MapFile>("probe/cave.tmx");
    assets.queue::<Sound>("probe/tone.wav");
}

fn start(world: &mut World) -> runaway::Result {
    world.start_levels::<()>(levels())?;
    let assets = world.resource::<Assets>();
    let size = assets.get::<Sheet>("probe/sheet").and_then(|sheet| sheet.0);
    let linked = ["probe/ping", "probe/pong"].map(|path| assets.get::<Link>(path).is_some());
    log::info!("loaded {size:?} {linked:?} {}", world.view::<&Shape>().count());
    let has_image = assets.get::<Image>("probe/tiles.png").is_some();
    let cave = world.load_map("probe/cave.tmx")?;
    let tiles = world.view::<&TileMap>().single().map(|map| map.tiles().count());
    log::info!("mapped {tiles:?} {has_image}");
    world.unload(cave);
    log::info!("stored {:?}", world.resource::<Storage>().read("note"));
    log::info!("ready");
    world.add_system(systems![store, show, stop, test_card, open_form]);
    world.add_system(systems![log_keys, log_pads, read_controls::<Pad>, log_controls]);
    world.spawn((Pad::default(), Devices::ANY_PAD | Devices::TOUCH));
    Ok(())
}

#[update]
fn store(input: &Input, storage: &Storage) {
    if input.pressed(Key::W) {
        log::info!("wrote {:?}", storage.write("note", "été 🐇"));
    }
    if input.pressed(Key::F) {
        log::info!("filled {:?}", storage.write("note", &"x".repeat(20 << 20)));
    }
    if input.pressed(Key::V) {
        let before = storage.read_value::<(u8, String)>("note").map_err(|error| error.to_string());
        let written = storage.write_value("note", &(7_u8, String::from("été")));
        let after = storage.read_value::<(u8, String)>("note");
        log::info!("value {before:?} {written:?} {after:?} {:?}", storage.read("note.backup-1"));
    }
    if input.pressed(Key::R) {
        log::info!("removed {:?}", storage.remove("note"));
    }
}

#[update]
fn show(input: &Input, screen: &Screen, sounds: &mut Sounds, commands: &mut Commands) {
    if input.pressed(Key::I) {
        commands.spawn((Transform::at(400.0, 300.0), Sprite::new("probe/late.png")));
        log::info!("spawned");
    }
    if input.pressed(Key::S) {
        sounds.play("probe/tone.wav");
    }
    if input.pressed(MouseButton::Left) {
        log::info!("pressed {} in {}", input.pointer().round(), screen.window_size());
    }
}

#[update]
fn log_keys(input: &Input, screen: &mut Screen) {
    for event in input.events() {
        match event {
            InputEvent::Pressed(Button::Key(Key::Digit1)) => {
                log::info!("toggling from {}", screen.is_fullscreen());
                screen.set_fullscreen(!screen.is_fullscreen());
            }
            InputEvent::Released(Button::Key(key)) => {
                log::info!("key {key:?} {:?}", input.key_labels().get(key));
            }
            _ => {}
        }
    }
}

#[derive(Component, Controls, Clone, Default, PartialEq)]
#[component(transient)]
struct Pad {
    #[bind(PadButton::South, TouchButton::new("A"))]
    jump: Action,
    #[bind(Stick::LEFT, TouchStick::LEFT, dead_zone = 0.0)]
    walk: Vec2,
    #[bind(PadAxis::RightTrigger, dead_zone = 0.0)]
    throttle: f32,
}

#[update]
fn log_pads(input: &Input, rumble: &mut Rumble, bindings: &mut Bindings<Pad>) -> runaway::Result {
    for event in input.events() {
        match event {
            InputEvent::PadConnected(_) | InputEvent::PadDisconnected(_) => {
                log::info!("pad {event:?}")
            }
            InputEvent::PadPressed(pad, button) => {
                log::info!("pad {} {button:?}", pad.0);
                rumble.play_motors(pad, 1.0, 0.5, 0.25);
            }
            InputEvent::Pressed(Button::Key(Key::B)) => {
                bindings.rebind("jump", PadButton::North)?;
                log::info!("rebound");
            }
            _ => {}
        }
    }
    Ok(())
}

#[update(changed(Pad))]
fn log_controls(pad: &Pad) {
    log::info!("controls {} {} {}", pad.jump.down(), pad.walk, pad.throttle);
}

#[derive(Resource, Default)]
struct Name(String);

#[update]
fn open_form(input: &Input, scenes: &mut Scenes) {
    if input.pressed(Key::M) {
        scenes.replace(|world: &mut World| {
            world.insert_resource(Name::default());
            world.add_system(systems![form]);
            log::info!("asking");
        });
    }
}

#[update]
fn form(ui: &mut Ui, name: &mut Name) {
    ui.panel(Anchor::TOP_LEFT, |ui| {
        ui.text_field("Name", &mut name.0);
        if ui.button("Send").clicked() {
            log::info!("sent {}", name.0);
        }
    });
}

/// The page takes a screenshot, and hands it back as a file.
#[update]
fn test_card(input: &Input, scenes: &mut Scenes) {
    if input.pressed(Key::C) {
        scenes.replace(|world: &mut World| {
            world.add_system(systems![test_card]);
            card::add_systems(world);
            card::spawn(world);
            world.resume(&world.save().unwrap()).unwrap();
            log::info!("showing {} cells", card::CELLS.len());
        });
    }
    if input.pressed(Key::J) {
        let queue = |assets: &mut Assets| _ = assets.queue::<Image>("probe/screenshot.png");
        scenes.replace(loading_scene(queue, judge_screenshot));
    }
}

fn judge_screenshot(world: &mut World) {
    let image = world.resource::<Assets>().get::<Image>("probe/screenshot.png").unwrap();
    let faults = card::faults(|x, y| *image.pixel(x, y).unwrap().first_chunk().unwrap());
    log::info!("judged {faults:?}");
}

#[update]
fn stop(input: &Input, scenes: &mut Scenes) {
    assert!(!input.pressed(Key::P), "asked to panic");
    if input.pressed(Key::E) {
        scenes.replace(|_: &mut World| -> runaway::Result { Err("asked to fail".into()) });
    }
}

fn main() -> runaway::Result {
    Game::new("Probe", card::SIZE.x, card::SIZE.y)
        .id("org.example.probe")
        .run(loading_scene(queue, start))
}
