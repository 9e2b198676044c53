//! Compares what the macros emit with the files in `snapshots/`.
//!
//! After a deliberate change, run the tests with `UPDATE_SNAPSHOTS=1` and read the diff.

use std::{env, fs};

use proc_macro2::TokenStream;
use quote::quote;

use crate::derive::{self, Kind};
use crate::expand;
use crate::options::Trigger;

#[track_caller]
fn assert_snapshot(name: &str, emitted: TokenStream) {
    let code = prettyplease::unparse(&syn::parse2(emitted).unwrap());
    assert!(!code.contains("unsafe"), "users may forbid `unsafe`, and this has some:\n{code}");
    let path = format!("{}/src/snapshots/{name}.snap", env!("CARGO_MANIFEST_DIR"));
    if env::var_os("UPDATE_SNAPSHOTS").is_some() {
        fs::write(&path, &code).unwrap();
    }
    let recorded = fs::read_to_string(&path).unwrap_or_default();
    assert!(
        recorded.lines().eq(code.lines()),
        "{path} differs; if that is meant, run with UPDATE_SNAPSHOTS=1. Now emitted:\n{code}"
    );
}

#[test]
fn a_free_function_gains_a_type_that_describes_it() {
    let item = quote! {
        pub fn advance(position: &mut Position, dt: f32) {
            position.0 += dt;
        }
    };
    let options = quote!(with(Player), without(Frozen), priority = 2, ordered);
    assert_snapshot("function", expand::function(Trigger::Update, options, item));
}

#[test]
fn a_generic_function_passes_on_its_generics_less_lifetimes() {
    let item = quote! {
        fn expire<'a, T: Component, const AGE: u32>(value: &'a T) -> Result<(), Error> {
            check(value, AGE)
        }
    };
    assert_snapshot("generic", expand::function(Trigger::OnRemove, quote!(crate = engine), item));
}

#[test]
fn a_system_lists_its_annotated_methods() {
    let item = quote! {
        impl Referee {
            #[update]
            fn watch(&mut self, runner: Entity) {}

            fn helper(&self) {}

            #[cfg(debug_assertions)]
            #[late_update]
            fn report(&self) {}
        }
    };
    assert_snapshot("system", expand::system(quote!(priority = 1), item));
}

#[test]
fn a_component_gets_a_slot() {
    assert_snapshot("component", derive::data(Kind::Component, quote! { struct Hp(u32); }));
}

#[test]
fn a_generic_resource_gets_bounds_and_no_slot() {
    assert_snapshot("resource", derive::data(Kind::Resource, quote! { struct Pool<T>(Vec<T>); }));
}

#[test]
fn an_event_uses_the_crate_path_that_it_is_given() {
    let item = quote! {
        #[event(crate = engine)]
        enum Goal { Home, Away }
    };
    assert_snapshot("event", derive::data(Kind::Event, item));
}

#[test]
fn a_bundle_becomes_a_tuple_of_its_fields() {
    assert_snapshot("bundle", derive::bundle(quote! { struct Orc { hp: Hp, body: Body } }));
}
