//! Tile maps: one entity that draws and collides as very many tiles, at the cost of those that are near.

mod cells;
mod drawer;
mod editing;
mod edits;
mod layout;
mod properties;
mod rules;
mod saved;
mod solid_tile;
mod solids;
mod tile;
mod tileset;

use std::fmt;
use std::sync::Arc;

pub use layout::{Layout, Stagger, TileOrder};
pub use properties::{Properties, Property};
use runaway::prelude::*;
pub use solid_tile::SolidTile;
pub use tile::Tile;
pub(crate) use tileset::frame_at;
pub use tileset::{TileKind, TilePicture, TileSheet, Tileset, TilesetPart};

use self::cells::Cells;
use self::drawer::TileDrawer;
use self::edits::Edits;
use self::layout::Lattice;
use self::rules::Rules;
use crate::assets::{Grid, Handle, Image};
use crate::base::{Color, Sampling};
use crate::plugin::Setup;

fn install(setup: &mut Setup) {
    setup.draw(TileDrawer::default());
}

/// One layer of tiles, with no bounds in any direction. Its entity's position is the top left corner of
/// cell (0, 0), and it turns and scales with that entity.
///
/// Its solid tiles stop bodies, rays and light as colliders do. Copying it is cheap, since copies share
/// their tiles until one is changed.
///
/// ```
/// use runaway::maps::TileMap;
/// use runaway::prelude::*;
///
/// let mut tiles = TileMap::new("tiles.png", Grid::new(16, 16)).solid([0, 1]).one_way([2]);
/// tiles.fill(ivec2(0, 10), ivec2(19, 11), 0);
/// tiles.set(ivec2(3, -4), 1);
/// assert_eq!(tiles.cell_at(vec2(50.0, -60.0)), ivec2(3, -4));
///
/// # let mut world = World::new();
/// world.spawn((Transform::at(0.0, 0.0), tiles));
/// ```
#[derive(Component, Clone)]
#[component(plugin = install)]
#[doc(alias = "TileMapLayer", alias = "Tilemap", alias = "IntGrid")]
pub struct TileMap {
    /// How its cells lie.
    pub layout: Layout,
    /// The width and height of the box around one cell.
    pub cell_size: Vec2,
    /// In which order its tiles are drawn.
    pub order: TileOrder,
    /// Multiplies the colours of all its tiles.
    pub tint: Color,
    /// How its pixels are filtered. By default that is the game's choice.
    pub sampling: Option<Sampling>,
    /// The collision groups that its solid tiles are in, as bits; 1 by default.
    pub groups: u32,
    rules: Arc<Rules>,
    cells: Arc<Cells>,
    /// It is `None` for a map that the game has made, which a save holds whole.
    edits: Option<Arc<Edits>>,
}

impl TileMap {
    /// The most blocks of 16×16 cells that the tile maps of one file can have tiles in.
    pub const MAX_BLOCKS_IN_A_FILE: usize = 1 << 18;

    /// An empty map of square cells, whose tiles are those of an image, counted from 0 along each row.
    pub fn new(image: impl Into<Handle<Image>>, grid: Grid) -> TileMap {
        TileMap::with_tileset(Tileset::new(image, grid), vec2(grid.w.into(), grid.h.into()))
    }

    /// An empty map of square cells of this size. With `Tileset::default()` it draws nothing.
    pub fn with_tileset(tileset: impl Into<Arc<Tileset>>, cell_size: Vec2) -> TileMap {
        TileMap {
            layout: Layout::Square,
            cell_size,
            order: TileOrder::default(),
            tint: Color::WHITE,
            sampling: None,
            groups: 1,
            rules: Arc::new(Rules { tileset: tileset.into(), ..Rules::default() }),
            cells: Arc::default(),
            edits: None,
        }
    }

    /// Sets [`layout`](Self::layout).
    #[must_use]
    pub fn layout(self, layout: Layout) -> TileMap {
        TileMap { layout, ..self }
    }

    /// Sets [`cell_size`](Self::cell_size).
    #[must_use]
    pub fn cell_size(self, cell_size: Vec2) -> TileMap {
        TileMap { cell_size, ..self }
    }

    /// Sets [`tint`](Self::tint).
    #[must_use]
    pub fn tint(self, tint: Color) -> TileMap {
        TileMap { tint, ..self }
    }

    /// Sets [`sampling`](Self::sampling).
    #[must_use]
    pub fn sampling(self, sampling: Sampling) -> TileMap {
        TileMap { sampling: Some(sampling), ..self }
    }

    /// Sets [`groups`](Self::groups).
    #[must_use]
    pub fn groups(self, groups: u32) -> TileMap {
        TileMap { groups, ..self }
    }

    /// Makes the tiles of these numbers fill their cells with a solid.
    #[must_use]
    pub fn solid(mut self, indices: impl IntoIterator<Item = u32>) -> TileMap {
        self.make_solid(indices);
        self
    }

    /// Makes the tiles of these numbers [one-way](crate::Collider::one_way) platforms. One that has
    /// [shapes](TileKind::colliders) keeps them, and any other fills its cell.
    #[must_use]
    pub fn one_way(mut self, indices: impl IntoIterator<Item = u32>) -> TileMap {
        self.make_one_way(indices);
        self
    }

    /// Makes every tile solid that is not one-way and has no shapes of its own.
    #[must_use]
    pub fn all_solid(mut self) -> TileMap {
        self.make_all_solid();
        self
    }

    /// Like [`solid`](TileMap::solid), for a map that has been spawned.
    pub fn make_solid(&mut self, indices: impl IntoIterator<Item = u32>) {
        self.rules_mut().solid.extend(indices);
    }

    /// Like [`one_way`](TileMap::one_way), for a map that has been spawned.
    pub fn make_one_way(&mut self, indices: impl IntoIterator<Item = u32>) {
        self.rules_mut().one_way.extend(indices);
    }

    /// Like [`all_solid`](TileMap::all_solid), for a map that has been spawned.
    pub fn make_all_solid(&mut self) {
        self.rules_mut().is_all_solid = true;
    }

    /// Makes the tiles of these numbers neither solid nor one-way, and takes their shapes away.
    pub fn make_passable(&mut self, indices: impl IntoIterator<Item = u32>) {
        for index in indices {
            self.rules_mut().solid.remove(&index);
            self.rules_mut().one_way.remove(&index);
            if self.tileset().kind(index).is_some_and(|kind| !kind.colliders.is_empty()) {
                self.tileset_mut().kind_mut(index).colliders.clear();
            }
        }
    }

    /// What its tiles' numbers stand for.
    pub fn tileset(&self) -> &Tileset {
        &self.rules.tileset
    }

    /// Its tileset, to change. A save then holds all of that.
    pub fn tileset_mut(&mut self) -> &mut Tileset {
        if let Some(edits) = &mut self.edits {
            Arc::make_mut(edits).has_own_tileset = true;
        }
        Arc::make_mut(&mut self.rules_mut().tileset)
    }

    fn rules_mut(&mut self) -> &mut Rules {
        let rules = Arc::make_mut(&mut self.rules);
        rules.measures.take();
        rules
    }

    /// The cell at a point that is relative to its entity.
    #[doc(alias = "local_to_map")]
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.lattice().cell_at(point)
    }

    /// The centre of a cell, relative to its entity.
    #[doc(alias = "map_to_local")]
    pub fn center_of(&self, cell: IVec2) -> Vec2 {
        self.lattice().center(cell)
    }

    /// The cell at a point of the world. `place` is its entity's matrix, from
    /// [`Placements::get`](crate::Placements::get), or from [`Transform::to_affine`](crate::Transform::to_affine)
    /// if it has no parent.
    #[doc(alias = "WorldToCell")]
    pub fn world_to_cell(&self, place: Affine2, point: Vec2) -> IVec2 {
        self.cell_at(place.inverse().transform_point2(point))
    }

    /// The centre of a cell in the world. `place` is as for [`world_to_cell`](TileMap::world_to_cell).
    #[doc(alias = "CellToWorld")]
    pub fn cell_to_world(&self, place: Affine2, cell: IVec2) -> Vec2 {
        place.transform_point2(self.center_of(cell))
    }

    /// The four or six cells that share a side with a cell.
    pub fn neighbors(&self, cell: IVec2) -> impl Iterator<Item = IVec2> + use<> {
        self.lattice().neighbors(cell)
    }

    #[inline]
    fn lattice(&self) -> Lattice {
        Lattice { layout: self.layout, size: self.cell_size }
    }

    fn has_real_cells(&self) -> bool {
        self.lattice().is_real()
    }

    fn is_hexagonal(&self) -> bool {
        matches!(self.layout, Layout::Hexagonal(..))
    }
}

impl fmt::Debug for TileMap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (f.debug_struct("TileMap"))
            .field("layout", &self.layout)
            .field("cell_size", &self.cell_size)
            .field("blocks", &self.block_count())
            .finish_non_exhaustive()
    }
}
