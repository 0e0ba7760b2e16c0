"""Reads the files of a source. Nothing outside its folder is opened, and nothing is downloaded."""

import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import unquote

from PIL.Image import Image

from evalkit.chemo.exam import Figure
from evalkit.chemo.images import flattened
from evalkit.chemo.reformulate import structures
from evalkit.chemo.reformulate.lines import Line
from evalkit.chemo.reformulate.pdf import read_pdf
from evalkit.chemo.reformulate.records import read_records
from evalkit.errors import InputError, listed
from evalkit.files import inside, read_text

_TEXT = (".md", ".markdown", ".txt")
_JSON = (".json", ".jsonl")
_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff")
_DOCUMENTS = (".pdf", *_TEXT, *_JSON)
_MOST_FILES = 5000
_ABOUT_THE_FOLDER = re.compile(r"(?i)readme|licen[cs]e|citation|changelog|dataset_infos?")
_HOLDS_ANSWERS = re.compile(r"(?i)(?<![a-z])(?:solutions?|answers?|keys?|rubrics?|marking|mark.?scheme)(?![a-z])")
_LINK = re.compile(
    r"""(?P<bang>!?)\[(?P<alt>[^\[\]]*)\]\(\s*<?(?P<target>(?:[^()<>"]|\([^()]*\))+?)>?(?:\s+"[^"]*")?\s*\)
      | <img\b[^<>]*?\bsrc=["'](?P<src>[^"']+)["'][^<>]*>""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Document:
    name: str
    """Its path within the source."""
    lines: list[Line]
    is_scheme: bool
    is_record: bool = False
    """From JSON, where questions and answers lie side by side."""
    is_loose: bool = False
    """An image or a structure file that no text names."""


@dataclass
class Material:
    """Images are saved below `staging` as they are met, under the paths that the draft will use."""

    staging: Path
    documents: list[Document] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _named: dict[tuple[Path, bool], list[Line]] = field(default_factory=dict)
    _images: int = 0

    def read(self, source: Path, *, is_scheme: bool = False, leaving: Collection[Path] = ()) -> None:
        """Add a file, or every file in a folder but those below `leaving`."""
        if not source.exists():
            raise InputError(f"{source}: no such file or folder")
        root = source if source.is_dir() else source.parent
        paths = self._files(source, leaving) if source.is_dir() else [source]
        readable = (*_DOCUMENTS, *structures.SUFFIXES, *_IMAGES)
        if others := [path.name for path in paths if path.suffix.lower() not in readable]:
            if not source.is_dir():
                raise InputError(f"{source}: give a PDF, Markdown, text or JSON file, or a folder of them")
            self.notes.append(f"Not read, for their kind: {listed(others)}")
        for path in sorted(paths, key=lambda path: path.suffix.lower() not in _DOCUMENTS):
            name, suffix = path.relative_to(root).as_posix(), path.suffix.lower()
            answers = is_scheme or (source.is_dir() and suffix not in _JSON and bool(_HOLDS_ANSWERS.search(name)))
            if suffix == ".pdf":
                self.documents.append(Document(name, self._pdf(path, name, answers), answers))
            elif suffix in _TEXT:
                rows = enumerate(re.sub(r"(?s)<!--.*?-->", _blank, read_text(path)).split("\n"), 1)
                lines = [line for n, row in rows for line in self._row(row, f"{name}, line {n}", path, root, answers)]
                self.documents.append(Document(name, lines, answers))
            elif suffix in _JSON:
                answers = answers or (source.is_dir() and bool(_HOLDS_ANSWERS.search(path.stem)))
                for record in read_records(path):
                    lines = [line for own in record for line in self._field(*own, name, path, root, answers)]
                    self.documents.append(Document(name, lines, answers, is_record=True))
            elif suffix in readable and not any((path.resolve(), side) in self._named for side in (True, False)):
                lines = self._attachment(path, name, "", answers)
                self.documents.append(Document(name, lines, answers, is_loose=True))

    def _files(self, folder: Path, leaving: Collection[Path]) -> list[Path]:
        paths = []
        for parent, folders, names in os.walk(folder):
            folders[:] = [name for name in folders if not name.startswith((".", "__"))]
            for path in (Path(parent, name) for name in names if not name.startswith(".")):
                left = any(path.resolve().is_relative_to(other.resolve()) for other in leaving)
                if not path.resolve().is_relative_to(folder.resolve()):
                    self.notes.append(f"Not read, since it links out of the source: {path.relative_to(folder)}")
                elif path.is_file() and not left and not _ABOUT_THE_FOLDER.fullmatch(path.stem):
                    paths.append(path)
            if len(paths) > _MOST_FILES:
                raise InputError(f"{folder}: more than the limit of {_MOST_FILES} files")
        return sorted(paths, key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(9), path.as_posix()))

    def _pdf(self, path: Path, name: str, answers: bool) -> list[Line]:
        return [
            Line(found, f"{name}, page {page}")
            if isinstance(found, str)
            else self._figure(found, f"{name}, page {page}", "", answers)
            for page, found in read_pdf(path)
        ]

    def _row(self, row: str, place: str, path: Path, root: Path, answers: bool) -> Iterator[Line]:
        """A line of Markdown, with each image and linked structure on a line of its own."""
        row, end = re.sub("[\u00a0\u2009\u202f]", " ", row), 0
        for link in _LINK.finditer(row):
            target = (link["target"] or link["src"]).strip()
            if link["bang"] or link["src"] or target.lower().endswith(structures.SUFFIXES):
                yield from [Line(row[end : link.start()].rstrip(), place)] if row[end : link.start()].strip() else []
                yield from self._linked(target, link["alt"] or "", place, path, root, answers)
                end = link.end()
        if not end or row[end:].strip():
            yield Line(row[end:].rstrip(), place)

    def _field(self, field: str, value: str, name: str, path: Path, root: Path, answers: bool) -> list[Line]:
        place = f"{name}, field {field}"
        if value.lower().endswith((*_IMAGES, *structures.SUFFIXES)) and "\n" not in value and len(value) < 200:
            lines = self._linked(value, "", place, path, root, answers)
        else:
            lines = [line for row in value.splitlines() for line in self._row(row, place, path, root, answers)]
        return [replace(line, field=field) for line in lines]

    def _linked(self, target: str, alt: str, place: str, path: Path, root: Path, answers: bool) -> list[Line]:
        """The file that a text names, looked for beside the text and then from the source's folder."""
        try:
            if re.match(r"[a-z]{2,}:", target):
                raise InputError("only files in the source's folder are read")
            for base in (path.parent.relative_to(root), Path()):
                for spelling in (target, unquote(target)):
                    if (found := inside(root, base / spelling)).is_file():
                        return self._attachment(found, found.relative_to(root).as_posix(), alt, answers)
            raise InputError("there is no such file")
        except (InputError, OSError, ValueError) as error:
            self.notes.append(f"{place}: {target[:80]} was left out: {error}")
            return [Line("[missing figure]", place)]

    def _attachment(self, path: Path, name: str, alt: str, answers: bool) -> list[Line]:
        if (known := (path.resolve(), answers)) not in self._named:
            try:
                if path.suffix.lower() in structures.SUFFIXES:
                    molecules = structures.read_structures(path)
                    self.notes += [f"{name}: RDKit cannot read {title}" for title, smiles in molecules if not smiles]
                    lines = [Line(f"{title}: {smiles}", name) for title, smiles in molecules if smiles]
                else:
                    lines = [self._figure(flattened(path), name, alt, answers)]
            except InputError as error:
                self.notes.append(f"Left out: {error}")
                lines = []
            self._named[known] = lines
        return self._named[known]

    def _figure(self, image: Image, place: str, alt: str, answers: bool) -> Line:
        self._images += 1
        caption = f"Image {self._images}" + (f": {alt.strip()}" if " " in alt.strip() else "")
        figure = Figure(file=f"{'scheme' if answers else 'figures'}/image-{self._images}.png", caption=caption)
        (self.staging / figure.file).parent.mkdir(exist_ok=True)
        image.save(self.staging / figure.file)
        return Line(f"[{caption}]", place, figure)


def _blank(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")
