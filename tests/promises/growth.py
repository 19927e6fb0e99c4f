"""Finds what a newer description of the interface has taken away from an older one."""

_CEILINGS = ("maximum", "maxLength", "maxItems")
_FLOORS = ("minimum", "minLength", "minItems")


class Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def operations(self):
        for path, methods in self.old["paths"].items():
            for method, old in methods.items():
                where = f"{method.upper()} {path}"
                if new := self.new["paths"].get(path, {}).get(method):
                    yield from self._operation(where, old, new)
                else:
                    yield f"{where} is gone"

    def messages(self):
        for side in ("from_client", "from_server"):
            for name, old in self.old[side].items():
                yield from self._schema(name, old, self.new[side].get(name), sent=side == "from_client")

    def _operation(self, where, old, new):
        yield from self._schema(f"{where} parameters", _parameters(old), _parameters(new), sent=True)
        if "requestBody" in old or new.get("requestBody", {}).get("required"):
            yield from self._bodies(
                f"{where} body", old.get("requestBody"), new.get("requestBody"), sent=True
            )
        for status, answer in old["responses"].items():
            yield from self._bodies(f"{where} {status}", answer, new["responses"].get(status), sent=False)
        if any(way not in new.get("security", [{}]) for way in old.get("security", [{}])):
            yield f"{where} needs other credentials"

    def _bodies(self, where, old, new, *, sent):
        if old is None or new is None:
            yield f"{where} is {'gone' if old else 'now required'}"
            return
        for kind, body in old.get("content", {}).items():
            yield from self._schema(
                where, body["schema"], new.get("content", {}).get(kind, {}).get("schema"), sent=sent
            )

    def _schema(self, where, old, new, *, sent):
        """What a client sends must still be accepted, and what it gets must still be what it expects."""
        if new is None:
            yield f"{where} is gone"
            return
        olds, news = _forms(self.old, old), _forms(self.new, new)
        for kind in (olds.keys() - news.keys()) if sent else (news.keys() - olds.keys()):
            yield f"{where} {'no longer takes' if sent else 'may now be'} {kind}"
        for kind in olds.keys() & news.keys():
            yield from self._form(where, olds[kind], news[kind], sent=sent)

    def _form(self, where, old, new, *, sent):
        before, after = set(old.get("required", ())), set(new.get("required", ()))
        for name in (after - before) if sent else (before - after):
            yield f"{where}.{name} is {'now required' if sent else 'no longer certain'}"
        if "enum" in new and not set(old.get("enum", ["anything"] * sent)) <= set(new["enum"]):
            yield f"{where} has lost a value"
        if sent and (
            any(new[key] < old.get(key, float("inf")) for key in _CEILINGS if key in new)
            or any(new[key] > old.get(key, -float("inf")) for key in _FLOORS if key in new)
        ):
            yield f"{where} has tighter bounds"
        for name, inner in old.get("properties", {}).items():
            yield from self._schema(f"{where}.{name}", inner, new.get("properties", {}).get(name), sent=sent)
        if isinstance(old.get("items"), dict):
            yield from self._schema(f"{where}[]", old["items"], new.get("items"), sent=sent)


def _parameters(operation):
    parameters = operation.get("parameters", [])
    return {
        "type": "object",
        "properties": {each["name"]: each["schema"] for each in parameters},
        "required": [each["name"] for each in parameters if each.get("required")],
    }


def _forms(document, schema):
    """The alternatives of a schema, by their JSON type."""
    if "$ref" in schema:
        return _forms(document, document["components"]["schemas"][schema["$ref"].rsplit("/", 1)[1]])
    if options := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        return {kind: form for option in options for kind, form in _forms(document, option).items()}
    kinds = schema.get("type", "string" if "enum" in schema else "anything")
    return dict.fromkeys([kinds] if isinstance(kinds, str) else kinds, schema)
