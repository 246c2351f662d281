"""Finds the data folders that live beside the package in a checkout and inside it in a wheel."""

from pathlib import Path


def bundled(folder: str) -> Path:
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder
