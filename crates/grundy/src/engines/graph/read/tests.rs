//! Each format and layout, on files of the kinds that people and programs write.

use proptest::prelude::*;

use crate::base::{Budget, Message};
use crate::engines::graph::named::NamedGraph;
use crate::testing::seeded;

fn parse(text: &str, layout: Option<&str>) -> crate::base::Result<NamedGraph> {
    let layout = layout.map(|name| name.parse().unwrap());
    NamedGraph::parse(text, "f", layout, &Budget::new())
}

/// The edges and the number of vertices, or the error.
fn read_as(text: &str, layout: Option<&str>) -> String {
    let graph = match parse(text, layout) {
        Ok(graph) => graph,
        Err(error) => return error.to_string(),
    };
    let mark = if graph.is_undirected { "-" } else { ">" };
    let edge = |&(x, y): &(u32, u32)| {
        format!("{}{mark}{}", graph.name(x as usize), graph.name(y as usize))
    };
    format!("{} of {}", graph.edges.iter().map(edge).collect::<Vec<_>>().join(" "), graph.len())
}

fn check(cases: &[(&str, &str)]) {
    let wrong = cases.iter().flat_map(|&(text, meaning)| {
        let saved = [text.into(), format!("\u{feff}{}\r\n\u{1a}", text.replace('\n', "\r\n"))];
        let forms = saved.map(|text: String| (read_as(&text, None), text));
        forms.into_iter().find(|(read, _)| read.replace("\\r", "") != meaning)
    });
    assert_eq!(wrong.collect::<Vec<_>>(), []);
}

#[test]
fn typed_lines() {
    check(&[
        ("1 2\n2 3\n3 4", "1>2 2>3 3>4 of 4"),
        ("# doors\n1,2 # first\n\n2\t3\r4 -> 1", "1>2 2>3 4>1 of 4"),
        ("５　２\n1，2\n2；3", "1>2 2>3 of 5"),
        ("１ ２\n2 3\n3 4\n4 5", "1>2 2>3 3>4 4>5 of 5"),
        ("a b\nb c", "a>b b>c of 3"),
        ("u v\nv w", "u>v v>w of 3"),
        ("graph b\nb c", "graph>b b>c of 3"),
        ("a -> b;\nb --> c;\nc→d", "a>b b>c c>d of 4"),
        ("a,b;\nb,c;", "a>b b>c of 3"),
        ("(1, 2),\n(2, 3),\n(3, 4)", "1>2 2>3 3>4 of 4"),
        ("Ａ A\n甲（一） 甲(一)", "Ａ>A 甲（一）>甲(一) of 4"),
        ("\"New York\" Rome\nRome\t\tOslo", "New York>Rome Rome>Oslo of 3"),
        ("a: b c\nb: c\nc:", "a>b a>c b>c of 3"),
        ("0: [1, 2]\n1: []", "0>1 0>2 of 3"),
        ("1 2\n2 3 7", "line 2, column 5: an edge is two vertices, but this line has 3 fields"),
        ("3 -> 1\n3→2", "3>1 3>2 of 3"),
        (
            "0 2\n1 {}\n2 {}\n1 0\n2 0",
            "this is networkx's multiline adjacency list, which grundy does not read",
        ),
        ("a <- b", "line 1, column 3: an arrow must point from left to right"),
        ("# nothing", "there is no graph in the file"),
    ]);
}

#[test]
fn headers_and_titles() {
    check(&[
        ("from to\n3 1\n0 2", "3>1 0>2 of 4"),
        ("a b\n1 2", "1>2 of 2"),
        ("id,to,from\n1,a,b", "b>a of 2"),
        ("源节点,目标节点\n甲,乙", "甲>乙 of 2"),
        ("My graph,,\n,,\nfrom,to,weight\na,b,1", "a>b of 2"),
        ("Roads of 2024\n\nfrom,to\na,b", "a>b of 2"),
        ("Edges\n1 2\n2 3\n3 4", "1>2 2>3 3>4 of 4"),
        ("Sample Input\n3 2\n1 2\n2 3", "1>2 2>3 of 3"),
        ("name,friend,since\nann,bob,2001\nbob,cy,2002", "ann>bob bob>cy of 3"),
        (",0,1\n0,5,6\n1,6,7", "5>6 6>7 of 3"),
        ("sep=;\nfrom;to\na,1;b", "a,1>b of 2"),
        ("| from | to |\n|---|---|\n| a | b |\n| b | c |", "a>b b>c of 3"),
        ("|    | p | q |\n|---:|:--|:--|\n|  0 | a | b |\n|  1 | b | c |", "a>b b>c of 3"),
        ("p | q\n--|--\na | b", "a>b of 2"),
        (",p,q\n0,0,2\n1,1,0", "0>2 1>0 of 3"),
        ("id,parent,weight\n1,0,5\n2,1,7", "1>0 2>1 of 3"),
        ("编号,城市1,城市2\n1,7,4\n2,8,4", "7>4 8>4 of 3"),
        ("   source  target\n0       5       2\n1       2       7", "5>2 2>7 of 3"),
    ]);
    assert_eq!(read_as("0,5,6\n1,6,7\n2,7,5", Some("indexed")), "5>6 6>7 7>5 of 3");
    assert_eq!(read_as("1 -> 2 3\n2 -> 3", Some("adjacency")), "1>2 1>3 2>3 of 3");
    for (text, layout) in [("0,5,6\n1,6,7\n2,7,5", "indexed"), ("1 -> 2 3\n2 -> 3", "adjacency")] {
        assert!(
            parse(text, None).unwrap().warnings[0]
                .to_string()
                .contains(&format!("`--layout {layout}`"))
        );
    }
}

#[test]
fn one_separator_for_a_file() {
    check(&[
        ("Source,Target,Weight\nNew York,\"Rome, Italy\",9\nlone", "New York>Rome, Italy of 3"),
        ("from\tcost\tto\tnote\np\t\tq\tx\nq\t2\tr\t", "p>q q>r of 3"),
        ("\tsource\ttarget\n0\t7\t8\n1\t8\t9", "7>8 8>9 of 3"),
        ("from,to\n\"a \"\"b\"\"\",c\nc,\"two\nlines\"", "a \"b\">c c>two\\nlines of 3"),
        ("from,to\nx; y,a->b\na->b,z--z", "x; y>a->b a->b>z--z of 3"),
        ("from;to;weight\na,b;c;1,5", "a,b>c of 2"),
        ("from,to\nroom #1,room #2\nroom #2,hall # the last", "room #1>room #2 room #2>hall of 3"),
        ("a, \"b, c\"\nd, a", "a>b, c d>a of 3"),
        (",a,b,,\n,b,c,,\n,,,,", "a>b b>c of 3"),
        ("from,to\n1,2.0\n2,3.0\n3,", "1>2 2>3 of 3"),
        ("from,to\na,b\n,c", "line 3, column 1: a vertex's name is missing"),
        ("from,to\na,\"b\nb,c", "line 2, column 3: this quote is not closed"),
    ]);
}

#[test]
fn networkx_and_snap() {
    check(&[
        ("0 1 {}\n1 2 {'weight': 3, 'color': 'red'}", "0>1 1>2 of 3"),
        ("a,b,{'w': 1, 'x': 2}\nb,c,{}", "a>b b>c of 3"),
        ("(0, 0) (1, 0) {}\n(1, 0) (1, 1) {}", "(0, 0)>(1, 0) (1, 0)>(1, 1) of 3"),
        ("a b 0.5\nb c -1e3", "a>b b>c of 3"),
        ("7,8,-2,1289241911.7\n8,9,4,1289241941.5", "7>8 8>9 of 3"),
        (
            "0 1 2\n1 2 3\n2\n3",
            "line 1, column 5: an edge is two vertices, but this line has 3 fields",
        ),
        ("# Nodes: 3 Edges: 2\n2\t1\n1\t0", "2>1 1>0 of 3"),
        ("# Undirected graph: x.txt\n# Nodes: 2 Edges: 1\n5\t6", "5-6 of 2"),
    ]);
}

#[test]
fn contests() {
    check(&[
        ("3 1\n0 2", "0>2 of 3"),
        ("4 2\n1 2 10\n2 3 20", "1>2 2>3 of 4"),
        ("3 2\n1 2\n2 3\n0 0", "1>2 2>3 of 3"),
        ("3\n0 1\n0 2", "0>1 0>2 of 3"),
        ("3\n1 2 7\n1 3 8", "1>2 1>3 of 3"),
        ("4\n2\n1 2\n2 3", "1>2 2>3 of 4"),
        ("1\n3 2\n1 2\n2 3", "1>2 2>3 of 3"),
        ("4 2 3\n1 2\n2 3\n1 1 4", "1>2 2>3 of 4"),
        ("4\n2 1 2\n0\n1 3\n0\n1 0\n0", "0>1 0>2 2>3 of 4"),
        ("3\n1 2\n1 3\n0", "1>2 2>3 of 3"),
        ("3 2\n0 1\na b", "3>2 0>1 a>b of 6"),
        ("3 9\n1 2\n2 3", "line 1, column 1: this line seems to promise 9 edges, but 2 follow"),
    ]);
    assert_eq!(parse("4 2 3\n1 2\n2 3\n1 1 4", None).unwrap().tokens, [0, 0, 3]);
    let len = |text| parse(text, None).unwrap().len();
    assert_eq!([len("from to\n01 1\n0 00"), len("3 2\n01 2\n1 003")], [4, 3]);
}

#[test]
fn an_open_layout_is_named_and_its_flag_gives_the_other() {
    for (text, layout, other) in [
        ("3 2\n1 2\n2 3", "edges", "3>2 1>2 2>3 of 3"),
        ("3 2\n1 2\n2 3\n1 3", "counts", "1>2 2>3 of 3"),
        ("3\n0 1\n0 2", "edges", "0>1 0>2 of 4"),
        ("3\n1 2\n1 1\n0", "lists-from-0", "0>2 1>1 of 3"),
        ("4\n1 3\n0\n1 1\n0", "lists-from-1", "1>3 3>1 of 4"),
        ("a b 1\nb c 2", "adjacency", "a>b a>1 b>c b>2 of 5"),
        ("person,friend\nann,bob", "header", "ann>bob of 2"),
        ("x y\n1 2", "edges", "x>y 1>2 of 4"),
        (
            "graph [ node [ id 0 label \"1\" ] node [ id 1 label \"2\" ] edge [ source 0 target 1 ] ]",
            "ids",
            "0-1 of 2",
        ),
    ] {
        let warnings = Message::join(parse(text, None).unwrap().warnings, "").to_string();
        let is_offered = warnings.contains(&format!("`--layout {layout}`"));
        assert!(is_offered || read_as(text, None) == other, "{text}: {warnings}");
        assert_eq!(read_as(text, Some(layout)), other);
    }
    for text in ["1 2\n2 3", "from,to\na,b", "a b\nc d", "digraph { a -> b }", "4 1 1\n1 2\n1"] {
        assert_eq!(parse(text, None).unwrap().warnings, [], "{text}");
    }
}

#[test]
fn dot() {
    check(&[
        (
            "/* x */ strict digraph \"g\" { rankdir=LR; node [label=\"a]\"]; a:n -> {b c} -> d [w=1]; a -> b; e }",
            "a>b a>c b>d c>d of 5",
        ),
        ("graph{subgraph s{1--2}\n2--\"x y\"}", "1-2 2-x y of 3"),
        ("digraph { \"a\\\nb\" -> \"a\" + \"b\" [label=\"x\"+\"y\"] }", "ab>ab of 1"),
        (r#"digraph { "\"" -> "\\"; <a> -> a }"#, r#"">\\ a>a of 3"#),
        ("digraph { 乙（二） -> \"乙(二)\"；c－＞d }", "乙（二）>乙(二) c>d of 4"),
        ("digraph { subgraph s { a } x -> subgraph s { b } }", "x>a x>b of 3"),
        ("digraph { -1.5 -> 2b }", "-1.5>2 of 3"),
        ("graph { a -- b [key=0]; b -- a [key=0]; a -- b [key=1] }", "a-b a-b of 2"),
        (
            "digraph {\n a -- b }",
            "line 2, column 4: expected `->` in this kind of graph, found `--`",
        ),
        ("digraph { a -> b", "line 1, column 17: expected `}`, but the file ends"),
    ]);
    assert!(read_as(&format!("graph {}", "{".repeat(9999)), None).contains("limit"));
}

/// The codes of graph6 and its kin are the examples of McKay's description of the formats.
#[test]
fn other_formats() {
    check(&[
        ("DQc", "0-2 1-3 0-4 3-4 of 5"),
        (">>sparse6<<:Fa@x^", "0-1 0-2 1-2 5-6 of 7"),
        ("&DI?AO?", "0>2 0>4 3>1 3>4 of 5"),
        ("A_\nBw", "this graph6 file holds 2 graphs"),
        ("c x\np edge 4 2\ne 1 2\ne 2 1\ne 2 3", "1-2 2-3 of 4"),
        ("p sp 2 1\nc x\na 2 1 9", "2>1 of 2"),
        ("p tw 3 1\n1 3", "1-3 of 3"),
        ("p edge 2 1\ne 1 3", "line 2, column 5: a vertex is a number from 1 to 2"),
        (
            "Creator \"x\"\ngraph\n[ directed 1 edge [ source 5 target 7 ]\nnode [ id 5 label \"&#30002; &amp; ]\" graphics [ id 9 ] ] node [ id 7 label \"b\" ] ]",
            "甲 & ]>b of 2",
        ),
        (
            "graph [ node [ id 1 ] edge [ source 1 target 2 ] ]",
            "line 1, column 46: no node has the id `2`",
        ),
    ]);
}

#[test]
fn what_is_not_read_is_refused_by_name() {
    for (text, name) in [
        ("*Vertices 2\n1 \"a\"\n2 \"b\"\n*Arcs\n1 2", "Pajek"),
        ("<?xml version='1.0'?>\n<graphml xmlns=\"x\">\n</graphml>", "GraphML"),
        ("<gexf>\n</gexf>", "GEXF"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 2", "Matrix Market"),
        ("{\n\"nodes\": []\n}", "JSON"),
        ("[\n[1, 2]\n]", "JSON"),
        ("[(1, 2), (2, 3)]", "list"),
        ("graph TD\nA --> B", "Mermaid"),
        ("1 First\n2 Second\n#\n1 2", "TGF"),
        ("0 1 0\n0 0 1\n0 0 0", "matrix"),
        ("3\n010\n001\n000", "matrix"),
        (",a,b,c\na,0,5,0\nb,0,0,2\nc,0,0,0", "matrix"),
        ("p cnf 2 1\n1 -2 0", "cnf"),
    ] {
        assert!(parse(text, None).unwrap_err().to_string().contains(name), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_is_read_or_refused(
        head in "(digraph ?\\{|graph \\[|p edge 3 1\n|[1-3]( [1-3]){0,2}\n|:|from,to\n|)",
        text in "([a-c0-3 \t\n,;\"#{}()<>=:é；\\[\\]\\\\]|->|--|//|/\\*|node|id){0,24}",
        layout in prop::option::weighted(0.3, prop::sample::select(vec!["edges", "header", "counts", "adjacency", "lists-from-1"])),
    ) {
        if let Ok(graph) = parse(&(head + &text), layout) {
            prop_assert!(graph.edges.iter().all(|&(x, y)| (x.max(y) as usize) < graph.len()));
        }
    }

    #[test]
    fn any_names_come_back_from_csv(
        names in prop::collection::hash_set("[a-c甲（][a-c ,;\"#|>\t甲（，-]{0,5}[a-c）]", 2..6),
        separator in prop::sample::select(vec![b',', b';', b'\t']),
    ) {
        let names = Vec::from_iter(names);
        prop_assume!(!names.concat().contains("# "));
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        writer.write_record(["from", "to"]).unwrap();
        names.windows(2).for_each(|pair| writer.write_record(pair).unwrap());
        let graph = parse(str::from_utf8(&writer.into_inner().unwrap()).unwrap(), None).unwrap();
        prop_assert_eq!((0..graph.len()).map(|at| graph.spelling(at)).collect::<Vec<_>>(), names);
    }
}
