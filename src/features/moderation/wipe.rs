//! `!admin wipe`, which takes down a player's own words.

use crate::engine::{Context, Handled, audit};
use crate::text::msg;

pub async fn wipe(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.any_character_argument().await?;
    let count = hero.profile.wipe();
    let name = &hero.person.name;
    if count == 0 {
        return Err(msg!(tidy.no_words, name).into());
    }
    cx.confirm(msg!(tidy.confirm_wipe, name, count))?;
    cx.save(&hero).await?;
    audit("wipe").about(name).log(cx).await?;
    cx.answer(msg!(tidy.wiped, name));
    Ok(())
}
