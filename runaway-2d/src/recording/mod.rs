//! Recordings: all that came into a game from outside, frame by frame.
//!
//! `frame` is what one frame holds, `encoder` and `decoder` turn frames into bytes and back, and `file` packs
//! those bytes. `journal` notes and repeats what the computer answers in the middle of a frame.

mod decoder;
mod divergence;
mod encoder;
mod file;
mod frame;
mod journal;
mod numbers;
mod rounding;

use std::path::Path;
use std::sync::Arc;

pub(crate) use decoder::Decoder;
pub use divergence::Divergence;
pub(crate) use file::{chunk, start_of_file};
pub(crate) use frame::{FrameRecord, Header, Note};
pub(crate) use journal::{Journal, SharedJournal};
pub(crate) use rounding::Rounding;
use runaway::prelude::*;

use crate::host::outside;

/// A recording has at most this many bytes before it is compressed, and this many frames.
const MOST_BYTES: usize = 256 << 20;
const MOST_FRAMES: u64 = 20_000_000;

/// All that came into a game from outside: input, frame times, the window's size, when assets arrived, what
/// [`Storage`](crate::Storage) gave, and the random seed. It also holds checksums of the world.
///
/// It holds whatever the player typed or pasted, so treat it as private. See the [module](crate::replay) for
/// an example.
#[derive(Clone)]
#[doc(alias = "demo", alias = "replay")]
pub struct Recording {
    pub(crate) header: Header,
    /// The header and whole frames.
    pub(crate) bytes: Arc<[u8]>,
    /// Filling the first scene is frame 0, and is not counted.
    frames: u64,
    seconds: f64,
    is_complete: bool,
    /// Whether it was taken in a replayed frame, and so has been saved once already.
    is_repeat: bool,
}

impl Recording {
    /// Reads a file. One that a crash has cut short gives the frames before the cut.
    ///
    /// # Errors
    /// If the file cannot be read, is no recording, is damaged, is from a later version of Runaway, or is
    /// past a limit. A web page has no files; there, use [`from_bytes`](Recording::from_bytes).
    pub fn load(path: impl AsRef<Path>) -> runaway::Result<Recording> {
        if cfg!(target_family = "wasm") {
            return Err("a web page cannot read files; use `Recording::from_bytes`".into());
        }
        Ok(Recording::fetch(path.as_ref())?.expect("only a web page waits for a file"))
    }

    /// Like `load`. On the web it gives `None` until the file has arrived.
    pub(crate) fn fetch(path: &Path) -> runaway::Result<Option<Recording>> {
        let bytes = outside::fetch(path, file::LARGEST).map_err(|error| error.to_string());
        let recording =
            bytes.and_then(|bytes| bytes.map(|bytes| Recording::parse(&bytes)).transpose());
        Ok(recording.map_err(|problem| format!("cannot load {}: {problem}", path.display()))?)
    }

    /// Reads the bytes of a file.
    ///
    /// # Errors
    /// Wherever [`load`](Recording::load) refuses a file's contents.
    pub fn from_bytes(bytes: &[u8]) -> runaway::Result<Recording> {
        Ok(Recording::parse(bytes)
            .map_err(|problem| format!("cannot load a recording: {problem}"))?)
    }

    /// Writes a file, whole or not at all. On the web, the page shows a link from which the player saves it.
    ///
    /// What a [`Recorder`] gives in a replayed frame is not written, since it could replace the very file that
    /// is playing.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> runaway::Result {
        if self.is_repeat {
            return Ok(());
        }
        Ok(outside::write_file(path.as_ref(), &self.to_bytes())?)
    }

    /// The bytes of its file, such as to send with a bug report.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::pack(&self.bytes)
    }

    /// The title of the game that made it.
    pub fn title(&self) -> &str {
        &self.header.title
    }

    /// How many frames it has. The first is frame 1.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// How long those frames took.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Whether its file was written to the end, and not cut short.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Every frame is read once here, so a replay meets no surprise.
    fn parse(bytes: &[u8]) -> Result<Recording, String> {
        let (bytes, is_complete) = file::unpack(bytes)?;
        let (header, mut decoder) =
            Decoder::new(bytes.into()).map_err(|fault| fault.describe(0))?;
        let (mut count, mut seconds, mut end) = (0, 0.0, 0);
        loop {
            match decoder.next_frame() {
                Ok(Some(frame)) => seconds += f64::from(frame.dt),
                Ok(None) | Err(decoder::Fault::Ended) if count > 0 && !is_complete => break,
                Ok(None) if count > 0 => break,
                Ok(None) => return Err(decoder::Fault::Ended.describe(0)),
                Err(fault) => return Err(fault.describe(count)),
            }
            if count > MOST_FRAMES {
                return Err(format!("it has more than the limit of {MOST_FRAMES} frames"));
            }
            count += 1;
            end = decoder.position();
        }
        Ok(Recording {
            header,
            bytes: decoder.bytes()[..end].into(),
            frames: count - 1,
            seconds,
            is_complete,
            is_repeat: false,
        })
    }

    pub(crate) fn decoder(&self) -> Decoder {
        Decoder::new(self.bytes.clone()).expect("it has been read once").1
    }
}

impl std::fmt::Debug for Recording {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Recording")
            .field("title", &self.title())
            .field("frames", &self.frames)
            .finish_non_exhaustive()
    }
}

/// A resource that a game has while it is being [recorded](crate::Game::record). Every scene sees the same one.
///
/// ```
/// use runaway::prelude::*;
/// use runaway::replay::Recorder;
///
/// #[update]
/// fn report_a_bug(input: &Input, recorder: &Recorder) -> runaway::Result {
///     if input.pressed(Key::F8) {
///         recorder.recording().save("bug.replay")?;
///     }
///     Ok(())
/// }
/// ```
#[derive(Resource)]
pub struct Recorder(pub(crate) Arc<SharedJournal>);

impl Recorder {
    /// The frames that have ended so far.
    pub fn recording(&self) -> Recording {
        self.0.lock().recording()
    }
}
