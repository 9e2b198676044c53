//! Knows whether a world is in the middle of an update, and keeps the plan alive meanwhile.
//!
//! User code may panic, or move the world elsewhere, so a flag could not be trusted to be reset. An update
//! holds a [`Ticket`] instead, and the world counts as updating for as long as that exists. A ticket that
//! comes back is used again, so an update changes no reference count.

use std::sync::Arc;

use super::World;
use crate::schedule::Plan;

pub(super) struct Ticket {
    pub plan: Arc<Plan>,
    _held: Arc<()>,
}

#[derive(Default)]
pub(super) struct Tickets {
    /// Each ticket has a clone of this.
    held: Arc<()>,
    /// The ticket of the last update. It has the world's present plan.
    spare: Option<Ticket>,
}

impl World {
    #[inline]
    pub(super) fn is_updating(&self) -> bool {
        self.tickets.spare.is_none() && Arc::strong_count(&self.tickets.held) > 1
    }

    #[inline]
    pub(super) fn take_ticket(&mut self) -> Ticket {
        self.tickets.spare.take().unwrap_or_else(|| Ticket {
            plan: Arc::clone(&self.plan),
            _held: Arc::clone(&self.tickets.held),
        })
    }

    /// Ends an update. `self` is the world that gave out the ticket, and no other ticket is out.
    #[inline]
    pub(super) fn return_ticket(&mut self, ticket: Ticket) {
        if Arc::ptr_eq(&ticket.plan, &self.plan) {
            self.tickets.spare = Some(ticket);
        }
    }

    /// Returns the old plan, for the caller to drop.
    pub(super) fn set_plan(&mut self, plan: Arc<Plan>) -> Arc<Plan> {
        self.tickets.spare = None;
        self.has_hooks = !plan.hooks.is_empty();
        std::mem::replace(&mut self.plan, plan)
    }
}
