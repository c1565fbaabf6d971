"""/gm and /sheet: private screens from which a whole evening can be played."""
