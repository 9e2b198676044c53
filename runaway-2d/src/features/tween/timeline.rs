//! Plays a tween from one time to another, forwards or backwards.
//!
//! Values are set from the time alone, never added up, and a member that the interval passes over is
//! still taken to its end. That is why the frame rate does not matter.

use runaway::prelude::*;

use super::{Action, Tween, Tweenable, blend};
use crate::base::{Color, Ease, Symbol};
use crate::features::shape::Shape;
use crate::features::sprite::Sprite;
use crate::features::text::Text;
use crate::space::Transform;

/// Times before all of a tween's start, and after all of its end, even if it takes no time.
const BEFORE: f64 = f64::NEG_INFINITY;
const AFTER: f64 = f64::INFINITY;

/// A tween is over when only this share of it is left, which is `f32` rounding.
const ROUNDING: f64 = 2e-7;

/// In one frame, members report their ends for at most this many of the ways that it passes over.
const MOST_WAYS: usize = 1024;

/// The entity that a tween plays on.
pub(super) trait Subject {
    fn transform(&mut self) -> Option<&mut Transform>;

    /// The sprite's, the shape's and the text's are 0, 1 and 2.
    fn color(&mut self, which: u8) -> Option<&mut Color>;

    /// Only needed for a tween that has a closure.
    fn world(&mut self) -> Option<(&mut World, Entity)>;
}

pub(super) struct Components<'a> {
    pub transform: Option<&'a mut Transform>,
    pub sprite: Option<&'a mut Sprite>,
    pub shape: Option<&'a mut Shape>,
    pub text: Option<&'a mut Text>,
}

impl Subject for Components<'_> {
    fn transform(&mut self) -> Option<&mut Transform> {
        self.transform.as_deref_mut()
    }

    fn color(&mut self, which: u8) -> Option<&mut Color> {
        Some(match which {
            0 => &mut self.sprite.as_mut()?.tint,
            1 => &mut self.shape.as_mut()?.color,
            _ => &mut self.text.as_mut()?.color,
        })
    }

    fn world(&mut self) -> Option<(&mut World, Entity)> {
        None
    }
}

impl Subject for (&mut World, Entity) {
    fn transform(&mut self) -> Option<&mut Transform> {
        self.0.get_mut(self.1)
    }

    fn color(&mut self, which: u8) -> Option<&mut Color> {
        Some(match which {
            0 => &mut self.0.get_mut::<Sprite>(self.1)?.tint,
            1 => &mut self.0.get_mut::<Shape>(self.1)?.color,
            _ => &mut self.0.get_mut::<Text>(self.1)?.color,
        })
    }

    fn world(&mut self) -> Option<(&mut World, Entity)> {
        Some((self.0, self.1))
    }
}

/// A tween, or a named or despawning member of one, that has reached its end.
pub(super) struct Ending {
    pub name: Option<Symbol>,
    pub despawn: bool,
}

/// Negative and NaN times count as zero.
fn seconds(given: f32) -> f64 {
    f64::from(given).max(0.0)
}

impl Tween {
    /// How long it takes in all, with its delay and repeats. That may be infinite.
    pub fn duration(&self) -> f32 {
        self.total() as f32
    }

    pub(super) fn is_finished(&self) -> bool {
        self.elapsed == Some(AFTER)
    }

    pub(super) fn has_closure(&self) -> bool {
        match &self.action {
            Action::Sequence(members) | Action::Group(members) => {
                members.iter().any(Tween::has_closure)
            }
            action => matches!(action, Action::Closure(_)),
        }
    }

    fn reports_its_end(&self) -> bool {
        self.name.is_some() || self.despawn
    }

    fn has_reporting_member(&self) -> bool {
        let (Action::Sequence(members) | Action::Group(members)) = &self.action else {
            return false;
        };
        members.iter().any(|member| member.reports_its_end() || member.has_reporting_member())
    }

    /// The length of one way.
    #[inline]
    fn length(&self) -> f64 {
        match &self.action {
            Action::Sequence(members) => members.iter().map(Tween::total).sum(),
            Action::Group(members) => members.iter().map(Tween::total).fold(0.0, f64::max),
            _ => seconds(self.seconds),
        }
    }

    fn total(&self) -> f64 {
        let length = self.length();
        let plays =
            if self.forever { f64::INFINITY } else { self.repeat.unwrap_or(1).max(1).into() };
        seconds(self.delay)
            + if length > 0.0 { length * plays * if self.yoyo { 2.0 } else { 1.0 } } else { 0.0 }
    }

    #[inline]
    pub(super) fn advance(
        &mut self,
        dt: f32,
        subject: &mut impl Subject,
        endings: &mut Vec<Ending>,
    ) {
        if self.is_finished() {
            return;
        }
        let (total, now) = (self.total(), self.elapsed.unwrap_or(0.0) + f64::from(dt));
        let now = if now >= total * (1.0 - ROUNDING) { AFTER } else { now };
        self.play(self.elapsed.unwrap_or(BEFORE), now, subject, endings);
        self.elapsed = Some(now);
        if now == AFTER {
            endings.push(Ending { name: self.name, despawn: self.despawn });
        }
    }

    /// Which way it is on at a time, counted from 0, and how far along it is, from 0 to 1.
    #[inline]
    fn phase(&self, time: f64, length: f64, total: f64) -> (f64, f64) {
        let since = time - seconds(self.delay);
        if since < 0.0 {
            return (0.0, BEFORE);
        } else if time >= total {
            return (AFTER, if self.yoyo { BEFORE } else { AFTER });
        }
        let ways = since / length;
        let way = (ways as u64) as f64;
        let along = if self.yoyo && ways as u64 % 2 == 1 { 1.0 - (ways - way) } else { ways - way };
        (way, along)
    }

    fn play(&mut self, from: f64, to: f64, subject: &mut impl Subject, endings: &mut Vec<Ending>) {
        let (length, total, delay) = (self.length(), self.total(), seconds(self.delay));
        if from.max(to) < delay || from.min(to) >= total {
            return;
        }
        let (way, along) = self.phase(to, length, total);
        if !matches!(self.action, Action::Sequence(_) | Action::Group(_)) {
            return self.set(self.ease.at(along as f32), subject);
        }
        let (mut from, ended_before) = (from, endings.len());
        let next_way = self.phase(from, length, total).0 + 1.0;
        if next_way < way && length > 0.0 && self.has_reporting_member() {
            // Stop in the middle of each way that would be passed over, so that no end is missed.
            let ways = (0..MOST_WAYS).map(|n| next_way + n as f64).take_while(|&next| next < way);
            let middles = ways.map(|way| delay + (way + 0.5) * length);
            for middle in middles.take_while(|&middle| middle < total) {
                self.play_ways(std::mem::replace(&mut from, middle), middle, subject, endings);
            }
        }
        self.play_ways(from, to, subject, endings);
        if from > to {
            // Nothing ends on the way back, even a member that must be played forwards to get there.
            endings.truncate(ended_before);
        }
    }

    /// Plays the members of a sequence or group, through at most one turn or repeat.
    fn play_ways(
        &mut self,
        from: f64,
        to: f64,
        subject: &mut impl Subject,
        endings: &mut Vec<Ending>,
    ) {
        let (length, total, delay) = (self.length(), self.total(), seconds(self.delay));
        let (way, along) = self.phase(to, length, total);
        let (old_way, old_along) = self.phase(from, length, total);
        let inner_time = |along: f64, time: f64| match self.ease {
            _ if along.is_infinite() => along,
            _ if length.is_infinite() => time - delay,
            Ease::Linear => along * length,
            ease => f64::from(ease.at(along as f32)) * length,
        };
        let (mut from, to) = (inner_time(old_along, from), inner_time(along, to));
        if way != old_way {
            // Finish the old way, and come to the new time from the side on which the new way starts.
            let is_going_back = |way: f64| self.yoyo && (way.is_infinite() || way % 2.0 == 1.0);
            let turns = match (is_going_back(old_way), is_going_back(way)) {
                (false, false) if way.is_infinite() => &[][..],
                (false, false) => &[AFTER, BEFORE],
                (false, true) => &[AFTER],
                (true, false) => &[BEFORE],
                (true, true) => &[],
            };
            for &turn in turns {
                self.play_members(std::mem::replace(&mut from, turn), turn, subject, endings);
            }
        }
        self.play_members(from, to, subject, endings);
    }

    fn play_members(
        &mut self,
        from: f64,
        to: f64,
        subject: &mut impl Subject,
        endings: &mut Vec<Ending>,
    ) {
        let in_turn = matches!(self.action, Action::Sequence(_));
        let (Action::Sequence(members) | Action::Group(members)) = &mut self.action else { return };
        let mut play = |member: &mut Tween, start: f64| {
            let (from, to, total) = (from - start, to - start, member.total());
            member.play(from, to, subject, endings);
            if from < total && to >= total && member.reports_its_end() {
                endings.push(Ending { name: member.name, despawn: member.despawn });
            }
        };
        // Members after one that never ends never start.
        let starts = members.iter_mut().scan(0.0, |next: &mut f64, member| {
            let start = *next;
            *next += if in_turn { member.total() } else { 0.0 };
            start.is_finite().then_some((member, start))
        });
        if from <= to {
            starts.for_each(|(member, start)| play(member, start));
        } else {
            starts
                .collect::<Vec<_>>()
                .into_iter()
                .rev()
                .for_each(|(member, start)| play(member, start));
        }
    }

    #[inline]
    fn set(&mut self, progress: f32, subject: &mut impl Subject) {
        fn change<V: Tweenable>(
            value: Option<&mut V>,
            from: &mut Option<[f32; 4]>,
            to: impl Fn(V) -> V,
            progress: f32,
        ) {
            if let Some(value) = value {
                let from = Vec4::from(*from.get_or_insert(value.parts().into()));
                *value = V::from_parts(blend(from, to(V::from_parts(from)).parts(), progress));
            }
        }
        let from = &mut self.from;
        match self.action {
            Action::MoveTo(x, y) => {
                change(subject.transform().map(|t| &mut t.position), from, |_| vec2(x, y), progress)
            }
            Action::MoveBy(x, y) => change(
                subject.transform().map(|t| &mut t.position),
                from,
                |at| at + vec2(x, y),
                progress,
            ),
            Action::RotateTo(to) => {
                change(subject.transform().map(|t| &mut t.rotation), from, |_| to, progress)
            }
            Action::RotateBy(by) => {
                change(subject.transform().map(|t| &mut t.rotation), from, |at| at + by, progress)
            }
            Action::ScaleTo(x, y) => {
                change(subject.transform().map(|t| &mut t.scale), from, |_| vec2(x, y), progress)
            }
            Action::ColorTo(to) => {
                let first = (0..3).find(|&which| subject.color(which).is_some());
                change(first.and_then(|which| subject.color(which)), from, |_| to, progress);
            }
            Action::FadeTo(to) => {
                let alphas = |which| subject.color(which).map_or(0.0, |color| color.a);
                let from = *from.get_or_insert_with(|| [0, 1, 2, 2].map(alphas));
                let now = blend(from.into(), Vec4::splat(to), progress);
                (0..3).for_each(|which| {
                    subject.color(which).into_iter().for_each(|color| color.a = now[which.into()])
                });
            }
            Action::Closure(ref closure) => {
                let mut start = from.map(Vec4::from);
                subject
                    .world()
                    .into_iter()
                    .for_each(|(world, entity)| closure.0(world, entity, &mut start, progress));
                *from = start.map(Into::into);
            }
            Action::Wait | Action::Sequence(_) | Action::Group(_) => {}
        }
    }
}
