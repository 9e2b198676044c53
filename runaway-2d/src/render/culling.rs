//! Finds the rows of a chunk that may be in sight, without looking at the others.
//!
//! It keeps how far each thing reaches from its entity, for as long as the things have not been lent
//! mutably, and a box around each block of rows, for as long as their transforms have not been either.
//! Whatever changes in every frame is never kept.

use std::ops::Range;

use runaway::frontend::{Chunk, ColumnVersion, KnownRows};
use runaway::prelude::*;

use super::kept_pictures::KeptPictures;
use super::quad::Limits;
use crate::base::{Rect, Sampling};
use crate::space::Transform;

const BLOCK_ROWS: usize = 64;

/// A smaller chunk is simply painted.
const LEAST_ROWS: usize = 32;

/// All that the look of a chunk's things depends on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct ThingsVersion {
    pub column: ColumnVersion,
    pub assets: u64,
    pub sampling: Sampling,
}

/// What one drawer knows of one chunk.
#[derive(Default)]
pub(super) struct ChunkCulling {
    rows: KnownRows,
    things: Option<ThingsVersion>,
    transforms: Option<ColumnVersion>,
    /// For each row, how far its thing reaches before its entity's scale. It is empty or complete.
    reaches: Vec<f32>,
    /// For each block, the [`edges`] around its rows, unless they have to be worked out again.
    blocks: Vec<Option<Vec4>>,
    /// It has as many rows as `reaches`.
    pub pictures: KeptPictures,
}

/// How far a thing with these bounds reaches from its entity, however that is turned.
#[inline]
pub(super) fn reach_of(bounds: Option<Rect>) -> f32 {
    bounds.map_or(f32::INFINITY, |bounds| bounds.min().abs().max(bounds.max().abs()).length())
}

/// The left and top of a box around a thing, then its right and bottom negated.
#[inline(always)]
fn edges(transform: &Transform, reach: f32) -> Vec4 {
    let radius = reach * transform.scale.abs().max_element();
    let edges = Vec4::from((transform.position, -transform.position)) - radius;
    // A thing with no bounds may draw anywhere, even if its entity has a scale of zero.
    Vec4::select(edges.is_nan_mask(), Vec4::NEG_INFINITY, edges)
}

/// Whether the entities themselves are in sight, which is quicker to tell than whether their things are.
#[inline]
fn are_all_inside(transforms: &[Transform], sight: &Limits) -> bool {
    transforms.iter().all(|place| sight.show_edges(Vec4::from((place.position, -place.position))))
}

impl ChunkCulling {
    /// Sets `runs` to the rows that may be in sight. `reach` works out that of one row.
    pub fn find_rows(
        &mut self,
        chunk: Chunk,
        things: ThingsVersion,
        reach: &mut dyn FnMut(usize) -> f32,
        sights: &[Limits],
        runs: &mut Vec<Range<usize>>,
    ) {
        runs.clear();
        let len = chunk.entities().len();
        let have_changed = self.things.replace(things) != Some(things);
        let worth_culling = !have_changed && len >= LEAST_ROWS;
        let Some(transforms) = chunk.column::<Transform>().filter(|_| worth_culling) else {
            self.reaches.clear();
            self.blocks.clear();
            self.pictures.resize(0);
            return runs.push(0..len);
        };
        self.update_reaches(chunk, reach);
        let version = chunk.version::<Transform>();
        let have_moved = self.transforms.replace(version) != Some(version);
        if have_moved {
            self.blocks.fill(None);
        }

        let is_near = |edges: Vec4| sights.iter().any(|sight| sight.show_edges(edges));
        let blocks = transforms.chunks(BLOCK_ROWS).zip(self.reaches.chunks(BLOCK_ROWS));
        for (number, ((transforms, reaches), around)) in blocks.zip(&mut self.blocks).enumerate() {
            let rows = || transforms.iter().zip(reaches).map(|(place, &reach)| edges(place, reach));
            let first = number * BLOCK_ROWS;
            if have_moved && sights.iter().any(|sight| are_all_inside(transforms, sight)) {
                add_runs(runs, first, u64::MAX >> (BLOCK_ROWS - transforms.len()));
            } else if have_moved
                || is_near(*around.get_or_insert_with(|| rows().fold(Vec4::INFINITY, Vec4::min)))
            {
                let bit = |(row, edges)| u64::from(is_near(edges)) << row;
                add_runs(runs, first, rows().enumerate().map(bit).sum());
            }
        }
    }

    fn update_reaches(&mut self, chunk: Chunk, reach: &mut dyn FnMut(usize) -> f32) {
        let len = chunk.entities().len();
        self.reaches.truncate(len);
        self.blocks.resize(len.div_ceil(BLOCK_ROWS), None);
        self.pictures.resize(len);
        self.rows.update(chunk, |row| {
            self.pictures.forget(row);
            self.blocks[row / BLOCK_ROWS] = None;
            if let Some(known) = self.reaches.get_mut(row) {
                *known = reach(row);
            }
        });
        self.reaches.extend((self.reaches.len()..len).map(reach));
    }
}

/// `rows` has a bit for each row from `first` on.
fn add_runs(runs: &mut Vec<Range<usize>>, mut first: usize, mut rows: u64) {
    while rows != 0 {
        let skipped = rows.trailing_zeros();
        let taken = (rows >> skipped).trailing_ones();
        let start = first + skipped as usize;
        first = start + taken as usize;
        match runs.last_mut() {
            Some(last) if last.end == start => last.end = first,
            _ => runs.push(start..first),
        }
        rows = rows.unbounded_shr(skipped + taken);
    }
}
