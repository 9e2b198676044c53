//! Fonts: the built-in one, and TrueType and OpenType files.

use std::sync::{Arc, LazyLock};

use ab_glyph::{Font as _, FontVec};

use super::pixel_font::Design;
use crate::assets::{Asset, AssetFile, file_format};

/// A typeface from a TTF or OTF file.
///
/// A [`Text`](crate::Text) that names one loads it. Load it yourself to measure text before then.
///
/// ```no_run
/// # use runaway::prelude::*;
/// let mut assets = Assets::new();
/// let font = assets.load::<Font>("title.ttf");
/// let size = Text::new("Runaway").font(font).measure(&assets);
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "FontFile", alias = "TextFont", alias = "typeface")]
pub struct Font {
    /// `FontArc` would link every method of its trait, such as those for bitmap glyphs.
    pub(super) face: Arc<FontVec>,
    /// The font's units in one em.
    pub(super) em: f32,
    pub(super) design: Design,
    /// They are read when text in this font is first shaped.
    #[cfg(feature = "shaping")]
    tables: std::sync::OnceLock<super::shaping::Tables>,
}

impl Font {
    /// Reads the bytes of a TTF or OTF file.
    ///
    /// # Errors
    /// If the file is of another format, or is damaged.
    pub fn decode(bytes: &[u8]) -> runaway::Result<Font> {
        Font::parse(bytes).ok_or_else(|| match file_format(bytes).as_deref() {
            Some(format @ ("TTF" | "OTF")) => {
                format!("this {format} file is broken or cut short; export it again").into()
            }
            Some(format) => {
                format!("this is not a TTF or OTF font but {format}; convert it to one").into()
            }
            None => "this is not a TTF or OTF font; convert it to one".into(),
        })
    }

    fn parse(bytes: &[u8]) -> Option<Font> {
        let face = FontVec::try_from_vec(bytes.to_vec()).ok()?;
        let em = face.units_per_em().filter(|_| face.height_unscaled() > 0.0)?;
        Some(Font {
            design: Design::of(&face, em),
            face: Arc::new(face),
            em,
            #[cfg(feature = "shaping")]
            tables: std::sync::OnceLock::new(),
        })
    }

    #[cfg(feature = "shaping")]
    pub(super) fn tables(&self) -> &super::shaping::Tables {
        self.tables.get_or_init(|| super::shaping::Tables::of(self.face.font_data()))
    }

    /// DejaVu Sans, cut down to Latin, Greek, Cyrillic and common signs.
    pub(super) fn built_in() -> &'static Font {
        static FONT: LazyLock<Font> = LazyLock::new(|| {
            let font = Font::parse(include_bytes!("../../../font/DejaVuSans-subset.ttf"));
            font.expect("the built-in font is whole")
        });
        &FONT
    }
}

impl Asset for Font {
    fn load(file: &mut AssetFile) -> runaway::Result<Font> {
        Font::decode(file.bytes())
    }
}
