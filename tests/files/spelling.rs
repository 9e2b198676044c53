//! A level saved or typed in another ordinary way reads the same, or is refused with the cause.

use crate::support::*;

fn race() -> String {
    RACE.replace("bob", "Zoé").replace("cap", "béret\nbleu")
}

fn read(bytes: impl AsRef<[u8]>) -> Result<String, LoadError> {
    let (folder, mut world) = (Folder::new(), world());
    world.load_file(folder.write("forêt.ron", bytes))?;
    Ok(world.save().unwrap())
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn harmless_differences_read_like_the_clean_file() {
    let (race, clean) = (race(), read(race()).unwrap());
    for text in [
        format!("\u{feff}{race}"),
        format!("#![enable(implicit_some)]\n{race}\n\n"),
        race.replace('\n', "\r\n"),
        race.replace(",\n", ", // it's \"so)\n").replace('\n', "\r"),
        race.replace(": ", " /* ) /* \" */ */ :\t"),
        race.replace("0)", "0.0 , )").replace("3)", "3,)"),
        race.replace("Zoé", "Zoe\u{301}"),
        race.replace("\"Zoé\"", "r#\"Zoé\"#"),
    ] {
        assert_eq!(read(&text).unwrap(), clean, "{text}");
    }
}

#[test]
fn utf_16_with_a_mark_reads_like_utf_8() {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(
            read(utf16(&format!("\u{feff}{}", race()), bytes)).unwrap(),
            read(race()).unwrap()
        );
    }
}

#[test]
fn other_encodings_are_refused_by_name() {
    assert_mentions(
        read(b"(entities: [\n(Name: \"caf\xe9\")])").unwrap_err(),
        &[":2:12: ", "UTF-8"],
    );
    assert_mentions(read(utf16(RACE, u16::to_le_bytes)).unwrap_err(), &["UTF-8"]);
}

#[test]
fn every_kind_of_line_end_counts_as_one() {
    for end in ["\n", "\r\n", "\r"] {
        let error = world().load(&["(", "entities: [", " (Nmae: 1)])"].join(end)).unwrap_err();
        assert_eq!(error.position, Some((3, 3)));
    }
}

#[test]
fn a_word_processors_characters_are_named() {
    assert_refused("(entities:§\u{a0}[])", &["U+00A0"]);
    assert_refused("(entities: [(Position: (1,§\u{a0}2, 3))])", &["U+00A0"]);
    assert_refused("(entities: [(Position: (§\u{2212}1, 2, 3))])", &["U+2212"]);
    assert_refused("(entities: [(Name: §“cap”)])", &["curly quote"]);
}

#[test]
fn ids_that_only_look_alike_are_told_apart() {
    assert_refused("(entities: [(id: \"Zoé\", Rival: §\"Zoe\u{301}\")])", &["accent", "U+0301"]);
    assert_refused("(entities: [(id: \"e\u{301}te\u{301}\"), (parent: §\"été\")])", &["accent"]);
    assert_refused("(prefabs: {\"a b\": ()}, entities: [(prefab: §\"a\u{a0}b\")])", &["U+00A0"]);
}

#[test]
fn an_invisible_character_in_a_name_is_pointed_out() {
    for (hidden, code) in [('\u{ad}', "U+00AD"), ('\u{200b}', "U+200B"), ('\u{202a}', "U+202A")] {
        let hint = runaway::did_you_mean(&format!("bo{hidden}b"), ["bob"]).unwrap();
        assert_mentions(hint, &["invisible", code]);
    }
    assert_eq!(runaway::did_you_mean("bób", ["bob"]).unwrap(), "did you mean `bob`?");
}

#[test]
fn the_wrong_letter_case_is_refused_with_the_right_one() {
    for (right, wrong, fix) in [
        ("entities", "§ENTITIES", "`entities`"),
        ("parent", "§Parent", "`parent`"),
        ("Player", "§player", "`Player`"),
        ("Eager", "§eager", "`Eager`"),
        ("now: 3", "§Now: 3", "`now`"),
        ("Rival: \"bob\"", "Rival: §\"BOB\"", "`bob`"),
        ("false", "§False", "`false`"),
        ("Player: ()", "Timer: (repeats: §True)", "`true`"),
    ] {
        assert_refused(&RACE.replace(right, wrong), &[fix]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_path_that_is_nearly_right_names_the_right_one() {
    let folder = Folder::new();
    folder.write("levels/forêt.ron", "");
    for (path, fix) in [
        ("levels/Forêt.RON", "`forêt.ron`"),
        ("Levels/forêt.ron", "`levels`"),
        ("levels/fore\u{302}t.ron", "accent"),
    ] {
        assert_mentions(world().load_file(folder.0.join(path)).unwrap_err(), &[fix]);
    }
}
