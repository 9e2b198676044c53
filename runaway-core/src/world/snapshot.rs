//! Exact copies of a world, to go back to.
//!
//! A restore clones first, then swaps, and drops last. Only the first and last steps run user code, so
//! a `Clone` that panics leaves the world as it was.

use std::any::TypeId;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{ExtensionImage, World};
use crate::abilities::explain_not_clone;
use crate::entity::Ids;
use crate::schedule::{Node, Plan, Schedule};
use crate::storage::{Hierarchy, ResourcesImage, StoreImage};

/// A world as it was at one moment, for undo, rewinding and rollback. [`World::snapshot`] makes one,
/// and [`World::restore`] goes back to it.
///
/// It holds the entities with their ids, components and parents, the resources, and the systems with
/// their clocks, structs, unread events and what `changed` has seen. It lives in memory only; for a
/// file, use [`World::save`].
///
/// ```
/// # use runaway::prelude::*;
/// #[derive(Component, Clone)]
/// struct Gold(u32);
///
/// let mut world = World::new();
/// let chest = world.spawn(Gold(10));
/// let before = world.snapshot()?;
/// world.despawn(chest);
/// world.restore(&before);
/// assert_eq!(world.get::<Gold>(chest).unwrap().0, 10);
/// # Ok::<(), runaway::snapshots::SnapshotError>(())
/// ```
#[doc(alias("checkpoint", "savestate", "rollback", "undo"))]
pub struct Snapshot {
    store: StoreImage,
    ids: Ids,
    hierarchy: Hierarchy,
    resources: ResourcesImage,
    /// Never contended for long. A struct system need not be `Sync`, and the lock lets a resource
    /// hold a snapshot all the same.
    schedule: Mutex<Schedule>,
    plan: Arc<Plan>,
    extension: Option<ExtensionImage>,
    left_out: Vec<TypeId>,
    /// It is off while the fields above are being filled, and so stays off if a `Clone` panics.
    is_whole: bool,
}

impl Snapshot {
    fn empty(plan: Arc<Plan>) -> Snapshot {
        Snapshot {
            store: StoreImage::default(),
            ids: Ids::default(),
            hierarchy: Hierarchy::default(),
            resources: ResourcesImage::default(),
            schedule: Mutex::default(),
            plan,
            extension: None,
            left_out: Vec::new(),
            is_whole: false,
        }
    }

    /// About how many bytes of memory it takes, for a game that bounds its list of snapshots.
    ///
    /// A value counts with its own size. What it owns elsewhere, such as the items of a `Vec`, is not
    /// counted. The table of entities is counted in full, though snapshots share it while no entity
    /// is spawned, despawned or moved.
    pub fn estimated_bytes(&self) -> usize {
        size_of::<Snapshot>()
            + self.store.estimated_bytes()
            + size_of_val(self.ids.free())
            + self.hierarchy.estimated_bytes()
            + self.resources.estimated_bytes()
            + self.schedule().estimated_bytes(&self.store)
    }

    fn schedule(&self) -> MutexGuard<'_, Schedule> {
        // It is only read under the lock, so a panic there breaks nothing.
        self.schedule.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("entities", &self.store.len()).finish_non_exhaustive()
    }
}

/// A world holds something that cannot be copied, because its type is not `Clone`.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SnapshotError {
    /// The name of the type.
    pub type_name: String,
    /// Whether it is a component, a resource or a struct system.
    kind: &'static str,
}

impl fmt::Display for SnapshotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let SnapshotError { type_name: name, kind } = self;
        f.write_str("cannot take a snapshot: ")?;
        explain_not_clone(f, kind, name)?;
        write!(f, ", or call `world.leave_out_of_snapshots::<{name}>()`")
    }
}

/// The same as `Display`, because `main` prints an error this way.
impl fmt::Debug for SnapshotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for SnapshotError {}

impl World {
    /// Copies the whole world, so that [`restore`](World::restore) can go back to this moment. See
    /// [`Snapshot`] for an example.
    ///
    /// # Errors
    /// If the world has a component, a resource or a struct system that is not `Clone` and has not
    /// been [left out](World::leave_out_of_snapshots).
    pub fn snapshot(&self) -> Result<Snapshot, SnapshotError> {
        let mut snapshot = Snapshot::empty(Arc::clone(&self.plan));
        self.snapshot_into(&mut snapshot)?;
        Ok(snapshot)
    }

    /// Like [`snapshot`](World::snapshot), but overwrites an old snapshot and uses its memory again.
    /// That is faster for a game that takes one at every tick.
    ///
    /// # Errors
    /// Wherever `snapshot` fails. The old snapshot is then unchanged.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) -> Result<(), SnapshotError> {
        if let Some((_, error)) = self.find_uncloneable(&self.left_out_of_snapshots) {
            return Err(error);
        }
        self.capture(snapshot, &self.left_out_of_snapshots);
        Ok(())
    }

    /// Like [`snapshot`](World::snapshot), but passes over each component, resource and struct system
    /// that is not `Clone`, as if it were [left out](World::leave_out_of_snapshots) of this one snapshot.
    /// It also returns their names. It is for tools that must work with any game.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// #[derive(Resource)]
    /// struct Socket;
    ///
    /// let mut world = World::new();
    /// world.insert_resource(Socket);
    /// let (snapshot, passed_over) = world.partial_snapshot();
    /// assert_eq!(passed_over, ["Socket"]);
    /// world.restore(&snapshot);
    /// ```
    pub fn partial_snapshot(&self) -> (Snapshot, Vec<String>) {
        let mut snapshot = Snapshot::empty(Arc::clone(&self.plan));
        let passed_over = self.partial_snapshot_into(&mut snapshot);
        (snapshot, passed_over)
    }

    /// Like [`partial_snapshot`](World::partial_snapshot), but overwrites an old snapshot and uses its
    /// memory again.
    pub fn partial_snapshot_into(&self, snapshot: &mut Snapshot) -> Vec<String> {
        let mut left_out = self.left_out_of_snapshots.clone();
        let mut names = Vec::new();
        while let Some((id, error)) = self.find_uncloneable(&left_out) {
            left_out.push(id);
            names.push(error.type_name);
        }
        self.capture(snapshot, &left_out);
        names
    }

    fn capture(&self, snapshot: &mut Snapshot, left_out: &[TypeId]) {
        snapshot.is_whole = false;
        self.store.capture(&mut snapshot.store, left_out);
        snapshot.ids.copy_from(&self.ids);
        snapshot.hierarchy.copy_from(&self.hierarchy);
        snapshot.resources = self.resources.capture(left_out);
        snapshot.schedule = Mutex::new(self.schedule.fork(left_out));
        snapshot.plan = Arc::clone(&self.plan);
        snapshot.extension = self.extension.capture();
        left_out.clone_into(&mut snapshot.left_out);
        snapshot.is_whole = true;
    }

    fn find_uncloneable(&self, left_out: &[TypeId]) -> Option<(TypeId, SnapshotError)> {
        let error = |kind, (id, type_name)| Some((id, SnapshotError { type_name, kind }));
        if let Some(component) = self.store.find_uncloneable(left_out) {
            error("component", (component.id, component.name()))
        } else if let Some(resource) = self.resources.find_uncloneable(left_out) {
            error("resource", resource)
        } else {
            error("system", self.schedule.find_uncloneable(left_out)?)
        }
    }

    /// Makes the world what it was when the snapshot was taken. From then on the same calls give the
    /// same results as they did then, bit for bit. No hook runs.
    ///
    /// An entity that was spawned after the snapshot is gone, and **its id will be issued again**.
    /// Commands that have not been applied yet are dropped.
    ///
    /// A function that takes `&mut World` may call this. If systems have been added or removed since
    /// the snapshot, the running update then ends with that function.
    ///
    /// # Panics
    /// If a `Clone` panics, and the world is then unchanged. It also panics if one did while
    /// [`snapshot_into`](World::snapshot_into) was filling this snapshot.
    #[track_caller]
    #[doc(alias("rollback", "rewind"))]
    pub fn restore(&mut self, snapshot: &Snapshot) {
        assert!(
            snapshot.is_whole,
            "this snapshot is only half made, because a `Clone` panicked while it was being taken; \
             take it again"
        );
        self.check_watches();
        let left_out = [&snapshot.left_out[..], &self.left_out_of_snapshots].concat();
        let resources = snapshot.resources.cloned(&left_out);
        let schedule = snapshot.schedule().fork(&left_out);
        let spare = std::mem::take(&mut self.spare_columns);
        let staged = self.store.stage(&snapshot.store, &left_out, spare);

        self.spare_columns = self.store.restore(staged);
        self.ids.copy_from(&snapshot.ids);
        self.hierarchy.copy_from(&snapshot.hierarchy);
        let old_resources = self.resources.restore(resources, &left_out);
        let (old_systems, lost) = self.replace_systems(schedule, &snapshot.plan);
        self.restores += 1;
        if let Some(extension) = self.extension.existing() {
            extension.restore(snapshot.extension.as_ref());
        }

        // They hold ids that were reserved in the future that has just been undone.
        self.queue.commands.cancel();
        self.spare_columns.drop_values();
        self.store.empty_trash();
        drop((old_resources, old_systems));
        self.warn_of_lost_systems(&lost, &left_out);
        self.check_watches();
    }

    /// A struct with no fields does not make `snapshot` fail, so its user has not been told before.
    fn warn_of_lost_systems(&self, lost: &[Node], left_out: &[TypeId]) {
        let was_left_out = |node: &Node| node.state_type.is_some_and(|id| left_out.contains(&id));
        for node in lost.iter().filter(|node| node.lacks_state() && !was_left_out(node)) {
            self.reporter.warning(format_args!(
                "`restore` cannot bring back the system {}, which is not `Clone` and is not in this \
                 world now; add `#[derive(Clone)]` to it",
                node.title()
            ));
        }
    }

    /// Returns what has to be dropped, since that is user code, and the nodes that cannot come back.
    fn replace_systems(
        &mut self,
        mut schedule: Schedule,
        plan: &Arc<Plan>,
    ) -> (impl Sized + use<>, Vec<Node>) {
        let fits_plan = schedule.take_over_from(&mut self.schedule, self.frames);
        let old_schedule = std::mem::replace(&mut self.schedule, schedule);
        let mut lost = Vec::new();
        let plan = if fits_plan {
            Arc::clone(plan)
        } else {
            lost = self.schedule.commit();
            Arc::new(Plan::of(&self.schedule))
        };
        if !Arc::ptr_eq(&plan, &self.plan) {
            self.end_running_update();
        }
        ((old_schedule, self.set_plan(plan)), lost)
    }

    /// How many times this world has been restored or resumed.
    ///
    /// Both can give an old id to another entity. So a cache by entity that is
    /// [left out](World::leave_out_of_snapshots) of snapshots must be emptied when this changes.
    pub fn restores(&self) -> u64 {
        self.restores
    }

    /// Makes snapshots pass over a type of component, resource or struct system. It then need not be
    /// `Clone`, and [`restore`](World::restore) leaves its values as they are.
    ///
    /// Use it for what lies outside the simulation, such as a network socket, or the list of snapshots
    /// itself. An entity that comes back to life comes back without a component that is left out.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// use runaway::snapshots::Snapshot;
    ///
    /// #[derive(Resource, Default)]
    /// struct History(Vec<Snapshot>);
    ///
    /// let mut world = World::new();
    /// world.insert_resource(History::default());
    /// world.leave_out_of_snapshots::<History>();
    /// let snapshot = world.snapshot()?;
    /// world.resource_mut::<History>().0.push(snapshot);
    /// # Ok::<(), runaway::snapshots::SnapshotError>(())
    /// ```
    pub fn leave_out_of_snapshots<T: 'static>(&mut self) {
        if !self.left_out_of_snapshots.contains(&TypeId::of::<T>()) {
            self.left_out_of_snapshots.push(TypeId::of::<T>());
        }
    }
}
