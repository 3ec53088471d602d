//! What may keep a right program from working on this machine. Each is a reason for review, never a fault.

use check_util::sanitize;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    Library,
    File,
    /// A program, or a part of the system, that its author's machine has.
    System,
    Window,
    Browser,
    Notebook,
    /// A screen to draw on, or keys that are read without Enter.
    Screen,
    /// A terminal, which a program does not get on Windows.
    Terminal,
    Permission,
    Room,
    OtherVersion,
}

/// Text that shows an obstacle when a program or a compiler prints it, in whatever language.
pub const SIGNS: [(&str, Obstacle); 12] = [
    ("No space left on device", Obstacle::Room),
    ("no space left on device", Obstacle::Room),
    ("Disk quota exceeded", Obstacle::Room),
    ("Resource temporarily unavailable", Obstacle::Room),
    ("Permission denied", Obstacle::Permission),
    ("Operation not permitted", Obstacle::Permission),
    ("error while loading shared libraries: ", Obstacle::Library),
    ("/env: ", Obstacle::System),
    ("sh: 1: ", Obstacle::System),
    (": command not found", Obstacle::System),
    ("as an internal or external command", Obstacle::System),
    ("invalid time interval", Obstacle::System),
];

impl Obstacle {
    /// The cause and the cure, in a sentence that quotes `evidence`.
    pub fn reason(self, evidence: &str) -> String {
        let by_hand = "so try it by hand";
        let (cause, cure) = match self {
            Self::Library => (
                "needs a library or a file that is missing here",
                "so install it or ask for it, and check again",
            ),
            Self::File => (
                "looks for a file or a program that is not there",
                "so check its whole folder, or ask for the file",
            ),
            Self::System => (
                "seems to need another system, such as Windows",
                "so try it by hand on that system",
            ),
            Self::Window => ("opens a window", by_hand),
            Self::Browser => ("is written for a web browser", "so try it in one"),
            Self::Notebook => ("seems to be written for Jupyter", "so try it there"),
            Self::Screen => ("draws on the screen or reads single keys", by_hand),
            Self::Terminal => (
                "needs a real console",
                "so try it by hand, or check it in WSL",
            ),
            Self::Permission => (
                "may need something that it is denied here",
                "so read it, and if it is safe, check it with --contain=no",
            ),
            Self::Room => (
                "may have found this machine's disk or memory full",
                "so make room, and check again",
            ),
            Self::OtherVersion => (
                "may need another version of its language",
                "so check it with the one that its author has",
            ),
        };
        let evidence = sanitize::clip(evidence.trim(), 150);
        format!("the program {cause} ({evidence}), {cure}")
    }

    /// The reason that the first of `signs` in `printed` gives, with the line that holds it.
    pub fn shown_in<'a>(
        printed: &str,
        signs: impl IntoIterator<Item = &'a (&'static str, Self)>,
    ) -> Option<String> {
        let (sign, obstacle) = signs.into_iter().find(|(sign, _)| printed.contains(sign))?;
        // An error that suggests another spelling is about a typo.
        let shows_it = |line: &&str| line.contains(sign) && !line.contains("Did you mean");
        let line = printed.lines().rfind(shows_it)?;
        Some(obstacle.reason(line))
    }
}

/// The reason to give if the disk that programs are built and run on is all but full.
pub fn full_disk() -> Option<String> {
    const NEEDED: u64 = 4 << 20;
    let folder = std::env::temp_dir();
    let is_full = check_run::os::free_space(&folder)? < NEEDED;
    is_full.then(|| Obstacle::Room.reason(&format!("{} has no space left", folder.display())))
}
