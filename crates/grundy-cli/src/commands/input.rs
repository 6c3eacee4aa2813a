//! The arguments that give a game or a position, and the reading of them.

use std::path::Path;
use std::time::Duration;

use clap::Args;
use grundy::{
    Budget, Error, ErrorKind, Judge, Message, Notation, Position, Problem, Result, Ruleset, phrase,
    say,
};

use crate::Limits;
use crate::language::{locale, text, words};
use crate::outputs::Outputs;

/// What a game's text or file leaves open.
#[derive(Args)]
pub struct Settings {
    #[arg(long, value_name = "NAME=N")]
    #[arg(help = words(phrase!(help_set)))]
    set: Vec<String>,
    #[arg(long, value_name = "NAME", long_help = words(LAYOUTS))]
    #[arg(help = words(phrase!(help_layout)))]
    pub layout: Option<String>,
}

const LAYOUTS: &Message = phrase!(help_layouts);

/// The arguments that give one game.
#[derive(Args)]
pub struct GameArgs {
    #[arg(help = words(phrase!(help_game)))]
    game: String,
    #[command(flatten)]
    settings: Settings,
}

/// The arguments that give a position, or a sum of them.
#[derive(Args)]
pub struct PositionArgs {
    #[arg(value_name = "GAME POSITION", required = true, allow_negative_numbers = true)]
    #[arg(help = words(phrase!(help_position)))]
    words: Vec<String>,
    #[command(flatten)]
    settings: Settings,
}

/// The flags that stand for the lines of a problem's file.
#[derive(Args)]
pub struct Lines {
    #[arg(long, value_name = "FORMAT", long_help = words(FORMATS))]
    #[arg(help = words(phrase!(help_input_format)))]
    input: Option<String>,
    #[arg(long, value_name = "CONDITIONS")]
    #[arg(help = words(phrase!(help_bounds)))]
    bounds: Option<String>,
    #[arg(long, value_name = "POSITION")]
    #[arg(help = words(phrase!(help_problem_position)))]
    position: Option<String>,
    #[arg(long, value_name = "LINE", allow_hyphen_values = true)]
    #[arg(help = words(phrase!(help_win)))]
    win: Option<String>,
    #[arg(long, value_name = "LINE", allow_hyphen_values = true)]
    #[arg(help = words(phrase!(help_lose)))]
    lose: Option<String>,
    #[arg(long, value_name = "LINE", allow_hyphen_values = true)]
    #[arg(help = words(phrase!(help_draw)))]
    draw: Option<String>,
}

const FORMATS: &Message = phrase!(help_input_formats);

/// The arguments that give a problem.
#[derive(Args)]
pub struct ProblemArgs {
    #[arg(help = words(phrase!(help_format)))]
    format: String,
    #[command(flatten)]
    lines: Lines,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    ending: super::Ending,
    #[arg(long)]
    #[arg(help = words(phrase!(help_judge_conjecture)))]
    conjecture: bool,
}

/// Reads a command's input within the limits that the user set, and warns of what may not be meant.
pub struct Input<'a> {
    limits: &'a Limits,
    budget: Budget,
    pub outputs: Outputs,
}

impl<'a> Input<'a> {
    /// `outputs` are the flags that name files to write, and their paths.
    pub fn new(limits: &'a Limits, outputs: &[(&'static str, Option<&Path>)]) -> Result<Self> {
        Ok(Self { limits, budget: limits.budget(None), outputs: Outputs::new(outputs)? })
    }

    fn notation(&self, settings: &Settings) -> Result<Notation<'_>> {
        let notation = Notation::new().files(|path| self.outputs.open(path));
        let notation = notation.budget(self.budget.clone()).layout(settings.layout.as_deref())?;
        settings.set.iter().try_fold(notation, |notation, settings| notation.set(settings))
    }

    /// The game of a table up to `upto`.
    pub fn game(&self, arguments: &GameArgs, upto: Option<u64>) -> Result<Ruleset> {
        self.named_game(&arguments.game, &arguments.settings, upto)
    }

    pub fn named_game(
        &self,
        name: &str,
        settings: &Settings,
        upto: Option<u64>,
    ) -> Result<Ruleset> {
        let game = self.notation(settings)?.game(name)?;
        game.warnings_in(upto, locale()).iter().for_each(|warning| self.limits.warn(warning));
        Ok(game)
    }

    pub fn problem(&self, name: &str, lines: &Lines, settings: &Settings) -> Result<Problem> {
        let Lines { input, bounds, position, win, lose, draw } = lines;
        let problem = Problem::new(name, &self.notation(settings)?)?;
        let problem =
            problem.input(input.as_deref()).bounds(bounds.as_deref()).position(position.as_deref());
        if [position, win, lose, draw].iter().any(|line| line.is_some()) && !problem.has_input() {
            let error = Error::new(ErrorKind::Input, say!(no_input_format));
            return Err(error.with_hint(say!(give_input_format)));
        }
        Ok(problem.win(win.as_deref()).lose(lose.as_deref()).draw(draw.as_deref()))
    }

    pub fn judge(&self, arguments: &ProblemArgs) -> Result<Judge> {
        let ProblemArgs { format, lines, settings, ending, conjecture } = arguments;
        let problem = self.problem(format, lines, settings)?.misere(ending.misere);
        let judge = Judge::of(&problem)?.conjecture(*conjecture).budget(self.budget.clone());
        problem.warnings().into_iter().for_each(|warning| self.limits.warn(&text(warning)));
        Ok(judge)
    }

    /// The game that the words give, with no position after it.
    pub fn game_alone(&self, arguments: &PositionArgs) -> Result<Ruleset> {
        match &arguments.words[..] {
            [game] => self.named_game(game, &arguments.settings, None),
            [name, file] if !name.contains([':', '：']) && Path::new(file).is_file() => {
                self.named_game(&format!("{name}:{file}"), &arguments.settings, None)
            }
            _ => Err(Error::new(ErrorKind::Input, say!(starts_take_no_position))),
        }
    }

    pub fn position(&self, arguments: &PositionArgs) -> Result<Position> {
        let position = self.notation(&arguments.settings)?.position(&arguments.words)?;
        position.warnings_in(locale()).iter().for_each(|warning| self.limits.warn(warning));
        Ok(position)
    }

    /// The budget of the work. A time limit that the user set counts the reading too, and a
    /// `default_time` does not.
    pub fn budget(&self, default_time: Option<Duration>) -> Budget {
        match self.limits.time() {
            Some(_) => self.budget.clone(),
            None => self.budget.clone().time_limit(default_time),
        }
    }
}
