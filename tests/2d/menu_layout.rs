//! Where panels and widgets are drawn, and what a theme changes.

use crate::menu_stage::*;

fn block(ui: &mut Ui, name: &str, w: f32, h: f32) {
    ui.widget(name, vec2(w, h), Sense::Nothing);
}

#[test]
fn an_anchor_puts_the_same_point_of_the_panel_inside_the_margin() {
    for (anchor, x, y) in [
        (Anchor::TOP_LEFT, 14.0, 14.0),
        (Anchor::CENTER, 350.0, 275.0),
        (Anchor::BOTTOM_RIGHT, 686.0, 536.0),
    ] {
        let game = with_ui(move |ui, _| ui.hud(anchor, |ui| block(ui, "A", 100.0, 50.0)));
        assert_rect(game.area("A"), [x, y, 100.0, 50.0]);
    }
}

#[test]
fn rows_columns_and_grids_share_their_room() {
    let game = with_ui(|ui, _| {
        ui.width(300.0).gap(10.0).hud(Anchor::TOP_LEFT, |ui| {
            ui.gap(20.0).row(|ui| {
                block(ui, "Fixed", 60.0, 30.0);
                block(ui.grow(), "Half", 10.0, 10.0);
                block(ui.grow(), "Other half", 50.0, 30.0);
            });
            ui.gap(0.0).grid(3, |ui| ["1", "2", "3", "4"].map(|name| block(ui, name, 10.0, 20.0)));
            block(ui.align(Align::Right), "Right", 40.0, 10.0);
        });
    });
    assert_rect(game.area("Half"), [94.0, 24.0, 100.0, 10.0]);
    assert_rect(game.area("Other half"), [214.0, 14.0, 100.0, 30.0]);
    assert_rect(game.area("3"), [214.0, 54.0, 100.0, 20.0]);
    assert_rect(game.area("4"), [14.0, 74.0, 100.0, 20.0]);
    assert_rect(game.area("Right"), [274.0, 104.0, 40.0, 10.0]);
}

#[test]
fn a_grid_without_a_width_makes_each_column_as_wide_as_its_widest_cell() {
    let game = with_ui(|ui, _| {
        ui.hud(Anchor::TOP_LEFT, |ui| {
            ui.gap(10.0).grid(3, |ui| {
                block(ui, "Narrow", 20.0, 10.0);
                block(ui, "Tall", 20.0, 30.0);
                block(ui, "Last column", 20.0, 10.0);
                block(ui, "Wide", 50.0, 10.0);
            });
        });
    });
    assert_rect(game.area("Tall"), [74.0, 14.0, 50.0, 30.0]);
    assert_rect(game.area("Wide"), [14.0, 54.0, 50.0, 10.0]);
    assert_within(game.area("Last column").max().x, 14.0 + 3.0 * 50.0 + 2.0 * 10.0, 0.01);
}

#[test]
fn a_column_that_needs_more_than_its_share_takes_it_from_the_others() {
    let game = with_ui(|ui, _| {
        ui.width(300.0).hud(Anchor::TOP_LEFT, |ui| {
            ui.gap(0.0).grid(3, |ui| {
                for name in ["1", "2", "3", "4"] {
                    block(ui, name, 10.0, 20.0);
                }
                block(ui, "Wide", 200.0, 20.0);
            });
        });
    });
    assert_rect(game.area("2"), [64.0, 14.0, 200.0, 20.0]);
    assert_rect(game.area("3"), [264.0, 14.0, 50.0, 20.0]);
    assert_rect(game.area("4"), [14.0, 34.0, 50.0, 20.0]);
}

#[test]
fn a_long_label_wraps_within_its_panel() {
    let text = "word ".repeat(40);
    let wrapped = Text::new(&text).wrap(200.0).measure(&Assets::new());
    let shown = text.clone();
    let mut game =
        with_ui(move |ui, _| ui.width(200.0).hud(Anchor::TOP_LEFT, |ui| ui.label(&shown)));
    assert_within(game.area(&text).h, wrapped.y, 1.0);
    assert!(bounds(&game.quads()).max().x <= 215.0);
}

#[test]
fn a_panel_is_where_it_belongs_in_the_first_frame_that_shows_it() {
    let mut game = game(fill(|ui, state| {
        ui.panel(Anchor::BOTTOM_RIGHT, |ui| {
            ui.heading("Title");
            ui.slider("Volume", &mut state.number, 0.0..=1.0);
        });
    }));
    let letters = |game: &mut Headless| -> Vec<Rect> {
        game.quads().iter().filter(|quad| quad.texels.is_some()).map(DrawnQuad::bounds).collect()
    };
    let first = letters(&mut game);
    assert_eq!(first.len(), "TitleVolume0%".len());
    assert_eq!(letters(game.settle()), first);
}

#[test]
fn a_panel_over_the_world_keeps_up_with_the_camera_in_the_same_frame() {
    let mut game =
        with_ui(|ui, _| ui.hud(Panel::over(vec2(100.0, 50.0)), |ui| block(ui, "Name", 40.0, 10.0)));
    game.spawn((Transform::at(90.0, 0.0), Camera::default().zoom(2.0)));
    game.draw();
    assert_rect(game.area("Name"), [400.0 + 20.0 - 20.0, 300.0 + 100.0 - 10.0, 40.0, 10.0]);
}

#[test]
fn a_panel_slides_and_fades_in_and_out_and_takes_no_input_as_it_leaves() {
    let mut game = with_ui(|ui, state| {
        if state.flag {
            let panel = Panel::at(Anchor::TOP_LEFT).slide(vec2(80.0, 0.0)).seconds(0.5);
            ui.surface(Surface::new(Color::RED))
                .panel(panel, |ui| ui.widget("A", Vec2::ONE, Sense::Click));
        }
    });
    let look = |game: &mut Headless| {
        game.step(0.25).unwrap().quads().next().map(|it| (it.bounds().x, it.color[3]))
    };
    game.state().flag = true;
    // Halfway, a cubic ease has an eighth left.
    assert_eq!([look(&mut game), look(&mut game)], [Some((24.0, 223)), Some((14.0, 255))]);
    game.state().flag = false;
    assert_eq!(look(&mut game), Some((24.0, 223)));
    assert!(game.texts().is_empty() && !game.world().resource::<Ui>().has_focus());
    assert_eq!(look(&mut game), None);
}

#[test]
fn letters_and_edges_lie_on_whole_pixels_of_any_window() {
    for (design, window) in
        [((320, 180), (320, 180)), ((320, 180), (1920, 1080)), ((800, 600), (1001, 777))]
    {
        let menu = fill(|ui, _| {
            _ = ui.panel(Anchor::CENTER, |ui| (ui.heading("Sharp"), ui.button("At any scale")))
        });
        let mut game = Game::new("Sharp", design.0, design.1).headless(menu).unwrap();
        game.resize(window.0, window.1, 1.0).settle();
        let density = game.world().resource::<Screen>().area().h / design.1 as f32;
        for quad in game.quads() {
            let Some(texels) = quad.texels else { continue };
            let area = quad.bounds();
            assert_within(area.h * density, texels.y as f32, 0.05);
            assert_within(area.y * density, (area.y * density).round(), 0.05);
        }
    }
}

#[test]
fn two_hundred_widgets_take_at_most_four_draw_calls_even_with_pictures() {
    let mut theme = Theme::default();
    theme.scale = Some(0.25);
    theme.button = Surface::image("rgba.png", 0);
    let menu = fill(|ui, state| {
        ui.panel(Anchor::CENTER, |ui| {
            ui.grid(5, |ui| {
                for row in 0..40 {
                    ui.button(format!("Button {row}"));
                    ui.image(Sprite::new("rgba.png"), vec2(20.0, 20.0));
                    ui.toggle("Toggle", &mut state.flag);
                    ui.slider("Slider", &mut state.number, 0.0..=1.0);
                    ui.label("Label");
                }
            });
        });
        for place in 0..20 {
            ui.hud(Panel::over(vec2(place as f32 * 40.0 + 20.0, 20.0)), |ui| ui.button("Tag"));
        }
    });
    let mut game = setup().share(theme).headless(menu).unwrap();
    assert_eq!(game.settle().texts().iter().filter(|text| *text == "Label").count(), 40);
    assert!(game.draw().draw_calls() <= 4, "{}", game.frame().draw_calls());
}

#[test]
fn absurd_sizes_and_values_do_not_panic() {
    for number in [f32::NAN, f32::INFINITY, -5.0, 1e30, 0.0] {
        let mut game = with_ui(move |ui, _| {
            let panel =
                Panel::at(Anchor(Vec2::splat(number))).slide(Vec2::splat(number)).seconds(number);
            ui.panel(panel, |ui| ui.label("Lost"));
            ui.width(number).height(number).padding(number).gap(number).panel(
                Anchor::CENTER,
                |ui| {
                    ui.bar(number);
                    ui.space(number);
                    ui.image(Sprite::new("rgba.png"), Vec2::splat(number));
                    ui.slider("Slider", &mut { number }, 0.0..=number);
                    ui.height(number).list(usize::MAX, |ui, _| {
                        _ = ui.widget("Row", Vec2::splat(number), Sense::Drag)
                    });
                    ui.grid(0, |ui| ui.label(Text::new("Text").size(number)));
                },
            );
            ui.panel(Anchor::TOP, |ui| ui.label("Still here"));
        });
        game.keys([Key::Right, Key::Down, Key::End, Key::PageUp])
            .point(Vec2::splat(number))
            .keys([MouseButton::Left]);
        assert!(game.widget("Still here").is_ok());
    }
}

#[test]
fn a_clip_cuts_shapes_and_pictures_and_adds_no_draw_call() {
    #[draw]
    fn clipped(canvas: &mut Canvas) {
        canvas.set_clip(Some(Rect::new(100.0, 100.0, 50.0, 50.0)));
        canvas.sprite(vec2(100.0, 100.0), Sprite::new("rgba.png").size(40.0, 20.0));
        canvas.rect(vec2(500.0, 100.0), vec2(10.0, 10.0), Color::RED);
        canvas.shape(
            Transform::at(150.0, 150.0).rotated(PI / 4.0),
            Shape::rect(20.0, 20.0, Color::RED),
        );
        canvas.set_clip(None);
        canvas.set_transform(Affine2::from_scale(Vec2::splat(2.0)));
        canvas.set_opacity(0.5);
        canvas.rect(vec2(200.0, 200.0), vec2(5.0, 5.0), Color::BLUE);
    }

    let mut game = game_with(systems![clipped]);
    let (pictures, mut shapes): (Vec<_>, Vec<_>) =
        game.quads().into_iter().partition(|it| it.texels.is_some());
    let last = shapes.pop().unwrap();
    assert_rect(last.bounds(), [395.0, 395.0, 10.0, 10.0]);
    assert_eq!(last.color[3], 128);
    assert_rect(bounds(&pictures), [100.0, 100.0, 20.0, 10.0]);
    assert_within(area(&pictures), 200.0, 0.01);
    assert_within(area(&shapes), 400.0 / 4.0, 0.01);
    assert_eq!(game.frame().draw_calls(), 1);
}
