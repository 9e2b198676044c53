//! Lets features draw an entity somewhere other than where its `Transform` says.

use runaway::prelude::*;

use super::Transform;
use crate::plugin::Setup;

type Adjust = fn(&World, &mut LocalTransforms);

/// A scene's adjusting functions. They are kept in its world so that `Placements::of` finds them.
#[derive(Resource, Clone, Default)]
struct TransformAdjusters(Vec<Adjust>);

/// The transforms with which entities are about to be drawn, before their parents are applied.
///
/// A function given to [`Setup::adjust_transforms`] changes them for one frame. The entities'
/// [`Transform`] components stay as they are, so the game's logic does not notice.
///
/// ```
/// use runaway::plugins::{LocalTransforms, Setup};
/// use runaway::prelude::*;
///
/// #[derive(Component)]
/// struct Hover(f32);
///
/// fn hovering(setup: &mut Setup) {
///     setup.adjust_transforms(|world: &World, transforms: &mut LocalTransforms| {
///         for (entity, own, hover) in world.view::<(Entity, &Transform, &Hover)>() {
///             transforms.adjust(entity, own).position.y -= hover.0;
///         }
///     });
/// }
///
/// let mut game = Game::new("Ghosts", 800, 600).with(hovering).headless(|_| {})?;
/// let ghost = game.world_mut().spawn((Transform::at(0.0, 100.0), Hover(8.0)));
/// game.step(0.0)?;
/// assert_eq!(game.world().resource::<Placements>().position(ghost), Some(vec2(0.0, 92.0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct LocalTransforms {
    adjusted: Vec<(Entity, Transform)>,
    /// By entity index, a place in `adjusted`. It is out of date unless that place names the entity.
    places: Vec<u32>,
}

impl LocalTransforms {
    /// Has `adjust` called whenever this world's entities are placed. A plugin calls
    /// [`Setup::adjust_transforms`] instead, which does this for every scene.
    pub fn adjust_in(world: &mut World, adjust: fn(&World, &mut LocalTransforms)) {
        let mut adjusters = world.remove_resource::<TransformAdjusters>().unwrap_or_default();
        adjusters.0.push(adjust);
        world.insert_resource(adjusters);
    }

    /// The transform with which an entity will be drawn, to change. It starts as `own`, which is the
    /// entity's component, and holds the changes of earlier functions.
    #[inline]
    pub fn adjust(&mut self, entity: Entity, own: &Transform) -> &mut Transform {
        let place = match self.place_of(entity) {
            Some(place) => place,
            None => self.add(entity, *own),
        };
        &mut self.adjusted[place].1
    }

    #[inline]
    fn add(&mut self, entity: Entity, transform: Transform) -> usize {
        let index = entity.index() as usize;
        if index >= self.places.len() {
            self.places.resize(index + 1, 0);
        }
        let place = self.adjusted.len();
        self.places[index] = place as u32;
        self.adjusted.push((entity, transform));
        place
    }

    #[inline]
    fn place_of(&self, entity: Entity) -> Option<usize> {
        let place = *self.places.get(entity.index() as usize)? as usize;
        let (owner, _) = self.adjusted.get(place)?;
        (*owner == entity).then_some(place)
    }

    /// Forgets the last frame's adjustments, and asks for this frame's.
    pub(super) fn refresh(&mut self, world: &World) {
        self.adjusted.clear();
        if let Some(adjusters) = world.get_resource::<TransformAdjusters>() {
            for adjust in &adjusters.0 {
                adjust(world, self);
            }
        }
    }

    pub(super) fn adjusted(&self) -> &[(Entity, Transform)] {
        &self.adjusted
    }

    /// The transform with which an entity is drawn, adjusted or not.
    pub(super) fn get(&self, entity: Entity, world: &World) -> Option<Transform> {
        match self.place_of(entity) {
            Some(place) => Some(self.adjusted[place].1),
            None => world.get(entity).copied(),
        }
    }
}

impl Setup {
    /// Calls `adjust` for each visible scene just before it is drawn, to move what is drawn without
    /// moving the entities. Children, cameras and [`Placements`](crate::Placements) follow, and
    /// colliders do not. It cannot capture anything, so keep its settings in a resource. See
    /// [`LocalTransforms`] for an example.
    pub fn adjust_transforms(&mut self, adjust: fn(&World, &mut LocalTransforms)) -> &mut Setup {
        self.each_scene(move |world| LocalTransforms::adjust_in(world, adjust))
    }
}
