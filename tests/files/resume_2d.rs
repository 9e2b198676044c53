//! A scene goes on from a save as it would have.

use runaway::params::Events;

use crate::support::*;

data! {
    #[derive(Resource, Default)]
    struct Diary(Vec<String>);
}

#[update(with(Player))]
fn fall(
    entity: Entity,
    transform: &mut Transform,
    collider: &Collider,
    collisions: &Collisions,
    dt: f32,
) {
    collisions.slide(entity, collider, &mut transform.position, &mut vec2(20.0, 90.0), dt);
}

#[update]
fn rain(time: &Time, random: &mut Random, commands: &mut Commands) {
    if time.tick().is_multiple_of(5) {
        let drop = Tween::move_by(vec2(0.0, 90.0), random.range(0.3..0.9)).named("drop").despawn();
        let place = Transform::at(random.range(0.0..60.0), 0.0);
        let blink = Animation::new(Clip::frames([0, 1, 2]).fps(13.0).mode(PlayMode::Once));
        let sprite = Sprite::new("coin.png").grid(Grid::new(4, 4));
        commands.spawn((place, sprite, blink, drop, Collider::circle(9.0)));
    }
}

#[on_event]
fn part(ended: &ContactEnded, entity: Entity, diary: &mut Diary) {
    diary.0.push(format!("{entity} leaves {}", ended.other));
}

#[update]
fn review(
    contacts: Events<ContactStarted>,
    tweens: Events<TweenEnded>,
    clips: Events<AnimationEnded>,
    diary: &mut Diary,
) {
    diary.0.extend(contacts.with_targets().map(|event| format!("{event:?}")));
    diary.0.extend(tweens.with_targets().map(|event| format!("{event:?}")));
    diary.0.extend(clips.with_targets().map(|event| format!("{event:?}")));
}

#[update]
fn look(collisions: &Collisions, diary: &mut Diary) {
    diary.0.push(format!("{:?}", collisions.in_radius(vec2(30.0, 40.0), 30.0, u32::MAX)));
}

fn start(fill: impl FnOnce(&mut World) -> runaway::Result) -> runaway::Headless {
    let game = Game::new("Rain", 100, 100).register::<(Player, Diary, Wind)>().share(Wind(Vec3::X));
    let started = game.headless(|world| {
        world.add_system(systems![look]);
        world.add_system(systems![collide, fall, rain, part].fixed_step(1.0 / 30.0));
        world.add_system(systems![review].fixed_step(0.4));
        fill(world)
    });
    started.unwrap()
}

fn new_game() -> runaway::Headless {
    start(|world| {
        world.insert_resource(Random::new(4));
        world.insert_resource(Diary::default());
        world.spawn((Transform::at(10.0, 0.0), Collider::rect(8.0, 8.0), Player));
        world.spawn((Transform::at(50.0, 70.0), Collider::rect(100.0, 10.0).solid()));
        Ok(())
    })
}

#[test]
fn tweens_animations_and_contacts_go_on_exactly() {
    let (mut unbroken, mut broken) = (new_game(), new_game());
    for frame in 0..150 {
        if frame % 7 == 3 {
            let save = broken.world().save().unwrap();
            broken = start(|world| Ok(world.resume(&save)?));
        }
        let [expected, found] = [&mut unbroken, &mut broken].map(|game| {
            game.step(0.021).unwrap();
            (game.world().resource::<Diary>().clone(), game.world().checksum())
        });
        assert_eq!(found, expected, "frame {frame}");
    }
    assert_eq!(broken.world().save(), unbroken.world().save());
    let diary = unbroken.world().resource::<Diary>().0.concat();
    assert_mentions(diary, &["ContactStarted", "leaves", "\"drop\"", "AnimationEnded"]);
}

#[test]
fn a_scene_keeps_its_shared_resources_and_forgets_its_contacts() {
    let mut game = new_game();
    game.step(0.2).unwrap();
    game.world_mut().resume("(resources: (Diary: [], Random: ()))").unwrap();
    game.step(0.04).unwrap();
    assert_eq!(game.world().resource::<Wind>().0, Vec3::X);
    assert_eq!(game.world().resource::<Diary>().0, ["[]"]);
}

#[test]
fn the_first_frame_after_a_resume_has_the_saved_placements() {
    #[update(with(Player))]
    fn locate(entity: Entity, placements: &runaway::Placements, diary: &mut Diary) {
        diary.0.push(placements.position(entity).unwrap().to_string());
    }
    let mut game = new_game();
    game.world_mut().add_system(systems![locate]);
    let save = game.world().save().unwrap();
    game.step(0.2).unwrap();
    game.world_mut().resume(&save).unwrap();
    game.step(0.0).unwrap();
    assert_eq!(game.world().resource::<Diary>().0.last().unwrap(), "[10, 0]");
}

#[test]
fn contacts_are_saved_the_same_whatever_their_ids() {
    let [fresh, worn] = [0, 20].map(|used| {
        let mut world = World::new();
        runaway::register_2d(&mut world);
        world.add_system(systems![collide]);
        world.spawn_batch(vec![(); used]);
        world.clear();
        let all = world.spawn_batch([Collider::circle(1.0); 12]);
        world.update(0.1);
        all[3..7].iter().for_each(|&entity| _ = world.despawn(entity));
        world.save().unwrap()
    });
    assert_eq!(without_exact(&worn), without_exact(&fresh));
}
