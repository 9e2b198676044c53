//! Answers "what is this entity?" and "why doesn't my function run for it?".

use std::fmt;

use super::World;
use super::conditions::Answer;
use crate::entity::Entity;
use crate::function::Function;
use crate::query::{Need, Term};
use crate::schedule::{Node, NodeIndex, Presence};

/// What [`World::inspect`] found. Print it with `{}`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inspection {
    /// The entity.
    pub entity: Entity,
    /// Whether it is alive. If not, the rest is empty.
    pub alive: bool,
    /// Whether it is active.
    pub active: bool,
    /// The names of its components.
    pub components: Vec<String>,
    /// For each of `components`, its `Debug` text. A type without `Debug` has none, and nor does any
    /// type in a release build without the feature `debug-tools`.
    /// Print the inspection with `{:#}` to see these.
    pub values: Vec<Option<String>>,
    /// Its parent.
    pub parent: Option<Entity>,
    /// Its children.
    pub children: Vec<Entity>,
}

/// What [`World::explain`] found. Print it with `{}`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The entity itself.
    pub entity: Inspection,
    /// One for each function that runs per entity, in running order. A dead entity has none.
    pub functions: Vec<Verdict>,
}

/// Whether one function runs for an entity.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The function's name.
    pub function: String,
    /// The reasons why it does not run, such as "needs `Velocity`". It is empty if it does run.
    pub obstacles: Vec<String>,
}

impl World {
    /// Names an entity's components, parent and children.
    pub fn inspect(&self, entity: Entity) -> Inspection {
        let place = self.store.place(entity);
        let types: Vec<_> =
            place.into_iter().flat_map(|place| self.store.types_of(place)).collect();
        Inspection {
            entity,
            alive: place.is_some(),
            active: self.is_active(entity),
            components: types.iter().map(|&ty| self.store.pool(ty).info().name()).collect(),
            values: types
                .iter()
                .map(|&ty| Some(format!("{:?}", self.store.printable(entity, ty)?)))
                .collect(),
            parent: self.parent(entity),
            children: self.children(entity).to_vec(),
        }
    }

    /// Says for each function whether it runs for an entity, and if not, why.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// # #[derive(Component)] struct Position;
    /// # #[derive(Component)] struct Velocity;
    /// #[update]
    /// fn advance(_: &mut Position, _: &Velocity) {}
    ///
    /// let mut world = World::new();
    /// world.add_system(systems![advance]);
    /// let rock = world.spawn(Position);
    /// assert_eq!(world.explain(rock).to_string(), "entity 0v1: Position\n`advance` needs `Velocity`");
    /// ```
    pub fn explain(&self, entity: Entity) -> Explanation {
        let nodes = self.schedule.in_order(NodeIndex::ROOT).into_iter();
        let verdicts = nodes.filter_map(|index| {
            let function = self.schedule[index].function.as_deref().filter(|f| f.per_entity)?;
            let obstacles = self.obstacles(function, index, entity)?;
            Some(Verdict { function: function.name.clone(), obstacles })
        });
        Explanation { entity: self.inspect(entity), functions: verdicts.collect() }
    }

    fn obstacles(
        &self,
        function: &Function,
        index: NodeIndex,
        entity: Entity,
    ) -> Option<Vec<String>> {
        let place = self.store.place(entity)?;
        let mut obstacles = Vec::new();
        for clause in function.terms.unmet(|ty| place.holds(self.store.pool(ty))) {
            let verb = if clause[0].need == Need::Excluded { "excludes" } else { "needs" };
            obstacles.push(format!("{verb} {}", either(clause)));
        }
        let changes = self.schedule[index].memory.as_ref().and_then(|it| it.changes.as_ref());
        if obstacles.is_empty() && changes.is_some_and(|it| !it.differs(&self.store, entity)) {
            obstacles.push(format!("waits for a change of {}", either(function.terms.watched())));
        }
        for (ty, name) in &function.resources {
            if !self.resources.contains(*ty) {
                obstacles.push(format!("needs the resource `{name}`"));
            }
        }
        if !self.own_active_flag(entity) {
            obstacles.push("skips it, because it is inactive".into());
        } else if let Some(ancestor) =
            self.hierarchy.ancestors(entity).find(|&ancestor| !self.own_active_flag(ancestor))
        {
            obstacles.push(format!("skips it, because its ancestor {ancestor} is inactive"));
        }
        let paused = self.schedule.lineage(index).find(|node| node.clock.is_paused());
        if let Some(list) = paused.filter(|_| function.options.trigger.is_update()) {
            obstacles.push(match &list.name {
                Some(name) => format!("is in `{name}`, which is paused"),
                None => "is in a paused list".into(),
            });
        }
        if function.options.trigger.is_update() {
            for list in self.schedule.lineage(index) {
                obstacles.extend(self.failed_condition(list));
            }
        }
        match self.schedule[index].presence {
            Presence::Joining => obstacles.push("starts with the next update".into()),
            Presence::Gone => return None,
            Presence::Present | Presence::Leaving => {}
        }
        Some(obstacles)
    }

    fn failed_condition(&self, list: &Node) -> Option<String> {
        if list.conditions.is_empty() {
            return None;
        }
        let problem = match self.answer_of(list.id.index) {
            Answer::True | Answer::NotAsked => return None,
            Answer::False => "is false".into(),
            Answer::Needs(resource) => format!("needs the resource `{resource}`"),
        };
        Some(format!("is in {} whose `run_if` {problem}", list.title()))
    }
}

/// Names the types of some terms: "`A` or `B`".
fn either<'t>(terms: impl IntoIterator<Item = &'t Term>) -> String {
    let names: Vec<_> = terms.into_iter().map(|term| format!("`{}`", term.info.name())).collect();
    names.join(" or ")
}

impl fmt::Display for Inspection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "entity {}", self.entity)?;
        if !self.alive {
            return f.write_str(" is not alive in this world");
        }
        if !self.active {
            f.write_str(" (inactive)")?;
        }
        if self.components.is_empty() {
            f.write_str(": no components")?;
        } else {
            write!(f, ": {}", self.components.join(", "))?;
        }
        if let Some(parent) = self.parent {
            write!(f, "; parent {parent}")?;
        }
        if !self.children.is_empty() {
            write!(f, "; children {:?}", self.children)?;
        }
        if f.alternate() {
            for value in self.values.iter().flatten() {
                write!(f, "\n  {value}")?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.obstacles.is_empty() {
            write!(f, "`{}` matches", self.function)
        } else {
            write!(f, "`{}` {}", self.function, self.obstacles.join(" and "))
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.entity.fmt(f)?;
        if self.entity.alive && self.functions.is_empty() {
            f.write_str("\nno function runs per entity; add one with `add_system`")?;
        }
        for verdict in &self.functions {
            write!(f, "\n{verdict}")?;
        }
        Ok(())
    }
}
