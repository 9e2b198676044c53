//! Reads a map and its layers into a room.

use runaway::glam::BVec2;
use runaway::prelude::*;

use super::catalog::Catalog;
use super::node::{Node, shown};
use super::objects::ObjectReader;
use super::projection::Projection;
use super::reading::Reading;
use super::tilesets::{Context, image_of};
use super::{cells, properties};
use crate::assets::Assets;
use crate::base::{Color, Set};
use crate::features::map_model::{Content, LayerData, Room};
use crate::features::sprite::Sprite;
use crate::features::tilemap::{Layout, TileMap, TileOrder};
use crate::render::Blend;

/// The room has no name yet. Its objects' ids start with `id_prefix`.
pub(super) fn room(
    map: &Node,
    id_prefix: &str,
    assets: &Assets,
    reading: &mut Reading,
) -> Result<Room, String> {
    let projection = Projection::of_map(map)?;
    let context = Context { assets, cell_size: projection.cell_size, id_prefix };
    let is_hexagonal = matches!(projection.layout, Layout::Hexagonal(..));
    let catalog = Catalog::of_map(map, is_hexagonal, &context, reading)?;
    let mut reader = LayerReader {
        blank: blank_layer(map, projection, &catalog)?,
        objects: ObjectReader {
            context: &context,
            catalog: &catalog,
            projection,
            ids: Set::default(),
        },
        parallax_origin: map.pair("parallaxoriginx", "parallaxoriginy", 0.0)?,
        extent: None,
        reading,
    };
    let plain = Inherited { tint: Color::WHITE, parallax: Vec2::ONE, offset: Vec2::ZERO };
    let layers = reader.layers(map, plain)?;
    let extent = reader.extent;
    let mut room = Room {
        class: map.string("class"),
        size: projection.size(),
        background: map.color("backgroundcolor")?,
        properties: properties::of(map, id_prefix, reading)?,
        layers,
        ..Room::default()
    };
    let shift = match (map.flag("infinite")?, extent) {
        // The size that an infinite map states means nothing. All that is in it stays where it is.
        (Some(true), Some([min, max])) => {
            room.position = min;
            room.size = max - min;
            -min
        }
        (Some(true), None) => Vec2::ZERO,
        _ => projection.overreach(),
    };
    for layer in &mut room.layers {
        layer.offset += shift;
    }
    move_parallax_origins(&mut room.layers, shift);
    Ok(room)
}

fn move_parallax_origins(layers: &mut [LayerData], by: Vec2) {
    for layer in layers {
        layer.parallax_origin += by;
        if let Content::Group(inner) = &mut layer.content {
            move_parallax_origins(inner, by);
        }
    }
}

/// What every tile layer starts from, so that they share their tileset.
fn blank_layer(map: &Node, projection: Projection, catalog: &Catalog) -> Result<TileMap, String> {
    let mut blank = TileMap::with_tileset(catalog.tileset.clone(), projection.cell_size)
        .layout(projection.layout);
    let orders = [
        ("right-down", TileOrder::RightDown),
        ("right-up", TileOrder::RightUp),
        ("left-down", TileOrder::LeftDown),
        ("left-up", TileOrder::LeftUp),
    ];
    blank.order = map.choice("renderorder", &orders)?;
    Ok(blank)
}

/// What a layer's groups multiply its own by, and how far they move it.
#[derive(Clone, Copy)]
struct Inherited {
    tint: Color,
    parallax: Vec2,
    offset: Vec2,
}

struct LayerReader<'a> {
    blank: TileMap,
    objects: ObjectReader<'a>,
    parallax_origin: Vec2,
    /// The corners of the box around all chunks so far.
    extent: Option<[Vec2; 2]>,
    reading: &'a mut Reading,
}

impl LayerReader<'_> {
    fn layers(&mut self, parent: &Node, inherited: Inherited) -> Result<Vec<LayerData>, String> {
        let mut layers = Vec::new();
        for node in &parent.children {
            match node.tag.as_str() {
                "layer" | "objectgroup" | "imagelayer" | "group" => {
                    layers.push(self.layer(node, inherited)?);
                }
                "tileset" | "properties" | "editorsettings" => {}
                other => {
                    let problem =
                        format!("the kind of layer `{}` is unknown, and is left out", shown(other));
                    self.reading.warn(node, problem);
                }
            }
        }
        Ok(layers)
    }

    fn layer(&mut self, node: &Node, outer: Inherited) -> Result<LayerData, String> {
        let (own, of_groups) = (self.tint(node)?, outer.tint);
        let tint = Color::rgba(
            own.r * of_groups.r,
            own.g * of_groups.g,
            own.b * of_groups.b,
            own.a * of_groups.a,
        );
        let parallax = node.pair("parallaxx", "parallaxy", 1.0)? * outer.parallax;
        if !parallax.is_finite() {
            return Err(node.error("its parallax and that of its groups are too great; lower them"));
        }
        let mut offset = node.pair("offsetx", "offsety", 0.0)?;
        let content = match node.tag.as_str() {
            "layer" => {
                offset += self.objects.projection.first_cell();
                Content::Tiles { map: self.tiles(node, outer.offset + offset)?.tint(tint) }
            }
            "objectgroup" => Content::Objects(self.objects.layer(node, tint, self.reading)?),
            "imagelayer" => {
                // Before Tiled 0.15, these were its offset.
                offset += node.pair("x", "y", 0.0)?;
                self.image(node, tint)?
            }
            _ => {
                let inherited = Inherited { tint, parallax, offset: outer.offset + offset };
                Content::Group(self.layers(node, inherited)?)
            }
        };
        Ok(LayerData {
            class: node.string("class"),
            offset,
            opacity: node.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0),
            is_visible: node.flag("visible")?.unwrap_or(true),
            parallax,
            parallax_origin: self.parallax_origin,
            blend: self.blend(node),
            properties: properties::of(node, self.objects.context.id_prefix, self.reading)?,
            ..LayerData::new(node.string("name"), content)
        })
    }

    fn tiles(&mut self, layer: &Node, origin: Vec2) -> Result<TileMap, String> {
        let mut map = self.blank.clone();
        for [first, last] in cells::fill(&mut map, layer, self.objects.catalog, self.reading)? {
            for cell in [first, last, first.with_x(last.x), first.with_y(last.y)] {
                let (center, half) = (origin + map.center_of(cell), map.cell_size / 2.0);
                let [min, max] = self.extent.unwrap_or([center; 2]);
                self.extent = Some([min.min(center - half), max.max(center + half)]);
            }
        }
        Ok(map)
    }

    fn image(&mut self, layer: &Node, tint: Color) -> Result<Content, String> {
        let image = layer.child("image").map(|image| image_of(image, self.reading)).transpose()?;
        let sprite = image.map_or_else(Sprite::default, Sprite::new).anchor(Vec2::ZERO).tint(tint);
        let repeats = |name| layer.flag(name).map(|flag| flag == Some(true) && image.is_some());
        Ok(Content::Image { sprite, repeats: BVec2::new(repeats("repeatx")?, repeats("repeaty")?) })
    }

    fn tint(&mut self, layer: &Node) -> Result<Color, String> {
        let tint = layer.color("tintcolor")?;
        if layer.get("tintcolor").is_some_and(|text| !text.contains('#')) {
            self.reading.warn(layer, "a tint with no `#` before it is ignored, as in Tiled");
            return Ok(Color::WHITE);
        }
        Ok(tint.unwrap_or(Color::WHITE))
    }

    fn blend(&mut self, layer: &Node) -> Blend {
        match layer.get("mode").unwrap_or("normal") {
            "normal" => Blend::Normal,
            "add" => Blend::Add,
            "multiply" => Blend::Multiply,
            "screen" => Blend::Screen,
            other => {
                let problem = format!(
                    "the blend mode `{}` is not supported, so the layer is drawn as `normal`; use \
                     `add`, `multiply` or `screen`",
                    shown(other)
                );
                self.reading.warn(layer, problem);
                Blend::Normal
            }
        }
    }
}
