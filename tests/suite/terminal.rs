//! The programs on a real terminal.

use rexpect::process::wait::WaitStatus;
use rexpect::session::{PtySession, spawn_command};

use crate::support::conversation::answer_in;
use crate::support::programs::{ALL, Program, interactive};

/// Starts a program on a terminal that does not echo what is typed.
fn start(program: Program) -> PtySession {
    // The timeout only keeps a broken program from hanging the tests.
    spawn_command(program.command(), Some(60_000)).unwrap()
}

fn exit_code(session: &PtySession) -> i32 {
    match session.process.wait().unwrap() {
        WaitStatus::Exited(_, code) => code,
        status => panic!("the program did not exit: {status:?}"),
    }
}

#[test]
fn each_prompt_shows_before_its_answer_and_as_in_a_pipe() {
    for program in ALL {
        let mut session = start(program);
        for line in program.talk(program.answers).transcript.lines() {
            if let Some(answer) = answer_in(line) {
                session.send_line(answer).unwrap();
            } else {
                assert_eq!(session.read_line().unwrap(), line);
            }
        }
        assert_eq!(session.exp_eof().unwrap(), "");
        assert_eq!(exit_code(&session), 0);
    }
}

#[test]
fn ctrl_d_ends_a_game_cleanly() {
    for program in interactive() {
        let mut session = start(program);
        for line in program.talk(&[]).reply.lines() {
            assert_eq!(session.read_line().unwrap(), line);
        }
        session.send_control('d').unwrap();
        let rest = session.exp_eof().unwrap();
        assert_eq!(rest, "Error: The input ended before the game did\r\n");
        assert_eq!(exit_code(&session), 1);
    }
}
