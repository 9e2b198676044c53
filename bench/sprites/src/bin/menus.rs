//! Times whole frames of menus in a headless game: building, layout, painting and batching.
//! Arguments pick the workloads whose names contain them.

#[path = "collision/clock.rs"]
mod clock;

use clock::{STEP, median, milliseconds_a_tick};
use runaway::prelude::*;
use runaway::ui::*;

const ROUNDS: usize = 5;

type Describe = fn(&mut Ui, usize);

#[derive(Resource)]
struct Menu(Describe, usize);

#[update]
fn show(ui: &mut Ui, menu: &Menu) {
    menu.0(ui, menu.1);
}

fn list(ui: &mut Ui, rows: usize) {
    ui.panel(Anchor::CENTER, |ui| ui.list(rows, |ui, row| _ = ui.button(format!("Row {row}"))));
}

/// As many of each of five kinds. The theme is small enough for 200 to be in view.
fn grid(ui: &mut Ui, widgets: usize) {
    ui.panel(Anchor::CENTER, |ui| {
        ui.grid(10, |ui| {
            for number in 0..widgets / 5 {
                ui.image(Sprite::new("icon"), vec2(16.0, 16.0));
                ui.label(format!("Item {number}"));
                ui.bar(0.5);
                ui.toggle("On", &mut true);
                ui.button("Buy");
            }
        });
    });
}

/// They are all in view, in piles at 200 places.
fn name_plates(ui: &mut Ui, count: usize) {
    for number in 0..count {
        let cell = vec2((number % 20) as f32, (number / 20 % 10) as f32);
        let point = cell * vec2(90.0, 100.0) + 80.0 + (number / 200) as f32 * 4.0;
        ui.hud(Panel::over(point), |ui| {
            ui.label(format!("Orc {number}"));
            ui.width(40.0).bar(0.5);
        });
    }
}

fn start(menu: Menu) -> runaway::Result<Headless> {
    let mut theme = Theme::default();
    (theme.scale, theme.text_size) = (Some(1.0), 16.0);
    Game::new("Menus", 1920, 1080).share(theme).headless(|world| {
        world.resource_mut::<Assets>().insert("icon", Image::filled(16, 16, Color::RED));
        world.insert_resource(menu);
        world.add_system(systems![show]);
    })
}

fn main() -> runaway::Result {
    let workloads: [(&str, Describe, usize); 6] = [
        ("a list of 100 rows", list, 100),
        ("a list of 10,000 rows", list, 10_000),
        ("200 widgets in a grid", grid, 200),
        ("2,000 widgets in a grid", grid, 2_000),
        ("200 name plates", name_plates, 200),
        ("2,000 name plates", name_plates, 2_000),
    ];
    let mut runs = Vec::new();
    let words: Vec<String> = std::env::args().skip(1).collect();
    for (name, describe, count) in workloads {
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            runs.push((name, start(Menu(describe, count))?, Vec::new()));
        }
    }
    // They take turns, so that a change in the machine's load falls on all of them.
    for _ in 0..ROUNDS {
        for (_, game, times) in &mut runs {
            game.point_at(960.0, 540.0);
            times.push(milliseconds_a_tick(|| {
                game.input(InputEvent::Wheel(Vec2::Y * -0.01)).step(STEP).unwrap();
            }));
        }
    }
    println!("| Menu | CPU ms a frame | Texts in view | Draw calls |\n|---|--:|--:|--:|");
    for (name, game, times) in runs {
        let (texts, calls) = (game.widgets().len(), game.frame().draw_calls());
        println!("| {name} | {:.3} | {texts} | {calls} |", median(times));
    }
    Ok(())
}
