//! Whole programs are compiled in each language, and passed through a stress test.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs};

use grundy::{
    Budget, Judge, Language, LawQuery, Locale, Notation, Problem, Run, Stress, TableQuery,
};

const LANGUAGES: [Language; 3] = [Language::Cpp, Language::Python, Language::Rust];

fn shell(line: &str, folder: &Path) -> Result<(), String> {
    let output = Command::new("sh").args(["-c", line]).current_dir(folder).output().unwrap();
    output.status.success().then_some(()).ok_or(String::from_utf8_lossy(&output.stderr).into())
}

/// `-m32`, if this machine has the libraries for it. CI must have them on x86.
static NARROW: LazyLock<&str> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let built = shell(
        "echo '#include <vector>\nint main() {}' | c++ -m32 -x c++ - && ./a.out",
        folder.path(),
    );
    assert!(
        built.is_ok() || env::var_os("CI").is_none() || !cfg!(target_arch = "x86_64"),
        "{built:?}"
    );
    if built.is_ok() { "-m32" } else { "" }
});

/// The command that runs `code`, which must compile with no warning.
fn build(code: &str, language: Language, folder: &Path) -> &'static str {
    let old = format!("-std=c++98 {}", *NARROW);
    let flags = if code.contains("__int128") { "" } else { &old };
    let (file, compile, run) = match language {
        Language::Cpp => (
            "a.cpp",
            format!("c++ {flags} -O1 -Wall -Werror -D_GLIBCXX_ASSERTIONS -o cpp a.cpp"),
            "./cpp",
        ),
        Language::Rust => ("a.rs", "rustc -D warnings -o rust a.rs".into(), "./rust"),
        _ => ("a.py", "true".into(), "python3 a.py"),
    };
    fs::write(folder.join(file), code).unwrap();
    shell(&compile, folder).unwrap_or_else(|complaint| panic!("{complaint}\n{code}"));
    run
}

fn output(command: &str, input: &str, folder: &Path) -> String {
    let mut file = fs::File::create(folder.join("input")).unwrap();
    file.write_all(input.as_bytes()).unwrap();
    let line = format!("{command} < input 2>&1");
    let ran =
        Command::new("sh").args(["-c", &line]).current_dir(folder).stdin(Stdio::null()).output();
    String::from_utf8_lossy(&ran.unwrap().stdout).into()
}

/// Stresses the problem's programs, and returns the one in C++.
fn stressed(text: &str, query: &LawQuery) -> String {
    let (problem, folder) =
        (Problem::new(text, &Notation::new()).unwrap(), tempfile::tempdir().unwrap());
    let written = |language| {
        problem
            .program(language, query, Locale::ENGLISH)
            .unwrap_or_else(|error| panic!("{text}\n{error}"))
    };
    let codes = LANGUAGES.map(|language| written(language).code().to_string());
    let commands = [0, 1, 2].map(|at| build(&codes[at], LANGUAGES[at], folder.path()));
    let run = |input: &str| {
        let outputs = commands.map(|command| output(command, input, folder.path()));
        Ok(Run::Finished(if outputs.iter().all(|own| *own == outputs[0]) {
            outputs[0].clone()
        } else {
            outputs.join("--\n")
        }))
    };
    let judge = Judge::of(&problem).unwrap().conjecture(true);
    let report =
        Stress::new(judge).rounds(1).test(run).unwrap_or_else(|error| panic!("{text}\n{error}"));
    assert!(report.failure().is_none(), "{text}\n{:?}\n{}", report.failure(), codes.join("\n"));
    assert!(report.cases_passed() > 20, "{text}");
    codes[0].clone()
}

/// It has no time to find a law.
fn lawless() -> LawQuery {
    LawQuery::new().budget(Budget::new().time_limit(Duration::ZERO))
}

#[test]
fn built_in_games_are_written_by_their_theorems() {
    let lists = "T {n a[n]}\nbounds 1 <= n <= 30, 1 <= a <= 10^9";
    for lines in [
        "bash:m\ninput T {n m}\nbounds 1 <= n, m <= 10^18\nwin #{case}: {value} \"100%\" ??/ \\ {x} 先手",
        "bash:k\ninput {k n a[n]} until 0 0\nbounds 1 <= n <= 5, 1 <= k <= 3, a <= 99\nwin {count}\nlose {count}",
        "misere-bash:n\ninput {heap n} until -1 -1\nbounds 1 <= n, heap <= 1e9",
        &format!("nim\ninput {lists}\nwin {{count}}"),
        &format!("nim\nmisere\ninput {lists}"),
        "nim\ninput T {n (x m)[n] y}\nbounds 1 <= n <= 9, x <= 1e16, m <= 1e16, y <= 9\nposition x..x + m - 1, y",
        "nim\ninput T {n (x k)[n] y}\nbounds 1 <= n <= 5, x, k, y <= 10^9\nposition [x, x + 1] * k, [y] * n",
        "nim\ninput T {n (x k)[n]}\nbounds 1 <= n <= 5, x, k <= 9\nposition [x] * k\nwin {count}",
        "wythoff\ninput {a b}\nbounds a, b <= 10^18",
        "wythoff\ninput {a b}\nbounds a, b <= 10^18\nposition a + (100000 if b > 2 else 3) * 100000, b",
        "wythoff:k\ninput {a b k}\nbounds a, b <= 10^9, 1 <= k <= 5",
        "subtract:l..r\ninput T {l r x y}\nbounds 1 <= l <= r <= 10^9, x, y <= 10^9",
        "subtract:a..a0\ninput {n a a0}\nbounds n <= 10^9, 1 <= a <= a0 <= 9",
        "euclid\ninput {a b} until 0 0\nbounds a, b < 2^31",
        "fibonacci-nim\ninput {n}\nbounds n <= 10^18",
        &format!("staircase\ninput {lists}"),
        &format!("silver-dollar\ninput {lists}"),
        "moore:k\ninput T {n k a[n]}\nbounds 1 <= n <= 20, 1 <= k <= 3, a <= 10^9",
        &format!("mock-turtles\ninput {lists}\nposition distinct(a)"),
    ] {
        let code = stressed(&format!("game {lines}"), &LawQuery::new());
        assert!(code.contains("This law is proved"), "{code}");
        assert_eq!(code.contains("__int128"), lines.starts_with("wythoff\n"), "{code}");
    }
}

#[test]
fn rules_are_written_by_their_laws() {
    for (text, standing) in [
        ("poj-1067", "proved"),
        ("hdu-2147", "proved"),
        ("game kayles\ninput T {n a[n]}\nbounds 1 <= n <= 5, a <= 10^18", "proved"),
        (
            "(n, cap) -> (n - t, 2 * t) for t in 1..min(n, cap)\ninput {n}\nbounds 1 <= n <= 10^9\nposition n, n - 1",
            "proved",
        ),
        (
            "n -> n - t for t in 1..n / k\ninput T {n (x k)[n]}\nbounds 1 <= n <= 5, x <= 10^6, 1 <= k <= 10^6",
            "conjectured",
        ),
        ("hdu-3389", "conjectured"),
    ] {
        let code = stressed(text, &LawQuery::new());
        assert!(
            code.contains(&format!("This law is {standing}")) && !code.contains("__int128"),
            "{code}"
        );
    }
}

#[test]
fn with_no_law_a_table_is_filled() {
    for text in [
        "n -> n - s for s in squares(n); n -> n / p for p in primes(n) if n % p == 0\ninput T {n a[n]}\nbounds n <= 4, a <= 200\nwin {value}",
        "n -> [a, n - t - a] for t in S for a in 0..n - t\ninput {k S[k] q {n}} until 0\nbounds 1 <= k <= 3, 1 <= S <= 9, 1 <= q <= 9, n <= 40",
        "n -> n - 1; n -> [n / 2] * k if n and n % 2 == 0; n -> [d for d in divisors(n) if d < n and d != e] for e in {2, k} if n > 1\ninput {n k}\nbounds n <= 60, 1 <= k <= 4",
        "n -> n + k for k in {1, 4, n % 7 + 1}; where n <= 99\nmisere\ninput {n}\nbounds n <= 99",
        "(x, y) -> (x - 1, (y - 3) % 5); (x, y) -> (x, (y - 7) / 2 + 3) if y; (x, 4) -> [] if x == 1 << 3\ninput {x y}\nbounds x <= 30, y <= 9",
        "(if_, long) -> (if_ - d, long) for d in digits(if_, 3) if d; (a, b) -> (a, b - f) for f in fibonacci(b) if f not in powers(2, a) or -f > ~3\ninput {int long}\nbounds int, long <= 25",
        "n -> n - t for t in {k, k + 2}\ninput T {n (x k)[n]}\nbounds 1 <= T <= 50, 1 <= n <= 3, x <= 50, 1 <= k <= 5",
        "game 0.1f\ninput {n}\nbounds n <= 40",
        "n -> n - (n >> k) - 1 for k in 1..n if k % 7 == 1\ninput {n}\nbounds n <= 200\nwin {value}",
        "n -> n - k * k for k in 1..max_n\ninput T {max_n, {n} until -1}\nbounds T <= 5, 1 <= max_n <= 4, n <= 40",
        "n -> n - len(I); n -> n - l for (l, r) in I if r > 1\ninput k I:(l r)[k] T {n}\nbounds 1 <= k <= 3, n <= 9, 1 <= l, r <= 2\nwin {value}",
        "start n -> n + m if m == 37; start n -> n - 1; n -> n - s for s in squares(n)\ninput {n m}\nbounds 1 <= n <= 40, 36 <= m <= 38",
        "n -> n - 2\ninput {a[3]}\nbounds a <= 9",
        "n -> n - 1 - (popcount(n - 20) + bitlen(n - 9) + highbit(n - 7) + digit_sum(n - 30, 3)) % 5; n -> n - d for d in digits(n - 33) if d; n -> n - d - 2 for d in divisors(n - 50)\ninput {n}\nbounds n <= 40\nwin {value}",
        "n -> [k] * 2 + [n - 2 * k - 1] for k in 1..m; n -> [j for j in {9 - n, n - 3}] if 4 < n < 12\ninput {n m}\nbounds n <= 20, 1 <= m <= 5\nwin {value}",
        "n -> n - len(S)\ninput T {k S[k] a[len(S)]}\nbounds 1 <= k <= 3, 1 <= S <= 3, a <= 9\nposition max(S), a",
        "n -> n - 1 - leading(l < n for (l, r) in I)\ninput T {k I:(l0 r0)[k] n}\nbounds 1 <= k <= 3, 1 <= l0, r0 <= 3, n <= 5\nwin {value}",
        "n -> n - 2\ninput m, {a[m] n}\nbounds m <= 2, n, a <= 9",
        "n -> -1 if n == 3; n -> n - k for k in squares(n) if (100000 if k % 2 else 3) * 100000 % 7 != 4; n -> n - k for k in 1..9 if k * 1000000007 % 3 == 1\ninput {n}\nbounds n <= 40\nwin {value}",
        "start n -> (n - t, t) for t in 1..n - 1; (n, last) -> (n - t, t) for t in 1..last + 1\ninput {n}\nbounds n <= 40",
        "start n -> n - m; n -> [i, n - m - i] for i in 0..n - m\ninput T {n m}\nbounds 1 <= T <= 100, 1 <= n, m <= 60",
        "start (a, b) -> [a * k, b] for k in 1..3; n -> n - s for s in squares(n)\ninput T {n (a b)[n]}\nbounds 1 <= n <= 3, a, b <= 20\nwin {value}",
    ] {
        assert!(stressed(text, &lawless()).contains("make_table"), "{text}");
    }
}

#[test]
fn other_rules_are_searched() {
    let lists = "input T {n a[n]}\nbounds 1 <= n <= 4, 1 <= a <= 4";
    for text in [
        "p -> p * k for k in 2..9 if p < n\ninput {n}\nbounds 1 <= n <= 10^6\nposition 1",
        "start n -> n + k for k in 1..2; p -> p * k for k in 2..9 if p < 5000\ninput {n}\nbounds 1 <= n <= 99",
        "(l, r) -> [(l, a), (b, r)] for (a, b) in I if l <= a and b <= r and len(I) != 3\ninput T {n I:(a b)[n]}\nbounds 1 <= T <= 200, 1 <= n <= 2, a < b <= 9\nposition 0, 9",
        &format!(
            "(*l, x, *m, y, *r) -> (*l, x - 1, *m, y - 2, *r) if not m or m[-1] >= max(z - x for z in m); (2, *r) -> reversed(r)[::2]\n{lists}"
        ),
        &format!(
            "{{x, y, *rest}} -> {{x - y, *rest}} if any(z / (x + 1) for z in rest); {{*some, *rest}} -> [{{*some}}, {{*rest[1:]}}] if some and rest and some < rest and mex(rest) < 2\n{lists}"
        ),
        "({x, *rest}, used) -> ({used, *rest}, x - 1) if sum(rest) != 5 and (x if rest else 1) > 0; where ({*a}, u) if len(a) == 0 or a[len(a) - 2] < 9\ninput T {n a[n] u}\nbounds 1 <= n <= 3, a <= 3, u <= 2",
        "(*l, \"ab\", *r) -> (*l, \"b\" * (len(l) % 2), *r) if \"bbb\" not in r\nmisere\ninput {s:text}\nbounds len(s) <= 9",
        "grid \"o.\" -> \"#?\" turned\ninput T {n m g:grid[n][m]}\nbounds 1 <= n <= 2, 1 <= m <= 3",
        &format!("(x, *m, y, *r) -> (*m, *r) if x <= y\n{lists}"),
        "(*l, \"○○\", *r) -> (*l, *r); (\"a\", *r) -> (*r)\ninput T {n str:text[n]}\nbounds 0 <= n <= 5\nwin {case}",
        "grid \"..\" -> \"##\" turned\ninput {n m}\nbounds 1 <= n <= 3, 1 <= m <= 4",
    ] {
        assert!(stressed(text, &lawless()).contains("search("), "{text}");
    }
}

#[test]
fn a_program_that_would_be_too_slow_or_wrong_is_refused() {
    for (text, query, cause) in [
        ("game grundys-game\ninput n\nbounds n <= 10^6", lawless(), "10^11 steps"),
        ("n -> n - s for s in squares(n)\ninput n", lawless(), "needs an upper bound"),
        ("n -> (n + 1) % 5\ninput n\nbounds n <= 4", lawless(), "play can return"),
        (
            "n -> t for t in {n, 0} if n > 0\ninput n\nbounds 1 <= n <= 9",
            lawless(),
            "play can return",
        ),
        (
            "n -> n / 2 if n > 0; n -> n if n * n == 603729\ninput n\nbounds n <= 1000",
            lawless(),
            "play can return",
        ),
        ("game wythoff\ninput a b\nbounds a, b <= 10^100", LawQuery::new(), "more than 128 bits"),
        ("game multiple-nim:2\ninput n c\nbounds n, c <= 99", LawQuery::new(), "no law"),
        (
            "game nim\nmisere\ninput n (x m)[n]\nposition x..x + m - 1",
            lawless(),
            "a judge's second",
        ),
        ("game kayles\nmisere\ninput a b\nbounds a, b <= 9", LawQuery::new(), "misère"),
    ] {
        let problem = Problem::new(text, &Notation::new()).unwrap();
        let error = problem.program(Language::Cpp, &query, Locale::ENGLISH).unwrap_err();
        assert!(error.to_string().contains(cause), "{text}\n{error}");
    }
}

#[test]
fn the_arithmetic_of_a_position_counts_toward_overflow() {
    let code = |lines: &str| {
        let problem = Problem::new(&format!("game bash:4\n{lines}"), &Notation::new()).unwrap();
        problem.program(Language::Cpp, &LawQuery::new(), Locale::ENGLISH).unwrap().code().to_owned()
    };
    for lines in [
        "input a b\nposition a * b % 1000000007\nbounds a, b <= 10^18",
        "input n\nposition sum(i for i in 1..n) * n\nbounds n <= 3 * 10^6",
        "input a m\nposition sum((d % m) * (d % m) for d in {a - 1})\nbounds a <= 9, 1 <= m <= 4 * 10^9",
    ] {
        assert!(code(lines).contains("__int128"), "{lines}");
    }
    assert!(code("input a b\nposition a * b").contains("from 0 to 10^9."));
}

#[test]
fn a_move_that_needs_a_large_parameter_decides_how_a_function_works() {
    let text = "n -> n - 2 * t * t for t in 1..isqrt(n); n -> n + 1 if m > 7 and n % 4 == 0";
    let (problem, query) = (Problem::new(text, &Notation::new()).unwrap(), LawQuery::new().upto(9));
    let code = problem.function(&problem.law(&query).unwrap(), Language::Python, &query).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let command = build(&(code + "print(grundy(18, 8))"), Language::Python, folder.path());
    assert_eq!(output(command, "", folder.path()), "2\n");
}

#[test]
fn with_no_format_a_function_gives_the_table() {
    for (text, shape) in [
        ("n -> n - s for s in squares(n)", "make_table"),
        (
            "(a, b) -> (a - 1 - a * b % 3, b); (a, b) -> (a - 40, b + 1); (a, b) -> (a, b - 1 - a % 2 - b * b % 7)",
            "search(",
        ),
        ("(a, b) -> (a - 1, b + a * a); (a, b) -> (a, b - 3 - a * b % 2)", "search("),
    ] {
        let (problem, folder) =
            (Problem::new(text, &Notation::new()).unwrap(), tempfile::tempdir().unwrap());
        let query = LawQuery::new().upto(9);
        let (law, game) = (problem.law(&query).unwrap(), problem.game().unwrap());
        let code = problem.function(&law, Language::Python, &query).unwrap();
        let table = TableQuery::new().compute(&game, 9).unwrap();
        let checks = table.entries(0..table.size()).zip(0..).map(|(entry, at)| {
            let grundy::Entry::Value(value) = entry else { panic!("{entry:?}") };
            format!("assert grundy(*{:?}) == {value}\n", table.position(at).collect::<Vec<_>>())
        });
        let command =
            build(&(code.clone() + &checks.collect::<String>()), Language::Python, folder.path());
        assert!(code.contains(shape) && output(command, "", folder.path()).is_empty(), "{code}");
    }
    let wythoff = Problem::new("wythoff", &Notation::new()).unwrap();
    let code = |problem: &Problem| {
        problem
            .function(&problem.law(&LawQuery::new()).unwrap(), Language::Cpp, &LawQuery::new())
            .unwrap()
    };
    assert!(
        code(&wythoff).contains("__int128")
            && !code(&wythoff.bounds("a, b <= 10^9")).contains("__int128")
    );
}
