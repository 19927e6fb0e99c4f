"""The manual's links and file names lead somewhere."""

import re

from tests.processes import ROOT

PAGES = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_page_and_a_heading():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


def test_every_source_file_that_is_named_exists():
    folders = [
        each
        for each in ROOT.iterdir()
        if each.is_dir() and each.name[0] != "." and each.name != "node_modules"
    ]
    sources = [path.as_posix() for folder in folders for path in folder.rglob("*.*")]
    named = {
        name for page in PAGES for name in re.findall(r"`([\w/-]+\.(?:py|js|css|html))`", page.read_text())
    }
    assert len(named) > 20
    assert {
        name
        for name in named
        if not re.search("[A-Z]{4}", name) and not any(path.endswith(f"/{name}") for path in sources)
    } == set()
