"""The command line. Each command is a function of the package and its options, imported only when it runs."""

import json
import logging
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Literal, get_args, get_origin

import click

from evalkit import __version__
from evalkit.commands import BAD_INPUT, COMPLETE, INCOMPLETE
from evalkit.errors import Incomplete, InputError


@dataclass(frozen=True)
class Command:
    """`function` takes the fields of the class `options` as keywords.

    It returns an object with a `summary` for --json, a `status` or `complete` for the exit status, and a text for
    people, as `commands.Done` has.
    """

    help: str
    arguments: str  # the fields that are given by position
    function: str
    options: str
    chemo: tuple[str, str] | None = None  # the function and options that serve the task "chemo" instead


COMMANDS = {
    "reproduce": Command("Write every table and figure, with no model.", "", "reproduce:reproduce", "Reproduce"),
    "fetch": Command("Download a data set or published replies.", "source", "fetch:fetch", "Fetch"),
    "run": Command("Ask a model and mark its replies.", "task", "msqa:run", "MsqaRun", ("chemo:run", "ChemoRun")),
    "score": Command(
        "Mark answers made elsewhere.", "task answers", "msqa:score", "MsqaScore", ("chemo:score", "ChemoScore")
    ),
    "sweep": Command("Run a notebook at each point of a grid.", "grid", "sweep:sweep", "Sweep"),
    "runs": Command("List the runs.", "", "listing:list_runs", "Output"),
    "compare": Command("Test two MSQA runs against each other.", "first second", "msqa.audits:compare", "Compare"),
    "report": Command("Write HTML pages that lead from each number to its items.", "", "report:report", "Output"),
    "probe-judge": Command("Send a judge answers with known verdicts.", "", "msqa.audits:probe_judge", "ProbeJudge"),
    "check-labels": Command(
        "List YES/NO labels that contradict their long answer.", "", "msqa.audits:check_labels", "CheckLabels"
    ),
    "expert-sheet": Command(
        "Export a blinded sample of a run for an expert.", "run sheet", "msqa.audits:expert_sheet", "ExpertSheet"
    ),
    "expert-labels": Command(
        "Read the expert's labels back, and correct the accuracy.",
        "run sheet",
        "msqa.audits:expert_labels",
        "ExpertLabels",
    ),
    "validate": Command("List the faults of an exam.", "exam", "chemo.validate_command:validate_exam", "Validate"),
    "reformulate": Command(
        "Turn an exam as people have it into a draft exam folder.",
        "source",
        "chemo.reformulate:reformulate",
        "Reformulate",
    ),
    "guide": Command("Write guidance for an exam's figures.", "exam", "chemo.guidance:guide", "Guide"),
    "init": Command("Copy the notebooks and grids into a folder of your own.", "dir", "project:init", "Init"),
}


class _Subcommand(click.Command):
    """Builds its options when first asked, so that `evalkit --help` imports nothing heavy."""

    def __init__(self, name: str, command: Command) -> None:
        super().__init__(name, help=command.help, short_help=command.help, callback=self._execute)
        self.command = command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        self.params = self.params or list(self._parameters())
        return super().parse_args(ctx, args)

    def _parameters(self) -> Iterator[click.Parameter]:
        own = _fields(self.command.options)
        chemo = _fields(self.command.chemo[1]) if self.command.chemo else own
        positional = self.command.arguments.split()
        for name in positional:
            choices = get_args(own[name].annotation) if get_origin(own[name].annotation) is Literal else ()
            yield click.Argument(
                [name], type=click.Choice([*choices, *["chemo"] * (name == "task")]) if choices else str
            )
        fields = {name: field for name, field in (own | chemo).items() if name not in positional}
        for name, field in sorted(fields.items(), key=lambda entry: not entry[1].is_required()):
            paper = "" if name in own and name in chemo else "MSQA: " if name in own else "ChemO: "
            default = f"  [default: {field.default}]" if field.default and not field.is_required() else ""
            yield click.Option(
                [f"--{name.replace('_', '-')}"],
                is_flag=field.annotation is bool,
                default=None,
                metavar=None if field.annotation is bool else name.rpartition("_")[2].upper(),
                help=f"{paper}{field.description}{default}{'  [required]' * field.is_required()}",
            )
        yield click.Option(["--json", "as_json"], is_flag=True, help="Print one JSON object and nothing else.")

    def _execute(self, as_json: bool, **values: Any) -> None:
        given = {name: value for name, value in values.items() if value is not None and value is not False}
        function, options = self.command.function, self.command.options
        with _reporting(as_json), redirect_stdout(sys.stderr):
            task = given.get("task")
            if task == "chemo" and self.command.chemo:
                function, options = self.command.chemo
                del given["task"]
            if foreign := sorted(given.keys() - _fields(options).keys()):
                raise InputError(f"--{foreign[0].replace('_', '-')} is not an option of {task}")
            result = resolve_name(f"evalkit.{function}")(**given)
        click.echo(json.dumps(result.summary, default=str) if as_json else str(result))
        sys.exit(getattr(result, "status", COMPLETE if result.complete else INCOMPLETE))


def _fields(options: str) -> dict[str, Any]:
    fields: Mapping[str, Any] = resolve_name(f"evalkit.options:{options}").model_fields
    return dict(fields)


@contextmanager
def _reporting(as_json: bool) -> Iterator[None]:
    """Send progress to standard error, and turn what users can mend into a message and an exit status."""
    logger, handler = logging.getLogger("evalkit"), logging.StreamHandler(sys.stderr)
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    except (InputError, Incomplete, OSError, KeyboardInterrupt) as error:
        message = str(error) or "Interrupted. All that arrived is stored; run the same command to go on."
        misnamed = isinstance(error, FileNotFoundError | FileExistsError | NotADirectoryError | IsADirectoryError)
        click.echo(f"Error: {message}", err=True)
        if as_json:
            click.echo(json.dumps({"error": message}))
        sys.exit(BAD_INPUT if isinstance(error, InputError | PermissionError) or misnamed else INCOMPLETE)
    finally:
        logger.removeHandler(handler)


class _InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


main = _InOrder(
    "evalkit",
    [_Subcommand(name, command) for name, command in COMMANDS.items()],
    help="Evaluate language models on MSQA and ChemO.\n\n"
    "Exit status: 0 complete, 2 bad input, 3 incomplete (run it again).",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)
click.version_option(__version__, prog_name="evalkit")(main)
