//! Themes, and the sentences that outcomes become.

mod date;
pub mod fight;
pub mod hunt;
mod language;
mod link;
mod msg;
pub mod phrase;
mod refusal;
mod render;
pub mod sheet;
mod template;
mod theme;
mod theme_file;
mod theme_keys;
mod theme_lines;

pub use link::{encoded, is_url, player_path};
pub(crate) use msg::msg;
pub use msg::{Arg, Msg, quoted};
pub use render::Span;
pub use theme::Theme;
pub use theme_file::BUILT_IN;
pub use theme_keys::Vocabulary;
pub use theme_lines::placeholders;

/// A struct for each line of the default theme, written by `build.rs`.
#[allow(non_camel_case_types)]
pub(crate) mod lines {
    include!(concat!(env!("OUT_DIR"), "/lines.rs"));
}
