use crate::run::{command, finish, grundy, json, with_input};

fn with_variables(line: &str, variables: &[(&str, &str)]) -> String {
    let words: Vec<_> = line.split(' ').collect();
    finish(command(&words).envs(variables.iter().copied()), "").out
}

#[test]
fn the_flag_comes_before_the_variable_and_a_pipe_ignores_the_system() {
    let is_chinese = |line, variables| with_variables(line, variables).starts_with("先手必胜");
    assert!(is_chinese("solve nim 3 --lang zh", &[]));
    assert!(is_chinese("--lang=zh-CN solve nim 3", &[("GRUNDY_LANG", "en")]));
    assert!(is_chinese("solve nim 3", &[("GRUNDY_LANG", "zh")]));
    assert!(!is_chinese("solve nim 3 --lang en", &[("GRUNDY_LANG", "zh")]));
    let system = [("LANG", "zh_CN.UTF-8"), ("LC_ALL", "zh_CN.UTF-8"), ("GRUNDY_LANG", "")];
    assert!(with_variables("solve nim 3", &system).starts_with("The first"));
    let unknown = grundy("solve nim 3 --lang fr");
    assert!(unknown.status == 2 && unknown.err.contains("en, zh"), "{}", unknown.err);
}

#[test]
fn what_programs_read_is_the_same_in_every_language() {
    for line in [
        "gen hdu-1527",
        "table kayles --upto 30 --format csv",
        "sweep octal:1 --upto 999 --threads 1",
    ] {
        assert_eq!(grundy(&format!("{line} --lang zh")).out, grundy(line).out, "{line}");
    }
    assert_eq!(with_input(&["judge", "hdu-1846", "--lang", "zh"], "1\n4 3\n").out, "second\n");
    let [english, chinese] =
        ["en", "zh"].map(|lang| json(&format!("solve nim 3 4 5 --lang {lang}")));
    assert!(english.as_object().unwrap().keys().eq(chinese.as_object().unwrap().keys()));
    for key in ["winner", "value", "certainty", "winning_move_count"] {
        assert_eq!(english[key], chinese[key]);
    }
    assert_ne!(english["reason"], chinese["reason"]);
}

#[test]
fn no_help_has_english_left() {
    let commands = "solve judge table law verify check count gen stress sweep play serve games completions man";
    let lines =
        commands.split(' ').flat_map(|name| [format!("{name} -h"), format!("{name} --help")]);
    for line in lines.chain(["--help".into(), "help help".into(), "games".into()]) {
        let ran = grundy(&format!("{line} --lang zh"));
        let help = if ran.out.is_empty() {
            with_variables(&line, &[("GRUNDY_LANG", "zh")])
        } else {
            ran.out
        };
        let is_english = |word: &&str| {
            "the a of to Print Usage: Options: values: [default:"
                .split(' ')
                .any(|known| known == *word)
        };
        let prose = help
            .lines()
            .filter(|line| !line.contains("grundy check") && !line.contains("或者 a 和 b"));
        assert!(!help.is_ascii(), "{line}");
        assert_eq!(prose.flat_map(str::split_whitespace).find(is_english), None, "{line}\n{help}");
    }
}

#[test]
fn errors_of_usage_and_of_files_are_chinese() {
    for (line, words) in [
        ("solve", "缺少必需的参数"),
        ("tabel", "最接近的名字是 `table`"),
        ("solve nim 3 --expln", "--explain"),
        ("table nim --upto x", "`x` 不是数"),
        ("table nim --upto 3 --format xml", "可选的有 text"),
        ("table nim --upto 3 --json --format csv", "不能和"),
        ("solve nim 3 --time-limit soon", "时间请写成"),
        ("solve nim @/no/such/file", "无法打开文件：文件或目录不存在"),
    ] {
        let ran = grundy(&format!("{line} --lang zh"));
        assert!(
            ran.status == 2 && ran.err.starts_with("错误") && ran.err.contains(words),
            "{line}: {}",
            ran.err
        );
    }
}

#[test]
fn a_game_is_played_in_chinese() {
    let out =
        with_input(&["play", "bash:3", "6", "--lang", "zh"], "提示\n取1\n悔棋\n取4\n取2\n退出\n")
            .out;
    for words in ["你能赢：取 2 颗，剩下 4。", "你：取 1 颗。", "`取4` 不合规则", "你：取 2 颗。"]
    {
        assert!(out.contains(words), "{words}\n{out}");
    }
    assert_eq!(out.matches("bash:3 6").count(), 2, "{out}");
}
