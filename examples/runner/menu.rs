//! A menu: a column of buttons that works with the keyboard, the mouse and touch.

use runaway::Channel;
use runaway::prelude::*;

use crate::view::{GOLD, INK, label};

pub type Action = fn(&mut World) -> runaway::Result;

#[derive(Resource)]
pub struct Menu {
    items: Vec<(&'static str, Action)>,
    /// The y of the first button.
    top: f32,
    /// The index of the highlighted item.
    chosen: usize,
    /// What went wrong with the last choice.
    pub notice: String,
}

fn button_rect(top: f32, item: usize) -> Rect {
    Rect::from_center(vec2(480.0, top + 58.0 * item as f32), vec2(280.0, 48.0))
}

/// Every menu ends with the switch for the sound.
pub fn add(world: &mut World, top: f32, mut items: Vec<(&'static str, Action)>) {
    items.push(("Sound", |world| {
        let sounds = world.resource_mut::<Sounds>();
        sounds.set_volume(Channel::All, 1.0 - sounds.volume(Channel::All));
        Ok(())
    }));
    world.insert_resource(Menu { items, top, chosen: 0, notice: String::new() });
    world.add_system(systems![choose, show]);
}

impl Menu {
    /// Moves the highlight, and returns the highlighted item's action if the player confirms it.
    fn handle_input(&mut self, input: &Input) -> Option<Action> {
        let count = self.items.len();
        let pointed =
            (0..count).find(|&item| button_rect(self.top, item).contains(input.pointer()));
        let clicked = pointed.is_some() && input.pressed(MouseButton::Left);
        if input.repeated(Key::Down) {
            self.chosen = (self.chosen + 1) % count;
        }
        if input.repeated(Key::Up) {
            self.chosen = (self.chosen + count - 1) % count;
        }
        // A mouse that rests on a button must not undo the arrow keys.
        if let Some(item) = pointed
            && (clicked || input.pointer_moved())
        {
            self.chosen = item;
        }
        let confirmed = clicked || input.pressed([Key::Enter, Key::Space]);
        let (_, action) = self.items[self.chosen];
        confirmed.then_some(action)
    }
}

#[update]
fn choose(world: &mut World) {
    let action = world.with_resource(|world, menu: &mut Menu| menu.handle_input(world.resource()));
    if let Some(action) = action {
        world.resource_mut::<Sounds>().play("runner/click.wav");
        if let Err(error) = action(world) {
            world.resource_mut::<Menu>().notice = error.to_string();
        }
    }
}

#[draw(layer = 10)]
fn show(canvas: &mut Canvas, menu: &Menu, sounds: &Sounds) {
    let sound_label = if sounds.volume(Channel::All) > 0.0 { "Sound: on" } else { "Sound: off" };
    for (item, &(name, _)) in menu.items.iter().enumerate() {
        let name = if item + 1 == menu.items.len() { sound_label } else { name };
        let (fill, ink) = if item == menu.chosen { (GOLD, INK) } else { (INK, Color::WHITE) };
        let button = button_rect(menu.top, item);
        canvas.rect(button.center(), button.size() + 6.0, ink);
        canvas.rect(button.center(), button.size(), fill);
        canvas.text(button.center(), Text::new(name).size(26.0).color(ink));
    }
    canvas.text(vec2(480.0, 485.0), label(&menu.notice, 16.0).wrap(900.0));
}
