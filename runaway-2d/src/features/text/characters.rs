//! What layout needs to know of single characters.

/// Stands for an icon among the characters of a text.
pub(super) const ICON: &str = "\u{fffc}";

pub(super) const SOFT_HYPHEN: &str = "\u{ad}";

/// Unicode also counts a lone carriage return. That is more often left over from splitting a file
/// with Windows' line ends, so here it is only invisible.
pub(super) fn ends_line(character: char) -> bool {
    matches!(character, '\n' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

pub(super) fn is_no_break_space(character: char) -> bool {
    matches!(character, '\u{a0}' | '\u{202f}')
}

pub(super) fn is_invisible(character: char) -> bool {
    (character.is_control() && character != '\t') || is_default_ignorable(character)
}

/// The characters of a letter that a font must have. All white space is drawn as a plain space.
pub(super) fn shown_characters(letter: &str) -> impl Iterator<Item = char> {
    letter.chars().filter(|&character| !is_invisible(character)).map(as_shown)
}

pub(super) fn as_shown(character: char) -> char {
    if character.is_whitespace() { ' ' } else { character }
}

/// How many times the width of its glyph a character takes.
pub(super) fn width_factor(character: char) -> f32 {
    if character == '\t' { 4.0 } else { 1.0 }
}

/// Whether it is in one of the blocks of the scripts that run from right to left, or whose letters
/// join, stack or change places.
pub(super) fn needs_shaping(character: char) -> bool {
    let is_in_a_block = matches!(
        character,
        '\u{590}'..='\u{109f}' // Hebrew and Arabic, the scripts of India, and on to Myanmar
            | '\u{1700}'..='\u{1c4f}' // Tagalog to Lepcha, with Khmer and Mongolian
            | '\u{a800}'..='\u{aaff}' // Syloti Nagri to Meetei Mayek, with Javanese
            | '\u{fb1d}'..='\u{fdff}' // presentation forms of Hebrew and Arabic
            | '\u{fe70}'..='\u{fefc}'
            | '\u{10800}'..='\u{11fff}' // rarer scripts of both kinds
            | '\u{1e800}'..='\u{1efff}'
    );
    is_in_a_block && !is_default_ignorable(character)
}

/// Unicode's property `Default_Ignorable_Code_Point`. Its ranges already reserve room for characters
/// to come, and ICU would bring a game over a dozen more crates for it.
fn is_default_ignorable(character: char) -> bool {
    matches!(
        character,
        '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{115f}'..='\u{1160}'
            | '\u{17b4}'..='\u{17b5}'
            | '\u{180b}'..='\u{180f}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{3164}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{ffa0}'
            | '\u{fff0}'..='\u{fff8}'
            | '\u{1bca0}'..='\u{1bca3}'
            | '\u{1d173}'..='\u{1d17a}'
            | '\u{e0000}'..='\u{e0fff}'
    )
}
