//! Menus in immediate mode.
//!
//! A frame has four steps. Events are matched against the panels of the last frame, and become signals
//! to widgets. The game's functions then build new panels, and each widget takes its signals. After the
//! updates the panels are laid out, and only then are they painted.

mod building;
mod finding;
mod finish;
mod grid;
mod identity;
mod input;
mod layout;
mod metrics;
mod paint;
mod panel;
mod plugin;
mod response;
mod scroll;
mod theme;
mod tree;
mod widgets;

pub use finding::ShownWidget;
pub use panel::{Anchor, Panel};
pub use response::Response;
use runaway::Reporter;
use runaway::prelude::*;
pub use theme::{Surface, Theme, ThemeSound, ThemeSounds};
pub use widgets::{Sense, SliderValue};

use self::building::Builder;
use self::identity::Id;
use self::input::{Interaction, Signal};
use self::metrics::Metrics;
use self::scroll::Scroll;
use self::theme::Cue;
use self::tree::Tree;
use crate::base::Map;
use crate::features::text::Layouts;

/// A resource that shows menus and HUDs. Each scene has its own, from the moment that a function takes it.
///
/// A function describes its [panels](Ui::panel) anew in every frame, and a panel that it leaves out closes.
/// Widgets work by mouse, touch, keyboard and gamepad, and the input that they take does not reach the game.
///
/// Calls that return `&mut Ui`, such as [`width`](Ui::width) and [`tooltip`](Ui::tooltip), set up the next widget.
///
/// ```
/// use runaway::prelude::*;
/// use runaway::ui::*;
///
/// #[derive(Resource)]
/// struct Gold(u32);
///
/// #[update]
/// fn shop(ui: &mut Ui, gold: &mut Gold) {
///     ui.panel(Anchor::CENTER, |ui| {
///         ui.label(format!("You have {} gold", gold.0));
///         if ui.enabled(gold.0 >= 5).tooltip("It costs 5").button("Buy a rope").clicked() {
///             gold.0 -= 5;
///         }
///     });
/// }
/// ```
#[derive(Resource, Default)]
#[resource(prepare = plugin::prepare)]
#[doc(alias = "gui", alias = "egui", alias = "menu", alias = "Control", alias = "imgui")]
pub struct Ui {
    theme: Theme,
    metrics: Metrics,
    /// The version of the theme's font, and the size of the view, for which lists have been measured.
    measured_with: (Option<u64>, Vec2),
    builder: Builder,
    /// The panels of the last frame, from the back.
    shown: Vec<Tree>,
    /// Panels that have closed, and are still sliding or fading out.
    leaving: Vec<Tree>,
    interaction: Interaction,
    /// What the player has done to widgets, until they take it.
    signals: Vec<(Id, Signal)>,
    memory: Map<Id, Memory>,
    layouts: Layouts,
    cues: Vec<Cue>,
    /// The seconds of this frame, and of all frames so far.
    dt: f32,
    time: f64,
    frames: u64,
    reporter: Reporter,
}

/// What a widget keeps from frame to frame, for as long as it is shown.
#[derive(Default)]
struct Memory {
    last_frame: u64,
    /// How far it has eased towards its focused look.
    highlight: f32,
    /// What a bar or a switch shows, on its way to its value.
    level: Option<f32>,
    scroll: Scroll,
    /// A hash of a dialogue's line, and how many of its letters show.
    typed: (u64, f32),
}

impl Ui {
    /// The theme that it has in this frame. To change it, change the resource [`Theme`].
    pub fn theme(&self) -> &Theme {
        &self.theme
    }

    /// The size of the view in the UI's units, which [`Theme::scale`] sets.
    pub fn size(&self) -> Vec2 {
        self.metrics.view
    }

    /// Whether the pointer is over a panel, or over a widget of a HUD, or is dragging from one.
    #[doc(alias = "wants_pointer_input", alias = "IsPointerOverGameObject")]
    pub fn is_pointer_over(&self) -> bool {
        self.interaction.hold.is_some() || self.hit(self.interaction.pointer).is_some()
    }

    /// Whether some widget has the focus, so that the keys for menus do not reach the game.
    #[doc(alias = "wants_keyboard_input")]
    pub fn has_focus(&self) -> bool {
        self.interaction.focus.is_some()
    }

    /// Whether Escape or a pad's East button went down in this frame, and no widget used it to cancel
    /// something. The game's input sees that press too.
    ///
    /// Inside a panel it is `false` while a modal panel covers that one, and in the frame that opens it.
    /// So one press closes one panel, and Escape can open a menu as well as close it.
    #[doc(alias = "cancel", alias = "ui_cancel")]
    pub fn back_pressed(&self) -> bool {
        self.interaction.is_back_pressed
            && self.builder.open.last().is_none_or(|open| open.tree.memory.was_reachable)
    }

    /// Whether its scene has yet to run a frame.
    fn is_unseen(&self) -> bool {
        self.frames == 0
    }

    /// Whether the next frame is likely to show other widgets: it is the first, or follows a click or
    /// Escape, which a function learns of while it describes the page that they end.
    pub(crate) fn is_about_to_change(&self) -> bool {
        self.is_unseen() || self.interaction.was_used
    }
}
