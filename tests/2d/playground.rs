//! A world with bodies, and a plain model of shapes, for the tests of collision and physics.

pub use runaway::glam::DVec2;
pub use runaway::physics::*;

pub use crate::stage::*;

pub const ALL: u32 = u32::MAX;

/// The steps at which each rule of movement must hold.
pub const STEPS: [f32; 3] = [1.0 / 30.0, 1.0 / 60.0, 1.0 / 240.0];

/// A solid that moves by this much each second.
#[derive(Component, Clone, serde::Serialize, serde::Deserialize)]
pub struct Glide(pub Vec2);

/// The speed across that a body is given in each tick.
#[derive(Component, Clone, serde::Serialize, serde::Deserialize)]
pub struct Walk(pub f32);

#[update(allow_unmatched)]
fn glide(transform: &mut Transform, glide: &Glide, dt: f32) {
    transform.position += glide.0 * dt;
}

#[update(allow_unmatched)]
fn walk(body: &mut Body, walk: &Walk) {
    body.velocity.x = walk.0;
}

#[on_event]
fn crushed(crushed: &Crushed, me: Entity) {
    note!("{me} is crushed by {}", crushed.by);
}

pub struct Playground {
    pub world: World,
    pub dt: f32,
}

impl Playground {
    pub fn new(dt: f32) -> Playground {
        let mut world = world_with(systems![glide, walk, move_bodies, crushed]);
        runaway::register_2d(&mut world);
        world.register::<(Glide, Walk)>();
        Playground { world, dt }
    }

    /// One for each of the [`STEPS`], with a floor whose top is at y = 0.
    pub fn floors() -> [Playground; 3] {
        STEPS.map(|dt| {
            let mut ground = Playground::new(dt);
            ground.block(-1000.0, 0.0, 2000.0, 20.0);
            ground
        })
    }

    /// A solid box, by its top left corner.
    pub fn block(&mut self, x: f32, y: f32, w: f32, h: f32) -> Entity {
        self.world.spawn(block(x, y, w, h))
    }

    /// A body of 12×20 with a gravity of 900, by the middle of its feet.
    pub fn hero(&mut self, x: f32, feet: f32) -> Entity {
        let body = Body::default().gravity(900.0);
        self.world.spawn((Transform::at(x, feet - 10.0), Collider::rect(12.0, 20.0), body))
    }

    pub fn give(&mut self, entity: Entity, components: impl Bundle) -> Entity {
        self.world.insert(entity, components).unwrap();
        entity
    }

    pub fn tick(&mut self) {
        self.world.update(self.dt);
    }

    pub fn run(&mut self, seconds: f32) {
        self.watch(seconds, |_| {});
    }

    pub fn watch(&mut self, seconds: f32, mut after_each_tick: impl FnMut(&mut Playground)) {
        for _ in 0..(seconds / self.dt).round() as u32 {
            self.tick();
            after_each_tick(self);
        }
    }

    pub fn at(&self, entity: Entity) -> Vec2 {
        self.world.get::<Transform>(entity).unwrap().position
    }

    /// The middle of a hero's feet.
    pub fn feet(&self, hero: Entity) -> Vec2 {
        self.at(hero) + vec2(0.0, 10.0)
    }

    pub fn body(&mut self, entity: Entity) -> &mut Body {
        self.world.get_mut(entity).unwrap()
    }
}

pub fn block(x: f32, y: f32, w: f32, h: f32) -> (Transform, Collider) {
    (Transform::at(x + w / 2.0, y + h / 2.0), Collider::rect(w, h).solid())
}

pub fn indexed(all: impl IntoIterator<Item = (Transform, Collider)>) -> (Collisions, Vec<Entity>) {
    let mut world = world_with(systems![collide]);
    let entities = all.into_iter().map(|parts| world.spawn(parts)).collect();
    world.update(STEP);
    (world.resource::<Collisions>().clone(), entities)
}

/// A collider as a list of corners and a radius, worked out without the engine.
#[derive(Debug)]
pub struct Model {
    pub corners: Vec<DVec2>,
    pub is_closed: bool,
    pub radius: f64,
}

impl Model {
    pub fn of(transform: &Transform, collider: &Collider) -> Model {
        let rect = |w: f32, h: f32| Rect::from_center(Vec2::ZERO, vec2(w, h)).corners().to_vec();
        let (corners, is_closed, radius) = match collider.form {
            runaway::ColliderForm::Rect(w, h) => (rect(w, h), true, 0.0),
            runaway::ColliderForm::Circle(radius) => (rect(0.0, 0.0), false, radius),
            runaway::ColliderForm::Capsule(w, h) => {
                (rect(w - w.min(h), h - w.min(h)), false, w.min(h) / 2.0)
            }
            runaway::ColliderForm::Segment(from, to) => (vec![from, to], false, 0.0),
            runaway::ColliderForm::Polygon(outline) => (outline.points().to_vec(), true, 0.0),
            runaway::ColliderForm::Polyline(outline) => (outline.points().to_vec(), false, 0.0),
            _ => unreachable!(),
        };
        let (angle, scale) = match collider.transformed {
            true => (f64::from(transform.rotation), transform.scale.as_dvec2()),
            false => (0.0, DVec2::ONE),
        };
        let place = |corner: Vec2| {
            DVec2::from_angle(angle).rotate((corner + collider.offset).as_dvec2() * scale)
                + transform.position.as_dvec2()
        };
        Model {
            corners: corners.into_iter().map(place).collect(),
            is_closed,
            radius: f64::from(radius) * scale.x.abs(),
        }
    }

    pub fn sides(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        let count = self.corners.len() - usize::from(!self.is_closed);
        (0..count).map(|side| (self.corners[side], self.corners[(side + 1) % self.corners.len()]))
    }

    /// How far a point is from its surface. It is negative inside.
    pub fn distance(&self, point: DVec2) -> f64 {
        let to_side = |(from, to): (DVec2, DVec2)| {
            let part = (point - from).dot(to - from) / (to - from).length_squared().max(1e-30);
            point.distance(from.lerp(to, part.clamp(0.0, 1.0)))
        };
        let nearest = self.sides().map(to_side).fold(f64::INFINITY, f64::min);
        let turn: f64 = self
            .sides()
            .map(|(from, to)| {
                (from - point).perp_dot(to - point).atan2((from - point).dot(to - point))
            })
            .sum();
        if self.is_closed && turn.abs() > 3.0 { -nearest } else { nearest - self.radius }
    }

    /// How far two are apart. It is zero or less if they overlap, and then only its sign means anything.
    pub fn gap(&self, other: &Model) -> f64 {
        let splits = |(from, to): (DVec2, DVec2), (a, b): (DVec2, DVec2)| {
            (to - from).perp_dot(a - from) * (to - from).perp_dot(b - from) < 0.0
        };
        if self.sides().any(|own| other.sides().any(|side| splits(own, side) && splits(side, own)))
        {
            return -1.0;
        }
        let from_corners = |a: &Model, b: &Model| {
            a.corners
                .iter()
                .map(|&corner| b.distance(corner) - a.radius)
                .fold(f64::INFINITY, f64::min)
        };
        from_corners(self, other).min(from_corners(other, self))
    }
}

/// A collider of any form, about 40 across, within 100 of the origin.
pub fn any_collider(random: &mut Random) -> (Transform, Collider) {
    let mut star = |corners: u16, least: f32| -> Vec<Vec2> {
        let turn = if random.chance(0.5) { 2.0 * PI } else { -2.0 * PI } / f32::from(corners);
        (0..corners)
            .map(|it| Vec2::from_angle(f32::from(it) * turn) * random.range(least..30.0))
            .collect()
    };
    let (convex, concave, line) = (star(5, 29.0), star(12, 5.0), star(5, 5.0));
    let (w, h) = (random.range(2.0..50.0), random.range(2.0..50.0));
    let collider = match random.range(0..7) {
        0 => Collider::rect(w, h),
        1 => Collider::circle(w / 2.0),
        2 => Collider::capsule(w, h),
        3 => Collider::segment(line[0], line[2]),
        4 => Collider::polygon(convex),
        5 => Collider::polygon(concave),
        _ => Collider::polyline(line),
    };
    let collider = collider.offset(vec2(random.range(-9.0..9.0), 0.0));
    let scale = random.range(0.5..1.5) * vec2(if random.chance(0.5) { 1.0 } else { -1.0 }, 1.0);
    let transform = Transform::from(anywhere(random)).rotated(random.range(0.0..7.0)).scaled(scale);
    (transform, if random.chance(0.5) { collider.transformed() } else { collider })
}

pub fn anywhere(random: &mut Random) -> Vec2 {
    vec2(random.range(-100.0..100.0), random.range(-100.0..100.0))
}
