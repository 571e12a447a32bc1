"""axe-core, which finds accessibility faults in a page."""

from tests.support import needs

_RUN = """async () => (await axe.run(document)).violations.map(
    (rule) => `${rule.id}: ${rule.help} (${rule.nodes.map((node) => node.html.slice(0, 120)).join(" | ")})`)"""


def axe_violations(page):
    """One line for each rule that the page breaks, as it stands now."""
    source = needs.ROOT / "node_modules" / "axe-core" / "axe.min.js"
    if not source.exists():
        needs.lacking("needs axe-core: npm ci")
    if not page.evaluate("'axe' in window"):
        # Evaluated and not added as a script, which the content policy would refuse.
        page.evaluate(source.read_text(encoding="utf-8") + ";0")
    return page.evaluate(_RUN)
