//! The values that an editor lets its user give to maps, layers, tiles and objects.

use std::collections::BTreeMap;

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::Color;

/// Values by name, as they were given in an editor. What is spawned from a map has those that set no
/// component's field.
///
/// ```
/// use runaway::maps::{Properties, Property};
///
/// let mut properties = Properties::default();
/// properties.insert("coins", Property::Int(3));
/// assert_eq!(properties.int("coins"), Some(3));
/// assert_eq!(properties.number("coins"), Some(3.0));
/// assert_eq!(properties.text("coins"), None);
/// ```
#[derive(Component, Clone, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(transparent)]
#[doc(alias = "fields", alias = "custom_data")]
pub struct Properties(BTreeMap<String, Property>);

/// One value of [`Properties`].
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Property {
    /// It has been left empty.
    None,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// A text, or the name of an enum's value.
    Text(String),
    /// A colour.
    Color(Color),
    /// A file's path under `assets/`.
    File(String),
    /// A place in the map, in the same units as its objects' positions.
    Point(Vec2),
    /// Another object of the map.
    Entity(Entity),
    /// An object that has not been spawned, by its id in the editor.
    Object(String),
    /// Several values.
    List(Vec<Property>),
    /// The members of a class.
    Class(Properties),
}

impl Properties {
    /// The value of this name.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.get(name)
    }

    /// Sets a value, and returns the one that it had.
    pub fn insert(&mut self, name: impl Into<String>, value: Property) -> Option<Property> {
        self.0.insert(name.into(), value)
    }

    /// Takes a value out.
    pub fn remove(&mut self, name: &str) -> Option<Property> {
        self.0.remove(name)
    }

    /// All of them, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The value of this name, if it is true or false.
    pub fn bool(&self, name: &str) -> Option<bool> {
        match self.get(name)? {
            Property::Bool(value) => Some(*value),
            _ => None,
        }
    }

    /// The value of this name, if it is a whole number.
    pub fn int(&self, name: &str) -> Option<i64> {
        match self.get(name)? {
            Property::Int(value) => Some(*value),
            _ => None,
        }
    }

    /// The value of this name, if it is any number.
    pub fn number(&self, name: &str) -> Option<f32> {
        match self.get(name)? {
            Property::Int(value) => Some(*value as f32),
            Property::Float(value) => Some(*value as f32),
            _ => None,
        }
    }

    /// The value of this name, if it is a text, an enum's value or a file's path.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            Property::Text(value) | Property::File(value) => Some(value),
            _ => None,
        }
    }

    /// The value of this name, if it is a colour.
    pub fn color(&self, name: &str) -> Option<Color> {
        match self.get(name)? {
            Property::Color(value) => Some(*value),
            _ => None,
        }
    }

    /// The value of this name, if it is a place.
    pub fn point(&self, name: &str) -> Option<Vec2> {
        match self.get(name)? {
            Property::Point(value) => Some(*value),
            _ => None,
        }
    }

    /// The value of this name, if it is an object that has been spawned.
    pub fn entity(&self, name: &str) -> Option<Entity> {
        match self.get(name)? {
            Property::Entity(value) => Some(*value),
            _ => None,
        }
    }

    /// The value of this name, if it is a list.
    pub fn list(&self, name: &str) -> Option<&[Property]> {
        match self.get(name)? {
            Property::List(values) => Some(values),
            _ => None,
        }
    }

    /// The value of this name, if it is a class.
    pub fn class(&self, name: &str) -> Option<&Properties> {
        match self.get(name)? {
            Property::Class(members) => Some(members),
            _ => None,
        }
    }
}

impl<Name: Into<String>> FromIterator<(Name, Property)> for Properties {
    /// Of two with one name, the later counts.
    fn from_iter<All: IntoIterator<Item = (Name, Property)>>(all: All) -> Properties {
        let mut properties = BTreeMap::new();
        for (name, value) in all {
            properties.insert(name.into(), value);
        }
        Properties(properties)
    }
}
