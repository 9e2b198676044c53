//! Turns a level's background image into its hindmost layer.

use runaway::glam::BVec2;
use runaway::prelude::*;

use super::json::Level;
use super::numbers::vector;
use super::reader::Reader;
use crate::base::Rect;
use crate::features::map_model::{Content, LayerData};
use crate::features::sprite::Sprite;

/// No identifier has a space, so this name is free.
const NAME: &str = "background image";

impl Reader<'_, '_> {
    pub fn background(&mut self, level: &Level, place: &str) -> Option<LayerData> {
        let path = level.bg_rel_path.as_ref()?;
        let Some(fit) = &level.bg_place else {
            let problem = format!("LDtk could not open its background `{path}`");
            self.warn(place, format!("{problem}, so it is left out; choose the image again"));
            return None;
        };
        let sprite = Sprite::new(self.file.load_beside(path)).anchor(Vec2::ZERO);
        let [x, y, w, h] = fit.crop_rect;
        let (corner, size) = (vector([x, y]), vector([w, h]));
        let source =
            Rect::from_corners(corner.round(), corner.round() + size.round().max(Vec2::ONE));
        Some(if level.bg_mode.as_deref() == Some("Repeat") {
            repeated(&sprite.tiled(), source, level)
        } else {
            piece(&sprite, source, vector(fit.top_left_px), size * vector(fit.scale))
        })
    }
}

fn piece(sprite: &Sprite, source: Rect, offset: Vec2, size: Vec2) -> LayerData {
    let sprite = sprite.clone().source(source.x, source.y, source.w, source.h).size(size.x, size.y);
    LayerData { offset, ..LayerData::new(NAME, Content::Image { sprite, repeats: BVec2::FALSE }) }
}

/// One copy shares its pivot with the level. A tiled sprite starts with a whole copy, so the cut copies
/// along the top and the left are sprites of their own.
fn repeated(sprite: &Sprite, source: Rect, level: &Level) -> LayerData {
    let (room, period) = (vector([level.px_wid, level.px_hei]), source.size());
    let pivot = vector([level.bg_pivot_x, level.bg_pivot_y]);
    let cut = (pivot * (room - period)).round().rem_euclid(period).min(room);
    let mut pieces = Vec::new();
    for is_cut in [[true, true], [false, true], [true, false], [false, false]].map(BVec2::from) {
        let (offset, size) =
            (Vec2::select(is_cut, Vec2::ZERO, cut), Vec2::select(is_cut, cut, room - cut));
        let first_pixel = Vec2::select(is_cut, source.max() - cut, source.min());
        if size.min_element() > 0.0 {
            pieces.push(piece(sprite, Rect::from_corners(first_pixel, source.max()), offset, size));
        }
    }
    LayerData::new(NAME, Content::Group(pieces))
}
