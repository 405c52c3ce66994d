//! The start of each connection: dial, sign in, give the password, and ask for a place.

use tokio::time::timeout;
use ttt_protocol::wire::club::{Bulletin, Errand};
use ttt_protocol::wire::{Directions, Event, Refusal, Request, SILENCE};

use super::{
    Break, Connection, ConnectionError, Credential, Destination, Entrance, LinkTask, Report, Trust,
};

impl LinkTask {
    /// Connects, and from then on trusts only the key that was met.
    pub(super) async fn dial(&mut self) -> Result<Connection, Break> {
        let access = &mut self.access;
        let connection = match &access.server {
            Destination::Remote(address) => {
                Connection::open_trusting(address, access.trust).await?
            }
            Destination::Embedded(server) => Connection::over(server.connect()).await?,
        };
        match (access.trust, connection.key) {
            (Trust::Only(trusted), key) if key != Some(trusted) => {
                return Err(Break::Untrusted(key));
            }
            (_, Some(key)) => access.trust = Trust::Only(key),
            (_, None) => {}
        }
        Ok(connection)
    }

    /// Asks for the `first` place, or else for the one where the last connection left off, and
    /// passes on the answer.
    pub(super) async fn enter(
        &mut self,
        connection: &mut Connection,
        first: Option<&Entrance>,
    ) -> Result<Directions, Break> {
        let is_player = self.sign_in(connection).await?;
        let wanted = first.map(|it| it.request.clone()).or(self.resumption.entrance());
        let token = wanted.as_ref().and_then(|request| match request {
            Request::Resume(token) => Some(*token),
            _ => request.join().map(|join| join.token),
        });
        if wanted.as_ref().is_some_and(|it| it.clone().for_version(connection.version()).is_none())
        {
            let cause =
                "this server is too old for openings, the exact rule, ratings and tournaments";
            return Err(Break::Final(cause.to_owned()));
        }
        // Version 2 is in the clear only if the player asked for that, and version 1 has no password.
        let preamble = [
            Some(Request::Directions),
            Some(Errand::Greet { is_engine: self.access.is_engine }.into()),
            self.access.is_person.then_some(Request::InPerson),
            self.access.password.clone().map(|password| Request::Password(password, token)),
            is_player.then(|| Errand::Mine.into()),
        ];
        let (version, mut directions) = (connection.version(), Directions::default());
        for request in preamble.into_iter().flatten().filter(|it| it.since() <= version) {
            connection.send(&request).await?;
        }
        if is_player && first.is_some_and(|it| it.yields_to_games) {
            let is_games = |event: &Event| matches!(event.bulletin(), Some(Bulletin::Games { .. }));
            let answer = self.await_answer(connection, &mut directions, is_games).await?;
            if matches!(answer.bulletin(), Some(Bulletin::Games { games, .. }) if games.iter().any(|it| it.standing.is_pressing()))
            {
                self.pass_on(Bulletin::Outside.into()).await?;
                return Ok(directions);
            }
        }
        if let Some(first) = first {
            self.resumption.sent(&first.request);
        }
        connection.send(&wanted.unwrap_or_else(|| self.resumption.heartbeat())).await?;
        let is_place = |event: &Event| match event.bulletin() {
            Some(bulletin) => matches!(bulletin, Bulletin::Past { .. } | Bulletin::Outside),
            None => !matches!(event, Event::Notice(_)),
        };
        let answer = self.await_answer(connection, &mut directions, is_place).await?;
        let (requests, warning) = self.resumption.unfinished(&answer);
        if let Some(warning) = warning {
            self.report(Report::Warning(warning.to_owned())).await;
        }
        for request in requests {
            connection.send(&request).await?;
        }
        Ok(directions)
    }

    /// Says whether the connection is a player's, or will be once it plays.
    async fn sign_in(&mut self, connection: &mut Connection) -> Result<bool, Break> {
        let Some(Credential { code, is_given }) = self.access.credential.clone() else {
            return Ok(false);
        };
        let request = Request::from(Errand::SignIn { code, is_typed: is_given });
        if request.since() > connection.version() {
            let cause = "this server is too old to know players; unset TTT_PLAYER, or give --guest";
            return if is_given { Err(Break::Final(cause.to_owned())) } else { Ok(false) };
        }
        connection.send(&request).await?;
        let is_answer = |event: &Event| matches!(event.bulletin(), Some(Bulletin::Code { .. }));
        match self.await_answer(connection, &mut Directions::default(), is_answer).await {
            Err(Break::Refused(Refusal::CodeReplaced)) if !is_given => {
                self.access.credential = None;
                let warning = "Your sign-in code has been replaced, so you are a guest. Type signin and the new one.";
                self.report(Report::Warning(warning.to_owned())).await;
                Ok(false)
            }
            answer => answer.map(|_| true),
        }
    }

    /// Passes on events up to the first that `is_answer`, and returns that one. A refusal is an error.
    async fn await_answer(
        &mut self,
        connection: &mut Connection,
        directions: &mut Directions,
        is_answer: impl Fn(&Event) -> bool,
    ) -> Result<Event, Break> {
        loop {
            match timeout(SILENCE, connection.receive())
                .await
                .map_err(|_| ConnectionError::NoAnswer)??
            {
                Event::Directions(told) => *directions = *told,
                Event::Admitted => {}
                Event::Refused(refusal) => return Err(refusal.into()),
                event => {
                    self.pass_on(event.clone()).await?;
                    if is_answer(&event) {
                        return Ok(event);
                    }
                }
            }
        }
    }
}
