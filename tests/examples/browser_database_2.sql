-- A database of format 2, with its random keys replaced by readable ones.
PRAGMA application_id = 1131375733;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, since `rematch` may name a deleted game
    log TEXT NOT NULL,
    opponent TEXT NOT NULL,
    host_key TEXT NOT NULL UNIQUE,
    guest_key TEXT UNIQUE,
    watch_key TEXT NOT NULL UNIQUE,
    invite TEXT UNIQUE,
    host_name TEXT,
    guest_name TEXT,
    result TEXT, -- as in the log, so that a query can tell which games are open
    offered_by INTEGER,
    rematch INTEGER,
    changed REAL NOT NULL,
    version INTEGER NOT NULL DEFAULT 0,
    declined_by INTEGER,
    move_seconds INTEGER,
    began REAL
);
INSERT INTO "games" VALUES(1,'{"format":"colunas.log","version":3,"rules":{"crazy_odds":false,"cancel_timing":"own_turn","top_card_only":false,"ace_high":false,"both_skip_first_draw":false,"max_draws":3,"hand_limit":7},"seed":"golden","first_player":0,"start":null,"moves":[{"player":0,"action":{"type":"place","card":"2S","column":0,"face":null,"draw":true},"meta":{"at":1899999400.0}}],"result":{"winner":1,"by":"timeout"},"meta":{}}','friend','host-1','guest-1','watch-1','invite-1','Ana','João','{"winner":1,"by":"timeout"}',NULL,2,1900000000.0,5,NULL,600,1899999400.0);
INSERT INTO "games" VALUES(2,'{"format":"colunas.log","version":3,"rules":{"crazy_odds":false,"cancel_timing":"own_turn","top_card_only":false,"ace_high":false,"both_skip_first_draw":false,"max_draws":3,"hand_limit":7},"seed":"golden","first_player":0,"start":null,"moves":[{"player":0,"action":{"type":"place","card":"2S","column":0,"face":null,"draw":true},"meta":{"at":1900000000.0}}],"result":null,"meta":{}}','friend','host-2','guest-2','watch-2',NULL,'Ana','João',NULL,NULL,NULL,1900000000.0,3,NULL,600,1900000000.0);
INSERT INTO "games" VALUES(3,'{"format":"colunas.log","version":1,"rules":{"crazy_odds":false,"cancel_timing":"own_turn","top_card_only":false,"ace_high":false,"both_skip_first_draw":false},"seed":"golden","first_player":0,"start":null,"moves":[],"result":null,"meta":{}}','friend','host-3',NULL,'watch-3','invite-3','Ana',NULL,NULL,NULL,NULL,1900000000.0,0,NULL,86400,NULL);
INSERT INTO "games" VALUES(4,'{"format":"colunas.log","version":1,"rules":{"crazy_odds":false,"cancel_timing":"own_turn","top_card_only":false,"ace_high":false,"both_skip_first_draw":false},"seed":"golden","first_player":0,"start":null,"moves":[],"result":{"winner":1,"by":"resignation"},"meta":{}}','friend','host-4','guest-4','watch-4','invite-4','Ana','João','{"winner":1,"by":"resignation"}',NULL,NULL,1900000000.0,4,1,86400,1900000000.0);
INSERT INTO "games" VALUES(5,'{"format":"colunas.log","version":1,"rules":{"crazy_odds":false,"cancel_timing":"own_turn","top_card_only":false,"ace_high":false,"both_skip_first_draw":false},"seed":"golden","first_player":0,"start":null,"moves":[{"player":0,"action":{"type":"end_turn"},"meta":{"at":1900000000.0}}],"result":null,"meta":{}}','digger','host-5',NULL,'watch-5',NULL,'Ana','Bot',NULL,NULL,NULL,1900000000.0,1,NULL,NULL,NULL);
CREATE INDEX open_games ON games (changed) WHERE result IS NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',5);
COMMIT;
