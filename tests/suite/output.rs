//! What every program does when it cannot print.

use std::io::{self, BufRead, BufReader, Write};

use crate::support::programs::{ALL, FAIR};
use crate::support::run::{Run, feed, lines};

#[test]
fn closed_output_stops_a_program_silently() {
    for program in ALL {
        for program in [program, program.with(&["--help"])] {
            let (reader, mut writer) = io::pipe().unwrap();
            drop(reader);
            // A process that another test is starting may hold the pipe open for a moment.
            while writer.write_all(b"x").is_ok() {}
            let input = lines(program.answers);
            let run = feed(program.piped().stdout(writer), input.as_bytes());
            assert_eq!((run.code, run.stderr.as_str()), (Some(141), ""));
        }
    }
}

#[test]
fn output_may_close_after_the_first_line() {
    let mut child = FAIR.piped().spawn().unwrap();
    let mut prompt = String::new();
    let stdout = child.stdout.take().unwrap();
    BufReader::new(stdout).read_line(&mut prompt).unwrap();
    assert_eq!(prompt, "How many pencils would you like to use:\n");

    let stdin = child.stdin.as_mut().unwrap();
    stdin.write_all(b"1000000\nJohn\n").unwrap();
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!((run.code, run.stderr.as_str()), (Some(141), ""));
}

#[cfg(target_os = "linux")]
#[test]
fn any_other_write_error_is_reported() {
    for program in ALL {
        let full = std::fs::File::options().write(true).open("/dev/full");
        let input = lines(program.answers);
        feed(program.piped().stdout(full.unwrap()), input.as_bytes())
            .assert_failure("Could not write the output");
    }
}
