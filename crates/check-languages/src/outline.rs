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
    pub entry_points: Vec<Option<String>>,
    /// The classes that other files can use, with their packages.
    pub declares: Vec<String>,
    /// The paths at which the scripts that it loads may lie, from its folder or one above.
    pub loads: Vec<PathBuf>,
    /// The modules or packages that it always loads, its own or a library's.
    pub modules: Vec<String>,
    pub reads_input: bool,
    pub features: Vec<Feature>,
    /// What it needs that this machine may lack, each with the name that shows it.
    pub obstacles: Vec<(Obstacle, String)>,
    /// The lines at which a parser of the newest version finds mistakes.
    pub mistakes: Vec<RangeInclusive<usize>>,
}

/// Something in a source file that older versions of its language lack.
#[derive(Clone)]
pub struct Feature {
    /// The first that has it.
    pub version: Version,
    pub name: String,
    pub lines: RangeInclusive<usize>,
}

impl Outline {
    pub fn add_feature(&mut self, version: Version, name: &str, node: Node) {
        self.features.push(Feature {
            version,
            name: name.into(),
            lines: lines(node),
        });
    }
}
