//! Turns the tiles that are in sight into quads.
//!
//! Neighbours get the very same numbers for the corners that they share, so no seam opens at any zoom.

use runaway::prelude::*;

use super::TileMap;
use super::cells::{Stacked, cells_between, part_of_block};
use super::layout::Layout;
use super::tile::Tile;
use super::tileset::{Tileset, frame_at};
use crate::base::{Color, Rect};
use crate::features::geometry::Bounds;
use crate::render::{Drawer, Painter, Picture};
use crate::space::YSorted;

/// Looks are kept for this many tiles' numbers at a time, each in the place of its remainder.
const KEPT_LOOKS: usize = 1024;

#[derive(Clone, Copy)]
struct Look {
    picture: Picture,
    size: Vec2,
    offset: Vec2,
}

#[derive(Default)]
pub(super) struct TileDrawer {
    /// The tiles in sight. A cell's own has the number 0, and stacked ones follow.
    seen: Vec<Stacked>,
    /// Each with the drawing and the tile's number that it was worked out for.
    looks: Vec<((u64, u32), Option<Look>)>,
    drawings: u64,
}

impl Drawer<TileMap> for TileDrawer {
    fn draw(&mut self, map: &TileMap, painter: &mut Painter) {
        let tileset = map.tileset();
        if !map.has_real_cells() {
            return painter
                .error("a `TileMap` is not drawn, because its `cell_size` is not above zero");
        }
        let has_pictures =
            !tileset.sheets.is_empty() || tileset.kinds.values().any(|it| it.picture.is_some());
        let Some(visible) = painter.visible_bounds().filter(|_| has_pictures) else { return };
        let visible =
            Bounds::new(visible.min(), visible.max()).transformed(painter.to_world().inverse());
        let world = painter.world();
        let is_y_sorted =
            world.get_resource::<YSorted>().is_some_and(|it| it.contains(painter.layer()));
        self.find_tiles(map, visible, is_y_sorted);

        let clock = world.find_system("animation").and_then(|list| world.clock(list));
        let time = clock.map_or(0.0, |clock| clock.elapsed());
        self.drawings += 1;
        self.looks.resize(KEPT_LOOKS, ((0, 0), None));
        let (lattice, mut last_height) = (map.lattice(), None);
        for &Stacked { cell, tile, offset, .. } in &self.seen {
            let (key, kept) = (
                (self.drawings, tile.index()),
                &mut self.looks[tile.index() as usize % KEPT_LOOKS],
            );
            if kept.0 != key {
                *kept = (key, look_of(tileset, tile.index(), time, painter));
            }
            let Some(look) = kept.1 else { continue };
            let foot = lattice.corner(cell) + vec2(0.0, map.cell_size.y);
            if is_y_sorted {
                let lift = if map.layout == Layout::Square { 0.0 } else { map.cell_size.y / 2.0 };
                let point = foot + vec2(map.cell_size.x / 2.0, -lift);
                let height = painter.to_world().transform_point2(point).y;
                if last_height.replace(height) != Some(height) {
                    painter.sort_at(point);
                }
            }
            let matrix = tile.matrix(look.size, foot + look.offset + offset);
            let corners = Rect::from_corners(Vec2::ZERO, look.size).corners();
            let corners = corners.map(|corner| matrix.transform_point2(corner));
            painter.picture_at(look.picture, corners, tint_of(tile, map.tint), map.sampling);
        }
    }
}

impl TileDrawer {
    /// `visible` is in the map's coordinates.
    fn find_tiles(&mut self, map: &TileMap, visible: Bounds, is_y_sorted: bool) {
        let lattice = map.lattice();
        let overhang = map.rules.picture_overhang(map.cell_size, map.is_hexagonal());
        let overhang = overhang + lattice.skew().abs().max_element();
        let area =
            visible.grown(overhang + map.cells.farthest_offset).transformed(lattice.to_cells());
        // A picture fills the box around its cell, whose corners may lie in other cells.
        let area = area.grown(if map.layout == Layout::Square { 0.0 } else { 1.0 });
        let mut stacked = Vec::new();
        self.seen.clear();
        for (block_first, block) in map.cells.blocks_within(area) {
            let (first, last) = part_of_block(block_first, area);
            let own = |cell| {
                Some(Stacked { cell, tile: block.get(cell)?, offset: Vec2::ZERO, number: 0 })
            };
            cells_between(first, last).filter_map(own).for_each(|it| self.seen.push(it));
            let is_in_part =
                |it: &&Stacked| it.cell.cmpge(first).all() && it.cell.cmple(last).all();
            stacked.extend(block.stacked.iter().filter(is_in_part));
        }
        if map.layout != Layout::Square || overhang > 0.0 || is_y_sorted {
            radsort::sort_by_cached_key(&mut self.seen, |it| lattice.draw_key(it.cell, map.order));
        }
        radsort::sort_by_key(&mut stacked, |it: &Stacked| it.number);
        self.seen.append(&mut stacked);
    }
}

#[inline]
fn tint_of(tile: Tile, of_map: Color) -> Color {
    if tile.tint == Tile::WHITE {
        return of_map;
    }
    let own = tile.tint();
    Color::rgba(own.r * of_map.r, own.g * of_map.g, own.b * of_map.b, own.a * of_map.a)
}

/// It is `None` while the image is on its way.
fn look_of(tileset: &Tileset, index: u32, time: f64, painter: &mut Painter) -> Option<Look> {
    let index = tileset.kind(index).and_then(|kind| frame_at(&kind.frames, time)).unwrap_or(index);
    let Some((size, offset)) = tileset.size_and_offset(index) else {
        painter.error(format_args!(
            "a `TileMap` has the tile {index}, for which its tileset has no picture"
        ));
        return None;
    };
    let (whole, source) = match tileset.kind(index).and_then(|kind| kind.picture) {
        Some(own) => (painter.image(own.image)?, own.source),
        None => {
            let sheet = tileset.sheet_of(index)?;
            let whole = painter.image(sheet.image)?;
            let image_size = whole.size().as_uvec2();
            let source = sheet.grid.cell((index - sheet.first) as usize, image_size);
            if source.is_none() && !whole.is_placeholder() {
                painter.error(format_args!(
                    "a `TileMap` has the tile {index}, but `{}` has {}, counted from {}",
                    sheet.image.path(),
                    sheet.grid.count(image_size),
                    sheet.first
                ));
                return Some(Look { picture: painter.placeholder(), size, offset });
            }
            (whole, source)
        }
    };
    let part = |source: Rect| whole.part(source.min().as_uvec2(), source.max().as_uvec2());
    let picture = source.filter(|_| !whole.is_placeholder()).map_or(whole, part);
    Some(Look { picture, size, offset })
}
