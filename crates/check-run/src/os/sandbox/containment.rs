//! What this machine can keep from students' programs, and what is to be kept from them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, process};

use anyhow::{Context, Result, ensure};
use check_util::files;
use rustix::process::geteuid;

use super::program::{Sandbox, hand_over};
use super::{landlock, root, seccomp};

/// Set to a number, it caps the version of Landlock in use. 0 turns it off.
const LANDLOCK_VERSION: &str = "PENCIL_CHECK_LANDLOCK";

/// What each version of Landlock added that we rely on, and the Linux that brought it.
const PROTECTIONS: [(i32, &str, &str); 4] = [
    (1, "5.13", "read and write any file that its user can"),
    (
        2,
        "5.19",
        "fail where it moves a file between its own folders",
    ),
    (3, "6.2", "empty any file that its user can write"),
    (6, "6.12", "send signals to its user's other programs"),
];

const WITHOUT_SECCOMP: &str =
    "use the network, and change the permissions of its user's files (needs seccomp on Linux)";

/// Where the system keeps what programs need to run.
const SYSTEM: [&str; 11] = [
    "/proc",
    "/sys",
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/nix/store",
    "/gnu/store",
];

/// How students' code is to be contained, the same for all of them.
#[derive(Debug, Clone)]
pub struct Containment {
    /// The user asked for it, so a command, which cannot be contained, is refused.
    pub is_required: bool,
    /// The crates that a Rust project names may be fetched for it.
    pub allows_own_crates: bool,
    landlock: i32,
    has_seccomp: bool,
    user: Option<(u32, u32)>,
    secrets: Vec<PathBuf>,
    /// What may be read of the system's folders.
    system: Vec<PathBuf>,
}

impl Containment {
    /// `secrets` stay unreadable even where they lie inside a system folder, as do the
    /// home, working and temporary folders. Other systems than Linux give none.
    pub fn new(user: Option<&str>, secrets: &[&Path]) -> Result<Option<Self>> {
        let (kernel, has_seccomp) = (landlock::version(), seccomp::is_available());
        let cap: u8 = match std::env::var(LANDLOCK_VERSION) {
            Ok(text) => text
                .parse()
                .with_context(|| format!("{LANDLOCK_VERSION} must be a number, such as 0"))?,
            Err(_) => u8::MAX,
        };
        let system = real_paths(SYSTEM);
        let mut usual = vec![std::env::temp_dir()];
        usual.extend(std::env::home_dir());
        usual.extend(std::env::current_dir());
        // If we were started in `/etc`, hiding it would break every toolchain.
        usual.retain(|path| !system.contains(path));
        let secrets = secrets.iter().map(PathBuf::from).chain(usual);
        // The folder of results may be yet to be made.
        let secrets = Vec::from_iter(secrets.map(|path| path.canonicalize().unwrap_or(path)));
        Ok(Some(Self {
            is_required: false,
            allows_own_crates: false,
            has_seccomp,
            landlock: i32::from(cap).min(kernel),
            user: user.map(ids_of).transpose()?,
            system: allowed(system, &secrets),
            secrets,
        }))
    }

    /// Whether a file is one of the secrets, and so must not be copied for a program.
    pub fn hides(&self, file: &Path) -> bool {
        file.canonicalize()
            .is_ok_and(|file| self.secrets.contains(&file))
    }

    /// Starts the slow test of whether root may mount, in the background. A sandbox needs the answer.
    pub fn start_probing(&self) {
        if geteuid().is_root() {
            static ONCE: std::sync::Once = std::sync::Once::new();
            ONCE.call_once(|| drop(std::thread::spawn(root::can_mount)));
        }
    }

    /// Whether anything at all keeps a program from our files.
    pub fn guards_files(&self) -> bool {
        self.landlock > 0 || self.user.is_some()
    }

    /// A warning that names what this system cannot stop, if there is anything.
    pub fn gaps(&self) -> Option<String> {
        let mut lines = String::new();
        for (version, linux, gap) in PROTECTIONS {
            // Without Landlock nothing refuses a move, and "write" covers "empty".
            if version > self.landlock && (self.landlock > 0 || !matches!(version, 2 | 3)) {
                lines += &format!("\n  - {gap} (needs Landlock on Linux {linux})");
            }
        }
        if !self.has_seccomp {
            lines += &format!("\n  - {WITHOUT_SECCOMP}");
        }
        (!lines.is_empty()).then(|| format!("On this system a student's program can still:{lines}"))
    }

    /// A sandbox whose programs own `home` and may read `toolchain`.
    pub fn sandbox(&self, home: &Path, toolchain: &[PathBuf]) -> Result<Sandbox> {
        let mut path = toolchain.to_vec();
        path.retain(|folder| folder.ends_with("bin"));
        path.extend(["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from));
        let mut sandbox = Sandbox {
            home: home.to_owned(),
            system: self.system.clone(),
            granted: allowed(real_paths(toolchain), &self.secrets),
            links: BTreeMap::new(),
            closed: Vec::new(),
            path,
            landlock: self.landlock,
            has_seccomp: self.has_seccomp,
            user: self.user,
        };
        if geteuid().is_root() {
            self.drop_root(&mut sandbox, toolchain);
        }
        hand_over(home, sandbox.user)?;
        Ok(sandbox)
    }

    /// Keeps from the sandbox's programs what only root may read.
    fn drop_root(&self, sandbox: &mut Sandbox, toolchain: &[PathBuf]) {
        static PRIVATE: std::sync::LazyLock<Vec<PathBuf>> = std::sync::LazyLock::new(|| {
            let is_on_disk = |folder: &&str| !["/proc", "/sys"].contains(folder);
            root::private_files(SYSTEM.into_iter().filter(is_on_disk))
        });
        let links = root::links_to(toolchain);
        let needed = sandbox.granted.iter().chain(links.keys());
        let closed = root::closed_above(needed.chain([&sandbox.home]));
        let is_in_reach = closed.is_empty() || root::can_mount();
        if self.user.is_some()
            || (is_in_reach && root::can_use_nobody(&sandbox.granted, &sandbox.home))
        {
            sandbox.user = self.user.or(Some(root::NOBODY));
            if is_in_reach {
                (sandbox.closed, sandbox.links) = (closed, links);
            }
        } else if self.landlock > 0 {
            // Thousands of the files in `/sys` are root's alone, and no program needs the others.
            let folders = SYSTEM.into_iter().filter(|it| *it != "/sys");
            sandbox.system = allowed(real_paths(folders), &[&self.secrets[..], &PRIVATE].concat());
        }
    }
}

/// Those that exist, each once and without any link in it.
fn real_paths(paths: impl IntoIterator<Item: AsRef<Path> + Ord>) -> BTreeSet<PathBuf> {
    let paths = BTreeSet::from_iter(paths).into_iter();
    let existing = paths.filter(|it| it.as_ref().exists());
    existing.flat_map(fs::canonicalize).collect()
}

/// All that `paths` hold besides `secrets`.
fn allowed(paths: BTreeSet<PathBuf>, secrets: &[PathBuf]) -> Vec<PathBuf> {
    let (mut waiting, mut allowed) = (Vec::from_iter(paths), Vec::new());
    while let Some(path) = waiting.pop() {
        // A sandbox travels as JSON, which has no room for a name that is not UTF-8.
        if secrets.contains(&path) || path.to_str().is_none() {
            continue;
        }
        if secrets.iter().any(|secret| secret.starts_with(&path)) {
            // Landlock has no exceptions, so this folder is allowed entry by entry.
            let entries = files::entries(path).map(|it| it.path());
            waiting.extend(entries.filter(|it| !it.is_symlink()));
        } else {
            allowed.push(path);
        }
    }
    allowed
}

/// Asks `id`, since a static build cannot use the system's user database itself.
fn ids_of(user: &str) -> Result<(u32, u32)> {
    let only_root = "only root can run a program as another user";
    ensure!(geteuid().is_root(), only_root);
    let id = |flag| -> Result<u32> {
        let mut command = process::Command::new("id");
        let output = command.args([flag, "--", user]).output()?;
        let id = String::from_utf8_lossy(&output.stdout).trim().parse().ok();
        id.with_context(|| format!("there is no user called {user}"))
    };
    let ids = (id("-u")?, id("-g")?);
    ensure!(ids.0 != 0, "{user} is not an unprivileged user");
    Ok(ids)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_inside_a_readable_folder_is_left_out() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path().canonicalize().unwrap();
        for folder in ["lib", "src/class", "src/other"] {
            fs::create_dir_all(root.join(folder)).unwrap();
        }
        std::os::unix::fs::symlink("src", root.join("link")).unwrap();
        let mut readable = allowed([root.clone()].into(), &[root.join("src/class")]);
        readable.sort();
        assert_eq!(readable, [root.join("lib"), root.join("src/other")]);
    }

    #[test]
    fn each_gap_of_an_older_kernel_is_named() {
        let gaps = |landlock, has_seccomp| {
            let mut containment = Containment::new(None, &[]).unwrap().unwrap();
            (containment.landlock, containment.has_seccomp) = (landlock, has_seccomp);
            containment.gaps()
        };
        assert_eq!(gaps(6, true), None);
        assert!(gaps(6, false).unwrap().contains("use the network"));
        assert!(gaps(0, true).unwrap().contains("read and write any file"));
        let old = gaps(2, true).unwrap();
        assert!(old.contains("empty any file") && old.contains("signals") && !old.contains("read"));
    }
}
