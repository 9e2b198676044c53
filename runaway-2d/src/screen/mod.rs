//! Fits the game's design size into the window.
//!
//! The *view* is the part of the window that the game draws in, measured in design pixels.

use std::path::PathBuf;

use runaway::prelude::*;

use crate::base::Rect;
use crate::plugin::{Setup, Stage};

/// The game shares the [`Screen`] itself, since only it knows the size.
pub(crate) fn install(setup: &mut Setup) {
    setup.at(Stage::AfterInput, |world, frame| {
        world.resource_mut::<Screen>().count_frame(frame.real_dt());
    });
}

/// How the design size is fitted into a window of another size.
///
/// ```
/// # use runaway::prelude::*;
/// let game = Game::new("Pixels", 320, 180).scale_mode(ScaleMode::PixelPerfect);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
#[non_exhaustive]
#[doc(alias = "ScalingMode", alias = "stretch_mode", alias = "CanvasScaler")]
pub enum ScaleMode {
    /// As large as fits, with black bars on two sides.
    #[default]
    Letterbox,
    /// The largest whole multiple that fits, with black around it. Sprites default to
    /// [`Pixelated`](crate::Sampling::Pixelated).
    PixelPerfect,
    /// As large as fits, and the view grows to fill the rest.
    Expand,
    /// The width fills the window, and the view's height follows.
    FitWidth,
    /// The height fills the window, and the view's width follows.
    FitHeight,
    /// Fills the window, distorting the picture.
    Stretch,
    /// No scaling but the display's own, and the view is the whole window.
    None,
}

/// What a game has asked of its window, and the platform has yet to do.
#[derive(Default)]
pub(crate) struct Requests {
    pub fullscreen: Option<bool>,
    pub size: Option<UVec2>,
    pub screenshots: Vec<PathBuf>,
    pub copied: Option<String>,
}

/// A resource for the view's size and the window around it. Every scene sees the same one.
///
/// ```
/// # use runaway::prelude::*;
/// #[update]
/// fn toggle_fullscreen(input: &Input, screen: &mut Screen) {
///     if input.pressed(Key::F11) {
///         screen.set_fullscreen(!screen.is_fullscreen());
///     }
/// }
/// ```
#[derive(Resource)]
#[doc(alias = "Window", alias = "DisplayServer")]
pub struct Screen {
    design_size: Vec2,
    mode: ScaleMode,
    window: UVec2,
    dpi_scale: f32,
    size: Vec2,
    /// Where the view is, in the window's pixels.
    area: Rect,
    fullscreen: bool,
    takes_text: bool,
    /// The seconds that a frame takes, smoothed. It is 0 before the first.
    frame_time: f32,
    pub(crate) requests: Requests,
}

impl Screen {
    /// A screen whose window has its design size, for a unit test.
    pub fn new(width: u32, height: u32) -> Screen {
        let window = uvec2(width, height).max(UVec2::ONE);
        let size = window.as_vec2();
        Screen {
            design_size: size,
            mode: ScaleMode::default(),
            window,
            dpi_scale: 1.0,
            size,
            area: Rect::from_corners(Vec2::ZERO, size),
            fullscreen: false,
            takes_text: false,
            frame_time: 0.0,
            requests: Requests::default(),
        }
    }

    /// The view's size in design pixels. Only some scale modes change it.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The window's size in the display's pixels. While it is minimised, this is its last size.
    pub fn window_size(&self) -> UVec2 {
        self.window
    }

    /// Where the view is in the window, in the display's pixels.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Frames per second, smoothed over about half a second.
    #[doc(alias = "fps")]
    pub fn frame_rate(&self) -> f32 {
        if self.frame_time > 0.0 { self.frame_time.recip() } else { 0.0 }
    }

    /// How the design size is fitted into the window.
    pub fn scale_mode(&self) -> ScaleMode {
        self.mode
    }

    /// Changes how the design size is fitted into the window.
    pub fn set_scale_mode(&mut self, mode: ScaleMode) {
        self.mode = mode;
        self.fit(self.window, self.dpi_scale);
    }

    /// Whether the game last asked for the whole display. On the web it is `false` again once the player
    /// has left the full screen with Escape.
    pub fn is_fullscreen(&self) -> bool {
        self.fullscreen
    }

    /// Asks for the whole display, or for a window.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        if self.fullscreen != fullscreen {
            self.fullscreen = fullscreen;
            self.requests.fullscreen = Some(fullscreen);
        }
    }

    /// Asks for a window of this size in the display's pixels. It takes a few frames.
    pub fn set_window_size(&mut self, width: u32, height: u32) {
        self.requests.size = Some(uvec2(width, height).max(UVec2::ONE));
    }

    /// Saves this frame as a PNG file once it is drawn. A failure is logged.
    pub fn screenshot(&mut self, path: impl Into<PathBuf>) {
        self.requests.screenshots.push(path.into());
    }

    /// Puts a text on the system's clipboard.
    #[doc(alias = "clipboard")]
    pub fn copy(&mut self, text: impl Into<String>) {
        self.requests.copied = Some(text.into());
    }

    /// Whether the player is typing into something.
    pub fn takes_text(&self) -> bool {
        self.takes_text
    }

    /// Says that the player is typing into something, or no longer is. Meanwhile, pasting types the
    /// clipboard's text, and on Windows the input method is on. A [text field](crate::ui::Ui::text_field) calls this itself.
    #[doc(alias = "paste", alias = "start_text_input")]
    pub fn set_takes_text(&mut self, takes_text: bool) {
        self.takes_text = takes_text;
    }

    /// Notes a change that the game has not asked for.
    pub(crate) fn note_fullscreen(&mut self, fullscreen: bool) {
        self.fullscreen = fullscreen;
    }

    pub(crate) fn dpi_scale(&self) -> f32 {
        self.dpi_scale
    }

    /// The matrix from design pixels to the window's.
    pub(crate) fn view_to_window(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(self.area.size() / self.size, 0.0, self.area.min())
    }

    fn count_frame(&mut self, seconds: f32) {
        if seconds > 0.0 && seconds.is_finite() {
            let weight = if self.frame_time > 0.0 { (seconds * 4.0).min(1.0) } else { 1.0 };
            self.frame_time += (seconds - self.frame_time) * weight;
        }
    }

    /// Fits the view into a window of this size.
    ///
    /// A window with no area keeps the last fit, so that nothing divides by zero.
    pub(crate) fn fit(&mut self, window: UVec2, dpi_scale: f32) {
        if window.min_element() == 0 || !(dpi_scale > 0.0 && dpi_scale.is_finite()) {
            return;
        }
        self.window = window;
        self.dpi_scale = dpi_scale;
        let window = window.as_vec2();
        let ratio = window / self.design_size;
        let largest_scale = ratio.min_element();
        let (size, pixels) = match self.mode {
            ScaleMode::PixelPerfect if largest_scale >= 1.0 => {
                (self.design_size, self.design_size * largest_scale.floor())
            }
            ScaleMode::Letterbox | ScaleMode::PixelPerfect => {
                (self.design_size, (self.design_size * largest_scale).round().max(Vec2::ONE))
            }
            ScaleMode::Expand => (window / largest_scale, window),
            ScaleMode::FitWidth => (vec2(self.design_size.x, window.y / ratio.x), window),
            ScaleMode::FitHeight => (vec2(window.x / ratio.y, self.design_size.y), window),
            ScaleMode::Stretch => (self.design_size, window),
            ScaleMode::None => (window / dpi_scale, window),
        };
        let corner = ((window - pixels) / 2.0).floor();
        self.size = size;
        self.area = Rect::from_corners(corner, corner + pixels);
    }
}
