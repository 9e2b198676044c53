//! Lets a headless game find and click widgets by their text.

use super::Headless;
use crate::features::ui::{ShownWidget, Ui};
use crate::input::MouseButton;

/// An error lists no more texts than this.
const MOST_LISTED: usize = 60;

impl Headless {
    /// Clicks the widget that shows this text, at the next frame. Of several, it is the first.
    ///
    /// If the scene has not had a frame yet, or its last frame had a click or a press of Escape, one of no
    /// time runs first, to put the new widgets on screen.
    ///
    /// # Errors
    /// If no such text is on screen, or it is only a label. The error lists what is there.
    pub fn click(&mut self, text: &str) -> runaway::Result<&mut Headless> {
        if self.ui().is_some_and(Ui::is_about_to_change) {
            let waiting = std::mem::take(&mut self.events);
            self.step(0.0)?;
            self.events = waiting;
        }
        let found =
            self.ui().and_then(|ui| ui.widgets_showing(Some(text)).find(|it| it.is_clickable));
        let Some(widget) = found else {
            self.widget(text)?;
            let clickable = listed(self.widgets().iter().filter(|widget| widget.is_clickable));
            return Err(format!(
                "{text:?} cannot be clicked, since it is only a label or another panel covers it; \
                 what can be clicked: {clickable}"
            )
            .into());
        };
        let point = widget.text_area.center();
        Ok(self.point_at(point.x, point.y).tap(MouseButton::Left))
    }

    /// The first widget or label that showed this text in the last frame.
    ///
    /// # Errors
    /// If there is none. The error lists what is on screen.
    pub fn widget(&self, text: &str) -> runaway::Result<ShownWidget> {
        let found = self.ui().and_then(|ui| ui.widgets_showing(Some(text)).next());
        found.ok_or_else(|| {
            format!("no widget shows {text:?}; on screen: {}", listed(&self.widgets())).into()
        })
    }

    /// Each text that the top scene's [`Ui`] showed in the last frame. What is scrolled out of view is
    /// left out.
    pub fn widgets(&self) -> Vec<ShownWidget> {
        self.ui().map(Ui::widgets).unwrap_or_default()
    }

    fn ui(&self) -> Option<&Ui> {
        let inspector = self.session.inspector.as_ref().and_then(|inspector| inspector.ui());
        inspector.or_else(|| self.world().get_resource())
    }
}

fn listed<'a>(widgets: impl IntoIterator<Item = &'a ShownWidget>) -> String {
    let mut texts: Vec<_> = widgets.into_iter().map(|it| format!("{:?}", it.text)).collect();
    if texts.len() > MOST_LISTED {
        let rest = texts.split_off(MOST_LISTED);
        texts.push(format!("and {} more", rest.len()));
    }
    if texts.is_empty() { "nothing".to_string() } else { texts.join(", ") }
}
