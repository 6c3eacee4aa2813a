//! An automaton for people. Transitions to the dead state are left out.

use super::Automaton;
use super::numeration::Numeration;
use crate::base::Message;

impl Automaton {
    /// Each state that is shown, with the letters that lead to each other such state.
    pub fn edges(&self, system: Numeration) -> Vec<(u32, Vec<(u32, String)>)> {
        let dead = self.dead().filter(|&dead| dead != 0);
        let edges = |state| {
            let mut edges = std::collections::BTreeMap::<u32, Vec<String>>::new();
            for (letter, &to) in
                self.row(state).iter().enumerate().filter(|&(_, &to)| Some(to) != dead)
            {
                let digits = system.digits(letter, self.tracks.len());
                edges.entry(to).or_default().push(digits.map(|digit| digit.to_string()).collect());
            }
            (state, edges.into_iter().map(|(to, letters)| (to, letters.join(","))).collect())
        };
        (0..self.states() as u32).filter(|&state| Some(state) != dead).map(edges).collect()
    }

    pub fn table(&self, system: Numeration) -> Message {
        let mut lines = Vec::new();
        for (state, edges) in self.edges(system) {
            let edges: Vec<String> =
                edges.iter().map(|(to, letters)| format!("{letters} -> {to}")).collect();
            let line =
                format!("{state:5}  {:6}  {}", self.outputs[state as usize], edges.join("   "));
            lines.push(line.trim_end().to_string());
        }
        let heading = say!(automaton_heading);
        arrange!("{heading}\n{rows}", heading, rows = lines.join("\n"))
    }

    pub fn dot(&self, system: Numeration) -> String {
        let mut text = String::from(
            "digraph law {\n    rankdir=LR;\n    start [shape=point];\n    start -> 0;\n",
        );
        for (state, edges) in self.edges(system) {
            text +=
                &format!("    {state} [label=\"{state} / {}\"];\n", self.outputs[state as usize]);
            for (to, letters) in edges {
                text += &format!("    {state} -> {to} [label=\"{letters}\"];\n");
            }
        }
        text + "}\n"
    }
}
