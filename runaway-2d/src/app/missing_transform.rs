//! Warns, once in a game, about an entity that has a `Position` where it needs a `Transform`.
//!
//! A game's own `Position` can only be known by its name, and asking for names is slow. So the search
//! runs only now and then, and looks at a sample of the entities that lack a `Transform`.

use runaway::Reporter;
use runaway::prelude::*;

use crate::features::collider::Collider;
use crate::features::shape::{Shape, ShapeForm};
use crate::features::sprite::Sprite;
use crate::features::text::Text;
use crate::plugin::{Setup, Stage};
use crate::space::{Camera, Transform};

const FRAMES_BETWEEN_SEARCHES: usize = 16;
const MOST_INSPECTED_IN_A_SEARCH: usize = 32;

/// What games call a component that says where its entity is.
const POSITION_NAMES: [&str; 4] = ["Position", "Position2D", "Position2d", "Pos"];

pub(super) fn install(setup: &mut Setup) {
    let mut watch = Watch::default();
    setup.at(Stage::AfterSceneChanges, move |world, _| watch.run(world));
}

#[derive(Default)]
struct Watch {
    frame: usize,
    /// They get one more frame, in which a system may still give them a `Transform`.
    suspects: Vec<Entity>,
    has_warned: bool,
}

impl Watch {
    fn run(&mut self, world: &World) {
        if self.has_warned {
            return;
        }
        if let Some(warning) = self.suspects.drain(..).find_map(|entity| warning_for(entity, world))
        {
            Reporter::default().warning(warning);
            self.has_warned = true;
        }
        if self.frame.is_multiple_of(FRAMES_BETWEEN_SEARCHES) {
            self.search(world);
        }
        self.frame = self.frame.wrapping_add(1);
    }

    fn search(&mut self, world: &World) {
        let mut lacking = Vec::new();
        add_lacking_transform::<Shape>(world, &mut lacking);
        add_lacking_transform::<Sprite>(world, &mut lacking);
        add_lacking_transform::<Text>(world, &mut lacking);
        add_lacking_transform::<Collider>(world, &mut lacking);
        add_lacking_transform::<Camera>(world, &mut lacking);

        // Each search starts one further on, so that every entity has its turn.
        let stride = lacking.len().div_ceil(MOST_INSPECTED_IN_A_SEARCH).max(1);
        let first = self.frame / FRAMES_BETWEEN_SEARCHES % stride;
        let sample = lacking.into_iter().skip(first).step_by(stride);
        self.suspects.extend(sample.filter(|&entity| warning_for(entity, world).is_some()));
    }
}

fn add_lacking_transform<C: Component>(world: &World, lacking: &mut Vec<Entity>) {
    let entities = world.view::<Entity>().with::<C>().without::<Transform>();
    // `for_each` runs over whole columns, which is faster here than a `for` loop.
    entities.iter().for_each(|entity| lacking.push(entity));
}

/// It is `None` for an entity that has a place, or needs none.
fn warning_for(entity: Entity, world: &World) -> Option<String> {
    let mut lineage = std::iter::once(entity).chain(world.hierarchy().ancestors(entity));
    if lineage.any(|entity| world.has::<Transform>(entity)) {
        return None;
    }
    let (component, reader) = what_needs_a_place(entity, world)?;
    let names = world.inspect(entity).components;
    let position = names.iter().find(|name| POSITION_NAMES.contains(&name.as_str()))?;
    Some(format!(
        "entity {entity} has a `{component}` and a `{position}` but no `Transform`, so it stays at \
         (0, 0); {reader} reads `Transform`, so add one, and copy the `{position}` into it if that \
         moves"
    ))
}

/// The name of the component, and of what reads the `Transform` for it.
fn what_needs_a_place(entity: Entity, world: &World) -> Option<(&'static str, &'static str)> {
    if world.get::<Shape>(entity).is_some_and(lies_around_its_entity) {
        Some(("Shape", "drawing"))
    } else if world.has::<Sprite>(entity) {
        Some(("Sprite", "drawing"))
    } else if world.has::<Text>(entity) {
        Some(("Text", "drawing"))
    } else if world.get::<Camera>(entity).is_some_and(|camera| !camera.hud) {
        Some(("Camera", "drawing"))
    } else if world.has::<Collider>(entity) {
        Some(("Collider", "collision"))
    } else {
        None
    }
}

/// A line or a polygon that lies away from the origin is taken to be in the world's coordinates.
fn lies_around_its_entity(shape: &Shape) -> bool {
    let points = match shape.form {
        ShapeForm::Rect(..) | ShapeForm::RoundedRect(..) | ShapeForm::Circle(_) => return true,
        ShapeForm::Line(from, to) => &[from, to][..],
        ShapeForm::Polygon(ref corners) => corners,
        ShapeForm::Polyline(ref line) => &line.points,
    };
    let min = points.iter().copied().fold(Vec2::INFINITY, Vec2::min);
    let max = points.iter().copied().fold(Vec2::NEG_INFINITY, Vec2::max);
    min.cmple(Vec2::ZERO).all() && max.cmpge(Vec2::ZERO).all()
}
