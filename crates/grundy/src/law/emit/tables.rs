//! Code that works a rule out: a table that is filled in order, or a search that keeps what it finds.

use super::code::Code;
use super::language::Language::{self, Cpp, Python};
use super::moves::{Aim, Played};
use super::step::{Step, Type, give, guarded, new, over, push, range, set, when};
use crate::lang::Rule;

impl Played<'_> {
    fn is_of_truths(&self) -> bool {
        self.aim == Aim::Winners
    }

    pub fn table_type(&self) -> Type {
        Type::Table(self.rule.arity, self.is_of_truths())
    }

    pub fn memo_type(&self) -> Type {
        Type::Memo(self.is_of_truths())
    }

    pub fn entry_type(&self) -> Type {
        if self.is_of_truths() { Type::Bool } else { Type::Int }
    }

    pub fn in_table(fields: &[String], language: Language) -> String {
        fields.iter().fold("table".into(), |table, field| language.member(&table, field))
    }

    /// The steps that start on a position's options, and its entry once they are all seen.
    fn gathering(&self, language: Language) -> (Vec<Step>, String) {
        let mex = format!("mex({})", language.lent("options"));
        let entry = match self.aim {
            Aim::MisereValues => language
                .pick([
                    "options.empty() ? 1 : MEX",
                    "MEX if options else 1",
                    "if options.is_empty() { 1 } else { MEX }",
                ])
                .replace("MEX", &mex),
            _ => mex,
        };
        (vec![Step::Start("options".into())], entry)
    }

    /// What is done with the entry of an option. `win` is the step for a move that wins.
    fn found(&self, entry: Option<&str>, win: &[Step], language: Language) -> Vec<Step> {
        match (self.aim, entry) {
            (Aim::Winners, None) => win.into(),
            (Aim::Winners, Some(wins)) => vec![when(&language.not(wins), win.into())],
            (aim, entry) => {
                vec![push("options", entry.unwrap_or(if aim == Aim::Values { "0" } else { "1" }))]
            }
        }
    }

    /// Defines `make_table`, which takes the largest of each field, and any `opening`, which reads
    /// that table. `falling` has a bit for each field that is filled from its largest down.
    pub fn write_table(&self, code: &mut Code, falling: u32) {
        let language = code.language;
        self.write_domain(code);
        let fields: Vec<String> =
            self.fields(self.rule, language).into_iter().map(|(name, _)| name).collect();
        let (here, sides) =
            (Self::in_table(&fields, language), fields.iter().map(|name| format!("max_{name}")));
        let win = [set(&here, language.truth(true))];
        let moves =
            self.moves(code, self.rule, &|fields| Self::in_table(fields, language), &|entry| {
                self.found(entry, &win, language)
            });
        let (first, entry) = self.gathering(language);
        let body = if self.is_of_truths() {
            moves
        } else {
            [first, moves, vec![set(&here, &entry)]].concat()
        };
        let test = (!self.rule.domain.is_empty())
            .then(|| format!("is_position({})", self.arguments(&fields, language)));
        let mut steps = guarded(test.as_slice(), body);
        let mut blank = if self.is_of_truths() { language.truth(false) } else { "0" }.to_string();
        for (depth, (at, name)) in (1..).zip(fields.iter().enumerate().rev()) {
            let last = format!("max_{name}");
            blank = match language {
                Cpp => format!(
                    "{}({last} + 1, {blank})",
                    code.spelled(Type::Table(depth, self.is_of_truths()))
                ),
                Python if depth == 1 => format!("[{blank}] * ({last} + 1)"),
                Python => format!("[{blank} for _ in range({last} + 1)]"),
                _ => format!("vec![{blank}; {last} as usize + 1]"),
            };
            steps = vec![if falling >> at & 1 == 1 {
                Step::Down(name.clone(), last, steps)
            } else {
                range(name, "0", &last, steps)
            }];
        }
        let declared = match blank.split_once('(').filter(|_| language == Cpp) {
            Some((kind, sizes)) => Step::Line(format!("{kind} table({sizes};")),
            None => Step::Hold("table".into(), self.table_type(), blank),
        };
        let arguments: Vec<_> =
            sides.map(|side| (side, Type::Int)).chain(self.parameters.clone()).collect();
        code.note(&self.meaning());
        code.function(
            "make_table",
            &arguments,
            self.table_type(),
            &[vec![declared], steps, vec![give("table")]].concat(),
        );
        if let Some(first) = &self.rule.opening {
            self.write_stage(code, "opening", first, true);
        }
    }

    fn meaning(&self) -> crate::base::Message {
        match self.aim {
            Aim::Values => say!(code_of_values),
            Aim::Winners => say!(code_of_winners),
            Aim::MisereValues => say!(code_of_misere_values),
        }
    }

    /// Declares `known`, the memory of a search.
    pub fn new_memo(&self, code: &Code) -> Step {
        let line = code.language.pick([
            "KIND known;",
            "known: KIND = {}",
            "let mut known: KIND = Default::default();",
        ]);
        Step::Line(line.replace("KIND", &code.spelled(self.memo_type())))
    }

    /// The call of the search on a position with these `fields`. `known` is its memory.
    pub fn in_search(
        &self,
        name: &str,
        fields: &[String],
        known: &str,
        language: Language,
    ) -> String {
        format!("{name}({}, {known})", self.arguments(fields, language))
    }

    /// Defines `search`, and after it `opening` if the rule has one. Returns the name of the last.
    pub fn write_search(&self, code: &mut Code) -> &'static str {
        self.write_domain(code);
        self.write_stage(code, "search", self.rule, false);
        match &self.rule.opening {
            Some(first) => {
                self.write_stage(code, "opening", first, false);
                "opening"
            }
            None => "search",
        }
    }

    fn write_stage(&self, code: &mut Code, name: &str, stage: &Rule, has_table: bool) {
        let (language, is_kept) = (code.language, name == "search");
        let fields = self.fields(stage, language);
        let finish = |entry: &str| {
            let kept = language.pick([
                "return known[key] = ENTRY;",
                "return known.setdefault(tuple(key), ENTRY)",
                "return *known.entry(key).or_insert(ENTRY);",
            ]);
            if is_kept { Step::Line(kept.replace("ENTRY", entry)) } else { give(entry) }
        };
        let mut steps = Vec::from_iter(is_kept.then(|| Step::Start("key".into())));
        for (at, (field, kind)) in fields.iter().enumerate().filter(|_| is_kept) {
            if *kind == Type::Int {
                steps.push(push("key", field));
                continue;
            }
            steps.extend((at + 1 < fields.len()).then(|| push("key", &language.length(field))));
            steps.push(over("value", field, vec![push("key", "value")]));
        }
        steps.extend(is_kept.then(|| {
            let [test, entry] = language.pick([
                ["known.count(key)", "known[key]"],
                ["tuple(key) in known", "known[tuple(key)]"],
                ["known.contains_key(&key)", "known[&key]"],
            ]);
            when(test, vec![give(entry)])
        }));
        let win = [finish(language.truth(true))];
        let look_up = |fields: &[String]| match has_table {
            true => Self::in_table(fields, language),
            false => self.in_search("search", fields, "known", language),
        };
        let moves = self.moves(code, stage, &look_up, &|entry| self.found(entry, &win, language));
        let (first, entry) = self.gathering(language);
        steps.extend(match self.aim {
            Aim::Winners => [moves, vec![finish(language.truth(false))]].concat(),
            _ => [first, moves, vec![new("value", &entry), finish("value")]].concat(),
        });
        if is_kept {
            code.note(&self.meaning());
        }
        let memory = match has_table {
            true => ("table".into(), self.table_type()),
            false => ("known".into(), self.memo_type()),
        };
        let arguments = [fields, self.parameters.clone(), vec![memory]];
        code.function(name, &arguments.concat(), self.entry_type(), &steps);
    }
}
