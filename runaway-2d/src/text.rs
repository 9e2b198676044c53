//! The parts of a [`Text`](crate::Text) beyond a plain string: spans, icons, outlines and revealing,
//! and the layout in which a text field finds its caret.
//!
//! ```
//! use runaway::prelude::*;
//! use runaway::text::Span;
//!
//! let line = Text::new("You found ")
//!     .span(Span::new("25 ").color(Color::YELLOW))
//!     .span(Span::icon("coin.png"))
//!     .outline(Color::BLACK, 2.0)
//!     .typewriter(30.0);
//! ```

pub use crate::features::text::{Icon, Line, Outline, Reveal, Span, TextLayout};
