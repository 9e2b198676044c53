//! The limit on interned names. They last as long as their process, so each test has its own.

use runaway::FrameId;
use runaway::plugins::Symbol;

use crate::sheets::*;
use crate::stage::*;

fn in_own_process(test: &str, action: impl FnOnce()) {
    if child_role().is_some() {
        action();
    } else {
        run_child(&format!("names::{test}"), "child");
    }
}

const MIB: usize = 1 << 20;

#[test]
fn past_the_limit_a_file_gets_an_error_and_code_a_panic() {
    in_own_process("past_the_limit_a_file_gets_an_error_and_code_a_panic", || {
        let mut world = animated_world();
        let entity = world.spawn(Tween::wait(1.0).named("known"));
        // A name that is only compared takes no room, or the next one would not fit.
        world.cancel_tween(entity, "first");
        world.commands(|commands| commands.cancel_tween(entity, "second"));
        Symbol::try_new(&"a".repeat(192 * MIB - "known".len())).unwrap();

        let components = [
            r#"Tween: (name: "new")"#,
            r#"Animation: (clip: "new")"#,
            r#"Animation: (clip: (name: "new"))"#,
            r#"Sprite: (frame: "new")"#,
            r#"Sprite: (image: "new")"#,
        ];
        for component in components {
            let error = world.load(&format!("(entities: [({component})])")).unwrap_err();
            assert_mentions(&error.to_string(), &["`new`", "192 MiB", "reuse"]);
        }
        world.load(r#"(entities: [(Tween: (name: "known"))])"#).unwrap();

        // Code still has room, so the game goes on.
        let mut assets = sheet("names", &strip(&[("new", 100)], ""));
        assets.load::<Atlas>("sheet.json");
        assert_mentions(&only(assets.errors()).to_string(), &["`sheet.png`", "192 MiB"]);
        assets.remove::<Atlas>("sheet.json");
        assets.load::<Image>("sheet.png");
        assets.load::<Atlas>("sheet.json");
        assert_mentions(&only(assets.errors()).to_string(), &["`new`", "192 MiB"]);

        Symbol::new(&"b".repeat(64 * MIB - "sheet.json".len() - "sheet.png".len()));
        let words = ["`new`", "256 MiB", "reuse"];
        assert_panics(&words, || Tween::wait(1.0).named("new"));
        assert_panics(&words, || Animation::new("new"));
        assert_panics(&words, || Sprite::new("new"));
        assert_panics(&words, || Sprite::new("known").frame("new"));
        assert_eq!(Clip::from("known").name(), Some("known"));
    });
}

#[test]
fn at_the_limit_load_beside_gives_an_error_and_a_look_up_finds_nothing() {
    /// It ignores what becomes of the file that it names.
    struct Link;

    impl Asset for Link {
        fn load(file: &mut AssetFile) -> runaway::Result<Link> {
            file.load_beside::<Link>("new");
            Ok(Link)
        }
    }

    in_own_process("at_the_limit_load_beside_gives_an_error_and_a_look_up_finds_nothing", || {
        let mut assets = sheet("names-full", &strip(&[("a", 100)], ""));
        let atlas = assets.load::<Atlas>("sheet.json");
        Symbol::new(&"b".repeat(256 * MIB - "sheet.jsonsheet.pnga".len()));
        assert_panics(&["256 MiB"], || Symbol::new("c"));

        let link = assets.load::<Link>("sheet.json");
        assert!(assets.has_failed(link));
        assert_mentions(&only(assets.errors()).to_string(), &["sheet.json", "`new`", "192 MiB"]);
        assert!(assets.get::<Image>("new").is_none());
        let error = assets.get(atlas).unwrap().frame("new").unwrap_err();
        assert_mentions(&error.to_string(), &["no frame `new`"]);
    });
}

#[test]
fn looking_for_an_asset_or_a_frame_keeps_no_name() {
    in_own_process("looking_for_an_asset_or_a_frame_keeps_no_name", || {
        let is_kept = |name: &str| Symbol::look_up::<_, FrameId>(name).is_ok();
        let mut assets = sheet("names-look-up", &strip(&[("a.png", 100)], ""));
        let atlas = assets.load::<Atlas>("sheet.json");
        assert!(assets.get::<Image>("first").is_none());
        assert!(assets.get_mut::<Image>(String::from("second")).is_none());
        assert!(assets.remove::<Image>(&String::from("art/../third")).is_none());
        assert_eq!(["first", "second", "third", "a"].map(is_kept), [false, false, false, true]);
        assert!(assets.get::<Image>("./sheet.png").is_some());

        // The error's `frame` holds the first 16 KiB of wrong names.
        let atlas = assets.get(atlas).unwrap();
        for number in 0..2000 {
            let name = format!("{number:016}");
            let error = atlas.frame(name.as_str()).unwrap_err();
            assert_mentions(&error.to_string(), &[&name]);
            assert_eq!(error.frame.name(), (number < 1024).then_some(name.as_str()));
            assert_eq!(is_kept(&name), number < 1024);
        }
    });
}

#[test]
fn threads_that_add_the_same_100_000_names_get_the_same_symbols() {
    in_own_process("threads_that_add_the_same_100_000_names_get_the_same_symbols", || {
        let add_all =
            || Vec::from_iter((0..100_000).map(|number| Symbol::new(&number.to_string())));
        let other = std::thread::spawn(add_all);
        let symbols = add_all();
        assert!(symbols == other.join().unwrap());
        for (number, symbol) in symbols.iter().enumerate() {
            assert_eq!(symbol.text(), number.to_string());
        }
    });
}
