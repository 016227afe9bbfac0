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
insert into decisions values (1, '6rsrpcxxa69c', 1795273264793, 'check', '/TOP/repo', '6rsrpcxxa69c', 'pass', 'enforced', NULL, NULL, NULL, '[["enforced","pass",0],["score","80-100",100],["green-gate","test",5]]', '{"id":"6rsrpcxxa69c","at":"2026-11-21T15:01:04.793Z","kind":"check","outcome":"pass","reason":"every check passed","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"6rsrpcxxa69c","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"test","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":5,"gate":true}],"issues":[],"project":"/TOP/repo","task":null,"commit":null,"attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":28}');
insert into decisions values (2, '6axmvhjytzkf', 1798729265190, 'run', '/TOP/repo', '6axmvhjytzkf', 'pass', 'enforced', NULL, NULL, NULL, '[["enforced","pass",0],["score","80-100",100],["green-gate","test",6]]', '{"id":"6axmvhjytzkf","at":"2026-12-31T15:01:05.190Z","kind":"run","outcome":"pass","reason":"every check passed","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"6axmvhjytzkf","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"test","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":6,"gate":true}],"issues":[],"project":"/TOP/repo","task":"Add a line","commit":"a31dd0542a8c0177a296551723be56e9e69136af","branch":"main","attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":294}');
insert into decisions values (3, '0sb3b80g51gf', 1798729265522, 'run', '/TOP/repo', '0sb3b80g51gf', 'block', 'enforced', NULL, NULL, NULL, '[["enforced","block",0],["score","0-59",0],["block-score","0-10",0],["red-gate","test",5]]', '{"id":"0sb3b80g51gf","at":"2026-12-31T15:01:05.522Z","kind":"run","outcome":"block","reason":"test exited with code 1","blockedBy":"failure","enforced":true,"score":0,"class":null,"taskType":null,"phase":null,"session":"0sb3b80g51gf","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"test","status":"fail","score":0,"reason":"exited with code 1","cached":false,"durationMs":5,"output":"","gate":true}],"issues":[],"project":"/TOP/repo","task":"Break it","commit":null,"attempt":"0sb3b80g51gf","approval":null,"notes":[],"noteCauses":[],"durationMs":233}');
insert into decisions values (4, 'wb08v75kg59w', 1798729265613, 'score', '/TOP/repo', 'wb08v75kg59w', 'pass', 'enforced', NULL, NULL, NULL, '[["enforced","pass",0],["score","80-100",100]]', '{"id":"wb08v75kg59w","at":"2026-12-31T15:01:05.613Z","kind":"score","outcome":"pass","reason":"every check passed","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"wb08v75kg59w","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"threshold-confidence","status":"pass","score":1,"reason":"confidence is 0.9; at least 0.8 is needed","cached":false,"durationMs":0}],"issues":[],"project":"/TOP/repo","task":"stdin","commit":null,"attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":1}');
insert into decisions values (5, 'h6095jpgyt94', 1798729265692, 'review', '/TOP/repo', 'h6095jpgyt94', 'approval', 'enforced', NULL, NULL, 'bad', '[["enforced","approval",0],["class","SIMPLE",0],["score","60-79",75],["approval","phase_1_arch",0]]', '{"id":"h6095jpgyt94","at":"2026-12-31T15:01:05.692Z","kind":"review","outcome":"approval","reason":"issues were found in phase_1_arch","enforced":true,"score":75,"class":"SIMPLE","taskType":"ARCH_DESIGN","phase":"phase_1_arch","session":"h6095jpgyt94","reviewer":"heuristics","degraded":null,"cost":null,"checks":[{"name":"empty","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"looping","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"cut-off","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"broken-json","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"repetitive","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"unfinished","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"broken-fence","status":"fail","score":0.75,"reason":"A code block is never closed.","cached":false,"durationMs":0},{"name":"broken-json-block","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"placeholder","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"refusal","status":"pass","score":1,"reason":"","cached":false,"durationMs":0}],"issues":[{"source":"heuristics","rule":"broken-fence","severity":"major","message":"A code block is never closed.","fix":"Finish the block and close its fence."}],"project":"/TOP/repo","task":null,"commit":null,"attempt":null,"approval":"h6095jpgyt94","notes":[],"noteCauses":[],"durationMs":7}');
CREATE TABLE daily_totals (
     day integer not null,
     project text not null,
     figure text not null,
     name text not null,
     marks integer not null,
     amount real not null,
     primary key (day, project, figure, name)
   ) without rowid;
insert into daily_totals values (20778, '/TOP/repo', 'enforced', 'pass', 1, 0.0);
insert into daily_totals values (20778, '/TOP/repo', 'green-gate', 'test', 1, 5.0);
insert into daily_totals values (20778, '/TOP/repo', 'score', '80-100', 1, 100.0);
insert into daily_totals values (20818, '/TOP/repo', 'approval', 'phase_1_arch', 1, 0.0);
insert into daily_totals values (20818, '/TOP/repo', 'block-score', '0-10', 1, 0.0);
insert into daily_totals values (20818, '/TOP/repo', 'class', 'SIMPLE', 1, 0.0);
insert into daily_totals values (20818, '/TOP/repo', 'enforced', 'approval', 1, 0.0);
insert into daily_totals values (20818, '/TOP/repo', 'enforced', 'block', 1, 0.0);
insert into daily_totals values (20818, '/TOP/repo', 'enforced', 'pass', 2, 0.0);
insert into daily_totals values (20818, '/TOP/repo', 'green-gate', 'test', 1, 6.0);
insert into daily_totals values (20818, '/TOP/repo', 'red-gate', 'test', 1, 5.0);
insert into daily_totals values (20818, '/TOP/repo', 'score', '0-59', 1, 0.0);
insert into daily_totals values (20818, '/TOP/repo', 'score', '60-79', 1, 75.0);
insert into daily_totals values (20818, '/TOP/repo', 'score', '80-100', 2, 200.0);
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
insert into approvals values ('h6095jpgyt94', 1798729265692, 'pending', '/TOP/repo', 'h6095jpgyt94', 'phase_1_arch', '{"id":"h6095jpgyt94","at":"2026-12-31T15:01:05.692Z","status":"pending","project":"/TOP/repo","session":"h6095jpgyt94","phase":"phase_1_arch","task":null,"reason":"issues were found in phase_1_arch","issues":[{"source":"heuristics","rule":"broken-fence","severity":"major","message":"A code block is never closed.","fix":"Finish the block and close its fence."}],"attempt":null,"textKind":"answer","note":null,"decidedAt":null}', '"Put a cache in front of the database, and expire each entry after a minute.\n\n```js\nconst cache = new Map();\n"');
CREATE TABLE block_counts (
     session text primary key,
     blocks integer not null
   ) without rowid;
CREATE TABLE green_results (
     gate text primary key,
     key text not null,
     passed_at_ms integer not null
   ) without rowid;
CREATE TABLE local_records (
     kind text not null,
     key text not null,
     value text not null,
     expires_at_ms integer,
     primary key (kind, key)
   );
insert into local_records values ('parsed-config', '/TOP/repo', '{"key":"[1798729263901.9612,[{\"path\":\"/TOP/repo/qgate.yaml\",\"text\":\"gates:\\n  test: { cmd: grep -q one a.txt, timeout: 1m }\\nscore:\\n  checkers: [{ use: threshold, field: confidence, minValue: 0.8 }]\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"test","cmd":"grep -q one a.txt","onFail":"rollback","timeout":60000,"cache":true,"hook":true}],"score":{"checkers":[{"use":"threshold","field":"confidence","minValue":0.8}]}}}', 1801321264896);
insert into local_records values ('run-folders', '6axmvhjytzkf', '"/TOP/repo"', 1814281264965);
insert into local_records values ('green-files', '/TOP/repo', '{"fingerprint":"5ce634a0e57d8564ad2d7e18b7096f18680f6913\u00001 .M N... 100644 100644 100644 5626abf0f72e58d7a153368ba57db4c673c0e171 5626abf0f72e58d7a153368ba57db4c673c0e171 a.txt\u0000a.txt\u000033188 w_nIwoOisfLxiW8noBy-PN3Aydk_dS5GOQNaD1s29ug","head":"5ce634a0e57d8564ad2d7e18b7096f18680f6913","contents":[["a.txt","33188 w_nIwoOisfLxiW8noBy-PN3Aydk_dS5GOQNaD1s29ug"]],"staged":[]}', 1799334065064);
insert into local_records values ('measured', '/TOP/repo/.git::test', '[{"key":"[{\"name\":\"test\",\"cmd\":\"grep -q one a.txt\",\"onFail\":\"rollback\",\"timeout\":60000,\"cache\":true,\"hook\":true,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repo\"},null,null,\"96a713165a3f9cb9006aaf4b83601a60c09151a4\"]","envFiles":"","isClean":true,"past":{"exitCode":0,"tree":"96a713165a3f9cb9006aaf4b83601a60c09151a4"}}]', 1798815665186);
insert into local_records values ('work', '6axmvhjytzkf', '{"changes":[{"root":"/TOP/repo","base":"106120fa3c7cd5dd513b89c7e7943b1bc8796c30","tree":"96a713165a3f9cb9006aaf4b83601a60c09151a4"}]}', 1801321265196);
insert into local_records values ('repositories', '/TOP/repo', '{"root":"/TOP/repo"}', NULL);
insert into local_records values ('run-folders', '0sb3b80g51gf', '"/TOP/repo"', 1814281265356);
insert into local_records values ('work', '0sb3b80g51gf', '{"changes":[{"root":"/TOP/repo","base":"96a713165a3f9cb9006aaf4b83601a60c09151a4","tree":"fd0aee49af52a4adfa6d1d32669e6aec2dfb9c1a"}]}', 1801321265523);
insert into local_records values ('awaited-requests', 'h6095jpgyt94', '["h6095jpgyt94"]', 1801321265708);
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
