//! Themes, and the sentences that outcomes become.

mod date;
pub mod fight;
pub mod hunt;
mod link;
mod msg;
pub mod phrase;
mod refusal;
pub mod sheet;
mod template;
mod theme;

pub use date::date;
pub use link::{encoded, is_url, player_path};
pub(crate) use msg::msg;
pub use msg::{Arg, Msg, quoted};
pub use theme::{BUILT_IN, Span, Theme, Vocabulary, placeholders};

/// A struct for each line of the default theme, written by `build.rs`.
#[allow(non_camel_case_types)]
pub(crate) mod lines {
    include!(concat!(env!("OUT_DIR"), "/lines.rs"));
}
