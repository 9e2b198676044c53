//! Draws a scene into a frame: its components once, and its `#[draw]` functions for each camera.

use runaway::DrawFunction;
use runaway::prelude::*;

use super::brush::{Brush, Stroke};
use super::canvas::Mark;
use super::effect::Effect;
use super::frame::Frame;
use super::order::{DrawOrder, Kind};
use crate::camera::Shot;
use crate::transform::Axes;
use crate::{
    Assets, Cameras, Canvas, Layer, Placements, Rect, Sampling, Screen, Shape, Sprite, Text,
    YSorted,
};

#[derive(Default)]
pub(crate) struct Painter {
    brush: Brush,
    pub frame: Frame,
    /// The seconds that the game has run, for shaders.
    pub time: f64,
}

/// One camera while it is being drawn.
struct Target<'a> {
    shot: &'a Shot,
    visible: Rect,
    density: f32,
}

/// How many pixels of the window one unit of a camera's world covers.
fn density(shot: &Shot, screen: &Screen) -> f32 {
    shot.camera.zoom.abs() * (screen.area().size() / screen.size()).max_element()
}

impl Painter {
    pub fn start_frame(&mut self, assets: &Assets, sampling: Sampling) {
        self.frame.clear();
        self.brush.sampling = sampling;
        self.brush.sweep(assets);
    }

    pub fn finish_frame(&mut self) {
        self.frame.texture_ops = std::mem::take(&mut self.brush.textures.ops);
        self.frame.texture_bytes = self.brush.textures.bytes();
    }

    /// The scene's placements and cameras are up to date.
    pub fn scene(&mut self, world: &mut World, order: &mut DrawOrder) {
        let functions = world.draw_functions();
        let first_quad = self.frame.quads.len();
        let shots = world.resource::<Cameras>().shots.clone();
        let first_call = world
            .with_resource(|world, assets| self.extract(world, assets, &shots, &functions, order));

        let mut on_top: Vec<_> =
            functions.iter().filter(|function| !function.is_per_entity()).collect();
        let layer_of = |function: &DrawFunction| Layer(function.layer().unwrap_or(0));
        on_top.sort_by_key(|function| layer_of(function));
        for shot in &shots {
            let Some(target) = self.start_pass(shot, world) else { continue };
            let mut on_top =
                on_top.iter().filter(|function| shot.camera.shows(layer_of(function))).peekable();
            self.frame.cull(first_quad, target.visible);
            for (layer, items) in order.layers().filter(|&(layer, _)| shot.camera.shows(layer)) {
                while let Some(function) = on_top.next_if(|function| layer_of(function) < layer) {
                    self.run(function, None, &target, world);
                }
                // The items of functions were added last.
                for run in items.split_inclusive(|&item| item >= first_call) {
                    self.frame.draw(run.iter().flat_map(|&item| order.quads(item)));
                    let last = order.item(run[run.len() - 1]);
                    if let Some(place) = last.kind.function() {
                        self.run(&functions[place], Some(last.entity), &target, world);
                    }
                }
            }
            on_top.for_each(|function| self.run(function, None, &target, world));
        }
    }

    /// Adds a pass over the whole view, in design pixels, with what `draw` draws.
    pub fn overlay(&mut self, world: &mut World, draw: impl FnOnce(&World, &mut Canvas)) {
        let shot = Shot::plain(world.resource::<Screen>().size());
        if let Some(target) = self.start_pass(&shot, world) {
            world.resource_mut::<Canvas>().marks.clear();
            world.with_resource(|world, canvas| draw(world, canvas));
            self.flush_canvas(Entity::DEAD, &target, world);
        }
    }

    /// Gives the place of the first item that is a call of a function.
    fn extract(
        &mut self,
        world: &World,
        assets: &mut Assets,
        shots: &[Shot],
        functions: &[DrawFunction],
        order: &mut DrawOrder,
    ) -> u32 {
        let (placements, screen) = (world.resource::<Placements>(), world.resource::<Screen>());
        let (brush, quads) = (&mut self.brush, &mut self.frame.quads);
        let stroke = |entity| Stroke { entity, to_world: placements.axes(entity) };
        // Cameras share the quads, so the one that looks closest sets the detail.
        let detail = |layer| {
            let showing = shots.iter().filter(|shot| shot.camera.shows(layer));
            showing.map(|shot| density(shot, screen)).fold(0.0, f32::max)
        };

        order.start_frame(quads.len());
        world.view::<(Entity, &Shape, Option<&Layer>)>().iter().for_each(
            |(entity, shape, layer)| {
                let layer = placements.layer(entity, layer);
                Brush::shape(shape, stroke(entity), detail(layer), quads);
                order.add(entity, layer, Kind::SHAPE, quads.len());
            },
        );
        world.view::<(Entity, &Sprite, Option<&Layer>)>().iter().for_each(
            |(entity, sprite, layer)| {
                let layer = placements.layer(entity, layer);
                brush.sprite(sprite, stroke(entity), assets, quads);
                order.add(entity, layer, Kind::SPRITE, quads.len());
            },
        );
        world.view::<(Entity, &Text, Option<&Layer>)>().iter().for_each(|(entity, text, layer)| {
            let layer = placements.layer(entity, layer);
            brush.text(text, stroke(entity), detail(layer), assets, quads);
            order.add(entity, layer, Kind::TEXT, quads.len());
        });
        let first_call = order.len();
        for (place, function) in functions.iter().enumerate() {
            function.for_each_match(world, |entity| {
                let layer = function
                    .layer()
                    .map_or_else(|| placements.layer(entity, world.get(entity)), Layer);
                order.add(entity, layer, Kind::of_function(place), quads.len());
            });
        }
        let y_sorted = world.get_resource::<YSorted>().map_or(&[][..], |layers| &layers.0);
        order.sort(world, placements, y_sorted);
        first_call
    }

    fn start_pass<'a>(&mut self, shot: &'a Shot, world: &mut World) -> Option<Target<'a>> {
        let screen = world.resource::<Screen>();
        let visible = self.frame.start_pass(shot, screen)?;
        let target = Target { shot, visible, density: density(shot, screen) };
        if let Some(pass) = self.frame.passes.last_mut() {
            let (size, time) = (pass.area.size(), self.time as f32);
            pass.effect =
                Effect::of(&shot.camera, size, time, world.resource_mut(), &self.brush.reporter);
        }
        if shot.camera.background.a > 0.0 {
            let stroke = Stroke { entity: Entity::DEAD, to_world: Axes::IDENTITY };
            let beyond = Rect::from_center(visible.center(), visible.size() * 1.5);
            let first = self.frame.quads.len();
            self.frame.quads.push(stroke.plain(beyond.corners(), shot.camera.background));
            self.frame.draw_from(first, visible);
        }
        Some(target)
    }

    fn run(
        &mut self,
        function: &DrawFunction,
        entity: Option<Entity>,
        target: &Target,
        world: &mut World,
    ) {
        let canvas = world.resource_mut::<Canvas>();
        // Whatever an update drew has no place in the order.
        canvas.marks.clear();
        (canvas.camera, canvas.view) = (target.shot.entity, Some(target.shot.view));
        function.run(world, entity);
        self.flush_canvas(entity.unwrap_or(Entity::DEAD), target, world);
    }

    fn flush_canvas(&mut self, entity: Entity, target: &Target, world: &mut World) {
        let mut marks = std::mem::take(&mut world.resource_mut::<Canvas>().marks);
        let assets = world.resource_mut::<Assets>();
        for (transform, mark) in marks.drain(..) {
            let (stroke, quads) =
                (Stroke { entity, to_world: transform.axes() }, &mut self.frame.quads);
            let first = quads.len();
            match mark {
                Mark::Shape(shape) => Brush::shape(&shape, stroke, target.density, quads),
                Mark::Sprite(sprite) => self.brush.sprite(&sprite, stroke, assets, quads),
                Mark::Text(text) => self.brush.text(&text, stroke, target.density, assets, quads),
                Mark::Direct(call) => self.frame.draw_directly(call),
            }
            self.frame.draw_from(first, target.visible);
        }
        world.resource_mut::<Canvas>().marks = marks;
    }
}
