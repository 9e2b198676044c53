//! The derives: `Component`, `Resource`, `Event` and `Bundle`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Data, DeriveInput, Error, Generics, Path, parse_quote};

use crate::emit;
use crate::options::{Options, arguments};

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Component,
    Resource,
    Event,
}

/// Reads `#[component(..)]`, which every derive takes, and the attribute of the derive's own name.
fn read_options(item: &DeriveInput, own: &str, allowed: &[&str]) -> (Options, Vec<Error>) {
    let mut options = Options::default();
    let mut errors = Vec::new();
    for attribute in &item.attrs {
        if let Some(name) =
            [own, "component"].into_iter().find(|name| attribute.path().is_ident(name))
        {
            errors.extend(options.read(name, allowed, arguments(attribute)).err());
        }
    }
    (options, errors)
}

fn refuse_lifetimes(item: &DeriveInput) -> syn::Result<()> {
    let Some(lifetime) = item.generics.lifetimes().next() else { return Ok(()) };
    let message = "a world keeps this type, so it cannot borrow; own the data, or hold an `Entity`";
    Err(Error::new_spanned(lifetime, message))
}

pub fn data(kind: Kind, tokens: TokenStream) -> TokenStream {
    try_data(kind, tokens).unwrap_or_else(Error::into_compile_error)
}

fn try_data(kind: Kind, tokens: TokenStream) -> syn::Result<TokenStream> {
    let item: DeriveInput = syn::parse2(tokens)?;
    refuse_lifetimes(&item)?;
    let allowed = match kind {
        Kind::Component => {
            &["name", "alias", "transient", "clone", "plugin", "after_load", "crate"][..]
        }
        Kind::Resource => {
            &["name", "alias", "transient", "clone", "prepare", "after_load", "crate"]
        }
        Kind::Event => &["crate"],
    };
    let kind = format!("{kind:?}");
    let (options, errors) = read_options(&item, &kind.to_lowercase(), allowed);
    let krate = options.krate();
    let name = &item.ident;
    let private = quote!(#krate::__private);
    let marker = format_ident!("{kind}");
    let kind = format_ident!("{kind}Kind");

    let file_name = options.name.iter();
    let aliases = &options.aliases;
    let aliases = (!aliases.is_empty())
        .then(|| quote!(const ALIASES: &'static [&'static #private::str] = &[#(#aliases),*];));
    let transient = options.transient.map(|_| quote!(const IS_TRANSIENT: #private::bool = true;));

    let plugin = options.plugin.as_ref().map(|plugin| {
        quote! {
            const PLUGIN: #private::Option<#private::Install> =
                #private::Option::Some(|__host| #private::install_plugin(__host, #plugin));
        }
    });

    let called_with_world = |constant: TokenStream, function: &Option<Path>| {
        function.as_ref().map(|function| {
            quote! {
                const #constant: #private::Option<#private::Prepare> = #private::Option::Some(|__world| {
                    #private::call_with_world::<#krate::World>(__world, #function)
                });
            }
        })
    };
    let prepare = called_with_world(quote!(PREPARE), &options.prepare);
    let after_load = called_with_world(quote!(AFTER_LOAD), &options.after_load);

    // An event is shared and never cloned.
    let abilities = (marker != "Event").then(|| {
        let clone = emit::probe("CLONE", &krate);
        let copy = emit::probe("COPY", &krate);
        let print = emit::probe("PRINT", &krate);
        let is_plain = is_plain(&item, &private);
        quote! {
            const ABILITIES: #private::Abilities<Self> = #private::Abilities::new(#clone, #copy, #print);
            #is_plain
        }
    });

    let mut generics = item.generics.clone();
    if options.clone.is_some() {
        generics.make_where_clause().predicates.push(parse_quote!(Self: #private::Clone));
    }
    let slot = if generics.params.is_empty() {
        quote! {
            #[inline(always)]
            fn slot() -> #private::Option<&'static #private::TypeSlot<Self>> {
                static __SLOT: #private::TypeSlot<#name> = #private::TypeSlot::new();
                #private::Option::Some(&__SLOT)
            }
        }
    } else {
        let bound = parse_quote!(Self: #private::Send + #private::Sync + 'static);
        generics.make_where_clause().predicates.push(bound);
        TokenStream::new()
    };
    let (impl_generics, type_generics, bounds) = generics.split_for_impl();
    let reports = errors.iter().map(Error::to_compile_error);
    Ok(quote! {
        #(#reports)*

        impl #impl_generics #private::Data for #name #type_generics #bounds {
            type Kind = #private::#kind;
            #(const NAME: #private::Option<&'static #private::str> = #private::Option::Some(#file_name);)*
            #aliases
            #transient
            #plugin
            #prepare
            #after_load
            #abilities
            #slot
        }

        impl #impl_generics #krate::#marker for #name #type_generics #bounds {}
    })
}

/// The constant that says whether a struct's fields are all numbers or vectors. With a `Deref`, what
/// looks like a field could be the user's code.
fn is_plain(item: &DeriveInput, private: &TokenStream) -> Option<TokenStream> {
    let Data::Struct(data) = &item.data else { return None };
    let types = data.fields.iter().map(|field| &field.ty);
    Some(quote! {
        const IS_PLAIN: #private::bool = {
            #[allow(unused_imports)]
            use #private::Lacks as _;
            !#private::Probe::<Self>::DEREFS #(&& #private::Probe::<#types>::IS_NUMBER)*
        };
    })
}

pub fn bundle(tokens: TokenStream) -> TokenStream {
    try_bundle(tokens).unwrap_or_else(Error::into_compile_error)
}

fn try_bundle(tokens: TokenStream) -> syn::Result<TokenStream> {
    let item: DeriveInput = syn::parse2(tokens)?;
    refuse_lifetimes(&item)?;
    let Data::Struct(data) = &item.data else {
        let message =
            "a bundle is a struct of components; for one of several values, derive `Component`";
        return Err(Error::new_spanned(&item.ident, message));
    };
    let (options, errors) = read_options(&item, "bundle", &["crate"]);
    let krate = options.krate();
    let name = &item.ident;

    let parts = data.fields.iter().zip(data.fields.members()).map(|(field, member)| {
        let ty = &field.ty;
        quote!(#krate::__private::field::<#ty, _>(self.#member))
    });
    let parts = nest(parts.collect());
    let generics = bundle_bounds(&item.generics, &data.fields, &krate);
    let (impl_generics, type_generics, bounds) = generics.split_for_impl();
    let reports = errors.iter().map(Error::to_compile_error);
    Ok(quote! {
        #(#reports)*

        impl #impl_generics #krate::Bundle for #name #type_generics #bounds {
            #[inline]
            fn into_parts(self) -> impl #krate::__private::Parts {
                #krate::Bundle::into_parts(#parts)
            }
        }
    })
}

/// A tuple of the parts, nested where there are too many for one.
fn nest(parts: Vec<TokenStream>) -> TokenStream {
    match parts.len() {
        0..=16 => quote!((#(#parts,)*)),
        _ => nest(parts.chunks(16).map(|chunk| nest(chunk.to_vec())).collect()),
    }
}

fn bundle_bounds(generics: &Generics, fields: &syn::Fields, krate: &Path) -> Generics {
    let mut generics = generics.clone();
    if !generics.params.is_empty() {
        let bounds = &mut generics.make_where_clause().predicates;
        bounds.push(parse_quote!(Self: #krate::__private::Send + 'static));
        for ty in fields.iter().map(|field| &field.ty) {
            bounds.push(parse_quote!(#ty: #krate::Bundle));
        }
    }
    generics
}
