//! Tells rapier of the solid tiles that a dynamic body can reach in this tick, and of no others.
//!
//! Each tick asks the map for them afresh and changes what differs, so an edit needs no notice.

use std::collections::BTreeMap;

use rapier2d::prelude as rapier;
use runaway::ColliderForm;
use runaway::maps::{SolidTile, TileMap};
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::colliders::Surface;
use super::engine::{Engine, pose};
use super::hooks::Role;
use super::owners::Owner;
use super::places::to_outer;
use super::reach::{self, Reach};
use super::{Simulation, Tick, checks, shapes};
use crate::body::{BodyKind, RigidBody};

/// The y and x of a cell, and the number of a shape in it.
type Key = (i32, i32, u64);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct KnownMap {
    mount: Mount,
    tiles: BTreeMap<Key, KnownTile>,
}

/// What all the tiles of a map have in common.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Mount {
    body: rapier::RigidBodyHandle,
    /// The map's place on that body.
    place: Transform,
    is_dynamic: bool,
    surface: Surface,
}

#[derive(Clone, Serialize, Deserialize)]
struct KnownTile {
    shape: TileShape,
    /// One for each convex part.
    handles: Vec<rapier::ColliderHandle>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct TileShape {
    form: ColliderForm,
    matrix: [f32; 6],
    is_one_way: bool,
}

fn key(solid: &SolidTile) -> Key {
    (solid.cell.y, solid.cell.x, solid.number)
}

/// The entity's map, if that takes the place of its collider.
pub(super) fn solid_map(world: &World, entity: Entity) -> Option<&TileMap> {
    world.get::<TileMap>(entity).filter(|map| map.has_solids())
}

impl KnownMap {
    pub fn colliders(&self) -> impl Iterator<Item = (rapier::ColliderHandle, IVec2)> {
        (self.tiles.iter())
            .flat_map(|(&(y, x, _), tile)| tile.handles.iter().map(move |&it| (it, ivec2(x, y))))
    }

    /// Those of a cell and of the eight whose numbers are next to its own.
    pub fn colliders_around(&self, cell: IVec2) -> impl Iterator<Item = rapier::ColliderHandle> {
        let (first, last) = (cell.saturating_sub(IVec2::ONE), cell.saturating_add(IVec2::ONE));
        (first.y..=last.y)
            .flat_map(move |y| self.tiles.range((y, first.x, 0)..=(y, last.x, u64::MAX)))
            .flat_map(|(_, tile)| tile.handles.iter().copied())
    }
}

impl KnownTile {
    fn remove_from(&self, engine: &mut Engine) {
        for &handle in &self.handles {
            engine.0.remove_collider(handle);
        }
    }
}

impl Simulation {
    /// Notes what holds the entity's map. One on a dynamic body gets all its tiles, which are its mass.
    pub(super) fn update_map(&mut self, entity: Entity, tick: &mut Tick) {
        let mount = self.wanted_mount(entity, tick);
        if self.maps.get(&entity).map(|known| known.mount) != mount {
            if let Some(gone) = self.maps.remove(&entity) {
                for tile in gone.tiles.values() {
                    tile.remove_from(&mut self.engine);
                }
            }
            self.maps
                .extend(mount.map(|mount| (entity, KnownMap { mount, tiles: BTreeMap::new() })));
        }
        if mount.is_some_and(|mount| mount.is_dynamic) {
            let everywhere = Rect::from_center(Vec2::ZERO, Vec2::splat(checks::LARGEST));
            self.update_tiles(entity, &[everywhere], tick);
        }
    }

    /// It needs the velocities that this tick's pushes have left.
    pub(super) fn update_tiles_in_reach(&mut self, entities: &[Entity], tick: &Tick) {
        if self.maps.is_empty() {
            return;
        }
        let reaches = Reach::of_all(&self.engine, tick);
        for &entity in entities {
            let Some(mount) = self.maps.get(&entity).map(|known| known.mount) else { continue };
            let Some(map) = solid_map(tick.world, entity) else { continue };
            if !mount.is_dynamic {
                self.fix_if_still(mount.body);
                let body = &self.engine.0.bodies[mount.body];
                let areas = reach::areas(&reaches, map, body, &mount.place, tick.dt);
                self.update_tiles(entity, &areas, tick);
            }
        }
    }

    /// Only fixed bodies stop fast ones, and a level is often moved once, to put it in its place.
    fn fix_if_still(&mut self, handle: rapier::RigidBodyHandle) {
        let body = &self.engine.0.bodies[handle];
        if body.body_type() == rapier::RigidBodyType::KinematicPositionBased
            && body.position() == body.next_position()
            && !body.is_moving()
        {
            self.engine.0.bodies[handle].set_body_type(rapier::RigidBodyType::Fixed, true);
        }
    }

    fn wanted_mount(&self, entity: Entity, tick: &mut Tick) -> Option<Mount> {
        let world = &*tick.world;
        let map = solid_map(world, entity).filter(|_| world.is_active(entity))?;
        let place = tick.places.of(entity, world);
        let body = self.bodies.get(&place.body.unwrap_or(entity))?.handle;
        if !checks::is_usable(&place.on_body) {
            checks::report_place(&self.reporter);
            return None;
        }
        let plain = RigidBody::fixed();
        let ours = place.body.and_then(|body| world.get::<RigidBody>(body)).unwrap_or(&plain);
        let surface = Surface {
            groups: map.groups,
            stopped_by: u32::MAX,
            friction: ours.friction,
            bounce: ours.bounce,
        };
        Some(Mount {
            body,
            place: place.on_body,
            is_dynamic: ours.kind == BodyKind::Dynamic,
            surface,
        })
    }

    /// Leaves rapier with just the tiles in these areas.
    fn update_tiles(&mut self, entity: Entity, areas: &[Rect], tick: &Tick) {
        let (Some(map), Some(known)) = (solid_map(tick.world, entity), self.maps.get_mut(&entity))
        else {
            return;
        };
        let mut wanted = BTreeMap::new();
        for solid in areas.iter().flat_map(|&area| map.solids_within(area)) {
            let Collider { form, one_way, .. } = solid.collider;
            let matrix = solid.matrix.to_cols_array();
            wanted.insert(key(&solid), TileShape { form, matrix, is_one_way: one_way });
        }
        known.tiles.retain(|key, tile| {
            let stays = wanted.get(key) == Some(&tile.shape);
            if stays {
                wanted.remove(key);
            } else {
                tile.remove_from(&mut self.engine);
            }
            stays
        });
        for (key @ (y, x, _), shape) in wanted {
            let mut handles = Vec::new();
            for collider in shape.build(&known.mount, tick.settings.meter) {
                let handle = self.engine.0.insert_collider(collider, Some(known.mount.body));
                self.owners.note(handle, Owner { entity, cell: Some(ivec2(x, y)) });
                handles.push(handle);
            }
            known.tiles.insert(key, KnownTile { shape, handles });
        }
    }
}

impl TileShape {
    /// The tile's flips and turns go into its shape, so that the collider's top is the map's.
    fn build(&self, mount: &Mount, meter: f32) -> Vec<rapier::ColliderBuilder> {
        let matrix = Affine2::from_cols_array(&self.matrix);
        let place =
            Transform { position: to_outer(&mount.place, matrix.translation), ..mount.place };
        if !checks::is_usable(&place) {
            return Vec::new();
        }
        let role = match self.is_one_way {
            true if place.scale.y < 0.0 => Role::MirroredOneWay,
            true => Role::OneWay,
            false if mount.is_dynamic => Role::Plain,
            false => Role::Ground,
        };
        let axes = [matrix.x_axis, matrix.y_axis].map(|axis| axis * place.scale);
        let line_radius = shapes::line_radius(mount.is_dynamic, meter);
        let parts = shapes::convex_parts(self.form, axes, line_radius).into_iter();
        parts
            .map(|part| role.give_to(mount.surface.on(part).position(pose(&place)), meter))
            .collect()
    }
}
