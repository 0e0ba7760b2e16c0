"""`evalkit guide`: read each figure that still needs it, and fill in its file."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tqdm import tqdm

from evalkit.chemo.datasets import open_exam
from evalkit.chemo.guidance import osra, vision
from evalkit.chemo.guidance.content import PERSON, Guidance, Reading
from evalkit.chemo.guidance.merge import is_corrected, with_reading
from evalkit.chemo.guidance.molecules import AGREE
from evalkit.chemo.guidance.storage import guidance_path, image_digest, is_stale, read_guidance, write_guidance
from evalkit.chemo.guidance.text import as_text
from evalkit.chemo.images import image_fault
from evalkit.commands import Done
from evalkit.errors import InputError
from evalkit.files import inside
from evalkit.llm import CallFailed, Estimate, Session
from evalkit.llm.providers import resolve
from evalkit.options import Guide


@dataclass
class _Figure:
    """An image and its guidance file. Nothing else of the exam is at hand, so nothing else can reach the guidance."""

    folder: Path
    file: str
    faults: list[str] = field(default_factory=list)
    updated: bool = False

    @property
    def image(self) -> Path:
        return inside(self.folder, self.file)

    @property
    def path(self) -> Path:
        return guidance_path(self.folder, self.file)

    def guidance(self) -> Guidance:
        """The file as it is now, since a person may save it while a reader is at work."""
        image, guidance = image_digest(self.folder, self.file), read_guidance(self.path)
        if guidance and is_stale(guidance, image) and is_corrected(guidance):
            raise InputError(
                f"{self.path}: {self.file} has changed since this was corrected. If it is still right, delete its "
                "`image` line. If not, delete the file."
            )
        if guidance is None or is_stale(guidance, image):
            return Guidance(format=1, figure=self.file, image=image)
        return guidance.model_copy(update={"image": image or guidance.image})

    def add(self, reading: Reading) -> None:
        if not (guidance := self.guidance()).checked:
            write_guidance(self.path, with_reading(guidance, reading))
            self.updated = True


def guide(exam: str | Path, **options: Any) -> Done | Estimate:
    """Write a guidance file per figure of `exam`: sample, icho2025 or a folder. `model` adds a vision model."""
    settings = Guide.parse({**options, "exam": str(exam)})
    opened = open_exam(settings.exam, settings.data)
    figures = [_Figure(opened.folder, figure.file) for figure in opened.figures]
    reader = settings.model and resolve(settings.model, settings.base_url).name  # as a reading names it
    for_osra, for_model = _still_to_read(figures, reader)
    notes = [] if osra.is_installed() else [osra.NOT_INSTALLED]
    usage = {}
    if settings.model:
        with Session(settings) as session:
            model = session.solver(settings, settings.model, "vision model")

            async def look(figure: _Figure) -> None:
                try:
                    reading = await vision.read(model, figure.image)
                except CallFailed as failure:
                    figure.faults.append(str(failure))
                else:
                    if not settings.dry_run:
                        figure.add(reading)

            if osra.is_installed() and not settings.dry_run:
                _run_osra(for_osra)
            session.map(look, for_model, "Figures")
            if settings.dry_run:
                return session.estimate()
            notes, usage = notes + session.notes, session.usage()
    elif settings.dry_run:
        return Estimate.total([])
    elif for_osra and not osra.is_installed():
        raise InputError(f"{osra.NOT_INSTALLED}\nOr give --model, to have a vision model read the figures alone.")
    else:
        _run_osra(for_osra)
    summary = {"folder": str(opened.folder / "guidance"), **_counts(figures), "notes": notes, "usage": usage}
    return Done(summary, _text(summary))


def _still_to_read(figures: list[_Figure], model: str | None) -> tuple[list[_Figure], list[_Figure]]:
    """The figures that OSRA has not read, and those that the model has not. A faulty file stops all before any call."""
    for_osra, for_model = [], []
    for figure in figures:
        guidance = figure.guidance()
        if guidance.checked:
            continue
        if fault := image_fault(figure.image):
            figure.faults.append(f"the image {fault}")
            continue
        if not any(reading.kind == "osra" for reading in guidance.readings):
            for_osra.append(figure)
        if not any(reading.reader == model for reading in guidance.readings):
            for_model.append(figure)
    return for_osra, for_model


def _run_osra(figures: list[_Figure]) -> None:
    for figure in tqdm(figures, "OSRA", disable=None, leave=False):
        try:
            figure.add(osra.read(figure.image))
        except osra.OsraFailed as failure:
            figure.faults.append(str(failure))


def _counts(figures: list[_Figure]) -> dict[str, Any]:
    files = [figure.guidance() for figure in figures]
    molecules = [molecule for guidance in files for molecule in guidance.molecules if molecule.smiles]
    sightings = [sighting for guidance in files for reading in guidance.readings for sighting in reading.molecules]
    return {
        "figures": len(figures),
        "with_guidance": sum(bool(as_text(guidance)) for guidance in files),
        "updated": sum(figure.updated for figure in figures),
        "molecules": len(molecules),
        "agreed": sum(molecule.agreement == AGREE for molecule in molecules),
        "disputed": sum(bool(molecule.alternative) for molecule in molecules),
        "flagged": sum(bool(molecule.flag) for molecule in molecules),
        "corrected": sum(molecule.source == PERSON for molecule in molecules),
        "dropped": sum(bool(sighting.dropped) for sighting in sightings),
        "failed": sum(bool(figure.faults) for figure in figures),
        "faults": [f"{figure.file}: {fault}" for figure in figures for fault in figure.faults],
    }


def _text(summary: dict[str, Any]) -> str:
    counts = (
        "Guidance for {with_guidance} of {figures} figures is in {folder} ({updated} files updated).\n"
        "  molecules  {molecules}: {agreed} read alike by two readers, {disputed} disputed, {flagged} flagged, "
        "{corrected} set by a person\n"
        "  dropped    {dropped} readings, as fragments or nonsense"
    )
    return "\n".join([counts.format(**summary), *summary["faults"], *summary["notes"]])
