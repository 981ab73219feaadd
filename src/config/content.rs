//! The files that a theme can replace: which one applies, and reading those of places, bosses, deeds and fortunes.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::{Spanned, Table};

use super::file::File;
use super::named::Named;
use crate::files::{Problems, Source};
use crate::game::boss::Legend;
use crate::game::places::{Atlas, Place};
use crate::game::{Deed, Rules};
use crate::settings::Content;
use crate::settings::monsters::Spec;
use crate::text::Theme;

/// The monster file that `init` wrote in 0.1.0. Whoever has left it unedited gets today's monsters.
const FIRST_MONSTERS: &str = include_str!("monsters-0.1.0.toml");

/// One kind of file, and the versions of it that are in the binary.
pub struct Kind {
    pub name: &'static str,
    key: &'static str,
    pub usual: &'static str,
    pub pony: &'static str,
}

macro_rules! kind {
    ($name:literal, $key:literal) => {
        Kind {
            name: $name,
            key: $key,
            usual: include_str!(concat!("../../config/", $name, ".toml")),
            pony: include_str!(concat!("../../config/", $name, "-pony.toml")),
        }
    };
}

static MONSTERS: Kind = kind!("monsters", "monsters.file");
static PLACES: Kind = kind!("places", "places.file");
static BOSSES: Kind = kind!("bosses", "boss.file");
static DEEDS: Kind = kind!("deeds", "deeds.file");
static FORTUNES: Kind = kind!("fortunes", "fortunes.file");
pub static KINDS: [&Kind; 5] = [&MONSTERS, &PLACES, &BOSSES, &DEEDS, &FORTUNES];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlaceFile {
    #[serde(default)]
    place: Vec<Place>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BossFile {
    #[serde(default)]
    boss: Vec<Legend>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DeedFile {
    #[serde(default)]
    deed: Vec<Deed>,
}

pub struct Shelf<'a> {
    pub file: &'a File,
    /// Finds what the configuration names.
    pub own: &'a Named<'a>,
    pub theme: &'a Theme,
    /// Finds what the theme names.
    pub themed: &'a Named<'a>,
}

impl Shelf<'_> {
    pub fn monsters(&self) -> Result<Vec<Spec>, Problems> {
        let section = &self.file.monsters;
        let source = self.source(&MONSTERS, section.file.as_ref())?;
        // Nobody can shorten the texts of a built-in set, so lower limits than the usual ones spare it.
        let rules = if [MONSTERS.usual, MONSTERS.pony].contains(&source.text.as_str()) {
            &Rules::default()
        } else {
            &self.file.game
        };
        let mut monsters = Spec::load(&source, rules)?;
        monsters.retain(|spec| {
            section.highest_level == 0 || spec.stats().level().get() <= section.highest_level
        });
        Ok(monsters)
    }

    /// A file is checked even while its part is off.
    pub fn content(&self, problems: &mut Problems) -> Content {
        let atlas = problems.absorb(self.atlas());
        let deeds = problems.absorb(self.deeds());
        let fortunes = self
            .source(&FORTUNES, self.file.fortunes.file.as_ref())
            .and_then(|source| parse(&source, &[]));
        Content {
            atlas: atlas.unwrap_or_default(),
            legends: problems.absorb(self.legends()).unwrap_or_default(),
            deeds: deeds
                .filter(|_| self.file.deeds.enabled)
                .unwrap_or_default(),
            fortunes: problems.absorb(fortunes).unwrap_or_default(),
        }
    }

    fn atlas(&self) -> Result<Atlas, Problems> {
        let section = &self.file.places;
        let source = self.source(&PLACES, section.file.as_ref())?;
        let unique = [
            "place.id",
            "place.name",
            "place.keepsakes.id",
            "place.keepsakes.name",
        ];
        let PlaceFile { place } = parse(&source, &unique)?;
        let mut places = counted(place, &source, "place", 40)?;
        if !section.keepsakes {
            places.iter_mut().for_each(|place| place.keepsakes.clear());
        }
        // A theme that was written before there were places would lose its own to them.
        let yields = self.theme.has_own_places() && source.text == PLACES.usual;
        Ok(if section.enabled.unwrap_or(!yields) {
            Atlas::new(places)
        } else {
            Atlas::default()
        })
    }

    fn legends(&self) -> Result<Vec<Legend>, Problems> {
        let source = self.source(&BOSSES, self.file.boss.file.as_ref())?;
        let BossFile { boss } = parse(
            &source,
            &["boss.name", "boss.trophy.id", "boss.trophy.name"],
        )?;
        counted(boss, &source, "boss", 200)
    }

    fn deeds(&self) -> Result<Vec<Deed>, Problems> {
        let source = self.source(&DEEDS, self.file.deeds.file.as_ref())?;
        let DeedFile { deed } = parse(&source, &["deed.id", "deed.title"])?;
        counted(deed, &source, "deed", 200)
    }

    /// The configuration's file, unless that is only the copy that `init` wrote; then the theme's; then the usual one.
    fn source(&self, kind: &Kind, name: Option<&Spanned<String>>) -> Result<Source, Problems> {
        let built_in = [("default", kind.usual), ("pony", kind.pony)];
        let own = self.own.source(kind.key, name, &built_in)?;
        if let Some(own) = own.filter(|own| own.name == "default" || kind.is_edited(&own.text)) {
            return Ok(own);
        }
        let key = format!("content.{}", kind.name);
        let themed = self
            .themed
            .source(&key, self.theme.content(kind.name), &built_in)?;
        Ok(themed.unwrap_or_else(|| Source::new(&format!("{}.toml", kind.name), kind.usual)))
    }
}

impl Kind {
    /// Comments and layout do not count.
    fn is_edited(&self, text: &str) -> bool {
        if text == self.usual {
            return false;
        }
        let own = text.parse::<Table>().ok();
        let is_like = |unedited: &str| own == unedited.parse().ok();
        !(is_like(self.usual) || (self.name == MONSTERS.name && is_like(FIRST_MONSTERS)))
    }
}

/// `unique` has the keys whose values must all differ.
fn parse<T: DeserializeOwned>(source: &Source, unique: &[&str]) -> Result<T, Problems> {
    let (file, mut problems) = source.parse_around_problems::<T>();
    source.find_repeats(unique, &mut problems);
    match file {
        Some(file) => problems.or(file),
        None => Err(problems),
    }
}

fn counted<T>(
    entries: Vec<T>,
    source: &Source,
    table: &str,
    most: usize,
) -> Result<Vec<T>, Problems> {
    if (1..=most).contains(&entries.len()) {
        Ok(entries)
    } else {
        let cause = format!(
            "must have 1 to {most} of [[{table}]], and has {}",
            entries.len()
        );
        Err(source.problem(0, None, cause).into())
    }
}
