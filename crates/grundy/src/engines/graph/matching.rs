//! Largest matchings in any graph, by Edmonds' blossoms (1965).

use std::collections::VecDeque;

use crate::base::{Budget, Result};
use crate::search::Digraph;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Unseen,
    /// An even alternating path leads to it from the root.
    Outer,
    Inner,
}

/// For each vertex, whether some largest matching leaves it out. `graph` has each edge both ways,
/// and the vertices that are `gone` do not count.
///
/// A search that finds no augmenting path is never needed again, and its outer vertices are just
/// those that can be left out (the theorem of Gallai and Edmonds).
pub(crate) fn inessential(graph: &Digraph, gone: Vec<bool>, budget: &Budget) -> Result<Vec<bool>> {
    let len = graph.len();
    budget.hold((graph.bytes() + 32 * len) as u64, || say!(for_matching, len))?;
    let mut search = Search {
        graph,
        gone,
        mates: vec![NONE; len],
        sides: vec![Side::Unseen; len],
        links: vec![NONE; len],
        bases: (0..len as u32).collect(),
        stamps: vec![0; len],
        stamp: 0,
        seen: Vec::new(),
        queue: VecDeque::new(),
    };
    // Matching the vertices of few neighbours first leaves few for the search.
    let mut order: Vec<u32> = (0..len as u32).collect();
    order.sort_by_key(|&vertex| graph.targets(vertex).len());
    for &vertex in &order {
        let is_free =
            |other: u32| search.mates[other as usize] == NONE && !search.gone[other as usize];
        let free = graph.targets(vertex).iter().filter(|&&other| other != vertex && is_free(other));
        if let Some(&other) =
            free.min_by_key(|&&other| graph.targets(other).len()).filter(|_| is_free(vertex))
        {
            (search.mates[vertex as usize], search.mates[other as usize]) = (other, vertex);
        }
    }
    let mut left_out = vec![false; len];
    for (root, done) in order.into_iter().zip(0..) {
        if search.mates[root as usize] == NONE && !search.gone[root as usize] {
            budget.step(phrase!(unit_vertices), done, Some(len as u64))?;
            let is_stuck = !search.augment(root);
            budget.spend(100 * search.seen.len());
            for vertex in search.seen.drain(..).map(|vertex| vertex as usize) {
                left_out[vertex] = is_stuck && search.sides[vertex] == Side::Outer;
                (search.gone[vertex], search.sides[vertex], search.bases[vertex]) =
                    (is_stuck, Side::Unseen, vertex as u32);
            }
        }
    }
    Ok(left_out)
}

struct Search<'a> {
    graph: &'a Digraph,
    gone: Vec<bool>,
    mates: Vec<u32>,
    sides: Vec<Side>,
    /// The vertex before this one on an alternating path that reaches it by an unmatched edge.
    links: Vec<u32>,
    /// A forest whose roots are the bases of the blossoms.
    bases: Vec<u32>,
    stamps: Vec<u64>,
    stamp: u64,
    seen: Vec<u32>,
    queue: VecDeque<u32>,
}

impl Search<'_> {
    fn mate(&self, vertex: u32) -> u32 {
        self.mates[vertex as usize]
    }

    fn base(&mut self, mut vertex: u32) -> u32 {
        while self.bases[vertex as usize] != vertex {
            self.bases[vertex as usize] = self.bases[self.bases[vertex as usize] as usize];
            vertex = self.bases[vertex as usize];
        }
        vertex
    }

    fn reach(&mut self, vertex: u32, side: Side) {
        self.seen.extend((self.sides[vertex as usize] == Side::Unseen).then_some(vertex));
        self.sides[vertex as usize] = side;
        self.queue.extend((side == Side::Outer).then_some(vertex));
    }

    /// Matches `root` along an augmenting path, if there is one.
    fn augment(&mut self, root: u32) -> bool {
        self.queue.clear();
        self.reach(root, Side::Outer);
        while let Some(vertex) = self.queue.pop_front() {
            for &other in self.graph.targets(vertex) {
                let side = self.sides[other as usize];
                match side {
                    _ if self.gone[other as usize] => {}
                    Side::Unseen => {
                        self.links[other as usize] = vertex;
                        if self.mate(other) == NONE {
                            self.flip(other);
                            return true;
                        }
                        self.reach(other, Side::Inner);
                        self.reach(self.mate(other), Side::Outer);
                    }
                    Side::Outer if self.base(vertex) != self.base(other) => {
                        let base = self.common_base(vertex, other);
                        self.shrink(vertex, other, base);
                        self.shrink(other, vertex, base);
                    }
                    _ => {}
                }
            }
        }
        false
    }

    fn flip(&mut self, mut end: u32) {
        while end != NONE {
            let before = self.links[end as usize];
            self.mates[end as usize] = before;
            end = std::mem::replace(&mut self.mates[before as usize], end);
        }
    }

    /// Where the paths from `x` and `y` to the root meet. They climb in turn.
    fn common_base(&mut self, mut x: u32, mut y: u32) -> u32 {
        self.stamp += 1;
        loop {
            if x != NONE {
                x = self.base(x);
                if std::mem::replace(&mut self.stamps[x as usize], self.stamp) == self.stamp {
                    return x;
                }
                x = if self.mate(x) == NONE { NONE } else { self.links[self.mate(x) as usize] };
            }
            (x, y) = (y, x);
        }
    }

    /// Folds the path from `vertex` up to `base` into the blossom, which `across` closes.
    fn shrink(&mut self, mut vertex: u32, mut across: u32, base: u32) {
        while self.base(vertex) != base {
            self.links[vertex as usize] = across;
            across = self.mate(vertex);
            if self.sides[across as usize] == Side::Inner {
                self.reach(across, Side::Outer);
            }
            for member in [vertex, across] {
                if self.bases[member as usize] == member {
                    self.bases[member as usize] = base;
                }
            }
            vertex = self.links[across as usize];
        }
    }
}
