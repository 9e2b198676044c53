//! Turns entities into objects, with their tiles fitted to their bounds as the editor fits them.

use runaway::prelude::*;

use super::definitions::EntityDefinition;
use super::json::{Layer, PlacedEntity, TileRect};
use super::numbers::vector;
use super::reader::Reader;
use crate::base::{Color, Rect};
use crate::features::map_model::{Content, ObjectData, ObjectLook, ObjectShape};
use crate::features::sprite::Sprite;
use crate::features::tilemap::{Properties, Property};

impl Reader<'_, '_> {
    pub fn objects(&mut self, layer: &Layer, place: &str) -> Result<Content, String> {
        let objects = layer.entity_instances.iter().map(|it| self.object(it, layer, place));
        Ok(Content::Objects(objects.collect::<Result<_, _>>()?))
    }

    fn object(
        &mut self,
        entity: &PlacedEntity,
        layer: &Layer,
        place: &str,
    ) -> Result<ObjectData, String> {
        let (class, position) = (&entity.identifier, vector(entity.px));
        let place = &format!("{place}, entity `{class}` at ({}, {})", position.x, position.y);
        let definition = self.entities.get(entity.def_uid, place)?;
        let (size, pivot) = (vector([entity.width, entity.height]), vector(entity.pivot));
        if size.min_element() < 0.0 {
            return Err(format!("{place}: it is {}×{} pixels; resize it", size.x, size.y));
        }

        let mut properties = Properties::default();
        properties.insert("iid", Property::Text(entity.iid.clone()));
        if !entity.tags.is_empty() {
            let tags = entity.tags.iter().cloned().map(Property::Text).collect();
            properties.insert("tags", Property::List(tags));
        }
        self.add_fields(&mut properties, &entity.field_instances, Some(layer), place)?;
        let mut names = ["name", "Name", "NAME"].into_iter().filter_map(|it| properties.text(it));
        let name = names.find(|name| !name.is_empty()).unwrap_or(class).to_string();

        let sprite = match &entity.tile {
            Some(tile) => self.sprite(tile, definition, size, pivot, place)?,
            None => None,
        };
        let is_round = definition.render_mode == "Ellipse";
        Ok(ObjectData {
            id: self.unique_id(&entity.iid, place),
            name,
            class: class.clone(),
            place: self.in_file(place),
            center: position + (0.5 - pivot) * size,
            size,
            shape: if is_round { ObjectShape::Ellipse } else { ObjectShape::Rect },
            is_visible: true,
            look: sprite.map(ObjectLook::Sprite),
            properties,
            ..ObjectData::default()
        })
    }

    /// A level that was copied outside the editor has the iids of its original.
    fn unique_id(&mut self, iid: &str, place: &str) -> String {
        let mut id = iid.to_string();
        if self.used_iids.contains(iid) {
            let fix = "delete this one and place it again";
            self.warn(
                place,
                format!("an earlier entity has its iid and gets its references; {fix}"),
            );
            id = format!("{iid} ({})", self.used_iids.len());
        }
        self.used_iids.insert(id.clone());
        id
    }

    /// It is `None` if the tile has no image. LDtk's own icons only mark entities in the editor.
    fn sprite(
        &mut self,
        tile: &TileRect,
        definition: &EntityDefinition,
        bounds: Vec2,
        pivot: Vec2,
        place: &str,
    ) -> Result<Option<Sprite>, String> {
        let tileset = self.tilesets.get(tile.tileset_uid, place)?;
        let whole = Rect::new(tile.x.into(), tile.y.into(), tile.w.into(), tile.h.into());
        let has_area = whole.size().min(bounds).min_element() > 0.0;
        let Some(image) = self.image_of(tileset).filter(|_| has_area) else { return Ok(None) };

        let opacity = definition.tile_opacity.0.clamp(0.0, 1.0);
        let mut sprite = Sprite::new(image).tint(Color::WHITE.with_alpha(opacity));
        let to_bounds = bounds / whole.size();
        // How many of the tile's pixels are shown, and how large.
        let (pixels, size) = match definition.tile_render_mode.as_deref().unwrap_or("Stretch") {
            "Stretch" => (whole.size(), bounds),
            "FitInside" => (whole.size(), whole.size() * to_bounds.min_element()),
            "Cover" => (bounds / to_bounds.max_element(), bounds),
            "FullSizeCropped" => (whole.size().min(bounds), whole.size().min(bounds)),
            "FullSizeUncropped" => (whole.size(), whole.size()),
            "Repeat" => {
                sprite.tiled = true;
                (whole.size(), bounds)
            }
            "NineSlice" => {
                if let [top, right, bottom, left] = definition.nine_slice_borders[..] {
                    sprite = sprite.nine_slice([left, top, right, bottom]).tiled();
                }
                (whole.size(), bounds)
            }
            mode => {
                self.warn(place, format!("the mode `{mode}` is not supported, so it is stretched"));
                (whole.size(), bounds)
            }
        };
        let pixels = pixels.round().max(Vec2::ONE);
        let corner = (whole.min() + pivot * (whole.size() - pixels)).round();
        sprite.source = Some(Rect::from_corners(corner, corner + pixels));
        sprite.size = Some(size);
        // The picture shares its pivot with the bounds, whose centre is the entity's position.
        sprite.anchor = Some(pivot + (0.5 - pivot) * bounds / size);
        Ok(Some(sprite))
    }
}
