//! Text: its size, alignment, wrapping and fonts.

use crate::stage::*;

/// From the tables of DejaVu Sans, in ems.
const DIGIT: f32 = 1303.0 / 2048.0;
const SPACE: f32 = 651.0 / 2048.0;
const LINE: f32 = (1901.0 + 483.0) / 2048.0;

fn measure(text: Text) -> Vec2 {
    text.measure(&Assets::new())
}

/// How many letters each line has, for letters of one height.
fn line_lengths(text: Text) -> Vec<usize> {
    let quads = quads_of(text);
    quads.chunk_by(|a, b| (a.bounds().y - b.bounds().y).abs() < 2.0).map(<[_]>::len).collect()
}

/// The built-in font with half as many units in an em, which doubles its letters.
fn large_font() -> Vec<u8> {
    let mut font = FONT.to_vec();
    let record = font.windows(4).position(|tag| tag == b"head").unwrap();
    let table = u32::from_be_bytes(font[record + 8..][..4].try_into().unwrap()) as usize;
    font[table + 18..][..2].copy_from_slice(&1024u16.to_be_bytes());
    font
}

#[test]
fn each_letter_is_one_quad_of_the_texts_colour() {
    let quads = quads_of(Text::new("a b\tc\r\nd").color(Color::RED));
    assert_eq!(quads.iter().map(|quad| quad.color).collect::<Vec<_>>(), [[255, 0, 0, 255]; 4]);
}

#[test]
fn text_measures_what_its_font_says() {
    let size = measure(Text::new("00 0\n0").size(40.0));
    assert_near(size, 40.0 * (3.0 * DIGIT + SPACE), 40.0 * 2.0 * LINE);
}

#[test]
fn line_spacing_multiplies_the_distance_between_lines() {
    let quads = quads_of(Text::new("0\n0").size(40.0).line_spacing(2.0));
    assert_within(quads[1].bounds().y - quads[0].bounds().y, 2.0 * 40.0 * LINE, 1.0);
}

#[test]
fn an_accent_adds_to_its_letter() {
    let drawn = |letter: char| only(quads_of(Text::new(letter).size(40.0))).bounds();
    for (plain, accented) in
        [('e', 'é'), ('U', 'Ü'), ('n', 'ñ'), ('z', 'ž'), ('α', 'ά'), ('и', 'й')]
    {
        let (plain_box, accented_box) = (drawn(plain), drawn(accented));
        assert!(accented_box.y < plain_box.y - 4.0, "{accented} is no taller than {plain}");
        assert_eq!(accented_box.max(), plain_box.max(), "{accented} is not built on {plain}");
    }
}

#[test]
fn a_letter_that_no_font_has_still_shows() {
    assert_eq!(quads_of(Text::new("\u{10fffd}")).len(), 1);
}

#[test]
fn alignment_puts_its_point_of_the_block_at_the_position() {
    use Align::*;
    let text = |align| bounds(&quads_of(Text::new("0000").size(40.0).align(align))).min();
    let rows = [[TopLeft, Top, TopRight], [Left, Center, Right], [BottomLeft, Bottom, BottomRight]];
    for (row, down) in rows.into_iter().zip([0.0, 0.5, 1.0]) {
        for (align, across) in row.into_iter().zip([0.0, 0.5, 1.0]) {
            let expected = text(TopLeft) - 40.0 * vec2(4.0 * DIGIT * across, LINE * down);
            assert!(text(align).abs_diff_eq(expected, 1.0), "{align:?} is at {}", text(align));
        }
    }
}

#[test]
fn text_is_centred_by_default() {
    let center = bounds(&quads_of(Text::new("0000").size(40.0))).center();
    assert!(center.abs_diff_eq(vec2(400.0, 300.0), 2.0), "{center}");
}

#[test]
fn lines_line_up_on_the_side_of_the_alignment() {
    let quads = quads_of(Text::new("000\n0").align(Align::Right));
    assert_eq!(quads[3].bounds().x, quads[2].bounds().x);
}

#[test]
fn wrapping_breaks_at_the_last_space_that_fits() {
    let needed = 20.0 * (5.0 * DIGIT + SPACE);
    let lines = |width| line_lengths(Text::new("00 000 0000").wrap(width));
    assert_eq!(lines(needed + 0.1), [5, 4]);
    assert_eq!(lines(needed - 0.1), [2, 3, 4]);
}

#[test]
fn a_word_wider_than_the_wrap_is_cut() {
    assert_eq!(line_lengths(Text::new("0 0000000").wrap(20.0 * 3.1 * DIGIT)), [1, 3, 3, 1]);
    assert_eq!(line_lengths(Text::new("000").wrap(0.0)), [1, 1, 1]);
}

#[test]
fn a_no_break_space_keeps_its_words_together() {
    assert_eq!(line_lengths(Text::new("00 0\u{a0}00").wrap(20.0 * 4.6 * DIGIT)), [2, 3]);
}

#[test]
fn a_change_of_text_shows_in_the_same_frame() {
    #[update]
    fn type_on(text: &mut Text) {
        text.string.push('x');
    }
    let mut game = game_with(systems![type_on]);
    game.spawn((Transform::at(400.0, 300.0), Text::new("")));
    assert_eq!([game.quads().len(), game.quads().len()], [1, 2]);
}

#[test]
fn text_is_drawn_in_the_font_of_its_file() {
    let mut game = game_in(&folder("font", &[("large.ttf", &large_font())]));
    game.spawn((Transform::at(400.0, 300.0), Text::new("Hé").size(20.0).font("large.ttf")));
    assert_eq!(bounds(&game.quads()), bounds(&quads_of(Text::new("Hé").size(40.0))));
}

#[test]
fn a_replaced_font_leaves_no_old_letters() {
    let mut game = empty_game();
    let font = game.assets().insert("title", Font::decode(FONT).unwrap());
    game.spawn((Transform::at(400.0, 300.0), Text::new("H").size(20.0).font(font)));
    game.draw();
    game.assets().insert(font, Font::decode(&large_font()).unwrap());
    assert_eq!(bounds(&game.quads()), bounds(&quads_of(Text::new("H").size(40.0))));
}

#[test]
fn a_broken_font_is_an_error_and_the_built_in_one_stands_in() {
    let mut game = game_in(&folder("broken-font", &[("cut.ttf", &FONT[..100])]));
    game.spawn((Transform::at(400.0, 300.0), Text::new("Hi").font("cut.ttf")));
    assert_eq!(bounds(&game.quads()), bounds(&quads_of(Text::new("Hi"))));
    assert_mentions(&only(game.assets().errors()).to_string(), &["cut.ttf", "TTF"]);
}

#[test]
fn letters_have_a_texel_for_each_pixel_of_the_display() {
    let mut game = game(|world| _ = world.spawn((Transform::at(400.0, 300.0), Text::new("H"))));
    let letter = only(game.resize(1600, 1200, 2.0).quads());
    assert_eq!(letter.texels.unwrap().as_vec2(), letter.bounds().size() * 2.0);
}

#[test]
fn text_of_no_real_size_draws_nothing() {
    for size in [0.0, -5.0, f32::NAN, f32::INFINITY] {
        assert_eq!(quads_of(Text::new("a").size(size)), [], "at {size}");
    }
}

#[test]
fn a_shadow_lies_behind_all_letters_and_fades_with_them() {
    let quads = quads_of(Text::new("ab").color(Color::RED.with_alpha(0.2)).shadow(Color::BLUE));
    let (red, blue) = ([255, 0, 0, 51], [0, 0, 255, 51]);
    assert_eq!(quads.iter().map(|quad| quad.color).collect::<Vec<_>>(), [blue, blue, red, red]);
}

#[test]
fn a_shadow_is_offset_by_a_sixteenth_of_the_size() {
    let quads = quads_of(Text::new("a").size(48.0).shadow(Color::BLUE));
    assert_near(quads[0].bounds().min() - quads[1].bounds().min(), 3.0, 3.0);
}

#[test]
fn what_unicode_calls_ignorable_is_not_drawn_or_measured() {
    let plain = Text::new("AVen");
    // These are the ends of the property's ranges, from DerivedCoreProperties.txt.
    let ignorable = "\u{ad}\u{34f}\u{61c}\u{115f}\u{1160}\u{17b4}\u{17b5}\u{180b}\u{180f}\u{200b}\u{200f}\
        \u{202a}\u{202e}\u{2060}\u{206f}\u{3164}\u{fe00}\u{fe0f}\u{feff}\u{ffa0}\u{fff0}\u{fff8}\
        \u{1bca0}\u{1bca3}\u{1d173}\u{1d17a}\u{e0000}\u{e0fff}";
    for character in ignorable.chars() {
        let text = Text::new(format!("A{character}Ven"));
        assert_eq!(measure(text.clone()), measure(plain.clone()), "{character:?}");
        assert_eq!(quads_of(text).len(), 4, "{character:?}");
    }
    assert_eq!(quads_of(Text::new("\u{ac}\u{ae}\u{2010}\u{2070}")).len(), 4);
}
