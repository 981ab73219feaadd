//! Reads the `[boss]` section and the boss file.

use serde::Deserialize;

use super::rules::{BossRules, BossSpec};
use crate::features::collection::Keepsakes;
use crate::game::Measure;
use crate::settings::{ContentFile, Settings, Setup, content_file};

pub static FILE: ContentFile = content_file!("bosses", "boss.file");

pub const BOSSES: Measure = Measure::total("bosses");
pub const TROPHIES: Measure = Measure::total("trophies");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BossFile {
    #[serde(default)]
    boss: Vec<BossSpec>,
}

impl Settings {
    pub fn boss(&self) -> &BossRules {
        self.part()
    }

    pub fn legends(&self) -> &[BossSpec] {
        self.part::<Vec<BossSpec>>()
    }
}

pub fn configure(setup: &mut Setup<'_>) {
    let section: BossRules = setup.section("boss");
    let legends = setup.content(&FILE, section.file.as_ref(), |source| {
        let BossFile { boss } =
            source.parse(&["boss.name", "boss.trophy.id", "boss.trophy.name"])?;
        source.counted(boss, "boss", 200)
    });
    let keepsakes = setup.settings.parts.get_or_insert_default::<Keepsakes>();
    keepsakes
        .known
        .extend(legends.iter().map(|legend| legend.trophy.clone()));
    let has_trophies = section.enabled && keepsakes.enabled;
    setup.add_measure(BOSSES, section.enabled);
    setup.add_measure(TROPHIES, has_trophies);
    setup.settings.parts.insert(legends);
    setup.settings.parts.insert(section);
}
