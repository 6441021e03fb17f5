import ast
import subprocess
import sys
import zipfile
from importlib.metadata import Distribution, packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PROJECT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the source archive, which must therefore be whole too."""
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "uv", "build", "-q", "-o", folder, PROJECT], check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as archive:
        archive.extractall(folder / "wheel")
    return folder / "wheel"


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {str(path.relative_to(folder)) for path in found if not path.name.startswith(".")}


def imported(source):
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_it_holds_every_file_of_the_library_and_the_licences(wheel):
    assert files(wheel / "filwordnet") == files(PROJECT / "include/filwordnet")
    (package, about) = sorted(wheel.iterdir())
    assert package.name == "filwordnet" and "LICENSE" in files(about / "licenses")


def test_it_imports_only_what_it_requires_and_requires_no_airflow(wheel):
    listed = map(Requirement, Distribution.at(next(wheel.glob("*.dist-info"))).requires)
    required = {canonicalize_name(each.name) for each in listed if not each.marker}
    assert not any("airflow" in name for name in required)
    modules = {name.split(".")[0] for source in wheel.rglob("*.py") for name in imported(source)}
    providers = packages_distributions()
    undeclared = {
        module
        for module in modules - sys.stdlib_module_names - {"filwordnet"}
        if required.isdisjoint(map(canonicalize_name, providers.get(module, [])))
    }
    assert not undeclared
