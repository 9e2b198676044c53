//! Sprite sheets, worlds and probes that the topics on animation share.

use crate::stage::*;

/// Assets in a new folder, where `sheet.json` holds this text and `sheet.png` is 64×32.
pub fn sheet(name: &str, json: &str) -> Assets {
    let folder = folder(&format!("sheet-{name}"), &[("sheet.json", json.as_bytes())]);
    Image::filled(64, 32, Color::WHITE).save(folder.join("sheet.png")).unwrap();
    Assets::in_folder(folder)
}

/// The array form, with 4×4 frames in a row that last this many milliseconds each.
pub fn strip(frames: &[(&str, u32)], tags: &str) -> String {
    let frames = frames.iter().zip((0..).step_by(4)).map(|((name, ms), x)| {
        format!(
            r#"{{"filename": "{name}", "frame": {{"x": {x}, "y": 0, "w": 4, "h": 4}}, "duration": {ms}}}"#
        )
    });
    let frames = frames.collect::<Vec<_>>().join(",\n");
    format!(r#"{{"frames": [{frames}], "meta": {{"image": "sheet.png", "frameTags": [{tags}]}}}}"#)
}

pub fn game_of(assets: Assets) -> Headless {
    setup().share(assets).headless(|_| {}).unwrap()
}

#[on_event]
fn note_tween(ended: &TweenEnded) {
    note!("tween {}", ended.name);
}

#[on_event]
fn note_clip(ended: &AnimationEnded) {
    note!("clip {}", ended.clip);
}

/// A plain world, so with no cap on frame time, which animates and notes each end.
pub fn animated_world() -> World {
    let mut world = world_with(systems![note_tween, note_clip]);
    runaway::register_2d(&mut world);
    runaway::add_animation(&mut world);
    world
}

pub fn transform_of(world: &World, entity: Entity) -> Transform {
    *world.get(entity).unwrap()
}

/// Holds that `action`, run in a new process for this test, logs one line with all these words.
#[track_caller]
pub fn assert_logs_once(test: &str, words: &[&str], action: impl FnOnce()) {
    if child_role().is_some() {
        return action();
    }
    let log = run_child(test, "logger");
    assert_mentions(only(log.lines().filter(|line| line.contains(words[0]))), words);
}
