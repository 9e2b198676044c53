//! Sets components' fields from the properties that name them, and keeps the others in `Properties`.

use std::collections::BTreeMap;

use runaway::import::Value;
use runaway::prelude::*;

use super::builder::{Builder, Waiting};
use super::components::MapObject;
use super::spelling;
use crate::features::collider::Collider;
use crate::features::tilemap::{Properties, Property};

impl<'w> Builder<'_, 'w> {
    pub fn apply_properties(&mut self, waiting: &Waiting<'w>) -> Result<(), String> {
        let entity = waiting.entity;
        let mut kept = self.level.get::<Properties>(entity).cloned().unwrap_or_default();
        let mut fields: BTreeMap<&str, Vec<(String, Value)>> = BTreeMap::new();
        for (name, property) in waiting.properties.iter() {
            let property = self.resolved(property, waiting);
            let target = self.target_of(name, &waiting.place)?;
            match (target, &property) {
                (None, _) => _ = kept.insert(name, property),
                // What is left empty in the editor keeps the prefab's value.
                (Some(_), Property::None) => {}
                (Some((component, Some(path))), _) => {
                    fields.entry(component).or_default().push((path.into(), value_of(&property)));
                }
                (Some((component, None)), Property::Class(members)) => {
                    fields.entry(component).or_default().extend(fields_of(members));
                }
                (Some((component, None)), _) => {
                    if let Err(problem) = self.set_whole(entity, component, &property) {
                        // Names such as `Text` and `Light` are as likely to be the game's own.
                        if self.plain_properties.insert(name) {
                            let kept_as = format!("`{name}` is kept as a plain property");
                            self.level
                                .warn(format_args!("{}: {kept_as}: {problem}", waiting.place));
                        }
                        kept.insert(name, property);
                    }
                }
            }
        }
        for (component, fields) in fields {
            self.set(entity, component, &Value::Fields(fields))?;
        }
        if !kept.is_empty() {
            self.level.insert(entity, kept);
        }
        Ok(())
    }

    /// The component that a property's name starts with, and the path of the field after that.
    fn target_of(
        &mut self,
        name: &'w str,
        place: &str,
    ) -> Result<Option<(&'w str, Option<&'w str>)>, String> {
        if self.components.contains(name) {
            return Ok(Some((name, None)));
        }
        // LDtk allows no dots in names. A component's own name may have a `_`, so the longest wins.
        let first_dot = name.find('.');
        let ends = name[..first_dot.map_or(name.len(), |at| at + 1)].rmatch_indices(['.', '_']);
        let mut splits = ends.map(|(at, _)| (&name[..at], &name[at + 1..]));
        if let Some((component, path)) = splits.clone().find(|it| self.components.contains(it.0)) {
            return Ok(Some((component, Some(path))));
        }
        let Some((first, _)) = splits.next().filter(|_| name.starts_with(char::is_uppercase))
        else {
            return Ok(None);
        };
        if !self.plain_properties.insert(name) {
            return Ok(None);
        }
        let unknown = format!("unknown component `{first}` in the property `{name}`");
        let known = self.components.iter().copied();
        match (spelling::meant(first, known.clone()), first_dot) {
            (Some(meant), Some(_)) => return Err(format!("{unknown}; did you mean `{meant}`?")),
            (None, None) => {}
            _ => {
                let hint = runaway::did_you_mean(first, known);
                let hint = hint.as_deref().unwrap_or("register its type with `world.register`");
                self.level.warn(format_args!("{place}: {unknown}, so it is kept as it is; {hint}"));
            }
        }
        Ok(None)
    }

    /// For a component that is no `bool` itself, true adds it and false takes it away.
    fn set_whole(
        &mut self,
        entity: Entity,
        component: &str,
        property: &Property,
    ) -> Result<(), String> {
        let outcome = self.level.set(entity, component, &value_of(property));
        match (outcome, property) {
            (Err(_), Property::Bool(true)) => {
                self.set(entity, component, &Value::Fields(Vec::new()))
            }
            (Err(_), Property::Bool(false)) => (self.holders(entity, component).into_iter())
                .try_for_each(|holder| self.level.remove(holder, component))
                .map_err(|error| error.to_string()),
            (outcome, _) => outcome.map_err(|error| error.to_string()),
        }
    }

    /// An object's `Collider` starts as its shape.
    fn set(&mut self, entity: Entity, component: &str, value: &Value) -> Result<(), String> {
        if component == "Collider"
            && self.level.get::<Collider>(entity).is_none()
            && let Some(collider) = self.level.get(entity).map(MapObject::collider)
        {
            self.level.insert(entity, collider);
        }
        (self.holders(entity, component).into_iter())
            .try_for_each(|holder| self.level.set(holder, component, value))
            .map_err(|error| error.to_string())
    }

    /// The entities that have this component on an object's behalf.
    fn holders(&self, entity: Entity, component: &str) -> Vec<Entity> {
        match (component, self.text_children.get(&entity), self.shape_children.get(&entity)) {
            ("Text", Some(&child), _) => vec![child],
            ("Collider", _, Some(children)) => [&[entity], &children[..]].concat(),
            _ => vec![entity],
        }
    }

    /// With its points in the world, and entities for the objects that have been spawned.
    fn resolved(&mut self, property: &Property, waiting: &Waiting) -> Property {
        let Waiting { to_world, place, .. } = waiting;
        match property {
            Property::Point(point) => Property::Point(to_world.position + *point * to_world.scale),
            Property::Object(id) => match self.objects.get(id.as_str()) {
                Some(&entity) => Property::Entity(entity),
                None => {
                    if self.has_all_rooms {
                        let gone = format!("it refers to the object {id}, which is gone");
                        self.level.warn(format_args!("{place}: {gone}; pick another"));
                    }
                    property.clone()
                }
            },
            Property::List(items) => {
                Property::List(items.iter().map(|item| self.resolved(item, waiting)).collect())
            }
            Property::Class(members) => Property::Class(
                members.iter().map(|(name, it)| (name, self.resolved(it, waiting))).collect(),
            ),
            _ => property.clone(),
        }
    }
}

fn value_of(property: &Property) -> Value {
    let floats =
        |parts: &[f32]| Value::List(parts.iter().map(|&it| Value::Float(it.into())).collect());
    match property {
        Property::None => Value::None,
        Property::Bool(value) => Value::Bool(*value),
        Property::Int(value) => Value::Int(*value),
        Property::Float(value) => Value::Float(*value),
        Property::Text(text) | Property::File(text) => Value::Text(text.clone()),
        Property::Color(color) => floats(&[color.r, color.g, color.b, color.a]),
        Property::Point(point) => floats(&point.to_array()),
        Property::Entity(entity) => Value::Entity(*entity),
        Property::Object(_) => Value::Entity(Entity::DEAD),
        Property::List(items) => Value::List(items.iter().map(value_of).collect()),
        Property::Class(members) => Value::Fields(fields_of(members)),
    }
}

fn fields_of(members: &Properties) -> Vec<(String, Value)> {
    let given = members.iter().filter(|(_, value)| **value != Property::None);
    given.map(|(name, value)| (name.into(), value_of(value))).collect()
}
