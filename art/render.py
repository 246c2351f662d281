"""Renders the drawings in this folder to the small JPEGs that the bot sends: `make pictures`."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

DRAWINGS = Path(__file__).parent
PICTURES = DRAWINGS.parent / "bot" / "pictures"
PARTS = DRAWINGS / "parts.svg"
QUALITY = 85


def page_for(drawing: Path) -> str:
    """A browser follows no reference from one local file to another, so the shared parts are put inline."""
    scene = drawing.read_text().replace(f'href="{PARTS.name}#', 'href="#')
    return f"<body style='margin: 0; line-height: 0'>{scene}{PARTS.read_text()}"


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 900, "height": 300})
        for drawing in sorted(set(DRAWINGS.glob("*.svg")) - {PARTS}):
            page.set_content(page_for(drawing))
            page.screenshot(path=PICTURES / f"{drawing.stem}.jpg", quality=QUALITY)


if __name__ == "__main__":
    main()
