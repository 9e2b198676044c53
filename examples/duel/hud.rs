//! Health, the score, and news of the round and of the connection.

use runaway::prelude::*;
use runaway::rollback::{Seat, Session, Status};
use runaway::ui::*;

use crate::looks::COLORS;
use crate::rules::{FULL_HEALTH, PAUSE_SECONDS, Round, Ship, Won};

const NAMES: [&str; 2] = ["Blue", "Coral"];
const KEYS: [&str; 2] = ["WASD, Space, Shift", "arrows, Enter, Shift"];

#[derive(Resource)]
struct Banner {
    text: Text,
    seconds_left: f32,
}

#[update]
fn health(ui: &mut Ui, ship: &Ship, seat: &Seat, session: &Session) {
    let (corner, color) = ([Anchor::TOP_LEFT, Anchor::TOP_RIGHT][seat.0], COLORS[seat.0]);
    let keys = if session.is_local(*seat) { KEYS[seat.0] } else { "online" };
    ui.hud(corner, |ui| {
        ui.label(Text::new(format!("{}: {keys}", NAMES[seat.0])).color(color));
        ui.width(320.0).color(color).bar(f32::from(ship.health) / f32::from(FULL_HEALTH));
    });
}

#[update]
fn score(ui: &mut Ui, round: &Round, session: &Session) {
    ui.hud(Anchor::TOP, |ui| ui.heading(format!("{} : {}", round.scores[0], round.scores[1])));
    let line = match (session.desync(), session.ping()) {
        (Some(tick), _) => format!("Out of sync since tick {tick}"),
        (_, Some(ping)) => format!("{} ms, {} rollbacks", ping.as_millis(), session.rollbacks()),
        _ => return,
    };
    ui.hud(Panel::at(Anchor::BOTTOM).offset(vec2(0.0, -20.0)), |ui| ui.label(line));
}

#[on_event]
fn announce(won: &Won, banner: &mut Banner) {
    let text = match won.0 {
        Some(Seat(seat)) => {
            Text::new(format!("{} wins the round", NAMES[seat])).color(COLORS[seat])
        }
        None => Text::new("A draw"),
    };
    *banner = Banner { text, seconds_left: PAUSE_SECONDS };
}

#[update]
fn news(ui: &mut Ui, session: &Session, banner: &mut Banner, dt: f32) {
    let text = match session.status() {
        Status::Waiting => Text::new("Waiting for the other player"),
        Status::Interrupted => Text::new("The connection is interrupted"),
        Status::Disconnected => Text::new("The other player has left"),
        Status::Playing if banner.seconds_left > 0.0 => {
            banner.seconds_left -= dt;
            banner.text.clone()
        }
        Status::Playing => return,
        _ => Text::new("The game has stopped; see the log"),
    };
    ui.panel(Anchor::CENTER, |ui| ui.heading(text));
}

pub fn add_to(world: &mut World) {
    let text = Text::new("Dash into a shot to send it back");
    world.insert_resource(Banner { text, seconds_left: 2.5 });
    world.add_system(systems![health, score, announce, news]);
}
