"""`reproduce`: turn fetched releases into run folders, then execute the table notebooks. It calls no model."""

import os
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from evalkit import msqa, paths
from evalkit.errors import InputError
from evalkit.msqa import release
from evalkit.notebooks import Notebook, NotebookFailed, execute
from evalkit.options import Reproduce
from evalkit.runs import Run, by_dataset, find_runs

MOST_KERNELS = 4  # each holds a few hundred MB


@dataclass
class Reproduced:
    out: Path
    imported: int = 0
    notebooks: dict[str, int] = field(default_factory=dict)  # by data set
    faults: list[str] = field(default_factory=list)

    @property
    def complete(self) -> bool:
        return not self.faults

    @property
    def status(self) -> int:
        return 2 if self.faults else 0

    @property
    def summary(self) -> dict[str, Any]:
        return vars(self) | {"out": str(self.out)}

    def __str__(self) -> str:
        lines = [f"{self.imported} released files became runs"] if self.imported else []
        lines += [f"{self.out / name}: tables and figures of {n} notebooks" for name, n in self.notebooks.items()]
        return "\n".join(lines + [f"Error: {fault}" for fault in self.faults])


def reproduce(**options: Any) -> Reproduced:
    """Do what `evalkit reproduce` does, with its options as keywords. One fault does not stop the rest."""
    chosen = Reproduce.parse(options)
    result = Reproduced(chosen.out)
    if imports := list(_imports(chosen)):
        for score in tqdm(imports, desc="releases"):
            try:
                score()
                result.imported += 1
            except InputError as error:
                result.faults += [] if str(error) in result.faults else [str(error)]
        _remove_judged_twins(find_runs(chosen.out, sample=False))

    def table(job: tuple[str, Notebook]) -> str | None:
        dataset, notebook = job
        values = {"dataset": dataset, "out": str(chosen.out), "data": str(chosen.data)}
        parameters = {name: value for name, value in values.items() if name in notebook.parameters}
        try:
            execute(notebook.path, chosen.out / dataset / "notebooks" / notebook.path.name, parameters)
        except NotebookFailed as failure:
            return str(failure)
        return None

    jobs = list(_jobs(find_runs(chosen.out)))
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_KERNELS)) as pool:
        for (dataset, _), fault in zip(jobs, tqdm(pool.map(table, jobs), "notebooks", len(jobs)), strict=True):
            result.notebooks[dataset] = result.notebooks.get(dataset, 0) + (fault is None)
            result.faults += [fault] if fault else []
    return result


def _imports(options: Reproduce) -> Iterator[Callable[[], object]]:
    places = {"data": options.data, "out": options.out}
    for path in release.files_to_import(options.data):
        yield partial(msqa.score, release.Naming.of(path).task, path, dataset="msqa", rule="keyword", **places)
    if (options.data / "icho2025").is_dir():
        from evalkit import chemo
        from evalkit.chemo.arena import release_files

        for path in release_files(options.data):
            yield partial(chemo.score, path, **places)


def _remove_judged_twins(runs: list[Run]) -> None:
    """Drop replies imported as unjudged before their judged file arrived, since that run holds them all."""
    released = [run for run in runs if run.manifest["origin"] == release.ORIGIN and run.manifest["task"] == "msqa-long"]

    def replies(run: Run) -> tuple[str, ...]:
        return run.manifest["model"], run.manifest["dataset"]["hash"], run.manifest["settings"]["answers"]

    judged = {replies(run) for run in released if run.manifest["judge"]}
    for run in released:
        if not run.manifest["judge"] and replies(run) in judged:
            shutil.rmtree(run.folder)


def _jobs(runs: list[Run]) -> Iterator[tuple[str, Notebook]]:
    """Each data set with each table notebook of its paper. The notebooks of `evalkit init` replace ours."""
    own = Path("notebooks")
    folder = own if any(own.glob("msqa_*.ipynb")) or any(own.glob("chemo_*.ipynb")) else paths.NOTEBOOKS
    for dataset, its_runs in {"sample": [], **by_dataset(runs)}.items():
        papers = {run.manifest["task"].partition("-")[0] for run in its_runs}
        for paper in ("msqa", "chemo") if dataset == "sample" else sorted(papers):
            for notebook in map(Notebook.read, sorted(folder.glob(f"{paper}_*.ipynb"))):
                if dataset.startswith(notebook.datasets):
                    yield dataset, notebook
