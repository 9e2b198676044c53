//! Chooses a `Layer` for each of a room's layers, so that layer 0 is where the game is played.
//!
//! What a game spawns is in layer 0 unless it says otherwise, and comes after the map in spawn order.

use runaway::prelude::*;

use crate::features::map_model::{Content, LayerData};
use crate::space::Layer;

/// A room's colour is behind all that a game is likely to add.
pub(super) const BACKGROUND: Layer = Layer(-1000);

/// One for each layer that is no group, from the back.
pub(super) fn numbers_of(layers: &[LayerData]) -> Vec<Layer> {
    let mut leaves = Vec::new();
    add_leaves(layers, None, &mut leaves);
    let first_chosen = (leaves.iter().enumerate()).find_map(|(place, it)| Some((place, it.1?)));
    let (anchor, number) = first_chosen.unwrap_or_else(|| (place_of_play(&leaves), 0));
    let mut next = number.saturating_sub_unsigned(anchor as u32);
    let number_of = |(_, chosen): &Leaf| {
        let number = chosen.unwrap_or(next);
        next = number.saturating_add(1);
        Layer(number)
    };
    leaves.iter().map(number_of).collect()
}

/// A layer, and the number that it or a group around it was given in the editor.
type Leaf<'a> = (&'a LayerData, Option<i32>);

fn add_leaves<'a>(layers: &'a [LayerData], of_group: Option<i32>, leaves: &mut Vec<Leaf<'a>>) {
    for layer in layers {
        let chosen = layer.properties.int("Layer").and_then(|it| it.try_into().ok()).or(of_group);
        match &layer.content {
            Content::Group(inner) => add_leaves(inner, chosen, leaves),
            _ => leaves.push((layer, chosen)),
        }
    }
}

/// The frontmost layer of objects that has tiles behind it and no parallax, or else one past the last.
fn place_of_play(leaves: &[Leaf]) -> usize {
    let is_near = |layer: &LayerData| layer.parallax == Vec2::ONE;
    let has_tiles = |(it, _): &Leaf| is_near(it) && matches!(it.content, Content::Tiles { .. });
    let has_objects = |(it, _): &Leaf| is_near(it) && matches!(it.content, Content::Objects(_));
    let ground = leaves.iter().position(has_tiles).unwrap_or(0);
    leaves.iter().rposition(has_objects).filter(|&place| place >= ground).unwrap_or(leaves.len())
}
