//! What `#[draw]` functions draw on. It only records, so it works without a window.

use std::any::{Any, type_name};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Mutex;

use runaway::prelude::*;

use super::batch::DirectCall;
use crate::base::Rect;
use crate::space::{CameraView, Transform};

/// One call on the canvas.
pub(super) enum Mark {
    /// The thing is at `index` in one of the canvas's lists.
    Thing {
        place: Transform,
        list: usize,
        index: usize,
    },
    Direct(DirectCall),
    /// The things that follow are drawn with this.
    Pen(Pen),
}

/// What the canvas's `set_` calls have set.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pen {
    pub transform: Option<Affine2>,
    pub opacity: f32,
    pub clip: Option<Rect>,
}

impl Default for Pen {
    fn default() -> Pen {
        Pen { transform: None, opacity: 1.0, clip: None }
    }
}

/// The things of one type that are on the canvas. Keeping them by type saves a box for each.
pub(super) trait ThingList: Any + Send + Sync {
    fn get(&self, index: usize) -> &dyn Any;

    fn clear(&mut self);

    fn thing_name(&self) -> &'static str;
}

impl<C: Component> ThingList for Vec<C> {
    fn get(&self, index: usize) -> &dyn Any {
        &self[index]
    }

    fn clear(&mut self) {
        Vec::clear(self);
    }

    fn thing_name(&self) -> &'static str {
        type_name::<C>()
    }
}

/// What a `#[draw]` function draws on, in the world's coordinates.
///
/// ```
/// # use runaway::prelude::*;
/// #[derive(Component)]
/// struct Health(f32);
///
/// #[draw]
/// fn health_bar(canvas: &mut Canvas, health: &Health) {
///     canvas.rect(canvas.position() - vec2(0.0, 30.0), vec2(40.0 * health.0, 4.0), Color::RED);
/// }
///
/// let mut canvas = Canvas::default();
/// health_bar(&mut canvas, &Health(0.5));
/// assert_eq!(canvas.shapes().next().unwrap().1, &Shape::rect(20.0, 4.0, Color::RED));
/// ```
#[derive(Resource, Default)]
#[doc(alias = "Gizmos", alias = "immediate")]
pub struct Canvas {
    pub(super) marks: Vec<Mark>,
    pub(super) lists: Vec<Box<dyn ThingList>>,
    pub(super) camera: Option<Entity>,
    pub(super) view: Option<CameraView>,
    /// From the coordinates of the entity that is being drawn to the world's.
    pub(super) to_world: Affine2,
    pen: Pen,
}

// A thing is in its list before its mark is made, so a panic leaves a canvas whole.
impl UnwindSafe for Canvas {}
impl RefUnwindSafe for Canvas {}

impl Canvas {
    /// The camera that is being drawn, or `None` for the one that a scene without any gets.
    pub fn camera(&self) -> Option<Entity> {
        self.camera
    }

    /// What that camera shows. It is `None` outside drawing, as in a unit test.
    pub fn view(&self) -> Option<CameraView> {
        self.view
    }

    /// Where the entity of this call is drawn in the world, with its parents and
    /// [`Smooth`](crate::Smooth) applied. Unlike its [`Transform`], this keeps pace with its sprite.
    ///
    /// It is the origin for a function with no entity, and in a unit test.
    #[doc(alias = "global_position")]
    pub fn position(&self) -> Vec2 {
        self.to_world.translation
    }

    /// Like [`position`](Canvas::position), with the entity's rotation and scale, to draw something
    /// that turns with it. A transform cannot hold a slant, which a stretched parent can give.
    pub fn place(&self) -> Transform {
        let (x_axis, y_axis) = (self.to_world.matrix2.x_axis, self.to_world.matrix2.y_axis);
        // A mirrored entity is taken to be flipped left to right, as most are.
        let right = if x_axis.perp_dot(y_axis) < 0.0 { -x_axis } else { x_axis };
        let direction = right.normalize_or(Vec2::X);
        let scale = vec2(x_axis.dot(direction), direction.perp_dot(y_axis));
        Transform { position: self.position(), rotation: direction.to_angle(), scale }
    }

    /// Draws any component that can be drawn, at a `Vec2` or a [`Transform`]: a sprite, a shape, a
    /// text, or one that a [plugin](crate::plugins::Setup::draw) has added.
    pub fn draw<C: Component>(&mut self, place: impl Into<Transform>, thing: C) {
        let place = place.into();
        let list = self.list_of::<C>().unwrap_or_else(|| {
            self.lists.push(Box::new(Vec::<C>::new()));
            self.lists.len() - 1
        });
        let things: &mut dyn Any = &mut *self.lists[list];
        let things: &mut Vec<C> = things.downcast_mut().expect("the list was found by its type");
        things.push(thing);
        self.marks.push(Mark::Thing { place, list, index: things.len() - 1 });
    }

    /// Cuts off whatever is drawn from now on at the edges of a rectangle, or with `None` no longer does.
    /// It costs no draw call. Like the other settings, it lasts until the `#[draw]` function returns.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// #[draw]
    /// fn half_moon(canvas: &mut Canvas) {
    ///     canvas.set_clip(Some(Rect::new(0.0, 0.0, 100.0, 200.0)));
    ///     canvas.circle(vec2(100.0, 100.0), 40.0, Color::WHITE);
    /// }
    /// ```
    #[doc(alias = "scissor", alias = "mask")]
    pub fn set_clip(&mut self, area: Option<Rect>) {
        self.set_pen(Pen { clip: area, ..self.pen });
    }

    /// Multiplies the opacity of whatever is drawn from now on.
    pub fn set_opacity(&mut self, opacity: f32) {
        self.set_pen(Pen { opacity: opacity.clamp(0.0, 1.0), ..self.pen });
    }

    /// Moves, turns or scales whatever is drawn from now on. The [clip](Canvas::set_clip) stays where it is.
    pub fn set_transform(&mut self, transform: Affine2) {
        let transform = (transform != Affine2::IDENTITY).then_some(transform);
        self.set_pen(Pen { transform, ..self.pen });
    }

    fn set_pen(&mut self, pen: Pen) {
        if self.pen != pen {
            self.pen = pen;
            self.marks.push(Mark::Pen(pen));
        }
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
        self.marks.push(Mark::Direct(Mutex::new(Some(Box::new(draw)))));
    }

    /// The things of one type that have been drawn so far, for a unit test.
    pub fn drawn<C: Component>(&self) -> impl Iterator<Item = (Transform, &C)> {
        self.marks.iter().filter_map(|mark| match *mark {
            Mark::Thing { place, list, index } => {
                Some((place, self.lists[list].get(index).downcast_ref()?))
            }
            Mark::Direct(_) | Mark::Pen(_) => None,
        })
    }

    fn list_of<C: Component>(&self) -> Option<usize> {
        self.lists.iter().position(|list| (&**list as &dyn Any).is::<Vec<C>>())
    }

    pub(super) fn clear(&mut self) {
        self.marks.clear();
        self.pen = Pen::default();
        for list in &mut self.lists {
            list.clear();
        }
    }
}
