#!/usr/bin/env python3
"""Times each program in tests/bench under gosub and under gc, in turns, and prints the ratios."""
import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

PROGRAMS = Path(__file__).resolve().parent.parent / "tests" / "bench"
GC_SETTINGS = {"CGO_ENABLED": "0", "GOAMD64": "v3", "GOTOOLCHAIN": "local"}


@dataclass
class Run:
    seconds: float
    megabytes: float


@dataclass
class Result:
    name: str
    speedup: float
    gc: Run
    gosub: Run


def measure(executable: Path, expected: bytes) -> Run:
    # A child's peak starts at its parent's, so the small `time` stands in between.
    start = time.perf_counter()
    done = subprocess.run(["/usr/bin/time", "-f", "%M", executable], capture_output=True, check=True)
    seconds = time.perf_counter() - start
    if done.stdout != expected:
        sys.exit(f"{executable.name} printed the wrong output")
    return Run(seconds, int(done.stderr.split()[-1]) / 1024)


def median_run(runs: list[Run]) -> Run:
    return Run(statistics.median(run.seconds for run in runs),
               statistics.median(run.megabytes for run in runs))


def compare(source: Path, gosub: Path, go: Path, rounds: int) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        theirs, ours = Path(folder, f"{source.stem}.gc"), Path(folder, f"{source.stem}.gosub")
        subprocess.run([go, "build", "-o", theirs, source], cwd=folder, check=True,
                       env={**os.environ, **GC_SETTINGS})
        subprocess.run([gosub, "build", "-o", ours, source], check=True)
        expected = source.with_suffix(".out").read_bytes()
        pairs = [(measure(theirs, expected), measure(ours, expected)) for _ in range(rounds)]
    speedup = statistics.median(gc.seconds / mine.seconds for gc, mine in pairs)
    return Result(source.stem, speedup, median_run([gc for gc, _ in pairs]),
                  median_run([mine for _, mine in pairs]))


def chart(results: list[Result]) -> str:
    left, unit, row = 150, 480 / max(2, *(result.speedup for result in results)), 20
    height = row * len(results) + 50
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="700" height="{height}" '
             'font-family="sans-serif" font-size="12">',
             '<rect width="100%" height="100%" fill="white"/>',
             f'<text x="{left}" y="16">Times as fast as gc; the line is gc</text>']
    for index, result in enumerate(results):
        top, width = 28 + row * index, result.speedup * unit
        parts += [f'<text x="{left - 8}" y="{top + 12}" text-anchor="end">{escape(result.name)}</text>',
                  f'<rect x="{left}" y="{top}" width="{width:.0f}" height="15" fill="#2b7bba"/>',
                  f'<text x="{left + width + 5:.0f}" y="{top + 12}">{result.speedup:.2f}</text>']
    parts += [f'<path d="M{left + unit:.0f} 24V{height - 18}" stroke="black"/>', "</svg>\n"]
    return "\n".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gosub", type=Path)
    parser.add_argument("--only", default="", help="a regular expression for the programs' names")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--chart", type=Path, help="where to draw the ratios of a full run, as SVG")
    args = parser.parse_args()
    goroot = subprocess.check_output([args.gosub, "env", "GOROOT"], text=True).strip()
    sources = [path for path in sorted(PROGRAMS.glob("*.go")) if re.search(args.only, path.stem)]
    if not sources:
        sys.exit(f"no benchmark matches {args.only}")

    print("| Program | Speed-up | gc | gosub | gc peak | gosub peak |\n|---|--:|--:|--:|--:|--:|")
    results = []
    for source in sources:
        result = compare(source, args.gosub, Path(goroot, "bin", "go"), args.rounds)
        results.append(result)
        print(f"| {result.name:18} | {result.speedup:5.2f}x | {result.gc.seconds:.3f} s "
              f"| {result.gosub.seconds:.3f} s | {result.gc.megabytes:4.0f} MB "
              f"| {result.gosub.megabytes:4.0f} MB |", flush=True)
    speed = statistics.geometric_mean(result.speedup for result in results)
    memory = statistics.geometric_mean(r.gosub.megabytes / r.gc.megabytes for r in results)
    print(f"\nGeometric mean: {speed:.2f}x gc's speed, {memory:.2f}x its peak memory.")
    if args.chart and not args.only:
        args.chart.write_text(chart(results))


if __name__ == "__main__":
    main()
