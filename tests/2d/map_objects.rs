//! How a map's objects become entities: prefabs, properties, looks and colliders.

use std::collections::BTreeMap;

use runaway::ColliderForm;
use runaway::effects::{Opacity, Parallax, Visible};
use serde::{Deserialize, Serialize};

use crate::map_files::*;

#[derive(Component, Clone, PartialEq, Debug, Serialize, Deserialize)]
struct Health {
    now: u32,
    max: u32,
}

#[derive(Component, Clone, PartialEq, Debug, Serialize, Deserialize)]
struct Speed(f32);

#[derive(Component, Clone, Serialize, Deserialize)]
struct Boss;

#[derive(Component, Clone, PartialEq, Debug, Serialize, Deserialize)]
struct Link {
    to: Entity,
    also: Option<Entity>,
}

#[derive(Clone, Default, PartialEq, Debug, Serialize, Deserialize)]
enum Mood {
    #[default]
    Calm,
    Angry,
    Tired(f32),
}

#[derive(Clone, Default, PartialEq, Debug, Serialize, Deserialize)]
struct Range {
    least: i32,
    at_most: i32,
}

#[derive(Component, Clone, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default)]
struct Mind {
    mood: Mood,
    moods: Vec<Mood>,
    word: String,
    home: Vec2,
    aura: Color,
    sight: Range,
    hearing: Option<Range>,
    purse: BTreeMap<String, u32>,
    is_awake: bool,
}

const PREFABS: &str = r#"(prefabs: {
    "goblin": (Health: (now: 5, max: 5), Transform: (scale: (2, 2)),
        Mind: (home: (1, 2), sight: (least: 1, at_most: 9), hearing: (least: 2, at_most: 4), purse: {"gold": 1})),
    "tank": (id: "hull", Link: (to: "turret"), children: [(id: "turret", Link: (to: "hull"), Shape: ())]),
    "coin": (Collider: (form: Circle(3))),
    "cart": (Body: ()),
})"#;

fn try_load(name: &str, things: &str) -> (Headless, runaway::Result<Loaded>) {
    let mut game = game_with_cave(name, &objects(things));
    game.world_mut().register::<(Health, Speed, Boss, Link, Mind)>();
    game.world_mut().load(PREFABS).unwrap();
    let loaded = game.world_mut().load_map("cave.tmx");
    (game, loaded)
}

fn load(name: &str, things: &str) -> (Headless, Loaded) {
    let (game, loaded) = try_load(name, things);
    (game, loaded.unwrap())
}

fn goblin_with(name: &str, properties: &[[&str; 3]]) -> (Headless, Entity) {
    let properties: String =
        properties.iter().map(|[name, kind, value]| property(name, kind, value)).collect();
    let (game, cave) = load(name, &object(1, "Grub", "goblin", &properties));
    assert_eq!(cave.warnings(), [""; 0]);
    (game, cave.get("Grub").unwrap())
}

#[test]
fn an_object_starts_from_its_prefab_at_the_centre_of_its_shape() {
    let (game, grub) =
        goblin_with("prefab", &[["Health.now", "int", "3"], ["taunt", "string", "Boo"]]);
    let world = game.world();
    assert_eq!(world.get(grub), Some(&Transform::at(40.0, 45.0).scaled(2.0)));
    assert_eq!(world.parent(grub), None);
    assert_eq!(world.get(grub), Some(&Health { now: 3, max: 5 }));
    let kept: Vec<_> = world.get::<Properties>(grub).unwrap().iter().collect();
    assert_eq!(kept, [("taunt", &Property::Text("Boo".into()))]);
    let object = world.get::<MapObject>(grub).unwrap();
    assert_eq!((&*object.name, &*object.class, object.size), ("Grub", "goblin", vec2(20.0, 10.0)));
}

#[test]
fn a_property_becomes_whatever_its_field_is() {
    let (game, grub) = goblin_with(
        "types",
        &[
            ["Mind.mood", "string", "Angry"],
            ["Mind.moods", "string", "[Calm, Tired(0.5)]"],
            ["Mind.word", "string", "(&quot;Angry&quot;)"],
            ["Mind.home.y", "float", "7.5"],
            ["Mind.aura", "color", "#00ff0000"],
            ["Mind.sight.least", "float", "3"],
            ["Mind.hearing.at_most", "int", "6"],
            ["Mind.purse.gems", "int", "2"],
            ["Mind.is_awake", "bool", "true"],
            ["Transform.scale.x", "int", "-1"],
        ],
    );
    let expected = Mind {
        mood: Mood::Angry,
        moods: vec![Mood::Calm, Mood::Tired(0.5)],
        word: "(\"Angry\")".into(),
        home: vec2(1.0, 7.5),
        aura: Color::RED.with_alpha(0.0),
        sight: Range { least: 3, at_most: 9 },
        hearing: Some(Range { least: 2, at_most: 6 }),
        purse: [("gems".into(), 2), ("gold".into(), 1)].into(),
        is_awake: true,
    };
    assert_eq!(game.world().get(grub), Some(&expected));
    assert_eq!(game.world().get(grub), Some(&Transform::at(40.0, 45.0).scaled(vec2(-1.0, 2.0))));
}

#[test]
fn an_underscore_stands_for_a_dot() {
    let (game, grub) = goblin_with(
        "underscore",
        &[
            ["Health_now", "int", "1"],
            ["Mind_is_awake", "bool", "true"],
            ["Mind_sight_at_most", "int", "20"],
            ["Mind_home_x", "int", "4"],
        ],
    );
    let mind = game.world().get::<Mind>(grub).unwrap();
    assert_eq!((mind.is_awake, mind.home), (true, vec2(4.0, 2.0)));
    assert_eq!(mind.sight, Range { least: 1, at_most: 20 });
    assert_eq!(game.world().get(grub), Some(&Health { now: 1, max: 5 }));
}

#[test]
fn a_components_own_name_sets_it_whole_or_adds_it_or_takes_it_away() {
    let whole = [["Speed", "float", "2.5"], ["Boss", "bool", "true"], ["Mind", "bool", "false"]];
    let (game, grub) = goblin_with("whole", &whole);
    assert_eq!(game.world().get(grub), Some(&Speed(2.5)));
    assert!(game.world().has::<Boss>(grub) && !game.world().has::<Mind>(grub));
}

#[test]
fn the_field_of_a_newtype_is_number_zero() {
    let (game, grub) = goblin_with("newtype", &[["Speed.0", "int", "4"]]);
    assert_eq!(game.world().get(grub), Some(&Speed(4.0)));
}

#[test]
fn a_class_property_sets_the_fields_that_it_has() {
    let members = property("max", "int", "8");
    let class = format!(
        r#"<property name="Health" type="class"><properties>{members}</properties></property>"#
    );
    let (game, cave) = load("class", &object(1, "Grub", "goblin", &class));
    assert_eq!(game.world().get(cave.get("Grub").unwrap()), Some(&Health { now: 5, max: 8 }));
}

#[test]
fn references_lead_to_entities_and_a_prefabs_own_stay() {
    let forward = property("Link.also", "object", "2") + &property("foe", "object", "2");
    let (game, cave) =
        load("references", &(object(1, "A", "tank", &forward) + &object(2, "B", "tank", "")));
    let [a, turret, b] = ["A", "A/turret", "B"].map(|name| cave.get(name).unwrap());
    assert_eq!(game.world().get(a), Some(&Link { to: turret, also: Some(b) }));
    assert_eq!(game.world().get(turret), Some(&Link { to: a, also: None }));
    assert_eq!(game.world().parent(turret), Some(a));
    assert_eq!(game.world().get::<Properties>(a).unwrap().entity("foe"), Some(b));
}

#[test]
fn hooks_see_whole_objects() {
    #[on_add]
    fn came(health: &Health, object: &MapObject, cause: Cause) {
        note!("{} {} {cause:?}", object.name, health.now);
    }
    let health = property("Health.now", "int", "3") + &property("Health.max", "int", "4");
    let mut game = game_with_cave("hooks", &objects(&object(1, "Grub", "", &health)));
    game.world_mut().register::<Health>();
    game.world_mut().add_system(systems![came]);
    assert_eq!(notes(|| game.world_mut().load_map("cave.tmx").unwrap()), ["Grub 3 Load"]);
}

#[test]
fn a_mistake_names_its_place_and_the_fix_and_spawns_nothing() {
    let cases: [(&str, [&str; 3], &[&str]); 8] = [
        ("gobiln", ["a", "int", "1"], &["`gobiln`", "did you mean `goblin`"]),
        ("Goblin", ["a", "int", "1"], &["did you mean `goblin`"]),
        ("goblin", ["Helth.now", "int", "1"], &["`Helth`", "did you mean `Health`"]),
        ("goblin", ["Health.nwo", "int", "1"], &["`nwo`", "did you mean `now`"]),
        ("goblin", ["Mind.mood", "string", "Angyr"], &["Mind.mood", "did you mean `Angry`"]),
        ("goblin", ["Health.now", "float", "1.5"], &["Health.now", "whole number"]),
        ("goblin", ["Health.now", "string", "1, max: 2"], &["Health.now", "integer"]),
        ("", ["Health.now", "int", "1"], &["lacks the field `max`"]),
    ];
    for (class, [name, kind, value], words) in cases {
        let things =
            object(1, "", "tank", "") + "\n" + &object(2, "", class, &property(name, kind, value));
        let (game, loaded) = try_load("mistakes", &things);
        let error = loaded.unwrap_err().to_string();
        assert_mentions(&error, &["cave.tmx:11:1"]);
        assert_mentions(&error, words);
        assert!(game.world().is_empty());
    }
}

#[test]
fn names_that_are_only_alike_load_with_a_warning() {
    let plain = property("Quest.stage", "int", "2") + &property("Light", "string", "dim");
    let (game, cave) =
        load("alike", &(object(1, "A", "bank", &plain) + &object(2, "", "checkpoint", "")));
    let kept = game.world().get::<Properties>(cave.get("A").unwrap()).unwrap();
    assert_eq!((kept.int("Quest.stage"), kept.text("Light")), (Some(2), Some("dim")));
    assert_eq!(cave.warnings().len(), 3);
    assert_mentions(
        &cave.warnings().concat(),
        &["did you mean `tank`", "`Quest`", "`Light` is kept"],
    );
}

#[test]
fn an_objects_collider_starts_as_its_shape() {
    let things = [
        object(1, "wall", "", &property("solid", "bool", "true")),
        object(2, "ledge", "One_way", ""),
        object(3, "trigger", "", &property("Collider.groups", "int", "4")),
        object(4, "mark", "", ""),
    ];
    let (game, cave) = load("colliders", &things.concat());
    let collider = |name| game.world().get::<Collider>(cave.get(name).unwrap()).copied();
    let shape = Collider::rect(20.0, 10.0);
    let expected = [Some(shape.solid()), Some(shape.one_way()), Some(shape.groups(4)), None];
    assert_eq!(["wall", "ledge", "trigger", "mark"].map(collider), expected);
}

#[test]
fn a_tile_objects_shapes_are_solid_as_it_is_flipped_and_stretched() {
    // The sixth tile, mirrored and twice as large, from (100, 68) to (132, 100).
    let gid = (1_u32 << 31) + 6;
    let (game, _) = load(
        "shapes",
        &format!(r#"<object id="1" gid="{gid}" x="100" y="100" width="32" height="32"/>"#),
    );
    let colliders = game.world().view::<(Entity, &Collider)>();
    let places = Placements::of(game.world());
    let bounds: Vec<_> =
        colliders.iter().map(|(it, shape)| shape.bounds(places.position(it).unwrap())).collect();
    assert_eq!(bounds.len(), 2);
    assert!(bounds.contains(&Rect::new(124.0, 68.0, 8.0, 32.0)), "{bounds:?}");
    assert!(bounds.contains(&Rect::new(100.0, 68.0, 8.0, 16.0)), "{bounds:?}");
    assert_eq!([104.0, 116.0].map(|x| floor_at(game.world(), x)), [Some(68.0), None]);
}

#[test]
fn a_property_of_the_collider_reaches_every_shape_of_a_tile_object() {
    let groups_with = |property: String| -> Vec<u32> {
        let start = r#"<object id="1" gid="6" width="16" height="16">"#;
        let (game, _) =
            load("all-shapes", &format!("{start}<properties>{property}</properties></object>"));
        game.world().view::<&Collider>().iter().map(|collider| collider.groups).collect()
    };
    assert_eq!(groups_with(property("Collider.groups", "int", "4")), [4, 4]);
    assert!(groups_with(property("Collider", "bool", "false")).is_empty());
}

#[test]
fn a_tile_object_that_is_a_body_keeps_all_its_shapes() {
    let (game, _) = load("body", r#"<object id="1" type="cart" gid="6" width="16" height="16"/>"#);
    assert_eq!(game.world().view::<&Collider>().iter().count(), 2);
}

#[test]
fn a_prefabs_look_and_collider_win_over_the_tiles() {
    let tile = |id, class| {
        format!(
            r#"<object id="{id}" name="{class}" type="{class}" gid="2" width="16" height="16"/>"#
        )
    };
    let (game, cave) = load("wins", &(tile(1, "coin") + &tile(2, "tank")));
    let [coin, tank] = ["coin", "tank"].map(|name| cave.get(name).unwrap());
    let collider = game.world().get::<Collider>(coin).unwrap();
    assert_eq!((collider.form, collider.solid), (ColliderForm::Circle(3.0), false));
    assert!(game.world().has::<Sprite>(coin) && !game.world().has::<Sprite>(tank));
}

#[test]
fn a_tile_objects_animation_plays_with_each_frames_own_length() {
    let (mut game, cave) =
        load("animated", r#"<object id="1" name="torch" gid="3" width="16" height="16"/>"#);
    for step in 1..=14 {
        game.draw();
        let expected = if step % 12 < 4 { 6 } else { 7 };
        let sprite = game.world().get::<Sprite>(cave.get("torch").unwrap()).unwrap();
        assert_eq!(sprite.frame, expected.into(), "at step {step}");
    }
}

#[test]
fn an_object_gets_the_offsets_and_looks_of_its_layer_and_groups() {
    let layer = r#"<objectgroup name="Far" offsetx="1" offsety="2" opacity="0.5" parallaxx="0.5" visible="0">"#;
    let group = r#"<group name="All" offsetx="10" offsety="20" opacity="0.5">"#;
    let layers = format!("{group}{layer}{}</objectgroup></group>", object(1, "cloud", "", ""));
    let mut game = game_with_cave("inherits", &layers);
    let cloud = game.world_mut().load_map("cave.tmx").unwrap().get("cloud");
    assert_eq!(position(game.world(), cloud), vec2(51.0, 67.0));
    let looks = only(game.world().view::<(&Opacity, &Visible, &Parallax)>().with::<MapObject>());
    assert_eq!(
        looks,
        (&Opacity(0.25), &Visible(false), &Parallax::new(0.5, 1.0).origin(Vec2::ZERO))
    );
}

#[test]
fn a_texts_fields_are_set_wherever_it_is_aligned() {
    let size = property("Text.size", "int", "40");
    let sign = format!(
        r#"<object id="1" width="90" height="20"><properties>{size}</properties><text>Hi</text></object>"#
    );
    let (game, _) = load("text", &sign);
    assert_eq!(only(game.world().view::<&Text>()).size, 40.0);
}
