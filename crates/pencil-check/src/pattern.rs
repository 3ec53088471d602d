//! Regular expressions written where they are used.

/// A `&'static Regex`, compiled on its first use.
macro_rules! lazy_regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<::regex::Regex> = std::sync::LazyLock::new(|| {
            ::regex::Regex::new($pattern).expect("the pattern is valid")
        });
        &*REGEX
    }};
}

pub(crate) use lazy_regex as regex;
