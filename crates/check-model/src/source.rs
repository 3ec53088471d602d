//! What a checker may ask about a program's source. It never sees the code itself.

use crate::calls::Request;

/// The defaults are for a program whose source is not known.
pub trait SourceFacts: Sync {
    /// Whether it may write and read numbers otherwise on its author's machine.
    fn uses_locale(&self) -> bool {
        false
    }

    /// Whether it names a source of random numbers.
    fn uses_chance(&self) -> bool {
        false
    }

    /// Whether it was saved in an older code page.
    fn is_in_a_code_page(&self) -> bool {
        false
    }

    /// If it is only a class, the calls that the exercise has chosen to run it by.
    fn calls_that_run_it(&self) -> &[Request] {
        &[]
    }

    /// Why calls of these functions may go wrong though they are right: they need something that the
    /// main program sets, and the harness leaves out.
    fn left_out(&self, _called: &[&str]) -> Option<String> {
        None
    }

    /// The names of its functions that read input, by themselves or through others.
    fn functions_that_read(&self) -> Vec<String> {
        Vec::new()
    }

    /// The first place that has this trap, as in "line 12 of Main.java".
    fn find(&self, _trap: Trap) -> Option<String> {
        None
    }
}

impl SourceFacts for () {}

/// A classic mistake that can be seen in the source. It need not be the cause of any fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trap {
    /// Java's `==` on strings.
    StringEquality,
    /// Java's `nextInt` or `next`, whose rest of the line is left for a `nextLine`.
    LeftoverLine,
    /// Closing Java's `Scanner`, and with it the input.
    ClosedInput,
    /// A function calls itself, and does not return what that gives.
    DroppedResult,
    /// Rust's `read_line` with no `trim`.
    UntrimmedLine,
}
