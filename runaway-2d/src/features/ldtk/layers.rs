//! Turns a level's layers into those of a room, from the back.

use runaway::prelude::*;

use super::definitions::LayerDefinition;
use super::json::{Layer, Level};
use super::numbers::vector;
use super::reader::Reader;
use crate::features::map_model::{LayerData, Room};

/// The editor shrinks no layer further.
const SMALLEST_SCALE: f32 = 0.01;

impl Reader<'_, '_> {
    pub fn fill_room(&mut self, room: &mut Room, level: &Level) -> Result<(), String> {
        let place = format!("level `{}`", room.name);
        self.add_fields(&mut room.properties, &level.field_instances, None, &place)?;
        room.layers.extend(self.background(level, &place));
        for layer in level.layer_instances.iter().flatten().rev() {
            self.add_layer(room, layer, &format!("{place}, layer `{}`", layer.identifier))?;
        }
        Ok(())
    }

    fn add_layer(&mut self, room: &mut Room, layer: &Layer, place: &str) -> Result<(), String> {
        let definition = self.layers.get(layer.layer_def_uid, place)?;
        if layer.grid_size.0 < 1.0 {
            return Err(format!(
                "{place}: its grid size is {}; make it 1 or more",
                layer.grid_size.0
            ));
        }
        let name = &layer.identifier;
        let mut add = |name: &str, content| {
            room.layers.push(placed(LayerData::new(name, content), layer, definition, room.size));
        };
        match layer.kind.as_str() {
            "Entities" => add(name, self.objects(layer, place)?),
            "Tiles" => {
                let pivot = vector([definition.tile_pivot_x, definition.tile_pivot_y]);
                add(name, self.tiles(layer, &layer.grid_tiles, pivot, place)?);
            }
            "AutoLayer" => {
                add(name, self.tiles(layer, &layer.auto_layer_tiles, Vec2::ZERO, place)?)
            }
            "IntGrid" => {
                add(name, self.int_grid(layer, definition, place)?);
                if layer.tileset_uid.is_some() {
                    // No identifier has a space, so this name is free.
                    let tiles = self.tiles(layer, &layer.auto_layer_tiles, Vec2::ZERO, place)?;
                    add(&format!("{name} tiles"), tiles);
                }
            }
            kind => {
                self.warn(place, format!("the type `{kind}` is not supported, so it is left out"))
            }
        }
        Ok(())
    }
}

/// The editor moves a layer along with the camera by its factor. It either scales the layer about the
/// level's corner, or shows it in its true place when the camera is on the level's centre.
fn placed(plain: LayerData, layer: &Layer, definition: &LayerDefinition, room: Vec2) -> LayerData {
    let parallax = 1.0 - vector([definition.parallax_factor_x, definition.parallax_factor_y]);
    let (scale, parallax_origin) = if definition.parallax_scaling {
        (parallax.x.max(SMALLEST_SCALE), Vec2::ZERO)
    } else {
        (1.0, room / 2.0)
    };
    LayerData {
        offset: vector([layer.offset_x, layer.offset_y]) * scale,
        scale,
        opacity: layer.opacity.0.clamp(0.0, 1.0),
        is_visible: layer.visible.unwrap_or(true),
        parallax,
        parallax_origin,
        ..plain
    }
}
