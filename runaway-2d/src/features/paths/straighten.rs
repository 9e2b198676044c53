//! Leaves out the turns of a path that a walker does not need.
//!
//! A short cut is taken only where the walker fits all the way, and crosses no cell that costs more than
//! the cheapest of those that it replaces. So it never makes a path dearer.

use runaway::glam::DVec2;

use super::cells::{Cells, cell_of};

/// The places of the spots that are kept, without the first. Each spot can be reached from the one before.
pub(super) fn straighten(spots: &[DVec2], cells: &Cells) -> Vec<usize> {
    let spots: Vec<DVec2> = spots.iter().map(|&spot| cells.clamp(spot)).collect();
    let mut kept = Vec::new();
    let mut from = 0;
    while from + 1 < spots.len() {
        let can_cut_to = |to: usize| {
            let costs = spots[from..=to].iter().map(|&spot| cells.get(cell_of(spot)).cost);
            is_line_clear(spots[from], spots[to], costs.fold(u8::MAX, u8::min), cells)
        };
        // Doubling and then halving the stride takes few tests, however long the stretch is.
        let (mut to, mut stride) = (from + 1, 1);
        while to + stride < spots.len() && can_cut_to(to + stride) {
            to += stride;
            stride *= 2;
        }
        while stride > 1 {
            stride /= 2;
            if to + stride < spots.len() && can_cut_to(to + stride) {
                to += stride;
            }
        }
        kept.push(to);
        from = to;
    }
    kept
}

/// Tests the line in strips, each from one column of centres to the next.
fn is_line_clear(a: DVec2, b: DVec2, most_cost: u8, cells: &Cells) -> bool {
    let (left, right) = if a.x < b.x { (a, b) } else { (b, a) };
    let mut start = left;
    while start.x.floor() + 1.0 < right.x {
        let x = start.x.floor() + 1.0;
        let end = DVec2::new(x, left.y + (right.y - left.y) * (x - left.x) / (right.x - left.x));
        if !cells.is_clear(start, end, most_cost) {
            return false;
        }
        start = end;
    }
    cells.is_clear(start, right, most_cost)
}
