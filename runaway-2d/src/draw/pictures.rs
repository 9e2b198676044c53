//! Keeps a copy on the GPU of each image that has been drawn, for as long as the asset stays the same.

use runaway::prelude::*;

use super::textures::{Pages, Patch, TextureId, Textures};
use crate::{Assets, Handle, Image};

const PAGE_SIDE: u32 = 2048;

/// Pixels on the GPU, in the form that a quad needs.
#[derive(Clone, Copy)]
pub(super) struct Picture {
    pub texture: TextureId,
    /// Left, top, right and bottom.
    pub texels: [u16; 4],
    size: Vec2,
    pub is_placeholder: bool,
}

impl Picture {
    pub fn of(Patch { texture, at, size, .. }: Patch) -> Picture {
        let texels = [at.x, at.y, at.x + size.x, at.y + size.y].map(|texel| texel as u16);
        Picture { texture, texels, size: size.as_vec2(), is_placeholder: false }
    }

    #[inline(always)]
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The corners are whole pixels within it.
    #[inline]
    pub fn part(self, from: Vec2, to: Vec2) -> Picture {
        let [left, top, ..] = self.texels;
        let texels =
            [left + from.x as u16, top + from.y as u16, left + to.x as u16, top + to.y as u16];
        Picture { texels, size: to - from, ..self }
    }
}

struct Known {
    image: Handle<Image>,
    version: Option<u64>,
    patch: Option<Patch>,
}

pub(super) struct Pictures {
    pages: Pages,
    /// By the number of the image's path. The inner `None` is for an image that draws nothing: one
    /// with no path, or one still on its way.
    by_path: Vec<Option<Option<Picture>>>,
    known: Vec<Known>,
    placeholder: Option<Patch>,
    revision: u64,
}

impl Default for Pictures {
    fn default() -> Pictures {
        let (by_path, known) = Default::default();
        Pictures { pages: Pages::new(PAGE_SIDE), by_path, known, placeholder: None, revision: 0 }
    }
}

impl Pictures {
    /// Frees the copies of images that have changed or gone.
    pub fn sweep(&mut self, assets: &Assets, textures: &mut Textures) {
        if std::mem::replace(&mut self.revision, assets.revision()) == assets.revision() {
            return;
        }
        let stale: Vec<_> = self
            .known
            .extract_if(.., |known| assets.version(known.image) != known.version)
            .collect();
        for Known { image, patch, .. } in stale {
            self.by_path[image.path.index()] = None;
            // A changed image may be all that its page holds; freeing last keeps the page.
            if assets.get(image).is_some() {
                self.upload(image, assets, textures);
            }
            patch.into_iter().for_each(|patch| self.pages.remove(patch, textures));
        }
    }

    #[inline(always)]
    pub fn get(
        &mut self,
        image: Handle<Image>,
        assets: &mut Assets,
        textures: &mut Textures,
    ) -> Option<Picture> {
        if !matches!(self.by_path.get(image.path.index()), Some(Some(_))) {
            self.load(image, assets, textures);
        }
        self.by_path[image.path.index()]?
    }

    /// What stands in for a frame that does not exist.
    pub fn placeholder(&mut self, textures: &mut Textures) -> Picture {
        let patch = *self
            .placeholder
            .get_or_insert_with(|| add(&mut self.pages, &Image::placeholder(), textures));
        Picture { is_placeholder: true, ..Picture::of(patch) }
    }

    #[cold]
    fn load(&mut self, image: Handle<Image>, assets: &mut Assets, textures: &mut Textures) {
        if !image.path().is_empty() {
            assets.load(image);
        }
        self.upload(image, assets, textures);
    }

    fn upload(&mut self, image: Handle<Image>, assets: &Assets, textures: &mut Textures) {
        let placeholder = assets.has_failed(image).then(Image::placeholder);
        let patch = assets
            .get(image)
            .or(placeholder.as_ref())
            .map(|image| add(&mut self.pages, image, textures));
        let picture = patch
            .map(|patch| Picture { is_placeholder: placeholder.is_some(), ..Picture::of(patch) });
        let index = image.path.index();
        self.by_path.resize(self.by_path.len().max(index + 1), None);
        self.by_path[index] = Some(picture);
        self.known.push(Known { image, version: assets.version(image), patch });
    }
}

fn add(pages: &mut Pages, image: &Image, textures: &mut Textures) -> Patch {
    pages.add(image.size(), premultiplied(image), textures)
}

/// Smooth sampling of straight alpha would bleed in the colour of transparent pixels.
fn premultiplied(image: &Image) -> Vec<[u8; 4]> {
    let times = |part: u8, alpha: u8| ((u16::from(part) * u16::from(alpha) + 127) / 255) as u8;
    image.pixels().iter().map(|&[r, g, b, a]| [times(r, a), times(g, a), times(b, a), a]).collect()
}
