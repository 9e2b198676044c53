//! Reads the objects of a map. Each has what its tile has, over that its template's, and over that its own.

use runaway::prelude::*;

use super::catalog::{Catalog, ObjectTile};
use super::files::{self, TemplateFile};
use super::geometry::{Figure, Object};
use super::node::Node;
use super::projection::Projection;
use super::properties;
use super::reading::Reading;
use super::tilesets::{Context, Source};
use crate::base::{Color, Set};
use crate::features::map_model::{ObjectData, ObjectLook, ObjectShape};
use crate::features::text::{Align, Text};
use crate::features::tilemap::Layout;

pub(super) struct ObjectReader<'a> {
    pub context: &'a Context<'a>,
    pub catalog: &'a Catalog,
    pub projection: Projection,
    /// The ids that have been given out.
    pub ids: Set<String>,
}

impl ObjectReader<'_> {
    /// The objects of a layer, from the back.
    pub fn layer(
        &mut self,
        layer: &Node,
        tint: Color,
        reading: &mut Reading,
    ) -> Result<Vec<ObjectData>, String> {
        let mut objects = Vec::new();
        for own in layer.all("object") {
            let template = files::named::<TemplateFile>(own, "template", self.context.assets)?;
            let object = Object { own, template: template.and_then(|file| file.0.child("object")) };
            reading.count_copy(own, object.template.map_or(0, Node::weight))?;
            objects.push((object.origin(self.projection)?.y, self.object(object, tint, reading)?));
        }
        if layer.choice("draworder", &[("topdown", true), ("index", false)])? {
            radsort::sort_by_key(&mut objects, |(y, _)| *y);
        }
        Ok(objects.into_iter().map(|(_, object)| object).collect())
    }

    fn object(
        &mut self,
        object: Object,
        tint: Color,
        reading: &mut Reading,
    ) -> Result<ObjectData, String> {
        let mut data = ObjectData {
            id: self.id(object.own, reading)?,
            name: object.with("name").string("name"),
            place: object.own.place(),
            is_visible: object.with("visible").flag("visible")?.unwrap_or(true),
            ..ObjectData::default()
        };
        let opacity = object.with("opacity").number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0);
        let figure = if let Some(ObjectTile { tile, degrees, source }) =
            self.catalog.tile_of(object.with("gid"))?
        {
            let id = tile.index() - source.first;
            if let Some(kind) = self.catalog.tileset.kind(tile.index()) {
                reading.count_copy(object.own, source.weights.get(&id).copied().unwrap_or(0))?;
                data.class.clone_from(&kind.class);
                data.properties.clone_from(&kind.properties);
            }
            let (tileset, tint) = (self.catalog.tileset.clone(), tint.with_alpha(tint.a * opacity));
            data.look = Some(ObjectLook::Tile { tileset, tile, tint });
            self.tile_figure(object, source, id, degrees)?
        } else {
            let figure = Figure::of(object, self.projection)?;
            if let Some(text) = object.form().filter(|form| form.tag == "text") {
                data.look = Some(text_look(text, figure.size, opacity, reading)?);
            }
            figure
        };
        for node in object.template.into_iter().chain([object.own]) {
            if let Some(class) = node.class_or_type() {
                data.class = class.into();
            }
            properties::add(&mut data.properties, node, self.context.id_prefix, reading)?;
        }
        let Figure { center, rotation, size, shape } = figure;
        Ok(ObjectData { center, rotation, size, shape, ..data })
    }

    /// Old maps have no ids, and a merge of two versions of a map may have one twice.
    fn id(&mut self, object: &Node, reading: &mut Reading) -> Result<String, String> {
        let (prefix, number) = (self.context.id_prefix, object.whole("id", 0..=u32::MAX)?);
        let mut id = format!("{prefix}{}", number.unwrap_or(0));
        if self.ids.contains(&id) {
            if let Some(number @ 1..) = number {
                let problem = format!(
                    "an earlier object has the id {number} too, and references lead to that"
                );
                reading.warn(object, problem);
            }
            id = format!("{id}.{}", self.ids.len());
        }
        self.ids.insert(id.clone());
        Ok(id)
    }

    /// The box in which the tile's picture shows.
    fn tile_figure(
        &self,
        object: Object,
        source: &Source,
        id: u32,
        degrees: f32,
    ) -> Result<Figure, String> {
        let (pixels, stated) = (source.size_of(id), object.size()?);
        let space = Vec2::select(stated.cmpeq(Vec2::ZERO), pixels, stated);
        let is_isometric = self.projection.layout == Layout::Isometric;
        let alignment = source.alignment.unwrap_or(vec2(if is_isometric { 0.5 } else { 0.0 }, 1.0));
        let scale = source.scale(pixels, space);
        let mut middle = (0.5 - alignment) * space + source.offset * scale;
        if degrees == 90.0 {
            // Laid on its side, it keeps its bottom left corner.
            middle += (space.y - space.x) / 2.0;
        }
        let size = if source.keeps_aspect { pixels * scale } else { space };
        let figure = Figure::new(object, self.projection, middle, size, ObjectShape::Rect)?;
        Ok(Figure { rotation: figure.rotation + degrees.to_radians(), ..figure })
    }
}

fn text_look(
    node: &Node,
    size: Vec2,
    opacity: f32,
    reading: &mut Reading,
) -> Result<ObjectLook, String> {
    for style in ["bold", "italic", "underline", "strikeout"] {
        if node.flag(style)? == Some(true) {
            reading.warn(node, format!("`{style}` is not supported, so the text is plain"));
        }
    }
    if node.get("fontfamily").is_some_and(|family| !family.eq_ignore_ascii_case("sans-serif")) {
        let problem = "a font of the system is not loaded, so the text has the built-in one; give the \
                       object a property `Text.font` with a font's file";
        reading.warn(node, problem);
    }
    if node.get("halign") == Some("justify") {
        reading.warn(node, "`justify` is not supported, so the text is aligned left");
    }
    let column =
        node.choice("halign", &[("left", 0), ("center", 1), ("right", 2), ("justify", 0)])?;
    let row = node.choice("valign", &[("top", 0), ("center", 1), ("bottom", 2)])?;
    let aligns = [
        [Align::TopLeft, Align::Top, Align::TopRight],
        [Align::Left, Align::Center, Align::Right],
        [Align::BottomLeft, Align::Bottom, Align::BottomRight],
    ];
    let color = node.color("color")?.unwrap_or(Color::BLACK);
    let mut text = Text::new(node.text.as_str())
        .size(node.number("pixelsize")?.unwrap_or(16.0))
        .color(color.with_alpha(color.a * opacity))
        .align(aligns[row][column]);
    text.wrap = (node.flag("wrap")? == Some(true)).then_some(size.x);
    Ok(ObjectLook::Text { text, offset: (vec2(column as f32, row as f32) - 1.0) * size / 2.0 })
}
