"""The arithmetic of an error carried forward. It comes from an exam's file, so it is walked and never run as code."""

import ast
import math
import operator
from collections.abc import Callable, Mapping

_MOST_CHARACTERS = 500
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "log10": math.log10,
    "abs": abs,
}


def evaluate(expression: str, values: Mapping[str, float]) -> float:
    """The expression's value. Raises ValueError if it is not allowed, or has no finite value."""
    if len(expression) > _MOST_CHARACTERS:
        raise ValueError(f"longer than {_MOST_CHARACTERS} characters")
    try:
        tree = ast.parse(" ".join(expression.replace("^", "**").split()), mode="eval")
        result = _walk(tree.body, {"pi": math.pi, **values})
    except (SyntaxError, RecursionError, MemoryError):
        raise ValueError("not an arithmetic expression") from None
    except ArithmeticError as error:
        raise ValueError(f"no finite value ({error})") from None
    if not math.isfinite(result):
        raise ValueError("no finite value")
    return result


def _walk(node: ast.expr, values: Mapping[str, float]) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return float(number)
        case ast.Name(id=name):
            if name not in values:
                raise ValueError(f"{name!r} is not named in `using`")
            return values[name]
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_walk(left, values), _walk(right, values))
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_walk(operand, values))
        case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]) if name in _FUNCTIONS:
            return _FUNCTIONS[name](_walk(argument, values))
    raise ValueError(f"{ast.unparse(node)!r} is not allowed; use + - * / **, {', '.join(_FUNCTIONS)} and pi")
