//! The start and the end of a frame: from the panels that were built to those that are shown.

use runaway::prelude::*;

use super::identity::Id;
use super::tree::{Content, Tree};
use super::{Theme, Ui};
use crate::assets::Assets;
use crate::base::{Map, Set, sort_by_key};

impl Ui {
    /// Gets ready for the frame's functions, once its events are in.
    pub(crate) fn start_frame(&mut self, dt: f32, theme: &Theme, world: &World) {
        self.dt = dt.max(0.0);
        self.time += f64::from(self.dt);
        self.frames += 1;
        let is_new_theme = self.take_theme(theme);
        self.fit(world.resource());
        let assets = world.resource::<Assets>();
        let font = self.theme.font.and_then(|font| assets.version(font));
        let measures = (font, self.metrics.view);
        if std::mem::replace(&mut self.measured_with, measures) != measures || is_new_theme {
            for memory in self.memory.values_mut() {
                (memory.scroll.is_pitch_stale, memory.scroll.widest) = (true, 0.0);
            }
        }
        self.pass_time(world.resource());
        let easing = self.easing();
        for memory in self.memory.values_mut() {
            memory.scroll.ease(easing);
        }

        let builder = &mut self.builder;
        // A panic in the last frame may have left any of these.
        builder.open.clear();
        builder.built.clear();
        builder.scope = 0;
        builder.list_row = 0;
        builder.fixed_ticks = 0;
        builder.is_finished = false;
        builder.panels_of_site.clear();
        for tree in self.shown.iter_mut().chain(&mut self.leaving) {
            let openness = tree.memory.openness;
            builder.memories.insert(tree.key, std::mem::take(&mut tree.memory));
            tree.memory.openness = openness;
        }
    }

    /// Whether it is another than the last frame's. A wrong one changes nothing, as in a file.
    fn take_theme(&mut self, theme: &Theme) -> bool {
        if self.theme == *theme {
            return false;
        }
        if let Err(problem) = theme.check() {
            self.reporter.error(format_args!("the `Theme` is not used, because {problem}"));
            return false;
        }
        self.theme = theme.clone();
        true
    }

    pub(super) fn finish(&mut self, assets: &mut Assets) {
        self.builder.next = Default::default();
        let typed = self.build_keyboard();
        self.build_tooltip();
        self.builder.is_finished = true;
        self.builder.memories.clear();
        self.note_focus_before_change();

        let mut built = std::mem::take(&mut self.builder.built);
        sort_by_key(&mut built, |(order, tree)| (tree.panel.depth, *order));
        let mut trees: Vec<Tree> = built.into_iter().map(|(_, tree)| tree).collect();
        let renamed: Map<Id, Id> =
            trees.iter_mut().flat_map(|tree| tree.memory.identities.finish_frame()).collect();
        self.rename(&mut trees, &renamed);
        self.signals.extend(typed);

        for tree in &mut trees {
            self.lay_out(tree, assets);
            self.lay_out_fields(tree, assets);
            self.remember(tree);
            tree.memory.was_reachable = false;
            tree.memory.openness = (tree.memory.openness + self.opening_in_frame(tree)).min(1.0);
        }
        self.replace_shown(trees);
        self.layouts.forget_unused();
        self.memory.retain(|_, memory| memory.last_frame == self.frames);
    }

    /// A widget whose label changed in this frame did not know its signals, so those wait for the next.
    fn rename(&mut self, trees: &mut [Tree], renamed: &Map<Id, Id>) {
        let old_ids: Set<Id> = renamed.values().copied().collect();
        self.signals.retain(|(target, _)| old_ids.contains(target));
        if !renamed.is_empty() {
            let ids = trees.iter_mut().flat_map(|tree| &mut tree.nodes).map(|node| &mut node.id);
            for id in ids.chain([&mut self.interaction.asked_focus]).flatten() {
                *id = renamed.get(id).copied().unwrap_or(*id);
            }
        }
    }

    /// Eases each widget's look.
    fn remember(&mut self, tree: &mut Tree) {
        let easing = self.easing();
        let approach = |now: f32, target: f32| {
            let next = now + (target - now) * easing;
            if (target - next).abs() < 1e-3 { target } else { next }
        };
        // A resting mouse must not look like a second focus.
        let hovered = self.interaction.hovered.filter(|_| self.interaction.points);
        let focus = self.interaction.focus;
        for node in &mut tree.nodes {
            let Some(id) = node.id else { continue };
            let memory = self.memory.entry(id).or_default();
            memory.last_frame = self.frames;
            let is_lit = !node.is_disabled && (node.id == focus || node.id == hovered);
            memory.highlight = approach(memory.highlight, f32::from(is_lit));
            memory.level = node.level.map(|level| approach(memory.level.unwrap_or(level), level));
            node.highlight = memory.highlight;
            node.level = memory.level;
        }
    }

    fn opening_in_frame(&self, tree: &Tree) -> f32 {
        let seconds = tree.panel.seconds.unwrap_or(self.theme.transition);
        let is_eased = seconds > 0.0 && (tree.panel.fades || tree.panel.slide != Vec2::ZERO);
        if is_eased { self.dt / seconds } else { 1.0 }
    }

    fn replace_shown(&mut self, trees: Vec<Tree>) {
        let open: Set<u64> = trees.iter().map(|tree| tree.key).collect();
        let mut leaving = std::mem::take(&mut self.leaving);
        leaving.append(&mut std::mem::replace(&mut self.shown, trees));
        leaving.retain_mut(|tree| {
            tree.memory.was_reachable = false;
            tree.memory.openness -= self.opening_in_frame(tree);
            for node in &mut tree.nodes {
                if let Content::Field(field) = &mut node.content {
                    field.caret = None;
                }
            }
            tree.memory.openness > 0.0 && !open.contains(&tree.key)
        });
        self.leaving = leaving;
    }
}
