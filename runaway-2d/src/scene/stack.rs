//! Carries out the changes that [`Scenes`] has been asked for.

use runaway::prelude::*;

use super::{Change, Scene, Scenes, move_shared, scenes};
use crate::input::Input;
use crate::plugin::{Mover, SceneSetup, move_resource};

/// Scenes that go on asking for more scenes while they are filled would never reach a frame.
const MOST_CHANGES_IN_A_FRAME: usize = 10_000;

/// The top scene. Those beneath it lie in its [`Scenes`] resource.
pub(crate) struct SceneStack {
    top: Scene,
    scene_setups: Vec<SceneSetup>,
    pub changes_applied: u64,
}

impl SceneStack {
    /// An empty stack. `shared` holds the resources that `movers` move from scene to scene.
    pub fn new(mut shared: World, movers: Vec<Mover>, scene_setups: Vec<SceneSetup>) -> SceneStack {
        let mut scenes = shared.remove_resource::<Scenes>().unwrap_or_default();
        scenes.movers = movers;
        scenes.movers.push(move_resource::<Scenes>);
        shared.insert_resource(scenes);
        SceneStack {
            top: Scene { world: shared, ..Scene::default() },
            scene_setups,
            changes_applied: 0,
        }
    }

    /// Takes in what a plugin has asked for after the game has started. `shared` holds the resources that
    /// `movers` move.
    pub fn extend(&mut self, shared: &mut World, movers: Vec<Mover>, setups: Vec<SceneSetup>) {
        for prepare in &setups {
            for covered in &mut scenes(&mut self.top.world).state().covered {
                prepare(&mut covered.world);
            }
            prepare(&mut self.top.world);
        }
        for mover in &movers {
            // A resource that the game has already is kept, in place of the plugin's.
            mover(&mut self.top.world, shared);
            mover(shared, &mut self.top.world);
        }
        scenes(&mut self.top.world).movers.extend(movers);
        self.scene_setups.extend(setups);
    }

    /// Every scene's world, in no useful order.
    pub fn for_each_world(&mut self, mut visit: impl FnMut(&World)) {
        visit(&self.top.world);
        for covered in &scenes(&mut self.top.world).state().covered {
            visit(&covered.world);
        }
    }

    pub fn is_empty(&self) -> bool {
        !self.top.is_live
    }

    /// The top scene's world. While the stack is empty, it holds only the shared resources.
    pub fn world(&self) -> &World {
        &self.top.world
    }

    pub fn world_mut(&mut self) -> &mut World {
        &mut self.top.world
    }

    /// Starts the first scene. The changes that it asks for have yet to be applied.
    pub fn start(&mut self, fill: impl FnOnce(&mut World) -> runaway::Result) -> runaway::Result {
        self.push(fill)
    }

    /// Applies all the changes that have been asked for. An error ends the game.
    pub fn apply_changes(
        &mut self,
        before_each: &mut dyn FnMut(&mut SceneStack),
    ) -> runaway::Result {
        let outcome = self.apply_until_error(before_each);
        if outcome.is_err() {
            self.quit();
        }
        scenes(&mut self.top.world).is_leaving = false;
        outcome
    }

    fn apply_until_error(
        &mut self,
        before_each: &mut dyn FnMut(&mut SceneStack),
    ) -> runaway::Result {
        let mut applied = 0;
        while let Some(change) = scenes(&mut self.top.world).state().changes.pop_front() {
            if applied == MOST_CHANGES_IN_A_FRAME {
                return Err(format!(
                    "more than {MOST_CHANGES_IN_A_FRAME} scene changes in one frame; some scene \
                     asks for another each time it is filled or ends"
                )
                .into());
            }
            before_each(self);
            self.changes_applied += 1;
            self.apply(change)?;
            applied += 1;
        }
        Ok(())
    }

    /// Ends every scene, and drops the changes that they ask for as they end.
    pub fn quit(&mut self) {
        self.pop_all();
        scenes(&mut self.top.world).state().changes.clear();
    }

    /// Lends out each scene that can be seen, from the back, with the shared resources in it.
    pub fn for_each_visible(&mut self, mut visit: impl FnMut(&mut World)) {
        if self.is_empty() {
            return;
        }
        let mut overlays = Vec::new();
        while self.top.is_overlay && scenes(&mut self.top.world).depth() > 0 {
            overlays.push(self.descend());
        }
        visit(&mut self.top.world);
        while let Some(overlay) = overlays.pop() {
            self.ascend(overlay);
            visit(&mut self.top.world);
        }
    }

    fn apply(&mut self, change: Change) -> runaway::Result {
        if !matches!(change, Change::ReplaceBelow(_)) {
            self.top.world.resource_mut::<Input>().forget_events();
        }
        match change {
            Change::Push(fill) => self.push(fill)?,
            Change::PushOverlay(fill) => {
                self.push(fill)?;
                self.top.is_overlay = true;
            }
            Change::Pop => self.pop(),
            Change::PopAll => self.pop_all(),
            Change::Run(work) => work(&mut self.top.world)?,
            Change::ReplaceBelow(fill) => {
                let top = self.descend();
                self.pop();
                let filled = self.push(fill);
                self.ascend(top);
                filled?;
            }
            Change::Quit => self.quit(),
        }
        Ok(())
    }

    fn push(&mut self, fill: impl FnOnce(&mut World) -> runaway::Result) -> runaway::Result {
        let mut world = World::new();
        for prepare in &self.scene_setups {
            prepare(&mut world);
        }
        world.stop_fixed_ticks_while(Scenes::is_leaving);
        self.ascend(Scene { world, is_overlay: false, is_live: true });
        let filled = fill(&mut self.top.world);
        if filled.is_err() {
            // Its hooks do not run: they could need a resource that it never got, or save half a level.
            drop(self.descend());
        }
        filled
    }

    fn pop(&mut self) {
        self.top.world.clear();
        self.descend();
    }

    fn pop_all(&mut self) {
        while !self.is_empty() {
            self.pop();
        }
    }

    /// Makes the scene beneath into the top one, and returns the scene that was on top.
    fn descend(&mut self) -> Scene {
        let mut below = scenes(&mut self.top.world).state().covered.pop().unwrap_or_default();
        move_shared(&mut self.top.world, &mut below.world);
        std::mem::replace(&mut self.top, below)
    }

    /// Puts a scene on top, and moves the shared resources into it.
    fn ascend(&mut self, mut above: Scene) {
        move_shared(&mut self.top.world, &mut above.world);
        let covered = std::mem::replace(&mut self.top, above);
        if covered.is_live {
            scenes(&mut self.top.world).state().covered.push(covered);
        }
    }
}
