//! What a query needs and touches, as plain data: for the alias check, for hooks and for `explain`.

use super::Fetch;
use crate::entity::Entity;
use crate::kind::TypeIndex;
use crate::storage::{Place, Store, TypeInfo};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Required,
    Optional,
    Excluded,
}

/// One component type in a query or a filter.
#[derive(Clone, Copy)]
pub struct Term {
    pub(crate) ty: TypeIndex,
    pub(crate) info: &'static TypeInfo,
    pub(crate) need: Need,
    /// For a filter, both `reads` and `writes` are false.
    pub(crate) reads: bool,
    pub(crate) writes: bool,
}

impl Term {
    /// Whether both terms, on one entity, could give references that must not coexist.
    #[inline]
    pub(crate) fn clashes_with(&self, other: &Term) -> bool {
        self.ty == other.ty && (self.writes && other.reads || self.reads && other.writes)
    }

    /// Whether an entity meets this term, given whether it has the term's type.
    pub(crate) fn accepts(&self, present: bool) -> bool {
        match self.need {
            Need::Required => present,
            Need::Optional => true,
            Need::Excluded => !present,
        }
    }
}

/// All the terms that one entity has to meet.
#[derive(Default)]
pub struct Terms(pub(crate) Vec<Term>);

impl Terms {
    pub(crate) fn of<X: Fetch>() -> Terms {
        let mut terms = Vec::new();
        X::describe(&mut |term| terms.push(term));
        Terms(terms)
    }

    pub(crate) fn accept(&self, has: impl Fn(TypeIndex) -> bool) -> bool {
        self.0.iter().all(|term| term.need == Need::Optional || term.accepts(has(term.ty)))
    }

    pub(crate) fn match_entity(&self, store: &Store, place: Place) -> bool {
        place.group.is_active() && self.accept(|ty| place.holds(store.pool(ty)))
    }

    /// Calls `visit` with every matching entity, a slice at a time.
    pub(crate) fn each_match(&self, store: &Store, visit: impl FnMut(&[Entity])) {
        self.each_match_given(store, None, visit);
    }

    /// Like [`each_match`](Terms::each_match), as if every entity had the type `given`.
    pub(crate) fn each_match_given(
        &self,
        store: &Store,
        given: Option<TypeIndex>,
        mut visit: impl FnMut(&[Entity]),
    ) {
        let any_loose = self.0.iter().any(|term| !store.pool(term.ty).owners().is_empty());
        let matches = |&entity: &Entity| {
            store.place(entity).is_some_and(|place| {
                self.accept(|ty| given == Some(ty) || place.holds(store.pool(ty)))
            })
        };
        for &id in store.active_groups() {
            let group = store.group(id);
            let columns_match =
                self.accept(|ty| given == Some(ty) || store.pool(ty).column(id).is_some());
            let mut start = 0;
            while start < group.entities().len() {
                let (end, loose) =
                    if any_loose { group.run_from(start) } else { (group.entities().len(), false) };
                let run = &group.entities()[start..end];
                if loose {
                    for entity in run.iter().filter(|entity| matches(entity)) {
                        visit(std::slice::from_ref(entity));
                    }
                } else if columns_match {
                    visit(run);
                }
                start = end;
            }
        }
    }

    pub(crate) fn count_matches(&self, store: &Store) -> usize {
        let mut count = 0;
        self.each_match(store, |entities| count += entities.len());
        count
    }

    /// Whether no entity can meet both: one requires a type that the other excludes.
    pub(crate) fn rule_out(&self, other: &Terms) -> bool {
        self.0.iter().any(|a| {
            other.0.iter().any(|b| {
                use Need::{Excluded, Required};
                a.ty == b.ty
                    && matches!((a.need, b.need), (Required, Excluded) | (Excluded, Required))
            })
        })
    }
}

/// Panics if one item of `X` would hold two references that must not coexist.
#[inline]
#[track_caller]
pub(super) fn assert_no_alias<X: Fetch>() {
    let mut clash = None;
    X::describe(&mut |written| {
        if written.writes {
            let mut uses = 0;
            X::describe(&mut |term| uses += usize::from(term.clashes_with(&written)));
            if uses > 1 {
                clash = Some(written.info);
            }
        }
    });
    if let Some(name) = clash.map(TypeInfo::name) {
        panic!("this view names `{name}` twice and writes it; keep only one `&mut {name}`");
    }
}
