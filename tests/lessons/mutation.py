"""Mutants of a function: its source with one small thing changed, as a learner might get it wrong.

Only the body changes. A learner is given the signature, and the helpers that the body calls.
"""

import ast
import inspect
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import torch

from rl_core import maths

COMPARISONS = [("<", "<=", ">", ">=", "==", "!="), ("is", "is not"), ("in", "not in")]
OPERATORS = {
    ast.Add: ["-", "*"],
    ast.Sub: ["+", "/"],
    ast.Mult: ["/", "+"],
    ast.Div: ["*", "//"],
    ast.Pow: ["*"],
    ast.MatMult: ["*"],
    ast.BitAnd: ["|", "^"],
    ast.BitOr: ["&", "^"],
}
RELATIVES = [
    names.split()
    for names in (
        "sum mean prod amax amin cumsum",
        "max min sum",
        "argmax argmin",
        "minimum maximum",
        "any all",
        "exp log sqrt square abs",
        "log log2 log1p",
        "softmax log_softmax",
        "logsigmoid sigmoid",
        "std var",
        "zeros_like ones_like",
        "masked_sum masked_mean",
        "sorted list set",
        "Counter set len",
        "float long bool",
        "lower upper",
        "pop get",
    )
]
AXES = ["-2", "-1", "0", "1", "2"]
MOST_ROUNDS = 20  # of a while loop: an endless one is caught without a clock


@dataclass(frozen=True)
class Mutant:
    kind: str
    change: str
    source: str
    scope: dict

    @cached_property
    def function(self):
        bounded = re.sub(r"while (.*):", r"for _ in rounds(lambda: \1):", self.source)
        scope = {"torch": torch, "rounds": rounds, **vars(maths), **self.scope}
        exec(bounded, scope, found := {})
        return found.popitem()[1]


def rounds(goes_on):
    for done in count():
        if not goes_on():
            return
        if done == MOST_ROUNDS:
            raise TimeoutError
        yield


def mutants(function, learned=()):
    """`learned` names the arguments that need a gradient, which a stray detach() would cut."""
    source = _bare(function)
    lines, definition = source.split("\n"), ast.parse(source).body[0]
    nodes = [node for statement in definition.body for node in _walk(statement)]
    stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    parameters = inspect.signature(function).parameters
    context = Context(
        variables=list(dict.fromkeys([*parameters, *stored])),
        defaults={name: p.default for name, p in parameters.items() if p.default is not p.empty},
        learned=learned,
        texts=[n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)],
    )
    seen = {source}
    for node in nodes:
        for kind, new in _changes(node, context):
            changed = _spliced(lines, node, new)
            if changed not in seen:
                seen.add(changed)
                old = text(node).partition("\n")[0]
                change = f"line {node.lineno}: {old}  ->  {new.partition(chr(10))[0]}"
                yield Mutant(kind, change, changed, function.__globals__)


@dataclass(frozen=True)
class Context:
    variables: list
    defaults: dict
    learned: tuple
    texts: list


def text(node):
    return ast.unparse(node)


def _bare(function):
    definition = ast.parse(inspect.getsource(function)).body[0]
    definition.body = definition.body[bool(ast.get_docstring(definition)) :]
    definition.returns = None
    for argument in definition.args.args:
        argument.annotation = None
    return text(definition)


def _walk(node):
    """Not into an error's wording, nor into -1, which is one number."""
    yield node
    if not isinstance(node, ast.Raise) and _number(node) is None:
        for child in ast.iter_child_nodes(node):
            yield from _walk(child)


def _number(node):
    match node:
        case ast.Constant(int() | float() as value) if not isinstance(value, bool):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(value)):
            return -value
    return None


def _spliced(lines, node, new):
    if isinstance(node, ast.stmt):
        new = new.replace("\n", "\n" + " " * node.col_offset)
    elif isinstance(node, ast.expr) and not isinstance(node, ast.Slice) and new != ":":
        new = new if re.fullmatch(r"-?[\w.]+", new) else f"({new})"
    before, after = lines[: node.lineno], lines[node.end_lineno - 1 :]
    line = before[-1][: node.col_offset] + new + after[0][node.end_col_offset :]
    return "\n".join([*before[:-1], line, *after[1:]])


def _changes(node, context):
    for family in (_operators, _values, _calls, _statements):
        yield from family(node, context)


def _operators(node, context):
    match node:
        case ast.Compare(left, operators, rights):
            parts = [f"({text(part)})" for part in (left, *rights)]
            signs = [
                text(ast.Compare(ast.Name(""), [o], [ast.Name("")])).strip() for o in operators
            ]

            def joined(parts, signs):
                return parts[0] + "".join(
                    f" {s} {p}" for s, p in zip(signs, parts[1:], strict=True)
                )

            for at, sign in enumerate(signs):
                for other in next(group for group in COMPARISONS if sign in group):
                    if other != sign:
                        yield "comparison", joined(parts, [*signs[:at], other, *signs[at + 1 :]])
            if signs[0] in COMPARISONS[0]:
                for rough in ("int({})", "round({})", "abs({})", "{} + 1", "{} - 1"):
                    yield "comparison", joined([rough.format(parts[0]), *parts[1:]], signs)
        case ast.BinOp(left, operator, right):
            for sign in OPERATORS[type(operator)]:
                yield "operator", f"({text(left)}) {sign} ({text(right)})"
            if isinstance(operator, ast.Sub | ast.Div | ast.Pow | ast.MatMult):
                yield "swapped", text(ast.BinOp(right, operator, left))
            yield from (("term", text(side)) for side in (left, right))
        case ast.BoolOp(operator, values):
            other = ast.Or() if isinstance(operator, ast.And) else ast.And()
            yield "operator", text(ast.BoolOp(other, values))
            for at in range(len(values)):
                yield "guard", text(ast.BoolOp(operator, values[:at] + values[at + 1 :]))
        case ast.UnaryOp(_, operand) if _number(node) is None:
            yield "sign", text(operand)
        case ast.IfExp(test, body, orelse):
            yield from (("guard", text(branch)) for branch in (body, orelse))
            yield "swapped", text(ast.IfExp(test, orelse, body))


def _values(node, context):
    if (number := _number(node)) is not None:
        others = {number + 1, number - 1, -number, 2 * number, 0 * number} - {number}
        yield from (("constant", repr(other)) for other in sorted(others))
    match node:
        case ast.Constant(bool() as value):
            yield "constant", repr(not value)
        case ast.Constant(str() as value):
            yield from (("constant", repr(t)) for t in ["", *context.texts[:4]] if t != value)
        case ast.Constant(value) if value is ...:
            yield "axis", ":"
        case ast.Name(name, ast.Load()) if name in context.variables:
            yield from (("variable", other) for other in context.variables if other != name)
            if name in context.defaults:
                yield "constant", repr(context.defaults[name])
            if name in context.learned:
                yield "detach", f"{name}.detach()"
        case ast.Attribute(ast.Name("math"), "inf"):
            yield from (("constant", other) for other in ("-math.inf", "0.0", "1e9"))
        case ast.Attribute(value, "T"):
            yield "axis", text(value)
        case ast.Subscript(value, _, ast.Load()):
            yield "mask", text(value)
        case ast.Slice(lower, upper, step) if lower or upper or step:
            yield "off by one", ":"
        case ast.keyword("dim", axis):
            yield from (("axis", f"dim={other}") for other in AXES if other != text(axis))
        case ast.keyword("min", bound):
            yield "comparison", f"max={text(bound)}"


def _calls(node, context):
    if not isinstance(node, ast.Call):
        return
    function, arguments, keywords = node.func, node.args, node.keywords
    owner, dot, name = text(function).rpartition(".")
    is_method = dot and owner not in ("torch", "functional", "math", "re")
    tail = text(ast.Call(ast.Name(""), arguments, keywords))
    for other in dict.fromkeys(o for group in RELATIVES if name in group for o in group):
        if other != name:
            yield "function", f"{owner}{dot}{other}{tail}"
    dropped = "guard" if name in ("clamp", "where", "detach") else "function"
    yield from ((dropped, text(kept)) for kept in ([function.value] if is_method else arguments))
    for at in range(len(arguments) - 1):
        swapped = [*arguments[:at], arguments[at + 1], arguments[at], *arguments[at + 2 :]]
        yield "swapped", text(ast.Call(function, swapped, keywords))
    for at in range(len(keywords)):
        yield "axis", text(ast.Call(function, arguments, keywords[:at] + keywords[at + 1 :]))
    if name == "clamp" and len(arguments) == 2:
        for side, bound in zip(("min", "max"), arguments, strict=True):
            yield "guard", f"{owner}.clamp({side}={text(bound)})"
    if name in ("masked_sum", "masked_mean"):
        yield "mask", f"({text(arguments[0])}).{name.removeprefix('masked_')}(dim=-1)"
    if name in ("range", "arange"):
        size = text(arguments[0])
        for bounds in (f"{size} - 1", f"{size} + 1", f"1, {size}", f"1, {size} + 1"):
            yield "off by one", f"{text(function)}({bounds})"
    if name == "std":
        yield "off by one", f"{owner}.std(correction=0, {tail[1:]}"


def _statements(node, context):
    def block(statements):
        return "\n".join(map(text, statements))

    match node:
        case ast.Return(value) if not isinstance(value, ast.Constant | ast.Dict):
            for change in ("-({})", "abs({})"):
                yield "sign", "return " + change.format(text(value))
            for kind in ("long", "bool", "float"):
                yield "type", f"return ({text(value)}).{kind}()"
        case ast.Assign([ast.Name(name)], value):
            yield "step", "pass"
            for change in ("-({})", "abs({})", "({}).clamp(min=0)"):
                yield "sign", f"{name} = " + change.format(text(value))
            if re.search(rf"\b{name}\b", text(value)):
                yield "step", f"{name} = torch.maximum({name}, {text(value)})"
                yield "step", f"{name} = {name} + ({text(value)})"
        case ast.Assign() | ast.Expr():
            yield "step", "pass"
        case ast.AugAssign(target, _, value):
            yield from (
                ("operator", f"{text(target)} {s} {text(value)}") for s in ("=", "-=", "*=")
            )
        case ast.If(_, body):
            yield from (("guard", instead) for instead in ("pass", block(body)))
        case ast.For():
            yield "step", text(node) + "\n    break"
        case ast.While(_, body):
            inside = block(body).replace("\n", "\n    ")
            result = next(text(n) for n in ast.walk(node) if isinstance(n, ast.Return))
            for times in (1, 2, 3, 5, 10):
                yield "step", f"for _ in range({times}):\n    {inside}\n{result}"
