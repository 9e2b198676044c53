//! Finds boxes by their place: a tree in which each node has the bounds of four children.
//!
//! It is built in one pass over boxes that have been sorted along a curve, so it is always balanced, and
//! a node's children are known by arithmetic. Its cost does not depend on the boxes' sizes or spacing.

use arrayvec::ArrayVec;
use runaway::glam::Vec4Swizzles;
use runaway::prelude::*;

use super::bounds::{Bounds, Sweep};
use super::{ROUNDING, hilbert};

/// Enough for three waiting siblings on each of the 16 levels that 2³² items take, and one more.
const MOST_WAITING: usize = 52;

#[derive(Clone, Copy)]
pub(crate) struct Item {
    pub bounds: Bounds,
    pub id: u32,
    pub is_marked: bool,
}

/// Which of the items a search is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lanes {
    All,
    Marked,
}

/// Each vector has one of the four edges of a [`Bounds`], for all four children.
#[derive(Clone, Copy)]
struct Node([Vec4; 4]);

impl Node {
    #[inline]
    fn of(children: [Bounds; 4]) -> Node {
        let [a, b, c, d] = children.map(|bounds| bounds.0);
        let edges = Mat4::from_cols(a, b, c, d).transpose();
        Node([edges.x_axis, edges.y_axis, edges.z_axis, edges.w_axis])
    }

    #[inline]
    fn children(&self) -> [Bounds; 4] {
        Node::of(self.0.map(Bounds)).0.map(Bounds)
    }

    #[inline]
    fn bounds(&self) -> Bounds {
        let [a, b, c, d] = self.children();
        a.and(b).and(c.and(d))
    }

    /// A bit for each child that meets the area.
    #[inline(always)]
    fn meeting(&self, area: Bounds) -> u32 {
        let ([left, top, right, bottom], limits) = (self.0, -area.0);
        let across = left.cmple(limits.zzzz()) & right.cmple(limits.xxxx());
        let down = top.cmple(limits.wwww()) & bottom.cmple(limits.yyyy());
        (across & down).bitmask()
    }
}

#[derive(Clone, Default)]
pub(crate) struct Tree {
    /// Level by level, from the leaves to the root.
    nodes: Vec<Node>,
    /// For each node, a bit for each child that has anything, and above them one for each that has
    /// a marked item.
    lanes: Vec<u8>,
    /// Where each level starts.
    levels: Vec<usize>,
    /// Those of the items, by their places.
    ids: Vec<u32>,
}

/// The bits that are set, from the lowest.
#[inline(always)]
fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

impl Tree {
    /// Afterwards the items lie in the order of their places. Their bounds must be finite.
    pub fn rebuild(&mut self, items: &mut [Item]) {
        hilbert::sort(items);
        self.nodes.clear();
        self.lanes.clear();
        self.levels.clear();
        self.ids.clear();
        self.ids.extend(items.iter().map(|item| item.id));
        if items.is_empty() {
            return;
        }
        self.add_level(items.len(), |_, place| (items[place].bounds, items[place].is_marked));
        while let Some(&start) = self.levels.last()
            && self.nodes.len() - start > 1
        {
            self.add_level(self.nodes.len() - start, |tree, place| {
                (tree.nodes[start + place].bounds(), tree.lanes[start + place] >> 4 != 0)
            });
        }
    }

    #[inline]
    fn add_level(&mut self, children: usize, child: impl Fn(&Tree, usize) -> (Bounds, bool)) {
        self.levels.push(self.nodes.len());
        for first in (0..children).step_by(4) {
            let (mut bounds, mut lanes) = ([Bounds::EMPTY; 4], 0);
            for (lane, bounds) in bounds.iter_mut().enumerate().take(children - first) {
                let (own, is_marked) = child(self, first + lane);
                *bounds = own;
                lanes |= (1 | u8::from(is_marked) << 4) << lane;
            }
            self.nodes.push(Node::of(bounds));
            self.lanes.push(lanes);
        }
    }

    /// Those of all items that it was built with, by their places.
    pub fn ids(&self) -> &[u32] {
        &self.ids
    }

    pub fn remove(&mut self, place: usize) {
        self.lanes[place / 4] &= !(0x11 << (place % 4));
    }

    /// Gives an item new bounds. The tree stays right, but gets slower if items go far.
    pub fn move_item(&mut self, mut place: usize, bounds: Bounds) {
        for (level, &start) in self.levels.iter().enumerate() {
            let node = &mut self.nodes[start + place / 4];
            let mut children = node.children();
            let child = &mut children[place % 4];
            if level > 0 && child.holds(bounds) {
                return;
            }
            *child = if level == 0 { bounds } else { child.and(bounds) };
            *node = Node::of(children);
            place /= 4;
        }
    }

    #[inline(always)]
    fn meeting(&self, node: usize, area: Bounds, lanes: Lanes) -> u32 {
        let shift = if lanes == Lanes::Marked { 4 } else { 0 };
        self.nodes[node].meeting(area) & u32::from(self.lanes[node] >> shift)
    }

    /// Visits the id of each item that meets the area.
    #[inline]
    pub fn within(&self, area: Bounds, lanes: Lanes, mut visit: impl FnMut(u32)) {
        self.leaves_within(area, lanes, 0, |leaf, found| {
            for lane in bits(found) {
                visit(self.ids[leaf * 4 + lane]);
            }
        });
    }

    /// Visits each leaf from `first` on with the bits of its items that meet the area.
    #[inline]
    fn leaves_within(
        &self,
        area: Bounds,
        lanes: Lanes,
        first: usize,
        mut visit: impl FnMut(usize, u32),
    ) {
        let Some(top) = self.levels.len().checked_sub(1) else { return };
        let mut waiting = ArrayVec::<(u32, u32), MOST_WAITING>::new();
        waiting.push((top as u32, 0));
        while let Some((level, node)) = waiting.pop() {
            let found = self.meeting(self.levels[level as usize] + node as usize, area, lanes);
            if level == 0 {
                visit(node as usize, found);
                continue;
            }
            let too_early = (first >> (2 * (level - 1))).saturating_sub(node as usize * 4);
            for lane in bits(found >> too_early << too_early) {
                waiting.push((level - 1, node * 4 + lane as u32));
            }
        }
    }

    /// Visits the ids of each two of its items that meet, once.
    #[inline]
    pub fn pairs(&self, visit: impl FnMut(u32, u32)) {
        self.pairs_from(self, |leaf| leaf, visit);
    }

    /// Visits the ids of each of its items and each of the other tree's that meet.
    #[inline]
    pub fn pairs_with(&self, other: &Tree, visit: impl FnMut(u32, u32)) {
        if !other.ids.is_empty() {
            self.pairs_from(other, |_| 0, visit);
        }
    }

    #[inline]
    fn pairs_from(
        &self,
        other: &Tree,
        first_leaf: impl Fn(usize) -> usize,
        mut visit: impl FnMut(u32, u32),
    ) {
        let is_itself = std::ptr::eq(self, other);
        for leaf in 0..self.ids.len().div_ceil(4) {
            let (items, lanes) = (self.nodes[leaf].children(), u32::from(self.lanes[leaf] & 15));
            let mut search = |area: Bounds, lanes: u32| {
                other.leaves_within(area, Lanes::All, first_leaf(leaf), |other_leaf, found| {
                    for lane in bits(if found == 0 { 0 } else { lanes }) {
                        let later = if is_itself && other_leaf == leaf { !1 << lane } else { !0 };
                        let met = other.nodes[other_leaf].meeting(items[lane]) & found & later;
                        for other_lane in bits(met) {
                            visit(
                                self.ids[leaf * 4 + lane],
                                other.ids[other_leaf * 4 + other_lane],
                            );
                        }
                    }
                });
            };
            if is_itself {
                search(self.nodes[leaf].bounds(), lanes);
            } else {
                // Four neighbours in this tree may be far apart among the other's items.
                bits(lanes).for_each(|lane| search(items[lane], 1 << lane));
            }
        }
    }

    /// Visits the id of each item that the sweep may meet within `reach` of its motion, the near ones
    /// first as far as is cheap. `visit` may lower that reach.
    pub fn along(
        &self,
        sweep: Sweep,
        lanes: Lanes,
        reach: &mut f64,
        mut visit: impl FnMut(u32, &mut f64),
    ) {
        let Some(top) = self.levels.len().checked_sub(1) else { return };
        let area = sweep.bounds();
        let start = sweep.start.grown(area.extent() * 4.0 * ROUNDING).0;
        // It is finite, so that no product is NaN.
        let pace = sweep.motion.recip().as_vec2().clamp(Vec2::splat(-1e30), Vec2::splat(1e30));
        let mut waiting = ArrayVec::<(f32, usize, usize), MOST_WAITING>::new();
        waiting.push((0.0, top, 0));
        while let Some((enters, level, node)) = waiting.pop() {
            if f64::from(enters) > *reach {
                continue;
            }
            let [left, top, right, bottom] = self.nodes[self.levels[level] + node].0;
            let across = [(left + start.z) * pace.x, (-right - start.x) * pace.x];
            let down = [(top + start.w) * pace.y, (-bottom - start.y) * pace.y];
            let enters = across[0].min(across[1]).max(down[0].min(down[1]));
            let leaves = across[0].max(across[1]).min(down[0].max(down[1]));
            let is_crossed = enters.cmple(leaves) & enters.cmple(Vec4::splat(*reach as f32));
            let found = self.meeting(self.levels[level] + node, area, lanes) & is_crossed.bitmask();
            let siblings = waiting.len();
            for lane in bits(found) {
                match level {
                    0 => visit(self.ids[node * 4 + lane], reach),
                    _ => waiting.push((enters[lane], level - 1, node * 4 + lane)),
                }
            }
            waiting[siblings..].sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        }
    }
}
