#!/usr/bin/env python3
"""Prints a compilation database for editors: compile_commands.py 'COMPILER FLAGS' FILE..."""

import json
import os
import shlex
import sys


def main(compiler: str, *files: str) -> None:
    entries = [
        {"directory": os.getcwd(), "file": file, "arguments": [*shlex.split(compiler), "-c", file]}
        for file in files
    ]
    print(json.dumps(entries, indent=2))


if __name__ == "__main__":
    main(*sys.argv[1:])
