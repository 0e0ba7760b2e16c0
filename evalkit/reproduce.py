"""`reproduce`: turn fetched releases into run folders, then execute the table notebooks. It calls no model."""

import ast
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
from evalkit.commands import BAD_INPUT, COMPLETE
from evalkit.errors import InputError
from evalkit.msqa import release
from evalkit.notebook_file import NotebookFile
from evalkit.notebooks import NotebookFailed, execute
from evalkit.options import Reproduce
from evalkit.parameters import assignments
from evalkit.runs import Run, by_dataset, find_runs

MOST_KERNELS = 3  # each holds up to 300 MB of the full release
_PAPERS = ("msqa", "chemo")


@dataclass(frozen=True)
class TableNotebook:
    path: Path
    parameters: dict[str, Any]  # with their defaults
    datasets: tuple[str, ...]  # it serves the data sets whose names start with one of these

    @classmethod
    def read(cls, path: Path) -> "TableNotebook":
        file = NotebookFile.read(path)
        given = assignments(file.parameter_statements())
        try:
            parameters = {name: ast.literal_eval(value) for name, value in given.items()}
        except (ValueError, TypeError):
            raise InputError(f"{path}: the parameters cell may only give names literal values") from None
        datasets = file.metadata.get("datasets", [""])
        if not (isinstance(datasets, list) and all(isinstance(name, str) for name in datasets)):
            raise InputError(f"{path}: `datasets` in its metadata must be a list of names")
        return cls(path, parameters, tuple(datasets))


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
        return BAD_INPUT if self.faults else COMPLETE

    @property
    def summary(self) -> dict[str, Any]:
        return vars(self) | {"out": str(self.out)}

    def __repr__(self) -> str:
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

    def table(job: tuple[str, TableNotebook]) -> str | None:
        dataset, notebook = job
        values = {"dataset": dataset, "out": str(chosen.out), "data": str(chosen.data)}
        parameters = {name: value for name, value in values.items() if name in notebook.parameters}
        try:
            execute(notebook.path, chosen.out / dataset / "notebooks" / notebook.path.name, parameters)
        except NotebookFailed as failure:
            return str(failure)
        return None

    notebooks = []
    for path in _notebook_paths():
        try:
            notebooks.append(TableNotebook.read(path))
        except InputError as error:
            result.faults.append(str(error))
    jobs = list(_jobs(find_runs(chosen.out), notebooks))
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


def _notebook_paths() -> list[Path]:
    """The table notebooks. Those that `evalkit init` copied replace ours."""

    def found_in(folder: Path) -> list[Path]:
        return [path for paper in _PAPERS for path in sorted(folder.glob(f"{paper}_*.ipynb"))]

    return found_in(Path("notebooks")) or found_in(paths.NOTEBOOKS)


def _jobs(runs: list[Run], notebooks: list[TableNotebook]) -> Iterator[tuple[str, TableNotebook]]:
    """Each data set with each table notebook of its paper."""
    for dataset, its_runs in {"sample": [], **by_dataset(runs)}.items():
        papers = _PAPERS if dataset == "sample" else {run.manifest["task"].partition("-")[0] for run in its_runs}
        for notebook in notebooks:
            if notebook.path.name.partition("_")[0] in papers and dataset.startswith(notebook.datasets):
                yield dataset, notebook
