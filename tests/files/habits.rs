//! What is written as in Rust, JSON or another language is refused with what to write here.

use crate::support::*;

components! {
    struct Speed(f32);
    struct Stats { speed: Speed, luck: Option<u8> }
}

fn load(fields: &str) -> Result<Loaded, LoadError> {
    world_of::<(Speed, Stats)>().load(&format!("(entities: [({fields})])"))
}

#[test]
fn a_component_written_as_in_rust_gets_a_spelling_that_loads() {
    for (wrong, right) in [
        ("Player", "Player: ()"),
        ("Player, Mood: Eager", "Player: ()"),
        ("Speed: Speed(2.0)", "Speed: 2.0"),
        ("Speed(2.0)", "Speed: 2.0"),
        (r#"Name: Name("a, b")"#, r#"Name: "a, b""#),
        ("Mood: Mood(Eager)", "Mood: Eager"),
        ("Position: Position(1, 2, 3)", "Position: (1, 2, 3)"),
        ("Position: Position((1, 2, 3))", "Position: (1, 2, 3)"),
        ("Position: vec3(1, 2, 3)", "Position: (1, 2, 3)"),
        ("Health(now: 1, max: 2)", "Health: (now: 1, max: 2)"),
    ] {
        assert_mentions(load(wrong).unwrap_err(), &[&format!("write `{right}`")]);
        load(right).unwrap();
    }
}

#[test]
fn a_foreign_value_gets_one_piece_of_advice() {
    for (wrong, advice) in [
        ("Stats: (speed: Speed(2.0))", "write `2.0`, without `Speed`"),
        ("Stats: (speed: 1, luck: null)", "`None`"),
        ("Health { now: 1, max: 2 }", "`Health: (..)`"),
        ("Health: Health { now: 1, max: 2 }", "round brackets"),
        (r#"Health: {"now": 1, "max": 2}"#, "round brackets"),
        ("Health: (1, 2)", "give each field its name"),
        ("Health: (now = 1, max = 2)", "`:` in place of `=`"),
        ("Speed = 2", "`:` in place of `=`"),
        ("Health: (now: 1, max: i32::MAX)", "constants"),
        ("Mood: Mood::Eager", "without its enum"),
        ("Mood: Fleing(speed: 1)", "did you mean `Fleeing`"),
        (r#"Mood: "Eager""#, "without quotes"),
        ("Position: Vec3::new(1, 2, 3)", "`(1, 2, 3)`"),
        ("Position: (x: 1, y: 2, z: 3)", "without names"),
        ("Position: (1, 2, 3, 4)", "too many"),
        ("Speed: 2,5", "with a point"),
        ("Speed: 2.0f", "nothing after it"),
        (r#"Speed: "2""#, "without quotes"),
        ("Speed: (2)", "without brackets"),
        ("Speed: 60 * 2", "write the result"),
        ("Speed: 2; Player: ()", "with `,`"),
        ("Name: 'Bob'", "double quotes"),
        ("Rival: bob", "double quotes"),
        (r#"Name: "C:\games""#, "backslash"),
        ("Player: true", "`()`"),
        ("Player: {}", "`()`"),
        (r#"children: ["cap"]"#, "`parent`"),
        ("components: [Player]", "as a key"),
    ] {
        let problem = load(wrong).unwrap_err().problem;
        assert_eq!(problem.matches("; ").count(), 1, "{problem}");
        assert_mentions(problem, &[advice]);
    }
}

#[test]
fn a_foreign_file_is_told_what_a_level_looks_like() {
    assert_refused(r#"§{"entities": []}"#, &["not JSON"]);
    assert_refused("§entities: []", &["`(entities: [("]);
    assert_refused("§saves/1.ron", &["`load_file`"]);
    assert_refused("(entities: [(), §# fast\n])", &["`//`"]);
    assert_refused("(entities: [\n§<<<<<<< HEAD\n])", &["merge conflict"]);
}
