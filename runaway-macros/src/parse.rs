//! Makes a model of an annotated function: its attributes, and how its parameters are spelled.
//!
//! Spelling only serves error messages. What a parameter gets is decided by traits, in the core.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Attribute, FnArg, GenericArgument, Pat, PathArguments, Signature, Type};

use crate::options::{Options, Trigger, arguments};

/// One attribute on a function.
pub struct Annotation {
    pub trigger: Trigger,
    pub options: Options,
}

impl Annotation {
    pub fn read(trigger: Trigger, tokens: TokenStream, errors: &mut Vec<syn::Error>) -> Annotation {
        let mut options = Options::default();
        errors.extend(options.read(trigger.name(), trigger.options(), tokens).err());
        Annotation { trigger, options }
    }

    /// Takes our attributes off a function.
    pub fn take_all(
        attributes: &mut Vec<Attribute>,
        errors: &mut Vec<syn::Error>,
    ) -> Vec<Annotation> {
        let mut annotations = Vec::new();
        attributes.retain(|attribute| {
            let Some(trigger) = Trigger::of(attribute) else { return true };
            annotations.push(Annotation::read(trigger, arguments(attribute), errors));
            false
        });
        annotations
    }
}

pub struct Param<'a> {
    /// Its name, or `_` for any other pattern.
    pub name: String,
    pub ty: &'a Type,
    /// The conditions of its `#[cfg]` attributes.
    pub conditions: Vec<TokenStream>,
}

impl Param<'_> {
    /// How a message refers to it.
    pub fn title(&self) -> String {
        if self.name == "_" { "this parameter".into() } else { format!("`{}`", self.name) }
    }
}

/// The parameters other than `self`.
pub fn params(signature: &Signature) -> Vec<Param<'_>> {
    let typed = signature.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(typed) => Some(typed),
        FnArg::Receiver(_) => None,
    });
    typed
        .map(|typed| Param {
            name: match &*typed.pat {
                Pat::Ident(pattern) => pattern.ident.to_string(),
                _ => "_".into(),
            },
            ty: without_parentheses(&typed.ty),
            conditions: conditions(&typed.attrs),
        })
        .collect()
}

pub fn conditions(attributes: &[Attribute]) -> Vec<TokenStream> {
    attributes.iter().filter(|attribute| attribute.path().is_ident("cfg")).map(arguments).collect()
}

/// Looks through parentheses, and through the groups that `macro_rules!` puts around a type.
pub fn without_parentheses(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => without_parentheses(&group.elem),
        Type::Paren(paren) => without_parentheses(&paren.elem),
        _ => ty,
    }
}

/// The last name in a type's path, and its type arguments.
pub fn name_and_arguments(ty: &Type) -> Option<(String, Vec<&Type>)> {
    let Type::Path(path) = without_parentheses(ty) else { return None };
    let last = path.path.segments.last()?;
    let mut types = Vec::new();
    if let PathArguments::AngleBracketed(list) = &last.arguments {
        for argument in &list.args {
            if let GenericArgument::Type(ty) = argument {
                types.push(without_parentheses(ty));
            }
        }
    }
    Some((last.ident.to_string(), types))
}

/// A reference, or an `Option` of one.
pub struct Borrow<'a> {
    pub target: &'a Type,
    pub writes: bool,
}

pub fn borrow(ty: &Type) -> Option<Borrow<'_>> {
    match (without_parentheses(ty), name_and_arguments(ty)) {
        (Type::Reference(reference), _) => Some(Borrow {
            target: without_parentheses(&reference.elem),
            writes: reference.mutability.is_some(),
        }),
        (_, Some((name, arguments))) if name == "Option" => borrow(arguments.first()?),
        _ => None,
    }
}

/// The members of nested tuples, or the type itself.
pub fn leaves(ty: &Type) -> Vec<&Type> {
    match without_parentheses(ty) {
        Type::Tuple(tuple) => tuple.elems.iter().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

/// A type as a person would write it.
pub fn spelling(ty: &Type) -> String {
    // Tokens are printed with spaces between them.
    let replacements = [
        (" <", "<"),
        ("< ", "<"),
        (" >", ">"),
        (" ::", "::"),
        (":: ", "::"),
        ("& ", "&"),
        (" ,", ","),
    ];
    let mut text = ty.to_token_stream().to_string();
    for (spaced, tight) in replacements {
        text = text.replace(spaced, tight);
    }
    text
}
