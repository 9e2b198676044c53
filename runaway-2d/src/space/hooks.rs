//! Lets features steer cameras at the last moment: before a scene is placed, and after each view is made.

use runaway::prelude::*;

use super::CameraView;
use crate::plugin::Setup;

#[derive(Resource, Clone, Default)]
struct PlacingHooks {
    before_placing: Vec<fn(&mut World)>,
    adjust_view: Vec<fn(&World, Entity, &mut CameraView)>,
}

pub(super) fn before_placing(world: &mut World) {
    let hook = |world: &World, place: usize| {
        world.get_resource::<PlacingHooks>()?.before_placing.get(place).copied()
    };
    let mut place = 0;
    while let Some(work) = hook(world, place) {
        work(world);
        place += 1;
    }
}

pub(super) fn adjust_view(world: &World, camera: Entity, view: &mut CameraView) {
    if let Some(hooks) = world.get_resource::<PlacingHooks>() {
        for adjust in &hooks.adjust_view {
            adjust(world, camera, view);
        }
    }
}

fn add_hook(world: &mut World, add: impl FnOnce(&mut PlacingHooks)) {
    let mut hooks = world.remove_resource().unwrap_or_default();
    add(&mut hooks);
    world.insert_resource(hooks);
}

impl Setup {
    /// Calls `work` on each visible scene just before its [`Placements`](crate::Placements) and
    /// cameras are worked out. Unlike a [stage](crate::plugins::Stage), this reaches a scene under an
    /// overlay, and one that has only just started. It may run more than once in a frame.
    pub fn before_placing(&mut self, work: fn(&mut World)) -> &mut Setup {
        self.each_scene(move |world| add_hook(world, |hooks| hooks.before_placing.push(work)))
    }

    /// Calls `adjust` with each camera's entity and view just before it is drawn, after its bounds
    /// have been applied. No entity moves, and [`Cameras`](crate::Cameras) has the changed view.
    ///
    /// ```
    /// use runaway::plugins::Setup;
    /// use runaway::prelude::*;
    ///
    /// #[derive(Component)]
    /// struct Recoil(Vec2);
    ///
    /// fn recoil(setup: &mut Setup) {
    ///     setup.adjust_views(|world, camera, view| {
    ///         if let Some(recoil) = world.get::<Recoil>(camera) {
    ///             view.move_picture(recoil.0, 0.0);
    ///         }
    ///     });
    /// }
    ///
    /// let mut game = Game::new("Cannon", 800, 600).with(recoil).headless(|_| {})?;
    /// game.world_mut().spawn((Camera::default(), Recoil(vec2(5.0, 0.0))));
    /// let view = game.step(0.0)?.passes().next().unwrap().view();
    /// assert_eq!(view.world_to_screen(Vec2::ZERO), vec2(405.0, 300.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn adjust_views(&mut self, adjust: fn(&World, Entity, &mut CameraView)) -> &mut Setup {
        self.each_scene(move |world| add_hook(world, |hooks| hooks.adjust_view.push(adjust)))
    }
}
