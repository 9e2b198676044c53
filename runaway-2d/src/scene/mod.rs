//! The stack of scenes, and the resources that all of them share.
//!
//! Shared resources live in the world that is running or being drawn, and move when that changes.
//! `Scenes` is one of them, and carries the worlds that lie beneath.

mod stack;

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, PoisonError};

use runaway::prelude::*;
pub(crate) use stack::SceneStack;

use crate::plugin::Mover;

/// What a function that fills a scene may return: `()` or a [`runaway::Result`].
#[diagnostic::on_unimplemented(
    message = "a function that fills a scene cannot return `{Self}`",
    label = "return `()` or `runaway::Result`"
)]
pub trait SceneResult: sealed::Sealed + 'static {}

mod sealed {
    pub trait Sealed {
        fn into_result(self) -> runaway::Result;
    }
}

impl SceneResult for () {}
impl SceneResult for runaway::Result {}

impl sealed::Sealed for () {
    fn into_result(self) -> runaway::Result {
        Ok(())
    }
}

impl sealed::Sealed for runaway::Result {
    fn into_result(self) -> runaway::Result {
        self
    }
}

pub(crate) fn fallible<R: SceneResult>(
    fill: impl FnOnce(&mut World) -> R,
) -> impl FnOnce(&mut World) -> runaway::Result {
    |world| fill(world).into_result()
}

type Work = Box<dyn FnOnce(&mut World) -> runaway::Result + Send>;

#[derive(Default)]
struct Scene {
    world: World,
    is_overlay: bool,
    /// A scene that is not live only holds the shared resources while the stack is empty.
    is_live: bool,
}

enum Change {
    Push(Work),
    PushOverlay(Work),
    Pop,
    PopAll,
    ReplaceBelow(Work),
    /// This work runs on the scene that is on top by then.
    Run(Work),
    Quit,
}

#[derive(Default)]
struct State {
    /// The scenes under the top one, from the bottom.
    covered: Vec<Scene>,
    changes: VecDeque<Change>,
}

/// A resource that changes scenes. A scene is a [`World`], and the function that fills it.
///
/// Changes apply in order, after the frame's updates and before it is drawn. Only the top scene
/// updates. A scene that ends runs its `#[on_remove]` hooks, and the game ends with the last one.
///
/// If filling a scene fails, that scene is dropped without its hooks, and the game ends as with
/// [`quit`](Scenes::quit).
///
/// ```
/// # use runaway::prelude::*;
/// #[update]
/// fn pause(input: &Input, scenes: &mut Scenes) {
///     if input.pressed(Key::Escape) {
///         scenes.push_overlay(|world| {
///             world.spawn((Transform::at(400.0, 300.0), Text::new("Paused")));
///             world.add_system(systems![resume]);
///         });
///     }
/// }
///
/// #[update]
/// fn resume(input: &Input, scenes: &mut Scenes) {
///     if input.pressed(Key::Escape) {
///         scenes.pop();
///     }
/// }
/// ```
#[derive(Resource, Default)]
#[doc(alias = "SceneManager", alias = "SceneTree", alias = "States", alias = "NextState")]
pub struct Scenes {
    /// Nobody ever waits for this lock. It is here because a resource must be `Sync`, and worlds and
    /// closures are not.
    state: Mutex<State>,
    movers: Vec<Mover>,
    is_leaving: bool,
}

impl Scenes {
    /// Covers this scene with a new one.
    pub fn push<R: SceneResult>(&mut self, scene: impl FnOnce(&mut World) -> R + Send + 'static) {
        self.leave(Change::Push(Box::new(fallible(scene))));
    }

    /// Covers this scene with a new one through which it can still be seen.
    pub fn push_overlay<R: SceneResult>(
        &mut self,
        scene: impl FnOnce(&mut World) -> R + Send + 'static,
    ) {
        self.leave(Change::PushOverlay(Box::new(fallible(scene))));
    }

    /// Ends the top scene, and goes on with the one below.
    pub fn pop(&mut self) {
        self.leave(Change::Pop);
    }

    /// Like [`pop`](Scenes::pop), and then broadcasts an event in the scene below.
    pub fn pop_with(&mut self, event: impl Event) {
        self.pop();
        self.leave(Change::Run(Box::new(fallible(|world| world.broadcast(event)))));
    }

    /// Ends the top scene, and puts a new one in its place.
    #[doc(alias = "change_scene", alias = "LoadScene")]
    pub fn replace<R: SceneResult>(
        &mut self,
        scene: impl FnOnce(&mut World) -> R + Send + 'static,
    ) {
        self.pop();
        self.push(scene);
    }

    /// Ends every scene, from the top, and starts a new one.
    pub fn replace_all<R: SceneResult>(
        &mut self,
        scene: impl FnOnce(&mut World) -> R + Send + 'static,
    ) {
        self.leave(Change::PopAll);
        self.push(scene);
    }

    /// Ends the scene under the top one, if there is one, and puts a new one there.
    pub fn replace_below<R: SceneResult>(
        &mut self,
        scene: impl FnOnce(&mut World) -> R + Send + 'static,
    ) {
        self.state().changes.push_back(Change::ReplaceBelow(Box::new(fallible(scene))));
    }

    /// Ends every scene, from the top, and with them the game.
    #[doc(alias = "AppExit", alias = "exit")]
    pub fn quit(&mut self) {
        self.leave(Change::Quit);
    }

    /// How many scenes lie under this one.
    pub fn depth(&self) -> usize {
        self.state.lock().unwrap_or_else(PoisonError::into_inner).covered.len()
    }

    /// Whether a change has been asked for that covers or ends this scene.
    pub fn is_leaving(&self) -> bool {
        self.is_leaving
    }

    /// Lends `work` the world of the scene under this one, with the shared resources in it. It
    /// gives `None` if there is no such scene.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// # #[derive(Resource)] struct Score(u32);
    /// fn game_over(world: &mut World) {
    ///     let score = Scenes::below(world, |level| level.resource::<Score>().0).unwrap_or(0);
    ///     world.spawn((Transform::at(400.0, 300.0), Text::new(format!("You scored {score}"))));
    /// }
    /// ```
    pub fn below<T>(world: &mut World, work: impl FnOnce(&mut World) -> T) -> Option<T> {
        let mut below = world.get_resource_mut::<Scenes>()?.state().covered.pop()?;
        move_shared(world, &mut below.world);
        // Unwinding from here would drop every scene below, and the shared resources with them.
        let result = catch_unwind(AssertUnwindSafe(|| work(&mut below.world)));
        move_shared(&mut below.world, world);
        scenes(world).state().covered.push(below);
        Some(result.unwrap_or_else(|panic| resume_unwind(panic)))
    }

    /// Asks for a change that covers or ends the top scene.
    fn leave(&mut self, change: Change) {
        self.is_leaving = true;
        self.state().changes.push_back(change);
    }

    fn state(&mut self) -> &mut State {
        self.state.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

fn scenes(world: &mut World) -> &mut Scenes {
    world.get_resource_mut().expect(
        "a scene lost its `Scenes` resource; to start afresh, call `Scenes::replace` instead of \
         replacing the world",
    )
}

fn move_shared(from: &mut World, to: &mut World) {
    for mover in scenes(from).movers.clone() {
        mover(from, to);
    }
}
