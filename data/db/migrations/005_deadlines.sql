-- The deadline of each open call that has one. rules/model/campaign.py describes the columns.
CREATE TABLE deadline (
    campaign  INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    call      INTEGER NOT NULL,
    wake      INTEGER,  -- the Unix time at which the bot must next look at it; NULL in a pause
    due       INTEGER NOT NULL,
    remind_at INTEGER,
    paused_at INTEGER,
    passed_in INTEGER,
    PRIMARY KEY (campaign, call)
) WITHOUT ROWID;
CREATE INDEX deadline_by_wake ON deadline (wake) WHERE wake IS NOT NULL;
