//! The conditions of `run_if`.

use std::sync::Arc;

use crate::kind::{Resource, name_of};
use crate::world::World;

/// What the closure of [`SystemList::run_if`](crate::SystemList::run_if) can take: a resource, or the
/// [`World`].
#[diagnostic::on_unimplemented(
    message = "a condition cannot take a `&{Self}`",
    label = "take `&World`, or a resource that has `#[derive(Resource)]`"
)]
pub trait ConditionInput: FoundInWorld {}

/// Seals [`ConditionInput`].
pub trait FoundInWorld: 'static {
    fn find(world: &World) -> Option<&Self>;
}

impl ConditionInput for World {}

impl FoundInWorld for World {
    fn find(world: &World) -> Option<&World> {
        Some(world)
    }
}

#[diagnostic::do_not_recommend]
impl<R: Resource> ConditionInput for R {}

impl<R: Resource> FoundInWorld for R {
    fn find(world: &World) -> Option<&R> {
        world.get_resource()
    }
}

type Test = dyn Fn(&World) -> Option<bool> + Send + Sync;

#[derive(Clone)]
pub(crate) struct Condition {
    /// The name of the type that it takes.
    pub input: fn() -> String,
    test: Arc<Test>,
}

impl Condition {
    pub fn new<T: ConditionInput>(test: impl Fn(&T) -> bool + Send + Sync + 'static) -> Condition {
        Condition { input: name_of::<T>, test: Arc::new(move |world| T::find(world).map(&test)) }
    }

    /// `None` if the world lacks the resource that it takes.
    pub fn check(&self, world: &World) -> Option<bool> {
        (self.test)(world)
    }
}
