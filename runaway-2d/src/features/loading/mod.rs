//! A ready scene that shows a progress bar while assets load.

use runaway::prelude::*;

use crate::assets::Assets;
use crate::base::Color;
use crate::features::shape::Shape;
use crate::render::Canvas;
use crate::scene::{SceneResult, Scenes};
use crate::screen::Screen;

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
        let go_on = Box::new(|scenes: &mut Scenes| scenes.replace(next));
        world.leave_out_of_snapshots::<Loading>();
        world.add_system(Loading { go_on: Some(go_on) });
    }
}

/// Replaces the loading scene by the next one.
type GoOn = Box<dyn FnOnce(&mut Scenes) + Send>;

struct Loading {
    go_on: Option<GoOn>,
}

#[system]
impl Loading {
    #[update]
    fn go_on(&mut self, assets: &Assets, scenes: &mut Scenes) {
        if assets.progress() >= 1.0
            && let Some(go_on) = self.go_on.take()
        {
            go_on(scenes);
        }
    }

    #[draw]
    fn bar(canvas: &mut Canvas, assets: &Assets, screen: &Screen) {
        let center = screen.size() / 2.0;
        let size = screen.size().x * vec2(0.5, 0.02);
        let border = (size.y / 8.0).max(1.0);
        let frame = size + border * 4.0;
        canvas.draw(center, Shape::rect(frame.x, frame.y, Color::WHITE).outline(border));

        let filled = size.x * assets.progress();
        let middle_of_filled = center - Vec2::X * (size.x - filled) / 2.0;
        canvas.draw(middle_of_filled, Shape::rect(filled, size.y, Color::WHITE));
    }
}
