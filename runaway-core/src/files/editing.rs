//! Shows a registered value as fields of text, and sets one field from a text.
//!
//! An edit writes the value as a file would, replaces one field's text, and reads the whole again.

use std::any::Any;
use std::fmt;

use super::editor::Editor;
use super::error::{hint, shortened};
use super::ids::{ReadScope, Reading, keeping_ids, reading_back};
use super::registry::Registered;
use super::scan::{Slice, is_name};
use super::stage::normalize_line_ends;
use super::standalone::only_value;
use super::value::{ValueText, named_fields};
use super::{MAX_BYTES, entity_text};
use crate::abilities::HAS_DEBUG_TOOLS;
use crate::sort;
use crate::world::{ValueId, World};

/// One field of a value, as [`World::fields`] lists it.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Field {
    /// Its name in files. It is empty for the one field that stands for a whole newtype, tuple or enum.
    pub name: &'static str,
    /// Its value, as one line of RON. It is empty if files leave the field out while it has its default.
    pub text: String,
}

/// What [`World::set_field`] did besides setting the field.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
#[non_exhaustive]
pub struct Edited {
    /// The other fields that have changed, because they hold something that files skip. They are found
    /// in the value's `Debug` text. If that names no fields, the type's name stands for them.
    pub lost: Vec<String>,
}

/// Why a value cannot be shown as fields, or was not edited. The value is as it was.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct EditError {
    /// What is wrong, and how to fix it.
    pub problem: String,
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problem)
    }
}

/// The same as `Display`, because `main` prints an error this way.
impl fmt::Debug for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for EditError {}

fn refusal(problem: impl fmt::Display) -> EditError {
    EditError { problem: problem.to_string() }
}

impl World {
    /// Whether the value's type is [registered](World::register) or built in, so that
    /// [`fields`](World::fields) and [`set_field`](World::set_field) take it.
    pub fn is_editable(&self, value: ValueId) -> bool {
        self.editor(value).is_some()
    }

    /// The top-level fields of an editable value. A newtype, a tuple or an enum has one, with no name.
    ///
    /// It writes out the whole value, so do not call it in every frame for one as large as a tile map.
    ///
    /// # Errors
    /// If the value is not there, is not editable, or holds something that a save would refuse.
    pub fn fields(&self, value: ValueId) -> Result<Vec<Field>, EditError> {
        let mut fields = self.written(value)?.fields();
        for field in &mut fields {
            field.text = entity_text::without_quotes(&field.text);
        }
        Ok(fields)
    }

    /// Sets one of a value's [`fields`](World::fields) from a text. Like a write through `&mut`, it
    /// runs no hook. An entity is written as it prints, such as `3v1`. An empty text gives a named
    /// field the value that it gets when a file leaves it out.
    ///
    /// What files skip goes back to its default, and then the `after_load` functions of the resource, or
    /// of the entity's components, run. [`Edited::lost`] names the fields that have changed this way.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// use runaway::inspection::ValueId;
    /// use runaway::motion::Position;
    ///
    /// let mut world = World::new();
    /// let orc = world.spawn(Position(Vec3::ZERO));
    /// # if cfg!(debug_assertions) {
    /// world.set_field(ValueId::component::<Position>(orc), "", "(1, 2, 3)")?;
    /// assert_eq!(world.get::<Position>(orc).unwrap().0.y, 2.0);
    /// # }
    /// # Ok::<(), runaway::inspection::EditError>(())
    /// ```
    ///
    /// # Errors
    /// Wherever `fields` fails, and if there is no such field or the text is no value for it.
    pub fn set_field(
        &mut self,
        value: ValueId,
        field: &str,
        text: &str,
    ) -> Result<Edited, EditError> {
        let old = self.written(value)?;
        let (editor, owner) = (old.editor, value.name());
        let mut fields = old.fields();
        let Some(place) = fields.iter().position(|known| known.name == field) else {
            let names = fields.iter().map(|field| field.name).filter(|name| !name.is_empty());
            let advice = hint(field, names, "use a name that `fields` lists");
            return Err(refusal(format_args!(
                "`{owner}` has no field `{}`; {advice}",
                shortened(field)
            )));
        };
        let is_left_out = !field.is_empty() && text.trim().is_empty();
        fields[place].text = if is_left_out { String::new() } else { one_value(text)? };
        let mut new = read(editor, &joined(&fields), &owner)?;

        let printed = (editor.print)(old.value);
        let reloaded = read(editor, &old.text, &owner)?;
        let mut lost = differing_fields(&printed, &(editor.print)(&*reloaded));

        self.as_edit(|world| {
            let present = (editor.get_mut)(world, value.entity());
            (editor.swap)(present.expect("it has just been written"), &mut *new);
            world.finish_edit(value);
        });

        // An `after_load` may have rebuilt some of it.
        let now = (editor.get)(self, value.entity()).map(editor.print).unwrap_or_default();
        let changed = differing_fields(&printed, &now);
        lost.retain(|name| changed.contains(name) && (name != field || field.is_empty()));
        for name in lost.iter_mut().filter(|name| name.is_empty()) {
            *name = owner.to_string();
        }
        Ok(Edited { lost })
    }

    /// Lets the types rebuild what files do not hold. One component may do that for another, as the
    /// layer of a map does for its tiles.
    fn finish_edit(&mut self, value: ValueId) {
        let values = value.entity().map_or(vec![value], |entity| self.component_ids(entity));
        for value in values {
            if let Some(finish) = self.registered(value).and_then(|known| known.after_load) {
                finish(self);
            }
        }
    }

    /// An editable value as one line of RON, or else what keeps it from being written.
    pub(crate) fn saved_text(&self, value: ValueId) -> String {
        let written = self.written(value);
        written.map_or_else(|error| error.problem, |it| entity_text::without_quotes(&it.text))
    }

    fn registered(&self, value: ValueId) -> Option<&Registered> {
        self.registry().types.iter().find(|known| known.ty == value.value_type().index)
    }

    fn editor(&self, value: ValueId) -> Option<&'static Editor> {
        if !HAS_DEBUG_TOOLS {
            return None;
        }
        self.registered(value)?.editor
    }

    fn written(&self, id: ValueId) -> Result<Written<'_>, EditError> {
        let name = id.name();
        let editor = self.editor(id).ok_or_else(|| match HAS_DEBUG_TOOLS {
            true => {
                refusal(format_args!("`{name}` is not savable; call `world.register::<{name}>()`"))
            }
            false => {
                refusal("a release build cannot edit values; turn on the feature `debug-tools`")
            }
        })?;
        let value = (editor.get)(self, id.entity())
            .ok_or_else(|| refusal(format_args!("{id} is not in this world")))?;
        let mut text = String::new();
        keeping_ids(|| (editor.write)(value, &mut text))
            .map_err(|error| refusal(format_args!("`{name}` cannot be written: {error}")))?;
        Ok(Written { editor, value, text })
    }
}

/// A value in a world, with its text.
struct Written<'w> {
    editor: &'static Editor,
    value: &'w dyn Any,
    text: String,
}

impl Written<'_> {
    fn fields(&self) -> Vec<Field> {
        let text = &self.text;
        let (Some(names), Some((_, written))) =
            ((self.editor.field_names)(self.value), named_fields(text))
        else {
            return vec![Field { name: "", text: text.clone() }];
        };
        let text_of = |name| {
            let field = written.iter().find(|field| field.key.of(text) == name);
            field.map_or("", |field| field.value.of(text))
        };
        names.into_iter().map(|name| Field { name, text: text_of(name).into() }).collect()
    }
}

/// The text of a whole value.
fn joined(fields: &[Field]) -> String {
    if let [Field { name: "", text }] = fields {
        return text.clone();
    }
    let given = fields.iter().filter(|field| !field.text.is_empty());
    // A raw name may hold all that serde's `rename` usually puts in one.
    let given: String = given.map(|Field { name, text }| format!("r#{name}: {text},")).collect();
    format!("({given})")
}

/// What a person has typed, as ron reads it. It must be one value, or it could set other fields too.
fn one_value(typed: &str) -> Result<String, EditError> {
    if typed.len() > MAX_BYTES {
        return Err(refusal("the text is longer than the 512 MiB that can be read"));
    }
    let text = entity_text::with_quotes(&normalize_line_ends(typed));
    Ok(only_value(&text).map_err(|fault| refusal(fault.problem))?.of(&text).into())
}

fn read(editor: &Editor, text: &str, owner: &str) -> Result<Box<dyn Any>, EditError> {
    keeping_ids(|| reading_back(|| (editor.parse)(text))).map_err(|error| {
        let no_ids = ReadScope::enter(Reading::default());
        let whole = ValueText::new(text, Slice::new(0, text.len()), None);
        refusal(whole.locate_error(&error, owner, &no_ids).problem)
    })
}

/// The top-level fields that differ between two texts of `{:#?}`. What is in no field has no name.
fn differing_fields(old: &str, new: &str) -> Vec<String> {
    let new = lines_by_field(new);
    let old = lines_by_field(old).into_iter();
    old.filter(|field| !new.contains(field)).map(|(name, _)| name.into()).collect()
}

/// Each field's lines are sorted, because two equal hash maps print in different orders.
fn lines_by_field(pretty: &str) -> Vec<(&str, Vec<&str>)> {
    let mut fields = vec![("", Vec::new())];
    for line in pretty.lines() {
        let name = line.strip_prefix("    ").and_then(|line| line.split_once(": "));
        if let Some((name, _)) = name.filter(|(name, _)| name.chars().all(is_name)) {
            fields.push((name, Vec::new()));
        }
        fields.last_mut().expect("it starts with one").1.push(line);
    }
    for (_, lines) in &mut fields {
        sort::sort(lines);
    }
    fields
}
