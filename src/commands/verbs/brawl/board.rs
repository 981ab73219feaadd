//! `scoreboard`, `brawllist` and `champions`.

use super::{brawl_argument, listed, names};
use crate::commands::args::Page;
use crate::commands::turn::{Handled, Stop, Turn};
use crate::game::brawl::Order;
use crate::store::Period;
use crate::text::{Arg, brawl, msg};

const ROWS: usize = 5;

pub async fn scoreboard(turn: &mut Turn<'_>) -> Handled {
    let mut order = Order::default();
    let mut period = Period::Current;
    let mut page = None;
    for word in turn.args {
        match (Order::named(word), Period::named(word)) {
            (Some(named), _) => order = named,
            (_, Some(named)) => period = named,
            _ if word.bytes().all(|byte| byte.is_ascii_digit()) => page = Some(word),
            _ => return Err(Stop::Usage),
        }
    }
    let now = turn.now;
    let settings = turn.settings;
    let mut board = turn
        .store
        .board(period, now - settings.brawls.inactive_after, now)
        .await?;
    if board.is_empty() {
        return Err(msg!(board.empty).into());
    }
    order.sort(&mut board);
    let page = Page::of(page, board.len(), ROWS)?;
    let rows: Vec<_> = [brawl::headings(&settings.theme)]
        .into_iter()
        .chain(page.take(&board).map(brawl::cells))
        .collect();
    let mut lines = brawl::align(&rows).into_iter();
    turn.row(Arg::sentences(
        lines
            .next()
            .map(Arg::from)
            .into_iter()
            .chain(page.note().map(Arg::from)),
    ));
    lines.for_each(|line| turn.row(settings.listed(&line)));
    Ok(())
}

pub async fn list(turn: &mut Turn<'_>) -> Handled {
    if turn.args.0.starts_with('#') {
        return details(turn).await;
    }
    // No nick starts with a digit.
    let names_nobody = turn.args.is_empty()
        || turn
            .args
            .0
            .starts_with(|first: char| first.is_ascii_digit());
    let id = if names_nobody {
        turn.hero()?.id()
    } else {
        turn.person_argument().await?
    };
    let person = turn.store.person(id).await?;
    if person.opted_out {
        return Err(msg!(general.not_playing, nick = person.name).into());
    }
    let count = turn.store.count_brawls(id).await?;
    if count == 0 {
        return Err(msg!(board.no_brawls, nick = person.name).into());
    }
    let page = Page::of(turn.args.next(), count as usize, ROWS)?;
    for entry in turn
        .store
        .brawls_of(id, page.offset() as i64, ROWS as i64)
        .await?
    {
        let result = brawl::result(&entry.record, id, listed(turn, entry.opponents_name(id)));
        turn.row(msg!(
            board.list_row,
            id = format!("{:3}", entry.id),
            date = brawl::date(entry.record.ended),
            result
        ));
    }
    page.note().into_iter().for_each(|note| turn.row(note));
    Ok(())
}

async fn details(turn: &mut Turn<'_>) -> Handled {
    let entry = brawl_argument(turn).await?;
    let record = &entry.record;
    let names = names(turn, &entry);
    let sides = record.sides.iter().zip(names.clone()).map(|(side, name)| {
        msg!(
            board.side,
            name,
            damage = side.damage,
            turns = side.turns,
            heals = side.heals
        )
    });
    let date = brawl::date(record.ended);
    let verdict = brawl::verdict(record, names);
    turn.say(msg!(
        board.details,
        id = entry.id,
        date,
        verdict,
        duration = record.duration,
        sides = Arg::fields(sides)
    ));
    Ok(())
}

pub async fn champions(turn: &mut Turn<'_>) -> Handled {
    let months = turn.store.champions().await?;
    if months.is_empty() {
        return Err(msg!(board.no_champions).into());
    }
    let page = Page::of(turn.args.next(), months.len(), ROWS)?;
    let listed = page.take(&months).map(|(month, best)| {
        let places = best.iter().map(|(rank, name)| {
            msg!(
                board.champion,
                rank = *rank,
                name = turn.settings.listed(name)
            )
        });
        msg!(
            board.champions_month,
            month = month.to_string(),
            list = Arg::list(places)
        )
    });
    turn.say(msg!(
        board.champions,
        list = Arg::fields(listed.chain(page.note()))
    ));
    Ok(())
}
