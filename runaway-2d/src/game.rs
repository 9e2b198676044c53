//! Setting a game up and starting it.

use runaway::prelude::*;

use crate::engine::Engine;
use crate::scene::{fallible, mover, scenes};
use crate::sound::Output;
use crate::{
    Assets, Color, Headless, Input, Key, Sampling, ScaleMode, SceneResult, Scenes, Screen, Sounds,
    Storage,
};

pub(crate) struct Settings {
    pub max_frame_time: f32,
    pub sampling: Option<Sampling>,
    pub debug_key: Option<Key>,
    pub background: Option<Color>,
    /// Each new scene's world gets these first.
    pub registrations: Vec<fn(&mut World)>,
}

pub(crate) struct WindowSettings {
    pub title: String,
    pub size: UVec2,
    pub fullscreen: bool,
    pub resizable: bool,
    pub high_dpi: bool,
    pub vsync: bool,
}

/// A game that has yet to start.
///
/// ```no_run
/// use runaway::prelude::*;
///
/// fn level(world: &mut World) {
///     world.spawn((Transform::at(400.0, 300.0), Text::new("Hello")));
/// }
///
/// fn main() -> runaway::Result {
///     Game::new("Hello", 800, 600).run(level)
/// }
/// ```
#[must_use = "a game does nothing until `run` or `headless` is called"]
pub struct Game {
    shared: World,
    settings: Settings,
    window: WindowSettings,
}

impl Game {
    /// A game with this title and design size, which is also the size of its window at first.
    ///
    /// # Panics
    /// If a side is 0 or more than 8192.
    #[track_caller]
    pub fn new(title: impl Into<String>, width: u32, height: u32) -> Game {
        let size = checked_size(width, height);
        let mut shared = World::new();
        shared.insert_resource(Scenes::default());
        scenes(&mut shared).movers.push(mover::<Scenes>);
        let settings = Settings {
            max_frame_time: 0.25,
            sampling: None,
            debug_key: Some(Key::F3),
            background: None,
            registrations: vec![crate::files::register_in_scene],
        };
        let title = title.into();
        let window = WindowSettings {
            title,
            size,
            fullscreen: false,
            resizable: true,
            high_dpi: true,
            vsync: true,
        };
        Game { shared, settings, window }
            .share(Input::default())
            .share(Sounds::default())
            .share(Assets::default())
            .share(Screen::new(width, height))
    }

    /// Makes a resource that every scene sees. Sharing [`Assets`] or [`Storage`] replaces the usual
    /// one.
    pub fn share<R: Resource>(mut self, resource: R) -> Game {
        if self.shared.get_resource::<R>().is_none() {
            scenes(&mut self.shared).movers.push(mover::<R>);
        }
        self.shared.insert_resource(resource);
        self
    }

    /// Calls [`World::register`] in every scene. A registered shared resource is saved and loaded
    /// like any other.
    pub fn register<T: runaway::Savable>(mut self) -> Game {
        self.settings.registrations.push(World::register::<T>);
        self
    }

    /// The colour of the view behind all scenes. The default is black, like the bars around it.
    pub fn background(mut self, color: Color) -> Game {
        self.settings.background = Some(color);
        self
    }

    /// How the design size is fitted into a window of another size. The default is `Letterbox`.
    pub fn scale_mode(mut self, mode: ScaleMode) -> Game {
        self.shared.resource_mut::<Screen>().set_scale_mode(mode);
        self
    }

    /// The sampling of sprites that set none. The default is `Smooth`, except with the scale mode
    /// `PixelPerfect`.
    pub fn sampling(mut self, sampling: Sampling) -> Game {
        self.settings.sampling = Some(sampling);
        self
    }

    /// The window's size at first, if that is not the design size. It panics like [`Game::new`].
    #[track_caller]
    pub fn window_size(mut self, width: u32, height: u32) -> Game {
        self.window.size = checked_size(width, height);
        self
    }

    /// Whether it starts on the whole display. By default it does not.
    pub fn fullscreen(mut self, fullscreen: bool) -> Game {
        self.window.fullscreen = fullscreen;
        self
    }

    /// Whether the player can resize the window, as by default.
    pub fn resizable(mut self, resizable: bool) -> Game {
        self.window.resizable = resizable;
        self
    }

    /// Whether it draws at the full resolution of a dense display, as by default.
    pub fn high_dpi(mut self, high_dpi: bool) -> Game {
        self.window.high_dpi = high_dpi;
        self
    }

    /// Whether frames wait for the display, as by default.
    pub fn vsync(mut self, vsync: bool) -> Game {
        self.window.vsync = vsync;
        self
    }

    /// The most time that one frame may count, so that a stall is not a leap. The default is 0.25 s.
    ///
    /// # Panics
    /// If it is not positive.
    #[track_caller]
    pub fn max_frame_time(mut self, seconds: f32) -> Game {
        assert!(
            seconds > 0.0,
            "`max_frame_time` must be a positive number of seconds, and is {seconds}"
        );
        self.settings.max_frame_time = seconds;
        self
    }

    /// The key that shows and hides the debug overlay, or `None` for no key. The default is F3.
    pub fn debug_key(mut self, key: impl Into<Option<Key>>) -> Game {
        self.settings.debug_key = key.into();
        self
    }

    /// Opens the window, and runs from this scene until the last one ends or the window is closed.
    ///
    /// It gives an error if no window can be opened, if this process has had one already, or if
    /// filling a scene fails.
    pub fn run<R: SceneResult>(
        mut self,
        scene: impl FnOnce(&mut World) -> R + 'static,
    ) -> runaway::Result {
        if self.shared.get_resource::<Storage>().is_none() {
            let storage = Storage::named(&self.window.title);
            self = self.share(storage);
        }
        self.prepare_screen();
        self.shared.resource_mut::<Sounds>().output = Output::Speakers;
        let engine = Engine::new(self.shared, self.settings, Some(crate::platform::now));
        crate::platform::run(engine, self.window, Box::new(fallible(scene)))
    }

    /// Starts from this scene with no window, to be run frame by frame.
    pub fn headless<R: SceneResult>(
        mut self,
        scene: impl FnOnce(&mut World) -> R,
    ) -> runaway::Result<Headless> {
        if self.shared.get_resource::<Storage>().is_none() {
            self = self.share(Storage::in_memory());
        }
        self.prepare_screen();
        let mut engine = Engine::new(self.shared, self.settings, None);
        engine.start(fallible(scene))?;
        Ok(Headless::new(engine))
    }

    fn prepare_screen(&mut self) {
        let screen = self.shared.resource_mut::<Screen>();
        screen.fit(self.window.size, 1.0);
        screen.set_fullscreen(self.window.fullscreen);
        screen.requests.fullscreen = None;
    }
}

#[track_caller]
fn checked_size(width: u32, height: u32) -> UVec2 {
    let size = uvec2(width, height);
    assert!(
        size.min_element() >= 1 && size.max_element() <= 8192,
        "a game's size is 1 to 8192 pixels a side, and this is {width}×{height}"
    );
    size
}
