//! What the site asks of the game's thread. Each call is answered only after its batch has been saved.

use tokio::sync::{mpsc, oneshot};

use super::{Failure, Shown};
use crate::game::PersonId;
use crate::store::TokenHash;
use crate::text::{Arg, Msg};

/// Further calls wait on the site's thread, where they time out with their requests.
const MOST_QUEUED: usize = 16;

pub enum GameRequest {
    /// What `!q` advises. Also returns the answer to the command that was sent at turn `after`.
    Look {
        browser: TokenHash,
        after: Option<i64>,
    },
    /// Runs a command, unless its page is out of date. `turn` counts the browser's commands.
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

pub enum GameReply {
    Done,
    Page {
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
    pub request: GameRequest,
    pub reply: oneshot::Sender<GameReply>,
}

/// The site's end of the queue.
pub struct Caller(mpsc::Sender<Call>);

impl Caller {
    pub fn new() -> (Self, mpsc::Receiver<Call>) {
        let (sender, receiver) = mpsc::channel(MOST_QUEUED);
        (Self(sender), receiver)
    }

    pub(super) async fn ask(&self, request: GameRequest) -> Shown<GameReply> {
        let (reply, answer) = oneshot::channel();
        self.0
            .send(Call { request, reply })
            .await
            .or(Err(Failure::Busy))?;
        match answer.await {
            Ok(GameReply::Failed) => Err(Failure::Storage),
            Ok(told) => Ok(told),
            Err(_) => Err(Failure::Busy),
        }
    }
}
