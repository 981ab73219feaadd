//! One row per command. Help, the command reference and the site's guide are all made from these.

use super::{Command, Spot, Topic, Who};
use crate::commands::Root;
use crate::commands::verbs::brawl::{arbitration, board, entry, moves};
use crate::commands::verbs::cards::{dealer, player};
use crate::commands::verbs::{
    account, admin, admin_set, advice, debug, fight, help, monster, password, quest, sheet, train,
    words,
};
use crate::commands::verbs::{madlibs, relics};
use crate::game::Phrase;
use crate::text::msg;

/// Under each `root, help topic, game`: name [aliases] usage, where, who, line of `[help]` => handler.
macro_rules! rows {
    ($(
        $root:ident, $topic:ident, $game:ident {$(
            $name:literal [$($alias:literal)*] $usage:literal, $spot:ident, $who:ident, $help:ident
                => $handler:path $(| $extra:path)?;
        )*}
    )*) => {
        &[$($(Command {
            root: Root::$root,
            name: $name,
            aliases: &[$($alias),*],
            usage: $usage,
            help: || msg!(help.$help),
            topic: Topic::$topic,
            game: Topic::$game,
            spot: Spot::$spot,
            who: Who::$who,
            run: |turn| Box::pin($handler(turn $(, $extra)?)),
        },)*)*]
    };
}

/// Stands in for whatever is addressed to the bot while a Mad Lib waits for a word.
pub static STORY_ANSWER: Command = Command {
    root: Root::Game,
    name: "answer",
    aliases: &[],
    usage: "[TEXT...]",
    help: || msg!(topics.madlibs),
    topic: Topic::Hidden,
    game: Topic::Madlibs,
    spot: Spot::Channel,
    who: Who::Present,
    run: |turn| Box::pin(madlibs::answer(turn)),
};

pub static ROWS: &[Command] = rows! {
    Game, Basics, Basics {
        ""          []  "",         Anywhere, Player, advice   => advice::advise;
        "stats"     []  "[NICK]",   Anywhere, Anyone, stats    => sheet::stats;
        "train"     []  "[STAT...]", Anywhere, Player, train   => train::train;
        "attack"    []  "[NICK]",   Channel,  Player, attack   => fight::attack;
        "heal"      []  "[N]",      Anywhere, Player, heal     => fight::heal;
        "rez"       []  "",         Anywhere, Player, rez      => fight::rez;
        "top"       []  "",         Anywhere, Anyone, top      => sheet::top;
        "help"      []  "[TOPIC...]", Anywhere, Anyone, help   => help::help;
        "version"   []  "",         Anywhere, Anyone, version  => help::version;
    }
    Game, Quests, Basics {
        "quest"     []  "[HOURS]",  Anywhere, Player, quest    => quest::quest;
        "journal"   []  "",         Anywhere, Player, journal  => quest::journal;
        "monsters"  []  "",         Anywhere, Player, monsters => advice::monsters;
    }
    Game, Words, Basics {
        "setname"   []  "[TEXT...]",      Anywhere, Player, setname   => words::set_phrase | Phrase::Name;
        "setattack" []  "[TEXT...]",      Anywhere, Player, setattack => words::set_phrase | Phrase::Attack;
        "setdefend" []  "[TEXT...]",      Anywhere, Player, setdefend => words::set_phrase | Phrase::Defend;
        "setcrit"   []  "[TEXT...]",      Anywhere, Player, setcrit   => words::set_phrase | Phrase::Crit;
        "setdie"    []  "[TEXT...]",      Anywhere, Player, setdie    => words::set_phrase | Phrase::Die;
        "setheal"   []  "[TEXT...]",      Anywhere, Player, setheal   => words::set_phrase | Phrase::Heal;
        "setrez"    []  "[TEXT...]",      Anywhere, Player, setrez    => words::set_phrase | Phrase::Rez;
        "setword"   []  "WORD [TEXT...]", Anywhere, Player, setword   => words::set_word;
        "profile"   []  "[NICK]",         Anywhere, Anyone, profile   => sheet::profile;
    }
    Game, Account, Basics {
        "whoami"    []  "",             Anywhere, Present, whoami   => account::whoami;
        "password"  []  "TEXT...",      Secret,   Present, password => password::set;
        "login"     []  "NAME TEXT...", Secret,   Present, login    => password::login;
        "logout"    []  "",             Anywhere, Present, logout   => password::logout;
        "optout"    []  "",             Anywhere, Player,  optout   => account::opt_out;
        "optin"     []  "",             Anywhere, Present, optin    => account::opt_in;
    }
    Game, Brawls, Brawls {
        "clobber"      [] "[NICK]",        Channel,  Player, clobber      => entry::clobber;
        "flee"         [] "",              Channel,  Player, flee         => moves::flee;
        "victory"      [] "",              Channel,  Player, victory      => moves::victory;
        "scoreboard"   [] "[wins|losses|wimpouts|kd|unique|name] [all|YYYY-MM] [PAGE]",
                                           Anywhere, Anyone, scoreboard   => board::scoreboard;
        "brawllist"    [] "[NICK|#ID] [PAGE]", Anywhere, Anyone, brawllist => board::list;
        "champions"    [] "[PAGE]",        Anywhere, Anyone, champions    => board::champions;
        "dispute"      [] "ID REASON...",  Anywhere, Player, dispute      => arbitration::dispute;
        "leavebrawler" [] "[yes]",         Anywhere, Player, leavebrawler => entry::leave;
    }
    Game, Madlibs, Madlibs {
        "startgame" [] "[TITLE...]", Channel,  Present, startgame => madlibs::start;
        "stories"   [] "[PAGE]",     Anywhere, Anyone,  stories   => madlibs::stories;
        "quit"      [] "",           Channel,  Present, quit      => madlibs::quit;
    }
    Game, Cards, Cards {
        "table"      []     "",                 Anywhere, Anyone, table      => player::table;
        "dealer"     ["dl"] "[NICK]",           Channel,  Player, dealer     => dealer::dealer;
        "reset"      ["rs"] "",                 Channel,  Player, reset      => dealer::reset;
        "addplayers" ["addplayer" "ap"] "NICK...", Channel, Player, addplayers => dealer::add;
        "remplayer"  ["rp"] "NICK",             Channel,  Player, remplayer  => dealer::remove;
        "deal"       ["d"]  "[N]",              Channel,  Player, deal       => dealer::deal;
        "dealto"     ["dt"] "NICK [N]",         Channel,  Player, dealto     => dealer::deal_to;
        "play21"     ["21"] "",                 Channel,  Player, play21     => dealer::play21;
        "reveal"     ["rv"] "",                 Channel,  Player, reveal     => player::show_hand;
        "showhand"   ["sh"] "",                 Anywhere, Player, showhand   => player::show_hand;
        "showpicked" ["sp"] "",                 Anywhere, Player, showpicked => player::show_picked;
        "pick"       ["p"]  "CARD...",          Private,  Player, pick       => player::pick;
        "unpick"     ["up"] "CARD...",          Private,  Player, unpick     => player::unpick;
        "giveback"   ["gb"] "",                 Channel,  Player, giveback   => player::give_back;
        "givehandto" ["gh"] "NICK",             Channel,  Player, givehandto => player::give_hand;
        "offer"      ["of"] "NICK N",           Channel,  Player, offer      => player::offer;
        "unoffer"    ["uo"] "",                 Channel,  Player, unoffer    => player::unoffer;
        "takefrom"   ["tf"] "NICK POSITION...", Channel,  Player, takefrom   => player::take;
        "request"    ["rq"] "NICK N",           Channel,  Player, request    => player::request;
        "giveto"     ["gt"] "NICK CARD...",     Private,  Player, giveto     => player::give;
    }
    Game, Relics, Relics {
        "roll"       [] "",              Channel,  Player, roll       => relics::roll;
        "claim"      [] "[NAME...]",     Channel,  Player, claim      => relics::claim;
        "collection" [] "[NICK] [PAGE]", Anywhere, Anyone, collection => relics::collection;
        "relics"     [] "[NAME...]",     Anywhere, Anyone, relics     => relics::relics;
        "collectors" [] "",              Anywhere, Anyone, collectors => relics::collectors;
        "equip"      [] "[NAME...]",     Anywhere, Player, equip      => relics::equip;
    }
    Admin, Admin, Basics {
        "set"       []  "NICK FIELD [VALUE...]", Anywhere, Admin, admin_set      => admin_set::set;
        "delete"    []  "NICK",                  Anywhere, Admin, admin_delete   => admin::delete;
        "rename"    []  "NICK NEW",              Anywhere, Admin, admin_rename   => admin::rename;
        "greeting"  []  "TEXT...",               Anywhere, Admin, admin_greeting => admin::greeting;
        "farewell"  []  "TEXT...",               Anywhere, Admin, admin_farewell => admin::farewell;
        "ignore"    []  "[WHO]",                 Anywhere, Admin, admin_ignore   => admin::ignore;
        "unignore"  []  "WHO",                   Anywhere, Admin, admin_unignore => admin::unignore;
        "reload"    []  "",                      Anywhere, Admin, admin_reload   => admin::reload;
        "log"       []  "",                      Anywhere, Admin, admin_log      => admin::log;
        "die"       []  "",                      Anywhere, Admin, admin_die      => admin::die;
    }
    Admin, Admin, Brawls {
        "disputes"   [] "[PAGE]",             Anywhere, Admin, admin_disputes   => arbitration::disputes;
        "brawl"      [] "ID winner|wimpout|void|uphold [NICK]", Anywhere, Admin, admin_brawl => arbitration::settle;
        "brawlban"   [] "NICK [DURATION...]", Anywhere, Admin, admin_brawlban   => arbitration::ban;
        "brawlunban" [] "NICK",               Anywhere, Admin, admin_brawlunban => arbitration::unban;
    }
    Game, Admin, Basics {
        "debug"     []  "[on|off|status|brawls]", Anywhere, Admin, debug => debug::debug;
    }
    Monster, Hidden, Basics {
        "setstats"  []  "ATTACK DEFENSE CRIT", Anywhere, Monster, monster => monster::set_stats;
        "respawn"   []  "",                    Anywhere, Monster, monster => monster::respawn;
        "heal"      []  "",                    Anywhere, Monster, monster => monster::heal;
        "status"    []  "",                    Anywhere, Monster, monster => monster::status;
    }
};
