//! Files of formats that are not read, files that are too large, and damaged files of every format.

use crate::stage::*;

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(fixtures().join(name)).unwrap()
}

#[test]
fn a_known_format_that_is_not_read_is_named() {
    let padded = |start: &[u8]| [start, &[0; 64]].concat();
    let opus = padded(&[&b"OggS"[..], &[0; 24], b"OpusHead"].concat());
    let files = [
        (padded(b"wOFF\0\x01\0\0"), "WOFF;"),
        (padded(b"wOFFOTTO"), "WOFF;"),
        (padded(b"wOF2OTTO"), "WOFF2"),
        (padded(b"II*\0"), "TIF"),
        (padded(b"8BPS"), "PSD"),
        (padded(b"\x44\0\0\0\xe0\xa5"), "ASEPRITE"),
        (padded(b"MThd"), "MID"),
        (padded(b"FORM\0\0\0\0AIFF"), "AIFF"),
        (opus, "OPUS"),
        (b"<!DOCTYPE html><html>Not found</html>".to_vec(), "HTML"),
    ];
    for (file, format) in files {
        let mut assets = Assets::in_folder(folder("other-format", &[("file", &file)]));
        assets.load::<Font>("file");
        assets.load::<Image>("file");
        assets.load::<Sound>("file");
        assets.load::<Atlas>("file");
        assert_eq!(assets.errors().len(), 4);
        for error in assets.errors() {
            assert_mentions(&error.problem, &[format]);
        }
    }
}

#[test]
#[cfg(not(feature = "formats"))]
fn without_the_feature_formats_the_error_names_the_format_and_the_feature() {
    for (name, format) in [("rgb.bmp", "BMP"), ("animated.gif", "GIF"), ("lossy.webp", "WEBP")] {
        let error = Image::decode(&bytes(name)).unwrap_err();
        assert_mentions(&error.to_string(), &[format, "feature `formats`"]);
    }
    for (name, format) in [("tone.mp3", "MP3"), ("tone.flac", "FLAC"), ("ms-adpcm.wav", "ADPCM")] {
        let error = Sound::decode(&bytes(name)).unwrap_err();
        assert_mentions(&error.to_string(), &[format, "feature `formats`"]);
    }
}

/// These files have too few pixels for their new widths, so decoding them would give another error.
#[test]
#[cfg(feature = "formats")]
fn the_size_of_an_image_is_checked_before_it_is_decoded() {
    // Lossless WebP stores the width less one.
    for (name, at, width) in
        [("rgb.bmp", 18, 9000), ("animated.gif", 6, 9000), ("lossless.webp", 21, 8999 | 3 << 14)]
    {
        let mut file = bytes(name);
        file[at..at + 2].copy_from_slice(&u16::to_le_bytes(width));
        assert_mentions(&Image::decode(&file).unwrap_err().to_string(), &["9000×8", "8192"]);
    }
}

#[test]
#[cfg(feature = "formats")]
fn the_length_of_a_sound_is_checked_before_it_is_decoded() {
    let mut file = bytes("tone.flac");
    let count_of_samples = 22..26;
    file[count_of_samples].copy_from_slice(&u32::to_be_bytes((1 << 28) + 1));
    assert_mentions(&Sound::decode(&file).unwrap_err().to_string(), &["limit of 268,435,456"]);
}

#[test]
#[cfg(feature = "formats")]
fn a_compressed_sound_that_is_cut_short_is_refused() {
    for name in ["tone.flac", "ima-adpcm.wav", "ms-adpcm.wav"] {
        let file = bytes(name);
        assert_eq!(
            (0..file.len()).find(|&len| Sound::decode(&file[..len]).is_ok()),
            None,
            "{name}"
        );
    }
    let mp3 = bytes("tone.mp3");
    assert_mentions(&Sound::decode(&mp3[..mp3.len() / 2]).unwrap_err().to_string(), &["cut short"]);
}

#[test]
#[cfg(feature = "formats")]
fn an_mp3_file_loads_with_no_tag_or_with_one_that_looks_like_sound() {
    let mp3 = bytes("tone.mp3");
    let sound = &mp3[10 + usize::from(mp3[9])..];
    // The tag has 640 bytes, and its only frame holds the start of the sound.
    let tag = [&b"ID3\x03\0\0\0\0\x05\0PRIV\0\0\x02\x76\0\0a\0"[..], &sound[288..916]].concat();
    for file in [sound.to_vec(), [&tag, sound].concat()] {
        assert_eq!(Sound::decode(&file).unwrap().duration(), 0.5);
    }
}

/// The decoder by itself would leave the damaged part out, and play the rest.
#[test]
fn a_sound_with_a_damaged_part_is_refused() {
    let flac = cfg!(feature = "formats").then_some(("tone.flac", 0.25));
    for (name, seconds) in [("pages.ogg", 20.0)].into_iter().chain(flac) {
        let mut file = bytes(name);
        assert_eq!(Sound::decode(&file).unwrap().duration(), seconds);
        let middle = file.len() * 2 / 3;
        file[middle] ^= 1;
        assert_mentions(&Sound::decode(&file).unwrap_err().to_string(), &["damaged"]);
    }
}

/// With this byte of its setup cleared, the Vorbis decoder divides by zero.
#[test]
fn nonsense_under_a_right_checksum_is_an_error_and_not_a_panic() {
    let mut file = bytes("tone.ogg");
    file[2594] = 0;
    let page = &mut file[58..2640];
    page[22..26].fill(0);
    let mut checksum = 0_u32;
    for &byte in &*page {
        checksum ^= u32::from(byte) << 24;
        for _ in 0..8 {
            checksum = (checksum << 1) ^ ((checksum >> 31) * 0x04c1_1db7);
        }
    }
    page[22..26].copy_from_slice(&checksum.to_le_bytes());
    assert_mentions(&Sound::decode(&file).unwrap_err().to_string(), &["damaged"]);
}

/// Even a panic that is caught would end a game on the web, so this reads a child's stderr.
#[test]
#[cfg(feature = "formats")]
fn damaged_files_never_make_a_decoder_panic() {
    if !is_second_run() {
        let mut child = std::process::Command::new(std::env::current_exe().unwrap());
        let stderr = run_again("formats::damaged_files_never_make_a_decoder_panic", &mut child);
        return assert_eq!(stderr, "");
    }
    // Each of these samples triples the step to the next.
    let mut adpcm = bytes("ms-adpcm.wav");
    adpcm[120..140].fill(0x88);
    assert_mentions(&Sound::decode(&adpcm).unwrap_err().to_string(), &["damaged"]);

    // Bytes are only changed a little, since a large image takes long to decode in a debug build.
    let damaged = |name: &str| {
        let file = bytes(name);
        (0..file.len().min(200)).flat_map(move |at| {
            let mut flipped = file.clone();
            flipped[at] ^= 1 << (at % 3);
            let mut zeroed = file.clone();
            zeroed[at] = 0;
            [flipped, zeroed, file[..at].to_vec()]
        })
    };
    for name in ["rgba.bmp", "run-lengths.bmp", "animated.gif", "lossless.webp", "lossy.webp"] {
        assert!(damaged(name).filter(|file| Image::decode(file).is_err()).count() > 0);
    }
    for name in ["tone.mp3", "tone.flac", "ima-adpcm.wav", "ms-adpcm.wav"] {
        assert!(damaged(name).filter(|file| Sound::decode(file).is_err()).count() > 0);
    }
}
