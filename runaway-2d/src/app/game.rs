//! Setting a game up and starting it.

use std::time::Duration;

use runaway::prelude::*;

use super::built_in;
use super::engine::Engine;
use super::headless::Headless;
use super::inspector::Inspector;
use super::session::{HAS_DEBUG_TOOLS, Session};
use super::taping::Taping;
use crate::base::{Color, Sampling};
use crate::features::overlay::{self, DebugOverlay};
use crate::features::shape::ShapeDrawer;
use crate::host;
use crate::input::Key;
use crate::plugin::{Plugin, Setup};
use crate::render::Look;
use crate::scene::{SceneResult, fallible};
use crate::screen::{ScaleMode, Screen};
use crate::storage::Storage;

#[derive(Clone)]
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
#[doc(alias = "App")]
pub struct Game {
    setup: Setup,
    id: Option<String>,
    window: WindowSettings,
    look: Look,
    max_frame_time: f32,
    overlay: DebugOverlay,
    inspector_key: Option<Key>,
    pub(super) taping: Taping,
}

impl Game {
    /// A game with this title and design size, which is also the size of its window at first.
    ///
    /// # Panics
    /// If a side is 0 or more than 8192.
    #[track_caller]
    pub fn new(title: impl Into<String>, width: u32, height: u32) -> Game {
        let window = WindowSettings {
            title: title.into(),
            size: checked_size(width, height),
            fullscreen: false,
            resizable: true,
            high_dpi: true,
            vsync: true,
        };
        let game = Game {
            setup: Setup::new(),
            id: None,
            window,
            look: Look::default(),
            max_frame_time: 0.25,
            overlay: DebugOverlay::HIDDEN,
            inspector_key: Some(Key::F2),
            taping: Taping::default(),
        };
        game.share(Screen::new(width, height)).with(built_in::install)
    }

    /// Adds a [plugin](crate::plugins): a feature from another crate, or one of the game's own. The
    /// built-in features are there already.
    #[doc(alias = "add_plugins")]
    pub fn with(mut self, plugin: impl Plugin) -> Game {
        self.setup.add(plugin);
        self
    }

    /// Makes a resource that every scene sees. Sharing [`Assets`](crate::Assets) or [`Storage`]
    /// replaces the usual one.
    #[doc(alias = "autoload", alias = "singleton", alias = "DontDestroyOnLoad")]
    pub fn share<R: Resource>(mut self, resource: R) -> Game {
        self.setup.share(resource);
        self
    }

    /// Calls [`World::register`] in every scene. A registered shared resource is saved and loaded
    /// like any other.
    pub fn register<T: runaway::Savable>(mut self) -> Game {
        let register: fn(&mut World) = World::register::<T>;
        self.setup.each_scene(register);
        self
    }

    /// A name that no other game has, such as `"com.example.caves"`, under which its [`Storage`] is
    /// kept. Without one, games of the same title share their saves, even on a site such as itch.io.
    /// What the game has stored under its title is still read.
    #[doc(alias = "identifier", alias = "identity")]
    pub fn id(mut self, id: impl Into<String>) -> Game {
        self.id = Some(id.into());
        self
    }

    /// The colour of the view behind all scenes. The default is black, like the bars around it.
    #[doc(alias = "ClearColor")]
    pub fn background(mut self, color: Color) -> Game {
        self.look.background = Some(color);
        self
    }

    /// How the design size is fitted into a window of another size. The default is `Letterbox`.
    pub fn scale_mode(mut self, mode: ScaleMode) -> Game {
        self.screen().set_scale_mode(mode);
        self
    }

    /// The sampling of sprites that set none. The default is `Smooth`, except with the scale mode
    /// `PixelPerfect`.
    pub fn sampling(mut self, sampling: Sampling) -> Game {
        self.look.sampling = Some(sampling);
        self
    }

    /// Whether the edges of shapes are smoothed, unless a shape [says otherwise](crate::Shape::antialias).
    /// The default is `false`, which suits pixel art and shapes that must meet without a seam.
    #[doc(alias = "msaa", alias = "antialiasing")]
    pub fn antialias(mut self, antialias: bool) -> Game {
        self.setup.draw(ShapeDrawer::new(antialias));
        self
    }

    /// The window's size at first, if that is not the design size. On a dense display it is multiplied
    /// by the display's factor, as far as the window fits.
    ///
    /// # Panics
    /// If a side is 0 or more than 8192.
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

    /// The most time that one frame may count, so that the game does not jump ahead after a stall.
    /// The default is 0.25 s.
    ///
    /// # Panics
    /// If it is not positive.
    #[track_caller]
    #[doc(alias = "maximumDeltaTime", alias = "max_delta")]
    pub fn max_frame_time(mut self, seconds: f32) -> Game {
        assert!(
            seconds > 0.0,
            "`max_frame_time` must be a positive number of seconds, and is {seconds}"
        );
        self.max_frame_time = seconds;
        self
    }

    /// The key that shows and hides the debug overlay, or `None` for no key. The default is F3.
    pub fn debug_key(mut self, key: impl Into<Option<Key>>) -> Game {
        self.overlay.panel_key = key.into();
        self
    }

    /// The key that opens the inspector, or `None` for no inspector. The default is F2. A release build has
    /// one only with the Cargo feature `debug-tools`.
    #[doc(alias = "WorldInspectorPlugin", alias = "rewind")]
    pub fn inspector_key(mut self, key: impl Into<Option<Key>>) -> Game {
        self.inspector_key = key.into();
        self
    }

    /// Whether colliders, contacts and rays are drawn from the start. Later, the resource
    /// [`DebugOverlay`] switches that, and so does F4 while the overlay's panel is open.
    pub fn debug_colliders(mut self, are_shown: bool) -> Game {
        self.overlay.shows_colliders = are_shown;
        self
    }

    /// Starts from this scene with no window, to be run frame by frame.
    ///
    /// # Errors
    /// If filling the scene fails, or filling one that it asks for.
    pub fn headless<R: SceneResult>(
        self,
        scene: impl FnOnce(&mut World) -> R,
    ) -> runaway::Result<Headless> {
        let mut session = self.into_session(Storage::in_memory, None);
        if !session.is_ready()? {
            return Err(
                "a headless replay on the web cannot wait for the recording's assets".into()
            );
        }
        session.start(Box::new(fallible(scene)))?;
        Ok(Headless::new(session))
    }

    /// What `run` needs to play the game in a window.
    pub(crate) fn into_windowed(mut self) -> (Session, WindowSettings) {
        if HAS_DEBUG_TOOLS {
            self.taping.follow_variables();
        }
        let window = self.window.clone();
        let by_title = Storage::named(&window.title);
        let storage = match &self.id {
            Some(id) => Storage::named(id).with_fallback(by_title),
            None => by_title,
        };
        let session = self.into_session(|| storage, Some(host::now));
        (session, window)
    }

    fn into_session(
        mut self,
        usual_storage: impl FnOnce() -> Storage,
        wall_clock: Option<fn() -> Duration>,
    ) -> Session {
        if self.setup.shared::<Storage>().is_none() {
            self.setup.share(usual_storage());
        }
        let WindowSettings { size, fullscreen, .. } = self.window;
        let screen = self.screen();
        screen.fit(size, 1.0);
        screen.set_fullscreen(fullscreen);
        // The window opens in that state, so there is nothing to ask of it.
        screen.requests.fullscreen = None;
        overlay::install(self.overlay, &mut self.setup);
        let tape = self.taping.into_tape(&self.window.title, &mut self.setup);
        let inspector =
            if HAS_DEBUG_TOOLS { self.inspector_key.map(Inspector::boxed) } else { None };
        let engine = Engine::new(self.setup, self.look, self.max_frame_time, wall_clock);
        Session { engine, tape, inspector }
    }

    fn screen(&mut self) -> &mut Screen {
        self.setup.shared.resource_mut()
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
