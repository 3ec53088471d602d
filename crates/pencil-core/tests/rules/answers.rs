//! Random answers for the property tests, the same on every run.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Answers, each with the number that it stands for, if any.
pub fn answers() -> impl Strategy<Value = Vec<(String, Option<u64>)>> {
    let number = prop_oneof![8 => 0..5u64, 1 => 0..50u64, 1 => any::<u64>(), 1 => Just(u64::MAX)];
    let prefix = prop::sample::select(&["", "+", "0"][..]);
    let answer = prop_oneof![
        4 => (prefix, number).prop_map(|(prefix, n)| (format!("{prefix}{n}"), Some(n))),
        1 => "|-[0-9]|[0-9]\\.5|[0-9]{0,30}[^0-9+].{0,3}".prop_map(|text| (text, None)),
    ];
    prop::collection::vec(answer, 0..60)
}
