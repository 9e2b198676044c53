//! The title, the game itself, and its two overlays; and saving and continuing.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::course::{self, Course, FILES, Outcome};
use crate::hero::{self, Hero, Prize};
use crate::menu::{self, Action, Menu};
use crate::view::{self, GOLD, HUD, INK, PAUSE_BUTTON, label};

/// The key of the save in `Storage`.
pub const SAVE: &str = "save";

/// What lasts from level to level.
#[derive(Resource, Clone, Serialize, Deserialize)]
pub struct Run {
    seed: u64,
    pub stars: usize,
}

pub fn title(world: &mut World) -> runaway::Result {
    world.load_asset("runner/prefabs.ron")?;
    world.load_asset("runner/title.ron")?;
    world.add_system(systems![course::lay_out, stroll, view::backdrop, view::tiles]);
    world.resource_mut::<Sounds>().play_music(Playback::new("runner/music.wav").volume(0.5));
    world.spawn(Camera::hud([HUD]));
    let saved = world.resource::<Storage>().contains(SAVE);
    let mut items: Vec<(_, Action)> = Vec::from_iter(saved.then_some(("Continue", load as Action)));
    items.push(("New game", |world| start(world, 0)));
    items.push(("Endless", |world| start(world, FILES)));
    menu::add(world, 205.0, items);
    Ok(())
}

/// How long the player looks at the title is as good a seed as any.
#[update(with(Animation))]
fn stroll(at: &mut Transform, time: &Time, commands: &mut Commands, dt: f32) {
    at.position.x += 70.0 * dt;
    commands.insert_resource(Run { seed: time.elapsed().to_bits(), stars: 0 });
}

/// Spawns a line of text that springs up.
fn write(world: &mut World, y: f32, text: Text) {
    let spring_up = Tween::scale_to(1.0, 0.35).ease(Ease::BackOut).delay(y / 2000.0);
    world.spawn((Transform::at(480.0, y).scaled(0.0), text, Layer(HUD), spring_up));
}

fn start(title: &mut World, level: usize) -> runaway::Result {
    let run = title.resource::<Run>().clone();
    title.resource_mut::<Scenes>().replace(move |world| -> runaway::Result {
        world.load_asset("runner/prefabs.ron")?;
        world.spawn((Transform::at(140.0, -50.0), Camera::default().zoom(3.0)));
        world.spawn(Camera::hud([HUD]));
        world.insert_resource(run);
        play(world);
        world.go_to_level::<Outcome>(level, None)?;
        Ok(())
    });
    Ok(())
}

/// A damaged save leads back to the title, which says what is wrong.
fn load(world: &mut World) -> runaway::Result {
    let save = world.resource::<Storage>().read(SAVE)?.unwrap_or_default();
    world.resource_mut::<Scenes>().replace(move |world| match world.load(&save) {
        Ok(_) if world.get_resource::<Run>().is_some() => play(world),
        failed => {
            let why = failed.map_or_else(|error| error.to_string(), |_| "it is empty".into());
            let tell = move |menu: &mut Menu| menu.notice = format!("The save is damaged: {why}");
            let back = move |world: &mut World| title(world).map(|()| tell(world.resource_mut()));
            world.resource_mut::<Scenes>().replace(back);
        }
    });
    Ok(())
}

fn play(world: &mut World) {
    world.set_levels(course::levels(world.resource::<Run>().seed));
    let physics = systems![collide, hero::control, hero::react, hero::collect, view::follow];
    world.add_system(systems![course::lay_out, ask_to_pause, hero::choose_clip]);
    world.add_system(physics.fixed_step(hero::STEP));
    world.add_system(systems![view::backdrop, view::tiles, view::hud, view::minimap]);
}

fn save(level: &mut World) -> runaway::Result {
    level.resource::<Storage>().write(SAVE, &level.save()?)
}

#[update]
fn ask_to_pause(input: &Input, scenes: &mut Scenes) {
    let clicked = input.pressed(MouseButton::Left) && PAUSE_BUTTON.contains(input.pointer());
    let left = input.events().any(|event| event == InputEvent::FocusLost);
    if clicked || left || input.pressed(Key::Escape) {
        scenes.push_overlay(pause);
    }
}

fn dim(world: &mut World) {
    world.spawn(Camera::hud([HUD]));
    let shade = Shape::rect(960.0, 540.0, INK.with_alpha(0.0));
    world.spawn((Transform::at(480.0, 270.0), shade, Layer(HUD), Tween::fade_to(0.75, 0.2)));
}

fn pause(world: &mut World) {
    dim(world);
    write(world, 228.0, label("Paused", 64.0));
    world.add_system(systems![escape]);
    let resume: Action = |world| {
        world.resource_mut::<Scenes>().pop();
        Ok(())
    };
    let save_and_quit: Action = |world| {
        Scenes::below(world, save).transpose()?;
        world.resource_mut::<Scenes>().replace_all(title);
        Ok(())
    };
    menu::add(world, 300.0, vec![("Resume", resume), ("Save and quit", save_and_quit)]);
}

#[update]
fn escape(input: &Input, scenes: &mut Scenes) {
    if input.pressed(Key::Escape) {
        scenes.pop();
    }
}

/// One star for the carrot, one for three coins in four, and one for never falling.
pub fn finish(world: &mut World) {
    let result = Scenes::below(world, |level| {
        let left = level.view::<&Prize>().iter().filter(|&&prize| prize == Prize::Coin).count();
        Some((level.view::<&Hero>().single()?.clone(), left, level.resource::<Course>().clone()))
    });
    let Some((Hero { coins, falls, seconds, .. }, left, course)) = result.flatten() else { return };
    let stars = 1 + usize::from(coins >= 3 * left) + usize::from(falls == 0);
    let (all, needed) = (coins + left, (3 * (coins + left)).div_ceil(4));
    dim(world);
    write(world, 110.0, label(format!("{} cleared!", course.name), 50.0));
    for star in 0..3 {
        let color = if star < stars { GOLD } else { Color::WHITE.with_alpha(0.2) };
        let pop = Tween::scale_to(1.0, 0.4).ease(Ease::BackOut).delay(0.1 + 0.15 * star as f32);
        let place = Transform::at(380.0 + 100.0 * star as f32, 205.0).scaled(0.0);
        world.spawn((place, view::star(44.0, color), Layer(HUD), pop));
    }
    write(world, 295.0, label(format!("{coins} of {all} coins ({needed} for a star)"), 24.0));
    write(world, 335.0, label(format!("Falls: {falls} · Time: {seconds:.1} s"), 24.0));
    world.resource_mut::<Sounds>().play("runner/win.wav");
    world.insert_resource(Outcome { stars, difficulty: course.difficulty });
    world.add_system(systems![go_on]);
    write(world, 420.0, label("Jump to run on", 30.0).color(GOLD));
}

/// It waits for the tweens, so that a last jump does not skip the result.
#[update]
fn go_on(world: &mut World) -> runaway::Result {
    if world.view::<&Tween>().count() > 0 || !world.resource::<Input>().any_pressed() {
        return Ok(());
    }
    let outcome = *world.resource::<Outcome>();
    world.resource_mut::<Scenes>().pop();
    let next = |level: &mut World| {
        level.resource_mut::<Run>().stars += outcome.stars;
        level.next_level(&outcome)?;
        save(level)
    };
    Scenes::below(world, next).unwrap_or(Ok(()))
}
