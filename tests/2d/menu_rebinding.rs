//! Rebinding controls in a menu.

use runaway::controls::*;

use crate::menu_stage::*;

#[derive(Component, Controls, Clone, Default)]
struct Pad {
    #[bind(Key::Space, PadButton::South)]
    jump: Action,
    #[bind(Key::X)]
    dash: Action,
}

#[update]
fn controls_menu(ui: &mut Ui, bindings: &mut Bindings<Pad>) {
    ui.panel(Anchor::CENTER, |ui| ui.rebind_all(bindings));
}

fn start(storage: &Storage) -> Headless {
    let game = setup().share(storage.clone()).headless(|world| {
        world.add_system(systems![read_controls::<Pad>, controls_menu]);
        world.spawn((Pad::default(), Devices::ANY));
    });
    let mut game = game.unwrap();
    game.settle();
    game
}

fn pad(game: &Headless) -> Pad {
    game.world().view::<&Pad>().single().unwrap().clone()
}

#[test]
fn a_press_after_a_click_rebinds_that_kind_of_device_and_lasts_into_the_next_run() {
    let storage = Storage::in_memory();
    let mut game = start(&storage);
    game.keys([Key::Enter, Key::J]);
    assert!(!pad(&game).jump.pressed());
    game.clicked("Dash").keys([PadButton::West]);

    let mut game = start(&storage);
    let [south, west] = [PadButton::South, PadButton::West].map(|it| Binding::from(it).to_string());
    assert_eq!(game.texts(), ["Jump", "J", &south, "Dash", "X", &west, "Reset the controls"]);
    assert!(pad(game.keys([Key::J])).jump.pressed());
    assert_eq!(game.clicked("Reset the controls").texts()[1], "Space");
}

#[test]
fn escape_or_time_cancels_a_rebinding() {
    let mut game = start(&Storage::in_memory());
    let before = game.texts();
    assert_ne!(game.clicked("Jump").texts(), before);
    assert!(!game.keys([Key::Escape]).world().resource::<Input>().pressed(Key::Escape));
    game.keys([Key::J]).clicked("Jump");
    for _ in 0..20 {
        game.step(0.25).unwrap();
    }
    assert_eq!(game.keys([Key::J]).texts(), before);
}

#[test]
fn a_conflict_is_named() {
    let mut game = start(&Storage::in_memory());
    game.keys([Key::Enter, Key::X]).settle().settle().settle();
    assert!(game.widget("Also used for: Dash").is_ok());
}

#[test]
fn the_key_that_clicks_a_widget_does_not_reach_the_controls() {
    let mut game = start(&Storage::in_memory());
    game.keys([Key::Down, Key::Down]).press(Key::Space).press(PadButton::South).draw();
    assert!(!pad(&game).jump.pressed() && !pad(&game).jump.down());
}
