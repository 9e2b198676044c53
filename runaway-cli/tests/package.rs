//! What `runaway package` makes of a small program with real dependencies.
#![cfg(target_os = "linux")]

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

struct Game(TempDir);

impl Game {
    fn new() -> Game {
        let game = Game(TempDir::new().unwrap());
        let library = |name: &str, more: &str| {
            game.write(
                &format!("{name}/Cargo.toml"),
                &format!("[package]\nname = '{name}'\nedition = '2024'\n{more}"),
            );
            game.write(&format!("{name}/src/lib.rs"), "");
        };
        library("with_file", "license = 'MIT'\nauthors = ['The With File Project']");
        game.write("with_file/LICENSE.md", "Its own words.\r\n");
        library("without_file", "license = 'MPL-2.0'\nrepository = 'https://example.com/source'");
        library("unused", "license = 'Zlib'");
        game.write(
            "Cargo.toml",
            "[package]\nname = 'hop'\nversion = '1.2.3-beta'\nedition = '2024'\n[dependencies]\n\
             with_file.path = 'with_file'\nwithout_file.path = 'without_file'\n\
             unused = { path = 'unused', optional = true }\n[workspace]",
        );
        game.write("src/main.rs", "fn main() { print!(\"{}\", cfg!(debug_assertions)) }");
        game.write("assets/höhle/map.txt", "a map");
        game.write("assets/.secret", "");
        game
    }

    fn write(&self, file: &str, text: &str) {
        let path = self.0.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Has the linker's output replaced by a file that starts as a macOS program does.
    fn pretend_to_be_for_macos(&self) {
        self.write("link.sh", "#!/bin/sh\nwhile [ \"$1\" != -o ]; do shift; done\nprintf '\\317\\372\\355\\376' >\"$2\"");
        fs::set_permissions(self.0.path().join("link.sh"), PermissionsExt::from_mode(0o755))
            .unwrap();
        self.write(".cargo/config.toml", "[target.'cfg(unix)']\nlinker = './link.sh'");
    }

    fn package(&self, arguments: &[&str]) -> Result<(), String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_runaway"));
        command.arg("package").args(arguments).current_dir(&self.0).env_remove("CARGO_TARGET_DIR");
        let output = command.output().unwrap();
        if output.status.success() {
            Ok(())
        } else {
            Err(String::from_utf8(output.stderr).unwrap())
        }
    }

    fn zip(&self, file: &str) -> zip::ZipArchive<File> {
        zip::ZipArchive::new(File::open(self.0.path().join(file)).unwrap()).unwrap()
    }

    fn files_in(&self, file: &str) -> BTreeMap<String, Vec<u8>> {
        let mut zip = self.zip(file);
        let mut files = BTreeMap::new();
        for place in 0..zip.len() {
            let (mut entry, mut bytes) = (zip.by_index(place).unwrap(), Vec::new());
            entry.read_to_end(&mut bytes).unwrap();
            files.insert(entry.enclosed_name().unwrap().to_str().unwrap().to_owned(), bytes);
        }
        files
    }
}

#[test]
fn the_zip_holds_a_release_that_runs_its_assets_and_the_licences_of_what_is_linked() {
    let game = Game::new();
    game.package(&[]).unwrap();
    let zip = "target/dist/hop-1.2.3-beta-linux.zip";
    let files = game.files_in(zip);
    assert_eq!(
        files.keys().collect::<Vec<_>>(),
        ["hop/LICENSES.txt", "hop/assets/höhle/map.txt", "hop/hop"]
    );

    let licences = String::from_utf8_lossy(&files["hop/LICENSES.txt"]);
    for part in [
        "with_file 0.0.0: MIT",
        "The With File Project",
        "Its own words.\n",
        "https://example.com/source",
        "Mozilla Public License Version 2.0",
    ] {
        assert!(licences.contains(part), "{part}");
    }
    assert!(!licences.contains("unused") && !licences.contains("hop 1.2.3"));

    let program = game.zip(zip).by_name("hop/hop").unwrap().unix_mode().unwrap();
    assert_eq!(program & 0o777, 0o755);
    let built = game.0.path().join("target/release/hop");
    assert_eq!(files["hop/hop"], fs::read(&built).unwrap());
    assert_eq!(Command::new(built).output().unwrap().stdout, b"false");

    game.package(&["--release", "--out", "again.zip"]).unwrap();
    let [first, second] =
        [zip, "again.zip"].map(|file| fs::read(game.0.path().join(file)).unwrap());
    assert!(first == second);
}

#[test]
fn a_macos_program_becomes_an_app_with_an_icon_that_must_be_a_square_png() {
    let game = Game::new();
    game.pretend_to_be_for_macos();
    let icon =
        |name: &str, w, h| image::RgbaImage::new(w, h).save(game.0.path().join(name)).unwrap();
    icon("assets/icon.png", 16, 16);
    icon("wide.png", 20, 16);
    game.package(&["--out", "app.zip"]).unwrap();

    let files = game.files_in("app.zip");
    let file = |path: &str| &files[&format!("hop.app/Contents/{path}")];
    assert_eq!(
        (&file("MacOS/hop")[..], &file("Resources/assets/höhle/map.txt")[..]),
        (&[0xcf, 0xfa, 0xed, 0xfe][..], &b"a map"[..])
    );
    let list = String::from_utf8_lossy(file("Info.plist"));
    assert!(
        list.contains("<key>CFBundleExecutable</key><string>hop</string>")
            && list.contains(">1.2.3<")
    );
    let icns = file("Resources/icon.icns");
    assert_eq!(icns[..12], [b"icns", &(icns.len() as u32).to_be_bytes()[..], b"ic08"].concat());
    assert_eq!(image::load_from_memory(&icns[16..]).unwrap().width(), 256);

    for (icon, cause) in [
        ("wide.png", "20×16; make it square"),
        ("Cargo.toml", "as a PNG"),
        ("absent.png", "absent.png"),
    ] {
        let error = game.package(&["--icon", icon, "--out", "app.zip"]).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(game.files_in("app.zip"), files);
}

#[test]
fn a_game_that_does_not_compile_gives_no_zip() {
    let game = Game::new();
    game.write("src/main.rs", "fn main() { oops }");
    let error = game.package(&[]).unwrap_err();
    assert!(error.contains("`oops`") && error.contains("could not build"), "{error}");
    assert!(!Path::exists(&game.0.path().join("target/dist")));
}
