//! Whatever a server sends, the session does not panic or spin, and sends only valid lines.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::Rig;
use crate::chat::{ChatEvent, Order, Priority, Reply, Target};
use crate::connection::{Sasl, Settings};

const LINES: &str = "CAP * LS * :sasl batch account-tag
CAP Bot NEW :server-time
CAP * ACK :sasl batch account-tag
CAP * NAK :sasl
AUTHENTICATE +
903 Bot :Done
001 Bot :Hi
005 Bot PREFIX=(ov)@+ NICKLEN=2 BOT=B WHOX CASEMAPPING=rfc7613 :are supported
422 Bot :None
396 Bot cloak :is your host
433 * Bot :In use
474 Bot #quest :Banned
:Bot!b@h JOIN #quest
353 Bot = #quest :@ann!a@h +bob
352 Bot #quest b h irc.test bob HB :0 Bob
354 Bot 42 #quest b h bob H bobby
315 Bot #quest :End
324 Bot #quest +ck key
311 Bot bob b h * :Bob
330 Bot bob bobby :is logged in as
318 Bot bob :End
716 Bot bob :is in +g mode
PING :token
@time=2030-01-01T12:00:01.000Z PONG irc.test :token
BATCH +1 chathistory #quest
@batch=1 BATCH -1
@account=bobby;bot;a=\\s\\: :bob!b@h PRIVMSG #quest :!q stats
:bob!b@h PRIVMSG Bot :\x01PING 1\x01
:irc.test NOTICE #quest :history
@+draft/reply=1;+draft/react=x :bob!b@h TAGMSG #quest
:bob!b@h JOIN #quest bobby :Bob
:bob!b@h PART #quest :Bye
:bob!b@h KICK #quest Bot :Out
:bob!b@h INVITE Bot #quest
:bob!b@h MODE #quest +oc-k bob key
:bob!b@h QUIT :a.b c.d
:bob!b@h NICK :ann
:Bot!b@h NICK :Guest
:bob!b@h ACCOUNT *
:Bot!b@h CHGHOST user host
366 Bot #quest :End
470 Bot #quest #other :Forwarding
707 Bot bob :Too fast, wait 3 seconds
005 Bot -CASEMAPPING UTF8MAPPING=rfc8265 CHANMODES=b,k,l,n :are supported
CAP * LS :sasl=SCRAM-SHA-256 sts=duration=1
AUTHENTICATE cj1hLHM9YWFhYSxpPTQwOTY=
908 Bot PLAIN :are available
904 Bot :Failed
:NickServ!s@s NOTICE Bot :You are now identified
:*status!z@z PRIVMSG Bot :Disconnected from IRC
:bob!b@h QUIT :Registered";

/// A real line, often with a stretch of it replaced; or else noise.
fn line() -> impl Strategy<Value = String> {
    let real = || select(LINES.lines().collect::<Vec<_>>());
    let patch = prop_oneof![
        "[ :@!=;*#+\\\\\r\0\x01é🗡-]{0,3}",
        "\\PC{0,8}",
        Just("é".repeat(400))
    ];
    let mutated =
        (real(), any::<Index>(), 0_usize..12, patch).prop_map(|(line, at, length, patch)| {
            let at = at.index(line.len() + 1);
            format!(
                "{}{patch}{}",
                &line[..at],
                &line[line.len().min(at + length)..]
            )
        });
    prop_oneof![4 => real().prop_map(String::from), 5 => mutated, 1 => ".{0,60}"]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(512))]

    #[test]
    fn no_lines_can_break_a_session(stage in 0..3, steps in prop::collection::vec((line(), 0_u64..20), 1..50)) {
        let sasl = Sasl::Password { account: "bot".into(), password: "secret".to_owned().try_into().unwrap() };
        let mut rig = match stage {
            0 => Rig::new(Settings { sasl: Some(sasl), ..Settings::for_tests() }),
            1 => Rig::registered(Settings { colour: true, ..Settings::for_tests() }, ""),
            _ => Rig::joined("account-tag batch message-tags"),
        };
        for (line, seconds) in steps {
            let mut sent = rig.hear(&line);
            for event in std::mem::take(&mut rig.session.events) {
                if let ChatEvent::Said { who, text, .. } = event {
                    sent.extend(rig.order(Order::Whois(who.nick.clone())));
                    sent.extend(rig.order(Order::Say(Reply::new(Target::Nick(who.nick), text, Priority::Answer))));
                }
            }
            sent.extend(rig.wait(seconds.saturating_sub(12)));
            for line in sent {
                prop_assert!(line.len() <= 510 && !line.contains(['\r', '\n', '\0']), "{line:?}");
            }
        }
    }
}
