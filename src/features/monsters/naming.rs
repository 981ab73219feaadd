//! Matches an argument to a monster, allowing articles, plurals and the start of a name.

use super::prospects::nearby;
use crate::engine::{Context, Handled, Stop};
use crate::game::Character;
use crate::store::Reads;
use crate::text::{Arg, msg, quoted};

/// The monster that the arguments mean. `None` leaves them to be read as a player's whole nick.
pub async fn monster_argument(cx: &mut Context<'_, impl Reads>) -> Handled<Option<Character>> {
    let grammar = &cx.rules.grammar;
    let mut args = *cx.args();
    let mut name = args.name()?;
    let has_article = !args.is_empty() && grammar.is_among(name, &grammar.articles);
    if has_article {
        name = args.name()?;
    }
    if !args.is_empty() {
        return Err(Stop::Usage);
    }
    let handle = cx.roster.handle(&cx.actor().origin, name);
    let is_someone_here =
        cx.roster.get(&handle).is_some() || cx.roster.me(&handle.origin) == Some(&handle.nick);
    let Ok(hero) = cx.hero() else { return Ok(None) };
    if is_someone_here && !has_article {
        return Ok(None);
    }
    let mut monsters = nearby(cx, &hero).await?;
    let typed = grammar.fold(name);
    let is_called =
        |monster: &Character| grammar.is_form_of(&typed, &grammar.fold(&monster.person.nick));
    if monsters.iter().any(is_called) {
        monsters.retain(is_called);
    } else if has_article || cx.find(&handle).await?.is_none() {
        monsters.retain(|monster| {
            typed.len() > 1 && grammar.fold(&monster.person.nick).starts_with(&typed)
        });
    } else {
        return Ok(None);
    }
    match &monsters[..] {
        [] if has_article => Err(msg!(monsters.unknown, text = quoted(name)).into()),
        [] | [_] => Ok(monsters.pop()),
        several => Err(msg!(
            monsters.which,
            list = Arg::list(several.iter().map(|monster| &monster.person.nick))
        )
        .into()),
    }
}
