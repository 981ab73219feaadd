//! The tables of tales.

mod heroes;
mod road;
mod sagas;

pub use heroes::Waiting;
pub use road::{Left, Lying};
pub use sagas::{Saga, SagaId, Standing};
