//! The error that ends a game.

use std::fmt;

/// A value, or the reason why the game cannot go on.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a game cannot go on. `?` makes one from any other error.
///
/// Returned from `main`, it is always one line. `anyhow` would add a backtrace
/// wherever `RUST_BACKTRACE` is set.
pub struct Error(pub(crate) String);

impl<E: std::error::Error> From<E> for Error {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

// Rust prints the error that `main` returns with `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
