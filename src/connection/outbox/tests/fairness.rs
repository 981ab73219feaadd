//! How priorities and senders share the output under a backlog.

use super::{Rig, SECOND, nick, one_senders, private, row, sentence};
use crate::chat::{Backlog, Casemapping, Fallback, Priority, Reply, Shape, Target};
use crate::connection::outbox::Refusal;

fn news(to: &str, text: &str, has_channel: bool) -> Reply {
    Reply {
        priority: Priority::Announcement,
        shape: Shape::Aside,
        fallback: has_channel.then(|| Fallback::Overflow(Casemapping::Ascii.channel("#quest"))),
        ..private(to, text)
    }
}

fn count(lines: &[String], text: &str) -> usize {
    lines.iter().map(|line| line.matches(text).count()).sum()
}

#[test]
fn every_priority_gets_a_share_of_an_endless_backlog() {
    let mut rig = Rig::new(1, SECOND);
    for priority in [
        Priority::Answer,
        Priority::Announcement,
        Priority::Story,
        Priority::Debug,
    ] {
        rig.say((0..40).map(|_| Reply {
            priority,
            ..row(&format!("{priority:?}"))
        }));
    }
    let lines: Vec<_> = (0..36).filter_map(|_| rig.next()).collect();
    assert_eq!(
        ["Answer", "Announcement", "Story", "Debug"].map(|name| count(&lines, name)),
        [16, 16, 2, 2]
    );
}

#[test]
fn senders_share_by_bytes_and_a_line_of_ones_own_costs_all_of_it() {
    let mut rig = Rig::new(1, SECOND);
    rig.say(one_senders([private("hog", &"long ".repeat(4000))]));
    let chatterer = Backlog::default().ticket(&Backlog::default());
    for _ in 0..9 {
        rig.say(one_senders((0..100).map(|_| sentence(&"short".repeat(9)))));
    }
    let mut lines = Vec::new();
    for _ in 0..22 {
        // This sender never has more than one reply waiting.
        if lines
            .last()
            .is_none_or(|line: &String| line.contains("psst"))
        {
            rig.say([Reply {
                ticket: Some(chatterer.clone()),
                ..private("pest", "psst")
            }]);
        }
        lines.extend(rig.next());
    }
    assert!((2..=3).contains(&count(&lines, "PRIVMSG hog")), "{lines:?}");
    assert!((2..=3).contains(&count(&lines, "psst")), "{lines:?}");
}

#[test]
fn news_that_would_wait_is_joined_in_its_channel_or_else_for_its_reader() {
    let mut rig = Rig::new(2, SECOND);
    rig.say([news("ann", "a", true)]);
    assert_eq!(rig.all(), ["NOTICE ann :a"]);
    rig.say(["a", "b", "c", "d", "e", "f"].map(|text| news(text, text, true)));
    assert_eq!(rig.all(), ["a ◆ b ◆ c ◆ d ◆ e ◆ f"]);
    rig.say(["a", "b", "c", "d", "e", "f"].map(|text| news("ann", text, false)));
    assert_eq!(rig.all(), ["NOTICE ann :a ◆ b ◆ c ◆ d ◆ e ◆ f"]);
}

#[test]
fn a_line_to_one_target_too_many_is_sent_again_a_few_times_to_whoever_its_reader_now_is() {
    let mut rig = Rig::new(5, SECOND);
    let notice = |to, text| Reply {
        shape: Shape::Notice,
        ..private(to, text)
    };
    let refuse = |rig: &mut Rig, to, wait| {
        rig.outbox
            .refuse(&Target::Nick(nick(to)), Refusal::NoTargets(wait), rig.now)
    };
    rig.say([
        notice("ann", "one"),
        notice("ann", "two"),
        notice("bob", "three"),
    ]);
    rig.all();
    assert!(refuse(&mut rig, "ann", Some(40 * SECOND)));
    assert!(!refuse(&mut rig, "cat", None));
    rig.outbox.redirect(&nick("ann"), Some(&nick("anna")));
    assert_eq!(rig.all(), ["NOTICE anna :one", "NOTICE anna :two"]);
    assert_eq!(rig.now, rig.start + 40 * SECOND);
    let tries =
        (0..20).take_while(|_| refuse(&mut rig, "bob", None) && rig.all() == ["NOTICE bob :three"]);
    assert_eq!(tries.count(), 8);
}
