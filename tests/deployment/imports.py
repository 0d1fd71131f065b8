"""What a script imports, through the library, found without running it."""

import ast
import re
import sys

from deployment.running import ROOT

SCRIPTS = ROOT / "workflow" / "scripts"
_RULE = re.compile(r'conda:\s+"\.\./envs/(\w+)\.yaml".*?script:\s+"\.\./([^"]+)"', re.DOTALL)
_LOADED_BY_NAME = re.compile(r'import_module\(f"(connpredict\.\w+)\.\{')


def scripts_by_environment():
    scripts = {}
    for rules in (ROOT / "rules").glob("*.smk"):
        for environment, script in _RULE.findall(rules.read_text()):
            scripts.setdefault(environment, set()).add(ROOT / script)
    return scripts


def packages_imported(*scripts):
    """Imports inside functions count too, since some input will reach them."""
    seen, waiting, packages = set(), list(scripts), set()
    while waiting:
        if (path := waiting.pop()) in seen:
            continue
        seen.add(path)
        source = path.read_text()
        for folder in _LOADED_BY_NAME.findall(source):
            waiting += SCRIPTS.joinpath(*folder.split(".")).glob("*.py")
        for name in _imported_names(ast.parse(source)):
            packages.add(name.split(".")[0])
            stem = SCRIPTS.joinpath(*name.split("."))
            files = [stem.with_suffix(".py"), stem / "__init__.py"]
            waiting += [file for file in files if name.startswith("connpredict") and file.is_file()]
    return packages - sys.stdlib_module_names - {"connpredict"}


def _imported_names(node):
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield node.module
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from _imported_names(child)
