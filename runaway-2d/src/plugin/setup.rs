//! Gathers what plugins ask for before a game starts.

use std::any::TypeId;

use runaway::Savable;
use runaway::frontend::PluginHost;
use runaway::prelude::*;

use super::stage::{FrameInfo, Stage, Stages};

/// Moves one shared resource from the first world to the second.
pub(crate) type Mover = fn(&mut World, &mut World);

pub(crate) fn move_resource<R: Resource>(from: &mut World, to: &mut World) {
    if let Some(resource) = from.remove_resource::<R>() {
        to.insert_resource(resource);
        to.leave_out_of_snapshots::<R>();
    }
}

/// Prepares the world of a new scene, before the scene's own function fills it.
pub(crate) type SceneSetup = Box<dyn Fn(&mut World) + Send>;

/// A feature that [`Game::with`](crate::Game::with) can add. Any function that takes `&mut Setup` is
/// one. Implement the trait for a struct if the feature has settings.
///
/// ```
/// use runaway::plugins::{Plugin, Setup};
/// use runaway::prelude::*;
///
/// #[derive(Resource, Clone)]
/// struct Wind(Vec2);
///
/// impl Plugin for Wind {
///     fn install(self, setup: &mut Setup) {
///         setup.each_scene(move |world| world.insert_resource(self.clone()));
///     }
/// }
///
/// let game = Game::new("Kites", 800, 600).with(Wind(vec2(3.0, 0.0))).headless(|_| {})?;
/// assert_eq!(game.world().resource::<Wind>().0.x, 3.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a plugin",
    label = "a plugin is a function that takes `&mut Setup`, or a type that implements `Plugin`"
)]
#[doc(alias = "addon", alias = "extension")]
pub trait Plugin: 'static {
    /// Adds the feature to a game that has yet to start.
    fn install(self, setup: &mut Setup);
}

impl<F: FnOnce(&mut Setup) + 'static> Plugin for F {
    fn install(self, setup: &mut Setup) {
        self(setup);
    }
}

/// What a [`Plugin`] adds its resources, savable types, work and things to draw to.
///
/// ```
/// use runaway::plugins::{Setup, Stage};
/// use runaway::prelude::*;
///
/// #[derive(Resource)]
/// struct PlayTime(f32);
///
/// fn play_time(setup: &mut Setup) {
///     setup.share(PlayTime(0.0));
///     setup.at(Stage::AfterUpdates, |world, frame| {
///         world.resource_mut::<PlayTime>().0 += frame.dt();
///     });
/// }
///
/// let mut game = Game::new("Clock", 800, 600).with(play_time).headless(|_| {})?;
/// game.step(0.25)?;
/// assert_eq!(game.world().resource::<PlayTime>().0, 0.25);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "App")]
pub struct Setup {
    /// Holds the shared resources until the first scene starts.
    pub(crate) shared: World,
    pub(crate) movers: Vec<Mover>,
    pub(crate) scene_setups: Vec<SceneSetup>,
    pub(crate) stages: Stages,
    installed: Vec<TypeId>,
}

impl PluginHost for Setup {
    fn install_once<P: FnOnce(&mut Setup) + 'static>(&mut self, plugin: P) {
        self.add(plugin);
    }
}

impl Setup {
    /// Installs the plugins that the world's components name, and returns whether any is new.
    pub(crate) fn install_for(&mut self, world: &World) -> bool {
        let before = self.installed.len();
        world.install_plugins_of_components(self);
        self.installed.len() != before
    }

    pub(crate) fn new() -> Setup {
        Setup {
            shared: World::new(),
            movers: Vec::new(),
            scene_setups: Vec::new(),
            stages: Stages::default(),
            installed: Vec::new(),
        }
    }

    /// Installs another plugin, such as one that this plugin builds on.
    ///
    /// A plugin that holds no data, such as a function, is installed only the first time. One that
    /// has settings is installed each time.
    pub fn add<P: Plugin>(&mut self, plugin: P) -> &mut Setup {
        if size_of::<P>() == 0 {
            if self.installed.contains(&TypeId::of::<P>()) {
                return self;
            }
            self.installed.push(TypeId::of::<P>());
        }
        plugin.install(self);
        self
    }

    /// Adds a resource that every scene sees, in place of any earlier one of its type. Snapshots
    /// leave it out.
    #[doc(alias = "autoload", alias = "singleton", alias = "DontDestroyOnLoad")]
    pub fn share<R: Resource>(&mut self, resource: R) -> &mut Setup {
        if self.shared.get_resource::<R>().is_none() {
            self.movers.push(move_resource::<R>);
        }
        self.shared.insert_resource(resource);
        self
    }

    /// Calls `work` each time that the shared resources move from the first world to the second, which is
    /// before any of a game's code runs there. This is how a shared resource can know which scene is using it.
    ///
    /// Only the resources that were shared before this call have moved by then. The worlds need not be
    /// scenes: before the first scene and after the last, a bare world holds the resources.
    pub fn when_shared_resources_move(&mut self, work: fn(&mut World, &mut World)) -> &mut Setup {
        self.movers.push(work);
        self
    }

    /// A resource that has been shared so far. A plugin that a component installs in the middle of a game
    /// finds only its own.
    pub fn shared<R: Resource>(&mut self) -> Option<&mut R> {
        self.shared.get_resource_mut()
    }

    /// Calls `prepare` on the world of each new scene, before the scene's own function fills it. This
    /// is the place to insert resources and add systems. The shared resources are not in it yet.
    pub fn each_scene(&mut self, prepare: impl Fn(&mut World) + Send + 'static) -> &mut Setup {
        self.scene_setups.push(Box::new(prepare));
        self
    }

    /// Gives each scene an `R` of its own, which starts as the default. For snapshots to work, it must
    /// be `Clone` or be [left out](World::leave_out_of_snapshots).
    pub fn scene_resource<R: Resource + Default>(&mut self) -> &mut Setup {
        self.each_scene(|world| {
            if world.get_resource::<R>().is_none() {
                world.insert_resource(R::default());
            }
        })
    }

    /// Lets every scene's levels and saves hold a type, or a tuple of types.
    ///
    /// If the game registers a type of the same name, the game's keeps the name and this one becomes
    /// `Runaway_Name`. A web game that never uses files carries no code to read or write the type.
    pub fn register<T: Savable + 'static>(&mut self) -> &mut Setup {
        self.each_scene(|world| world.register_built_in_lazily::<T>())
    }

    /// Calls `work` in every frame at this stage, on the world of the top scene. Within a stage, work
    /// runs in the order in which it was added.
    pub fn at(
        &mut self,
        stage: Stage,
        work: impl FnMut(&mut World, &FrameInfo) + Send + 'static,
    ) -> &mut Setup {
        self.stages.add(stage, Box::new(work));
        self
    }
}
