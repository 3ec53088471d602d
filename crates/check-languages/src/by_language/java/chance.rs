//! Has our copy of a Java program draw from `Chance.java`.

use lazy_regex::regex;

use crate::project::Source;

/// The text of `source` with each source of chance replaced, if it has any.
pub fn steered(source: &Source) -> Option<String> {
    let draws = regex!(
        r"(\b(?:java\.lang\.)?Math\s*\.\s*random\s*\()|(\bnew\s+(?:java\.util\.)?Random\s*\()|(\b(?:java\.util\.concurrent\.)?ThreadLocalRandom\.current\s*\()|\bCollections\.shuffle\s*\(\s*([\w.]+)"
    );
    let found: Vec<_> = draws.captures_iter(&source.outline.code).collect();
    let mut text = source.text.clone();
    for draw in found.iter().rev() {
        let (kind, part) = (1..)
            .zip(draw.iter().skip(1))
            .find_map(|it| Some((it.0, it.1?)))?;
        let new = match kind {
            1 => "pencilcheck.Chance.fraction(".into(),
            2 | 3 => "new pencilcheck.Chance(".into(),
            _ => format!("pencilcheck.Chance.unsteered({})", part.as_str()),
        };
        text.replace_range(part.range(), &new);
    }
    (!found.is_empty()).then_some(text)
}
