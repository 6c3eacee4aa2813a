"""The ``grundy`` command."""

import sys

from . import _native


def main() -> None:
    sys.exit(_native.run_command(["grundy", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
