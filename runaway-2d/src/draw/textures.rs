//! Decides where pixels live on the GPU, and lists the uploads for the platform to make.
//!
//! Small images share pages, so that sprites of different images go in one draw call. They need no
//! padding, because the shader never samples outside a quad's own rectangle.

use etagere::{AllocId, AtlasAllocator, size2};
use runaway::prelude::*;

/// An id is used again only after its texture has been deleted.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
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

#[derive(Default)]
pub(super) struct Textures {
    /// By id; `None` is free.
    sizes: Vec<Option<UVec2>>,
    pub ops: Vec<TextureOp>,
}

impl Textures {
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

    pub fn bytes(&self) -> usize {
        self.sizes.iter().flatten().map(|size| size.element_product() as usize * 4).sum()
    }
}

/// Where some pixels are.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub texture: TextureId,
    pub at: UVec2,
    pub size: UVec2,
    /// `None` if it has its texture to itself.
    allocation: Option<AllocId>,
}

/// Square textures of one size, shared by the patches that are at most half as wide and high.
pub(super) struct Pages {
    side: u32,
    pages: Vec<(TextureId, AtlasAllocator)>,
}

impl Pages {
    pub const fn new(side: u32) -> Pages {
        Pages { side, pages: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.pages.len()
    }

    pub fn add(&mut self, size: UVec2, pixels: Vec<[u8; 4]>, textures: &mut Textures) -> Patch {
        let patch = self.allocate(size, textures);
        textures.ops.push(TextureOp::Write { texture: patch.texture, at: patch.at, size, pixels });
        patch
    }

    fn allocate(&mut self, size: UVec2, textures: &mut Textures) -> Patch {
        if size.max_element() > self.side / 2 {
            return Patch {
                texture: textures.create(size),
                at: UVec2::ZERO,
                size,
                allocation: None,
            };
        }
        let fit = |(texture, page): &mut (TextureId, AtlasAllocator)| {
            let found = page.allocate(size2(size.x as i32, size.y as i32))?;
            let at = ivec2(found.rectangle.min.x, found.rectangle.min.y).as_uvec2();
            Some(Patch { texture: *texture, at, size, allocation: Some(found.id) })
        };
        self.pages.iter_mut().find_map(fit).unwrap_or_else(|| {
            let side = self.side as i32;
            let mut page =
                (textures.create(UVec2::splat(self.side)), AtlasAllocator::new(size2(side, side)));
            let patch = fit(&mut page).expect("a small patch fits an empty page");
            self.pages.push(page);
            patch
        })
    }

    /// Frees a patch, and its texture if that leaves it empty.
    pub fn remove(&mut self, patch: Patch, textures: &mut Textures) {
        let place = self.pages.iter().position(|(texture, _)| *texture == patch.texture);
        if let Some((place, allocation)) = place.zip(patch.allocation) {
            self.pages[place].1.deallocate(allocation);
            if !self.pages[place].1.is_empty() {
                return;
            }
            self.pages.remove(place);
        }
        textures.delete(patch.texture);
    }
}
