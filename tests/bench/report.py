"""Prints the table of speed targets. Arguments name the measures to take, from MEASURES below. The default is all."""

import json
import math
import statistics
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import clouds
import flights
import measures
import streaming
import towns
from measures import FELLWALK, INPUTS, TOOLS
from row import Row


def mesh_frame() -> Iterator[Row]:
    mesh = measures.ply()
    ours = measures.offscreen_frame_ms(mesh, "overview")
    yield Row("Frame, 2M-triangle mesh", ours, "F3D", measures.f3d_frame_ms(mesh), "ms", 1 / 4)

    # Both smooth their edges in a pass over the finished picture, and neither multisamples.
    fine = measures.offscreen_frame_ms(mesh, "overview", "quality=high")
    yield Row("The same within 2 pixels", fine, "F3D with FXAA", measures.f3d_frame_ms(mesh, "--fxaa"), "ms", 1 / 3)


def grid_frame() -> Iterator[Row]:
    # They take turns, because a shared machine's speed drifts by more than the margin.
    turns = [[measures.offscreen_frame_ms(measures.grid(side), "walk") for side in (16385, 1025)] for _ in range(3)]
    large, small = (statistics.median(times) for times in zip(*turns))
    yield Row("Frame, walking a 16,385² grid", large, "1,025²", small, "ms", 1.5)


def window() -> Iterator[Row]:
    ours = measures.window_frames(measures.grid(4097))
    empty_ms = float(measures.output(TOOLS / "empty_window"))
    yield Row("Whole window, walking a 4,097² grid", ours.median_ms, "Empty QOpenGLWidget", empty_ms, "ms", 2.5)
    yield Row("Its 99th percentile", ours.p99_ms, "Its median", ours.median_ms, "ms", 2)


def render(make_mesh: Callable[[], Path], kind: str, at_most: float) -> Iterator[Row]:
    mesh = make_mesh()
    ours, theirs = measures.costs_by_turns(
        [FELLWALK, "render", mesh, "-o", INPUTS / "view.png"], measures.f3d_command(mesh)
    )
    yield Row(f"`render`, 2M-triangle {kind}", ours.seconds, "F3D", theirs.seconds, "s", at_most)
    yield Row("Its peak memory", ours.peak_bytes / 1e6, "F3D", theirs.peak_bytes / 1e6, "MB", 1)


def first_frame() -> Iterator[Row]:
    grid = measures.grid(4097)
    baseline = measures.cost(TOOLS / "bare_read", grid).seconds + measures.first_frame_seconds("--floor")
    yield Row("First frame, 4,097² GeoTIFF", measures.first_frame_seconds(grid), "GDAL read + floor", baseline, "s", 3)


def memory() -> Iterator[Row]:
    peak = measures.cost_once(*measures.window_command(measures.grid(16385), 5)).peak_bytes
    yield Row("Peak memory, 16,385² grid", peak / 1e6, "4 bytes a sample", 4 * 16385**2 / 1e6, "MB", 2)


def query(name: str, title: str, rival: str, mesh_at_most: float, grid_at_most: float) -> Iterator[Row]:
    results = measures.core_results(name)
    theirs = results[f"{name}/{rival.lower()}"]
    for kind, at_most in (("mesh", mesh_at_most), ("grid", grid_at_most)):
        ours = results[f"{name}/{kind}"]
        if not math.isclose(ours["answer"], theirs["answer"], rel_tol=0.02):
            raise RuntimeError(f"{name}/{kind} answers {ours['answer']}, but {rival} answers {theirs['answer']}")
        yield Row(f"{title}, {kind}", ours["real_time"], rival, theirs["real_time"], "ns", at_most)


def build() -> Iterator[Row]:
    results = measures.core_results("build", "shuffled")
    for name, title in (("build", "Mesh adjacency and BVH"), ("shuffled", "The same, faces shuffled")):
        ours_ms, theirs_ms = (results[f"{name}/{side}"]["real_time"] / 1e6 for side in ("mesh", "embree"))
        yield Row(title, ours_ms, "Embree", theirs_ms, "ms", 1)
    yield Row("Faces, twins and BVH, for each triangle", results["build/mesh"]["bytes"], "Budget", 48, "bytes", 1)


def viewshed() -> Iterator[Row]:
    grid = measures.grid(4097)
    west, south, east, north = json.loads(measures.output(FELLWALK, "info", grid, "--json"))["bounds"]
    x, y = str((west + east) / 2), str((south + north) / 2)
    ours = measures.cost(FELLWALK, "viewshed", grid, f"--at={x},{y}", "--eye-height=100", "-o", INPUTS / "ours.tif")
    theirs = measures.cost("gdal_viewshed", "-q", "-ox", x, "-oy", y, "-oz", "100", grid, INPUTS / "theirs.tif")
    yield Row("`viewshed`, 4,097² grid", ours.seconds, "`gdal_viewshed`", theirs.seconds, "s", 1)


def layer_seconds(name: str, scene: Path) -> tuple[float, float]:
    result = json.loads(measures.output(TOOLS / "layer_bench", name, scene))
    return result["ours"], result["against"]


def layers() -> Iterator[Row]:
    grid = measures.grid(4097)
    town = towns.town(grid, 10_000)
    ours, bare = layer_seconds("tick", town)
    title = "Tick, with 10,000 buildings, 1,000 models and 100,000 line segments"
    yield Row(title, 1e9 * ours, "Bare terrain", 1e9 * bare, "ns", 2)

    turns = [[measures.offscreen_frame_ms(source, "walk") for source in (town, grid)] for _ in range(3)]
    ours, bare = (statistics.median(times) for times in zip(*turns))
    yield Row("Frame, with the same", ours, "Bare terrain", bare, "ms", 2)

    ours, alone = layer_seconds("move", town)
    yield Row("Moving one of those models", 1e3 * ours, "With no other layer", 1e3 * alone, "ms", 1.5)

    large, small = (layer_seconds("load", scene)[0] for scene in (town, towns.town(grid, 1_000)))
    yield Row("Loading those layers", large, "A tenth as many", small, "s", 12)


def visibility() -> Iterator[Row]:
    ours, viewsheds = layer_seconds("visibility", towns.wind_farm(measures.grid(4097)))
    yield Row("Visibility of 10 turbines, 4,097² grid", ours, "10 viewsheds", viewsheds, "s", 1)


def film() -> Iterator[Row]:
    for title, name in (("MP4", "film.mp4"), ("WebM", "film.webm"), ("PNG", "frames")):
        times = json.loads(measures.output(TOOLS / "film_bench", measures.grid(4097), INPUTS / name))
        yield Row(f"Frame of a film, {title}, 4,097² grid", times["frame_ms"], "A still", times["still_ms"], "ms", 1.2)


MEASURES: dict[str, Callable[[], Iterator[Row]]] = {
    "mesh-frame": mesh_frame,
    "grid-frame": grid_frame,
    "window": window,
    "render-obj": partial(render, measures.obj, "OBJ", 1 / 2),
    "render-ply": partial(render, measures.ply, "binary PLY", 1 / 1.2),
    "first-frame": first_frame,
    "memory": memory,
    "height": partial(query, "height", "Ground height along a walk", "Embree", 1 / 2, 1 / 4),
    "sweep": partial(query, "sweep", "Sphere sweep near the ground", "Bullet", 1 / 4, 1 / 4),
    "ray": partial(query, "ray", "Long grazing ray", "Embree", 2, 2),
    "build": build,
    "viewshed": viewshed,
    "cloud-open": clouds.opening,
    "cloud-memory": clouds.memory,
    "cloud-frame": clouds.frame,
    "triangulation": clouds.triangulation,
    "streamed-start": streaming.first_frame,
    "streamed-render": streaming.render,
    "streamed-flight": streaming.flight,
    "streamed-memory": streaming.memory,
    "streamed-height": streaming.height,
    "flight-plan": flights.planning,
    "layers": layers,
    "visibility": visibility,
    "film": film,
}


def main(names: list[str]) -> None:
    if not set(names) <= MEASURES.keys():
        sys.exit(f"The measures are: {', '.join(MEASURES)}")

    print(f"On {measures.machine()}.\n")
    print("| Measure | Fellwalk | Against | Result | Target | Met |\n|---|---|---|---|---|---|")
    for name in names or MEASURES:
        for row in MEASURES[name]():
            print(row, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
