//! Lets plugins take events before the game sees them, as a menu does with a click.

use runaway::prelude::*;

use super::{Input, InputEvent, PadAxis, PadId, with_pad_named};
use crate::plugin::Setup;

type Filter = Box<dyn FnMut(&mut World, InputEvent) -> Option<InputEvent> + Send + Sync>;

#[derive(Resource, Default)]
pub(crate) struct InputFilters {
    /// Each has its order, and the lowest is first.
    filters: Vec<(i32, Filter)>,
    /// The latest move of each axis that a filter has kept from the game.
    held_back: Vec<(PadId, PadAxis, f32)>,
}

impl InputFilters {
    fn add(&mut self, order: i32, filter: Filter) {
        let place = self.filters.iter().take_while(|&&(earlier, _)| earlier <= order).count();
        self.filters.insert(place, (order, filter));
    }

    /// Takes the filters that plugins have left among the shared resources.
    pub fn take_from(&mut self, shared: &mut World) {
        for (order, filter) in shared.remove_resource::<InputFilters>().unwrap_or_default().filters
        {
            self.add(order, filter);
        }
    }

    /// Gives the world's `Input` what the filters leave of an event.
    pub fn deliver(&mut self, event: InputEvent, world: &mut World) {
        world.resource_mut::<Input>().note_device(event);
        self.held_back.retain(|&(pad, axis, _)| match event {
            InputEvent::PadMoved(moved, moved_axis, _) => (moved, moved_axis) != (pad, axis),
            InputEvent::PadDisconnected(gone) => gone != pad,
            other => other != InputEvent::FocusLost,
        });
        self.offer(event, world);
    }

    /// A stick that is held at its end sends nothing more, so it is offered again until the game has it.
    pub fn offer_held_axes(&mut self, world: &mut World) {
        for (pad, axis, value) in std::mem::take(&mut self.held_back) {
            self.offer(InputEvent::PadMoved(pad, axis, value), world);
        }
    }

    fn offer(&mut self, event: InputEvent, world: &mut World) {
        let mut filters = self.filters.iter_mut();
        let left =
            filters.try_fold(with_pad_named(event), |event, (_, filter)| filter(world, event));
        if let InputEvent::PadMoved(pad, axis, value) = event
            && left != Some(event)
            && value.abs() > 0.0
        {
            self.held_back.push((pad, axis, value));
        }
        if let Some(event) = left {
            world.resource_mut::<Input>().apply(event);
        }
    }
}

impl Setup {
    /// Shows `filter` each event before [`Input`] gets it, with the top scene's world. It returns the
    /// event to pass it on, another event in its place, or `None` to keep it from the game.
    ///
    /// Filters with a lower `order` come first, and that of [menus](crate::ui) is 0. A gamepad's
    /// buttons come as `PadPressed` and `PadReleased`. If a filter takes a press, `Input` ignores its
    /// release. A stick's move that it takes or changes is shown to it again in each frame, until it passes.
    ///
    /// ```
    /// use runaway::plugins::Setup;
    /// use runaway::prelude::*;
    ///
    /// fn ignore_the_wheel(setup: &mut Setup) {
    ///     setup.filter_input(0, |_, event| (!matches!(event, InputEvent::Wheel(_))).then_some(event));
    /// }
    ///
    /// let mut game = Game::new("Still", 800, 600).with(ignore_the_wheel).headless(|_| {})?;
    /// game.input(InputEvent::Wheel(Vec2::Y)).step(0.1)?;
    /// assert_eq!(game.world().resource::<Input>().wheel(), Vec2::ZERO);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "set_input_as_handled", alias = "consume")]
    pub fn filter_input(
        &mut self,
        order: i32,
        filter: impl FnMut(&mut World, InputEvent) -> Option<InputEvent> + Send + Sync + 'static,
    ) -> &mut Setup {
        let mut filters = self.shared.remove_resource::<InputFilters>().unwrap_or_default();
        filters.add(order, Box::new(filter));
        self.shared.insert_resource(filters);
        self
    }
}
