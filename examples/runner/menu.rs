//! A column of buttons, for keys, the mouse and fingers.

use runaway::prelude::*;

use crate::view::{GOLD, INK};

pub type Action = fn(&mut World) -> runaway::Result;

#[derive(Resource)]
pub struct Menu {
    items: Vec<(&'static str, Action)>,
    top: f32,
    chosen: usize,
    /// What went wrong with the last choice.
    pub notice: String,
}

impl Menu {
    fn button(&self, item: usize) -> Rect {
        Rect::from_center(vec2(480.0, self.top + 58.0 * item as f32), vec2(280.0, 48.0))
    }
}

pub fn add(world: &mut World, top: f32, items: Vec<(&'static str, Action)>) {
    world.insert_resource(Menu { items, top, chosen: 0, notice: String::new() });
    world.add_system(systems![choose, show]);
}

#[update]
fn choose(world: &mut World) {
    let action = world.with_resource(|world, menu: &mut Menu| {
        let (input, count) = (world.resource::<Input>(), menu.items.len());
        let pointed = (0..count).find(|&item| menu.button(item).contains(input.pointer()));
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
fn show(canvas: &mut Canvas, menu: &Menu) {
    for (item, (name, _)) in menu.items.iter().enumerate() {
        let (fill, ink) = if item == menu.chosen { (GOLD, INK) } else { (INK, Color::WHITE) };
        let button = menu.button(item);
        canvas.rect(button.center(), button.size() + 6.0, ink);
        canvas.rect(button.center(), button.size(), fill);
        canvas.text(button.center(), Text::new(*name).size(26.0).color(ink));
    }
    canvas.text(vec2(480.0, 485.0), Text::new(&menu.notice).size(16.0).wrap(900.0).shadow(INK));
}
