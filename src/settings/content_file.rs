//! The kinds of content file.

/// A kind of file that the configuration or the theme may name, and the versions of it that are in the binary.
pub struct ContentFile {
    pub name: &'static str,
    /// The configuration key that names the file.
    pub key: &'static str,
    pub usual: &'static str,
    /// The versions for other built-in themes, each with its theme's name.
    pub themed: &'static [(&'static str, &'static str)],
}

impl ContentFile {
    pub fn built_in(&self) -> Vec<(&'static str, &'static str)> {
        [&[("default", self.usual)], self.themed].concat()
    }
}

/// `content_file!("places", "places.file")` has `config/places.toml` built in, with `places-pony.toml` and `places-de.toml`.
/// Further arguments name the themes, if they are not those.
macro_rules! content_file {
    ($name:literal, $key:literal) => {
        $crate::settings::content_file!($name, $key, "pony", "de")
    };
    ($name:literal, $key:literal, $($theme:literal),+) => {
        $crate::settings::ContentFile {
            name: $name,
            key: $key,
            usual: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/config/", $name, ".toml")),
            themed: &[$(($theme, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/config/", $name, "-", $theme, ".toml")))),+],
        }
    };
}
pub(crate) use content_file;
