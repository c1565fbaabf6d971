-- A large entity's JSON is kept apart from its row in piece, so that it can be written ahead of the action's commit.
CREATE TABLE large_body (
    campaign INTEGER NOT NULL,
    entity   INTEGER NOT NULL,
    entry    INTEGER NOT NULL,  -- the journal entry that it was written for
    body     TEXT    NOT NULL,
    UNIQUE (campaign, entity, entry)
);

-- The entry of the entity's row in large_body, if it has one. Its own body is then empty.
ALTER TABLE piece ADD COLUMN large_body INTEGER;
INSERT INTO large_body SELECT campaign, id, 0, body FROM piece WHERE length(body) > 4096;
UPDATE piece SET body = '', large_body = 0 WHERE length(body) > 4096;

CREATE VIEW entity AS SELECT p.campaign, p.id, coalesce(l.body, p.body) AS body
FROM piece p LEFT JOIN large_body l ON l.campaign = p.campaign AND l.entity = p.id AND l.entry = p.large_body;
