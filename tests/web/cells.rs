//! The cells of the test card. Each makes its effect, and then says what it should look like.

use runaway::animation::FrameEvent;
use runaway::cameras::{Follow, Shake};
use runaway::effects::*;
use runaway::lights::{Light, Lighting};
use runaway::particles::{Burst, Dot, Emitter};
use runaway::prelude::*;
use runaway::text::Span;

use super::Cell;
use crate::fonts::{bars, in_bars};

pub const CELLS: &[Cell] = &[
    BLENDS,
    FAMILY,
    MATERIAL,
    SLICES,
    PARALLAX,
    SOFT_EDGE,
    FORMS,
    SMALL_PICTURE,
    FRAME_EVENT,
    TWEEN_START,
    PARTICLES,
    LIGHT,
    FOLLOW,
    SHAKE,
    DRAWN_PLACE,
    SPANS,
    CHINESE,
    CLIP,
];

/// Call it before the update in which the card is spawned, or the first events find no listener.
pub fn add_systems(world: &mut World) {
    world.add_system(systems![flash_at_event, mark_place, draw_clipped]);
}

const BLACK: Vec3 = Vec3::ZERO;
const WHITE: Vec3 = Vec3::splat(255.0);
const RED: Vec3 = vec3(255.0, 0.0, 0.0);
const GREEN: Vec3 = vec3(0.0, 255.0, 0.0);
const BLUE: Vec3 = vec3(0.0, 0.0, 255.0);
const BEHIND: Vec3 = vec3(200.0, 100.0, 40.0);
const FRONT: Vec3 = vec3(40.0, 120.0, 200.0);
/// In seconds. Nothing that lasts this long is seen to change.
const AGES: f32 = 1e6;

fn color(rgb: Vec3) -> Color {
    Color::rgb(rgb.x / 255.0, rgb.y / 255.0, rgb.z / 255.0)
}

/// A rectangle, by its left, top, width and height.
fn area(sides: [i16; 4]) -> Rect {
    let [left, top, w, h] = sides.map(f32::from);
    Rect::new(left, top, w, h)
}

fn block(sides: [i16; 4], rgb: Vec3) -> (Transform, Shape) {
    let area = area(sides);
    (area.center().into(), Shape::rect(area.w, area.h, color(rgb)))
}

/// The colour of the first of these rectangles that holds the point, or black.
fn topmost(at: Vec2, blocks: &[([i16; 4], Vec3)]) -> Option<Vec3> {
    Some(blocks.iter().find(|block| area(block.0).contains(at)).map_or(BLACK, |block| block.1))
}

fn from_corner(image: &str) -> Sprite {
    Sprite::new(image).anchor(Vec2::ZERO)
}

const BLENDS: Cell = Cell {
    name: "blends",
    fill: |stage| {
        stage.spawn(block([0, 0, 40, 40], BEHIND));
        for (x, blend) in [(0, Blend::Add), (10, Blend::Multiply), (20, Blend::Screen)] {
            stage.spawn((block([x, 0, 10, 40], FRONT), blend));
        }
    },
    expected: |at| {
        let product = BEHIND * FRONT / 255.0;
        Some([BEHIND + FRONT, product, BEHIND + FRONT - product, BEHIND][at.x as usize / 10])
    },
};

const FAMILY: Cell = Cell {
    name: "inherited flash, opacity and visibility",
    fill: |stage| {
        let flashing = stage.spawn(Flash::new(color(FRONT)).amount(0.5));
        let parents = [flashing, stage.spawn(Opacity(0.25)), stage.spawn(Visible(false))];
        for (x, parent) in [0, 10, 20].into_iter().zip(parents) {
            stage.world.spawn_child(parent, block([x, 0, 10, 40], BEHIND));
        }
    },
    expected: |at| Some([(BEHIND + FRONT) / 2.0, BEHIND / 4.0, BLACK, BLACK][at.x as usize / 10]),
};

const MATERIAL: Cell = Cell {
    name: "material",
    fill: |stage| {
        let source = "uniform sampler2D further; uniform float amount;
            vec4 shade(vec2 uv) {
                return vec4(sprite(uv).r * amount, texture2D(further, uv).g, uv.x, 1.0);
            }";
        stage.add("own.frag", Shader::new(source).unwrap());
        stage.add("behind", Image::filled(40, 40, color(BEHIND)));
        stage.add("front", Image::filled(3, 5, color(FRONT)));
        let material = Material::new("own.frag").texture("further", "front").uniform("amount", 0.5);
        stage.spawn((from_corner("behind"), material));
    },
    expected: |at| Some(vec3(BEHIND.x / 2.0, FRONT.y, 255.0 * at.x / 40.0)),
};

const SLICES: Cell = Cell {
    name: "nine-slice and tiles",
    fill: |stage| {
        let dot = |x, y| color(uvec3(x, y, 4).as_vec3() * 40.0);
        stage.add("dots", Image::from_fn(7, 7, dot));
        stage.spawn(from_corner("dots").nine_slice(2).tiled().size(40.0, 40.0));
    },
    expected: |at| {
        let source = |place: f32| match place as u32 {
            place @ ..2 => place,
            place @ 38.. => place - 33,
            place => 2 + (place - 2) % 3,
        };
        Some(uvec3(source(at.x), source(at.y), 4).as_vec3() * 40.0)
    },
};

const PARALLAX: Cell = Cell {
    name: "parallax",
    fill: |stage| {
        stage.add("pair", Image::from_fn(14, 3, |x, _| color([RED, BLUE][x as usize / 7])));
        stage.spawn((from_corner("pair"), Parallax::new(0.25, 1.0).repeat_x().repeat_y()));
        stage.world.insert(stage.camera, Transform::at(4000.0, 0.0)).unwrap();
    },
    expected: |at| Some([RED, BLUE][(at.x as usize + 4000 / 4 - 20) / 7 % 2]),
};

const SOFT_EDGE: Cell = Cell {
    name: "antialiased edge",
    fill: |stage| {
        let bar = Shape::rect(20.0, 80.0, Color::WHITE).antialias(true);
        stage.spawn((Transform::at(20.25, 20.0), bar));
    },
    expected: |at| Some(WHITE * (10.5 - (at.x - 20.25).abs()).clamp(0.0, 1.0)),
};

const FORMS: Cell = Cell {
    name: "concave polygon, polyline and rounded box",
    fill: |stage| {
        let point = |(x, y)| ivec2(x, y).as_vec2();
        let u = [(0, 0), (4, 0), (4, 12), (12, 12), (12, 0), (16, 0), (16, 16), (0, 16)];
        stage.spawn(Shape::polygon(u.map(point), color(BLUE)));
        let bend = [(20, 2), (36, 2), (36, 16)];
        stage.spawn(Shape::polyline(bend.map(point), 4.0, color(GREEN).with_alpha(0.5)));
        stage.spawn((Transform::at(20.0, 30.0), Shape::rounded_rect(40.0, 20.0, 8.0, color(RED))));
    },
    expected: |at| {
        let outside = at.distance(at.clamp(vec2(8.0, 28.0), vec2(32.0, 32.0))) - 8.0;
        if at.y > 20.0 {
            return (outside.abs() > 0.5).then_some(if outside < 0.0 { RED } else { BLACK });
        }
        let [across, down] = [[20, 0, 18, 4], [34, 0, 4, 16]].map(|part| (part, GREEN / 2.0));
        topmost(at, &[([4, 0, 8, 12], BLACK), ([0, 0, 16, 16], BLUE), across, down])
    },
};

const SMALL_PICTURE: Cell = Cell {
    name: "small picture",
    fill: |stage| {
        let square = |x: u32, y: u32| color([WHITE, BLACK][(x / 2 + y / 2) as usize % 2]);
        stage.add("checks", Image::from_fn(200, 200, square));
        stage.spawn((Transform::at(20.26, 20.21).scaled(0.25), Sprite::new("checks")));
    },
    expected: |_| Some(WHITE / 2.0),
};

#[on_event]
fn flash_at_event(_: &FrameEvent, entity: Entity, commands: &mut Commands) {
    commands.insert(entity, Flash::new(color(GREEN)));
}

const FRAME_EVENT: Cell = Cell {
    name: "frame event",
    fill: |stage| {
        stage.add("strip", Image::filled(80, 40, color(RED)));
        let clip = Clip::frames([0, 1]).fps(10_000.0).mode(PlayMode::Once);
        let animation = Animation::new(clip).event("", 1, "hit");
        stage.spawn((from_corner("strip").grid(Grid::new(40, 40)), animation));
    },
    expected: |_| Some(GREEN),
};

const TWEEN_START: Cell = Cell {
    name: "tween's start",
    fill: |stage| {
        let tween = Tween::color_to(color(RED), AGES).starting_at(color(FRONT));
        stage.spawn((block([0, 0, 40, 40], RED), tween));
    },
    expected: |_| Some(FRONT),
};

/// The last three are past the quads that 16-bit indices reach.
const PARTICLES: Cell = Cell {
    name: "particles",
    fill: |stage| {
        for (count, size, rgb, blend) in
            [(17_000, 2.0, RED, Blend::Normal), (3, 20.0, BLUE / 4.0, Blend::Add)]
        {
            let still = Emitter::default().bursts([Burst::new(count)]).speed(0.0).life(3600.0);
            let squares = still.dot(Dot::Square).sizes([size]).colors([color(rgb)]).blend(blend);
            stage.spawn((Transform::at(20.0, 20.0), squares));
        }
    },
    expected: |at| {
        topmost(at, &[([19, 19, 2, 2], RED + BLUE * 0.75), ([10, 10, 20, 20], BLUE * 0.75)])
    },
};

const LIGHT: Cell = Cell {
    name: "light and shadow",
    fill: |stage| {
        stage.world.insert_resource(Lighting::ambient(color(BLUE / 5.0)).layers([stage.layer.0]));
        stage.spawn(block([0, 0, 40, 40], WHITE));
        stage.spawn((Transform::at(0.0, 20.0), Light::point(80.0).color(color(RED))));
        stage.spawn((Transform::at(22.0, 20.0), Collider::rect(4.0, 10.0).solid()));
    },
    expected: |at| {
        // The solid's near corners are 20 to the right of the lamp, and 5 to each side.
        let offset = at - vec2(0.0, 20.0);
        let beside = offset.y.abs() - offset.x / 4.0;
        let is_lit = beside > 0.0 || offset.x < 24.0 && offset.y.abs() < 5.0;
        let strength = (1.0 - offset.length_squared() / 6400.0).powi(2) * f32::from(is_lit);
        (beside.abs() > 0.1).then_some(RED * strength + BLUE / 5.0)
    },
};

const FOLLOW: Cell = Cell {
    name: "following within bounds",
    fill: |stage| {
        let hero = stage.spawn(block([990, 500, 4, 4], RED));
        let camera = stage.world.get_mut::<Camera>(stage.camera).unwrap();
        *camera = camera.clone().bounds(area([0, 0, 1000, 1000]));
        stage.world.insert(stage.camera, Follow::new(hero).offset(0.0, 10.0)).unwrap();
    },
    expected: |at| topmost(at, &[([990 - (1000 - 40), 20 - 10 - 2, 4, 4], RED)]),
};

/// The shake holds one offset, which takes the dot away from the centre and by at most its strength.
const SHAKE: Cell = Cell {
    name: "shake",
    fill: |stage| {
        stage.spawn(block([5, 5, 30, 30], GREEN));
        stage.spawn(block([19, 19, 1, 1], RED));
        stage.world.insert(stage.camera, Shake::new(5.0, AGES).frequency(0.0)).unwrap();
    },
    expected: |at| match (at - 19.5).abs().max_element() {
        0.0 | 6.0..10.0 => Some(GREEN),
        _ => None,
    },
};

#[draw(with(Smooth))]
fn mark_place(canvas: &mut Canvas) {
    canvas.rect(canvas.position(), Vec2::splat(10.0), color(GREEN));
}

const DRAWN_PLACE: Cell = Cell {
    name: "a draw function's place",
    fill: |stage| {
        let parent = stage.spawn(Transform::at(10.0, 0.0).scaled(2.0));
        stage.world.spawn_child(parent, (Transform::at(5.0, 5.0), Smooth::default()));
    },
    expected: |at| topmost(at, &[([15, 5, 10, 10], GREEN)]),
};

/// A letter is a bar 6 wide, on a baseline that is 7 below the top of its square of 8.
const SPANS: Cell = Cell {
    name: "spans, icon, outline and revealing",
    fill: |stage| {
        stage.add("bars", bars("ab"));
        stage.add("icon", Image::filled(4, 4, color(BLUE)));
        let text = in_bars("a").span(Span::icon("icon")).span(Span::new("bb").color(color(GREEN)));
        let text = text.outline(color(RED), 1.0).sampling(Sampling::Pixelated).reveal(3);
        stage.spawn((Transform::at(4.0, 4.0), text));
    },
    expected: |at| {
        let letters = [([4, 10, 6, 1], WHITE), ([12, 4, 8, 8], BLUE), ([20, 9, 6, 2], GREEN)];
        let outlines = [([3, 9, 8, 3], RED), ([19, 8, 8, 4], RED)];
        topmost(at, &[&letters[..], &outlines].concat())
    },
};

/// The full stop would start the second line, so it takes the letter before it along.
const CHINESE: Cell = Cell {
    name: "Chinese from a fallback font",
    fill: |stage| {
        stage.add("chinese", bars("你好。"));
        let text = in_bars("你好。").fallback("chinese").wrap(16.0);
        stage.spawn(text.sampling(Sampling::Pixelated));
    },
    expected: |at| {
        topmost(at, &[[0, 6, 6, 1], [0, 13, 6, 2], [8, 12, 6, 3]].map(|bar| (bar, WHITE)))
    },
};

/// The card is saved, so built-in components mark the entity.
#[draw(with(Visible, Opacity))]
fn draw_clipped(canvas: &mut Canvas) {
    canvas.set_clip(Some(area([7, 13, 26, 14])));
    canvas
        .sprite(Vec2::ZERO, from_corner("squares").size(40.0, 40.0).sampling(Sampling::Pixelated));
}

fn square_color(square: UVec2) -> Vec3 {
    (square.as_vec2() * 60.0 + 40.0).extend(255.0)
}

const CLIP: Cell = Cell {
    name: "a picture that is clipped within its pixels",
    fill: |stage| {
        stage.add("squares", Image::from_fn(4, 4, |x, y| color(square_color(uvec2(x, y)))));
        stage.spawn((Transform::IDENTITY, Visible(true), Opacity(1.0)));
    },
    expected: |at| topmost(at, &[([7, 13, 26, 14], square_color(at.as_uvec2() / 10))]),
};
