//! Lets solids that have moved carry the body that stands on them, and push the one that is in their way.
//!
//! Seen from such a solid it is the body that has moved, so a push is found by a cast like any other.

use runaway::glam::DVec2;

use super::motion::{Motion, Side, along};
use super::movers::{Drive, Movers};
use super::space::Touch;
use crate::features::collider::Piece;
use crate::features::collision::{Entry, Index};
use crate::features::geometry::Difference;

/// How often solids can push a body in one tick.
const MOST_PUSHES: usize = 6;

impl<'a> Motion<'a, '_> {
    pub fn follow(&mut self, movers: &Movers, index: &'a Index) {
        let own = self.space.own;
        let pushes_this = |entry: &Entry| {
            let was_stopped = own.stops(entry.entity, entry.collider.stopping_groups());
            movers.has(entry.entity) && !(movers.drive == Drive::Own && was_stopped)
        };
        // A body that this one is forced into is pushed in its turn.
        let is_passed = |entry: &Entry, _: &Piece| {
            let yields =
                entry.history.is_body && own.stops(entry.entity, entry.collider.stopping_groups());
            pushes_this(entry) || movers.drive == Drive::Forced && yields
        };
        self.ride(movers, index, &is_passed);
        for _ in 0..MOST_PUSHES {
            let Some((touch, distance)) = self.first_push(movers, index, &pushes_this) else {
                return;
            };
            let is_free = self.shove(touch.impact.normal, distance, &is_passed);
            if !is_free && touch.piece.one_way.is_some() {
                return;
            }
            let side = self.side_of(&touch);
            // A floor that rises under a jumping body does not let it jump again, and one that a body
            // may bounce on is left for its flight to find.
            let may_bounce = self.body.bounce > 0.0 && self.body.state.floor.is_none();
            if side != Side::Floor
                || !may_bounce && self.body.velocity.as_dvec2().dot(self.up) <= 0.0
            {
                self.meet(&touch, side);
            }
            if !is_free {
                return self.crush(touch.entry.entity);
            }
        }
        if let Some((touch, distance)) = self.first_push(movers, index, &pushes_this)
            && distance > self.space.skin
            && touch.piece.one_way.is_none()
        {
            self.crush(touch.entry.entity);
        }
    }

    fn ride(&mut self, movers: &Movers, index: &Index, is_passed: &dyn Fn(&Entry, &Piece) -> bool) {
        let floor = self.body.state.floor.filter(|_| self.body.gravity != 0.0);
        let Some((floor, from)) = floor.and_then(|floor| movers.get(floor.entity, index)) else {
            return;
        };
        let bounds = self.space.own.bounds;
        let mut motion = floor
            .shift_at(bounds.center() - self.up.as_vec2() * bounds.size() / 2.0, from)
            - self.inherited;
        for _ in 0..3 {
            let touch = self.space.cast_past(self.at, motion, is_passed);
            let Some(Touch { impact, .. }) = touch else { return self.at += motion };
            self.at += motion * impact.fraction;
            motion = along(motion * (1.0 - impact.fraction), impact.normal);
        }
    }

    /// The mover that reaches the body first, and how far along its normal it has gone on into it.
    fn first_push(
        &self,
        movers: &Movers,
        index: &'a Index,
        pushes_this: &dyn Fn(&Entry) -> bool,
    ) -> Option<(Touch<'a>, f64)> {
        let (space, mut first) = (&self.space, None);
        movers.within(space.bounds_at(DVec2::ZERO).and(space.bounds_at(self.at)), |entity| {
            let Some((entry, from)) = movers.get(entity, index) else { return };
            if !(space.is_stopped_by(entry) && pushes_this(entry)) {
                return;
            }
            let shift = entry.shift_at(space.own.bounds.center(), from) - self.inherited;
            let path = space.path(shift, self.at - shift);
            entry.figure().pieces_along(path.sweep(), &mut 1.0, |piece, _| {
                let difference = Difference::new(&piece.shape, &space.shape);
                let Some(impact) = path.impact(&piece, &difference) else { return };
                let distance = -path.motion.dot(impact.normal) * (1.0 - impact.fraction);
                let rank = (impact.fraction, path.rank(entry, &piece, impact));
                let is_first = first.as_ref().is_none_or(|(best, _, _)| rank < *best);
                if is_first && piece.stops(&impact) && distance > space.skin / 4.0 {
                    first = Some((rank, Touch { entry, piece, impact }, distance));
                }
            });
        });
        first.map(|(_, touch, distance)| (touch, distance))
    }
}
