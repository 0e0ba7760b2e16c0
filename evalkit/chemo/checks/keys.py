"""What an exam file holds for one answer. Importing this loads neither RDKit nor pint."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, field_validator

from evalkit.errors import InputError, describe


class _Key(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)


class NumberKey(_Key):
    """A number, with or without a unit."""

    kind: Literal["number"] = Field("number", description="The kind of answer.")
    value: float = Field(description="The right value, in the key's unit.")
    unit: str | None = Field(
        None,
        description="In pint's spelling, such as kJ/mol, J/(mol*K), percent or degC; a temperature difference is "
        "delta_degC. A reply in another unit is converted, and one without a unit is taken to be in this one.",
    )
    rel_tol: float | None = Field(None, ge=0, description="Tolerance as a fraction of the value: 0.01 is 1%.")
    abs_tol: float | None = Field(
        None, ge=0, description="Tolerance in the key's unit; 0 for a count. With rel_tol too, the wider one applies."
    )
    ignore_unit: bool = Field(False, description="For part credit: also accept the right figure with a wrong unit.")


class StructureKey(_Key):
    """A molecule, an ion or a salt."""

    kind: Literal["structure"] = Field("structure", description="The kind of answer.")
    smiles: str = Field(description="The right structure. An R group is * or [R]; [R1] and [R2] are different groups.")
    stereo: Literal["absolute", "relative", "ignore"] = Field(
        "absolute", description="absolute: this stereoisomer. relative: it or its mirror image. ignore: any, or none."
    )
    extra_stereo: bool = Field(False, description="Accept any configuration where the key's SMILES gives none.")
    tautomers: bool = Field(False, description="Accept any tautomer.")
    salts: Literal["exact", "ion", "parent"] = Field(
        "exact",
        description="exact: every component must match. ion: small counter-ions and solvent may be added or left "
        "out. parent: also any protonation state, so that an acid equals its salts.",
    )
    groups: dict[str, str] = Field(
        default_factory=dict,
        description="What the exam's abbreviations stand for, as SMILES with * at the point of attachment, such as "
        "R: '*CCCC'. The key and a reply may then write [R] or the group in full.",
    )
    formula_only: bool = Field(False, description="For part credit: accept any structure with this molecular formula.")


class ChoiceKey(_Key):
    """One option, several ticked boxes, or a ranking."""

    kind: Literal["choice"] = Field("choice", description="The kind of answer.")
    options: dict[str, str] = Field(description="Each option's label and text. A reply may give either.")
    correct: tuple[str, ...] = Field(description="The labels of all the right options.")
    order: Literal["increasing", "decreasing", "sequence"] | None = Field(
        None,
        description="Makes this a ranking, and says how `correct` runs. With increasing and [B, A, C], the replies "
        "'B < A < C', 'C > A > B' and 'B, A, C' are right. sequence is an order with no size, such as steps.",
    )

    @field_validator("correct", mode="before")
    @classmethod
    def _one_label_is_a_list(cls, labels: object) -> object:
        return [labels] if isinstance(labels, str | int) else labels


class FormulaKey(_Key):
    """A chemical formula, compared by its atoms and charge."""

    kind: Literal["formula"] = Field("formula", description="The kind of answer.")
    formula: str = Field(description="Such as Ca(NO3)2, SO4^2-, CuSO4.5H2O or La0.8Sr0.2MnO3.")


class EquationKey(_Key):
    """A balanced equation. Any multiple of it is right, and state symbols are not marked."""

    kind: Literal["equation"] = Field("equation", description="The kind of answer.")
    equation: str = Field(description="Such as 2 H2 + O2 -> 2 H2O, or Fe^3+ + e^- -> Fe^2+.")
    names: tuple[str, ...] = Field(
        (), description="Species that the exam knows by a name, such as A3. Their equations are not tested for balance."
    )
    variables: tuple[str, ...] = Field(
        (), description="Letters that stand for numbers, such as [x, y] for CxHy + (x + y/4) O2 -> x CO2 + y/2 H2O."
    )
    species_only: bool = Field(
        False, description="For part credit: accept the right reactants and products with any coefficients."
    )


Key = Annotated[NumberKey | StructureKey | ChoiceKey | FormulaKey | EquationKey, Field(discriminator="kind")]

_KEY: TypeAdapter[Key] = TypeAdapter(Key)


def as_key(key: Key | Mapping[str, Any]) -> Key:
    try:
        return _KEY.validate_python(dict(key) if isinstance(key, Mapping) else key)
    except ValidationError as error:
        raise InputError(f"Not a usable key: {describe(error)}") from None
