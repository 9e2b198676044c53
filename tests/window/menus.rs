//! The pixels of a menu, and real clicks, typing and the clipboard in it.

use runaway::prelude::*;
use runaway::ui::*;

use crate::picture::*;
use crate::remote::{Remote, game, play, xdotool};

cases![a_menu_has_sharp_edges_and_its_list_is_cut_off, text_is_typed_copied_and_pasted];

/// Square and plain, with a unit of two pixels.
fn plain_theme() -> Theme {
    let mut theme = Theme::default();
    (theme.scale, theme.transition, theme.text_size) = (Some(2.0), 0.0, 10.0);
    (theme.margin, theme.padding, theme.gap) = (5.0, 4.0, 2.0);
    theme.panel = Surface::new(color(BLUE));
    theme.button = Surface::new(color(GREEN));
    theme.focused = Surface::new(color(RED));
    theme.focus_ring = Surface::NONE.border(color(YELLOW), 1.0);
    theme
}

#[update]
fn blank_buttons(ui: &mut Ui) {
    ui.width(80.0).panel(Anchor::TOP_LEFT, |ui| {
        ui.height(45.0).list(100, |ui, _| _ = ui.button(""));
    });
}

fn a_menu_has_sharp_edges_and_its_list_is_cut_off() {
    play(game(200, 150).share(plain_theme()), |remote| {
        xdotool(&["mousemove", "--window", &remote.window(), "190", "140"]);
        remote.frame(|world| _ = world.add_system(systems![blank_buttons]));
        remote.frame(|_| {});
        // A button is 1.8 times the text high, and the scroll bar takes 0.6 times the text beside it.
        let blocks = [
            ([20, 20, 128, 32], RED),
            ([18, 18, 132, 36], YELLOW),
            ([18, 58, 132, 36], GREEN),
            ([18, 98, 132, 10], GREEN),
            ([10, 10, 160, 106], BLUE),
        ];
        let picture = remote.picture_after(|_| {});
        picture.assert(|x, y| (!within(x, y, [154, 16, 10, 94])).then(|| topmost(x, y, &blocks)));
    });
}

#[derive(Resource, Clone, Default, PartialEq, Debug)]
struct Form {
    first: String,
    second: String,
    is_sent: bool,
}

#[update]
fn form(ui: &mut Ui, form: &mut Form) {
    ui.panel(Anchor::CENTER, |ui| {
        form.is_sent |= ui.button("Send").clicked();
        ui.text_field("First", &mut form.first);
        ui.text_field("Second", &mut form.second);
    });
}

fn click(remote: &Remote, window: &str, text: &'static str) {
    let find = move |world: &World| {
        world.resource::<Ui>().widgets().into_iter().find(|widget| widget.text == text)
    };
    remote.until(text, move |world| find(world).is_some());
    let point = remote.frame(move |world| find(world).unwrap().text_area.center().as_ivec2());
    let [x, y] = point.to_array().map(|it| it.to_string());
    xdotool(&["mousemove", "--window", window, &x, &y, "click", "1"]);
    remote.until("the focus", move |world| find(world).is_some_and(|it| it.is_focused));
}

#[track_caller]
fn await_texts(remote: &Remote, first: &'static str, second: &'static str) {
    remote.until(&format!("{first:?} and {second:?}"), move |world| {
        let form = world.resource::<Form>();
        form.first == first && form.second == second
    });
}

fn text_is_typed_copied_and_pasted() {
    play(game(600, 600).share(Form::default()), |remote| {
        remote.frame(|world| _ = world.add_system(systems![form]));
        let window = remote.window();
        xdotool(&["windowfocus", "--sync", &window]);
        click(remote, &window, "First");
        xdotool(&["type", "A red Fox?"]);
        await_texts(remote, "A red Fox?", "");
        xdotool(&["key", "ctrl+shift+Left", "ctrl+x"]);
        await_texts(remote, "A red ", "");
        click(remote, &window, "Second");
        xdotool(&["key", "ctrl+v"]);
        await_texts(remote, "A red ", "Fox?");
        xdotool(&["key", "BackSpace"]);
        await_texts(remote, "A red ", "Fox");
        assert!(!remote.frame(|world| world.resource::<Form>().is_sent));
        click(remote, &window, "Send");
        remote.until("the click", |world| world.resource::<Form>().is_sent);
    });
}
