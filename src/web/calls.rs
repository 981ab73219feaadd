//! What the site asks of the game's thread. Each call is answered only after its batch has been saved.

use tokio::sync::{mpsc, oneshot};

use super::{Failure, Shown};
use crate::game::PersonId;
use crate::store::TokenHash;
use crate::text::{Arg, Msg};

/// Further calls wait on the site's thread, where they time out with their requests.
const MOST_QUEUED: usize = 16;

pub enum Ask {
    /// What `!q` advises. `after` is the turn whose answer is wanted too.
    Look {
        browser: TokenHash,
        after: Option<i64>,
    },
    /// Runs a command, if `turn` is the browser's.
    Act {
        browser: TokenHash,
        turn: i64,
        words: String,
    },
    UseLink {
        link: TokenHash,
        browser: TokenHash,
    },
    /// Counts a guess at a password, and returns the hash to check it against.
    Guess {
        name: String,
    },
    /// Signs in after a right guess at `checked`. `renewed` is the hash to store.
    UsePassword {
        person: PersonId,
        checked: String,
        renewed: String,
        browser: TokenHash,
    },
    SignOut {
        browser: TokenHash,
    },
    /// Who is present under a nick that holds this text.
    FindNicks {
        text: String,
    },
}

pub enum Told {
    Done,
    Seen {
        person: PersonId,
        turn: i64,
        answer: Vec<Arg>,
        advice: Vec<Arg>,
    },
    /// The form is from an earlier turn, so nothing was done.
    Stale,
    NotSignedIn,
    Refused(Msg),
    Hash(PersonId, String),
    Nicks(Vec<(PersonId, String)>),
    /// The database failed, and nothing has changed.
    Failed,
}

pub struct Call {
    pub ask: Ask,
    pub reply: oneshot::Sender<Told>,
}

/// The site's end of the queue.
pub struct Caller(mpsc::Sender<Call>);

impl Caller {
    pub fn new() -> (Self, mpsc::Receiver<Call>) {
        let (sender, receiver) = mpsc::channel(MOST_QUEUED);
        (Self(sender), receiver)
    }

    /// Do not hold a `PageRequest` while waiting for this, since every other page would wait too.
    pub async fn ask(&self, ask: Ask) -> Shown<Told> {
        let (reply, answer) = oneshot::channel();
        self.0
            .send(Call { ask, reply })
            .await
            .or(Err(Failure::Busy))?;
        match answer.await {
            Ok(Told::Failed) => Err(Failure::Storage),
            Ok(told) => Ok(told),
            Err(_) => Err(Failure::Busy),
        }
    }
}
