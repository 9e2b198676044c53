//! Holds each crate to its layers: imports go one way, and never through the crate's root.
//!
//! A *unit* is a module with all the modules inside it, such as `storage` or `features/sprite`. A
//! module belongs to the innermost unit that the table names. Doc comments and `#[cfg(test)]`
//! modules are not checked, since they use the crate as its users do.
#![cfg(not(miri))]

use std::fs;
use std::path::Path;

use syn::buffer::{Cursor, TokenBuffer};
use syn::visit::{self, Visit};

use Layer::{Apart, Together};

const CORE: Crate = Crate {
    own_names: &["runaway"],
    layers: &[
        Apart(&["abilities", "entity", "hash", "plugin", "result", "sort", "text"]),
        Apart(&["kind", "report"]),
        Apart(&["storage"]),
        Apart(&["tracking"]),
        Apart(&["query"]),
        Together(&["function", "schedule", "world"]),
        Apart(&["motion", "random", "timer"]),
        Apart(&["files"]),
        Apart(&["inspection"]),
    ],
};

/// Here `runaway` is the core, and not the crate itself.
const TWO_D: Crate = Crate {
    own_names: &[],
    layers: &[
        Apart(&["base"]),
        Apart(&["host"]),
        Apart(&["plugin"]),
        Apart(&["assets", "input", "screen", "storage"]),
        Apart(&["recording", "scene", "space"]),
        Apart(&["render"]),
        Apart(&[
            "features",
            "features/geometry",
            "features/shape",
            "features/smooth",
            "features/sound",
        ]),
        Apart(&["features/collider", "features/loading", "features/sprite"]),
        Apart(&["features/tilemap"]),
        Apart(&["features/collision"]),
        Apart(&[
            "features/camera_motion",
            "features/lights",
            "features/particles",
            "features/paths",
            "features/physics",
            "features/text",
        ]),
        Apart(&["features/controls", "features/map_model", "features/overlay", "features/tween"]),
        Apart(&["features/animation", "features/ldtk", "features/tiled", "features/ui"]),
        Apart(&["features/maps"]),
        Apart(&["features/levels"]),
        Apart(&["app"]),
        Apart(&[
            "animation",
            "atlases",
            "cameras",
            "controls",
            "debug",
            "effects",
            "lights",
            "maps",
            "particles",
            "physics",
            "platform",
            "plugins",
            "replay",
            "sound",
            "text",
            "ui",
        ]),
    ],
};

#[test]
fn the_2d_crate_keeps_to_its_layers() {
    TWO_D.assert_holds_in("runaway-2d/src");
}

#[test]
fn the_core_keeps_to_its_layers() {
    CORE.assert_holds_in("runaway-core/src");
}

struct Crate {
    /// The names other than `crate` by which its code can reach its root.
    own_names: &'static [&'static str],
    /// The lowest comes first. A unit may import from every layer before its own.
    layers: &'static [Layer],
}

enum Layer {
    /// Units that may not import each other.
    Apart(&'static [&'static str]),
    /// Units that may import each other.
    Together(&'static [&'static str]),
}

#[derive(Clone, Copy)]
struct Unit {
    name: &'static str,
    layer: usize,
    knows_its_layer: bool,
}

/// The segments of a path, such as `["crate", "world", "World"]`.
type Segments = Vec<String>;

impl Crate {
    #[track_caller]
    fn assert_holds_in(&self, folder: &str) {
        let mut sources = Vec::new();
        read_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), "", &mut sources);
        let faults = self.faults(&sources);
        assert!(faults.is_empty(), "in {folder}:\n{}", faults.join("\n"));
    }

    /// Takes each file's path, such as `world/mod.rs`, and its text.
    fn faults(&self, sources: &[(String, String)]) -> Vec<String> {
        let mut faults = Vec::new();
        let mut empty_units: Vec<_> = self.units().map(|unit| unit.name).collect();
        for (file, text) in sources.iter().filter(|(file, _)| file != "lib.rs") {
            let module = file.trim_end_matches(".rs").trim_end_matches("/mod");
            let module: Segments = module.split('/').map(String::from).collect();
            let Some(unit) = self.unit_of(&module) else {
                faults.push(format!("{file} is in no layer; add it to the table"));
                continue;
            };
            empty_units.retain(|&name| name != unit.name);

            let mut finder = PathFinder { module, found: Vec::new() };
            finder.visit_file(&syn::parse_file(text).expect(file));
            for (module, path) in finder.found {
                if let Some(problem) = self.problem_with(unit, &self.resolve(&module, &path)) {
                    faults.push(format!("{file}: `{}` {problem}", path.join("::")));
                }
            }
        }
        for name in empty_units {
            faults.push(format!("`{name}` has no file; remove it from the table"));
        }
        faults
    }

    fn units(&self) -> impl Iterator<Item = Unit> {
        self.layers.iter().enumerate().flat_map(|(layer, members)| {
            let (Apart(names) | Together(names)) = members;
            let knows_its_layer = matches!(members, Together(_));
            names.iter().map(move |name| Unit { name, layer, knows_its_layer })
        })
    }

    fn unit_of(&self, path: &[String]) -> Option<Unit> {
        let path = path.join("/");
        let around = self.units().filter(|unit| path == unit.name || is_inside(&path, unit.name));
        around.max_by_key(|unit| unit.name.len())
    }

    /// Where a path that is written in `module` leads, counted from the crate's root. A path into
    /// another crate comes out as one inside `module`, which is always allowed.
    fn resolve(&self, module: &[String], path: &[String]) -> Segments {
        let mut resolved = module.to_vec();
        for (place, segment) in path.iter().enumerate() {
            match segment.as_str() {
                "crate" => resolved.clear(),
                name if place == 0 && self.own_names.contains(&name) => resolved.clear(),
                "super" => _ = resolved.pop(),
                "self" => {}
                _ => resolved.push(segment.clone()),
            }
        }
        resolved
    }

    fn problem_with(&self, from: Unit, target: &[String]) -> Option<String> {
        let Some(to) = self.unit_of(target) else {
            return Some("goes through the crate's root; name the module that defines it".into());
        };
        let folder = target.join("/");
        if self.units().any(|unit| is_inside(unit.name, folder.trim_end_matches("/*"))) {
            return Some("brings in several units at once; name the one that is needed".into());
        }
        let is_allowed = to.name == from.name
            || to.layer < from.layer
            || to.layer == from.layer && from.knows_its_layer;
        (!is_allowed).then(|| format!("is in `{}`, which is not below `{}`", to.name, from.name))
    }
}

fn is_inside(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}

fn read_sources(folder: &Path, prefix: &str, sources: &mut Vec<(String, String)>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = format!("{prefix}{}", path.file_name().unwrap().display());
        if path.is_dir() {
            read_sources(&path, &format!("{name}/"), sources);
        } else if name.ends_with(".rs") {
            sources.push((name, fs::read_to_string(path).unwrap()));
        }
    }
}

/// Lists the paths in a file, each with the module in which it is written.
struct PathFinder {
    module: Segments,
    found: Vec<(Segments, Segments)>,
}

impl PathFinder {
    fn add_import(&mut self, path: Segments) {
        self.found.push((self.module.clone(), path));
    }

    /// Outside a `use`, a lone name is a local one, or the `crate` of `pub(crate)`.
    fn add_mention(&mut self, path: Segments) {
        if path.len() > 1 {
            self.add_import(path);
        }
    }

    fn read_use_tree(&mut self, tree: &syn::UseTree, prefix: &[String]) {
        let extended = |segment: String| [prefix, &[segment]].concat();
        match tree {
            syn::UseTree::Path(path) => {
                self.read_use_tree(&path.tree, &extended(path.ident.to_string()));
            }
            syn::UseTree::Name(name) => self.add_import(extended(name.ident.to_string())),
            syn::UseTree::Rename(rename) => self.add_import(extended(rename.ident.to_string())),
            syn::UseTree::Glob(_) => self.add_import(extended("*".into())),
            syn::UseTree::Group(group) => {
                for member in &group.items {
                    self.read_use_tree(member, prefix);
                }
            }
        }
    }

    /// Finds the paths in what syn cannot parse: the tokens of a macro or an attribute. `prefix` is
    /// the `a::b` before a group such as `a::b::{c, d}`.
    fn read_tokens(&mut self, mut cursor: Cursor, prefix: &[String]) {
        while let Some((_, after_token)) = cursor.token_tree() {
            if cursor.ident().is_some() {
                cursor = self.read_token_path(cursor, prefix.to_vec());
                continue;
            }
            if let Some((inside, ..)) = cursor.any_group() {
                self.read_tokens(inside, &[]);
            }
            cursor = after_token;
        }
    }

    /// Reads one path, and returns the cursor after it.
    fn read_token_path<'a>(&mut self, mut cursor: Cursor<'a>, mut path: Segments) -> Cursor<'a> {
        while let Some((segment, after_segment)) = cursor.ident() {
            path.push(segment.to_string());
            cursor = after_segment;
            let Some(next) = skip(cursor, ':').and_then(|colon| skip(colon, ':')) else { break };
            if let Some((inside, _, _, after_group)) = next.any_group() {
                self.read_tokens(inside, &path);
                return after_group;
            }
            if skip(next, '*').is_some() {
                path.push("*".into());
            }
            cursor = next;
        }
        self.add_mention(path);
        cursor
    }
}

fn skip(cursor: Cursor, symbol: char) -> Option<Cursor> {
    let (punct, rest) = cursor.punct()?;
    (punct.as_char() == symbol).then_some(rest)
}

impl Visit<'_> for PathFinder {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.read_use_tree(&item.tree, &[]);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.add_mention(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.read_tokens(TokenBuffer::new2(call.tokens.clone()).begin(), &[]);
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        // An exported macro expands in users' crates, which can only reach the root.
        if !item.attrs.iter().any(|attribute| attribute.path().is_ident("macro_export")) {
            visit::visit_item_macro(self, item);
        }
    }

    fn visit_meta_list(&mut self, list: &syn::MetaList) {
        // Serde's options hold paths in strings, as in `with = "crate::a::b"`.
        // Strings that are prose, such as that of `expecting`, may not be tokens at all.
        let mut options = list.tokens.clone();
        if list.path.is_ident("serde") {
            options = options.to_string().replace('"', " ").parse().unwrap_or(options);
        }
        self.read_tokens(TokenBuffer::new2(options).begin(), &[]);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        let is_for_tests = item.attrs.iter().any(|attribute| {
            let list = attribute.meta.require_list();
            list.is_ok_and(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
        });
        if !is_for_tests {
            self.module.push(item.ident.to_string());
            visit::visit_item_mod(self, item);
            self.module.pop();
        }
    }

    /// `pub(in crate::a)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

/// Shows on a made-up crate that the check can fail.
mod the_check {
    use super::*;

    const SAMPLE: Crate = Crate {
        own_names: &["facade"],
        layers: &[
            Apart(&["low"]),
            Together(&["left", "right"]),
            Apart(&["features/one", "features/two"]),
            Apart(&["features"]),
        ],
    };

    const FILES: [&str; 6] = [
        "low/mod.rs",
        "left.rs",
        "right.rs",
        "features/one.rs",
        "features/two.rs",
        "features/mod.rs",
    ];

    fn empty_files() -> Vec<(String, String)> {
        FILES.map(|file| (file.to_owned(), String::new())).into()
    }

    fn faults_with(file: &str, text: &str) -> Vec<String> {
        let mut sources = empty_files();
        sources.push((file.into(), text.into()));
        SAMPLE.faults(&sources)
    }

    #[track_caller]
    fn assert_one_fault(file: &str, text: &str, words: &str) {
        let faults = faults_with(file, text);
        assert!(matches!(&faults[..], [fault] if fault.contains(words)), "{text}: {faults:?}");
    }

    #[test]
    fn finds_an_upward_import_however_it_is_written() {
        for text in [
            "use crate::left::A;",
            "use crate::{low::B, left::{A as C}};",
            "use super::super::left::*;",
            "mod inner { use super::super::super::left::A; }",
            "fn f() -> Vec<crate::left::A> {}",
            "fn f() { facade::left::g(); }",
            "fn f() { assert!(1 < crate::left::g()); }",
            "macro_rules! m { () => { $crate::left::g() }; }",
            "m! { use crate::{low::B, left::A}; }",
            "#[update(with(crate::left::A))] fn f() {}",
            "#[serde(with = \"crate::left::a\")] struct S;",
        ] {
            assert_one_fault("low/inner.rs", text, "is in `left`, which is not below `low`");
        }
    }

    #[test]
    fn finds_an_import_through_the_root() {
        for text in [
            "use crate::A;",
            "use crate::prelude::*;",
            "use facade::prelude::*;",
            "use super::*;",
            "use crate as root;",
            "fn f(a: ::facade::A) {}",
            "m! { use crate::*; }",
        ] {
            assert_one_fault("left.rs", text, "through the crate's root");
        }
    }

    #[test]
    fn keeps_nested_units_apart() {
        assert_one_fault("features/one/a.rs", "use super::super::two::A;", "in `features/two`");
        assert_one_fault("features/one.rs", "use super::A;", "is in `features`,");
        assert_one_fault("features/one.rs", "use crate::features;", "several units");
    }

    #[test]
    fn allows_what_the_table_allows() {
        for (file, text) in [
            ("left.rs", "use crate::{low::A, right::B}; use std::fmt; use other::prelude::*;"),
            ("features/mod.rs", "pub use one::A; use self::two::B;"),
            ("low/inner.rs", "use super::A; pub(crate) fn f() {} m! { pub(crate) struct S; }"),
            ("low/inner.rs", "/// See [`crate::A`].\nstruct S;"),
            ("low/inner.rs", "#[cfg(test)] mod tests { use crate::prelude::*; }"),
            ("low/inner.rs", "#[macro_export] macro_rules! m { () => { $crate::A }; }"),
        ] {
            assert_eq!(faults_with(file, text), [""; 0]);
        }
    }

    #[test]
    fn finds_a_table_that_is_out_of_date() {
        assert_one_fault("new.rs", "", "new.rs is in no layer");
        let faults = SAMPLE.faults(&empty_files()[1..]);
        assert_eq!(faults, ["`low` has no file; remove it from the table"]);
    }
}
