//! The harness for tests that run the real program.

pub mod browser;
pub mod client;
pub mod database;
pub mod http;
pub mod limits;
pub mod process;
pub mod scripted;
pub mod servers;
pub mod site;

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}

#[track_caller]
pub fn assert_none_has(lines: &[String], part: &str) {
    assert!(
        !lines.iter().any(|line| line.contains(part)),
        "{part:?} is in {lines:#?}"
    );
}

/// The number that follows a label, as in `number_after(sheet, "juice:")`.
#[track_caller]
pub fn number_after(text: &str, label: &str) -> i64 {
    assert_has(text, label);
    let rest = text.split_once(label).unwrap().1;
    rest.split(|c: char| !c.is_ascii_digit())
        .next()
        .unwrap()
        .parse()
        .expect(text)
}
