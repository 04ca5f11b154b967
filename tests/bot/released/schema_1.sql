-- Rows that the bot wrote under its first schema, with names in place of Discord's ids.
INSERT INTO "games" VALUES(1,'bulls',:channel,:guild,:alice,'{"variant":{"mode":"digits","length":4,"repeats":false},"secret":"4271"}',1767225600.0,1767225600.0,1767225600.0,'won',2,121,2);
INSERT INTO "games" VALUES(2,'bulls',:channel,:guild,:alice,'{"variant":{"mode":"words","length":4,"repeats":false},"secret":"lamp"}',1767225600.0,1767225600.0,NULL,NULL,1,125,1);
INSERT INTO "games" VALUES(3,'checkers',:channel,:guild,:alice,'{"corners":"open","first":1,"as_text":true}',1767225600.0,1767225600.0,NULL,NULL,2,133,2);
INSERT INTO "moves" VALUES(1,1,:alice,'4271');
INSERT INTO "moves" VALUES(2,1,:bob,'palm');
INSERT INTO "moves" VALUES(3,1,:alice,'o1-m7');
INSERT INTO "moves" VALUES(3,2,NULL,'c3-e7');
INSERT INTO "seats" VALUES(3,1,:alice,NULL,NULL);
INSERT INTO "seats" VALUES(3,4,NULL,'easy',NULL);
