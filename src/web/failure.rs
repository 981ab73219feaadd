//! The ways in which a request can fail, as a page or as JSON.

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::layout;
use super::view::View;
use crate::store::Fault;

#[derive(Clone, Copy, Debug)]
pub enum Failure {
    BadRequest(&'static str),
    NotFound(&'static str),
    ReadOnly,
    Storage,
    Busy,
}

impl Failure {
    pub const NO_PAGE: Self = Self::NotFound("There is no such page.");
    pub const MALFORMED_PATH: Self =
        Self::BadRequest("That address is garbled. Check that all of it was copied.");

    fn parts(self) -> (StatusCode, &'static str) {
        match self {
            Self::BadRequest(why) => (StatusCode::BAD_REQUEST, why),
            Self::NotFound(why) => (StatusCode::NOT_FOUND, why),
            Self::ReadOnly => (
                StatusCode::METHOD_NOT_ALLOWED,
                "This site can only be read.",
            ),
            Self::Busy => (
                StatusCode::SERVICE_UNAVAILABLE,
                "The site is busy. Try again in a moment.",
            ),
            Self::Storage => (
                StatusCode::SERVICE_UNAVAILABLE,
                "The database is not answering. Try again in a moment.",
            ),
        }
    }

    pub fn as_json(self) -> Response {
        self.with_body(Json(serde_json::json!({ "error": self.parts().1 })))
    }

    pub fn as_page(self, view: &View) -> Response {
        let (status, why) = self.parts();
        self.with_body(layout::failure(view, status, why))
    }

    fn with_body(self, body: impl IntoResponse) -> Response {
        let mut response = (self.parts().0, body).into_response();
        if matches!(self, Self::ReadOnly) {
            response
                .headers_mut()
                .insert(header::ALLOW, HeaderValue::from_static("GET,HEAD"));
        }
        response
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
