//! Rows in which a player changes what their controls are bound to.

use std::panic::Location;

use crate::features::controls::{Binding, BindingRow, BindingTable};
use crate::features::text::{Align, Text};
use crate::features::ui::input::{Capture, Signal};
use crate::features::ui::response::Started;
use crate::features::ui::tree::{Role, Sizing};
use crate::features::ui::{Response, Surface, Ui};
use crate::input::DeviceKind;

/// A pad has no button that cancels, since any may be wanted. So a row stops waiting after this long.
const SECONDS_TO_PRESS: f32 = 5.0;

impl Ui {
    /// Shows what one [row](BindingRow::id) of the controls is bound to. After a click it waits for a press,
    /// which takes the place of the row's bindings on that kind of device. Escape cancels that.
    ///
    /// A binding that another row has too is shown in the theme's warning colour.
    #[track_caller]
    #[doc(alias = "remap", alias = "keybind")]
    pub fn rebind(&mut self, bindings: &mut BindingTable, row: &str) -> Response {
        self.add_rebind(Location::caller(), bindings, row)
    }

    /// A [`rebind`](Ui::rebind) row for each of the controls, and a button that resets them.
    ///
    /// ```
    /// # use runaway::controls::*;
    /// # use runaway::prelude::*;
    /// # use runaway::ui::*;
    /// # #[derive(Component, Controls, Default)]
    /// # struct Pad { #[bind(Key::Space)] jump: Action }
    /// #[update]
    /// fn controls_menu(ui: &mut Ui, bindings: &mut Bindings<Pad>) {
    ///     ui.panel(Anchor::CENTER, |ui| ui.rebind_all(bindings));
    /// }
    /// ```
    #[track_caller]
    pub fn rebind_all(&mut self, bindings: &mut BindingTable) {
        let site = Location::caller();
        self.scroll(|ui| {
            for row in bindings.rows().map(BindingRow::id).collect::<Vec<_>>() {
                ui.add_rebind(site, bindings, row);
            }
        });
        if self.button("Reset the controls").clicked() {
            bindings.reset();
        }
    }

    fn add_rebind(&mut self, site: &Location, bindings: &mut BindingTable, row: &str) -> Response {
        let Some(name) = bindings.row(row).map(|row| row.name().to_string()) else {
            let known: Vec<_> = bindings.rows().map(BindingRow::id).collect();
            self.reporter.error(format_args!(
                "{site}: these controls have no row `{row}` to rebind; they have `{}`",
                known.join("`, `")
            ));
            self.take_next();
            return Response::default();
        };
        let Started { id, mut node, mut response, signals, .. } =
            self.start_widget(site, row, Role::Button, Surface::NONE, self.row_sizing());
        for signal in signals {
            if let Signal::Capture(event) = signal
                && let Some(binding) = Binding::from_event(event)
            {
                response.is_changed = bindings.rebind(row, binding).is_ok();
            }
        }
        if response.clicked() {
            let accepts = |event| Binding::from_event(event).is_some();
            self.interaction.capture =
                Some(Capture { widget: id, accepts, seconds_left: SECONDS_TO_PRESS });
        }

        let mut kinds = vec![DeviceKind::Keyboard, DeviceKind::Pad];
        kinds.retain(|&kind| bindings.rows().any(|row| row.bindings_on(kind).next().is_some()));
        let mut rivals: Vec<&str> = kinds
            .iter()
            .flat_map(|&kind| bindings.conflicts_of(row, kind))
            .map(BindingRow::name)
            .collect();
        rivals.dedup();
        if !rivals.is_empty() {
            node.tooltip =
                Some(Box::new(Text::new(format!("Also used for: {}", rivals.join(", ")))));
        }

        self.open(node);
        self.add_setting_label(Text::new(name));
        let (width, gap, size) = (self.em(7.0), self.row_sizing().gap, self.em(0.85));
        let column = |count: usize| Sizing {
            width: Some((width + gap) * count.max(1) as f32 - gap),
            ..Sizing::default()
        };
        if let Some(capture) = self.interaction.capture.filter(|capture| capture.widget == id) {
            let prompt = format!("Press one ({})", capture.seconds_left.ceil());
            self.add_text(
                Text::new(prompt).size(size),
                self.theme.accent,
                Align::Right,
                column(kinds.len()),
            );
            return self.end_widget(response);
        }
        for kind in kinds {
            let own = bindings.row(row).into_iter().flat_map(|row| row.bindings_on(kind));
            let names: Vec<_> = own.map(|binding| bindings.name_of(binding)).collect();
            let text = if names.is_empty() { "-".to_string() } else { names.join(", ") };
            let is_shared = !bindings.conflicts_of(row, kind).is_empty();
            let color = if is_shared { self.theme.warning } else { self.theme.dim_text };
            self.add_text(Text::new(text).size(size), color, Align::Right, column(1));
        }
        self.end_widget(response)
    }
}
