//! Calls `getPlayer2Move` by itself, so that it is judged whatever `playGame` does.

use anyhow::Result;
use check_model::Harness;
use check_model::calls::{Answer, Request, Value};
use check_model::conversation::{Launch, Pace};

use crate::coin_class::{self, GAME};

pub const METHOD: &str = "getPlayer2Move";

/// More than anyone would list one by one.
const ROUNDS: u64 = 36;

/// What it returns for each round from 1 on, if it can be called and always gives a whole number.
/// `calls` are those that run a class.
pub fn moves(program: &dyn Launch, calls: &[Request]) -> Result<Option<Vec<i64>>> {
    let Ok(mut harness) = Harness::start(program, Pace::Patient)? else {
        return Ok(None);
    };
    let mut ask = |request: &Request| -> Result<Option<Value>> {
        harness.run.send(request)?;
        Ok(match harness.run.listen(&|_| true)?.answer() {
            Some(Answer::Returned(value)) => Some(value.clone()),
            _ => None,
        })
    };
    let object = calls.split_last().map(|(_, before_playing)| before_playing);
    let settings = [40, ROUNDS].map(|it| it.to_string());
    for request in coin_class::requests(&settings, object.unwrap_or_default()) {
        if ask(&request)?.is_none() {
            return Ok(None);
        }
    }
    let mut moves = Vec::new();
    for round in 1..=ROUNDS {
        let request = Request::call(object.map(|_| GAME), METHOD, vec![Value::whole(round)]);
        match ask(&request)? {
            Some(Value::Whole(digits)) => moves.push(digits.parse().unwrap_or(i64::MAX)),
            _ => return Ok(None),
        }
    }
    Ok(Some(moves))
}
