"""Fails if a crate that is built into the product cannot be used under a permissive licence."""

import re
import subprocess
import sys

PERMISSIVE = {
    *("0BSD", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "BSL-1.0", "CC0-1.0", "ISC", "MIT"),
    *("MIT-0", "Unicode-3.0", "Unlicense", "Zlib", "Bitstream-Vera"),
}


def is_allowed(expression: str) -> bool:
    while "(" in expression:
        expression = re.sub(
            r"\(([^()]*)\)", lambda inner: "MIT" if is_allowed(inner[1]) else "no", expression
        )
    return any(
        all(name.split(" WITH ")[0].strip() in PERMISSIVE for name in choice.split(" AND "))
        for choice in re.split(" OR |/", expression)
    )


def main() -> None:
    command = "cargo tree --locked --package grundy-py --edges normal --prefix none --no-dedupe"
    listed = subprocess.check_output([*command.split(), "--format", "{p}|{l}|"], text=True)
    crates = {tuple(line.split("|")[:2]) for line in listed.splitlines()}
    refused = [
        f"{crate}: {licence}" for crate, licence in sorted(crates) if not is_allowed(licence)
    ]
    sys.exit("\n".join(refused) or None)


if __name__ == "__main__":
    main()
