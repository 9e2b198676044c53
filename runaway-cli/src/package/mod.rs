//! Makes the zip that a player downloads.

mod archive;
mod icon;
mod licences;
mod macos;
mod windows;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::{Artifact, Package};
use pico_args::Arguments;

use self::archive::Archive;
use crate::cargo::{self, Failure};
use crate::{Result, assets, web};

const USAGE: &str = "\
Builds a game for players, and zips it with its assets and the licences of its libraries.

Usage: runaway package [OPTIONS] [OPTIONS OF CARGO BUILD]

  --web         Make a zip for itch.io or another site, and not for this computer
  --icon FILE   The PNG for Windows and macOS [default: assets/icon.png]
  --out FILE    Where the zip goes [default: target/dist/NAME-VERSION-PLATFORM.zip]
  -h, --help    Print this

All else goes to `cargo build`: --example NAME, --bin NAME, --features LIST, --target TRIPLE.";

/// Otherwise the game needs `vcruntime140.dll`, which a new Windows lacks.
const STATIC_RUNTIME: &str =
    "target.'cfg(target_env = \"msvc\")'.rustflags = ['-Ctarget-feature=+crt-static']";

const LICENCES: &str = "LICENSES.txt";

/// A game that has been built.
struct Built {
    /// That of its program.
    name: String,
    program: PathBuf,
    package: Package,
    artifacts: Vec<Artifact>,
}

impl Built {
    fn new(program: PathBuf, root: &Path, artifacts: Vec<Artifact>) -> Result<Built> {
        let name = program.file_stem().unwrap_or_default().to_string_lossy().into();
        Ok(Built {
            name,
            program,
            package: cargo::package_at(&root.join("Cargo.toml"))?,
            artifacts,
        })
    }

    fn asset_folders(&self) -> Vec<PathBuf> {
        assets::folders(self.package.manifest_path.as_std_path().parent().unwrap_or(Path::new(".")))
    }
}

pub fn run(arguments: Vec<OsString>) -> Result {
    let mut arguments = Arguments::from_vec(arguments);
    if arguments.contains(["-h", "--help"]) {
        println!("{USAGE}");
        return Ok(());
    }
    let is_for_web = arguments.contains("--web");
    let icon: Option<PathBuf> =
        arguments.opt_value_from_str("--icon").map_err(|_| "`--icon` needs a file")?;
    let out: Option<PathBuf> =
        arguments.opt_value_from_str("--out").map_err(|_| "`--out` needs a file")?;
    let mut for_cargo = arguments.finish();
    for_cargo.retain(|argument| argument != "--release" && argument != "-r");

    let mut archive = Archive::default();
    let (game, platform) = if is_for_web {
        (fill_for_web(&for_cargo, &mut archive)?, "web")
    } else {
        let game = build_for_desktop(for_cargo)?;
        let platform = fill_for_desktop(&game, icon.as_deref(), &mut archive)?;
        (game, platform)
    };
    let out = match out {
        Some(out) => out,
        None => {
            let name = format!("{}-{}-{platform}.zip", game.name, game.package.version);
            cargo::target_folder(game.package.manifest_path.as_std_path())?.join("dist").join(name)
        }
    };
    let megabytes = archive.write(&out)? as f64 / 1e6;
    println!("Wrote {} ({megabytes:.2} MB)", out.display());
    Ok(())
}

/// itch.io wants `index.html` at the top of the zip.
fn fill_for_web(for_cargo: &[OsString], archive: &mut Archive) -> Result<Built> {
    let site = tempfile::tempdir()?;
    let built = web::build_into(for_cargo, site.path())?;
    let game = Built::new(built.wasm, &built.package, built.artifacts)?;
    archive.add_folder("", site.path())?;
    archive.add(LICENCES.into(), licences::text(&game)?.into());
    Ok(game)
}

fn build_for_desktop(mut for_cargo: Vec<OsString>) -> Result<Built> {
    if !for_cargo.iter().any(|argument| argument.to_string_lossy().starts_with("--profile")) {
        for_cargo.extend(["--release", "--config", STATIC_RUNTIME].map(OsString::from));
    }
    let build = cargo::build(&for_cargo)?;
    let program = build.program.map_err(|failure| match failure {
        Failure::Code => "cargo could not build the game; see above".into(),
        Failure::Choice(problem) => problem,
    })?;
    let engine = build.artifacts.iter().find(|artifact| artifact.target.name == "runaway_2d");
    for (feature, lack) in [("sound", "hear nothing"), ("gamepad", "not be able to use a gamepad")]
    {
        if engine.is_some_and(|engine| engine.features.iter().all(|it| it != feature)) {
            eprintln!(
                "warning: players will {lack}; add `--features runaway/{feature}` if they should"
            );
        }
    }
    Built::new(program.path, &program.package, build.artifacts)
}

/// Returns the name of the platform, which the program's first bytes tell.
fn fill_for_desktop(
    game: &Built,
    icon: Option<&Path>,
    archive: &mut Archive,
) -> Result<&'static str> {
    let name = &game.name;
    let program = fs::read(&game.program)
        .map_err(|error| format!("cannot read {}: {error}", game.program.display()))?;
    let icon = || icon::load(icon, &game.asset_folders());
    let (platform, beside) = match program[..] {
        [b'M', b'Z', ..] => {
            archive.add_program(format!("{name}/{name}.exe"), windows::finish(program, icon()?)?);
            ("windows", name.clone())
        }
        [0xcf, 0xfa, 0xed, 0xfe, ..] => ("macos", macos::add_app(game, program, icon()?, archive)?),
        [0x7f, b'E', b'L', b'F', ..] => {
            archive.add_program(format!("{name}/{name}"), program);
            ("linux", name.clone())
        }
        _ => {
            return Err(
                "this is no program for Windows, macOS or Linux; for a web page, use `--web`"
                    .into(),
            );
        }
    };
    for folder in game.asset_folders() {
        archive.add_folder(&format!("{beside}/assets/"), &folder)?;
    }
    archive.add(format!("{beside}/{LICENCES}"), licences::text(game)?.into());
    Ok(platform)
}
