//! Tells a graph's format from its text, and reads it or refuses it by name.

mod counted;
mod dimacs;
mod dot;
mod edge_list;
mod foreign;
mod gml;
mod graph6;
mod header;
mod layout;
mod rows;
#[cfg(test)]
mod tests;

pub(crate) use layout::GraphLayout;

use super::named::{Builder, NamedGraph};
use crate::base::text::{folded, quote};
use crate::base::{Budget, Error, Result};

impl NamedGraph {
    /// The graph in `text`. A `layout` settles what the text leaves open.
    pub fn parse(
        text: &str,
        file: &str,
        layout: Option<GraphLayout>,
        budget: &Budget,
    ) -> Result<Self> {
        let text =
            text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0', '\n', '\r']);
        let mut builder = Builder::new(file, text.len(), budget);
        let is_open = layout.is_none_or(|layout| layout == GraphLayout::Ids);
        if dot::is_meant(text) {
            dot::read(text, &mut builder)
        } else if gml::is_meant(text) {
            gml::read(text, layout == Some(GraphLayout::Ids), &mut builder)
        } else if dimacs::is_meant(text) {
            dimacs::read(text, &mut builder)
        } else if is_open && graph6::is_meant(text, file) {
            graph6::read(text, &mut builder)
        } else if let Some(refusal) = foreign::refusal(text).filter(|_| is_open) {
            Err(refusal)
        } else {
            edge_list::read(text, layout.filter(|_| !is_open), &mut builder)
        }?;
        if builder.graph.len() == 0 {
            return Err(Error::input(say!(no_graph)));
        }
        if let Some([one, other]) = look_alikes(&builder.graph) {
            builder.warn(say!(look_alike, one, other));
        }
        if let Some(name) = run_together(&builder.graph) {
            builder.warn(say!(run_together, name));
        }
        Ok(builder.graph)
    }
}

/// A name that is made of other names or numbers, as the `2 3` of `1 -> 2 3` is.
fn run_together(graph: &NamedGraph) -> Option<String> {
    let names = || (0..graph.len()).map(|vertex| graph.spelling(vertex));
    let is_name = |word: &str| graph.exactly(word).is_some() || word.parse::<u64>().is_ok();
    let name = names().find(|name| name.contains(' ') && name.split_whitespace().all(is_name))?;
    names().any(|name| !name.contains(' ')).then(|| quote(name))
}

/// Two names that differ only in the width of some characters.
fn look_alikes(graph: &NamedGraph) -> Option<[String; 2]> {
    let mut names = (0..graph.len()).map(|vertex| graph.spelling(vertex));
    names.find_map(|name| {
        let plain = (!name.is_ascii()).then(|| folded(name)).filter(|plain| plain != name)?;
        graph.exactly(&plain).map(|_| [quote(name), quote(&plain)])
    })
}
