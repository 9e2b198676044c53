//! What is counted across all the maps of one file: its warnings, and how near it is to its limits.

use super::node::Node;
use crate::base::Map;
use crate::features::tilemap::TileMap;

/// Empty cells count too, since they take time to unpack.
const MOST_CELLS: u64 = 1 << 28;
/// A small file could otherwise fill all memory, by using a large template very often.
const MOST_COPIED_BYTES: usize = 256 << 20;

#[derive(Default)]
pub(super) struct Reading {
    /// Each with its first place, and the number of its other places.
    warnings: Vec<(String, usize)>,
    warning_by_problem: Map<String, usize>,
    cells: u64,
    blocks: usize,
    copied_bytes: usize,
}

impl Reading {
    pub fn warn(&mut self, node: &Node, problem: impl Into<String>) {
        let problem = problem.into();
        if let Some(&known) = self.warning_by_problem.get(&problem) {
            self.warnings[known].1 += 1;
        } else {
            self.warnings.push((node.error(&problem), 0));
            self.warning_by_problem.insert(problem, self.warnings.len() - 1);
        }
    }

    pub fn into_warnings(self) -> Vec<String> {
        let with_count = |(warning, others)| match others {
            0 => warning,
            _ => format!("{warning} (and {others} more like it)"),
        };
        self.warnings.into_iter().map(with_count).collect()
    }

    pub fn count_cells(&mut self, node: &Node, cells: u64) -> Result<(), String> {
        self.cells += cells;
        if self.cells > MOST_CELLS {
            return Err(node.error(format_args!(
                "the layers of one file can have {MOST_CELLS} cells in all; make the map smaller, \
                 or make it infinite"
            )));
        }
        Ok(())
    }

    pub fn count_blocks(&mut self, node: &Node, blocks: usize) -> Result<(), String> {
        self.blocks += blocks;
        if self.blocks > TileMap::MAX_BLOCKS_IN_A_FILE {
            return Err(node.error(format_args!(
                "the layers of one file can have tiles in {} blocks of 16×16 cells; split it up",
                TileMap::MAX_BLOCKS_IN_A_FILE
            )));
        }
        Ok(())
    }

    /// Counts what `node` takes from elsewhere.
    pub fn count_copy(&mut self, node: &Node, bytes: usize) -> Result<(), String> {
        self.copied_bytes += bytes;
        if self.copied_bytes > MOST_COPIED_BYTES {
            return Err(node.error(format_args!(
                "one file can take {} MiB from templates, tilesets and maps, counting every use; \
                 split it up",
                MOST_COPIED_BYTES >> 20
            )));
        }
        Ok(())
    }
}
