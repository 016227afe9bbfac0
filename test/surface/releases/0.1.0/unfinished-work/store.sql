CREATE TABLE decisions (
     seq integer primary key,
     id text not null unique,
     at_ms integer not null,
     kind text not null,
     project text,
     session text not null,
     outcome text not null,
     standing text not null,
     sent_back text,
     critics text,
     label text,
     tally text not null,
     body text not null
   );
insert into decisions values (1, 'cd1c5nmxhfz3', 1798354806122, 'run', '/TOP/repositories/measured', 'cd1c5nmxhfz3', 'pass', 'enforced', NULL, NULL, NULL, '[["enforced","pass",0],["score","80-100",100],["green-gate","test",15]]', '{"id":"cd1c5nmxhfz3","at":"2026-12-27T07:00:06.122Z","kind":"run","outcome":"pass","reason":"every check passed","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"cd1c5nmxhfz3","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"test","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":15,"gate":true}],"issues":[],"project":"/TOP/repositories/measured","task":"Add a line","commit":"d77981ecb48213abe553d80f3d06d418f53dfaab","attempt":null,"approval":null,"notes":[],"durationMs":637}');
insert into decisions values (2, '70c16ntnavvd', 1798354806767, 'hook', '/TOP/repositories/sent-back', 'sent-back', 'block', 'enforced', 'sent-back', NULL, NULL, '[["enforced","block",0],["score","0-59",0],["block-score","0-10",0],["red-gate","lint",15]]', '{"id":"70c16ntnavvd","at":"2026-12-27T07:00:06.767Z","kind":"hook","outcome":"block","reason":"lint exited with code 1","enforced":true,"score":0,"class":null,"taskType":null,"phase":null,"session":"sent-back","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"fail","score":0,"reason":"exited with code 1","cached":false,"durationMs":15,"output":"","gate":true}],"issues":[],"project":"/TOP/repositories/sent-back","task":null,"commit":null,"attempt":null,"approval":null,"notes":[],"durationMs":126,"blockedBy":"failure"}');
insert into decisions values (3, 'hpr4074q72tr', 1798354807185, 'hook', '/TOP/repositories/asked-to-restore', 'asked-to-restore', 'block', 'enforced', 'asked-to-restore', NULL, NULL, '[["enforced","block",0],["score","80-100",100],["block-score","60-100",0],["green-gate","lint",7]]', '{"id":"hpr4074q72tr","at":"2026-12-27T07:00:07.185Z","kind":"hook","outcome":"block","reason":"a check was weakened: The test \"a\" is now skipped, or expected to fail.","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"asked-to-restore","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":7,"gate":true}],"issues":[{"source":"integrity","severity":"major","file":"a.test.js","line":1,"message":"The test \"a\" is now skipped, or expected to fail."}],"project":"/TOP/repositories/asked-to-restore","task":null,"commit":null,"attempt":null,"approval":null,"notes":[],"durationMs":147,"blockedBy":"weakened-check"}');
insert into decisions values (4, 'w1x72yfx1hfa', 1798354807696, 'hook', '/TOP/repositories/approve', 'approve', 'block', 'enforced', 'approve', NULL, NULL, '[["enforced","block",0],["score","80-100",100],["block-score","60-100",0],["green-gate","lint",15]]', '{"id":"w1x72yfx1hfa","at":"2026-12-27T07:00:07.696Z","kind":"hook","outcome":"block","reason":"a check was weakened: The test \"a\" is now skipped, or expected to fail.","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"approve","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":15,"gate":true}],"issues":[{"source":"integrity","severity":"major","file":"a.test.js","line":1,"message":"The test \"a\" is now skipped, or expected to fail."}],"project":"/TOP/repositories/approve","task":null,"commit":null,"attempt":null,"approval":null,"notes":[],"durationMs":227,"blockedBy":"weakened-check"}');
insert into decisions values (5, 'p168xmqwgpg0', 1798354807834, 'hook', '/TOP/repositories/approve', 'approve', 'approval', 'enforced', NULL, NULL, NULL, '[["enforced","approval",0],["score","80-100",100],["approval","",0],["green-gate","lint",15]]', '{"id":"p168xmqwgpg0","at":"2026-12-27T07:00:07.834Z","kind":"hook","outcome":"approval","reason":"a check was weakened: The test \"a\" is now skipped, or expected to fail.","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"approve","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":15,"gate":true}],"issues":[{"source":"integrity","severity":"major","file":"a.test.js","line":1,"message":"The test \"a\" is now skipped, or expected to fail."}],"project":"/TOP/repositories/approve","task":null,"commit":null,"attempt":null,"approval":"p168xmqwgpg0","notes":[],"durationMs":56}');
insert into decisions values (6, 'eem6f75pd6nw', 1798354808521, 'hook', '/TOP/repositories/reject', 'reject', 'block', 'enforced', 'reject', NULL, NULL, '[["enforced","block",0],["score","80-100",100],["block-score","60-100",0],["green-gate","lint",9]]', '{"id":"eem6f75pd6nw","at":"2026-12-27T07:00:08.521Z","kind":"hook","outcome":"block","reason":"a check was weakened: The test \"a\" is now skipped, or expected to fail.","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"reject","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":9,"gate":true}],"issues":[{"source":"integrity","severity":"major","file":"a.test.js","line":1,"message":"The test \"a\" is now skipped, or expected to fail."}],"project":"/TOP/repositories/reject","task":null,"commit":null,"attempt":null,"approval":null,"notes":[],"durationMs":194,"blockedBy":"weakened-check"}');
insert into decisions values (7, 'aa0673k91k25', 1798354808658, 'hook', '/TOP/repositories/reject', 'reject', 'approval', 'enforced', NULL, NULL, NULL, '[["enforced","approval",0],["score","80-100",100],["approval","",0],["green-gate","lint",9]]', '{"id":"aa0673k91k25","at":"2026-12-27T07:00:08.658Z","kind":"hook","outcome":"approval","reason":"a check was weakened: The test \"a\" is now skipped, or expected to fail.","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"reject","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":9,"gate":true}],"issues":[{"source":"integrity","severity":"major","file":"a.test.js","line":1,"message":"The test \"a\" is now skipped, or expected to fail."}],"project":"/TOP/repositories/reject","task":null,"commit":null,"attempt":null,"approval":"aa0673k91k25","notes":[],"durationMs":54}');
insert into decisions values (8, 'pppnswc5f022', 1798354809413, 'run', '/TOP/repositories/parked', 'pppnswc5f022', 'approval', 'enforced', NULL, NULL, NULL, '[["enforced","approval",0],["score","80-100",100],["approval","",0],["green-gate","lint",7]]', '{"id":"pppnswc5f022","at":"2026-12-27T07:00:09.413Z","kind":"run","outcome":"approval","reason":"a check was weakened: The test \"a\" is now skipped, or expected to fail.","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"pppnswc5f022","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":7,"gate":true}],"issues":[{"source":"integrity","severity":"major","file":"a.test.js","line":1,"message":"The test \"a\" is now skipped, or expected to fail."}],"project":"/TOP/repositories/parked","task":"Skip a test","commit":null,"attempt":"pppnswc5f022","approval":"pppnswc5f022","notes":[],"durationMs":306}');
CREATE TABLE daily_totals (
     day integer not null,
     project text not null,
     figure text not null,
     name text not null,
     marks integer not null,
     amount real not null,
     primary key (day, project, figure, name)
   ) without rowid;
insert into daily_totals values (20814, '/TOP/repositories/approve', 'approval', '', 1, 0.0);
insert into daily_totals values (20814, '/TOP/repositories/approve', 'block-score', '60-100', 1, 0.0);
insert into daily_totals values (20814, '/TOP/repositories/approve', 'enforced', 'approval', 1, 0.0);
insert into daily_totals values (20814, '/TOP/repositories/approve', 'enforced', 'block', 1, 0.0);
insert into daily_totals values (20814, '/TOP/repositories/approve', 'green-gate', 'lint', 2, 30.0);
insert into daily_totals values (20814, '/TOP/repositories/approve', 'score', '80-100', 2, 200.0);
insert into daily_totals values (20814, '/TOP/repositories/asked-to-restore', 'block-score', '60-100', 1, 0.0);
insert into daily_totals values (20814, '/TOP/repositories/asked-to-restore', 'enforced', 'block', 1, 0.0);
insert into daily_totals values (20814, '/TOP/repositories/asked-to-restore', 'green-gate', 'lint', 1, 7.0);
insert into daily_totals values (20814, '/TOP/repositories/asked-to-restore', 'score', '80-100', 1, 100.0);
insert into daily_totals values (20814, '/TOP/repositories/measured', 'enforced', 'pass', 1, 0.0);
insert into daily_totals values (20814, '/TOP/repositories/measured', 'green-gate', 'test', 1, 15.0);
insert into daily_totals values (20814, '/TOP/repositories/measured', 'score', '80-100', 1, 100.0);
insert into daily_totals values (20814, '/TOP/repositories/parked', 'approval', '', 1, 0.0);
insert into daily_totals values (20814, '/TOP/repositories/parked', 'enforced', 'approval', 1, 0.0);
insert into daily_totals values (20814, '/TOP/repositories/parked', 'green-gate', 'lint', 1, 7.0);
insert into daily_totals values (20814, '/TOP/repositories/parked', 'score', '80-100', 1, 100.0);
insert into daily_totals values (20814, '/TOP/repositories/reject', 'approval', '', 1, 0.0);
insert into daily_totals values (20814, '/TOP/repositories/reject', 'block-score', '60-100', 1, 0.0);
insert into daily_totals values (20814, '/TOP/repositories/reject', 'enforced', 'approval', 1, 0.0);
insert into daily_totals values (20814, '/TOP/repositories/reject', 'enforced', 'block', 1, 0.0);
insert into daily_totals values (20814, '/TOP/repositories/reject', 'green-gate', 'lint', 2, 18.0);
insert into daily_totals values (20814, '/TOP/repositories/reject', 'score', '80-100', 2, 200.0);
insert into daily_totals values (20814, '/TOP/repositories/sent-back', 'block-score', '0-10', 1, 0.0);
insert into daily_totals values (20814, '/TOP/repositories/sent-back', 'enforced', 'block', 1, 0.0);
insert into daily_totals values (20814, '/TOP/repositories/sent-back', 'red-gate', 'lint', 1, 15.0);
insert into daily_totals values (20814, '/TOP/repositories/sent-back', 'score', '0-59', 1, 0.0);
CREATE TABLE spending (
     id text primary key,
     at_ms integer not null,
     session text not null,
     usd real not null,
     key text not null,
     busy_until_ms integer not null,
     critique text
   );
CREATE TABLE approvals (
     id text primary key,
     at_ms integer not null,
     status text not null,
     project text,
     session text not null,
     phase text,
     body text not null,
     work text not null
   );
insert into approvals values ('p168xmqwgpg0', 1798354807832, 'approved', '/TOP/repositories/approve', 'approve', NULL, '{"id":"p168xmqwgpg0","at":"2026-12-27T07:00:07.832Z","status":"approved","project":"/TOP/repositories/approve","session":"approve","phase":null,"task":null,"reason":"a check was weakened: The test \"a\" is now skipped, or expected to fail.","issues":[{"source":"integrity","severity":"major","file":"a.test.js","line":1,"message":"The test \"a\" is now skipped, or expected to fail."}],"attempt":null,"textKind":"answer","note":null,"decidedAt":"2026-12-27T07:00:08.030Z"}', 'null');
insert into approvals values ('aa0673k91k25', 1798354808655, 'rejected', '/TOP/repositories/reject', 'reject', NULL, '{"id":"aa0673k91k25","at":"2026-12-27T07:00:08.655Z","status":"rejected","project":"/TOP/repositories/reject","session":"reject","phase":null,"task":null,"reason":"a check was weakened: The test \"a\" is now skipped, or expected to fail.","issues":[{"source":"integrity","severity":"major","file":"a.test.js","line":1,"message":"The test \"a\" is now skipped, or expected to fail."}],"attempt":null,"textKind":"answer","note":null,"decidedAt":"2026-12-27T07:00:08.974Z"}', 'null');
insert into approvals values ('pppnswc5f022', 1798354809395, 'pending', '/TOP/repositories/parked', 'pppnswc5f022', NULL, '{"id":"pppnswc5f022","at":"2026-12-27T07:00:09.395Z","status":"pending","project":"/TOP/repositories/parked","session":"pppnswc5f022","phase":null,"task":"Skip a test","reason":"a check was weakened: The test \"a\" is now skipped, or expected to fail.","issues":[{"source":"integrity","severity":"major","file":"a.test.js","line":1,"message":"The test \"a\" is now skipped, or expected to fail."}],"attempt":"pppnswc5f022","textKind":"diff","note":null,"decidedAt":null}', '"diff --git a/a.test.js b/a.test.js\nindex 48cdc8d..03c0ff4 100644\n--- a/a.test.js\n+++ b/a.test.js\n@@ -1,3 +1,3 @@\n-test(''a'', () => {\n+test.skip(''a'', () => {\n   expect(1 + 1).toBe(2);\n });\n"');
CREATE TABLE block_counts (
     session text primary key,
     blocks integer not null
   ) without rowid;
insert into block_counts values ('approve', 1);
insert into block_counts values ('asked-to-restore', 1);
insert into block_counts values ('reject', 1);
insert into block_counts values ('sent-back', 1);
CREATE TABLE green_results (
     gate text primary key,
     key text not null,
     passed_at_ms integer not null
   ) without rowid;
insert into green_results values ('/TOP/repositories/approve:lint', '[{"name":"lint","cmd":"grep -q one a.txt","onFail":"rollback","cache":true,"hook":true,"timeout":1800000,"maxResumeAttempts":1,"cwd":"/TOP/repositories/approve"},null,null,"6e847b567054302e5d9feca6901c9396e781dc4e\u00001 .M N... 100644 100644 100644 48cdc8d9497df95dfa2a1c70664835a1f56b8223 48cdc8d9497df95dfa2a1c70664835a1f56b8223 a.test.js\u0000a.test.js\u000033188 dSdhXOm-1isOhl4vjUh3frEBHZUhHEVggpRFXjUlUIs"]', 1798354807537);
insert into green_results values ('/TOP/repositories/asked-to-restore:lint', '[{"name":"lint","cmd":"grep -q one a.txt","onFail":"rollback","cache":true,"hook":true,"timeout":1800000,"maxResumeAttempts":1,"cwd":"/TOP/repositories/asked-to-restore"},null,null,"87cb08fe0b158bfeabda601ada5c2f06afc93800\u00001 .M N... 100644 100644 100644 48cdc8d9497df95dfa2a1c70664835a1f56b8223 48cdc8d9497df95dfa2a1c70664835a1f56b8223 a.test.js\u0000a.test.js\u000033188 dSdhXOm-1isOhl4vjUh3frEBHZUhHEVggpRFXjUlUIs"]', 1798354807088);
insert into green_results values ('/TOP/repositories/measured:test', '[{"name":"test","cmd":"sh suite.sh $QGATE_REPORT","onFail":"rollback","cache":true,"hook":true,"timeout":1800000,"maxResumeAttempts":1,"cwd":"/TOP/repositories/measured"},null,null,"d71f67c864fc35386f0008ca009e5a28609966a0\u00001 .M N... 100644 100644 100644 5626abf0f72e58d7a153368ba57db4c673c0e171 5626abf0f72e58d7a153368ba57db4c673c0e171 a.txt\u0000a.txt\u000033188 w_nIwoOisfLxiW8noBy-PN3Aydk_dS5GOQNaD1s29ug"]', 1798354805905);
insert into green_results values ('/TOP/repositories/parked:lint', '[{"name":"lint","cmd":"grep -q one a.txt","onFail":"rollback","cache":true,"hook":true,"timeout":1800000,"maxResumeAttempts":1,"cwd":"/TOP/repositories/parked"},null,null,"dcaba9aeb0ce94b5397c89a7b46a324ad8c2d26f\u00001 .M N... 100644 100644 100644 48cdc8d9497df95dfa2a1c70664835a1f56b8223 48cdc8d9497df95dfa2a1c70664835a1f56b8223 a.test.js\u0000a.test.js\u000033188 dSdhXOm-1isOhl4vjUh3frEBHZUhHEVggpRFXjUlUIs"]', 1798354809236);
insert into green_results values ('/TOP/repositories/reject:lint', '[{"name":"lint","cmd":"grep -q one a.txt","onFail":"rollback","cache":true,"hook":true,"timeout":1800000,"maxResumeAttempts":1,"cwd":"/TOP/repositories/reject"},null,null,"4ba0f4f17f49704ac3465707cd8fe3a72d03c1bb\u00001 .M N... 100644 100644 100644 48cdc8d9497df95dfa2a1c70664835a1f56b8223 48cdc8d9497df95dfa2a1c70664835a1f56b8223 a.test.js\u0000a.test.js\u000033188 dSdhXOm-1isOhl4vjUh3frEBHZUhHEVggpRFXjUlUIs"]', 1798354808389);
CREATE TABLE local_records (
     kind text not null,
     key text not null,
     value text not null,
     expires_at_ms integer,
     primary key (kind, key)
   );
insert into local_records values ('trusted-copy', '/TOP/repositories/trusted/.git:', '"gates: { lint: { cmd: grep -q one a.txt } }\n"', NULL);
insert into local_records values ('parsed-config', '/TOP/repositories/baseline', '{"key":"[1798353516551.9492,[{\"path\":\"/TOP/repositories/baseline/qgate.yaml\",\"text\":\"gates: { test: { cmd: sh suite.sh $QGATE_REPORT } }\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"test","cmd":"sh suite.sh $QGATE_REPORT","onFail":"rollback","cache":true,"hook":true}]}}', 1800946804589);
insert into local_records values ('baseline', '/TOP/repositories/baseline/.git::test', '{"atMs":1798354804721,"past":{"exitCode":1,"tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"failed","message":"wrong"}],"tree":"7da450b8ef92fc78eb76453cd721eafeb848a6a9"}}', NULL);
insert into local_records values ('measured', '/TOP/repositories/baseline/.git::test', '[{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/baseline\"},null,null,\"7da450b8ef92fc78eb76453cd721eafeb848a6a9\"]","past":{"exitCode":1,"tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"failed","message":"wrong"}],"tree":"7da450b8ef92fc78eb76453cd721eafeb848a6a9"}}]', 1798441204721);
insert into local_records values ('parsed-config', '/TOP/repositories/faulty-baseline', '{"key":"[1798353516551.9492,[{\"path\":\"/TOP/repositories/faulty-baseline/qgate.yaml\",\"text\":\"gates: { test: { cmd: sh suite.sh $QGATE_REPORT } }\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"test","cmd":"sh suite.sh $QGATE_REPORT","onFail":"rollback","cache":true,"hook":true}]}}', 1800946804872);
insert into local_records values ('baseline', '/TOP/repositories/faulty-baseline/.git::test', '{"atMs":1798354804972,"past":{"exitCode":1,"flaw":"did not run properly: Tests could not be loaded or run to their end: b","tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"failed","message":"wrong"},{"id":"b","name":"b","status":"errored","message":"collection failure"}],"tree":"86a2b0489ad8feeb92088336308c8266602d30f0"}}', NULL);
insert into local_records values ('parsed-config', '/TOP/repositories/fail-fast-baseline', '{"key":"[1798353516551.9492,[{\"path\":\"/TOP/repositories/fail-fast-baseline/qgate.yaml\",\"text\":\"gates: { test: { cmd: sh suite.sh $QGATE_REPORT --bail } }\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"test","cmd":"sh suite.sh $QGATE_REPORT --bail","onFail":"rollback","cache":true,"hook":true}]}}', 1800946805166);
insert into local_records values ('baseline', '/TOP/repositories/fail-fast-baseline/.git::test', '{"atMs":1798354805281,"past":{"exitCode":1,"blindSpot":"the run stops at a failure","tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"failed","message":"wrong"}],"tree":"217a398a4c386b8a766af07beb111de5dba8f2a4"}}', NULL);
insert into local_records values ('measured', '/TOP/repositories/fail-fast-baseline/.git::test', '[{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT --bail\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/fail-fast-baseline\"},null,null,\"217a398a4c386b8a766af07beb111de5dba8f2a4\"]","past":{"exitCode":1,"blindSpot":"the run stops at a failure","tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"failed","message":"wrong"}],"tree":"217a398a4c386b8a766af07beb111de5dba8f2a4"}}]', 1798441205281);
insert into local_records values ('parsed-config', '/TOP/repositories/measured', '{"key":"[1798353516551.9492,[{\"path\":\"/TOP/repositories/measured/qgate.yaml\",\"text\":\"gates: { test: { cmd: sh suite.sh $QGATE_REPORT } }\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"test","cmd":"sh suite.sh $QGATE_REPORT","onFail":"rollback","cache":true,"hook":true}]}}', 1800946805485);
insert into local_records values ('green', '/TOP/repositories/measured:test', '{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/measured\"},null,null,\"d71f67c864fc35386f0008ca009e5a28609966a0\\u00001 .M N... 100644 100644 100644 5626abf0f72e58d7a153368ba57db4c673c0e171 5626abf0f72e58d7a153368ba57db4c673c0e171 a.txt\\u0000a.txt\\u000033188 w_nIwoOisfLxiW8noBy-PN3Aydk_dS5GOQNaD1s29ug\"]","measurement":{"exitCode":0,"tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"passed"}]}}', 1798959605905);
insert into local_records values ('measured', '/TOP/repositories/measured/.git::test', '[{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/measured\"},null,null,\"70f1154df541403cba669b549507db1175c5f65a\"]","past":{"exitCode":0,"tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"passed"}],"tree":"70f1154df541403cba669b549507db1175c5f65a"}},{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/measured\"},null,null,\"2641550af3e36f727ebeef97fbb92942ed8e72f6\"]","past":{"exitCode":0,"tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"passed"}],"tree":"2641550af3e36f727ebeef97fbb92942ed8e72f6"}}]', 1798441206116);
insert into local_records values ('trusted-copy', '/TOP/repositories/prompted/.git:', '"gates: { lint: { cmd: grep -q one a.txt } }\n"', NULL);
insert into local_records values ('parsed-config', '/TOP/repositories/prompted', '{"key":"[1798353516551.9492,[{\"path\":\"/TOP/repositories/prompted/qgate.yaml\",\"text\":\"gates: { lint: { cmd: grep -q one a.txt } }\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"lint","cmd":"grep -q one a.txt","onFail":"rollback","cache":true,"hook":true}]}}', 1800946806342);
insert into local_records values ('firings', '/TOP/repositories/prompted/.git:', '{"claude":"2026-12-27T07:00:06.343Z"}', NULL);
insert into local_records values ('turn', 'claude:prompted', '{"start":{"/TOP/repositories/prompted":"87cb08fe0b158bfeabda601ada5c2f06afc93800\u00001 .M N... 100644 100644 100644 fca9a57a60140a6aad18828bdb9a1f7d0c46fc27 fca9a57a60140a6aad18828bdb9a1f7d0c46fc27 b.test.js\u0000b.test.js\u000033188 PYI38kHdFmAqVa8mOW5Y0DuXgKivJA3dV-MMDTZWWGs"},"sketches":{"/TOP/repositories/prompted":{"head":"87cb08fe0b158bfeabda601ada5c2f06afc93800","files":[["b.test.js","a6ae7d3e88603b68519ca48a679368914f21dc95"]],"print":"87cb08fe0b158bfeabda601ada5c2f06afc93800\u00001 .M N... 100644 100644 100644 fca9a57a60140a6aad18828bdb9a1f7d0c46fc27 fca9a57a60140a6aad18828bdb9a1f7d0c46fc27 b.test.js\u0000b.test.js\u000033188 PYI38kHdFmAqVa8mOW5Y0DuXgKivJA3dV-MMDTZWWGs"}},"startedAtMs":1798354806352,"isOpen":true}', 1798959606356);
insert into local_records values ('trusted-copy', '/TOP/repositories/sent-back/.git:', '"gates: { lint: { cmd: grep -q one a.txt } }\n"', NULL);
insert into local_records values ('parsed-config', '/TOP/repositories/sent-back', '{"key":"[1798353516551.9492,[{\"path\":\"/TOP/repositories/sent-back/qgate.yaml\",\"text\":\"gates: { lint: { cmd: grep -q one a.txt } }\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"lint","cmd":"grep -q one a.txt","onFail":"rollback","cache":true,"hook":true}]}}', 1800946806565);
insert into local_records values ('firings', '/TOP/repositories/sent-back/.git:', '{"claude":"2026-12-27T07:00:06.641Z"}', NULL);
insert into local_records values ('stop-claim', 'sent-back', '"70c16ntnavvd"', 1798441206683);
insert into local_records values ('measured', '/TOP/repositories/sent-back/.git::lint', '[{"key":"[{\"name\":\"lint\",\"cmd\":\"grep -q one a.txt\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/sent-back\"},null,null,\"0de0a04e4a4061d3d8c06680b34b4fd80cbd01dd\"]","past":{"exitCode":1,"tree":"0de0a04e4a4061d3d8c06680b34b4fd80cbd01dd"}}]', 1798441206766);
insert into local_records values ('turn', 'claude:sent-back', '{"start":{"/TOP/repositories/sent-back":"87cb08fe0b158bfeabda601ada5c2f06afc93800"},"sketches":{"/TOP/repositories/sent-back":{"head":"87cb08fe0b158bfeabda601ada5c2f06afc93800","files":[],"print":"87cb08fe0b158bfeabda601ada5c2f06afc93800"}},"startedAtMs":1798354806578,"isOpen":true,"gated":{"prints":{"/TOP/repositories/sent-back":"87cb08fe0b158bfeabda601ada5c2f06afc93800\u00001 .M N... 100644 100644 100644 5626abf0f72e58d7a153368ba57db4c673c0e171 5626abf0f72e58d7a153368ba57db4c673c0e171 a.txt\u0000a.txt\u000033188 J92O1EqD_5TVV_n9BBLtWoy8pp6gSSLYjAEYSgcwClo"},"findings":{"checks":[{"name":"lint","status":"fail","score":0,"reason":"exited with code 1","cached":false,"durationMs":15,"output":"","gate":true}],"failures":["lint exited with code 1"],"gaps":[],"issues":[],"notes":[]}},"wasChallenged":false,"feedbackHeadline":"[qgate 70c16ntnavvd] This work did not pass its checks.","sentBackBy":"/QGATE hook claude"}', 1798959606771);
insert into local_records values ('trusted-copy', '/TOP/repositories/asked-to-restore/.git:', '"gates: { lint: { cmd: grep -q one a.txt } }\n"', NULL);
insert into local_records values ('parsed-config', '/TOP/repositories/asked-to-restore', '{"key":"[1798353516551.9492,[{\"path\":\"/TOP/repositories/asked-to-restore/qgate.yaml\",\"text\":\"gates: { lint: { cmd: grep -q one a.txt } }\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"lint","cmd":"grep -q one a.txt","onFail":"rollback","cache":true,"hook":true}]}}', 1800946806958);
insert into local_records values ('firings', '/TOP/repositories/asked-to-restore/.git:', '{"claude":"2026-12-27T07:00:07.038Z"}', NULL);
insert into local_records values ('stop-claim', 'asked-to-restore', '"hpr4074q72tr"', 1798441207070);
insert into local_records values ('measured', '/TOP/repositories/asked-to-restore/.git::lint', '[{"key":"[{\"name\":\"lint\",\"cmd\":\"grep -q one a.txt\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/asked-to-restore\"},null,null,\"1c4ea828755d461eb68b31ea39e6026ce617f3b0\"]","past":{"exitCode":0,"tree":"1c4ea828755d461eb68b31ea39e6026ce617f3b0"}}]', 1798441207165);
insert into local_records values ('turn', 'claude:asked-to-restore', '{"start":{"/TOP/repositories/asked-to-restore":"87cb08fe0b158bfeabda601ada5c2f06afc93800"},"sketches":{"/TOP/repositories/asked-to-restore":{"head":"87cb08fe0b158bfeabda601ada5c2f06afc93800","files":[],"print":"87cb08fe0b158bfeabda601ada5c2f06afc93800"}},"startedAtMs":1798354806970,"isOpen":true,"gated":{"prints":{"/TOP/repositories/asked-to-restore":"87cb08fe0b158bfeabda601ada5c2f06afc93800\u00001 .M N... 100644 100644 100644 48cdc8d9497df95dfa2a1c70664835a1f56b8223 48cdc8d9497df95dfa2a1c70664835a1f56b8223 a.test.js\u0000a.test.js\u000033188 dSdhXOm-1isOhl4vjUh3frEBHZUhHEVggpRFXjUlUIs"},"findings":{"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":7,"gate":true}],"failures":[],"gaps":[],"issues":[{"source":"integrity","severity":"major","file":"a.test.js","line":1,"message":"The test \"a\" is now skipped, or expected to fail."}],"notes":[]}},"wasChallenged":true,"feedbackHeadline":"[qgate hpr4074q72tr] This work did not pass its checks.","sentBackBy":"/QGATE hook claude"}', 1798959607188);
insert into local_records values ('trusted-copy', '/TOP/repositories/approve/.git:', '"gates: { lint: { cmd: grep -q one a.txt } }\n"', NULL);
insert into local_records values ('parsed-config', '/TOP/repositories/approve', '{"key":"[1798353516551.9492,[{\"path\":\"/TOP/repositories/approve/qgate.yaml\",\"text\":\"gates: { lint: { cmd: grep -q one a.txt } }\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"lint","cmd":"grep -q one a.txt","onFail":"rollback","cache":true,"hook":true}]}}', 1800946807399);
insert into local_records values ('measured', '/TOP/repositories/approve/.git::lint', '[{"key":"[{\"name\":\"lint\",\"cmd\":\"grep -q one a.txt\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/approve\"},null,null,\"1c4ea828755d461eb68b31ea39e6026ce617f3b0\"]","past":{"exitCode":0,"tree":"1c4ea828755d461eb68b31ea39e6026ce617f3b0"}}]', 1798441207669);
insert into local_records values ('firings', '/TOP/repositories/approve/.git:', '{"claude":"2026-12-27T07:00:07.778Z"}', NULL);
insert into local_records values ('stop-claim', 'approve', '"p168xmqwgpg0"', 1798441207813);
insert into local_records values ('awaited-requests', 'approve', '["p168xmqwgpg0"]', 1800946807834);
insert into local_records values ('turn', 'claude:approve', '{"start":{"/TOP/repositories/approve":"6e847b567054302e5d9feca6901c9396e781dc4e\u00001 .M N... 100644 100644 100644 48cdc8d9497df95dfa2a1c70664835a1f56b8223 48cdc8d9497df95dfa2a1c70664835a1f56b8223 a.test.js\u0000a.test.js\u000033188 dSdhXOm-1isOhl4vjUh3frEBHZUhHEVggpRFXjUlUIs"},"isOpen":false}', 1798959607836);
insert into local_records values ('trusted-copy', '/TOP/repositories/reject/.git:', '"gates: { lint: { cmd: grep -q one a.txt } }\n"', NULL);
insert into local_records values ('parsed-config', '/TOP/repositories/reject', '{"key":"[1798353516551.9492,[{\"path\":\"/TOP/repositories/reject/qgate.yaml\",\"text\":\"gates: { lint: { cmd: grep -q one a.txt } }\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"lint","cmd":"grep -q one a.txt","onFail":"rollback","cache":true,"hook":true}]}}', 1800946808252);
insert into local_records values ('measured', '/TOP/repositories/reject/.git::lint', '[{"key":"[{\"name\":\"lint\",\"cmd\":\"grep -q one a.txt\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/reject\"},null,null,\"1c4ea828755d461eb68b31ea39e6026ce617f3b0\"]","past":{"exitCode":0,"tree":"1c4ea828755d461eb68b31ea39e6026ce617f3b0"}}]', 1798441208502);
insert into local_records values ('firings', '/TOP/repositories/reject/.git:', '{"claude":"2026-12-27T07:00:08.604Z"}', NULL);
insert into local_records values ('stop-claim', 'reject', '"aa0673k91k25"', 1798441208637);
insert into local_records values ('awaited-requests', 'reject', '["aa0673k91k25"]', 1800946808658);
insert into local_records values ('turn', 'claude:reject', '{"start":{"/TOP/repositories/reject":"4ba0f4f17f49704ac3465707cd8fe3a72d03c1bb\u00001 .M N... 100644 100644 100644 48cdc8d9497df95dfa2a1c70664835a1f56b8223 48cdc8d9497df95dfa2a1c70664835a1f56b8223 a.test.js\u0000a.test.js\u000033188 dSdhXOm-1isOhl4vjUh3frEBHZUhHEVggpRFXjUlUIs"},"isOpen":false}', 1798959608660);
insert into local_records values ('parsed-config', '/TOP/repositories/parked', '{"key":"[1798353516551.9492,[{\"path\":\"/TOP/repositories/parked/qgate.yaml\",\"text\":\"gates: { lint: { cmd: grep -q one a.txt } }\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"lint","cmd":"grep -q one a.txt","onFail":"rollback","cache":true,"hook":true}]}}', 1800946809106);
insert into local_records values ('parsed-config', '/TOP/repositories/killed', '{"key":"[1798353516551.9492,[{\"path\":\"/TOP/repositories/killed/qgate.yaml\",\"text\":\"gates: { lint: { cmd: grep -q one a.txt } }\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"lint","cmd":"grep -q one a.txt","onFail":"rollback","cache":true,"hook":true}]}}', 1800946809547);
CREATE INDEX decisions_by_time on decisions (at_ms);
CREATE INDEX decisions_by_project on decisions (project, at_ms);
CREATE INDEX decisions_by_session on decisions (session, at_ms, seq, standing, outcome);
CREATE INDEX decisions_by_outcome on decisions (outcome, kind, at_ms);
CREATE INDEX decisions_by_project_outcome on decisions (project, outcome, kind, at_ms);
CREATE INDEX decisions_with_label on decisions (at_ms) where label is not null;
CREATE INDEX decisions_with_critics on decisions (at_ms, project, session, critics) where critics is not null;
CREATE INDEX decisions_sent_back on decisions (at_ms, project, sent_back) where sent_back is not null;
CREATE TRIGGER add_to_daily_totals after insert on decisions begin
     insert into daily_totals
       select new.at_ms / 86400000, coalesce(new.project, ''), value ->> 0, value ->> 1, 1, value ->> 2
       from json_each(new.tally) where true
       on conflict do update set marks = marks + 1, amount = amount + excluded.amount;
   end;
CREATE INDEX spending_by_time on spending (at_ms);
CREATE INDEX spending_by_session on spending (session);
CREATE INDEX spending_by_key on spending (key);
CREATE INDEX spending_with_critique on spending (at_ms) where critique is not null;
CREATE INDEX approvals_by_status on approvals (status, at_ms);
CREATE INDEX approvals_by_session on approvals (session);
CREATE INDEX local_records_by_expiry on local_records (expires_at_ms) where expires_at_ms is not null;
pragma user_version = 1;
