//! Draws scenes into a frame: their components once, and their `#[draw]` functions for each camera.

use std::ops::Range;

use runaway::DrawFunction;
use runaway::prelude::*;

use super::appearance::Appearances;
use super::batch::{LayerInPass, Regularity};
use super::canvas::{Canvas, Mark, Pen};
use super::culling::ChunkCulling;
use super::drawers::{Drawers, Target};
use super::effect::Effect;
use super::entities::SceneToPaint;
use super::frame::{Frame, PassData};
use super::lighting::Lighting;
use super::order::DrawOrder;
use super::painter::{PaintState, Painter};
use super::quad::Limits;
use super::sight::Sight;
use super::thing::Thing;
use crate::assets::{Assets, ShaderUse};
use crate::base::{Color, Rect, Sampling, sort_by_key};
use crate::screen::{ScaleMode, Screen};
use crate::space::{Cameras, Layer, PlacedCamera, Placements, YSorted};

/// A game's choices about how all of it is drawn.
#[derive(Default)]
pub(crate) struct Look {
    /// If it is not set, the scale mode decides.
    pub sampling: Option<Sampling>,
    pub background: Option<Color>,
}

pub(crate) struct FrameBuilder {
    look: Look,
    drawers: Drawers,
    state: PaintState,
    frame: Frame,
    /// Those of the scene that is being drawn.
    appearances: Appearances,
    /// The seconds that the game has run, for shaders.
    time: f64,
}

/// What drawing keeps for one scene from frame to frame.
#[derive(Resource, Default)]
pub(super) struct SceneCaches {
    order: DrawOrder,
    /// For each drawer, what it knows of each chunk.
    culling: Vec<Vec<ChunkCulling>>,
}

/// A scene whose components have been painted and sorted.
struct PaintedScene<'a> {
    sights: &'a [Sight<'a>],
    functions: &'a [DrawFunction],
    order: &'a DrawOrder,
    regularity: Regularity,
    lighting: Option<Lighting>,
    /// Places among the frame's things.
    lights: Range<usize>,
}

/// For quads that are drawn as soon as they are made.
const UNLIT: LayerInPass = LayerInPass { sight: 0, limits: None, is_lit: false };

/// The layer of a function that has no entity.
fn layer_of(function: &DrawFunction) -> Layer {
    Layer(function.layer().unwrap_or(0))
}

impl FrameBuilder {
    pub fn new(look: Look) -> FrameBuilder {
        FrameBuilder {
            look,
            drawers: Drawers::default(),
            state: PaintState::default(),
            frame: Frame::default(),
            appearances: Appearances::default(),
            time: 0.0,
        }
    }

    /// Takes the drawers that plugins have left among the shared resources. A type that has a drawer
    /// keeps it, so a plugin that comes late does not undo the game's choice.
    pub fn take_drawers(&mut self, shared: &mut World) {
        for entry in shared.remove_resource::<Drawers>().unwrap_or_default().0 {
            if self.drawers.get_mut(entry.thing, entry.target).is_none() {
                self.drawers.0.push(entry);
            }
        }
    }

    /// The last frame that was finished.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// `world` has the shared resources.
    pub fn start_frame(&mut self, world: &World, dt: f32) {
        self.frame.clear();
        self.time += f64::from(dt.max(0.0));
        let usual_sampling = match world.resource::<Screen>().scale_mode() {
            ScaleMode::PixelPerfect => Sampling::Pixelated,
            _ => Sampling::Smooth,
        };
        self.state.sampling = self.look.sampling.unwrap_or(usual_sampling);
        let assets = world.resource::<Assets>();
        self.state.pictures.sweep(assets, &mut self.state.textures);
        self.state.materials.start_frame(self.time as f32, assets, &mut self.state.textures);
        for entry in &mut self.drawers.0 {
            entry.drawer.start_frame(assets, &mut self.state.textures);
        }
    }

    pub fn finish_frame(&mut self) {
        self.frame.texture_ops = self.state.textures.take_ops();
        self.frame.texture_bytes = self.state.textures.bytes();
    }

    /// Shows what has been drawn for one window in another, as large as fits.
    pub fn refit(&mut self, drawn_for: UVec2, window: UVec2) {
        if drawn_for == window {
            return;
        }
        let (drawn_for, window) = (drawn_for.as_vec2(), window.as_vec2());
        let scale = Vec2::splat((window / drawn_for).min_element());
        let fit =
            Affine2::from_scale_angle_translation(scale, 0.0, (window - drawn_for * scale) / 2.0);
        for pass in &mut self.frame.passes {
            let [min, max] =
                [pass.area.min(), pass.area.max()].map(|it| fit.transform_point2(it).round());
            pass.area = Rect::from_corners(min, max.max(min + 1.0));
            pass.world_to_window = fit * pass.world_to_window;
        }
    }

    /// Fills the view with the game's background colour, if it has one.
    pub fn draw_background(&mut self, world: &mut World) {
        let screen = world.resource::<Screen>();
        let view = Rect::from_corners(Vec2::ZERO, screen.size());
        let plain = PlacedCamera::plain(screen.size());
        if let Some(color) = self.look.background
            && let Some(sight) = Sight::of(&plain, screen)
        {
            self.start_pass(&sight, world);
            self.fill(view, color);
        }
    }

    /// Draws a scene whose placements and cameras are up to date.
    pub fn draw_scene(&mut self, world: &mut World) {
        let functions = world.draw_functions();
        let cameras = world.resource::<Cameras>().placed.clone();
        let sights: Vec<Sight> =
            cameras.iter().filter_map(|placed| Sight::of(placed, world.resource())).collect();
        let lighting = world.get_resource::<Lighting>().cloned();
        let mut caches = world.remove_resource::<SceneCaches>().unwrap_or_default();
        self.appearances.refresh(world);

        let first_light = self.frame.things.len();
        if lighting.is_some() {
            self.paint_components(Target::LightMap, world, &sights, &mut caches);
        }
        let lights = first_light..self.frame.things.len();
        self.paint_components(Target::Picture, world, &sights, &mut caches);
        let painted = self.frame.things.len();
        self.add_function_calls(world, &functions);
        let are_all_quads = self.frame.things.len() == painted
            && (sights.len() == 1 || self.appearances.entities_with_parallax().next().is_none());
        let regularity = Regularity::of(&self.frame, lights.end, are_all_quads);
        let y_sorted = world.get_resource::<YSorted>().map_or(&[][..], |layers| &layers.0);
        caches.order.sort(&self.frame.things, lights.end, world, y_sorted);

        let (sights, functions, order) = (&sights[..], &functions[..], &caches.order);
        let scene = PaintedScene { sights, functions, order, regularity, lighting, lights };
        for sight in 0..sights.len() {
            self.draw_pass(&scene, sight, world);
        }
        world.insert_resource(caches);
    }

    /// Lets `draw` use the world's canvas, and shows what it drew over the whole view, in design
    /// pixels. If it draws nothing, no pass is added.
    pub fn draw_overlay(&mut self, world: &mut World, draw: impl FnOnce(&mut World)) {
        let plain = PlacedCamera::plain(world.resource::<Screen>().size());
        prepare_canvas(&plain, None, world);
        draw(world);
        if !world.resource::<Canvas>().marks.is_empty()
            && let Some(sight) = Sight::of(&plain, world.resource())
        {
            self.start_pass(&sight, world);
            self.flush_canvas(Entity::DEAD, &sight, UNLIT, world);
        }
    }

    /// Makes the quads of all components, which the cameras share.
    fn paint_components(
        &mut self,
        target: Target,
        world: &mut World,
        sights: &[Sight],
        caches: &mut SceneCaches,
    ) {
        caches.culling.resize_with(self.drawers.0.len(), Vec::new);
        world.with_resource(|world, assets: &mut Assets| {
            let scene = SceneToPaint::new(world, &self.appearances, sights);
            let mut painter = Painter::new(&mut self.state, assets, world, &mut self.frame, sights);
            match target {
                Target::Picture => painter.follow_layers(),
                Target::LightMap => painter.paint_light(),
            }
            for (entry, culling) in self.drawers.0.iter_mut().zip(&mut caches.culling) {
                if entry.target == target {
                    entry.drawer.draw_entities(&scene, culling, &mut painter);
                }
            }
        });
    }

    /// Gives each entity that a `#[draw]` function matches its place in the order.
    fn add_function_calls(&mut self, world: &World, functions: &[DrawFunction]) {
        let placements = world.resource::<Placements>();
        let end = self.frame.quads.len() as u32;
        for (function, place) in functions.iter().zip(0..Thing::NONE) {
            function.for_each_match(world, |entity| {
                if self.appearances.is_visible(entity) {
                    let layer = match function.layer() {
                        Some(layer) => Layer(layer),
                        None => placements.layer(entity, world.get(entity)),
                    };
                    let height = placements.height(entity);
                    let sight = Thing::NONE;
                    let call = Thing { entity, layer, height, end, sight, function: place };
                    self.frame.things.push(call);
                }
            });
        }
    }

    fn draw_pass(&mut self, scene: &PaintedScene, place: usize, world: &mut World) {
        let sight = &scene.sights[place];
        let camera = &sight.placed.camera;
        let limits = Limits::of(sight.visible);
        self.start_pass(sight, world);
        let lighting = scene.lighting.as_ref().filter(|lighting| lighting.lights_any_of(camera));
        if let Some(lighting) = lighting {
            let lights: Vec<u32> = scene.lights.clone().map(|light| light as u32).collect();
            let layer = LayerInPass { sight: place as u16, limits: Some(limits), is_lit: false };
            self.frame.draw_things(&lights, Regularity::UNKNOWN, layer);
            self.frame.finish_light_map(lighting.ambient);
        }
        if camera.background.a > 0.0 {
            let beyond = Rect::from_center(sight.visible.center(), sight.visible.size() * 1.5);
            self.fill(beyond, camera.background);
        }
        let in_pass = |layer: Layer| {
            let cameras = scene.sights.iter().filter(|sight| sight.placed.camera.shows(layer));
            LayerInPass {
                sight: place as u16,
                limits: (cameras.count() > 1).then_some(limits),
                is_lit: lighting.is_some_and(|lighting| lighting.lights(layer, camera)),
            }
        };

        // A function with no entity is drawn on top of the entities of its layer.
        let mut on_top: Vec<&DrawFunction> = (scene.functions.iter())
            .filter(|function| !function.is_per_entity() && camera.shows(layer_of(function)))
            .collect();
        if !on_top.is_sorted_by_key(|function| layer_of(function)) {
            sort_by_key(&mut on_top, |function| layer_of(function));
        }
        let mut on_top = on_top.into_iter().peekable();
        let has_calls = scene.functions.iter().any(DrawFunction::is_per_entity);

        for (layer, mut things) in scene.order.layers().filter(|&(layer, _)| camera.shows(layer)) {
            while let Some(function) = on_top.next_if(|function| layer_of(function) < layer) {
                self.run(function, None, sight, in_pass(layer_of(function)), world);
            }
            let layer = in_pass(layer);
            while has_calls && let Some((before, entity, function)) = self.first_call(things) {
                self.frame.draw_things(&things[..before], scene.regularity, layer);
                self.run(&scene.functions[function], Some(entity), sight, layer, world);
                things = &things[before + 1..];
            }
            self.frame.draw_things(things, scene.regularity, layer);
        }
        for function in on_top {
            self.run(function, None, sight, in_pass(layer_of(function)), world);
        }
    }

    /// How many of these things come before the first call, and that call's entity and function.
    fn first_call(&self, things: &[u32]) -> Option<(usize, Entity, usize)> {
        things.iter().enumerate().find_map(|(before, &place)| {
            let thing = &self.frame.things[place as usize];
            Some((before, thing.entity, thing.function()?))
        })
    }

    fn start_pass(&mut self, sight: &Sight, world: &mut World) {
        let camera = &sight.placed.camera;
        let mut pass = PassData::new(sight.placed, world.resource()).expect("a sight has pixels");
        let built_in = [("time", (self.time as f32).into()), ("size", pass.area.size().into())];
        pass.effect = camera.shader.and_then(|shader| {
            let (assets, reporter) = (world.resource_mut(), &self.state.reporter);
            Effect::new(shader, ShaderUse::Camera, &camera.uniforms, &built_in, assets, reporter)
        });
        self.frame.start_pass(pass);
    }

    fn fill(&mut self, area: Rect, color: Color) {
        let first = self.frame.quads.len();
        self.frame.add_background(area, color);
        self.frame.draw_quads(first..first + 1, UNLIT);
    }

    fn run(
        &mut self,
        function: &DrawFunction,
        entity: Option<Entity>,
        sight: &Sight,
        layer: LayerInPass,
        world: &mut World,
    ) {
        prepare_canvas(sight.placed, entity, world);
        function.run(world, entity);
        self.flush_canvas(entity.unwrap_or(Entity::DEAD), sight, layer, world);
    }

    /// Draws what is on the canvas into the current pass, and empties it.
    fn flush_canvas(
        &mut self,
        entity: Entity,
        sight: &Sight,
        layer: LayerInPass,
        world: &mut World,
    ) {
        if world.resource::<Canvas>().marks.is_empty() {
            return;
        }
        let mut canvas = std::mem::take(world.resource_mut::<Canvas>());
        world.with_resource(|world, assets: &mut Assets| {
            let mut pen = Pen::default();
            for mark in canvas.marks.drain(..) {
                let (place, list, index) = match mark {
                    Mark::Thing { place, list, index } => (place, &canvas.lists[list], index),
                    Mark::Pen(next) => {
                        pen = next;
                        continue;
                    }
                    Mark::Direct(call) => {
                        self.frame.draw_directly(call);
                        continue;
                    }
                };
                let thing = list.get(index);
                let Some(entry) = self.drawers.get_mut(thing.type_id(), Target::Picture) else {
                    self.state.reporter.error(format_args!(
                        "nothing can draw the `{}` on the canvas; add its plugin with \
                         `Game::with`, or a drawer with `Setup::draw`",
                        list.thing_name()
                    ));
                    continue;
                };
                let (first_thing, first) = (self.frame.things.len(), self.frame.quads.len());
                let sights = std::slice::from_ref(sight);
                let mut painter =
                    Painter::new(&mut self.state, assets, world, &mut self.frame, sights);
                painter.start_thing(entity, place.axes(), Layer(0), 0.0);
                if let Some(transform) = pen.transform {
                    painter.set_to_world(transform * painter.to_world());
                }
                let appearance = self.appearances.get(entity);
                painter.brush.opacity = pen.opacity * appearance.map_or(1.0, |it| it.opacity);
                entry.drawer.draw_one(thing, &mut painter);
                painter.end_thing();
                if let Some(area) = pen.clip {
                    self.frame.clip_things(first_thing, area);
                }
                let made = first..self.frame.quads.len();
                self.frame.draw_quads(made, layer);
            }
        });
        canvas.clear();
        *world.resource_mut() = canvas;
    }
}

fn prepare_canvas(placed: &PlacedCamera, entity: Option<Entity>, world: &mut World) {
    let to_world = entity.and_then(|entity| world.resource::<Placements>().get(entity));
    let canvas = world.resource_mut::<Canvas>();
    // Whatever an update drew has no place in the order.
    canvas.clear();
    canvas.camera = placed.entity;
    canvas.view = Some(placed.view);
    canvas.to_world = to_world.unwrap_or_default();
}
