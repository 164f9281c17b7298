"""What right solutions of the learning exercises learn in Pyodide, in how much processor time.

python -m benchmarks.exercise_learning [NAME ...]

It needs Node.js and `npm ci`. The solutions are the plainest of the tests.
"""

import argparse
import json
import statistics
import subprocess
from typing import Any

from playground.exercises.catalog import find_exercise
from tests.support.exercises import right_solution
from tests.support.programs import PYODIDE

_NAMES = ("value-iteration", "td-zero", "q-learning", "n-tuple", "actor-critic")
_GAMES = 50

_NODE = """
const { kit, source, seeds, seconds } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
const used = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
require(process.argv[1]).loadPyodide().then((python) => {
  for (const [name, text] of Object.entries(kit)) python.FS.writeFile(name, text);
  for (let seed = 0; seed < seeds; seed += 1) {
    const [answer, frames, begun] = [python.pyimport("run").start(source), [], used()];
    while (!frames.at(-1)?.is_over && used() - begun < seconds) {
      const request = frames.length ? { call: "train" } : { call: "train", seed };
      frames.push({ ...JSON.parse(answer(JSON.stringify(request))).result, weights: null });
    }
    console.log(JSON.stringify([used() - begun, frames]));
  }
});
"""


def result(frames: list[dict[str, Any]]) -> str:
    last = frames[-1]
    if "scores" in last:
        scores = [score for frame in frames for score in frame["scores"]]
        first, latest = statistics.mean(scores[:_GAMES]), statistics.mean(scores[-_GAMES:])
        return f"{len(scores)} games; the first {_GAMES} score {first:,.0f}, the last {latest:,.0f}"
    if "lengths" in last:
        trials = sum(len(frame["lengths"]) for frame in frames)
        return f"{'stands for a minute' if last['stands'] else 'still falls'} in trial {trials}"
    if "guess" in last:
        return f"predicts {last['guess']:.1f} for walks that bring {last['mean']:.1f}"
    return f"a route of {len(last['route']) - 1} steps, to square {last['route'][-1]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=_NAMES)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=60, help="at most, for each seed")
    options = parser.parse_args()
    for name in options.names:
        job = {"kit": find_exercise(name).kit("python"), "source": right_solution(name)}
        lines = subprocess.check_output(
            ["node", "-e", _NODE, str(PYODIDE)],
            input=json.dumps(job | {"seeds": options.seeds, "seconds": options.seconds}),
            encoding="utf-8",
        )
        for seed, (seconds, frames) in enumerate(map(json.loads, lines.splitlines())):
            print(f"{name}, seed {seed}, {seconds:.1f} s: {result(frames)}", flush=True)


if __name__ == "__main__":
    main()
