//! Levels that come through `Assets`.

use crate::stage::*;

fn started(name: &str, levels: impl LevelSource<()>) -> Headless {
    let files: [(_, &[u8]); 3] = [
        ("1.ron", b"(entities: [(Layer: 1)])"),
        ("2.ron", b"(entities: [(Layer: 2)])"),
        ("typo.ron", b"(entities: [\n(Layr: 3)])"),
    ];
    let mut game = game_in(&folder(name, &files));
    game.world_mut().start_levels(levels).unwrap();
    game
}

fn layers(game: &Headless) -> Vec<i32> {
    game.world().view::<&Layer>().iter().map(|layer| layer.0).collect()
}

#[test]
fn levels_replace_each_other_in_order_and_then_the_next_source_follows() {
    let endless = LevelGenerator::new(0, |world, _, number, _: Option<&()>| {
        world.spawn(Layer(10 + number as i32));
        Ok(())
    });
    let mut game = started("levels-order", LevelAssets::new(["1.ron", "2.ron"]).then(endless));
    for expected in [1, 2, 10, 11] {
        assert_eq!(layers(&game), [expected]);
        game.world_mut().next_level(&()).unwrap();
    }
}

#[test]
fn the_old_level_goes_before_the_new_ones_hooks_run() {
    #[on_add]
    fn came(layer: &Layer) {
        note!("came {}", layer.0);
    }
    #[on_remove]
    fn went(layer: &Layer) {
        note!("went {}", layer.0);
    }
    let mut game = started("levels-hooks", LevelAssets::new(["1.ron", "2.ron"]));
    game.world_mut().add_system(systems![came, went]);
    assert_eq!(notes(|| game.world_mut().next_level(&()).unwrap()), ["went 1", "came 2"]);
}

#[test]
fn a_missing_or_broken_level_is_named_and_the_present_one_stays() {
    for (path, words) in
        [("gone.ron", ["gone.ron", "no such"]), ("typo.ron", ["typo.ron:2", "Layr"])]
    {
        let mut game = started("levels-bad", LevelAssets::new(["1.ron", path]));
        assert_mentions(&game.world_mut().next_level(&()).unwrap_err().to_string(), &words);
        assert_eq!(layers(&game), [1]);
    }
}

#[test]
fn queued_levels_load_ahead() {
    let mut game = started("levels-queue", LevelAssets::new(["1.ron"]));
    LevelAssets::new(["2.ron"]).queue(game.assets());
    game.draw();
    let text = game.assets().get::<LevelText>("2.ron").map(LevelText::as_str);
    assert_eq!(text, Some("(entities: [(Layer: 2)])"));
}

#[test]
fn a_world_without_assets_is_told_to_get_them() {
    let error = World::new().start_levels::<()>(LevelAssets::new(["1.ron"])).unwrap_err();
    assert_mentions(&error.to_string(), &["1.ron", "Assets::new"]);
}

#[test]
fn a_loaded_asset_adds_to_the_world_and_outlasts_the_level() {
    let mut game = started("levels-asset", LevelAssets::new(["1.ron", "1.ron"]));
    game.world_mut().load_asset("2.ron").unwrap();
    game.world_mut().next_level(&()).unwrap();
    let mut found = layers(&game);
    found.sort();
    assert_eq!(found, [1, 2]);
}

#[test]
fn a_missing_or_broken_asset_is_named() {
    let mut game = started("levels-bad-asset", LevelAssets::new(["1.ron"]));
    for (path, words) in
        [("gone.ron", ["gone.ron", "no such"]), ("typo.ron", ["typo.ron:2", "Layr"])]
    {
        assert_mentions(&game.world_mut().load_asset(path).unwrap_err().to_string(), &words);
    }
}

/// A game with 1.ron as its level and 2.ron beside it, and the folder of those files.
fn with_two_files(name: &str) -> (Headless, std::path::PathBuf) {
    let files: [(_, &[u8]); 2] =
        [("1.ron", b"(entities: [(Layer: 1)])"), ("2.ron", b"(entities: [(Layer: 2)])")];
    let folder = folder(name, &files);
    let mut game = game_in(&folder);
    game.world_mut().start_levels::<()>(LevelAssets::new(["1.ron"])).unwrap();
    game.world_mut().load_asset("2.ron").unwrap();
    (game, folder)
}

fn reload(game: &mut Headless) {
    game.assets().reload_changed();
    game.world_mut().reload_changed();
}

fn sorted_layers(game: &Headless) -> Vec<i32> {
    let mut layers = layers(game);
    layers.sort();
    layers
}

#[test]
fn edited_levels_reload_by_themselves_only_with_the_feature_hot_reload() {
    let (mut game, folder) = with_two_files("levels-hot");
    std::fs::write(folder.join("1.ron"), "(entities: [(Layer: 10)])").unwrap();
    std::fs::write(folder.join("2.ron"), "(entities: [(Layer: 20)])").unwrap();
    for _ in 0..5 {
        game.draw();
    }
    let expected = if cfg!(feature = "hot-reload") { [10, 20] } else { [1, 2] };
    assert_eq!(sorted_layers(&game), expected);
}

#[test]
fn a_broken_edit_changes_nothing_until_it_is_mended() {
    let (mut game, folder) = with_two_files("levels-hot-broken");
    let before = game.world().entities();
    for broken in [&b"caf\xe9"[..], b"", b"(entities: ["] {
        std::fs::write(folder.join("1.ron"), broken).unwrap();
        reload(&mut game);
        assert_eq!(game.world().entities(), before);
    }
    std::fs::write(folder.join("1.ron"), "(entities: [(Layer: 10)])").unwrap();
    reload(&mut game);
    assert_eq!(sorted_layers(&game), [2, 10]);
}

#[test]
fn neither_a_past_level_nor_the_worlds_own_save_is_reloaded() {
    let (mut game, folder) = with_two_files("levels-hot-past");
    game.world_mut().change_level(runaway::Level::text("3", "(entities: [(Layer: 3)])")).unwrap();
    std::fs::write(folder.join("1.ron"), "(entities: [(Layer: 10)])").unwrap();
    game.world().save_file(folder.join("2.ron")).unwrap();
    reload(&mut game);
    assert_eq!(sorted_layers(&game), [2, 3]);
}
