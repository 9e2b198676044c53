//! Atlases, animations, tweens and shaders in levels and saves.

use crate::sheets::*;
use crate::stage::*;

fn loaded(text: &str) -> World {
    let mut world = animated_world();
    let json = strip(&[("walk_1", 125), ("walk_2", 375), ("walk_3", 125)], "");
    let name = std::thread::current().name().unwrap().replace(':', "-");
    world.insert_resource(sheet(&name, &json));
    world.load(text).unwrap_or_else(|error| panic!("{error} in {text}"));
    world
}

fn level(components: &str) -> World {
    loaded(&format!("(entities: [(Transform: (), {components})])"))
}

fn the<C: Component + Clone>(world: &World) -> C {
    world.view::<&C>().single().unwrap().clone()
}

#[test]
fn a_level_names_a_frame_by_name_or_index() {
    let named = level(r#"Sprite: (atlas: "sheet.json", frame: "walk_2")"#);
    assert_eq!(the::<Sprite>(&named), Sprite::atlas("sheet.json").frame("walk_2"));
    let cut = level(r#"Sprite: (image: "sheet.png", grid: (w: 4, h: 8, spacing: 1), frame: 3)"#);
    let grid = Grid::new(4, 8).spacing(1);
    assert_eq!(the::<Sprite>(&cut), Sprite::new("sheet.png").grid(grid).frame(3));
}

#[test]
fn a_level_gives_a_clip_as_a_name_or_as_fields() {
    let fields = Clip::frames([2, 0]).fps(8.0).mode(PlayMode::Once);
    let cases = [
        (r#""walk""#, Clip::from("walk")),
        ("(frames: [2, 0], fps: 8, mode: Once)", fields),
        (r#"(name: "walk", repeat: 2)"#, Clip::from("walk").repeat(2)),
        ("()", Clip::default()),
    ];
    for (text, clip) in cases {
        let world = level(&format!("Animation: (clip: {text}, speed: 2)"));
        assert_eq!(the::<Animation>(&world).clip(), &clip);
    }
}

const BUSY: &str = r#"Sprite: (atlas: "sheet.json"), Smooth: (),
    Animation: (clip: (name: "walk", mode: PingPong, repeat: 4)),
    Tween: (name: "trip", yoyo: true, action: Sequence([
        (action: MoveBy(16, 0), seconds: 1, ease: QuadIn),
        (action: Group([(action: FadeTo(0), seconds: 1), (action: MoveTo(0, 8), seconds: 0.5)])),
    ])),
    Tweens: [(action: RotateBy(4), seconds: 2, delay: 0.25, forever: true)]"#;

#[test]
fn tweens_from_a_level_run() {
    let mut world = level(BUSY);
    world.update(1.25);
    assert_eq!(the::<Transform>(&world), Transform::at(8.0, 4.0).rotated(2.0));
    assert_eq!(the::<Sprite>(&world).tint.a, 0.75);
}

#[test]
fn a_save_at_any_frame_plays_on_like_an_unbroken_run() {
    let run = |save_at| {
        let mut world = level(BUSY);
        let frames = (0..24).map(|frame| {
            if Some(frame) == save_at {
                world = loaded(&world.save().unwrap());
            }
            (notes(|| world.update(0.19)), the::<Transform>(&world), the::<Sprite>(&world))
        });
        frames.collect::<Vec<_>>()
    };
    let unbroken = run(None);
    assert_eq!(unbroken.iter().flat_map(|frame| &frame.0).count(), 2);
    (0..24).for_each(|frame| assert_eq!(run(Some(frame)), unbroken, "saved at {frame}"));
}

#[test]
fn a_save_holds_a_wait_for_a_closure_and_a_line_for_a_custom_easing() {
    let mut world = animated_world();
    let turn = Tween::field(|transform: &mut Transform| &mut transform.rotation, 4.0, 1.0);
    let slide = Tween::move_to(vec2(8.0, 0.0), 1.0).ease(Ease::Custom(|t| t * t));
    world.spawn((Transform::default(), turn.then(slide)));
    world.update(0.25);
    let mut world = loaded(&world.save().unwrap());
    world.update(1.25);
    assert_eq!(the::<Transform>(&world), Transform::at(4.0, 0.0).rotated(1.0));
}

#[test]
fn a_cameras_shader_and_uniforms_come_from_a_level_and_survive_a_save() {
    let world = level(
        r#"Camera: (shader: "a.frag", uniforms: {"a": 2, "b": (0.5, -1), "c": (1, 2, 3, 4)})"#,
    );
    let camera = Camera::default().shader("a.frag").uniform("a", 2.0).uniform("b", vec2(0.5, -1.0));
    let camera = camera.uniform("c", vec4(1.0, 2.0, 3.0, 4.0));
    assert_eq!(the::<Camera>(&loaded(&world.save().unwrap())), camera);
}

#[test]
fn a_mistake_in_a_level_is_named() {
    let cases = [
        ("Tween: (second: 1)", "seconds"),
        ("Tween: (ease: QuadInn)", "`QuadIn`"),
        ("Animation: (clip: (frame: [1]))", "frames"),
        (r#"Camera: (uniforms: {"a": (1, 2, 3, 4, 5)})"#, "two to four"),
    ];
    for (text, word) in cases {
        let error = animated_world().load(&format!("(entities: [({text})])")).unwrap_err();
        assert_mentions(&error.to_string(), &[word]);
    }
}
