//! Tokens on a directed graph: a move takes one token along an edge.

use std::sync::Arc;

use super::named::{NamedGraph, index};
use crate::base::{Budget, Error, Flow, Message, Result};
use crate::game::{Action, Engine, Entry, Mover, Moves, Need, Sink, Site, Study};
use crate::math::{Natural, Nimber, Parts};
use crate::search::{Digraph, Solution, misere_lengths};

#[derive(Clone, Debug)]
pub(crate) struct Tokens {
    named: Arc<NamedGraph>,
    graph: Arc<Digraph>,
}

impl Tokens {
    pub fn new(named: NamedGraph) -> Self {
        Self { graph: Arc::new(named.digraph(named.is_undirected)), named: Arc::new(named) }
    }
}

impl Mover for Tokens {
    fn options(&self, part: &[u64], visit: Sink) -> Flow {
        self.graph
            .targets(part[0] as u32)
            .iter()
            .try_for_each(|&target| visit(Parts::one(&[target.into()])))
    }
}

impl Engine for Tokens {
    fn name(&self) -> String {
        format!("graph:{}", self.named.file)
    }

    fn check(&self, numbers: &[Natural]) -> Result<()> {
        self.named.check(numbers)
    }

    fn has_names(&self) -> bool {
        true
    }

    fn read(&self, _: usize, word: &str) -> Result<Natural> {
        self.named.find(word)
    }

    fn label(&self, _: usize, vertex: &Natural) -> String {
        self.named.name(index(vertex) as usize)
    }

    fn mover(&self, _: &Budget) -> Box<dyn Mover + Send> {
        Box::new(self.clone())
    }

    fn study<'a>(
        &'a self,
        _: &[&[Natural]],
        _: Need,
        budget: &Budget,
    ) -> Result<Box<dyn Study + 'a>> {
        Ok(Box::new(Solved { game: self, solution: Solution::new(&self.graph, budget)? }))
    }

    fn describe(&self, from: &[Natural], to: &[Natural], _: Site) -> Action {
        let (from, to) = (self.label(0, &from[0]), self.label(0, &to[0]));
        Action::naming(say!(move_along, from, to), &[from, to])
    }

    fn starts(&self, misere: bool, budget: &Budget) -> Option<Result<Vec<(String, Entry)>>> {
        let entries = if misere {
            let by_length = |moves: u32| if moves % 2 == 1 { Entry::Value(0) } else { Entry::Win };
            Ok(misere_lengths(&self.graph)
                .iter()
                .map(|moves| moves.map_or(Entry::Draw, by_length))
                .collect())
        } else {
            let vertices = 0..self.graph.len() as u32;
            Solution::new(&self.graph, budget).map(|all| vertices.map(|at| all.entry(at)).collect())
        };
        Some(entries.and_then(|entries| self.named.with_names(entries, budget)))
    }

    fn check_table(&self) -> Result<()> {
        Err(Error::input(say!(graph_has_no_table)).with_hint(say!(solve_the_graph)))
    }
}

struct Solved<'a> {
    game: &'a Tokens,
    solution: Solution,
}

impl Solved<'_> {
    fn account(&self, vertex: u32) -> Message {
        let name = self.game.named.name(vertex as usize);
        match self.solution.entry(vertex) {
            Entry::Value(value) => say!(vertex_has_value, name, value),
            Entry::Win => say!(vertex_wins, name),
            _ => say!(vertex_draws, name),
        }
    }
}

impl Study for Solved<'_> {
    fn method(&self) -> Message {
        say!(graph_method)
    }

    fn value(&self, part: &[Natural]) -> Option<Nimber> {
        self.solution.value(index(&part[0])).map(|value| u64::from(value).into())
    }

    fn is_infinite(&self, part: &[Natural]) -> bool {
        self.value(part).is_none()
    }

    fn length(&self, part: &[Natural]) -> Option<u64> {
        self.solution.length(index(&part[0])).map(u64::from)
    }

    fn may_cycle(&self) -> bool {
        true
    }

    fn progress(&self, from: &[Natural], to: &[Natural]) -> i64 {
        self.solution.progress(index(&from[0]), index(&to[0]))
    }

    fn moves_to(&self, part: &[Natural], target: &Nimber, moves: &mut Moves) -> Result<bool> {
        let Ok(target) = u32::try_from(target.as_natural()) else { return Ok(true) };
        let mut options = self.game.graph.targets(index(&part[0])).to_vec();
        options.retain(|&option| self.solution.value(option) == Some(target));
        options.sort_by_key(|&option| (self.solution.length(option), option));
        options.dedup();
        options.into_iter().for_each(|option| moves.push([option.into()]));
        Ok(true)
    }

    fn reason(&self, part: &[Natural]) -> Message {
        say!(graph_reason, working = self.working(part))
    }

    fn working(&self, part: &[Natural]) -> Message {
        arrange!(
            "{account}{caveat}",
            account = self.account(index(&part[0])),
            caveat = self.game.named.caveat
        )
    }

    fn lesson(&self, part: &[Natural]) -> Message {
        const MOST_SHOWN: usize = 20;
        let options = self.game.graph.targets(index(&part[0]));
        let shown = options.iter().take(MOST_SHOWN).map(|&option| self.account(option));
        let end = match options.len() {
            0 => Some(say!(none)),
            len => (len > MOST_SHOWN).then(|| "...".into()),
        };
        say!(graph_lesson, options = Message::join(shown.chain(end), "\n  "))
    }
}
