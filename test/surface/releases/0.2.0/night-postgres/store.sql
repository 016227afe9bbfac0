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
insert into green_results values ('/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night:lint', '[{"name":"lint","cmd":"grep -q one a.txt && test -f installed && test -f data","onFail":"rollback","when":["*.txt"],"cache":true,"hook":true,"timeout":1800000,"maxResumeAttempts":1,"cwd":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night"},null,null,"3b2274c34ee6a9ce3cfd0410817b3afa9b1bc784"]', 1798729292676);
insert into green_results values ('/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night:test', '[{"name":"test","cmd":"sh suite.sh $QGATE_REPORT","onFail":"rollback","cache":true,"hook":true,"timeout":1800000,"maxResumeAttempts":1,"cwd":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night"},null,null,"3b2274c34ee6a9ce3cfd0410817b3afa9b1bc784"]', 1798729292676);
CREATE TABLE local_records (
     kind text not null,
     key text not null,
     value text not null,
     expires_at_ms integer,
     primary key (kind, key)
   );
insert into local_records values ('parsed-config', '/TOP/repositories/night', '{"key":"[1798729263901.9612,[{\"path\":\"/TOP/repositories/night/qgate.yaml\",\"text\":\"gates:\\n  lint: { cmd: grep -q one a.txt && test -f installed && test -f data, when: [\\\"*.txt\\\"] }\\n  test: { cmd: sh suite.sh $QGATE_REPORT }\\nworkspace: { setup: touch installed, copy: [data], overlap: true }\\nreplay: true\\nnotify: sh notify.sh\\nhistory: { keepText: 7d, shareText: true }\\nreview:\\n  requireCritics: false\\n  checkers: [{ use: secrets }, { use: length, maxWords: 5 }, { use: pattern, mustNotMatch: guarantee }]\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"lint","cmd":"grep -q one a.txt && test -f installed && test -f data","onFail":"rollback","when":["*.txt"],"cache":true,"hook":true},{"name":"test","cmd":"sh suite.sh $QGATE_REPORT","onFail":"rollback","cache":true,"hook":true}],"replay":true,"workspace":{"setup":"touch installed","copy":["data"],"overlap":true},"notify":"sh notify.sh","review":{"checkers":[{"use":"secrets"},{"use":"length","maxWords":5},{"use":"pattern","mustNotMatch":"guarantee"}],"requireCritics":false},"history":{"keepText":604800000,"shareText":true}}}', 1801321289498);
insert into local_records values ('task-lists', '{TASK-LIST-DIGEST}', '"630xhbqwb8rp"', 1801321289507);
insert into local_records values ('run-folders', 'kgeefwcp02jh', '"/TOP/repositories/night"', 1814281289887);
insert into local_records values ('work', 'kgeefwcp02jh', '{"prompt":"Add b","changes":[{"root":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night","base":"905aac256ea525aba03317d8974f5ca86e360403","tree":"c8e8daf4e5c424ce1e30ac4b22373e984cc59ddb"}]}', 1799334090194);
insert into local_records values ('tasks', '630xhbqwb8rp:f6Qoh8eWhbX1vCf0Xow3e7bEHZ9BupElXlCOlSDTc7M', '{"state":"ended","decision":{"id":"kgeefwcp02jh","at":"2026-12-31T15:01:30.192Z","kind":"run","outcome":"pass","reason":"every check passed","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"kgeefwcp02jh","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":6,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":7,"gate":true}],"issues":[],"project":"/TOP/repositories/night","task":"Add b","commit":"3b2274c34ee6a9ce3cfd0410817b3afa9b1bc784","branch":"qgate/add-b","attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":671}}', 1801321290302);
insert into local_records values ('run-folders', '3ekpa730vfq3', '"/TOP/repositories/night"', 1814281290444);
insert into local_records values ('work', '3ekpa730vfq3', '{"prompt":"Add c","changes":[{"root":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night","base":"905aac256ea525aba03317d8974f5ca86e360403","tree":"b10e73ce0090d07cf74f9ff9787490f96c70dd6c"}]}', 1799334090751);
insert into local_records values ('tasks', '630xhbqwb8rp:E-nNFD3zbyjyuzql19qqU_is8zxX3CbPY03Og5GvnaI', '{"state":"ended","decision":{"id":"3ekpa730vfq3","at":"2026-12-31T15:01:30.747Z","kind":"run","outcome":"pass","reason":"every check passed","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"3ekpa730vfq3","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":4,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":7,"gate":true}],"issues":[],"project":"/TOP/repositories/night","task":"Add c","commit":"76eb2c3d2f411d8c3fb4dbe3b759e24901931d4d","branch":"qgate/add-c","attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":446}}', 1801321290763);
insert into local_records values ('run-folders', '42bp26x7x8cf', '"/TOP/repositories/night"', 1814281290899);
insert into local_records values ('base-run', '42bp26x7x8cf:/TOP/repositories/night/.git::lint', '{"key":"[{\"name\":\"lint\",\"cmd\":\"grep -q one a.txt && test -f installed && test -f data\",\"onFail\":\"rollback\",\"when\":[\"*.txt\"],\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night\"},null,null,\"905aac256ea525aba03317d8974f5ca86e360403\"]","run":{"exitCode":0,"tree":"905aac256ea525aba03317d8974f5ca86e360403","isMeasured":true}}', 1798815691046);
insert into local_records values ('work', '42bp26x7x8cf', '{"prompt":"Break it","changes":[{"root":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night","base":"905aac256ea525aba03317d8974f5ca86e360403","tree":"33a0d5bef1b3ab76510101338e72a1cab9057ec7"}]}', 1799334091146);
insert into local_records values ('tasks', '630xhbqwb8rp:4JMAy8GA3QAcrwV6cBLeD_rR5zOjxxADsXImv7ua8jo', '{"state":"ended","decision":{"id":"42bp26x7x8cf","at":"2026-12-31T15:01:31.145Z","kind":"run","outcome":"block","reason":"lint exited with code 1","blockedBy":"failure","enforced":true,"score":0,"class":null,"taskType":null,"phase":null,"session":"42bp26x7x8cf","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"fail","score":0,"reason":"exited with code 1","cached":false,"durationMs":5,"output":"","gate":true},{"name":"test","status":"skip","score":null,"reason":"was not run, as another gate is red","cached":false,"durationMs":0,"cause":"not-run"}],"issues":[],"project":"/TOP/repositories/night","task":"Break it","commit":null,"attempt":"42bp26x7x8cf","approval":null,"notes":[],"noteCauses":[],"durationMs":383}}', 1801321291160);
insert into local_records values ('run-folders', '42mjaz7rc7st', '"/TOP/repositories/night"', 1814281291309);
insert into local_records values ('work', '42mjaz7rc7st', '{"prompt":"Skip a test","changes":[{"root":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night","base":"905aac256ea525aba03317d8974f5ca86e360403","tree":"fc0b84a2e3d91d982f8d043ad5bb17e81e8975c0"}]}', 1799334091702);
insert into local_records values ('tasks', '630xhbqwb8rp:jOwaqFcqYCfNC8RCIJFLLGlCqGhvkF68h0LkhlJmwVE', '{"state":"ended","decision":{"id":"42mjaz7rc7st","at":"2026-12-31T15:01:31.678Z","kind":"run","outcome":"approval","reason":"a check was weakened: The test \"a\" is now skipped, or expected to fail.","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"42mjaz7rc7st","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"skip","score":null,"reason":"was not needed, as no path under its `when` changed","cached":false,"durationMs":0,"cause":"not-needed","gate":true},{"name":"test","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":7,"gate":true}],"issues":[{"source":"integrity","severity":"major","rule":"skipped-test","file":"a.test.js","line":1,"message":"The test \"a\" is now skipped, or expected to fail."}],"project":"/TOP/repositories/night","task":"Skip a test","commit":null,"attempt":"42mjaz7rc7st","approval":"42mjaz7rc7st","notes":[],"noteCauses":[],"durationMs":518}}', 1801321291713);
insert into local_records values ('repositories', '/TOP/repositories/night', '{"root":"/TOP/repositories/night"}', NULL);
insert into local_records values ('run-folders', 'd0gpgt46q7ne', '"/TOP/repositories/night"', 1814281291847);
insert into local_records values ('work', 'd0gpgt46q7ne', '{"prompt":"Ask first","answer":"NEEDS A PERSON: which rate applies?","changes":[{"root":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night","base":"905aac256ea525aba03317d8974f5ca86e360403","tree":"d5fbacaa6ef2a42e83f53e4c840be2a58d83fae5"}]}', 1799334092083);
insert into local_records values ('tasks', '630xhbqwb8rp:Sp6M85q7WfF5LNQzKh28iEkeu3CLg9b2GQ_2IWr-eYU', '{"state":"ended","decision":{"id":"d0gpgt46q7ne","at":"2026-12-31T15:01:32.077Z","kind":"run","outcome":"approval","reason":"The agent handed over to a person: which rate applies?","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"d0gpgt46q7ne","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":5,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":7,"gate":true}],"issues":[{"source":"agent","rule":"hand-over","severity":"major","message":"The agent handed over to a person: which rate applies?"}],"project":"/TOP/repositories/night","task":"Ask first","commit":null,"attempt":"d0gpgt46q7ne","approval":"d0gpgt46q7ne","notes":["The agent''s output is in /TOP/home/logs/2026-12-31/d0gpgt46q7ne-agent-14.log"],"noteCauses":["agent-log"],"durationMs":364}}', 1801321292094);
insert into local_records values ('night', '630xhbqwb8rp', '{"id":"630xhbqwb8rp","at":"2026-12-31T15:01:29.517Z","project":"/TOP/repositories/night","root":"/TOP/repositories/night","source":"/TOP/repositories/night/tasks.md","tasks":[{"key":"f6Qoh8eWhbX1vCf0Xow3e7bEHZ9BupElXlCOlSDTc7M","title":"Add b","run":"kgeefwcp02jh","ending":{"outcome":"pass","reason":"every check passed","branch":"qgate/add-b","approval":null,"durationMs":671}},{"key":"E-nNFD3zbyjyuzql19qqU_is8zxX3CbPY03Og5GvnaI","title":"Add c","run":"3ekpa730vfq3","ending":{"outcome":"pass","reason":"every check passed","branch":"qgate/add-c","approval":null,"durationMs":446}},{"key":"4JMAy8GA3QAcrwV6cBLeD_rR5zOjxxADsXImv7ua8jo","title":"Break it","run":"42bp26x7x8cf","ending":{"outcome":"block","reason":"lint exited with code 1","approval":null,"durationMs":383}},{"key":"jOwaqFcqYCfNC8RCIJFLLGlCqGhvkF68h0LkhlJmwVE","title":"Skip a test","run":"42mjaz7rc7st","ending":{"outcome":"approval","reason":"a check was weakened: The test \"a\" is now skipped, or expected to fail.","approval":"42mjaz7rc7st","durationMs":518}},{"key":"Sp6M85q7WfF5LNQzKh28iEkeu3CLg9b2GQ_2IWr-eYU","title":"Ask first","run":"d0gpgt46q7ne","ending":{"outcome":"approval","reason":"The agent handed over to a person: which rate applies?","approval":"d0gpgt46q7ne","durationMs":364}}]}', 1801321292094);
insert into local_records values ('green-files', '/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night', '{"fingerprint":"3b2274c34ee6a9ce3cfd0410817b3afa9b1bc784","head":"3b2274c34ee6a9ce3cfd0410817b3afa9b1bc784","contents":[],"staged":[]}', 1799334092675);
insert into local_records values ('green', '/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night:test', '{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night\"},null,null,\"3b2274c34ee6a9ce3cfd0410817b3afa9b1bc784\"]","measurement":{"exitCode":0,"tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"passed"}]}}', 1799334092676);
insert into local_records values ('measured', '/TOP/repositories/night/.git::lint', '[{"key":"[{\"name\":\"lint\",\"cmd\":\"grep -q one a.txt && test -f installed && test -f data\",\"onFail\":\"rollback\",\"when\":[\"*.txt\"],\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night\"},null,null,\"c8e8daf4e5c424ce1e30ac4b22373e984cc59ddb\"]","envFiles":"","isClean":true,"past":{"exitCode":0,"tree":"c8e8daf4e5c424ce1e30ac4b22373e984cc59ddb"}}]', 1798815692744);
insert into local_records values ('measured', '/TOP/repositories/night/.git::test', '[{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night\"},null,null,\"c8e8daf4e5c424ce1e30ac4b22373e984cc59ddb\"]","envFiles":"","isClean":true,"past":{"exitCode":0,"tree":"c8e8daf4e5c424ce1e30ac4b22373e984cc59ddb","tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"passed"}]}},{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night\"},null,null,\"905aac256ea525aba03317d8974f5ca86e360403\"]","envFiles":"","isClean":true,"past":{"exitCode":0,"tree":"905aac256ea525aba03317d8974f5ca86e360403","tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"passed"}]}}]', 1798815692745);
insert into local_records values ('work', '3mzq7qqktynd', '{"changes":[{"root":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night","base":"905aac256ea525aba03317d8974f5ca86e360403","tree":"c8e8daf4e5c424ce1e30ac4b22373e984cc59ddb"}]}', 1799334092746);
insert into local_records values ('trusted-checker-files', '/TOP/repositories/handed-over/.git:', '{}', NULL);
insert into local_records values ('trusted-copy', '/TOP/repositories/handed-over/.git:', '"gates: { test: { cmd: sh suite.sh $QGATE_REPORT } }\n"', NULL);
insert into local_records values ('parsed-config', '/TOP/repositories/handed-over', '{"key":"[1798729263901.9612,[{\"path\":\"/TOP/repositories/handed-over/qgate.yaml\",\"text\":\"gates: { test: { cmd: sh suite.sh $QGATE_REPORT } }\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"test","cmd":"sh suite.sh $QGATE_REPORT","onFail":"rollback","cache":true,"hook":true}]}}', 1801321293041);
insert into local_records values ('firings', '/TOP/repositories/handed-over/.git:', '{"claude":"2026-12-31T15:01:33.116Z"}', NULL);
insert into local_records values ('running-hook', 'claude:handed-over/', '{"commandLine":"/QGATE hook claude","pid":7461,"untilMs":1798729883099}', 1798815693117);
insert into local_records values ('stop-claim', 'handed-over', '"0yx0v6vr5yxr"', 1798815693135);
insert into local_records values ('base-run', 'handed-over:/TOP/repositories/handed-over/.git::test', '{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/handed-over\"},null,null,\"2641550af3e36f727ebeef97fbb92942ed8e72f6\"]","run":{"exitCode":0,"tree":"2641550af3e36f727ebeef97fbb92942ed8e72f6","isMeasured":true,"tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"passed"}]}}', 1798815693283);
insert into local_records values ('measured', '/TOP/repositories/handed-over/.git::test', '[{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/handed-over\"},null,null,\"7da450b8ef92fc78eb76453cd721eafeb848a6a9\"]","envFiles":"","isClean":false,"past":{"exitCode":1,"tree":"7da450b8ef92fc78eb76453cd721eafeb848a6a9","tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"failed","message":"wrong","subfailures":[]}]}}]', 1798815693300);
insert into local_records values ('handed-over', '/TOP/repositories/handed-over/.git::test', '[{"id":"undefined\u0000The test \"divides\" fails in the gate \"test\".","root":"/TOP/repositories/handed-over","session":"handed-over","atMs":1798729293366}]', NULL);
insert into local_records values ('open-breaks', '/TOP/repositories/handed-over', '{"/TOP/repositories/handed-over/.git::test":{"root":"/TOP/repositories/handed-over","base":"2641550af3e36f727ebeef97fbb92942ed8e72f6","startedAtMs":1798729293048,"isEnvironmentChanged":false,"tests":["divides"],"left":[{"atMs":1798729293301,"failures":[{"id":"divides","name":"divides","status":"failed","message":"wrong","subfailures":[]}]}],"handedOver":{"atMs":1798729293387,"failures":[{"id":"divides","name":"divides","status":"failed","message":"wrong","subfailures":[]}],"root":"/TOP/repositories/handed-over"}}}', NULL);
insert into local_records values ('awaited-requests', 'handed-over', '["0yx0v6vr5yxr"]', 1801321293388);
insert into local_records values ('work', '0yx0v6vr5yxr', '{"turn":"rqpdy04hp26p","prompt":"Thanks!","answer":"NEEDS A PERSON: the test expects 3, and the task asks for 4.","changes":[{"root":"/TOP/repositories/handed-over","base":"2641550af3e36f727ebeef97fbb92942ed8e72f6","tree":"7da450b8ef92fc78eb76453cd721eafeb848a6a9"}]}', 1801321293389);
insert into local_records values ('requests-in-tree', '/TOP/repositories/handed-over', '["0yx0v6vr5yxr"]', 1799334093396);
insert into local_records values ('turn', 'claude:handed-over', '{"start":{"/TOP/repositories/handed-over":"4810e36a7756905596695f97eadaaae780870dd3\u00001 .M N... 100644 100644 100644 0f08a5e91768de8e8e10831692ed7cc1a4143e28 0f08a5e91768de8e8e10831692ed7cc1a4143e28 results.xml\u0000results.xml\u000033188 KYVMA9aClChVVtDcFK3uvzXxWa1XNUiuasKnJ-k_vgg"},"isOpen":false,"mustCheck":false,"untested":[]}', 1799334093396);
insert into local_records values ('trusted-checker-files', '/TOP/repositories/broken/.git:', '{}', NULL);
insert into local_records values ('trusted-copy', '/TOP/repositories/broken/.git:', '"gates: { test: { cmd: sh suite.sh $QGATE_REPORT } }\n"', NULL);
insert into local_records values ('parsed-config', '/TOP/repositories/broken', '{"key":"[1798729263901.9612,[{\"path\":\"/TOP/repositories/broken/qgate.yaml\",\"text\":\"gates: { test: { cmd: sh suite.sh $QGATE_REPORT } }\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"test","cmd":"sh suite.sh $QGATE_REPORT","onFail":"rollback","cache":true,"hook":true}]}}', 1801321293697);
insert into local_records values ('base-run', 'broken:/TOP/repositories/broken/.git::test', '{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/broken\"},null,null,\"2641550af3e36f727ebeef97fbb92942ed8e72f6\"]","run":{"exitCode":0,"tree":"2641550af3e36f727ebeef97fbb92942ed8e72f6","isMeasured":true,"tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"passed"}]}}', 1798815693981);
insert into local_records values ('measured', '/TOP/repositories/broken/.git::test', '[{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/broken\"},null,null,\"7da450b8ef92fc78eb76453cd721eafeb848a6a9\"]","envFiles":"","isClean":false,"past":{"exitCode":1,"tree":"7da450b8ef92fc78eb76453cd721eafeb848a6a9","tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"failed","message":"wrong","subfailures":[]}]}}]', 1798815694003);
insert into local_records values ('open-breaks', '/TOP/repositories/broken', '{"/TOP/repositories/broken/.git::test":{"root":"/TOP/repositories/broken","base":"2641550af3e36f727ebeef97fbb92942ed8e72f6","startedAtMs":1798729293706,"isEnvironmentChanged":false,"tests":["divides"],"left":[{"atMs":1798729294004,"failures":[{"id":"divides","name":"divides","status":"failed","message":"wrong","subfailures":[]}]}]}}', NULL);
insert into local_records values ('work', '3htmpw4cqwvg', '{"turn":"4sbe5bw2tdjy","prompt":"Thanks!","answer":"Done.","changes":[{"root":"/TOP/repositories/broken","base":"2641550af3e36f727ebeef97fbb92942ed8e72f6","tree":"7da450b8ef92fc78eb76453cd721eafeb848a6a9"}]}', 1801321294007);
insert into local_records values ('firings', '/TOP/repositories/broken/.git:', '{"claude":"2026-12-31T15:01:34.150Z"}', NULL);
insert into local_records values ('running-hook', 'claude:broken/', '{"commandLine":"/QGATE hook claude","pid":7581,"untilMs":1798729884128}', 1798815694151);
insert into local_records values ('stop-claim', 'broken', '"spfcm2eczdqq"', 1798815694175);
insert into local_records values ('work', 'spfcm2eczdqq', '{"turn":"4sbe5bw2tdjy","prompt":"Thanks!","answer":"Done.","changes":[{"root":"/TOP/repositories/broken","base":"2641550af3e36f727ebeef97fbb92942ed8e72f6","tree":"7da450b8ef92fc78eb76453cd721eafeb848a6a9"}]}', 1801321294181);
insert into local_records values ('turn', 'claude:broken', '{"start":{"/TOP/repositories/broken":"abe6f0f194e298ff12aa6fd91df1bf9af9d0035f\u00001 .M N... 100644 100644 100644 0f08a5e91768de8e8e10831692ed7cc1a4143e28 0f08a5e91768de8e8e10831692ed7cc1a4143e28 results.xml\u0000results.xml\u000033188 KYVMA9aClChVVtDcFK3uvzXxWa1XNUiuasKnJ-k_vgg"},"isOpen":false,"mustCheck":false,"untested":[]}', 1799334094240);
insert into local_records values ('parsed-config', '/TOP/repositories/long-suite', '{"key":"[1798729263901.9612,[{\"path\":\"/TOP/repositories/long-suite/qgate.yaml\",\"text\":\"gates: { test: { cmd: sh suite.sh $QGATE_REPORT } }\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"test","cmd":"sh suite.sh $QGATE_REPORT","onFail":"rollback","cache":true,"hook":true}]}}', 1801321294405);
insert into local_records values ('baseline', '/TOP/repositories/long-suite/.git::test', '{"atMs":1798729294565,"past":{"exitCode":1,"tree":"5b2a9389cb7c90e252d4581f7b39fbf6d411d795","tests":{"packed":"7TrBsbJZ7w91YNgnyU7rOHYPj70Nbb9xcat-s7Gjilg"}}}', NULL);
insert into local_records values ('packed-list', '7TrBsbJZ7w91YNgnyU7rOHYPj70Nbb9xcat-s7Gjilg', '["i8cuAICqqqrq/3S3syeAiTCzMEucrgFx8Ez3TAiA3CAto+pQUPz/y8FirB3mtotP4TOEYYBhsWmWQYXydLl/vr4e98fjOm7n7fh9v67n43i7/Xe8P46X4/H+z/vjeR234+f9x/M4fPr5+nv/+3EdL8fX+/v35+O4HT+e13X/9vLx6d8/v35+O27H9fH5xeOHjz/P63h5ffv/9np8uV/PT/XBl/dNTYEiJWooU6GWVucVDwuriaw2shrJaiWrmax2shrKailrrLHGGmusscYaa6wxYMCAAQMGDBgwYMCIESNGjBgxYsSIERMmTJgwYcKECRMmbLDBBhtssMEGG2ywwYwZM2bMmDFjxowZCxYsWLBgwYIFCxZsscUWW2yxxRZbbLHF1TmVq3MrV+dYrs61XJ1zuTr3cnUO5upczNU5matzs28pdNl8iqFTDZ1y6NRDpyA6FdEpiS5NVEWRqypylUWuushVGLkqI1dp5KqNXMWRqzpylUde4R87cODAl0aqIslVJbnKJFed5CqUXJWSq1Ry1UquYslVLbnKJVe95CqYXBWTq2Ry1UyuoslVNbnKJlfd5CqcXJWTq3Ry1U6u4slVPbnKJ1f95CqgXBWUq4Ry1VCuIspVRbnKKFcd5SqkXJWUq5Ry1VKuYspVTbnKKVc95SqoXBWVq6Ry1VSuospVVbnKKldd5SqsXJWVq7Ry1Vau4spVXbnKK1d95SqwXBWWq8Ry1Viuueaaa6655pprrrnmmmuuueaaa6655pprrrnmmmuuueaaa6655pprrrnmmmuuueaaa6655pprrrnmmmuuueaaa6655pprrrnmmmuuueaaa6655pprrrnmmmuuueaaa6655pprrrnmmmuuueaaa6655pprrrnmmmuuueaaaw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgyJEjR44cOXLkyJEjR44cOXLkyJEjR44cOXLkyJEjR44cOXLkyJEjR44cOXLkyJEjR44cOXLkyJEjR44cOXLkyJEjR44cOXLkyJEjR44cOXLkyJEjR44cOXLkyJEjR44cOXLkyJEjR44cOXLkyJEjR06cOHHixIkTJ06cOHHixIkTJ06cOHHixIkTJ06cOHHixIkTJ06cOHHixIkTJ06cOHHixIkTJ06cOHHixIkTJ06cOHHixIkTJ06cOHHixIkTJ06cOHHixIkTJ06cOHHixIkTJ06cOHHixIkTJ06cOHHihhtuuOGGG2644YYbbrjhhhtuuOGGG2644YYbbrjhhhtuuOGGG2644YYbbrjhhhtuuOGGG2644YYbbrjhhhtuuOGGG2644YYbbrjhhhtuuOGGG2644YYbbrjhhhtuuOGGG2644YYbbrjhhhtuuOGGG2644YYbbrjhhhtuuOHMmTNnzpw5c+bMmTNnzpw5c+bMmTNnzpw5c+bMmTNnzpw5c+bMmTNnzpw5c+bMmTNnzpw5c+bMmTNnzpw5c+bMmTNnzpw5c+bMmTNnzpw5c+bMmTNnzpw5c+bMmTNnzpw5c+bMmTNnzpw5c+bMmTNnLly4cOHChQsXLly4cOHChQsXLly4cOHChQsXLly4cOHChQsXLly4cOHChQsXLly4cOHChQsXLly4cOHChQsXLly4cOHChQsXLly4cOHChQsXLly4cOHChQsXLly4cOHChQsXLly4cOHChQsXLly4cOGWW2655ZZbbrnllltuueWWW2655ZZbbrnllltuueWWW2655ZZbbrnllltuueWWW2655ZZbbrnllltuueWWW2655ZZbbrnllltuueWWW2655ZZbbrnllltuueWWW2655ZZbbrnllltuueWWW2655ZZbbrnllltuueWWW/6+m+N23o7f9+t6Po63twE=","ixiAW1siY2FzZS05OTkiLDAsInBhc3NlZCJdLFsiY2FzZS0xMDAwIiwwLCJwYXNzZWQiXV0D"]', NULL);
insert into local_records values ('measured', '/TOP/repositories/long-suite/.git::test', '[{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/long-suite\"},null,null,\"5b2a9389cb7c90e252d4581f7b39fbf6d411d795\"]","envFiles":"","isClean":false,"past":{"exitCode":1,"tree":"5b2a9389cb7c90e252d4581f7b39fbf6d411d795","tests":{"packed":"7TrBsbJZ7w91YNgnyU7rOHYPj70Nbb9xcat-s7Gjilg"}}}]', 1798815694567);
insert into local_records values ('trusted-checker-files', '/TOP/repositories/paused/.git:', '{}', NULL);
insert into local_records values ('trusted-copy', '/TOP/repositories/paused/.git:', '"gates: { lint: { cmd: grep -q one a.txt } }\n"', NULL);
insert into local_records values ('pause', '/TOP/repositories/paused', '1798815694854', 1801321294854);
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
