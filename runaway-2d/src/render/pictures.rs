//! Keeps a copy on the GPU of each image that has been drawn, for as long as the asset stays the same.

use super::picture::Picture;
use super::textures::{Pages, Patch, Textures};
use crate::assets::{Assets, Handle, Image};

#[derive(Clone, Copy)]
enum Slot {
    /// The image has not been drawn since it last changed.
    Unknown,
    /// The image has no path, or is still on its way.
    Blank,
    Ready(Picture),
}

struct Upload {
    image: Handle<Image>,
    /// That of the asset when it was sent.
    version: Option<u64>,
    patch: Option<Patch>,
}

pub(super) struct Pictures {
    pages: Pages,
    /// By the number of the image's path.
    slots: Vec<Slot>,
    uploads: Vec<Upload>,
    placeholder: Option<Patch>,
    assets_revision: u64,
}

impl Pictures {
    /// With a side of 0, each image has a texture to itself.
    pub fn new(page_side: u32) -> Pictures {
        Pictures {
            pages: Pages::new(page_side),
            slots: Vec::new(),
            uploads: Vec::new(),
            placeholder: None,
            assets_revision: 0,
        }
    }

    /// Frees the copies of images that have changed or gone.
    pub fn sweep(&mut self, assets: &Assets, textures: &mut Textures) {
        if self.assets_revision == assets.revision() {
            return;
        }
        self.assets_revision = assets.revision();
        let is_stale = |upload: &mut Upload| assets.version(upload.image) != upload.version;
        let stale: Vec<Upload> = self.uploads.extract_if(.., is_stale).collect();
        for Upload { image, patch, .. } in stale {
            self.slots[image.path.index()] = Slot::Unknown;
            // A changed image may be all that its page holds. Freeing it last keeps the page.
            if assets.get(image).is_some() {
                self.upload(image, assets, textures);
            }
            if let Some(patch) = patch {
                self.pages.remove(patch, textures);
            }
        }
    }

    #[inline(always)]
    pub fn get(
        &mut self,
        image: Handle<Image>,
        assets: &mut Assets,
        textures: &mut Textures,
    ) -> Option<Picture> {
        let index = image.path.index();
        if matches!(self.slots.get(index), None | Some(Slot::Unknown)) {
            self.load(image, assets, textures);
        }
        match self.slots[index] {
            Slot::Ready(picture) => Some(picture),
            Slot::Unknown | Slot::Blank => None,
        }
    }

    /// What stands in for an image or a frame that does not exist.
    pub fn placeholder(&mut self, textures: &mut Textures) -> Picture {
        let patch =
            self.placeholder.get_or_insert_with(|| self.pages.add(&Image::placeholder(), textures));
        let mut picture = patch.picture();
        picture.is_placeholder = true;
        picture
    }

    #[cold]
    fn load(&mut self, image: Handle<Image>, assets: &mut Assets, textures: &mut Textures) {
        if !image.path().is_empty() {
            assets.load(image);
        }
        self.upload(image, assets, textures);
    }

    fn upload(&mut self, image: Handle<Image>, assets: &Assets, textures: &mut Textures) {
        let patch = assets.get(image).map(|pixels| self.pages.add(pixels, textures));
        let slot = match &patch {
            Some(patch) => Slot::Ready(patch.picture()),
            None if assets.has_failed(image) => Slot::Ready(self.placeholder(textures)),
            None => Slot::Blank,
        };
        let index = image.path.index();
        if index >= self.slots.len() {
            self.slots.resize(index + 1, Slot::Unknown);
        }
        self.slots[index] = slot;
        self.uploads.push(Upload { image, version: assets.version(image), patch });
    }
}
