//! `grundy solve`

use std::collections::BTreeMap;

use clap::Args;
use grundy::{Message, Query, Result, Winner, phrase, say};

use super::input::{Input, PositionArgs};
use crate::files::Resume;
use crate::language::{locale, words};
use crate::limits::DEFAULT_TIME;
use crate::{Limits, console};

#[derive(Args)]
#[command(after_help = words(HELP))]
pub struct Solve {
    #[command(flatten)]
    start: PositionArgs,
    #[command(flatten)]
    ending: super::Ending,
    #[arg(long)]
    #[arg(help = words(phrase!(help_conjecture)))]
    conjecture: bool,
    #[arg(long)]
    #[arg(help = words(phrase!(help_explain)))]
    explain: bool,
    #[arg(long, value_name = "N|all", value_parser = parse_moves, default_value_t = Query::DEFAULT_MOVES)]
    #[arg(help = words(phrase!(help_moves)))]
    moves: usize,
    #[arg(long, conflicts_with_all = ["conjecture", "explain", "checkpoint"])]
    #[arg(help = words(phrase!(help_all_starts)))]
    all_starts: bool,
    #[arg(long)]
    #[arg(help = words(phrase!(help_json)))]
    json: bool,
    #[command(flatten)]
    resume: Resume,
}

const HELP: &Message = phrase!(help_about_solve);

fn parse_moves(text: &str) -> Result<usize, Message> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(usize::MAX);
    }
    let most = grundy::parse_number(text).map_err(|_| say!(number_or_all))?;
    Ok(most.try_into().unwrap_or(usize::MAX))
}

impl Solve {
    pub fn run(self, limits: &Limits) -> Result<()> {
        let input = Input::new(limits, &[("--checkpoint", self.resume.path())])?;
        if self.all_starts {
            return self.solve_all_starts(&input);
        }
        let position = input.position(&self.start)?;
        let query = Query::new()
            .moves(self.moves)
            .explain(self.explain)
            .misere(self.ending.misere)
            .conjecture(self.conjecture);
        let budget = self.resume.add_to(input.budget(Some(DEFAULT_TIME)))?;
        let verdict = query.budget(budget).solve(&position)?.in_locale(locale());
        match self.json {
            true => console::print_json(&verdict),
            false => console::print_headed(&verdict.to_string()),
        }?;
        self.resume.confirm()
    }

    fn solve_all_starts(&self, input: &Input) -> Result<()> {
        let game = input.game_alone(&self.start)?;
        let query =
            Query::new().misere(self.ending.misere).budget(input.budget(Some(DEFAULT_TIME)));
        let starts = query.solve_all_starts(&game)?;
        if self.json {
            return console::print_json(&BTreeMap::from([("starts", starts)]));
        }
        console::print(|out| {
            starts.iter().try_for_each(|start| {
                let winner = match start.winner() {
                    Winner::First => phrase!(start_first),
                    Winner::Second => phrase!(start_second),
                    _ => phrase!(start_draw),
                };
                let vertex = start.vertex().replace(char::is_control, " ");
                let value = start.value().map(|value| format!("\t{value}")).unwrap_or_default();
                writeln!(out, "{vertex}\t{}{value}", words(winner))
            })
        })
    }
}
