//! Builds links to the site, and validates URLs.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'-');

/// Percent-encodes one segment of a path, or one value of a query.
pub fn encoded(text: &str) -> String {
    utf8_percent_encode(text, RESERVED).to_string()
}

pub fn player_path(name: &str) -> String {
    format!("/players/{}", encoded(name))
}

/// Whether this is safe both to say in a channel and to link to.
pub fn is_url(text: &str) -> bool {
    ["https://", "http://"]
        .iter()
        .any(|scheme| text.starts_with(scheme))
        && text.len() <= 200
        && text.bytes().all(|byte| byte.is_ascii_graphic())
}
