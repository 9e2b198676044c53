//! Features that are added from outside, through `Game::with`.

use runaway::plugins::{Drawer, LocalTransforms, Pages, Painter, Patch, Plugin, Setup, Textures};
use runaway::plugins::{Stage as FrameStage, Symbol};
use serde::{Deserialize, Serialize};

use crate::stage::*;

/// A square that grows by 16 units a second.
#[derive(Component, Clone, PartialEq, Debug, Serialize, Deserialize)]
struct Puddle {
    side: f32,
}

const PUDDLE: u8 = 77;

fn draw_puddle(puddle: &Puddle, painter: &mut Painter) {
    let square = Rect::from_center(Vec2::ZERO, Vec2::splat(puddle.side));
    painter.quad(square.corners(), shade(PUDDLE));
}

fn puddles(setup: &mut Setup) {
    setup.register::<Puddle>();
    setup.at(FrameStage::AfterUpdates, |world, frame| {
        for puddle in world.view_mut::<&mut Puddle>() {
            puddle.side += 16.0 * frame.dt();
        }
    });
    setup.draw(draw_puddle);
}

fn game_of(plugin: impl Plugin) -> Headless {
    let mut game = setup().with(plugin).headless(|_| {}).unwrap();
    game.assets().insert("dot", Image::filled(4, 4, Color::WHITE));
    game
}

/// A sprite that [`marks`] knows by its number.
fn sprite(number: u8, y: f32) -> (Transform, Sprite) {
    (Transform::at(50.0, y), Sprite::new("dot").tint(shade(number)))
}

fn puddle(y: f32) -> (Transform, Puddle) {
    (Transform::at(50.0, y), Puddle { side: 10.0 })
}

#[test]
fn an_outside_component_is_saved_updated_and_drawn_in_order_among_sprites() {
    let mut game = game_of(puddles);
    game.spawn(sprite(1, 50.0));
    game.spawn(puddle(50.0));
    game.spawn(sprite(2, 50.0));
    game.step(0.25).unwrap();
    let save = game.world().save().unwrap();

    let mut continued = game_of(puddles);
    continued.world_mut().load(&save).unwrap();
    let frame = continued.step(0.125).unwrap();
    assert_eq!(marks(frame), [1, PUDDLE, 2]);
    // Its side is 10 + 16 × (0.25 + 0.125).
    assert_rect(frame.quads().nth(1).unwrap().bounds(), [42.0, 42.0, 16.0, 16.0]);
}

#[test]
fn an_outside_component_keeps_to_layers_and_y_sorting() {
    let mut game = game_of(puddles);
    game.world_mut().insert_resource(YSorted::layers([0]));
    game.spawn((sprite(1, 10.0), Layer(1)));
    game.spawn(sprite(2, 70.0));
    game.spawn(puddle(60.0));
    game.spawn(sprite(3, 50.0));
    assert_eq!(marks(game.draw()), [3, PUDDLE, 2, 1]);
}

#[test]
fn on_one_entity_it_is_drawn_after_the_built_in_components() {
    let mut game = game_of(puddles);
    game.spawn((Puddle { side: 10.0 }, sprite(2, 50.0), Shape::rect(1.0, 1.0, shade(1))));
    assert_eq!(marks(game.draw()), [1, 2, PUDDLE]);
}

#[test]
fn a_painter_applies_the_entitys_parents() {
    let mut game = game_of(puddles);
    let parent = game.spawn(Transform::at(100.0, 200.0).scaled(2.0));
    game.spawn_child(parent, (Transform::at(5.0, 0.0), Puddle { side: 10.0 }));
    assert_rect(only(game.step(0.0).unwrap().quads()).bounds(), [100.0, 190.0, 20.0, 20.0]);
}

#[draw]
fn puddle_on_canvas(canvas: &mut Canvas) {
    canvas.draw(vec2(30.0, 40.0), Puddle { side: 2.0 });
}

#[test]
fn the_canvas_takes_an_outside_component() {
    let mut game = game_of(puddles);
    game.world_mut().add_system(systems![puddle_on_canvas]);
    assert_rect(only(game.quads()).bounds(), [29.0, 39.0, 2.0, 2.0]);
}

#[test]
fn a_thing_on_the_canvas_that_nothing_draws_is_reported_once() {
    if is_second_run() {
        let mut game = game_with(systems![puddle_on_canvas]);
        assert_eq!(game.quads().len() + game.quads().len(), 0);
        return;
    }
    let mut child = std::process::Command::new(std::env::current_exe().unwrap());
    let test = "plugins::a_thing_on_the_canvas_that_nothing_draws_is_reported_once";
    assert_mentions(only(run_again(test, &mut child).lines()), &["Puddle", "Game::with"]);
}

#[test]
fn a_second_drawer_takes_the_place_of_the_first() {
    let mut game = game_of(|setup: &mut Setup| {
        setup.draw(|_: &Sprite, painter: &mut Painter| draw_puddle(&Puddle { side: 1.0 }, painter));
    });
    game.spawn(sprite(1, 50.0));
    assert_eq!(marks(game.draw()), [PUDDLE]);
}

#[test]
fn a_painter_knows_what_the_cameras_of_its_layer_see() {
    let mut game = game_of(|setup: &mut Setup| {
        setup.draw(|_: &Puddle, painter: &mut Painter| {
            let seen = painter.visible_bounds().map(|seen| (seen.min(), seen.max()));
            note!("{seen:?} {}", painter.pixels_per_unit());
        });
    });
    game.spawn((Transform::at(0.0, 0.0), Camera::default().only_layers([0])));
    game.spawn((Transform::at(900.0, 0.0), Camera::default().only_layers([0]).zoom(2.0)));
    let puddle = game.spawn((Transform::IDENTITY.scaled(3.0), Puddle { side: 1.0 }));
    let both = (vec2(-400.0, -300.0), vec2(900.0 + 200.0, 300.0));
    assert_eq!(game.notes(0.0), [format!("{:?} 6", Some(both))]);

    game.world_mut().insert(puddle, Layer(1)).unwrap();
    assert_eq!(game.notes(0.0), ["None 0"]);
}

/// Makes a new picture in each frame, as wide as the puddle.
struct FreshPicture {
    pages: Pages,
    patch: Option<Patch>,
}

impl Drawer<Puddle> for FreshPicture {
    fn start_frame(&mut self, _: &Assets, textures: &mut Textures) {
        if let Some(patch) = self.patch.take() {
            self.pages.remove(patch, textures);
        }
    }

    fn draw(&mut self, puddle: &Puddle, painter: &mut Painter) {
        let image = Image::filled(puddle.side as u32, 3, Color::BLUE);
        let patch = self.patch.insert(self.pages.add(&image, painter.textures()));
        let all_but_the_first_column = patch.picture().part(uvec2(1, 0), UVec2::MAX);
        painter.picture(
            all_but_the_first_column,
            Rect::new(0.0, 0.0, 8.0, 8.0),
            Color::WHITE,
            None,
        );
    }
}

#[test]
fn a_drawer_can_keep_pictures_of_its_own_and_free_them() {
    let mut game = game_of(|setup: &mut Setup| {
        setup.draw(FreshPicture { pages: Pages::new(64), patch: None });
    });
    let puddle = game.spawn(puddle(50.0));
    for _ in 0..200 {
        assert_eq!(only(game.quads()).texels, Some(uvec2(9, 3)));
    }
    assert_eq!(game.frame().texture_bytes(), 64 * 64 * 4);
    game.world_mut().despawn(puddle);
    assert_eq!(game.draw().texture_bytes(), 0);
}

fn note_stages(setup: &mut Setup) {
    use FrameStage::*;
    for stage in [Overlay, AfterSceneChanges, AfterUpdates, AfterInput] {
        setup.at(stage, move |_, _| note!("{stage:?}"));
    }
}

#[update]
fn change_scene(scenes: &mut Scenes) {
    note!("update");
    scenes.replace(|world| {
        note!("fill");
        world.add_system(systems![note_draw, quit]);
    });
}

#[draw]
fn note_draw() {
    note!("draw");
}

#[update]
fn quit(scenes: &mut Scenes) {
    scenes.quit();
}

#[test]
fn stages_come_in_their_stated_order_and_only_one_outlives_the_last_scene() {
    let mut game = game_of(note_stages);
    game.world_mut().add_system(systems![change_scene]);
    let first =
        ["AfterInput", "update", "AfterUpdates", "fill", "AfterSceneChanges", "draw", "Overlay"];
    assert_eq!(game.notes(STEP), first);
    assert_eq!(game.notes(STEP), ["AfterInput", "AfterUpdates", "AfterSceneChanges"]);
    assert_eq!(game.notes(STEP), ["AfterSceneChanges"]);
}

#[test]
fn a_stage_is_told_both_the_capped_time_and_the_real_one() {
    let mut game = game_of(|setup: &mut Setup| {
        setup.at(FrameStage::AfterInput, |_, frame| {
            note!("{} {} {}", frame.dt(), frame.real_dt(), frame.has_window());
        });
    });
    assert_eq!(game.notes(2.0), ["0.25 2 false"]);
}

#[test]
fn an_overlay_is_drawn_in_design_pixels_over_every_camera() {
    let mut game = game_of(|setup: &mut Setup| {
        setup.at(FrameStage::Overlay, |world, _| {
            world.resource_mut::<Canvas>().rect(vec2(20.0, 20.0), vec2(4.0, 4.0), shade(2));
        });
    });
    game.spawn((Transform::at(50.0, 50.0), Camera::default().zoom(3.0).order(i32::MAX)));
    game.spawn(mark(1));
    assert_eq!(marks(game.draw()), [1, 2]);
    assert_rect(game.quads()[1].bounds(), [18.0, 18.0, 4.0, 4.0]);
}

#[derive(Resource, Default)]
struct Count(u32);

#[derive(Resource, Default)]
struct SceneCount(u32);

fn count_frames(setup: &mut Setup) {
    setup.share(Count(0)).scene_resource::<SceneCount>();
    setup.at(FrameStage::AfterInput, |world, _| {
        world.resource_mut::<Count>().0 += 1;
        world.resource_mut::<SceneCount>().0 += 1;
    });
}

#[test]
fn a_shared_resource_follows_the_scenes_and_a_scene_resource_starts_afresh() {
    let mut game = game_of(count_frames);
    game.scenes().push(|_| {});
    for _ in 0..3 {
        game.draw();
    }
    assert_eq!(game.world().resource::<Count>().0, 3);
    assert_eq!(game.world().resource::<SceneCount>().0, 2);
}

#[test]
fn a_plugin_that_two_others_build_on_is_installed_once() {
    let first = |setup: &mut Setup| _ = setup.add(count_frames);
    let second = |setup: &mut Setup| _ = setup.add(count_frames);
    let mut game = setup().with(first).with(second).with(count_frames).headless(|_| {}).unwrap();
    game.draw();
    assert_eq!(game.world().resource::<Count>().0, 1);
}

fn nudge_puddles(world: &World, transforms: &mut LocalTransforms) {
    for (entity, own, _) in world.view::<(Entity, &Transform, &Puddle)>() {
        transforms.adjust(entity, own).position.x += 5.0;
    }
}

#[test]
fn adjustments_add_up_reach_children_and_leave_the_transform_alone() {
    let mut game = game_of(|setup: &mut Setup| {
        setup.adjust_transforms(nudge_puddles).adjust_transforms(nudge_puddles);
    });
    let parent = game.spawn(puddle(50.0));
    game.spawn_child(parent, square(1.0, 0.0));
    for _ in 0..2 {
        assert_near(only(game.quads()).bounds().center(), 61.0, 50.0);
    }
    assert_eq!(game.world().get(parent), Some(&Transform::at(50.0, 50.0)));
    assert_eq!(Placements::of(game.world()).position(parent), Some(vec2(60.0, 50.0)));
}

#[test]
fn threads_that_intern_the_same_names_at_once_get_the_same_symbols() {
    let names: Vec<String> = (0..2000).map(|number| format!("name {number}")).collect();
    let intern = || names.iter().map(|name| Symbol::new(name)).collect::<Vec<_>>();
    let [first, second] = std::thread::scope(|scope| {
        [scope.spawn(intern), scope.spawn(intern)].map(|thread| thread.join().unwrap())
    });
    assert_eq!(first, second);
    assert!(first.iter().map(|symbol| symbol.text()).eq(&names));
}
