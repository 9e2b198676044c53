//! What a query needs and touches, as plain data: for the alias check, for hooks and for `explain`.

use super::Fetch;
use crate::entity::Entity;
use crate::kind::TypeIndex;
use crate::storage::{Place, Store, TypeInfo};
use crate::tracking::Watch;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Required,
    Optional,
    Excluded,
    /// One of a run of such terms, of which an entity must have at least one.
    OneOf {
        is_last: bool,
    },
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
    /// For a type in the option `changed`, this makes what watches it.
    pub(crate) watch: Option<fn() -> Box<dyn Watch>>,
}

impl Term {
    /// Whether both terms, on one entity, could give references that must not coexist.
    #[inline]
    pub(crate) fn clashes_with(&self, other: &Term) -> bool {
        self.ty == other.ty && (self.writes && other.reads || self.reads && other.writes)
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

    /// Whether an entity meets all the terms, given which types it has.
    pub(crate) fn accept(&self, has: impl Fn(TypeIndex) -> bool) -> bool {
        self.unmet(has).next().is_none()
    }

    /// What an entity does not meet: single terms, and whole runs of choices.
    pub(crate) fn unmet(&self, has: impl Fn(TypeIndex) -> bool) -> impl Iterator<Item = &[Term]> {
        self.clauses().filter(move |clause| {
            !clause.iter().any(|term| match term.need {
                Need::Required | Need::OneOf { .. } => has(term.ty),
                Need::Optional => true,
                Need::Excluded => !has(term.ty),
            })
        })
    }

    fn clauses(&self) -> impl Iterator<Item = &[Term]> {
        self.0.split_inclusive(|term| term.need != Need::OneOf { is_last: false })
    }

    /// Whether an entity with none of the terms' types could match.
    pub(crate) fn need_no_type(&self) -> bool {
        self.accept(|_| false)
    }

    /// The types in the option `changed`.
    pub(crate) fn watched(&self) -> impl Iterator<Item = &Term> {
        self.0.iter().filter(|term| term.watch.is_some())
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

    /// Whether no entity can meet both: one requires a type, or one of some types, that the other
    /// excludes.
    pub(crate) fn rule_out(&self, other: &Terms) -> bool {
        self.excludes_a_need_of(other) || other.excludes_a_need_of(self)
    }

    fn excludes_a_need_of(&self, other: &Terms) -> bool {
        let is_excluded = |needed: &Term| {
            matches!(needed.need, Need::Required | Need::OneOf { .. })
                && self.0.iter().any(|term| term.need == Need::Excluded && term.ty == needed.ty)
        };
        other.clauses().any(|clause| clause.iter().all(is_excluded))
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
