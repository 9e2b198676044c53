//! The scene in which the game is played: its functions in their order, and the ways out of it.

use runaway::cameras::Follow;
use runaway::controls::{Devices, read_controls};
use runaway::lights::Lighting;
use runaway::maps::MapRoom;
use runaway::physics::move_bodies;
use runaway::prelude::*;

use crate::controls::Pad;
use crate::health::{Health, WentOut};
use crate::progress::{self, Progress};
use crate::things::{LampLit, Lantern};
use crate::{effects, figure, foes, health, hero, hud, menus, moth, rooms, talk, things};

/// Wakes the hero at its last lantern.
pub fn scene(progress: Progress) -> impl FnOnce(&mut World) -> runaway::Result + Send + Sync {
    move |world| {
        let (room, hearts) = (progress.room.clone(), progress.hearts);
        world.insert_resource(progress);
        world.insert_resource(hud::Banner::default());
        rooms::set_stage(world)?;
        add_systems(world);
        rooms::enter(world, &room)?;

        let lanterns = world.view::<&Transform>().with::<Lantern>();
        let at = *lanterns.single().ok_or("the saved room has no lantern")?;
        let player = (at, Health::new(hearts, at.position), Pad::default(), Devices::ANY);
        let hero = world.spawn_prefab("hero", player)?;
        let cameras = world.view::<(Entity, &Camera)>().with::<Transform>();
        let (camera, _) = cameras.single().ok_or("there must be one camera")?;
        let follow = Follow::new(hero).offset(0.0, -8.0).smoothing(0.16).dead_zone(8.0, 36.0);
        world.insert(camera, follow.look_ahead(0.35, 0.0))?;
        Ok(())
    }
}

fn add_systems(world: &mut World) {
    let tick = systems![
        read_controls::<Pad>,
        hero::steer,
        hero::dash,
        hero::melt_ice,
        hero::strike,
        foes::recover,
        foes::patrol,
        foes::watch,
        foes::wake,
        foes::hunt,
        moth::think,
        moth::fly,
        things::move_lift,
        move_bodies,
        figure::take_off,
        health::touch_foes,
        health::find_firm_ground,
        health::touch_spikes,
        things::light_lamp,
        talk::greet,
        rooms::cross_over,
        progress::count_time,
        press_pause,
    ];
    world.add_system(tick.fixed_step(1.0 / 60.0));
    world.add_system(systems![figure::animate, things::tend_lantern, lose_focus]);
    world.add_system(systems![hud::show_hearts, hud::show_moth, hud::show_area]);
    world.add_system(systems![talk::show_sign, talk::offer_talk]);

    // Hooks and listeners.
    world.add_system(systems![figure::land, health::suffer, effects::play_cue, talk::speak]);
    world.add_system(systems![foes::take_strike, foes::splash, moth::settle, moth::fall]);
    world.add_system(systems![things::remove_taken, things::melt, things::rest, things::collect]);
    world.add_system(systems![go_out, win, leave]);
}

#[update]
fn press_pause(pad: &Pad, commands: &mut Commands) {
    if pad.pause.pressed() {
        commands.run(pause);
    }
}

#[update]
fn lose_focus(input: &Input, commands: &mut Commands) {
    if input.events().any(|event| event == InputEvent::FocusLost) {
        commands.run(pause);
    }
}

fn pause(world: &mut World) {
    let Some(here) = world.view::<&MapRoom>().single() else { return };
    let Some(file) = world.resource::<Assets>().get(here.file) else { return };
    let progress = world.resource::<Progress>().clone();
    let chart = hud::Chart::new(file, here, &progress);
    world.resource_mut::<Scenes>().push_overlay(menus::pause(chart, progress));
}

#[on_event]
fn go_out(_: &WentOut, progress: &mut Progress, commands: &mut Commands) {
    progress.deaths += 1;
    commands.spawn_prefab("fade to black", ());
}

#[on_event]
fn win(_: &LampLit, lighting: &mut Lighting, commands: &mut Commands) {
    lighting.ambient = Color::hex(0xfff0d8);
    commands.spawn_prefab("fade to white", ());
}

/// The prefabs of the two fades name their tweens.
#[on_event]
fn leave(ended: &TweenEnded, progress: &Progress, scenes: &mut Scenes) {
    if ended.name == "went out" {
        scenes.replace(scene(progress.clone()));
    } else if ended.name == "won" {
        scenes.replace(menus::ending(progress.clone()));
    }
}
