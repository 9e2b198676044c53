//! Works out which layers are shown, from their eyes in the editor and the names after a path's `#`.

use runaway::did_you_mean;

use super::document::Layer;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    NotNamed,
    Shown,
    LeftOut,
}

/// Says for each layer whether it is shown. `names` is a list such as `Body,Arms/Left,-Shadow`.
pub(super) fn shown(layers: &[Layer], names: Option<&str>) -> Result<Vec<bool>, String> {
    let mut choices = vec![Choice::NotNamed; layers.len()];
    let mut choose = |name: &str, choice: Choice| {
        let mut is_found = false;
        for (layer, chosen) in layers.iter().zip(&mut choices) {
            if is_named(layer, name, layers) {
                *chosen = choice;
                is_found = true;
            }
        }
        is_found
    };
    // A layer's own name may have a comma in it, or start with a minus.
    if let Some(names) = names
        && !choose(names, Choice::Shown)
    {
        for name in names.split(',').map(str::trim) {
            let left_out = name.strip_prefix('-');
            let is_found = choose(name, Choice::Shown)
                || left_out.is_some_and(|name| choose(name, Choice::LeftOut));
            if !is_found {
                return Err(no_such_layer(left_out.unwrap_or(name), layers));
            }
        }
    }

    let shows_the_rest = !choices.contains(&Choice::Shown);
    let mut shown = Vec::new();
    for (layer, choice) in layers.iter().zip(choices) {
        let is_group_shown = layer.groups.last().map_or(shows_the_rest, |&group| shown[group]);
        shown.push(match choice {
            Choice::Shown => true,
            Choice::LeftOut => false,
            Choice::NotNamed => is_group_shown && layer.is_visible && !layer.is_reference,
        });
    }
    Ok(shown)
}

/// Whether `path` is the layer's name, perhaps after those of the groups around it.
fn is_named(layer: &Layer, path: &str, layers: &[Layer]) -> bool {
    let mut rest = path.strip_suffix(layer.name.as_str());
    for &group in layer.groups.iter().rev() {
        let Some(before) = rest.and_then(|rest| rest.strip_suffix('/')) else { break };
        rest = before.strip_suffix(layers[group].name.as_str());
    }
    rest == Some("")
}

fn no_such_layer(name: &str, layers: &[Layer]) -> String {
    let hint = did_you_mean(name, layers.iter().map(|layer| layer.name.as_str()));
    let hint = hint.as_deref().unwrap_or("after `#`, name layers or groups with commas between");
    format!("there is no layer `{name}`; {hint}")
}
