//! The derive `Controls`. It lists a struct's bound fields for the 2D layer, where all the logic is.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Error, Expr, Field, Fields, Ident, Lit, LitStr, Meta, Token, Type};

use crate::options::{Options, arguments};

/// The longest key that `Storage` takes.
const LONGEST_KEY: usize = 64;

/// A field that has `#[bind(..)]`.
struct Bound<'a> {
    ident: &'a Ident,
    /// The variant of `Value` for its type.
    kind: Ident,
    sources: Vec<Expr>,
    name: Option<Expr>,
    dead_zone: Option<Expr>,
}

pub fn derive(tokens: TokenStream) -> TokenStream {
    syn::parse2(tokens).map_or_else(Error::into_compile_error, |item| expand(&item))
}

/// The trait is implemented even after an error, so that its uses give no further errors.
fn expand(item: &DeriveInput) -> TokenStream {
    let mut errors = Vec::new();
    let mut options = Options::default();
    for attribute in &item.attrs {
        if attribute.path().is_ident("controls") {
            let allowed = ["key", "transient", "crate"];
            errors.extend(options.read("controls", &allowed, arguments(attribute)).err());
        } else if attribute.path().is_ident("bind") {
            let message = "`#[bind]` belongs on a field; move it there";
            errors.push(Error::new_spanned(attribute, message));
        }
    }
    let fields = bound_fields(item, &mut errors);
    errors.extend(options.key.as_ref().and_then(|key| check_key(key).err()));

    let krate = options.krate();
    let private = quote!(#krate::controls::__private);
    let option = quote!(#krate::__private::Option);
    let key = match (options.transient, &options.key) {
        (Some(_), _) => quote!(#option::None),
        (None, key) => {
            let key = key.as_ref().map_or_else(|| usual_key(&item.ident), LitStr::value);
            quote!(#option::Some(#key))
        }
    };
    let descriptions = fields.iter().map(|field| describe(field, &private));
    let kinds: Vec<_> = fields.iter().map(|field| &field.kind).collect();
    let idents: Vec<_> = fields.iter().map(|field| field.ident).collect();
    let name = &item.ident;
    let mut generics = item.generics.clone();
    if !generics.params.is_empty() {
        generics.make_where_clause().predicates.push(syn::parse_quote!(Self: #krate::Component));
    }
    let (impl_generics, type_generics, bounds) = generics.split_for_impl();
    let reports = errors.iter().map(Error::to_compile_error);
    quote! {
        #(#reports)*

        impl #impl_generics #krate::controls::Controls for #name #type_generics #bounds {
            type Packed =
                #krate::controls::PackedControls<{ #private::packed_len(&[#(#private::Kind::#kinds),*]) }>;

            const STORAGE_KEY: #option<&'static #krate::__private::str> = #key;

            fn __describe(__fields: &mut #krate::__private::Vec<#private::Field>) {
                #(__fields.push(#descriptions);)*
            }

            fn __values(&self, __visit: &mut dyn ::core::ops::FnMut(#private::Value)) {
                #(__visit(#private::Value::#kinds(self.#idents));)*
            }

            fn __values_mut(&mut self, __visit: &mut dyn ::core::ops::FnMut(#private::ValueMut<'_>)) {
                #(__visit(#private::ValueMut::#kinds(&mut self.#idents));)*
            }
        }
    }
}

fn describe(field: &Bound, private: &TokenStream) -> TokenStream {
    let Bound { ident, kind, sources, name, dead_zone } = field;
    let id = ident.unraw().to_string();
    let method = format_ident!("bind_{}", kind.to_string().to_lowercase());
    let sources = sources.iter().map(|source| quote_spanned!(source.span()=> .#method(#source)));
    let (name, dead_zone) = (name.iter(), dead_zone.iter());
    quote! {
        #private::Field::new(#id, #private::Kind::#kind) #(#sources)* #(.named(#name))* #(.dead_zone(#dead_zone))*
    }
}

fn bound_fields<'a>(item: &'a DeriveInput, errors: &mut Vec<Error>) -> Vec<Bound<'a>> {
    let example = "`#[bind(Key::Space)] jump: Action`";
    let Data::Struct(syn::DataStruct { fields: Fields::Named(fields), .. }) = &item.data else {
        let message = format!("controls are a struct with named fields, such as {example}");
        errors.push(Error::new_spanned(&item.ident, message));
        return Vec::new();
    };
    let mut bound = Vec::new();
    for field in &fields.named {
        match read_field(field) {
            Ok(field) => bound.extend(field),
            Err(error) => errors.push(error),
        }
    }
    if bound.is_empty() && errors.is_empty() {
        let message = format!("no field of `{}` is bound; mark one, as in {example}", item.ident);
        errors.push(Error::new_spanned(&item.ident, message));
    }
    bound
}

fn read_field(field: &Field) -> syn::Result<Option<Bound<'_>>> {
    if let Some(stray) = field.attrs.iter().find(|it| it.path().is_ident("controls")) {
        let message = "`#[controls]` belongs on the struct; a field takes `#[bind(..)]`";
        return Err(Error::new_spanned(stray, message));
    }
    let attributes: Vec<_> = field.attrs.iter().filter(|it| it.path().is_ident("bind")).collect();
    let (Some(ident), false) = (&field.ident, attributes.is_empty()) else { return Ok(None) };
    let kind = kind_of(&field.ty)?;
    let mut bound = Bound { ident, kind, sources: Vec::new(), name: None, dead_zone: None };
    for attribute in attributes {
        let Meta::List(list) = &attribute.meta else {
            let message = "write this as `#[bind(Key::Space, PadButton::South)]`, or as `#[bind()]` \
                           for a field that only the player will bind";
            return Err(Error::new_spanned(attribute, message));
        };
        for argument in list.parse_args_with(Punctuated::<Expr, Token![,]>::parse_terminated)? {
            read_argument(argument, &mut bound)?;
        }
    }
    Ok(Some(bound))
}

fn kind_of(ty: &Type) -> syn::Result<Ident> {
    let name = match ty {
        Type::Group(group) => return kind_of(&group.elem),
        Type::Path(path) => path.path.segments.last().map(|last| last.ident.to_string()),
        _ => None,
    };
    let fix = match name.as_deref() {
        Some("Action") => return Ok(format_ident!("Action")),
        Some("f32") => return Ok(format_ident!("Axis")),
        Some("Vec2") => return Ok(format_ident!("Stick")),
        Some("bool") => "write `Action`, whose `down()` and `pressed()` give a `bool`",
        _ => "write one of those, or remove `#[bind]` to fill the field yourself",
    };
    Err(Error::new_spanned(
        ty,
        format!("a bound field is an `Action`, an `f32` or a `Vec2`; {fix}"),
    ))
}

fn read_argument(argument: Expr, bound: &mut Bound) -> syn::Result<()> {
    let Expr::Assign(option) = argument else {
        if let Expr::Lit(_) = argument {
            let message = "bind a value such as `Key::Space`; an option has a name, as in \
                           `name = \"Jump\"` or `dead_zone = 0.1`";
            return Err(Error::new_spanned(argument, message));
        }
        bound.sources.push(argument);
        return Ok(());
    };
    let left = &option.left;
    let refuse = |message: &str| Err(Error::new_spanned(left, message));
    let slot = match quote!(#left).to_string().as_str() {
        "name" => &mut bound.name,
        "dead_zone" if bound.kind == "Action" => {
            return refuse("an `Action` has no dead zone; remove it, or make the field an `f32`");
        }
        "dead_zone" if is_outside_0_to_1(&option.right) => {
            return refuse("a dead zone is from 0 to less than 1; write `dead_zone = 0.2`");
        }
        "dead_zone" => &mut bound.dead_zone,
        other => {
            return refuse(&format!(
                "`#[bind]` has no option `{other}`; it takes `name`, `dead_zone`"
            ));
        }
    };
    match slot.replace(*option.right) {
        None => Ok(()),
        Some(_) => refuse("this option is given twice; keep one"),
    }
}

fn is_outside_0_to_1(value: &Expr) -> bool {
    match value {
        Expr::Lit(literal) => match &literal.lit {
            Lit::Float(number) => number.base10_parse().is_ok_and(|number: f64| number >= 1.0),
            _ => true,
        },
        Expr::Unary(unary) => matches!(unary.op, syn::UnOp::Neg(_)),
        _ => false,
    }
}

fn check_key(key: &LitStr) -> syn::Result<()> {
    let text = key.value();
    let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' | b'.');
    if (1..=LONGEST_KEY).contains(&text.len()) && text.bytes().all(is_allowed) {
        return Ok(());
    }
    let message =
        "a key of `Storage` is 1 to 64 of the small letters `a` to `z`, digits, `-`, `_` and `.`";
    Err(Error::new_spanned(key, message))
}

/// Players' bindings are found by this, so it must never change.
fn usual_key(name: &Ident) -> String {
    let mut key = String::from("bindings-");
    for letter in name.unraw().to_string().chars() {
        if letter.is_ascii() {
            key.push(letter.to_ascii_lowercase());
        } else {
            key += &format!("-{:x}", u32::from(letter));
        }
    }
    key.truncate(LONGEST_KEY);
    key
}
