//! Spans, icons, outlines and markup, and all of them in files.

use runaway::text::{Icon, Span};

use crate::sheets::*;
use crate::stage::*;
use crate::text_fonts::*;

fn colors(quads: &[DrawnQuad]) -> Vec<[u8; 4]> {
    quads.iter().map(|quad| quad.color).collect()
}

#[test]
fn a_span_has_its_own_colour_and_fades_with_the_text() {
    let text = Text::new("a").color(Color::RED.with_alpha(0.4));
    let quads = quads_of(text.span(Span::new("b").color(Color::BLUE.with_alpha(0.5))).span("c"));
    assert_eq!(colors(&quads), [[255, 0, 0, 102], [0, 0, 255, 51], [255, 0, 0, 102]]);
}

#[test]
fn spans_of_colour_move_no_letter() {
    let corners = |text: Text| -> Vec<_> {
        quads_of(text.wrap(70.0)).iter().map(|quad| quad.corners).collect()
    };
    let in_spans = Text::new("AVA").span(Span::new("VA To").color(Color::RED)).span("mato");
    assert_eq!(corners(in_spans), corners(Text::new("AVAVA Tomato")));
}

#[test]
fn a_larger_span_shares_the_baseline_and_makes_its_line_higher() {
    let text = in_bars("a\na").span(Span::new("a").size(24.0)).span("\na");
    let layout = layout_in(bars("a"), &text);
    let baselines: Vec<f32> = layout.lines().iter().map(|line| line.baseline).collect();
    assert_eq!(baselines, [7.0, 8.0 + 21.0, 8.0 + 24.0 + 7.0]);
    assert_eq!(layout.size(), vec2(32.0, 40.0));
    let large = game_showing(bars("a"), text).0.quads()[2].bounds();
    assert_rect(large, [108.0 - 1.0, 129.0 - 3.0 - 1.0, 18.0 + 2.0, 3.0 + 2.0]);
}

#[test]
fn a_span_of_no_real_size_draws_nothing_and_takes_no_room() {
    for size in [0.0, -5.0, f32::NAN, f32::INFINITY] {
        let text = in_bars("a").span(Span::new("bb").size(size)).span("a");
        assert_eq!(drawn_bars(bars("ab"), text), ["11"], "at {size}");
    }
}

#[test]
fn an_icon_is_as_high_as_the_size_and_keeps_its_shape_and_colours() {
    let text = in_bars("a").color(Color::RED.with_alpha(0.2)).span(Span::icon("wide")).span("a");
    let (mut game, _) = game_showing(bars("a"), text);
    game.assets().insert("wide", Image::filled(32, 16, Color::WHITE));
    let [_, after, icon] = game.quads()[..] else { panic!("there are not three quads") };
    assert_rect(icon.bounds(), [108.0, 100.0, 16.0, 8.0]);
    assert_eq!((icon.color, after.bounds().x), ([255, 255, 255, 51], 124.0 - 1.0));
}

#[test]
fn an_icon_can_be_a_frame_of_an_atlas_or_a_cell_of_a_grid() {
    let mut game = game_of(sheet("icon", &strip(&[("a", 1), ("b", 1)], "")));
    let cell = Icon::cell("sheet.png", Grid::new(16, 8), 3);
    let text = Text::new("").span(Icon::atlas("sheet.json", "b")).span(cell);
    game.spawn((Transform::at(400.0, 300.0), text));
    let found: Vec<_> = game.quads().iter().map(|it| (it.texels.unwrap(), it.bounds().w)).collect();
    assert_eq!(found, [(uvec2(4, 4), 20.0), (uvec2(16, 8), 40.0)]);
}

#[test]
fn a_line_that_is_lower_than_an_icon_grows_to_hold_it() {
    // With twice the units in an em, the font's line is half an em high.
    let mut file = bars_file("a", Vec::new());
    let magic = file.windows(4).position(|bytes| bytes == [0x5f, 0x0f, 0x3c, 0xf5]).unwrap();
    file[magic + 6..][..2].copy_from_slice(&2048u16.to_be_bytes());
    let height = |text| layout_in(Font::decode(&file).unwrap(), &text).size().y;
    assert_eq!([in_bars("a"), in_bars("a").span(Span::icon(""))].map(height), [4.0, 8.0]);
}

#[test]
fn an_icon_wraps_like_a_word() {
    let layout = layout_in(bars("a "), &in_bars("aa ").span(Span::icon("")).wrap(24.0));
    assert_eq!(layout.caret(3).min(), vec2(0.0, 8.0));
}

#[test]
fn a_missing_icon_is_one_error_and_a_placeholder() {
    let test = "text_spans::a_missing_icon_is_one_error_and_a_placeholder";
    assert_logs_once(test, &["lost.png"], || {
        let mut game = empty_game();
        game.spawn((Transform::at(400.0, 300.0), Text::new("").span(Span::icon("lost.png"))));
        for _ in 0..3 {
            assert_near(only(game.quads()).bounds().size(), 20.0, 20.0);
        }
    });
}

#[test]
fn outlines_lie_between_all_shadows_and_all_letters_and_fade_with_them() {
    let text = Text::new("ab").color(Color::RED.with_alpha(0.2));
    let quads = quads_of(text.outline(Color::GREEN, 2.0).shadow(Color::BLUE));
    let (red, green, blue) = ([255, 0, 0, 51], [0, 255, 0, 51], [0, 0, 255, 51]);
    assert_eq!(colors(&quads), [blue, blue, green, green, red, red]);
}

#[test]
fn an_outline_is_at_most_half_the_size_wide() {
    for (width, drawn) in [(3.0, 3.0), (1e30, 10.0), (f32::INFINITY, 10.0)] {
        let quads = quads_of(Text::new("a").outline(Color::BLACK, width));
        assert_near(quads[1].bounds().min() - quads[0].bounds().min(), drawn, drawn);
    }
    for width in [0.0, -1.0, f32::NAN] {
        assert_eq!(quads_of(Text::new("a").outline(Color::BLACK, width)).len(), 1, "at {width}");
    }
}

#[test]
fn a_smooth_font_is_the_same_in_a_pixelated_game() {
    let text = (Transform::at(80.5, 45.5), Text::new("Smooth"));
    let quads = |game: Game| game.headless(|world| _ = world.spawn(text.clone())).unwrap().quads();
    assert_eq!(quads(setup().sampling(Sampling::Pixelated)), quads(setup()));
}

#[test]
fn a_plain_string_is_never_markup() {
    let typed = "[color=#ff0000]x[/color]\u{fffc}";
    assert_eq!(colors(&quads_of(Text::new(typed).span(typed))), [[255; 4]; 2 * 25]);
}

#[test]
fn tags_nest() {
    let markup = "[[a [size=9]b[color=#ff0000][font=f.ttf]c[/font][icon=k.png][/color][/size]\
        [icon=i.json#key][icon=i.json#2]d]";
    let expected = Text::new("[a ")
        .span(Span::new("b").size(9.0))
        .span(Span::new("c").size(9.0).color(Color::RED).font("f.ttf"))
        .span(Span::icon("k.png").size(9.0))
        .span(Icon::atlas("i.json", "key"))
        .span(Icon::atlas("i.json", 2))
        .span("d]");
    assert_eq!(Text::from_markup(markup).unwrap(), expected);
}

#[test]
fn wrong_markup_is_an_error_that_names_the_tag_and_the_fix() {
    for (markup, words) in [
        ("a [b", ["no `]`", "[["]),
        ("[b]x[/b]", ["`[b]`", "`color=`"]),
        ("[color=red]x[/color]", ["`[color=red]`", "#ff8000"]),
        ("[size=big]x[/size]", ["`[size=big]`", "number"]),
        ("[size=9]x", ["lacks", "[/size]"]),
        ("x[/size]", ["`[/size]`", "no tag is open"]),
        ("[size=9][font=f]x[/size][/font]", ["`[/size]`", "`[/font]` must come first"]),
    ] {
        assert_mentions(&Text::from_markup(markup).unwrap_err().to_string(), &words);
    }
}

fn with_everything() -> Text {
    Text::new("Take ")
        .span(Span::new("this").color(Color::RED).font("bold.ttf").size(30.0))
        .span(Span::icon("key.png"))
        .span(Icon::atlas("items.json", "coin"))
        .fallback("han.ttf")
        .outline(Color::BLUE, 2.0)
        .sampling(Sampling::Pixelated)
        .typewriter(30.0)
}

#[test]
fn a_level_file_can_write_all_of_a_text() {
    let mut world = animated_world();
    let level = r##"(entities: [(Text: (
        string: "Take ",
        spans: [
            (string: "this", color: "#ff0000", font: "bold.ttf", size: 30),
            (icon: (image: "key.png")),
            (icon: (atlas: "items.json", frame: "coin")),
        ],
        fallbacks: ["han.ttf"],
        outline: (color: "#0000ff", width: 2),
        sampling: Pixelated,
        reveal: (speed: 30),
    ))])"##;
    world.load(level).unwrap();
    assert_eq!(world.view::<&Text>().single(), Some(&with_everything()));
}

#[test]
fn all_of_a_text_survives_a_save() {
    let (mut world, mut other) = (animated_world(), animated_world());
    let entity = world.spawn(with_everything().span(Icon::cell("keys.png", Grid::new(8, 8), 2)));
    world.update(0.11);
    other.resume(&world.save().unwrap()).unwrap();
    assert_eq!(other.get::<Text>(entity), world.get::<Text>(entity));
    assert_eq!(other.get::<Text>(entity).unwrap().letters_shown(), 3);
}

#[test]
fn a_plain_text_is_saved_with_none_of_the_further_fields() {
    let mut world = animated_world();
    world.spawn(Text::new("plain"));
    let save = world.save().unwrap();
    assert_mentions(&save, &["plain"]);
    for field in ["spans", "fallbacks", "outline", "reveal", "sampling"] {
        assert!(!save.contains(field), "{save}");
    }
}
