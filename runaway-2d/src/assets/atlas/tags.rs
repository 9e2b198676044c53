//! Finds the frames of Aseprite's tags on the sheet.

use std::ops::Range;

use runaway::Reporter;

use super::json::{Count, Tag};
use super::timelines::{Timeline, Timelines, parse_name};
use super::{AtlasFrame, AtlasTag};
use crate::base::{Map, PlayMode};

/// A tag whose frames were all empty, and so are not on the sheet, is left out.
pub(super) fn checked(
    tags: Vec<Tag>,
    frames: &[AtlasFrame],
    timelines: &Timelines,
    path: &str,
) -> Result<Vec<AtlasTag>, String> {
    let owners = match timelines {
        Timelines::AsOnSheet => None,
        Timelines::WithGaps(timeline) => Some(vec![timeline; tags.len()]),
        Timelines::Several(sprites) => owners(&tags, sprites, path),
    };
    let split_tags = frames_by_tag_in_name(frames);
    let mut checked = Vec::new();
    for (index, tag) in tags.into_iter().enumerate() {
        let Tag { name, from, to, .. } = &tag;
        if from > to {
            return Err(format!(
                "tag `{name}` runs from frame {from} back to {to}; export it again"
            ));
        }
        let named = split_tags.get(name.as_str()).filter(|named| named.len() - 1 == to - from);
        let range = match (named, &owners) {
            (Some(named), _) => named.clone(),
            (None, Some(owners)) => owners[index].frames_of(&tag),
            (None, None) if *to < frames.len() => *from..to + 1,
            (None, None) => {
                return Err(format!(
                    "tag `{name}` has frames {from} to {to}, and the file has 0 to {}; export all \
                     frames, with Ignore Empty (`--ignore-empty`) turned off",
                    frames.len() - 1
                ));
            }
        };
        let mode = mode_of(&tag)?;
        let repeat = repeat_of(&tag)?;
        if !range.is_empty() {
            checked.push(AtlasTag { name: tag.name, frames: range, mode, repeat });
        }
    }
    Ok(checked)
}

/// With Split Tags, each tag has its own copy of its frames, and their names have `#` and its name.
/// Of several runs of frames with one tag, this gives the first.
fn frames_by_tag_in_name(frames: &[AtlasFrame]) -> Map<&str, Range<usize>> {
    let mut ranges = Map::default();
    let mut start = 0;
    for run in frames.chunk_by(|a, b| label_of(a) == label_of(b)) {
        if let Some((_, tag)) = label_of(&run[0]).split_once(" #") {
            ranges.entry(tag).or_insert(start..start + run.len());
        }
        start += run.len();
    }
    ranges
}

fn label_of(frame: &AtlasFrame) -> &str {
    parse_name(&frame.name).map_or("", |name| name.label)
}

/// The sprite of each tag. The file does not say, but it lists the tags sprite by sprite, and those
/// of one sprite by their first frames.
fn owners<'a>(tags: &[Tag], sprites: &'a [Timeline], path: &str) -> Option<Vec<&'a Timeline>> {
    if let Some(owners) = owners_by_title(tags, sprites) {
        return Some(owners);
    }
    let runs: Vec<&[Tag]> = tags.chunk_by(|a, b| a.from < b.from).collect();
    let fits = |run: &[Tag], sprite: &Timeline| run.iter().all(|tag| sprite.reaches(tag.to));
    if runs.len() == sprites.len()
        && runs.iter().zip(sprites).all(|(run, sprite)| fits(run, sprite))
    {
        let owners =
            runs.iter().zip(sprites).flat_map(|(run, sprite)| run.iter().map(move |_| sprite));
        return Some(owners.collect());
    }
    let last_frame = tags.iter().map(|tag| tag.to).max()?;
    let long_enough: Vec<&Timeline> =
        sprites.iter().filter(|sprite| sprite.reaches(last_frame)).collect();
    match long_enough[..] {
        // The tags count through the whole sheet, so the names only look like those of sprites.
        [] => None,
        [sprite] if runs.len() == 1 => Some(vec![sprite; tags.len()]),
        _ => {
            Reporter::default().warning(format_args!(
                "`{path}` holds several sprites, and does not show which tags belong to which, so they \
                 count from the sheet's first frame; export one sprite to a sheet, or use Item Tagname \
                 (`--tagname-format`) `{{title}}_{{tag}}`"
            ));
            None
        }
    }
}

/// Aseprite can start the name of each tag with the title of its sprite.
fn owners_by_title<'a>(tags: &[Tag], sprites: &'a [Timeline]) -> Option<Vec<&'a Timeline>> {
    let by_title: Map<&str, &Timeline> =
        sprites.iter().map(|sprite| (sprite.title.as_str(), sprite)).collect();
    let owner = |tag: &Tag| {
        // The longest title wins, since one title can be the start of another.
        let mut separators = tag.name.rmatch_indices(|letter: char| !letter.is_alphanumeric());
        separators.find_map(|(at, _)| by_title.get(&tag.name[..at]).copied())
    };
    tags.iter().map(owner).collect()
}

fn mode_of(tag: &Tag) -> Result<PlayMode, String> {
    match tag.direction.as_deref().unwrap_or_default().trim().to_lowercase().as_str() {
        "" | "forward" => Ok(PlayMode::Loop),
        "reverse" => Ok(PlayMode::LoopReversed),
        "pingpong" => Ok(PlayMode::PingPong),
        "pingpong_reverse" => Ok(PlayMode::PingPongReversed),
        other => Err(format!(
            "tag `{}` has the direction `{other}`; use `forward`, `reverse`, `pingpong` or `pingpong_reverse`",
            tag.name
        )),
    }
}

/// Gives `None` for a tag that repeats for ever.
fn repeat_of(tag: &Tag) -> Result<Option<u32>, String> {
    let count = match &tag.repeat {
        None => 0,
        Some(Count::Number(number)) => *number as u32,
        Some(Count::Text(text)) => text
            .trim()
            .parse()
            .map_err(|_| format!("the `repeat` of tag `{}` is not a whole number", tag.name))?,
    };
    Ok((count != 0).then_some(count))
}
