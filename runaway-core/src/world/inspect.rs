//! Answers "what is this entity?" and "why doesn't my function run for it?".

use std::fmt;

use super::World;
use crate::entity::Entity;
use crate::function::Function;
use crate::query::Need;
use crate::schedule::{NodeIndex, Presence};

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
        let types = place.into_iter().flat_map(|place| self.store.types_of(place));
        Inspection {
            entity,
            alive: place.is_some(),
            active: self.is_active(entity),
            components: types.map(|ty| self.store.pool(ty).info().name()).collect(),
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
        for term in &function.terms.0 {
            if !term.accepts(place.holds(self.store.pool(term.ty))) {
                let verb = if term.need == Need::Required { "needs" } else { "excludes" };
                obstacles.push(format!("{verb} `{}`", term.info.name()));
            }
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
        match self.schedule[index].presence {
            Presence::Joining => obstacles.push("starts with the next update".into()),
            Presence::Gone => return None,
            Presence::Present | Presence::Leaving => {}
        }
        Some(obstacles)
    }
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
