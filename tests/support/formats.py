"""The stored and exported schemas as plain data, by tag and stored field name. Python's names do not show in them."""

from msgspec import NODEFAULT, inspect, to_builtins

from data.formats.export import export_type
from data.records.codec import codec_of


def schema_of(ruleset):
    """Each tagged class that a game stores, with its fields, and the game's export."""
    codec, classes = codec_of(ruleset), {}
    roots = {
        "(pieces)": list[codec.entity.type],
        "(facts)": codec.facts.type,
        "(images)": codec.snapshots.type,
        "(export)": export_type(ruleset),
    }
    described = {name: _describe(inspect.type_info(root), classes) for name, root in roots.items()}
    return described | classes


def tags_in(schema):
    return {name for name in schema if not name.startswith("(")}


def tags_stored(value):
    """The tags in decoded JSON."""
    if isinstance(value, dict):
        return {tag for tag in [value.get("type")] if tag}.union(*map(tags_stored, value.values()))
    return set().union(*map(tags_stored, value)) if isinstance(value, list) else set()


def _describe(kind, classes):
    match kind:
        case inspect.Metadata():
            return _describe(kind.type, classes)
        case inspect.StructType(tag=None):
            return _fields(kind, classes)
        case inspect.StructType(tag=tag):
            if tag not in classes:
                classes[tag] = {}
                classes[tag] = _fields(kind, classes)
            return tag
        case inspect.UnionType():
            return sorted((_describe(member, classes) for member in kind.types), key=str)
        case inspect.LiteralType(values=values):
            return sorted(map(repr, values))
        case inspect.EnumType(cls=cls):
            return sorted(repr(member.value) for member in cls)
        case inspect.TupleType():
            return {f"[{index}]": _describe(item, classes) for index, item in enumerate(kind.item_types)}
        case inspect.DictType():
            return {"{key}": _describe(kind.key_type, classes), "{value}": _describe(kind.value_type, classes)}
        case inspect.CollectionType():
            return {f"[{_bounds(kind)}]": _describe(kind.item_type, classes)}
    return f"{type(kind).__name__.removesuffix('Type').lower()} {_bounds(kind)}".strip()


def _fields(struct, classes):
    return {_name(field): _describe(field.type, classes) for field in struct.fields}


def _name(field):
    if field.required:
        return field.encode_name
    default = field.default_factory() if field.default is NODEFAULT else field.default
    return f"{field.encode_name} = {'…' if hasattr(default, '__struct_fields__') else repr(to_builtins(default))}"


def _bounds(kind):
    bounds = {name: getattr(kind, name, None) for name in ("ge", "gt", "le", "lt", "min_length", "max_length")}
    return " ".join(f"{name}={bound}" for name, bound in bounds.items() if bound is not None)
