//! The game for any peer, as a list of passes that each own their cached query.
//!
//! A peer pays for no schedule, resource look-up or command queue. Its resources and events are
//! plain fields, and a pass notes its changes in a `Vec` and then makes them straight on the world.

use super::parts::*;

#[derive(Default)]
pub struct Resources {
    pub turn: Turn,
    pub weather: Weather,
    pub camera: Camera,
    pub gold: Gold,
    pub score: Score,
}

/// Declares `Peer`, which plays the game. It uses these names from the place where it is called:
///
/// - the types `World`, `Entity`, `Walk`, `Target`, `Bullet` and the three statuses;
/// - `each!`, which makes a [`Pass`] that runs a body for each matching entity, and may lend it the
///   id, or a view for `get!`; and `lend!`, which makes one that runs a body once with a view;
/// - `spawn!`, `insert!`, `remove!`, `despawn!`, `pairs_of!` and the function `end_frame`.
///
/// Its argument is a `$`, which it needs to declare macros of its own.
macro_rules! peer_game {
    ($d:tt) => {
        use runaway::glam::Vec2;
        use $crate::game::parts::{self, *};
        use $crate::game::shapes::{SLOTS, UNITS, with_parts};
        use $crate::game::tally::{Tally, tally};
        use $crate::game::{Game, peers::Resources, rules};

        type Pass = Box<dyn FnMut(&mut World, &mut State, f32)>;

        #[derive(Default)]
        struct State {
            resources: Resources,
            roster: Vec<Entity>,
            shots: Vec<(Bullet, Position)>,
            hits: Vec<(Entity, Hit, Position)>,
            statuses: Vec<(Entity, Element)>,
            deaths: Vec<(Entity, u32)>,
            ended: Vec<Entity>,
        }

        pub struct Peer {
            world: World,
            state: State,
            passes: Vec<Pass>,
        }

        impl Fresh for Target {
            fn fresh(_: u32) -> Target {
                Target(None)
            }
        }

        fn spawn_in_slot(world: &mut World, slot: u32) -> Entity {
            macro_rules! spawn_parts {
                ($d($d part:expr),*) => { spawn!(world, ($d($d part,)*)) };
            }
            with_parts!(slot, spawn_parts)
        }

        fn once(pass: impl FnMut(&mut World, &mut State, f32) + 'static) -> Pass {
            Box::new(pass)
        }

        impl Peer {
            pub fn new(walk: Walk) -> Peer {
                let mut world = World::new();
                let roster = (0..SLOTS).map(|slot| spawn_in_slot(&mut world, slot)).collect();
                let passes = passes(&mut world, walk);
                Peer { world, state: State { roster, ..State::default() }, passes }
            }
        }

        impl Game for Peer {
            fn frame(&mut self, dt: f32) {
                self.passes.iter_mut().for_each(|pass| pass(&mut self.world, &mut self.state, dt));
            }

            fn tally(&mut self) -> Tally {
                let Resources { turn, weather, camera, gold, score } = &self.state.resources;
                let world = &mut self.world;
                macro_rules! pairs {
                    ($d component:ident) => { pairs_of!(world, $d component) };
                }
                tally!(pairs, (turn, weather, camera, gold, score))
            }
        }

        #[allow(unused_variables, unused_mut, reason = "each pass uses what it needs")]
        fn passes(world: &mut World, walk: Walk) -> Vec<Pass> {
            macro_rules! pass {
                (
                    |$d state:ident, $d dt:ident|
                    $d(id($d id:ident))? $d(view($d view:ident: $d View:ty))?
                    $d(write($d($d w:tt)*))? $d(read($d($d r:tt)*))? $d(maybe($d($d m:tt)*))?
                    $d(with($d With:ty))? $d(without($d Without:ty))? => $d body:expr
                ) => {
                    each!(
                        world, walk, |$d state, $d dt| $d(id($d id))? $d(view($d view: $d View))?
                        write($d($d($d w)*)?) read($d($d($d r)*)?) maybe($d($d($d m)*)?)
                        with($d($d With)?) without($d($d Without)?) { $d body; }
                    )
                };
            }
            macro_rules! wear_off {
                ($d Status:ident) => {[
                    pass!(|s, dt| id(unit) write(status: $d Status) => {
                        status.0 -= dt;
                        if status.0 <= 0.0 {
                            s.ended.push(unit);
                        }
                    }),
                    once(|world, s, _| {
                        s.ended.drain(..).for_each(|unit| remove!(world, unit, $d Status));
                    }),
                ]};
            }

            let mut passes = vec![
                once(|_, s, _| rules::count_turn(&mut s.resources.turn)),
                once(|_, s, _| rules::change_weather(&mut s.resources.weather, &s.resources.turn)),
                pass!(|s, dt| write(target: Target) read(slot: Slot) => {
                    let turn = s.resources.turn.0;
                    if target.0.is_none() || (turn + slot.0).is_multiple_of(512) {
                        target.0 = Some(s.roster[(roll(turn, slot.0) % UNITS) as usize]);
                    }
                }),
                pass!(|s, dt| view(all: &Position) write(target: Target, aim: Aim) read(p: Position) => {
                    match target.0.and_then(|target| get!(all, target)) {
                        Some(goal) => aim.0 = (goal.0 - p.0).normalize_or_zero(),
                        None => target.0 = None,
                    }
                }),
                pass!(|s, dt| view(patients: &mut Health) read(target: Target) with(Healer) => {
                    if let Some(mut health) = target.0.and_then(|target| get!(patients, target)) {
                        health.now = (health.now + 1).min(health.most);
                    }
                }),
                pass!(|s, dt| write(w: Wander, v: Velocity) => rules::wander(w, v, dt)),
                pass!(|s, dt| write(v: Velocity) read(aim: Aim, top: TopSpeed) without(Stunned)
                    => rules::chase(v, aim, top, dt)),
                pass!(|s, dt| view(all: &Position) write(v: Velocity) read(b: Bullet, p: Position) => {
                    if let Some(goal) = get!(all, b.target) {
                        v.0 = (goal.0 - p.0) * 4.0;
                    }
                }),
                pass!(|s, dt| write(last: LastPosition) read(p: Position)
                    => rules::remember_position(last, p)),
                pass!(|s, dt| write(v: Velocity) read(w: Weight) without(Flying)
                    => rules::fall(v, w, dt)),
                pass!(|s, dt| write(v: Velocity) maybe(w: Weight) with(Flying)
                    => rules::blow(v, w, &s.resources.weather, dt)),
                pass!(|s, dt| write(v: Velocity) read(drag: Drag) => rules::slow_down(v, drag, dt)),
                pass!(|s, dt| write(v: Velocity) read(top: TopSpeed) => rules::limit_speed(v, top)),
                pass!(|s, dt| write(p: Position) read(v: Velocity) maybe(slowed: Slowed) without(Stunned)
                    => rules::advance(p, v, slowed.map(|s| parts::Slowed(s.0)).as_ref(), dt)),
                pass!(|s, dt| write(p: Position, v: Velocity) without(Lifetime) => rules::bounce(p, v)),
                pass!(|s, dt| write(a: Angle) read(spin: Spin) => rules::spin(a, spin, dt)),
                pass!(|s, dt| write(gun: Gun) without(Stunned) => rules::reload(gun, dt)),
                pass!(|s, dt| write(gun: Gun) read(target: Target, slot: Slot, p: Position) => {
                    if gun.wait <= 0.0 && let Some(target) = target.0 {
                        gun.wait = gun.reload;
                        s.shots.push((Bullet { target, hit: Hit::of(slot, &s.resources.turn) }, *p));
                    }
                }),
                once(|world, s, _| {
                    for (bullet, position) in s.shots.drain(..) {
                        let (bounds, sprite) = (Bounds::fresh(0), Sprite::fresh(0));
                        let (velocity, lifetime) = (Velocity(Vec2::ZERO), Lifetime(0.5));
                        _ = spawn!(world, (bullet, position, velocity, lifetime, bounds, sprite));
                    }
                }),
                pass!(|s, dt| write(lifetime: Lifetime) => rules::age(lifetime, dt)),
                pass!(|s, dt| read(bullet: Bullet, lifetime: Lifetime, p: Position) => {
                    if lifetime.0 <= 0.0 {
                        s.hits.push((bullet.target, bullet.hit, *p));
                    }
                }),
                lend!(world, |s, units: (&mut Health, Option<&Armor>, Option<&mut Shield>, Option<&Velocity>)| {
                    for (unit, hit, _) in &s.hits {
                        if let Some((mut health, armor, mut shield, moves)) = get!(units, *unit) {
                            rules::take_hit(hit, &mut health, armor, shield.as_deref_mut());
                            s.statuses.extend(moves.map(|_| (*unit, hit.element)));
                        }
                    }
                }),
                once(|world, s, _| {
                    for (unit, element) in s.statuses.drain(..) {
                        match element {
                            Element::Plain => {}
                            Element::Fire => insert!(world, unit, Burning(parts::Burning::fresh(0).0)),
                            Element::Frost => insert!(world, unit, Slowed(parts::Slowed::fresh(0).0)),
                            Element::Shock => insert!(world, unit, Stunned(parts::Stunned::fresh(0).0)),
                        }
                    }
                    for (_, hit, position) in s.hits.drain(..) {
                        s.resources.score.hits += 1;
                        s.resources.score.damage += i64::from(hit.damage);
                        let (velocity, weight) = (Velocity(Vec2::NEG_Y), Weight(50.0));
                        let (light, sprite) = (Light::fresh(0), Sprite::fresh(0));
                        _ = spawn!(world, (position, velocity, weight, Lifetime(0.25), light, sprite));
                    }
                }),
                pass!(|s, dt| id(entity) read(lifetime: Lifetime) => {
                    if lifetime.0 <= 0.0 {
                        s.ended.push(entity);
                    }
                }),
                once(|world, s, _| s.ended.drain(..).for_each(|entity| despawn!(world, entity))),
                pass!(|s, dt| write(h: Health) with(Burning) => rules::burn(h, &s.resources.turn)),
            ];
            passes.extend([wear_off!(Burning), wear_off!(Slowed), wear_off!(Stunned)].into_iter().flatten());
            passes.extend([
                pass!(|s, dt| id(unit) read(health: Health, slot: Slot) => {
                    if health.now <= 0 {
                        s.deaths.push((unit, slot.0));
                    }
                }),
                once(|world, s, _| {
                    for (unit, slot) in s.deaths.drain(..) {
                        despawn!(world, unit);
                        s.roster[slot as usize] = spawn_in_slot(world, slot);
                    }
                }),
                pass!(|s, dt| write(h: Health) read(regen: Regen) without(Burning)
                    => rules::regenerate(h, regen, &s.resources.turn)),
                pass!(|s, dt| write(shield: Shield) => rules::recharge(shield, &s.resources.turn)),
                pass!(|s, dt| read(income: Income) with(Ally) => rules::earn(income, &mut s.resources.gold)),
                pass!(|s, dt| read(p: Position) with(Hero)
                    => rules::follow_hero(p, &mut s.resources.camera, dt)),
                pass!(|s, dt| write(a: Animation, sprite: Sprite) => rules::animate(a, sprite, dt)),
                pass!(|s, dt| write(sprite: Sprite) read(l: Lifetime) => rules::fade(sprite, l)),
                pass!(|s, dt| write(light: Light) => rules::shine(light, &s.resources.weather)),
                pass!(|s, dt| write(bar: HealthBar) read(h: Health) => rules::show_health(bar, h)),
                pass!(|s, dt| write(b: Bounds) read(p: Position) => rules::fit_bounds(b, p)),
                pass!(|s, dt| write(sprite: Sprite) read(b: Bounds)
                    => rules::cull(sprite, b, &s.resources.camera)),
                once(|world, _, _| end_frame(world)),
            ]);
            passes
        }
    };
}

pub(super) use peer_game;
