//! Lists of systems, as users build them before a world has them.

use std::any::Any;

use super::clock::Clock;
use super::condition::{Condition, ConditionInput};
use super::state::{State, StateOf};
use crate::abilities::Cloner;
use crate::function::{Declared, HasAttribute};
use crate::kind::name_of;

/// What a world can run: a [`SystemList`], or a struct with a `#[system]` impl block.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system",
    label = "wrap a function in `systems![..]`, or put `#[system]` on a struct's impl block"
)]
pub trait System: Send + Sized + 'static {
    #[doc(hidden)]
    fn into_list(self) -> SystemList;
}

/// The hidden type of an annotated function.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an annotated function",
    label = "`systems![..]` takes functions marked `#[update]` or the like",
    note = "add a struct system or a list with `.with(..)`",
    note = "a generic function's types must meet its bounds, as `T` in `read_controls::<T>` needs `#[derive(Controls)]`"
)]
pub trait Annotated {
    /// Describes it once for each of its attributes.
    fn declare() -> Vec<Declared>;
}

/// Functions, struct systems and other lists, run in written order on one [`Clock`].
///
/// ```
/// # use runaway::prelude::*;
/// #[derive(Resource)]
/// struct Ticks(u32);
///
/// #[update]
/// fn count(ticks: &mut Ticks) {
///     ticks.0 += 1;
/// }
///
/// let mut world = World::new();
/// world.insert_resource(Ticks(0));
/// world.add_system(systems![count].named("physics").fixed_step(1.0 / 60.0));
/// world.update(0.5);
/// assert_eq!(world.resource::<Ticks>().0, 30);
/// ```
#[doc(alias("Schedule", "SystemSet", "ComponentSystemGroup"))]
#[must_use = "a list does nothing until it is given to `World::add_system`"]
pub struct SystemList {
    pub(super) name: Option<String>,
    pub(super) priority: i32,
    pub(super) clock: Clock,
    /// The struct of a struct system.
    pub(super) state: Option<Box<dyn State>>,
    pub(super) conditions: Vec<Condition>,
    pub(super) is_parallel: bool,
    pub(super) members: Vec<Member>,
}

pub(super) enum Member {
    Function(Declared),
    List(SystemList),
}

/// Makes a [`SystemList`] of annotated functions, or of none.
///
/// A generic function is named with its type arguments.
///
/// ```
/// # use runaway::prelude::*;
/// # #[derive(Component)] struct Bullet;
/// # #[update] fn aim() {}
/// # #[update] fn expire<T: Component>(_: &T) {}
/// let mut world = World::new();
/// world.add_system(systems![aim, expire::<Bullet>]);
/// ```
#[macro_export]
macro_rules! systems {
    ($($function:ty),* $(,)?) => {
        $crate::SystemList::new()$(.__function::<$function>(
            $crate::__private::judge($crate::__private::second::<$function, ()>()).verdict(),
        ))*
    };
}

impl SystemList {
    /// An empty list, like `systems![]`.
    pub const fn new() -> SystemList {
        SystemList {
            name: None,
            priority: 0,
            clock: Clock::new(),
            state: None,
            conditions: Vec::new(),
            is_parallel: false,
            members: Vec::new(),
        }
    }

    #[doc(hidden)]
    pub fn __function<F: Annotated>(mut self, _: impl HasAttribute) -> SystemList {
        self.members.extend(F::declare().into_iter().map(Member::Function));
        self
    }

    #[doc(hidden)]
    pub fn __of_struct<S: Send + 'static>(system: S, functions: Vec<Declared>) -> SystemList {
        let members = functions.into_iter().map(Member::Function).collect();
        let state = Box::new(StateOf { value: system, clone: None });
        SystemList { state: Some(state), members, ..SystemList::new() }.named(name_of::<S>())
    }

    #[doc(hidden)]
    pub fn __cloned_by<S: 'static>(mut self, cloner: Option<Cloner<S>>) -> SystemList {
        let state = self.state.as_deref_mut().map(|state| state as &mut dyn Any);
        if let Some(state) = state.and_then(|state| state.downcast_mut::<StateOf<S>>()) {
            state.clone = cloner.map(|cloner| cloner.one);
        }
        self
    }

    /// Appends a struct system or another list.
    pub fn with(mut self, system: impl System) -> SystemList {
        self.members.push(Member::List(system.into_list()));
        self
    }

    /// Names it for [`find_system`](crate::World::find_system) and [`stats`](crate::World::stats).
    pub fn named(mut self, name: impl Into<String>) -> SystemList {
        self.name = Some(name.into());
        self
    }

    /// Sets its place among the members of its parent list. A higher priority runs first, and equal
    /// ones run in the order in which they were written. The default is 0.
    #[doc(alias("before", "after", "process_priority"))]
    pub fn priority(mut self, priority: i32) -> SystemList {
        self.priority = priority;
        self
    }

    /// Runs the list only while `condition` returns `true`. That closure takes a resource or `&World`.
    ///
    /// It is asked once for each tick of the parent list. If it says `false`, the list is as if paused
    /// for that tick: its updates and late updates do not run and its clock stands still, but its hooks
    /// and listeners run. With several conditions, all must hold.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// # #[update] fn farm() {}
    /// #[derive(Resource)]
    /// struct Day { is_light: bool }
    ///
    /// let mut world = World::new();
    /// world.insert_resource(Day { is_light: false });
    /// let work = world.add_system(systems![farm].run_if(|day: &Day| day.is_light));
    /// world.update(1.0);
    /// assert_eq!(world.clock(work).unwrap().tick(), 0);
    /// ```
    ///
    /// The update panics if the world lacks the resource. For one that may be missing, take `&World`.
    #[doc(alias("in_state", "condition", "enabled"))]
    pub fn run_if<T: ConditionInput>(
        mut self,
        condition: impl Fn(&T) -> bool + Send + Sync + 'static,
    ) -> SystemList {
        self.conditions.push(Condition::new(condition));
        self
    }

    /// Lets the list's *local* functions use every core, with the Cargo feature `parallel`. The same goes
    /// for the lists inside it.
    ///
    /// A function is local if it takes only its own entity's components, the time, and resources that it
    /// reads. Consecutive ones run together on blocks of entities, and their values come out the same as on
    /// one thread. Any other effect of theirs, such as printing, may happen in any order. Threads are only
    /// used where there is enough work to pay for waking them.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// # use runaway::motion::{Position, Velocity};
    /// #[update]
    /// fn fall(velocity: &mut Velocity, dt: f32) {
    ///     velocity.0.y += 9.8 * dt;
    /// }
    ///
    /// #[update]
    /// fn advance(position: &mut Position, velocity: &Velocity, dt: f32) {
    ///     position.0 += velocity.0 * dt;
    /// }
    ///
    /// World::new().add_system(systems![fall, advance].parallel());
    /// ```
    #[doc(alias("multi_threaded", "par_iter", "set_threads"))]
    pub fn parallel(mut self) -> SystemList {
        self.is_parallel = true;
        self
    }

    /// Runs the list with a fixed timestep of this many seconds. See [`Clock::set_fixed_step`].
    ///
    /// # Panics
    /// If the step is not positive and finite.
    #[doc(alias("FixedUpdate", "_physics_process"))]
    #[track_caller]
    pub fn fixed_step(mut self, seconds: f32) -> SystemList {
        self.clock.set_fixed_step(seconds);
        self
    }

    /// Splits long ticks into ticks of at most this many seconds. See [`Clock::set_max_step`].
    ///
    /// # Panics
    /// If the step is not positive and finite.
    #[track_caller]
    pub fn max_step(mut self, seconds: f32) -> SystemList {
        self.clock.set_max_step(seconds);
        self
    }

    /// Limits the time that the list runs for one tick of its parent. See [`Clock::set_max_time`].
    ///
    /// # Panics
    /// If `seconds` is negative or NaN.
    #[track_caller]
    pub fn max_time(mut self, seconds: f32) -> SystemList {
        self.clock.set_max_time(seconds);
        self
    }

    /// Makes the list's time run faster or slower than its parent's. See [`Clock::set_time_scale`].
    ///
    /// # Panics
    /// If `scale` is negative or not finite.
    #[track_caller]
    pub fn time_scale(mut self, scale: f32) -> SystemList {
        self.clock.set_time_scale(scale);
        self
    }
}

impl Default for SystemList {
    fn default() -> SystemList {
        SystemList::new()
    }
}

#[diagnostic::do_not_recommend]
impl System for SystemList {
    fn into_list(self) -> SystemList {
        self
    }
}
