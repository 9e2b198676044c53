//! Hold the left mouse button to add bunnies, and watch the frame rate.

use runaway::prelude::*;

const GRAVITY: f32 = 1200.0;
const BUNNIES_PER_FRAME: usize = 20;
const HALF_BUNNY: Vec2 = vec2(16.0, 20.0);

#[derive(Component)]
struct Bunny {
    velocity: Vec2,
}

#[update]
fn add_bunnies(input: &Input, random: &mut Random, commands: &mut Commands) {
    if !input.down(MouseButton::Left) {
        return;
    }
    for _ in 0..BUNNIES_PER_FRAME {
        let tint =
            Color::rgb(random.range(0.5..1.0), random.range(0.5..1.0), random.range(0.5..1.0));
        commands.spawn((
            Transform::from(input.pointer()),
            Sprite::new("bunny.png").tint(tint),
            Bunny { velocity: random.direction() * random.range(100.0..500.0) },
        ));
    }
}

#[update]
fn fall(transform: &mut Transform, bunny: &mut Bunny, dt: f32) {
    bunny.velocity.y += GRAVITY * dt;
    transform.position += bunny.velocity * dt;
}

#[update]
fn bounce(transform: &mut Transform, bunny: &mut Bunny, screen: &Screen, random: &mut Random) {
    let inside = transform.position.clamp(HALF_BUNNY, screen.size() - HALF_BUNNY);
    let overshoot = transform.position - inside;
    // The product is positive if the bunny is past a side wall and still moving outwards.
    if overshoot.x * bunny.velocity.x > 0.0 {
        bunny.velocity.x *= -1.0;
    }
    if overshoot.y > 0.0 {
        bunny.velocity.y = -random.range(400.0..1100.0);
    } else if overshoot.y < 0.0 {
        bunny.velocity.y = 0.0;
    }
    transform.position = inside;
}

#[draw(layer = 1)]
fn counter(canvas: &mut Canvas, bunnies: View<&Bunny>, screen: &Screen) {
    let numbers = format!("{} bunnies\n{:.0} fps", bunnies.count(), screen.frame_rate());
    canvas.rect(vec2(100.0, 35.0), vec2(200.0, 70.0), Color::BLACK.with_alpha(0.7));
    canvas.text(vec2(12.0, 12.0), Text::new(numbers).align(Align::TopLeft));
    if bunnies.count() == 0 {
        canvas.text(screen.size() / 2.0, "Hold the left mouse button");
    }
}

fn meadow(world: &mut World) {
    world.insert_resource(Random::new(1));
    world.add_system(systems![add_bunnies, fall, bounce, counter]);
}

fn main() -> runaway::Result {
    Game::new("Bunnies", 800, 600).background(Color::hex(0x27405c)).run(meadow)
}
