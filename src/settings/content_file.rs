//! The kinds of content file.

/// A kind of file that the configuration or the theme may name, and the versions of it that are in the binary.
pub struct ContentFile {
    pub name: &'static str,
    /// The configuration key that names the file.
    pub key: &'static str,
    pub usual: &'static str,
    pub pony: &'static str,
}

/// `content_file!("places", "places.file")` has `config/places.toml` and `config/places-pony.toml` built in.
macro_rules! content_file {
    ($name:literal, $key:literal) => {
        $crate::settings::ContentFile {
            name: $name,
            key: $key,
            usual: include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/config/",
                $name,
                ".toml"
            )),
            pony: include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/config/",
                $name,
                "-pony.toml"
            )),
        }
    };
}
pub(crate) use content_file;
