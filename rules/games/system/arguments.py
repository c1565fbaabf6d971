"""The values of a check's parameters: as typed, as stored, and as a follow-up inherits them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from msgspec.structs import replace

from rules.games.system.definition import AMOUNT_LENGTH, Definition, Parameter, Value
from rules.games.system.formulas import amounts
from rules.games.system.reading import NOT_A_FLAG, NOT_A_NUMBER, NOT_ONE_OF
from rules.games.system.sheet import SystemCheck
from rules.parsing.losses import bare_loss
from rules.parsing.names import parse_name
from rules.refusal import N_, AnyOf, Refusal

UNUSED_OPTION = N_("{check} has no use for the option **{option}**. Leave it empty.")
NEEDS_OPTION = N_("{check} needs the option **{option}**.")


def accept(parameter: Parameter, value: object) -> Value:
    """Return a value as it is stored, or refuse one that the parameter cannot take."""
    match parameter.type:
        case "flag" if isinstance(value, bool):
            return value
        case "flag":
            raise Refusal(NOT_A_FLAG)
        case "number" if type(value) is int and parameter.min <= value <= parameter.max:
            return value
        case "number":
            raise Refusal(NOT_A_NUMBER, low=parameter.min, high=parameter.max)
        case "choice" if value in parameter.choices:
            return str(value)
        case "choice":
            raise Refusal(NOT_ONE_OF, choices=AnyOf(parameter.choices))
    text = bare_loss(str(value))
    if len(text) > AMOUNT_LENGTH:
        raise Refusal("An amount can have {limit} characters at most.", limit=AMOUNT_LENGTH)
    amounts(text, pair=parameter.type == "pair")
    return text


def arguments_for(system: Definition, key: str, given: Mapping[str, object]) -> dict[str, Value]:
    """Give each parameter of a check its value in `given` or, if it cannot take that, its fallback."""
    check, values = system.check(key), {}
    for name in check.parameters if check else ():
        parameter = system.parameters[name]
        values[name] = accept(parameter, parameter.fallback)
        if name in given:
            with suppress(Refusal):
                values[name] = accept(parameter, given[name])
    return values


def build_check(system: Definition, key: str, given: Mapping[str, object]) -> SystemCheck:
    pairs = arguments_for(system, key, given).items()
    adjusted = tuple(pair for pair in pairs if system.parameters[pair[0]].adjusts)
    return SystemCheck(key, tuple(pair for pair in pairs if pair not in adjusted), adjusted)


def typed_check(system: Definition, typed: Mapping[str, object]) -> SystemCheck:
    """Make the check that some options ask for, and refuse any that is missing, wrong or of no use to it."""
    given = {name: value for name, value in typed.items() if value is not None}
    key = str(given.pop("kind", next(iter(system.callable_checks))))
    threat = given.pop("creature", None)
    if (check := system.check(key)) is None:
        raise Refusal(NOT_ONE_OF, choices=AnyOf(system.callable_checks))
    for name, value in given.items():
        if name not in check.parameters:
            raise Refusal(UNUSED_OPTION, option=name, check=check.name)
        accept(system.parameters[name], value)
    for name in check.parameters:
        if system.parameters[name].required and name not in given:
            raise Refusal(NEEDS_OPTION, option=name, check=check.name)
    built = build_check(system, key, given)
    return replace(built, threat=parse_name(threat)) if isinstance(threat, str) else built


def values_of(check: SystemCheck) -> dict[str, Value]:
    return dict(check.arguments + check.adjusted)


def usual_options(system: Definition) -> Iterator[tuple[str, dict[str, Value]]]:
    """Yield each check that can be called for, once for each usual value of the first parameter that has some."""
    for key, check in system.callable_checks.items():
        own = {name: system.parameters[name] for name in check.parameters}
        needed = {name: parameter.fallback for name, parameter in own.items() if parameter.required}
        varied = next((name for name in own if own[name].usual), None)
        for given in [{varied: value} for value in own[varied].usual] if varied else [{}]:
            yield key, needed | given


def usual_checks(system: Definition) -> list[SystemCheck]:
    return [build_check(system, key, given) for key, given in usual_options(system)]
