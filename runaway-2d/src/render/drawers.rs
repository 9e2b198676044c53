//! The table of what can be drawn: for each type, its drawer.

use std::any::{Any, TypeId};
use std::marker::PhantomData;

use runaway::prelude::*;

use super::culling::ChunkCulling;
use super::drawer::Drawer;
use super::entities::{SceneToPaint, paint_entities};
use super::painter::Painter;
use super::textures::Textures;
use crate::assets::Assets;
use crate::plugin::Setup;

/// A drawer whose type is hidden. It is called once for all entities, so the loop is inlined.
pub(super) trait AnyDrawer: Send + Sync {
    fn start_frame(&mut self, assets: &Assets, textures: &mut Textures);

    /// Draws the component of each active entity.
    fn draw_entities(
        &mut self,
        scene: &SceneToPaint,
        culling: &mut Vec<ChunkCulling>,
        painter: &mut Painter,
    );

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
        scene: &SceneToPaint,
        culling: &mut Vec<ChunkCulling>,
        painter: &mut Painter,
    ) {
        paint_entities(&mut self.0, scene, culling, painter);
    }

    fn draw_one(&mut self, thing: &dyn Any, painter: &mut Painter) {
        let thing = thing.downcast_ref().expect("a drawer is found by its thing's type");
        self.0.draw(thing, painter);
    }
}

/// Where a drawer's quads go.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Picture,
    LightMap,
}

pub(super) struct Entry {
    pub thing: TypeId,
    pub target: Target,
    pub drawer: Box<dyn AnyDrawer>,
}

/// In the order in which one entity's components are drawn.
#[derive(Resource, Default)]
pub(super) struct Drawers(pub Vec<Entry>);

impl Drawers {
    pub fn get_mut(&mut self, thing: TypeId, target: Target) -> Option<&mut Entry> {
        self.0.iter_mut().find(|entry| entry.thing == thing && entry.target == target)
    }

    pub fn add(&mut self, entry: Entry) {
        match self.get_mut(entry.thing, entry.target) {
            Some(earlier) => *earlier = entry,
            None => self.0.push(entry),
        }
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
        self.add_drawer(Entry { thing: TypeId::of::<C>(), target: Target::Picture, drawer })
    }

    /// Like [`draw`](Setup::draw), but the quads are light: they are added to the ambient colour of the
    /// scene's [`Lighting`](crate::lights::Lighting), whatever their entity's layer. In a scene without
    /// that resource the drawer does not run.
    pub fn draw_light<C: Component>(&mut self, drawer: impl Drawer<C>) -> &mut Setup {
        let drawer = Box::new(DrawerOf(drawer, PhantomData));
        self.add_drawer(Entry { thing: TypeId::of::<C>(), target: Target::LightMap, drawer })
    }

    fn add_drawer(&mut self, entry: Entry) -> &mut Setup {
        let mut drawers = self.shared.remove_resource::<Drawers>().unwrap_or_default();
        drawers.add(entry);
        self.shared.insert_resource(drawers);
        self
    }
}
