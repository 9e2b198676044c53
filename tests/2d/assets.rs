//! Assets: finding, keeping, queueing, removing and reloading them.

use std::process::Command;
use std::{env, fs};

use crate::stage::*;

#[derive(PartialEq, Debug)]
struct Height(u32);

impl Asset for Height {
    fn load(file: &mut AssetFile) -> runaway::Result<Height> {
        note!("read {}", file.path());
        Ok(Height(file.text()?.trim().parse()?))
    }
}

#[test]
fn a_games_own_kind_is_read_once_however_its_path_is_spelt() {
    let mut assets = Assets::in_folder(folder("own", &[("été/a.txt", b"\xef\xbb\xbf12\r\n")]));
    let paths = ["été/a.txt", "./été//a.txt", "été\\a.txt", "b/../été/a.txt"];
    assert_eq!(notes(|| paths.map(|path| assets.load::<Height>(path))), ["read été/a.txt"]);
    assert_eq!(paths.map(|path| assets.get(path)), [Some(&Height(12)); 4]);
}

#[test]
fn an_asset_can_load_another_beside_it() {
    struct Map(Handle<Height>);
    impl Asset for Map {
        fn load(file: &mut AssetFile) -> runaway::Result<Map> {
            Ok(Map(file.load_beside(&file.text()?)))
        }
    }
    let mut assets =
        Assets::in_folder(folder("beside", &[("maps/1", b"hill"), ("maps/hill", b"7")]));
    let map = assets.load::<Map>("maps/1");
    assert_eq!(assets.get(assets.get(map).unwrap().0), Some(&Height(7)));
}

#[test]
fn an_error_of_a_games_own_kind_names_the_file_and_the_cause() {
    let mut assets = Assets::in_folder(folder("own-error", &[("a.txt", b"tall")]));
    let handle = assets.load::<Height>("a.txt");
    assert_eq!(assets.get(handle), None);
    let cause = "tall".parse::<u32>().unwrap_err().to_string();
    assert_mentions(&only(assets.errors()).to_string(), &["a.txt", &cause]);
}

#[test]
fn an_error_stays_when_its_file_loads_as_another_kind() {
    let mut assets = Assets::in_folder(folder("two-kinds", &[("a.txt", b"1")]));
    assets.load::<Image>("a.txt");
    assets.load::<Height>("a.txt");
    assert_mentions(&only(assets.errors()).problem, &["PNG"]);
}

#[test]
fn assets_outlive_scenes() {
    let mut game = game(|world| _ = world.resource_mut::<Assets>().insert("hill", Height(3)));
    game.scenes().replace_all(|_| {});
    game.draw();
    assert_eq!(game.assets().get("hill"), Some(&Height(3)));
}

#[test]
fn remove_gives_the_value_and_forgets_it() {
    let mut assets = Assets::new();
    let hill = assets.insert("hill", Height(3));
    assert_eq!([assets.remove(hill), assets.remove(hill)], [Some(Height(3)), None]);
    assert_eq!(assets.get(hill), None);
}

#[test]
fn removing_an_image_frees_its_texture() {
    for (width, height) in [(4, 4), (1500, 8)] {
        let mut game = empty_game();
        let image = game.assets().insert("wall", Image::filled(width, height, Color::RED));
        let wall = game.spawn(Sprite::new(image));
        assert!(game.draw().texture_bytes() >= (width * height * 4) as usize);
        game.world_mut().despawn(wall);
        game.assets().remove(image);
        assert_eq!(game.draw().texture_bytes(), 0);
    }
}

#[test]
fn an_image_replaced_every_frame_is_drawn_anew_in_the_same_memory() {
    let mut game = game(|world| _ = world.spawn(Sprite::new("live")));
    let bytes = [3, 900, 5, 1000, 1000, 1000, 1000, 1000].map(|width| {
        game.assets().insert("live", Image::filled(width, 600.min(width), Color::RED));
        assert_eq!(only(game.quads()).texels.unwrap().x, width);
        game.frame().texture_bytes()
    });
    assert_eq!(bytes, [bytes[0]; 8]);
}

#[test]
fn progress_rises_by_files_that_load_or_fail() {
    let mut game = empty_game();
    assert_eq!(game.assets().progress(), 1.0);
    for path in ["rgba.png", "grey.png", "absent.png", "rgba.png", "photo.jpg"] {
        game.assets().queue::<Image>(path);
    }
    let progress = [(); 5].map(|()| (game.assets().progress(), game.draw()).0);
    assert_eq!(progress, [0.0, 0.25, 0.5, 0.75, 1.0]);
}

#[test]
fn the_loading_scene_fills_its_bar_and_then_starts_the_game() {
    let queue = |assets: &mut Assets| {
        for path in ["rgba.png", "absent.png", "grey.png"] {
            assets.queue::<Image>(path);
        }
    };
    let level = |world: &mut World| {
        note!("{:?}", world.resource::<Assets>().get::<Image>("grey.png").map(Image::size))
    };
    let mut game = game(loading_scene(queue, level));
    let [third, two_thirds] = [(); 2].map(|()| game.quads().last().unwrap().bounds());
    assert_rect(two_thirds, [third.x, third.y, 2.0 * third.w, third.h]);
    assert!(third.w > 0.0);
    assert_eq!(game.notes(STEP), ["Some(UVec2(16, 8))"]);
    assert_eq!((game.quads().len(), game.scenes().depth()), (0, 0));
}

#[test]
fn files_are_found_in_three_places_and_a_missing_one_is_logged_once_with_all_three() {
    if is_second_run() {
        let mut game = Game::new("Test", 800, 600).headless(|_| {}).unwrap();
        for (path, height) in [("a", 1), ("b", 2), ("c", 3)] {
            let handle = game.assets().load(path);
            assert_eq!(game.assets().get(handle), Some(&Height(height)));
        }
        for _ in 0..50 {
            game.spawn(Sprite::new("absent.png"));
            game.assets().load::<Image>("absent.png");
            game.draw();
        }
        return;
    }
    let files: [(&str, &[u8]); 5] = [
        ("work/assets/a", b"1"),
        ("crate/assets/a", b"0"),
        ("crate/assets/b", b"2"),
        ("bin/assets/b", b"0"),
        ("bin/assets/c", b"3"),
    ];
    let (root, this) = (folder("places", &files), env::current_exe().unwrap());
    let copy = root.join("bin").join(this.file_name().unwrap());
    fs::hard_link(&this, &copy).or_else(|_| fs::copy(&this, &copy).map(drop)).unwrap();
    let stderr = run_again(
        "assets::files_are_found_in_three_places_and_a_missing_one_is_logged_once_with_all_three",
        Command::new(copy)
            .current_dir(root.join("work"))
            .env("CARGO_MANIFEST_DIR", root.join("crate")),
    );
    let tried = ["work/assets/absent.png", "crate/assets/absent.png", "bin/assets/absent.png"];
    assert_mentions(&only(stderr.lines()).replace('\\', "/"), &tried);
}

// Each version of a file below has its own length, since a disk's clock may be too coarse to tell
// them apart.

#[test]
fn reloading_reads_only_the_files_that_changed() {
    let folder = folder("reload", &[("a", b"1"), ("b", b"2")]);
    let mut assets = Assets::in_folder(&folder);
    let [a, _] = ["a", "b"].map(|path| assets.load::<Height>(path));
    fs::write(folder.join("a"), "10").unwrap();
    assert_eq!(notes(|| (0..3).for_each(|_| assets.reload_changed())), ["read a"]);
    assert_eq!(assets.get(a), Some(&Height(10)));
}

#[test]
fn a_file_that_breaks_keeps_its_value_and_is_an_error_until_it_is_mended() {
    let folder = folder("mend", &[("a", b"1")]);
    let mut assets = Assets::in_folder(&folder);
    let a = assets.load::<Height>("a");
    let after = ["", "tall", "20"].map(|text| {
        fs::write(folder.join("a"), text).unwrap();
        assets.reload_changed();
        (assets.get(a).unwrap().0, assets.errors().len())
    });
    assert_eq!(after, [(1, 0), (1, 1), (20, 0)]);
}

#[test]
fn a_file_that_appears_takes_the_place_of_the_placeholder() {
    let folder = folder("appear", &[]);
    let mut game = game_in(&folder);
    game.spawn(Sprite::new("late.png"));
    game.draw();
    Image::filled(3, 5, Color::RED).save(folder.join("late.png")).unwrap();
    game.assets().reload_changed();
    assert_eq!(only(game.quads()).texels, Some(uvec2(3, 5)));
}

#[test]
fn a_changed_image_reloads_by_itself_only_with_the_feature_hot_reload() {
    let folder = folder("hot", &[("hero.png", &fs::read(fixtures().join("rgba.png")).unwrap())]);
    let mut game = game_in(&folder);
    game.spawn(Sprite::new("hero.png"));
    game.draw();
    Image::filled(300, 200, Color::RED).save(folder.join("hero.png")).unwrap();
    (0..16).for_each(|_| _ = game.draw());
    let expected = if cfg!(feature = "hot-reload") { uvec2(300, 200) } else { uvec2(16, 8) };
    assert_eq!(only(game.quads()).texels, Some(expected));
}

/// The sum of the number in its file and of the sums in the files that it names after that.
#[derive(PartialEq, Debug)]
struct Sum(u32);

impl Asset for Sum {
    fn load(file: &mut AssetFile) -> runaway::Result<Sum> {
        note!("read {}", file.path());
        let text = file.text()?;
        let mut words = text.split(' ');
        let mut sum = words.next().unwrap().parse()?;
        for path in words {
            let part = file.load_beside::<Sum>(path);
            sum += file.assets().get(part).map_or(0, |part| part.0);
        }
        Ok(Sum(sum))
    }
}

#[test]
fn an_asset_reloads_once_when_any_file_that_it_read_changes() {
    let files: [(&str, &[u8]); 5] =
        [("a", b"1 b c"), ("b", b"2 d"), ("c", b"4 d"), ("d", b"8"), ("e", b"16")];
    let folder = folder("dependencies", &files);
    let mut assets = Assets::in_folder(&folder);
    let [a, _] = ["a", "e"].map(|path| assets.load::<Sum>(path));
    fs::write(folder.join("d"), "100").unwrap();
    assert_eq!(notes(|| assets.reload_changed()), ["read a", "read b", "read d", "read c"]);
    assert_eq!(assets.get(a), Some(&Sum(207)));
    assert!(notes(|| assets.reload_changed()).is_empty());
}

#[test]
fn two_files_that_load_each_other_reload_once() {
    let folder = folder("circle", &[("a", b"1 b"), ("b", b"2 a")]);
    let mut assets = Assets::in_folder(&folder);
    assets.load::<Sum>("a");
    fs::write(folder.join("b"), "20 a").unwrap();
    assert_eq!(notes(|| assets.reload_changed()), ["read a", "read b"]);
}

#[test]
fn errors_stay_oldest_first_as_some_are_removed() {
    let mut assets = Assets::in_folder(folder("error-order", &[]));
    let paths =
        |assets: &Assets| assets.errors().iter().map(|error| &*error.path).collect::<String>();
    for path in ["z", "b", "y", "a"] {
        assets.load::<Height>(path);
        assert!(paths(&assets).ends_with(path));
    }
    assets.remove::<Height>("b");
    assets.load::<Height>("b");
    assert_eq!(paths(&assets), "zyab");
}

#[test]
fn progress_counts_a_queued_file_that_is_loaded_early_or_removed() {
    let mut assets = Assets::in_folder(fixtures());
    let [a, b, ..] = ["rgba.png", "grey.png", "c", "d"].map(|path| assets.queue::<Image>(path));
    assets.load(a);
    assets.remove(b);
    assert_eq!(assets.progress(), 0.5);
}
