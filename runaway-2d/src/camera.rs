//! Cameras, and the one matrix by which each both draws and converts points.

use std::collections::BTreeMap;

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::placement::drawn_transform;
use crate::transform::layer_list;
use crate::{Color, Handle, Layer, Placements, Rect, Shader, Transform, Uniform};

/// Shows the world in a part of the view. The entity's position is the world point at the centre.
///
/// A scene with no camera shows world coordinates as design pixels, with the origin top left.
///
/// ```
/// # use runaway::prelude::*;
/// # let mut world = World::new();
/// let left_half = Camera::default().viewport(0.0, 0.0, 0.5, 1.0).zoom(2.0);
/// world.spawn((Transform::at(100.0, 50.0), left_half));
/// world.spawn(Camera::hud([10]));
/// ```
#[derive(Component, Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Camera {
    /// Design pixels for each unit of the world.
    pub zoom: f32,
    /// The part of the view that it fills, in fractions, from the top left.
    pub viewport: Rect,
    /// Drawn first, over the whole viewport.
    pub background: Color,
    /// Lower is drawn first; ties go in spawn order.
    pub order: i32,
    /// The layers that it leaves out.
    pub ignored_layers: Vec<Layer>,
    /// If set, it leaves out all layers but these.
    pub only_layers: Option<Vec<Layer>>,
    /// Fades its finished picture as a whole. Below 1 it needs a canvas of its own.
    pub opacity: f32,
    /// Whether it draws to a canvas of its own even when it need not.
    pub own_canvas: bool,
    /// Runs over its finished picture, on a canvas of its own.
    pub shader: Option<Handle<Shader>>,
    /// The values of the shader's own uniforms, by name.
    pub uniforms: BTreeMap<String, Uniform>,
    /// See [`Camera::hud`].
    pub hud: bool,
}

impl Default for Camera {
    fn default() -> Camera {
        Camera {
            zoom: 1.0,
            viewport: Rect::new(0.0, 0.0, 1.0, 1.0),
            background: Color::TRANSPARENT,
            order: 0,
            ignored_layers: Vec::new(),
            only_layers: None,
            opacity: 1.0,
            own_canvas: false,
            shader: None,
            uniforms: BTreeMap::new(),
            hud: false,
        }
    }
}

impl Camera {
    /// A camera on top of the others (its order is 1000) that shows these layers in design pixels,
    /// from the top left of its viewport. It needs no [`Transform`].
    ///
    /// Other cameras leave its layers out unless they name them in `only_layers`, and a scene with
    /// only such cameras still shows its other layers as if it had none.
    pub fn hud(layers: impl IntoIterator<Item = impl Into<Layer>>) -> Camera {
        Camera { hud: true, order: 1000, ..Camera::default() }.only_layers(layers)
    }

    /// Sets [`zoom`](Self::zoom).
    #[must_use]
    pub fn zoom(self, zoom: f32) -> Camera {
        Camera { zoom, ..self }
    }

    /// Sets [`viewport`](Self::viewport).
    #[must_use]
    pub fn viewport(self, x: f32, y: f32, w: f32, h: f32) -> Camera {
        Camera { viewport: Rect::new(x, y, w, h), ..self }
    }

    /// Sets [`background`](Self::background).
    #[must_use]
    pub fn background(self, background: Color) -> Camera {
        Camera { background, ..self }
    }

    /// Sets [`order`](Self::order).
    #[must_use]
    pub fn order(self, order: i32) -> Camera {
        Camera { order, ..self }
    }

    /// Sets [`ignored_layers`](Self::ignored_layers).
    #[must_use]
    pub fn ignore_layers(self, layers: impl IntoIterator<Item = impl Into<Layer>>) -> Camera {
        Camera { ignored_layers: layer_list(layers), ..self }
    }

    /// Sets [`only_layers`](Self::only_layers).
    #[must_use]
    pub fn only_layers(self, layers: impl IntoIterator<Item = impl Into<Layer>>) -> Camera {
        Camera { only_layers: Some(layer_list(layers)), ..self }
    }

    /// Sets [`opacity`](Self::opacity).
    #[must_use]
    pub fn opacity(self, opacity: f32) -> Camera {
        Camera { opacity, ..self }
    }

    /// Sets [`own_canvas`](Self::own_canvas).
    #[must_use]
    pub fn own_canvas(self) -> Camera {
        Camera { own_canvas: true, ..self }
    }

    /// Sets [`shader`](Self::shader), by its handle or its path.
    #[must_use]
    pub fn shader(self, shader: impl Into<Handle<Shader>>) -> Camera {
        Camera { shader: Some(shader.into()), ..self }
    }

    /// Sets one of the [`uniforms`](Self::uniforms).
    #[must_use]
    pub fn uniform(mut self, name: &str, value: impl Into<Uniform>) -> Camera {
        self.set_uniform(name, value);
        self
    }

    /// Changes one of the [`uniforms`](Self::uniforms).
    pub fn set_uniform(&mut self, name: &str, value: impl Into<Uniform>) {
        self.uniforms.insert(name.into(), value.into());
    }

    /// What this camera shows from this place in the world, in a view of this size. For cameras
    /// as they were last drawn, parents applied, see [`Cameras`].
    pub fn view(&self, transform: &Transform, view_size: Vec2) -> CameraView {
        let corner = self.viewport.min() * view_size;
        let viewport = Rect::from_corners(corner, corner + self.viewport.size() * view_size);
        let (screen_point, world_point, rotation) = match self.hud {
            true => (viewport.min(), Vec2::ZERO, 0.0),
            false => (viewport.center(), transform.position, transform.rotation),
        };
        let turn = Mat2::from_scale_angle(Vec2::splat(self.zoom), -rotation);
        CameraView {
            viewport,
            matrix: Affine2::from_mat2_translation(turn, screen_point - turn * world_point),
        }
    }

    pub(crate) fn shows(&self, layer: Layer) -> bool {
        !self.ignored_layers.contains(&layer)
            && self.only_layers.as_ref().is_none_or(|only| only.contains(&layer))
    }
}

/// What one camera shows. Screen points are in design pixels, from the top left of the view.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct CameraView {
    viewport: Rect,
    matrix: Affine2,
}

impl CameraView {
    /// Where a point of the world is shown.
    pub fn world_to_screen(&self, point: Vec2) -> Vec2 {
        self.matrix.transform_point2(point)
    }

    /// Which point of the world is shown here.
    pub fn screen_to_world(&self, point: Vec2) -> Vec2 {
        self.matrix.inverse().transform_point2(point)
    }

    /// The smallest rectangle of the world that holds all that it shows.
    pub fn visible_bounds(&self) -> Rect {
        Rect::around(self.viewport.corners().map(|corner| self.screen_to_world(corner)))
    }

    /// The part of the view that it fills, in design pixels.
    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    /// The matrix from the world to the screen.
    pub fn matrix(&self) -> Affine2 {
        self.matrix
    }

    fn shows_anything(&self) -> bool {
        self.viewport.size().min_element() > 0.0 && self.matrix.inverse().is_finite()
    }
}

/// One camera of this frame, with the layers of HUD cameras taken out of it.
#[derive(Clone)]
pub(crate) struct Shot {
    /// `None` for the camera that a scene without one gets.
    pub entity: Option<Entity>,
    pub camera: Camera,
    pub view: CameraView,
}

impl Shot {
    /// Shows design pixels from the top left.
    pub fn plain(view_size: Vec2) -> Shot {
        let camera = Camera { order: i32::MIN, ..Camera::default() };
        Shot { entity: None, view: camera.view(&(view_size / 2.0).into(), view_size), camera }
    }
}

/// A resource with a scene's cameras as they were last drawn: what the player is pointing at.
///
/// ```
/// # use runaway::prelude::*;
/// #[update]
/// fn plant(input: &Input, cameras: &Cameras, commands: &mut Commands) {
///     if input.pressed(MouseButton::Left) && let Some(spot) = cameras.pointer() {
///         commands.spawn((Transform::from(spot), Sprite::new("tree.png")));
///     }
/// }
/// ```
#[derive(Resource, Default)]
pub struct Cameras {
    /// In drawing order.
    pub(crate) shots: Vec<Shot>,
    pub(crate) pointer: Vec2,
}

impl Cameras {
    /// What a camera shows. It is `None` for one that is inactive, or has no area or zoom.
    pub fn get(&self, camera: Entity) -> Option<CameraView> {
        Some(self.shots.iter().find(|shot| shot.entity == Some(camera))?.view)
    }

    /// The point of a camera's world under the pointer, even if that is outside its viewport.
    pub fn pointer_in(&self, camera: Entity) -> Option<Vec2> {
        Some(self.get(camera)?.screen_to_world(self.pointer))
    }

    /// The point of the world under the pointer, through the topmost camera there that is no HUD.
    pub fn pointer(&self) -> Option<Vec2> {
        Some(self.shot_under_pointer()?.view.screen_to_world(self.pointer))
    }

    /// The topmost camera under the pointer that is no HUD.
    pub fn under_pointer(&self) -> Option<Entity> {
        self.shot_under_pointer()?.entity
    }

    fn shot_under_pointer(&self) -> Option<&Shot> {
        self.shots
            .iter()
            .rfind(|shot| !shot.camera.hud && shot.view.viewport.contains(self.pointer))
    }

    pub(crate) fn refresh(&mut self, world: &World, placements: &Placements, view_size: Vec2) {
        let cameras = world.view::<(Entity, &Camera)>();
        self.shots.clear();
        self.shots.extend(cameras.iter().map(|(entity, camera)| {
            let position = placements.position(entity).unwrap_or_default();
            // Summing angles, unlike reading the matrix, ignores an ancestor's mirroring.
            let lineage = std::iter::once(entity).chain(world.hierarchy().ancestors(entity));
            let rotation =
                lineage.filter_map(|up| drawn_transform(world, up)).map(|t| t.rotation).sum();
            let view = camera.view(&Transform::from(position).rotated(rotation), view_size);
            Shot { entity: Some(entity), camera: camera.clone(), view }
        }));
        if self.shots.iter().all(|shot| shot.camera.hud) {
            self.shots.push(Shot::plain(view_size));
        }
        let huds = || cameras.iter().map(|(_, camera)| camera).filter(|camera| camera.hud);
        for Shot { camera, .. } in &mut self.shots {
            if camera.only_layers.is_none() {
                camera
                    .ignored_layers
                    .extend(huds().flat_map(|hud| hud.only_layers.iter().flatten()));
            }
        }
        self.shots.retain(|shot| shot.view.shows_anything());
        self.shots
            .sort_by_key(|shot| (shot.camera.order, shot.entity.map(|e| world.spawn_order(e))));
    }
}
