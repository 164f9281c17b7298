"""What every page must hold to on a phone."""

PAGE_BUDGET_BYTES = 200_000
TRANSFERRED = """() => ["navigation", "resource"]
  .flatMap((type) => performance.getEntriesByType(type))
  .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def overflows_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def become(page, visitor, path):
    """Opens a page as a visitor who has had no browser so far."""
    page.context.clear_cookies()
    cookies = [{"name": c.name, "value": c.value, "url": visitor.url} for c in visitor.cookies]
    page.context.add_cookies(cookies)
    page.goto(visitor.url + path)
