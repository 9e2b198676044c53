//! Panels: where they go, and how they come and leave.

use std::panic::Location;

use runaway::prelude::*;

use super::building::Open;
use super::identity::hash_of;
use super::metrics::moved;
use super::tree::{Backing, Depth, Node, Sizing, Tree};
use super::{Surface, Ui};
use crate::base::Rect;
use crate::space::Cameras;

/// A place in the view, from (0, 0) top left to (1, 1) bottom right. The same point of a panel goes there,
/// inside the theme's margin.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Anchor(pub Vec2);

impl Anchor {
    /// The top left corner.
    pub const TOP_LEFT: Anchor = Anchor(vec2(0.0, 0.0));
    /// The middle of the top edge.
    pub const TOP: Anchor = Anchor(vec2(0.5, 0.0));
    /// The top right corner.
    pub const TOP_RIGHT: Anchor = Anchor(vec2(1.0, 0.0));
    /// The middle of the left edge.
    pub const LEFT: Anchor = Anchor(vec2(0.0, 0.5));
    /// The centre.
    pub const CENTER: Anchor = Anchor(vec2(0.5, 0.5));
    /// The middle of the right edge.
    pub const RIGHT: Anchor = Anchor(vec2(1.0, 0.5));
    /// The bottom left corner.
    pub const BOTTOM_LEFT: Anchor = Anchor(vec2(0.0, 1.0));
    /// The middle of the bottom edge.
    pub const BOTTOM: Anchor = Anchor(vec2(0.5, 1.0));
    /// The bottom right corner.
    pub const BOTTOM_RIGHT: Anchor = Anchor(vec2(1.0, 1.0));
}

#[derive(Clone, Copy, PartialEq, Debug)]
enum Place {
    Anchored(Anchor),
    Over {
        point: Vec2,
        camera: Option<Entity>,
    },
    /// Under this part of the view, or over it if there is no room.
    Beside(Rect),
}

/// Where a panel goes and how it behaves. An [`Anchor`] converts into one.
///
/// ```
/// use runaway::prelude::*;
/// use runaway::ui::*;
///
/// #[update]
/// fn drawer(ui: &mut Ui) {
///     ui.width(300.0).panel(Panel::at(Anchor::LEFT).slide(vec2(-80.0, 0.0)), |ui| ui.label("Quests"));
/// }
/// ```
#[derive(Clone, Copy, PartialEq, Debug)]
#[must_use = "give it to `Ui::panel`"]
#[doc(alias = "Window", alias = "popup", alias = "dialog")]
pub struct Panel {
    place: Place,
    offset: Vec2,
    pub(super) slide: Vec2,
    pub(super) fades: bool,
    pub(super) seconds: Option<f32>,
    pub(super) takes_focus: bool,
    /// Whether it has no background, so that only its widgets stop the pointer.
    pub(super) is_bare: bool,
    pub(super) depth: Depth,
}

impl From<Anchor> for Panel {
    fn from(anchor: Anchor) -> Panel {
        Panel::at(anchor)
    }
}

impl Panel {
    fn new(place: Place) -> Panel {
        Panel {
            place,
            offset: Vec2::ZERO,
            slide: Vec2::ZERO,
            fades: true,
            seconds: None,
            takes_focus: true,
            is_bare: false,
            depth: if matches!(place, Place::Over { .. }) { Depth::World } else { Depth::Usual },
        }
    }

    /// At a place in the view.
    pub fn at(anchor: Anchor) -> Panel {
        Panel::new(Place::Anchored(anchor))
    }

    /// Standing on a point of the world, as the [main camera](Cameras::main) shows it. It lies under the
    /// panels at anchors.
    pub fn over(point: Vec2) -> Panel {
        Panel::new(Place::Over { point, camera: None })
    }

    /// Standing on a point of the world, as this camera shows it.
    pub fn over_in(camera: Entity, point: Vec2) -> Panel {
        Panel::new(Place::Over { point, camera: Some(camera) })
    }

    pub(super) fn tooltip(beside: Rect) -> Panel {
        Panel { depth: Depth::Tooltip, ..Panel::new(Place::Beside(beside)).pointer_only() }
    }

    /// Moves it by this many of the UI's units.
    pub fn offset(self, offset: Vec2) -> Panel {
        Panel { offset, ..self }
    }

    /// Makes it slide in from this far away as it opens, and back as it closes.
    pub fn slide(self, from: Vec2) -> Panel {
        Panel { slide: from, ..self }
    }

    /// Whether it fades as it opens and closes, as by default.
    pub fn fade(self, fades: bool) -> Panel {
        Panel { fades, ..self }
    }

    /// How long opening and closing take, in place of the theme's `transition`.
    pub fn seconds(self, seconds: f32) -> Panel {
        Panel { seconds: Some(seconds), ..self }
    }

    /// Puts it over the other panels, dims them, and keeps the pointer and the focus away from them.
    pub fn modal(self) -> Panel {
        Panel { depth: Depth::Modal, ..self }
    }

    /// Keeps the focus out of it, so that the arrows and Space still play the game. A text field in it
    /// has the focus from a click until Enter.
    pub fn pointer_only(self) -> Panel {
        Panel { takes_focus: false, ..self }
    }
}

impl Ui {
    /// Shows a panel with a column of widgets in this frame, and returns what `contents` does. A panel
    /// that is too high for the view scrolls.
    #[track_caller]
    pub fn panel<T>(&mut self, panel: impl Into<Panel>, contents: impl FnOnce(&mut Ui) -> T) -> T {
        self.open_panel(panel.into(), Location::caller());
        let result = contents(self);
        self.close_panel();
        result
    }

    /// Like [`panel`](Ui::panel), for what shows during play: it has no background, and is
    /// [`pointer_only`](Panel::pointer_only).
    #[track_caller]
    pub fn hud<T>(&mut self, panel: impl Into<Panel>, contents: impl FnOnce(&mut Ui) -> T) -> T {
        self.panel(Panel { is_bare: true, ..panel.into().pointer_only() }, contents)
    }

    /// The root has the background and scrolls. Its one child has the padding and the widgets.
    fn open_panel(&mut self, panel: Panel, site: &Location) {
        let site = hash_of((site, self.builder.scope));
        let count = self.builder.panels_of_site.entry(site).or_default();
        *count += 1;
        let key = hash_of((site, *count));
        let mut memory = self.builder.memories.remove(&key).unwrap_or_default();
        memory.identities.start_frame();
        let tree = Tree { key, panel, nodes: Vec::new(), memory, origin: None };
        let order = self.builder.built.len() + self.builder.open.len();
        self.builder.open.push(Open {
            tree,
            order,
            parents: Vec::new(),
            last_node: None,
            // Until a frame has started, the theme and the view are unknown. Without a `Game` none ever does.
            is_refused: self.refuses() || self.is_unseen(),
        });

        let (surface, padding) = match panel.depth {
            _ if panel.is_bare => (Surface::NONE, 0.0),
            Depth::Tooltip => (self.theme.tooltip, self.em(0.4)),
            _ => (self.theme.panel, self.theme.padding),
        };
        let next = self.take_next();
        let padding = Vec2::splat(next.padding.unwrap_or(padding));
        let height = next.height.or(next.grows.then_some(self.metrics.view.y));
        let root = Node {
            id: Some(self.identify(0, 0)),
            sizing: Sizing { width: next.width, height, ..Sizing::default() },
            backing: Backing::Still(next.surface.unwrap_or(surface)),
            is_disabled: next.is_disabled,
            scrolls: true,
            ..Node::default()
        };
        self.open(root);
        let gap = next.gap.unwrap_or(self.theme.gap);
        self.open(Node { sizing: Sizing { padding, gap, ..Sizing::default() }, ..Node::default() });
    }

    fn close_panel(&mut self) {
        self.close();
        self.close();
        let Open { tree, order, is_refused, .. } = self.builder.open.pop().expect("it was opened");
        if !is_refused {
            self.builder.built.push((order, tree));
        } else if self.is_unseen() {
            self.memory.clear();
            self.builder.panels_of_site.clear();
        }
    }

    /// Finds the origin of each panel.
    pub(super) fn place_panels(&mut self, world: &World) {
        let (metrics, margin, gap) = (self.metrics, self.theme.margin, self.theme.gap);
        let cameras = world.get_resource::<Cameras>();
        for tree in self.shown.iter_mut().chain(&mut self.leaving) {
            let size = tree.nodes[0].area.size();
            let room = metrics.view - size - margin * 2.0;
            let origin = match tree.panel.place {
                Place::Anchored(Anchor(fraction)) => Some(room * fraction + margin),
                Place::Over { point, camera } => cameras
                    .and_then(|all| camera.map_or_else(|| all.main(), |camera| all.get(camera)))
                    .and_then(|view| {
                        let origin =
                            view.world_to_screen(point) / metrics.scale - size * vec2(0.5, 1.0);
                        let area = moved(tree.nodes[0].area, origin + tree.panel.offset);
                        metrics.to_design(area).overlaps(&view.viewport()).then_some(origin)
                    }),
                Place::Beside(area) => {
                    let below = area.max().y + gap;
                    let y = if below <= room.y + margin { below } else { area.y - gap - size.y };
                    let wanted = vec2(area.center().x - size.x / 2.0, y);
                    Some(wanted.min(room + margin).max(Vec2::splat(margin)))
                }
            };
            let origin = origin.map(|origin| metrics.snap(origin + tree.panel.offset));
            tree.origin = origin.filter(|origin| origin.is_finite());
        }
    }
}
