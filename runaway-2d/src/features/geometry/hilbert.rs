//! Puts boxes in an order in which neighbours in the list are neighbours in the plane.

use runaway::prelude::*;

use super::bounds::Bounds;
use super::tree::Item;

/// The curve runs through a grid with 2 to this power cells a side.
const BITS: u32 = 11;

/// More items than this in one cell are sorted again among themselves.
const CROWD: usize = 8;

/// Sorts them by where a Hilbert curve passes their centres.
pub(super) fn sort(items: &mut [Item]) {
    let centers = Bounds::around(items.iter().map(|item| item.bounds.center()));
    let scale =
        ((1 << BITS) - 1) as f32 / (centers.max() / 2.0 - centers.min() / 2.0).max_element();
    if items.len() <= 4 || !scale.is_finite() {
        return;
    }
    let cell_of = |item: &Item| (item.bounds.center() / 2.0 - centers.min() / 2.0) * scale;
    let cells: Vec<UVec2> = items.iter().map(|item| cell_of(item).as_uvec2()).collect();
    let distances: Vec<u32> = cells.into_iter().map(distance_along_curve).collect();
    let mut order: Vec<(u32, u32)> = distances.into_iter().zip(0..).collect();
    radsort::sort_by_key(&mut order, |&(distance, _)| distance);
    let sorted: Vec<Item> = order.iter().map(|&(_, place)| items[place as usize]).collect();
    items.copy_from_slice(&sorted);

    // One box that is far away would otherwise leave all the others in one cell, and so in no order.
    let mut start = 0;
    for cell in order.chunk_by(|(a, _), (b, _)| a == b) {
        if cell.len() > CROWD && cell.len() < items.len() {
            sort(&mut items[start..start + cell.len()]);
        }
        start += cell.len();
    }
}

/// It has no branch, so that the compiler can work out several at once.
#[inline(always)]
fn distance_along_curve(UVec2 { mut x, mut y }: UVec2) -> u32 {
    let mut distance = 0;
    for bit in (0..BITS).rev() {
        let (is_right, is_low) = (x >> bit & 1, y >> bit & 1);
        distance = distance << 2 | is_right << 1 | is_right ^ is_low;
        // In the upper quarters the curve is turned, and in the right one of them also mirrored.
        let turned = is_low.wrapping_sub(1);
        let change = (x ^ y) & turned ^ turned & is_right.wrapping_neg();
        (x, y) = (x ^ change, y ^ change);
    }
    distance
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_curve_goes_from_each_cell_to_a_neighbour() {
        let mut cells: Vec<UVec2> =
            (0..32 * 32).map(|number| uvec2(number % 32, number / 32)).collect();
        cells.sort_by_key(|&cell| distance_along_curve(cell));
        assert!(cells.windows(2).all(|pair| pair[0].manhattan_distance(pair[1]) == 1));
    }
}
