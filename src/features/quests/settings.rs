//! The `[places]` section, and the place file. The numbers of quests are in `[game]`.

use serde::Deserialize;
use toml::Spanned;

use super::rules::{
    DARES, LONGEST_QUEST, PARTIES, PLACES, Place, Places, RESCUES, RETURNS, WORST_RISK,
};
use crate::features::collection::Keepsakes;
use crate::game::Measure;
use crate::settings::{ContentFile, Settings, Setup, content_file};
use crate::text::msg;

pub static FILE: ContentFile = content_file!("places", "places.file");

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Section {
    file: Option<Spanned<String>>,
    keepsakes: bool,
}

impl Default for Section {
    fn default() -> Self {
        Self {
            file: None,
            keepsakes: true,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlaceFile {
    #[serde(default)]
    place: Vec<Place>,
}

impl Settings {
    pub fn atlas(&self) -> &Places {
        self.part()
    }
}

pub fn configure(setup: &mut Setup<'_>) {
    let section: Section = setup.section("places");
    let mut places = setup.content(&FILE, section.file.as_ref(), |source| {
        let unique = [
            "place.id",
            "place.name",
            "place.keepsakes.id",
            "place.keepsakes.name",
        ];
        let PlaceFile { place } = source.parse(&unique)?;
        source.counted(place, "place", 40)
    });
    if !section.keepsakes {
        places.iter_mut().for_each(|place| place.keepsakes.clear());
    }
    let atlas = Places::new(places);
    let keepsakes = setup.settings.parts.get_or_insert_default::<Keepsakes>();
    keepsakes.enabled = section.keepsakes;
    keepsakes.known.extend(atlas.keepsakes().cloned());
    for measure in [
        Measure::DEPARTURES,
        RETURNS,
        LONGEST_QUEST,
        WORST_RISK,
        DARES,
        PLACES,
    ] {
        setup.add_measure(measure, true);
    }
    for measure in [PARTIES, RESCUES] {
        setup.add_measure(measure, setup.settings.rules.party_size > 1);
    }
    setup.add_to_menu("/map", msg!(site.map));
    setup.settings.parts.insert(atlas);
}
