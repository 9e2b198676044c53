//! Lists what is on screen, for tests and bots.

use super::Ui;
use super::tree::{Content, Spot};
use crate::base::Rect;

/// A text that the UI shows, with the widget that it belongs to.
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub struct ShownWidget {
    /// The whole text. A widget that has none goes by its tooltip, or by the name that it was given.
    pub text: String,
    /// What can be seen of the text, in design pixels.
    pub text_area: Rect,
    /// What can be seen of the widget. For a plain label that is the same.
    pub area: Rect,
    /// Whether a click on the text would reach a widget, enabled or not.
    pub is_clickable: bool,
    /// Whether it takes input.
    pub is_enabled: bool,
    /// Whether the widget has the focus.
    pub is_focused: bool,
}

impl Ui {
    /// Each text that was on screen in the last frame, panel by panel from the back.
    pub fn widgets(&self) -> Vec<ShownWidget> {
        self.widgets_showing(None).collect()
    }

    /// Those with this text, or all. Finding out whether one can be clicked looks at every panel.
    pub(crate) fn widgets_showing(
        &self,
        wanted: Option<&str>,
    ) -> impl Iterator<Item = ShownWidget> {
        let panels = self.shown.iter().enumerate().filter(|(_, tree)| tree.origin.is_some());
        let spots = panels
            .flat_map(|(panel, tree)| (0..tree.nodes.len()).map(move |node| Spot { panel, node }));
        spots.filter_map(move |spot| self.describe(spot, wanted))
    }

    fn describe(&self, spot: Spot, wanted: Option<&str>) -> Option<ShownWidget> {
        let (tree, node) = (&self.shown[spot.panel], self.node(spot));
        let has_text = |node: usize| matches!(tree.nodes[node].content, Content::Text(_));
        let text = match (&node.content, &node.name, &node.tooltip) {
            (Content::Text(text), ..) => text.whole_string().into_owned(),
            (Content::Field(field), ..) => field.text.string.clone(),
            (_, Some(name), _) => name.clone(),
            (.., Some(tooltip)) if !tree.descendants(spot.node).any(has_text) => {
                tooltip.whole_string().into_owned()
            }
            _ => return None,
        };
        if wanted.is_some_and(|wanted| wanted != text) {
            return None;
        }
        let view = Rect::from_corners(Default::default(), self.metrics.view);
        let seen = |node: usize| {
            super::metrics::shared(tree.in_view(tree.nodes[node].visible_area()), view)
        };
        let text_area = Some(seen(spot.node))
            .filter(|area| area.w > 0.0 && area.h > 0.0 && !text.is_empty())?;
        let owner = tree.owner(spot.node);
        let owner_id = owner.and_then(|owner| tree.nodes[owner].id);
        Some(ShownWidget {
            text,
            text_area: self.metrics.to_design(text_area),
            area: self.metrics.to_design(owner.map_or(text_area, seen)),
            is_clickable: owner_id.is_some()
                && self.widget_at(Some(text_area.center())) == owner_id,
            is_enabled: !node.is_disabled,
            is_focused: owner_id.is_some() && self.interaction.focus == owner_id,
        })
    }
}
