//! Where errors point, what they say, and that they change nothing.

use crate::support::*;

#[test]
fn a_misspelling_gets_its_place_and_the_nearest_name() {
    for (right, wrong, nearest) in [
        ("Acceleration", "§Aceleration", "Acceleration"),
        ("Velocity: (0, 0, 10)", "§Velocty: (0, 0, 10)", "Velocity"),
        ("now: 3", "§nwo: 3", "now"),
        ("max: 5", "\n§mxa: 5", "max"),
        ("Eager", "§Eagre", "Eager"),
        ("Wind", "§Wnid", "Wind"),
        ("entities", "§entites", "entities"),
        ("active", "§activ", "active"),
        (r#"prefab: "sprinter""#, r#"prefab: §"sprnter""#, "sprinter"),
        (r#"Rival: "bob""#, r#"Rival: §"bbo""#, "bob"),
        (r#"parent: "bob""#, r#"parent: §"bobb""#, "bob"),
    ] {
        assert_refused(&RACE.replace(right, wrong), &[&format!("did you mean `{nearest}`?")]);
    }
}

#[test]
fn broken_syntax_gets_its_place_and_cause() {
    assert_refused("(entities: [(Player: () §Mood: Eager)])", &["`,`"]);
    assert_refused("(entities: [(Name: §\"cap)])", &["never closed"]);
    assert_refused("(entities: [(Player: ())\n§", &["`]`", "1:12"]);
    assert_refused("(entities: [(Position: (1, 2, 3§])])", &["`)`"]);
    assert_refused("() §/* soon", &["*/"]);
    assert_refused("() §()", &["the end"]);
}

#[test]
fn a_bad_value_names_its_component() {
    assert_refused("(entities: [(Health: (now: 1§.5, max: 2))])", &["Health", "whole number"]);
    assert_refused("(entities: [(Health: (now: §9999999999, max: 2))])", &["Health"]);
    assert_refused("(entities: [(Health: (now: 1§))])", &["Health", "`max`"]);
    assert_refused("(entities: [(Name: §5)])", &["Name", "string"]);
}

#[test]
fn a_type_in_the_wrong_section_is_sent_to_the_right_one() {
    assert_refused("(entities: [(§Wind: (0, 0, 0))])", &["`resources`"]);
    assert_refused("(resources: (§Player: ()))", &["an entity"]);
}

#[test]
fn columns_count_characters() {
    assert_refused("(entities: [(Name: \"é日本\", Health: (/* é */ now: §x))])", &["Health"]);
}

#[test]
fn the_last_line_of_a_long_file_is_counted_truly() {
    let lines = "(Position: (1, 2, 3)),\n".repeat(49_998);
    assert_refused(&format!("(entities: [\n{lines}(Position: (1, §x, 3))])"), &["50000:16: "]);
}

#[test]
fn a_thing_given_twice_names_both_places() {
    assert_refused("(entities: [(id: \"a\"),\n(id: §\"a\")])", &["`a`", "1:18"]);
    assert_refused("(entities: [(Player: (),\n§Player: ())])", &["`Player`", "1:14"]);
    assert_refused("(prefabs: {\"a\": (),\n§\"a\": ()})", &["1:12"]);
    assert_refused("(resources: (Wind: (0, 0, 0),\n§Wind: (0, 0, 0)))", &["1:14"]);
    assert_refused("(entities: [],\n§entities: [])", &["1:2"]);
}

#[test]
fn a_cycle_names_its_places() {
    assert_refused(
        "(prefabs: {§\"a\": (prefab: \"b\"),\n\"b\": (prefab: \"a\")})",
        &["cycle", "2:1"],
    );
    assert_refused(
        "(entities: [(id: \"a\", parent: §\"b\"),\n(id: \"b\", parent: \"a\")])",
        &["cycle", "2:19"],
    );
    assert_refused("(entities: [(id: \"a\", parent: §\"a\")])", &["cycle"]);
}

#[test]
fn a_newer_format_is_refused_with_its_number_whatever_else_is_new() {
    assert_refused("(weather: Rain, format: §27)", &["format 27"]);
    assert_refused("(entities: [(Unheard: ())], format: §2)", &["format 2"]);
}

#[test]
fn an_error_in_a_file_starts_with_its_path() {
    let folder = Folder::new();
    let path = folder.write("3.ron", "(entities: [\n  (Nmae: \"\")])");
    let error = world().load_file(&path).unwrap_err().to_string();
    assert!(error.starts_with(&format!("{}:2:4: ", path.display())), "{error}");
}

#[test]
fn a_failed_load_changes_nothing_not_even_the_next_ids() {
    let [mut tried, mut untouched] = [(); 2].map(|()| {
        let (mut world, all) = loaded::<()>(&level(&["a", "b"]));
        world.despawn(all[0]);
        world.insert_resource(Wind(Vec3::Y));
        world
    });
    tried.load(&RACE.replace("\"cap\"", "7")).unwrap_err();
    assert_eq!(tried.save(), untouched.save());
    assert!(!tried.has_prefab("runner"));
    assert_eq!(tried.spawn_batch([(); 5]), untouched.spawn_batch([(); 5]));
}

#[test]
fn a_file_cut_short_anywhere_is_an_error() {
    for len in 1..RACE.len() {
        assert!(world().load(&RACE[..len]).unwrap_err().position.is_some());
    }
}

#[test]
fn checking_a_folder_counts_its_levels_and_loads_none() {
    let (folder, world) = (Folder::new(), world());
    for (file, text) in [("1.ron", RACE), ("cave/2.RON", ""), (".1.ron", "?"), ("notes.txt", "?")] {
        folder.write(file, text);
    }
    assert_eq!((world.check_levels(&folder.0), world.len()), (Ok(2), 0));
}

#[test]
fn checking_a_folder_reports_every_error_in_order() {
    let folder = Folder::new();
    let second = folder.write("b.ron", "[");
    let first = folder.write("a.ron", "(entities: [\n(Nmae: \"\"),\n(),\n(Name: 5)])");
    let errors = world().check_levels(&folder.0).unwrap_err().errors.into_iter();
    let places: Vec<_> =
        errors.map(|error| (error.file.unwrap(), error.position.unwrap())).collect();
    assert_eq!(places, [(first.clone(), (2, 2)), (first, (4, 8)), (second, (1, 1))]);
}

#[test]
fn checking_a_folder_without_levels_is_an_error() {
    let folder = Folder::new();
    assert_mentions(world().check_levels(&folder.0).unwrap_err(), &["no `.ron` file"]);
    assert_mentions(world().check_levels(folder.0.join("gone")).unwrap_err(), &["gone"]);
}
