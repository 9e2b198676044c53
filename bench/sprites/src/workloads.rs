//! What is drawn and how it moves, the same for every side.

use runaway::prelude::*;

pub const WINDOW: UVec2 = uvec2(800, 600);
pub const IMAGE: UVec2 = uvec2(26, 37);

/// Each frame moves the sprites this far on in time, however long it takes.
const STEP: f32 = 1.0 / 60.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Driver {
    /// The draw call does nothing, and a frame is timed from its update to its last draw call.
    Stubbed,
    /// The whole frame is timed, with the driver's threads.
    Real,
}

/// What the sprites do.
#[derive(Clone, Copy, PartialEq)]
pub enum Scene {
    /// All of them bounce around.
    Bunnies,
    /// All of them play a clip and a tween.
    Animated,
    /// They are still, and a camera moves over them. A few more walk, and change their tint.
    Level { is_scattered: bool },
    /// In Runaway they are the particles of one emitter.
    Particles,
}

#[derive(Clone, Copy)]
pub struct Workload {
    pub name: &'static str,
    pub title: &'static str,
    pub sprites: usize,
    pub images: usize,
    pub driver: Driver,
    pub y_sorted: bool,
    pub scene: Scene,
    pub on_screen: bool,
    /// `None` for the image's own.
    pub size: Option<Vec2>,
    /// How many are timed in each process.
    pub frames: usize,
}

const SUBMIT: Workload = Workload {
    name: "submit",
    title: "100,000 sprites: update, order and submit, draw call stubbed",
    sprites: 100_000,
    images: 1,
    driver: Driver::Stubbed,
    y_sorted: false,
    scene: Scene::Bunnies,
    on_screen: true,
    size: None,
    frames: 40,
};

const LEVEL: Workload = Workload {
    name: "level",
    title: "400,000 still sprites, 2,000 in view of a moving camera, and 200 that move, stubbed",
    sprites: 400_000,
    scene: Scene::Level { is_scattered: false },
    size: Some(Vec2::splat(TILE)),
    ..SUBMIT
};

const TILE: f32 = 16.0;
const LEVEL_COLUMNS: usize = 800;

/// How many sprites move in a level.
pub const WALKERS: usize = 200;

/// How far a level's camera moves in a frame.
pub const CAMERA_STEP: Vec2 = vec2(3.0, 2.0);

pub const WORKLOADS: &[Workload] = &[
    SUBMIT,
    Workload { name: "sorted", title: "The same, every sprite y-sorted", y_sorted: true, ..SUBMIT },
    Workload {
        name: "animated",
        title: "The same, animated from an atlas and tweened",
        scene: Scene::Animated,
        ..SUBMIT
    },
    LEVEL,
    Workload {
        name: "scattered",
        title: "The same, spawned in no order",
        scene: Scene::Level { is_scattered: true },
        ..LEVEL
    },
    Workload {
        name: "particles",
        title: "100,000 particles, beside as many moving sprites, draw call stubbed",
        scene: Scene::Particles,
        ..SUBMIT
    },
    Workload {
        name: "offscreen",
        title: "100,000 sprites off screen: whole frame",
        driver: Driver::Real,
        on_screen: false,
        ..SUBMIT
    },
    Workload {
        name: "tiny",
        title: "100,000 sprites on screen at 1×1 px: whole frame",
        driver: Driver::Real,
        size: Some(Vec2::ONE),
        frames: 10,
        ..SUBMIT
    },
    Workload {
        name: "images",
        title: "10,000 sprites of 8 images in turn: whole frame",
        sprites: 10_000,
        images: 8,
        driver: Driver::Real,
        frames: 5,
        ..SUBMIT
    },
];

/// One sprite at the start. Its position is its top left corner.
#[derive(Clone, Copy)]
pub struct Start {
    pub position: Vec2,
    pub velocity: Vec2,
    pub tint: Color,
    pub image: usize,
}

/// Where the sprites' positions stay.
#[derive(Resource, Clone, Copy)]
pub struct Pen {
    min: Vec2,
    max: Vec2,
}

impl Pen {
    #[inline]
    pub fn advance(&self, position: &mut Vec2, velocity: &mut Vec2) {
        let next = *position + *velocity * STEP;
        let is_out = next.cmplt(self.min) | next.cmpgt(self.max);
        *position = Vec2::select(is_out, *position, next);
        *velocity = Vec2::select(is_out, -*velocity, *velocity);
    }
}

impl Workload {
    pub fn pen(&self) -> Pen {
        let min = if self.on_screen { Vec2::ZERO } else { vec2(2000.0, 0.0) };
        Pen { min, max: min + (WINDOW - IMAGE).as_vec2() }
    }

    /// Whether each frame draws exactly `sprites`.
    pub fn has_fixed_count(&self) -> bool {
        self.on_screen && matches!(self.scene, Scene::Bunnies | Scene::Animated)
    }

    /// A frame that draws fewer is a fault.
    pub fn least_drawn(&self) -> usize {
        match self.scene {
            Scene::Bunnies | Scene::Animated => self.sprites,
            Scene::Level { .. } => (WINDOW.as_vec2() / TILE).element_product() as usize,
            Scene::Particles => self.sprites * 99 / 100,
        }
    }

    /// The top left corners of a level's still sprites.
    pub fn tiles(&self) -> Vec<Vec2> {
        let cell = |number| vec2((number % LEVEL_COLUMNS) as f32, (number / LEVEL_COLUMNS) as f32);
        let mut tiles: Vec<_> = (0..self.sprites).map(|number| cell(number) * TILE).collect();
        if self.scene == (Scene::Level { is_scattered: true }) {
            Random::new(2).shuffle(&mut tiles);
        }
        tiles
    }

    pub fn starts(&self) -> impl Iterator<Item = Start> {
        let (Pen { min, max }, mut random) = (self.pen(), Random::new(1));
        (0..self.sprites).map(move |number| Start {
            position: vec2(random.range(min.x..max.x), random.range(min.y..max.y)),
            velocity: vec2(random.range(-250.0..250.0), random.range(-250.0..250.0)),
            tint: Color::rgb(random.range(0.5..1.0), random.range(0.5..1.0), 1.0),
            image: number % self.images,
        })
    }
}

/// An oval, of another colour for each number.
pub fn image(number: usize) -> Image {
    let [r, g, b] = [1, 2, 4].map(|bit| if number & bit == 0 { 1.0 } else { 0.4 });
    Image::from_fn(IMAGE.x, IMAGE.y, |x, y| {
        let from_centre = (uvec2(x, y).as_vec2() + 0.5) / IMAGE.as_vec2() - 0.5;
        Color::rgba(r, g, b, f32::from(from_centre.length() < 0.5))
    })
}
