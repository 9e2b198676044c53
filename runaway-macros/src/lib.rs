//! The attributes and derives of Runaway. Use them through the `runaway` crate.
//!
//! A function goes through three stages. `parse` makes a model of it, `check` reports the mistakes
//! that show in how it is written, and `emit` describes it to the core, where all the logic is. On
//! an error the user's item is still emitted, so that one mistake gives one message.

mod advice;
mod arithmetic;
mod check;
mod controls;
mod derive;
mod emit;
mod expand;
mod options;
mod parse;
#[cfg(test)]
mod snapshots;

use derive::Kind;
use options::Trigger;
use proc_macro::TokenStream;

/// Runs a function every tick, once for each active entity that has its components.
///
/// ```
/// # use runaway::prelude::*;
/// #[derive(Component)]
/// struct Fuel(f32);
/// #[derive(Component)]
/// struct Parked;
///
/// #[update(without(Parked))]
/// fn burn(fuel: &mut Fuel, dt: f32) {
///     fuel.0 -= dt;
/// }
///
/// let mut world = World::new();
/// world.add_system(systems![burn]);
/// let flying = world.spawn(Fuel(10.0));
/// let parked = world.spawn((Fuel(10.0), Parked));
/// world.update(0.5);
/// assert_eq!(world.get::<Fuel>(flying).unwrap().0, 9.5);
/// assert_eq!(world.get::<Fuel>(parked).unwrap().0, 10.0);
/// ```
///
/// # Parameters
///
/// | Parameter | Gets |
/// |---|---|
/// | `&T`, `&mut T` of a component | this entity's `T`; entities without one are skipped |
/// | `Option<&T>`, `Option<&mut T>` | this entity's `T` if it has one; no entity is skipped |
/// | `Entity` | this entity |
/// | `f32` | the delta time: the length of this tick in seconds, or 0 in hooks and listeners |
/// | `&R`, `&mut R` of a resource, or an `Option` of them | the world's one `R` |
/// | `&Time` | the clock that runs this function |
/// | `&Hierarchy` | parents and children |
/// | `&mut Commands` | a queue of changes |
/// | `View<Q, F>` | every active entity that matches |
/// | `Others<Q, F>` | every active entity that matches, except this one |
/// | `Events<E>` | the events that were sent since this function last ran; it is in `runaway::params` |
/// | `Previous<T>` | with `changed(T)`, this entity's earlier `T`; it is in `runaway::params` |
/// | `&mut World` | the whole world; only in a free function, with at most an `f32` beside it |
///
/// A function with no component, `Entity` or filter runs once per tick. It takes up to 16
/// parameters, and returns `()` or a `Result<(), E>`, whose error is logged.
///
/// # Options
///
/// | Option | Means |
/// |---|---|
/// | `with(A, B)`, `without(C)` | only entities that have, or lack, these components |
/// | `any(A, B)` | only entities that have at least one of these |
/// | `changed(A, B)` | only entities that are new to the function, or one of whose values differs from the end of its last run; the types must be `Clone + PartialEq` |
/// | `priority = 1` | higher runs first within its list |
/// | `ordered` | entities are visited in spawn order |
/// | `parallel` | with the feature `parallel`, entities are split over threads, and the results are the same as on one thread |
/// | `allow_unmatched` | a debug build does not warn if the function matches nothing while entities lack only one of its components |
/// | `crate = path` | where `runaway` is, if it is renamed or re-exported |
///
/// A `parallel` function cannot be `ordered`, and cannot take `&mut self`, a `&mut` resource, a
/// view that writes, or `Others`.
///
/// You can still call the function yourself, for example in a unit test. The attribute also defines
/// a type with the function's name, which is how `systems![..]` finds it. So the function cannot
/// share its name with a module or a type in the same scope.
#[doc(alias("Changed", "Update", "FixedUpdate", "_process", "_physics_process"))]
#[proc_macro_attribute]
pub fn update(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::function(Trigger::Update, options.into(), item.into()).into()
}

/// Runs a function once a frame, after every `#[update]`.
///
/// Its parameters and options are those of [`macro@update`]. Its `f32` is the time by which its
/// list advanced in the whole frame.
///
/// ```
/// # use runaway::prelude::*;
/// # use runaway::motion::{MotionSystem, Position, Velocity};
/// #[derive(Resource)]
/// struct Focus(Vec3);
///
/// #[late_update]
/// fn follow(position: &Position, focus: &mut Focus) {
///     focus.0 = position.0;
/// }
///
/// let mut world = World::new();
/// world.insert_resource(Focus(Vec3::ZERO));
/// world.add_system(systems![follow].with(MotionSystem));
/// world.spawn((Position(Vec3::ZERO), Velocity(Vec3::X)));
/// world.update(1.0);
/// assert_eq!(world.resource::<Focus>().0, Vec3::X);
/// ```
#[doc(alias("LateUpdate", "PostUpdate"))]
#[proc_macro_attribute]
pub fn late_update(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::function(Trigger::LateUpdate, options.into(), item.into()).into()
}

/// A hook: runs a function when an entity starts to match it.
///
/// That happens when the entity is spawned, gains a component that the function needs, loses one
/// that it excludes, or becomes active.
///
/// ```
/// # use runaway::prelude::*;
/// #[derive(Component)]
/// struct Enemy;
/// #[derive(Component)]
/// struct Health(u32);
///
/// #[on_add(with(Enemy))]
/// fn give_health(enemy: Entity, commands: &mut Commands) {
///     commands.insert_missing(enemy, Health(5));
/// }
///
/// let mut world = World::new();
/// world.add_system(systems![give_health]);
/// let orc = world.spawn(Enemy);
/// assert!(world.has::<Health>(orc));
/// ```
///
/// Its parameters and options are those of [`macro@update`], except for `&mut World`, `Events`,
/// `changed`, `parallel` and `allow_unmatched`. It may also take a `Cause`, which says why it runs. With the option
/// `overwrite`, it also runs when `insert` has replaced one of its components.
#[doc(alias("Added", "OnEnable", "Awake", "_ready", "_enter_tree", "hook"))]
#[proc_macro_attribute]
pub fn on_add(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::function(Trigger::OnAdd, options.into(), item.into()).into()
}

/// A hook: runs a function just before an entity stops matching it, while the entity still has all
/// its components.
///
/// Its parameters and options are those of [`macro@on_add`]. Two such hooks with the same
/// components and filters run in pairs, so they can keep a count or an index.
///
/// ```
/// # use runaway::prelude::*;
/// #[derive(Component)]
/// struct Bounty(u32);
/// #[derive(Resource)]
/// struct Gold(u32);
///
/// #[on_remove]
/// fn pay_out(bounty: &Bounty, cause: Cause, gold: &mut Gold) {
///     if cause == Cause::Despawn {
///         gold.0 += bounty.0;
///     }
/// }
///
/// let mut world = World::new();
/// world.insert_resource(Gold(0));
/// world.add_system(systems![pay_out]);
/// let orc = world.spawn(Bounty(10));
/// world.despawn(orc);
/// assert_eq!(world.resource::<Gold>().0, 10);
/// ```
#[doc(alias("RemovedComponents", "OnDisable", "OnDestroy", "_exit_tree"))]
#[proc_macro_attribute]
pub fn on_remove(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::function(Trigger::OnRemove, options.into(), item.into()).into()
}

/// A listener: runs a function for each event of one type.
///
/// The function takes exactly one `&E`, where `E` derives [`macro@Event`]. Its other parameters and
/// its options are those of [`macro@update`], except for `&mut World`, `Events`, `changed` and
/// `allow_unmatched`.
///
/// ```
/// # use runaway::prelude::*;
/// #[derive(Event)]
/// struct Damage(u32);
/// #[derive(Component)]
/// struct Health(u32);
///
/// #[on_event]
/// fn take_damage(damage: &Damage, health: &mut Health) {
///     health.0 = health.0.saturating_sub(damage.0);
/// }
///
/// let mut world = World::new();
/// world.add_system(systems![take_damage]);
/// let orc = world.spawn(Health(5));
/// world.send_to(orc, Damage(2));
/// assert_eq!(world.get::<Health>(orc).unwrap().0, 3);
/// ```
#[doc(alias("EventReader", "MessageReader", "observer", "listener", "connect"))]
#[proc_macro_attribute]
pub fn on_event(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::function(Trigger::OnEvent, options.into(), item.into()).into()
}

/// Runs a function once for each camera, to draw on the `&mut Canvas` that it takes. It may read
/// entities, but may not change them.
///
/// ```
/// # use runaway::prelude::*;
/// #[derive(Component)]
/// struct Shield(f32);
///
/// #[draw(layer = 1)]
/// fn draw_shield(canvas: &mut Canvas, shield: &Shield) {
///     canvas.circle(canvas.position(), shield.0, Color::BLUE);
/// }
///
/// let mut world = World::new();
/// world.add_system(systems![draw_shield]);
/// ```
///
/// A function with a component, an `Entity` or a filter runs for each matching entity, at that
/// entity's place in the draw order. Any other function draws on top of layer 0. The option
/// `layer = n` chooses the layer for either kind. The other options are `with`, `without`, `any`,
/// `priority`, `allow_unmatched` and `crate`, as for [`macro@update`].
#[doc(alias("_draw", "Gizmos", "OnGUI"))]
#[proc_macro_attribute]
pub fn draw(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::function(Trigger::Draw, options.into(), item.into()).into()
}

/// Makes a struct a system, so that its functions can keep state in it.
///
/// The annotated methods of this impl block may take `&self` or `&mut self`. They run in the order
/// in which they are written. The options are `priority = 1`, `crate = path`, and `clone`, which lets
/// snapshots copy a generic struct.
///
/// ```
/// # use runaway::prelude::*;
/// #[derive(Component)]
/// struct Enemy;
///
/// struct Spawner {
///     timer: Timer,
/// }
///
/// #[system]
/// impl Spawner {
///     #[update]
///     fn spawn_when_due(&mut self, dt: f32, commands: &mut Commands) {
///         if self.timer.tick(dt) {
///             commands.spawn(Enemy);
///         }
///     }
/// }
///
/// let mut world = World::new();
/// world.add_system(Spawner { timer: Timer::repeating(2.0) });
/// world.update(2.0);
/// assert_eq!(world.view::<&Enemy>().count(), 1);
/// ```
#[doc(alias("Local", "MonoBehaviour"))]
#[proc_macro_attribute]
pub fn system(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::system(options.into(), item.into()).into()
}

/// Makes a type a component, so that entities can have it.
///
/// ```
/// # use runaway::prelude::*;
/// #[derive(Component)]
/// struct Health(u32);
///
/// let mut world = World::new();
/// let orc = world.spawn(Health(5));
/// assert_eq!(world.get::<Health>(orc).unwrap().0, 5);
/// ```
///
/// | `#[component(..)]` | Means |
/// |---|---|
/// | `name = "Hp"` | its name in files, in place of the type's own |
/// | `alias = "Health"` | another name that files may use; it may be repeated |
/// | `transient` | saves leave it out |
/// | `clone` | for a generic type: it is a component only where it is `Clone`, so that snapshots and `duplicate` can copy it |
/// | `plugin = install` | a function that takes `&mut Setup`, and that a game installs as soon as a scene has this component |
/// | `after_load = function` | a function that takes `&mut World`, and that runs before any hook, after each file that has this component has been loaded, or for a resource after any file; it fills in what files leave out, and must not despawn |
/// | `crate = path` | where `runaway` is, if it is renamed or re-exported |
#[proc_macro_derive(Component, attributes(component))]
pub fn derive_component(item: TokenStream) -> TokenStream {
    derive::data(Kind::Component, item.into()).into()
}

/// Makes a type a resource, so that a world can hold one value of it.
///
/// `#[resource(..)]` takes the same options as [`macro@Component`], with `prepare = function` in place of
/// `plugin`. That function takes `&mut World`. While any of a world's functions needs the resource, it is
/// called each time that systems have been added or removed, so it can insert the resource if it is missing.
///
/// ```
/// # use runaway::prelude::*;
/// #[derive(Resource)]
/// struct Score(u32);
///
/// let mut world = World::new();
/// world.insert_resource(Score(0));
/// world.resource_mut::<Score>().0 += 10;
/// assert_eq!(world.resource::<Score>().0, 10);
/// ```
#[proc_macro_derive(Resource, attributes(resource, component))]
pub fn derive_resource(item: TokenStream) -> TokenStream {
    derive::data(Kind::Resource, item.into()).into()
}

/// Makes a type an event, so that it can be sent to [`macro@on_event`] listeners.
///
/// Its one option is `#[event(crate = path)]`.
///
/// ```
/// # use runaway::prelude::*;
/// #[derive(Event)]
/// struct GameOver {
///     score: u32,
/// }
///
/// #[on_event]
/// fn announce(game_over: &GameOver) {
///     println!("You scored {}.", game_over.score);
/// }
///
/// let mut world = World::new();
/// world.add_system(systems![announce]);
/// world.send(GameOver { score: 40 });
/// ```
#[proc_macro_derive(Event, attributes(event, component))]
pub fn derive_event(item: TokenStream) -> TokenStream {
    derive::data(Kind::Event, item.into()).into()
}

/// Makes a struct a bundle: a template that gives an entity each of its fields.
///
/// Each field is a component or another bundle. Its one option is `#[bundle(crate = path)]`.
///
/// ```
/// # use runaway::prelude::*;
/// #[derive(Component)]
/// struct Health(u32);
/// #[derive(Component)]
/// struct Speed(f32);
///
/// #[derive(Bundle)]
/// struct Monster {
///     health: Health,
///     speed: Speed,
/// }
///
/// let mut world = World::new();
/// let orc = world.spawn(Monster { health: Health(5), speed: Speed(2.0) });
/// assert!(world.has::<Health>(orc) && world.has::<Speed>(orc));
/// ```
#[proc_macro_derive(Bundle, attributes(bundle, component))]
pub fn derive_bundle(item: TokenStream) -> TokenStream {
    derive::bundle(item.into()).into()
}

/// Makes a component a player's controls: `read_controls` fills each field that has a `#[bind(..)]`.
///
/// ```
/// use runaway::controls::*;
/// use runaway::prelude::*;
///
/// #[derive(Component, Controls, Clone, Default)]
/// struct Car {
///     #[bind(Key::Space, PadButton::South, name = "Sound the horn")]
///     horn: Action,
///     #[bind((Key::A, Key::D), PadAxis::LeftX, dead_zone = 0.1)]
///     steer: f32,
///     #[bind(Key::W, PadAxis::RightTrigger)]
///     throttle: f32,
///     #[bind(Stick::ARROWS, Stick::RIGHT)]
///     look: Vec2,
/// }
/// ```
///
/// | A field of type | Takes |
/// |---|---|
/// | `Action` | a `Key`, `MouseButton`, `Wheel`, `PadButton`, `Binding` or `TouchButton` |
/// | `f32` | one of those for 0 to 1, a pair `(negative, positive)` of them for −1 to 1, or a `PadAxis` |
/// | `Vec2` | a `Stick` or a `TouchStick` |
///
/// | Option | Means |
/// |---|---|
/// | `#[bind(name = "Leap")]` | the name that players see, in place of the field's own |
/// | `#[bind(dead_zone = 0.1)]` | how far a stick or trigger moves before it counts; the default is 0.2 |
/// | `#[controls(key = "keys")]` | the key in `Storage`, in place of `bindings-` and the struct's name in small letters |
/// | `#[controls(transient)]` | changed bindings are not stored |
/// | `#[controls(crate = path)]` | where `runaway` is, if it is renamed or re-exported |
#[proc_macro_derive(Controls, attributes(bind, controls))]
pub fn derive_controls(item: TokenStream) -> TokenStream {
    controls::derive(item.into()).into()
}
