//! An exercise whose name stands for transcripts of its own.

pub trait BuiltIn: Sync {
    fn name(&self) -> &'static str;

    /// The name and the contents of each.
    fn transcripts(&self) -> Vec<(&'static str, &'static [u8])>;

    /// What a `|` in its output stands for.
    fn bar(&self) -> &'static str;

    /// What a report on those transcripts should add.
    fn note(&self) -> Option<String>;

    /// The choice that a program makes by printing `actual` for the last line of `example`.
    fn free_choice(&self, example: &[&str], actual: &str) -> Option<FreeChoice>;
}

/// A difference from a transcript that its exercise allows.
pub struct FreeChoice {
    pub note: String,
    /// The rest of the transcript is about another game.
    pub ends_example: bool,
}
