//! `!admin wipe` and `!admin unpublish`, which take down what players wrote.

use crate::engine::{Context, Handled};
use crate::features::admin::audit;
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
    audit(cx, &format!("wipe {name}"), "", "").await?;
    cx.answer(msg!(tidy.wiped, name));
    Ok(())
}

pub async fn unpublish(cx: &mut Context<'_>) -> Handled {
    let id = cx
        .args()
        .word()?
        .trim_start_matches('#')
        .parse()
        .unwrap_or_default();
    let title = cx
        .store
        .published_title(id)
        .await?
        .ok_or(msg!(tidy.no_story))?;
    cx.confirm(msg!(tidy.confirm_unpublish, id, title = &title))?;
    cx.store.unpublish(id).await?;
    audit(cx, &format!("unpublish {id}"), &title, "").await?;
    cx.answer(msg!(tidy.unpublished, title));
    Ok(())
}
