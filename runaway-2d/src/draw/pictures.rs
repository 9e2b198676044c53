//! Keeps a copy on the GPU of each image that has been drawn, for as long as the asset stays the same.

use super::textures::{Pages, Patch, Textures};
use crate::{Assets, Handle, Image};

const PAGE_SIDE: u32 = 2048;

#[derive(Clone, Copy)]
pub(super) struct Picture {
    /// `None` for an image that draws nothing: one with no path, or one still on its way.
    pub patch: Option<Patch>,
    pub is_placeholder: bool,
}

pub(super) struct Pictures {
    pages: Pages,
    /// By the number of the image's path.
    by_path: Vec<Option<Picture>>,
    known: Vec<(Handle<Image>, Option<u64>)>,
    revision: u64,
}

impl Default for Pictures {
    fn default() -> Pictures {
        Pictures {
            pages: Pages::new(PAGE_SIDE),
            by_path: Vec::new(),
            known: Vec::new(),
            revision: 0,
        }
    }
}

impl Pictures {
    /// Frees the copies of images that have changed or gone.
    pub fn sweep(&mut self, assets: &Assets, textures: &mut Textures) {
        if std::mem::replace(&mut self.revision, assets.revision()) == assets.revision() {
            return;
        }
        // A changed image may be all that its page holds; freeing last keeps the page.
        let stale: Vec<_> = self
            .known
            .extract_if(.., |(image, version)| assets.version(*image) != *version)
            .collect();
        for (image, _) in stale {
            let old = self.by_path[image.path.index()].take();
            if assets.get(image).is_some() {
                self.upload(image, assets, textures);
            }
            if let Some(patch) = old.and_then(|picture| picture.patch) {
                self.pages.remove(patch, textures);
            }
        }
    }

    #[inline]
    pub fn get(
        &mut self,
        image: Handle<Image>,
        assets: &mut Assets,
        textures: &mut Textures,
    ) -> Picture {
        match self.by_path.get(image.path.index()) {
            Some(Some(picture)) => *picture,
            _ => self.load(image, assets, textures),
        }
    }

    #[cold]
    fn load(
        &mut self,
        image: Handle<Image>,
        assets: &mut Assets,
        textures: &mut Textures,
    ) -> Picture {
        if !image.path().is_empty() {
            assets.load(image);
        }
        self.upload(image, assets, textures)
    }

    fn upload(
        &mut self,
        image: Handle<Image>,
        assets: &Assets,
        textures: &mut Textures,
    ) -> Picture {
        let placeholder = assets.has_failed(image).then(Image::placeholder);
        let patch = (assets.get(image).or(placeholder.as_ref()))
            .map(|image| self.pages.add(image.size(), premultiplied(image), textures));
        let picture = Picture { patch, is_placeholder: placeholder.is_some() };
        let index = image.path.index();
        self.by_path.resize(self.by_path.len().max(index + 1), None);
        self.by_path[index] = Some(picture);
        self.known.push((image, assets.version(image)));
        picture
    }
}

/// Smooth sampling of straight alpha would bleed in the colour of transparent pixels.
fn premultiplied(image: &Image) -> Vec<[u8; 4]> {
    let times = |part: u8, alpha: u8| ((u16::from(part) * u16::from(alpha) + 127) / 255) as u8;
    image.pixels().iter().map(|&[r, g, b, a]| [times(r, a), times(g, a), times(b, a), a]).collect()
}
