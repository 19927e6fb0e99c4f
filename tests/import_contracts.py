"""An import-linter contract that lists what is allowed, so that a new dependency cannot slip in."""

import sys

from importlinter import Contract, ContractCheck, fields, output


class ImportsOnly(Contract):
    """`package` imports itself, the standard library and `allowed`."""

    package = fields.StringField()
    allowed = fields.ListField(subfield=fields.StringField(), required=False)

    def check(self, graph, verbose):
        allowed = [self.package, *(self.allowed or ()), *sys.stdlib_module_names]
        prefixes = tuple(f"{name}." for name in allowed)
        strays = [
            f"{module} imports {imported}"
            for module in sorted({self.package, *graph.find_descendants(self.package)})
            for imported in graph.find_modules_directly_imported_by(module)
            if not f"{imported}.".startswith(prefixes)
        ]
        return ContractCheck(kept=not strays, metadata={"strays": strays})

    def render_broken_contract(self, check):
        for stray in check.metadata["strays"]:
            output.print_error(stray)
