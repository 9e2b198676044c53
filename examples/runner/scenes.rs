//! The scenes: the title, the game itself, and its overlays for a pause and a finished level. Saving
//! and continuing are here too.

use runaway::prelude::*;
use runaway::ui::{Anchor, Ui};
use serde::{Deserialize, Serialize};

use crate::course::{self, Course, Outcome};
use crate::hero::{self, Hero, Prize};
use crate::menu::{self, Notice};
use crate::view::{self, GOLD, HUD, INK, label};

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
    world.insert_resource(Notice::default());
    world.add_system(systems![menu::title_menu, menu::show_notice]);
    Ok(())
}

/// Walks across the title screen. The time that the player spends here becomes the seed of the
/// generated levels.
#[update(with(Animation))]
fn stroll(transform: &mut Transform, time: &Time, commands: &mut Commands, dt: f32) {
    transform.position.x += 70.0 * dt;
    commands.insert_resource(Run { seed: time.elapsed().to_bits(), stars: 0 });
}

/// Spawns a line of text that springs up.
fn spawn_text(world: &mut World, y: f32, text: Text) {
    let spring_up = Tween::scale_to(1.0, 0.35).ease(Ease::BackOut).delay(y / 2000.0);
    world.spawn((Transform::at(480.0, y).scaled(0.0), text, Layer(HUD), spring_up));
}

pub fn start(title: &mut World, level: usize) -> runaway::Result {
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
pub fn load(world: &mut World) -> runaway::Result {
    let save = world.resource::<Storage>().read(SAVE)?.unwrap_or_default();
    world.resource_mut::<Scenes>().replace(move |world| match world.load(&save) {
        Ok(_) if world.get_resource::<Run>().is_some() => play(world),
        Ok(_) => report_damaged_save(world, "it is empty"),
        Err(error) => report_damaged_save(world, &error.to_string()),
    });
    Ok(())
}

fn report_damaged_save(world: &mut World, reason: &str) {
    let notice = format!("The save is damaged: {reason}");
    world.resource_mut::<Scenes>().replace(move |world| -> runaway::Result {
        title(world)?;
        world.insert_resource(Notice(notice));
        Ok(())
    });
}

fn play(world: &mut World) {
    world.set_levels(course::levels(world.resource::<Run>().seed));
    let physics = systems![collide, hero::control, hero::react, hero::collect];
    world.add_system(systems![course::lay_out, ask_to_pause, hero::choose_clip, view::follow]);
    world.add_system(physics.fixed_step(hero::STEP));
    world.add_system(systems![view::backdrop, view::tiles, view::hud, view::minimap]);
}

fn save(level: &mut World) -> runaway::Result {
    level.resource::<Storage>().write(SAVE, &level.save()?)
}

pub fn save_and_quit(pause: &mut World) -> runaway::Result {
    Scenes::below(pause, save).transpose()?;
    pause.resource_mut::<Scenes>().replace_all(title);
    Ok(())
}

#[update]
fn ask_to_pause(ui: &mut Ui, input: &Input, scenes: &mut Scenes) {
    let clicked = ui.hud(Anchor::TOP_RIGHT, |ui| ui.button("II")).clicked();
    let lost_focus = input.events().any(|event| event == InputEvent::FocusLost);
    if clicked || lost_focus || input.pressed(Key::Escape) {
        scenes.push_overlay(pause);
    }
}

fn dim_level(world: &mut World) {
    world.spawn(Camera::hud([HUD]));
    let shade = Shape::rect(960.0, 540.0, INK.with_alpha(0.0));
    world.spawn((Transform::at(480.0, 270.0), shade, Layer(HUD), Tween::fade_to(0.75, 0.2)));
}

fn pause(world: &mut World) {
    world.insert_resource(Notice::default());
    world.add_system(systems![menu::pause_menu, menu::show_notice]);
}

/// Shows the result of a level. The player gets one star for reaching the carrot, one for collecting
/// three quarters of the coins, and one for never falling.
pub fn finish(world: &mut World) {
    let result = Scenes::below(world, |level| {
        let hero = level.view::<&Hero>().single()?.clone();
        let missed = level.view::<&Prize>().iter().filter(|&&prize| prize == Prize::Coin).count();
        Some((hero, missed, level.resource::<Course>().clone()))
    });
    let Some((hero, missed, course)) = result.flatten() else { return };
    let Hero { coins, falls, seconds, .. } = hero;
    let total = coins + missed;
    let needed = (3 * total).div_ceil(4);
    let mut stars = 1;
    if coins >= needed {
        stars += 1;
    }
    if falls == 0 {
        stars += 1;
    }

    dim_level(world);
    spawn_text(world, 110.0, label(format!("{} cleared!", course.name), 50.0));
    for star in 0..3 {
        let color = if star < stars { GOLD } else { Color::WHITE.with_alpha(0.2) };
        let pop = Tween::scale_to(1.0, 0.4).ease(Ease::BackOut).delay(0.1 + 0.15 * star as f32);
        let transform = Transform::at(380.0 + 100.0 * star as f32, 205.0).scaled(0.0);
        world.spawn((transform, view::star(44.0, color), Layer(HUD), pop));
    }
    let coin_count = format!("{coins} of {total} coins ({needed} for a star)");
    spawn_text(world, 295.0, label(coin_count, 24.0));
    spawn_text(world, 335.0, label(format!("Falls: {falls} · Time: {seconds:.1} s"), 24.0));
    world.resource_mut::<Sounds>().play("runner/win.wav");
    world.insert_resource(Outcome { stars, difficulty: course.difficulty });
    world.add_system(systems![start_next_level]);
    spawn_text(world, 420.0, label("Jump to run on", 30.0).color(GOLD));
}

/// Starts the next level on any press. It waits until the tweens have ended, so that a late press of
/// the jump button does not skip the result.
#[update]
fn start_next_level(world: &mut World) -> runaway::Result {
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
