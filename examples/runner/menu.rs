//! A column of buttons, for keys, the mouse and fingers.

use runaway::Channel;
use runaway::prelude::*;

use crate::view::{GOLD, INK, label};

pub type Action = fn(&mut World) -> runaway::Result;

#[derive(Resource)]
pub struct Menu {
    items: Vec<(&'static str, Action)>,
    top: f32,
    chosen: usize,
    /// What went wrong with the last choice.
    pub notice: String,
}

fn button(top: f32, item: usize) -> Rect {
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

#[update]
fn choose(world: &mut World) {
    let action = world.with_resource(|world, menu: &mut Menu| {
        let (input, count) = (world.resource::<Input>(), menu.items.len());
        let pointed = (0..count).find(|&item| button(menu.top, item).contains(input.pointer()));
        let clicked = pointed.is_some() && input.pressed(MouseButton::Left);
        let steps = usize::from(input.repeated(Key::Down))
            + usize::from(input.repeated(Key::Up)) * (count - 1);
        let hovered = pointed.filter(|_| clicked || input.pointer_moved());
        menu.chosen = hovered.unwrap_or((menu.chosen + steps) % count);
        let confirmed = clicked || input.pressed([Key::Enter, Key::Space]);
        confirmed.then_some(menu.items[menu.chosen].1)
    });
    if let Some(action) = action {
        world.resource_mut::<Sounds>().play("runner/click.wav");
        if let Err(error) = action(world) {
            world.resource_mut::<Menu>().notice = error.to_string();
        }
    }
}

#[draw(layer = 10)]
fn show(canvas: &mut Canvas, menu: &Menu, sounds: &Sounds) {
    let switch = if sounds.volume(Channel::All) > 0.0 { "Sound: on" } else { "Sound: off" };
    for (item, &(name, _)) in menu.items.iter().enumerate() {
        let name = if item + 1 == menu.items.len() { switch } else { name };
        let (fill, ink) = if item == menu.chosen { (GOLD, INK) } else { (INK, Color::WHITE) };
        let button = button(menu.top, item);
        canvas.rect(button.center(), button.size() + 6.0, ink);
        canvas.rect(button.center(), button.size(), fill);
        canvas.text(button.center(), Text::new(name).size(26.0).color(ink));
    }
    canvas.text(vec2(480.0, 485.0), label(&menu.notice, 16.0).wrap(900.0));
}
