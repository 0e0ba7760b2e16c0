"""Where each source is, which files it has, and what shape they must have."""

from collections import Counter
from pathlib import Path
from typing import Any

from evalkit.errors import Incomplete, InputError, listed
from evalkit.fetch.download import Downloader, Fetched, mirror_folder
from evalkit.msqa import release
from evalkit.msqa.questions import QUESTIONS_FILE, load_dataset
from evalkit.msqa.retrieval import CORPUS_FILE, load_corpus
from evalkit.options import Fetch

MSQA = "https://raw.githubusercontent.com/jerry3027/MSQA/e02ae318f42c115f41a516766b66c5a8810d2bd9"
ARENA = "https://raw.githubusercontent.com/stallone0000/Science-Arena/dbed6c0d6afb324a936df878e8b00c25538da496"
CHEMO = "IDEA-AI4S/ChemO"
ARENA_MODELS = (
    "google__google__gemini-3.1-pro-preview",
    "google__gemini-3.5-flash",
    "cloudsway__gemini-3-flash-preview",
    "anthropic__claude-opus-4.7",
    "qwen__qwen3.7-max",
    "z-ai__glm-5.1",
    "deepseek__deepseek-v4-flash",
    "bytedance__doubao-seed-2-0-pro",
    "qwen__qwen3.6-plus",
    "deepseek__deepseek-v4-pro",
    "openai__gpt-5.5",
    "qiniu__openai__gpt-5.4",
    "xiaomi__mimo-v2.5-pro",
    "minimax__MiniMax-M2.7",
)


def fetch(source: str, **options: Any) -> Fetched:
    """Do what `evalkit fetch` does, with its options as keywords."""
    chosen = Fetch.parse({"source": source, **options})
    bring = {"msqa": _questions, "msqa-runs": _replies, "icho2025": _arena, "chemo": _chemo}[source]
    return bring(chosen.mirror, chosen.data)


def _questions(mirror: str | None, data: Path) -> Fetched:
    def check(path: Path) -> None:
        dataset = load_dataset(str(path))
        dataset.require("msqa-binary")
        dataset.require("msqa-long")

    downloader = Downloader(mirror or MSQA, data / "msqa")
    downloader.bring(QUESTIONS_FILE.removeprefix("msqa/"), check)
    downloader.bring(CORPUS_FILE.removeprefix("msqa/"), lambda path: load_corpus(str(path)))
    if downloader.result.complete:
        downloader.result.advice = f"This is {load_dataset('msqa', data).id.title}: use --dataset msqa and --rag msqa."
    return downloader.result


def _replies(mirror: str | None, data: Path) -> Fetched:
    def check(path: Path) -> None:
        if release.read_release(path) is None:
            raise InputError("it holds no records with a dataset_item")

    downloader = Downloader(mirror or MSQA, data / "msqa")
    for path in release.FILES:
        downloader.bring(path, check)
    return downloader.result


def _arena(mirror: str | None, data: Path) -> Fetched:
    from evalkit.chemo import arena
    from evalkit.chemo.images import image_fault

    def figures_of(path: Path) -> list[str]:
        if (answers := arena.read_release(path)) is None:
            raise InputError(f"{path} holds no turns")
        return [image.src for turn in answers.turns for image in turn.question_images]

    def check_figure(path: Path) -> None:
        if fault := image_fault(path):
            raise InputError(fault)

    downloader = Downloader(mirror or ARENA, data / "icho2025")
    for model in ARENA_MODELS:
        downloader.bring((arena.DETAILS / f"{model}.json").as_posix(), figures_of)
    for figure in sorted({figure for path in arena.release_files(data) for figure in figures_of(path)}):
        downloader.bring(figure, check_figure)
    return downloader.result


def _chemo(mirror: str | None, data: Path) -> Fetched:
    """Its layout is not known to us, so all of it is taken and listed."""
    folder = data / "chemo"
    if mirror and not mirror.startswith(("http://", "https://")):
        downloader = Downloader(mirror, folder)
        for path in _visible_files(mirror_folder(mirror)):
            downloader.bring(path, lambda _: None)
        result = downloader.result
    else:
        from huggingface_hub import snapshot_download

        try:
            snapshot_download(CHEMO, repo_type="dataset", local_dir=folder, endpoint=mirror)
        except Exception as error:  # the hub's errors share no base class
            cause = str(error).strip().partition("\n")[0]
            raise Incomplete(f"{CHEMO} could not be downloaded from Hugging Face ({cause})") from None
        result = Fetched(folder, fetched=_visible_files(folder))
    arrived = sorted(result.fetched + result.skipped)
    kinds = Counter(Path(path).suffix or "other" for path in arrived)
    result.advice = (
        f"It holds {listed((f'{count} {kind}' for kind, count in kinds.most_common()), 10) or 'nothing'}: "
        f"{listed(arrived, 40)}\n"
        f"To make an exam of it: evalkit reformulate {folder} --model NAME --out my-exam"
    )
    return result


def _visible_files(folder: Path) -> list[str]:
    paths = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return [path.as_posix() for path in paths if not any(part.startswith(".") for part in path.parts)]
