//! Puts the panels on the canvas.
//!
//! Pictures and letters are on different textures. So panels that do not overlap are painted together:
//! first all of their backgrounds and pictures, and then all of their text.

mod batches;
mod content;

use std::ops::Range;

use runaway::prelude::*;

use self::batches::Batches;
use super::metrics::{grown, moved};
use super::tree::{Backing, Node, Role, Spot, Tree};
use super::{Surface, Ui};
use crate::base::{Ease, Rect};
use crate::render::Canvas;

/// The opacity of what takes no input.
const DISABLED: f32 = 0.4;

#[derive(Clone, Copy)]
enum Coat {
    Backgrounds,
    Text,
}

/// A panel, or a part of one, as it is painted in this frame.
#[derive(Clone)]
struct Piece<'a> {
    tree: &'a Tree,
    nodes: Range<usize>,
    origin: Vec2,
    opacity: f32,
    is_clipped: bool,
}

impl Piece<'_> {
    fn has_backdrop(&self) -> bool {
        self.tree.is_modal() && self.nodes.start == 0
    }

    fn area(&self) -> Rect {
        moved(self.tree.nodes[self.nodes.start].area, self.origin)
    }
}

impl Ui {
    pub(super) fn paint_panels(&self, canvas: &mut Canvas) {
        let mut trees: Vec<&Tree> = self.leaving.iter().chain(&self.shown).collect();
        crate::base::sort_by_key(&mut trees, |tree| tree.panel.depth);
        let pieces = trees.into_iter().filter_map(|tree| self.piece_of(tree));
        let mut batches = Batches::new(self.metrics.view);
        let mut batched: Vec<Vec<Piece>> = Vec::new();
        for piece in pieces.chain(self.carried_piece()) {
            if piece.has_backdrop() {
                batches.cover_all();
            }
            let batch = batches.add(piece.area());
            batched.resize_with(batched.len().max(batch + 1), Vec::new);
            batched[batch].push(piece);
        }
        for together in &batched {
            if together[0].has_backdrop() {
                self.set_pen(Vec2::ZERO, together[0].opacity, None, canvas);
                Surface::new(self.theme.backdrop)
                    .draw(Rect::from_corners(Vec2::ZERO, self.metrics.view), canvas);
            }
            self.paint_together(together, canvas);
        }
        canvas.set_transform(Affine2::IDENTITY);
        canvas.set_opacity(1.0);
        canvas.set_clip(None);
    }

    fn piece_of<'a>(&self, tree: &'a Tree) -> Option<Piece<'a>> {
        let openness = Ease::CubicOut.at(tree.memory.openness);
        let piece = Piece {
            tree,
            nodes: 0..tree.nodes.len(),
            origin: tree.origin? + self.metrics.snap(tree.panel.slide * (1.0 - openness)),
            opacity: if tree.panel.fades { openness } else { 1.0 },
            is_clipped: true,
        };
        let view = Rect::from_corners(Vec2::ZERO, self.metrics.view);
        (tree.is_modal() || piece.area().overlaps(&view)).then_some(piece)
    }

    /// The slot that is being moved, again: at the pointer, or over the widget that has the focus.
    fn carried_piece(&self) -> Option<Piece<'_>> {
        let spot = self.find(self.interaction.carried?)?;
        let (tree, node) = (&self.shown[spot.panel], self.node(spot));
        let center = match self.interaction.hold.and(self.interaction.pointer) {
            Some(pointer) => pointer,
            None => {
                self.area_of(self.find(self.interaction.focus?)?).center() - node.area.size() / 4.0
            }
        };
        let origin = self.metrics.snap(center - node.area.center());
        Some(Piece { tree, nodes: spot.node..node.end, origin, opacity: 0.9, is_clipped: false })
    }

    fn paint_together(&self, pieces: &[Piece], canvas: &mut Canvas) {
        for coat in [Coat::Backgrounds, Coat::Text] {
            for piece in pieces {
                for place in piece.nodes.clone() {
                    self.paint_node(piece, place, coat, canvas);
                }
                if matches!(coat, Coat::Backgrounds) && piece.is_clipped {
                    self.paint_thumbs(piece, canvas);
                    self.paint_focus_ring(piece, canvas);
                }
            }
        }
    }

    fn paint_node(&self, piece: &Piece, place: usize, coat: Coat, canvas: &mut Canvas) {
        let node = &piece.tree.nodes[place];
        if piece.is_clipped && !grown(node.area, 1.0).overlaps(&node.clip) {
            return;
        }
        let owner = piece.tree.owner(place).map(|owner| &piece.tree.nodes[owner]);
        let is_left_behind = piece.is_clipped
            && !matches!(node.role, Role::Slot(_))
            && owner.is_some_and(|owner| owner.id == self.interaction.carried);
        let opacity =
            piece.opacity * if node.is_disabled || is_left_behind { DISABLED } else { 1.0 };
        let clip = piece.is_clipped.then_some(node.clip);
        self.set_pen(piece.origin, opacity, clip, canvas);
        match coat {
            Coat::Backgrounds => {
                // Only what a carried slot holds is moved, so its target stays in sight.
                if piece.is_clipped || place != piece.nodes.start {
                    self.paint_backing(node, canvas);
                }
                let level = node.level.or(owner.and_then(|owner| owner.level));
                self.paint_picture(node, level.unwrap_or(0.0), canvas);
            }
            Coat::Text => self.paint_text(node, piece.origin, canvas),
        }
    }

    fn set_pen(&self, origin: Vec2, opacity: f32, clip: Option<Rect>, canvas: &mut Canvas) {
        let scale = self.metrics.scale;
        canvas.set_transform(Affine2::from_scale_angle_translation(
            Vec2::splat(scale),
            0.0,
            origin * scale,
        ));
        canvas.set_opacity(opacity);
        self.set_clip(origin, clip, canvas);
    }

    fn set_clip(&self, origin: Vec2, clip: Option<Rect>, canvas: &mut Canvas) {
        canvas.set_clip(clip.map(|clip| self.metrics.to_design(moved(clip, origin))));
    }

    fn paint_backing(&self, node: &Node, canvas: &mut Canvas) {
        match node.backing {
            Backing::Nothing => {}
            Backing::Still(surface) => self.paint_surface(surface, node.area, canvas),
            Backing::Lively(_) if self.looks_pressed(node) => {
                self.paint_surface(self.theme.pressed, node.area, canvas)
            }
            Backing::Lively(at_rest) => {
                if node.highlight < 1.0 || self.theme.focused.color.a < 1.0 {
                    self.paint_surface(at_rest, node.area, canvas);
                }
                if node.highlight > 0.0 {
                    self.paint_surface(self.theme.focused.faded(node.highlight), node.area, canvas);
                }
            }
        }
    }

    fn looks_pressed(&self, node: &Node) -> bool {
        let is_flashing = self.interaction.last_click.is_some_and(|(id, time)| {
            node.id == Some(id) && self.time - time < f64::from(self.theme.transition)
        });
        match node.role {
            Role::Tab { is_selected: true } => true,
            Role::Button | Role::Tab { .. } => is_flashing || node.id == self.held_widget(),
            _ => false,
        }
    }

    fn paint_surface(&self, mut surface: Surface, area: Rect, canvas: &mut Canvas) {
        if surface.border_width > 0.0 {
            surface.border_width = self.metrics.whole(surface.border_width);
        }
        surface.draw(area, canvas);
    }

    fn paint_thumbs(&self, piece: &Piece, canvas: &mut Canvas) {
        for node in &piece.tree.nodes {
            let Some(thumb) = node.thumb else { continue };
            self.set_pen(piece.origin, piece.opacity, Some(node.clip), canvas);
            let surface = Surface::new(self.theme.dim_text.with_alpha(0.6));
            surface.radius(self.theme.well.radius).draw(thumb, canvas);
        }
    }

    fn paint_focus_ring(&self, piece: &Piece, canvas: &mut Canvas) {
        let Some(node) = self.interaction.focus.and_then(|focus| piece.tree.find(focus)) else {
            return;
        };
        let Some(panel) = self.shown.iter().position(|tree| tree.key == piece.tree.key) else {
            return;
        };
        let node = self.node(Spot { panel, node });
        // A panel that only scrolls has the focus as a whole, and needs no mark.
        if node.parent.is_some() && !node.hides_focus {
            self.set_pen(piece.origin, piece.opacity, Some(node.clip), canvas);
            self.paint_surface(
                self.theme.focus_ring.faded(node.highlight.max(0.5)),
                node.area,
                canvas,
            );
        }
    }
}
