//! The list of processes that `ps` prints.

use std::process::{Command, Stdio};
use std::time::Duration;

use super::listing::Listed;

/// Linux gives the state of a process's first thread, unless it is asked for a row for each.
const ALL: &str = if cfg!(target_os = "linux") {
    "-AL"
} else {
    "-A"
};

pub fn descendants(root: u32) -> Vec<Listed> {
    let columns = ["pid=", "ppid=", "rss=", "time=", "state="].map(|column| ["-o", column]);
    let mut ps = Command::new("/bin/ps");
    ps.arg(ALL).args(columns.concat()).env_clear();
    let output = ps.stdin(Stdio::null()).output();
    let listing = output.map(|output| output.stdout).unwrap_or_default();
    below(root, &String::from_utf8_lossy(&listing))
}

fn below(root: u32, listing: &str) -> Vec<Listed> {
    let mut others: Vec<_> = listing.lines().filter_map(parse).collect();
    others.dedup_by(|(_, thread), (_, process)| {
        let is_same = thread.id == process.id;
        if is_same {
            process.is_running |= thread.is_running;
            process.cpu += thread.cpu;
        }
        is_same
    });
    let mut found: Vec<Listed> = Vec::new();
    let mut parent = Some(root);
    for next in 0.. {
        let Some(id) = parent else { break };
        found.extend(others.extract_if(.., |it| it.0 == id).map(|it| it.1));
        parent = found.get(next).map(|process| process.id);
    }
    found
}

/// A process that has not ended, after the id of its parent.
fn parse(line: &str) -> Option<(u32, Listed)> {
    let [id, parent, kibibytes, time, state] = line.split_whitespace().collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let seconds = time.split(':').try_fold(0.0, |sum, part| {
        Some(sum * 60.0 + part.parse::<f64>().ok()?)
    });
    let process = Listed {
        id: id.parse().ok()?,
        memory: kibibytes.parse::<u64>().ok()? << 10,
        cpu: Duration::try_from_secs_f64(seconds?).ok()?,
        is_running: state.starts_with(['R', 'D', 'U']),
    };
    (!state.starts_with('Z')).then_some((parent.parse().ok()?, process))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_of_macos_and_of_linux_are_read() {
        let listing = "PID PPID RSS TIME S\n   71     1   2048   1:01.50 Ss+ \n\
            9 71 4 00:00:01 S\n9 71 4 01:00:02 R\n10 71 0 0:00.00 Z\n11 5 4 0:00.00 R\n";
        let process = |id, memory, milliseconds, is_running| Listed {
            id,
            memory,
            cpu: Duration::from_millis(milliseconds),
            is_running,
        };
        assert_eq!(
            below(1, listing),
            [
                process(71, 2 << 20, 61_500, false),
                process(9, 4 << 10, 3_603_000, true)
            ]
        );
    }
}
