//! Serves one folder on loopback, for trying a game. It is no server for the public.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

use crate::Result;

const LONGEST_REQUEST: u64 = 64 << 10;

pub fn serve(folder: &Path, port: u16) -> Result {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| format!("cannot serve on port {port}: {error}; give `--port` another"))?;
    println!("Serving http://{}/ until Ctrl+C", listener.local_addr()?);
    for stream in listener.incoming().flatten() {
        let folder = folder.to_owned();
        // A browser opens connections that it does not use, and drops others half way.
        thread::spawn(move || _ = respond(&stream, &folder));
    }
    Ok(())
}

fn respond(mut stream: &TcpStream, folder: &Path) -> io::Result<()> {
    stream.set_read_timeout(Some(Duration::from_secs(60)))?;
    let lines = BufReader::new(stream.take(LONGEST_REQUEST)).lines();
    let head: Vec<_> =
        lines.map_while(io::Result::ok).take_while(|line| !line.is_empty()).collect();
    let Some(request) = head.first() else { return Ok(()) };
    let path = request.strip_prefix("GET ").and_then(|rest| file_of(rest.split(' ').next()?));
    let found = path.and_then(|path| Some((media_type(&path), fs::read(folder.join(path)).ok()?)));
    let status = if found.is_some() { "200 OK" } else { "404 Not Found" };
    let (media, body) = found.unwrap_or(("text/plain", status.into()));
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {media}\r\nContent-Length: {}\r\n\
         Cache-Control: no-store\r\nConnection: close\r\n\r\n",
        body.len()
    );
    stream.write_all(head.as_bytes())?;
    stream.write_all(&body)
}

/// The file that a URL's path names, if that is inside the folder and not hidden.
fn file_of(url: &str) -> Option<PathBuf> {
    let mut pieces = url.split('?').next()?.strip_prefix('/')?.split('%');
    let mut bytes = Vec::from(pieces.next()?);
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    let path = String::from_utf8(bytes).ok()?;
    let path = if path.is_empty() { "index.html" } else { &path };
    let is_plain =
        |part: &str| !(part.is_empty() || part.starts_with('.') || part.contains(['\\', ':']));
    path.split('/').all(is_plain).then(|| path.into())
}

/// A browser insists on these; a game reads its assets as bytes.
fn media_type(path: &Path) -> &'static str {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use super::file_of;

    #[test]
    fn a_url_is_decoded_into_a_path() {
        let files = ["/?level=2", "/assets/%C3%A9t%C3%A9%20%231.png"].map(file_of);
        assert_eq!(files, [Some("index.html".into()), Some("assets/été #1.png".into())]);
    }

    #[test]
    fn no_url_leads_out_of_the_folder() {
        for url in ["/../a", "/a/%2e%2e/%2e%2e/b", "//a", "/%2Fa", "/a%5C..", "/C:/a", "/%", "a"] {
            assert_eq!(file_of(url), None, "{url}");
        }
    }
}
