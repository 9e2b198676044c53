//! The debug overlay: frame time, entities, draw calls, the tree of systems, and colliders.

use runaway::Stats;
use runaway::prelude::*;

use crate::base::Color;
use crate::features::collision::{Collisions, Sketcher};
use crate::features::physics::Body;
use crate::features::shape::Shape;
use crate::features::text::{Align, Text};
use crate::input::{Input, Key};
use crate::plugin::{FrameInfo, Setup, Stage};
use crate::render::Canvas;
use crate::screen::Screen;

/// The text's size in the display's pixels, in a window up to `USUAL_HEIGHT` high. In a higher one it
/// grows with the window.
const TEXT_SIZE: f32 = 13.0;
const USUAL_HEIGHT: f32 = 720.0;

/// A resource, shared by all scenes, that says what the debug overlay shows.
///
/// ```
/// use runaway::debug::DebugOverlay;
/// use runaway::prelude::*;
///
/// #[update]
/// fn show_hitboxes(input: &Input, overlay: &mut DebugOverlay) {
///     overlay.shows_colliders = input.down(Key::H);
/// }
/// ```
#[derive(Resource)]
pub struct DebugOverlay {
    /// Whether the panel with the frame time and the systems is open. The
    /// [debug key](crate::Game::debug_key) switches this.
    pub shows_panel: bool,
    /// Whether the top scene's colliders, contacts, rays and shape casts are drawn.
    #[doc(alias = "visible_collision_shapes", alias = "debug_draw", alias = "DrawRay")]
    pub shows_colliders: bool,
    /// The key that switches the colliders while the panel is open; F4 by default.
    pub colliders_key: Option<Key>,
    pub(crate) panel_key: Option<Key>,
    is_profiling: bool,
    /// It is kept, since a `Collisions` that has just been loaded has none.
    sketcher: Option<&'static Sketcher>,
}

impl DebugOverlay {
    pub(crate) const HIDDEN: DebugOverlay = DebugOverlay {
        shows_panel: false,
        shows_colliders: false,
        colliders_key: Some(Key::F4),
        panel_key: Some(Key::F3),
        is_profiling: false,
        sketcher: None,
    };

    /// A game that has chosen the same key for the panel keeps it for that.
    fn usable_colliders_key(&self) -> Option<Key> {
        self.colliders_key.filter(|&key| self.shows_panel && Some(key) != self.panel_key)
    }
}

pub(crate) fn install(overlay: DebugOverlay, setup: &mut Setup) {
    setup.share(overlay);
    setup.at(Stage::AfterInput, start_frame);
    setup.at(Stage::Overlay, |world, frame| {
        let &DebugOverlay { shows_panel, shows_colliders, .. } = world.resource();
        if shows_panel || shows_colliders {
            world.with_resource(|world, canvas| {
                if shows_colliders && let Some(sketcher) = find_sketcher(world) {
                    (sketcher.draw)(world, canvas, floor_of);
                }
                if shows_panel {
                    draw(world, frame, canvas);
                }
            });
        }
    });
}

/// Systems are timed and casts are recorded only while they are shown, in whichever scene is on top.
fn start_frame(world: &mut World, frame: &FrameInfo) {
    let overlay = world.resource::<DebugOverlay>();
    let [switches_panel, switches_colliders] = [overlay.panel_key, overlay.usable_colliders_key()]
        .map(|key| key.is_some_and(|key| world.resource::<Input>().pressed(key)));
    let sketcher = find_sketcher(world);

    let overlay = world.resource_mut::<DebugOverlay>();
    overlay.shows_panel ^= switches_panel;
    overlay.shows_colliders ^= switches_colliders;
    overlay.sketcher = sketcher;
    let was_profiling = std::mem::replace(&mut overlay.is_profiling, overlay.shows_panel);
    let DebugOverlay { shows_panel, shows_colliders, .. } = *overlay;

    if shows_panel || was_profiling {
        match frame.wall_clock() {
            Some(now) => world.set_profiler(shows_panel.then_some(now)),
            None => world.set_profiling(shows_panel),
        }
    }
    if let Some(sketcher) = sketcher {
        (sketcher.start_frame)(world, shows_colliders);
    }
}

fn find_sketcher(world: &World) -> Option<&'static Sketcher> {
    let known = world.resource::<DebugOverlay>().sketcher;
    known.or_else(|| world.get_resource::<Collisions>()?.sketcher)
}

fn floor_of(world: &World, entity: Entity) -> Option<Vec2> {
    Some(world.get::<Body>(entity)?.floor()?.normal)
}

fn draw(world: &World, frame: &FrameInfo, canvas: &mut Canvas) {
    let screen = world.resource::<Screen>();
    let size = TEXT_SIZE * screen.size().y / screen.area().h.min(USUAL_HEIGHT);
    let text = |string: String| Text::new(string).size(size).align(Align::TopLeft);
    let measure = |text: &Text| text.measure(world.resource());

    let stats = world.stats();
    let mut headline = headline(screen.frame_rate(), &stats, frame);
    let overlay = world.resource::<DebugOverlay>();
    if overlay.sketcher.is_some() && overlay.usable_colliders_key() == Some(Key::F4) {
        headline += "; F4 for colliders";
    }
    let headline = text(headline).color(Color::YELLOW);
    let columns = table_of_systems(&stats).map(text);

    let table_width: f32 = columns.iter().map(|column| measure(column).x + size).sum();
    let panel = vec2(table_width.max(measure(&headline).x + size), measure(&columns[0]).y + size);
    canvas.draw(panel / 2.0, Shape::rect(panel.x, panel.y, Color::BLACK.with_alpha(0.8)));
    let mut pen = Vec2::splat(size / 2.0).round();
    canvas.draw(pen, headline);
    for column in columns {
        let width = measure(&column).x;
        canvas.draw(pen, column);
        pen.x += (width + size).round();
    }
}

fn headline(frame_rate: f32, stats: &Stats, frame: &FrameInfo) -> String {
    let frame_time = if frame_rate > 0.0 { 1000.0 / frame_rate } else { 0.0 };
    format!(
        "{frame_time:.1} ms, {frame_rate:.0} fps, {} entities, {} draw calls",
        stats.entities,
        frame.last_draw_calls()
    )
}

/// The names, times and notes of the systems. Letters differ in width, so each column is a text of its
/// own. Their first lines are empty, to leave room for the headline.
fn table_of_systems(stats: &Stats) -> [String; 3] {
    let (mut names, mut times, mut notes) = (String::new(), String::new(), String::new());
    for system in &stats.systems {
        names += &format!("\n{}{}", "   ".repeat(system.depth), system.name);
        times.push('\n');
        if let Some(time) = system.time {
            times += &format!("{:.2} ms", time.as_secs_f64() * 1e3);
        }
        notes += &format!("\n{}", system.notes);
    }
    [names, times, notes]
}
