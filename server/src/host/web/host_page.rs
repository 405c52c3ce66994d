//! What the host's page asks for. It is answered only with the secret from the banner.

use http_body_util::{BodyExt, Limited};
use hyper::body::Incoming;
use hyper::{Request, Response, StatusCode, header};
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;
use ttt_protocol::wire::Password;

use super::{Site, answer, refusal};
use crate::hall::{HostOrder, Input, Overview, SecretHash};
use crate::host::admission::Newcomers;
use crate::host::inbox::Message;
use crate::host::places::Place;

/// More than the longest line that can be sent to everyone.
const MOST_BYTES: usize = 4096;
/// The most addresses with newcomers in one answer.
const SHOWN: usize = 20;

#[derive(Deserialize)]
struct Asked {
    search: String,
    order: Option<HostOrder>,
}

/// What the hall knows, and what only the door does.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct HostPicture {
    #[serde(flatten)]
    overview: Overview,
    held: u32,
    newcomers: Vec<Newcomers>,
}

impl Site {
    /// Like a room's word, the secret is in the fragment. The page sends it on in a header.
    pub fn host_path(&self) -> String {
        format!("host#{}", self.secret)
    }

    /// Carries out any order, and answers with how things then stand.
    pub(super) async fn serve_host(
        &self,
        request: Request<Incoming>,
        place: &Place,
    ) -> Response<String> {
        let given = request.headers().get(header::AUTHORIZATION);
        let given = given
            .and_then(|it| it.to_str().ok()?.strip_prefix("Bearer ")?.parse::<Password>().ok());
        if !given.is_some_and(|given| SecretHash::is_same_password(&given, &self.secret)) {
            return refusal(
                StatusCode::FORBIDDEN,
                "this needs the link that the server printed when it last started",
            );
        }
        let body = Limited::new(request.into_body(), MOST_BYTES).collect().await;
        let Asked { search, order } =
            match body.and_then(|body| Ok(serde_json::from_slice(&body.to_bytes())?)) {
                Ok(asked) => asked,
                Err(cause) => return refusal(StatusCode::BAD_REQUEST, cause),
            };
        // The host's request now yields to nobody, and outlives a ban of the host's own address.
        place.admit();
        let (ask, overview) = oneshot::channel();
        for message in order
            .map(|order| Message::Input(Input::Host(order)))
            .into_iter()
            .chain([Message::Look(search, ask)])
        {
            let _ = self.hub.inbox.send(message).await;
        }
        let json = overview.await.ok().and_then(|overview| {
            let newcomers = self.hub.door.newcomers(SHOWN);
            let held = self.hub.door.others_held();
            serde_json::to_string(&HostPicture { overview, held, newcomers }).ok()
        });
        match json {
            Some(json) => answer("application/json", json),
            None => refusal(StatusCode::SERVICE_UNAVAILABLE, "the server is stopping"),
        }
    }
}
