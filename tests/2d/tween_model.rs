//! Random nested tweens, against a model that works out a value from the time alone.

use crate::sheets::*;
use crate::stage::*;

#[derive(Debug)]
enum Kind {
    To(f32, f32),
    By(f32, f32),
    Sequence(Vec<Plan>),
    /// A group with a wait of this length.
    Beside(Box<Plan>, f32),
}

/// All times are quarters of a second, so they add up exactly.
#[derive(Debug)]
struct Plan {
    kind: Kind,
    delay: f32,
    repeat: u32,
    yoyo: bool,
    squared: bool,
}

impl Plan {
    fn random(random: &mut Random, depth: u32) -> Plan {
        let mut quarters = || random.range(0..4) as f32 / 4.0;
        let (seconds, delay, x) = (quarters(), quarters(), random.range(-50..50) as f32);
        let kind = match random.range(0..if depth == 0 { 2 } else { 6 }) {
            0 => Kind::To(x, seconds),
            1 => Kind::By(x, seconds),
            2 => Kind::Beside(Box::new(Plan::random(random, depth - 1)), seconds),
            n => Kind::Sequence((2..n).map(|_| Plan::random(random, depth - 1)).collect()),
        };
        Plan {
            squared: matches!(kind, Kind::To(..) | Kind::By(..)) && random.chance(0.5),
            kind,
            delay: if random.chance(0.3) { delay } else { 0.0 },
            repeat: if random.chance(0.3) { 3 } else { 1 },
            yoyo: random.chance(0.3),
        }
    }

    fn tween(&self) -> Tween {
        let tween = match &self.kind {
            Kind::To(x, seconds) => Tween::move_to(vec2(*x, 0.0), *seconds),
            Kind::By(x, seconds) => Tween::move_by(vec2(*x, 0.0), *seconds),
            Kind::Sequence(plans) => Tween::sequence(plans.iter().map(Plan::tween)),
            Kind::Beside(plan, seconds) => Tween::group([plan.tween(), Tween::wait(*seconds)]),
        };
        let ease = if self.squared { Ease::QuadIn } else { Ease::Linear };
        let tween = tween.delay(self.delay).repeat(self.repeat).ease(ease);
        if self.yoyo { tween.yoyo() } else { tween }
    }

    fn length(&self) -> f32 {
        match &self.kind {
            Kind::To(_, seconds) | Kind::By(_, seconds) => *seconds,
            Kind::Sequence(plans) => plans.iter().map(Plan::total).sum(),
            Kind::Beside(plan, seconds) => plan.total().max(*seconds),
        }
    }

    fn total(&self) -> f32 {
        self.delay + self.length() * self.repeat as f32 * if self.yoyo { 2.0 } else { 1.0 }
    }

    fn x(&self, start: f32, time: f32) -> f32 {
        let (length, is_over) = (self.length(), time >= self.total());
        if time < self.delay || (is_over && self.yoyo) {
            return start;
        }
        let mut time = match time - self.delay {
            _ if is_over => f32::INFINITY,
            since if self.yoyo => length - (since % (2.0 * length) - length).abs(),
            since => since % length,
        };
        let progress = (time / length).min(1.0).powi(if self.squared { 2 } else { 1 });
        match &self.kind {
            Kind::To(x, _) => start + (x - start) * progress,
            Kind::By(x, _) => start + x * progress,
            Kind::Beside(plan, _) => plan.x(start, time),
            Kind::Sequence(plans) => plans.iter().fold(start, |start, plan| {
                let x = plan.x(start, time);
                time -= plan.total();
                x
            }),
        }
    }
}

#[test]
fn nested_tweens_follow_the_model_at_any_frame_rate() {
    let mut world = animated_world();
    for seed in 0..120 {
        let plan = Plan::random(&mut Random::new(seed), 3);
        for dt in [0.125, 0.375, 1.75, 11.0] {
            let entity = world.spawn((Transform::at(7.0, 0.0), plan.tween()));
            // No frame ends on a quarter, where the value may jump.
            let (mut time, mut step) = (0.0, 1.0 / 32.0);
            while time <= plan.total() {
                world.update(step);
                (time, step) = (time + step, dt);
                let (found, model) = (transform_of(&world, entity).position.x, plan.x(7.0, time));
                assert!(
                    (found - model).abs() < 1e-3,
                    "seed {seed}, {time} s by {dt}: {found} is not {model} in {plan:?}"
                );
            }
            world.despawn(entity);
        }
    }
}

#[test]
fn the_members_that_end_do_not_depend_on_the_frame_rate() {
    fn named(random: &mut Random, depth: u32) -> Tween {
        let mut tween = match random.range(0..if depth == 0 { 1 } else { 3 }) {
            0 => Tween::wait(random.range(0..3) as f32 / 4.0),
            1 => Tween::group([named(random, depth - 1), named(random, depth - 1)]),
            _ => Tween::sequence([named(random, depth - 1), named(random, depth - 1)]),
        };
        tween = tween.repeat(random.range(1..4)).named(&random.range(0..50).to_string());
        if random.chance(0.3) { tween.yoyo() } else { tween }
    }
    for seed in 0..100 {
        let tween = named(&mut Random::new(seed), 2);
        let [short, middling, long] = [0.125, 0.8125, 999.0].map(|dt| {
            let mut world = animated_world();
            let entity = world.spawn(tween.clone());
            sorted_notes(|| {
                while world.get::<Tween>(entity).is_some() {
                    world.update(dt);
                }
            })
        });
        assert!(short == middling && short == long, "seed {seed}: {short:?} {middling:?} {long:?}");
    }
}
