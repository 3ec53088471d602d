//! What the judge knows of the coin game: a `plan` of games, how to `read` a program's result, and
//! the usual `mistakes`.

pub mod mistakes;
pub mod plan;
mod read;

pub use mistakes::Mistake;
pub use plan::{CoinPlan, Observed};
pub use read::CoinReader;
