//! The page's questions, each one call of the library. None can name a file. `docs/play.md` lists them.

use std::io;

use grundy::{
    Budget, BuiltIn, Certainty, Entry, Error, ErrorKind, Judge, Language, LawQuery, Move, Notation,
    Position, Query, Result, Ruleset, TableQuery,
};
use serde::Deserialize;
use serde_json::{Value, json};

const MOST_ENTRIES: u64 = 1 << 20;
const MOST_OUTPUT_BYTES: usize = 16 << 20;
const MOST_LEGAL_MOVES: usize = 600;
/// Each listed move spells out a position, so a long one gets few.
const MOST_LISTED_BYTES: usize = 1 << 22;

pub type Job = fn(&[u8], &Budget) -> Result<Value>;

pub fn job(name: &str) -> Option<Job> {
    Some(match name {
        "games" => |_, _| {
            Ok(
                json!({ "games": BuiltIn::all().collect::<Vec<_>>(), "formats": Judge::formats().collect::<Vec<_>>() }),
            )
        },
        "solve" => |body, budget| Question::read(body)?.solve(budget),
        "play" => |body, budget| Question::read(body)?.play(budget),
        "table" => |body, budget| Question::read(body)?.table(budget),
        "law" => |body, budget| Question::read(body)?.law(budget),
        "judge" => |body, budget| Question::read(body)?.judge(budget),
        _ => return None,
    })
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Question {
    game: String,
    set: String,
    position: String,
    misere: bool,
    losing: bool,
    upto: Option<u64>,
    /// The moves so far, and whether grundy is to add one.
    moves: Vec<String>,
    reply: bool,
    format: String,
    input: String,
}

fn bad_input(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Input, cause)
}

impl Question {
    fn read(body: &[u8]) -> Result<Self> {
        serde_json::from_slice(body)
            .map_err(|error| bad_input(format!("the request is not understood: {error}")))
    }

    fn notation(&self) -> Result<Notation<'static>> {
        if self.set.trim().is_empty() {
            Ok(Notation::new())
        } else {
            Notation::new().set(&self.set)
        }
    }

    fn ruleset(&self) -> Result<Ruleset> {
        self.notation()?.game(&self.game)
    }

    fn start(&self) -> Result<Position> {
        self.notation()?
            .position([&self.game[..]].into_iter().chain(self.position.split_whitespace()))
    }

    fn query(&self, budget: &Budget) -> Query {
        Query::new().misere(self.misere).explain(true).budget(budget.clone())
    }

    fn solve(&self, budget: &Budget) -> Result<Value> {
        let position = self.start()?;
        Ok(json!(self.query(budget).moves(room(&position, Query::DEFAULT_MOVES)).solve(&position)?))
    }

    fn play(&self, budget: &Budget) -> Result<Value> {
        let (mut position, mut played) = (self.start()?, Vec::new());
        if self.moves.len() >= room(&position, usize::MAX) {
            return Err(bad_input("this game is too long to replay"));
        }
        let start: Vec<String> = position.words().collect();
        for text in &self.moves {
            let next = position.read_move(text, budget)?;
            position = next.to();
            played.push(step(&next));
        }
        if self.reply
            && let Some(reply) = self.query(budget).best_move(&position)?
        {
            position = reply.to();
            played.push(step(&reply));
        }
        let most = room(&position, MOST_LEGAL_MOVES);
        let legal: Vec<Value> = position.moves(most + 1, budget)?.iter().map(step).collect();
        Ok(json!({
            "start": start,
            "played": played,
            "position": position.words().collect::<Vec<_>>(),
            "picture": position.picture(),
            "has_more_moves": legal.len() > most,
            "legal_moves": legal[..legal.len().min(most)],
            "verdict": self.query(budget).moves(1).solve(&position)?,
        }))
    }

    /// A win whose value is not known is -1, a draw -2, and what is no position -3.
    fn table(&self, budget: &Budget) -> Result<Value> {
        let game = self.ruleset()?;
        let upto = self.upto.unwrap_or(*[511, 63, 11].get(game.arity() - 1).unwrap_or(&1));
        if upto.saturating_add(1).saturating_pow(game.arity() as u32) > MOST_ENTRIES {
            return Err(bad_input(format!("the page shows at most {MOST_ENTRIES} positions"))
                .with_hint("`grundy table` goes further"));
        }
        let table = TableQuery::new()
            .misere(self.misere)
            .winners_only(self.losing)
            .budget(budget.clone())
            .compute(&game, upto)?;
        let number = |entry| match entry {
            Entry::Value(value) => value as i64,
            Entry::Win => -1,
            Entry::Draw => -2,
            _ => -3,
        };
        Ok(
            json!({ "arity": game.arity(), "upto": upto, "entries": table.entries(0..table.size()).map(number).collect::<Vec<_>>() }),
        )
    }

    fn law(&self, budget: &Budget) -> Result<Value> {
        let query = LawQuery::new().losing(self.losing).misere(self.misere).budget(budget.clone());
        let law = query.upto(self.upto).find(&self.ruleset()?)?;
        let code =
            |language| law.emit(language).ok().filter(|_| law.certainty() != Certainty::Unknown);
        let mut answer = json!(law);
        answer["code"] = json!({ "cpp": code(Language::Cpp), "python": code(Language::Python), "rust": code(Language::Rust) });
        Ok(answer)
    }

    fn judge(&self, budget: &Budget) -> Result<Value> {
        let mut output = io::Cursor::new(vec![0; MOST_OUTPUT_BYTES].into_boxed_slice());
        let judged = Judge::new(&self.format)?
            .budget(budget.clone())
            .run(self.input.as_bytes(), &mut output);
        let report = judged.map_err(|error| match error.kind() {
            ErrorKind::Io => bad_input("the output is too long for the page")
                .with_hint("`grundy judge` has no such limit"),
            _ => error,
        })?;
        let output = String::from_utf8_lossy(&output.get_ref()[..output.position() as usize]);
        Ok(json!({ "output": output, "cases": report.cases(), "warnings": report.warnings() }))
    }
}

/// How many moves from `position` an answer lists, up to `most`.
fn room(position: &Position, most: usize) -> usize {
    let bytes: usize =
        position.numbers().map(|number| 8 + 3 * size_of_val(number.as_words())).sum();
    (MOST_LISTED_BYTES / (bytes + 64)).clamp(1, most)
}

fn step(played: &Move) -> Value {
    json!({ "action": played.action(), "to": played.to().words().collect::<Vec<_>>() })
}
