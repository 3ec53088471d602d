//! Gives the game its coins and its rounds: through its constructor, through `playGame`, or in
//! place of the numbers that it fixes.

use std::cmp::Ordering;

use anyhow::{Context, Result, ensure};
use check_languages::java;
use check_languages::syntax::{below, children};
use check_model::calls::{Request, Value};
use tree_sitter::Node;

use super::as_program::{GAME, SETTINGS};
use super::file::{File, GameClass};
use super::moves;
use super::supply::{NUMBER_TYPES, SET, SUPPLY};

pub struct Settings<'a> {
    game: &'a GameClass<'a>,
    /// For the constructor and for `playGame`, where it takes both settings: whether its first
    /// parameter is more like the coins than its second.
    orders: [Option<Ordering>; 2],
}

fn parameters(declaration: Node) -> Vec<Node> {
    let list = declaration.child_by_field_name("parameters");
    list.map_or(Vec::new(), children)
}

fn takes_nothing(declaration: &Node) -> bool {
    parameters(*declaration).is_empty()
}

impl<'a> Settings<'a> {
    pub fn of(game: &'a GameClass<'a>) -> Self {
        let file = game.file;
        let [makes, plays] = [game.name(), "playGame"].map(|name| file.declarations(name));
        // Of two that take both, Java and the harness choose the one with more `int`s.
        let is_other = |it: &&Node| file.syntax.field(**it, "type") != "int";
        let others = |it: &Node| parameters(*it).iter().filter(is_other).count();
        let [make, play] = [&makes, &plays].map(|all| {
            let takers = all
                .iter()
                .filter_map(|it| Some((others(it), order(file, *it)?)));
            takers.min_by_key(|it| it.0).map(|it| it.1)
        });
        let is_spare = make.is_some() && plays.iter().any(takes_nothing);
        let orders = [make, play.filter(|_| !is_spare)];
        Self { game, orders }
    }

    fn are_taken(&self) -> bool {
        self.orders != [None, None]
    }

    pub fn doubt(&self) -> Option<String> {
        let reason =
            "it is not clear which parameter is the coins, and which the rounds. Name them so";
        let is_unclear = self.orders.contains(&Some(Ordering::Equal));
        is_unclear.then(|| reason.into())
    }

    /// The calls that make a game and play it.
    pub fn calls(&self) -> Vec<Request> {
        let [coins, rounds] = SETTINGS.map(|name| Value::Variable(name.into()));
        let both = || vec![coins.clone(), rounds.clone()];
        let [make, play] = self.orders.map(|order| match order {
            None => Vec::new(),
            Some(Ordering::Less) => both().into_iter().rev().collect(),
            Some(_) => both(),
        });
        vec![
            Request::call(None, SET, both()).kept_in("_"),
            Request::call(None, self.game.name(), make).kept_in(GAME),
            Request::call(Some(GAME), "playGame", play),
        ]
    }

    /// Whether the project reads the settings by itself, and so is a program already.
    pub fn are_read(&self, files: &[File], parts: &[&File]) -> bool {
        let in_moves = |file: &&File| -> usize {
            let methods = file.declarations(moves::METHOD).into_iter();
            methods.map(|method| reads(file, method)).sum()
        };
        let of_moves: usize = parts.iter().map(in_moves).sum();
        let passes_variables = |file: &File| {
            let is_call = |node: &Node| {
                file.syntax.field(*node, "type") == self.game.name()
                    || file.syntax.field(*node, "name") == "playGame"
            };
            let calls = below(file.syntax.root()).filter(is_call);
            let mut first_arguments =
                calls.filter_map(|it| it.child_by_field_name("arguments")?.named_child(0));
            first_arguments.any(|first| first.kind() != "decimal_integer_literal")
        };
        match self.are_taken() {
            true => of_moves > 0 && files.iter().any(passes_variables),
            false => of_moves < files.iter().map(|it| reads(it, it.syntax.root())).sum(),
        }
    }

    /// Sets both where the class takes neither. Returns a note on that.
    pub fn supply(&self) -> Result<Option<String>> {
        if self.are_taken() {
            return Ok(None);
        }
        let (game, class) = (self.game, self.game.name());
        let lack = format!("{class} has no constructor (int coins, int rounds)");
        let makes = game.file.declarations(class);
        let can_be_made = makes.is_empty() || makes.iter().any(takes_nothing);
        ensure!(can_be_made, "{lack}. Add one");
        let has_code = |it: &Node| {
            it.child_by_field_name("body")
                .is_some_and(|it| !children(it).is_empty())
        };
        if !game.file.declarations("playGame").iter().any(has_code) {
            return Ok(None);
        }
        for (setting, handouts, least) in [("coin", "startingCoins", 4), ("round", "maxRounds", 2)]
        {
            set(game, setting, handouts, least).with_context(|| {
                format!("{lack}, and it is not clear where else they are set. Add one")
            })?;
        }
        Ok(Some(format!(
            "{lack}, so the judge set both in its own copy."
        )))
    }
}

/// It goes by the names of the parameters, and of the variables that are set to them.
fn order(file: &File, declaration: Node) -> Option<Ordering> {
    let syntax = &file.syntax;
    let likeness = |parameter: Node| {
        let own = syntax.field(parameter, "name");
        let assignments = below(declaration).filter_map(|node| file.assignment(node));
        let copies = assignments.filter(|it| it.1.is_some_and(|value| syntax.text(value) == own));
        let names: Vec<&str> = copies.map(|it| syntax.text(it.0)).chain([own]).collect();
        let names = names.concat().to_lowercase();
        let says =
            |parts: [&str; 3]| parts.iter().any(|it| names.contains(it)) || own == &parts[0][..1];
        let likeness = i8::from(says(["coin", "start", "money"]))
            - i8::from(says(["round", "turn", "length"]));
        NUMBER_TYPES
            .contains(&syntax.field(parameter, "type"))
            .then_some(likeness)
    };
    match parameters(declaration)[..] {
        [first, second] => Some(likeness(first)?.cmp(&likeness(second)?)),
        _ => None,
    }
}

/// How many calls below `node` read a line or a number. A `Random` is mostly given a limit.
fn reads(file: &File, node: Node) -> usize {
    let is_read = |call: &Node| match file.syntax.field(*call, "name") {
        "nextInt" | "next" | "nextLine" => file.syntax.field(*call, "arguments") == "()",
        name => ["readLine", "readln"].contains(&name),
    };
    below(node).filter(is_read).count()
}

/// Sets the variables that fix one setting at `least` or more, and the one of the handout.
fn set(game: &GameClass, setting: &str, handouts: &str, least: u32) -> Option<()> {
    let (file, syntax, value) = (game.file, &game.file.syntax, format!("{SUPPLY}.{setting}s"));
    let is_large = |it: &Node| syntax.text(*it).parse().is_ok_and(|it: u32| it >= least);
    let (mut names, mut fixed, mut blanks) = (vec![handouts], Vec::new(), Vec::new());
    let (mut is_used, mut is_set) = (false, false);
    for node in below(syntax.root()) {
        is_used |= syntax.text(node) == handouts;
        let Some((name, given)) = file.assignment(node) else {
            continue;
        };
        is_set |= syntax.text(name) == handouts;
        let is_setting = syntax.text(name).to_lowercase().contains(setting);
        if given.is_none() && node.kind() == "variable_declarator" {
            blanks.push((name, node.parent()?));
        } else if let Some(number) = given.filter(|it| is_setting && is_large(it)) {
            names.push(syntax.text(name));
            fixed.push(number);
        }
    }
    let differs = |it: &Node| syntax.text(*it) != syntax.text(fixed[0]);
    if fixed.iter().any(differs) {
        return None;
    }
    // What sets such a variable may be `main`, which is never run.
    blanks.retain(|(name, all)| {
        names.contains(&syntax.text(*name)) && !java::has_modifier(syntax, *all, "final")
    });
    for (name, _) in &blanks {
        file.replace(name.end_byte()..name.end_byte(), &format!("= {value}"));
    }
    for number in &fixed {
        file.replace(number.byte_range(), &value);
    }
    if blanks.is_empty() && fixed.is_empty() {
        game.add_member(&format!("static int {handouts} = {value};"));
        return (is_used && !is_set).then_some(());
    }
    Some(())
}
