//! The table of what can be drawn: for each type, the drawer that turns it into quads.

use std::any::{Any, TypeId};
use std::marker::PhantomData;

use runaway::prelude::*;

use super::order::{DrawOrder, Kind};
use super::painter::Painter;
use super::textures::Textures;
use crate::assets::Assets;
use crate::plugin::Setup;
use crate::space::{Layer, Placements};

/// Turns each `C` into quads. Any function that takes `&C` and `&mut Painter` is one. Implement the
/// trait for a struct to keep something from frame to frame, such as a cache.
///
/// One drawer serves all scenes. See [`Painter`] for an example, and [`Setup::draw`] to add one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot draw `{C}`",
    label = "a drawer is a function that takes `&{C}` and `&mut Painter`, or a type that implements `Drawer`"
)]
#[doc(alias = "Renderer", alias = "CanvasItem")]
pub trait Drawer<C>: Send + Sync + 'static {
    /// Gives the painter the quads of one thing.
    fn draw(&mut self, thing: &C, painter: &mut Painter);

    /// Runs before anything is drawn in a frame. This is the time to drop what is out of date, since
    /// no quad refers to a texture yet.
    #[expect(unused_variables, reason = "the names are for the documentation")]
    fn start_frame(&mut self, assets: &Assets, textures: &mut Textures) {}
}

impl<C, F: FnMut(&C, &mut Painter) + Send + Sync + 'static> Drawer<C> for F {
    #[inline(always)]
    fn draw(&mut self, thing: &C, painter: &mut Painter) {
        self(thing, painter);
    }
}

/// A drawer whose type is hidden. It is called once for all entities, so the loop is inlined.
pub(super) trait AnyDrawer: Send + Sync {
    fn start_frame(&mut self, assets: &Assets, textures: &mut Textures);

    /// Draws the component of each active entity, and notes whose the quads are.
    fn draw_entities(&mut self, world: &World, painter: Painter, order: &mut DrawOrder, kind: Kind);

    /// Draws one thing, which has the drawer's type.
    fn draw_one(&mut self, thing: &dyn Any, painter: &mut Painter);
}

struct DrawerOf<C, D>(D, PhantomData<fn(&C)>);

impl<C: Component, D: Drawer<C>> AnyDrawer for DrawerOf<C, D> {
    fn start_frame(&mut self, assets: &Assets, textures: &mut Textures) {
        self.0.start_frame(assets, textures);
    }

    fn draw_entities(
        &mut self,
        world: &World,
        mut painter: Painter,
        order: &mut DrawOrder,
        kind: Kind,
    ) {
        let placements = world.resource::<Placements>();
        // `for_each` runs over whole columns, which is faster here than a `for` loop.
        world.view::<(Entity, &C, Option<&Layer>)>().iter().for_each(|(entity, thing, layer)| {
            let layer = placements.layer(entity, layer);
            painter.turn_to(entity, placements.axes(entity), Some(layer));
            self.0.draw(thing, &mut painter);
            order.add(entity, layer, kind, painter.quad_count());
        });
    }

    fn draw_one(&mut self, thing: &dyn Any, painter: &mut Painter) {
        let thing = thing.downcast_ref().expect("a drawer is found by its thing's type");
        self.0.draw(thing, painter);
    }
}

/// In the order in which one entity's components are drawn.
#[derive(Resource, Default)]
pub(super) struct Drawers(Vec<(TypeId, Box<dyn AnyDrawer>)>);

impl Drawers {
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Box<dyn AnyDrawer>> {
        self.0.iter_mut().map(|(_, drawer)| drawer)
    }

    pub fn get_mut(&mut self, thing: TypeId) -> Option<&mut Box<dyn AnyDrawer>> {
        self.0.iter_mut().find(|(drawn, _)| *drawn == thing).map(|(_, drawer)| drawer)
    }
}

impl Setup {
    /// Has each entity's `C` drawn by `drawer`, in order among sprites, shapes and text: by layer, and
    /// within a layer by spawn order or [height](crate::YSorted). [`Canvas::draw`](crate::Canvas::draw)
    /// then takes a `C` too.
    ///
    /// The components of one entity are drawn in the order in which their drawers were added. A second
    /// drawer for a type takes the place of the first.
    pub fn draw<C: Component>(&mut self, drawer: impl Drawer<C>) -> &mut Setup {
        let drawer = Box::new(DrawerOf(drawer, PhantomData));
        let mut drawers = self.shared.remove_resource::<Drawers>().unwrap_or_default();
        match drawers.get_mut(TypeId::of::<C>()) {
            Some(earlier) => *earlier = drawer,
            None => drawers.0.push((TypeId::of::<C>(), drawer)),
        }
        self.shared.insert_resource(drawers);
        self
    }
}
