//! The ways in which a request can fail, as a page or as JSON.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use super::layout;
use super::view::View;
use crate::store::Fault;
use crate::text::{Msg, msg};

#[derive(Clone, Copy, Debug)]
pub enum Failure {
    BadRequest(fn() -> Msg),
    NotFound(fn() -> Msg),
    CrossSite,
    TooLarge,
    WrongMethod,
    Storage,
    Busy,
}

impl Failure {
    pub const NO_PAGE: Self = Self::NotFound(|| msg!(failure.no_page));
    pub const MALFORMED_PATH: Self = Self::BadRequest(|| msg!(failure.garbled));

    pub const SWITCHED_OFF: Self = Self::NotFound(|| msg!(failure.switched_off));

    fn parts(self) -> (StatusCode, Msg) {
        match self {
            Self::BadRequest(why) => (StatusCode::BAD_REQUEST, why()),
            Self::NotFound(why) => (StatusCode::NOT_FOUND, why()),
            Self::CrossSite => (StatusCode::FORBIDDEN, msg!(failure.cross_site)),
            Self::TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, msg!(failure.too_large)),
            Self::WrongMethod => (StatusCode::METHOD_NOT_ALLOWED, msg!(failure.wrong_method)),
            Self::Busy => (StatusCode::SERVICE_UNAVAILABLE, msg!(failure.busy)),
            Self::Storage => (StatusCode::SERVICE_UNAVAILABLE, msg!(failure.storage)),
        }
    }

    pub fn as_json(self, view: &View) -> Response {
        self.with_body(Json(
            serde_json::json!({ "error": view.say(self.parts().1) }),
        ))
    }

    pub fn as_page(self, view: &View) -> Response {
        let (status, why) = self.parts();
        self.with_body(layout::failure(view, status, &view.say(why)))
    }

    fn with_body(self, body: impl IntoResponse) -> Response {
        (self.parts().0, body).into_response()
    }
}

/// The body is added later by `routes::guard`, which knows whether the request wants HTML or JSON.
impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        self.with_body(axum::Extension(self))
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        tracing::warn!("the site could not read the database: {fault}");
        Self::Storage
    }
}
