//! Makes the folder of a new game from the template.

mod name;
mod source;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use pico_args::Arguments;

use self::name::Name;
use self::source::Source;
use crate::Result;

const USAGE: &str = "\
Makes a small playable game, with a map, menus and tests, in a new folder.

Usage: runaway new [OPTIONS] NAME

  --path FOLDER  Depend on this checkout of Runaway
  --git URL      Depend on Runaway through git
  -h, --help     Print this

By default the game depends on the Runaway that this program was installed from.";

macro_rules! template {
    ($($path:literal),*) => {
        [$(($path, include_bytes!(concat!("../../template/", $path)) as &[u8])),*]
    };
}

/// Their blanks are filled in. Cargo would take a file called `Cargo.toml` for a package, so some end in `.in`.
const TEXTS: &[(&str, &[u8])] = &template!(
    "Cargo.toml.in",
    "README.md.in",
    "src/main.rs",
    "src/menus.rs",
    "src/play.rs",
    "src/tests.rs"
);

const ASSETS: &[(&str, &[u8])] = &template!(
    "assets/coin.png",
    "assets/hero.json",
    "assets/hero.png",
    "assets/icon.png",
    "assets/level.tmx",
    "assets/prefabs.ron",
    "assets/tiles.png",
    "assets/tiles.tsx"
);

pub fn run(arguments: Vec<OsString>) -> Result {
    let mut arguments = Arguments::from_vec(arguments);
    if arguments.contains(["-h", "--help"]) {
        println!("{USAGE}");
        return Ok(());
    }
    let source = Source::choose(&mut arguments)?;
    let folder = match &arguments.finish()[..] {
        [folder] if !folder.to_string_lossy().starts_with('-') => PathBuf::from(folder),
        _ => return Err(format!("give one name for the game\n\n{USAGE}").into()),
    };
    let name = Name::of_folder(&folder)?;
    if folder.is_file() || fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(format!("{} exists already; choose another name", folder.display()).into());
    }

    write_files(&folder, &name, &source)?;
    println!("Made {}. To play it, go to that folder and run `runaway dev`.", folder.display());
    Ok(())
}

fn write_files(folder: &Path, name: &Name, source: &Source) -> Result {
    let write = |path: &str, bytes: &[u8]| {
        let file = folder.join(path.trim_end_matches(".in"));
        let written = fs::create_dir_all(file.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&file, bytes));
        written.map_err(|error| format!("cannot write {}: {error}", file.display()))
    };
    for &(path, bytes) in TEXTS {
        // The source comes last, since a path or a URL may hold anything.
        let text = str::from_utf8(bytes)?
            .replace("{{name}}", &name.package)
            .replace("{{title}}", &name.title)
            .replace("{{id}}", &name.id);
        write(path, text.replace("{{source}}", &source.key).as_bytes())?;
    }
    for &(path, bytes) in ASSETS {
        write(path, bytes)?;
    }
    write(".gitignore", b"/target\n")?;
    // The game then starts with the versions of libraries that Runaway was tested with.
    if let Some(Ok(lock)) =
        source.checkout.as_ref().map(|checkout| fs::read(checkout.join("Cargo.lock")))
    {
        write("Cargo.lock", &lock)?;
    }
    Ok(())
}
