//! What a game has changed in a tile map that came from a file. A save holds only that.

use std::collections::BTreeSet;
use std::sync::Arc;

use runaway::prelude::*;

use super::TileMap;

#[derive(Clone, Default)]
pub(super) struct Edits {
    /// The y and the x of each cell that has been set, emptied or stacked on.
    cells: BTreeSet<(i32, i32)>,
    pub has_own_tileset: bool,
    /// Whether it has come from a save, and has only its edits so far.
    pub awaits_file: bool,
}

impl Edits {
    pub fn note(&mut self, cells: impl IntoIterator<Item = IVec2>) {
        self.cells.extend(cells.into_iter().map(|cell| (cell.y, cell.x)));
    }

    pub fn has(&self, cell: IVec2) -> bool {
        self.cells.contains(&(cell.y, cell.x))
    }

    /// Row by row.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        self.cells.iter().map(|&(y, x)| ivec2(x, y))
    }
}

impl TileMap {
    /// Says that a file holds it as it is now, so that a save need only hold what changes from here on.
    pub(crate) fn mark_as_in_file(&mut self) {
        self.edits = Some(Arc::default());
    }

    /// Whether it has come from a save, and needs [`put_edits_on`](TileMap::put_edits_on).
    pub(crate) fn awaits_file(&self) -> bool {
        self.edits.as_ref().is_some_and(|edits| edits.awaits_file)
    }

    /// Takes the tiles and the tileset of the file's map, and keeps its own edits and settings.
    pub(crate) fn put_edits_on(&mut self, in_file: &TileMap) {
        let mut edits = self.edits.take().unwrap_or_default();
        let stacked = self.stacked_tiles();
        let edited = std::mem::replace(&mut self.cells, Arc::clone(&in_file.cells));
        for cell in edits.cells() {
            self.set_row(cell, [edited.get(cell)]);
        }
        for (cell, tile, offset) in stacked.into_iter().filter(|&(cell, ..)| edits.has(cell)) {
            self.stack(cell, tile, offset);
        }
        if !edits.has_own_tileset {
            self.rules_mut().tileset = Arc::clone(&in_file.rules.tileset);
        }
        Arc::make_mut(&mut edits).awaits_file = false;
        self.edits = Some(edits);
    }
}
