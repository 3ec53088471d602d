//! The `pencil-check` command.

fn main() -> std::process::ExitCode {
    pencil_check::run()
}
