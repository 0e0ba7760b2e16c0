"""Every option, defined once for the command line, the notebooks and the grids."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, field_validator, model_validator

from evalkit.errors import InputError, describe, did_you_mean
from evalkit.files import parse_json, read_text


def _json(value: Any) -> Any:
    """JSON given as text, or as the name of a file."""
    if not isinstance(value, str):
        return {} if value is None else value
    from_file = value.lower().endswith(".json")
    return parse_json(read_text(Path(value)), value) if from_file else parse_json(value, "the value")


def _words(value: Any) -> Any:
    return value.replace(",", " ").split() if isinstance(value, str) else value or []


Json = BeforeValidator(_json)
Task = Literal["msqa-binary", "msqa-long"]
Rule = Literal["exact", "keyword", "verdict"]


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)

    @classmethod
    def parse(cls, values: Mapping[str, Any]) -> Self:
        """The options, or an `InputError` that names the faulty one."""
        for name in values:
            if name not in cls.model_fields:
                raise InputError(f"{name!r} is not an option here.{did_you_mean(name, cls.model_fields)}")
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise InputError(describe(error)) from None

    @field_validator("*", mode="after")
    @classmethod
    def _expand_home(cls, value: Any) -> Any:
        return value.expanduser() if isinstance(value, Path) else value


class Price(Options):
    input: float = Field(ge=0)
    output: float = Field(ge=0)


class Output(Options):
    out: Path = Field(Path("results"), description="Folder for runs, tables and figures.")


class Downloads(Options):
    data: Path = Field(Path("data/downloads"), description="Folder of what `fetch` brings.")


class Calls(Options):
    cache: Path = Field(Path("data/calls"), description="Folder of the call store, which keeps every reply.")
    concurrency: int = Field(8, ge=1, le=1000, description="Calls in flight at once, per server.")
    timeout: float = Field(600, gt=0, description="Seconds to wait for one reply.")
    retries: int = Field(5, ge=0, description="Further tries after a passing fault.")
    dry_run: bool = Field(False, description="Call nothing; count the calls and estimate their cost.")
    max_cost: float | None = Field(None, ge=0, description="Start no call once this many US dollars are spent.")
    prices: Annotated[dict[str, Price], Json] = Field(
        {}, description='Own prices per million tokens, as JSON or a .json file: {"NAME": {"input": 1, "output": 4}}.'
    )


class Server(Calls):
    base_url: str | None = Field(None, description="URL of an OpenAI-compatible server.")
    api_key_env: str | None = Field(None, description="Name of the environment variable that holds its key.")
    temperature: float | None = Field(None, ge=0, le=2, description="Sampling temperature; 0 if not given.")
    max_tokens: int | None = Field(None, ge=1, description="Longest reply, in tokens.")
    extra: Annotated[dict[str, Any], Json] = Field({}, description="Request fields to pass on as they are, as JSON.")


class Asking(Server):
    model: str = Field(min_length=1, description="Such as gpt-4o, anthropic/NAME, ollama/NAME or local.")


class Judging(Calls, Output, Downloads):
    dataset: str = Field("sample", description="sample, msqa, icho2025, or a path.")
    judge: str | None = Field(None, description="The judging model; gpt-4o for MSQA, and none for ChemO.")
    judge_base_url: str | None = Field(None, description="URL of the judge's server.")
    judge_api_key_env: str | None = Field(None, description="Name of the variable that holds the judge's key.")
    judge_max_tokens: int | None = Field(None, ge=1, description="Longest verdict, in tokens.")


class Batching(Options):
    batch: bool = Field(False, description="Use OpenAI's Batch API, at half the price.")
    batch_wait: float = Field(10, ge=0, description="Seconds to wait for a batch before leaving it to a later command.")


class Running(Asking, Judging):
    limit: int | None = Field(None, ge=1, description="Only the first N questions, or problems.")
    repeats: int = Field(1, ge=1, le=1000, description="Replies to ask for, per question.")
    prompt: Path | None = Field(None, description="Your own prompt template.")


class Scoring(Judging):
    answers: Path
    model: str | None = Field(None, description="The model that made the answers.")


class MsqaMarking(Judging, Batching):
    task: Task = "msqa-binary"
    cot: bool = Field(False, description="Chain of thought: reasoning comes before YES or NO.")
    rule: Rule | None = Field(None, description="The rule that `accuracy` follows; verdict if not given.")
    paper_settings: bool = Field(False, description="The MSQA paper's sampling, retrieval query and keyword rule.")

    @model_validator(mode="after")
    def _fits_the_task(self) -> Self:
        if self.task == "msqa-long" and self.cot:
            raise ValueError("cot is for msqa-binary; give msqa-long your own prompt instead")
        return self


class MsqaRun(Running, MsqaMarking):
    rag: str | None = Field(None, description="Retrieve from this corpus: sample, msqa, a file or a folder.")
    k: int = Field(5, ge=1, description="Paragraphs to retrieve.")


class MsqaScore(Scoring, MsqaMarking):
    pass


class Figures(Options):
    no_figures: bool = Field(False, description="Send no images, as for a text-only model.")


class ChemoRun(Running, Figures):
    sve: bool = Field(False, description="Add the figures' guidance to the prompts.")
    agents: bool = Field(False, description="Solve with the ChemLabs agents.")
    roles: Annotated[dict[str, str | dict[str, str]], Json] = Field(
        {}, description='Models for single agent roles, as JSON: {"audit": "gpt-4o"}.'
    )
    without: Annotated[list[Literal["manager", "perception", "solving", "audit"]], BeforeValidator(_words)] = Field(
        [], description="Labs to switch off: any of manager, perception, solving, audit, with commas between."
    )
    audit_rounds: int = Field(2, ge=0, le=10, description="Times that a rejected answer goes back to its solver.")


class ChemoScore(Scoring):
    pass


class Reformulate(Asking, Downloads, Figures):
    source: Path
    out: Path = Field(description="Folder for the draft exam.")
    solutions: Path | None = Field(None, description="The marking scheme, in any form that SOURCE may have.")
    repairs: int = Field(2, ge=0, le=10, description="Times that faults go back to the model.")


class Guide(Server, Downloads):
    exam: str
    model: str | None = Field(None, description="A vision model, to read what OSRA cannot.")


class Validate(Downloads):
    exam: str


class Fetch(Downloads):
    source: Literal["msqa", "msqa-runs", "icho2025", "chemo"]
    mirror: str | None = Field(None, description="A URL or folder in place of the upstream repository and commit.")


class Reproduce(Output, Downloads):
    pass


class Compare(Output):
    first: str
    second: str


class Sweep(Options):
    """What is given here goes to every point, in place of the grid's own value."""

    grid: Path
    set: Annotated[dict[str, Any], Json] = Field({}, description='Parameters to fix, as JSON: {"model": "gpt-4o"}.')
    model: str | None = Field(None, description="Short for setting the parameter `model`.")
    base_url: str | None = Field(None, description=Server.model_fields["base_url"].description)
    api_key_env: str | None = Field(None, description=Server.model_fields["api_key_env"].description)
    out: Path | None = Field(None, description=Output.model_fields["out"].description)
    cache: Path | None = Field(None, description=Calls.model_fields["cache"].description)
    concurrency: int | None = Field(None, ge=1, description="Calls in flight per server, over all workers.")
    workers: int = Field(2, ge=1, description="Points that run at once on this machine.")
    scheduler: str | None = Field(None, description="The address of a Dask scheduler, to run the points there.")
    dry_run: bool = Field(False, description=Calls.model_fields["dry_run"].description)
    max_cost: float | None = Field(None, ge=0, description="Start no call once the whole sweep has spent this much.")


class Init(Options):
    dir: Path


class ProbeJudge(Judging):
    limit: int = Field(20, ge=1, description="Questions to build the probes from.")


class CheckLabels(Asking, Output, Downloads):
    dataset: str = Field("sample", description=Judging.model_fields["dataset"].description)
    limit: int | None = Field(None, ge=1, description="Only the first N questions.")


class ExpertSheet(Output):
    run: str
    sheet: Path
    size: int = Field(100, ge=1, description="Replies to draw.")
    seed: int = Field(0, ge=0, description="Seed of the random draw.")


class ExpertLabels(Output):
    run: str
    sheet: Path
