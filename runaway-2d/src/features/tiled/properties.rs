//! Reads custom properties.

use super::node::{self, Node, shown};
use super::reading::Reading;
use crate::features::map_model::path_beside;
use crate::features::tilemap::{Properties, Property};

/// Sets the properties of `owner` over those that are there. Objects' ids get `id_prefix` before them.
pub(super) fn add(
    properties: &mut Properties,
    owner: &Node,
    id_prefix: &str,
    reading: &mut Reading,
) -> Result<(), String> {
    for property in owner.all("properties").flat_map(|list| list.all("property")) {
        let name = property.get("name").unwrap_or_default();
        properties.insert(name, value(property, name, id_prefix, reading)?);
    }
    Ok(())
}

pub(super) fn of(
    owner: &Node,
    id_prefix: &str,
    reading: &mut Reading,
) -> Result<Properties, String> {
    let mut properties = Properties::default();
    add(&mut properties, owner, id_prefix, reading)?;
    Ok(properties)
}

fn value(
    node: &Node,
    name: &str,
    id_prefix: &str,
    reading: &mut Reading,
) -> Result<Property, String> {
    // A text of several lines is the element's contents.
    let text = node.get("value").unwrap_or(&node.text);
    let (kind, word) = (node.get("type").unwrap_or("string"), text.trim());
    let (value, wanted) = match kind {
        "string" => return Ok(Property::Text(text.into())),
        "class" => return Ok(Property::Class(of(node, id_prefix, reading)?)),
        "list" => {
            let items = node.all("item").map(|item| value(item, name, id_prefix, reading));
            return Ok(Property::List(items.collect::<Result<_, _>>()?));
        }
        "color" | "file" | "object" if word.is_empty() => return Ok(Property::None),
        "file" => return Ok(Property::File(path_beside(node.file, text))),
        "bool" => (node::flag(word).map(Property::Bool), "`true` or `false`"),
        "int" => (word.parse().ok().map(Property::Int), "a whole number"),
        "float" => {
            let number = word.parse().ok().filter(|number: &f64| number.is_finite());
            (number.map(Property::Float), "a number")
        }
        "color" => (node::color(word).map(Property::Color), "a colour as `#aarrggbb`"),
        "object" => {
            let reference = |id: u32| match id {
                0 => Property::None,
                _ => Property::Object(format!("{id_prefix}{id}")),
            };
            (word.parse().ok().map(reference), "an object's id")
        }
        _ => {
            let kind = shown(kind);
            reading.warn(
                node,
                format!("the type of property `{kind}` is unknown, and is read as text"),
            );
            return Ok(Property::Text(text.into()));
        }
    };
    value.ok_or_else(|| {
        node.error(format_args!(
            "the property `{}` is `{}`; write {wanted}",
            shown(name),
            shown(text)
        ))
    })
}
