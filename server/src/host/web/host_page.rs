//! What the host's page asks for. It is answered only with the secret from the banner.

use http_body_util::{BodyExt, Limited};
use hyper::body::Incoming;
use hyper::{Request, Response, StatusCode, header};
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;
use ttt_protocol::wire::Password;

use super::picture::SignIn;
use super::{Site, Visit, answer, refusal};
use crate::hall::{HostOrder, Overview, Receipt, SecretHash};
use crate::host::admission::Newcomers;
use crate::host::inbox::Message;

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
    /// What came of the order, if there was one.
    receipt: Option<Receipt>,
    /// The code that the order made.
    sign_in: Option<SignIn>,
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
        visit: &Visit,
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
        visit.place.admit();
        let (ask, told) = oneshot::channel();
        let _ = self.hub.inbox.send(Message::Host { order, search, answer: ask }).await;
        let json = told.await.ok().and_then(|(receipt, overview)| {
            let (newcomers, held) = (self.hub.door.newcomers(SHOWN), self.hub.door.others_held());
            let code = receipt.as_ref().and_then(|receipt| receipt.code.as_ref());
            let page = self.hub.addresses.page(visit.local).unwrap_or_else(|| "/".to_owned());
            let sign_in = code.map(|code| SignIn::new(&page, code));
            serde_json::to_string(&HostPicture { overview, held, newcomers, receipt, sign_in }).ok()
        });
        match json {
            Some(json) => answer("application/json", json),
            None => refusal(StatusCode::SERVICE_UNAVAILABLE, "the server is stopping"),
        }
    }
}
