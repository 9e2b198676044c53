//! Draws scenes into a frame: their components once, and their `#[draw]` functions for each camera.

use runaway::DrawFunction;
use runaway::prelude::*;

use super::canvas::{Canvas, Mark};
use super::drawer::Drawers;
use super::effect::Effect;
use super::frame::{Frame, PassData};
use super::order::{DrawOrder, Kind};
use super::painter::{PaintState, Painter, Sight};
use super::quad::Quad;
use crate::assets::Assets;
use crate::base::{Color, Rect, Sampling};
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
    /// The seconds that the game has run, for shaders.
    time: f64,
}

/// The pixels of the window that a camera fills and what it sees there, unless it fills none.
fn sight_of<'a>(placed: &'a PlacedCamera, screen: &Screen) -> Option<Sight<'a>> {
    let visible = PassData::new(placed, screen)?.visible();
    let density = placed.camera.zoom.abs() * (screen.area().size() / screen.size()).max_element();
    Some(Sight { placed, visible, density })
}

/// The layer of a function that has no entity.
fn layer_of(function: &DrawFunction) -> Layer {
    Layer(function.layer().unwrap_or(0))
}

impl FrameBuilder {
    /// Takes the drawers that plugins have left among the shared resources.
    pub fn new(look: Look, shared: &mut World) -> FrameBuilder {
        FrameBuilder {
            look,
            drawers: shared.remove_resource().unwrap_or_default(),
            state: PaintState::default(),
            frame: Frame::default(),
            time: 0.0,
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
        for drawer in self.drawers.iter_mut() {
            drawer.start_frame(assets, &mut self.state.textures);
        }
    }

    pub fn finish_frame(&mut self) {
        self.frame.texture_ops = self.state.textures.take_ops();
        self.frame.texture_bytes = self.state.textures.bytes();
    }

    /// Fills the view with the game's background colour, if it has one.
    pub fn draw_background(&mut self, world: &mut World) {
        let screen = world.resource::<Screen>();
        let view = Rect::from_corners(Vec2::ZERO, screen.size());
        let plain = PlacedCamera::plain(screen.size());
        if let Some(color) = self.look.background
            && let Some(sight) = sight_of(&plain, screen)
        {
            self.start_pass(&sight, world);
            self.fill(view, color, &sight);
        }
    }

    /// Draws a scene whose placements and cameras are up to date.
    pub fn draw_scene(&mut self, world: &mut World) {
        let functions = world.draw_functions();
        let cameras = world.resource::<Cameras>().placed.clone();
        let sights: Vec<Sight> =
            cameras.iter().filter_map(|placed| sight_of(placed, world.resource())).collect();
        let mut order = world.remove_resource::<DrawOrder>().unwrap_or_default();
        order.start_frame(self.frame.quads.len());
        self.paint_components(world, &sights, &mut order);
        add_function_calls(world, &functions, &mut order, self.frame.quads.len());
        let y_sorted = world.get_resource::<YSorted>().map_or(&[][..], |layers| &layers.0);
        order.sort(world, world.resource(), y_sorted);
        for sight in &sights {
            self.draw_pass(sight, &order, &functions, world);
        }
        world.insert_resource(order);
    }

    /// Lets `draw` use the world's canvas, and shows what it drew over the whole view, in design
    /// pixels. If it draws nothing, no pass is added.
    pub fn draw_overlay(&mut self, world: &mut World, draw: impl FnOnce(&mut World)) {
        let plain = PlacedCamera::plain(world.resource::<Screen>().size());
        prepare_canvas(&plain, world);
        draw(world);
        if !world.resource::<Canvas>().marks.is_empty()
            && let Some(sight) = sight_of(&plain, world.resource())
        {
            self.start_pass(&sight, world);
            self.flush_canvas(Entity::DEAD, &sight, world);
        }
    }

    /// Makes the quads of all components, which the cameras share.
    fn paint_components(&mut self, world: &mut World, sights: &[Sight], order: &mut DrawOrder) {
        world.with_resource(|world, assets: &mut Assets| {
            for (place, drawer) in self.drawers.iter_mut().enumerate() {
                let painter = Painter::new(&mut self.state, assets, &mut self.frame.quads, sights);
                drawer.draw_entities(world, painter, order, Kind::of_drawer(place));
            }
        });
    }

    fn draw_pass(
        &mut self,
        sight: &Sight,
        order: &DrawOrder,
        functions: &[DrawFunction],
        world: &mut World,
    ) {
        let camera = &sight.placed.camera;
        self.start_pass(sight, world);
        self.frame.cull(order.first_quad(), sight.visible);

        // A function with no entity is drawn on top of the entities of its layer.
        let mut on_top: Vec<&DrawFunction> = functions
            .iter()
            .filter(|function| !function.is_per_entity() && camera.shows(layer_of(function)))
            .collect();
        on_top.sort_by_key(|function| layer_of(function));
        let mut on_top = on_top.into_iter().peekable();

        for (layer, items) in order.layers().filter(|&(layer, _)| camera.shows(layer)) {
            while let Some(function) = on_top.next_if(|function| layer_of(function) < layer) {
                self.run(function, None, sight, world);
            }
            for run in items.split_inclusive(|&item| order.is_function_call(item)) {
                self.frame.draw(run.iter().flat_map(|&item| order.quads(item)));
                let last = order.item(run[run.len() - 1]);
                if let Some(place) = last.kind.function() {
                    self.run(&functions[place], Some(last.entity), sight, world);
                }
            }
        }
        for function in on_top {
            self.run(function, None, sight, world);
        }
    }

    fn start_pass(&mut self, sight: &Sight, world: &mut World) {
        let camera = &sight.placed.camera;
        let Some(mut pass) = PassData::new(sight.placed, world.resource()) else { return };
        let (size, time) = (pass.area.size(), self.time as f32);
        pass.effect = Effect::of(camera, size, time, world.resource_mut(), &self.state.reporter);
        self.frame.start_pass(pass);
        if camera.background.a > 0.0 {
            let beyond = Rect::from_center(sight.visible.center(), sight.visible.size() * 1.5);
            self.fill(beyond, camera.background, sight);
        }
    }

    fn fill(&mut self, area: Rect, color: Color, sight: &Sight) {
        let first = self.frame.quads.len();
        self.frame.quads.push(Quad::plain(Entity::DEAD, area.corners(), color));
        self.frame.draw_from(first, sight.visible);
    }

    fn run(
        &mut self,
        function: &DrawFunction,
        entity: Option<Entity>,
        sight: &Sight,
        world: &mut World,
    ) {
        prepare_canvas(sight.placed, world);
        function.run(world, entity);
        self.flush_canvas(entity.unwrap_or(Entity::DEAD), sight, world);
    }

    /// Draws what is on the canvas into the current pass, and empties it.
    fn flush_canvas(&mut self, entity: Entity, sight: &Sight, world: &mut World) {
        let mut canvas = std::mem::take(world.resource_mut::<Canvas>());
        let assets = world.resource_mut::<Assets>();
        for mark in canvas.marks.drain(..) {
            let (place, list, index) = match mark {
                Mark::Thing { place, list, index } => (place, &canvas.lists[list], index),
                Mark::Direct(call) => {
                    self.frame.draw_directly(call);
                    continue;
                }
            };
            let thing = list.get(index);
            let Some(drawer) = self.drawers.get_mut(thing.type_id()) else {
                self.state.reporter.error(format_args!(
                    "nothing can draw the `{}` on the canvas; add its plugin with `Game::with`, or \
                     a drawer with `Setup::draw`",
                    list.thing_name()
                ));
                continue;
            };
            let first = self.frame.quads.len();
            let sights = std::slice::from_ref(sight);
            let mut painter = Painter::new(&mut self.state, assets, &mut self.frame.quads, sights);
            painter.turn_to(entity, place.axes(), None);
            drawer.draw_one(thing, &mut painter);
            self.frame.draw_from(first, sight.visible);
        }
        canvas.clear();
        *world.resource_mut() = canvas;
    }
}

/// Gives each entity that a `#[draw]` function matches its place in the order. They have no quads yet.
fn add_function_calls(
    world: &World,
    functions: &[DrawFunction],
    order: &mut DrawOrder,
    quad_count: usize,
) {
    let placements = world.resource::<Placements>();
    order.start_function_calls();
    for (place, function) in functions.iter().enumerate() {
        function.for_each_match(world, |entity| {
            let layer = match function.layer() {
                Some(layer) => Layer(layer),
                None => placements.layer(entity, world.get(entity)),
            };
            order.add(entity, layer, Kind::of_function(place), quad_count);
        });
    }
}

fn prepare_canvas(placed: &PlacedCamera, world: &mut World) {
    let canvas = world.resource_mut::<Canvas>();
    // Whatever an update drew has no place in the order.
    canvas.clear();
    canvas.camera = placed.entity;
    canvas.view = Some(placed.view);
}
