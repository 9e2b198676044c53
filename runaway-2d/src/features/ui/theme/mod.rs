//! What the UI looks and sounds like.

mod sounds;
mod surface;

use std::fmt::Display;

use runaway::prelude::*;
use serde::Deserialize;
pub(super) use sounds::Cue;
pub use sounds::{ThemeSound, ThemeSounds};
pub use surface::Surface;

use super::plugin;
use crate::assets::{Asset, AssetFile, Assets, Handle};
use crate::base::Color;
use crate::features::text::Font;

/// A resource, shared by all scenes, with the fonts, colours, pictures and sounds of the [`Ui`](super::Ui).
///
/// Lengths are in the UI's units. A file names only the fields that it changes.
///
/// ```
/// use runaway::prelude::*;
/// use runaway::ui::Theme;
///
/// let from_a_file = Game::new("Menus", 800, 600).share(Theme::file("theme.ron"));
///
/// let mut theme = Theme::default();
/// theme.accent = Color::PINK;
/// let from_code = Game::new("Menus", 800, 600).share(theme);
/// ```
#[derive(Resource, Clone, PartialEq, Debug, Deserialize)]
#[resource(prepare = plugin::prepare_theme)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "skin", alias = "Style", alias = "Visuals")]
pub struct Theme {
    /// How many design pixels a unit of the UI is. By default the view is about 600 units high, so a menu
    /// looks the same in any game. Pixel art needs a whole number.
    pub scale: Option<f32>,
    /// The font of all text; the built-in one by default.
    pub font: Option<Handle<Font>>,
    /// The font of headings, if they have their own.
    pub heading_font: Option<Handle<Font>>,
    /// The fonts that supply the letters that those lack.
    pub fallbacks: Vec<Handle<Font>>,
    /// The size of text, which also sets the size of widgets; 20 by default.
    pub text_size: f32,
    /// The size of headings.
    pub heading_size: f32,
    /// The colour of text.
    pub text: Color,
    /// The colour of values, hints and scroll bars.
    pub dim_text: Color,
    /// The colour of what is filled, switched on or selected.
    pub accent: Color,
    /// The colour of what is wrong, such as a key that two actions have.
    pub warning: Color,
    /// The colour that covers the scene behind a modal panel.
    pub backdrop: Color,
    /// The room between a panel's edge and its widgets.
    pub padding: f32,
    /// The room between widgets.
    pub gap: f32,
    /// The room between a panel and the edge of the view.
    pub margin: f32,
    /// The seconds that a change of look takes. With 0 nothing is eased.
    pub transition: f32,
    /// The seconds until a tooltip shows.
    pub tooltip_delay: f32,
    /// How many letters of a dialogue appear each second.
    pub letters_per_second: f32,
    /// A panel.
    pub panel: Surface,
    /// A button.
    pub button: Surface,
    /// A widget that has the focus, or is under the pointer.
    pub focused: Surface,
    /// A widget that is held down, and a selected tab.
    pub pressed: Surface,
    /// A text field, a slot, and the track of a slider, bar or switch.
    pub well: Surface,
    /// The handle of a slider or a switch.
    pub knob: Surface,
    /// The frame around the widget that has the focus.
    pub focus_ring: Surface,
    /// A tooltip.
    pub tooltip: Surface,
    /// Its sounds; none by default.
    pub sounds: ThemeSounds,
    #[serde(skip)]
    source: Option<Source>,
}

/// The file that a theme follows. Holding the code that reads it keeps that out of other games.
#[derive(Clone, Copy, Debug)]
struct Source {
    file: Handle<Theme>,
    version: Option<u64>,
    load: fn(&mut Assets, Handle<Theme>) -> Option<&Theme>,
}

impl PartialEq for Source {
    fn eq(&self, other: &Source) -> bool {
        self.file == other.file
    }
}

impl Default for Theme {
    fn default() -> Theme {
        let accent = Color::hex(0xf5b942);
        let rounded = |color: u32| Surface::new(Color::hex(color)).radius(7.0);
        Theme {
            scale: None,
            font: None,
            heading_font: None,
            fallbacks: Vec::new(),
            text_size: 20.0,
            heading_size: 28.0,
            text: Color::hex(0xeef1f8),
            dim_text: Color::hex(0x9aa5c0),
            accent,
            warning: Color::hex(0xff7a70),
            backdrop: Color::BLACK.with_alpha(0.55),
            padding: 18.0,
            gap: 6.0,
            margin: 14.0,
            transition: 0.12,
            tooltip_delay: 0.5,
            letters_per_second: 40.0,
            panel: rounded(0x1d2231).radius(13.0).border(Color::hex(0x39425e), 1.0).shadow(8.0),
            button: rounded(0x2e3650),
            focused: rounded(0x3d4869),
            pressed: rounded(0x505e88),
            well: rounded(0x11141e),
            knob: rounded(0xeef1f8).radius(100.0),
            focus_ring: Surface::new(Color::TRANSPARENT).radius(7.0).border(accent, 2.0),
            tooltip: rounded(0x0d1018).border(Color::hex(0x505e88), 1.0),
            sounds: ThemeSounds::default(),
            source: None,
        }
    }
}

impl Theme {
    /// The theme in a RON file under `assets/`, which [hot-reloads](Assets::reload_changed). Until the
    /// file has loaded, or if it is wrong, this is the default theme.
    pub fn file(path: impl Into<Handle<Theme>>) -> Theme {
        let source =
            Source { file: path.into(), version: None, load: |assets, it| assets.get_or_load(it) };
        Theme { source: Some(source), ..Theme::default() }
    }

    pub(super) fn follow_file(&mut self, assets: &mut Assets) {
        let Some(source) = self.source else { return };
        (source.load)(assets, source.file);
        let version = assets.version(source.file);
        if let Some(loaded) = assets.get(source.file).filter(|_| version != source.version) {
            *self = Theme { source: Some(Source { version, ..source }), ..loaded.clone() };
        }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let sizes = [
            ("scale", self.scale.unwrap_or(1.0)),
            ("text_size", self.text_size),
            ("heading_size", self.heading_size),
            ("letters_per_second", self.letters_per_second),
        ];
        let lengths = [
            ("padding", self.padding),
            ("gap", self.gap),
            ("margin", self.margin),
            ("transition", self.transition),
            ("tooltip_delay", self.tooltip_delay),
        ];
        for (least, fields) in [(0.01, &sizes[..]), (0.0, &lengths[..])] {
            fields.iter().try_for_each(|&(name, value)| check_number(name, value, least))?;
        }
        let surfaces = [
            ("panel", self.panel),
            ("button", self.button),
            ("focused", self.focused),
            ("pressed", self.pressed),
            ("well", self.well),
            ("knob", self.knob),
            ("focus_ring", self.focus_ring),
            ("tooltip", self.tooltip),
        ];
        for (name, Surface { radius, border_width, shadow, .. }) in surfaces {
            for (field, value) in
                [("radius", radius), ("border_width", border_width), ("shadow", shadow)]
            {
                check_number(format_args!("{name}.{field}"), value, 0.0)?;
            }
        }
        Ok(())
    }
}

fn check_number(name: impl Display, value: f32, least: f32) -> Result<(), String> {
    if (least..=10_000.0).contains(&value) {
        return Ok(());
    }
    Err(format!("`{name}` is {value}; give it a number from {least} to 10000"))
}

impl Asset for Theme {
    fn load(file: &mut AssetFile) -> runaway::Result<Theme> {
        let theme: Theme = runaway::values::from_text(&file.text()?)?;
        theme.check()?;
        Ok(theme)
    }
}
