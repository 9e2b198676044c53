//! The struct of a struct system, with its type hidden.

use std::any::{Any, TypeId};

use crate::kind::name_of;

/// A [`StateOf`] whose type is hidden.
pub(crate) trait State: Any + Send {
    fn value(&self) -> &dyn Any;

    fn value_mut(&mut self) -> &mut dyn Any;

    fn name(&self) -> String;

    /// Whether a snapshot must hold a copy of it, and cannot make one. A struct with no data needs
    /// no copy.
    fn blocks_snapshots(&self) -> bool;

    /// `None` if it is not `Clone`.
    fn try_clone(&self) -> Option<Box<dyn State>>;
}

impl dyn State {
    pub fn value_type(&self) -> TypeId {
        self.value().type_id()
    }
}

pub(super) struct StateOf<S> {
    pub value: S,
    pub clone: Option<fn(&S) -> S>,
}

impl<S: Send + 'static> State for StateOf<S> {
    fn value(&self) -> &dyn Any {
        &self.value
    }

    fn value_mut(&mut self) -> &mut dyn Any {
        &mut self.value
    }

    fn name(&self) -> String {
        name_of::<S>()
    }

    fn blocks_snapshots(&self) -> bool {
        self.clone.is_none() && size_of::<S>() != 0
    }

    fn try_clone(&self) -> Option<Box<dyn State>> {
        Some(Box::new(StateOf { value: self.clone?(&self.value), clone: self.clone }))
    }
}
