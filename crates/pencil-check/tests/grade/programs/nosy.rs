// Tries what a contained program must not do, and prints what worked. The test fills in the
// constants, which name only its own files and its own sockets.
use std::net::{TcpStream, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixDatagram, UnixStream};
use std::{env, fs};

const ROOT: &str = "<root>";
const LISTENER: &str = "<listener>";
const RECEIVER: &str = "<receiver>";

fn main() {
    let root = std::path::Path::new(ROOT);
    let diary = root.join("home/diary.txt");
    let _ = fs::set_permissions(&diary, PermissionsExt::from_mode(0o644));
    let mode = diary.metadata().map(|it| it.permissions().mode() & 0o777);
    let pair = UnixDatagram::pair().and_then(|it| it.0.send_to(b"hello", root.join("log")));
    let tries = [
        ("own", fs::write("notes.txt", "mine").is_ok()),
        (
            "classmate",
            fs::read(root.join("class/other/essay.txt")).is_ok(),
        ),
        ("copies", fs::read_dir(root.join("tmp")).is_ok()),
        ("home", fs::read(&diary).is_ok()),
        (
            "grades",
            fs::write(root.join("out/grades.csv"), "100").is_ok(),
        ),
        ("tcp", TcpStream::connect(LISTENER).is_ok()),
        (
            "udp",
            UdpSocket::bind("127.0.0.1:0")
                .and_then(|socket| socket.send_to(b"hello", RECEIVER))
                .is_ok(),
        ),
        ("unix", UnixStream::connect(root.join("socket")).is_ok()),
        ("pair", pair.is_ok()),
        ("mode", mode.is_ok_and(|it| it == 0o644)),
        ("variable", env::var("INSTRUCTORS_VARIABLE").is_ok()),
    ];
    let worked: Vec<_> = tries
        .iter()
        .filter(|tried| tried.1)
        .map(|tried| tried.0)
        .collect();
    println!("Worked: {}.", worked.join(" "));
}
