import ast
import inspect
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import ivqa

ROOT = Path(__file__).parents[1]
LAYERS = [
    "core",
    "body",
    "extraction",
    "scenes",
    "render",
    "questions",
    "scoring",
    "data",
    "hub",
    "models",
    "evaluation",
    "training",
    "finetune",
    "parsing",
    "labelling",
    "cli",
]
PACKAGES = sorted({path.parent.name for path in ROOT.glob("ivqa/*/*.py")})


def imported_modules(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{name.name}" for name in node.names)
        elif isinstance(node, ast.Import):
            yield from (name.name for name in node.names)


@pytest.mark.parametrize("layer", PACKAGES)
def test_imports_run_one_way(layer):
    assert layer in LAYERS, "Give the new package its place in LAYERS and in docs/architecture.md"
    files, allowed = list((ROOT / "ivqa" / layer).rglob("*.py")), LAYERS[: LAYERS.index(layer) + 1]
    imports = [(path.name, name) for path in files for name in imported_modules(path) if name.startswith("ivqa.")]
    assert imports
    assert [(file, name) for file, name in imports if name.split(".")[1] not in allowed] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "heavy"),
    [
        ("ivqa.cli.app", ["torch", "numpy", "pyarrow"]),
        ("ivqa.evaluation.rescore", ["torch", "datasets"]),
        ("ivqa.data.build", ["torch"]),
    ],
)
def test_heavy_libraries_are_imported_late(module, heavy):
    code = f"import sys, {module}; print([name for name in {heavy} if name in sys.modules])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def written_docstring(value):
    """From the source, since a dataclass makes up a `__doc__` and a model may inherit one."""
    return ast.get_docstring(ast.parse(inspect.getsource(value)).body[0])


def test_every_public_name_has_a_docstring_that_somebody_wrote():
    assert [name for name in ivqa.__all__ if not written_docstring(getattr(ivqa, name))] == []


def test_the_docs_links_lead_somewhere():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("data_cards/*.md"), *ROOT.glob("benchmarks/*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


@pytest.mark.slow
@pytest.mark.parametrize("script", sorted(ROOT.glob("benchmarks/*.py")), ids=lambda path: path.name)
def test_what_a_benchmark_imports_of_ours_exists(script):
    """Most benchmarks take too long for CI, so a rename would break them unnoticed."""
    for name in imported_modules(script):
        if name.startswith(("ivqa.", "tests.", "benchmarks.")):
            pkgutil.resolve_name(name)


@pytest.mark.slow
def test_the_functions_that_the_architecture_page_names_exist():
    section = (ROOT / "docs/architecture.md").read_text().split("## One question")[1].split("\n## What")[0]
    names = re.findall(r"`(\w+\.\w+\.[\w.]+)`", section)
    assert len(names) >= 12
    assert [name for name in names if not callable(pkgutil.resolve_name(f"ivqa.{name}"))] == []
