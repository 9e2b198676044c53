//! Grids that are scanned from solids, and bodies that follow their paths and fields.

use crate::playground::*;

const MAZE: [&str; 9] = [
    "#############",
    "#...#.......#",
    "###.#.#####.#",
    "#...#.#...#.#",
    "#.###.#.#.#.#",
    "#.....#.#...#",
    "#.#####.#####",
    "#...#.......#",
    "#############",
];
const AREA: Rect = Rect::new(0.0, 0.0, 13.0 * 16.0, 9.0 * 16.0);
const START: Vec2 = vec2(24.0, 24.0);
const GOAL: Vec2 = vec2(184.0, 120.0);
const SPEED: f32 = 120.0;

/// From the start to the goal through the middles of the tiles, which are 16 wide.
const MAZE_LENGTH: f32 = 16.0 * (2 + 2 + 2 + 2 + 4 + 4 + 6 + 4 + 2 + 2 + 2 + 4 + 4) as f32;

/// Walkers and cell sizes, from those that only just fit to those that have much room.
const WALKERS: [(Collider, f32); 5] = [
    (Collider::rect(16.0, 16.0), 16.0),
    (Collider::rect(12.0, 12.0), 16.0),
    (Collider::circle(8.0), 16.0),
    (Collider::circle(4.5), 6.0),
    (Collider::capsule(6.0, 9.0).offset(vec2(0.0, 2.0)), 4.0),
];

fn maze(dt: f32, (walker, cell_size): (Collider, f32)) -> (Playground, PathGrid) {
    let mut ground = Playground::new(dt);
    for (row, y) in MAZE.iter().zip(0u8..) {
        for (_, x) in row.chars().zip(0u8..).filter(|&(letter, _)| letter == '#') {
            ground.block(f32::from(x) * 16.0, f32::from(y) * 16.0, 16.0, 16.0);
        }
    }
    let mut grid = PathGrid::new(AREA, cell_size);
    grid.scan(&Collisions::of(&ground.world), &walker);
    (ground, grid)
}

#[test]
fn a_body_follows_a_path_through_a_maze_and_touches_no_wall() {
    for (case, dt) in WALKERS.into_iter().zip(STEPS.into_iter().cycle()) {
        for movement in [Movement::FourWays, Movement::EightWays, Movement::AnyAngle] {
            let (mut ground, grid) = maze(dt, case);
            let start = grid.nearest_open(START).unwrap();
            let mut path = grid.movement(movement).find_path(start, GOAL).unwrap();
            let body = ground.world.spawn((Transform::from(start), case.0, Body::default()));
            ground.watch(MAZE_LENGTH / SPEED * 1.15, |ground| {
                let it = ground.body(body);
                assert!(
                    !(it.on_wall() || it.on_floor() || it.on_ceiling()),
                    "{case:?} {movement:?}"
                );
                ground.body(body).velocity = path.steer(ground.at(body), SPEED, dt);
            });
            assert!(path.is_finished(), "{case:?} {movement:?} ends at {}", ground.at(body));
            assert!(ground.at(body).distance(GOAL) < case.1);
        }
    }
}

#[test]
fn bodies_get_through_a_maze_from_anywhere_by_a_field_or_by_ever_new_paths() {
    let mut random = Random::new(4);
    for case in WALKERS {
        let (mut ground, grid) = maze(1.0 / 60.0, case);
        let (field, collisions) = (grid.flow_field([GOAL]), Collisions::of(&ground.world));
        let walker = case.0.groups(2).mask(1);
        let mut bodies = Vec::new();
        while bodies.len() < 12 {
            let mut at = AREA.size() * vec2(random.f32(), random.f32());
            // A walker that fills a corridor has room only on its middle line.
            at.x = if case.1 == 16.0 { (at.x / 16.0).floor() * 16.0 + 8.0 } else { at.x };
            if collisions.has_room(Entity::DEAD, &walker, at) {
                bodies.push(ground.world.spawn((Transform::from(at), walker, Body::default())));
            }
        }
        let mut paths = [(); 2].map(|()| GridPath::default());
        let mut tick = 0;
        ground.watch(MAZE_LENGTH / SPEED * 1.5, |ground| {
            for (number, &body) in bodies.iter().enumerate() {
                let at = ground.at(body);
                ground.body(body).velocity = match paths.get_mut(number) {
                    Some(path) => {
                        if tick % [3, 1000][number] == 0 {
                            *path = grid.find_path(at, GOAL).unwrap();
                        }
                        path.steer(at, SPEED, ground.dt)
                    }
                    None => field.steer(at, SPEED, ground.dt),
                };
            }
            tick += 1;
        });
        for body in bodies {
            assert!(ground.at(body).distance(GOAL) < case.1, "{case:?} at {}", ground.at(body));
            assert_eq!(ground.body(body).velocity, Vec2::ZERO);
        }
    }
}

#[test]
fn a_walker_touches_no_solid_of_any_form_on_its_path() {
    let mut random = Random::new(5);
    let mut turns = 0;
    for _ in 0..25 {
        let solids = [(); 9].map(|()| any_collider(&mut random)).map(|(at, it)| (at, it.solid()));
        let models = solids.map(|(at, it)| Model::of(&at, &it));
        // It is often smaller than a cell, so that a thin wall fits between two centres.
        let radius = random.range(1.0..8.0);
        let mut grid = PathGrid::new(Rect::new(-130.0, -130.0, 260.0, 260.0), 10.0);
        grid.scan(&indexed(solids).0, &Collider::circle(radius));
        let gap = |from: Vec2, to: Vec2| {
            let corners = vec![from.into(), to.into()];
            let way = Model { corners, is_closed: false, radius: radius.into() };
            models.iter().map(|model| model.gap(&way)).fold(f64::INFINITY, f64::min)
        };
        for _ in 0..8 {
            let cell = grid.cell_at(anywhere(&mut random));
            let mut from = grid.center_of(cell);
            let Ok(path) = grid.find_path(from, anywhere(&mut random)) else { continue };
            assert!(!grid.is_blocked(cell));
            for &to in path.points() {
                assert!(gap(from, to) > -0.01, "from {from} to {to} in {path:?}");
                from = to;
                turns += 1;
            }
        }
    }
    assert!(turns > 300, "{turns}");
}

#[test]
fn scanning_around_a_change_gives_what_scanning_everything_does() {
    let mut random = Random::new(6);
    for _ in 0..20 {
        let solids = [(); 6].map(|()| any_collider(&mut random)).map(|(at, it)| (at, it.solid()));
        let walker =
            Collider::rect(random.range(1.0..30.0), 9.0).offset(anywhere(&mut random) / 5.0);
        let scanned = |collisions: &Collisions| {
            let mut grid = PathGrid::new(Rect::new(-130.0, -130.0, 260.0, 260.0), 13.0);
            grid.scan(collisions, &walker);
            grid
        };
        let door = Rect::from_center(anywhere(&mut random), vec2(random.range(0.0..40.0), 7.0));
        let door_parts = block(door.x, door.y, door.w, door.h);
        let (open, shut) = (indexed(solids).0, indexed(solids.into_iter().chain([door_parts])).0);
        let mut grid = scanned(&open);
        for collisions in [shut, open] {
            grid.scan_area(&collisions, &walker, door);
            assert_eq!(grid, scanned(&collisions));
        }
    }
}

#[test]
fn only_the_solids_that_stop_the_walker_close_a_corridor() {
    let line = Collider::segment(vec2(0.0, -9.0), vec2(0.0, 9.0));
    for door in [line, Collider::rect(10.0, 10.0)] {
        let doors = [(door.solid(), false), (door, true), (door.solid().groups(2), true)];
        for (door, is_open) in doors.into_iter().chain([(door.one_way(), true)]) {
            let mut grid = PathGrid::new(Rect::new(0.0, 0.0, 40.0, 10.0), 10.0);
            let (collisions, _) = indexed([(Transform::at(20.0, 5.0), door)]);
            grid.scan(&collisions, &Collider::circle(2.0).stopped_by(1));
            assert_eq!(
                grid.find_path(vec2(5.0, 5.0), vec2(35.0, 5.0)).is_ok(),
                is_open,
                "{door:?}"
            );
        }
    }
}

#[test]
fn a_scan_and_the_games_own_blocks_and_costs_leave_each_other_alone() {
    let mut grid = PathGrid::new(Rect::new(0.0, 0.0, 30.0, 10.0), 10.0);
    grid.set_blocked(ivec2(0, 0), true);
    grid.set_cost(ivec2(1, 0), 7);
    grid.scan(&indexed([block(20.0, 0.0, 10.0, 10.0)]).0, &Collider::circle(2.0));
    grid.set_blocked(ivec2(2, 0), false);
    assert_eq!([0, 1, 2].map(|x| grid.is_blocked(ivec2(x, 0))), [true, false, true]);
    assert_eq!(grid.cost(ivec2(1, 0)), 7);
}

#[test]
fn a_goal_beside_a_wall_is_reached_from_the_nearest_cell_with_room() {
    let mut grid = PathGrid::new(Rect::new(0.0, 0.0, 100.0, 30.0), 10.0);
    grid.scan(&indexed([block(80.0, 0.0, 20.0, 30.0)]).0, &Collider::circle(6.0));
    let end = |x| grid.find_path(vec2(5.0, 15.0), vec2(x, 15.0)).map(|it| it.points()[0].x);
    assert_eq!([61.0, 73.0, 90.0].map(end), [Ok(61.0), Ok(65.0), Err(NoPath::GoalBlocked)]);
}
