//! Reads the player file of the Perl bot, its forks and DawdleRPG: a header, and a tab-separated line for each player.

use std::path::Path;

use crate::chat::{one_word, plain};
use crate::files::{Problem, Problems, read_bytes};
use crate::game::{Level, Points};
use crate::text::quoted;

const SIZE_LIMIT: u64 = 32 << 20;
/// Every version and fork begins with these: name, password, admin, level, class, time to next level, nick, hostmask.
const COMMON_COLUMNS: usize = 8;
const ITEMS: [&str; 10] = [
    "amulet", "charm", "helm", "boots", "gloves", "ring", "leggings", "shield", "tunic", "weapon",
];
const HIGHEST_LEVEL: i64 = 3 * Points::MAX - 2;
const MOST_PLAYERS: usize = 100_000;
/// In bytes. A real line has a few hundred.
const LONGEST_LINE: usize = 4096;
const LONGEST_NAME: usize = 64;
const LONGEST_CLASS: usize = 36;
/// Limits a hash's cost, since other logins wait while it is checked.
const MOST_ROUNDS: u32 = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct ImportedPlayer {
    pub name: String,
    /// The name in the file, if it had to be changed to be typed as one argument.
    pub old_name: Option<String>,
    /// The password hash. `None` if it is of a kind that cannot be checked.
    pub hash: Option<String>,
    pub was_admin: bool,
    pub level: Level,
    pub title: Option<String>,
    /// The player's last nick and `user@host`.
    pub last_seen: Option<(String, String)>,
    pub best_item: Option<String>,
}

#[derive(Debug, Default)]
pub struct PlayerFile {
    pub veterans: Vec<ImportedPlayer>,
    pub bad_lines: Problems,
}

impl PlayerFile {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        Self::parse(path, &read_bytes(path, SIZE_LIMIT)?)
    }

    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, Problem> {
        let problem = |number: usize, cause: &str| Problem {
            line: Some(number),
            ..Problem::in_file(path, cause)
        };
        let mut lines = (1..)
            .zip(bytes.split(|&byte| byte == b'\n'))
            .filter(|(_, line)| !line.trim_ascii().is_empty());
        let (number, header) = lines
            .next()
            .ok_or_else(|| Problem::in_file(path, "is empty"))?;
        let header = header.get(..LONGEST_LINE).unwrap_or(header);
        let header: Vec<_> = fields(header).map(|name| name.to_lowercase()).collect();
        if !matches!(&header[..], [first, _, _, level, _, _, _, _, ..] if first.starts_with('#') && level == "level")
        {
            let cause = "this is no IdleRPG player file, whose header is \"# username\", \"pass\", \"is admin\", \"level\" \
                         and at least four more, with tabs between them";
            return Err(problem(number, cause));
        }
        let mut file = Self::default();
        for (number, line) in lines {
            match veteran(&header, line) {
                Ok(_) if file.veterans.len() == MOST_PLAYERS => {
                    return Err(problem(
                        number,
                        &format!("the file has more than {MOST_PLAYERS} players"),
                    ));
                }
                Ok(veteran) => file.veterans.push(veteran),
                Err(cause) => file.bad_lines.add(|| problem(number, &cause)),
            }
        }
        if file.veterans.is_empty() && file.bad_lines.is_empty() {
            return Err(problem(
                number,
                "no line follows the header; lines must end in LF or CRLF",
            ));
        }
        Ok(file)
    }
}

/// The file holds whatever bytes each player's client sent, so one line may be UTF-8 and the next Latin-1.
fn fields(line: &[u8]) -> impl Iterator<Item = String> {
    line.split(|&byte| byte == b'\t')
        .map(|field| match str::from_utf8(field) {
            Ok(text) => plain(text),
            Err(_) => plain(&encoding_rs::WINDOWS_1252.decode(field).0),
        })
}

fn veteran(header: &[String], line: &[u8]) -> Result<ImportedPlayer, String> {
    if line.len() > LONGEST_LINE {
        return Err(format!("is longer than {LONGEST_LINE} bytes"));
    }
    let columns = line.split(|&byte| byte == b'\t').count();
    let cut_short = || {
        format!(
            "has only {columns} of the header's {} columns; was the file cut short?",
            header.len()
        )
    };
    if columns < header.len() {
        return Err(cut_short());
    }
    let fields: Vec<_> = fields(line).collect();
    let [name, hash, admin, level, class, _, _, hostmask] = fields
        .first_chunk::<COMMON_COLUMNS>()
        .ok_or_else(cut_short)?;
    let level = level
        .parse()
        .ok()
        .filter(|level| (0..=HIGHEST_LEVEL).contains(level))
        .ok_or_else(|| {
            format!(
                "the level {:?} is not a whole number from 0 to {HIGHEST_LEVEL}",
                quoted(level)
            )
        })?;
    let usable =
        one_word(name, LONGEST_NAME).map(|word| word.trim_end_matches(['.', ':']).to_owned());
    let usable = usable
        .filter(|word| !word.is_empty())
        .ok_or("has no name")?;
    let last_seen = hostmask
        .split_once('!')
        .filter(|(_, address)| address.contains('@') && !hostmask.contains(' '));
    Ok(ImportedPlayer {
        old_name: (usable != *name).then(|| quoted(name)),
        name: usable,
        hash: is_known_hash(hash).then(|| hash.clone()),
        was_admin: admin == "1",
        level: Level::new(level),
        title: title(class),
        last_seen: last_seen.map(|(nick, address)| (nick.into(), address.into())),
        best_item: best_item(header, &fields),
    })
}

/// DES crypt, or SHA-512 crypt.
fn is_known_hash(hash: &str) -> bool {
    match hash.split('$').collect::<Vec<_>>()[..] {
        [des] => des.len() == 13 && des.is_ascii(),
        ["", "6", _, _] => !hash.contains("rounds="),
        ["", "6", rounds, _, _] => {
            let rounds = rounds
                .strip_prefix("rounds=")
                .and_then(|count| count.parse().ok());
            rounds.is_some_and(|rounds: u32| rounds <= MOST_ROUNDS)
        }
        _ => false,
    }
}

/// Turns a class into a title, as in IdleRPG's "Aldra, the Tea Paladin".
fn title(class: &str) -> Option<String> {
    let class: String = class.chars().take(LONGEST_CLASS).collect();
    match class.trim_end() {
        "" => None,
        class if class.to_lowercase().starts_with("the ") => Some(class.into()),
        class => Some(format!("the {class}")),
    }
}

/// Describes the highest item. A field is a level, with a letter if unique. A column may be named "pair of boots".
fn best_item(header: &[String], fields: &[String]) -> Option<String> {
    let items = header.iter().zip(fields).filter_map(|(column, field)| {
        let kind = ITEMS
            .into_iter()
            .find(|&kind| column == kind || column.ends_with(&format!(" of {kind}")))?;
        let digits = field.trim_end_matches(char::is_alphabetic);
        Some((
            digits.parse::<u32>().ok().filter(|&level| level > 0)?,
            digits != field,
            kind,
        ))
    });
    let (level, is_unique, kind) = items.max()?;
    let article = if kind.ends_with('s') { "" } else { "a " };
    let unique = if is_unique { "unique " } else { "" };
    Some(format!("{article}{unique}level {level} {kind}"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const SAMPLE: &str = include_str!("../../tests/fixtures/irpg-des.db");

    fn parse(bytes: &[u8]) -> Result<PlayerFile, Problem> {
        PlayerFile::parse(Path::new("irpg.db"), bytes)
    }

    #[test]
    fn a_players_level_class_address_and_best_item_are_read() {
        let veterans = parse(SAMPLE.as_bytes()).unwrap().veterans;
        assert_eq!(veterans.len(), 5);
        assert!(
            veterans[0].was_admin
                && veterans[0].level.get() == 1
                && veterans[0].best_item.is_none()
        );
        let aldra = ImportedPlayer {
            name: "Aldra".into(),
            old_name: None,
            hash: Some("ZqwBLpGbuRtUQ".into()),
            was_admin: false,
            level: Level::new(61),
            title: Some("the Tea Paladin".into()),
            last_seen: Some(("aldra".into(), "~a@aldra.test".into())),
            best_item: Some("a unique level 171 weapon".into()),
        };
        assert_eq!(veterans[1], aldra);
    }

    #[test]
    fn a_file_as_people_save_it_reads_like_a_clean_one() {
        let clean = parse(SAMPLE.as_bytes()).unwrap().veterans;
        let variants = [
            SAMPLE.replace('\n', "\r\n").into_bytes(),
            format!("\u{FEFF}{SAMPLE}").into_bytes(),
            format!("\n{}", SAMPLE.replace('\n', "\n \n\r\n")).into_bytes(),
            SAMPLE.trim_end().into(),
            encoding_rs::WINDOWS_1252.encode(SAMPLE).0.into(),
            SAMPLE.replace('\n', "\tgold\t9999\n").into_bytes(),
            SAMPLE
                .replace("is admin", "admin")
                .replace("next ttl", "next")
                .into_bytes(),
        ];
        for bytes in variants {
            let file = parse(&bytes).unwrap();
            assert_eq!(
                (file.veterans, file.bad_lines.shown().to_vec()),
                (clean.clone(), Vec::new())
            );
        }
    }

    #[test]
    fn a_bad_line_is_reported_with_its_number_and_cause() {
        let text = SAMPLE.replace("\t61\t", "\tsixty\t").replace("[cog]", "");
        let file = parse(&text.as_bytes()[..text.len() - 30]).unwrap();
        let told: Vec<_> = file
            .bad_lines
            .shown()
            .iter()
            .map(ToString::to_string)
            .collect();
        assert_eq!(
            told,
            [
                "irpg.db, line 3: the level \"sixty\" is not a whole number from 0 to 29998",
                "irpg.db, line 5: has no name",
                "irpg.db, line 6: has only 21 of the header's 32 columns; was the file cut short?",
            ]
        );
        let unbroken = parse(SAMPLE.replace('\n', "\r").as_bytes()).unwrap_err();
        assert!(unbroken.cause.contains("LF or CRLF"));
        for other in ["SQLite format 3\0", "# Notes\n", "name,level\n"] {
            assert!(
                parse(other.as_bytes())
                    .unwrap_err()
                    .to_string()
                    .starts_with("irpg.db, line 1: this is no IdleRPG")
            );
        }
    }

    #[test]
    fn names_and_classes_are_cleaned_and_odd_hashes_open_nothing() {
        let text = SAMPLE
            .replace(
                "Aldra\tZqwBLpGbuRtUQ",
                "\x0304al@discord.\t$6$rounds=999999999$a$b",
            )
            .replace("Tea ", "\x02Tea\x01 ");
        let aldra = parse(text.as_bytes()).unwrap().veterans.remove(1);
        assert_eq!(
            (&*aldra.name, aldra.hash, aldra.title.unwrap()),
            ("al_discord", None, "the Tea Paladin".into())
        );
    }

    proptest! {
        #[test]
        fn any_bytes_after_a_header_give_players_or_problems(rest in prop::collection::vec(prop::sample::select(&b"\t\t\t\n1a!@$\xe9\xc3 "[..]), 0..400)) {
            let file = parse(&[b"# username\tpass\tadmin\tlevel\tclass\tnext\tnick\tuserhost\nx\n", &rest[..]].concat()).unwrap();
            let lines = rest.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty()).count();
            prop_assert_eq!(file.veterans.len() + file.bad_lines.count(), 1 + lines);
        }
    }
}
