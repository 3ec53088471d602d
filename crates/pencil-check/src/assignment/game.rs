//! An assignment's `[game]` and `[endings]`.

use anyhow::Result;
use check_games::{Exercise, Says, Spec};

use super::table::{Table, Value};

/// The game, if `value` makes sense for its exercise.
fn game_for<'s>(spec: &'s mut Option<&mut Spec>, value: &Value) -> Result<&'s mut Spec> {
    let key = &value.key;
    let fitting = spec.as_deref_mut().filter(|spec| spec.takes_key(key));
    fitting.ok_or_else(|| {
        let takes_it = |exercise: &Exercise| Spec::of(*exercise).takes_key(key);
        let others = Exercise::ALL.into_iter().filter(takes_it);
        let names = Vec::from_iter(others.map(Exercise::name)).join(", ");
        value.refusal(format!("{key} is only for these exercises: {names}"))
    })
}

pub fn set_variant(mut spec: Option<&mut Spec>, table: Table) -> Result<()> {
    let [max_take, last_wins, names, symbol] = table.only(Spec::VARIANT_KEYS)?;
    if let Some(value) = max_take {
        let spec = game_for(&mut spec, &value)?;
        spec.set_max_take(value.number())
            .map_err(|be| value.must_be(be))?;
    }
    if let Some(value) = last_wins {
        game_for(&mut spec, &value)?.set_last_wins(value.boolean()?);
    }
    if let Some(value) = names {
        let spec = game_for(&mut spec, &value)?;
        let names = value.list()?.into_iter().map(name).collect::<Result<_>>()?;
        spec.set_names(names).map_err(|be| value.must_be(be))?;
    }
    if let Some(value) = symbol {
        let spec = game_for(&mut spec, &value)?;
        spec.set_symbol(value.text()?)
            .map_err(|be| value.must_be(be))?;
    }
    Ok(())
}

fn name(item: Value) -> Result<String> {
    match item.text()? {
        name if Spec::can_be_a_name(name) => Ok(name.into()),
        name => Err(item.refusal(format!(
            "\"{name}\" cannot be a name: use one word of 2 to 30 letters"
        ))),
    }
}

pub fn add_endings(mut spec: Option<&mut Spec>, table: Table) -> Result<()> {
    let lists = table.only(Says::ALL.map(Says::key))?;
    for (says, list) in Says::ALL.into_iter().zip(lists) {
        let Some(list) = list else { continue };
        let spec = game_for(&mut spec, &list)?;
        for item in list.list()? {
            let phrase = item.text()?;
            let added = spec.add_ending(says, phrase);
            added.map_err(|reason| item.refusal(format!("\"{phrase}\" {reason}")))?;
        }
    }
    Ok(())
}
