//! The default pacing against a model of ircu, and against a server that reads at once.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use proptest::prelude::*;

use super::{Rig, SECOND, one_senders, row, sentence};

/// A model of ircu, which reads a line only while the client's penalty is under ten seconds.
struct Ircu {
    unread: VecDeque<String>,
    paid_at: Instant,
}

impl Ircu {
    fn read(&mut self, now: Instant) -> Option<String> {
        if self.paid_at >= now + 10 * SECOND {
            return None;
        }
        let line = self.unread.pop_front()?;
        self.paid_at = self.paid_at.max(now) + SECOND * (2 + line.len() as u32 / 120);
        Some(line)
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn ircu_never_has_too_much_unread_and_reads_everything(
        bursts in prop::collection::vec((0..300_u32, 1..12_usize, 1..900_usize), 1..8),
        answers_pings: bool,
    ) {
        let mut rig = Rig::new(5, SECOND);
        rig.outbox.prefix_length = 30;
        let mut ircu = Ircu { unread: VecDeque::new(), paid_at: rig.now };
        let mut letters_read = 0;
        for tick in 0..4000 {
            rig.now = rig.start + Duration::from_millis(500) * tick;
            for &(_, count, length) in bursts.iter().filter(|burst| burst.0 == tick) {
                rig.say(vec![row(&"x".repeat(length)); count]);
            }
            ircu.unread.extend(std::iter::from_fn(|| rig.outbox.next_line(rig.now)));
            prop_assert!(ircu.unread.iter().map(|line| line.len() + 2).sum::<usize>() <= 1024 - 30);
            while let Some(line) = ircu.read(rig.now) {
                letters_read += line.matches('x').count();
                if let Some(token) = line.strip_prefix("PING ").filter(|_| answers_pings) {
                    rig.outbox.acknowledge(token, rig.now);
                }
            }
        }
        prop_assert_eq!(letters_read, bursts.iter().map(|(_, count, length)| count * length).sum::<usize>());
    }
}

/// The second at which each line is sent, and whether it is a PING. PINGs are answered at once.
fn timeline(rig: &mut Rig) -> Vec<(u64, bool)> {
    let mut sent = Vec::new();
    while let Some(at) = rig.outbox.ready_at(rig.now) {
        while let Some(line) = rig.outbox.next_line(rig.now) {
            let is_ping = line
                .strip_prefix("PING ")
                .is_some_and(|token| rig.outbox.acknowledge(token, rig.now));
            sent.push(((rig.now - rig.start).as_secs(), is_ping));
        }
        rig.now = rig.outbox.ready_at(rig.now).unwrap_or(at);
    }
    sent
}

#[test]
fn a_server_that_reads_at_once_gets_thirty_answers_in_one_burst_and_soon_no_more_pings() {
    let mut rig = Rig::new(5, SECOND);
    rig.outbox.prefix_length = 30;
    let answer = "p10: attack:1 | defense:1 | crit:1 | level:1 | health:24/24 | juice:25";
    (0..30).for_each(|_| rig.say(one_senders([sentence(answer)])));
    assert_eq!(
        timeline(&mut rig),
        [false, false, true, false, false, true, false].map(|is_ping| (0, is_ping))
    );
    rig.say(vec![row(&"x".repeat(400)); 20]);
    let later = timeline(&mut rig);
    assert_eq!(
        (later.len(), later[0]),
        (20, (3, false)),
        "the two PINGs have been paid for"
    );
}

#[test]
fn after_a_flood_kill_no_server_is_trusted_again_and_the_pace_is_slower() {
    let mut rig = Rig::new(5, SECOND);
    let pace = rig.outbox.slow_down(rig.now);
    assert_eq!((pace.burst, pace.interval), (3, SECOND * 3 / 2));
    rig.outbox.reset(rig.now);
    rig.outbox.is_open = true;
    rig.say(vec![row(&"x".repeat(400)); 20]);
    assert_eq!(
        timeline(&mut rig)
            .iter()
            .filter(|(_, is_ping)| *is_ping)
            .count(),
        9
    );
}
