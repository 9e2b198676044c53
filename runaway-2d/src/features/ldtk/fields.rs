//! Turns the fields of levels and entities into properties.

use runaway::prelude::*;

use super::json::{Field, Layer, TileRect, Value};
use super::numbers::vector;
use super::reader::Reader;
use crate::base::Color;
use crate::features::map_model::path_beside;
use crate::features::tilemap::{Properties, Property};

impl Reader<'_, '_> {
    /// `layer` is that of an entity. A level has none, and so no grid for points.
    pub fn add_fields(
        &mut self,
        properties: &mut Properties,
        fields: &[Field],
        layer: Option<&Layer>,
        place: &str,
    ) -> Result<(), String> {
        for Field { identifier, kind, value } in fields {
            let place = format!("{place}, field `{identifier}`");
            properties.insert(identifier, self.property(kind, value, layer, &place)?);
        }
        Ok(())
    }

    fn property(
        &mut self,
        kind: &str,
        value: &Value,
        layer: Option<&Layer>,
        place: &str,
    ) -> Result<Property, String> {
        let misfit = || format!("{place}: its value is not of the type `{kind}`; set it again");
        let item_kind = kind.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>'));
        if let (Some(kind), Value::List(items)) = (item_kind, value) {
            let items = items.iter().map(|item| self.property(kind, item, layer, place));
            return Ok(Property::List(items.collect::<Result<_, _>>()?));
        }
        // An enum's name follows the dot.
        let family = kind.split(['.', '<']).next().unwrap_or(kind);
        Ok(match (family, value) {
            (_, Value::Null) => Property::None,
            ("Bool", Value::Bool(value)) => Property::Bool(*value),
            ("Int", Value::Int(value)) => Property::Int(*value),
            ("Int", Value::Float(value)) if value.fract() == 0.0 => Property::Int(*value as i64),
            ("Float", Value::Int(value)) => Property::Float(*value as f64),
            ("Float", Value::Float(value)) => Property::Float(*value),
            ("String" | "Multilines" | "LocalEnum" | "ExternEnum", Value::Text(text)) => {
                Property::Text(text.clone())
            }
            ("Color", Value::Text(text)) => Property::Color(color(text).ok_or_else(misfit)?),
            ("FilePath", Value::Text(path)) => Property::File(path_beside(self.file.path(), path)),
            ("Point", Value::Point { cx, cy }) => {
                let cell = vector([*cx, *cy]);
                Property::Point(layer.map_or(cell, |layer| (cell + 0.5) * layer.grid_size.0))
            }
            ("EntityRef", Value::Reference { entity_iid }) => self.reference(entity_iid, place),
            ("Tile", Value::Tile(tile)) => self.tile_property(tile, place)?,
            (
                "Array" | "Bool" | "Int" | "Float" | "String" | "Multilines" | "LocalEnum"
                | "ExternEnum" | "Color" | "FilePath" | "Point" | "EntityRef" | "Tile",
                _,
            ) => return Err(misfit()),
            _ => {
                self.warn(
                    place,
                    format!("the type `{kind}` is not supported, so it is left empty"),
                );
                Property::None
            }
        })
    }

    fn reference(&mut self, iid: &str, place: &str) -> Property {
        if self.iids.contains(iid) {
            return Property::Object(iid.into());
        }
        self.warn(place, "the entity that it refers to is gone, so it is left empty; pick another");
        Property::None
    }

    fn tile_property(&mut self, tile: &TileRect, place: &str) -> Result<Property, String> {
        let tileset = self.tilesets.get(tile.tileset_uid, place)?;
        let image = self.image_of(tileset).map(|image| Property::File(image.path().into()));
        let members = [
            ("image", image.unwrap_or(Property::None)),
            ("id", Property::Int(tileset.id_at(uvec2(tile.x.into(), tile.y.into())))),
            ("x", Property::Int(tile.x.into())),
            ("y", Property::Int(tile.y.into())),
            ("w", Property::Int(tile.w.into())),
            ("h", Property::Int(tile.h.into())),
        ];
        Ok(Property::Class(members.into_iter().collect()))
    }
}

fn color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').filter(|it| it.len() == 6 && !it.starts_with('+'))?;
    u32::from_str_radix(digits, 16).ok().map(Color::hex)
}
