//! Serde values in `Storage`: they read back, and what cannot be read is never lost.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;
use std::fs;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::sheets::assert_logs_once;
use crate::stage::*;

#[derive(Clone, PartialEq, Debug, Default, Serialize, Deserialize)]
struct Settings {
    volume: f32,
    name: String,
    #[serde(default)]
    keys: BTreeMap<String, Option<u8>>,
}

fn settings() -> Settings {
    Settings { volume: 0.5, name: "Zoé".into(), keys: BTreeMap::new() }
}

fn both(name: &str) -> [Storage; 2] {
    [Storage::in_memory(), Storage::in_folder(folder(name, &[]).join("not/made/yet"))]
}

#[track_caller]
fn assert_reads_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    for storage in both("values-back") {
        assert_eq!(storage.read_value::<T>("value").unwrap(), None);
        storage.write_value("value", &value).unwrap();
        assert_eq!(storage.read_value::<T>("value").unwrap().as_ref(), Some(&value));
    }
}

#[test]
fn any_kind_of_value_reads_back() {
    #[derive(PartialEq, Debug, Serialize, Deserialize)]
    enum Mode {
        None,
        Easy(u8),
        Custom { lives: i8 },
    }
    #[derive(PartialEq, Debug, Serialize, Deserialize)]
    struct Score(u128);

    assert_reads_back(Settings {
        keys: [("a".into(), None), ("b".into(), Some(1))].into(),
        ..settings()
    });
    for text in ["", "\u{feff}a\r\n\r\0", "\") // /* '", "#![enable(x)]"] {
        assert_reads_back(text.to_owned());
    }
    for letter in ['\r', '\n', '\'', '"', '\u{feff}'] {
        assert_reads_back(letter);
    }
    assert_reads_back(());
    assert_reads_back(i64::MIN);
    assert_reads_back(f64::NEG_INFINITY);
    assert_reads_back(Score(u128::MAX));
    assert_reads_back(None::<u8>);
    assert_reads_back(Some(None::<u8>));
    assert_reads_back(Some(Mode::None));
    assert_reads_back(Mode::Custom { lives: -1 });
    assert_reads_back(vec![Mode::Easy(1), Mode::None]);
    assert_reads_back(HashMap::from([((1, true), vec2(0.1, 2.0))]));
    assert_reads_back((Color::RED, Handle::<Image>::new("a.png")));
}

#[test]
fn each_field_is_written_on_a_line_of_its_own() {
    let storage = Storage::in_memory();
    storage
        .write_value("s", &Settings { keys: [("a".into(), Some(1))].into(), ..settings() })
        .unwrap();
    let expected = "(\n    volume: 0.5,\n    name: \"Zoé\",\n    keys: {\"a\": 1},\n)\n";
    assert_eq!(storage.read("s").unwrap().unwrap(), expected);
}

#[test]
fn a_value_that_would_not_read_back_is_refused_and_the_old_text_stays() {
    #[derive(Serialize, Deserialize)]
    #[serde(try_from = "f32")]
    struct Volume(f32);

    impl TryFrom<f32> for Volume {
        type Error = &'static str;

        fn try_from(volume: f32) -> Result<Volume, &'static str> {
            if volume <= 1.0 { Ok(Volume(volume)) } else { Err("too loud") }
        }
    }

    #[derive(Serialize, Deserialize)]
    #[serde(untagged)]
    enum Twins {
        First(u8),
        Second(u16),
    }
    #[derive(Serialize, Deserialize)]
    struct Tree(Vec<Tree>);
    let tree = |depth| (1..depth).fold(Tree(vec![]), |inner, _| Tree(vec![inner]));

    let storage = Storage::in_memory();
    storage.write("a", "old").unwrap();
    for (result, words) in [
        (storage.write_value("a", &Volume(1.5)), ["`Volume`", "too loud"]),
        (storage.write_value("a", &Twins::Second(1)), ["`Twins`", "another value"]),
        (storage.write_value("a", &World::new().spawn(())), ["`a`", "outside its world"]),
        (storage.write_value("a", &tree(65)), ["`Tree`", "64 deep"]),
        (storage.write_value("A", &1), ["`A`", "cannot be a key"]),
    ] {
        assert_mentions(&result.unwrap_err().to_string(), &words);
    }
    assert_eq!(storage.read("a").unwrap().unwrap(), "old");
    assert!(!storage.contains("a.backup-1"));
    storage.write_value("tree", &tree(64)).unwrap();
    assert!(storage.read_value::<Tree>("tree").is_ok());
}

#[test]
fn a_file_as_an_editor_saves_it_reads_like_the_clean_one_and_needs_no_backup() {
    let text =
        "\u{feff}// Mine\r\nSettings(\r\n\tname: \"Zoé\", /* ! */\r\n\tvolume: .5\r\n)\r\n\r\n";
    let utf_16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(_, &[u8]); 2] = [("utf-8", text.as_bytes()), ("utf-16", &utf_16)];
    let storage = Storage::in_folder(folder("values-edited", &files));
    for (key, _) in files {
        assert_eq!(storage.read_value(key).unwrap(), Some(settings()));
        storage.write_value(key, &settings()).unwrap();
        assert!(!storage.contains(&format!("{key}.backup-1")));
    }
}

#[test]
fn a_damaged_or_outdated_file_is_named_with_its_cause_and_outlives_the_next_write() {
    let deep = "[".repeat(200_000);
    let cases: [(&[u8], &[&str]); 10] = [
        (b"", &["no value"]),
        (b"\0\0\0\0", &["not UTF-8"]),
        (b"(name: \"Zo\xe9\")", &["1:11", "not UTF-8"]),
        (b"(\r\nvolume: 0.5,\r\nna", &["3:3", "to close the `(` at 1:1"]),
        (b"(volume: 1, name: \"\") x", &["1:23", "the end of the text"]),
        (b"(\nvolum: 0.5, name: \"\")", &["2:1", "did you mean `volume`"]),
        (b"(volume: 0.5)", &["lacks the field `name`", "serde(default)"]),
        (b"(volume: \"1\", name: \"\")", &["`Settings`", "without quotes"]),
        (b"(volume: 1, name: \"\", keys: {\"a\": 1, \"a\": 2})", &["keep or rename one"]),
        (deep.as_bytes(), &["64 deep"]),
    ];
    for (bytes, words) in cases {
        let folder = folder("values-damaged", &[("settings", bytes)]);
        let storage = Storage::in_folder(&folder);
        let error = storage.read_value::<Settings>("settings").unwrap_err().to_string();
        assert_mentions(&error, &[&[&*folder.join("settings").to_string_lossy()], words].concat());
        for _ in 0..2 {
            storage.write_value("settings", &settings()).unwrap();
        }
        assert_eq!(storage.read_value("settings").unwrap(), Some(settings()));
        assert_eq!(fs::read(folder.join("settings.backup-1")).unwrap(), bytes);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}

#[test]
fn the_first_eight_backups_and_the_last_are_kept_even_of_the_longest_key() {
    let key = "k".repeat(64);
    for storage in both("values-backups") {
        for round in 1..=12 {
            storage.write(&key, &round.to_string()).unwrap();
            storage.write_value(&key, &settings()).unwrap();
        }
        let backup = |number| storage.read_value(&format!("{key}.backup-{number}")).unwrap();
        let backups: Vec<u8> = (1..=9).filter_map(backup).collect();
        assert_eq!(backups, [1, 2, 3, 4, 5, 6, 7, 8, 12]);
    }
}

#[test]
fn a_text_that_cannot_be_backed_up_is_not_replaced() {
    let files: [(_, &[u8]); 2] = [("s", b"old"), ("s.backup-1/in-the-way", b"")];
    let storage = Storage::in_folder(folder("values-blocked", &files));
    assert_mentions(&storage.write_value("s", &1).unwrap_err().to_string(), &["backed up"]);
    assert_eq!(storage.read("s").unwrap().unwrap(), "old");
}

#[test]
fn a_backup_is_logged_with_its_key_and_cause() {
    let test = "storage_values::a_backup_is_logged_with_its_key_and_cause";
    assert_logs_once(test, &["`s.backup-1`", "lacks the field"], || {
        let storage = Storage::in_memory();
        storage.write("s", "()").unwrap();
        storage.write_value("s", &settings()).unwrap();
    });
}
