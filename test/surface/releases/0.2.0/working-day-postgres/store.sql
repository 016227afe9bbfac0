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
CREATE TABLE daily_totals (
     day integer not null,
     project text not null,
     figure text not null,
     name text not null,
     marks integer not null,
     amount real not null,
     primary key (day, project, figure, name)
   ) without rowid;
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
CREATE TABLE block_counts (
     session text primary key,
     blocks integer not null
   ) without rowid;
CREATE TABLE green_results (
     gate text primary key,
     key text not null,
     passed_at_ms integer not null
   ) without rowid;
insert into green_results values ('/TOP/repositories/day:lint', '[{"name":"lint","cmd":"grep -q one a.txt","onFail":"rollback","timeout":60000,"inputs":["a.txt"],"env":["LINT_LEVEL"],"cache":true,"hook":true,"maxResumeAttempts":1,"cwd":"/TOP/repositories/day"},"HY_GzrH5TGMm1tVIPSWPyy4XnphpMlskXRBcIhm_af0",null,"Y6rZmG7q_N0J2kYnRn6fZdBOSkA7tTeE47RpWMpSHhc"]', 1798729280865);
insert into green_results values ('/TOP/repositories/day:slow', '[{"name":"slow","cmd":["test","-f","a.txt"],"onFail":"resume-fix","maxResumeAttempts":2,"cache":true,"hook":false,"timeout":1800000,"cwd":"/TOP/repositories/day"},null,null,"510ec39346ebf63de5de74c438fb2ba9cb6b98b2\u00001 .M N... 100644 100644 100644 48cdc8d9497df95dfa2a1c70664835a1f56b8223 48cdc8d9497df95dfa2a1c70664835a1f56b8223 a.test.js\u0000a.test.js\u000033188 dSdhXOm-1isOhl4vjUh3frEBHZUhHEVggpRFXjUlUIs"]', 1798729280865);
CREATE TABLE local_records (
     kind text not null,
     key text not null,
     value text not null,
     expires_at_ms integer,
     primary key (kind, key)
   );
insert into local_records values ('trusted-checker-files', '/TOP/repositories/day/.git:', '{}', NULL);
insert into local_records values ('trusted-copy', '/TOP/repositories/day/.git:', '"mode: enforce\nintegrity: approval\nagent: { cmd: \"true\" }\ngates:\n  lint: { cmd: grep -q one a.txt, inputs: [a.txt], env: [LINT_LEVEL], timeout: 1m }\n  test: { cmd: sh suite.sh $QGATE_REPORT, retries: 0, cache: false }\n  slow: { cmd: [test, -f, a.txt], hook: false, onFail: resume-fix, maxResumeAttempts: 2 }\nscore:\n  checkers: [{ use: threshold, field: confidence, minValue: 0.8 }]\n"', NULL);
insert into local_records values ('parsed-config', '/TOP/repositories/day', '{"key":"[1798729263901.9612,[{\"path\":\"/TOP/home/config.yaml\",\"text\":\"audit: { include_text: true }\\nqgs:\\n  convergence: { score_threshold: 65 }\\n\"},{\"path\":\"/TOP/repositories/day/qgate.yaml\",\"text\":\"mode: enforce\\nintegrity: approval\\nagent: { cmd: \\\"true\\\" }\\ngates:\\n  lint: { cmd: grep -q one a.txt, inputs: [a.txt], env: [LINT_LEVEL], timeout: 1m }\\n  test: { cmd: sh suite.sh $QGATE_REPORT, retries: 0, cache: false }\\n  slow: { cmd: [test, -f, a.txt], hook: false, onFail: resume-fix, maxResumeAttempts: 2 }\\nscore:\\n  checkers: [{ use: threshold, field: confidence, minValue: 0.8 }]\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"lint","cmd":"grep -q one a.txt","onFail":"rollback","timeout":60000,"inputs":["a.txt"],"env":["LINT_LEVEL"],"cache":true,"hook":true},{"name":"test","cmd":"sh suite.sh $QGATE_REPORT","onFail":"rollback","retries":0,"cache":false,"hook":true},{"name":"slow","cmd":["test","-f","a.txt"],"onFail":"resume-fix","maxResumeAttempts":2,"cache":true,"hook":false}],"agent":{"cmd":"true"},"integrity":"approval","score":{"checkers":[{"use":"threshold","field":"confidence","minValue":0.8}]},"review":{"convergence":{"scoreThreshold":65}},"audit":{"includeText":true}}}', 1801321277700);
insert into local_records values ('work', '5c7s1g0dgxca', '{"turn":"bbgqcgd3s9nz","prompt":"Thanks!","answer":"Done.","changes":[{"root":"/TOP/repositories/day","base":"fbac34bb40e4e2e3fdbb895a801b095c46e8dac6","tree":"78a5989b1a414d290547011dbc5968d3067c92c3"}]}', 1801321278530);
insert into local_records values ('work', 'hfpe6mtt34ge', '{"turn":"naqqvmz64x0w","prompt":"Thanks!","answer":"Done.","changes":[{"root":"/TOP/repositories/day","base":"78a5989b1a414d290547011dbc5968d3067c92c3","tree":"49087b8891ab131385bda59e08d19827d618f84f"}]}', 1801321278874);
insert into local_records values ('running-hook', 'claude:day/', '{"commandLine":"/QGATE hook claude","pid":5231,"untilMs":1798729868982}', 1798815678998);
insert into local_records values ('stop-claim', 'day', '"hc4v2y76rkqx"', 1798815679017);
insert into local_records values ('work', 'hc4v2y76rkqx', '{"turn":"naqqvmz64x0w","prompt":"Thanks!","answer":"Done.","changes":[{"root":"/TOP/repositories/day","base":"78a5989b1a414d290547011dbc5968d3067c92c3","tree":"fbac34bb40e4e2e3fdbb895a801b095c46e8dac6"}]}', 1801321279135);
insert into local_records values ('run-folders', 'tb0t3m9hv6qk', '"/TOP/repositories/day"', 1814281279526);
insert into local_records values ('baseline', '/TOP/repositories/day/.git::lint', '{"atMs":1798729277823,"past":{"exitCode":0,"tree":"fbac34bb40e4e2e3fdbb895a801b095c46e8dac6","absent":[]}}', NULL);
insert into local_records values ('baseline', '/TOP/repositories/day/.git::slow', '{"atMs":1798729277824,"past":{"exitCode":0,"tree":"fbac34bb40e4e2e3fdbb895a801b095c46e8dac6","absent":[]}}', NULL);
insert into local_records values ('measured', '/TOP/repositories/day/.git::lint', '[{"key":"[{\"name\":\"lint\",\"cmd\":\"grep -q one a.txt\",\"onFail\":\"rollback\",\"timeout\":60000,\"inputs\":[\"a.txt\"],\"env\":[\"LINT_LEVEL\"],\"cache\":true,\"hook\":true,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/day\"},\"HY_GzrH5TGMm1tVIPSWPyy4XnphpMlskXRBcIhm_af0\",null,\"78a5989b1a414d290547011dbc5968d3067c92c3\"]","envFiles":"","isClean":true,"past":{"exitCode":0,"tree":"78a5989b1a414d290547011dbc5968d3067c92c3"}},{"key":"[{\"name\":\"lint\",\"cmd\":\"grep -q one a.txt\",\"onFail\":\"rollback\",\"timeout\":60000,\"inputs\":[\"a.txt\"],\"env\":[\"LINT_LEVEL\"],\"cache\":true,\"hook\":true,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/day\"},\"HY_GzrH5TGMm1tVIPSWPyy4XnphpMlskXRBcIhm_af0\",null,\"fbac34bb40e4e2e3fdbb895a801b095c46e8dac6\"]","envFiles":"","isClean":true,"past":{"exitCode":0,"tree":"fbac34bb40e4e2e3fdbb895a801b095c46e8dac6"}},{"key":"[{\"name\":\"lint\",\"cmd\":\"grep -q one a.txt\",\"onFail\":\"rollback\",\"timeout\":60000,\"inputs\":[\"a.txt\"],\"env\":[\"LINT_LEVEL\"],\"cache\":true,\"hook\":true,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/day\"},\"HY_GzrH5TGMm1tVIPSWPyy4XnphpMlskXRBcIhm_af0\",null,\"49087b8891ab131385bda59e08d19827d618f84f\"]","envFiles":"","isClean":false,"past":{"exitCode":1,"symptom":"Q1WkaxnTSNwvV8BG-O9j1FOOu5NgAPPJ7pVKJ0YN2GU","tree":"49087b8891ab131385bda59e08d19827d618f84f"}}]', 1798815679767);
insert into local_records values ('measured', '/TOP/repositories/day/.git::slow', '[{"key":"[{\"name\":\"slow\",\"cmd\":[\"test\",\"-f\",\"a.txt\"],\"onFail\":\"resume-fix\",\"maxResumeAttempts\":2,\"cache\":true,\"hook\":false,\"timeout\":1800000,\"cwd\":\"/TOP/repositories/day\"},null,null,\"78a5989b1a414d290547011dbc5968d3067c92c3\"]","envFiles":"","isClean":true,"past":{"exitCode":0,"tree":"78a5989b1a414d290547011dbc5968d3067c92c3"}},{"key":"[{\"name\":\"slow\",\"cmd\":[\"test\",\"-f\",\"a.txt\"],\"onFail\":\"resume-fix\",\"maxResumeAttempts\":2,\"cache\":true,\"hook\":false,\"timeout\":1800000,\"cwd\":\"/TOP/repositories/day\"},null,null,\"fbac34bb40e4e2e3fdbb895a801b095c46e8dac6\"]","envFiles":"","isClean":true,"past":{"exitCode":0,"tree":"fbac34bb40e4e2e3fdbb895a801b095c46e8dac6"}}]', 1798815679768);
insert into local_records values ('work', 'tb0t3m9hv6qk', '{"changes":[{"root":"/TOP/repositories/day","base":"fbac34bb40e4e2e3fdbb895a801b095c46e8dac6","tree":"78a5989b1a414d290547011dbc5968d3067c92c3"}]}', 1801321279773);
insert into local_records values ('run-folders', 'g90jhbq0hqtd', '"/TOP/repositories/day"', 1814281280131);
insert into local_records values ('work', 'g90jhbq0hqtd', '{"changes":[{"root":"/TOP/repositories/day","base":"78a5989b1a414d290547011dbc5968d3067c92c3","tree":"49087b8891ab131385bda59e08d19827d618f84f"}]}', 1801321280287);
insert into local_records values ('baseline', '/TOP/repositories/day/.git::test', '{"atMs":1798729277824,"past":{"exitCode":1,"tree":"fbac34bb40e4e2e3fdbb895a801b095c46e8dac6","tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"failed","message":"wrong","subfailures":[]}],"absent":[]}}', NULL);
insert into local_records values ('measured', '/TOP/repositories/day/.git::test', '[{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"retries\":0,\"cache\":false,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/day\"},null,null,\"78a5989b1a414d290547011dbc5968d3067c92c3\"]","envFiles":"","isClean":false,"past":{"exitCode":1,"tree":"78a5989b1a414d290547011dbc5968d3067c92c3","tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"failed","message":"wrong","subfailures":[]}]}},{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"retries\":0,\"cache\":false,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/day\"},null,null,\"fbac34bb40e4e2e3fdbb895a801b095c46e8dac6\"]","envFiles":"","isClean":false,"past":{"exitCode":1,"tree":"fbac34bb40e4e2e3fdbb895a801b095c46e8dac6","tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"failed","message":"wrong","subfailures":[]}]}},{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"retries\":0,\"cache\":false,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/day\"},null,null,\"49087b8891ab131385bda59e08d19827d618f84f\"]","envFiles":"","isClean":false,"past":{"exitCode":1,"tree":"49087b8891ab131385bda59e08d19827d618f84f","tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"failed","message":"wrong","subfailures":[]}]}}]', 1798815680641);
insert into local_records values ('repositories', '/TOP/repositories/day', '{"root":"/TOP/repositories/day"}', NULL);
insert into local_records values ('run-folders', 'xcvty6egqe8e', '"/TOP/repositories/day"', 1814281280715);
insert into local_records values ('green-inputs', '/TOP/repositories/day:lint', '{"filesDigest":"1-oAxqvFUPWuqGHkcl1k5M0fTxLlh7cT1GCWZOkEZY4","key":"Y6rZmG7q_N0J2kYnRn6fZdBOSkA7tTeE47RpWMpSHhc"}', 1799334080864);
insert into local_records values ('green-files', '/TOP/repositories/day', '{"fingerprint":"510ec39346ebf63de5de74c438fb2ba9cb6b98b2\u00001 .M N... 100644 100644 100644 48cdc8d9497df95dfa2a1c70664835a1f56b8223 48cdc8d9497df95dfa2a1c70664835a1f56b8223 a.test.js\u0000a.test.js\u000033188 dSdhXOm-1isOhl4vjUh3frEBHZUhHEVggpRFXjUlUIs","head":"510ec39346ebf63de5de74c438fb2ba9cb6b98b2","contents":[["a.test.js","33188 dSdhXOm-1isOhl4vjUh3frEBHZUhHEVggpRFXjUlUIs"]],"staged":[]}', 1799334080865);
insert into local_records values ('replayed', '/TOP/repositories/day/.git::test', '[{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"retries\":0,\"cache\":false,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/day\"},null,null,\"78a5989b1a414d290547011dbc5968d3067c92c3 b44d8d6de3b61d169c4f14f0b3a0f3668a059464\"]","issues":[]}]', 1798815681198);
insert into local_records values ('work', 'xcvty6egqe8e', '{"changes":[{"root":"/TOP/repositories/day","base":"78a5989b1a414d290547011dbc5968d3067c92c3","tree":"b44d8d6de3b61d169c4f14f0b3a0f3668a059464"}]}', 1801321281502);
insert into local_records values ('awaited-requests', 'chat', '["dj09qp3nc3tm"]', 1801321281821);
insert into local_records values ('firings', '/TOP/repositories/day/.git:', '{"claude":"2026-12-31T15:01:22.523Z"}', NULL);
insert into local_records values ('turn', 'claude:day', '{"start":{"/TOP/repositories/day":"510ec39346ebf63de5de74c438fb2ba9cb6b98b2"},"manifests":{"/TOP/repositories/day":{"head":"510ec39346ebf63de5de74c438fb2ba9cb6b98b2","branch":"main","files":[],"unstored":[],"fingerprint":"510ec39346ebf63de5de74c438fb2ba9cb6b98b2","headLogEnd":{"inode":14435379,"bytes":426}}},"startedAtMs":1798729282542,"mustCheck":false,"untested":[],"isOpen":true,"asked":{"turn":"wmmyez237s6n","prompt":"Thanks!"}}', 1799334082548);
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
