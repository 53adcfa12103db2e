"""Time bow and its peers side by side, as whole processes, and check that their results agree.

    python benchmarks/run.py --english english.jsonl --korean korean.jsonl [GROUP ...]

Any JSON Lines file with a "text" field will do. benchmarks/corpora.py says how to get the public corpora
behind docs/speed.md. The peers come with: pip install '.[bench]'
"""

import argparse
import compileall
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

from races import GROUPS

HERE = Path(__file__).resolve().parent


class Track:
    """A scratch folder, and a shell that knows the words that races.py uses."""

    def __init__(self, folder, arguments):
        self.folder = folder
        python, peers, inputs = map(shlex.quote, (sys.executable, f"{HERE}/peers.py", f"{HERE}/inputs.py"))
        self.prelude = f"""
            set -e
            peer() {{ {python} {peers} "$@"; }}
            mecab_peer() {{ "$MECAB_PYTHON" {peers} "$@"; }}
            need() {{ [ -e "$1" ] || {python} {inputs} "$1" "${{2:-$ENGLISH}}"; }}
        """
        self.environment = os.environ | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "BOW_CACHE_DIR": "cache",
        }
        for name in ("english", "korean"):
            if path := getattr(arguments, name):
                Path(folder, f"{name}.jsonl").symlink_to(os.path.abspath(path))
                self.environment[name.upper()] = f"{name}.jsonl"
        if arguments.mecab_python:
            self.environment["MECAB_PYTHON"] = os.path.abspath(arguments.mecab_python)

    def can_run(self, race):
        commands = f"{race.ours} {race.theirs} {race.setup}"
        words = {"ENGLISH": ("$ENGLISH", "need "), "KOREAN": ("$KOREAN",), "MECAB_PYTHON": ("mecab_peer",)}
        return all(
            name in self.environment or not any(map(commands.count, uses)) for name, uses in words.items()
        )

    def run(self, command):
        """Seconds, and the peak megabytes of the largest process."""
        with tempfile.TemporaryFile() as log:
            started = time.perf_counter()
            shell = ["bash", "-c", self.prelude + command]
            process = subprocess.Popen(
                shell, cwd=self.folder, env=self.environment, stdout=subprocess.DEVNULL, stderr=log
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
            process.returncode = status
            if status:
                log.seek(0)
                raise SystemExit(f"{command}\n{log.read().decode()}")
        return seconds, usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)

    def agrees(self, race):
        self.run(race.check)
        return not subprocess.run(
            [sys.executable, HERE / "agree.py", "ours", "theirs"], cwd=self.folder
        ).returncode


def run_race(race, track, runs, slow_peers):
    """The race's row of the table. A slow peer runs once, however many races it is in."""
    is_known = race.theirs in slow_peers
    track.run(f"rm -rf ours{' theirs' * (not is_known)}; {race.setup}")
    ours, theirs = [], slow_peers.setdefault(race.theirs, []) if race.slow else []
    for _ in range(runs):
        ours.append(track.run(race.ours))
        if race.theirs and not (race.slow and theirs):
            theirs.append(track.run(race.theirs))
    seconds, memory = map(statistics.median, zip(*ours, strict=True))
    row = {
        "Work": race.name,
        "bow": f"{seconds:.2f} s",
        "bow's peak": f"{memory:,.0f} MB",
        "Target": race.target,
    }
    if theirs:
        their_seconds, their_memory = map(statistics.median, zip(*theirs, strict=True))
        row |= {"Peer": f"{their_seconds:.2f} s", "Peer's peak": f"{their_memory:,.0f} MB"}
        row |= {"Ratio": f"{their_seconds / seconds:.{1 if their_seconds > 2 * seconds else 2}f}x"}
        row["Agree"] = "not compared" if race.check is None else "yes" if track.agrees(race) else "NO"
    return row


def draw(rows, path):
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    rows = [row for row in rows if "Ratio" in row][::-1]
    with rc_context(
        {"svg.fonttype": "none", "svg.hashsalt": "bow", "axes.spines.top": False, "axes.spines.right": False}
    ):
        figure = Figure(figsize=(7.5, 0.9 + 0.3 * len(rows)), layout="constrained")
        axes = figure.subplots()
        bars = axes.barh([row["Work"] for row in rows], [float(row["Ratio"][:-1]) for row in rows])
        axes.bar_label(bars, [row["Ratio"] for row in rows], padding=3)
        axes.set_xlabel("times as fast as the peer, whole process")
        figure.savefig(path, metadata={"Date": None} if path.endswith(".svg") else None)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"{', '.join(GROUPS)} (default: core)")
    parser.add_argument("--english", metavar="FILE")
    parser.add_argument("--korean", metavar="FILE")
    parser.add_argument(
        "--mecab-python", metavar="FILE", help="a Python with python-mecab-ko and scikit-learn"
    )
    parser.add_argument("--only", default="", metavar="TEXT", help="only the races with this in their names")
    parser.add_argument("--runs", type=int, default=5, help="the runs to take the median of")
    parser.add_argument("--chart", metavar="FILE", help="draw the ratios")
    arguments = parser.parse_args()
    if not (arguments.english or arguments.korean) or set(arguments.groups) - set(GROUPS):
        parser.error("give --english, --korean or both, and only groups that exist")
    compileall.compile_dir(Path(find_spec("bowcli").origin).parent, quiet=1)

    columns = ["Work", "bow", "Peer", "Ratio", "Target", "bow's peak", "Peer's peak", "Agree"]
    print(f"| {' | '.join(columns)} |\n|{' --- |' * len(columns)}")
    rows, slow_peers = [], {}
    with tempfile.TemporaryDirectory() as folder:
        track = Track(folder, arguments)
        for race in (race for group in arguments.groups or ["core"] for race in GROUPS[group]):
            if arguments.only in race.name and track.can_run(race):
                rows.append(run_race(race, track, arguments.runs, slow_peers))
                print(f"| {' | '.join(rows[-1].get(column, '') for column in columns)} |", flush=True)
    if arguments.chart:
        draw(rows, arguments.chart)
    return any(row.get("Agree") == "NO" for row in rows)


if __name__ == "__main__":
    sys.exit(main())
