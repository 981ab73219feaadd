//! `scoreboard`, `brawllist` and `champions`.

use super::lookup::{brawl_argument, listed, names};
use super::rules::Sort;
use super::store::Period;
use super::text;
use crate::engine::{Args, Handled, Page, ReadContext, Stop};
use crate::text::{Arg, msg};

const ROWS: usize = 5;

pub async fn scoreboard(cx: &mut ReadContext<'_>) -> Handled {
    let mut sort = Sort::default();
    let mut period = Period::Current;
    let mut number = None;
    for word in Args(&cx.args_as_keywords()) {
        match (word.parse(), Period::named(word)) {
            (Ok(named), _) => sort = named,
            (_, Some(named)) => period = named,
            _ if word.bytes().all(|byte| byte.is_ascii_digit()) => number = Some(word.to_owned()),
            _ => return Err(Stop::Usage),
        }
    }
    let now = cx.now;
    let active_since = now - cx.settings.brawls().inactive_after;
    let zone = cx.rules.timezone;
    let shown = cx.read_in_background(async move |reader| {
        let current = reader.current_month(now, zone).await?;
        let mut board = reader.board(period, active_since, current).await?;
        if board.is_empty() {
            return Ok(Err(msg!(board.empty)));
        }
        sort.apply(&mut board);
        let page = Page::of(number.as_deref(), board.len(), ROWS);
        Ok(page.map(|page| (page, page.take(&board).cloned().collect::<Vec<_>>())))
    });
    let (page, standings) = shown.await??;
    let mut rows: Vec<_> = standings
        .iter()
        .map(|standing| text::cells(standing, &cx.settings.theme))
        .collect();
    rows.insert(0, text::headings(&cx.settings.theme));
    let mut lines = text::align(&rows).into_iter();
    let heading = lines.next().map(Arg::from);
    cx.row(Arg::sentences(
        heading.into_iter().chain(page.note().map(Arg::from)),
    ));
    for line in lines {
        cx.row(cx.settings.listed(&line));
    }
    Ok(())
}

pub async fn list(cx: &mut ReadContext<'_>) -> Handled {
    let asked = cx.args().0;
    if asked.starts_with('#') {
        return details(cx).await;
    }
    // No nick starts with a digit.
    let names_nobody = asked.is_empty() || asked.starts_with(|first: char| first.is_ascii_digit());
    let id = if names_nobody {
        cx.hero()?.id()
    } else {
        cx.person_argument().await?
    };
    let person = cx.store.person(id).await?;
    if person.is_out() {
        return Err(msg!(general.not_playing, nick = person.name).into());
    }
    let count = cx.store.count_brawls(id).await?;
    if count == 0 {
        return Err(msg!(board.no_brawls, nick = person.name).into());
    }
    let page = Page::of(cx.args().next(), count as usize, ROWS)?;
    for entry in cx
        .store
        .brawls_of(id, page.offset() as i64, ROWS as i64)
        .await?
    {
        let result = text::result(
            &entry.record,
            id,
            listed(cx.settings, entry.opponents_name(id)),
        );
        let date = entry.record.ended;
        cx.row(msg!(
            board.list_row,
            id = format!("{:3}", entry.id),
            date,
            result
        ));
    }
    if let Some(note) = page.note() {
        cx.row(note);
    }
    Ok(())
}

async fn details(cx: &mut ReadContext<'_>) -> Handled {
    let entry = brawl_argument(cx).await?;
    let record = &entry.record;
    let names = names(cx.settings, &entry);
    let sides = record.sides.iter().zip(names.clone()).map(|(side, name)| {
        msg!(
            board.side,
            name,
            damage = side.damage,
            turns = side.turns,
            heals = side.heals
        )
    });
    cx.say(msg!(
        board.details,
        id = entry.id.to_string(),
        date = record.ended,
        verdict = text::verdict(record, names),
        duration = record.duration,
        sides = Arg::fields(sides)
    ));
    Ok(())
}

pub async fn champions(cx: &mut ReadContext<'_>) -> Handled {
    let months = cx.store.champions().await?;
    if months.is_empty() {
        return Err(msg!(board.no_champions).into());
    }
    let page = Page::of(cx.args().next(), months.len(), ROWS)?;
    let listed = page.take(&months).map(|(month, best)| {
        let places = best.iter().map(|(rank, name)| {
            msg!(
                board.champion,
                rank = *rank,
                name = cx.settings.listed(name)
            )
        });
        msg!(
            board.champions_month,
            month = month.to_string(),
            list = Arg::list(places)
        )
    });
    cx.say(msg!(
        board.champions,
        list = Arg::fields(listed.chain(page.note()))
    ));
    Ok(())
}
