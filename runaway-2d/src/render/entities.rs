//! Gives a drawer each entity that it may have to draw.
//!
//! Most entities are read chunk by chunk, straight from their columns, and those out of sight are skipped.
//! The rest are *apart*: their chunk does not tell where they are drawn, so they are looked up one by one.

use std::ops::Range;

use runaway::prelude::*;

use super::appearance::{Appearance, Appearances};
use super::culling::{ChunkCulling, ThingsVersion, reach_of};
use super::drawer::Drawer;
use super::painter::Painter;
use super::parallax::Parallax;
use super::quad::Limits;
use super::sight::Sight;
use crate::base::Rect;
use crate::space::{Axes, Layer, Placements, Transform};

/// Few enough to stay in the cache while their quads are made list by list.
const ROWS_AT_A_TIME: usize = 256;

/// Fewer rows than this are drawn as quickly one by one.
const LEAST_KEPT_ROWS: usize = 8;

/// What all drawers need to know of a scene.
pub(super) struct SceneToPaint<'a> {
    world: &'a World,
    placements: &'a Placements,
    appearances: &'a Appearances,
    layers: View<'a, &'a Layer>,
    has_layers_outside_chunks: bool,
    /// Whether no entity is apart or has effects.
    is_all_plain: bool,
    /// What each camera can see.
    limits: Vec<Limits>,
}

impl<'a> SceneToPaint<'a> {
    pub fn new(world: &'a World, appearances: &'a Appearances, sights: &[Sight]) -> Self {
        let placements = world.resource::<Placements>();
        SceneToPaint {
            world,
            placements,
            is_all_plain: appearances.is_empty() && placements.special_entities().next().is_none(),
            appearances,
            layers: world.view(),
            has_layers_outside_chunks: world.outside_chunks::<Layer>().next().is_some(),
            limits: sights.iter().map(Sight::limits_for_bounds).collect(),
        }
    }

    fn entities_apart(&self) -> impl Iterator<Item = Entity> {
        let with_parallax = self.appearances.entities_with_parallax();
        let others = with_parallax.filter(|&entity| !self.placements.is_special(entity));
        self.placements.special_entities().chain(others)
    }

    #[inline(always)]
    fn is_apart(&self, entity: Entity, appearance: Option<&Appearance>) -> bool {
        self.placements.is_special(entity) || appearance.is_some_and(|it| it.parallax.is_some())
    }
}

pub(super) fn paint_entities<C: Component>(
    drawer: &mut impl Drawer<C>,
    scene: &SceneToPaint,
    culling: &mut Vec<ChunkCulling>,
    painter: &mut Painter,
) {
    let things = scene.world.view::<&C>();
    if things.is_empty() {
        return;
    }
    paint_chunks(drawer, scene, culling, painter);
    let outside = scene.world.outside_chunks::<C>();
    let outside = outside.filter(|&entity| !scene.is_apart(entity, scene.appearances.get(entity)));
    for entity in scene.entities_apart().chain(outside) {
        if let Some(thing) = things.get(entity) {
            paint_one(entity, &mut ThingAndDrawer(thing, drawer), scene, painter);
        }
    }
}

fn paint_chunks<C: Component>(
    drawer: &mut impl Drawer<C>,
    scene: &SceneToPaint,
    culling: &mut Vec<ChunkCulling>,
    painter: &mut Painter,
) {
    let mut runs = Vec::new();
    culling.resize_with(scene.world.chunks().len(), ChunkCulling::default);
    for (chunk, culling) in scene.world.chunks().zip(culling) {
        let Some(things) = chunk.column::<C>() else { continue };
        let version = ThingsVersion {
            column: chunk.version::<C>(),
            assets: painter.assets().revision(),
            sampling: painter.sampling(),
        };
        let mut reach = |row: usize| reach_of(drawer.bounds(&things[row], painter));
        culling.find_rows(chunk, version, &mut reach, &scene.limits, &mut runs);

        let columns = Columns {
            entities: chunk.entities(),
            transforms: chunk.column().unwrap_or_default(),
            layers: chunk.column().unwrap_or_default(),
        };
        for mut run in runs.drain(..) {
            while !run.is_empty() {
                let next = run.start..run.end.min(run.start + ROWS_AT_A_TIME);
                let plain = next.start..next.start + columns.count_plain(next.clone(), scene);
                let ask = |row, painter: &mut Painter| drawer.stamp(&things[row], painter);
                let kept = culling.pictures.count_kept(plain.clone(), painter, ask);
                if kept == plain.len() && kept >= LEAST_KEPT_ROWS {
                    let rows = culling.pictures.rows(plain, columns.entities, columns.transforms);
                    painter.paint_kept(rows, columns.layer(next.start, scene));
                    run.start += kept;
                } else {
                    // Where one row is not plain, its neighbours are seldom worth looking at twice.
                    run.start = next.end;
                    paint_rows(drawer, things, next, &columns, scene, painter);
                }
            }
        }
    }
}

/// What one chunk tells of where its things go. A column that it lacks is empty.
struct Columns<'a> {
    entities: &'a [Entity],
    transforms: &'a [Transform],
    layers: &'a [Layer],
}

impl Columns<'_> {
    #[inline(always)]
    fn layer(&self, row: usize, scene: &SceneToPaint) -> Layer {
        let layer = match self.layers.get(row) {
            None if scene.has_layers_outside_chunks => scene.layers.get(self.entities[row]),
            own => own,
        };
        layer.copied().unwrap_or_default()
    }

    /// How many of these rows, from the first on, have one layer, no effects, and are not apart.
    fn count_plain(&self, mut rows: Range<usize>, scene: &SceneToPaint) -> usize {
        if !self.layers.is_empty() || scene.has_layers_outside_chunks {
            let layer = self.layer(rows.start, scene);
            let same = rows.clone().take_while(|&row| self.layer(row, scene) == layer).count();
            rows.end = rows.start + same;
        }
        if scene.is_all_plain {
            return rows.len();
        }
        let is_plain = |&&entity: &&Entity| {
            !scene.placements.is_special(entity) && scene.appearances.get(entity).is_none()
        };
        self.entities[rows].iter().take_while(is_plain).count()
    }
}

fn paint_rows<C>(
    drawer: &mut impl Drawer<C>,
    things: &[C],
    rows: Range<usize>,
    columns: &Columns,
    scene: &SceneToPaint,
    painter: &mut Painter,
) {
    for row in rows {
        let entity = columns.entities[row];
        let appearance = scene.appearances.get(entity);
        if scene.is_apart(entity, appearance) || appearance.is_some_and(|it| !it.is_visible) {
            continue;
        }
        let axes = columns.transforms.get(row).map_or(Axes::IDENTITY, Transform::axes);
        painter.start_thing(entity, axes, columns.layer(row, scene), axes.origin.y);
        painter.paint_with(appearance, |painter| drawer.draw(&things[row], painter));
    }
}

/// One thing with its drawer, whose types are hidden.
trait Drawable {
    fn draw(&mut self, painter: &mut Painter);

    fn bounds(&mut self, painter: &mut Painter) -> Option<Rect>;
}

struct ThingAndDrawer<'a, C, D>(&'a C, &'a mut D);

impl<C, D: Drawer<C>> Drawable for ThingAndDrawer<'_, C, D> {
    fn draw(&mut self, painter: &mut Painter) {
        self.1.draw(self.0, painter);
    }

    fn bounds(&mut self, painter: &mut Painter) -> Option<Rect> {
        self.1.bounds(self.0, painter)
    }
}

fn paint_one(
    entity: Entity,
    thing: &mut dyn Drawable,
    scene: &SceneToPaint,
    painter: &mut Painter,
) {
    let appearance = scene.appearances.get(entity);
    if appearance.is_some_and(|it| !it.is_visible) {
        return;
    }
    let axes = scene.placements.axes(entity);
    let layer = scene.placements.layer(entity, scene.layers.get(entity));
    let height = scene.placements.height(entity);
    let paint_shifted = |shift: Vec2, thing: &mut dyn Drawable, painter: &mut Painter| {
        painter.start_thing(entity, Axes { origin: axes.origin + shift, ..axes }, layer, height);
        painter.paint_with(appearance, |painter| thing.draw(painter));
    };
    let Some(owner) = appearance.and_then(|it| it.parallax) else {
        return paint_shifted(Vec2::ZERO, thing, painter);
    };

    let parallax = scene.world.get::<Parallax>(owner).expect("its appearance came from that");
    let repeats = parallax.repeat_x || parallax.repeat_y;
    let bounds = if repeats { bounds_to_repeat(thing, axes, parallax, painter) } else { None };
    for (place, sight) in painter.sights.iter().enumerate() {
        if !sight.placed.camera.shows(layer) {
            continue;
        }
        painter.paint_for(Some(place));
        let shift = parallax.shift(scene.placements.axes(owner).origin, sight.visible.center());
        let visible = Rect::from_center(sight.visible.center() - shift, sight.visible.size());
        match bounds.map(|bounds| parallax.copies(bounds, visible)) {
            None => paint_shifted(shift, thing, painter),
            Some(Err(message)) => painter.error(message),
            Some(Ok(copies)) => {
                for copy in copies {
                    paint_shifted(shift + copy, thing, painter);
                }
            }
        }
    }
    painter.paint_for(None);
}

/// In the world. A thing that has no bounds is taken to lie within a period of its entity.
fn bounds_to_repeat(
    thing: &mut dyn Drawable,
    axes: Axes,
    parallax: &Parallax,
    painter: &mut Painter,
) -> Option<Rect> {
    match (thing.bounds(painter), parallax.period) {
        // A picture that is still on its way has no size.
        (Some(bounds), _) if bounds.size() == Vec2::ZERO => None,
        (Some(bounds), _) => Some(Rect::around(bounds.corners().map(|corner| axes.apply(corner)))),
        (None, Some(period)) => Some(Rect::from_center(axes.origin, 2.0 * period.abs())),
        (None, None) => {
            painter.error(
                "a `Parallax` repeats something whose size is not known; give it a `period`",
            );
            None
        }
    }
}
