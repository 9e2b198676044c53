//! The canvas's short names for drawing the built-in components, which `render` does not know.

use runaway::prelude::*;

use crate::base::Color;
use crate::features::shape::Shape;
use crate::features::sprite::Sprite;
use crate::features::text::Text;
use crate::render::Canvas;
use crate::space::Transform;

impl Canvas {
    /// Draws a filled rectangle.
    pub fn rect(&mut self, center: Vec2, size: Vec2, color: Color) {
        self.draw(center, Shape::rect(size.x, size.y, color));
    }

    /// Draws a filled circle.
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) {
        self.draw(center, Shape::circle(radius, color));
    }

    /// Draws a line.
    pub fn line(&mut self, from: Vec2, to: Vec2, thickness: f32, color: Color) {
        self.draw(Vec2::ZERO, Shape::line(from, to, thickness, color));
    }

    /// Draws any shape, such as an outline, at a `Vec2` or a [`Transform`].
    pub fn shape(&mut self, place: impl Into<Transform>, shape: Shape) {
        self.draw(place, shape);
    }

    /// Draws a sprite at a `Vec2` or a [`Transform`].
    pub fn sprite(&mut self, place: impl Into<Transform>, sprite: Sprite) {
        self.draw(place, sprite);
    }

    /// Draws a [`Text`], or a string in the default style, at a `Vec2` or a [`Transform`].
    pub fn text(&mut self, place: impl Into<Transform>, text: impl Into<Text>) {
        self.draw::<Text>(place, text.into());
    }

    /// The shapes drawn so far, for a unit test.
    pub fn shapes(&self) -> impl Iterator<Item = (Transform, &Shape)> {
        self.drawn()
    }

    /// The sprites drawn so far, for a unit test.
    pub fn sprites(&self) -> impl Iterator<Item = (Transform, &Sprite)> {
        self.drawn()
    }

    /// The texts drawn so far, for a unit test.
    pub fn texts(&self) -> impl Iterator<Item = (Transform, &Text)> {
        self.drawn()
    }
}
