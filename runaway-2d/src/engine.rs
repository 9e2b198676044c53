//! One frame of a game, the same with a window and without: input, updates, late updates, scene
//! changes, transforms, cameras, drawing.

use std::time::Duration;

use runaway::prelude::*;

use crate::draw::Painter;
use crate::game::Settings;
use crate::scene::{Change, Scene, move_shared, scenes};
use crate::{
    Assets, Cameras, Canvas, Frame, Input, InputEvent, Placements, Sampling, ScaleMode, Scenes,
    Screen, Sounds,
};

/// Scenes that go on asking for more scenes while they are filled would never reach a frame.
const MOST_CHANGES_IN_A_FRAME: usize = 10_000;

/// How long a frame may spend on queued assets.
const LOADING_TIME: Duration = Duration::from_millis(12);

/// How often the files of loaded assets are checked for changes.
#[cfg(feature = "hot-reload")]
const RELOAD_PERIOD: f32 = 0.25;

pub(crate) struct Engine {
    top: Scene,
    settings: Settings,
    painter: Painter,
    shows_debug: bool,
    /// `None` where a run must not depend on real time: one queued asset then loads each frame.
    now: Option<fn() -> Duration>,
    #[cfg(feature = "hot-reload")]
    reload: Timer,
}

impl Engine {
    /// `shared` is a world with nothing but the shared resources.
    pub fn new(shared: World, settings: Settings, now: Option<fn() -> Duration>) -> Engine {
        Engine {
            top: Scene { world: shared, ..Scene::default() },
            settings,
            painter: Painter::default(),
            shows_debug: false,
            now,
            #[cfg(feature = "hot-reload")]
            reload: Timer::repeating(RELOAD_PERIOD),
        }
    }

    pub fn start(&mut self, fill: impl FnOnce(&mut World) -> runaway::Result) -> runaway::Result {
        self.push(fill, false)?;
        self.apply_changes()?;
        place(&mut self.top.world);
        Ok(())
    }

    pub fn is_running(&self) -> bool {
        self.top.is_live
    }

    pub fn world(&self) -> &World {
        &self.top.world
    }

    pub fn world_mut(&mut self) -> &mut World {
        &mut self.top.world
    }

    pub fn frame(&self) -> &Frame {
        &self.painter.frame
    }

    /// `dt` is the real time since the last frame.
    pub fn step(
        &mut self,
        events: impl IntoIterator<Item = InputEvent>,
        dt: f32,
    ) -> runaway::Result {
        self.take_input(events);
        self.load_assets(dt);
        let world = &mut self.top.world;
        world.resource_mut::<Screen>().count_frame(dt);
        // Unlike `min`, this lets a NaN through, for `update` to report.
        let dt = if dt > self.settings.max_frame_time { self.settings.max_frame_time } else { dt };
        world.update(dt);
        self.painter.time += f64::from(dt.max(0.0));
        self.apply_changes()?;
        self.top
            .world
            .with_resource(|world, sounds: &mut Sounds| sounds.flush(world.resource_mut()));
        self.draw();
        Ok(())
    }

    fn take_input(&mut self, events: impl IntoIterator<Item = InputEvent>) {
        let world = &mut self.top.world;
        let input = world.resource_mut::<Input>();
        input.next_frame();
        events.into_iter().for_each(|event| input.apply(event));
        let (pointer, toggled) =
            (input.pointer(), self.settings.debug_key.is_some_and(|key| input.pressed(key)));
        if let Some(cameras) = world.get_resource_mut::<Cameras>() {
            cameras.pointer = pointer;
        }
        self.shows_debug ^= toggled;
        match self.now {
            _ if !(self.shows_debug || toggled) => {}
            Some(now) => world.set_profiler(self.shows_debug.then_some(now)),
            None => world.set_profiling(self.shows_debug),
        }
    }

    #[cfg_attr(not(feature = "hot-reload"), expect(unused_variables))]
    fn load_assets(&mut self, dt: f32) {
        let assets = self.top.world.resource_mut::<Assets>();
        let deadline = self.now.map(|now| (now, now() + LOADING_TIME));
        assets.work(|| deadline.is_some_and(|(now, deadline)| now() < deadline));
        #[cfg(feature = "hot-reload")]
        if self.reload.tick(dt) {
            assets.reload_changed();
        }
    }

    fn apply_changes(&mut self) -> runaway::Result {
        for _ in 0..MOST_CHANGES_IN_A_FRAME {
            let scenes = scenes(&mut self.top.world);
            let Some(change) = scenes.stack().changes.pop_front() else {
                scenes.is_leaving = false;
                return Ok(());
            };
            if !matches!(change, Change::ReplaceBelow(_)) {
                self.top.world.resource_mut::<Input>().forget_events();
            }
            match change {
                Change::Push { fill, is_overlay } => self.push(fill, is_overlay)?,
                Change::Pop => self.pop(),
                Change::PopAll => self.pop_all(),
                Change::Run(work) => work(&mut self.top.world)?,
                Change::ReplaceBelow(fill) => {
                    let top = self.descend();
                    self.pop();
                    let filled = self.push(fill, false);
                    self.ascend(top);
                    filled?;
                }
                Change::Quit => self.quit(),
            }
        }
        Err(format!(
            "more than {MOST_CHANGES_IN_A_FRAME} scene changes in one frame; some scene asks for \
             another each time it is filled or ends"
        )
        .into())
    }

    pub fn quit(&mut self) {
        self.pop_all();
        scenes(&mut self.top.world).stack().changes.clear();
    }

    fn push(
        &mut self,
        fill: impl FnOnce(&mut World) -> runaway::Result,
        is_overlay: bool,
    ) -> runaway::Result {
        let mut world = World::new();
        world.insert_resource(Placements::default());
        world.insert_resource(Cameras::default());
        world.insert_resource(Canvas::default());
        world.insert_resource(crate::Collisions::default());
        self.settings.registrations.iter().for_each(|register| register(&mut world));
        crate::add_animation(&mut world);
        world.observe_new_frames(Input::set_new_frames);
        world.stop_fixed_ticks_while(Scenes::is_leaving);
        self.ascend(Scene { world, is_overlay, is_live: true, ..Scene::default() });
        fill(&mut self.top.world)
    }

    fn pop(&mut self) {
        self.top.world.clear();
        self.descend();
    }

    fn pop_all(&mut self) {
        while self.top.is_live {
            self.pop();
        }
    }

    /// Makes the scene beneath the top one, and gives the one that was.
    fn descend(&mut self) -> Scene {
        let mut below = scenes(&mut self.top.world).stack().covered.pop().unwrap_or_default();
        move_shared(&mut self.top.world, &mut below.world);
        std::mem::replace(&mut self.top, below)
    }

    fn ascend(&mut self, mut above: Scene) {
        move_shared(&mut self.top.world, &mut above.world);
        let covered = std::mem::replace(&mut self.top, above);
        if covered.is_live {
            scenes(&mut self.top.world).stack().covered.push(covered);
        }
    }

    fn draw(&mut self) {
        let last_draw_calls = self.frame().draw_calls();
        let world = &self.top.world;
        let sampling =
            self.settings.sampling.unwrap_or(match world.resource::<Screen>().scale_mode() {
                ScaleMode::PixelPerfect => Sampling::Pixelated,
                _ => Sampling::Smooth,
            });
        self.painter.start_frame(world.resource(), sampling);
        if let Some(color) = self.settings.background.filter(|_| self.top.is_live) {
            self.painter.overlay(&mut self.top.world, |world, canvas| {
                let size = world.resource::<Screen>().size();
                canvas.rect(size / 2.0, size, color);
            });
        }
        let mut overlays = Vec::new();
        while self.top.is_overlay && scenes(&mut self.top.world).depth() > 0 {
            overlays.push(self.descend());
        }
        while self.top.is_live {
            place(&mut self.top.world);
            self.painter.scene(&mut self.top.world, &mut self.top.order);
            let Some(above) = overlays.pop() else { break };
            self.ascend(above);
        }
        if self.shows_debug && self.top.is_live {
            let draw = |world: &World, canvas: &mut Canvas| {
                crate::debug::draw(world, last_draw_calls, canvas)
            };
            self.painter.overlay(&mut self.top.world, draw);
        }
        self.painter.finish_frame();
    }
}

/// Brings a scene's placements and cameras up to date.
fn place(world: &mut World) {
    let mut placements = world.remove_resource::<Placements>().unwrap_or_default();
    let mut cameras = world.remove_resource::<Cameras>().unwrap_or_default();
    placements.refresh(world);
    cameras.refresh(world, &placements, world.resource::<Screen>().size());
    cameras.pointer = world.resource::<Input>().pointer();
    world.insert_resource(placements);
    world.insert_resource(cameras);
}
