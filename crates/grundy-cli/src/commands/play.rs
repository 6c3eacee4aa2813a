//! `grundy play`

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};

use clap::Args;
use grundy::{
    Budget, Error, ErrorKind, Locale, Message, Move, Natural, Position, Query, Result, TextReader,
    Winner, arrange, phrase, say,
};

use super::input::{Input, PositionArgs};
use crate::language::{locale, text, words};
use crate::limits::DEFAULT_TIME;
use crate::{Limits, console};

const LONGEST_LINE: u64 = 1 << 22;
const MOST_LISTED: usize = 30;
/// Heaps are drawn as stones if there are at most so many, of at most so many stones.
const MOST_DRAWN: (usize, u8) = (16, 60);

#[derive(Args)]
#[command(after_help = words(HELP))]
pub struct Play {
    #[command(flatten)]
    start: PositionArgs,
    #[command(flatten)]
    ending: super::Ending,
    #[arg(long)]
    #[arg(help = words(phrase!(help_second)))]
    second: bool,
}

const HELP: &Message = phrase!(help_about_play);

/// One of the person's moves, with who wins before it and after it, both from the person's side.
struct Turn {
    before: Position,
    played: Move,
    outlooks: [Winner; 2],
}

impl Play {
    pub fn run(self, limits: &Limits) -> Result<()> {
        let mut position = Input::new(limits, &[])?.position(&self.start)?;
        let typed = RefCell::new(Box::new(BufReader::new(TextReader::new(io::stdin()))) as _);
        let table = Table { limits, misere: self.ending.misere || position.is_misere(), typed };
        Query::new().misere(self.ending.misere).budget(table.budget()).moves(0).solve(&position)?;
        table.is_over(&position)?;
        tell(match table.misere {
            true => say!(play_misere),
            false => say!(play_normal),
        })?;
        let (mut turns, mut is_mine) = (Vec::new(), self.second);
        let is_finished = loop {
            show(&format!("\n{}", drawing(&position)))?;
            if table.is_over(&position)? {
                break true;
            }
            if is_mine {
                let Some(reply) = table.query().best_move(&position)? else { break true };
                tell(say!(play_my_move, action = reply.clone().in_locale(locale()).action()))?;
                (position, is_mine) = (reply.to(), false);
            } else if let Some(next) = table.ask(&position, &mut turns)? {
                (position, is_mine) = next;
            } else {
                break false;
            }
        };
        if is_finished {
            tell(match (is_mine, table.misere) {
                (true, false) => say!(play_you_win),
                (true, true) => say!(play_i_win_misere),
                (false, false) => say!(play_i_win),
                (false, true) => say!(play_you_win_misere),
            })?;
        }
        table.review(&turns, is_finished)
    }
}

struct Table<'a> {
    limits: &'a Limits,
    misere: bool,
    typed: RefCell<Box<dyn BufRead>>,
}

impl Table<'_> {
    /// Each question has the whole time limit.
    fn budget(&self) -> Budget {
        self.limits.time().into_iter().for_each(crate::watch::start_clock);
        self.limits.budget(Some(DEFAULT_TIME))
    }

    fn query(&self) -> Query {
        Query::new().misere(self.misere).budget(self.budget())
    }

    fn moves(&self, position: &Position, most: usize) -> Result<Vec<Move>> {
        position.moves(most, &self.budget())
    }

    fn is_over(&self, position: &Position) -> Result<bool> {
        self.moves(position, 1).map(|moves| moves.is_empty())
    }

    fn winner(&self, position: &Position) -> Result<Winner> {
        self.query().moves(0).solve(position).map(|verdict| verdict.winner())
    }

    /// The position after the person's move or undo, and whether it is grundy's turn; `None` to stop.
    fn ask(&self, position: &Position, turns: &mut Vec<Turn>) -> Result<Option<(Position, bool)>> {
        while let Some(line) = prompt(&mut *self.typed.borrow_mut())? {
            let is = |names: &Message| {
                Locale::all()
                    .flat_map(|locale| names.text(locale).split(' '))
                    .any(|name| name.eq_ignore_ascii_case(line.trim_end_matches(['。', '！'])))
            };
            match () {
                () if line.is_empty() => {}
                () if is(phrase!(typed_quit)) => break,
                () if is(phrase!(typed_help)) => show(words(HELP))?,
                () if is(phrase!(typed_hint)) => self.hint(position)?,
                () if is(phrase!(typed_moves)) => {
                    let moves = self.moves(position, MOST_LISTED + 1)?;
                    moves
                        .iter()
                        .take(MOST_LISTED)
                        .try_for_each(|legal| tell(arrange!("  {legal}", legal)))?;
                    moves.get(MOST_LISTED).map_or(Ok(()), |_| show("  ..."))?;
                }
                () if is(phrase!(typed_undo)) => match turns.pop() {
                    Some(turn) => return Ok(Some((turn.before, false))),
                    None => tell(say!(play_no_undo))?,
                },
                () => match position.read_move(&line, &self.budget()) {
                    Ok(played) => {
                        tell(say!(
                            play_your_move,
                            action = played.clone().in_locale(locale()).action()
                        ))?;
                        let after = match self.winner(&played.to())? {
                            Winner::First => Winner::Second,
                            Winner::Second => Winner::First,
                            draw => draw,
                        };
                        let (to, outlooks) = (played.to(), [self.winner(position)?, after]);
                        turns.push(Turn { before: position.clone(), played, outlooks });
                        return Ok(Some((to, true)));
                    }
                    Err(error) if error.kind() == ErrorKind::Input => {
                        let error = error.in_locale(locale());
                        tell(say!(play_refusal, error, hint = error.hint().unwrap_or(words(HELP))))?
                    }
                    Err(error) => return Err(error),
                },
            }
        }
        Ok(None)
    }

    fn hint(&self, position: &Position) -> Result<()> {
        let verdict = self.query().moves(1).solve(position)?.in_locale(locale());
        let (best, reason) = (self.query().best_move(position)?, verdict.reason());
        tell(match verdict.winner() {
            Winner::First => say!(play_can_win, best, reason),
            Winner::Second => say!(play_cannot_win, best, reason),
            _ => say!(play_can_draw, best, reason),
        })
    }

    /// Says where the person threw the game away.
    fn review(&self, turns: &[Turn], is_finished: bool) -> Result<()> {
        let slip = (1usize..).zip(turns).find(|(_, turn)| turn.outlooks[0] != turn.outlooks[1]);
        match (slip, turns.first().map(|turn| turn.outlooks[0])) {
            (Some((number, Turn { before, played, outlooks })), _) => {
                let best = self.query().best_move(before)?;
                tell(match outlooks[0] {
                    Winner::First => say!(play_lost_win, number, before, played, best),
                    _ => say!(play_lost_draw, number, before, played, best),
                })
            }
            (None, Some(Winner::Second)) if is_finished => tell(say!(play_was_lost)),
            (None, Some(_)) if is_finished => tell(say!(play_no_mistake)),
            _ => Ok(()),
        }
    }
}

fn tell(message: Message) -> Result<()> {
    show(&text(message))
}

fn show(text: &str) -> Result<()> {
    console::print(|out| writeln!(out, "{text}"))
}

/// The person's next line, or `None` at the end of the input.
fn prompt(typed: &mut dyn BufRead) -> Result<Option<String>> {
    console::print(|out| write!(out, "{}", words(phrase!(play_prompt))))?;
    let mut line = String::new();
    let read = typed.take(LONGEST_LINE).read_line(&mut line);
    let is_ended = read.map_err(|error| Error::failed(say!(move_not_read), error))? == 0;
    if is_ended || !io::stdin().is_terminal() {
        show(&line.trim().replace(char::is_control, " "))?;
    }
    Ok((!is_ended).then(|| line.trim().into()))
}

fn drawing(position: &Position) -> String {
    let (style, heaps) = (console::headline(), position.numbers().collect::<Vec<_>>());
    let are_heaps = position.words().eq(heaps.iter().map(ToString::to_string));
    let is_small = heaps.len() <= MOST_DRAWN.0
        && heaps.iter().all(|&heap| *heap <= Natural::from(MOST_DRAWN.1));
    let row = |(heap, stones): (usize, &&Natural)| {
        format!("\n{heap:>4} | {stones:>2} {}", "o".repeat(usize::try_from(*stones).unwrap_or(0)))
            .trim_end()
            .to_string()
    };
    let picture = match position.picture() {
        Some(picture) => format!("\n{picture}"),
        None if are_heaps && is_small => (1..).zip(&heaps).map(row).collect(),
        None => String::new(),
    };
    format!("{style}{position}{style:#}{picture}")
}
