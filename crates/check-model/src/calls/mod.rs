//! What is said to a harness: a small file in the program's language, which loads the program
//! without its main part, and calls its functions.
//!
//! `message` has the checker's [`Request`] and the harness's [`Message`]. Both hold a `value` or
//! several, and travel as a line of `words`.

mod message;
mod value;
mod words;

pub use message::{Action, Answer, Exception, Message, Request, Signature, folded};
pub use value::{Collection, Value};
