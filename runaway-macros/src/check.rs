//! Reports the mistakes that a function's spelling proves. The rest are left to traits and to
//! `add_system`, since a name may be an alias, or the user's own type.

use quote::ToTokens;
use syn::{Error, ReceiverKind, Safety, Signature, Type};

use crate::parse::{Annotation, Borrow, Param, borrow, leaves, named, params, spelling};

const MOST_PARAMS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    Free,
    System,
}

fn fail(culprit: impl ToTokens, message: impl std::fmt::Display) -> syn::Result<()> {
    Err(Error::new_spanned(culprit, message))
}

pub fn function(signature: &Signature, annotations: &[Annotation], home: Home) -> syn::Result<()> {
    shape(signature, home)?;
    let params = params(signature);
    if let Some(extra) = params.get(MOST_PARAMS) {
        let fix = "split it, or gather resources into one";
        fail(
            extra.ty,
            format!("an annotated function takes at most {MOST_PARAMS} parameters; {fix}"),
        )?;
    }
    params.iter().try_for_each(param)?;
    annotations.iter().try_for_each(|annotation| {
        aliases(&params, annotation)?;
        parallel(signature, &params, annotation)
    })
}

fn parallel(signature: &Signature, params: &[Param], annotation: &Annotation) -> syn::Result<()> {
    const WHY: &str = "a `parallel` function runs for several entities at once, so it cannot";
    if annotation.options.parallel.is_none() {
        return Ok(());
    }
    if let Some(ordered) = annotation.options.ordered {
        return Err(Error::new(ordered, format!("{WHY} be `ordered`; remove one of the two")));
    }
    if let Some(receiver) = signature.receiver()
        && matches!(receiver.kind, ReceiverKind::Reference(_, _, Some(_)))
    {
        fail(receiver, format!("{WHY} write `self`; take `&self`, or remove `parallel`"))?;
    }
    for reach in params.iter().filter_map(|param| reach(param, annotation)) {
        if reach.scope == Scope::Others {
            fail(
                reach.param.ty,
                format!("{WHY} take `Others`; read a `View` of types that it does not write"),
            )?;
        } else if reach.scope == Scope::View && reach.borrows.iter().any(|borrow| borrow.writes) {
            fail(
                reach.param.ty,
                format!("{WHY} write through a view; use `Commands`, or remove `parallel`"),
            )?;
        }
    }
    Ok(())
}

fn shape(signature: &Signature, home: Home) -> syn::Result<()> {
    if let Some(token) = &signature.asyncness {
        fail(token, "an annotated function runs to its end within a frame; remove `async`")?;
    }
    if let Safety::Unsafe(token) = &signature.safety {
        fail(token, "the world calls this function from safe code; move `unsafe` into its body")?;
    }
    match signature.receiver() {
        Some(receiver) if home == Home::Free => {
            fail(receiver, "`self` needs a struct system; put `#[system]` on this impl block")?;
        }
        Some(receiver) if !matches!(receiver.kind, ReceiverKind::Reference(..)) => {
            fail(
                receiver,
                "the world keeps the system between calls; write `&self` or `&mut self`",
            )?;
        }
        _ => {}
    }
    let generics = &signature.generics;
    if home == Home::System && generics.params.len() > generics.lifetimes().count() {
        fail(generics, "nothing can choose a method's type arguments; move them to the struct")?;
    }
    Ok(())
}

fn param(param: &Param) -> syn::Result<()> {
    let (ty, title) = (param.ty, param.title());
    match ty {
        Type::ImplTrait(_) => {
            fail(ty, "`systems![..]` cannot choose an `impl` type; name it, as in `fn f<T: Trait>`")
        }
        Type::Reference(reference)
            if reference.lifetime.as_ref().is_some_and(|l| l.ident == "static") =>
        {
            fail(ty, format!("{title} is only borrowed for one call; remove `'static`"))
        }
        Type::Tuple(_) => {
            fail(ty, format!("{title} is a tuple; write one parameter for each part"))
        }
        _ if spelling(ty) == "f64" => fail(
            ty,
            "the length of a tick is an `f32`; write `f32`, or take `&Time` for `elapsed()`",
        ),
        _ => Ok(()),
    }
}

/// What one parameter borrows, as far as its spelling shows.
struct Reach<'a> {
    param: &'a Param<'a>,
    scope: Scope,
    borrows: Vec<Borrow<'a>>,
    /// Whether it may exclude some type, and so be kept apart from another parameter.
    may_exclude: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Own,
    View,
    Others,
}

fn reach<'a>(param: &'a Param<'a>, annotation: &Annotation) -> Option<Reach<'a>> {
    if let Some(own) = borrow(param.ty) {
        let may_exclude = !annotation.options.without.is_empty();
        return Some(Reach { param, scope: Scope::Own, borrows: vec![own], may_exclude });
    }
    let (name, arguments) = named(param.ty)?;
    let scope = match name.as_str() {
        "View" => Scope::View,
        "Others" => Scope::Others,
        _ => return None,
    };
    let borrows = leaves(arguments.first()?).into_iter().filter_map(borrow).collect();
    let filters = arguments.get(1).map(|filter| leaves(filter)).unwrap_or_default();
    let may_exclude =
        filters.iter().any(|filter| named(filter).is_none_or(|(name, _)| name != "With"));
    Some(Reach { param, scope, borrows, may_exclude })
}

fn clash(first: &[Borrow], second: &[Borrow]) -> Option<String> {
    let same =
        |a: &Borrow, b: &Borrow| (a.writes || b.writes) && spelling(a.target) == spelling(b.target);
    first.iter().find(|a| second.iter().any(|b| same(a, b))).map(|a| spelling(a.target))
}

fn aliases(params: &[Param], annotation: &Annotation) -> syn::Result<()> {
    let certain = params.iter().filter(|param| param.conditions.is_empty());
    let reaches: Vec<_> = certain.filter_map(|param| reach(param, annotation)).collect();
    for (place, second) in reaches.iter().enumerate() {
        let (ty, b, borrows) = (second.param.ty, second.param.title(), &second.borrows);
        if let Some(name) =
            (1..borrows.len()).find_map(|cut| clash(&borrows[..cut], &borrows[cut..]))
        {
            fail(
                ty,
                format!("{b} names `{name}` twice and writes it; keep only one `&mut {name}`"),
            )?;
        }
        for first in &reaches[..place] {
            let Some(name) = clash(&first.borrows, borrows) else { continue };
            let fix = match (first.scope, second.scope) {
                (Scope::Own, Scope::Own) => "keep only the one that is `&mut`",
                (Scope::Own, Scope::Others) | (Scope::Others, Scope::Own) => continue,
                _ if first.may_exclude || second.may_exclude => continue,
                (Scope::Own, _) | (_, Scope::Own) => {
                    "write `Others` for `View`, or give one side a `Without<T>` of a type that the other requires"
                }
                _ => "merge them, or give one a `Without<T>` of a type that the other requires",
            };
            let a = first.param.title();
            fail(
                ty,
                format!("{a} and {b} could both reach one `{name}`, and one writes it; {fix}"),
            )?;
        }
    }
    Ok(())
}
