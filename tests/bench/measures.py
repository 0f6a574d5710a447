"""Makes the benchmarks' inputs, and times programs on them."""

import csv
import json
import os
import shutil
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

BUILD = Path(__file__).resolve().parents[2] / "build"
TOOLS = BUILD / "tests" / "bench"
INPUTS = BUILD / "bench-inputs"
FELLWALK = BUILD / "fellwalk"
REPEATS = 5
TURNS = 15

Word = str | Path


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    peak_bytes: int


@dataclass(frozen=True)
class Frames:
    median_ms: float
    p99_ms: float


def output(*command: Word) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=300).stdout


def cost_once(*command: Word) -> Cost:
    """GNU time reports the peak, since a child of this process would start with this one's memory counted."""
    peak = INPUTS / "peak.txt"
    start = time.perf_counter()
    output("time", "--format=%M", f"--output={peak}", *command)
    return Cost(time.perf_counter() - start, 1024 * int(peak.read_text()))


def cost(*command: Word) -> Cost:
    """The median of three runs. The first may have to fill the file and shader caches."""
    return sorted(cost_once(*command) for _ in range(3))[1]


def costs_by_turns(*commands: list[Word]) -> list[Cost]:
    """Each command's median time and median peak. They take turns, so that a busy spell slows them all."""
    for command in commands:
        output(*command)
    turns = [[cost_once(*command) for command in commands] for _ in range(TURNS)]
    return [
        Cost(statistics.median(run.seconds for run in runs), statistics.median_low(run.peak_bytes for run in runs))
        for runs in zip(*turns)
    ]


def generated(name: str, detail: int) -> Path:
    path = INPUTS / name
    if not path.exists():
        INPUTS.mkdir(exist_ok=True)
        output(FELLWALK, "generate", "--random=1", f"--detail={detail}", "-o", path)
    return path


def grid(side: int) -> Path:
    return generated(f"{side}.tif", (side - 1).bit_length() - 1)


def obj() -> Path:
    return generated("mesh.obj", 10)


def ply() -> Path:
    """The OBJ file's triangles as a binary PLY file."""
    path = INPUTS / "mesh.ply"
    if not path.exists():
        lines = obj().read_text().splitlines()
        vertices = np.loadtxt([line[2:] for line in lines if line.startswith("v ")], "<f4")
        corners = np.loadtxt([line[2:] for line in lines if line.startswith("f ")], "<i4")
        faces = np.zeros(len(corners), [("count", "u1"), ("corners", "<i4", 3)])
        faces["count"] = 3
        faces["corners"] = corners - 1
        header = (
            f"ply\nformat binary_little_endian 1.0\nelement vertex {len(vertices)}\n"
            "property float x\nproperty float y\nproperty float z\n"
            f"element face {len(faces)}\nproperty list uchar int vertex_indices\nend_header\n"
        )
        path.write_bytes(header.encode() + vertices.tobytes() + faces.tobytes())
    return path


def window_command(source: Word, seconds: float, *flags: Word, yaw: float = 36) -> list[Word]:
    """Opens the window with no saved preferences and an empty cache, goes ahead while it turns, and quits."""
    script = INPUTS / "walk.json"
    script.write_text(json.dumps({"version": 1, "steps": [{"seconds": seconds, "forward": 1, "yaw": yaw}]}))
    (INPUTS / "trace.csv").unlink(missing_ok=True)
    shutil.rmtree(INPUTS / "home", ignore_errors=True)
    shutil.rmtree(INPUTS / "cache" / "fellwalk", ignore_errors=True)
    return [
        "env", f"XDG_CONFIG_HOME={INPUTS / 'home'}", f"XDG_CACHE_HOME={INPUTS / 'cache'}",
        FELLWALK, source, *flags, "--size=1280x720", "--script", script, "--quit", "--trace", INPUTS / "trace.csv",
    ]


def window_frames(source: Word, *flags: Word, yaw: float = 36) -> Frames:
    """Over ten seconds of motion, after two in which automatic quality settles."""
    output(*window_command(source, 12, *flags, yaw=yaw))
    with open(INPUTS / "trace.csv", newline="") as trace:
        times = np.array([float(row["t"]) for row in csv.DictReader(trace)])
    intervals = 1000 * np.diff(times[times > times[0] + 2])
    return Frames(float(np.median(intervals)), float(np.percentile(intervals, 99)))


def first_frame_seconds(source: Word) -> float:
    """From starting the window to the second row of its trace, by when the first frame is on the screen."""
    trace = INPUTS / "trace.csv"
    times = []
    for _ in range(REPEATS):
        command = window_command(source, 0.1)
        start = time.perf_counter()
        with subprocess.Popen(command) as window:
            while not trace.exists() or trace.read_text().count("\n") < 3:
                if window.poll() not in (None, 0):
                    raise RuntimeError(f"the window failed on {source}")
                time.sleep(0.003)
            times.append(time.perf_counter() - start)
    return statistics.median(times)


def offscreen_frame_ms(terrain: Path, view: str, *settings: str) -> float:
    """At a fixed quality that draws every pixel, since the automatic one would hide any difference."""
    result = output(TOOLS / "frame_bench", terrain, "1280x720", view, "150", "quality=medium", *settings)
    return float(json.loads(result)["median_ms"])


def f3d_command(mesh: Path) -> list[Word]:
    return ["f3d", mesh, "--dry-run", "--quiet", "--resolution=1280,720", "--output", INPUTS / "f3d.png"]


def f3d_frame_ms(mesh: Path, *flags: str) -> float:
    """F3D draws a frame for each move of a drag, so two drags of different lengths give the time of one."""

    def seconds(moves: int) -> float:
        events = [f"MouseMoveEvent {640 + 3 * move} 360 0 0 0 0" for move in range(1, moves + 1)]
        drag = INPUTS / "drag.log"
        drag.write_text("\n".join(["# StreamVersion 1.1", "LeftButtonPressEvent 640 360 0 0 0 0", *events, ""]))
        return min(cost_once(*f3d_command(mesh), *flags, f"--interaction-test-play={drag}").seconds for _ in range(2))

    return 1000 * (seconds(42) - seconds(2)) / 40


def core_results(*families: str) -> dict[str, dict[str, float]]:
    """The median of each of the core's benchmarks in these families, by name."""
    report = output(
        TOOLS / "core_bench",
        f"--benchmark_filter=^({'|'.join(families)})/",
        "--benchmark_format=json",
        f"--benchmark_repetitions={REPEATS}",
        "--benchmark_min_time=0.2",
        "--benchmark_enable_random_interleaving=true",
    )
    runs = json.loads(report)["benchmarks"]
    return {run["run_name"].partition("/iter")[0]: run for run in runs if run.get("aggregate_name") == "median"}


def machine() -> str:
    names = [line for line in Path("/proc/cpuinfo").read_text().splitlines() if line.startswith("model name")]
    return f"{os.cpu_count()} cores of {names[0].partition(': ')[2] if names else 'an unnamed processor'}"
