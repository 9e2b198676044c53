//! Gets a body out of solids that it is inside, because it was put there, has grown, or one has turned.
//!
//! It takes the shortest way out that leads into no other solid. If there is none, it is crushed.

use runaway::glam::DVec2;

use super::motion::Motion;
use super::space::{Obstacle, is_piece};
use crate::base::sort_by_key;
use crate::features::geometry::{Convex, Difference, RoundedBox};

/// How many solids it can get out of in one tick.
const MOST_SOLIDS: usize = 8;

impl<'a> Motion<'a, '_> {
    pub fn unstick(&mut self) {
        if self.body.state.is_crushed {
            return;
        }
        if !self.before.had_floor {
            self.leave_polygons();
        }
        if !std::mem::replace(&mut self.body.state.has_started, true) {
            self.rise_onto_platform();
        }
        for _ in 0..MOST_SOLIDS {
            let Some(obstacle) = self.deepest() else { return };
            let (solid, is_itself) =
                (obstacle.entry.entity, is_piece(obstacle.entry, &obstacle.piece));
            let (start, exits) = (self.at, self.exits(obstacle));
            let is_slight = obstacle.difference.depth(start).depth < 2.0 * self.space.skin;
            let is_out = exits.into_iter().take(if is_slight { 1 } else { usize::MAX }).any(
                |(distance, way)| {
                    self.at = start;
                    self.shove(way, distance, &is_itself)
                },
            );
            if !is_out {
                self.at = start;
                if !is_slight {
                    self.crush(solid);
                }
                return;
            }
            if self.at.distance(start) > 4.0 * self.space.skin {
                self.space.gather(self.at, 0.0);
            }
        }
    }

    fn deepest(&self) -> Option<&Obstacle<'a>> {
        let skin = self.space.skin;
        let mut deepest = None;
        for obstacle @ Obstacle { entry, piece, difference } in self.space.near.iter() {
            if !difference.may_hold(self.at, skin / 2.0) || piece.one_way.is_some() {
                continue;
            }
            let cell = piece.cell.unwrap_or_default();
            let rank =
                (difference.depth(self.at).depth, entry.spawn_order, cell.y, cell.x, piece.number);
            if rank.0 > skin / 2.0 && deepest.is_none_or(|(best, _)| rank > best) {
                deepest = Some((rank, obstacle));
            }
        }
        deepest.map(|(_, obstacle)| obstacle)
    }

    /// The ways out of an obstacle that are worth trying, with their lengths, from the shortest.
    fn exits(&self, obstacle: &Obstacle) -> Vec<(f64, DVec2)> {
        let Obstacle { entry, piece, difference } = obstacle;
        let nearest = difference.depth(self.at);
        // A solid that is coming down on a body must not squirt it out at its far end.
        let size = self.space.own.bounds.size().min_element();
        let is_pressed = entry.history.is_moving() || self.before.was_crushed;
        let longest = if is_pressed { size.into() } else { f64::INFINITY };
        // A body must never come out on the far side of a wall, nor on the inside of a polygon's side.
        let leads_out = |way: DVec2| match piece.outward {
            Some(outward) => outward.dot(way) > 0.0,
            None => nearest.normal.dot(way) > -0.1,
        };
        let all = [(nearest.depth, nearest.normal)].into_iter().chain(difference.exits(self.at));
        let mut exits: Vec<_> =
            all.filter(|&(length, way)| length <= longest && leads_out(way)).collect();
        // No length is negative, so the bits sort as the numbers do.
        sort_by_key(&mut exits, |(length, _)| length.to_bits());
        exits
    }

    /// A body that was spawned on a one-way platform starts on it, even if that has risen a little since.
    fn rise_onto_platform(&mut self) {
        let lift = self.up * f64::from(self.space.own.bounds.size().y) / 4.0;
        let touch =
            self.space.cast_past(self.at + lift, -lift, &|_, piece| piece.one_way.is_none());
        if let Some(touch) = touch.filter(|_| self.body.velocity.as_dvec2().dot(self.up) <= 0.0) {
            self.go(lift * (1.0 - touch.impact.fraction));
            self.space.gather(self.at, 0.0);
        }
    }

    /// Only a concave polygon's sides stop a body, so one that is deep inside is put on the nearest side.
    fn leave_polygons(&mut self) {
        let center = self.space.bounds_at(self.at).center();
        let point = Convex::Upright(RoundedBox::circle(center, 0.0));
        let mut nearest = None;
        self.space.solids_at(self.at, |entry| {
            let figure = entry.figure();
            if !entry.collider.one_way && !figure.is_compound() && figure.encloses(center) {
                figure.pieces_within(entry.bounds, |side| {
                    let found = Difference::new(&side.shape, &point).depth(DVec2::ZERO);
                    let rank = (-found.depth, entry.spawn_order, side.number);
                    if nearest.is_none_or(|(best, _)| rank < best) {
                        nearest = Some((rank, found.normal * found.depth));
                    }
                });
            }
        });
        if let Some((_, way)) = nearest {
            self.at += way;
            self.space.gather(self.at, 0.0);
        }
    }
}
