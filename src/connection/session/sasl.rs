//! Logging in while registering. See <https://ircv3.net/specs/extensions/sasl-3.2>.

use base64::prelude::{BASE64_STANDARD, Engine};
use rsasl::prelude::{Mechname, SASLClient, SASLConfig};

use super::state::{Authentication, Exchange, Mechanism, Phase};
use super::{Failure, Session};
use crate::connection::Sasl;

const CHUNK: usize = 400;
const LONGEST_CHALLENGE: usize = 8192;
/// Limits SCRAM's iterations, since hashing blocks the whole bot. Real services ask for far fewer.
const MOST_ITERATIONS: u64 = 1_000_000;

impl Authentication {
    pub fn note_offer(&mut self, list: &str) {
        self.offered = Some(list.to_ascii_uppercase()).filter(|list| !list.is_empty());
    }

    /// The mechanisms that both sides support, best first. Without a list from the server, SCRAM is left out.
    fn shared(&self, sasl: &Sasl) -> Vec<Mechanism> {
        let mut ours = ours(sasl).to_vec();
        match &self.offered {
            Some(list) => {
                ours.retain(|mechanism| list.split(',').any(|name| name == mechanism.to_string()))
            }
            None => ours.retain(|mechanism| *mechanism != Mechanism::Scram),
        }
        ours
    }
}

fn ours(sasl: &Sasl) -> &'static [Mechanism] {
    match sasl {
        Sasl::Password { .. } => &[Mechanism::Scram, Mechanism::Plain],
        Sasl::External { .. } => &[Mechanism::External],
    }
}

impl Exchange {
    fn respond(&mut self, sasl: &Sasl, challenge: &[u8]) -> anyhow::Result<Vec<u8>> {
        self.has_answered = true;
        self.is_complete = self.mechanism != Mechanism::Scram;
        let Sasl::Password { account, password } = sasl else {
            return Ok(Vec::new());
        };
        if self.mechanism == Mechanism::Plain {
            return Ok(format!("{account}\0{account}\0{}", password.expose()).into());
        }
        let mut response = Vec::new();
        if let Some(scram) = &mut self.scram {
            let fields = String::from_utf8_lossy(challenge);
            let mut iterations = fields
                .split(',')
                .filter_map(|field| field.strip_prefix("i=")?.parse::<u64>().ok());
            anyhow::ensure!(
                iterations.all(|count| count <= MOST_ITERATIONS),
                "it asks for too many iterations"
            );
            self.is_complete = scram.step(Some(challenge), &mut response)?.is_finished();
        } else {
            let config =
                SASLConfig::with_credentials(None, account.clone(), password.expose().into())?;
            let name = self.mechanism.to_string();
            let scram =
                SASLClient::new(config).start_suggested(&[Mechname::parse(name.as_bytes())?])?;
            self.scram.insert(scram).step(None, &mut response)?;
        }
        Ok(response)
    }
}

impl Session {
    /// Starts the best untried mechanism. Services may store a password in a form that only a later one can check.
    pub(super) fn authenticate(&mut self, last_reply: u16) {
        let Some(sasl) = &self.settings.sasl else {
            return;
        };
        let state = &mut self.authentication;
        let shared = state.shared(sasl);
        if let Some(&mechanism) = shared
            .iter()
            .find(|mechanism| !state.tried.contains(mechanism))
        {
            state.tried.push(mechanism);
            state.exchange = Some(Exchange {
                mechanism,
                scram: None,
                challenge: String::new(),
                has_answered: false,
                is_complete: false,
            });
            return self.raw("AUTHENTICATE", &[&mechanism.to_string()]);
        }
        let names = |list: &[Mechanism]| {
            list.iter()
                .map(Mechanism::to_string)
                .collect::<Vec<_>>()
                .join(" or ")
        };
        let failure = if shared.is_empty() {
            let offered = state.offered.as_deref().unwrap_or_default();
            Failure::Rejected(format!(
                "the server's SASL has {offered:?}, and these credentials need {}",
                names(ours(sasl))
            ))
        } else if state.was_judged {
            Failure::Rejected(format!(
                "SASL {} authentication failed (reply {last_reply}); check the account and its password or certificate",
                names(&state.tried)
            ))
        } else {
            Failure::Lost(format!(
                "SASL could not begin (reply {last_reply}); services may be away"
            ))
        };
        self.fail(failure);
    }

    pub(super) fn on_authenticate(&mut self, piece: &str) {
        let Some((sasl, exchange)) = self
            .settings
            .sasl
            .as_ref()
            .zip(self.authentication.exchange.as_mut())
        else {
            return;
        };
        if exchange.is_complete || exchange.challenge.len() > LONGEST_CHALLENGE {
            return;
        }
        exchange
            .challenge
            .extend(Some(piece).filter(|&piece| piece != "+"));
        if piece.len() == CHUNK {
            return;
        }
        let challenge = BASE64_STANDARD.decode(std::mem::take(&mut exchange.challenge));
        let response = match challenge
            .map_err(Into::into)
            .and_then(|challenge| exchange.respond(sasl, &challenge))
        {
            Ok(response) => BASE64_STANDARD.encode(response),
            Err(error) => {
                let why = format!(
                    "the server's part of SASL {} is not sound: {error}",
                    exchange.mechanism
                );
                return self.fail(Failure::Lost(why));
            }
        };
        for chunk in response.as_bytes().chunks(CHUNK) {
            self.raw("AUTHENTICATE", &[&String::from_utf8_lossy(chunk)]);
        }
        if response.len() % CHUNK == 0 {
            self.raw("AUTHENTICATE", &["+"]);
        }
    }

    pub(super) fn on_sasl_numeric(&mut self, code: u16, args: &[&str]) {
        let state = &mut self.authentication;
        let Some(exchange) = state
            .exchange
            .as_ref()
            .filter(|_| self.phase == Phase::Registering)
        else {
            return;
        };
        match (code, args) {
            (903, _) if exchange.mechanism == Mechanism::Scram && !exchange.is_complete => {
                self.fail(Failure::Lost(
                    "the server ended SCRAM without proving itself".into(),
                ));
            }
            (903 | 907, _) => {
                state.is_done = true;
                state.exchange = None;
                self.on_logged_in();
                self.raw("CAP", &["END"]);
            }
            (908, [_, list, ..]) => state.note_offer(list),
            (906, _) => self.fail(Failure::Lost(
                "SASL was broken off (reply 906); services may be away".into(),
            )),
            (902 | 904 | 905, _) => {
                // Only the last mechanism's result counts, since services may have gone down during an earlier one.
                state.was_judged = exchange.has_answered || code == 902;
                self.authenticate(code);
            }
            _ => {}
        }
    }
}
