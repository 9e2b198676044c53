//! Scale modes: how a design size of 800×600 is fitted into a window.

use ScaleMode::{Expand, FitHeight, FitWidth, Letterbox, PixelPerfect, Stretch};

use crate::stage::*;

const MODES: [ScaleMode; 7] =
    [Letterbox, PixelPerfect, Expand, FitWidth, FitHeight, Stretch, ScaleMode::None];

fn scaled(mode: ScaleMode) -> Headless {
    setup().scale_mode(mode).headless(|world| _ = world.spawn(square(20.0, 30.0))).unwrap()
}

/// Holds the view's size in design pixels, and where it is drawn in the window.
#[track_caller]
fn assert_fit(
    mode: ScaleMode,
    (width, height, dpi): (u32, u32, f32),
    view: [f32; 2],
    area: [f32; 4],
) {
    let mut game = scaled(mode);
    assert_rect(
        only(game.resize(width, height, dpi).draw().passes().map(|pass| pass.area())),
        area,
    );
    assert_near(game.world().resource::<Screen>().size(), view[0], view[1]);
    assert_near(only(game.quads()).bounds().center(), 20.0, 30.0);
}

const WIDE: (u32, u32, f32) = (2000, 900, 1.0);
const TALL: (u32, u32, f32) = (400, 1000, 1.0);

#[test]
fn letterbox_is_the_default() {
    assert_eq!(empty_game().world().resource::<Screen>().scale_mode(), Letterbox);
}

#[test]
fn letterbox_keeps_the_view_between_bars() {
    assert_fit(Letterbox, WIDE, [800.0, 600.0], [400.0, 0.0, 1200.0, 900.0]);
    assert_fit(Letterbox, TALL, [800.0, 600.0], [0.0, 350.0, 400.0, 300.0]);
}

#[test]
fn pixel_perfect_takes_a_whole_multiple_at_a_whole_pixel() {
    assert_fit(PixelPerfect, WIDE, [800.0, 600.0], [600.0, 150.0, 800.0, 600.0]);
    assert_fit(PixelPerfect, (2001, 1799, 1.5), [800.0, 600.0], [200.0, 299.0, 1600.0, 1200.0]);
}

#[test]
fn pixel_perfect_shrinks_into_a_window_that_is_too_small() {
    assert_fit(PixelPerfect, TALL, [800.0, 600.0], [0.0, 350.0, 400.0, 300.0]);
}

#[test]
fn expand_grows_the_view_to_fill_the_window() {
    assert_fit(Expand, WIDE, [2000.0 / 1.5, 600.0], [0.0, 0.0, 2000.0, 900.0]);
    assert_fit(Expand, TALL, [800.0, 2000.0], [0.0, 0.0, 400.0, 1000.0]);
}

#[test]
fn fit_width_keeps_the_width() {
    assert_fit(FitWidth, WIDE, [800.0, 360.0], [0.0, 0.0, 2000.0, 900.0]);
    assert_fit(FitWidth, TALL, [800.0, 2000.0], [0.0, 0.0, 400.0, 1000.0]);
}

#[test]
fn fit_height_keeps_the_height() {
    assert_fit(FitHeight, WIDE, [2000.0 / 1.5, 600.0], [0.0, 0.0, 2000.0, 900.0]);
    assert_fit(FitHeight, TALL, [240.0, 600.0], [0.0, 0.0, 400.0, 1000.0]);
}

#[test]
fn stretch_fills_the_window_with_the_design_size() {
    assert_fit(Stretch, WIDE, [800.0, 600.0], [0.0, 0.0, 2000.0, 900.0]);
}

#[test]
fn no_scaling_shows_the_window_in_the_systems_pixels() {
    assert_fit(ScaleMode::None, WIDE, [2000.0, 900.0], [0.0, 0.0, 2000.0, 900.0]);
    assert_fit(ScaleMode::None, (2000, 900, 2.0), [1000.0, 450.0], [0.0, 0.0, 2000.0, 900.0]);
}

#[test]
fn a_dense_display_shows_the_same_view_in_more_pixels() {
    for mode in MODES {
        assert_fit(mode, (1600, 1200, 2.0), [800.0, 600.0], [0.0, 0.0, 1600.0, 1200.0]);
    }
}

#[test]
fn a_minimised_window_keeps_the_last_fit() {
    for mode in MODES {
        for window in [(0, 0, 1.0), (0, 500, 1.0), (500, 0, 2.0)] {
            assert_fit(mode, window, [800.0, 600.0], [0.0, 0.0, 800.0, 600.0]);
        }
    }
}

#[test]
fn viewports_are_fractions_of_the_view_and_share_their_edge() {
    let mut game = scaled(Letterbox);
    for x in [0.0, 0.5] {
        game.spawn((Transform::default(), Camera::default().viewport(x, 0.0, 0.5, 1.0)));
    }
    let areas: Vec<_> =
        game.resize(1001, 2000, 1.0).draw().passes().map(|pass| pass.area()).collect();
    assert_eq!([areas[0].x, areas[0].max().x, areas[1].max().x], [0.0, areas[1].x, 1001.0]);
}

#[test]
fn a_function_can_change_the_scale_mode_and_the_window() {
    #[update]
    fn widen(screen: &mut Screen) {
        note!("{}", screen.size());
        screen.set_scale_mode(Expand);
        screen.set_window_size(1600, 600);
    }
    let mut game = game_with(systems![widen]);
    assert_eq!([game.notes(STEP), game.notes(STEP)], [["[800, 600]"], ["[1600, 600]"]]);
}
