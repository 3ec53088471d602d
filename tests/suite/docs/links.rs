//! Every relative link leads somewhere.

use super::page::{self, Page};

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let mut anchor = heading.to_lowercase().replace(' ', "-");
    anchor.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');
    anchor
}

fn resolves(page: &Page, link: &str) -> bool {
    let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
    let path = match file {
        "" => page.path.clone(),
        _ => page.resolve(file),
    };
    let has_heading = || {
        Page::read(&path)
            .headings
            .iter()
            .any(|it| anchor(it) == wanted)
    };
    path.exists() && (wanted.is_empty() || has_heading())
}

#[test]
fn every_link_resolves() {
    let mut broken = Vec::new();
    for page in page::all() {
        for link in page.links.iter().filter(|link| !link.contains("://")) {
            if !resolves(&page, link) {
                broken.push(format!("{}: {link}", page.path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "broken links:\n{}", broken.join("\n"));
}
