//! What one function keeps between its runs in one world.

use super::check::Function;
use crate::kind::TypeIndex;
use crate::query::Changes;
use crate::tracking::Inbox;

pub(crate) struct Memory {
    /// For a function with the option `changed`.
    pub changes: Option<Changes>,
    /// One for each type that it takes as `Events`.
    pub inboxes: Vec<Inbox>,
}

impl Memory {
    /// `None` for a function that remembers nothing, as most do.
    pub fn for_function(function: &Function) -> Option<Box<Memory>> {
        let changes = Changes::of(&function.terms);
        let inboxes: Vec<_> =
            function.reads_events.iter().map(|&(ty, name)| Inbox::new(ty, name)).collect();
        function.remembers().then(|| Box::new(Memory { changes, inboxes }))
    }

    /// A copy that works with any store.
    pub fn fork(&self) -> Box<Memory> {
        let changes = self.changes.as_ref().map(Changes::fork);
        Box::new(Memory { changes, inboxes: self.inboxes.clone() })
    }

    pub fn inbox(&self, ty: TypeIndex) -> Option<&Inbox> {
        self.inboxes.iter().find(|inbox| inbox.ty == ty)
    }

    pub fn inbox_mut(&mut self, ty: TypeIndex) -> Option<&mut Inbox> {
        self.inboxes.iter_mut().find(|inbox| inbox.ty == ty)
    }
}
