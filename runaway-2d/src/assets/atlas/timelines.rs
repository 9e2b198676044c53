//! Works out which frame of which Aseprite sprite each frame of a sheet was.
//!
//! Tags and slices count frames in the timeline of their own sprite. That is not the place on the
//! sheet if Ignore Empty has left frames out, or if several sprites share the sheet. Only the frames'
//! names tell the difference: by default they are `title (layer) #tag number.aseprite`, without the
//! parts that are not needed.

use std::ops::Range;

use super::AtlasFrame;
use super::json::{Lenient, Tag};
use crate::base::Set;

/// The frames of one sprite, which lie together on the sheet.
pub(super) struct Timeline {
    pub title: String,
    /// The index of its first frame on the sheet.
    start: usize,
    /// The number that each of its frames has in Aseprite, in rising order.
    numbers: Vec<usize>,
}

impl Timeline {
    pub fn reaches(&self, number: usize) -> bool {
        self.numbers.last().is_some_and(|&last| number <= last)
    }

    /// The places on the sheet of the frames that are left of a tag.
    pub fn frames_of(&self, tag: &Tag) -> Range<usize> {
        let first = self.numbers.partition_point(|&number| number < tag.from);
        let end = self.numbers.partition_point(|&number| number <= tag.to);
        self.start + first..self.start + end
    }
}

pub(super) enum Timelines {
    /// A frame's number is its place on the sheet, as far as anything shows.
    AsOnSheet,
    /// There is one sprite, and some of its frames were left out.
    WithGaps(Timeline),
    /// There are several sprites. Of one with split layers, this has the first layer.
    Several(Vec<Timeline>),
}

impl Timelines {
    pub fn of(frames: &[AtlasFrame], tags: &[Tag], version: Option<&Lenient<String>>) -> Timelines {
        let names: Option<Vec<_>> = frames.iter().map(|frame| parse_name(&frame.name)).collect();
        let Some(names) = names.filter(|names| names.iter().any(|name| name.number.is_some()))
        else {
            return Timelines::AsOnSheet;
        };
        let mut timelines = split_into_timelines(&names);
        if timelines.len() > 1 {
            return Timelines::Several(timelines);
        }
        let timeline = timelines.remove(0);
        let count = timeline.numbers.len();
        let last = timeline.numbers[count - 1];
        let tags_fit = tags.iter().all(|tag| tag.to < count);
        // Names can also be set to count from 1.
        let counts_from_one = timeline.numbers[0] == 1 && last == count;
        if last < count || (tags_fit && (counts_from_one || renumbers_tags(version))) {
            Timelines::AsOnSheet
        } else {
            Timelines::WithGaps(timeline)
        }
    }

    /// The place on the sheet of the frame that slices know by this number, or of the next one left.
    pub fn index_of(&self, number: usize) -> usize {
        match self {
            Timelines::WithGaps(timeline) => timeline.numbers.partition_point(|&own| own < number),
            Timelines::AsOnSheet | Timelines::Several(_) => number,
        }
    }
}

/// Puts the frames of a single sprite back in the order of their numbers. A tool that sorts the keys
/// of a JSON file puts `hero 10` before `hero 2`.
pub(super) fn restore_order(frames: &mut [AtlasFrame]) {
    let names: Option<Vec<_>> = frames.iter().map(|frame| parse_name(&frame.name)).collect();
    let Some(names) = names else { return };
    let mut numbers: Set<Option<usize>> = Set::default();
    let is_one_sprite = names.iter().all(|name| {
        !name.label.is_empty() && name.label == names[0].label && numbers.insert(name.number)
    });
    if is_one_sprite {
        frames.sort_by_cached_key(|frame| parse_name(&frame.name).and_then(|name| name.number));
    }
}

/// Some versions of Aseprite after 1.2.13 and before 1.2.25 close the gaps in their tags themselves.
fn renumbers_tags(version: Option<&Lenient<String>>) -> bool {
    let Some(Lenient::Known(version)) = version else { return false };
    let patch = version.strip_prefix("1.2.").and_then(|rest| rest.split(['.', '-']).next());
    matches!(patch.map(str::parse::<u32>), Some(Ok(14..25)))
}

pub(super) struct FrameName<'a> {
    /// All that comes before the number.
    pub label: &'a str,
    /// A sprite with a single frame has none.
    pub number: Option<usize>,
}

/// Gives `None` for a name that is not like Aseprite's own, or like its `{frame}` alone.
pub(super) fn parse_name(name: &str) -> Option<FrameName<'_>> {
    if let Ok(number) = name.parse() {
        return Some(FrameName { label: "", number: Some(number) });
    }
    let stem = name.strip_suffix(".aseprite").or_else(|| name.strip_suffix(".ase"))?;
    if let Some((label, number)) = stem.rsplit_once(' ')
        && let Ok(number) = number.parse()
    {
        return Some(FrameName { label, number: Some(number) });
    }
    Some(FrameName { label: stem, number: None })
}

/// A new timeline starts wherever the numbers do not rise. There is at least one name.
fn split_into_timelines(names: &[FrameName]) -> Vec<Timeline> {
    let mut timelines = Vec::new();
    let mut titles: Set<&str> = Set::default();
    let mut start = 0;
    for run in names.chunk_by(|a, b| a.number.is_some() && a.number < b.number) {
        let label = run[0].label;
        let title = [" (", " #"]
            .into_iter()
            .fold(label, |title, mark| title.split_once(mark).map_or(title, |(before, _)| before));
        // With Split Layers or Split Tags, one sprite comes several times.
        if titles.insert(title) {
            let numbers = run.iter().map(|name| name.number.unwrap_or(0)).collect();
            timelines.push(Timeline { title: title.into(), start, numbers });
        }
        start += run.len();
    }
    timelines
}
