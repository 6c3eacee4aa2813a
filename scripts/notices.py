"""`notices.py PACKAGE TARGET` prints the licences of the crates that are built into a package."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

LICENCE = re.compile("licen[cs]e|copying|copyright|notice", re.IGNORECASE)


def cargo(command: str) -> str:
    program = os.environ.get("CARGO", "cargo")
    return subprocess.check_output([program, *command.split(), "--locked"], encoding="utf-8")


def texts(folder: Path) -> list[str]:
    # The font is among the assets, with a licence of its own.
    paths = [*folder.iterdir(), *folder.glob("assets/*/*")]
    files = sorted(path for path in paths if path.is_file() and LICENCE.match(path.name))
    # Where a crate offers both, the shorter is taken.
    if any("MIT" in path.name.upper() for path in files):
        files = [path for path in files if "APACHE" not in path.name.upper()]
    return [path.read_text(encoding="utf-8").strip() for path in files]


def main(package: str, target: str) -> None:
    tree = cargo(
        f"tree --package {package} --target {target} -e normal,no-proc-macro --prefix none"
    )
    built = {tuple(line.split()[:2]) for line in tree.splitlines()}
    holders: dict[str, list[str]] = {}
    for crate in json.loads(cargo(f"metadata --format-version 1 --filter-platform {target}"))[
        "packages"
    ]:
        if (crate["name"], f"v{crate['version']}") in built:
            for text in texts(Path(crate["manifest_path"]).parent) or [crate["license"]]:
                holders.setdefault(text, []).append(crate["name"])
    notices = (f"== {', '.join(names)} ==\n\n{text}\n" for text, names in holders.items())
    sys.stdout.buffer.write("\n".join(notices).encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
