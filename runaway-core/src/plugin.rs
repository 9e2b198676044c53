//! Lets a component name the plugin that it needs, so that a program which never makes one links none of it.

use std::any::Any;

/// What the function in `#[component(plugin = install)]` takes. In a 2D game that is `Setup`.
#[diagnostic::on_unimplemented(
    message = "a plugin cannot take `&mut {Self}`",
    label = "name a function that takes `&mut Setup`"
)]
pub trait PluginHost: Any {
    /// Calls `plugin`, unless one of its type has been installed before.
    fn install_once<P: FnOnce(&mut Self) + 'static>(&mut self, plugin: P);
}

/// Installs one plugin, if it is given the right kind of host.
pub type Install = fn(&mut dyn Any);

/// The body of an [`Install`].
pub fn install_plugin<H: PluginHost, P: FnOnce(&mut H) + 'static>(host: &mut dyn Any, plugin: P) {
    const { assert!(size_of::<P>() == 0, "`plugin` must name a function, and not a pointer to one") };
    if let Some(host) = host.downcast_mut::<H>() {
        host.install_once(plugin);
    }
}

/// Calls a type's `prepare` or `after_load` function. It is given the world, a type that this layer does not know.
#[doc(hidden)]
pub type Prepare = fn(&mut dyn Any);

#[doc(hidden)]
pub fn call_with_world<W: 'static>(world: &mut dyn Any, prepare: fn(&mut W)) {
    prepare(world.downcast_mut().expect("it is only ever given a world"));
}
