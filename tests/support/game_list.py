"""My games, as its reader sees it."""

import re


def listed(visitor, path):
    """The badges and the score in a game's row."""
    [row] = [row for row in visitor.get("/games/").text.split("<li>") if f'href="{path}"' in row]
    badges = re.findall(r'<span class="badge[^"]*">(.*?)</span>', row, re.DOTALL)
    score = re.search(r'"game-list-score">(.*?)</span>', row)[1]
    return [re.sub("<[^>]*>", "", badge).strip() for badge in badges], score
