//! A Mad Lib under way: its questions, its answers, and its end.

use async_trait::async_trait;

use num2words::Num2Words;

use super::rules::{Madlib, Story};
use super::settings::STORY_WORDS;
use super::store::{FinishedStory, MadlibTimer};
use crate::chat::{Priority, Room};
use crate::engine::{Context, Handled, ReadContext, Scene, Timer};
use crate::game::{Event, PersonId, Telling, fit};
use crate::identity::Lifecycle;
use crate::settings::Settings;
use crate::store::{OriginChange, Reads, Result, Store};
use crate::text::Theme;
use crate::text::{Arg, Msg, msg};

/// Replaces an answer that has since been filtered or erased.
const BLANKED: &str = "...";

pub async fn begin(cx: &mut Context<'_>, room: &Room, story: Story) -> Handled {
    cx.say(msg!(
        madlibs.begins,
        title = &story.title,
        count = story.prompts.len(),
        me = bots_nick(cx)
    ));
    proceed(cx, room, story, Vec::new(), Vec::new()).await
}

pub async fn help(cx: &mut ReadContext<'_>) -> Handled {
    let me = bots_nick(cx);
    cx.answer(msg!(madlibs.help, me));
    Ok(())
}

pub async fn answer(cx: &mut Context<'_>) -> Handled {
    cx.share();
    let room = cx.room()?;
    match cx.store.madlib(room).await?.ok_or(msg!(madlibs.none))? {
        Madlib::Choosing(stories) => {
            let number = cx.args().number(1..=stories.len() as i64)?;
            let story = stories
                .into_iter()
                .nth(number as usize - 1)
                .ok_or(msg!(madlibs.none))?;
            begin(cx, room, story).await
        }
        Madlib::Filling {
            story,
            mut answers,
            mut authors,
        } => {
            let answer = cx.args().rest();
            let answer = if answer.starts_with('"')
                && is_verb(answer.trim_matches('"'), "help", cx.settings)
            {
                answer.trim_matches('"')
            } else {
                answer
            };
            fit(answer, cx.settings.madlibs().answer_length)?;
            cx.screen(answer)?;
            if !answer.is_empty() {
                authors.extend(
                    cx.roster
                        .plays(&cx.actor().handle())
                        .map(|id| (answers.len(), id)),
                );
                answers.push(answer.to_owned());
                if let Ok(hero) = cx.hero() {
                    cx.report(Event::once(hero.id(), STORY_WORDS, Telling::Aside));
                }
            }
            proceed(cx, room, story, answers, authors).await
        }
    }
}

/// Asks for the next word, or tells the story.
async fn proceed(
    cx: &mut Context<'_>,
    room: &Room,
    story: Story,
    mut answers: Vec<String>,
    authors: Vec<(usize, PersonId)>,
) -> Handled {
    if let Some(question) = question(&story, &answers) {
        cx.say(question);
        return save(
            &mut cx.scene(),
            room,
            &Madlib::Filling {
                story,
                answers,
                authors,
            },
        )
        .await;
    }
    let filter = &cx.admin_settings.filter;
    for answer in answers.iter_mut().filter(|answer| filter.catches(answer)) {
        *answer = BLANKED.into();
    }
    let lines = story.tell(&answers, &|number, is_ordinal| {
        spell(number, is_ordinal, &cx.settings.theme)
    });
    let channels = cx
        .admin_settings
        .channels(&room.origin, &cx.network().channels);
    let is_keyed = channels.iter().any(|entry| {
        entry.key.is_some() && cx.roster.room(&room.origin.qualify(&entry.name)) == *room
    });
    let told = FinishedStory {
        title: &story.title,
        text: lines.join("\n"),
        authors: authors.iter().map(|(_, id)| *id).collect(),
        is_public: !is_keyed && cx.roster.is_public(room),
    };
    cx.store.end_madlib(&room.key()).await?;
    cx.store.keep_story(&told, filter, cx.now).await?;
    cx.say(msg!(madlibs.finished, title = story.title));
    cx.send_slowly(room, &lines);
    Ok(())
}

pub async fn quit(cx: &mut Context<'_>) -> Handled {
    let room = cx.room()?;
    cx.store.madlib(room).await?.ok_or(msg!(madlibs.none))?;
    cx.store.end_madlib(&room.key()).await?;
    cx.share();
    cx.say(msg!(madlibs.quit));
    Ok(())
}

pub async fn time_out(scene: &mut Scene<'_>, room_key: &str) -> Handled {
    let room = scene.roster.room(room_key);
    // The timer starts again when the bot is back in the room.
    if !scene.roster.is_connected(&room.origin) {
        return Ok(());
    }
    scene.store.end_madlib(room_key).await?;
    scene.tell_room(&room, msg!(madlibs.timed_out), Priority::Announcement);
    Ok(())
}

pub async fn on_lifecycle(scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
    match *change {
        Lifecycle::Entered { ref room, .. } => resume(scene, room).await,
        _ if change.may_strand_games() => end_stranded(scene).await,
        _ => Ok(()),
    }
}

async fn end_stranded(scene: &mut Scene<'_>) -> Handled {
    for key in scene.store.madlib_rooms().await? {
        if !scene.settings.madlibs().enabled || !scene.is_game_room(&scene.roster.room(&key)) {
            scene.store.end_madlib(&key).await?;
        }
    }
    Ok(())
}

/// Gives someone's answers in the stories under way to another author or, with `None`, blanks them.
pub async fn reassign_answers(
    scene: &mut Scene<'_>,
    id: PersonId,
    heir: Option<PersonId>,
) -> Handled {
    for key in scene.store.madlib_rooms().await? {
        let room = scene.roster.room(&key);
        let Some(mut madlib) = scene.store.madlib(&room).await? else {
            continue;
        };
        let Madlib::Filling {
            answers, authors, ..
        } = &mut madlib
        else {
            continue;
        };
        let theirs: Vec<_> = authors
            .extract_if(.., |(_, author)| *author == id)
            .collect();
        for (index, _) in theirs {
            match (heir, answers.get_mut(index)) {
                (Some(heir), _) => authors.push((index, heir)),
                (None, Some(answer)) => *answer = BLANKED.into(),
                (None, None) => {}
            }
        }
        save(scene, &room, &madlib).await?;
    }
    Ok(())
}

/// Restarts a story's timer when the bot returns to the room, so that its absence does not count as silence.
async fn resume(scene: &mut Scene<'_>, room: &Room) -> Handled {
    let Some(madlib) = scene.store.madlib(room).await? else {
        return Ok(());
    };
    if let Madlib::Filling { story, answers, .. } = &madlib {
        let reminder = [msg!(madlibs.resumed, title = &story.title)]
            .into_iter()
            .chain(question(story, answers));
        scene.tell(room, Arg::sentences(reminder), Priority::Announcement);
    }
    save(scene, room, &madlib).await
}

fn question(story: &Story, answers: &[String]) -> Option<Msg> {
    story
        .prompts
        .get(answers.len())
        .map(|prompt| msg!(madlibs.ask, prompt))
}

pub async fn save(scene: &mut Scene<'_>, room: &Room, madlib: &Madlib) -> Handled {
    let due = scene.now + scene.settings.madlibs().silence;
    Ok(scene.store.save_madlib(room, madlib, due).await?)
}

pub fn bots_nick(cx: &Context<'_, impl Reads>) -> String {
    cx.roster
        .me(&cx.actor().origin)
        .map(ToString::to_string)
        .unwrap_or_default()
}

#[async_trait(?Send)]
impl Timer for MadlibTimer {
    async fn fire(&self, scene: &mut Scene<'_>) -> Handled {
        let Self::Silence(room_key) = self;
        time_out(scene, room_key).await
    }
}

/// Moves stories under way to their rooms' new names. If the new room already has one, the moving story ends.
pub async fn follow_move(store: &mut Store, change: &OriginChange) -> Result<()> {
    for key in store.madlib_rooms().await? {
        let Some([old, new]) = store.moved_room(change, &key).await? else {
            continue;
        };
        let madlib = store.madlib(&old).await?;
        let due = store.due(&MadlibTimer::Silence(key.clone())).await?;
        store.end_madlib(&key).await?;
        if let Some(madlib) = madlib
            && store.madlib(&new).await?.is_none()
        {
            store
                .save_madlib(&new, &madlib, due.unwrap_or_default())
                .await?;
        }
    }
    Ok(())
}

/// Whether a word is this verb, by its usual name or the theme's.
pub fn is_verb(word: &str, verb: &str, settings: &Settings) -> bool {
    word.eq_ignore_ascii_case(verb) || settings.theme.usual_verb(word) == Some(verb)
}

/// A number in words, in the few languages that `num2words` has. Any other gets digits.
pub fn spell(number: i64, is_ordinal: bool, theme: &Theme) -> String {
    let in_words = theme.language().code().parse().ok().and_then(|language| {
        let words = Num2Words::new(number).lang(language);
        if is_ordinal { words.ordinal() } else { words }
            .to_words()
            .ok()
    });
    in_words.unwrap_or_else(|| {
        if is_ordinal {
            theme.say(msg!(madlibs.ordinal, number))
        } else {
            theme.say(number)
        }
    })
}
