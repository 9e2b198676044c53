//! The hearts and sparks in the corner, the name of a new area, and the map of the pause menu.

use runaway::maps::{MapFile, MapRoom};
use runaway::prelude::*;
use runaway::ui::*;

use crate::SPRITES;
use crate::foes::Foe;
use crate::health::Health;
use crate::moth::{self, Moth};
use crate::progress::Progress;
use crate::rooms::Area;

/// The area that the hero is in, and for how many seconds it has been there.
#[derive(Resource, Default)]
pub struct Banner(String, f32);

fn icon(ui: &mut Ui, frame: &str, size: Vec2) {
    ui.image(Sprite::atlas(SPRITES).frame(frame), size);
}

#[update]
pub fn show_hearts(ui: &mut Ui, heroes: View<&Health>, progress: &Progress) {
    let hearts = heroes.single().map_or(0, |health| health.hearts);
    ui.hud(Anchor::TOP_LEFT, |ui| {
        ui.gap(0.0).row(|ui| {
            for heart in 0..progress.hearts {
                icon(ui, if heart < hearts { "life" } else { "lost life" }, vec2(11.0, 10.0));
            }
            ui.space(8.0);
            icon(ui, "spark 0", vec2(11.0, 11.0));
            ui.label(Text::new(progress.sparks.to_string()).outline(Color::BLACK, 1.0));
        });
    });
}

#[update(with(Moth))]
pub fn show_moth(ui: &mut Ui, foe: &Foe) {
    ui.hud(Anchor::BOTTOM, |ui| {
        ui.align(Align::Center).label("The Gloom Moth");
        let share = foe.health as f32 / moth::HEALTH as f32;
        ui.width(130.0).color(Color::hex(0xff8fb0)).bar(share);
    });
}

#[update]
pub fn show_area(ui: &mut Ui, area: &Area, banner: &mut Banner, dt: f32) {
    if banner.0 != area.name {
        *banner = Banner(area.name.clone(), 0.0);
    }
    banner.1 += dt;
    if (0.3..2.5).contains(&banner.1) {
        let panel = Panel::at(Anchor::BOTTOM).seconds(0.5);
        ui.hud(panel, |ui| ui.heading(Text::new(&area.name).outline(Color::BLACK, 2.0)));
    }
}

/// The rooms that the hero has seen, each with its colour on the map.
#[derive(Resource, Clone)]
pub struct Chart(Vec<(Rect, Color)>);

impl Chart {
    pub fn new(file: &MapFile, here: &MapRoom, progress: &Progress) -> Chart {
        let seen = || file.rooms().iter().filter(|room| progress.visited.contains(&room.name));
        let color = |room: &MapRoom| match &room.name {
            name if *name == here.name => Color::hex(0xffe066),
            name if *name == progress.room => Color::hex(0xb0603a),
            _ => Color::hex(0x4b3869),
        };
        Chart(seen().map(|room| (room.bounds, color(room))).collect())
    }

    pub fn show(&self, ui: &mut Ui) {
        const SCALE: f32 = 1.0 / 16.0;
        let rooms = self.0.clone();
        let min = rooms.iter().fold(Vec2::MAX, |min, (room, _)| min.min(room.min()));
        let max = rooms.iter().fold(Vec2::MIN, |max, (room, _)| max.max(room.max()));
        ui.widget("Map", vec2(176.0, 78.0), Sense::Nothing);
        ui.paint(move |canvas, area| {
            for &(room, color) in &rooms {
                let center = area.center() + (room.center() - min.midpoint(max)) * SCALE;
                canvas.rect(center, room.size() * SCALE - 2.0, color);
            }
        });
    }
}
