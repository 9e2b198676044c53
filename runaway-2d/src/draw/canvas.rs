//! What `#[draw]` functions draw on. It only records, so it works without a window.

use std::sync::Mutex;

use runaway::prelude::*;

use super::frame::Direct;
use crate::{CameraView, Color, Shape, Sprite, Text, Transform};

pub(super) enum Mark {
    Shape(Shape),
    Sprite(Sprite),
    Text(Text),
    Direct(Direct),
}

/// What a `#[draw]` function draws on, in the world's coordinates.
///
/// ```
/// # use runaway::prelude::*;
/// #[derive(Component)]
/// struct Health(f32);
///
/// #[draw]
/// fn health_bar(canvas: &mut Canvas, transform: &Transform, health: &Health) {
///     canvas.rect(transform.position - vec2(0.0, 30.0), vec2(40.0 * health.0, 4.0), Color::RED);
/// }
///
/// let mut canvas = Canvas::default();
/// health_bar(&mut canvas, &Transform::default(), &Health(0.5));
/// assert_eq!(canvas.shapes().next().unwrap().1, &Shape::rect(20.0, 4.0, Color::RED));
/// ```
#[derive(Resource, Default)]
pub struct Canvas {
    pub(super) marks: Vec<(Transform, Mark)>,
    pub(super) camera: Option<Entity>,
    pub(super) view: Option<CameraView>,
}

impl Canvas {
    /// The camera that is being drawn, or `None` for the one that a scene without any gets.
    pub fn camera(&self) -> Option<Entity> {
        self.camera
    }

    /// What that camera shows. It is `None` outside drawing, as in a unit test.
    pub fn view(&self) -> Option<CameraView> {
        self.view
    }

    /// Draws a filled rectangle.
    pub fn rect(&mut self, center: Vec2, size: Vec2, color: Color) {
        self.shape(center, Shape::rect(size.x, size.y, color));
    }

    /// Draws a filled circle.
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) {
        self.shape(center, Shape::circle(radius, color));
    }

    /// Draws a line.
    pub fn line(&mut self, from: Vec2, to: Vec2, thickness: f32, color: Color) {
        self.shape(Vec2::ZERO, Shape::line(from, to, thickness, color));
    }

    /// Draws any shape, such as an outline, at a `Vec2` or a [`Transform`].
    pub fn shape(&mut self, place: impl Into<Transform>, shape: Shape) {
        self.marks.push((place.into(), Mark::Shape(shape)));
    }

    /// Draws a sprite at a `Vec2` or a [`Transform`].
    pub fn sprite(&mut self, place: impl Into<Transform>, sprite: Sprite) {
        self.marks.push((place.into(), Mark::Sprite(sprite)));
    }

    /// Draws a [`Text`], or a string in the default style, at a `Vec2` or a [`Transform`].
    pub fn text(&mut self, place: impl Into<Transform>, text: impl Into<Text>) {
        self.marks.push((place.into(), Mark::Text(text.into())));
    }

    /// Calls macroquad directly, at this place in the order, with its camera set to the world's
    /// coordinates. Without a window the closure is dropped.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// use runaway::macroquad::{color::GOLD, shapes::draw_poly};
    ///
    /// #[draw]
    /// fn badge(canvas: &mut Canvas) {
    ///     canvas.macroquad(|| draw_poly(100.0, 100.0, 6, 40.0, 0.0, GOLD));
    /// }
    /// ```
    pub fn macroquad(&mut self, draw: impl FnOnce() + Send + 'static) {
        self.marks.push((Transform::IDENTITY, Mark::Direct(Mutex::new(Some(Box::new(draw))))));
    }

    /// The shapes drawn so far, for a unit test.
    pub fn shapes(&self) -> impl Iterator<Item = (Transform, &Shape)> {
        self.marks.iter().filter_map(|(at, mark)| {
            if let Mark::Shape(it) = mark { Some((*at, it)) } else { None }
        })
    }

    /// The sprites drawn so far, for a unit test.
    pub fn sprites(&self) -> impl Iterator<Item = (Transform, &Sprite)> {
        self.marks.iter().filter_map(|(at, mark)| {
            if let Mark::Sprite(it) = mark { Some((*at, it)) } else { None }
        })
    }

    /// The texts drawn so far, for a unit test.
    pub fn texts(&self) -> impl Iterator<Item = (Transform, &Text)> {
        self.marks
            .iter()
            .filter_map(|(at, mark)| if let Mark::Text(it) = mark { Some((*at, it)) } else { None })
    }
}
