//! The tree of entities, and searching it.

use runaway::inspection::ValueType;
use runaway::prelude::*;

use super::words::one_line;
use crate::base::{Map, Set, sort_by};
use crate::features::ui::{Surface, Ui};

/// The rows are listed again after this many seconds, or after a second for each this many entities.
const REFRESH_PERIOD: f32 = 0.25;
const ENTITIES_A_SECOND: f32 = 50_000.0;

/// What a row's name leaves of the list's width: for the sign that unfolds it, padding and the scroll bar.
const ROW_MARGINS: f32 = 44.0;

const INDENT: f32 = 16.0;

/// Rows that are deeper than this are indented no further.
const DEEPEST_INDENT: usize = 6;

#[derive(Default)]
pub(super) struct Tree {
    search: String,
    unfolded: Set<Entity>,
    /// Each entity with its depth.
    rows: Vec<(Entity, usize)>,
    /// Titles as they have been cut for a width, since the rows were listed.
    cut_titles: Map<(String, u32), String>,
    seconds_until_refresh: f32,
    /// The number of entities, and of restores, when the rows were listed.
    listed_for: (usize, u64),
    to_reveal: Option<Entity>,
}

impl Tree {
    pub fn reveal(&mut self, entity: Entity, world: &World) {
        self.unfolded.extend(world.hierarchy().ancestors(entity));
        self.search.clear();
        self.scroll_to(entity);
    }

    pub fn scroll_to(&mut self, entity: Entity) {
        self.seconds_until_refresh = 0.0;
        self.to_reveal = Some(entity);
    }

    pub fn show_search(&mut self, ui: &mut Ui) {
        ui.color(ui.theme().dim_text).label("Find");
        ui.grow().tooltip("Words of component names, or an id");
        if ui.text_field("", &mut self.search).changed() {
            self.seconds_until_refresh = 0.0;
        }
    }

    /// Returns the entity that has been clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        world: &World,
        selected: Option<Entity>,
        width: f32,
        dt: f32,
    ) -> Option<Entity> {
        self.refresh(world, dt);
        let count = match self.search.trim() {
            "" => format!("{} entities", world.len()),
            _ => format!("{} of {} entities", self.rows.len(), world.len()),
        };
        ui.color(ui.theme().dim_text).label(count);

        let revealed =
            self.to_reveal.take().and_then(|it| self.rows.iter().position(|row| row.0 == it));
        let mut clicked = None;
        ui.grow().width(width).gap(0.0).show_row(revealed).list(self.rows.len(), |ui, index| {
            let (entity, depth) = self.rows[index];
            let indent = depth.min(DEEPEST_INDENT) as f32 * INDENT;
            ui.keyed(entity, |ui| {
                ui.gap(0.0).row(|ui| {
                    ui.width(indent).space(0.0);
                    self.show_sign(ui, world, entity);
                    let room = width - indent - ROW_MARGINS;
                    let known = self.cut_titles.entry((title_of(entity, world), room as u32));
                    let name =
                        known.or_insert_with_key(|it| one_line(it.0.clone(), room, ui, world));
                    if show_name(ui, world, entity, selected == Some(entity), name) {
                        clicked = Some(entity);
                    }
                })
            });
        });
        clicked
    }

    fn show_sign(&mut self, ui: &mut Ui, world: &World, entity: Entity) {
        if world.children(entity).is_empty() || !self.search.trim().is_empty() {
            ui.width(24.0).space(0.0);
        } else {
            let sign = if self.unfolded.contains(&entity) { "-" } else { "+" };
            if ui
                .width(24.0)
                .height(28.0)
                .padding(0.0)
                .surface(Surface::NONE)
                .button(sign)
                .clicked()
            {
                if !self.unfolded.remove(&entity) {
                    self.unfolded.insert(entity);
                }
                self.seconds_until_refresh = 0.0;
            }
        }
    }

    fn refresh(&mut self, world: &World, dt: f32) {
        self.seconds_until_refresh -= dt;
        let period = world.len() as f32 / ENTITIES_A_SECOND;
        let is_small = period < REFRESH_PERIOD / 10.0;
        let has_changed = self.listed_for != (world.len(), world.restores());
        if self.seconds_until_refresh > 0.0 && !(is_small && has_changed) {
            return;
        }
        self.seconds_until_refresh = period.max(REFRESH_PERIOD);
        self.listed_for = (world.len(), world.restores());
        self.cut_titles.clear();
        self.unfolded.retain(|&entity| world.contains(entity));
        self.rows = if self.search.trim().is_empty() {
            self.unfolded_rows(world)
        } else {
            self.found_rows(world)
        };
    }

    fn unfolded_rows(&self, world: &World) -> Vec<(Entity, usize)> {
        let roots = world.entities().into_iter().filter(|&entity| world.parent(entity).is_none());
        let mut waiting: Vec<_> = roots.rev().map(|root| (root, 0)).collect();
        let mut rows = Vec::new();
        while let Some((entity, depth)) = waiting.pop() {
            rows.push((entity, depth));
            if self.unfolded.contains(&entity) {
                waiting
                    .extend(world.children(entity).iter().rev().map(|&child| (child, depth + 1)));
            }
        }
        rows
    }

    /// Each word must be the entity's id, or part of the name of one of its components.
    fn found_rows(&self, world: &World) -> Vec<(Entity, usize)> {
        let mut found = world.entities();
        for word in self.search.to_lowercase().split_whitespace() {
            let mut verdicts = crate::base::Map::<ValueType, bool>::default();
            let is_id = word.starts_with(|first: char| first.is_ascii_digit());
            found.retain(|&entity| {
                let has_word = |ty: ValueType| {
                    *verdicts.entry(ty).or_insert_with(|| ty.name().to_lowercase().contains(word))
                };
                world.component_types(entity).any(has_word)
                    || (is_id && entity.to_string().starts_with(word))
            });
        }
        found.into_iter().map(|entity| (entity, 0)).collect()
    }
}

/// Returns whether it has been clicked.
fn show_name(ui: &mut Ui, world: &World, entity: Entity, is_selected: bool, name: &str) -> bool {
    let surface = if is_selected { ui.theme().pressed } else { Surface::NONE };
    let color = if world.is_active(entity) { ui.theme().text } else { ui.theme().dim_text };
    ui.grow().height(28.0).padding(2.0).surface(surface);
    ui.clickable(|ui| ui.color(color).label(name)).clicked()
}

/// Its id and components. The game's own come first, since they say what it is.
fn title_of(entity: Entity, world: &World) -> String {
    let mut types: Vec<_> =
        world.component_types(entity).map(|ty| (is_built_in(ty), ty.name())).collect();
    sort_by(&mut types, Ord::cmp);
    let names: Vec<_> = types.into_iter().map(|(_, name)| name).collect();
    format!("{entity} {}", names.join(", "))
}

pub(super) fn is_built_in(ty: ValueType) -> bool {
    ty.full_name().starts_with("runaway_")
}
