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
insert into green_results values ('/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night:lint', '[{"name":"lint","cmd":"grep -q one a.txt && test -f installed && test -f data","onFail":"rollback","when":["*.txt"],"cache":true,"hook":true,"timeout":1800000,"maxResumeAttempts":1,"cwd":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night"},null,null,"58b6723e89ded1c789369209e3147bfbb0f37e9a"]', 1798726201007);
insert into green_results values ('/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night:test', '[{"name":"test","cmd":"sh suite.sh $QGATE_REPORT","onFail":"rollback","cache":true,"hook":true,"timeout":1800000,"maxResumeAttempts":1,"cwd":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night"},null,null,"58b6723e89ded1c789369209e3147bfbb0f37e9a"]', 1798726201007);
CREATE TABLE local_records (
     kind text not null,
     key text not null,
     value text not null,
     expires_at_ms integer,
     primary key (kind, key)
   );
insert into local_records values ('parsed-config', '/TOP/repositories/night', '{"key":"[1798726137938.1199,[{\"path\":\"/TOP/repositories/night/qgate.yaml\",\"text\":\"gates:\\n  lint: { cmd: grep -q one a.txt && test -f installed && test -f data, when: [\\\"*.txt\\\"] }\\n  test: { cmd: sh suite.sh $QGATE_REPORT }\\nworkspace: { setup: touch installed, copy: [data], overlap: true }\\nreplay: true\\nnotify: sh notify.sh\\nhistory: { keepText: 7d, shareText: true }\\nreview:\\n  requireCritics: false\\n  checkers: [{ use: secrets }, { use: length, maxWords: 5 }, { use: pattern, mustNotMatch: guarantee }]\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"lint","cmd":"grep -q one a.txt && test -f installed && test -f data","onFail":"rollback","when":["*.txt"],"cache":true,"hook":true},{"name":"test","cmd":"sh suite.sh $QGATE_REPORT","onFail":"rollback","cache":true,"hook":true}],"replay":true,"workspace":{"setup":"touch installed","copy":["data"],"overlap":true},"notify":"sh notify.sh","review":{"checkers":[{"use":"secrets"},{"use":"length","maxWords":5},{"use":"pattern","mustNotMatch":"guarantee"}],"requireCritics":false},"history":{"keepText":604800000,"shareText":true}}}', 1801318192945);
insert into local_records values ('task-lists', '{TASK-LIST-DIGEST}', '"pj25s5cchk84"', 1801318192961);
insert into local_records values ('run-folders', 'ft14y0frqwvq', '"/TOP/repositories/night"', 1814278193793);
insert into local_records values ('work', 'ft14y0frqwvq', '{"prompt":"Add b","changes":[{"root":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night","base":"905aac256ea525aba03317d8974f5ca86e360403","tree":"c8e8daf4e5c424ce1e30ac4b22373e984cc59ddb"}]}', 1799330994702);
insert into local_records values ('tasks', 'pj25s5cchk84:f6Qoh8eWhbX1vCf0Xow3e7bEHZ9BupElXlCOlSDTc7M', '{"state":"ended","decision":{"id":"ft14y0frqwvq","at":"2026-12-31T14:09:54.697Z","kind":"run","outcome":"pass","reason":"every check passed","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"ft14y0frqwvq","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":19,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":17,"gate":true}],"issues":[],"project":"/TOP/repositories/night","task":"Add b","commit":"58b6723e89ded1c789369209e3147bfbb0f37e9a","branch":"qgate/add-b","attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":1709}}', 1801318195005);
insert into local_records values ('run-folders', 'yft9tqnmwqgw', '"/TOP/repositories/night"', 1814278195374);
insert into local_records values ('work', 'yft9tqnmwqgw', '{"prompt":"Add c","changes":[{"root":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night","base":"905aac256ea525aba03317d8974f5ca86e360403","tree":"b10e73ce0090d07cf74f9ff9787490f96c70dd6c"}]}', 1799330996159);
insert into local_records values ('tasks', 'pj25s5cchk84:E-nNFD3zbyjyuzql19qqU_is8zxX3CbPY03Og5GvnaI', '{"state":"ended","decision":{"id":"yft9tqnmwqgw","at":"2026-12-31T14:09:56.155Z","kind":"run","outcome":"pass","reason":"every check passed","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"yft9tqnmwqgw","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":19,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":31,"gate":true}],"issues":[],"project":"/TOP/repositories/night","task":"Add c","commit":"4eb0c00d305be04fc841cab0a14b939026ff03d8","branch":"qgate/add-c","attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":1150}}', 1801318196185);
insert into local_records values ('run-folders', '8ry1g3me930a', '"/TOP/repositories/night"', 1814278196465);
insert into local_records values ('base-run', '8ry1g3me930a:/TOP/repositories/night/.git::lint', '{"key":"[{\"name\":\"lint\",\"cmd\":\"grep -q one a.txt && test -f installed && test -f data\",\"onFail\":\"rollback\",\"when\":[\"*.txt\"],\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night\"},null,null,\"905aac256ea525aba03317d8974f5ca86e360403\"]","run":{"exitCode":0,"tree":"905aac256ea525aba03317d8974f5ca86e360403","isMeasured":true}}', 1798812596849);
insert into local_records values ('work', '8ry1g3me930a', '{"prompt":"Break it","changes":[{"root":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night","base":"905aac256ea525aba03317d8974f5ca86e360403","tree":"33a0d5bef1b3ab76510101338e72a1cab9057ec7"}]}', 1799330997095);
insert into local_records values ('tasks', 'pj25s5cchk84:4JMAy8GA3QAcrwV6cBLeD_rR5zOjxxADsXImv7ua8jo', '{"state":"ended","decision":{"id":"8ry1g3me930a","at":"2026-12-31T14:09:57.091Z","kind":"run","outcome":"block","reason":"lint exited with code 1","blockedBy":"failure","enforced":true,"score":0,"class":null,"taskType":null,"phase":null,"session":"8ry1g3me930a","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"fail","score":0,"reason":"exited with code 1","cached":false,"durationMs":18,"output":"","gate":true},{"name":"test","status":"skip","score":null,"reason":"was not run, as another gate is red","cached":false,"durationMs":0,"cause":"not-run"}],"issues":[],"project":"/TOP/repositories/night","task":"Break it","commit":null,"attempt":"8ry1g3me930a","approval":null,"notes":[],"noteCauses":[],"durationMs":907}}', 1801318197121);
insert into local_records values ('run-folders', '714kb48yyb1j', '"/TOP/repositories/night"', 1814278197403);
insert into local_records values ('work', '714kb48yyb1j', '{"prompt":"Skip a test","changes":[{"root":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night","base":"905aac256ea525aba03317d8974f5ca86e360403","tree":"fc0b84a2e3d91d982f8d043ad5bb17e81e8975c0"}]}', 1799330998522);
insert into local_records values ('tasks', 'pj25s5cchk84:jOwaqFcqYCfNC8RCIJFLLGlCqGhvkF68h0LkhlJmwVE', '{"state":"ended","decision":{"id":"714kb48yyb1j","at":"2026-12-31T14:09:58.462Z","kind":"run","outcome":"approval","reason":"a check was weakened: The test \"a\" is now skipped, or expected to fail.","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"714kb48yyb1j","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"skip","score":null,"reason":"was not needed, as no path under its `when` changed","cached":false,"durationMs":0,"cause":"not-needed","gate":true},{"name":"test","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":40,"gate":true}],"issues":[{"source":"integrity","severity":"major","rule":"skipped-test","file":"a.test.js","line":1,"message":"The test \"a\" is now skipped, or expected to fail."}],"project":"/TOP/repositories/night","task":"Skip a test","commit":null,"attempt":"714kb48yyb1j","approval":"714kb48yyb1j","notes":[],"noteCauses":[],"durationMs":1341}}', 1801318198556);
insert into local_records values ('repositories', '/TOP/repositories/night', '{"root":"/TOP/repositories/night"}', NULL);
insert into local_records values ('run-folders', 'z5s1yjrxb9hb', '"/TOP/repositories/night"', 1814278199012);
insert into local_records values ('work', 'z5s1yjrxb9hb', '{"prompt":"Ask first","answer":"NEEDS A PERSON: which rate applies?","changes":[{"root":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night","base":"905aac256ea525aba03317d8974f5ca86e360403","tree":"d5fbacaa6ef2a42e83f53e4c840be2a58d83fae5"}]}', 1799330999739);
insert into local_records values ('tasks', 'pj25s5cchk84:Sp6M85q7WfF5LNQzKh28iEkeu3CLg9b2GQ_2IWr-eYU', '{"state":"ended","decision":{"id":"z5s1yjrxb9hb","at":"2026-12-31T14:09:59.708Z","kind":"run","outcome":"approval","reason":"The agent handed over to a person: which rate applies?","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"z5s1yjrxb9hb","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":7,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":11,"gate":true}],"issues":[{"source":"agent","rule":"hand-over","severity":"major","message":"The agent handed over to a person: which rate applies?"}],"project":"/TOP/repositories/night","task":"Ask first","commit":null,"attempt":"z5s1yjrxb9hb","approval":"z5s1yjrxb9hb","notes":["The agent''s output is in /TOP/home/logs/2026-12-31/z5s1yjrxb9hb-agent-14.log"],"noteCauses":["agent-log"],"durationMs":1153}}', 1801318199780);
insert into local_records values ('night', 'pj25s5cchk84', '{"id":"pj25s5cchk84","at":"2026-12-31T14:09:52.985Z","project":"/TOP/repositories/night","root":"/TOP/repositories/night","source":"/TOP/repositories/night/tasks.md","tasks":[{"key":"f6Qoh8eWhbX1vCf0Xow3e7bEHZ9BupElXlCOlSDTc7M","title":"Add b","run":"ft14y0frqwvq","ending":{"outcome":"pass","reason":"every check passed","branch":"qgate/add-b","approval":null,"durationMs":1709}},{"key":"E-nNFD3zbyjyuzql19qqU_is8zxX3CbPY03Og5GvnaI","title":"Add c","run":"yft9tqnmwqgw","ending":{"outcome":"pass","reason":"every check passed","branch":"qgate/add-c","approval":null,"durationMs":1150}},{"key":"4JMAy8GA3QAcrwV6cBLeD_rR5zOjxxADsXImv7ua8jo","title":"Break it","run":"8ry1g3me930a","ending":{"outcome":"block","reason":"lint exited with code 1","approval":null,"durationMs":907}},{"key":"jOwaqFcqYCfNC8RCIJFLLGlCqGhvkF68h0LkhlJmwVE","title":"Skip a test","run":"714kb48yyb1j","ending":{"outcome":"approval","reason":"a check was weakened: The test \"a\" is now skipped, or expected to fail.","approval":"714kb48yyb1j","durationMs":1341}},{"key":"Sp6M85q7WfF5LNQzKh28iEkeu3CLg9b2GQ_2IWr-eYU","title":"Ask first","run":"z5s1yjrxb9hb","ending":{"outcome":"approval","reason":"The agent handed over to a person: which rate applies?","approval":"z5s1yjrxb9hb","durationMs":1153}}]}', 1801318199780);
insert into local_records values ('green-files', '/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night', '{"fingerprint":"58b6723e89ded1c789369209e3147bfbb0f37e9a","head":"58b6723e89ded1c789369209e3147bfbb0f37e9a","contents":[],"staged":[]}', 1799331001006);
insert into local_records values ('green', '/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night:test', '{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night\"},null,null,\"58b6723e89ded1c789369209e3147bfbb0f37e9a\"]","measurement":{"exitCode":0,"tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"passed"}]}}', 1799331001007);
insert into local_records values ('measured', '/TOP/repositories/night/.git::lint', '[{"key":"[{\"name\":\"lint\",\"cmd\":\"grep -q one a.txt && test -f installed && test -f data\",\"onFail\":\"rollback\",\"when\":[\"*.txt\"],\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night\"},null,null,\"c8e8daf4e5c424ce1e30ac4b22373e984cc59ddb\"]","envFiles":"","isClean":true,"past":{"exitCode":0,"tree":"c8e8daf4e5c424ce1e30ac4b22373e984cc59ddb"}}]', 1798812601110);
insert into local_records values ('measured', '/TOP/repositories/night/.git::test', '[{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night\"},null,null,\"c8e8daf4e5c424ce1e30ac4b22373e984cc59ddb\"]","envFiles":"","isClean":true,"past":{"exitCode":0,"tree":"c8e8daf4e5c424ce1e30ac4b22373e984cc59ddb","tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"passed"}]}},{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night\"},null,null,\"905aac256ea525aba03317d8974f5ca86e360403\"]","envFiles":"","isClean":true,"past":{"exitCode":0,"tree":"905aac256ea525aba03317d8974f5ca86e360403","tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"passed"}]}}]', 1798812601110);
insert into local_records values ('work', 'vsmygpm35wad', '{"changes":[{"root":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night","base":"905aac256ea525aba03317d8974f5ca86e360403","tree":"c8e8daf4e5c424ce1e30ac4b22373e984cc59ddb"}]}', 1799331001113);
insert into local_records values ('trusted-checker-files', '/TOP/repositories/handed-over/.git:', '{}', NULL);
insert into local_records values ('trusted-copy', '/TOP/repositories/handed-over/.git:', '"gates: { test: { cmd: sh suite.sh $QGATE_REPORT } }\n"', NULL);
insert into local_records values ('parsed-config', '/TOP/repositories/handed-over', '{"key":"[1798726137938.1199,[{\"path\":\"/TOP/repositories/handed-over/qgate.yaml\",\"text\":\"gates: { test: { cmd: sh suite.sh $QGATE_REPORT } }\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"test","cmd":"sh suite.sh $QGATE_REPORT","onFail":"rollback","cache":true,"hook":true}]}}', 1801318201507);
insert into local_records values ('firings', '/TOP/repositories/handed-over/.git:', '{"claude":"2026-12-31T14:10:01.653Z"}', NULL);
insert into local_records values ('running-hook', 'claude:handed-over/', '{"commandLine":"/QGATE hook claude","pid":26904,"untilMs":1798726791618}', 1798812601653);
insert into local_records values ('stop-claim', 'handed-over', '"83gptcn4vaeb"', 1798812601672);
insert into local_records values ('base-run', 'handed-over:/TOP/repositories/handed-over/.git::test', '{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/handed-over\"},null,null,\"2641550af3e36f727ebeef97fbb92942ed8e72f6\"]","run":{"exitCode":0,"tree":"2641550af3e36f727ebeef97fbb92942ed8e72f6","isMeasured":true,"tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"passed"}]}}', 1798812601896);
insert into local_records values ('measured', '/TOP/repositories/handed-over/.git::test', '[{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/handed-over\"},null,null,\"7da450b8ef92fc78eb76453cd721eafeb848a6a9\"]","envFiles":"","isClean":false,"past":{"exitCode":1,"tree":"7da450b8ef92fc78eb76453cd721eafeb848a6a9","tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"failed","message":"wrong","subfailures":[]}]}}]', 1798812601924);
insert into local_records values ('handed-over', '/TOP/repositories/handed-over/.git::test', '[{"id":"undefined\u0000The test \"divides\" fails in the gate \"test\".","root":"/TOP/repositories/handed-over","session":"handed-over","atMs":1798726202016}]', NULL);
insert into local_records values ('open-breaks', '/TOP/repositories/handed-over', '{"/TOP/repositories/handed-over/.git::test":{"root":"/TOP/repositories/handed-over","base":"2641550af3e36f727ebeef97fbb92942ed8e72f6","startedAtMs":1798726201533,"isEnvironmentChanged":false,"tests":["divides"],"left":[{"atMs":1798726201924,"failures":[{"id":"divides","name":"divides","status":"failed","message":"wrong","subfailures":[]}]}],"handedOver":{"atMs":1798726202046,"failures":[{"id":"divides","name":"divides","status":"failed","message":"wrong","subfailures":[]}],"root":"/TOP/repositories/handed-over"}}}', NULL);
insert into local_records values ('awaited-requests', 'handed-over', '["83gptcn4vaeb"]', 1801318202046);
insert into local_records values ('work', '83gptcn4vaeb', '{"turn":"68px73nz9m6y","prompt":"Thanks!","answer":"NEEDS A PERSON: the test expects 3, and the task asks for 4.","changes":[{"root":"/TOP/repositories/handed-over","base":"2641550af3e36f727ebeef97fbb92942ed8e72f6","tree":"7da450b8ef92fc78eb76453cd721eafeb848a6a9"}]}', 1801318202056);
insert into local_records values ('requests-in-tree', '/TOP/repositories/handed-over', '["83gptcn4vaeb"]', 1799331002065);
insert into local_records values ('turn', 'claude:handed-over', '{"start":{"/TOP/repositories/handed-over":"b155639141ba4e228aff7d2b5ac35adc65a70a34\u00001 .M N... 100644 100644 100644 0f08a5e91768de8e8e10831692ed7cc1a4143e28 0f08a5e91768de8e8e10831692ed7cc1a4143e28 results.xml\u0000results.xml\u000033188 KYVMA9aClChVVtDcFK3uvzXxWa1XNUiuasKnJ-k_vgg"},"isOpen":false,"mustCheck":false,"untested":[]}', 1799331002065);
insert into local_records values ('trusted-checker-files', '/TOP/repositories/broken/.git:', '{}', NULL);
insert into local_records values ('trusted-copy', '/TOP/repositories/broken/.git:', '"gates: { test: { cmd: sh suite.sh $QGATE_REPORT } }\n"', NULL);
insert into local_records values ('parsed-config', '/TOP/repositories/broken', '{"key":"[1798726137938.1199,[{\"path\":\"/TOP/repositories/broken/qgate.yaml\",\"text\":\"gates: { test: { cmd: sh suite.sh $QGATE_REPORT } }\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"test","cmd":"sh suite.sh $QGATE_REPORT","onFail":"rollback","cache":true,"hook":true}]}}', 1801318202507);
insert into local_records values ('base-run', 'broken:/TOP/repositories/broken/.git::test', '{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/broken\"},null,null,\"2641550af3e36f727ebeef97fbb92942ed8e72f6\"]","run":{"exitCode":0,"tree":"2641550af3e36f727ebeef97fbb92942ed8e72f6","isMeasured":true,"tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"passed"}]}}', 1798812602902);
insert into local_records values ('measured', '/TOP/repositories/broken/.git::test', '[{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/broken\"},null,null,\"7da450b8ef92fc78eb76453cd721eafeb848a6a9\"]","envFiles":"","isClean":false,"past":{"exitCode":1,"tree":"7da450b8ef92fc78eb76453cd721eafeb848a6a9","tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"failed","message":"wrong","subfailures":[]}]}}]', 1798812602936);
insert into local_records values ('open-breaks', '/TOP/repositories/broken', '{"/TOP/repositories/broken/.git::test":{"root":"/TOP/repositories/broken","base":"2641550af3e36f727ebeef97fbb92942ed8e72f6","startedAtMs":1798726202526,"isEnvironmentChanged":false,"tests":["divides"],"left":[{"atMs":1798726202937,"failures":[{"id":"divides","name":"divides","status":"failed","message":"wrong","subfailures":[]}]}]}}', NULL);
insert into local_records values ('work', '9gvhra0cjfw3', '{"turn":"1fgdytfhf3nh","prompt":"Thanks!","answer":"Done.","changes":[{"root":"/TOP/repositories/broken","base":"2641550af3e36f727ebeef97fbb92942ed8e72f6","tree":"7da450b8ef92fc78eb76453cd721eafeb848a6a9"}]}', 1801318202941);
insert into local_records values ('firings', '/TOP/repositories/broken/.git:', '{"claude":"2026-12-31T14:10:03.252Z"}', NULL);
insert into local_records values ('running-hook', 'claude:broken/', '{"commandLine":"/QGATE hook claude","pid":27041,"untilMs":1798726793199}', 1798812603253);
insert into local_records values ('stop-claim', 'broken', '"zv5qq2h8gdrq"', 1798812603293);
insert into local_records values ('work', 'zv5qq2h8gdrq', '{"turn":"1fgdytfhf3nh","prompt":"Thanks!","answer":"Done.","changes":[{"root":"/TOP/repositories/broken","base":"2641550af3e36f727ebeef97fbb92942ed8e72f6","tree":"7da450b8ef92fc78eb76453cd721eafeb848a6a9"}]}', 1801318203300);
insert into local_records values ('turn', 'claude:broken', '{"start":{"/TOP/repositories/broken":"38528883423aa74a0de9b28452433041dd3c24b0\u00001 .M N... 100644 100644 100644 0f08a5e91768de8e8e10831692ed7cc1a4143e28 0f08a5e91768de8e8e10831692ed7cc1a4143e28 results.xml\u0000results.xml\u000033188 KYVMA9aClChVVtDcFK3uvzXxWa1XNUiuasKnJ-k_vgg"},"isOpen":false,"mustCheck":false,"untested":[]}', 1799331003386);
insert into local_records values ('parsed-config', '/TOP/repositories/long-suite', '{"key":"[1798726137938.1199,[{\"path\":\"/TOP/repositories/long-suite/qgate.yaml\",\"text\":\"gates: { test: { cmd: sh suite.sh $QGATE_REPORT } }\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"test","cmd":"sh suite.sh $QGATE_REPORT","onFail":"rollback","cache":true,"hook":true}]}}', 1801318203677);
insert into local_records values ('baseline', '/TOP/repositories/long-suite/.git::test', '{"atMs":1798726203980,"past":{"exitCode":1,"tree":"5b2a9389cb7c90e252d4581f7b39fbf6d411d795","tests":{"packed":"7TrBsbJZ7w91YNgnyU7rOHYPj70Nbb9xcat-s7Gjilg"}}}', NULL);
insert into local_records values ('packed-list', '7TrBsbJZ7w91YNgnyU7rOHYPj70Nbb9xcat-s7Gjilg', '["i8cuAICqqqrq/3S3syeAiTCzMEucrgFx8Ez3TAiA3CAto+pQUPz/y8FirB3mtotP4TOEYYBhsWmWQYXydLl/vr4e98fjOm7n7fh9v67n43i7/Xe8P46X4/H+z/vjeR234+f9x/M4fPr5+nv/+3EdL8fX+/v35+O4HT+e13X/9vLx6d8/v35+O27H9fH5xeOHjz/P63h5ffv/9np8uV/PT/XBl/dNTYEiJWooU6GWVucVDwuriaw2shrJaiWrmax2shrKailrrLHGGmusscYaa6wxYMCAAQMGDBgwYMCIESNGjBgxYsSIERMmTJgwYcKECRMmbLDBBhtssMEGG2ywwYwZM2bMmDFjxowZCxYsWLBgwYIFCxZsscUWW2yxxRZbbLHF1TmVq3MrV+dYrs61XJ1zuTr3cnUO5upczNU5matzs28pdNl8iqFTDZ1y6NRDpyA6FdEpiS5NVEWRqypylUWuushVGLkqI1dp5KqNXMWRqzpylUde4R87cODAl0aqIslVJbnKJFed5CqUXJWSq1Ry1UquYslVLbnKJVe95CqYXBWTq2Ry1UyuoslVNbnKJlfd5CqcXJWTq3Ry1U6u4slVPbnKJ1f95CqgXBWUq4Ry1VCuIspVRbnKKFcd5SqkXJWUq5Ry1VKuYspVTbnKKVc95SqoXBWVq6Ry1VSuospVVbnKKldd5SqsXJWVq7Ry1Vau4spVXbnKK1d95SqwXBWWq8Ry1Viuueaaa6655pprrrnmmmuuueaaa6655pprrrnmmmuuueaaa6655pprrrnmmmuuueaaa6655pprrrnmmmuuueaaa6655pprrrnmmmuuueaaa6655pprrrnmmmuuueaaa6655pprrrnmmmuuueaaa6655pprrrnmmmuuueaaaw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgwIEDBw4cOHDgyJEjR44cOXLkyJEjR44cOXLkyJEjR44cOXLkyJEjR44cOXLkyJEjR44cOXLkyJEjR44cOXLkyJEjR44cOXLkyJEjR44cOXLkyJEjR44cOXLkyJEjR44cOXLkyJEjR44cOXLkyJEjR44cOXLkyJEjR06cOHHixIkTJ06cOHHixIkTJ06cOHHixIkTJ06cOHHixIkTJ06cOHHixIkTJ06cOHHixIkTJ06cOHHixIkTJ06cOHHixIkTJ06cOHHixIkTJ06cOHHixIkTJ06cOHHixIkTJ06cOHHixIkTJ06cOHHihhtuuOGGG2644YYbbrjhhhtuuOGGG2644YYbbrjhhhtuuOGGG2644YYbbrjhhhtuuOGGG2644YYbbrjhhhtuuOGGG2644YYbbrjhhhtuuOGGG2644YYbbrjhhhtuuOGGG2644YYbbrjhhhtuuOGGG2644YYbbrjhhhtuuOHMmTNnzpw5c+bMmTNnzpw5c+bMmTNnzpw5c+bMmTNnzpw5c+bMmTNnzpw5c+bMmTNnzpw5c+bMmTNnzpw5c+bMmTNnzpw5c+bMmTNnzpw5c+bMmTNnzpw5c+bMmTNnzpw5c+bMmTNnzpw5c+bMmTNnLly4cOHChQsXLly4cOHChQsXLly4cOHChQsXLly4cOHChQsXLly4cOHChQsXLly4cOHChQsXLly4cOHChQsXLly4cOHChQsXLly4cOHChQsXLly4cOHChQsXLly4cOHChQsXLly4cOHChQsXLly4cOGWW2655ZZbbrnllltuueWWW2655ZZbbrnllltuueWWW2655ZZbbrnllltuueWWW2655ZZbbrnllltuueWWW2655ZZbbrnllltuueWWW2655ZZbbrnllltuueWWW2655ZZbbrnllltuueWWW2655ZZbbrnllltuueWWW/6+m+N23o7f9+t6Po63twE=","ixiAW1siY2FzZS05OTkiLDAsInBhc3NlZCJdLFsiY2FzZS0xMDAwIiwwLCJwYXNzZWQiXV0D"]', NULL);
insert into local_records values ('measured', '/TOP/repositories/long-suite/.git::test', '[{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/long-suite\"},null,null,\"5b2a9389cb7c90e252d4581f7b39fbf6d411d795\"]","envFiles":"","isClean":false,"past":{"exitCode":1,"tree":"5b2a9389cb7c90e252d4581f7b39fbf6d411d795","tests":{"packed":"7TrBsbJZ7w91YNgnyU7rOHYPj70Nbb9xcat-s7Gjilg"}}}]', 1798812603992);
insert into local_records values ('trusted-checker-files', '/TOP/repositories/paused/.git:', '{}', NULL);
insert into local_records values ('trusted-copy', '/TOP/repositories/paused/.git:', '"gates: { lint: { cmd: grep -q one a.txt } }\n"', NULL);
insert into local_records values ('pause', '/TOP/repositories/paused', '1798812604253', 1801318204253);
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
