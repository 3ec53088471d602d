//! Every block of Rust is a quotation from the source.

use std::fs;

use super::page;

fn unindented(code: &str) -> Vec<&str> {
    code.lines().map(str::trim_start).collect()
}

#[test]
fn every_quotation_stands_in_the_file_last_linked_to() {
    let mut quotations = 0;
    for page in page::all() {
        for block in page.blocks_in("rust") {
            let place = format!("{:?} quotes:\n{}", page.path, block.text);
            let Some(link) = &block.source else {
                panic!("no link to a .rs file comes before {place}");
            };
            let source = fs::read_to_string(page.resolve(link)).expect(&place);
            let quoted = unindented(&block.text);
            let found = unindented(&source)
                .windows(quoted.len())
                .any(|it| it == quoted);
            assert!(found, "{link} lacks what {place}");
            quotations += 1;
        }
    }
    assert_ne!(quotations, 0);
}
