//! What one source file is seen to hold, in any language.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use tree_sitter::Node;

use crate::obstacle::Obstacle;
use crate::syntax::lines;
use crate::version::Version;

#[derive(Clone, Default)]
pub struct Outline {
    /// The text with its comments and quoted text blanked out, each byte in its place.
    pub code: String,
    /// The quoted text, any of which may name a file.
    pub strings: Vec<String>,
    /// Its entry points, each with its class where the language has those.
    pub starts: Vec<Option<String>>,
    /// The classes that other files can use, with their packages.
    pub declares: Vec<String>,
    /// The paths at which the scripts that it loads may lie, from its folder or one above.
    pub loads: Vec<PathBuf>,
    /// The modules or packages that it always loads, its own or a library's.
    pub modules: Vec<String>,
    pub reads_input: bool,
    pub needs: Vec<Need>,
    /// The lines at which a parser of the newest version finds mistakes.
    pub mistakes: Vec<RangeInclusive<usize>>,
}

/// Something in a source file that not every machine has.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Need {
    Version {
        version: Version,
        feature: String,
        lines: RangeInclusive<usize>,
    },
    /// With the name that shows it.
    Other(Obstacle, String),
}

/// That `node` is a `feature` of a version.
pub fn need(version: Version, feature: &str, node: Node) -> Need {
    Need::Version {
        version,
        feature: feature.into(),
        lines: lines(node),
    }
}
