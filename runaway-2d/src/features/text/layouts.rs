//! Keeps the layouts of the texts that are being drawn, so that only one that changes is laid out.

use std::hash::{Hash, Hasher};

use super::Text;
use super::layout::TextLayout;
use crate::assets::Assets;
use crate::base::Map;

#[derive(Default)]
pub(crate) struct Layouts {
    /// Equal texts share one, whichever entity or canvas they are on.
    known: Map<Vec<u8>, Known>,
    key: Key,
}

struct Known {
    layout: TextLayout,
    assets_revision: u64,
    is_in_use: bool,
}

impl Layouts {
    /// Forgets those that have not been asked for since the last call.
    pub fn forget_unused(&mut self) {
        self.known.retain(|_, known| std::mem::take(&mut known.is_in_use));
    }

    /// It loads the text's fonts and icons.
    pub fn get(&mut self, text: &Text, assets: &mut Assets) -> &TextLayout {
        let key = self.key.of(text);
        if self.known.get(key).is_none_or(|known| known.assets_revision != assets.revision()) {
            text.load(assets);
            let layout = text.layout(assets);
            let known = Known { layout, assets_revision: assets.revision(), is_in_use: true };
            self.known.insert(key.to_vec(), known);
        }
        let known = self.known.get_mut(key).expect("it is known by now");
        known.is_in_use = true;
        &known.layout
    }
}

/// All of a text that its layout depends on, as bytes. It keeps what `Hash` feeds it, so two texts
/// that differ never have the same key.
#[derive(Default)]
struct Key(Vec<u8>);

impl Key {
    fn of(&mut self, text: &Text) -> &[u8] {
        self.0.clear();
        (&text.string, text.font, &text.fallbacks, text.align as u8).hash(self);
        (text.size.to_bits(), text.line_spacing.to_bits(), text.wrap.map(f32::to_bits)).hash(self);
        for span in &text.spans {
            (&span.string, span.font, span.size.map(f32::to_bits)).hash(self);
            let icon = span.icon.map(|icon| {
                (icon.image, icon.atlas, icon.frame, icon.grid.map(|grid| (grid.w, grid.h)))
            });
            icon.hash(self);
        }
        &self.0
    }
}

impl Hasher for Key {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        unreachable!("a key is read as bytes")
    }
}
