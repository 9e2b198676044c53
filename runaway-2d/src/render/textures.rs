//! Decides where pixels live on the GPU, and lists the uploads for the platform to make.
//!
//! Small images share pages, so that sprites of different images go in one draw call. They need no
//! padding, because the shader never samples outside a quad's own rectangle.

use etagere::{AllocId, AtlasAllocator, size2};
use runaway::prelude::*;

use super::picture::Picture;
use crate::assets::Image;

/// An id is used again only after its texture has been deleted.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct TextureId(pub u32);

/// What the platform does to its textures, in order, before it draws a frame.
pub(crate) enum TextureOp {
    Create(TextureId, UVec2),
    /// The pixels have premultiplied alpha.
    Write {
        texture: TextureId,
        at: UVec2,
        size: UVec2,
        pixels: Vec<[u8; 4]>,
    },
    Delete(TextureId),
}

/// The textures on the GPU, in which [`Pages`] make room. A [`Drawer`](super::Drawer) is lent them.
pub struct Textures {
    /// By id; `None` is free.
    sizes: Vec<Option<UVec2>>,
    ops: Vec<TextureOp>,
}

impl Textures {
    pub(super) fn new() -> Textures {
        Textures { sizes: Vec::new(), ops: Vec::new() }
    }

    pub(super) fn take_ops(&mut self) -> Vec<TextureOp> {
        std::mem::take(&mut self.ops)
    }

    fn create(&mut self, size: UVec2) -> TextureId {
        let index = self.sizes.iter().position(Option::is_none).unwrap_or_else(|| {
            self.sizes.push(None);
            self.sizes.len() - 1
        });
        self.sizes[index] = Some(size);
        self.ops.push(TextureOp::Create(TextureId(index as u32), size));
        TextureId(index as u32)
    }

    fn delete(&mut self, texture: TextureId) {
        self.sizes[texture.0 as usize] = None;
        self.ops.push(TextureOp::Delete(texture));
    }

    pub(super) fn bytes(&self) -> usize {
        self.sizes.iter().flatten().map(|size| size.element_product() as usize * 4).sum()
    }
}

/// The room that one image has in [`Pages`]. It stays taken until [`Pages::remove`] gets it back.
#[derive(Debug)]
#[must_use = "its room on the GPU is only freed by `Pages::remove`"]
pub struct Patch {
    texture: TextureId,
    at: UVec2,
    size: UVec2,
    /// `None` if it has its texture to itself.
    allocation: Option<AllocId>,
}

impl Patch {
    /// Its pixels, to draw until it is removed.
    pub fn picture(&self) -> Picture {
        Picture::new(self.texture, self.at, self.size)
    }
}

/// Square textures of one size, for a [`Drawer`](super::Drawer) that makes images of its own, as the
/// one for text makes letters.
///
/// Images that are at most half as wide and high as a page share pages, and so draw calls. A larger
/// one gets a texture to itself.
#[doc(alias = "DynamicTextureAtlasBuilder")]
pub struct Pages {
    side: u32,
    pages: Vec<Page>,
}

struct Page {
    texture: TextureId,
    allocator: AtlasAllocator,
}

impl Page {
    fn allocate(&mut self, size: UVec2) -> Option<Patch> {
        let found = self.allocator.allocate(size2(size.x as i32, size.y as i32))?;
        let at = ivec2(found.rectangle.min.x, found.rectangle.min.y).as_uvec2();
        Some(Patch { texture: self.texture, at, size, allocation: Some(found.id) })
    }
}

impl Pages {
    /// No pages yet. Each will have this many pixels on a side.
    ///
    /// # Panics
    /// If that is more than [`Image::MAX_SIDE`].
    #[track_caller]
    pub const fn new(side: u32) -> Pages {
        assert!(side <= Image::MAX_SIDE, "a page has at most 8192 pixels on a side");
        Pages { side, pages: Vec::new() }
    }

    /// How many pages are in use.
    pub fn count(&self) -> usize {
        self.pages.len()
    }

    /// Sends an image to the GPU.
    pub fn add(&mut self, image: &Image, textures: &mut Textures) -> Patch {
        let patch = self.allocate(image.size(), textures);
        let Patch { texture, at, size, .. } = patch;
        textures.ops.push(TextureOp::Write { texture, at, size, pixels: premultiplied(image) });
        patch
    }

    fn allocate(&mut self, size: UVec2, textures: &mut Textures) -> Patch {
        if size.max_element() > self.side / 2 {
            let texture = textures.create(size);
            return Patch { texture, at: UVec2::ZERO, size, allocation: None };
        }
        if let Some(patch) = self.pages.iter_mut().find_map(|page| page.allocate(size)) {
            return patch;
        }
        let mut page = Page {
            texture: textures.create(UVec2::splat(self.side)),
            allocator: AtlasAllocator::new(size2(self.side as i32, self.side as i32)),
        };
        let patch = page.allocate(size).expect("a small patch fits an empty page");
        self.pages.push(page);
        patch
    }

    /// Frees a patch, and its texture if that leaves it empty. Call it from
    /// [`Drawer::start_frame`](super::Drawer::start_frame), when no quad can refer to the patch.
    ///
    /// # Panics
    /// If the patch lies on a page of other `Pages`.
    #[track_caller]
    pub fn remove(&mut self, patch: Patch, textures: &mut Textures) {
        if let Some(allocation) = patch.allocation {
            let place = self.pages.iter().position(|page| page.texture == patch.texture);
            let place = place.expect("a patch must go back to the `Pages` that it came from");
            self.pages[place].allocator.deallocate(allocation);
            if !self.pages[place].allocator.is_empty() {
                return;
            }
            self.pages.remove(place);
        }
        textures.delete(patch.texture);
    }
}

/// Smooth sampling of straight alpha would bleed in the colour of transparent pixels.
fn premultiplied(image: &Image) -> Vec<[u8; 4]> {
    let times = |part: u8, alpha: u8| ((u16::from(part) * u16::from(alpha) + 127) / 255) as u8;
    image.pixels().iter().map(|&[r, g, b, a]| [times(r, a), times(g, a), times(b, a), a]).collect()
}
