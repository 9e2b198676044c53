//! Decides whether a function's parameters can be supplied together.
//!
//! A [`Function`] exists only for a declaration that passed, and the soundness of running it rests
//! on that.

use super::declare::{Options, Trigger};
use super::record::MatchRecord;
use super::run::Body;
use crate::kind::TypeIndex;
use crate::plugin::Prepare;
use crate::query::{Term, Terms};
use crate::report::Reporter;

/// What one parameter borrows.
pub enum Role {
    /// Part of the entity that the function runs for.
    Own(Terms),
    View(Terms),
    Others(Terms),
    Resource {
        ty: TypeIndex,
        name: String,
        writes: bool,
        required: bool,
        is_plain: bool,
        prepare: Option<Prepare>,
    },
    Event(TypeIndex),
    Events {
        ty: TypeIndex,
        name: fn() -> String,
    },
    Previous {
        ty: TypeIndex,
        name: String,
    },
    Receiver {
        shareable: bool,
    },
    Commands,
    World,
    Cause,
    Dt,
    /// Something that no parameter can write.
    ReadOnly,
}

impl Role {
    /// Whether several threads may each have one at once.
    fn is_shareable(&self) -> bool {
        match self {
            Role::View(terms) => terms.0.iter().all(|term| !term.writes),
            Role::Resource { writes, .. } => !writes,
            Role::Receiver { shareable } => *shareable,
            Role::Others(_) | Role::World => false,
            _ => true,
        }
    }

    /// Whether it reaches no other entity, writes nothing that is shared, and may go to another thread.
    fn is_local(&self) -> bool {
        matches!(
            self,
            Role::Own(_) | Role::Resource { writes: false, .. } | Role::Dt | Role::ReadOnly
        )
    }

    /// Whether all that it gives is made of numbers, whose operators do nothing but compute.
    fn is_plain(&self) -> bool {
        match self {
            Role::Resource { is_plain, .. } => *is_plain,
            _ => self.terms().iter().all(|term| term.info.is_plain),
        }
    }

    fn changes_entities(&self) -> bool {
        matches!(self, Role::Commands | Role::World) || self.terms().iter().any(|term| term.writes)
    }

    fn terms(&self) -> &[Term] {
        match self {
            Role::Own(terms) | Role::View(terms) | Role::Others(terms) => &terms.0,
            _ => &[],
        }
    }
}

/// A function as its attribute describes it, not yet checked.
pub struct Declared {
    pub(super) name: String,
    pub(super) options: Options,
    pub(super) roles: Vec<Role>,
    pub(super) filter: Terms,
    pub(super) body: Body,
    pub(super) allows_unmatched: bool,
    pub(super) is_arithmetic: bool,
}

pub(crate) struct Function {
    pub name: String,
    pub options: Options,
    /// What an entity must meet for the function to run for it.
    pub terms: Terms,
    pub per_entity: bool,
    /// The resources without which it panics.
    pub resources: Vec<(TypeIndex, String)>,
    /// The `prepare` functions of those resources.
    pub preparations: Vec<(TypeIndex, Prepare)>,
    /// The type that a listener listens to.
    pub event: Option<TypeIndex>,
    /// The types that it takes as `Events`, each once and with its name.
    pub reads_events: Vec<(TypeIndex, fn() -> String)>,
    /// Whether it has the option `changed`.
    pub watches: bool,
    /// Whether it can write a watched type on the entities that it runs for.
    pub writes_own_watched: bool,
    /// Whether it can write a watched type on other entities than those that it runs for.
    pub writes_watched_through_view: bool,
    /// Whether it runs for every match, on one thread and in the order of storage.
    pub(super) has_plain_walk: bool,
    /// Whether its parameters let it run [block by block](super::blocks).
    pub(super) is_local: bool,
    /// Whether it is known to do nothing but compute with its parameters.
    pub(super) is_arithmetic: bool,
    /// The component types in its parameters and options, those of its views included.
    pub named_types: Vec<TypeIndex>,
    pub(super) body: Body,
    pub allows_unmatched: bool,
    pub match_record: MatchRecord,
    pub reporter: Reporter,
}

impl Declared {
    /// Sets the option `allow_unmatched`.
    pub fn allow_unmatched(self) -> Declared {
        Declared { allows_unmatched: true, ..self }
    }

    /// Says that the body is only arithmetic on the fields of its parameters. That only holds if the
    /// constants that it names are all numbers.
    pub fn arithmetic(self, constants_are_numbers: &[bool]) -> Declared {
        Declared { is_arithmetic: !constants_are_numbers.contains(&false), ..self }
    }

    /// Checks the parameters. An error names the function, the wrong parameter and the fix.
    pub(crate) fn check(self) -> Result<Function, String> {
        let own = self.roles.iter().filter(|role| matches!(role, Role::Own(_)));
        let per_entity = own.clone().count() != 0 || !self.filter.0.is_empty();
        let terms = Terms(own.flat_map(Role::terms).chain(&self.filter.0).copied().collect());
        if let Some(problem) = self.find_misplaced(per_entity).or_else(|| self.find_alias(&terms)) {
            return Err(format!("cannot add `{}`: {problem}", self.name));
        }
        let event = self.roles.iter().find_map(|role| match role {
            Role::Event(ty) => Some(*ty),
            _ => None,
        });
        let mut reads_events: Vec<(TypeIndex, fn() -> String)> = Vec::new();
        for role in &self.roles {
            if let Role::Events { ty, name } = *role
                && reads_events.iter().all(|&(listed, _)| listed != ty)
            {
                reads_events.push((ty, name));
            }
        }
        let watches = terms.watched().next().is_some();
        let writes_watched =
            |term: &Term| term.writes && terms.watched().any(|watched| watched.ty == term.ty);
        let writes_own_watched = terms.0.iter().any(writes_watched);
        let views = self.roles.iter().filter(|role| !matches!(role, Role::Own(_)));
        let writes_watched_through_view = views.flat_map(Role::terms).any(writes_watched);
        let has_plain_walk = !(self.options.ordered || self.options.parallel || watches);
        let is_local = per_entity && has_plain_walk && self.roles.iter().all(Role::is_local);
        let is_arithmetic = self.is_arithmetic && self.roles.iter().all(Role::is_plain);
        let named = self.roles.iter().flat_map(Role::terms).chain(&self.filter.0);
        let named_types = named.map(|term| term.ty).collect();
        let Declared { name, options, body, roles, allows_unmatched, .. } = self;
        let preparations = (roles.iter())
            .filter_map(|role| match *role {
                Role::Resource { ty, required: true, prepare, .. } => Some((ty, prepare?)),
                _ => None,
            })
            .collect();
        let resources = roles
            .into_iter()
            .filter_map(|role| match role {
                Role::Resource { ty, name, required: true, .. } => Some((ty, name)),
                _ => None,
            })
            .collect();
        Ok(Function {
            name,
            has_plain_walk,
            is_local,
            is_arithmetic,
            named_types,
            options,
            terms,
            per_entity,
            resources,
            preparations,
            event,
            reads_events,
            watches,
            writes_own_watched,
            writes_watched_through_view,
            body,
            allows_unmatched,
            match_record: MatchRecord::default(),
            reporter: Reporter::default(),
        })
    }

    fn params(&self) -> impl Iterator<Item = (&'static str, &Role)> + Clone {
        self.options.params.iter().copied().chain(std::iter::repeat("_")).zip(&self.roles)
    }

    /// Finds a parameter that this kind of function cannot have, or lacks.
    fn find_misplaced(&self, per_entity: bool) -> Option<String> {
        let trigger = self.options.trigger;
        let events = self.roles.iter().filter(|role| matches!(role, Role::Event(_))).count();
        if trigger == Trigger::OnEvent && events != 1 {
            return Some(format!(
                "a listener takes exactly one `&E` where `E` has `#[derive(Event)]`, and this has {events}"
            ));
        }
        if trigger.is_hook() && !per_entity {
            return Some(
                "a hook runs for an entity; add a component, an `Entity` or `with(..)`".into(),
            );
        }
        if !trigger.is_update() && self.filter.watched().next().is_some() {
            return Some("only `#[update]` and `#[late_update]` have the option `changed`".into());
        }
        let params_other_than_dt =
            self.roles.iter().filter(|role| !matches!(role, Role::Dt)).count();
        self.params().find_map(|(param, role)| {
            let problem = match role {
                Role::Event(_) if trigger != Trigger::OnEvent => {
                    "is an event; mark the function `#[on_event]`, or take `Events<..>` for those \
                     that were sent since it last ran"
                }
                Role::Events { .. } if !trigger.is_update() => {
                    "is an `Events`, which only `#[update]` and `#[late_update]` get; a listener \
                     takes `&` of its event"
                }
                Role::Previous { ty, name } if self.filter.watched().all(|term| term.ty != *ty) => {
                    &format!(
                        "is a `Previous<{name}>`, and nothing remembers that; write \
                         `#[update(changed({name}))]`"
                    )
                }
                Role::Cause if !trigger.is_hook() => {
                    "is a `Cause`, which only `#[on_add]` and `#[on_remove]` get; remove it"
                }
                _ if trigger == Trigger::Draw && role.changes_entities() => {
                    "could change entities, and a `#[draw]` function runs once for each camera; take \
                     shared references, and make the change in a `#[late_update]`"
                }
                Role::World if !trigger.is_update() => {
                    "is `&mut World`, which only `#[update]` and `#[late_update]` get; take \
                     `&mut Commands` and call `run`"
                }
                Role::World if params_other_than_dt > 1 || per_entity => {
                    "is `&mut World`, so only an `f32` may stand beside it; get the rest from the \
                     world, or take `&mut Commands`"
                }
                Role::Others(_) if !per_entity => {
                    "is an `Others`, but the function runs for no entity; write `View`"
                }
                _ if self.options.parallel && !role.is_shareable() => {
                    "cannot be shared between threads: a `parallel` function takes no `&mut self`, \
                     `&mut` resource, writing view or `Others`; write through `Commands`, or remove \
                     `parallel`"
                }
                _ => return None,
            };
            Some(format!("`{param}` {problem}"))
        })
    }

    /// Finds two borrows that could reach one value while one of them writes it.
    fn find_alias(&self, own: &Terms) -> Option<String> {
        self.params().enumerate().find_map(|(place, (a, first))| {
            let terms = first.terms();
            if let Some(name) = (1..terms.len()).find_map(|cut| clash(&terms[..cut], &terms[cut..]))
            {
                return Some(format!(
                    "`{a}` names `{name}` twice and writes it; keep only one `&mut {name}`"
                ));
            }
            self.params().skip(place + 1).find_map(|(b, second)| {
                let (name, fix) = overlap(first, second, own)?;
                Some(format!(
                    "`{a}` and `{b}` could both reach one `{name}`, and one writes it; {fix}"
                ))
            })
        })
    }
}

fn clash(first: &[Term], second: &[Term]) -> Option<String> {
    let term = first.iter().find(|a| second.iter().any(|b| a.clashes_with(b)))?;
    Some(term.info.name())
}

/// The type on which two parameters could alias, and the fix.
fn overlap(first: &Role, second: &Role, own: &Terms) -> Option<(String, &'static str)> {
    use Role::{Commands, Others, Own, Receiver, Resource, View};
    const KEEP_ONE: &str = "keep only the one that is `&mut`";
    let fix = match (first, second) {
        (Resource { ty, name, writes, .. }, Resource { ty: other, writes: other_writes, .. }) => {
            return (ty == other && (*writes || *other_writes)).then(|| (name.clone(), KEEP_ONE));
        }
        (Commands, Commands) => return Some(("Commands".into(), "keep only one")),
        (Receiver { .. }, Receiver { .. }) => return Some(("self".into(), "keep only one")),
        (Own(_), Own(_)) => {
            "a function runs for one entity at a time, so to reach another, take `Others` or a \
             `View`; if you meant the same one, keep only the one that is `&mut`"
        }
        (Own(_), View(view)) | (View(view), Own(_)) if !own.rule_out(view) => {
            "write `Others` for `View`, or give one side a `Without<T>` of a type that the other requires"
        }
        (View(a) | Others(a), View(b) | Others(b)) if !a.rule_out(b) => {
            "merge them, or give one a `Without<T>` of a type that the other requires"
        }
        _ => return None,
    };
    Some((clash(first.terms(), second.terms())?, fix))
}

impl Function {
    /// Whether it has a [`Memory`](super::Memory).
    pub fn remembers(&self) -> bool {
        self.watches || !self.reads_events.is_empty()
    }
}
