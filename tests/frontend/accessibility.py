"""axe-core, run on whatever a page shows at the moment."""

from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"

_RUN = """async () => {
  // Colours are judged at rest, not halfway through a fade.
  for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  }
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""


def assert_accessible(page):
    """Fails on any serious or critical violation, in the light theme or the dark."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run `npm install`.")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text() + ";null")
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        violations = page.evaluate(_RUN)
        assert not violations, f"{page.url}, {theme} theme:\n" + "\n".join(violations)
