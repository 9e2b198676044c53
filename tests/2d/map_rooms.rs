//! Worlds of several rooms, loaded whole, alone or around a point.

use crate::map_files::*;

/// The rooms `a`, `b` and `c` lie side by side from (0, -32), and each has an object of its name and `!`.
fn three_rooms(name: &str) -> Headless {
    let entry = |(room, x)| {
        format!(r#"{{"fileName": "{room}.tmx", "x": {x}, "y": -32, "width": 64, "height": 32}}"#)
    };
    let world = format!(
        r#"{{"type": "world", "maps": [{}]}}"#,
        [("a", 0), ("b", 64), ("c", 128)].map(entry).join(",")
    );
    let room = |name| map(&(tiles("Solid", "1,1,1,1", "") + &objects(&object(1, name, "", ""))));
    let files = [
        ("all.world", &*world),
        ("a.tmx", &room("a!")),
        ("b.tmx", &room("b!")),
        ("c.tmx", &room("c!")),
    ];
    game_of(&folder_of(name, &files))
}

fn names(game: &Headless) -> String {
    let rooms = game.world().view::<&MapRoom>().iter().map(|room| room.name.clone());
    let objects = game.world().view::<&MapObject>().iter().map(|object| object.name.clone());
    sorted(rooms.chain(objects)).join(" ")
}

#[test]
fn a_room_lies_at_its_place_whether_it_is_loaded_alone_or_with_the_others() {
    for (path, expected) in [("all.world", "a a! b b! c c!"), ("all.world#b", "b b!")] {
        let mut game = three_rooms("place");
        let loaded = game.world_mut().load_map(path).unwrap();
        assert_eq!(names(&game), expected);
        assert_eq!(position(game.world(), loaded.get("b!")), vec2(104.0, 13.0));
        assert_eq!(position(game.world(), loaded.get("b/Solid")), vec2(64.0, -32.0));
        assert_eq!(floor_at(game.world(), 70.0), Some(-16.0));
        let room = game.world().get::<MapRoom>(loaded.get("b").unwrap()).unwrap();
        assert_eq!(room.bounds, Rect::new(64.0, -32.0, 64.0, 32.0));
        assert_eq!((room.path(), room.neighbors.join(" ")), ("all.world#b".into(), "a c".into()));
    }
}

#[test]
fn an_unknown_room_names_those_that_there_are() {
    let error = three_rooms("unknown").world_mut().load_map("all.world#Attic").unwrap_err();
    assert_mentions(&error.to_string(), &["all.world", "`Attic`", "`a`, `b`, `c`"]);
}

fn go_to(game: &mut Headless, x: f32) -> String {
    game.world_mut().load_rooms_around("all.world", vec2(x, -10.0)).unwrap();
    names(game)
}

#[test]
fn only_the_room_of_a_point_and_its_neighbours_are_kept_also_after_a_save() {
    let mut game = three_rooms("around");
    assert_eq!(go_to(&mut game, 10.0), "a a! b b!");
    let before = game.world().entities();
    go_to(&mut game, 20.0);
    go_to(&mut game, -500.0);
    assert_eq!(game.world().entities(), before);
    let save = game.world().save().unwrap();
    game.world_mut().resume(&save).unwrap();
    assert_eq!(go_to(&mut game, 150.0), "b b! c c!");
    assert_eq!(game.world().len(), before.len());
}

#[test]
fn an_object_with_no_room_travels_and_is_not_spawned_twice() {
    let mut game = three_rooms("travel");
    let hero = game.world_mut().load_map("all.world#a").unwrap().get("a!").unwrap();
    game.world_mut().get_mut::<MapObject>(hero).unwrap().room = None;
    assert_eq!(go_to(&mut game, 150.0), "a! b b! c c!");
    assert_eq!(go_to(&mut game, 10.0), "a a! b b!");
    assert!(game.world().contains(hero));
}

#[test]
fn an_edit_does_not_bring_back_a_room_that_was_left() {
    let mut game = three_rooms("left");
    go_to(&mut game, 10.0);
    go_to(&mut game, 150.0);
    // Reading it again is what an edit leads to.
    game.assets().remove::<MapFile>("all.world");
    let before = game.world().entities();
    reload(&mut game);
    assert_eq!(names(&game), "b b! c c!");
    assert_ne!(game.world().entities(), before);
}
