//! Green Hackenbush: cut an edge, and all that no longer hangs from the root goes with it.
//! A position is the root, then the numbers of the edges that are cut, from 1 in the file's order.

use std::sync::{Arc, Mutex, PoisonError};

use super::named::{NamedGraph, index};
use crate::base::{Budget, Error, Flow, Message, Result, Rng};
use crate::engines::classic::{Classic, Lister};
use crate::game::{Action, Layout, Mark, Moves, Sentence, Site};
use crate::math::{Natural, Nimber, parse_number};
use crate::search::Digraph;

const NONE: u32 = u32::MAX;
/// The most edges that are looked at in trying cuts one by one.
const TRIAL_WORK: usize = 1 << 24;

#[derive(Clone, Debug)]
pub(crate) struct Hackenbush {
    named: Arc<NamedGraph>,
    /// The edges at each vertex.
    incident: Arc<Digraph>,
    /// The far ends of those edges, in the same order.
    neighbours: Arc<Digraph>,
    /// The value and the moves are asked for in turn, and one tree gives both.
    last: Arc<Mutex<Option<Explored>>>,
}

type Explored = (Vec<u64>, Arc<Tree>);

/// A depth-first tree of what hangs from the root.
#[derive(Debug)]
struct Tree {
    /// The vertices, each before those below it, and the edge that leads down to each.
    order: Vec<(u32, u32)>,
    /// The edges that close a cycle.
    others: Vec<u32>,
    /// For each vertex, whether the edge above it is a bridge.
    is_bridge: Vec<bool>,
    /// For each vertex, the value of all that is below it, with each cycle fused into loops.
    values: Vec<u32>,
}

impl Hackenbush {
    pub fn new(named: NamedGraph) -> Self {
        let ends = (0..2 * named.edges.len()).filter_map(|end| {
            let (edge, (x, y)) = ((end / 2) as u32, named.edges[end / 2]);
            if end % 2 == 0 { Some((x, y, edge)) } else { (x != y).then_some((y, x, edge)) }
        });
        let incident =
            Arc::new(Digraph::from_edges(named.len(), ends.clone().map(|(x, _, edge)| (x, edge))));
        let neighbours = Arc::new(Digraph::from_edges(named.len(), ends.map(|(x, y, _)| (x, y))));
        Self { incident, neighbours, named: Arc::new(named), last: Arc::default() }
    }

    fn across(&self, edge: u32, vertex: u32) -> u32 {
        let (x, y) = self.named.edges[edge as usize];
        x ^ y ^ vertex
    }

    fn tree(&self, position: &[u64]) -> Arc<Tree> {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(known, _)| known != position);
        last.get_or_insert_with(|| (position.into(), Arc::new(self.explore(position)))).1.clone()
    }

    fn explore(&self, position: &[u64]) -> Tree {
        let (root, len) = (position[0] as u32, self.incident.len());
        let mut cut: Vec<u32> = position[1..].iter().map(|&edge| edge as u32 - 1).collect();
        cut.sort_unstable();
        let edges_at =
            |vertex| self.incident.targets(vertex).iter().zip(self.neighbours.targets(vertex));

        let mut tree = Tree {
            order: vec![(root, NONE)],
            others: Vec::new(),
            is_bridge: vec![false; len],
            values: vec![0; len],
        };
        // When each vertex was reached, and the earliest that an edge from below it reaches.
        let (mut times, mut lows) = (vec![NONE; len], vec![0; len]);
        let mut stack = vec![(root, NONE, edges_at(root))];
        times[root as usize] = 0;
        while let Some((vertex, above, edges)) = stack.last_mut() {
            let at = *vertex as usize;
            if let Some((&edge, &other)) = edges.next() {
                if edge == *above || cut.binary_search(&edge).is_ok() {
                    continue;
                }

                if times[other as usize] == NONE {
                    (times[other as usize], lows[other as usize]) =
                        (tree.order.len() as u32, tree.order.len() as u32);
                    tree.order.push((other, edge));
                    stack.push((other, edge, edges_at(other)));
                } else if times[other as usize] <= times[at] {
                    lows[at] = times[other as usize].min(lows[at]);
                    tree.values[at] ^= 1;
                    tree.others.push(edge);
                }
                continue;
            }
            stack.pop();
            if let Some(&(parent, ..)) = stack.last() {
                tree.is_bridge[at] = lows[at] == times[at];
                tree.values[parent as usize] ^=
                    if tree.is_bridge[at] { tree.values[at] + 1 } else { tree.values[at] ^ 1 };
                lows[parent as usize] = lows[at].min(lows[parent as usize]);
            }
        }
        tree
    }

    /// The cuts that surely leave the value `target`, and those that must be tried.
    ///
    /// Going down, each fused piece gets the value that it would need. Cutting a bridge gives its
    /// branch the value 0. Cutting an edge of a cycle just flips the piece's parity, unless another
    /// edge becomes a bridge. Two such edges lie on the same cycles, so they get the same tag.
    fn cuts(&self, tree: &Tree, target: u32) -> (Vec<u32>, Vec<u32>) {
        let (len, mut rng) = (self.incident.len(), Rng::with_seed(1));
        let (mut sure, mut changes) = (Vec::new(), vec![None; len]);
        changes[tree.order[0].0 as usize] = Some(tree.values[tree.order[0].0 as usize] ^ target);
        for &(vertex, edge) in &tree.order[1..] {
            let (at, change) = (vertex as usize, changes[self.across(edge, vertex) as usize]);
            changes[at] = change;
            if let Some(change) = change.filter(|_| tree.is_bridge[at]) {
                let needed = ((tree.values[at] + 1) ^ change).checked_sub(1);
                sure.extend(needed.is_none().then_some(edge));
                changes[at] = needed.map(|needed| needed ^ tree.values[at]);
            }
        }
        let (mut tags, mut tagged) = (vec![0; len], Vec::new());
        for &edge in &tree.others {
            let ((x, y), tag) = (self.named.edges[edge as usize], rng.u64(..));
            tags[x as usize] ^= tag;
            tags[y as usize] ^= tag;
            tagged.push((tag, edge, changes[x as usize]));
        }
        for &(vertex, edge) in tree.order[1..].iter().rev() {
            tags[self.across(edge, vertex) as usize] ^= tags[vertex as usize];
            let at = vertex as usize;
            tagged.extend((!tree.is_bridge[at]).then_some((tags[at], edge, changes[at])));
        }
        tagged.retain(|(_, _, change)| change.is_some());
        tagged.sort_unstable();
        let mut doubtful = Vec::new();
        for same in tagged.chunk_by(|x, y| x.0 == y.0) {
            match same {
                [(_, edge, change)] => sure.extend((*change == Some(1)).then_some(edge)),
                _ => doubtful.extend(same.iter().map(|(_, edge, _)| edge)),
            }
        }
        (sure, doubtful)
    }

    fn value_of(&self, position: &[u64]) -> u32 {
        self.tree(position).values[position[0] as usize]
    }
}

fn small(position: &[Natural]) -> Vec<u64> {
    position.iter().map(|number| index(number).into()).collect()
}

fn after_cut(position: &[u64], edge: u32) -> Vec<u64> {
    let mut left = [position, &[u64::from(edge) + 1]].concat();
    left[1..].sort_unstable();
    left
}

impl Classic for Hackenbush {
    const HAS_NAMES: bool = true;
    const METHOD: &Message = phrase!(hackenbush_method);
    const LESSON: &Message = phrase!(hackenbush_lesson);

    fn name(&self) -> String {
        format!("hackenbush:{}", self.named.file)
    }

    fn layout(&self) -> Layout {
        Layout::Whole(None)
    }

    fn law(&self) -> (Sentence, &'static Message) {
        let statement = Sentence::new(
            "with its cycles fused into loops, a vertex has the xor of its loops' 1s and of each branch's value plus 1",
            say!(law_of_hackenbush),
        );
        (statement, phrase!(source_of_hackenbush))
    }

    fn check(&self, position: &[Natural]) -> Result<()> {
        let edges = self.named.edges.len();
        if position[1..].iter().any(|edge| edge.is_zero() || *edge > edges.into()) {
            return Err(Error::input(say!(cut_edges, edges)));
        }
        self.named.check(&position[..1])
    }

    fn options(&self, position: &[u64], visit: Lister) -> Flow {
        let tree = self.tree(position);
        let mut edges = tree.order[1..].iter().map(|(_, edge)| edge).chain(&tree.others);
        edges.try_for_each(|&edge| visit(&after_cut(position, edge)))
    }

    fn value(&self, position: &[Natural], budget: &Budget) -> Result<Option<Nimber>> {
        // The tree with the stack that explores it, and the tags of its cuts.
        let (len, edges) = (self.named.len(), self.named.edges.len());
        budget.take_in(80 * len + 36 * edges, phrase!(unit_edges), edges)?;
        Ok(Some(u64::from(self.value_of(&small(position))).into()))
    }

    fn moves_to(&self, position: &[Natural], target: &Natural, moves: &mut Moves) -> Result<bool> {
        let (position, Ok(target)) = (small(position), u32::try_from(target)) else {
            return Ok(true);
        };
        let (mut cuts, doubtful) = self.cuts(&self.tree(&position), target);
        let trials = TRIAL_WORK / (self.named.edges.len() + self.incident.len());
        // A handful of trials among a great many would cost much and settle little.
        let trials = if trials < 16 && trials < doubtful.len() { 0 } else { trials };
        for &edge in doubtful.iter().take(trials) {
            moves.budget().check(phrase!(unit_cuts), cuts.len() as u64)?;
            cuts.extend((self.value_of(&after_cut(&position, edge)) == target).then_some(edge));
        }
        cuts.sort_unstable();
        moves.push_many(cuts.len().into(), |at| {
            after_cut(&position, cuts[at]).into_iter().map(Natural::from).collect()
        })?;
        Ok(doubtful.len() <= trials)
    }

    fn working(&self, position: &[Natural], value: Option<&Nimber>, _: &Budget) -> Message {
        let (root, value) = (self.label(0, &position[0]), value.cloned().unwrap_or_default());
        say!(hackenbush_working, root, value, caveat = self.named.caveat)
    }

    fn describe(&self, from: &[Natural], to: &[Natural], _: Site) -> Action {
        let edge = to[1..].iter().find(|edge| !from[1..].contains(edge)).map_or(1, index);
        let (x, y) = self.named.edges[edge as usize - 1];
        let [x, y] = [x, y].map(|end| self.named.name(end as usize));
        Action::new(say!(move_cut, edge, x, y), [Mark::place(edge), Mark::of(&x), Mark::of(&y)])
    }

    fn read(&self, index: usize, word: &str) -> Result<Natural> {
        if index == 0 { self.named.find(word) } else { parse_number(word) }
    }

    fn label(&self, at: usize, number: &Natural) -> String {
        if at == 0 { self.named.name(index(number) as usize) } else { number.to_string() }
    }
}
