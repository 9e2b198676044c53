//! Lists what can be imported from `runaway`, following its glob re-exports into the other crates.

use std::collections::HashSet;
use std::fmt;

use rustdoc_types::{Crate, Id, ItemEnum, ItemKind, Module};

use crate::{Documented, Result};

/// A name in a module. The kind tells a trait from its derive.
#[derive(PartialEq, Eq, Hash)]
pub struct Name {
    pub module: String,
    pub name: String,
    pub kind: ItemKind,
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "`{}::{}` ({:?})", self.module, self.name, self.kind)
    }
}

pub fn list(crates: &[Documented]) -> Result<HashSet<Name>> {
    let mut walk = Walk { crates, names: HashSet::new() };
    let (facade, root) = walk.module_at(&["runaway".into()]).ok_or("`runaway` has no JSON")?;
    walk.visit(facade, root, "runaway");
    Ok(walk.names)
}

struct Walk<'a> {
    crates: &'a [Documented],
    names: HashSet<Name>,
}

impl<'a> Walk<'a> {
    /// Adds the contents of `module`, which users reach by `path`.
    fn visit(&mut self, json: &'a Crate, module: &Module, path: &str) {
        for item in module.items.iter().map(|id| &json.index[id]) {
            match &item.inner {
                ItemEnum::Use(import) if import.is_glob => {
                    match import.id.and_then(|id| self.module_of(json, id)) {
                        Some((json, source)) => self.visit(json, source, path),
                        // The names behind a glob of an enum or of a dependency count as one.
                        None => self.add(json, None, path, &format!("{}::*", import.source)),
                    }
                }
                ItemEnum::Use(import) => self.add(json, import.id, path, &import.name),
                _ => {
                    if let Some(name) = &item.name {
                        self.add(json, Some(item.id), path, name);
                    }
                }
            }
        }
    }

    fn add(&mut self, json: &'a Crate, id: Option<Id>, path: &str, name: &str) {
        let module = id.and_then(|id| self.module_of(json, id));
        let kind = match id.and_then(|id| json.paths.get(&id)) {
            Some(summary) => summary.kind,
            None => ItemKind::Use,
        };
        self.names.insert(Name { module: path.into(), name: name.into(), kind });
        if let Some((json, module)) = module {
            self.visit(json, module, &format!("{path}::{name}"));
        }
    }

    /// The module that an id of `json` stands for, in whichever of Runaway's crates defines it.
    fn module_of(&self, json: &'a Crate, id: Id) -> Option<(&'a Crate, &'a Module)> {
        match json.index.get(&id).map(|item| &item.inner) {
            Some(ItemEnum::Module(module)) => Some((json, module)),
            Some(_) => None,
            None => {
                let summary = json.paths.get(&id)?;
                self.module_at(&summary.path).filter(|_| summary.kind == ItemKind::Module)
            }
        }
    }

    fn module_at(&self, path: &[String]) -> Option<(&'a Crate, &'a Module)> {
        for Documented { json, .. } in self.crates {
            for (id, item) in &json.index {
                if let ItemEnum::Module(module) = &item.inner
                    && json.paths.get(id).is_some_and(|summary| summary.path == path)
                {
                    return Some((json, module));
                }
            }
        }
        None
    }
}
