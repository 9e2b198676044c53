//! What is drawn over what: layers, spawn order, y-sorting and inactive entities.

use crate::stage::*;

#[test]
fn lower_layers_are_drawn_first_and_no_layer_is_zero() {
    let mut game = empty_game();
    game.spawn((mark(4), Layer(i32::MAX)));
    game.spawn((mark(1), Layer(0)));
    game.spawn(mark(2));
    game.spawn((mark(3), Layer(0)));
    game.spawn((mark(0), Layer(i32::MIN)));
    assert_eq!(marks(game.draw()), [0, 1, 2, 3, 4]);
}

#[test]
fn an_entity_without_a_layer_has_its_nearest_ancestors() {
    let mut game = empty_game();
    let root = game.spawn(Layer(5));
    let heir = game.spawn_child(root, mark(4));
    game.spawn_child(heir, mark(5));
    let own = game.spawn_child(root, (mark(1), Layer(2)));
    game.spawn_child(own, mark(2));
    game.spawn((mark(3), Layer(3)));
    game.spawn((mark(0), Layer(1)));
    assert_eq!(marks(game.draw()), [0, 1, 2, 3, 4, 5]);
}

#[test]
fn a_change_of_layer_shows_in_the_same_frame_also_for_children() {
    #[late_update]
    fn raise(layer: &mut Layer, input: &Input) {
        layer.0 += i32::from(input.pressed(Key::Up));
    }
    let mut game = game_with(systems![raise]);
    let parent = game.spawn((mark(0), Layer(0)));
    game.spawn_child(parent, mark(1));
    game.spawn(mark(2));
    assert_eq!(marks(game.draw()), [0, 1, 2]);
    assert_eq!(marks(game.tap(Key::Up).draw()), [2, 0, 1]);
}

#[test]
fn spawn_order_survives_despawns_and_reused_slots() {
    let mut game = empty_game();
    let old = [0, 1, 2, 3].map(|number| game.spawn(mark(number)));
    game.draw();
    game.world_mut().despawn(old[0]);
    game.world_mut().despawn(old[2]);
    game.spawn(mark(4));
    game.spawn(mark(5));
    assert_eq!(marks(game.draw()), [1, 3, 4, 5]);
}

#[test]
fn shapes_sprites_and_text_share_one_order() {
    let mut game = empty_game();
    let at = Transform::at(50.0, 50.0);
    game.spawn((at, Text::new("a").color(shade(0))));
    game.spawn((at, Sprite::new("rgba.png").tint(shade(1))));
    game.spawn((Text::new("a").color(shade(4)), Sprite::new("rgba.png").tint(shade(3)), mark(2)));
    assert_eq!(marks(game.draw()), [0, 1, 2, 3, 4]);
}

#[test]
fn an_inactive_family_is_not_drawn_and_comes_back_in_its_place() {
    let mut game = empty_game();
    let parent = game.spawn(mark(0));
    game.spawn_child(parent, Sprite::new("rgba.png").tint(shade(1)));
    game.spawn(mark(2));
    game.spawn_child(parent, Text::new("a").color(shade(3)));
    game.world_mut().set_active(parent, false);
    assert_eq!(marks(game.draw()), [2]);
    game.world_mut().set_active(parent, true);
    assert_eq!(marks(game.draw()), [0, 1, 2, 3]);
}

#[test]
fn only_a_y_sorted_layer_is_drawn_from_the_top_down() {
    let mut game = game(|world| world.insert_resource(YSorted::layers([1])));
    for (number, layer, y) in [(4, 1, 30.0), (2, 1, -2.0), (3, 1, -1.0), (0, 0, 90.0), (1, 0, 0.0)]
    {
        game.spawn((mark(number), Layer(layer), Transform::at(50.0, y)));
    }
    assert_eq!(marks(game.draw()), [0, 1, 2, 3, 4]);
}

#[test]
fn children_are_y_sorted_with_their_root() {
    let mut game = game(|world| world.insert_resource(YSorted::layers([0])));
    let hero = game.spawn((mark(1), Transform::at(50.0, 300.0)));
    game.spawn((mark(0), Transform::at(50.0, 200.0)));
    game.spawn_child(hero, (mark(2), Transform::at(0.0, -250.0)));
    assert_eq!(marks(game.draw()), [0, 1, 2]);
}

/// An entity of the model, which lists them in spawn order and never removes one.
#[derive(Clone, Copy)]
struct Piece {
    entity: Entity,
    parent: Option<usize>,
    layer: Option<i32>,
    y: u8,
    alive: bool,
    active: bool,
    visible: bool,
}

fn lineage(pieces: &[Piece], place: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(place), |&place| pieces[place].parent)
}

fn expected_order(pieces: &[Piece], y_sorted: &[i32]) -> Vec<Entity> {
    let is_shown = |&place: &usize| {
        pieces[place].visible
            && lineage(pieces, place).all(|up| pieces[up].alive && pieces[up].active)
    };
    let mut shown: Vec<usize> = (0..pieces.len()).filter(is_shown).collect();
    shown.sort_by_key(|&place| {
        let layer = lineage(pieces, place).find_map(|up| pieces[up].layer).unwrap_or(0);
        let root = lineage(pieces, place).last().unwrap();
        (layer, y_sorted.contains(&layer).then_some((pieces[root].y, root)), place)
    });
    shown.into_iter().map(|place| pieces[place].entity).collect()
}

fn change_at_random(world: &mut World, pieces: &mut Vec<Piece>, random: &mut Random) {
    let is_alive = |&place: &usize| lineage(pieces, place).all(|up| pieces[up].alive);
    let alive: Vec<usize> = (0..pieces.len()).filter(is_alive).collect();
    let Some(&place) = random.pick(&alive).filter(|_| random.chance(0.75)) else {
        let (y, entity) = (random.range(0..4u32) as u8, world.spawn(square(50.0, 0.0)));
        world.get_mut::<Transform>(entity).unwrap().position.y = y.into();
        let (parent, layer) = (None, None);
        return pieces.push(Piece {
            entity,
            parent,
            layer,
            y,
            alive: true,
            active: true,
            visible: true,
        });
    };
    let other = *random.pick(&alive).unwrap();
    let parent = lineage(pieces, other).all(|up| up != place).then_some(pieces[other].entity);
    let piece = &mut pieces[place];
    let entity = piece.entity;
    match (random.range(0..9), parent) {
        (0, _) => piece.alive = !world.despawn(entity),
        (1 | 2, _) => {
            let layer = random.range(-1..3);
            piece.layer = Some(layer);
            world.insert(entity, Layer(layer)).unwrap();
        }
        (3, _) => {
            piece.layer = None;
            world.remove::<Layer>(entity);
        }
        (4, _) => {
            piece.y = random.range(0..4u32) as u8;
            world.get_mut::<Transform>(entity).unwrap().position.y = piece.y.into();
        }
        (5, _) => {
            piece.active = random.chance(0.6);
            world.set_active(entity, piece.active);
        }
        (6, _) => {
            piece.visible = random.chance(0.7);
            world.remove::<Shape>(entity);
            world.remove::<Sprite>(entity);
            if piece.visible {
                world.insert(entity, Sprite::new("rgba.png")).unwrap();
            }
        }
        (7, Some(parent)) => {
            piece.parent = Some(other);
            world.set_parent(entity, parent).unwrap();
        }
        _ => {
            piece.parent = None;
            world.remove_parent(entity);
        }
    }
}

#[test]
fn the_order_is_that_of_a_sorted_model_after_any_changes() {
    let y_sorted: [&[i32]; 4] = [&[], &[0], &[2, -1], &[-1, 0, 1, 2]];
    for seed in 0..24 {
        let (mut game, mut pieces, mut random) = (empty_game(), Vec::new(), Random::new(seed));
        for frame in 0..80 {
            let y_sorted = y_sorted[(seed as usize + frame / 30) % 4];
            game.world_mut().insert_resource(YSorted::layers(y_sorted.iter().copied()));
            for _ in 0..random.range(0..8) {
                change_at_random(game.world_mut(), &mut pieces, &mut random);
            }
            let expected = expected_order(&pieces, y_sorted);
            assert_eq!(game.draw().entities(), expected, "seed {seed}, frame {frame}");
        }
    }
}
