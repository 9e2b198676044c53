//! An inventory whose things are dragged from slot to slot.

use runaway::prelude::*;
use runaway::ui::*;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Item {
    Carrot,
    Coin,
    Crate,
}

impl Item {
    fn description(self) -> &'static str {
        match self {
            Item::Carrot => "A carrot",
            Item::Coin => "A gold coin",
            Item::Crate => "A small crate",
        }
    }

    fn show(self, ui: &mut Ui) {
        match self {
            Item::Carrot => ui.image(Sprite::new("carrot.png"), vec2(25.0, 40.0)),
            Item::Coin => {
                ui.image(Sprite::new("coin.png").grid(Grid::new(16, 16)), vec2(40.0, 40.0))
            }
            Item::Crate => ui.image(Sprite::new("effects/crate.png"), vec2(40.0, 40.0)),
        }
    }
}

#[derive(Resource)]
pub struct Bag(pub [Option<Item>; 15]);

impl Default for Bag {
    fn default() -> Bag {
        let mut bag = Bag([None; 15]);
        bag.add(Item::Coin);
        bag.add(Item::Crate);
        bag
    }
}

impl Bag {
    pub fn add(&mut self, item: Item) {
        if let Some(free) = self.0.iter_mut().find(|slot| slot.is_none()) {
            *free = Some(item);
        }
    }
}

#[update]
fn bag_menu(ui: &mut Ui, bag: &mut Bag, scenes: &mut Scenes) {
    ui.panel(Panel::at(Anchor::CENTER).modal().slide(vec2(0.0, 30.0)), |ui| {
        ui.heading("Bag");
        ui.grid(5, |ui| {
            for (index, item) in bag.0.into_iter().enumerate() {
                if let Some(item) = item {
                    ui.tooltip(item.description());
                }
                let dropped = ui.slot(index, |ui| {
                    if let Some(item) = item {
                        item.show(ui);
                    }
                });
                if let Some(from) = dropped {
                    bag.0.swap(from, index);
                }
            }
        });
        if ui.button("Close").clicked() || ui.back_pressed() {
            scenes.pop();
        }
    });
}

pub fn scene(world: &mut World) {
    world.add_system(systems![bag_menu]);
}
