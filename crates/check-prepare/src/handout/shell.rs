//! The lines of a handout that are typed at a shell, such as `$ python3 tool.py a b`.

use lazy_regex::{regex, regex_captures};

#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    Text(String),
    /// The name of the file that holds it.
    File(String),
}

#[derive(Debug, PartialEq)]
pub enum Command {
    Run {
        program: String,
        /// There are none if the command sends its output elsewhere, or cannot be split.
        arguments: Option<Vec<String>>,
        input: Option<Input>,
    },
    /// A compiler, another tool, or a prompt alone.
    Other,
}

pub fn command(line: &str) -> Option<Command> {
    let prompt = regex!(r"^\s*(?:(?:\(\w+\) )?(?:\[[^\]]*\]|\S+@\S+:[^$]*|\S*[@~/]\S*(?: \S+)? ?)?(?:\$>?(?: +|$)|% +)|(?:PS )?(?:[A-Z]:\\|~)[^>]*> *)").find(line);
    let rest = line[prompt.map_or(0, |it| it.end())..]
        .trim()
        .trim_start_matches(['>', '$', ' ']);
    let rest = regex!(r"\s+(?://|#)\s.*").replace(rest, "");
    let rest = rest.rsplit("&& ").next()?;
    let (input, rest) = regex_captures!(r"^echo (.*?) *\| *(.*)", rest)
        .map_or((None, rest), |it| (shlex::split(it.1), it.2));

    let run = regex_captures!(
        r"^(?:(?:python[\d.]*|py|node) (?:-\S+ )*(\S+\.\w+)|java (?:-cp \S+ |-\S+ )*([\w.]*[A-Z][\w.]*)|\.[/\\](\S+)|(\S+\.exe)|cargo (run)(?: -\S+)*)(?: +(.*))?$",
        rest
    );
    let is_compiler =
        regex!(r"^(?:javac|gcc|g\+\+|cc|clang(?:\+\+)?|rustc) .*[.-]|^make$").is_match(rest);
    let is_tool =
        regex!(r"^(?:$|(?:cat|cd|ls|echo|git|make|mkdir|pip3?|npm|chmod|type|more|head|diff)\b)")
            .is_match(rest);
    let (program, arguments) = match run {
        Some((_, a, b, c, d, e, arguments)) => ([a, b, c, d, e].concat(), arguments),
        None if is_compiler || (is_tool && prompt.is_some()) => return Some(Command::Other),
        // A price is no command.
        None => {
            let (_, program, arguments) = regex_captures!(r"^([a-z][\w.+-]+)(?: +(.*))?$", rest)
                .filter(|_| prompt.is_some())?;
            (program.into(), arguments)
        }
    };
    let from_file = regex_captures!(r"^(.*?) *< *([\w./-]+)$", arguments);
    let arguments = from_file.map_or(arguments, |it| it.1);
    let redirects = regex!(r#""[^"]*"|'[^']*'"#)
        .replace_all(arguments, "")
        .contains(['<', '>', '|']);
    let arguments = shlex::split(arguments).filter(|_| !redirects);
    Some(Command::Run {
        program,
        arguments,
        input: (from_file.map(|it| Input::File(it.2.into())))
            .or(input.map(|it| Input::Text(it.join(" ")))),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_known_under_any_prompt() {
        for line in [
            "$ python3 tool.py a 'b c'",
            "python tool.py a \"b c\"",
            "$> ./tool a 'b c'",
            "me@pc:~/my lab 1$ java -cp . Tool a 'b c'  // a remark",
            "~/lab> java Tool a 'b c'",
            "C:\\lab> tool.exe a \"b c\"",
            "% gcc tool.c && ./a.out a 'b c'",
            "$ tool a 'b c'",
        ] {
            let Some(Command::Run { arguments, .. }) = command(line) else {
                panic!("{line}")
            };
            assert_eq!(arguments.unwrap(), ["a", "b c"], "{line}");
        }
    }

    #[test]
    fn what_a_program_prints_is_no_command() {
        for line in [
            "$ 4.50",
            "$4.50",
            "Total: $ twelve",
            "25%",
            "100$",
            "$$",
            "%",
            "> yes",
            "make change",
            "java is fun",
        ] {
            assert_eq!(command(line), None, "{line}");
        }
    }

    #[test]
    fn tools_and_redirections_start_no_run_of_ours() {
        for line in ["$", "$ cat out.txt", "javac Tool.java"] {
            assert_eq!(command(line), Some(Command::Other), "{line}");
        }
        assert!(matches!(
            command("$ ./tool 'a' | wc"),
            Some(Command::Run {
                arguments: None,
                ..
            })
        ));
    }
}
