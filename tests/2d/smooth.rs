//! Smooth drawing. Entities here move 16 in each tick of a quarter second, which is four frames.

use crate::stage::*;

#[derive(Component)]
struct Walks(f32);

#[update]
fn walk(transform: &mut Transform, walks: &Walks) {
    transform.position.x += walks.0;
}

fn walker(more: impl Bundle) -> (Headless, Entity) {
    let mut game = game_with(systems![walk].fixed_step(0.25));
    let entity = game.spawn((square(100.0, 100.0), Walks(16.0), more));
    (0..3).for_each(|_| _ = game.draw());
    (game, entity)
}

/// Where an entity is drawn in each of the next frames.
fn xs<const N: usize>(game: &mut Headless, entity: Entity) -> [f32; N] {
    std::array::from_fn(|_| {
        only(game.draw().quads().filter(|quad| quad.entity == Some(entity))).bounds().center().x
    })
}

#[test]
fn it_is_drawn_between_its_last_two_ticks() {
    let (mut game, entity) = walker(Smooth::default());
    assert_eq!(xs(&mut game, entity), [100.0, 104.0, 108.0, 112.0, 116.0, 120.0]);
}

#[test]
fn without_it_an_entity_jumps() {
    let (mut game, entity) = walker(Enemy);
    assert_eq!(xs(&mut game, entity), [116.0, 116.0, 116.0, 116.0, 132.0]);
}

#[test]
fn the_transform_itself_is_not_blended() {
    let (mut game, entity) = walker(Smooth::default());
    xs::<2>(&mut game, entity);
    assert_eq!(game.world().get::<Transform>(entity).unwrap().position.x, 116.0);
}

#[test]
fn children_follow() {
    let (mut game, parent) = walker(Smooth::default());
    let child = game.spawn_child(parent, square(50.0, 0.0));
    assert_eq!(xs(&mut game, child), [150.0, 154.0, 158.0]);
}

#[test]
fn a_camera_on_it_follows() {
    let (mut game, _) = walker((Smooth::default(), Camera::default()));
    let post = game.spawn(square(100.0, 100.0));
    assert_eq!(xs(&mut game, post), [400.0, 396.0, 392.0]);
}

#[test]
fn at_rest_it_is_drawn_where_it_is() {
    let (mut game, entity) = walker(Smooth::default());
    xs::<4>(&mut game, entity);
    game.world_mut().get_mut::<Walks>(entity).unwrap().0 = 0.0;
    assert_eq!(xs(&mut game, entity), [116.0; 6]);
}

#[test]
fn a_teleport_does_not_slide() {
    #[update]
    fn wrap(transform: &mut Transform, smooth: &mut Smooth) {
        if transform.position.x == 116.0 {
            transform.position.x = 500.0;
            smooth.teleport();
        }
    }
    let mut game = game_with(systems![walk, wrap].fixed_step(0.25));
    let entity = game.spawn((square(100.0, 100.0), Walks(16.0), Smooth::default()));
    xs::<3>(&mut game, entity);
    assert_eq!(xs(&mut game, entity), [500.0, 500.0, 500.0, 500.0, 500.0, 504.0]);
}

#[test]
fn each_entity_blends_by_the_list_that_moves_it() {
    #[update]
    fn run(transform: &mut Transform, hp: &Hp) {
        transform.position.x += hp.0 as f32;
    }
    let two_lists = || {
        let (mut game, slow) = walker(Smooth::default());
        game.world_mut().add_system(systems![run].fixed_step(0.125));
        let fast = game.spawn((square(300.0, 100.0), Hp(16), Smooth::default()));
        (game, slow, fast)
    };
    let (mut game, slow, _) = two_lists();
    assert_eq!(xs(&mut game, slow), [100.0, 104.0, 108.0, 112.0, 116.0]);
    let (mut game, _, fast) = two_lists();
    assert_eq!(xs(&mut game, fast), [300.0, 300.0, 308.0, 316.0, 324.0]);
}

#[test]
fn a_draw_function_is_given_the_place_at_which_its_entity_is_drawn() {
    #[draw(with(Enemy))]
    fn badge(canvas: &mut Canvas) {
        canvas.shape(canvas.place(), Shape::rect(10.0, 10.0, Color::RED));
        canvas.rect(canvas.position(), Vec2::ONE, Color::RED);
    }
    #[draw]
    fn without_entity(canvas: &mut Canvas) {
        assert_eq!(canvas.place(), Transform::IDENTITY);
    }
    let (mut game, walker) = walker(Smooth::default());
    game.world_mut().add_system(systems![badge, without_entity]);
    let place = Transform::at(5.0, 0.0).rotated(0.5).scaled(vec2(-2.0, 3.0));
    game.spawn_child(walker, (place, Shape::rect(10.0, 10.0, Color::WHITE), Enemy));
    for x in [105.0, 109.0, 113.0] {
        let [_, own, badge, dot] = game.quads().try_into().unwrap();
        assert_near(dot.bounds().center(), x, 100.0);
        for (found, expected) in badge.corners.into_iter().zip(own.corners) {
            assert_near(found, expected.x, expected.y);
        }
    }
}
