//! Mad Libs: `startgame`, `stories`, `quit`, and the answers.

use std::path::Path;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::chat::{Backlog, Channel, Place, Priority, Reply, Shape, Target, plain};
use crate::commands::World;
use crate::commands::args::Page;
use crate::commands::table::{self, Command};
use crate::commands::turn::{Handled, Turn};
use crate::game::fit;
use crate::game::madlib::{Madlib, Story};
use crate::store::Result;
use crate::text::{Arg, Msg, msg, quoted};

const OFFERED: usize = 5;
/// No story starts while more lines than this are still to be told.
const LINES_WAITING: usize = 20;
const TITLES_A_PAGE: usize = 15;

/// The command that a line addressed to the bot stands for, if a Mad Lib is waiting for one.
pub async fn intercept(turn: &mut Turn<'_>) -> Handled<Option<&'static Command>> {
    let request = turn.request;
    let (Some(text), Place::Channel(channel)) = (&request.call.addressed, &request.place) else {
        return Ok(None);
    };
    let is_quit = text
        .strip_prefix(&turn.settings.prefix)
        .is_some_and(|verb| verb.eq_ignore_ascii_case("quit"));
    if is_quit || !turn.settings.madlibs.enabled {
        return Ok(None);
    }
    Ok(match turn.store.madlib(channel).await? {
        Some(Madlib::Filling { .. }) => Some(&table::STORY_ANSWER),
        Some(Madlib::Choosing(_)) if text.parse::<i64>().is_ok() => Some(&table::STORY_ANSWER),
        _ => None,
    })
}

pub async fn start(turn: &mut Turn<'_>) -> Handled {
    let channel = turn.channel()?;
    let wanted = turn.args.0.to_owned();
    match turn.store.madlib(channel).await? {
        Some(Madlib::Filling { story, .. }) => {
            return Err(msg!(madlibs.under_way, title = story.title, me = me(turn)).into());
        }
        Some(Madlib::Choosing(_)) if wanted.parse::<i64>().is_ok() => return answer(turn).await,
        _ if turn.storytelling.waiting() > LINES_WAITING => {
            return Err(msg!(madlibs.still_telling).into());
        }
        _ if wanted.is_empty() => return offer(turn, channel).await,
        _ => {}
    }
    let library = turn.settings.library.clone();
    let is_path = wanted.contains('/');
    let refusal = if is_path {
        msg!(madlibs.bad_path)
    } else {
        msg!(madlibs.unknown, text = quoted(&wanted))
    };
    let story = turn.offload(move || {
        let shelf = library.shelf();
        if is_path {
            library.open(&shelf, &shelf.at_path(Path::new(&wanted))?)
        } else {
            shelf
                .titled(&wanted)
                .into_iter()
                .find_map(|book| library.open(&shelf, book))
        }
    })?;
    begin(turn, channel, story.ok_or(refusal)?).await
}

async fn offer(turn: &mut Turn<'_>, channel: &Channel) -> Handled {
    let library = turn.settings.library.clone();
    let seed = turn.dice.random();
    let stories: Vec<_> = turn.offload(move || {
        let mut shelf = library.shelf();
        shelf.books.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        shelf
            .books
            .iter()
            .filter_map(|book| library.open(&shelf, book))
            .take(OFFERED)
            .collect()
    })?;
    stories.first().ok_or(msg!(madlibs.none_sound))?;
    let choices = stories
        .iter()
        .zip(1_i64..)
        .map(|(story, number)| msg!(madlibs.choice, number, title = &story.title));
    turn.say(msg!(
        madlibs.offer,
        me = me(turn),
        list = Arg::fields(choices)
    ));
    Ok(save(turn, channel, &Madlib::Choosing(stories)).await?)
}

async fn begin(turn: &mut Turn<'_>, channel: &Channel, story: Story) -> Handled {
    turn.say(msg!(
        madlibs.begins,
        title = &story.title,
        count = story.prompts.len(),
        me = me(turn)
    ));
    proceed(turn, channel, story, Vec::new()).await
}

pub async fn answer(turn: &mut Turn<'_>) -> Handled {
    let channel = turn.channel()?;
    match turn
        .store
        .madlib(channel)
        .await?
        .ok_or(msg!(madlibs.none))?
    {
        Madlib::Choosing(stories) => {
            let number = turn.args.number(1..=stories.len() as i64)?;
            let story = stories
                .into_iter()
                .nth(number as usize - 1)
                .ok_or(msg!(madlibs.none))?;
            begin(turn, channel, story).await
        }
        Madlib::Filling { story, mut answers } => {
            let answer = turn.args.rest();
            fit(answer, turn.settings.madlibs.answer_length)?;
            answers.extend((!answer.is_empty()).then(|| answer.to_owned()));
            proceed(turn, channel, story, answers).await
        }
    }
}

/// Asks for the next word, or tells the story.
async fn proceed(
    turn: &mut Turn<'_>,
    channel: &Channel,
    story: Story,
    answers: Vec<String>,
) -> Handled {
    if let Some(question) = question(&story, &answers) {
        turn.say(question);
        return Ok(save(turn, channel, &Madlib::Filling { story, answers }).await?);
    }
    let lines = story.tell(&answers);
    let now = turn.now;
    turn.store.end_madlib(channel).await?;
    let is_public = turn
        .settings
        .keyed_channels
        .iter()
        .all(|name| turn.roster.casemapping.channel(name) != *channel);
    turn.store
        .keep_story(&story.title, &lines, is_public, now)
        .await?;
    turn.say(msg!(madlibs.finished, title = story.title));
    for line in lines {
        let line = Reply::new(
            Target::Channel(channel.clone()),
            plain(&line),
            Priority::Story,
        );
        let ticket = Some(turn.storytelling.ticket(&Backlog::default()));
        turn.send(Reply {
            shape: Shape::Row,
            ticket,
            ..line
        });
    }
    Ok(())
}

fn question(story: &Story, answers: &[String]) -> Option<Msg> {
    story
        .prompts
        .get(answers.len())
        .map(|prompt| msg!(madlibs.ask, prompt))
}

async fn save(world: &mut World, channel: &Channel, madlib: &Madlib) -> Result<()> {
    world
        .store
        .save_madlib(channel, madlib, world.now + world.settings.madlibs.silence)
        .await
}

fn me(world: &World) -> String {
    world
        .roster
        .me
        .as_ref()
        .map(ToString::to_string)
        .unwrap_or_default()
}

pub async fn quit(turn: &mut Turn<'_>) -> Handled {
    let channel = turn.channel()?;
    turn.store
        .madlib(channel)
        .await?
        .ok_or(msg!(madlibs.none))?;
    turn.store.end_madlib(channel).await?;
    turn.say(msg!(madlibs.quit));
    Ok(())
}

pub async fn stories(turn: &mut Turn<'_>) -> Handled {
    let library = turn.settings.library.clone();
    let titles: Vec<_> = turn.offload(move || {
        let shelf = library.shelf();
        shelf
            .books
            .iter()
            .filter_map(|book| Some(library.open(&shelf, book)?.title))
            .collect()
    })?;
    let page = Page::of(turn.args.next(), titles.len(), TITLES_A_PAGE)?;
    let list = msg!(madlibs.stories, list = Arg::fields(page.take(&titles)));
    turn.say(Arg::sentences([list].into_iter().chain(page.note())));
    Ok(())
}

impl World {
    /// The bot's absence is not the players' silence, so on its return a story gets its time anew.
    pub async fn resume_madlib(&mut self, channel: &Channel) -> Result<()> {
        let Some(madlib) = self
            .store
            .madlib(channel)
            .await?
            .filter(|_| self.settings.madlibs.enabled)
        else {
            return Ok(());
        };
        if let Madlib::Filling { story, answers } = &madlib {
            let reminder = [msg!(madlibs.resumed, title = &story.title)]
                .into_iter()
                .chain(question(story, answers));
            self.tell(
                Target::Channel(channel.clone()),
                Arg::sentences(reminder),
                Priority::Announcement,
            );
        }
        save(self, channel, &madlib).await
    }

    pub(in crate::commands) async fn end_silent_madlibs(&mut self) -> Result<()> {
        for name in self.store.madlibs_due(self.now).await? {
            let channel = self.roster.casemapping.channel(&name);
            self.store.end_madlib(&channel).await?;
            if let Some(channel) = self
                .roster
                .joined(&channel)
                .filter(|_| self.settings.madlibs.enabled)
            {
                self.tell(
                    Target::Channel(channel),
                    msg!(madlibs.timed_out),
                    Priority::Announcement,
                );
            }
        }
        Ok(())
    }
}
