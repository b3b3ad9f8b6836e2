"""Hatch runs this to put the compiled catalogues in the wheel."""

from pathlib import Path
from runpy import run_path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._output = TemporaryDirectory()
        if version == "editable":  # That reads the .po files themselves.
            return
        folder = Path(self.root, "bot", "locales")
        # Not imported, since the package `bot` needs libraries that a build does not have.
        compiled = run_path(str(folder / "__init__.py"))["compiled"]
        for source in folder.glob("*.po"):
            target = Path(self._output.name, f"{source.stem}.mo")
            target.write_bytes(compiled(source))
            build_data["force_include"][str(target)] = f"bot/locales/{target.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._output.cleanup()
