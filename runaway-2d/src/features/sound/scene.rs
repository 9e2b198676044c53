//! Tells scenes apart, and notices when one has ended.

use std::sync::{Arc, Weak};

use runaway::prelude::*;

/// Each scene's world holds one, which is dropped with it.
#[derive(Resource)]
struct SoundScene(Arc<()>);

pub(super) fn mark(world: &mut World) {
    world.insert_resource(SoundScene(Arc::new(())));
    world.leave_out_of_snapshots::<SoundScene>();
}

/// Names a scene. The default, like that of a world that is no scene, counts as ended.
#[derive(Clone, Default)]
pub(super) struct SceneRef(Weak<()>);

impl SceneRef {
    pub fn of(world: &World) -> SceneRef {
        let mark = world.get_resource::<SoundScene>();
        SceneRef(mark.map(|mark| Arc::downgrade(&mark.0)).unwrap_or_default())
    }

    pub fn has_ended(&self) -> bool {
        self.0.strong_count() == 0
    }
}

impl PartialEq for SceneRef {
    fn eq(&self, other: &SceneRef) -> bool {
        self.0.ptr_eq(&other.0)
    }
}
