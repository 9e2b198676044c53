//! A game whose one function is a closure over the UI, which the tests of menus share.

pub use runaway::controls::{PadAxis, PadButton, PadId};
pub use runaway::ui::*;

pub use crate::stage::*;

/// What the menus of the tests change.
#[derive(Resource, Clone, Default)]
pub struct State {
    pub clicks: Vec<String>,
    pub number: f32,
    pub index: usize,
    pub flag: bool,
    pub text: String,
    pub names: Vec<String>,
}

impl State {
    /// A button that notes its clicks.
    #[track_caller]
    pub fn button(&mut self, ui: &mut Ui, label: &str) {
        if ui.button(label).clicked() {
            self.clicks.push(label.to_string());
        }
    }
}

type Describe = Box<dyn Fn(&mut Ui, &mut State) + Send + Sync>;

#[derive(Resource)]
struct Script(Describe);

#[update]
fn run_script(ui: &mut Ui, state: &mut State, script: &Script) {
    script.0(ui, state);
}

pub fn fill(
    script: impl Fn(&mut Ui, &mut State) + Send + Sync + 'static,
) -> impl FnOnce(&mut World) + Send {
    |world| {
        world.insert_resource(State::default());
        world.insert_resource(Script(Box::new(script)));
        world.leave_out_of_snapshots::<Script>();
        world.add_system(systems![run_script]);
    }
}

/// Its panels have opened fully. At 800×600, a unit of the UI is a design pixel.
pub fn with_ui(script: impl Fn(&mut Ui, &mut State) + Send + Sync + 'static) -> Headless {
    let mut game = game(fill(script));
    game.settle();
    game
}

/// One panel in the middle.
pub fn menu(contents: impl Fn(&mut Ui, &mut State) + Send + Sync + 'static) -> Headless {
    with_ui(move |ui, state| ui.panel(Anchor::CENTER, |ui| contents(ui, state)))
}

pub fn buttons(labels: &'static [&str]) -> Headless {
    menu(move |ui, state| {
        for label in labels {
            state.button(ui, label);
        }
    })
}

pub trait Menu {
    fn state(&mut self) -> &mut State;
    fn settle(&mut self) -> &mut Self;
    /// Taps each in a frame of its own.
    fn keys<B: Into<Button>>(&mut self, buttons: impl IntoIterator<Item = B>) -> &mut Self;
    fn clicked(&mut self, text: &str) -> &mut Self;
    fn focus(&self) -> String;
    fn texts(&self) -> Vec<String>;
    fn area(&self, text: &str) -> Rect;
    fn point(&mut self, point: Vec2) -> &mut Self;
}

impl Menu for Headless {
    fn state(&mut self) -> &mut State {
        self.world_mut().resource_mut()
    }

    fn settle(&mut self) -> &mut Headless {
        for _ in 0..3 {
            self.draw();
        }
        self
    }

    fn keys<B: Into<Button>>(&mut self, buttons: impl IntoIterator<Item = B>) -> &mut Headless {
        for button in buttons {
            self.tap(button).draw();
        }
        self
    }

    fn clicked(&mut self, text: &str) -> &mut Headless {
        self.click(text).unwrap().settle()
    }

    fn focus(&self) -> String {
        self.widgets().into_iter().find(|it| it.is_focused).map(|it| it.text).unwrap_or_default()
    }

    fn texts(&self) -> Vec<String> {
        self.widgets().into_iter().map(|widget| widget.text).collect()
    }

    fn area(&self, text: &str) -> Rect {
        self.widget(text).unwrap().area
    }

    fn point(&mut self, point: Vec2) -> &mut Headless {
        self.point_at(point.x, point.y)
    }
}

pub fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| name.to_string()).collect()
}
