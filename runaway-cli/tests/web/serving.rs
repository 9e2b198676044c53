//! The server, asked over loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::project::Project;

/// Serves the folder `site` until it is dropped.
struct Server {
    program: Child,
    address: SocketAddr,
}

impl Server {
    fn start(project: &Project) -> Server {
        let mut command = project.command("--out site --port 0");
        let mut program = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(program.stdout.as_mut().unwrap()).lines();
        let announcement = lines.nth(1).unwrap().unwrap();
        let url = announcement.strip_prefix("Serving http://").unwrap();
        let address = url.split_once('/').unwrap().0.parse().unwrap();
        Server { program, address }
    }

    /// The whole response. The path is sent as it is, where an HTTP client would tidy it.
    fn get(&self, path: &str) -> String {
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
            .unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.program.kill().unwrap();
        self.program.wait().unwrap();
    }
}

#[test]
fn the_server_listens_on_loopback_only() {
    let project = Project::new();
    assert_eq!(Server::start(&project).address.ip(), Ipv4Addr::LOCALHOST);
}

#[test]
fn files_come_uncached_with_the_types_that_a_browser_needs() {
    let project = Project::new();
    project.add(&["caves/assets/été #1.png"]);
    let server = Server::start(&project);
    for (path, media_type, ending) in [
        ("/?level=2", "text/html; charset=utf-8", "web/index.html"),
        ("/gl.js", "text/javascript; charset=utf-8", "js/gl.js"),
        ("/game.wasm", "application/wasm", "caves.wasm"),
        ("/assets/%C3%A9t%C3%A9%20%231.png", "application/octet-stream", "été #1.png"),
    ] {
        let response = server.get(path);
        assert!(response.starts_with("HTTP/1.1 200"), "{response}");
        assert!(response.contains(&format!("content-type: {media_type}\r\n")), "{response}");
        assert!(response.contains("cache-control: no-store\r\n"), "{response}");
        assert!(response.ends_with(ending), "{response}");
    }
}

#[test]
fn missing_hidden_and_outside_files_are_not_found() {
    let project = Project::new();
    project.add(&["site/.git/HEAD", "outside"]);
    let server = Server::start(&project);
    let absolute = format!("/{}", project.path("outside").display());
    for path in ["/nothing", "/assets", "/.git/HEAD", "/../outside", "/%2e%2e/outside", &absolute] {
        assert!(server.get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
}

/// A browser opens connections that it never uses.
#[test]
fn idle_connections_do_not_hold_up_a_request() {
    let project = Project::new();
    let server = Server::start(&project);
    let _idle: Vec<_> = (0..16).map(|_| TcpStream::connect(server.address).unwrap()).collect();
    assert!(server.get("/").starts_with("HTTP/1.1 200"));
}

#[test]
fn a_port_in_use_is_reported() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port();
    Project::new().assert_fails(&format!("--port {port}"), "give `--port` another");
}
