//! A ready scene that shows a progress bar while assets load.

use runaway::prelude::*;

use crate::scene::{Work, fallible};
use crate::{Assets, Canvas, Color, SceneResult, Scenes, Screen, Shape};

/// A scene that shows a progress bar until all that `queue` asks for has loaded or failed, and is
/// then replaced by `next`.
///
/// ```no_run
/// # use runaway::prelude::*;
/// # fn title(_: &mut World) {}
/// fn art(assets: &mut Assets) {
///     assets.queue::<Image>("bunny.png");
///     assets.queue::<Font>("title.ttf");
/// }
///
/// fn main() -> runaway::Result {
///     Game::new("Bunnies", 800, 600).run(loading_scene(art, title))
/// }
/// ```
pub fn loading_scene<R: SceneResult>(
    queue: impl FnOnce(&mut Assets) + Send + 'static,
    next: impl FnOnce(&mut World) -> R + Send + 'static,
) -> impl FnOnce(&mut World) + Send + 'static {
    |world| {
        queue(world.resource_mut());
        world.add_system(Loading { next: Some(Box::new(fallible(next))) });
    }
}

struct Loading {
    next: Option<Work>,
}

#[system]
impl Loading {
    #[update]
    fn go_on(&mut self, assets: &Assets, scenes: &mut Scenes) {
        if let Some(next) = self.next.take_if(|_| assets.progress() >= 1.0) {
            scenes.replace(next);
        }
    }

    #[draw]
    fn bar(canvas: &mut Canvas, assets: &Assets, screen: &Screen) {
        let (center, size) = (screen.size() / 2.0, screen.size().x * vec2(0.5, 0.02));
        let (filled, border) = (size.x * assets.progress(), (size.y / 8.0).max(1.0));
        let frame = size + border * 4.0;
        canvas.shape(center, Shape::rect(frame.x, frame.y, Color::WHITE).outline(border));
        canvas.rect(center - Vec2::X * (size.x - filled) / 2.0, vec2(filled, size.y), Color::WHITE);
    }
}
