//! Finds the area of each node of a panel: taffy sizes them, and then scrolling moves them.

use runaway::prelude::*;
use taffy::style_helpers::{auto, length};
use taffy::{
    AlignItems, AvailableSpace, Display, FlexDirection, JustifyContent, NodeId, Overflow, Size,
    Style,
};

use super::Ui;
use super::grid::{self, Boxes, Purpose, WidthOf};
use super::metrics::{grown, shared};
use super::tree::{Content, Flow, Node, Side, Tree};
use crate::assets::Assets;
use crate::base::Rect;
use crate::features::text::{Layouts, Text};

/// A label that could be as wide as it likes wraps at this many times its size.
const LONGEST_LINE: f32 = 28.0;

/// In a row that is too narrow, a label gives way down to this many times its size.
const SHORTEST_LINE: f32 = 5.0;

/// Rounding must not wrap a text that was measured to fit.
const SLACK: f32 = 0.05;

/// In a row that is too narrow, what grows gives way this many times as readily as the rest.
const GROWERS_GIVE_WAY: f32 = 1e4;

const KNOWN: &str = "taffy has every node that it is asked about";

impl Ui {
    pub(super) fn lay_out(&mut self, tree: &mut Tree, assets: &mut Assets) {
        let room = (self.metrics.view - self.theme.margin * 2.0).max(Vec2::ONE);
        let boxes = size_nodes(&mut tree.nodes, room, &mut self.layouts, assets);
        let mut unsnapped: Vec<Vec2> = Vec::with_capacity(boxes.len());
        for (place, own) in boxes.iter().enumerate() {
            let corner = tree.nodes[place].parent.map_or(Vec2::ZERO, |parent| {
                unsnapped[parent] + self.corner_in(&tree.nodes[parent], &tree.nodes[place], *own)
            });
            unsnapped.push(corner);
            let area = self.metrics.snap_rect(Rect::from_corners(corner, corner + own.size()));
            tree.nodes[place].area = area;
            tree.nodes[place].clip = match tree.nodes[place].parent.map(|it| &tree.nodes[it]) {
                Some(parent) if parent.thumb.is_some() => {
                    shared(parent.clip, self.window_of(parent))
                }
                Some(parent) => parent.clip,
                None => grown(area, self.metrics.view.max_element()),
            };
            if tree.nodes[place].scrolls {
                self.measure_scrolling(tree, place, &boxes);
            }
            if let Content::Text(text) = &mut tree.nodes[place].content {
                wrap_within(text, own.w, &mut self.layouts, assets);
            }
        }
    }

    /// A panel's contents stop short of its border.
    fn window_of(&self, scroller: &Node) -> Rect {
        let inset = if scroller.parent.is_none() { self.metrics.whole(self.em(0.2)) } else { 0.0 };
        grown(scroller.area, -inset)
    }

    fn corner_in(&self, parent: &Node, node: &Node, own: Rect) -> Vec2 {
        let memory = parent.id.filter(|_| parent.scrolls).and_then(|id| self.memory.get(&id));
        let Some(scroll) = memory.map(|memory| &memory.scroll) else { return own.min() };
        let y = node.row.map_or(f64::from(own.y), |row| row as f64 * f64::from(scroll.pitch));
        vec2(own.x, (y - scroll.offset) as f32)
    }

    fn measure_scrolling(&mut self, tree: &mut Tree, place: usize, boxes: &[Rect]) {
        let children = tree.descendants(place).filter(|&it| tree.nodes[it].parent == Some(place));
        let largest = children.map(|child| boxes[child].size()).fold(Vec2::ZERO, Vec2::max);
        let (bar_room, metrics) = (self.bar_room(), self.metrics);
        let node = &mut tree.nodes[place];
        let scroll =
            &mut self.memory.entry(node.id.expect("what scrolls has an id")).or_default().scroll;
        let contents = match node.rows {
            Some(rows) => {
                if std::mem::take(&mut scroll.is_pitch_stale) {
                    scroll.pitch = 0.0;
                }
                if rows > 0 {
                    scroll.pitch = scroll.pitch.max(largest.y + node.sizing.gap);
                }
                scroll.widest = scroll.widest.max(largest.x);
                rows as f64 * f64::from(scroll.pitch) - f64::from(node.sizing.gap)
            }
            None => f64::from(largest.y),
        };
        scroll.window = boxes[place].h;
        let overflow = contents - f64::from(scroll.window);
        let stays_at_end = node.follows_end && scroll.is_at_end();
        scroll.range = if overflow > 0.5 { overflow } else { 0.0 };
        if let Some(row) = node.first_row {
            scroll.jump_to(row as f64 * f64::from(scroll.pitch));
        } else if stays_at_end {
            scroll.jump_to(scroll.range);
        }
        scroll.offset = scroll.offset.min(scroll.range);
        scroll.glide_by(0.0);

        let (area, end) = (node.area, if node.parent.is_none() { bar_room } else { 0.0 });
        let left = area.max().x - bar_room * 0.4 - end * 0.4;
        let track = Rect::new(left, area.y + end, bar_room * 0.4, (area.h - end * 2.0).max(0.0));
        node.thumb = (scroll.range > 0.0).then(|| metrics.snap_rect(scroll.thumb(track)));
    }
}

/// Each node's rectangle within its parent, before any scrolling.
fn size_nodes(
    nodes: &mut [Node],
    room: Vec2,
    layouts: &mut Layouts,
    assets: &mut Assets,
) -> Vec<Rect> {
    let mut taffy = Boxes::with_capacity(nodes.len());
    taffy.disable_rounding();
    let mut ids: Vec<NodeId> = Vec::with_capacity(nodes.len());
    for (place, node) in nodes.iter().enumerate() {
        let style = style_of(node, node.parent.map(|parent| &nodes[parent]), room);
        ids.push(taffy.new_leaf_with_context(style, Purpose::Node(place)).expect(KNOWN));
        if let Some(parent) = node.parent {
            taffy.add_child(ids[parent], ids[place]).expect(KNOWN);
        }
    }
    let flows: Vec<_> = nodes.iter().map(|node| (node.sizing.flow, node.sizing.gap)).collect();
    let growers = growers_of_rows(nodes, &ids);
    let mut lay_out = |taffy: &mut Boxes, root: NodeId, width: AvailableSpace| {
        let space = Size { width, height: AvailableSpace::MaxContent };
        let laid_out =
            taffy.compute_layout_with_measure(root, space, |inputs, _, purpose, style| {
                taffy::compute_leaf_layout(
                    inputs,
                    style,
                    |_, _| 0.0,
                    |known, space| match purpose.as_deref() {
                        Some(&Purpose::Node(place)) => match &mut nodes[place].content {
                            Content::Text(text) => {
                                measure(text, known.width, space.width, layouts, assets)
                            }
                            _ => Size::ZERO,
                        },
                        Some(&Purpose::Strut(width))
                            if space.width == AvailableSpace::MaxContent =>
                        {
                            Size { width, height: 0.0 }
                        }
                        _ => Size::ZERO,
                    },
                )
            });
        laid_out.expect(KNOWN);
        taffy.layout(root).expect(KNOWN).size.width
    };
    // An inner row or grid comes after the one around it, and must be ready before that is measured.
    for place in (0..ids.len()).rev() {
        if let (Flow::Grid(columns), gap) = flows[place] {
            grid::arrange(&mut taffy, ids[place], columns.into(), gap, &mut lay_out).expect(KNOWN);
        }
        share_equally(&mut taffy, &growers[place], room.x, &mut lay_out);
    }
    lay_out(&mut taffy, ids[0], AvailableSpace::Definite(room.x));
    ids.iter().map(|&id| rect_of(&taffy, id)).collect()
}

/// Within the nearest node of the panel around it. The rows and cells of a grid are no such nodes.
fn rect_of(taffy: &Boxes, mut id: NodeId) -> Rect {
    let taffy::Layout { mut location, size, .. } = *taffy.layout(id).expect(KNOWN);
    while let Some(parent) = taffy.parent(id).filter(|&it| taffy.get_node_context(it).is_none()) {
        location = location + taffy.layout(parent).expect(KNOWN).location;
        id = parent;
    }
    Rect::new(location.x, location.y, size.width, size.height)
}

/// For each node, its children that grow, if it is a row.
fn growers_of_rows(nodes: &[Node], ids: &[NodeId]) -> Vec<Vec<NodeId>> {
    let mut growers = vec![Vec::new(); nodes.len()];
    for (node, &id) in nodes.iter().zip(ids).filter(|(node, _)| node.sizing.grows) {
        if let Some(row) = node.parent.filter(|&it| nodes[it].sizing.flow == Flow::Row) {
            growers[row].push(id);
        }
    }
    growers
}

/// Each asks for the width of the widest, so their shares are equal and enough.
fn share_equally(taffy: &mut Boxes, growers: &[NodeId], room: f32, width_of: &mut WidthOf) {
    let widths = growers.iter().map(|&it| width_of(taffy, it, AvailableSpace::Definite(room)));
    let flex_basis = length(widths.fold(0.0, f32::max));
    for &grower in growers {
        let style = taffy.style(grower).expect(KNOWN).clone();
        let style = Style { flex_basis, flex_shrink: GROWERS_GIVE_WAY, ..style };
        taffy.set_style(grower, style).expect(KNOWN);
    }
}

fn measure(
    text: &mut Text,
    known_width: Option<f32>,
    space: AvailableSpace,
    layouts: &mut Layouts,
    assets: &mut Assets,
) -> Size<f32> {
    let width = match (known_width, space) {
        (Some(_), AvailableSpace::Definite(inside)) => inside,
        (Some(width), _) => width,
        (None, AvailableSpace::Definite(width)) => width.min(text.size * LONGEST_LINE),
        (None, AvailableSpace::MaxContent) => text.size * LONGEST_LINE,
        (None, AvailableSpace::MinContent) => text.size * SHORTEST_LINE,
    };
    let size = wrap_within(text, width, layouts, assets);
    Size { width: size.x, height: size.y }
}

/// Sets the text's wrapping, and gives its size. One that fits keeps the layout that it has for any width.
fn wrap_within(text: &mut Text, width: f32, layouts: &mut Layouts, assets: &mut Assets) -> Vec2 {
    text.wrap = None;
    let whole = layouts.get(text, assets).size();
    if whole.x <= width + SLACK {
        return whole;
    }
    text.wrap = Some(width + SLACK);
    layouts.get(text, assets).size()
}

fn style_of(node: &Node, parent: Option<&Node>, room: Vec2) -> Style {
    let sizing = &node.sizing;
    let is_in_row = parent.is_some_and(|parent| parent.sizing.flow == Flow::Row);
    let fills_panel = parent.is_some_and(|parent| parent.parent.is_none());
    let (padding, least) = (sizing.padding, sizing.least);
    let mut style = Style {
        display: Display::Flex,
        flex_direction: FlexDirection::Column,
        size: Size {
            width: sizing.width.map_or(auto(), length),
            height: sizing.height.map_or(auto(), length),
        },
        min_size: Size {
            width: if least.x > 0.0 { length(least.x) } else { auto() },
            height: if least.y > 0.0 { length(least.y) } else { auto() },
        },
        max_size: Size { width: auto(), height: sizing.greatest_height.map_or(auto(), length) },
        padding: taffy::Rect {
            left: length(padding.x),
            right: length(padding.x + sizing.bar_room),
            top: length(padding.y),
            bottom: length(padding.y),
        },
        gap: length(sizing.gap),
        flex_grow: f32::from(sizing.grows || sizing.spreads || fills_panel),
        flex_shrink: f32::from(is_in_row && sizing.width.is_none()),
        align_self: sizing.side.map(|side| match side {
            Side::Start => AlignItems::FLEX_START,
            Side::Center => AlignItems::CENTER,
            Side::End => AlignItems::FLEX_END,
        }),
        ..Style::default()
    };
    match sizing.flow {
        Flow::Column => {}
        Flow::Row => {
            style.flex_direction = FlexDirection::Row;
            style.align_items = AlignItems::CENTER;
        }
        // Its rows keep their own distance.
        Flow::Grid(_) => style.gap = length(0.0),
    }
    if sizing.centers {
        style.justify_content = JustifyContent::CENTER;
    }
    if sizing.grows && node.scrolls && !is_in_row {
        // It takes the height that is left, whatever it holds.
        style.flex_basis = length(0.0);
    }
    if node.scrolls {
        style.overflow.y = Overflow::Scroll;
    }
    if parent.is_some_and(|parent| matches!(parent.sizing.flow, Flow::Grid(_))) {
        // It fills its cell, which is a row, unless it has a width.
        style.flex_grow = f32::from(sizing.width.is_none());
        style.flex_shrink = style.flex_grow;
        style.flex_basis = auto();
    }
    if parent.is_none() {
        style.max_size = Size { width: length(room.x), height: length(room.y) };
    }
    style
}
