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
