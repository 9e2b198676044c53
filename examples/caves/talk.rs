//! Signs, and those who speak. Their words are in the maps and the prefabs.

use runaway::controls::{Bindings, DeviceKind};
use runaway::maps::MapObject;
use runaway::prelude::*;
use runaway::ui::*;
use serde::{Deserialize, Serialize};

use crate::controls::{Pad, name_buttons};
use crate::progress::Progress;
use crate::things::Treasure;

#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Sign(String);

#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Speech {
    pub speaker: String,
    /// Each line is shown by itself.
    pub lines: String,
}

/// Opens the dialogue of an entity that has a `Speech`.
#[derive(Event)]
pub struct Speak;

/// The open dialogue, and how many of its lines have been read.
#[derive(Resource)]
pub struct Dialogue {
    speech: Speech,
    read: usize,
}

impl Dialogue {
    pub fn new(speech: Speech) -> Dialogue {
        Dialogue { speech, read: 0 }
    }

    pub fn is_over(&self) -> bool {
        self.read >= self.speech.lines.lines().count()
    }
}

#[update]
pub fn show_sign(
    ui: &mut Ui,
    entity: Entity,
    sign: &Sign,
    at: &Transform,
    heroes: View<&Transform, With<Pad>>,
    bindings: &Bindings<Pad>,
    input: &Input,
) {
    if heroes.iter().any(|hero| hero.position.distance(at.position) < 48.0) {
        let words = Text::new(name_buttons(&sign.0, bindings, input)).outline(Color::BLACK, 1.0);
        let above = Panel::over(at.position - vec2(0.0, 24.0)).slide(vec2(0.0, 4.0));
        ui.keyed(entity, |ui| ui.hud(above, |ui| ui.label(words)));
    }
}

/// A speaker starts by itself the first time, and later when the player asks.
#[update(with(Speech), without(Treasure))]
pub fn greet(
    entity: Entity,
    object: &MapObject,
    at: &Transform,
    heroes: View<(&Transform, &Pad)>,
    progress: &mut Progress,
    commands: &mut Commands,
) {
    let Some((hero, pad)) = heroes.single() else { return };
    let is_near = hero.position.distance(at.position) < 32.0;
    if is_near && (progress.heard.insert(object.id.clone()) || pad.talk.pressed()) {
        commands.send_to(entity, Speak);
    }
}

#[update(with(Speech), without(Treasure))]
pub fn offer_talk(
    ui: &mut Ui,
    entity: Entity,
    at: &Transform,
    heroes: View<&Transform, With<Pad>>,
    bindings: &Bindings<Pad>,
    input: &Input,
    commands: &mut Commands,
) {
    if heroes.iter().any(|hero| hero.position.distance(at.position) < 32.0) {
        let label = match input.last_device() {
            DeviceKind::Touch => "Talk".into(),
            device => format!("Talk: {}", bindings.prompt("talk", device)),
        };
        let above = Panel::over(at.position - vec2(0.0, 20.0));
        if ui.hud(above, |ui| ui.button(label)).clicked() {
            commands.send_to(entity, Speak);
        }
    }
}

/// A dialogue is an overlay, so the cave stands still while the player reads.
#[on_event]
pub fn speak(_: &Speak, speech: &Speech, scenes: &mut Scenes) {
    let dialogue = Dialogue::new(speech.clone());
    scenes.push_overlay(|world: &mut World| {
        world.insert_resource(dialogue);
        world.add_system(systems![show_dialogue, close_dialogue]);
    });
}

#[update]
pub fn show_dialogue(
    ui: &mut Ui,
    dialogue: &mut Dialogue,
    bindings: &Bindings<Pad>,
    input: &Input,
) {
    let Speech { speaker, lines } = &dialogue.speech;
    let Some(line) = lines.lines().nth(dialogue.read) else { return };
    let line = name_buttons(line, bindings, input);
    let panel = Panel::at(Anchor::TOP).offset(vec2(0.0, 18.0)).slide(vec2(0.0, -12.0));
    if ui.panel(panel, |ui| ui.dialogue(speaker, line)).clicked() {
        dialogue.read += 1;
    }
}

#[update]
fn close_dialogue(ui: &mut Ui, dialogue: &Dialogue, scenes: &mut Scenes) {
    if dialogue.is_over() || ui.back_pressed() {
        scenes.pop();
    }
}
