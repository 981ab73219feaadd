//! Measures the release binary over a scripted server on loopback. `docs/performance.md` explains each figure.
//!
//!     cargo bench --bench bot -- [SCENARIO...] [limnoria] [eggdrop]

#[allow(dead_code)]
#[path = "../../tests/support/database.rs"]
mod database;
#[allow(dead_code)]
#[path = "../../tests/support/http.rs"]
mod http;
#[allow(dead_code)]
#[path = "../../tests/support/limits.rs"]
mod limits;
#[allow(dead_code)]
#[path = "../../tests/support/process.rs"]
mod process;
#[allow(dead_code)]
#[path = "../../tests/support/scripted.rs"]
mod scripted;

mod boss;
mod bots;
mod browsers;
mod busy;
mod holdup;
mod import;
mod large;
mod lurkers;
mod rivalry;
mod tales;
mod unvoiced;

use bots::Kind;

const SCENARIOS: [&str; 14] = [
    "speed", "crowd", "busy", "unvoiced", "scale", "soak", "holdup", "lurkers", "boss", "import",
    "stories", "site", "browsers", "tales",
];

fn main() {
    let words: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let has = |name: &str| words.iter().any(|word| word == name);
    let peers = [("limnoria", Kind::Limnoria), ("eggdrop", Kind::Eggdrop)];
    if let Some(unknown) = words.iter().find(|word| {
        !SCENARIOS.contains(&word.as_str()) && peers.iter().all(|peer| peer.0 != *word)
    }) {
        panic!("{unknown} is neither a peer nor one of {SCENARIOS:?}");
    }
    let chosen = peers
        .into_iter()
        .filter(|(name, _)| has(name))
        .map(|(_, kind)| kind);
    let kinds: Vec<_> = [Kind::Idlequest].into_iter().chain(chosen).collect();
    for scenario in SCENARIOS
        .into_iter()
        .filter(|name| has(name) || !SCENARIOS.into_iter().any(has))
    {
        println!("\n{scenario}");
        match scenario {
            "speed" => rivalry::speed(&kinds),
            "crowd" => kinds.iter().copied().for_each(rivalry::crowd),
            "busy" => busy::channel(),
            "unvoiced" => unvoiced::long_answers(),
            "scale" => large::scale(),
            "soak" => large::soak(),
            "holdup" => holdup::commands(),
            "lurkers" => lurkers::train(),
            "boss" => boss::end(),
            "import" => import::idlerpg(),
            "browsers" => browsers::crowd(),
            "tales" => tales::growth(),
            "stories" => large::stories(),
            _ => large::site(),
        }
    }
}

fn report(label: &str, value: f64, unit: &str) {
    println!("  {label:<56}{value:>10.3} {unit}");
}

/// How long each run took, in milliseconds, from quickest to slowest.
fn times(count: usize, mut run: impl FnMut(usize)) -> Vec<f64> {
    let time = |index| {
        let began = std::time::Instant::now();
        run(index);
        began.elapsed().as_secs_f64() * 1000.0
    };
    let mut times: Vec<f64> = (0..count).map(time).collect();
    times.sort_by(f64::total_cmp);
    times
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn median_ms(count: usize, run: impl FnMut(usize)) -> f64 {
    times(count, run)[count / 2]
}
