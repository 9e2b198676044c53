//! Lists what a crate promises, a line for each promise, so that a break is a line that went missing.
//!
//! The lines are those of `public-api`, less what may change freely: private modules, the spelling
//! of a trait's methods in its impls, and auto traits that a type lacks.

use std::collections::HashSet;

use public_api::PublicItem;
use regex_lite::{Captures, Regex};
use rustdoc_types::{Attribute, Crate, Id, Item, ItemEnum, StructKind, VariantKind};

use crate::{Documented, Result};

/// Auto traits that stable Rust cannot name.
const UNSTABLE_TRAITS: [&str; 2] = ["Freeze", "UnsafeUnpin"];

pub fn list(documented: &Documented) -> Result<HashSet<String>> {
    let json = &documented.json;
    let api = public_api::Builder::from_rustdoc_json(&documented.file)
        .omit_blanket_impls(true)
        .build()?;
    let public_modules: HashSet<String> = api
        .items()
        .filter_map(|item| Some(format!("{}::", item.to_string().strip_prefix("pub mod ")?)))
        .collect();
    let module_path = Regex::new(r"\b(runaway_\w+::)(?:[a-z_][a-z0-9_]*::)*")?;
    // Users cannot tell a tuple struct whose fields are all private from any other such struct.
    let private_tuple = Regex::new(r"^(.*pub struct [^(]*)\(_(?:, _)*\)$")?;
    let keep_if_public = |path: &Captures| {
        let kept = if public_modules.contains(&path[0]) { &path[0] } else { &path[1] };
        kept.to_owned()
    };

    let mut lines = HashSet::new();
    for public in api.items() {
        let item = &json.index[&Id(public.id().0)];
        if !is_promise(json, public, item) {
            continue;
        }
        let line = module_path.replace_all(&public.to_string(), keep_if_public).into_owned();
        let line = private_tuple.replace(&line, "$1").into_owned();
        if let Some(members) = closed_members(json, item) {
            lines.insert(format!("{line} {{ exactly: {} }}", members.join(", ")));
        }
        if matches!(&item.inner, ItemEnum::Trait(definition) if definition.is_dyn_compatible) {
            lines.insert(format!("{line} {{ usable as dyn }}"));
        }
        // A function may become `const`.
        lines.insert(line.replace("pub const fn ", "pub fn "));
        lines.insert(line);
    }
    Ok(lines)
}

fn is_promise(json: &Crate, public: &PublicItem, item: &Item) -> bool {
    match &item.inner {
        // `names` checks these, as users see them through `runaway`.
        ItemEnum::Use(_) | ItemEnum::Module(_) => false,
        ItemEnum::Impl(block) => block.trait_.as_ref().is_some_and(|implemented| {
            !block.is_negative && !UNSTABLE_TRAITS.contains(&implemented.path.as_str())
        }),
        ItemEnum::Function(_) => {
            let parent = public.parent_id().map(|id| &json.index[&Id(id.0)].inner);
            !matches!(parent, Some(ItemEnum::Impl(block)) if block.trait_.is_some())
        }
        _ => true,
    }
}

/// The members that a user's `match`, literal or `impl` may have to list in full, so that one more
/// would break it.
fn closed_members<'a>(json: &'a Crate, item: &Item) -> Option<Vec<&'a str>> {
    if item.attrs.contains(&Attribute::NonExhaustive) {
        return None;
    }
    let ids = match &item.inner {
        ItemEnum::Enum(definition) if !definition.has_stripped_variants => {
            definition.variants.clone()
        }
        ItemEnum::Struct(definition) => match &definition.kind {
            StructKind::Unit => Vec::new(),
            StructKind::Plain { fields, has_stripped_fields: false } => fields.clone(),
            // A tuple's fields are in its own line.
            StructKind::Plain { .. } | StructKind::Tuple(_) => return None,
        },
        ItemEnum::Variant(variant) => match &variant.kind {
            VariantKind::Struct { fields, has_stripped_fields: false } => fields.clone(),
            _ => return None,
        },
        ItemEnum::Trait(definition) => {
            definition.items.iter().copied().filter(|id| is_required(&json.index[id])).collect()
        }
        _ => return None,
    };
    let mut names: Vec<_> = ids.iter().filter_map(|id| json.index[id].name.as_deref()).collect();
    names.sort();
    Some(names)
}

fn is_required(trait_item: &Item) -> bool {
    match &trait_item.inner {
        ItemEnum::Function(function) => !function.has_body,
        ItemEnum::AssocConst { value, .. } => value.is_none(),
        ItemEnum::AssocType { type_, .. } => type_.is_none(),
        _ => false,
    }
}
