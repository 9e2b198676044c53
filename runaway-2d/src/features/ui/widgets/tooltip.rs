//! Shows the tooltip of the node that the player rests on.

use crate::features::text::Text;
use crate::features::ui::tree::Spot;
use crate::features::ui::{Panel, Ui};

impl Ui {
    pub(in crate::features::ui) fn build_tooltip(&mut self) {
        let spot = self.resting_spot();
        let id = spot.and_then(|spot| self.node(spot).id);
        if self.interaction.resting.map(|(id, _)| id) != id {
            self.interaction.resting = id.map(|id| (id, self.time));
        }
        let (Some(spot), Some((_, since))) = (spot, self.interaction.resting) else { return };
        if self.time - since + 1e-6 >= f64::from(self.theme.tooltip_delay)
            && let Some(mut text) = self.node(spot).tooltip.as_deref().cloned()
        {
            if text.size == Text::default().size {
                text.size = self.small_text_size();
            }
            self.panel(Panel::tooltip(self.area_of(spot)), |ui| ui.label(text));
        }
    }

    /// It is the pointer's or the focus's, whichever the player used last.
    fn resting_spot(&self) -> Option<Spot> {
        let interaction = &self.interaction;
        let start = match interaction.focus {
            _ if interaction.carried.is_some() => None,
            Some(focus) if !interaction.points => self.find(focus),
            _ => self.hit(interaction.pointer).or_else(|| self.bare_node_under_pointer()),
        };
        self.lineage(start?).find(|&spot| self.node(spot).tooltip.is_some())
    }

    /// A HUD's labels and pictures let the pointer through, and still have tooltips.
    fn bare_node_under_pointer(&self) -> Option<Spot> {
        let pointer = self.interaction.pointer?;
        self.reachable_panels().rev().find_map(|panel| {
            let tree = &self.shown[panel];
            let node = tree
                .nodes
                .iter()
                .rposition(|it| tree.in_view(it.visible_area()).contains(pointer))?;
            Some(Spot { panel, node })
        })
    }
}
