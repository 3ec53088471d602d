//! Every transcript in `fixtures/`, byte for byte.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::support::conversation::answers_in;
use crate::support::programs::ALL;
use crate::support::root;

fn names_in(folder: &Path) -> BTreeSet<String> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .filter(|name| !name.starts_with('.'))
        .collect()
}

#[test]
fn every_fixture_matches_byte_for_byte() {
    for program in ALL {
        let folder = root().join("fixtures").join(program.exercise);
        let names = names_in(&folder);
        assert!(!names.is_empty(), "{} has no fixture", program.exercise);
        for name in names {
            let path = folder.join(name);
            let expected = fs::read_to_string(&path).unwrap();
            let game = program.talk(&answers_in(&expected));
            assert_eq!(game.transcript, expected, "{path:?}");
            if let Some(run) = game.end {
                assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""), "{path:?}");
            }
        }
    }
}

#[test]
fn every_stage_is_known_to_the_tests() {
    let known = ALL.map(|program| program.exercise.to_owned());
    assert_eq!(names_in(&root().join("stages")), known.into());
}

#[test]
fn the_library_carries_every_file() {
    for program in ALL {
        let folder = root().join("fixtures").join(program.exercise);
        let carried = pencil_fixtures::transcripts(program.exercise);
        let names: Vec<_> = carried.iter().map(|(name, _)| *name).collect();
        assert_eq!(names, Vec::from_iter(names_in(&folder)));
        for (name, bytes) in carried {
            assert_eq!(bytes, fs::read(folder.join(name)).unwrap(), "{name}");
        }
    }
    assert_eq!(pencil_fixtures::transcripts("chess"), []);
}

#[test]
fn all_but_the_eight_examples_are_named_as_ours() {
    let mut examples = Vec::new();
    for program in ALL {
        for (name, _) in pencil_fixtures::transcripts(program.exercise) {
            if !name.starts_with("ours-") {
                examples.push(format!("{}/{name}", program.exercise));
            }
        }
    }
    let expected = [
        "simple/example.txt",
        "counted/example.txt",
        "pencil-game/example-1.txt",
        "pencil-game/example-2.txt",
        "fair/example-1.txt",
        "fair/example-2.txt",
        "stable/example-1.txt",
        "stable/example-2.txt",
    ];
    assert_eq!(examples, expected);
}
