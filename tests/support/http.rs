//! Just enough HTTP to use the site. This file needs no other.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

pub struct Response {
    pub status: u16,
    pub headers: String,
    pub body: String,
}

/// The address in the line that says where the site is.
pub fn address_in(line: &str) -> String {
    line.split_once("http://").expect(line).1.trim().into()
}

pub fn get(address: &str, path: &str) -> Response {
    send(address, &format!("GET {path}"), "", "")
}

/// `start` is the method and the path. Each line of `headers` ends in CRLF.
pub fn send(address: &str, start: &str, headers: &str, body: &str) -> Response {
    let mut stream = TcpStream::connect(address).unwrap();
    stream
        .set_read_timeout(Some(Duration::from_secs(120)))
        .unwrap();
    // Only chromedriver is sent JSON, and it insists on HTTP/1.1. The rest must not answer in chunks.
    let version = if headers.contains("json") {
        "1.1"
    } else {
        "1.0"
    };
    let length = body.len();
    let request = format!(
        "{start} HTTP/{version}\r\nHost: {address}\r\nContent-Length: {length}\r\n{headers}\r\n{body}"
    );
    stream.write_all(request.as_bytes()).unwrap();
    let mut reader = BufReader::new(stream);
    let mut headers = String::new();
    while reader.read_line(&mut headers).unwrap() > 2 {}
    let length = between(&headers.to_lowercase(), "content-length:", "\r")
        .map(|length| length.trim().parse().unwrap());
    let mut body = Vec::new();
    reader
        .take(length.unwrap_or(u64::MAX))
        .read_to_end(&mut body)
        .unwrap();
    Response {
        status: headers.split(' ').nth(1).expect(start).parse().unwrap(),
        headers,
        body: String::from_utf8_lossy(&body).into(),
    }
}

pub fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    text.split_once(before)?.1.split(after).next()
}

/// Someone who plays from the site, with their cookie and the turn of the last page that they loaded.
#[derive(Clone)]
pub struct Visitor {
    pub address: String,
    pub cookie: String,
    pub turn: String,
}

impl Visitor {
    pub fn new(address: &str) -> Self {
        Self {
            address: address.into(),
            cookie: String::new(),
            turn: String::new(),
        }
    }

    /// Signs in with the link in this text.
    pub fn with_link(address: &str, text: &str) -> Self {
        let mut visitor = Self::new(address);
        assert_eq!(visitor.post(&link_in(text), "", "").status, 303);
        visitor.load("/me");
        visitor
    }

    pub fn post(&mut self, path: &str, headers: &str, form: &str) -> Response {
        let headers = format!(
            "Cookie: {}\r\nContent-Type: application/x-www-form-urlencoded\r\n{headers}",
            self.cookie
        );
        let response = send(&self.address, &format!("POST {path}"), &headers, form);
        if let Some(cookie) = between(&response.headers, "set-cookie: ", ";") {
            self.cookie = cookie.into();
        }
        response
    }

    pub fn load(&mut self, path: &str) -> String {
        let page = send(
            &self.address,
            &format!("GET {path}"),
            &format!("Cookie: {}\r\n", self.cookie),
            "",
        )
        .body;
        if let Some(turn) = between(&page, "name=\"turn\" value=\"", "\"") {
            self.turn = turn.into();
        }
        page
    }

    pub fn form(&self, command: &str) -> String {
        format!("turn={}&do={}", self.turn, command.replace(' ', "+"))
    }

    /// Presses a button, and returns the answer on the page that follows.
    pub fn press(&mut self, command: &str) -> String {
        let response = self.post("/me", "", &self.form(command));
        let page =
            self.load(between(&response.headers, "location: ", "#").expect(&response.headers));
        between(&page, "role=\"status\">", "</div>")
            .expect(&page)
            .into()
    }

    pub fn is_signed_in(&mut self) -> bool {
        self.load("/me").contains("/logout")
    }
}

/// The path of the sign-in link in a text.
pub fn link_in(text: &str) -> String {
    format!(
        "/login/{}",
        text.split_once("/login/")
            .expect(text)
            .1
            .split_whitespace()
            .next()
            .unwrap()
    )
}
