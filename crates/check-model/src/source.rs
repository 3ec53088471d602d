//! What a checker may ask about a program's source. It never sees the code itself.

/// The defaults are for a program whose source is not known.
pub trait SourceFacts: Sync {
    /// Whether it may write and read numbers otherwise on its author's machine.
    fn uses_locale(&self) -> bool {
        false
    }

    /// Whether it was saved in an older code page.
    fn is_in_a_code_page(&self) -> bool {
        false
    }

    /// Whether it was only a class, which the exercise has made into a program.
    fn is_adapted(&self) -> bool {
        false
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
