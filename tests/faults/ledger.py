"""Checks on a database that need no knowledge of what was played."""

import json
from collections import defaultdict


def assert_whole(host):
    """Entries run without a gap, and each entity went from entry to entry with no update lost or half made."""
    assert host.rows("PRAGMA integrity_check") == [("ok",)]
    assert host.rows("PRAGMA foreign_key_check") == []
    assert not host.rows("SELECT 1 FROM journal GROUP BY campaign HAVING count(*) != max(number)")
    versions, mentions = defaultdict(int), set()
    for campaign, number, facts, images in host.rows(
        "SELECT campaign, number, facts, images FROM journal ORDER BY 1, 2"
    ):
        mentions |= {(campaign, fact["character"], number) for fact in json.loads(facts) if "character" in fact}
        for image in json.loads(images):
            entity = campaign, image["before"]["id"]
            assert image["before"].get("version", 0) == versions[entity], (number, image)
            versions[entity] = image["left_at"]
    stored = {(c, i): json.loads(body).get("version", 0) for c, i, body in host.rows("SELECT * FROM entity")}
    assert stored == versions
    assert mentions == set(host.rows("SELECT campaign, id, entry FROM mention WHERE kind = 'character'"))
