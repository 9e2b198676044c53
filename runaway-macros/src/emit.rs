//! Writes the description of one function for the core. It has no `unsafe` and no loop.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Generics, Path, ReceiverKind, ReturnType, Signature, Type};

use crate::check::Placement;
use crate::parse::{Annotation, Param, borrow, name_and_arguments, params, spelling};

/// An expression of type `Declared`, inside an impl for the function's hidden type or its struct.
pub fn declaration(
    signature: &Signature,
    annotation: &Annotation,
    placement: Placement,
    krate: &Path,
) -> TokenStream {
    let private = quote!(#krate::__private);
    let options = &annotation.options;
    let mut names = Vec::new();
    let mut supplies = Vec::new();
    let mut bindings = Vec::new();
    let mut arguments = Vec::new();

    if let Some(ReceiverKind::Reference(_, _, mutability)) = signature.receiver().map(|r| &r.kind) {
        let receiver = match (mutability, options.parallel) {
            (Some(_), _) => quote!(ReceiverMut),
            (None, Some(_)) => quote!(ReceiverSync),
            (None, None) => quote!(Receiver),
        };
        let binding = Ident::new("__self", Span::mixed_site());
        names.push("self".to_owned());
        supplies.push(quote!(#private::PhantomData::<#private::#receiver<Self>>));
        arguments.push(quote!(#binding));
        bindings.push(binding);
    }
    for (place, param) in params(signature).iter().enumerate() {
        let binding = format_ident!("__{place}", span = Span::mixed_site());
        let supply = supply(param, signature, krate);
        let conditions = &param.conditions;
        names.push(param.name.clone());
        if conditions.is_empty() {
            supplies.push(supply);
            arguments.push(quote!(#binding));
        } else {
            // A tuple pattern cannot have a `cfg`, so a harmless parameter holds the place.
            supplies.push(quote!({
                #[cfg(all(#(#conditions),*))]
                let #binding = #supply;
                #[cfg(not(all(#(#conditions),*)))]
                let #binding = #private::param::<::core::primitive::f32, _>();
                #binding
            }));
            arguments.push(quote!(#[cfg(all(#(#conditions),*))] #binding));
        }
        bindings.push(binding);
    }

    let required = options.with.iter().map(|ty| quote!(#private::with::<#ty, _>()));
    let excluded = options.without.iter().map(|ty| quote!(#private::without::<#ty, _>()));
    let filter = required
        .chain(excluded)
        .reduce(|all, next| quote!(#private::and(#all, #next)))
        .unwrap_or_else(|| quote!(#private::PhantomData::<()>));

    let name = &signature.ident;
    let (callee, method) = match placement {
        Placement::System => (quote!(Self::#name), name.unraw().to_string()),
        Placement::Free => {
            let generics = generic_arguments(signature);
            (quote!(#name::<#(#generics),*>), String::new())
        }
    };
    let outcome = match &signature.output {
        ReturnType::Type(_, ty) => ty.span(),
        ReturnType::Default => Span::call_site(),
    };
    let result = Ident::new("__result", Span::mixed_site().located_at(outcome));
    let trigger = format_ident!("{}", format!("{:?}", annotation.trigger));
    let walks = !annotation.trigger.is_hook();
    let priority = options.priority.as_ref().map_or_else(|| quote!(0), ToTokens::to_token_stream);
    let layer = options.layer.as_ref().map_or_else(|| quote!(None), |layer| quote!(Some(#layer)));
    let ordered = options.ordered.is_some();
    let parallel = options.parallel.is_some();
    let overwrite = options.overwrite.is_some();
    quote! {
        #private::declare::<Self, #walks, _, _>(
            #private::Options {
                trigger: #private::Trigger::#trigger,
                method: #method,
                params: &[#(#names),*],
                priority: #priority,
                layer: #private::Option::#layer,
                ordered: #ordered,
                parallel: #parallel,
                overwrite: #overwrite,
            },
            (#(#supplies,)*),
            #filter,
            #[inline(always)]
            |(#(#bindings,)*)| {
                let #result = #callee(#(#arguments),*);
                #private::Outcome::failure(#result)
            },
        )
    }
}

/// The function's type and const parameters, by name.
pub fn generic_arguments(signature: &Signature) -> Vec<&Ident> {
    let names = signature.generics.params.iter().filter_map(|generic| match generic {
        syn::GenericParam::Type(generic) => Some(&generic.ident),
        syn::GenericParam::Const(generic) => Some(&generic.ident),
        syn::GenericParam::Lifetime(_) => None,
    });
    names.collect()
}

/// Asks the core what supplies a parameter. The question goes through a trait of its own, so that
/// the error for a wrong type can be worded for the way that this parameter is written.
fn supply(param: &Param, signature: &Signature, krate: &Path) -> TokenStream {
    let ty = replace_lifetimes(param.ty.to_token_stream(), &signature.generics, "_");
    let Some((message, label)) = advice(param) else {
        return quote!(#krate::__private::param::<#ty, _>());
    };
    let escape_braces = |text: String| text.replace('{', "{{").replace('}', "}}");
    let message = escape_braces(message);
    let label = escape_braces(label);
    quote_spanned! {Span::mixed_site()=> {
        #[diagnostic::on_unimplemented(message = #message, label = #label)]
        trait __Param<__S> {}
        #[diagnostic::do_not_recommend]
        impl<__T: #krate::__private::Param<__S>, __S> __Param<__S> for __T {}
        fn __param<__T: __Param<__S>, __S>() -> #krate::__private::PhantomData<__S> {
            #krate::__private::PhantomData
        }
        __param::<#ty, _>()
    }}
}

/// What to say if a parameter's type turns out to be wrong, and the fix.
fn advice(param: &Param) -> Option<(String, String)> {
    let title = param.title();
    let written = spelling(param.ty);
    if let Some(borrow) = borrow(param.ty) {
        let target = spelling(borrow.target);
        let right = match name_and_arguments(borrow.target).map(|(name, _)| name).as_deref() {
            Some("Commands") => "&mut Commands",
            Some("World") => "&mut World",
            Some("Time") => "&Time",
            Some("Hierarchy") => "&Hierarchy",
            Some("Entity" | "Cause" | "View" | "Others" | "f32") => &target,
            _ if borrow.writes => {
                let label = format!(
                    "put `#[derive(Component)]` or `#[derive(Resource)]` on `{target}`; an event is taken by `&`"
                );
                return Some((format!("`{target}` is not a component or a resource"), label));
            }
            _ => {
                let label = format!(
                    "put `#[derive(Component)]`, `#[derive(Resource)]` or `#[derive(Event)]` on `{target}`"
                );
                return Some((
                    format!("`{target}` is not a component, a resource or an event"),
                    label,
                ));
            }
        };
        if written == right {
            return None;
        }
        return Some((format!("{title} cannot be a `{written}`"), format!("write `{right}`")));
    }
    let (name, arguments) = name_and_arguments(param.ty)?;
    let label = match (name.as_str(), arguments.first().map(|ty: &&Type| spelling(ty))) {
        ("f32" | "Entity" | "Cause", _) => return None,
        ("View" | "Others", _) => {
            let label = "write `Entity`, `&T`, `&mut T`, an `Option` of a reference or a tuple of \
                         those, then any `With<T>` and `Without<T>`; each `T` needs `#[derive(Component)]`";
            return Some((
                format!("{title} asks for something that is not a component"),
                label.into(),
            ));
        }
        ("Commands" | "World", _) => format!("write `&mut {name}`"),
        ("Time" | "Hierarchy", _) => format!("write `&{name}`"),
        ("Option", Some(inner)) => format!("write `Option<&{inner}>` or `Option<&mut {inner}>`"),
        _ => format!("write `&{written}` or `&mut {written}`"),
    };
    Some((format!("{title} is taken by value, so changes to it would be lost"), label))
}

/// Replaces the lifetimes that the function declares with `with`, since its description cannot name
/// them.
pub fn replace_lifetimes(tokens: TokenStream, generics: &Generics, with: &str) -> TokenStream {
    let is_declared = |name: &Ident| generics.lifetimes().any(|l| l.lifetime.ident == *name);
    let mut after_quote = false;
    let replace = |token| {
        let is_quote = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == '\'');
        let is_lifetime = after_quote;
        after_quote = is_quote;
        match token {
            TokenTree::Ident(name) if is_lifetime && is_declared(&name) => {
                Ident::new(with, name.span()).into()
            }
            TokenTree::Group(group) => {
                let inside = replace_lifetimes(group.stream(), generics, with);
                let mut replaced = Group::new(group.delimiter(), inside);
                replaced.set_span(group.span());
                replaced.into()
            }
            token => token,
        }
    };
    tokens.into_iter().map(replace).collect()
}
