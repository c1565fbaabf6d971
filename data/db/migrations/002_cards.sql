-- Every public message about a campaign gets a row in card. data/records/cards.py describes the columns.
ALTER TABLE card RENAME COLUMN call TO id;
ALTER TABLE card ADD COLUMN kind     TEXT    NOT NULL DEFAULT 'scene';
ALTER TABLE card ADD COLUMN state    INTEGER NOT NULL DEFAULT 0;
ALTER TABLE card ADD COLUMN digest   INTEGER;
ALTER TABLE card ADD COLUMN drawn_at INTEGER NOT NULL DEFAULT 0;

-- The card of a plain roll is in neither index, which keeps it cheap to save.
CREATE INDEX card_unfinished ON card (campaign, state) WHERE state > 0;
CREATE INDEX card_redrawn ON card (campaign, drawn_at) WHERE drawn_at != id;

-- For each campaign, the last journal entry whose effects on its cards have been drawn.
CREATE TABLE drawn (
    campaign INTEGER PRIMARY KEY REFERENCES campaign ON DELETE CASCADE,
    entry    INTEGER NOT NULL
);
INSERT INTO drawn SELECT id, coalesce((SELECT max(number) FROM journal WHERE campaign = c.id), 0) FROM campaign c;

UPDATE card SET drawn_at = coalesce(
    (SELECT max(entry) FROM mention m WHERE m.campaign = card.campaign AND m.kind = 'call' AND m.id = card.id), id
);
-- A campaign's newest cards and its board are redrawn with its next action, and older ones when they are pressed.
UPDATE card SET state = 2 WHERE id IN (
    SELECT id FROM card newest WHERE newest.campaign = card.campaign ORDER BY id DESC LIMIT 20
);
INSERT INTO card (campaign, id, channel, message, kind, state)
SELECT campaign, -message, channel, message, 'board', 2 FROM board;

UPDATE board SET trouble = CASE
    WHEN trouble LIKE 'its channel%' THEN 'channel-deleted'
    WHEN trouble LIKE 'its message%' THEN 'message-deleted'
    WHEN trouble LIKE '%was archived%' THEN 'archived'
    WHEN trouble LIKE '%was locked%' THEN 'locked'
    ELSE 'no-access'
END WHERE trouble IS NOT NULL;
