//! Paths and flow fields on a grid that is filled by code, against a model that tries everything.

use crate::playground::*;

const MOVEMENTS: [Movement; 3] = [Movement::FourWays, Movement::EightWays, Movement::AnyAngle];

/// Cells of 10 from the origin. `#` is blocked, and a digit is a cost.
fn drawn(rows: &[&str]) -> PathGrid {
    let area = Rect::new(0.0, 0.0, rows[0].len() as f32 * 10.0, rows.len() as f32 * 10.0);
    let mut grid = PathGrid::new(area, 10.0);
    for (row, y) in rows.iter().zip(0..) {
        for (letter, x) in row.chars().zip(0..) {
            grid.set_blocked(ivec2(x, y), letter == '#');
            grid.set_cost(ivec2(x, y), letter.to_digit(10).unwrap_or(1) as u8);
        }
    }
    grid
}

fn any_grid(random: &mut Random, movement: Movement) -> PathGrid {
    let size = ivec2(random.range(1..14), random.range(1..14)).as_vec2() * 14.4;
    let mut grid = PathGrid::new(Rect::new(-50.3, 20.7, size.x, size.y), 14.4).movement(movement);
    let (walls, mud) = (random.range(0.0..0.4), random.range(-0.3..0.4));
    for cell in grid.cells_in(grid.area()) {
        grid.set_blocked(cell, random.f32() < walls);
        grid.set_cost(cell, if random.f32() < mud { random.range(2..=255) } else { 1 });
    }
    grid
}

fn any_cell(random: &mut Random, grid: &PathGrid) -> IVec2 {
    ivec2(random.range(0..grid.size().x), random.range(0..grid.size().y))
}

/// It is infinite for a step that may not be taken.
fn step_cost(grid: &PathGrid, movement: Movement, from: IVec2, to: IVec2) -> f32 {
    let most = if movement == Movement::FourWays { 1 } else { 2 };
    let touched = [from, to, from.with_x(to.x), from.with_y(to.y)];
    if from.distance_squared(to) > most || touched.iter().any(|&cell| grid.is_blocked(cell)) {
        return f32::INFINITY;
    }
    let mean = (f32::from(grid.cost(from)) + f32::from(grid.cost(to))) / 2.0;
    (to - from).as_vec2().length() * grid.cell_size() * mean
}

/// The cost from each cell to the nearest goal, by improving all of them until nothing changes.
fn model(grid: &PathGrid, movement: Movement, goals: &[IVec2]) -> impl Fn(IVec2) -> f32 + use<> {
    let cells: Vec<IVec2> = grid.cells_in(grid.area()).collect();
    let is_goal = |cell: &IVec2| goals.contains(cell) && !grid.is_blocked(*cell);
    let mut costs: Vec<f32> =
        cells.iter().map(|cell| if is_goal(cell) { 0.0 } else { f32::INFINITY }).collect();
    let pairs = (0..cells.len()).flat_map(|a| (0..cells.len()).map(move |b| (a, b)));
    let steps: Vec<_> = (pairs.filter(|&(a, b)| cells[a].chebyshev_distance(cells[b]) == 1))
        .map(|(a, b)| (a, b, step_cost(grid, movement, cells[a], cells[b])))
        .collect();
    loop {
        let before = costs.clone();
        for &(a, b, cost) in &steps {
            costs[a] = costs[a].min(costs[b] + cost);
        }
        if costs == before {
            return move |cell| costs[cells.iter().position(|&it| it == cell).unwrap()];
        }
    }
}

#[track_caller]
fn assert_same_cost(found: f32, expected: f32) {
    assert_within(found, expected, 1e-3 + expected * 2e-4);
}

/// The cost of walking a path, in small steps. A walker as large as a cell must touch no blocked one.
fn walked_cost(grid: &PathGrid, mut from: Vec2, path: &GridPath) -> f32 {
    let mut cost = 0.0;
    for &to in path.points() {
        for step in 0..200 {
            let at = from.lerp(to, (step as f32 + 0.5) / 200.0);
            let walker = Rect::from_center(at, Vec2::splat(grid.cell_size() * 0.99));
            assert!(grid.cells_in(walker).all(|cell| !grid.is_blocked(cell)), "{at} in {path:?}");
            cost += from.distance(to) / 200.0 * f32::from(grid.cost(grid.cell_at(at)));
        }
        from = to;
    }
    cost
}

#[test]
fn a_path_is_as_cheap_as_any_and_is_missing_only_where_there_is_none() {
    let mut random = Random::new(1);
    let mut counts = [0; 2];
    for movement in MOVEMENTS.repeat(40) {
        let grid = any_grid(&mut random, movement);
        let goal = any_cell(&mut random, &grid);
        let least = model(&grid, movement, &[goal]);
        for start in [(); 6].map(|()| any_cell(&mut random, &grid)) {
            let (from, to) = (grid.center_of(start), grid.center_of(goal));
            let found = grid.find_path(from, to);
            counts[usize::from(found.is_ok())] += 1;
            let Ok(path) = found else {
                let expected = match [start, goal].map(|cell| grid.is_blocked(cell)) {
                    [true, _] => NoPath::StartBlocked,
                    [_, true] => NoPath::GoalBlocked,
                    _ => NoPath::Unreachable,
                };
                assert_eq!((found, least(start)), (Err(expected), f32::INFINITY));
                continue;
            };
            assert_same_cost(path.cost(), least(start));
            assert_eq!(path.points().last(), Some(&to));
            assert!(walked_cost(&grid, from, &path) <= least(start) * 1.001, "{path:?}");
            if movement != Movement::AnyAngle {
                let cells = path.points().iter().map(|&point| grid.cell_at(point));
                let cells: Vec<IVec2> = [start].into_iter().chain(cells).collect();
                let steps = cells.windows(2).map(|it| step_cost(&grid, movement, it[0], it[1]));
                assert_same_cost(steps.sum(), least(start));
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 150), "{counts:?}");
}

#[test]
fn a_path_towards_any_point_ends_in_the_nearest_cell_that_can_be_reached() {
    let mut random = Random::new(2);
    for movement in MOVEMENTS.repeat(30) {
        let mut grid = any_grid(&mut random, movement);
        let start = any_cell(&mut random, &grid);
        grid.set_blocked(start, false);
        let least = model(&grid, movement, &[start]);
        for _ in 0..6 {
            let to = grid.area().center() + anywhere(&mut random) * 1.3;
            let nearest = |counts: &dyn Fn(IVec2) -> bool| {
                let cells = grid.cells_in(grid.area()).filter(|&cell| counts(cell));
                cells.map(|cell| grid.center_of(cell).distance(to)).fold(f32::INFINITY, f32::min)
            };
            let path = grid.path_towards(grid.center_of(start), to);
            let last = grid.cell_at(*path.points().last().unwrap());
            let reachable = nearest(&|cell| least(cell).is_finite());
            assert_within(grid.center_of(last).distance(to), reachable, 0.05);
            assert_same_cost(path.cost(), least(last));
            let open = nearest(&|cell| !grid.is_blocked(cell));
            assert_within(grid.nearest_open(to).unwrap().distance(to), open, 0.05);
        }
    }
}

#[test]
fn a_field_leads_from_each_cell_to_its_cheapest_goal() {
    let mut random = Random::new(3);
    for movement in MOVEMENTS.repeat(20) {
        let grid = any_grid(&mut random, movement);
        let goals: Vec<_> = (0..random.range(0..4)).map(|_| any_cell(&mut random, &grid)).collect();
        let least = model(&grid, movement, &goals);
        let field = grid.flow_field(goals.iter().map(|&goal| grid.center_of(goal)));
        for cell in grid.cells_in(grid.area()) {
            let at = grid.center_of(cell);
            assert_eq!(field.cost(at).is_some(), least(cell).is_finite());
            let Some(cost) = field.cost(at).filter(|_| !goals.contains(&cell)) else {
                assert_eq!(field.direction(at), Vec2::ZERO);
                continue;
            };
            let next = cell + field.direction(at).round().as_ivec2();
            assert_ne!(next, cell);
            assert_same_cost(cost, least(cell));
            assert_same_cost(step_cost(&grid, movement, cell, next) + least(next), least(cell));
        }
    }
}

#[test]
fn a_path_over_open_ground_is_one_straight_line() {
    let grid = PathGrid::new(Rect::new(0.0, 0.0, 1000.0, 700.0), 10.0);
    for (from, to) in [((1.0, 2.0), (999.0, 431.0)), ((333.0, 604.0), (71.0, 58.0))] {
        assert_eq!(grid.find_path(from.into(), to.into()).unwrap().points(), [to.into()]);
    }
}

#[test]
fn no_path_squeezes_between_two_corners() {
    let grid = drawn(&[".#", "#."]);
    assert_eq!(grid.find_path(vec2(5.0, 5.0), vec2(15.0, 15.0)), Err(NoPath::Unreachable));
}

#[test]
fn a_path_towards_a_blocked_cell_stops_on_the_near_side() {
    let grid = drawn(&[".....", "..#..", "....."]);
    let goal = vec2(25.0, 15.0);
    assert_eq!(grid.path_towards(vec2(5.0, 15.0), goal).points(), [vec2(15.0, 15.0)]);
    assert_eq!(grid.path_towards(vec2(45.0, 15.0), goal).points(), [vec2(35.0, 15.0)]);
}

#[test]
fn points_that_are_outside_or_not_finite_give_errors_and_no_panic() {
    let (grid, inside) = (drawn(&["..", ".."]), vec2(5.0, 5.0));
    let field = grid.flow_field([inside]);
    for x in [-0.1, 20.0, 1e30, f32::MIN, f32::INFINITY, f32::NAN] {
        let point = vec2(x, 5.0);
        assert_eq!(grid.find_path(point, inside), Err(NoPath::StartOutside));
        assert_eq!(grid.find_path(inside, point), Err(NoPath::GoalOutside));
        assert_eq!((field.cost(point), field.direction(point)), (None, Vec2::ZERO));
        assert_eq!(grid.flow_field([point]).goals(), []);
        let ends = [grid.path_towards(point, inside), grid.path_towards(inside, point)];
        let nearest = vec2(if x > 0.0 { 15.0 } else { 5.0 }, 5.0);
        let expected = [inside, nearest].map(|end| x.is_finite().then_some(end));
        assert_eq!(ends.map(|path| path.points().last().copied()), expected);
    }
    assert!(drawn(&["#"]).path_towards(inside, inside).is_finished());
}

#[test]
fn a_grid_that_cannot_be_made_says_why() {
    let square = |side: f32| Rect::new(0.0, 0.0, side, side);
    assert_panics(&["cell size is 0", "positive"], || PathGrid::new(square(10.0), 0.0));
    assert_panics(&["NaN", "finite area"], || PathGrid::new(square(f32::NAN), 1.0));
    assert_panics(&["positive width"], || PathGrid::new(square(0.0), 1.0));
    assert_panics(&["16777216", "4097 by 4097"], || PathGrid::new(square(4097.0), 1.0));
    assert_panics(&["1 to 255"], || drawn(&["0"]));
    assert_eq!(PathGrid::new(square(10.0 * 14.4), 14.4).size(), ivec2(10, 10));
    assert_eq!(PathGrid::new(square(10.1), 1.0).size(), ivec2(11, 11));
}

#[test]
fn steering_keeps_its_speed_from_cell_to_cell_and_stops_on_the_goal() {
    let grid = drawn(&["...."]).movement(Movement::FourWays);
    let (start, goal) = (vec2(5.0, 5.0), vec2(33.0, 5.0));
    let mut path = grid.find_path(start, goal).unwrap();
    let mut at = start;
    for expected in [11.0, 17.0, 23.0, 29.0, 33.0, 33.0] {
        at += path.steer(at, 12.0, 0.5) * 0.5;
        assert_near(at, expected, 5.0);
    }
    assert!(path.is_finished());
    let mut lax = grid.find_path(start, goal).unwrap().tolerance(11.0);
    assert_eq!(lax.steer(vec2(23.0, 5.0), 12.0, 0.5), Vec2::ZERO);
}

#[test]
fn grids_fields_and_paths_come_back_from_saves_and_snapshots() {
    let grid = drawn(&["..9..", ".###.", "..3.."]).movement(Movement::EightWays);
    let field = grid.flow_field([vec2(44.0, 16.0), Vec2::NAN]);
    let mut path = grid.find_path(vec2(5.0, 15.0), vec2(45.0, 15.0)).unwrap();
    path.steer(path.points()[0], 1.0, 1.0);
    let mut game = empty_game();
    let walker = game.spawn(path.clone());
    let world = game.world_mut();
    world.insert_resource(grid.clone());
    world.insert_resource(field.clone());
    let (save, snapshot) = (world.save().unwrap(), world.snapshot().unwrap());
    world.resource_mut::<PathGrid>().set_blocked(IVec2::ZERO, true);
    world.restore(&snapshot);
    let mut resumed = empty_game();
    resumed.world_mut().resume(&save).unwrap();
    for world in [game.world(), resumed.world()] {
        assert_eq!(world.resource::<PathGrid>(), &grid);
        assert_eq!(world.get(walker), Some(&path));
        // Six steps, two of them half in a cell that costs 3.
        assert_eq!(world.resource::<FlowField>().cost(vec2(5.0, 15.0)), Some(80.0));
    }
}

#[test]
fn a_damaged_grid_is_refused() {
    let error = |size: &str, runs: &str| {
        let fields = "origin: (0, 0), cell_size: 1, movement: AnyAngle, is_scanned: false";
        let text = format!("(resources: (PathGrid: ({fields}, size: {size}, runs: [{runs}])))");
        empty_game().world_mut().load(&text).unwrap_err().to_string()
    };
    assert_mentions(&error("(2, 2)", "(4000000000, 0, 1)"), &["2 by 2", "4000000000"]);
    assert_mentions(&error("(2, 2)", "(4, 0, 0)"), &["(4, 0, 0)", "at least 1"]);
    assert_mentions(&error("(90000, 90000)", ""), &["16777216"]);
}
