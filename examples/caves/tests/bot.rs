//! A bot that follows `route.txt` with the keys that a player has, and strikes what is in its way.
//!
//! | Move | Does |
//! |---|---|
//! | `walk X`, `dash X` | goes to the column X, with a dash at the start if it says so |
//! | `jump X`, `fly X` | jumps there, once or twice |
//! | `leap X`, `soar X` | the same, with a dash at the top |
//! | `await X Y` | stands until a lift is in that cell |
//! | `fight` | beats the moth and lights the lamp |
//!
//! A second number is the row in which the move must end.

use runaway::maps::{MapFile, MapRoom};
use runaway::physics::Body;
use runaway::prelude::*;

use crate::foes::{Bat, Foe, Spit};
use crate::hero::Hero;
use crate::moth::{Mood, Moth};
use crate::rooms::WORLD;
use crate::talk::Dialogue;
use crate::things::{Lamp, Lift};

pub const FRAME: f32 = 1.0 / 30.0;
/// No move takes more frames than this.
const PATIENCE: usize = 600;

pub struct Bot(pub Headless);

#[derive(Clone, Copy, Default)]
struct Keys {
    run: f32,
    jump: bool,
    dash: bool,
}

impl Bot {
    pub fn follow(&mut self, route: &str) -> runaway::Result {
        for line in route.lines().filter(|line| !line.starts_with('#')) {
            let (room, moves) = line.split_once(": ").ok_or("a line starts with a room")?;
            let file = self.0.world().resource::<Assets>().get(Handle::<MapFile>::new(WORLD));
            let found = file.and_then(|file| file.rooms().iter().find(|it| it.name == room));
            let origin = found.ok_or("there is no such room")?.bounds.min();
            if self.0.world().view::<&MapRoom>().single().is_none_or(|it| it.name != room) {
                return Err(format!("the bot is not in `{room}`").into());
            }
            for words in moves.split(", ") {
                self.make_move(words, origin)
                    .map_err(|error| format!("{room}: {words}: {error}"))?;
            }
        }
        Ok(())
    }

    fn make_move(&mut self, words: &str, origin: Vec2) -> runaway::Result {
        let mut words = words.split(' ');
        let verb = words.next().unwrap_or_default();
        let numbers: Vec<f32> = words.map(str::parse).collect::<Result<_, _>>()?;
        let cell = |axis: usize| numbers.get(axis).map(|it| origin[axis] + it * 16.0 + 8.0);
        let (x, y) = (cell(0).unwrap_or_default(), cell(1));
        match verb {
            "fight" => return self.fight(),
            "await" => return self.await_lift(vec2(x, y.ok_or("it needs a row")? - 4.0)),
            "walk" => self.walk(x)?,
            "dash" => {
                self.press(Keys { run: self.towards(x)?, dash: true, jump: false })?;
                self.walk(x)?;
            }
            "jump" => self.jump(x, y, 1, false)?,
            "fly" => self.jump(x, y, 2, false)?,
            "leap" => self.jump(x, y, 1, true)?,
            "soar" => self.jump(x, y, 2, true)?,
            _ => return Err("there is no such move".into()),
        }
        let at = self.hero()?.0;
        if (at.x - x).abs() > 16.0 || y.is_some_and(|y| (at.y - y).abs() > 8.0) {
            return Err(format!("it ended in the cell {:.1}", (at - origin) / 16.0 - 0.5).into());
        }
        Ok(())
    }

    pub fn hero(&self) -> runaway::Result<(Vec2, Body, Hero)> {
        let heroes = self.0.world().view::<(&Transform, &Body, &Hero)>();
        let (at, body, hero) = heroes.single().ok_or("the hero has gone out")?;
        Ok((at.position, body.clone(), hero.clone()))
    }

    fn towards(&self, x: f32) -> runaway::Result<f32> {
        let (at, body, _) = self.hero()?;
        let gap = x - at.x - body.velocity.x * 0.04;
        Ok(if gap.abs() < 3.0 { 0.0 } else { gap.signum() })
    }

    /// The way to the nearest foe that a strike would hit.
    fn foe_in_reach(&self) -> runaway::Result<Option<Vec2>> {
        let at = self.hero()?.0;
        let foes = self.0.world().view::<(&Transform, &Collider)>().with::<Foe>();
        let reach = Rect::from_center(at - vec2(0.0, 2.0), vec2(56.0, 24.0));
        let near = foes.iter().filter(|(foe, it)| it.bounds(foe.position).overlaps(&reach));
        let ways = near.map(|(foe, _)| foe.position - at);
        Ok(ways.min_by(|a, b| a.length().total_cmp(&b.length())))
    }

    /// Plays one frame, and then reads any dialogue to its end.
    fn press(&mut self, keys: Keys) -> runaway::Result {
        let facing = if keys.run == 0.0 { self.hero()?.2.facing } else { keys.run };
        let strikes = self.foe_in_reach()?.is_some_and(|way| way.x * facing > 0.0);
        for (key, is_down) in [
            (Key::Left, keys.run < 0.0),
            (Key::Right, keys.run > 0.0),
            (Key::Z, keys.jump),
            (Key::C, keys.dash),
            (Key::X, strikes),
        ] {
            match (self.0.world().resource::<Input>().down(key), is_down) {
                (false, true) => _ = self.0.press(key),
                (true, false) => _ = self.0.release(key),
                _ => {}
            }
        }
        self.0.step(FRAME)?;
        self.read()
    }

    pub fn read(&mut self) -> runaway::Result {
        while self.0.world().get_resource::<Dialogue>().is_some_and(|it| !it.is_over()) {
            self.0.tap(Key::Enter).step(0.25)?;
        }
        Ok(())
    }

    /// Stands and fights if a foe is near or a bat is on its way. Returns whether it did.
    fn defend(&mut self) -> runaway::Result<bool> {
        let (at, body, hero) = self.hero()?;
        let bats = self.0.world().view::<(&Bat, &Transform)>();
        let hunter = bats.iter().find(|(bat, it)| bat.is_awake && it.position.distance(at) < 90.0);
        let threat = self.foe_in_reach()?.or(hunter.map(|(_, bat)| bat.position - at));
        let Some(way) = threat.filter(|_| body.on_floor()) else { return Ok(false) };
        let run = if way.x * hero.facing < 0.0 { -hero.facing } else { 0.0 };
        self.press(Keys { run, ..Keys::default() })?;
        Ok(true)
    }

    fn walk(&mut self, x: f32) -> runaway::Result {
        for _ in 0..PATIENCE {
            if !self.defend()? {
                let run = self.towards(x)?;
                if run == 0.0 && self.hero()?.1.on_floor() {
                    break;
                }
                self.press(Keys { run, ..Keys::default() })?;
            }
        }
        Ok(())
    }

    fn jump(
        &mut self,
        x: f32,
        y: Option<f32>,
        mut jumps: u32,
        mut dashes: bool,
    ) -> runaway::Result {
        self.press(Keys { jump: true, ..Keys::default() })?;
        for _ in 0..PATIENCE {
            let (at, body, _) = self.hero()?;
            if body.on_floor() {
                break;
            }
            // It keeps out from under a ledge until it is high enough.
            let is_low = y.is_some_and(|y| at.y > y + 10.0) && (at.x - x).abs() < 36.0;
            let run = if is_low { 0.0 } else { self.towards(x)? };
            let mut keys = Keys { run, jump: true, dash: false };
            if body.velocity.y > 0.0 && jumps > 1 {
                jumps -= 1;
                self.press(Keys { jump: false, ..keys })?;
            } else if body.velocity.y > 0.0 {
                keys.dash = std::mem::take(&mut dashes);
            }
            self.press(keys)?;
        }
        self.press(Keys::default())
    }

    fn await_lift(&mut self, place: Vec2) -> runaway::Result {
        let is_there = |world: &World| {
            let lifts = world.view::<&Transform>().with::<Lift>();
            lifts.iter().any(|lift| lift.position.distance(place) < 3.0)
        };
        for _ in 0..PATIENCE {
            if !self.defend()? {
                if is_there(self.0.world()) {
                    return Ok(());
                }
                self.press(Keys::default())?;
            }
        }
        Err("no lift came".into())
    }

    fn fight(&mut self) -> runaway::Result {
        for _ in 0..10 * PATIENCE {
            let (at, _, hero) = self.hero()?;
            let world = self.0.world();
            let Some(moth) = world.view::<&Moth>().single().cloned() else { break };
            let inwards = (moth.home.x - moth.goal.x).signum();
            let side = if (at.x - moth.goal.x).abs() < 20.0 {
                inwards
            } else {
                (at.x - moth.goal.x).signum()
            };
            let spits = world.view::<&Transform>().with::<Spit>();
            let dash = spits.iter().any(|spit| spit.position.distance(at) < 18.0);
            let run = match moth.mood {
                Mood::Diving => self.towards(moth.goal.x + side * 38.0)?,
                Mood::Resting if self.foe_in_reach()?.is_none() || hero.facing == side => -side,
                Mood::Resting => 0.0,
                _ => self.towards(moth.home.x)?,
            };
            self.press(Keys { run, dash, jump: false })?;
        }
        for _ in 0..PATIENCE {
            let lamps = self.0.world().view::<&Transform>().with::<Lamp>();
            let Some(lamp) = lamps.single().map(|lamp| lamp.position) else { return Ok(()) };
            self.press(Keys { run: self.towards(lamp.x)?, ..Keys::default() })?;
        }
        Err("the lamp is still dark".into())
    }
}
