-- A database of format 1, with its random keys replaced by readable ones.
PRAGMA application_id = 1131375733;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE changes (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,
    action TEXT,
    PRIMARY KEY (game, version)
) WITHOUT ROWID;
INSERT INTO "changes" VALUES(1,1,'{"type":"place","card":"2S","column":0,"face":null,"draw":true}');
INSERT INTO "changes" VALUES(1,2,NULL);
INSERT INTO "changes" VALUES(1,3,'{"type":"end_turn"}');
INSERT INTO "changes" VALUES(1,4,NULL);
INSERT INTO "changes" VALUES(1,5,NULL);
INSERT INTO "changes" VALUES(1,6,NULL);
INSERT INTO "changes" VALUES(2,1,NULL);
INSERT INTO "changes" VALUES(2,2,NULL);
INSERT INTO "changes" VALUES(4,1,'{"type":"end_turn"}');
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    start TEXT NOT NULL,
    opponent TEXT NOT NULL,
    host_key TEXT NOT NULL UNIQUE,
    guest_key TEXT UNIQUE,
    watch_key TEXT NOT NULL UNIQUE,
    invite TEXT UNIQUE,
    host_name TEXT,
    guest_name TEXT,
    result TEXT,
    offered_by INTEGER,
    rematch INTEGER,
    changed REAL NOT NULL
);
INSERT INTO "games" VALUES(1,'{"format":"colunas.state","version":2,"rules":{"crazy_odds":false,"cancel_timing":"own_turn","top_card_only":false,"ace_high":true,"both_skip_first_draw":false,"max_draws":3},"rng":{"seed":"golden","counter":1},"turn":1,"active":0,"phase":{"type":"main"},"deck":["8H","3S","JC","QH","3H","AC","9S","JS","9H","JK1","5C","5H","QD","10H","3C","KD","JK2","10D","8D","8S","10C","4D","9D","QC","9C","6D","KH","6C","AH","4C","JH","5D","7D","6H","QS","7S","2C","8C","KS","AD","7H","2D","6S","4S"],"discard":[],"players":[{"hand":["2S","2H","4H","10S","KC"],"shown":[],"columns":[{"cards":[],"shield_until":null},{"cards":[],"shield_until":null},{"cards":[],"shield_until":null}]},{"hand":["AS","3D","5S","7C","JD"],"shown":[],"columns":[{"cards":[],"shield_until":null},{"cards":[],"shield_until":null},{"cards":[],"shield_until":null}]}],"draws_left":3}','friend','host-1','guest-1','watch-1','invite-1','Ana','João','{"winner":0,"by":"resignation"}',NULL,2,1.7982025774880189895e+09);
INSERT INTO "games" VALUES(2,'{"format":"colunas.state","version":2,"rules":{"crazy_odds":false,"cancel_timing":"own_turn","top_card_only":false,"ace_high":true,"both_skip_first_draw":false,"max_draws":3},"rng":{"seed":"golden","counter":1},"turn":1,"active":0,"phase":{"type":"main"},"deck":["8H","3S","JC","QH","3H","AC","9S","JS","9H","JK1","5C","5H","QD","10H","3C","KD","JK2","10D","8D","8S","10C","4D","9D","QC","9C","6D","KH","6C","AH","4C","JH","5D","7D","6H","QS","7S","2C","8C","KS","AD","7H","2D","6S","4S"],"discard":[],"players":[{"hand":["2S","2H","4H","10S","KC"],"shown":[],"columns":[{"cards":[],"shield_until":null},{"cards":[],"shield_until":null},{"cards":[],"shield_until":null}]},{"hand":["AS","3D","5S","7C","JD"],"shown":[],"columns":[{"cards":[],"shield_until":null},{"cards":[],"shield_until":null},{"cards":[],"shield_until":null}]}],"draws_left":3}','friend','host-2','guest-2','watch-2',NULL,'Ana','João','{"winner":1,"by":"resignation"}',0,NULL,1.79820257751849269869e+09);
INSERT INTO "games" VALUES(3,'{"format":"colunas.state","version":1,"rules":{"crazy_odds":false,"cancel_timing":"own_turn","top_card_only":false,"ace_high":false,"both_skip_first_draw":false},"rng":{"seed":"golden","counter":1},"turn":1,"active":0,"phase":{"type":"main"},"deck":["8H","3S","JC","QH","3H","AC","9S","JS","9H","JK1","5C","5H","QD","10H","3C","KD","JK2","10D","8D","8S","10C","4D","9D","QC","9C","6D","KH","6C","AH","4C","JH","5D","7D","6H","QS","7S","2C","8C","KS","AD","7H","2D","6S","4S"],"discard":[],"players":[{"hand":["2S","2H","4H","10S","KC"],"shown":[],"columns":[{"cards":[],"shield_until":null},{"cards":[],"shield_until":null},{"cards":[],"shield_until":null}]},{"hand":["AS","3D","5S","7C","JD"],"shown":[],"columns":[{"cards":[],"shield_until":null},{"cards":[],"shield_until":null},{"cards":[],"shield_until":null}]}]}','friend','host-3',NULL,'watch-3','invite-3',NULL,NULL,NULL,NULL,NULL,1.79820257752763247487e+09);
INSERT INTO "games" VALUES(4,'{"format":"colunas.state","version":1,"rules":{"crazy_odds":false,"cancel_timing":"own_turn","top_card_only":false,"ace_high":false,"both_skip_first_draw":false},"rng":{"seed":"golden","counter":1},"turn":1,"active":0,"phase":{"type":"main"},"deck":["8H","3S","JC","QH","3H","AC","9S","JS","9H","JK1","5C","5H","QD","10H","3C","KD","JK2","10D","8D","8S","10C","4D","9D","QC","9C","6D","KH","6C","AH","4C","JH","5D","7D","6H","QS","7S","2C","8C","KS","AD","7H","2D","6S","4S"],"discard":[],"players":[{"hand":["2S","2H","4H","10S","KC"],"shown":[],"columns":[{"cards":[],"shield_until":null},{"cards":[],"shield_until":null},{"cards":[],"shield_until":null}]},{"hand":["AS","3D","5S","7C","JD"],"shown":[],"columns":[{"cards":[],"shield_until":null},{"cards":[],"shield_until":null},{"cards":[],"shield_until":null}]}]}','digger','host-4',NULL,'watch-4',NULL,NULL,'Bot',NULL,NULL,NULL,1.79820257758476877217e+09);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',4);
COMMIT;
