//! Just enough HTTP to read the site. This file needs no other.

use std::io::{Read, Write};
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
    let mut stream = TcpStream::connect(address).unwrap();
    stream
        .set_read_timeout(Some(Duration::from_secs(60)))
        .unwrap();
    stream
        .write_all(format!("GET {path} HTTP/1.0\r\nHost: {address}\r\n\r\n").as_bytes())
        .unwrap();
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    let (headers, body) = text.split_once("\r\n\r\n").expect(&text);
    Response {
        status: headers.split(' ').nth(1).unwrap().parse().unwrap(),
        headers: headers.into(),
        body: body.into(),
    }
}
