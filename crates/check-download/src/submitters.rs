//! Gradescope's `submission_metadata.yml`, which says whose each folder of an export is.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::entry::Entry;

/// The file also holds the autograder's output for every attempt of every student.
const LONGEST: u64 = 256 << 20;

#[derive(Deserialize)]
struct Listing {
    #[serde(rename = ":submitters")]
    submitters: Option<Vec<Submitter>>,
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name")]
    name: Option<String>,
    #[serde(rename = ":sid")]
    id: Option<String>,
}

/// The name and the id for each folder that has a submitter. A group has all of its members'.
pub fn read(index: &Entry) -> Result<BTreeMap<String, (String, String)>> {
    let owners = index.text(LONGEST).and_then(|text| parse(&text));
    owners.with_context(|| format!("could not read the students' names in {}", index.origin))
}

fn parse(text: &str) -> Result<BTreeMap<String, (String, String)>> {
    // The usual limits on size suit a file of settings. Those on depth and aliases stay.
    let most = LONGEST as usize;
    let options = serde_saphyr::options! {
        with_snippet: false,
        non_finite_float_policy: serde_saphyr::NonFiniteFloatPolicy::PassThrough,
        budget: serde_saphyr::budget! {
            max_documents: most,
            max_events: most,
            max_nodes: most,
            max_total_scalar_bytes: most,
        },
    };
    // An export may come as several documents.
    let documents: Vec<BTreeMap<String, Listing>> =
        serde_saphyr::from_multiple_with_options(text, options)?;
    let owner = |(folder, listing): (String, Listing)| {
        let submitters = listing.submitters.filter(|all| !all.is_empty())?;
        let (names, mut ids): (Vec<_>, Vec<_>) = (submitters.into_iter())
            .map(|it| (it.name.unwrap_or(folder.clone()), it.id.unwrap_or_default()))
            .unzip();
        if ids.iter().all(String::is_empty) {
            ids.clear();
        }
        Some((folder, (names.join(" + "), ids.join(" + "))))
    };
    Ok(documents.into_iter().flatten().filter_map(owner).collect())
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn names_and_ids_stay_as_written() {
        let text = r#"---
submission_1:
  :submitters: &1
  - :name: No
    :sid: 007
  :created_at: 2025-03-01 09:00:00.000000000 Z
  :score: .nan
  :history:
  - :submitters: *1
    :at: !ruby/object:ActiveSupport::TimeWithZone
      utc: 2025-03-01 09:00:00 Z
  :results:
    raw: !binary |-
      /w==
    output: |+
      :name: Nobody
      ...

...
submission_2:
  :submitters:
  - :name: "Student \xC7"
    :sid:
  - :name: 'Student: D'
    :sid: '1e3'
submission_3:
  :submitters: []
"#;
        assert_eq!(
            format!("{:?}", parse(text).unwrap()),
            r#"{"submission_1": ("No", "007"), "submission_2": ("Student Ç + Student: D", " + 1e3")}"#
        );
    }

    #[test]
    fn a_large_class_is_read_and_a_bottomless_file_is_not() {
        let listing = |n| {
            let tests = "1,".repeat(1000);
            format!("submission_{n}:\n  :submitters:\n  - :name: A\n  :tests: [{tests}]\n")
        };
        let text: String = (0..300).map(listing).collect();
        assert_eq!(parse(&text).unwrap().len(), 300);
        assert!(parse(&format!("a:\n  b:\n    {}c", "- ".repeat(100_000))).is_err());
    }
}
