//! Writes the description of one function for the core. It has no `unsafe` and no loop.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{
    Attribute, Block, FnArg, Generics, Pat, PatIdent, PatType, Path, ReceiverKind, ReturnType,
    Signature, Type, parse_quote,
};

use crate::advice::{self, Advice};
use crate::arithmetic::arithmetic;
use crate::check::Placement;
use crate::parse::{Annotation, Param, params, without_parentheses};

/// An expression of type `Declared`, inside an impl for the function's hidden type or its struct.
pub fn declaration(
    attributes: &[Attribute],
    signature: &Signature,
    body: &Block,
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
    let both = |all, next| quote!(#private::and(#all, #next));
    let any = options.any.iter().map(|types| {
        let choices = types.iter().map(|ty| quote!(#private::choice::<#ty, _>())).reduce(both);
        quote!(#private::any(#choices))
    });
    let changed = options.changed.iter().map(|ty| quote!(#private::changed::<#ty, _>()));
    let filter = required
        .chain(excluded)
        .chain(any)
        .chain(changed)
        .reduce(both)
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
    let allow_unmatched = options.allow_unmatched.map(|_| quote!(.allow_unmatched()));
    let arithmetic = arithmetic(attributes, signature, body).map(|constants| {
        quote!(.arithmetic(&{
            #[allow(unused_imports)]
            use #private::HoldsOther as _;
            [#(#private::ValueProbe(&#constants).holds_number()),*]
        }))
    });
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
        #allow_unmatched
        #arithmetic
    }
}

/// An expression for the constant of `Probe<Self>` with this name, which says whether the type has a
/// trait.
pub fn probe(ability: &str, krate: &Path) -> TokenStream {
    let ability = format_ident!("{ability}");
    quote!({
        #[allow(unused_imports)]
        use #krate::__private::Lacks as _;
        #krate::__private::Probe::<Self>::#ability
    })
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
    if let Some(supply) = supply_of_bare_view(param.ty, signature, krate) {
        return supply;
    }
    let Some(advice) = advice::for_param(param) else {
        return quote!(#krate::__private::param::<#ty, _>());
    };
    let wording = wording(&advice);
    let unknown_name = advice::for_bevy_name(param.ty).map(|_| {
        // If the name is not in scope, the compiler only says that, and the type meets every bound.
        let span = Span::mixed_site().located_at(param.ty.span());
        let private = respan(quote!(#krate::__private), span);
        quote_spanned! {span=>
            #wording
            trait __Known {}
            #[diagnostic::do_not_recommend]
            impl __Known for #private::Understood {}
            fn __known(_: impl __Known) {}
            __known(#private::judge(#private::PhantomData::<#ty>).verdict());
        }
    });
    quote_spanned! {Span::mixed_site()=> {
        #unknown_name
        #wording
        trait __Param<__S> {}
        #[diagnostic::do_not_recommend]
        impl<__T: #krate::__private::Param<__S>, __S> __Param<__S> for __T {}
        fn __param<__T: __Param<__S>, __S>() -> #krate::__private::PhantomData<__S> {
            #krate::__private::PhantomData
        }
        __param::<#ty, _>()
    }}
}

/// The attribute that makes `advice` the error for a trait.
fn wording(advice: &Advice) -> TokenStream {
    let escape_braces = |text: &str| text.replace('{', "{{").replace('}', "}}");
    let message = escape_braces(&advice.message);
    let label = escape_braces(&advice.fix);
    quote!(#[diagnostic::on_unimplemented(message = #message, label = #label)])
}

/// Makes errors about these tokens point at `span`.
fn respan(tokens: TokenStream, span: Span) -> TokenStream {
    let locate = |mut token: TokenTree| {
        token.set_span(token.span().located_at(span));
        token
    };
    tokens.into_iter().map(locate).collect()
}

/// Asks what supplies a view that seems to lack a `&`, as `View<Transform>` does.
fn supply_of_bare_view(ty: &Type, signature: &Signature, krate: &Path) -> Option<TokenStream> {
    let bare = advice::bare_component(ty)?;
    let arguments = replace_lifetimes(quote!(#ty, #bare), &signature.generics, "_");
    Some(quote!(#krate::__private::view_param::<#arguments, _>()))
}

/// Keeps a view that lacks a `&` from causing another error wherever the body uses it.
///
/// The body starts with the same question as the description. So both give the same error, and the
/// compiler shows it once. A generic function is left alone, since its description has more bounds.
pub fn guard_bare_views(signature: &mut Signature, body: &mut Block, krate: &Path) {
    if signature.generics.type_params().next().is_some() || signature.constness.is_some() {
        return;
    }
    let written = signature.clone();
    for input in &mut signature.inputs {
        if let FnArg::Typed(PatType { attrs, pat, ty, .. }) = input
            && attrs.is_empty()
            && let Pat::Ident(PatIdent { by_ref: None, mutability, ident, subpat: None, .. }) =
                &mut **pat
            && !ident.to_string().starts_with('_')
            && let Some(supply) = supply_of_bare_view(without_parentheses(ty), &written, krate)
        {
            let mutability = mutability.take();
            let guard = parse_quote! {
                let #mutability #ident = #krate::__private::if_supplied(#supply, #ident);
            };
            body.stmts.insert(0, guard);
        }
    }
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
