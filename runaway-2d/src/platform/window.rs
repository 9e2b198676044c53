//! Opens the window and runs the engine in it, a step a frame.

use std::sync::atomic::{AtomicBool, Ordering};

use macroquad::miniquad::{conf, window};
use runaway::Reporter;
use runaway::prelude::*;

use super::events::Events;
use super::pads::Pads;
use super::renderer::Renderer;
use super::systems::{Native, System};
use crate::app::{Engine, Fill, Game, Session, WindowSettings};
use crate::assets::Image;
use crate::host::now;
use crate::input::Input;
use crate::scene::{SceneResult, fallible};
use crate::screen::Screen;

impl Game {
    /// Opens the window, and runs from this scene until the last one ends or the window is closed.
    ///
    /// # Errors
    /// If no window can be opened, if this process has had one already, or if filling a scene fails.
    pub fn run<R: SceneResult>(
        self,
        scene: impl FnOnce(&mut World) -> R + 'static,
    ) -> runaway::Result {
        static HAS_RUN: AtomicBool = AtomicBool::new(false);
        if cfg!(target_os = "linux")
            && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty())
        {
            return Err(no_window("`DISPLAY` is not set"));
        }
        if HAS_RUN.swap(true, Ordering::Relaxed) {
            return Err(
                "a process can open only one window, once; change scenes with `Scenes` instead"
                    .into(),
            );
        }
        let (session, settings) = self.into_windowed();
        open(session, settings, Box::new(fallible(scene)))
    }
}

/// Returns at once: the page runs the frames, and gets any error.
#[cfg(target_family = "wasm")]
fn open(session: Session, settings: WindowSettings, fill: Fill<'static>) -> runaway::Result {
    use crate::host::web;

    web::start(&settings.title);
    let (config, system) = prepare(settings, &session);
    macroquad::Window::from_config(config, async move {
        if let Err(error) = play(session, system, fill).await {
            web::fail(&format!("error: {error}"));
        }
    });
    // The window library has put in a hook of its own, which drops the message.
    super::web::runaway_report_panics();
    Ok(())
}

#[cfg(not(target_family = "wasm"))]
fn open(session: Session, settings: WindowSettings, fill: Fill<'static>) -> runaway::Result {
    use std::cell::{Cell, RefCell};
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
    use std::rc::Rc;

    let (config, system) = prepare(settings, &session);
    let opened = Rc::new(Cell::new(false));
    let outcome = Rc::new(RefCell::new(Ok(())));
    let game = {
        let opened = opened.clone();
        let outcome = outcome.clone();
        async move {
            opened.set(true);
            *outcome.borrow_mut() = play(session, system, fill).await;
        }
    };
    // The window library reports a missing display or driver by panicking.
    match catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(config, game))) {
        Ok(()) => outcome.replace(Ok(())),
        Err(panic) if opened.get() => resume_unwind(panic),
        Err(panic) => {
            let message = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref().copied());
            Err(no_window(message.unwrap_or("the window library failed")))
        }
    }
}

fn no_window(cause: &str) -> Box<dyn std::error::Error> {
    format!(
        "cannot open a window: no display with OpenGL is available ({cause}); run on a desktop or \
         under Xvfb, or use `Game::headless`"
    )
    .into()
}

fn prepare(settings: WindowSettings, session: &Session) -> (conf::Conf, Native) {
    let mut config = conf::Conf {
        window_title: settings.title.replace('\0', ""),
        window_width: settings.size.x as i32,
        window_height: settings.size.y as i32,
        high_dpi: settings.high_dpi,
        fullscreen: settings.fullscreen,
        window_resizable: settings.resizable,
        // A page has no use for the default icon, which is 21 kB.
        #[cfg(target_family = "wasm")]
        icon: None,
        platform: conf::Platform {
            swap_interval: Some(settings.vsync.into()),
            ..Default::default()
        },
        ..Default::default()
    };
    let system = Native::new(&mut config, session.engine.world().resource::<Screen>().scale_mode());
    (config, system)
}

async fn play(mut session: Session, mut system: Native, fill: Fill<'_>) -> runaway::Result {
    let outcome = run_frames(&mut session, &mut system, fill).await;
    let finished = session.finish();
    window::order_quit();
    outcome.and(finished)
}

async fn run_frames(session: &mut Session, system: &mut Native, fill: Fill<'_>) -> runaway::Result {
    // Closing the window has to end the scenes first.
    macroquad::input::prevent_quit();
    let mut renderer = Renderer::new()?;
    let mut events = Events::new();
    system.attach();
    let mut pads = Pads::new();
    while !session.is_ready()? {
        next_frame(system).await;
    }
    look_outside(&mut session.engine, system);
    session.start(fill)?;
    let mut last_frame = now();
    let mut input = Vec::new();
    while session.engine.is_running() {
        look_outside(&mut session.engine, system);
        let started = now();
        let dt = started.saturating_sub(last_frame).as_secs_f32();
        last_frame = started;
        input.clear();
        input.extend(events.take(session.engine.world(), system).chain(pads.take()));
        session.step(&input, dt)?;

        let engine = &mut session.engine;
        pads.grant_requests(engine.world_mut());
        renderer.submit(engine.frame(), engine.world().resource::<Screen>().window_size());
        grant_requests(engine.world_mut().resource_mut(), system);
        if macroquad::input::is_quit_requested() {
            engine.quit();
        }
        if engine.is_running() {
            system.finish_frame(engine.world().resource());
            next_frame(system).await;
        }
    }
    Ok(())
}

fn next_frame(system: &Native) -> impl Future<Output = ()> + use<> {
    system.ask_for_frame();
    macroquad::window::next_frame()
}

/// Tells the game what its window and its keyboard are like now.
fn look_outside(engine: &mut Engine, system: &mut Native) {
    let world = engine.world_mut();
    world.resource_mut::<Input>().set_key_labels(system.key_labels());
    let screen = world.resource_mut::<Screen>();
    screen.fit(system.size(), system.dpi_scale());
    if system.has_left_fullscreen() {
        screen.note_fullscreen(false);
    }
}

fn grant_requests(screen: &mut Screen, system: &mut Native) {
    let requests = std::mem::take(&mut screen.requests);
    for path in requests.screenshots {
        if let Err(error) = screenshot(system).and_then(|image| image.save(&path)) {
            Reporter::default().error(format_args!("cannot take a screenshot: {error}"));
        }
    }
    if let Some(text) = requests.copied {
        window::clipboard_set(&text.replace('\0', ""));
    }
    if let Some(fullscreen) = requests.fullscreen {
        system.set_fullscreen(fullscreen);
    }
    if let Some(size) = requests.size {
        system.set_size(size);
    }
}

fn screenshot(system: &Native) -> runaway::Result<Image> {
    if cfg!(target_family = "wasm") {
        return Err("a web page cannot write files".into());
    }
    if system.size().min_element() == 0 {
        return Err("the window is minimised".into());
    }
    let grabbed = macroquad::texture::get_screen_data();
    Ok(Image::from_window(uvec2(grabbed.width.into(), grabbed.height.into()), &grabbed.bytes))
}
