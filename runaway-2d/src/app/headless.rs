//! A game with no window, run frame by frame.

use runaway::prelude::*;

use super::session::Session;
use crate::features::sound::{Output, SAMPLE_RATE, Sounds};
use crate::input::{Button, InputEvent};
use crate::render::Frame;
use crate::screen::Screen;

/// A running game whose input and time come from a script: for tests, bots and servers.
///
/// It does all that a window would, up to the finished [`Frame`], but makes no pixels, and so no
/// screenshots. Queued assets load one a frame.
///
/// ```
/// # use runaway::prelude::*;
/// #[update]
/// fn walk(transform: &mut Transform, input: &Input, dt: f32) {
///     transform.position.x += input.axis(Key::Left, Key::Right) * 100.0 * dt;
/// }
///
/// let mut game = Game::new("Walk", 800, 600).headless(|world| {
///     world.add_system(systems![walk]);
///     world.spawn((Transform::at(0.0, 300.0), Shape::rect(10.0, 10.0, Color::RED)));
/// })?;
/// let frame = game.press(Key::Right).step(0.25)?;
/// assert_eq!(frame.quads().next().unwrap().bounds().center(), vec2(25.0, 300.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "MinimalPlugins", alias = "batchmode")]
pub struct Headless {
    pub(super) session: Session,
    pub(super) events: Vec<InputEvent>,
    clipboard: String,
}

impl Headless {
    pub(super) fn new(session: Session) -> Headless {
        Headless { session, events: Vec::new(), clipboard: String::new() }
    }

    /// Runs one frame of `dt` seconds, capped like any other, with the input given since the last.
    /// Once the game has ended, frames are empty.
    ///
    /// # Errors
    /// If filling a scene fails, or if the frame has more than 10,000 scene changes. The game has
    /// then ended.
    pub fn step(&mut self, dt: f32) -> runaway::Result<&Frame> {
        self.session.step(&std::mem::take(&mut self.events), dt)?;
        let screen = self.world_mut().resource_mut::<Screen>();
        let requests = std::mem::take(&mut screen.requests);
        if let Some(size) = requests.size {
            screen.fit(size, 1.0);
        }
        if let Some(text) = requests.copied {
            self.clipboard = text;
        }
        Ok(self.frame())
    }

    /// Gives the next frame an event.
    pub fn input(&mut self, event: InputEvent) -> &mut Headless {
        self.events.push(event);
        self
    }

    /// Holds a key or button down from the next frame.
    pub fn press(&mut self, button: impl Into<Button>) -> &mut Headless {
        self.input(InputEvent::Pressed(button.into()))
    }

    /// Lets a key or button go at the next frame.
    pub fn release(&mut self, button: impl Into<Button>) -> &mut Headless {
        self.input(InputEvent::Released(button.into()))
    }

    /// Presses and releases a key or button within the next frame.
    pub fn tap(&mut self, button: impl Into<Button>) -> &mut Headless {
        let button = button.into();
        self.press(button).release(button)
    }

    /// Moves the pointer at the next frame, to a point in design pixels.
    pub fn point_at(&mut self, x: f32, y: f32) -> &mut Headless {
        self.input(InputEvent::PointerMoved(vec2(x, y)))
    }

    /// Types a text at the next frame, as the keyboard or a paste would.
    pub fn type_text(&mut self, text: &str) -> &mut Headless {
        self.events.extend(text.chars().map(InputEvent::Typed));
        self
    }

    /// What the game last [copied](Screen::copy). The system's clipboard is left alone.
    pub fn clipboard(&self) -> &str {
        &self.clipboard
    }

    /// Changes the size of the imagined window, in the display's pixels, and its DPI factor.
    pub fn resize(&mut self, width: u32, height: u32, dpi_scale: f32) -> &mut Headless {
        self.world_mut().resource_mut::<Screen>().fit(uvec2(width, height), dpi_scale);
        self
    }

    /// Mixes sound from now on, for [`listen`](Headless::listen). Without this, sounds are only loaded.
    pub fn record_sound(&mut self) -> &mut Headless {
        self.world_mut().resource_mut::<Sounds>().settings.output = Output::Samples;
        self
    }

    /// The next seconds of sound, up to a minute, as 48,000 pairs of left and right a second. Only
    /// this call moves sound on; frames do not.
    pub fn listen(&mut self, seconds: f32) -> Vec<[f32; 2]> {
        let mut samples = vec![[0.0; 2]; (seconds.min(60.0) * SAMPLE_RATE as f32).round() as usize];
        self.world_mut().resource_mut::<Sounds>().mix(&mut samples);
        samples
    }

    /// The last frame that was drawn.
    pub fn frame(&self) -> &Frame {
        self.session.engine.frame()
    }

    /// Whether any scene is left.
    pub fn is_running(&self) -> bool {
        self.session.engine.is_running()
    }

    /// The top scene's world. Once the game has ended it holds only the shared resources.
    pub fn world(&self) -> &World {
        self.session.engine.world()
    }

    /// The top scene's world, to change.
    pub fn world_mut(&mut self) -> &mut World {
        self.session.engine.world_mut()
    }
}
