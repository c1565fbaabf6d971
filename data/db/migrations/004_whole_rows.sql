-- So that /privacy finds a person's campaigns without reading anyone else's.
CREATE INDEX campaign_by_founder ON campaign (founder);
CREATE INDEX gm_by_holder ON gm (holder);

-- What a campaign's GM has been told once. The subject is the digest of a newer version of its system's file.
CREATE TABLE notice (
    campaign INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    subject  TEXT NOT NULL,
    PRIMARY KEY (campaign, subject)
) WITHOUT ROWID;
