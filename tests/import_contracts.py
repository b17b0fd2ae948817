"""import-linter's contracts, taught to see the core's `cimport`s. pyproject.toml says what they hold."""

import re
from pathlib import Path

from importlinter.contracts.acyclic_siblings import AcyclicSiblingsContract
from importlinter.contracts.layers import LayersContract

ROOT = Path(__file__).parent.parent
CIMPORT = re.compile(r"\s*from (?:cython\.cimports\.)?(hashlife\.core\.[\w.]+) c?import ")


def add_cimports(graph):
    """A `.py` and its `.pxd` twin are one module, and a `.pxd` with no twin is a module too."""
    for path in (ROOT / "hashlife" / "core").rglob("*"):
        if path.suffix in (".py", ".pxd"):
            importer = ".".join(path.relative_to(ROOT).with_suffix("").parts)
            for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
                if (match := CIMPORT.match(line)) and match[1] != importer:
                    graph.add_import(
                        importer=importer, imported=match[1], line_number=number, line_contents=line
                    )
    return graph


class Layers(LayersContract):
    def check(self, graph, verbose, **options):
        return super().check(add_cimports(graph), verbose, **options)


class NoCircles(AcyclicSiblingsContract):
    def check(self, graph, verbose, **options):
        return super().check(add_cimports(graph), verbose, **options)
