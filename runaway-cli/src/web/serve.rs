//! Serves one folder on loopback, for trying a game. It is not meant for hosting one.

use std::fs;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};

use axum::Router;
use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use percent_encoding::percent_decode_str;
use tokio::net::TcpListener;

use crate::Result;

pub fn serve(folder: PathBuf, port: u16) -> Result {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await.map_err(|error| {
            format!("cannot serve on port {port}: {error}; give `--port` another")
        })?;
        println!("Serving http://{}/ until Ctrl+C", listener.local_addr()?);
        let router = Router::new().fallback(get(respond)).with_state(folder);
        Ok(axum::serve(listener, router).await?)
    })
}

async fn respond(State(folder): State<PathBuf>, uri: Uri) -> Response {
    // Nothing is cached, so that a reload shows the latest build.
    let no_cache = (CACHE_CONTROL, "no-store");
    if let Some(file) = file_of(uri.path())
        && let Ok(bytes) = fs::read(folder.join(&file))
    {
        return ([no_cache, (CONTENT_TYPE, media_type(&file))], bytes).into_response();
    }
    (StatusCode::NOT_FOUND, [no_cache], "404 Not Found").into_response()
}

/// The file that a URL's path names, if that is inside the folder and not hidden.
fn file_of(url_path: &str) -> Option<PathBuf> {
    let path = percent_decode_str(url_path.strip_prefix('/')?).decode_utf8().ok()?;
    if path.is_empty() {
        return Some("index.html".into());
    }
    // On Windows, a backslash or a drive letter could also lead out of the folder.
    let is_plain =
        |part: &str| !(part.is_empty() || part.starts_with('.') || part.contains(['\\', ':']));
    path.split('/').all(is_plain).then(|| path.as_ref().into())
}

/// A browser insists on the right type for these three. A game reads its assets as bytes.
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
    fn no_url_leads_out_of_the_folder() {
        for url in ["/../a", "/a/%2e%2e/%2e%2e/b", "//a", "/%2Fa", "/a%5C..", "/C:/a", "a"] {
            assert_eq!(file_of(url), None, "{url}");
        }
    }
}
