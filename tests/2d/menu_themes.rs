//! Themes, from files and from code.

use std::fs;

use crate::menu_stage::*;

fn themed(name: &str, text: &[u8]) -> (Headless, std::path::PathBuf) {
    let folder = folder(name, &[("theme.ron", text)]);
    let game = setup().share(Assets::in_folder(&folder)).share(Theme::file("theme.ron"));
    let mut game =
        game.headless(fill(|ui, _| _ = ui.panel(Anchor::CENTER, |ui| ui.button("A")))).unwrap();
    game.settle();
    (game, folder.join("theme.ron"))
}

#[test]
fn a_theme_file_reloads_and_a_broken_one_changes_nothing() {
    let (mut game, path) =
        themed("theme", "\u{feff}// Größer\r\n(text_size: 30, accent: \"#ff0000\")\r\n".as_bytes());
    assert_eq!(game.area("A").h, 30.0 * 1.8);
    for (text, height, problem) in [
        ("(text_size: 40)", 72.0, None),
        ("(text_siz: 100)", 72.0, Some("`text_size`")),
        ("(text_size: -1)", 72.0, Some("`text_size` is -1")),
        ("()", 36.0, None),
    ] {
        fs::write(&path, text).unwrap();
        game.assets().reload_changed();
        assert_eq!(game.settle().area("A").h, height);
        let errors: Vec<_> =
            game.assets().errors().iter().map(|error| error.problem.clone()).collect();
        assert_eq!(errors.len(), usize::from(problem.is_some()));
        assert_mentions(&errors.concat(), problem.as_slice());
    }
}

#[test]
fn pixel_art_has_no_smaller_text() {
    for (mode, share) in [(ScaleMode::Letterbox, 0.85), (ScaleMode::PixelPerfect, 1.0)] {
        let mut theme = Theme::default();
        theme.scale = Some(1.0);
        let menu = fill(|ui, _| {
            ui.panel(Anchor::CENTER, |ui| {
                ui.label("Full");
                ui.slider("Volume", &mut 0.5, 0.0..=1.0);
            });
        });
        let mut game = setup().scale_mode(mode).share(theme).headless(menu).unwrap();
        game.settle();
        let height = |text| game.widget(text).unwrap().text_area.h;
        assert!((height("50%") - share * height("Full")).abs() < 1.5, "{mode:?}");
    }
}

#[test]
fn a_themes_sound_plays_for_a_click() {
    let mut theme = Theme::default();
    theme.sounds.click = Some("tone.flac".into());
    let menu = fill(|ui, _| _ = ui.panel(Anchor::CENTER, |ui| (ui.button("A"), ui.button("B"))));
    let mut game = setup().share(theme).headless(menu).unwrap();
    let is_heard = |game: &mut Headless| game.listen(0.05).iter().any(|pair| pair[0].abs() > 0.01);
    assert!(!is_heard(game.record_sound().settle().keys([Key::Down])));
    assert_eq!(is_heard(game.keys([Key::Enter])), cfg!(feature = "formats"));
}

#[test]
fn a_missing_theme_file_is_named_and_is_used_once_it_is_there() {
    let folder = folder("missing-theme", &[]);
    let game = setup().share(Assets::in_folder(&folder)).share(Theme::file("theme.ron"));
    let mut game =
        game.headless(fill(|ui, _| _ = ui.panel(Anchor::CENTER, |ui| ui.button("A")))).unwrap();
    assert_eq!(game.settle().area("A").h, 36.0);
    assert_mentions(&only(game.assets().errors()).to_string(), &["theme.ron"]);
    fs::write(folder.join("theme.ron"), "(text_size: 30)").unwrap();
    game.assets().reload_changed();
    assert_eq!(game.settle().area("A").h, 54.0);
}

#[test]
fn a_wrong_theme_from_code_is_explained_once_and_changes_nothing() {
    if is_second_run() {
        let mut game = buttons(&["A"]);
        let before = game.area("A");
        let faults: [fn(&mut Theme); 3] =
            [|it| it.text_size = f32::NAN, |it| it.gap = -1.0, |it| it.panel.shadow = 1e30];
        for fault in faults {
            let theme = game.world_mut().resource_mut::<Theme>();
            *theme = Theme::default();
            fault(theme);
            assert_eq!(game.settle().area("A"), before);
        }
        return;
    }
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    let name = "menu_themes::a_wrong_theme_from_code_is_explained_once_and_changes_nothing";
    let log = run_again(name, &mut command);
    assert_mentions(&log, &["`text_size` is NaN", "`gap` is -1", "`panel.shadow`"]);
    assert_eq!(log.lines().count(), 3);
}

#[test]
fn a_list_is_measured_again_when_a_narrower_font_arrives() {
    let row_after = |fonts: &[&[u8]]| {
        let mut theme = Theme::default();
        theme.font = Some("late.ttf".into());
        let list = |ui: &mut Ui| ui.list(50, |ui, _| _ = ui.button("iiiiiiii"));
        let mut game = setup()
            .share(theme)
            .headless(fill(move |ui, _| ui.panel(Anchor::CENTER, list)))
            .unwrap();
        for font in fonts {
            game.assets().insert("late.ttf", Font::decode(font).unwrap());
            game.settle();
        }
        game.area("iiiiiiii")
    };
    let wide = crate::text_fonts::bars_file("i", Vec::new());
    assert!(row_after(&[&wide]).w > row_after(&[FONT]).w);
    assert_eq!(row_after(&[&wide, FONT]), row_after(&[FONT]));
}
