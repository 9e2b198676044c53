//! Where lines break, which font draws a letter, and where a caret stands.

use std::fs;

use runaway::text::Span;

use crate::stage::*;
use crate::text_fonts::*;

fn wrapped(characters: &str, string: &str, columns: u8) -> Vec<String> {
    drawn_bars(bars(characters), in_bars(string).wrap(8.0 * f32::from(columns)))
}

#[test]
fn chinese_wraps_between_any_letters_but_not_before_a_full_stop() {
    assert_eq!(wrapped("你好。a ", "a 你好你好", 4), ["4 12", "12"]);
    assert_eq!(wrapped("你好。", "你好你好。你", 4), ["121", "231"]);
}

#[test]
fn a_line_does_not_end_with_an_opening_bracket() {
    assert_eq!(wrapped("你「」", "你你「你」", 3), ["11", "213"]);
}

#[test]
fn a_line_may_break_after_a_hyphen_or_a_zero_width_space() {
    assert_eq!(wrapped("ab-", "aa-bbb", 4), ["113", "222"]);
    assert_eq!(wrapped("ab", "aa\u{200b}bbb", 4), ["11", "222"]);
}

#[test]
fn a_soft_hyphen_shows_only_where_the_line_breaks_and_it_fits() {
    assert_eq!(wrapped("ab-", "aa\u{ad}bb", 4), ["1122"]);
    assert_eq!(wrapped("ab-", "aa\u{ad}bbb", 4), ["113", "222"]);
    assert_eq!(wrapped("ab-", "a\u{ad}aaa\u{ad}b", 4), ["13", "1112"]);
}

#[test]
fn unicodes_line_ends_start_a_line_and_a_lone_carriage_return_does_not() {
    let lines = drawn_bars(bars("ab"), in_bars("a\u{2028}b\r\na\rb\u{2029}\u{85}a"));
    assert_eq!(lines, ["1", "2", "12", "", "1"]);
}

#[test]
fn a_cut_word_keeps_a_letter_and_its_accent_together() {
    assert_eq!(wrapped("a\u{301}", "aaa\u{301}a", 3), ["11", "121"]);
}

#[test]
fn wrapping_agrees_with_a_simple_model() {
    let (mut random, font) = (Random::new(7), bars("a "));
    for _ in 0..200 {
        let columns: usize = random.range(5..20);
        let words: Vec<String> = (0..12).map(|_| "a".repeat(random.range(1..6))).collect();
        let mut expected = vec![words[0].len()];
        for word in &words[1..] {
            match expected.last_mut().unwrap() {
                line if *line + 1 + word.len() <= columns => *line += 1 + word.len(),
                _ => expected.push(word.len()),
            }
        }
        let layout = layout_in(font.clone(), &in_bars(&words.join(" ")).wrap(8.0 * columns as f32));
        let found: Vec<usize> =
            layout.lines().iter().map(|line| line.area.w as usize / 8).collect();
        assert_eq!(found, expected, "{words:?} in {columns}");
    }
}

#[test]
fn a_letter_comes_from_the_first_font_that_has_it() {
    let text =
        in_bars("abcd").fallback("second").fallback("third").span(Span::new("ad").font("third"));
    let (mut game, _) = game_showing(bars("ab"), text);
    game.assets().insert("second", bars("xybc"));
    game.assets().insert("third", bars("xyzwcd"));
    assert_eq!(read_bars(&mut game), ["124616"]);
}

#[test]
fn the_built_in_font_comes_after_the_fallbacks() {
    let (mut game, _) = game_showing(bars("a"), Text::new("H").font("bars").fallback("bars"));
    assert_eq!(only(game.quads()).texels, only(quads_of(Text::new("H"))).texels);
}

#[test]
fn the_fonts_of_spans_and_fallbacks_load_and_reload() {
    let file = |characters| bars_file(characters, Vec::new());
    let files = [("a.ttf", &file("a")[..]), ("b.ttf", &file("b")), ("c.ttf", &file("c"))];
    let folder = folder("text-reload", &files);
    let mut game = game_in(&folder);
    let text = in_bars("ab").font("a.ttf").fallback("b.ttf").span(Span::new("c").font("c.ttf"));
    game.spawn((Transform::at(100.0, 100.0), text));
    assert_eq!(read_bars(&mut game), ["111"]);
    fs::write(folder.join("b.ttf"), file("xb")).unwrap();
    fs::write(folder.join("c.ttf"), file("xyc")).unwrap();
    game.assets().reload_changed();
    assert_eq!(read_bars(&mut game), ["123"]);
}

#[test]
fn each_change_that_moves_letters_shows_in_the_next_frame() {
    let changes: [fn(&mut Text); 9] = [
        |text| text.size = 30.0,
        |text| text.wrap = Some(30.0),
        |text| text.line_spacing = 2.0,
        |text| text.align = Align::Right,
        |text| text.spans[0].size = Some(9.0),
        |text| text.spans[0].string.push('你'),
        |text| text.fallbacks.push("bars".into()),
        |text| text.spans[0].font = Some("bars".into()),
        |text| text.font = Some("bars".into()),
    ];
    let mut text = Text::new("aa aa").span("a");
    let (mut game, entity) = game_showing(bars("a你"), text.clone());
    let corners =
        |game: &mut Headless| game.quads().iter().map(|it| it.corners).collect::<Vec<_>>();
    for (number, change) in changes.into_iter().enumerate() {
        let before = corners(&mut game);
        change(&mut text);
        change(game.world_mut().get_mut(entity).unwrap());
        let after = corners(&mut game);
        assert_ne!(after, before, "change {number}");
        assert_eq!(
            after,
            corners(&mut game_showing(bars("a你"), text.clone()).0),
            "change {number}"
        );
    }
}

#[test]
fn a_caret_stands_before_the_letter_of_its_offset() {
    // `é` takes two bytes.
    let layout = layout_in(bars("aé "), &in_bars("aé aa\n").wrap(24.0));
    let places = [(0, 0), (1, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (0, 2), (0, 2)];
    for (offset, (column, row)) in places.into_iter().enumerate() {
        assert_eq!(
            layout.caret(offset),
            Rect::new(8.0 * column as f32, 8.0 * row as f32, 0.0, 8.0)
        );
        assert_eq!(layout.line_at(offset), row);
    }
    let bytes: Vec<_> = layout.lines().iter().map(|line| line.bytes.clone()).collect();
    assert_eq!(bytes, [0..4, 4..6, 7..7]);
}

#[test]
fn a_caret_follows_the_alignment_and_trailing_spaces() {
    let layout = layout_in(bars("a "), &in_bars("aa  ").align(Align::Center));
    assert_eq!(layout.bounds(), Rect::new(-8.0, -4.0, 16.0, 8.0));
    assert_eq!(layout.caret(4), Rect::new(24.0, -4.0, 0.0, 8.0));
}

#[test]
fn an_empty_text_has_a_caret() {
    let layout = layout_in(bars("a"), &in_bars(""));
    assert_eq!(layout.caret(0), Rect::new(0.0, 0.0, 0.0, 8.0));
    assert_eq!(
        [layout.offset_at(Vec2::ONE), layout.next_offset(0), layout.previous_offset(0)],
        [0; 3]
    );
}

#[test]
fn a_click_goes_to_the_nearest_gap_on_the_nearest_line() {
    let layout = layout_in(bars("a "), &in_bars("aa aaa").wrap(24.0));
    let clicks = [(-50.0, -50.0), (3.9, 4.0), (4.1, 4.0), (1e30, 4.0), (13.0, 9.0), (99.0, 1e30)];
    assert_eq!(clicks.map(|(x, y)| layout.offset_at(vec2(x, y))), [0, 0, 1, 2, 5, 6]);
}

#[test]
fn a_click_on_a_caret_gives_its_offset() {
    let text = Text::new("AVATAR, Tomé  and\n\nWally's wavy ").span(Span::new("VAT").size(31.0));
    let layout = text.clone().size(17.3).wrap(90.0).layout(&Assets::new());
    for (offset, _) in text.whole_string().char_indices() {
        assert_eq!(layout.offset_at(layout.caret(offset).center()), offset);
    }
}

#[test]
fn a_caret_steps_over_whole_letters() {
    let layout = Text::new("e\u{301}\r\n🇳🇿").layout(&Assets::new());
    assert_eq!([0, 3, 5, 13].map(|offset| layout.next_offset(offset)), [3, 5, 13, 13]);
    assert_eq!([0, 3, 5, 13, 99].map(|offset| layout.previous_offset(offset)), [0, 0, 3, 5, 5]);
}

#[test]
fn a_selection_has_a_rectangle_on_each_line() {
    let layout = layout_in(bars("a"), &in_bars("aaa\naaa\naaa"));
    assert_eq!(
        layout.selection(1..5),
        [Rect::new(8.0, 0.0, 16.0, 8.0), Rect::new(0.0, 8.0, 8.0, 8.0)]
    );
    assert_eq!(layout.selection(2..2), []);
}

#[test]
fn any_string_is_laid_out_with_all_of_its_bytes() {
    let alphabet: Vec<char> =
        "aV \t\r\n\0\u{1c}\u{ad}\u{a0}\u{301}\u{200b}\u{200d}\u{202e}\u{2067}\u{2028}\u{fffc}\u{600}(1אبلا\u{64e}कि्你🇳"
            .chars()
            .collect();
    let (mut random, assets) = (Random::new(3), Assets::new());
    let mut string = || -> String {
        (0..random.range(0..12)).map(|_| alphabet[random.range(0..alphabet.len())]).collect()
    };
    for wrap in [0.0, 15.0, 40.0, f32::NAN].repeat(100) {
        let text = Text::new(string()).span(Span::icon("")).span(string()).wrap(wrap);
        let (layout, whole) = (text.layout(&assets), text.whole_string());
        let mut offset = 0;
        for _ in 0..text.letter_count() {
            let caret = layout.caret(offset);
            assert!(
                caret.x.is_finite() && whole.is_char_boundary(layout.offset_at(caret.center()))
            );
            offset = layout.next_offset(offset);
        }
        assert_eq!(offset, whole.len(), "{whole:?}");
    }
}
