//! Reports the mistakes that are certain from the way that a function is written. The rest are left
//! to traits and to `add_system`, since a name may be an alias, or the user's own type.

use quote::ToTokens;
use syn::{Error, ReceiverKind, Safety, Signature, Type};

use crate::parse::{
    Annotation, Borrow, Param, borrow, leaves, name_and_arguments, params, spelling,
};

const MAX_PARAMS: usize = 16;

/// Where a function is defined: by itself, or in a `#[system]` impl block.
#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    Free,
    System,
}

fn fail(culprit: impl ToTokens, message: impl std::fmt::Display) -> syn::Result<()> {
    Err(Error::new_spanned(culprit, message))
}

pub fn function(
    signature: &Signature,
    annotations: &[Annotation],
    placement: Placement,
) -> syn::Result<()> {
    check_signature(signature, placement)?;
    let params = params(signature);
    if let Some(extra) = params.get(MAX_PARAMS) {
        let fix = "split it, or gather resources into one";
        fail(
            extra.ty,
            format!("an annotated function takes at most {MAX_PARAMS} parameters; {fix}"),
        )?;
    }
    for param in &params {
        check_param(param)?;
    }
    for annotation in annotations {
        check_aliasing(&params, annotation)?;
        check_parallel(signature, &params, annotation)?;
    }
    Ok(())
}

fn check_parallel(
    signature: &Signature,
    params: &[Param],
    annotation: &Annotation,
) -> syn::Result<()> {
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
    for access in params.iter().filter_map(|param| access_of(param, annotation)) {
        if access.scope == Scope::Others {
            fail(
                access.param.ty,
                format!("{WHY} take `Others`; read a `View` of types that it does not write"),
            )?;
        } else if access.scope == Scope::View && access.borrows.iter().any(|borrow| borrow.writes) {
            fail(
                access.param.ty,
                format!("{WHY} write through a view; use `Commands`, or remove `parallel`"),
            )?;
        }
    }
    Ok(())
}

fn check_signature(signature: &Signature, placement: Placement) -> syn::Result<()> {
    if let Some(token) = &signature.asyncness {
        fail(token, "an annotated function runs to its end within a frame; remove `async`")?;
    }
    if let Safety::Unsafe(token) = &signature.safety {
        fail(token, "the world calls this function from safe code; move `unsafe` into its body")?;
    }
    match signature.receiver() {
        Some(receiver) if placement == Placement::Free => {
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
    if placement == Placement::System && generics.params.len() > generics.lifetimes().count() {
        fail(generics, "nothing can choose a method's type arguments; move them to the struct")?;
    }
    Ok(())
}

fn check_param(param: &Param) -> syn::Result<()> {
    let ty = param.ty;
    let title = param.title();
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
struct Access<'a> {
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

fn access_of<'a>(param: &'a Param<'a>, annotation: &Annotation) -> Option<Access<'a>> {
    if let Some(own) = borrow(param.ty) {
        let may_exclude = !annotation.options.without.is_empty();
        return Some(Access { param, scope: Scope::Own, borrows: vec![own], may_exclude });
    }
    let (name, arguments) = name_and_arguments(param.ty)?;
    let scope = match name.as_str() {
        "View" => Scope::View,
        "Others" => Scope::Others,
        _ => return None,
    };
    let borrows = leaves(arguments.first()?).into_iter().filter_map(borrow).collect();
    let filters = arguments.get(1).map(|filter| leaves(filter)).unwrap_or_default();
    let may_exclude = filters
        .iter()
        .any(|filter| name_and_arguments(filter).is_none_or(|(name, _)| name != "With"));
    Some(Access { param, scope, borrows, may_exclude })
}

fn clash(first: &[Borrow], second: &[Borrow]) -> Option<String> {
    let same =
        |a: &Borrow, b: &Borrow| (a.writes || b.writes) && spelling(a.target) == spelling(b.target);
    first.iter().find(|a| second.iter().any(|b| same(a, b))).map(|a| spelling(a.target))
}

fn check_aliasing(params: &[Param], annotation: &Annotation) -> syn::Result<()> {
    let unconditional = params.iter().filter(|param| param.conditions.is_empty());
    let accesses: Vec<_> = unconditional.filter_map(|param| access_of(param, annotation)).collect();
    for (place, second) in accesses.iter().enumerate() {
        let ty = second.param.ty;
        let second_title = second.param.title();
        let borrows = &second.borrows;
        if let Some(name) =
            (1..borrows.len()).find_map(|cut| clash(&borrows[..cut], &borrows[cut..]))
        {
            fail(
                ty,
                format!(
                    "{second_title} names `{name}` twice and writes it; keep only one `&mut {name}`"
                ),
            )?;
        }
        for first in &accesses[..place] {
            let Some(name) = clash(&first.borrows, borrows) else { continue };
            let fix = match (first.scope, second.scope) {
                (Scope::Own, Scope::Own) => &format!(
                    "a function runs for one entity at a time, so to reach another, take \
                     `Others<&mut {name}>` or a `View`; if you meant the same `{name}`, keep only \
                     one `&mut {name}`"
                ),
                (Scope::Own, Scope::Others) | (Scope::Others, Scope::Own) => continue,
                _ if first.may_exclude || second.may_exclude => continue,
                (Scope::Own, _) | (_, Scope::Own) => {
                    "write `Others` for `View`, or give one side a `Without<T>` of a type that the other requires"
                }
                _ => "merge them, or give one a `Without<T>` of a type that the other requires",
            };
            let first_title = first.param.title();
            fail(
                ty,
                format!(
                    "{first_title} and {second_title} could both reach one `{name}`, and one writes it; {fix}"
                ),
            )?;
        }
    }
    Ok(())
}
