//! What differs between players' computers: the keyboard's layout, the folder that a game starts in,
//! and who else uses its store.

use std::process::Command;
use std::{env, fs};

use runaway::replay::Recording;

use crate::players::*;
use crate::replays::{Diary, diarist, diary};

pub fn french() -> KeyLabels {
    let moved = [(Key::W, 'z'), (Key::Z, 'w'), (Key::A, 'q'), (Key::Q, 'a'), (Key::Semicolon, 'm')];
    moved.into_iter().fold(KeyLabels::default(), |labels, (key, label)| labels.with(key, label))
}

#[update]
fn note_prompts(diary: &mut Diary, bindings: &Bindings<Pad>, screen: &Screen) {
    let prompts = ["walk", "steer", "jump"].map(|id| bindings.prompt(id, DeviceKind::Keyboard));
    let names = [Key::Semicolon, Key::Slash].map(|key| bindings.name_of(key.into()));
    diary.0.push(format!("{} {} {}", prompts.join(" "), names.join(" "), screen.is_fullscreen()));
}

#[test]
fn prompts_follow_the_keyboard_and_a_replay_has_the_recorded_one() {
    let scene = |world: &mut World| _ = world.add_system(systems![note_prompts]);
    let mut game = diarist().record().headless(scene).unwrap();
    game.draw();
    game.world_mut().resource_mut::<Input>().set_key_labels(french());
    game.draw();
    game.world_mut().resource_mut::<Screen>().set_fullscreen(true);
    game.draw();
    let expected = [
        "WASD Q/E Space Semicolon Slash false",
        "ZQSD A/E Space M Slash false",
        "ZQSD A/E Space M Slash true",
    ];
    assert_eq!(diary(&game), expected);
    let recording = Recording::from_bytes(&game.recording().to_bytes()).unwrap();
    assert_eq!(diary(&diarist().replay(&recording, scene).unwrap()), expected);
}

#[test]
fn a_store_reads_what_it_has_never_had_from_its_fallback_and_leaves_that_alone() {
    for own in [Storage::in_memory(), Storage::in_folder(folder("fallback", &[]))] {
        let older = Storage::in_memory();
        for key in ["kept", "changed", "removed", "back"] {
            older.write(key, "old").unwrap();
        }
        let storage = own.clone().with_fallback(older.clone());
        storage.write("changed", "new").unwrap();
        storage.remove("removed").unwrap();
        storage.remove("back").unwrap();
        storage.write("back", "new").unwrap();

        let next_run = own.with_fallback(older.clone());
        let keys = ["kept", "changed", "removed", "back"];
        let texts = |store: &Storage| keys.map(|key| store.read(key).unwrap().unwrap_or_default());
        assert_eq!(texts(&next_run), ["old", "new", "", "new"]);
        assert_eq!(keys.map(|key| next_run.contains(key)), [true, true, false, true]);
        assert_eq!(texts(&older), ["old"; 4]);
    }
}

/// It runs itself again, from a copy of the program and in another folder.
#[test]
fn a_game_finds_its_files_beside_it_and_in_its_app_from_any_folder() {
    const NAME: &str = "platforms::a_game_finds_its_files_beside_it_and_in_its_app_from_any_folder";
    if env::var_os("RUNAWAY_IS_SHIPPED").is_some() {
        let mut assets = Assets::new();
        for name in ["beside.ron", "resource.ron"] {
            World::new().load_file(format!("assets/{name}")).unwrap();
            let handle = assets.load::<LevelText>(name);
            assert!(assets.get(handle).is_some(), "{name}");
        }
        return println!("found both");
    }
    let root = folder("shipped", &[]);
    for file in ["MacOS/assets/beside.ron", "Resources/assets/resource.ron"] {
        runaway::write_atomically(root.join("Caves.app/Contents").join(file), b"()").unwrap();
    }
    let program = root.join("Caves.app/Contents/MacOS/caves.exe");
    fs::copy(env::current_exe().unwrap(), &program).unwrap();
    let mut command = Command::new(&program);
    command.args([NAME, "--exact", "--nocapture"]).current_dir(&root);
    let output = command.env("RUNAWAY_IS_SHIPPED", "1").output().unwrap();
    _ = fs::remove_file(program);
    assert!(String::from_utf8_lossy(&output.stdout).contains("found both"), "{output:?}");
}
