//! Scripts that join, change the order of their letters or run from right to left.

#[cfg(not(feature = "shaping"))]
#[test]
fn text_that_needs_shaping_asks_for_the_feature_once() {
    use crate::stage::*;

    let test = "text_shaping::text_that_needs_shaping_asks_for_the_feature_once";
    crate::sheets::assert_logs_once(test, &["Arabic", "\"shaping\"", "Cargo.toml"], || {
        let mut game = empty_game();
        game.spawn((Transform::at(400.0, 300.0), Text::new("سلام")));
        game.spawn((Transform::at(400.0, 300.0), Text::new("שלום")));
        assert_eq!([(); 3].map(|()| game.quads().len()), [8; 3]);
    });
}

#[cfg(feature = "shaping")]
mod with_the_feature {
    use runaway::text::Span;

    use crate::stage::*;
    use crate::text_fonts::*;

    /// Alef, bet and gimel are 1, 2 and 3.
    fn hebrew() -> Font {
        bars("\u{5d0}\u{5d1}\u{5d2}ab() ")
    }

    const ALEF_BET_GIMEL: &str = "\u{5d0}\u{5d1}\u{5d2}";

    /// Beh is 1 alone, 2 at a word's start, 3 inside it and 4 at its end. Lam and alef make 7.
    fn arabic() -> Font {
        let rules: [Rule; 4] =
            [(b"fina", &[1], 4), (b"init", &[1], 2), (b"medi", &[1], 3), (b"rlig", &[5, 6], 7)];
        bars_with_rules("\u{628}wxy\u{644}\u{627}z ", b"arab", &rules)
    }

    const BEH: &str = "\u{628}";

    #[test]
    fn hebrew_runs_from_right_to_left_and_latin_inside_it_does_not() {
        assert_eq!(drawn_bars(hebrew(), in_bars(ALEF_BET_GIMEL)), ["321"]);
        assert_eq!(drawn_bars(hebrew(), in_bars("\u{5d0}\u{5d1} ab \u{5d2}")), ["3 45 21"]);
        assert_eq!(drawn_bars(hebrew(), in_bars("a \u{5d0}\u{5d1} b")), ["4 21 5"]);
    }

    #[test]
    fn brackets_are_mirrored_from_right_to_left() {
        assert_eq!(drawn_bars(hebrew(), in_bars("\u{5d0}(\u{5d1})")), ["6271"]);
    }

    #[test]
    fn the_first_words_of_hebrew_are_on_the_first_line() {
        let text = in_bars("\u{5d0}\u{5d1} \u{5d2} \u{5d1}\u{5d2}").wrap(32.0);
        assert_eq!(drawn_bars(hebrew(), text), ["3 21", "32"]);
    }

    #[test]
    fn hebrew_is_revealed_from_the_right() {
        assert_eq!(drawn_bars(hebrew(), in_bars(ALEF_BET_GIMEL).reveal(2)), [" 21"]);
    }

    #[test]
    fn an_icon_takes_its_place_from_right_to_left() {
        let text = in_bars("\u{5d0}").span(Span::icon("")).span("\u{5d1}\u{5d2}");
        assert_eq!(drawn_bars(hebrew(), text), ["32 1"]);
    }

    #[test]
    fn a_caret_goes_from_right_to_left() {
        let layout = layout_in(hebrew(), &in_bars(ALEF_BET_GIMEL));
        assert_eq!([0, 2, 4, 6].map(|offset| layout.caret(offset).x), [24.0, 16.0, 8.0, 0.0]);
        assert_eq!([99.0, 17.0, 7.0, -9.0].map(|x| layout.offset_at(vec2(x, 4.0))), [0, 2, 4, 6]);
    }

    #[test]
    fn a_selection_across_directions_is_in_pieces() {
        let layout = layout_in(hebrew(), &in_bars("a\u{5d0}\u{5d1}"));
        let pieces = [Rect::new(0.0, 0.0, 8.0, 8.0), Rect::new(16.0, 0.0, 8.0, 8.0)];
        assert_eq!(layout.selection(0..3), pieces);
    }

    #[test]
    fn arabic_letters_take_the_form_of_their_place_in_the_word() {
        assert_eq!(drawn_bars(arabic(), in_bars(&format!("{BEH}{BEH}{BEH} {BEH}"))), ["1 432"]);
    }

    #[test]
    fn arabic_stays_joined_across_spans_and_while_it_is_revealed() {
        let text =
            in_bars(BEH).span(Span::new(BEH).color(Color::RED)).span(Span::new(BEH).font("b"));
        let (mut game, _) = game_showing(arabic(), text);
        game.assets().insert("b", arabic());
        assert_eq!(read_bars(&mut game), ["432"]);
        assert_eq!(game.quads().iter().map(|it| it.color[1]).collect::<Vec<_>>(), [255, 0, 255]);
        assert_eq!(drawn_bars(arabic(), in_bars(&BEH.repeat(3)).reveal(2)), [" 32"]);
    }

    #[test]
    fn a_ligature_is_never_cut_and_has_a_caret_in_its_middle() {
        let text = in_bars("\u{644}\u{627}").wrap(0.0);
        assert_eq!(drawn_bars(arabic(), text.clone()), ["7"]);
        assert_eq!(layout_in(arabic(), &text).caret(2).x, 4.0);
    }

    #[test]
    fn a_fallback_font_is_shaped() {
        let (mut game, _) = game_showing(bars("a"), in_bars(&BEH.repeat(2)).fallback("arabic"));
        game.assets().insert("arabic", arabic());
        assert_eq!(read_bars(&mut game), ["42"]);
    }

    #[test]
    fn devanagari_forms_conjuncts_and_puts_the_vowel_i_first() {
        // Ka, the virama, ssa, the vowel sign i, and the conjunct kssa.
        let rules: [Rule; 1] = [(b"akhn", &[1, 2, 3], 5)];
        let font = || bars_with_rules("\u{915}\u{94d}\u{937}\u{93f}x", b"dev2", &rules);
        let text = in_bars("\u{915}\u{94d}\u{937}\u{93f}\u{915}\u{93f}");
        assert_eq!(drawn_bars(font(), text.clone()), ["4541"]);
        assert_eq!(drawn_bars(font(), text.clone().reveal(1)), ["45"]);
        assert_eq!(drawn_bars(font(), text.wrap(24.0)), ["45", "41"]);
    }
}
