-- So that /privacy finds a person's campaigns without reading anyone else's.
CREATE INDEX campaign_by_founder ON campaign (founder);
CREATE INDEX gm_by_holder ON gm (holder);
