"""The `perceptron-lab` command."""

import argparse
import sys
from pathlib import Path

from nn.site.build import build
from nn.site.cache import SetupError
from nn.site.serve import serve


def main() -> None:
    parser = argparse.ArgumentParser(prog="perceptron-lab")
    commands = parser.add_subparsers(dest="command", required=True)
    serving = commands.add_parser("serve", help="serve the page on localhost")
    serving.add_argument("--port", type=int, default=8000)
    building = commands.add_parser("build", help="write the static site to a folder")
    building.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    try:
        if arguments.command == "serve":
            serve(arguments.port)
        else:
            build(arguments.folder)
            print(f"The site is in {arguments.folder}")
    except (SetupError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
