//! The ways in which a request can fail, as a page or as JSON.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use super::layout;
use crate::store::Fault;

#[derive(Clone, Copy, Debug)]
pub enum Failure {
    BadRequest(&'static str),
    NotFound(&'static str),
    Storage,
    Busy,
}

impl Failure {
    fn parts(self) -> (StatusCode, &'static str) {
        match self {
            Self::BadRequest(why) => (StatusCode::BAD_REQUEST, why),
            Self::NotFound(why) => (StatusCode::NOT_FOUND, why),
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
        let (status, why) = self.parts();
        (status, Json(serde_json::json!({ "error": why }))).into_response()
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let (status, why) = self.parts();
        (status, axum::Extension(self), layout::failure(status, why)).into_response()
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        tracing::warn!("the site could not read the database: {fault}");
        Self::Storage
    }
}
