//! The awkward parts of a console, handled once for every game.
//!
//! - [`say!`] prints a line, and ends the program quietly if nobody is reading.
//! - [`read_line`] reads an answer, however the line ends and whatever bytes it holds.
//! - [`read_flags`] reads the command line.
//! - [`Result`] lets `main` end with one line on stderr and exit code 1.
//!
//! ```no_run
//! use pencil_console::{Result, read_line, say};
//!
//! fn main() -> Result<()> {
//!     say!("How many?");
//!     let count: u32 = read_line()?.parse()?;
//!     say!("That is {count}.");
//!     Ok(())
//! }
//! ```

mod error;
mod flags;
mod input;
mod output;

pub use error::{Error, Result};
pub use flags::read_flags;
pub use input::{read_line, read_line_or_end};
#[doc(hidden)]
pub use output::print_line;
