//! The built-in games. `grundy games` and the manual both list them from here.

use super::{Build, BuiltIn, OnGraph, Ruleset};
use crate::base::text::quote;
use crate::base::{Error, Locale, Message, Result};
use crate::engines::board::{Chomp, Placing};
use crate::engines::classic::coins::{Coins, Line};
use crate::engines::classic::euclid::Euclid;
use crate::engines::classic::fraenkel::Fraenkel;
use crate::engines::classic::game::{Classic, ClassicEngine};
use crate::engines::classic::lasker::Lasker;
use crate::engines::classic::moore::Moore;
use crate::engines::classic::multiple::MultipleNim;
use crate::engines::classic::staircase::{SilverDollar, Staircase};
use crate::engines::graph::{Geography, Hackenbush, Tokens};
use crate::engines::heap::{Code, HeapEngine, HeapGame, Takes};
use crate::math::{Endless, Natural, parse_number};

const FORMULA: &Message = phrase!(by_formula);
const WINNER_FORMULA: &Message = phrase!(by_winner_formula);
const PERIOD: &Message = phrase!(by_period);
const SEARCH: &Message = phrase!(pruning_method);
const TABLE: &Message = phrase!(by_table);

/// `names` are the name, with a letter for any argument, and then its aliases.
const fn game(
    names: &'static [&'static str],
    rule: &'static Message,
    example: &'static str,
    method: &'static Message,
    build: Build,
) -> BuiltIn {
    BuiltIn { names, rule, example, method, build, locale: Locale::ENGLISH }
}

#[rustfmt::skip]
pub(super) const CATALOG: &[BuiltIn] = &[
    game(&["bash:M", "巴什", "bachet"], phrase!(rule_of_bash), "bash:3 23", FORMULA,
        Build::With(phrase!(the_largest_take), |most| Ruleset::bash(largest_take(most)?))),
    game(&["nim", "尼姆"], phrase!(rule_of_nim), "nim 3 4 5", FORMULA,
        Build::Plain(Ruleset::nim)),
    game(&["wythoff", "威佐夫", "wythoffs"], phrase!(rule_of_wythoff),
        "wythoff 10 20", WINNER_FORMULA, Build::Plain(Ruleset::wythoff)),
    game(&["wythoff:K", "fraenkel"], phrase!(rule_of_fraenkel),
        "wythoff:2 10 20", WINNER_FORMULA, Build::With(phrase!(the_bound), |slack| {
            let slack = positive(slack)?;
            Ok(if slack.is_one() { Ruleset::wythoff() } else { classic(Fraenkel { slack }) })
        })),
    game(&["moore:K", "moores-nim", "nim-k", "nimk"], phrase!(rule_of_moore), "moore:2 3 4 5", WINNER_FORMULA,
        Build::With(phrase!(the_heaps_moved), |most| {
            let most = positive(most)?.try_into().map_err(|_| Error::input(say!(moore_limit)))?;
            Ok(classic(Moore { most }))
        })),
    game(&["staircase", "staircase-nim", "阶梯", "阶梯尼姆"], phrase!(rule_of_staircase),
        "staircase 0 2 1 4", FORMULA, Build::Plain(|| classic(Staircase))),
    game(&["silver-dollar"], phrase!(rule_of_silver_dollar),
        "silver-dollar 2 5 9", FORMULA, Build::Plain(|| classic(SilverDollar))),
    game(&["lasker", "laskers-nim"], phrase!(rule_of_lasker), "lasker 3 4 8", FORMULA,
        Build::Plain(|| classic(Lasker))),
    game(&["fibonacci-nim", "斐波那契", "斐波那契尼姆"], phrase!(rule_of_fibonacci_nim),
        "fibonacci-nim 100", WINNER_FORMULA, Build::Plain(|| classic(MultipleNim { factor: 2u8.into() }))),
    game(&["multiple-nim:K"], phrase!(rule_of_multiple_nim), "multiple-nim:3 19", WINNER_FORMULA,
        Build::With(phrase!(the_factor), |factor| Ok(classic(MultipleNim { factor: positive(factor)? })))),
    game(&["euclid", "euclids", "欧几里得"], phrase!(rule_of_euclid), "euclid 34 12", FORMULA,
        Build::Plain(|| classic(Euclid))),
    game(&["turning-turtles"], phrase!(rule_of_turtles),
        "turning-turtles 3 4 6", FORMULA, Build::Plain(|| classic(Coins(vec![Line::TurningTurtles])))),
    game(&["mock-turtles"], phrase!(rule_of_mock_turtles), "mock-turtles 2 5 9", FORMULA,
        Build::Plain(|| classic(Coins(vec![Line::MockTurtles])))),
    game(&["ruler"], phrase!(rule_of_ruler), "ruler 4 6 7", FORMULA,
        Build::Plain(|| classic(Coins(vec![Line::Ruler])))),
    game(&["tartan:A,B"], phrase!(rule_of_tartan),
        "tartan:ruler,mock-turtles 4 5", phrase!(by_nim_product), Build::With(phrase!(two_turning_games), tartan)),
    game(&["turning-corners"], phrase!(rule_of_corners), "turning-corners 4 4 2 3", phrase!(by_nim_product),
        Build::Plain(|| classic(Coins(vec![Line::TurningTurtles; 2])))),
    game(&["rugs"], phrase!(rule_of_rugs), "rugs 4 6", phrase!(by_nim_product),
        Build::Plain(|| classic(Coins(vec![Line::Ruler; 2])))),
    game(&["subtract:SET", "subtraction"], phrase!(rule_of_subtract), "subtract:1,3,4 10**20", PERIOD,
        Build::With(phrase!(the_takes), |takes| Ok(Ruleset::heap(HeapGame::Subtract(Takes::Finite(takes.parse()?)))))),
    game(&["allbut:SET", "all-but"], phrase!(rule_of_all_but), "allbut:2,3,7 10**20", PERIOD,
        Build::With(phrase!(the_barred_takes), |takes| Ok(Ruleset::heap(HeapGame::AllBut(takes.parse()?))))),
    game(&["subtract-square", "subtract-squares", "subtract-a-square"], phrase!(rule_of_squares), "subtract-square 1000", TABLE,
        Build::Plain(|| endless(Endless::Squares))),
    game(&["subtract-prime", "subtract-primes"], phrase!(rule_of_primes), "subtract-prime 1000", TABLE,
        Build::Plain(|| endless(Endless::Primes))),
    game(&["subtract-fibonacci"], phrase!(rule_of_fibonacci), "subtract-fibonacci 1000", TABLE,
        Build::Plain(|| endless(Endless::Fibonacci))),
    game(&["kayles", "凯尔斯"], phrase!(rule_of_kayles), "kayles 10**20 7", PERIOD,
        Build::Coded("0.77")),
    game(&["dawson", "dawsons-chess"], phrase!(rule_of_dawson), "dawson 50", PERIOD,
        Build::Coded("0.137")),
    game(&["dawsons-kayles"], phrase!(rule_of_dawsons_kayles), "dawsons-kayles 50", PERIOD,
        Build::Coded("0.07")),
    game(&["officers"], phrase!(rule_of_officers), "officers 1000", TABLE,
        Build::Coded("0.6")),
    game(&["treblecross"], phrase!(rule_of_treblecross),
        "treblecross 11", TABLE, Build::Plain(|| Ruleset::new(HeapEngine::treblecross()))),
    game(&["grundys-game", "grundy", "grundys"], phrase!(rule_of_grundys_game), "grundys-game 1000", TABLE,
        Build::Plain(|| Ruleset::heap(HeapGame::Code(Code::grundys_game())))),
    game(&["graph:FILE", "dag", "digraph"], phrase!(rule_of_graph),
        "graph:examples/maze.txt hall gate", phrase!(by_smith), Build::Graph(OnGraph(1, |graph| Ruleset::new(Tokens::new(graph))))),
    game(&["hackenbush:FILE", "green-hackenbush"], phrase!(rule_of_hackenbush),
        "hackenbush:examples/house.dot ground", phrase!(hackenbush_method), Build::Graph(OnGraph(4, |graph| classic(Hackenbush::new(graph))))),
    game(&["geography:FILE"], phrase!(rule_of_geography),
        "geography:examples/house.dot roof", phrase!(geography_method), Build::Graph(OnGraph(2, |graph| classic(Geography::new(graph))))),
    game(&["cram", "骨牌"], phrase!(rule_of_cram), "cram 4x5", SEARCH,
        Build::Plain(|| Ruleset::new(Placing::Cram))),
    game(&["chomp", "巧克力"], phrase!(rule_of_chomp),
        "chomp 4x7", TABLE, Build::Plain(|| Ruleset::new(Chomp))),
    game(&["node-kayles"], phrase!(rule_of_node_kayles), "node-kayles 3x7", SEARCH,
        Build::Plain(|| Ruleset::new(Placing::NodeKayles))),
    game(&["node-kayles:FILE"], phrase!(rule_of_graph_kayles), "node-kayles:examples/house.dot all", SEARCH,
        Build::Graph(OnGraph(0, |graph| Ruleset::new(Placing::on_graph(graph))))),
    game(&["queens"], phrase!(rule_of_queens), "queens 9", SEARCH,
        Build::Plain(|| Ruleset::new(Placing::Queens))),
];

fn classic(game: impl Classic) -> Ruleset {
    Ruleset::new(ClassicEngine(game))
}

fn endless(takes: Endless) -> Ruleset {
    Ruleset::heap(HeapGame::Subtract(Takes::Endless(takes)))
}

/// A range, such as `1-3`, gets the hint that it needs.
fn largest_take(text: &str) -> Result<Natural> {
    parse_number(text).map_err(|error| match text.contains(['-', '~']) || text.contains("..") {
        true => error.with_hint(say!(bash_takes_no_range)),
        false => error,
    })
}

fn positive(text: &str) -> Result<Natural> {
    Some(parse_number(text)?)
        .filter(|k| !k.is_zero())
        .ok_or_else(|| Error::input(say!(k_at_least_one)))
}

fn tartan(games: &str) -> Result<Ruleset> {
    let line = |name: &str| {
        Line::ALL.into_iter().find(|line| line.name().eq_ignore_ascii_case(name.trim()))
    };
    match games.split(',').map(line).collect::<Option<Vec<_>>>() {
        Some(lines) if lines.len() == 2 => Ok(classic(Coins(lines))),
        _ => Err(Error::input(say!(not_turning_games, games = quote(games)))
            .with_hint(say!(turning_games_are))),
    }
}
