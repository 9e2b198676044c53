//! Chooses an entity with the pointer, and marks the chosen one.

use runaway::prelude::*;

use crate::app::engine::Engine;
use crate::base::{Color, Rect};
use crate::features::shape::Shape;
use crate::features::ui::Ui;
use crate::input::{Button, InputEvent, MouseButton};
use crate::render::{Canvas, DrawnQuad};
use crate::screen::Screen;
use crate::space::{Cameras, Placements};

/// An entity that draws nothing counts as a square of this share of the view's height.
const UNSEEN_SIZE: f32 = 0.03;

#[derive(Default)]
pub(super) struct Picking {
    /// Whether the next click picks, although the game is playing.
    pub is_on: bool,
    click: Option<Vec2>,
}

impl Picking {
    pub fn takes(&mut self, event: InputEvent, pointer: Vec2) -> bool {
        match event {
            InputEvent::Pressed(Button::Mouse(MouseButton::Left)) => self.click = Some(pointer),
            InputEvent::TouchStarted(_, point) => self.click = Some(point),
            _ => return false,
        }
        self.is_on = false;
        true
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if self.is_on {
            ui.color(ui.theme().accent);
        }
        ui.tooltip("Then click an entity. While paused, any click picks");
        self.is_on ^= ui.button("Pick").clicked();
    }

    /// The topmost entity under the click, or the one behind `selected` if that is there too.
    pub fn pick(&mut self, selected: Option<Entity>, engine: &Engine) -> Option<Entity> {
        let (point, world) = (self.click.take()?, engine.world());
        let passes = engine.top_passes().filter(|pass| pass.view().viewport().contains(point));
        let quads = passes.flat_map(|pass| pass.quads()).filter(|quad| covers(quad, point));
        let mut under: Vec<Entity> =
            quads.filter_map(|quad| quad.entity).filter(|&it| world.contains(it)).collect();
        under.reverse();
        under.extend(
            world
                .entities()
                .into_iter()
                .filter(|&it| square_of(it, world).is_some_and(|it| it.contains(point))),
        );
        let mut seen = crate::base::Set::default();
        under.retain(|&entity| seen.insert(entity));
        let next =
            under.iter().position(|&entity| Some(entity) == selected).map_or(0, |place| place + 1);
        under.get(next).or(under.first()).copied()
    }
}

fn covers(quad: &DrawnQuad, point: Vec2) -> bool {
    let corners = quad.corners;
    let sides =
        [0, 1, 2, 3].map(|it| (corners[(it + 1) % 4] - corners[it]).perp_dot(point - corners[it]));
    quad.bounds().contains(point)
        && (sides.iter().all(|&it| it >= 0.0) || sides.iter().all(|&it| it <= 0.0))
}

fn square_of(entity: Entity, world: &World) -> Option<Rect> {
    let position = world.resource::<Placements>().position(entity)?;
    let center = world.resource::<Cameras>().main()?.world_to_screen(position);
    Some(Rect::from_center(center, Vec2::splat(world.resource::<Screen>().size().y * UNSEEN_SIZE)))
}

/// What the entity covers in the first camera that shows it, in design pixels.
pub(super) fn outline_of(entity: Entity, engine: &Engine) -> Option<Rect> {
    let world = engine.world();
    let enclose = |a: Rect, b: Rect| Rect::from_corners(a.min().min(b.min()), a.max().max(b.max()));
    let drawn = engine.top_passes().find_map(|pass| {
        pass.quads()
            .filter(|quad| quad.entity == Some(entity))
            .map(|quad| quad.bounds())
            .reduce(enclose)
    });
    drawn.or_else(|| square_of(entity, world)).filter(|_| world.contains(entity))
}

pub(super) fn draw_outline(outline: Option<Rect>, world: &mut World) {
    let Some(area) = outline else { return };
    let screen = world.resource::<Screen>();
    let pixel = screen.size().y / screen.area().h * screen.dpi_scale();
    for (color, extra, thickness) in [(Color::BLACK, 8.0, 4.0), (Color::YELLOW, 6.0, 2.0)] {
        let size = area.size() + extra * pixel;
        let frame = Shape::rect(size.x, size.y, color).outline(thickness * pixel);
        world.resource_mut::<Canvas>().draw(area.center(), frame);
    }
}
