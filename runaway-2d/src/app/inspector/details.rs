//! Shows and edits values: an entity's components with the functions that run on it, and the resources.

use runaway::inspection::{Field, ValueId};
use runaway::prelude::*;

use super::GOOD;
use super::changes::Changes;
use super::tree::is_built_in;
use super::words::small;
use crate::base::{Map, Set, sort_by_key};
use crate::features::ui::{Surface, Ui};

/// A value whose text is longer than this is only shown in part, and not edited.
const LONGEST_TEXT: usize = 4000;

/// What the player has typed into a field, until Enter.
struct Draft {
    value: ValueId,
    field: &'static str,
    text: String,
    problem: Option<String>,
}

#[derive(Default)]
pub(super) struct Details {
    pub changes: Changes,
    page: usize,
    /// The values that the player has folded or unfolded.
    is_unfolded: Map<ValueId, bool>,
    /// Their fields are not written out again until they are unfolded anew, since that has no bound.
    too_large: Set<ValueId>,
    draft: Option<Draft>,
    /// What the last edit or watch of a value had to say.
    remark: Option<(ValueId, String)>,
}

/// The methods that show something return whether they have changed the world.
impl Details {
    pub fn show_entity(&mut self, ui: &mut Ui, world: &mut World, entity: Entity) -> bool {
        ui.tabs(&mut self.page, &["Components", "Functions"]);
        if self.page == 1 {
            ui.grow().scroll(|ui| show_functions(ui, world, entity));
            return false;
        }
        // A watched component stays listed after it has gone, with the report of who took it.
        let mut values = world.component_ids(entity);
        let gone = world
            .watches()
            .into_iter()
            .filter(|it| it.entity() == Some(entity) && !values.contains(it));
        let gone: Vec<_> = gone.collect();
        values.extend(gone);
        self.show_values(ui, world, values)
    }

    pub fn show_resources(&mut self, ui: &mut Ui, world: &mut World) -> bool {
        let values = world.resource_ids();
        self.show_values(ui, world, values)
    }

    fn show_values(&mut self, ui: &mut Ui, world: &mut World, mut values: Vec<ValueId>) -> bool {
        sort_by_key(&mut values, |value| (is_built_in(value.value_type()), value.name()));
        let mut is_changed = false;
        ui.grow().scroll(|ui| {
            for value in values {
                is_changed |= ui.keyed(value, |ui| self.show_value(ui, world, value));
            }
        });
        is_changed
    }

    fn show_value(&mut self, ui: &mut Ui, world: &mut World, value: ValueId) -> bool {
        let is_usually_unfolded = !is_built_in(value.value_type()) || value.name() == "Transform";
        let mut is_unfolded = self.is_unfolded.get(&value).copied().unwrap_or(is_usually_unfolded);
        let is_watched = world.watches().contains(&value);
        ui.row(|ui| {
            if ui.grow().height(30.0).clickable(|ui| ui.label(value.name().into_owned())).clicked()
            {
                is_unfolded = !is_unfolded;
                self.is_unfolded.insert(value, is_unfolded);
                self.too_large.remove(&value);
            }
            ui.width(104.0).height(30.0).padding(0.0).tooltip("Who changes this?");
            if ui.button(if is_watched { "Unwatch" } else { "Watch" }).clicked() {
                self.remark = None;
                self.changes.forget(value);
                if is_watched {
                    world.unwatch(value);
                } else if let Err(error) = world.watch_value(value) {
                    self.remark = Some((value, error.to_string()));
                }
            }
        });
        if is_watched {
            self.changes.show(ui, value);
        }
        let is_changed = is_unfolded && self.show_contents(ui, world, value);
        if let Some((_, remark)) = self.remark.as_ref().filter(|(own, _)| *own == value) {
            ui.color(ui.theme().warning).label(small(remark));
        }
        is_changed
    }

    fn editable_fields(&mut self, world: &World, value: ValueId) -> Option<Vec<Field>> {
        if !world.is_editable(value) || self.too_large.contains(&value) {
            return None;
        }
        let fields = world.fields(value).ok()?;
        if fields.iter().map(|field| field.text.len()).sum::<usize>() > LONGEST_TEXT {
            self.too_large.insert(value);
            return None;
        }
        Some(fields)
    }

    fn show_contents(&mut self, ui: &mut Ui, world: &mut World, value: ValueId) -> bool {
        let text = world.debug_text(value, LONGEST_TEXT);
        let is_huge = text.as_ref().is_some_and(|text| text.len() > LONGEST_TEXT);
        if !is_huge && let Some(fields) = self.editable_fields(world, value) {
            let mut is_changed = false;
            for field in fields.into_iter().filter(|field| field.text != "()") {
                is_changed |= ui.keyed(field.name, |ui| self.show_field(ui, world, value, field));
            }
            return is_changed;
        }
        let text = match text {
            _ if !world.has_value(value) => "It is not there now.".into(),
            None if self.too_large.contains(&value) => "It is too large to edit.".into(),
            None if is_built_in(value.value_type()) => "It has nothing to show.".into(),
            None => "Derive `Debug` to see it here.".into(),
            Some(text) if text.len() > 60 => {
                world.pretty_debug_text(value, LONGEST_TEXT).unwrap_or(text)
            }
            Some(text) => text,
        };
        ui.color(ui.theme().dim_text).padding(4.0).label(small(text));
        false
    }

    fn show_field(&mut self, ui: &mut Ui, world: &mut World, value: ValueId, field: Field) -> bool {
        let draft = self.draft.take_if(|draft| (draft.value, draft.field) == (value, field.name));
        let (mut text, mut problem) =
            draft.map_or((field.text.clone(), None), |it| (it.text, it.problem));
        let is_entered = ui.gap(0.0).row(|ui| {
            if !field.name.is_empty() {
                ui.color(ui.theme().dim_text).width(140.0).label(small(field.name));
            }
            ui.grow().height(30.0).padding(1.0).surface(Surface::NONE);
            let Ok(mut is_on) = field.text.parse::<bool>() else {
                return ui.max_letters(LONGEST_TEXT).text_field("", &mut text).clicked();
            };
            let is_switched = ui.toggle("", &mut is_on).changed();
            text = is_on.to_string();
            is_switched
        });
        let is_being_typed =
            ui.last_response().is_focused() && (ui.last_response().changed() || text != field.text);
        let mut is_changed = false;
        if is_entered {
            let outcome = world.set_field(value, field.name, &text);
            is_changed = outcome.is_ok();
            problem = outcome.as_ref().err().map(ToString::to_string);
            let lost = outcome.map(|edited| edited.lost).unwrap_or_default();
            self.remark = (!lost.is_empty())
                .then(|| (value, format!("The edit has reset: {}", lost.join(", "))));
        }
        if let Some(problem) = &problem {
            ui.color(ui.theme().warning).label(small(problem));
        }
        if problem.is_some() || (is_being_typed && !is_entered) {
            self.draft = Some(Draft { value, field: field.name, text, problem });
        }
        is_changed
    }
}

pub(super) fn heading_of(entity: Entity, world: &World) -> String {
    let state = match world.parent(entity) {
        _ if !world.contains(entity) => " is not alive".into(),
        _ if !world.is_active(entity) => ", inactive".into(),
        Some(parent) => format!(", child of {parent}"),
        None => String::new(),
    };
    format!("Entity {entity}{state}")
}

/// Those that run come first, and each of the others says why it does not.
fn show_functions(ui: &mut Ui, world: &World, entity: Entity) {
    let mut verdicts = world.explain(entity).functions;
    sort_by_key(&mut verdicts, |verdict| verdict.obstacles.len());
    for verdict in verdicts {
        if verdict.obstacles.is_empty() {
            ui.color(GOOD).label(small(format!("`{}` runs", verdict.function)));
        } else {
            ui.color(ui.theme().dim_text).label(small(verdict.to_string()));
        }
    }
}
