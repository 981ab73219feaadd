//! `/stories`: whatever the features have to tell.

use maud::html;

use crate::text::msg;
use crate::web::{Head, PageRequest, Shown, Slot, layout};

pub async fn page(mut request: PageRequest) -> Shown {
    PageRequest::require(request.settings.is_in_menu("/stories"))?;
    let stories = request.panels(Slot::Stories).await?;
    let title = request.say(msg!(site.stories));
    let content = html! { (layout::banner(&title, html! { (request.say(msg!(site.about_stories))) })) (stories) };
    Ok(layout::frame(
        &request,
        Head::new("/stories", &title),
        content,
    ))
}
