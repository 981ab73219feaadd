//! The tables of tales.

mod heroes;
mod road;
mod sagas;

pub use heroes::Waiting;
pub use road::{NewRoadItem, RoadItem};
pub use sagas::{PlacedLandmark, Saga, SagaId};
