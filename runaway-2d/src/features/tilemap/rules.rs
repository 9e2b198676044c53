//! A tileset, which of its tiles are solid, and what follows from the two for every use of them.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use runaway::prelude::*;

use super::tileset::Tileset;
use crate::features::geometry::Bounds;

#[derive(Clone, Default)]
pub(super) struct Rules {
    /// The layers of a loaded map share it.
    pub tileset: Arc<Tileset>,
    pub solid: BTreeSet<u32>,
    pub one_way: BTreeSet<u32>,
    pub is_all_solid: bool,
    /// It must be emptied after any change.
    pub measures: OnceLock<Measures>,
}

#[derive(Clone, Copy)]
pub(super) struct Measures {
    /// Around the sizes of all pictures.
    sizes: Bounds,
    /// The most that any picture is moved off its cell.
    offset: f32,
    /// The most that any shape sticks out of its picture. It is `None` if no tile has a shape.
    shapes: Option<f32>,
}

/// What a tile that fills its cell stops.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Filling {
    Solid,
    OneWay,
}

impl Rules {
    #[inline]
    pub fn filling(&self, index: u32) -> Option<Filling> {
        if self.one_way.contains(&index) {
            Some(Filling::OneWay)
        } else {
            (self.is_all_solid || self.solid.contains(&index)).then_some(Filling::Solid)
        }
    }

    pub fn has_solids(&self) -> bool {
        self.is_all_solid
            || self.has_shapes()
            || !(self.solid.is_empty() && self.one_way.is_empty())
    }

    pub fn has_shapes(&self) -> bool {
        self.measures().shapes.is_some()
    }

    /// How far any tile's picture may stick out of the box of its cell, however it is turned.
    pub fn picture_overhang(&self, cell_size: Vec2, is_hexagonal: bool) -> f32 {
        let Measures { sizes, offset, .. } = *self.measures();
        let longest = sizes.max().max_element().max(0.0);
        let turning = if is_hexagonal { longest / 4.0 } else { 0.0 };
        (longest - cell_size.min_element()).max(0.0) + offset + turning
    }

    /// The same for the tiles' shapes.
    pub fn shape_overhang(&self, cell_size: Vec2, is_hexagonal: bool) -> f32 {
        self.measures()
            .shapes
            .map_or(0.0, |beyond| beyond * 1.5 + self.picture_overhang(cell_size, is_hexagonal))
    }

    fn measures(&self) -> &Measures {
        self.measures.get_or_init(|| {
            let Tileset { sheets, kinds, .. } = &*self.tileset;
            let own = kinds.values().filter_map(|kind| kind.picture).map(|it| (it.size, it.offset));
            let pictures = sheets.iter().map(|sheet| (sheet.tile_size(), sheet.offset)).chain(own);
            let beyond = kinds.iter().flat_map(|(&index, kind)| {
                let (size, _) = self.tileset.size_and_offset(index).unwrap_or_default();
                let bounds = kind.colliders.iter().map(|collider| collider.bounds(Vec2::ZERO));
                bounds.map(move |bounds| (-bounds.min()).max(bounds.max() - size).max_element())
            });
            Measures {
                sizes: Bounds::around(pictures.clone().map(|(size, _)| size.abs())),
                offset: pictures.map(|(_, offset)| offset.abs().max_element()).fold(0.0, f32::max),
                shapes: beyond.filter(|it| it.is_finite()).map(|it| it.max(0.0)).reduce(f32::max),
            }
        })
    }
}
