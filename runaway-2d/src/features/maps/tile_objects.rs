//! Gives an object that is a tile the picture, the animation and the shapes of that tile.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::components::ellipse;
use crate::assets::{Grid, Handle, Image};
use crate::base::Rect;
use crate::features::collider::{Collider, ColliderForm};
use crate::features::sprite::Sprite;
use crate::features::tilemap::{Tile, Tileset, frame_at};
use crate::plugin::{Setup, Stage};

/// Plays a tile's animation on the [`Sprite`] of an object, in step with the tile layers. Remove it to show
/// something else.
#[derive(Component, Clone, PartialEq, Debug, Serialize, Deserialize)]
#[component(plugin = install)]
#[serde(transparent)]
pub struct TileAnimation(Vec<(Cutting, f32)>);

/// Where a tile's picture is.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Cutting {
    image: Handle<Image>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cell: Option<(Grid, u32)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    source: Option<Rect>,
}

impl Cutting {
    fn of(tileset: &Tileset, index: u32) -> Result<Cutting, String> {
        if let Some(picture) = tileset.kind(index).and_then(|kind| kind.picture) {
            return Ok(Cutting { image: picture.image, cell: None, source: picture.source });
        }
        let sheet = (tileset.sheet_of(index)).ok_or_else(|| {
            format!("no tileset has a picture for the tile {index}; choose another")
        })?;
        Ok(Cutting {
            image: sheet.image,
            cell: Some((sheet.grid, index - sheet.first)),
            source: None,
        })
    }

    fn show_on(self, sprite: &mut Sprite) {
        sprite.image = self.image;
        sprite.source = self.source;
        sprite.grid = self.cell.map(|(grid, _)| grid);
        sprite.frame = self.cell.map_or(0, |(_, cell)| cell as usize).into();
    }
}

fn install(setup: &mut Setup) {
    setup.at(Stage::AfterUpdates, |world, _| {
        let clock = world.find_system("animation").and_then(|list| world.clock(list));
        let time = clock.map_or(0.0, |clock| clock.elapsed());
        for (animation, sprite) in world.view_mut::<(&TileAnimation, &mut Sprite)>() {
            if let Some(cutting) = frame_at(&animation.0, time) {
                cutting.show_on(sprite);
            }
        }
    });
}

pub(super) fn look_of(
    tileset: &Tileset,
    tile: Tile,
    size: Vec2,
) -> Result<(Sprite, Option<TileAnimation>), String> {
    let frames = tileset.kind(tile.index()).map_or(&[][..], |kind| &kind.frames);
    let mut sprite = Sprite::default().size(size.x, size.y);
    sprite.flip_x = tile.is_flipped_x();
    sprite.flip_y = tile.is_flipped_y();
    Cutting::of(tileset, frames.first().map_or(tile.index(), |it| it.0))?.show_on(&mut sprite);
    let cuttings =
        frames.iter().map(|&(index, seconds)| Ok((Cutting::of(tileset, index)?, seconds)));
    let cuttings: Vec<_> = cuttings.collect::<Result<_, String>>()?;
    Ok((sprite, (!cuttings.is_empty()).then_some(TileAnimation(cuttings))))
}

/// The tile's shapes, flipped and stretched with it, from the centre of an object of this size.
pub(super) fn colliders_of(tileset: &Tileset, tile: Tile, size: Vec2) -> Vec<Collider> {
    let shapes = tileset.kind(tile.index()).map_or(&[][..], |kind| &kind.colliders);
    let (picture, _) = tileset.size_and_offset(tile.index()).unwrap_or((size, Vec2::ZERO));
    let stretch = size / picture.max(Vec2::splat(f32::EPSILON));
    let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
    let scale = stretch * vec2(sign(tile.is_flipped_x()), sign(tile.is_flipped_y()));
    let scaled = |points: &'static [Vec2]| points.iter().map(move |&point| point * scale);
    let fitted = |shape: &Collider| {
        let mut collider = match shape.form {
            ColliderForm::Rect(w, h) => Collider::rect(w * stretch.x, h * stretch.y),
            ColliderForm::Circle(radius) => ellipse(radius * stretch),
            ColliderForm::Capsule(w, h) => Collider::capsule(w * stretch.x, h * stretch.y),
            ColliderForm::Segment(from, to) => Collider::segment(from * scale, to * scale),
            ColliderForm::Polygon(outline) => Collider::polygon(scaled(outline.points())),
            ColliderForm::Polyline(outline) => Collider::polyline(scaled(outline.points())),
        };
        collider.one_way = shape.one_way;
        collider.offset((shape.offset - picture / 2.0) * scale)
    };
    shapes.iter().map(fitted).collect()
}
