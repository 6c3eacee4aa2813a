import _thread
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import grundy
import numpy as np
import pytest

ROOT = Path(__file__).parents[2]


def test_a_verdict_has_python_integers_of_any_size():
    big = 10**6000
    verdict = grundy.solve("nim", big, big + 1)
    assert (verdict.winner, verdict.value, verdict.certainty) == ("first", 1, "proved")
    assert [move.to for move in verdict.winning_moves] == [(big, big)]
    assert "6001 digits" in repr(verdict)
    assert grundy.solve("wythoff", 10**100, 2 * 10**100).value is None


def test_positions_come_in_any_usual_form():
    assert grundy.solve("nim", np.array([3, 4, 5])) == grundy.solve("nim", [3, 4], "5")
    assert grundy.solve("nim", 3, "+", "bash:3", 23).winner == "second"
    assert grundy.solve("n -> n - t for t in 1..m", 9, set={"m": 2}).value == 0
    assert grundy.solve(ROOT / "examples/queen.game", 3, 5).winner == "second"
    assert grundy.solve("nim", 1, 1, misere=True).winner == "first"
    assert "O" in grundy.solve("cram", "2x3").winning_moves[0].picture


def test_tables_are_arrays():
    assert grundy.table("bash:3", upto=9).tolist() == [n % 4 for n in range(10)]
    losing = grundy.table("wythoff", 5, losing=True)
    assert np.argwhere(losing).tolist() == [[0, 0], [1, 2], [2, 1], [3, 5], [5, 3]]
    assert grundy.table("n -> n - 1; where n != 2", 3).tolist() == [0, 1, grundy.EXCLUDED, 0]
    assert grundy.summary("kayles", 100)["max"] == 8
    assert len(grundy.genus("kayles", 5)) == 6
    assert grundy.count("nim", heaps=2, upto=100) == 100


def test_a_law_can_be_called_and_verified():
    bash = grundy.law("n -> n - k for k in 1..m")
    assert (bash.certainty, bash(23, m=3), bash(10**30, 6)) == ("proved", 3, 1)
    assert str(bash).startswith("g(n) = n mod (m + 1)\nProved: ")
    kayles = grundy.law("kayles")
    assert (kayles.period, kayles(10**100)) == (12, grundy.solve("kayles", 10**100).value)
    assert grundy.verify(kayles.certificate())
    assert not grundy.verify(kayles.certificate().replace('"period":12', '"period":11'))
    doubling = grundy.law("(n, c) -> (n - t, 2 * t) for t in 1..min(n, c)", losing=True)
    assert (doubling(89, 88), doubling(90, 89)) == (True, False)
    assert grundy.law_from([n % 5 for n in range(99)]).statement == "g(n) = n mod 5"
    assert grundy.check("bash:3", losing="n % 3 == 0").counterexample == {"n": 3}
    bash = grundy.check("n -> n - k for k in 1..m", value="n % (m + 1)", upto=30)
    assert bash.certainty == "proved" and grundy.verify(bash.certificate)


def test_judges():
    assert grundy.judge("hdu-1527", "3 5\n3 6\n") == "0\n1\n"
    assert grundy.judge("hdu-1846", grundy.generate("hdu-1846", seed=1))
    assert grundy.stress("hdu-1527", lambda text: "1\n" * len(text.splitlines())).expected == "0\n"
    assert "hdu-1850" in grundy.formats() and grundy.games()[1].name == "nim"


def kayles(n):
    return (grundy.Sum(a, n - k - a) for k in (1, 2) for a in range(n - k + 1))


def test_a_function_is_a_game():
    assert (grundy.table(kayles, 60) == grundy.table("kayles", 60)).all()
    assert (grundy.table(kayles, 12, misere=True) == grundy.table("kayles", 12, misere=True)).all()
    assert grundy.law(kayles, upto=700).period == 12
    assert grundy.solve(lambda n: [n - 1] if n else [], 100_001).value == 1
    divisors = lambda left: (frozenset(x for x in left if pick % x) for pick in left)  # noqa: E731
    verdict = grundy.solve(divisors, frozenset({1, 2, 3}))
    assert [move.to for move in verdict.winning_moves] == [frozenset({2, 3})]
    assert grundy.solve(kayles, 3).winning_moves[0].to == grundy.Sum(1, 1)


def test_errors():
    with pytest.raises(grundy.InputError) as caught:
        grundy.solve("n -> n ^ 2", 3)
    assert pickle.loads(pickle.dumps(caught.value)).place == (1, 8)
    for call in [
        lambda: grundy.solve("nim", -1),
        lambda: grundy.solve("nim", 1e9),
        lambda: grundy.table("nim", -1),
    ]:
        pytest.raises(grundy.InputError, call)
    with pytest.raises(grundy.BudgetError):
        grundy.table("0.6", 10**8, time_limit=0.05)
    with pytest.raises(grundy.BudgetError):
        grundy.solve(lambda n: [n + 1], 0, time_limit=0.1)
    with pytest.raises(grundy.GrundyError):
        grundy.solve(lambda n: [1 - n], 0)
    mine = KeyError("mine")

    def failing(_):
        raise mine

    with pytest.raises(KeyError) as caught:
        grundy.solve(failing, 0)
    assert caught.value is mine


def test_a_long_call_lets_other_threads_run_and_can_be_interrupted():
    # A job in the background starts with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    reports, heard = [], threading.Event()
    threading.Thread(target=lambda: heard.wait(60) and _thread.interrupt_main()).start()
    with pytest.raises(KeyboardInterrupt):
        grundy.law("0.6", time_limit=60, progress=lambda at: (reports.append(at), heard.set()))
    assert reports[0].unit == "values"


def test_the_command():
    ran = subprocess.run(
        [sys.executable, "-m", "grundy", "solve", "bash", "23", "3"], capture_output=True, text=True
    )
    assert ran.returncode == 2 and "bash:3 23" in ran.stderr


def test_the_notebook_runs():
    import nbclient
    import nbformat

    notebook = nbclient.execute(nbformat.read(ROOT / "examples/three-games.ipynb", as_version=4))
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/png" in output.get("data", {}) for output in outputs)


@pytest.mark.parametrize("name", ["plot.png", "plot.SVG"])
def test_a_plot_is_the_commands(tmp_path, name):
    ours, theirs = tmp_path / name, tmp_path / f"command-{name}"
    grundy.plot("wythoff", 30, losing=True, lang="zh").save(ours)
    words = ["table", "wythoff", "--upto", "30", "--losing", "--lang", "zh", "--plot", theirs]
    subprocess.run([sys.executable, "-m", "grundy", *words], check=True)
    assert ours.read_bytes() == theirs.read_bytes()


def test_a_plot_refuses_what_it_cannot_draw_or_write(tmp_path):
    with pytest.raises(grundy.InputError, match="one or two numbers, not 3"):
        grundy.plot("(a, b, c) -> (a - 1, b, c)", 10**6)
    with pytest.raises(grundy.InputError, match=r"\.png or \.svg"):
        grundy.plot("kayles", 9).save(tmp_path / "plot.jpg")
    assert not any(tmp_path.iterdir())


def test_a_table_has_the_commands_misere_values_and_tells_a_win_from_a_draw():
    assert grundy.table("kayles", 7, misere=True).tolist() == [1, 0, 2, 3, 0, 1, 3, 2]
    rule = "n -> 0 if n == 1; n -> n if n > 0"
    assert grundy.table(rule, 2).tolist() == [0, grundy.WIN, grundy.DRAW]


def test_the_best_move_is_legal_and_wins():
    assert [move.to for move in grundy.legal_moves("bash:2", 5)] == [(4,), (3,)]
    assert grundy.best_move("nim", 3, 4, 5).to == (1, 4, 5)
    assert grundy.best_move("nim", 2, misere=True).to == (1,)
    assert grundy.best_move("wythoff", 0, 0) is None


def test_names_stay_as_they_are(tmp_path):
    (tmp_path / "bits.txt").write_bytes("甲 007\n甲 7\n".encode("gbk"))
    moves = grundy.solve(f"graph:{tmp_path / 'bits.txt'}", "甲").winning_moves
    assert [move.to for move in moves] == [("007",), (7,)]


def test_what_may_not_be_meant_gets_a_warning_at_the_callers_line(tmp_path):
    path = tmp_path / "edges.txt"
    path.write_text("3 2\n1 2\n2 3\n")
    for call, words in [
        (lambda: grundy.table("n -> n - 1 or n - 2", 5), "choice of moves"),
        (lambda: grundy.judge("hdu-1527", "1 2 3\n4\n"), "too many"),
        (lambda: grundy.solve(f"graph:{path}", 1), "layout edges"),
    ]:
        with pytest.warns(grundy.GrundyWarning, match=words) as caught:
            call()
        assert caught[0].filename == __file__
    assert grundy.solve(f"graph:{path}", 1, layout="edges").winner == "draw"


def test_a_law_from_a_table_says_what_it_read():
    text = "n,a,b\n" + "".join(f"{n},{n % 3},{n % 4}\n" for n in range(50))
    law = grundy.law_from(text, column="a")
    assert law.statement == "g(n) = n mod 3" and "`a` as the value" in law.reading
    with pytest.warns(grundy.GrundyWarning):
        draws = grundy.table("n -> n - 2; n -> n if n % 2 == 1", 99)
    assert grundy.law_from(draws).statement.endswith("a draw exactly when n mod 2 = 1")


def test_lang_chooses_the_language_of_one_call():
    verdict = grundy.solve("nim", 3, 4, 5, lang="zh")
    assert (verdict.winner, verdict.winning_moves[0].text) == (
        "first",
        "从第 1 堆取 2 颗，剩下 1 4 5",
    )
    assert str(verdict).startswith("先手必胜（SG 值为 2）。")
    assert str(grundy.solve("nim", 3, 4, 5)).startswith("The first player wins (value 2).")
    assert "走到 0" in str(grundy.solve(range, 3, lang="zh"))
    assert "已证明：" in str(grundy.law("kayles", lang="zh"))
    assert grundy.games(lang="zh")[1].rule == "尼姆博弈：每次从一堆里取任意多颗。"
    for wrong, words in [(("nmi", 3), "提示：最接近的"), (("nim", 1.5), "不是整数")]:
        with pytest.raises(grundy.InputError, match=words):
            grundy.solve(*wrong, lang="zh")
    with pytest.raises(grundy.InputError, match="en, zh"):
        grundy.solve("nim", 3, lang="fr")


def test_a_rule_on_lists_takes_pythons_collections():
    stairs = "(*l, x, y, *r) -> (*l, x + k, y - k, *r) for k in 1..y"
    assert grundy.solve(stairs, [1, 2, 3]).winning_moves[0].parts == [(3, 0, 3)]
    assert grundy.solve(stairs, []).winner == "second"
    assert grundy.solve("({x, *r}, k) -> ({*r}, x) if x > k", ({1, 2}, 0)).value == 2
    assert grundy.table(stairs, 2, length=2)[(1, 2)] == 2
    assert grundy.table('(*l, "++", *r) -> (*l, "--", *r)', 4, losing=True)["-+-+"] is True
    assert grundy.check(stairs, value="xor(a)", length=2).position == "a = (1)"
    leaps = "(a, b) -> (a - x, b - y) for (x, y) in S"
    assert grundy.solve(leaps, 3, 3, set={"S": [(1, 2), (2, 1)]}).value == 0


def test_a_function_on_tuples_has_a_table_and_a_law():
    def two_heaps(position):
        a, b = position
        return [(k, b) for k in range(a)] + [(a, k) for k in range(b)]

    def heaps(row):
        return [(*row[:at], k, *row[at + 1 :]) for at, x in enumerate(row) for k in range(x)]

    assert grundy.table(two_heaps, 6)[5, 6] == 3
    assert grundy.law(two_heaps, upto=31)(100, 7) == 100 ^ 7
    assert grundy.table(heaps, 3, length=3)[(1, 2, 3)] == 0
    assert grundy.table(heaps, 3, arity=3, losing=True)[1, 2, 3]
    with pytest.raises(grundy.InputError, match="several lengths"):
        grundy.table(heaps, 3)


def test_all_starts_of_a_graph(tmp_path):
    (tmp_path / "path.dot").write_text("graph { a -- b -- c }")
    starts = grundy.all_starts(f"geography:{tmp_path / 'path.dot'}")
    assert [start.winner for start in starts.values()] == ["second", "first", "second"]


def test_a_law_of_lists_is_called_with_a_list():
    stairs = grundy.law("(*l, x, y, *r) -> (*l, x + k, y - k, *r) for k in 1..y")
    assert (stairs([9, 10**30, 7, 1]), stairs(a=range(4))) == (10**30 + 1, 2)
    capped = grundy.law("{x, *r} -> {x - t, *r} for t in 1..k")
    assert capped([5, 9], 3) == capped((9, 5), k=3) == 0
    signs = grundy.law('(*l, "+-", *r) -> (*l, *r); (*l, "-+", *r) -> (*l, *r)')
    assert (signs("++-"), signs("+--+")) == (1, 0)
    with pytest.raises(grundy.InputError):
        capped([5, 9], [3, 4])

    def nim(heaps):
        for at, heap in enumerate(heaps):
            yield from ((*heaps[:at], left, *heaps[at + 1 :]) for left in range(heap))

    assert grundy.law(nim, length=4).statement == "g(a) = xor(a)"


def test_counts_and_runs():
    assert grundy.count("nim", start="(n, 2 * n, 3 * n)", range="n=1..2^40") == 267914296
    pairs = grundy.count("wythoff", range={"a": (0, 5), "b": range(6)}, where="a < b", sum="a - b")
    assert (pairs, pairs.sum, pairs.certainty) == (2, -3, "proved")
    assert grundy.count("nim", 2, range={"n": range(3, 6)}, winning=True, mod=4) == 2
    assert grundy.solve("nim", range(5, 10**16 + 1)).value == 10**16 ^ 4
    with pytest.raises(grundy.InputError):
        grundy.count("nim", range={"n": range(0, 9, 2)})


def test_a_stated_problem(tmp_path):
    problem = grundy.Problem("bash:m", input="T {n m}", bounds="1 <= n, m <= 99", lose="-1")
    assert grundy.judge(problem, "2\n4 3\n5 3\n") == "-1\nfirst\n"
    assert grundy.judge(problem, grundy.generate(problem)).count("-1") > 400
    source = tmp_path / "mine.py"
    assert grundy.stress(problem, lambda text: grundy.judge(problem, text)) is None
    source.write_text(grundy.program(problem, "python").replace("(m + 1)", "m"))
    assert grundy.stress(problem, source) == ("1\n1 1\n", "first\n", "-1\n")
    [file] = grundy.problems("HDU2147")
    assert grundy.judge(file.text, "5 3") == grundy.judge(file.name, "5 3") == "What a pity!\n"
    with pytest.warns(grundy.GrundyWarning, match="no upper bound"):
        grundy.generate(grundy.Problem("nim", input="a b"))


def test_misere_quotients():
    kayles = grundy.quotient("kayles")
    assert (kayles.order, kayles.p_size, kayles.upto, kayles.period) == (40, 9, None, 12)
    assert (kayles(), kayles(1, 1), kayles(2), kayles.tame) == ("1", "1", "b", False)
    assert kayles.loses(100, 100) and not kayles.loses(100, 90)
    assert grundy.verify(kayles.certificate())
    assert "反常商" in str(grundy.quotient("nim", 3, lang="zh"))
    with pytest.raises(grundy.InputError):
        grundy.quotient("0.07", upto=9)(10)
    law = grundy.law("kayles", misere=True)
    assert law.misere and not grundy.law("kayles").misere
    assert grundy.law(lambda n: range(max(n - 2, 0), n), misere=True).misere
    assert (law(20), law(100, 100), law.quotient.order) == (True, True, 40)
    assert grundy.solve("cram", "5x5", misere=True).misere_value == 2
    found = grundy.sweep("octal:1", quotient=True, upto=9)
    assert [line["order"] for line in found if line["game"] == "0.6"] == [12]
