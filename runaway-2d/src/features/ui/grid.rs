//! Lays a grid out as rows of cells, all of which ask for the same width.
//!
//! Taffy has grids too, but their code takes far longer to compile than all the rest of the menus.

use taffy::style_helpers::length;
use taffy::{AlignItems, AvailableSpace, NodeId, Style, TaffyResult, TaffyTree};

/// What a box of taffy's stands for. The rows and cells of a grid have none.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    /// The node of a panel at this place.
    Node(usize),
    /// An empty box that asks for this width, but gives way entirely.
    Strut(f32),
}

pub(super) type Boxes = TaffyTree<Purpose>;

/// Lays out a node on its own, and gives its width.
pub(super) type WidthOf<'a> = dyn FnMut(&mut Boxes, NodeId, AvailableSpace) -> f32 + 'a;

/// Moves the children of `grid` into cells. Columns are equal as long as each has room for its contents.
pub(super) fn arrange(
    taffy: &mut Boxes,
    grid: NodeId,
    columns: usize,
    gap: f32,
    width_of: &mut WidthOf,
) -> TaffyResult<()> {
    let children = taffy.children(grid)?;
    taffy.set_children(grid, &[])?;
    let (mut widest, mut least_widths) = (0.0_f32, vec![0.0_f32; columns]);
    for (place, &child) in children.iter().enumerate() {
        widest = widest.max(width_of(taffy, child, AvailableSpace::MaxContent));
        let least = &mut least_widths[place % columns];
        *least = least.max(width_of(taffy, child, AvailableSpace::MinContent));
    }

    for (place, contents) in children.chunks(columns).enumerate() {
        let mut style = Style { gap: length(gap), flex_shrink: 0.0, ..stretchy() };
        if place == 0 {
            // Asked how wide it would like to be, a row only adds up its contents.
            let strut = Purpose::Strut((widest + gap) * columns as f32 - gap);
            let strut = taffy.new_leaf_with_context(Style::default(), strut)?;
            taffy.add_child(grid, strut)?;
        } else {
            style.margin.top = length(gap);
        }
        let row = taffy.new_leaf(style)?;
        taffy.add_child(grid, row)?;
        // The last row is filled up with empty cells.
        for (column, &least) in least_widths.iter().enumerate() {
            let mut style = Style { flex_basis: length(widest), ..stretchy() };
            style.min_size.width = length(least);
            let content = contents.get(column..=column).unwrap_or_default();
            let cell = taffy.new_with_children(style, content)?;
            taffy.add_child(row, cell)?;
        }
    }
    Ok(())
}

fn stretchy() -> Style {
    Style { flex_grow: 1.0, align_items: AlignItems::STRETCH, ..Style::default() }
}
