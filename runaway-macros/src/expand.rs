//! Puts the stages together for a free function and for a `#[system]` impl block.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{
    Attribute, Error, GenericParam, Generics, ImplItem, ItemFn, ItemImpl, WherePredicate,
    parse_quote,
};

use crate::check::{self, Placement};
use crate::emit;
use crate::options::{Options, Trigger};
use crate::parse::{Annotation, conditions};

pub fn function(trigger: Trigger, options: TokenStream, tokens: TokenStream) -> TokenStream {
    let Ok(mut item) = syn::parse2::<ItemFn>(tokens.clone()) else {
        return item_with_error(
            tokens,
            &format!("`#[{}]` goes on a function with a body", trigger.name()),
        );
    };
    let mut errors = Vec::new();
    let mut annotations = vec![Annotation::read(trigger, options, &mut errors)];
    annotations.extend(Annotation::take_all(&mut item.attrs, &mut errors));
    errors.extend(check::function(&item.sig, &annotations, Placement::Free).err());
    add_inline_and_allows(&mut item.attrs);
    let reports = errors.iter().map(Error::to_compile_error);
    if item.sig.receiver().is_some() {
        // This is inside an impl block, where no struct can go.
        return quote!(#(#reports)* #item);
    }

    let chosen = annotations.iter().find(|annotation| annotation.options.krate.is_some());
    let krate = chosen.unwrap_or(&annotations[0]).options.krate();
    if errors.is_empty() {
        emit::guard_bare_views(&mut item.sig, &mut item.block, &krate);
    }
    // After an error the function is not described, so that the mistake causes no further errors.
    let described = if errors.is_empty() { &annotations[..] } else { &[] };
    let declarations = described.iter().map(|annotation| {
        emit::declaration(&item.attrs, &item.sig, &item.block, annotation, Placement::Free, &krate)
    });

    // With the macro's span, lints leave the hidden type alone, and still see an unused function.
    let mut name = item.sig.ident.clone();
    name.set_span(name.span().resolved_at(Span::call_site()));
    let generics = without_lifetimes(&item.sig.generics);
    let (impl_generics, type_generics, bounds) = generics.split_for_impl();
    let unbounded = generics.params.iter().map(|generic| match generic {
        GenericParam::Type(generic) => {
            let name = &generic.ident;
            quote!(#name: ?::core::marker::Sized)
        }
        other => other.to_token_stream(),
    });
    let types = generics.type_params().map(|generic| &generic.ident);
    let visibility = &item.vis;
    quote! {
        #(#reports)*
        #item

        #[doc(hidden)]
        #[allow(non_camel_case_types)]
        #visibility struct #name<#(#unbounded),*> {
            _types: #krate::__private::PhantomData<(#(*const #types,)*)>,
        }

        #[diagnostic::do_not_recommend]
        impl #impl_generics #krate::__private::Annotated for #name #type_generics #bounds {
            fn declare() -> #krate::__private::Vec<#krate::__private::Declared> {
                #krate::__private::Vec::from([#(#declarations),*])
            }
        }
    }
}

pub fn system(arguments: TokenStream, tokens: TokenStream) -> TokenStream {
    let Ok(mut item) = syn::parse2::<ItemImpl>(tokens.clone()) else {
        let message =
            "`#[system]` goes on a struct's impl block; a free function only needs `#[update]`";
        return item_with_error(tokens, message);
    };
    let mut options = Options::default();
    let mut errors =
        Vec::from_iter(options.read("system", &["priority", "clone", "crate"], arguments).err());
    if let Some((path, _)) = &item.trait_ {
        errors.push(Error::new_spanned(
            path,
            "`#[system]` goes on the struct's own impl block, not a trait's",
        ));
    }

    let mut methods = Vec::new();
    let mut annotated = Vec::new();
    for member in &mut item.items {
        let ImplItem::Fn(method) = member else { continue };
        let annotations = Annotation::take_all(&mut method.attrs, &mut errors);
        if annotations.is_empty() {
            continue;
        }
        add_inline_and_allows(&mut method.attrs);
        errors.extend(check::function(&method.sig, &annotations, Placement::System).err());
        for annotation in annotations {
            options.krate = options.krate.take().or_else(|| annotation.options.krate.clone());
            methods.push((method.clone(), annotation));
        }
        annotated.push(method);
    }

    let krate = options.krate();
    if errors.is_empty() && item.generics.type_params().next().is_none() {
        for method in annotated {
            emit::guard_bare_views(&mut method.sig, &mut method.block, &krate);
        }
    }
    let described = if errors.is_empty() { &methods[..] } else { &[] };
    let declarations = described.iter().map(|(method, annotation)| {
        let conditions = conditions(&method.attrs);
        let declaration = emit::declaration(
            &method.attrs,
            &method.sig,
            &method.block,
            annotation,
            Placement::System,
            &krate,
        );
        quote!(#(#[cfg(#conditions)])* #declaration)
    });
    let priority = options.priority.iter();
    let reports = errors.iter().map(Error::to_compile_error);
    let name = &item.self_ty;
    let mut generics = item.generics.clone();
    if !generics.params.is_empty() {
        generics
            .make_where_clause()
            .predicates
            .push(parse_quote!(Self: #krate::__private::Send + 'static));
    }
    if options.clone.is_some() {
        generics.make_where_clause().predicates.push(parse_quote!(Self: #krate::__private::Clone));
    }
    let clone = emit::probe("CLONE", &krate);
    let (impl_generics, _, bounds) = generics.split_for_impl();
    quote! {
        #(#reports)*
        #item

        #[diagnostic::do_not_recommend]
        impl #impl_generics #krate::System for #name #bounds {
            fn into_list(self) -> #krate::SystemList {
                #krate::SystemList::__of_struct(self, #krate::__private::Vec::from([#(#declarations),*]))
                    .__cloned_by::<Self>(#clone)
                    #(.priority(#priority))*
            }
        }
    }
}

fn item_with_error(item: TokenStream, message: &str) -> TokenStream {
    let report = Error::new(Span::call_site(), message).to_compile_error();
    quote!(#report #item)
}

/// Lets the function be inlined into its loop, and turns off the lints that a correct signature
/// would set off.
fn add_inline_and_allows(attributes: &mut Vec<Attribute>) {
    if !attributes.iter().any(|attribute| attribute.path().is_ident("inline")) {
        attributes.push(parse_quote!(#[inline]));
    }
    attributes.push(parse_quote!(#[allow(
        clippy::needless_pass_by_value,
        clippy::too_many_arguments,
        clippy::trivially_copy_pass_by_ref,
        clippy::type_complexity
    )]));
}

/// The generics of the hidden type: a function is described once, for all lifetimes.
fn without_lifetimes(generics: &Generics) -> Generics {
    let mut kept = generics.clone();
    let is_lifetime = |generic: &GenericParam| matches!(generic, GenericParam::Lifetime(_));
    kept.params = kept.params.into_iter().filter(|generic| !is_lifetime(generic)).collect();
    let bounds = &mut kept.make_where_clause().predicates;
    *bounds = bounds
        .iter()
        .filter(|bound| !matches!(bound, WherePredicate::Lifetime(_)))
        .cloned()
        .collect();
    for name in generics.type_params().map(|generic| &generic.ident) {
        bounds.push(parse_quote!(#name: 'static));
    }
    // The types are `'static`, and so meet any bound such as `T: 'a`.
    let params = emit::replace_lifetimes(kept.to_token_stream(), generics, "static");
    let bounds = emit::replace_lifetimes(kept.where_clause.to_token_stream(), generics, "static");
    Generics { where_clause: parse_quote!(#bounds), ..parse_quote!(#params) }
}
