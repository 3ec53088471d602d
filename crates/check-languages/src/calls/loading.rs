//! Which statements run when a harness loads a program, and what its functions may miss by that.
//!
//! Imports and definitions run, and so do the assignments that read nothing. One that calls
//! something runs only if a function needs its result, so that no trial at the end of a file, such as
//! `result = area(3, 4)`, can keep the other functions from being called.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use check_model::calls::folded;
use check_util::{files, sanitize};
use lazy_regex::regex;

use super::statement::{Planned, Role, Statement};

#[derive(Default)]
pub struct Loading {
    statements: Vec<Placed>,
    /// The statements that define each name.
    by_name: HashMap<String, Vec<usize>>,
    /// The variables that are set or changed by what does not run, each with the first such place.
    left_out: BTreeMap<String, String>,
}

struct Placed {
    file: PathBuf,
    statement: Statement,
    runs: bool,
}

impl Placed {
    fn place(&self) -> String {
        format!(
            "line {} of {}",
            self.statement.line,
            files::name(&self.file)
        )
    }
}

impl Loading {
    /// `called` are the names that the checker will ask for.
    pub fn new(files: Vec<(PathBuf, Vec<Statement>)>, called: &BTreeSet<String>) -> Self {
        let mut loading = Self::default();
        for (file, statements) in files {
            for statement in statements {
                for name in &statement.defines {
                    let known = loading.by_name.entry(name.clone()).or_default();
                    known.push(loading.statements.len());
                }
                let (file, runs) = (file.clone(), true);
                loading.statements.push(Placed {
                    file,
                    statement,
                    runs,
                });
            }
        }
        let needed = loading.needed(called);
        let mut outer_runs = true;
        for index in 0..loading.statements.len() {
            let placed = &loading.statements[index];
            if placed.statement.role != Role::Inner {
                outer_runs =
                    !loading.is_reassigned_later(index) && loading.runs(&placed.statement, &needed);
                let changes = (!outer_runs).then(|| loading.changes(&placed.statement, called));
                let place = placed.place();
                for name in changes.into_iter().flatten() {
                    loading.left_out.entry(name).or_insert(place.clone());
                }
            }
            loading.statements[index].runs = outer_runs;
        }
        loading
    }

    fn all(&self) -> impl Iterator<Item = &Statement> {
        self.statements.iter().map(|it| &it.statement)
    }

    fn defining(&self, name: &str) -> impl Iterator<Item = &Statement> {
        let indexes = self.by_name.get(name).into_iter().flatten();
        indexes.map(|index| &self.statements[*index].statement)
    }

    /// The names that a function or the checker uses, directly or through an assignment.
    fn needed(&self, called: &BTreeSet<String>) -> HashSet<String> {
        let called: HashSet<String> = called.iter().map(|name| folded(name)).collect();
        let mut needed = HashSet::new();
        needed.extend((self.by_name.keys()).filter(|name| called.contains(&folded(name))));
        for function in self.all().filter(|it| it.role == Role::Definition) {
            needed.extend(&function.names.used);
        }
        for placed in self.statements.iter().rev() {
            let names = &placed.statement.names;
            let mut targets = names.assigned.iter().chain(&names.changed);
            if placed.statement.role == Role::Assignment && targets.any(|it| needed.contains(it)) {
                needed.extend(&names.used);
            }
        }
        needed.into_iter().cloned().collect()
    }

    fn runs(&self, statement: &Statement, needed: &HashSet<String>) -> bool {
        let names = &statement.names;
        let is_harmless = |it: &Statement| {
            let mut used = it.names.used.iter();
            !it.reads && !used.any(|name| self.left_out.contains_key(name))
        };
        match statement.role {
            Role::Definition | Role::Inner => true,
            Role::MainProgram => false,
            // As `total = total(prices)` would.
            _ if statement.defines.iter().any(|name| self.is_function(name)) => false,
            _ if !names.calls => is_harmless(statement),
            _ => {
                (names.assigned.iter().chain(&names.changed)).any(|name| needed.contains(name))
                    && self.reached_from([statement]).into_iter().all(is_harmless)
            }
        }
    }

    /// Whether a statement gives a variable a new value, after the main program has begun.
    fn is_reassigned_later(&self, index: usize) -> bool {
        let Placed {
            file, statement, ..
        } = &self.statements[index];
        let defining = statement
            .defines
            .iter()
            .flat_map(|name| &self.by_name[name]);
        let first = defining
            .filter(|at| self.statements[**at].file == *file)
            .min();
        let between = &self.statements[*first.unwrap_or(&index)..index];
        statement.role == Role::Assignment && between.iter().any(|it| !it.runs)
    }

    fn is_function(&self, name: &str) -> bool {
        self.defining(name).any(|it| it.role == Role::Definition)
    }

    /// These, the functions that they name, and so on.
    fn reached_from<'a>(
        &'a self,
        start: impl IntoIterator<Item = &'a Statement>,
    ) -> Vec<&'a Statement> {
        let (mut reached, mut seen, mut next) = (Vec::from_iter(start), HashSet::new(), 0);
        while let Some(&user) = reached.get(next) {
            next += 1;
            let names = user.names.used.iter().chain(&user.names.members);
            for name in names.filter(|name| seen.insert(*name)) {
                reached.extend(self.defining(name).filter(|it| it.is_function()));
            }
        }
        reached
    }

    /// The variables that `statement` would set or change if it ran.
    fn changes(&self, statement: &Statement, called: &BTreeSet<String>) -> Vec<String> {
        let changes_in_place = regex!(
            r"^(?:(?:add|append|put|pop|set|remove|heap)\w*|extend|insert|push|update|delete|clear|sort|reverse|shuffle|fill|shift|unshift|splice|offer|merge|assign)$"
        );
        let may_change = |(function, variable): &&(String, String)| {
            let holds_parts = |it: &Statement| it.role == Role::Assignment && it.may_hold_parts;
            self.defining(variable).any(holds_parts)
                && (changes_in_place.is_match(function) || self.by_name.contains_key(function))
        };
        let assigned = statement.names.assigned.iter();
        let mut changes = Vec::from_iter(assigned.filter(|name| !self.is_function(name)));
        // A class that counts its objects does not need those of the main program.
        let is_made_by_checker =
            |name: &String| name.starts_with(char::is_uppercase) && called.contains(name);
        for reached in self.reached_from([statement]) {
            if reached.is_function() && reached.defines.iter().any(is_made_by_checker) {
                continue;
            }
            changes.extend(&reached.names.changed);
            changes.extend((reached.names.handed_to.iter().filter(may_change)).map(|it| &it.1));
        }
        changes.into_iter().cloned().collect()
    }

    /// The statements of `file` that are not inside another, each with whether it runs.
    pub fn of_file<'a>(&'a self, file: &'a PathBuf) -> impl Iterator<Item = Planned<'a>> {
        let own = self.statements.iter().filter(move |it| it.file == *file);
        own.filter(|it| it.statement.role != Role::Inner)
            .map(|it| (&it.statement, it.runs))
    }

    /// Why calls of these may go wrong though they are right.
    pub fn doubt(&self, called: &[&str]) -> Option<String> {
        let called: HashSet<String> = called.iter().map(|name| folded(name)).collect();
        let is_called = |it: &&Placed| {
            let mut names = it.statement.defines.iter();
            names.any(|name| called.contains(&folded(name)))
        };
        let there = self
            .statements
            .iter()
            .filter(is_called)
            .filter(|it| it.runs);
        let reached = self.reached_from(there.map(|it| &it.statement));
        let is_used = |name: &String| reached.iter().any(|it| it.names.used.contains(name));
        let is_there = |name: &String| {
            self.by_name[name]
                .iter()
                .any(|at| self.statements[*at].runs)
        };
        for hidden in self
            .statements
            .iter()
            .filter(|it| it.statement.is_function())
        {
            let is_missed =
                |name: &&String| !is_there(name) && (is_called(&hidden) || is_used(name));
            if let Some(name) = hidden.statement.defines.iter().find(is_missed) {
                let reason = format!("{name}, at {}, is inside the main program", hidden.place());
                return Some(sanitize::block(&format!("{reason}, which was not run."), 1));
            }
        }
        let (name, place) = self.left_out.iter().find(|(name, _)| is_used(name))?;
        let reason = format!("It uses {name}, which the main program sets from {place} on");
        Some(sanitize::block(
            &format!("{reason}, and that was not run."),
            1,
        ))
    }

    pub fn functions_that_read(&self) -> Vec<String> {
        let reads =
            |function: &&Statement| self.reached_from([*function]).iter().any(|it| it.reads);
        let functions = self.all().filter(|it| it.is_function()).filter(reads);
        functions.flat_map(|it| it.defines.clone()).collect()
    }
}

/// `text` with `filler`, a statement of one letter that does nothing, in place of each statement that
/// does not run. Every line keeps its number.
pub fn without_main_program(text: &str, statements: &[Planned], filler: &str) -> String {
    let left_out = || statements.iter().filter(|it| !it.1).map(|it| &it.0.bytes);
    let mut text = crate::syntax::blanked(text, left_out().cloned());
    for bytes in left_out().filter(|bytes| !bytes.is_empty()) {
        text.replace_range(bytes.start..=bytes.start, filler);
    }
    text
}
