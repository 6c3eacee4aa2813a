#!/usr/bin/env python3
"""Tries the limits of docs/limits.md from both sides, the margins of --memory and --time-limit,
and the growth of work at ten times the size.

Usage: scripts/limits.py PATH_TO_GRUNDY [sizes|margins|growth]...

Each run has a cap on its time and its address space.
It needs Linux, and 1 GB in the temporary folder.
"""

import http.client
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from subprocess import DEVNULL
from typing import NamedTuple

SECONDS, BYTES = 120, 6 << 30
MIB = 1 << 20

Command = Callable[[int], list[str]]


class Ran(NamedTuple):
    status: int
    error: str
    seconds: float
    megabytes: int

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes} MB"


def run(arguments: list[str]) -> Ran:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (BYTES, BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))

    began = time.monotonic()
    with open("errors", "w+") as errors:
        command = [GRUNDY, *arguments]
        child = subprocess.Popen(
            command, stdin=DEVNULL, stdout=DEVNULL, stderr=errors, preexec_fn=cap
        )
        _, status, usage = os.wait4(child.pid, 0)
        errors.seek(0)
        seconds, status = time.monotonic() - began, os.waitstatus_to_exitcode(status)
        return Ran(status, errors.read(), seconds, usage.ru_maxrss >> 10)


def file(head: str = "", piece: str = "", copies: int = 0, name: str = "input") -> str:
    """Writes in pieces, since a child's peak memory starts from this process's."""
    with open(name, "w") as out:
        out.write(head)
        for done in range(0, copies, 1 << 16):
            out.write(piece * min(1 << 16, copies - done))
    return name


def padded(text: str, size: int, name: str = "input") -> str:
    return file(text, " ", size - len(text), name)


def names(count: int) -> str:
    return f"({', '.join(f'x{at}' for at in range(count))})"


def loops(count: int) -> str:
    return " ".join(f"for i{at} in 1..1" for at in range(count))


def many_names(count: int) -> list[str]:
    part = names(16).replace("x0", "x0 - 1")
    rule = f"{names(16)} -> [{part} {loops(count - 32)}] {loops(16).replace(' i', ' j')}"
    return ["solve", rule.replace(" jn ", " in "), "1", *["0"] * 15]


def free_parameters(count: int) -> list[str]:
    return ["law", f"n -> n - {' - '.join('abcd'[:count])}", "--upto", "40", "--time-limit", "2s"]


def certificate(size: int) -> list[str]:
    proof = {"kind": "period", "preperiod": 71, "period": 12, "saltus": 0}
    head = {"format": "grundy-certificate", "version": 1, "game": "kayles", "parameters": {}}
    return ["verify", padded(json.dumps({**head, "of": "values", "proof": proof}), size)]


def in_a_box(rows: int) -> list[str]:
    return ["solve", "cram", "/".join([".##", *["###"] * (rows - 2), "##."])]


def graph(vertices: int) -> str:
    chosen = random.Random(1)
    with open("input", "w") as out:
        for _ in range(5 * vertices):
            out.write(f"v{chosen.randrange(vertices)} v{chosen.randrange(vertices)}\n")
        out.write("v0 v1\n")
    return "input"


def judge(format: str, head: str, piece: str = "", copies: int = 0) -> list[str]:
    return ["judge", format, file(head, piece, copies)]


def stated(format: str, head: str, piece: str = "", copies: int = 0) -> list[str]:
    return [*judge("nim", head, piece, copies), "--input", format]


def words(stem: str, size: int, gap: str = " ") -> str:
    return gap.join(stem.format(at) for at in range(size))


def members(size: int) -> list[str]:
    return solve("n -> n - 1 if n in S", 5, "--set", "S=@" + file(words("{}", size, "\n")))


def length(most: int) -> list[str]:
    return ["table", "(*a, x) -> (*a)", "--upto", "0", "--length", str(most), "--time-limit", "2s"]


def counted(game: str, ranges: str, *flags: str) -> list[str]:
    return ["count", game, "--range", ranges, *flags]


def solve(*position: object) -> list[str]:
    return ["solve", *map(str, position)]


def sweep(family: str, *flags: str) -> list[str]:
    """A folder is no file of results, so a family that is accepted is not swept."""
    return ["sweep", family, *flags, "--out", "."]


# What is limited, the largest size that is allowed, a command of any size, and its refusal.
LIMITS: list[tuple[str, int, Command, str]] = [
    ("digits", 2 * 10**6, lambda n: solve("wythoff", 1, f"10^{n - 1}"), "too large"),
    ("digits in a judge", 2 * 10**6, lambda n: judge("hdu-1527", "5 ", "7", n), "too large"),
    ("digits of a count", 2 * 10**6, lambda n: f"count nim --upto 10 --heaps {n}".split(), "large"),
    ("operators", 16, lambda n: solve("nim", "1" + "+1" * n), "operators"),
    ("numbers", 5 * 10**6, lambda n: solve("nim", "@" + file("", "7 ", n)), "too large"),
    ("million-digit numbers", 50, lambda n: solve("nim", *["10^999999"] * n), "too large"),
    ("file of numbers", 64 * MIB, lambda n: solve("nim", "@" + padded("1", n)), "longer"),
    ("file of a picture", 64 * MIB, lambda n: solve("cram", padded("..", n)), "longer"),
    ("file of a family", 64 * MIB, lambda n: ["sweep", padded("kayles", n)], "longer"),
    ("certificate", 64 * MIB, certificate, "longer"),
    ("code", 1000, lambda n: solve("0." + "7" * n, 2000), "limit"),
    ("take", 10**18, lambda n: solve(f"subtract:2..{n}", "10^30"), "limit"),
    ("rule", 1 << 16, lambda n: solve(padded("n -> n - 1", n, "input.game"), 5), "longer"),
    ("number in a rule", 2**63 - 1, lambda n: solve(f"n -> n - {n}", 5), "too large"),
    ("nesting", 100, lambda n: solve(f"n -> n - 1 if {'(' * n}n{')' * n}", 5), "nests"),
    ("chain", 100, lambda n: solve("n -> n" + " - 1" * n, 500), "nests"),
    ("arity", 16, lambda n: solve(f"{names(n)} -> []", *[1] * n), "1 to 16"),
    ("clauses", 32, lambda n: solve(f"n -> n - 1 {loops(n)}", 5), "clauses"),
    ("names", 48, many_names, "names"),
    ("parts", 10**6, lambda n: solve(f"n -> [n - 1 for i in 1..{n}] if n > 0", 1), "parts"),
    ("list", 5 * 10**6, lambda n: solve(f"(*a) -> [] if sorted(*1..{n})", 1), "members"),
    ("partings", 20, lambda n: solve("{*s, *r} -> [] if not s", *range(n)), "2^20"),
    ("pattern", 200, lambda n: solve(f"(*a{', 1' * (n - 1)}) -> []", 1), "members"),
    ("set", 10**6, members, "limit"),
    ("text", 5 * 10**6, lambda n: solve('("a", *r) -> []', "@" + file("", "a", n)), "limit"),
    ("length of a table", 1 << 16, length, "at most"),
    ("ranges", 16, lambda n: counted("nim", words("x{}=0..1", n, ",")), "16 ranges"),
    ("digits of a range", 1000, lambda n: counted("bash:3", f"n=1..{'9' * n}"), "16 ranges"),
    ("settings", 10**4, lambda n: counted("bash", f"n=1..1,m=1..{n}"), "choices"),
    ("names of a format", 16, lambda n: stated(words("x{}", n), "1 " * n), "at most"),
    ("array", 10**7, lambda n: stated("n a[n]", f"{n}\n", "1 ", n), "limit"),
    ("free parameters", 3, free_parameters, "at most 3"),
    ("table", 16 * MIB, lambda n: ["law", "--from", padded("0 1 " * 50, n)], "longer"),
    ("file of a graph", 512 * MIB, lambda n: solve("graph", padded("a b\n", n), "a"), "longer"),
    ("vertices", 2 * 10**7, lambda n: solve("graph", file(f"{n} 1\n1 2\n"), 1), "vertices"),
    ("edges", 10**8, lambda n: solve("graph", file("", "1 2\n", n), 1), "edges"),
    ("subgraphs", 100, lambda n: solve("dag", file(f"graph{{{'{' * n}a{'}' * n}}}"), "a"), "nests"),
    ("free cells", 256, lambda n: solve("queens", f"1x{n}"), "too large"),
    ("rows in a box 3 wide", 96, in_a_box, "too large"),
    ("side of a picture", 511, lambda n: solve("cram", ".." + "#" * (n - 2)), "at most"),
    ("side of a bar", 1 << 22, lambda n: solve("chomp", f"1x{n}", "--time-limit", "2s"), "at most"),
    ("heap in a table", 10**7, lambda n: judge("hdu-1848", f"1 1 {n}"), "limit"),
    ("heap of cses-2207", 10**7, lambda n: judge("cses-2207", f"1 {n}"), "limit"),
    ("list", 10**7, lambda n: judge("hdu-2176", f"{n} ", "1 ", n), "limit"),
    ("bids", 10**7, lambda n: judge("hdu-2149", f"1 {n}"), "limit"),
    ("games", 10**6, lambda n: sweep("n -> n - k", "--set", f"k=1..{n}"), "at most"),
    ("digits of a family", 6, lambda n: sweep(f"octal:{n}"), "1 to 6"),
]

NIM = "(*l, x, *r) -> (*l, x - k, *r) for k in 1..x"
STAIRS = "(*l, x, y, *r) -> (*l, x + k, y - k, *r) for k in 1..y"
FLIP = '(*l, "++", *r) -> (*l, "--", *r)'

GROWTH: list[tuple[str, int, Command]] = [
    ("cases of hdu-1527", 10**6, lambda n: judge("hdu-1527", "", "123456789 987654321\n", n)),
    ("digits of Wythoff's heaps", 10**5, lambda n: solve("wythoff", f"10^{n}", f"2*10^{n}")),
    ("Nim heaps", 5 * 10**5, lambda n: solve("nim", "@" + file("1 ", "123456 ", n - 1))),
    ("values of 0.6", 2 * 10**6, lambda n: f"table 0.6 --upto {n} --summary".split()),
    ("values of 0.007", 3 * 10**4, lambda n: f"table 0.007 --upto {n} --summary".split()),
    ("values of subtract-square", 3 * 10**5, lambda n: solve("subtract-square", n, 1)),
    ("side of Wythoff's table", 400, lambda n: f"table wythoff --upto {n} --summary".split()),
    ("heap of a rule", 10**6, lambda n: solve("n -> n - d for d in digits(n) if d > 0", n)),
    ("heaps of Nim's rule", 10**5, lambda n: solve(NIM, "@" + file("1 ", "123456 ", n - 1))),
    ("stairs, by a proof", 10**4, lambda n: solve(STAIRS, "@" + file("1 ", "123456 ", n - 1))),
    ("letters of a text", 5000, lambda n: solve(FLIP, "@" + file("", "+", n))),
    ("misère Kayles heaps", 10**4, lambda n: solve("kayles", f"1..{n}", "--misere")),
    ("digits of a count's range", 99, lambda n: counted("wythoff", f"a=1..10^{n},b=1..10^{n}")),
    ("cases of a stated problem", 10**6, lambda n: stated("{a b}", "", "1234 5678\n", n)),
    ("vertices, tokens", 10**5, lambda n: solve("graph", graph(n), "v0")),
    ("vertices, Hackenbush", 10**5, lambda n: solve("hackenbush", graph(n), "v0")),
    ("vertices, geography", 10**5, lambda n: solve("geography", graph(n), "v0")),
]


# Work that would take far more than the limits that it is given.
GREEDY: list[Callable[[], list[str]]] = [
    lambda: ["law", "--from", file("", "0 1 2 ", 2_700_000)],
    lambda: ["law", "--from", file("", "0 1 2 4 2 1 0 7 5 9 ", 9000)],
    lambda: ["law", "n -> n - p for p in primes(n) if p != 7"],
    lambda: ["law", "(a, b) -> (a - k, b + 1) for k in divisors(a)", "--losing"],
    lambda: ["law", "0.6"],
    lambda: ["law", "subtract:3,900001,1700003"],
    lambda: ["law", "0.07", "--misere"],
    lambda: ["quotient", "0.07"],
    lambda: ["quotient", "0.56"],
    lambda: ["check", "n -> n - s for s in squares(n)", "--value", "n", "--upto", "1e7"],
    lambda: ["count", "0.6", "--heaps", "3", "--upto", "1e8"],
    lambda: ["count", "nim", "--heaps", "200000", "--upto", "4e6"],
    lambda: ["table", "wythoff", "--upto", "9000", "--summary"],
    lambda: ["table", "kayles", "--upto", "200", "--genus"],
    lambda: ["table", "n -> n + 1; n -> n - 2", "--upto", "9"],
    lambda: ["verify", file(json.dumps(LONG_PERIOD))],
    lambda: solve("hackenbush", graph(400_000), "v0"),
    lambda: solve("geography", graph(400_000), "v0"),
    lambda: solve("graph", graph(400_000), "v0"),
    lambda: solve("graph", file("20000000 1\n1 2\n"), 1),
    lambda: solve("nim", "@" + file("", "7 ", 4_999_999)),
    lambda: solve("nim", *["10**999999"] * 49),
    lambda: solve("wythoff", "10**1999999", "2*10**1999999"),
    lambda: solve("fibonacci-nim", "10**40000"),
    lambda: solve("cram", "6x7"),
    lambda: solve("chomp", "13x13"),
    lambda: solve("0.6", 300, 290, "--misere"),
    lambda: solve("cram", "7x7", "--misere"),
    lambda: solve("n -> n - d for d in digits(n) if d > 0", "1e12", "--conjecture"),
    lambda: ["play", "cram", "6x7"],
    lambda: judge("hdu-2176", "9999999 ", "1 ", 9_999_999),
    lambda: judge("cses-2207", "1 9999999"),
    lambda: judge("hdu-1527", "5 ", "7", 1_999_999),
    lambda: ["gen", "cses-2207"],
    lambda: ["gen", "hdu-3032"],
    lambda: sweep("n -> n - k", "--set", "k=1..1000000"),
]
LONG_PERIOD = {
    **{"format": "grundy-certificate", "version": 1, "game": "0.454", "parameters": {}},
    "of": "values",
    "proof": {"kind": "period", "preperiod": 160949019, "period": 60620715, "saltus": 0},
}
GREEDY_QUESTIONS: list[tuple[str, dict[str, object]]] = [
    ("solve", {"game": "nim", "position": "1 " * 1_999_999}),
    ("solve", {"game": "nim", "position": "1 " * 99_999}),
    ("solve", {"game": "nim", "position": "9e999999 " * 49}),
    ("solve", {"game": "cram", "position": "6x7"}),
    ("play", {"game": "nim", "position": "1 " * 99_999, "reply": True}),
    ("play", {"game": "0.6", "position": "300 290", "misere": True}),
    ("quotient", {"game": "0.07"}),
    ("table", {"game": "wythoff", "upto": 1023}),
    ("table", {"game": "n -> n + 1; n -> n - 2"}),
    ("law", {"game": "n -> n - p for p in primes(n) if p != 7"}),
    ("law", {"game": "0.6"}),
    ("judge", {"format": "hdu-2176", "input": "1999999 " + "1 " * 1_999_999}),
    ("judge", {"format": "hdu-2149", "input": "1 1999999"}),
]
# Megabytes and seconds: each limit is met first once.
BUDGETS = [(20, 5.0), (100, 5.0), (2000, 0.1)]


def served(route: str, question: dict[str, object], flags: list[str]) -> Ran:
    command = [GRUNDY, "serve", "--port", "0", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        connection = http.client.HTTPConnection(server.stdout.readline().split("/")[2])
        began = time.monotonic()
        connection.request("POST", f"/api/{route}", json.dumps(question))
        answer = connection.getresponse()
        seconds, text = time.monotonic() - began, answer.read(200).decode()
        peak = Path(f"/proc/{server.pid}/status").read_text().split("VmHWM:")[1].split()[0]
        server.kill()
    status = {200: 0, 422: 3}.get(answer.status, answer.status)
    return Ran(status, text if status else "", seconds, int(peak) >> 10)


def margins() -> int:
    faults = 0
    print(f"| Work | {' | '.join(f'{size}M, {seconds} s' for size, seconds in BUDGETS)} |")
    print("|---" * (1 + len(BUDGETS)) + "|")
    for work in [*GREEDY, *GREEDY_QUESTIONS]:
        arguments = work() if callable(work) else [work[0], *map(str, work[1].values())]
        cells = []
        for size, seconds in BUDGETS:
            flags = ["--memory", f"{size}M", "--time-limit", f"{round(1000 * seconds)}ms"]
            ran = run([*arguments, *flags]) if callable(work) else served(*work, flags)
            # A sweep's time is for each game, and none is started here.
            is_late = ran.seconds > seconds * 9 / 8 + 0.5 and arguments[0] != "sweep"
            holds = ran.status in (0, 2, 3) and ran.megabytes <= size * 9 / 8 + 32 and not is_late
            is_ended = "has passed" in ran.error or "ran out\n" in ran.error
            cells.append(f"{ran}{', ended' * is_ended}{'' if holds else f', FAULT {ran.status}'}")
            faults += not holds
        name = " ".join(arguments)[:50]
        print(f"| {'' if callable(work) else '/api/'}{name} | {' | '.join(cells)} |", flush=True)
    return faults


def sizes() -> int:
    faults = 0
    print("| Limit | At it | Past it | |\n|---|---|---|---|")
    for name, limit, command, refusal in LIMITS:
        within, past = run(command(limit)), run(command(limit + 1))
        is_allowed = within.status in (0, 2, 3) and refusal not in within.error
        holds = is_allowed and past.status in (2, 3) and refusal in past.error
        remark = within.error.split("\n")[0] if holds else f"FAULT: {within!r}, {past!r}"
        print(f"| {name}: {limit} | {within} | {past} | {remark[:400]} |", flush=True)
        faults += not holds
    return faults


def growth() -> int:
    faults = 0
    print("| Work | Size | At it | At ten times |\n|---|---|---|---|")
    for name, size, command in GROWTH:
        small, large = run(command(size)), run(command(10 * size))
        print(f"| {name} | {size} | {small} | {large} |{large.error.strip()}", flush=True)
        faults += (small.status, large.status) != (0, 0)
    return faults


def main() -> int:
    parts = {"sizes": sizes, "margins": margins, "growth": growth}
    return min(sum(parts[name]() for name in sys.argv[2:] or parts), 1)


if __name__ == "__main__":
    GRUNDY = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        sys.exit(main())
