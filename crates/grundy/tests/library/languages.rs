//! The catalogues agree with each other and with the code, and Chinese answers have no English.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use grundy::{
    Budget, BuiltIn, Language, LawQuery, Locale, Notation, Position, Query, Route, Ruleset,
};

type Names = BTreeSet<String>;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn catalogue(locale: Locale) -> BTreeMap<String, String> {
    let text =
        fs::read_to_string(root().join(format!("crates/grundy/messages/{locale}.txt"))).unwrap();
    let text = text.replace("\r\n", "\n").replace("\n  |", " ");
    let mut messages = BTreeMap::new();
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (id, words) = line.split_once(" = ").expect(line);
        assert!(messages.insert(id.into(), words.into()).is_none(), "{id} stands twice");
    }
    messages
}

fn gaps(template: &str) -> Vec<String> {
    let template = template.replace("{{", "");
    template.split('{').skip(1).map(|gap| gap.split(['}', '|']).next().unwrap().into()).collect()
}

fn sources(folder: &Path, found: &mut Vec<(PathBuf, String)>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let end = path.extension().unwrap_or_default();
        if path.is_dir() && !path.ends_with("node_modules") && !path.ends_with("tests") {
            sources(&path, found);
        } else if ["rs", "py", "js", "html"].iter().any(|known| end == *known)
            && !path.ends_with("tests.rs")
        {
            let text = fs::read_to_string(&path).unwrap();
            found.push((path, text.split("\nmod tests {").next().unwrap().into()));
        }
    }
}

fn all_sources() -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for folder in ["crates/grundy/src", "crates/grundy-cli", "crates/grundy-py", "python/grundy"] {
        sources(&root().join(folder), &mut found);
    }
    found
}

/// The arguments of the call that `rest` is inside of.
fn arguments(rest: &str) -> Vec<String> {
    let (mut depth, mut is_quoted, mut found) = (0, false, vec![String::new()]);
    for c in rest.chars() {
        is_quoted ^= c == '"';
        match c {
            _ if is_quoted => {}
            ')' if depth == 0 => break,
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            ',' if depth == 0 => {
                found.push(String::new());
                continue;
            }
            _ => {}
        }
        found.last_mut().unwrap().push(c);
    }
    found
        .iter()
        .map(|argument| argument.trim().into())
        .filter(|text: &String| !text.is_empty())
        .collect()
}

#[test]
fn every_catalogue_has_every_message_with_the_same_arguments() {
    let shape = |locale| -> BTreeMap<String, Vec<String>> {
        let shape = |(id, words): (String, String)| {
            let mut names = gaps(&words);
            // A stated law is read back phrase by phrase, so there the order counts too.
            if !id.starts_with("stated_") {
                names = Vec::from_iter(Names::from_iter(names));
            }
            (id, names)
        };
        catalogue(locale).into_iter().map(shape).collect()
    };
    let english = shape(Locale::ENGLISH);
    for other in Locale::all().map(shape) {
        let ids = english.keys().chain(other.keys());
        assert_eq!(Vec::from_iter(ids.filter(|id| english.get(*id) != other.get(*id))), [""; 0]);
    }
}

#[test]
fn the_code_gives_each_message_its_arguments_and_uses_them_all() {
    let (english, mut used, mut wrong) = (catalogue(Locale::ENGLISH), Names::new(), Vec::new());
    for (path, code) in all_sources() {
        let (marks, prefix): (&[&str], _) = match path.extension().unwrap().to_str().unwrap() {
            "rs" => (&["say!(", "phrase!("], ""),
            "py" => (&["say("], ""),
            _ => (&["say(", "data-text=", "data-label="], "page_"),
        };
        for (mark, rest) in
            marks.iter().flat_map(|mark| code.split(mark).skip(1).map(move |rest| (mark, rest)))
        {
            let is_named = mark.contains('!') || rest.trim_start().starts_with('"');
            let given = arguments(rest);
            let Some(first) = given.first().filter(|_| is_named) else { continue };
            let id =
                format!("{prefix}{}", first.trim_start_matches('"').split('"').next().unwrap());
            let named =
                given[1..].iter().filter(|argument| mark.contains('!') || argument.contains('='));
            let names: Names =
                named.map(|argument| argument.split('=').next().unwrap().trim().into()).collect();
            let fits =
                |words: &String| !prefix.is_empty() || Names::from_iter(gaps(words)) == names;
            wrong.extend(
                (!english.get(&id).is_some_and(fits)).then(|| format!("{}: {id}", path.display())),
            );
            used.insert(id);
        }
    }
    assert_eq!(wrong, [""; 0]);
    // The page makes some of its ids as it runs.
    let unused = english.keys().filter(|id| !used.contains(*id) && !id.starts_with("page_"));
    assert_eq!(Vec::from_iter(unused), [""; 0]);
}

#[test]
fn no_error_is_worded_in_the_code() {
    let mut wrong = Vec::new();
    for (path, code) in all_sources() {
        let code: String = code.split_whitespace().collect();
        for call in [
            "Error::input(",
            "with_hint(",
            "Error::failed(",
            "Error::other(",
            "beyond(",
            ".warn(",
            "Error(",
        ] {
            let is_worded = ["\"", "f\"", "format!("]
                .iter()
                .any(|start| code.contains(&format!("{call}{start}")));
            wrong.extend(is_worded.then(|| format!("{}: {call}", path.display())));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

/// Two English words in a row, outside what is quoted as code.
fn english_in(text: &str) -> Option<String> {
    let prose: String = text.split('`').step_by(2).collect();
    let is_word = |word: &str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_common = |word: &str| {
        "the a of is to and or in it has that with for".split(' ').any(|known| known == word)
    };
    let words: Vec<&str> = prose.split([' ', '\n']).collect();
    let mut pairs = words.windows(2);
    pairs
        .find(|pair| {
            is_word(pair[0]) && is_word(pair[1]) && pair.iter().any(|word| is_common(word))
        })
        .map(|pair| pair.join(" "))
}

fn position(text: &str) -> Position {
    let notation = Notation::new().files(|path| File::open(root().join(path)));
    let words: Vec<&str> = match text.split_once(" | ") {
        Some((rule, rest)) => [rule].into_iter().chain(rest.split(' ')).collect(),
        None => text.split(' ').collect(),
    };
    notation.position(words).expect(text)
}

const MORE: [&str; 22] = [
    "kayles 9",
    "kayles 9 9 4",
    "lasker 4 4",
    "0.ff 9",
    "4.07 7 7",
    "treblecross 7 7",
    "wythoff 3 5 4 4",
    "wythoff:3 4 5 3 3",
    "nim 3 + bash:2 7 + wythoff 2 2",
    "cram 2x3 2x3",
    "queens 3 + node-kayles 3x3",
    "chomp 3 2 + chomp 2x2",
    "staircase 0 2 1 + staircase 1 2 2",
    "fibonacci-nim 9 4 + fibonacci-nim 9",
    "ruler 5 + ruler 5 + nim 2",
    "rugs 3 3 2 4",
    "graph:examples/maze.txt hall hall gate",
    "n -> n - 1; n -> n / 2 if n > 0 | 6 6 5",
    "(a, b) -> [(a - 1, b), (b, 0)]; (a, b) -> (a, b - 1) | 2 2 2 2",
    "n -> [n - 1] * 200; n -> [] if n > 0 | 3",
    "nim 1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 9 1 2 3 4 5 6",
    "cram 1x2 1x2 + nim 1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 9 1 2 3 4 5 6",
];

fn starts() -> impl Iterator<Item = &'static str> {
    BuiltIn::all().map(BuiltIn::example).chain(MORE)
}

#[test]
fn a_chinese_verdict_has_no_english() {
    assert_eq!(english_in("先手必胜 and the rest").as_deref(), Some("and the"));
    for (start, misere) in starts()
        .map(|start| (start, false))
        .chain(["nim 1 1", "bash:3 5", "wythoff 2 2", "kayles 5 2"].map(|start| (start, true)))
    {
        let verdict = Query::new().explain(true).misere(misere).solve(&position(start)).unwrap();
        let chinese = verdict.clone().in_locale(Locale::CHINESE);
        assert!(
            verdict.to_string().is_ascii() || misere || start.contains("hackenbush"),
            "{verdict}"
        );
        let text = format!("{chinese}\n{}", chinese.method());
        let text = start.split(" | ").fold(text, |text, own| text.replace(own, ""));
        assert_eq!(english_in(&text), None, "{text}");
    }
}

/// Along random play, each listed move and each winning one is typed back as it is printed.
#[test]
fn every_printed_move_names_itself_in_every_language() {
    let (budget, mut random) = (Budget::new(), fastrand::Rng::with_seed(17));
    for start in
        starts().chain(["kayles 10**6", "lasker 10**20", "euclid 10**30 7", "ruler 1000 3"])
    {
        let mut from = position(start);
        for _ in 0..3 {
            let mut moves = from.moves(400, &budget).unwrap_or_default();
            random.shuffle(&mut moves);
            let is_large =
                from.numbers().any(|number| *number > 900u32.into()) && from.picture().is_none();
            moves.truncate(if is_large { 1 } else { 12 });
            moves.extend_from_slice(Query::new().moves(1).solve(&from).unwrap().winning_moves());
            for (legal, locale) in
                moves.iter().flat_map(|legal| Locale::all().map(move |locale| (legal, locale)))
            {
                let shown = legal.clone().in_locale(locale);
                for text in [shown.action(), shown.to_string()] {
                    let read = from
                        .read_move(&text, &budget)
                        .unwrap_or_else(|error| panic!("{from}: {error}"));
                    assert_eq!(read.to(), legal.to(), "{from}: {text}");
                }
            }
            match moves.first().filter(|_| !is_large) {
                Some(next) => from = next.to(),
                None => break,
            }
        }
    }
}

#[test]
fn a_move_is_read_as_people_type_it() {
    let read = |start, text| {
        position(start)
            .read_move(text, &Budget::new())
            .map(|read| read.to().words().collect::<Vec<_>>().join(" "))
    };
    for (start, text, left) in [
        ("bash:3 7", "取2", "5"),
        ("bash:3 7", "拿两颗", "5"),
        ("bash:3 7", "从第1堆取走3个石子。", "4"),
        ("nim 3 4 5", "从第 1 堆取 2 颗", "1 4 5"),
        ("nim 3 4 15", "第三堆取十二颗", "3 4 3"),
        ("nim 3 4 5", "取２颗，第２堆", "3 2 5"),
        ("nim 3 4 5", "剩下1，4，5", "1 4 5"),
        ("wythoff 5 8", "两堆各取3", "2 5"),
        ("wythoff 5 8", "从两堆同时取3颗", "2 5"),
        ("moore:2 3 4 5", "第1堆取1 第3堆取2", "2 4 3"),
        ("bash:3 4", "剩余1", "1"),
        ("bash:3 4", "移到1", "1"),
        ("bash:3 23", "取3，还剩20", "20"),
        ("bash:3 7", "take 3, leaving 4.", "4"),
        ("nim 3 4 5", "第三堆剩余一颗", "3 4 1"),
        ("nim 3 4 5", "从最后一堆取2颗", "3 4 3"),
        ("nim 3 4 5", "take 2 from the last heap", "3 4 3"),
        ("nim 300 4", "第一堆取一百零五颗", "195 4"),
        ("nim 3 4 5", "堆1取2", "1 4 5"),
        ("nim 3 4 5", "第3取2", "3 4 3"),
        ("nim 3 4 5", "把第3堆取完", "3 4 0"),
        ("nim 3 4 5", "从第1堆取2颗，剩1颗", "1 4 5"),
        ("staircase 0 4 4 4", "把第2级的3颗往下移", "3 1 4 4"),
        ("staircase 0 4 4 4", "from stair 2 move 3", "3 1 4 4"),
        ("silver-dollar 2 5 9", "从9移到7", "2 5 7"),
        ("wythoff 10 13", "2堆各取3", "7 10"),
        ("wythoff 10 13", "第1堆和第2堆各取3", "7 10"),
        ("wythoff 10 13", "第一堆取3第二堆取3", "7 10"),
        ("wythoff 10 13", "皇后移到(4,7)", "4 7"),
        ("n -> n - k for k in 1..n / 2 | 6", "取2", "4"),
        ("n -> n - k for k in 1..n / 2 | 6", "6->3", "3"),
        ("graph:examples/maze.txt hall", "hall→gate", "gate"),
        ("kayles 9", "取1分成5和3", "3 5"),
        ("kayles 10**12", "take 2 and split into 999999999991 and 7", "7 999999999991"),
        ("lasker 4 6", "把第2堆分成2和4", "4 2 4"),
        ("cram 1x2 1x2", "b1 a1 第2个棋盘", "1x2 ##"),
        ("graph:examples/maze.txt hall", "从hall移到gate", "gate"),
    ] {
        assert_eq!(read(start, text).expect(text), left, "{text}");
    }
    for (start, text, cause) in [
        ("kayles 9", "take 1 and split the rest", "符合不止一种走法"),
        ("nim 3 4 5", "取2", "符合不止一种走法"),
        ("nim 3 4 5", "从第4堆取1颗", "没有第 4 堆"),
        ("bash:3 7", "取4", "每次从一堆里取 1 到 3 颗"),
        ("kayles 9", "取3分成3和3", "不合规则"),
        ("grundys-game 8", "分成4和4", "不合规则"),
        ("nim 3 4 5", "3取2", "看不懂"),
        ("nim 3 4 5", "取最后一颗", "看不懂"),
        ("nim 3 4 5", "take last 2", "看不懂"),
        ("wythoff 3 5", "取2和2", "看不懂"),
        ("wythoff 10 13", "各取12", "只有 10 颗"),
        ("kayles 10", "取第2个", "不合规则"),
        ("kayles 10", "随便走", "看不懂"),
        ("staircase 0 4 4 4", "从第4级移到第3级", "不合规则"),
        ("silver-dollar 2 5 9", "把第9格的棋子移6格", "不合规则"),
    ] {
        let error = read(start, text).expect_err(text).in_locale(Locale::CHINESE).to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn check_takes_back_a_law_in_chinese() {
    for (game, losing) in [
        ("kayles", false),
        ("kayles", true),
        ("0.07", true),
        ("allbut:2,3", false),
        ("bash:4", true),
        ("wythoff", true),
        ("n -> n - k for k in l..r", false),
        ("n -> n - k for k in 1..n / 2", false),
        ("n -> n - k for k in 1..n / 3", true),
        ("n -> n - 1; n -> n if n > 3", true),
        ("(a, b) -> (a - 1, b); (a, b) -> (a, b - 1); (a, b) -> (a - 1, b - 1)", true),
    ] {
        let game: Ruleset = game.parse().unwrap();
        let law = LawQuery::new().losing(losing).find(&game).unwrap();
        let chinese = law.clone().in_locale(Locale::CHINESE);
        assert_eq!(english_in(&format!("{} {}", chinese.statement(), chinese.basis())), None);
        if law.kind() == grundy::LawKind::Automaton {
            assert!(
                LawQuery::new()
                    .check(&game, chinese.statement())
                    .unwrap_err()
                    .hint()
                    .unwrap()
                    .contains("verify")
            );
            continue;
        }
        let check = |statement| {
            let report = LawQuery::new().upto(120).check(&game, statement).expect(statement);
            (report.positions(), report.counterexample().is_some())
        };
        assert_eq!(
            check(chinese.statement()),
            (check(law.statement()).0, false),
            "{}",
            chinese.statement()
        );
        let stored = |law: &grundy::Law| law.certificate().map(ToString::to_string).ok();
        assert_eq!(stored(&chinese), stored(&law));
    }
}

#[test]
fn code_differs_only_in_its_comments() {
    let law = LawQuery::new().find(&"bash:3".parse().unwrap()).unwrap();
    let [english, chinese] = [Locale::ENGLISH, Locale::CHINESE]
        .map(|locale| law.clone().in_locale(locale).emit(Language::Cpp).unwrap());
    let code = |text: &str| {
        Vec::from_iter(text.lines().filter(|line| !line.starts_with("//")).map(String::from))
    };
    assert_eq!(code(&english), code(&chinese));
    assert!(
        chinese.contains("此规律已证明")
            && chinese.lines().all(|line| line.bytes().last().is_none_or(|last| last.is_ascii()))
    );
}

#[test]
fn a_route_answers_and_fails_in_the_language_that_is_asked_for() {
    let ask =
        |request: &str| Route::named("solve").unwrap().answer(request.as_bytes(), &Budget::new());
    let answer = ask(r#"{"game": "nim", "position": "3 4 5", "lang": "zh"}"#).unwrap();
    assert!(
        answer.contains(r#""winner":"first""#) && answer.contains("从第 1 堆取 2 颗"),
        "{answer}"
    );
    let error = ask(r#"{"game": "n -> 石子 +", "position": "1", "lang": "zh-CN"}"#).unwrap_err();
    assert_eq!(error.to_string(), "第 1 行第 10 列：这里应当是数或名字，但规则已经结束");
    assert_eq!(error.excerpt(), Some("n -> 石子 +\n           ^"));
    assert!(ask(r#"{"game": "nim", "position": "1", "lang": "xx"}"#).is_err());
}

#[test]
fn a_message_with_no_arguments_has_single_braces() {
    let error = "n -> n - k for k in 3".parse::<Ruleset>().unwrap_err();
    assert!(error.hint().unwrap().ends_with(" `{1, 2, 5}`"));
    assert!(error.in_locale(Locale::CHINESE).hint().unwrap().contains("`{1, 2, 5}`"));
}

#[test]
fn a_law_that_covers_nothing_in_the_range_is_not_said_to_hold() {
    let checked =
        LawQuery::new().upto(30).check(&"kayles".parse().unwrap(), "g(n + 12) = g(n) for n >= 71");
    assert!(checked.unwrap_err().to_string().ends_with("nothing was checked"));
}
