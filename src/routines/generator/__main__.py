"""Writes every file that follows from src/routines/signatures.toml. It needs Python 3.11 and clang-format-14."""

import argparse
import subprocess
import sys
from pathlib import Path

import c_api
import drop_in
import fortran
import internals
import magma
import reference
from table import read_table

ROOT = Path(__file__).resolve().parents[3]
TABLE = "src/routines/signatures.toml"
NOTICE = f"Generated from {TABLE}. Do not edit."
COMMENTS = {".h": "/* {} */", ".hpp": "// {}", ".cpp": "// {}", ".inc": "! {}", ".md": "<!-- {} -->"}


def finished(path: Path, text: str) -> str:
    text = COMMENTS[path.suffix].format(NOTICE) + "\n" + text
    if path.suffix in (".inc", ".md"):
        return text
    command = ["clang-format-14", f"--assume-filename={path}"]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 src/routines/generator", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is out of date")
    check = parser.parse_args().check

    table = read_table(ROOT / TABLE)
    stale = False
    for writer in (c_api, internals, drop_in, magma, fortran, reference):
        for name, text in writer.files(table):
            path = ROOT / name
            text = finished(path, text)
            if path.exists() and path.read_text(encoding="utf-8") == text:
                continue
            stale = True
            print(f"{name} is out of date: run `{parser.prog}`" if check else f"Writing {name}")
            if not check:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8")
    return int(check and stale)


if __name__ == "__main__":
    sys.exit(main())
