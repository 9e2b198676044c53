//! The inspector: panels over any game, to look into its top scene, change it, and move through its time.
//!
//! It stands outside the game. It takes its input before a recording sees any, and has a `Ui` of its own,
//! which goes on while the game is held still.

mod changes;
mod details;
mod differences;
mod history;
mod picking;
mod playing;
mod times;
mod tree;
mod words;

use std::time::Duration;

use runaway::prelude::*;

use self::details::Details;
use self::history::History;
use self::picking::Picking;
use self::playing::Playing;
use self::times::Times;
use self::tree::Tree;
use super::engine::Engine;
use super::session::{Inspecting, Turn};
use crate::assets::Assets;
use crate::base::Color;
use crate::features::ui::{Anchor, Panel, Theme, Ui};
use crate::input::{Input, InputEvent, Key};
use crate::screen::Screen;

/// How many pixels of an ordinary display a unit of its UI is.
const SCALE: f32 = 0.65;

/// In a window that has fewer units than this, they are smaller, down to the least that can be read.
const LEAST_VIEW: Vec2 = vec2(960.0, 540.0);
const LEAST_SCALE: f32 = 0.45;

const PANEL_WIDTH: f32 = 440.0;

/// Where the panel can be, each with the name of the button that takes it to the next place.
const PLACES: [(Option<Anchor>, &str); 3] =
    [(Some(Anchor::TOP_RIGHT), "Move"), (Some(Anchor::TOP_LEFT), "Hide"), (None, "Show")];

const GOOD: Color = Color::hex(0x86e09c);

pub(super) struct Inspector {
    key: Key,
    is_open: bool,
    /// A headless game keeps no history until this, since its tests count on what it costs.
    has_been_opened: bool,
    ui: Ui,
    /// Holds an `Input` that gets every event, even while the game's gets none.
    own_world: World,
    /// Which scene the state below belongs to.
    scene: u64,
    place: usize,
    tab: usize,
    selected: Option<Entity>,
    /// Whether the selected entity is shown in place of the tree.
    shows_entity: bool,
    tree: Tree,
    details: Details,
    picking: Picking,
    playing: Playing,
    history: History,
    times: Times,
    was_typing: bool,
}

impl Inspector {
    pub fn boxed(key: Key) -> Box<dyn Inspecting> {
        Box::new(Inspector {
            key,
            is_open: false,
            has_been_opened: false,
            ui: Ui::default(),
            own_world: World::new(),
            scene: 0,
            place: 0,
            tab: 0,
            selected: None,
            shows_entity: false,
            tree: Tree::default(),
            details: Details::default(),
            picking: Picking::default(),
            playing: Playing::default(),
            history: History::default(),
            times: Times::default(),
            was_typing: false,
        })
    }

    fn switch(&mut self) {
        self.is_open = !self.is_open;
        self.has_been_opened = true;
        self.ui = Ui::default();
        self.own_world.insert_resource(Input::new());
        self.own_world.insert_resource(Assets::new());
        self.playing.play_on();
    }

    /// Gives what is left of an event for the game.
    fn take_event(&mut self, event: InputEvent) -> Option<InputEvent> {
        if event == InputEvent::Pressed(self.key.into()) {
            self.switch();
        }
        if !self.is_open {
            return Some(event);
        }
        let left = self.ui.take_event(event, &self.own_world);
        let input = self.own_world.resource_mut::<Input>();
        input.apply(event);
        let is_picking = self.playing.is_paused || self.picking.is_on;
        left.filter(|&event| !self.playing.takes(event))
            .filter(|&event| !(is_picking && self.picking.takes(event, input.pointer())))
    }

    /// Ids and times mean nothing in another scene.
    fn follow_scene(&mut self, engine: &Engine) {
        if std::mem::replace(&mut self.scene, engine.scene_changes()) != self.scene {
            self.selected = None;
            (self.tree, self.details, self.history) = Default::default();
            self.times.forget();
        }
    }

    /// Describes the panels, and returns whether they have changed the world.
    fn build(&mut self, ui: &mut Ui, world: &mut World, dt: f32) -> bool {
        let view = ui.size();
        let mut is_changed = false;
        let (anchor, next_place) = PLACES[self.place];
        if let Some(anchor) = anchor {
            let width = PANEL_WIDTH.min(view.x - ui.theme().margin * 2.0);
            ui.width(width).height(view.y - 76.0).panel(Panel::at(anchor).pointer_only(), |ui| {
                is_changed = self.show_tabs(ui, world, width - ui.theme().padding * 2.0, dt);
            });
        }
        ui.width(view.x).padding(8.0).panel(Panel::at(Anchor::BOTTOM).pointer_only(), |ui| {
            ui.row(|ui| {
                self.playing.show(ui);
                if self.history.show(ui, world) {
                    self.playing.is_paused = true;
                    is_changed = true;
                }
                if ui.width(80.0).padding(0.0).tooltip("The panel").button(next_place).clicked() {
                    self.place = (self.place + 1) % PLACES.len();
                }
            });
        });
        is_changed
    }

    fn show_tabs(&mut self, ui: &mut Ui, world: &mut World, width: f32, dt: f32) -> bool {
        ui.tabs(&mut self.tab, &["Entities", "Resources", "Times"]);
        match (self.tab, self.selected.filter(|_| self.shows_entity)) {
            (0, Some(entity)) => {
                ui.row(|ui| {
                    ui.color(ui.theme().accent).grow().label(details::heading_of(entity, world));
                    if ui.tooltip("Back to all entities").button("List").clicked() {
                        self.shows_entity = false;
                        self.tree.scroll_to(entity);
                    }
                    self.picking.show(ui);
                });
                return self.details.show_entity(ui, world, entity);
            }
            (0, None) => {
                ui.row(|ui| {
                    self.tree.show_search(ui);
                    self.picking.show(ui);
                });
                if let Some(clicked) = self.tree.show(ui, world, self.selected, width, dt) {
                    (self.selected, self.shows_entity) = (Some(clicked), true);
                }
            }
            (1, _) => return self.details.show_resources(ui, world),
            _ => self.times.show(ui, world, width),
        }
        false
    }
}

fn theme_for(screen: &Screen) -> Theme {
    let mut theme = Theme::default();
    let pixel = screen.dpi_scale() * screen.size().y / screen.area().h;
    let fitting = (screen.size() / pixel / LEAST_VIEW).min_element();
    theme.scale = Some(fitting.clamp(LEAST_SCALE, SCALE) * pixel);
    (theme.padding, theme.gap, theme.margin, theme.transition) = (10.0, 3.0, 8.0, 0.0);
    theme.panel.color = theme.panel.color.with_alpha(0.93);
    theme.panel.shadow = 0.0;
    theme
}

impl Inspecting for Inspector {
    fn take_input(&mut self, events: &[InputEvent], dt: f32, engine: &mut Engine) -> Turn {
        if !self.is_open && !events.contains(&InputEvent::Pressed(self.key.into())) {
            return Turn::Usual;
        }
        if let Some(input) = self.own_world.get_resource_mut::<Input>() {
            input.next_frame();
        }
        let left: Vec<_> = events.iter().filter_map(|&event| self.take_event(event)).collect();
        self.times.set_on(self.is_open && self.tab == 2, engine);
        self.playing.turn(left, dt)
    }

    fn note_frame(&mut self, dt: f32, spent: Duration, engine: &mut Engine) {
        if (self.has_been_opened || engine.has_window()) && engine.is_running() {
            self.follow_scene(engine);
            if self.has_been_opened && self.details.changes.gather(engine.world_mut()) {
                self.playing.is_paused |= self.is_open;
            }
            self.history.note_frame(
                dt,
                engine.has_window(),
                self.playing.is_paused,
                engine.world(),
            );
            self.times.note_frame(spent, engine.world());
        }
    }

    fn draw(&mut self, dt: f32, engine: &mut Engine) -> bool {
        let is_shown = self.is_open && engine.is_running();
        let mut is_changed = false;
        if is_shown {
            self.follow_scene(engine);
            if let Some(picked) = self.picking.pick(self.selected, engine) {
                (self.selected, self.shows_entity, self.tab) = (Some(picked), true, 0);
                self.tree.reveal(picked, engine.world());
            }
            let outline = self.selected.and_then(|it| picking::outline_of(it, engine));
            let (builder, world) = engine.builder();
            self.details.changes.gather(world);
            let mut ui = std::mem::take(&mut self.ui);
            ui.start_frame(dt, &theme_for(world.resource()), world);
            is_changed = self.build(&mut ui, world, dt);
            ui.end_frame(world);
            self.ui = ui;
            if is_changed {
                self.details.changes.pass_over(world);
            }
            builder.draw_overlay(world, |world| {
                picking::draw_outline(outline, world);
                self.ui.draw(world);
            });
        }
        let is_typing = is_shown && self.ui.is_typing();
        if std::mem::replace(&mut self.was_typing, is_typing) != is_typing {
            engine.world_mut().resource_mut::<Screen>().set_takes_text(is_typing);
        }
        is_changed
    }

    fn ui(&self) -> Option<&Ui> {
        self.is_open.then_some(&self.ui)
    }
}
