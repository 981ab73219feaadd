//! The `[tales]` section, the tale file, and the built-in tales that the file can build on.

use std::sync::OnceLock;

use serde::Deserialize;
use toml::Spanned;

use super::checks;
use super::rules::{CHOICES, PASSED_CHOICES, Tale};
use crate::files::{Problems, Source};
use crate::settings::{ContentFile, Settings, Setup, content_file};
use crate::text::msg;

pub static FILE: ContentFile = content_file!("tales", "tales.file");

/// The tales of one language that are in the binary.
#[derive(Debug)]
pub struct BuiltIn {
    name: &'static str,
    /// Each file's path under `config/`, and its text.
    files: &'static [(&'static str, &'static str)],
    tales: OnceLock<Vec<Tale>>,
}

macro_rules! built_in {
    ($name:literal, $folder:literal) => {
        built_in!($name, $folder, "places", "road", "wayside", "memories", "packs", "sagas-1", "sagas-2", "sagas-3")
    };
    ($name:literal, $folder:literal, $($file:literal),+) => {
        BuiltIn {
            name: $name,
            files: &[$((
                concat!($folder, "/", $file, ".toml"),
                include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/config/", $folder, "/", $file, ".toml")),
            )),+],
            tales: OnceLock::new(),
        }
    };
}

static BUILT_IN: [BuiltIn; 2] = [built_in!("default", "tales"), built_in!("de", "tales-de")];

impl BuiltIn {
    /// Parsed at first use, since they are large and most commands never need them.
    fn tales(&self) -> &[Tale] {
        self.tales.get_or_init(|| {
            let parse = |(name, text): &(&str, &str)| {
                let file: TaleFile = Source::new(name, text)
                    .parse(&[])
                    .expect("a test loads the built-in tales");
                file.tale
            };
            self.files.iter().flat_map(parse).collect()
        })
    }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Section {
    enabled: bool,
    file: Option<Spanned<String>>,
}

impl Default for Section {
    fn default() -> Self {
        Self {
            enabled: true,
            file: None,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TaleFile {
    /// The built-in tales that the file's own are added to.
    base: Option<Spanned<String>>,
    /// False leaves out the tales that are marked `rough`.
    rough: Option<bool>,
    #[serde(default)]
    tale: Vec<Tale>,
}

#[derive(Clone, Debug, Default)]
pub struct TaleSettings {
    pub enabled: bool,
    pub own: Vec<Tale>,
    base: Option<&'static BuiltIn>,
    is_gentle: bool,
}

impl TaleSettings {
    pub fn all(&self) -> impl Iterator<Item = &Tale> {
        let built_in = self.base.into_iter().flat_map(BuiltIn::tales);
        let kept = built_in.filter(|tale| self.own.iter().all(|own| own.id() != tale.id()));
        self.own
            .iter()
            .chain(kept)
            .filter(|tale| !(tale.rough && self.is_gentle))
    }

    pub fn with_id(&self, id: &str) -> Option<&Tale> {
        self.all().find(|tale| tale.id() == id)
    }
}

impl Settings {
    pub fn tales(&self) -> &TaleSettings {
        self.part()
    }
}

pub fn configure(setup: &mut Setup<'_>) {
    let section: Section = setup.section("tales");
    let mut tale_settings = setup.content_with(&FILE, section.file.as_ref(), load);
    tale_settings.enabled = section.enabled;
    setup.add_measure(CHOICES, tale_settings.enabled);
    setup.add_measure(PASSED_CHOICES, tale_settings.enabled);
    if tale_settings.enabled {
        setup.add_to_menu("/stories", msg!(site.stories));
    }
    setup.settings.parts.insert(tale_settings);
}

fn load(source: &Source, settings: &Settings) -> Result<TaleSettings, Problems> {
    let file: TaleFile = source.parse(&["tale.id"])?;
    let find_base = |name: &Spanned<String>| {
        BUILT_IN
            .iter()
            .find(|base| base.name == name.get_ref())
            .ok_or_else(|| {
                let names: Vec<_> = BUILT_IN.iter().map(|base| base.name).collect();
                source.problem(
                    name.span().start,
                    Some("base"),
                    format_args!("must be one of {names:?}"),
                )
            })
    };
    let base = file.base.as_ref().map(find_base).transpose()?;
    let own = match base {
        Some(_) if file.tale.is_empty() => Vec::new(),
        _ => source.counted(file.tale, "tale", 2000)?,
    };
    let tale_settings = TaleSettings {
        enabled: true,
        own,
        base,
        is_gentle: file.rough == Some(false),
    };
    checks::problems(&tale_settings, source, settings).or(tale_settings)
}

/// The built-in tales, to read and to copy from.
pub fn samples() -> Vec<(String, &'static str)> {
    let files = BUILT_IN.iter().flat_map(|base| base.files);
    files.map(|&(path, text)| (path.into(), text)).collect()
}
