//! Words the error for a parameter of a wrong type, from the way that the parameter is written.
//!
//! The compiler only shows this advice if the type does turn out to be wrong, so an alias or a
//! user's own type may have any of the names that are looked for here.

use syn::Type;

use crate::parse::{Param, borrow, leaves, name_and_arguments, spelling};

pub struct Advice {
    pub message: String,
    pub fix: String,
}

/// The advice for a parameter, unless the core's own message is as good.
pub fn for_param(param: &Param) -> Option<Advice> {
    match borrow(param.ty) {
        Some(borrow) => for_reference(param, borrow.target, borrow.writes),
        None => for_bevy_name(param.ty).or_else(|| for_value(param)),
    }
}

fn for_reference(param: &Param, target_type: &Type, writes: bool) -> Option<Advice> {
    let target = spelling(target_type);
    let right = match name_and_arguments(target_type).map(|(name, _)| name).as_deref() {
        Some("Commands") => "&mut Commands",
        Some("World") => "&mut World",
        Some("Time") => "&Time",
        Some("Hierarchy") => "&Hierarchy",
        Some("Entity" | "Cause" | "View" | "Others" | "Events" | "Previous" | "f32") => &target,
        Some(name) if is_plain_data(name) => return Some(for_plain_data(&target)),
        _ if writes => {
            return Some(Advice {
                message: format!("`{target}` is not a component or a resource"),
                fix: format!(
                    "put `#[derive(Component)]` or `#[derive(Resource)]` on `{target}`; an event is taken by `&`"
                ),
            });
        }
        _ => {
            return Some(Advice {
                message: format!("`{target}` is not a component, a resource or an event"),
                fix: format!(
                    "put `#[derive(Component)]`, `#[derive(Resource)]` or `#[derive(Event)]` on `{target}`"
                ),
            });
        }
    };
    let written = spelling(param.ty);
    (written != right).then(|| Advice {
        message: format!("{} cannot be a `{written}`", param.title()),
        fix: format!("write `{right}`"),
    })
}

fn for_value(param: &Param) -> Option<Advice> {
    let title = param.title();
    let written = spelling(param.ty);
    let (name, arguments) = name_and_arguments(param.ty)?;
    let fix = match (name.as_str(), arguments.first()) {
        ("f32" | "Entity" | "Cause", _) => return None,
        ("View" | "Others", _) => return Some(for_view(param)),
        ("Events", Some(event)) => return Some(lacks_derive(event, "an event", "Event")),
        ("Previous", Some(inner)) => return Some(lacks_derive(inner, "a component", "Component")),
        ("Commands" | "World", _) => format!("write `&mut {name}`"),
        ("Time" | "Hierarchy", _) => format!("write `&{name}`"),
        ("With" | "Without", Some(inner)) => {
            let option = format!("{}({})", name.to_lowercase(), spelling(inner));
            return Some(Advice {
                message: "a function's filter goes in its attribute".into(),
                fix: format!("remove this parameter, and write `#[update({option})]`"),
            });
        }
        ("Option", Some(inner)) => {
            let inner = spelling(inner);
            format!("write `Option<&{inner}>` or `Option<&mut {inner}>`")
        }
        (name, _) if is_plain_data(name) => return Some(for_plain_data(&written)),
        _ => format!("write `&{written}` or `&mut {written}`"),
    };
    Some(Advice {
        message: format!("{title} is taken by value, so changes to it would be lost"),
        fix,
    })
}

fn lacks_derive(ty: &Type, noun: &str, derive: &str) -> Advice {
    let name = spelling(ty);
    Advice {
        message: format!("`{name}` is not {noun}"),
        fix: format!("name a type that has `#[derive({derive})]`, without `&`"),
    }
}

fn for_view(param: &Param) -> Advice {
    let title = param.title();
    if let Some(filter) =
        fetched(param.ty).into_iter().find(|ty| is_named(ty, &["With", "Without", "AnyOf"]))
    {
        let filter = spelling(filter);
        return Advice {
            message: format!("{title} has a filter among the things that it fetches"),
            fix: format!("a filter is the second argument, as in `View<Entity, {filter}>`"),
        };
    }
    Advice {
        message: format!("{title} asks for something that is not a component"),
        fix: "write `Entity`, `&T`, `&mut T`, an `Option` of a reference or a tuple of those, then \
              any `With<T>` and `Without<T>`; each `T` needs `#[derive(Component)]`, and a resource \
              is a parameter of its own"
            .into(),
    }
}

/// Whether this is the name of a common type from another crate, which a user cannot derive on.
fn is_plain_data(name: &str) -> bool {
    const NAMES: [&str; 23] = [
        "bool", "u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32", "i64", "isize", "f64",
        "str", "String", "Vec", "HashMap", "Vec2", "Vec3", "IVec2", "UVec2", "Quat", "Duration",
        "Timer",
    ];
    NAMES.contains(&name)
}

fn for_plain_data(written: &str) -> Advice {
    Advice {
        message: format!("`{written}` is not a component or a resource"),
        fix: "a parameter is found by its type, so wrap this one in a struct of your own that has \
              `#[derive(Component)]` or `#[derive(Resource)]`, and take a reference to that"
            .into(),
    }
}

/// The advice for a type that is written with one of Bevy's names, which may not be in scope.
pub fn for_bevy_name(ty: &Type) -> Option<Advice> {
    let (name, arguments) = name_and_arguments(ty)?;
    let first = arguments.first()?;
    let inner = spelling(first);
    let all = arguments.iter().map(|argument| spelling(argument)).collect::<Vec<_>>().join(", ");
    let fix = match name.as_str() {
        "View" | "Others" => return arguments.into_iter().flat_map(leaves).find_map(for_bevy_name),
        "Option" => {
            let (name, arguments) = name_and_arguments(first)?;
            return match (name.as_str(), arguments.first()) {
                ("Res", Some(resource)) => {
                    Some(no_such(&name, format!("write `Option<&{}>`", spelling(resource))))
                }
                ("ResMut", Some(resource)) => {
                    Some(no_such(&name, format!("write `Option<&mut {}>`", spelling(resource))))
                }
                _ => for_bevy_name(first),
            };
        }
        "Res" | "ResMut" if is_named(first, &["Time"]) => {
            "write `dt: f32` for the delta time, or `&Time` for the clock".into()
        }
        "Res" | "ResMut" if is_named(first, &["ButtonInput"]) => "write `&Input`".into(),
        "Res" | "ResMut" if is_named(first, &["AssetServer"]) => "write `&mut Assets`".into(),
        "Res" | "NonSend" | "Ref" => format!("write `&{inner}`"),
        "ResMut" | "NonSendMut" | "Mut" => format!("write `&mut {inner}`"),
        "Query" | "Populated" => format!(
            "write `View<{all}>`; or take each component as a parameter, and the function runs for \
             each entity"
        ),
        "Single" => format!("write `View<{all}>`, and call its `single` or `single_mut`"),
        "Local" => "keep this in a field of a struct whose impl block has `#[system]`".into(),
        "EventReader" | "MessageReader" => format!(
            "write `runaway::params::Events<{inner}>`; or write `&{inner}`, and mark the function \
             `#[on_event]`"
        ),
        "Trigger" | "On" => {
            format!("write `&{inner}`, and mark the function `#[on_event]`")
        }
        "EventWriter" | "MessageWriter" => "write `&mut Commands`, and call its `send`".into(),
        "Added" => format!("take `&{inner}` in a function marked `#[on_add]`"),
        "RemovedComponents" => format!("take `&{inner}` in a function marked `#[on_remove]`"),
        "Changed" => format!("remove it, and write `#[update(changed({inner}))]`"),
        "Has" => format!("write `Option<&{inner}>`"),
        "Or" => {
            "write `#[update(any(A, B))]`, or in a view the filter `runaway::params::AnyOf<(A, B)>`"
                .into()
        }
        "ParamSet" => "take a `View` for each query, and keep them apart with `Without<T>`".into(),
        _ => return None,
    };
    Some(no_such(&name, fix))
}

fn no_such(name: &str, fix: String) -> Advice {
    Advice { message: format!("`{name}<..>` is from Bevy, and Runaway has no such type"), fix }
}

/// The first thing that a view fetches which looks like a component without a `&`.
pub fn bare_component(ty: &Type) -> Option<&Type> {
    let is_bare = |ty: &&Type| {
        name_and_arguments(ty).is_some()
            && !is_named(ty, &["Entity", "Option", "With", "Without", "AnyOf"])
    };
    fetched(ty).into_iter().find(is_bare).filter(|_| for_bevy_name(ty).is_none())
}

/// What a view fetches. Any other type fetches nothing.
fn fetched(ty: &Type) -> Vec<&Type> {
    match name_and_arguments(ty) {
        Some((name, arguments)) if name == "View" || name == "Others" => {
            arguments.into_iter().take(1).flat_map(leaves).collect()
        }
        _ => Vec::new(),
    }
}

fn is_named(ty: &Type, names: &[&str]) -> bool {
    name_and_arguments(ty).is_some_and(|(name, _)| names.contains(&name.as_str()))
}
