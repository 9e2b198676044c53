//! Keeps the latest rays and shape casts, while the overlay shows them.
//!
//! A fixed-step list does not tick in every frame. So each has a page of its own, which is kept until the
//! next frame in which it does. No result of a query, and nothing that is saved, depends on the log.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use runaway::SystemId;
use runaway::glam::DVec2;
use runaway::prelude::*;

use crate::features::collision::{Collisions, Hit};
use crate::features::geometry::Convex;

/// For one page. Later ones are left out.
const MOST_RECORDS: usize = 4096;

pub(super) enum Record {
    /// `free` is the part of the motion up to where it was stopped.
    Cast {
        shape: Convex,
        motion: Vec2,
        free: Vec2,
    },
    Hit(Hit),
}

/// It is a resource too, so that it outlasts a `Collisions` which is restored or loaded.
#[derive(Resource, Clone, Default)]
pub(crate) struct CastLog(Arc<Mutex<Pages>>);

#[derive(Default)]
struct Pages {
    is_on: bool,
    all: Vec<Page>,
    /// The fixed-step lists that are in a tick, from the outermost.
    ticking: Vec<SystemId>,
}

struct Page {
    /// It is `None` for what is cast outside any tick.
    list: Option<SystemId>,
    is_of_this_frame: bool,
    records: Vec<Record>,
}

impl CastLog {
    /// `stop` is the distance at which the cast was stopped, if it was.
    #[cold]
    pub fn add(&self, shape: &Convex, motion: DVec2, stop: Option<f32>, hits: &[Hit]) {
        let free = stop.map_or(motion, |distance| motion.normalize() * f64::from(distance));
        let (motion, free) = (motion.as_vec2(), free.as_vec2());
        let cast = Record::Cast { shape: shape.clone(), motion, free };
        let mut pages = self.lock();
        let records = &mut pages.current().records;
        let new = [cast].into_iter().chain(hits.iter().copied().map(Record::Hit));
        records.extend(new.take(MOST_RECORDS - records.len()));
    }

    fn lock(&self) -> MutexGuard<'_, Pages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pages {
    /// The page that casts now go to, without those of earlier frames.
    fn current(&mut self) -> &mut Page {
        let list = self.ticking.last().copied();
        self.all.retain(|page| page.list != list || page.is_of_this_frame);
        let place = self.all.iter().position(|page| page.list == list).unwrap_or_else(|| {
            self.all.push(Page { list, is_of_this_frame: true, records: Vec::new() });
            self.all.len() - 1
        });
        &mut self.all[place]
    }
}

pub(super) fn start_frame(world: &mut World, is_on: bool) {
    if is_on && world.get_resource::<CastLog>().is_none() {
        world.insert_resource(CastLog::default());
        world.leave_out_of_snapshots::<CastLog>();
        world.around_fixed_ticks(start_tick, finish_tick);
    }
    let Some(log) = world.get_resource::<CastLog>().cloned() else { return };
    let mut pages = log.lock();
    pages.is_on = is_on;
    pages.ticking.clear();
    pages.all.retain(|page| is_on && page.list.is_some_and(|list| world.clock(list).is_some()));
    for page in &mut pages.all {
        page.is_of_this_frame = false;
    }
    give_to_collisions(world, is_on.then(|| log.clone()));
}

fn start_tick(world: &mut World, list: SystemId) {
    let Some(log) = world.get_resource::<CastLog>().cloned() else { return };
    let mut pages = log.lock();
    if pages.is_on {
        pages.ticking.push(list);
        // This empties its page, also if it then casts nothing.
        pages.current();
        give_to_collisions(world, Some(log.clone()));
    }
}

fn finish_tick(world: &mut World, _: SystemId) {
    if let Some(log) = world.get_resource::<CastLog>() {
        log.lock().ticking.pop();
    }
}

fn give_to_collisions(world: &mut World, log: Option<CastLog>) {
    if let Some(collisions) = world.get_resource_mut::<Collisions>() {
        collisions.cast_log = log;
    }
}

pub(super) fn for_each_record(world: &World, visit: impl FnMut(&Record)) {
    if let Some(log) = world.get_resource::<CastLog>() {
        log.lock().all.iter().flat_map(|page| &page.records).for_each(visit);
    }
}
