//! Finds boxes by their place: a tree in which each node has the bounds of four children.
//!
//! It is built in one pass over boxes that have been sorted along a curve, so it is always balanced.
//! Its cost does not depend on the boxes' sizes or spacing.

use arrayvec::ArrayVec;
use runaway::glam::Vec4Swizzles;
use runaway::prelude::*;

use super::bounds::{Bounds, Sweep};
use super::{ROUNDING, hilbert};

/// Enough for three waiting siblings on each of the 16 levels that 2³² items take, and a few more.
const MOST_WAITING: usize = 64;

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
    /// For each node, where its children start among the nodes, or for a leaf among the items.
    first_children: Vec<u32>,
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
        self.first_children.clear();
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
        let below = self.levels.last().copied().unwrap_or(0);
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
            self.first_children.push((below + first) as u32);
        }
    }

    /// Those of all items that it was built with, by their places.
    pub fn ids(&self) -> &[u32] {
        &self.ids
    }

    /// A node that is left empty is no longer visited either.
    pub fn remove(&mut self, mut place: usize) {
        for &start in &self.levels {
            let lanes = &mut self.lanes[start + place / 4];
            *lanes &= !(0x11 << (place % 4));
            if *lanes != 0 {
                return;
            }
            place /= 4;
        }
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
        self.nodes[node].meeting(area) & u32::from(self.lanes[node] >> shift & 15)
    }

    /// Visits the id of each item that meets the area.
    #[inline]
    pub fn within(&self, area: Bounds, lanes: Lanes, mut visit: impl FnMut(u32)) {
        let Some(root) = self.nodes.len().checked_sub(1) else { return };
        let leaves = self.ids.len().div_ceil(4);
        let (mut waiting, mut len) = ([0; MOST_WAITING], 1);
        waiting[0] = root as u32;
        while len > 0 {
            len -= 1;
            let node = waiting[len % MOST_WAITING] as usize;
            let found = self.meeting(node, area, lanes);
            if node < leaves {
                bits(found).for_each(|lane| visit(self.ids[node * 4 + lane]));
                continue;
            }
            // Every child is written, and only those that were found are kept. That needs no branch.
            let first = self.first_children[node];
            for lane in 0..4 {
                waiting[len % MOST_WAITING] = first + lane;
                len += (found >> lane & 1) as usize;
            }
        }
    }

    /// Visits the ids of each two of its items that meet, once.
    #[inline]
    pub fn pairs(&self, mut visit: impl FnMut(u32, u32)) {
        let Some(root) = self.nodes.len().checked_sub(1) else { return };
        // The pairs of nodes that meet, on one level and then on the next. Each node is paired with itself too.
        let (mut pairs, mut next) = (vec![(root as u32, root as u32)], Vec::new());
        for level in (0..self.levels.len()).rev() {
            next.clear();
            for &(a, b) in &pairs {
                // Bit `4 × i + j` stands for child `i` of `a` and child `j` of `b`.
                let wanted = match (a == b, level) {
                    (false, _) => 0xffff,
                    (true, 0) => 0x08ce,
                    (true, _) => 0x8cef,
                };
                let (a, b) = (a as usize, b as usize);
                let (children, mut met) = (self.nodes[a].children(), 0);
                for (lane, child) in children.into_iter().enumerate() {
                    let is_there = u32::from(self.lanes[a] >> lane & 1);
                    met |= (self.meeting(b, child, Lanes::All) * is_there) << (4 * lane);
                }
                let (a, b) = (self.first_children[a], self.first_children[b]);
                next.extend(bits(met & wanted).map(|bit| (a + bit as u32 / 4, b + bit as u32 % 4)));
            }
            std::mem::swap(&mut pairs, &mut next);
        }
        for (a, b) in pairs {
            visit(self.ids[a as usize], self.ids[b as usize]);
        }
    }

    /// Visits the ids of each of its items and each of the other tree's that meet.
    #[inline]
    pub fn pairs_with(&self, other: &Tree, mut visit: impl FnMut(u32, u32)) {
        if other.ids.is_empty() {
            return;
        }
        for (leaf, ids) in self.ids.chunks(4).enumerate() {
            let items = self.nodes[leaf].children();
            for lane in bits(u32::from(self.lanes[leaf] & 15)) {
                other.within(items[lane], Lanes::All, |id| visit(ids[lane], id));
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
            sort_nearest_last(&mut waiting[siblings..]);
        }
    }
}

/// It is outside of `along`, which is generic, so that the sort is compiled once.
#[inline]
fn sort_nearest_last(waiting: &mut [(f32, usize, usize)]) {
    waiting.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
}
