//! Reads the options between an attribute's parentheses.

use proc_macro2::{Span, TokenStream};
use syn::meta::ParseNestedMeta;
use syn::parse::{Parse, Parser};
use syn::spanned::Spanned;
use syn::{Attribute, Expr, LitStr, Meta, Path, Token, Type};

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Trigger {
    Update,
    LateUpdate,
    OnAdd,
    OnRemove,
    OnEvent,
    Draw,
}

impl Trigger {
    const ALL: [Trigger; 6] = [
        Trigger::Update,
        Trigger::LateUpdate,
        Trigger::OnAdd,
        Trigger::OnRemove,
        Trigger::OnEvent,
        Trigger::Draw,
    ];

    pub fn of(attribute: &Attribute) -> Option<Trigger> {
        let name = &attribute.path().segments.last()?.ident;
        Trigger::ALL.into_iter().find(|trigger| name == trigger.name())
    }

    pub fn name(self) -> &'static str {
        match self {
            Trigger::Update => "update",
            Trigger::LateUpdate => "late_update",
            Trigger::OnAdd => "on_add",
            Trigger::OnRemove => "on_remove",
            Trigger::OnEvent => "on_event",
            Trigger::Draw => "draw",
        }
    }

    pub fn is_hook(self) -> bool {
        matches!(self, Trigger::OnAdd | Trigger::OnRemove)
    }

    pub fn options(self) -> &'static [&'static str] {
        match self {
            Trigger::OnAdd | Trigger::OnRemove => {
                &["with", "without", "any", "priority", "overwrite", "ordered", "crate"]
            }
            Trigger::OnEvent => {
                &["with", "without", "any", "priority", "ordered", "parallel", "crate"]
            }
            Trigger::Draw => {
                &["with", "without", "any", "layer", "priority", "allow_unmatched", "crate"]
            }
            Trigger::Update | Trigger::LateUpdate => &[
                "with",
                "without",
                "any",
                "changed",
                "priority",
                "ordered",
                "parallel",
                "allow_unmatched",
                "crate",
            ],
        }
    }
}

/// The options of all attributes; each allows some of them.
#[derive(Default)]
pub struct Options {
    pub with: Vec<Type>,
    pub without: Vec<Type>,
    /// One list of choices for each `any(..)`.
    pub any: Vec<Vec<Type>>,
    pub changed: Vec<Type>,
    pub priority: Option<Expr>,
    pub layer: Option<Expr>,
    pub ordered: Option<Span>,
    pub parallel: Option<Span>,
    pub overwrite: Option<Span>,
    pub allow_unmatched: Option<Span>,
    pub name: Option<LitStr>,
    pub key: Option<LitStr>,
    pub aliases: Vec<LitStr>,
    pub transient: Option<Span>,
    pub clone: Option<Span>,
    pub plugin: Option<Path>,
    pub prepare: Option<Path>,
    pub after_load: Option<Path>,
    pub krate: Option<Path>,
}

pub fn arguments(attribute: &Attribute) -> TokenStream {
    match &attribute.meta {
        Meta::Path(_) => TokenStream::new(),
        Meta::List(list) => list.tokens.clone(),
        Meta::NameValue(pair) => quote::ToTokens::to_token_stream(&pair.value),
    }
}

impl Options {
    /// What was read before an error is kept, so that `crate` can still be honoured.
    pub fn read(
        &mut self,
        attribute: &str,
        allowed: &[&str],
        tokens: TokenStream,
    ) -> syn::Result<()> {
        syn::meta::parser(|meta| {
            let path = &meta.path;
            let name = quote::quote!(#path).to_string();
            if !allowed.contains(&name.as_str()) {
                let fix = instead_of(&name, allowed);
                let message = format!("`#[{attribute}]` has no option `{name}`; {fix}");
                return Err(syn::Error::new_spanned(path, message));
            }
            self.read_one(&name, &meta)
        })
        .parse2(tokens)
    }

    fn read_one(&mut self, name: &str, meta: &ParseNestedMeta) -> syn::Result<()> {
        match name {
            "with" => self.with.extend(types(name, meta)?),
            "without" => self.without.extend(types(name, meta)?),
            "any" => self.any.push(some_types(name, meta)?),
            "changed" => self.changed.extend(some_types(name, meta)?),
            "clone" => set(&mut self.clone, flag(name, meta)?, meta)?,
            "priority" => set(&mut self.priority, value(meta, "priority = 1")?, meta)?,
            "layer" => set(&mut self.layer, value(meta, "layer = 1")?, meta)?,
            "ordered" => set(&mut self.ordered, flag(name, meta)?, meta)?,
            "parallel" => set(&mut self.parallel, flag(name, meta)?, meta)?,
            "overwrite" => set(&mut self.overwrite, flag(name, meta)?, meta)?,
            "allow_unmatched" => set(&mut self.allow_unmatched, flag(name, meta)?, meta)?,
            "name" => set(&mut self.name, value(meta, "name = \"Health\"")?, meta)?,
            "key" => set(&mut self.key, value(meta, "key = \"bindings\"")?, meta)?,
            "alias" => self.aliases.push(value(meta, "alias = \"OldName\"")?),
            "transient" => set(&mut self.transient, flag(name, meta)?, meta)?,
            "plugin" => set(&mut self.plugin, value(meta, "plugin = install")?, meta)?,
            "prepare" => set(&mut self.prepare, value(meta, "prepare = function")?, meta)?,
            "after_load" => set(&mut self.after_load, value(meta, "after_load = function")?, meta)?,
            "crate" => set(&mut self.krate, value(meta, "crate = path::to::runaway")?, meta)?,
            _ => unreachable!("`{name}` is allowed but not read"),
        }
        Ok(())
    }

    pub fn krate(&self) -> Path {
        self.krate.clone().unwrap_or_else(|| syn::parse_quote!(::runaway))
    }
}

/// What to write in place of an option that does not exist.
fn instead_of(name: &str, allowed: &[&str]) -> String {
    let is_function = allowed.contains(&"with");
    match name {
        "With" | "Without" | "Any" if is_function => {
            format!("write `{}(A, B)`", name.to_lowercase())
        }
        "or" | "Or" | "any_of" | "AnyOf" if is_function => "write `any(A, B)`".into(),
        "Changed" if allowed.contains(&"changed") => "write `changed(A, B)`".into(),
        "changed" if is_function => "only `#[update]` and `#[late_update]` have that".into(),
        "added" | "Added" if is_function => "mark the function `#[on_add]`".into(),
        "before" | "after" if is_function => {
            "functions run in the order of `systems![..]`, and `priority = 1` moves one up".into()
        }
        "run_if" if is_function => {
            "a list has the condition, as in `systems![..].run_if(|day: &Day| day.is_light)`".into()
        }
        "fixed" | "fixed_step" if is_function => {
            "a list sets the timestep, as in `systems![..].fixed_step(1.0 / 60.0)`".into()
        }
        _ => {
            let list = allowed.iter().map(|option| format!("`{option}`")).collect::<Vec<_>>();
            format!("it takes {}", list.join(", "))
        }
    }
}

fn set<T>(option: &mut Option<T>, value: T, meta: &ParseNestedMeta) -> syn::Result<()> {
    match option.replace(value) {
        None => Ok(()),
        Some(_) => Err(syn::Error::new_spanned(&meta.path, "this option is given twice; keep one")),
    }
}

fn value<T: Parse>(meta: &ParseNestedMeta, example: &str) -> syn::Result<T> {
    let value = meta.value().and_then(|input| input.parse());
    value.map_err(|_| syn::Error::new_spanned(&meta.path, format!("write this as `{example}`")))
}

fn flag(name: &str, meta: &ParseNestedMeta) -> syn::Result<Span> {
    if meta.input.is_empty() || meta.input.peek(Token![,]) {
        return Ok(meta.path.span());
    }
    Err(syn::Error::new_spanned(&meta.path, format!("`{name}` takes no value; write it alone")))
}

fn types(name: &str, meta: &ParseNestedMeta) -> syn::Result<impl Iterator<Item = Type>> {
    if !meta.input.peek(syn::token::Paren) {
        return Err(syn::Error::new_spanned(&meta.path, format!("write this as `{name}(A, B)`")));
    }
    let list;
    syn::parenthesized!(list in meta.input);
    Ok(list.parse_terminated(Type::parse, Token![,])?.into_iter())
}

fn some_types(name: &str, meta: &ParseNestedMeta) -> syn::Result<Vec<Type>> {
    let types: Vec<_> = types(name, meta)?.collect();
    if types.is_empty() {
        let message =
            format!("`{name}()` would match nothing; name components, as in `{name}(A, B)`");
        return Err(syn::Error::new_spanned(&meta.path, message));
    }
    Ok(types)
}
