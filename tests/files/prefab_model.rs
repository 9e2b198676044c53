//! Random prefabs that extend, contain and override each other, against a list of their entities.

use crate::support::*;

components! { struct Pair { first: Entity, second: Entity } }

#[derive(Clone)]
struct Node {
    id: Option<String>,
    parent: Option<usize>,
    /// The places of the nodes that its `Pair` refers to.
    pair: Option<[usize; 2]>,
}

/// A record whose references are chosen once all its prefab's nodes are known.
struct Draft {
    keys: String,
    place: usize,
    /// The places of the descendants that it can override, with their ids in its own prefab.
    inherited: Vec<(usize, String)>,
    children: Vec<Draft>,
}

struct Maker {
    random: Random,
    prefabs: Vec<Vec<Node>>,
    nodes: Vec<Node>,
}

impl Maker {
    fn below(&mut self, limit: usize) -> usize {
        self.random.range(0..limit)
    }

    fn draft(&mut self, parent: Option<usize>, depth: usize) -> Draft {
        let place = self.nodes.len();
        let id = (self.below(4) > 0).then(|| format!("n{}_{place}", self.prefabs.len()));
        let mut keys = id.as_ref().map_or(String::new(), |id| format!("id: {id:?}, "));
        let mut base = vec![Node { id: None, parent: None, pair: None }];
        if !self.prefabs.is_empty() && self.below(2) == 0 {
            let number = self.below(self.prefabs.len());
            keys += &format!("prefab: \"{number}\", ");
            base = self.prefabs[number].clone();
        }
        let mut inherited = Vec::new();
        for (number, node) in base.into_iter().enumerate() {
            if let (1.., Some(id)) = (number, &node.id) {
                inherited.push((place + number, id.clone()));
            }
            self.nodes.push(Node {
                id: match (number, parent) {
                    (0, None) => id.clone().or(node.id),
                    (0, Some(_)) => id.clone(),
                    (_, None) => node.id,
                    (_, Some(_)) => id.clone().zip(node.id).map(|(a, b)| format!("{a}/{b}")),
                },
                parent: node.parent.map(|parent| place + parent).or(parent),
                pair: node.pair.map(|pair| pair.map(|other| place + other)),
            });
        }
        let count = self.below(3 - depth);
        let children = (0..count).map(|_| self.draft(Some(place), depth + 1)).collect();
        Draft { keys, place, inherited, children }
    }

    /// Sets both fields of a node's `Pair`, or only the second if it has inherited one.
    fn pair(&mut self, place: usize) -> String {
        let [first, second] = [(); 2].map(|()| self.below(self.nodes.len()));
        let (Some(a), Some(b)) = (self.nodes[first].id.clone(), self.nodes[second].id.clone())
        else {
            return String::new();
        };
        if let Some(pair) = &mut self.nodes[place].pair {
            pair[1] = second;
            return format!("Pair: (second: {b:?}), ");
        }
        self.nodes[place].pair = Some([first, second]);
        format!("Pair: (first: {a:?}, second: {b:?}), ")
    }

    fn text(&mut self, draft: &Draft) -> String {
        let pair = self.pair(draft.place);
        let overrides = draft.inherited.iter().step_by(2);
        let overrides: String =
            overrides.map(|(place, id)| format!("{id:?}: ({}),", self.pair(*place))).collect();
        let children: String = draft.children.iter().map(|child| self.text(child)).collect();
        format!("({}{pair}overrides: {{{overrides}}}, children: [{children}]),", draft.keys)
    }
}

#[track_caller]
fn assert_newest_are(world: &World, nodes: &[Node]) {
    let entities = world.entities();
    let entities = &entities[entities.len() - nodes.len()..];
    for (node, &entity) in nodes.iter().zip(entities) {
        assert_eq!(world.parent(entity), node.parent.map(|parent| entities[parent]));
        let pair = node.pair.map(|[a, b]| Pair { first: entities[a], second: entities[b] });
        assert_eq!(world.get::<Pair>(entity), pair.as_ref());
    }
}

#[test]
fn an_instance_equals_the_model_from_code_from_a_level_and_after_a_save() {
    for seed in 0..40 {
        let mut maker = Maker { random: Random::new(seed), prefabs: Vec::new(), nodes: Vec::new() };
        let mut prefabs = String::new();
        for number in 0..5 {
            let draft = maker.draft(None, 0);
            prefabs = format!("\"{number}\": {}\n{prefabs}", maker.text(&draft));
            maker.prefabs.push(std::mem::take(&mut maker.nodes));
        }
        let (world, _) = loaded::<Pair>(&format!("(prefabs: {{{prefabs}}})"));
        let save = world.save().unwrap();
        let (copy, _) = loaded::<Pair>(&save);
        assert_eq!(copy.save().unwrap(), save);
        for mut world in [world, copy] {
            for (number, nodes) in maker.prefabs.iter().enumerate() {
                let root = world.spawn_prefab(&number.to_string(), ()).unwrap();
                assert_newest_are(&world, nodes);
                world.despawn(root);
                let level = world.load(&format!(r#"(entities: [(id: "x", prefab: "{number}")])"#));
                assert_newest_are(&world, nodes);
                let level = level.unwrap();
                for (node, entity) in nodes.iter().zip(level.entities()).skip(1) {
                    if let Some(id) = &node.id {
                        assert_eq!(level.get(&format!("x/{id}")), Some(entity));
                    }
                }
            }
        }
    }
}
