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
insert into green_results values ('/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night:lint', '[{"name":"lint","cmd":"grep -q one a.txt && test -f installed && test -f data","onFail":"rollback","when":["*.txt"],"cache":true,"hook":true,"timeout":1800000,"maxResumeAttempts":1,"cwd":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night"},null,null,"fbb83b5c5d16be0ef17319750a89b737ba5c7cb1"]', 1798724485377);
insert into green_results values ('/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night:test', '[{"name":"test","cmd":"sh suite.sh $QGATE_REPORT","onFail":"rollback","cache":true,"hook":true,"timeout":1800000,"maxResumeAttempts":1,"cwd":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night"},null,null,"fbb83b5c5d16be0ef17319750a89b737ba5c7cb1"]', 1798724485378);
CREATE TABLE local_records (
     kind text not null,
     key text not null,
     value text not null,
     expires_at_ms integer,
     primary key (kind, key)
   );
insert into local_records values ('parsed-config', '/TOP/repositories/night', '{"key":"[1798724332378.2114,[{\"path\":\"/TOP/repositories/night/qgate.yaml\",\"text\":\"gates:\\n  lint: { cmd: grep -q one a.txt && test -f installed && test -f data, when: [\\\"*.txt\\\"] }\\n  test: { cmd: sh suite.sh $QGATE_REPORT }\\nworkspace: { setup: touch installed, copy: [data], overlap: true }\\nreplay: true\\nnotify: sh notify.sh\\nhistory: { keepText: 7d, shareText: true }\\nreview:\\n  requireCritics: false\\n  checkers: [{ use: secrets }, { use: length, maxWords: 5 }, { use: pattern, mustNotMatch: guarantee }]\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"lint","cmd":"grep -q one a.txt && test -f installed && test -f data","onFail":"rollback","when":["*.txt"],"cache":true,"hook":true},{"name":"test","cmd":"sh suite.sh $QGATE_REPORT","onFail":"rollback","cache":true,"hook":true}],"replay":true,"workspace":{"setup":"touch installed","copy":["data"],"overlap":true},"notify":"sh notify.sh","review":{"checkers":[{"use":"secrets"},{"use":"length","maxWords":5},{"use":"pattern","mustNotMatch":"guarantee"}],"requireCritics":false},"history":{"keepText":604800000,"shareText":true}}}', 1801316474563);
insert into local_records values ('task-lists', '{TASK-LIST-DIGEST}', '"q8pr77ndaj4k"', 1801316474581);
insert into local_records values ('run-folders', 'xqp78h64e9en', '"/TOP/repositories/night"', 1814276475785);
insert into local_records values ('work', 'xqp78h64e9en', '{"prompt":"Add b","changes":[{"root":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night","base":"905aac256ea525aba03317d8974f5ca86e360403","tree":"c8e8daf4e5c424ce1e30ac4b22373e984cc59ddb"}]}', 1799329276742);
insert into local_records values ('tasks', 'q8pr77ndaj4k:f6Qoh8eWhbX1vCf0Xow3e7bEHZ9BupElXlCOlSDTc7M', '{"state":"ended","decision":{"id":"xqp78h64e9en","at":"2026-12-31T13:41:16.737Z","kind":"run","outcome":"pass","reason":"every check passed","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"xqp78h64e9en","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":31,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":55,"gate":true}],"issues":[],"project":"/TOP/repositories/night","task":"Add b","commit":"fbb83b5c5d16be0ef17319750a89b737ba5c7cb1","branch":"qgate/add-b","attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":2106}}', 1801316477099);
insert into local_records values ('run-folders', 'mnnqh4fqf3ja', '"/TOP/repositories/night"', 1814276477656);
insert into local_records values ('work', 'mnnqh4fqf3ja', '{"prompt":"Add c","changes":[{"root":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night","base":"905aac256ea525aba03317d8974f5ca86e360403","tree":"b10e73ce0090d07cf74f9ff9787490f96c70dd6c"}]}', 1799329278720);
insert into local_records values ('tasks', 'q8pr77ndaj4k:E-nNFD3zbyjyuzql19qqU_is8zxX3CbPY03Og5GvnaI', '{"state":"ended","decision":{"id":"mnnqh4fqf3ja","at":"2026-12-31T13:41:18.716Z","kind":"run","outcome":"pass","reason":"every check passed","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"mnnqh4fqf3ja","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":13,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":32,"gate":true}],"issues":[],"project":"/TOP/repositories/night","task":"Add c","commit":"7bd192118f5bc922cd8f920c2ccac7d215e9d0f2","branch":"qgate/add-c","attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":1617}}', 1801316478756);
insert into local_records values ('run-folders', 'n3me2ycem5tv', '"/TOP/repositories/night"', 1814276479335);
insert into local_records values ('base-run', 'n3me2ycem5tv:/TOP/repositories/night/.git::lint', '{"key":"[{\"name\":\"lint\",\"cmd\":\"grep -q one a.txt && test -f installed && test -f data\",\"onFail\":\"rollback\",\"when\":[\"*.txt\"],\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night\"},null,null,\"905aac256ea525aba03317d8974f5ca86e360403\"]","run":{"exitCode":0,"tree":"905aac256ea525aba03317d8974f5ca86e360403","isMeasured":true}}', 1798810879941);
insert into local_records values ('work', 'n3me2ycem5tv', '{"prompt":"Break it","changes":[{"root":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night","base":"905aac256ea525aba03317d8974f5ca86e360403","tree":"33a0d5bef1b3ab76510101338e72a1cab9057ec7"}]}', 1799329280334);
insert into local_records values ('tasks', 'q8pr77ndaj4k:4JMAy8GA3QAcrwV6cBLeD_rR5zOjxxADsXImv7ua8jo', '{"state":"ended","decision":{"id":"n3me2ycem5tv","at":"2026-12-31T13:41:20.320Z","kind":"run","outcome":"block","reason":"lint exited with code 1","blockedBy":"failure","enforced":true,"score":0,"class":null,"taskType":null,"phase":null,"session":"n3me2ycem5tv","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"fail","score":0,"reason":"exited with code 1","cached":false,"durationMs":28,"output":"","gate":true},{"name":"test","status":"skip","score":null,"reason":"was not run, as another gate is red","cached":false,"durationMs":0,"cause":"not-run"}],"issues":[],"project":"/TOP/repositories/night","task":"Break it","commit":null,"attempt":"n3me2ycem5tv","approval":null,"notes":[],"noteCauses":[],"durationMs":1564}}', 1801316480382);
insert into local_records values ('run-folders', 'qyn0qy3zhcs0', '"/TOP/repositories/night"', 1814276480756);
insert into local_records values ('work', 'qyn0qy3zhcs0', '{"prompt":"Skip a test","changes":[{"root":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night","base":"905aac256ea525aba03317d8974f5ca86e360403","tree":"fc0b84a2e3d91d982f8d043ad5bb17e81e8975c0"}]}', 1799329282144);
insert into local_records values ('tasks', 'q8pr77ndaj4k:jOwaqFcqYCfNC8RCIJFLLGlCqGhvkF68h0LkhlJmwVE', '{"state":"ended","decision":{"id":"qyn0qy3zhcs0","at":"2026-12-31T13:41:22.060Z","kind":"run","outcome":"approval","reason":"a check was weakened: The test \"a\" is now skipped, or expected to fail.","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"qyn0qy3zhcs0","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"skip","score":null,"reason":"was not needed, as no path under its `when` changed","cached":false,"durationMs":0,"cause":"not-needed","gate":true},{"name":"test","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":25,"gate":true}],"issues":[{"source":"integrity","severity":"major","rule":"skipped-test","file":"a.test.js","line":1,"message":"The test \"a\" is now skipped, or expected to fail."}],"project":"/TOP/repositories/night","task":"Skip a test","commit":null,"attempt":"qyn0qy3zhcs0","approval":"qyn0qy3zhcs0","notes":[],"noteCauses":[],"durationMs":1679}}', 1801316482206);
insert into local_records values ('repositories', '/TOP/repositories/night', '{"root":"/TOP/repositories/night"}', NULL);
insert into local_records values ('run-folders', 'sn75dz4qmr9p', '"/TOP/repositories/night"', 1814276482817);
insert into local_records values ('work', 'sn75dz4qmr9p', '{"prompt":"Ask first","answer":"NEEDS A PERSON: which rate applies?","changes":[{"root":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night","base":"905aac256ea525aba03317d8974f5ca86e360403","tree":"d5fbacaa6ef2a42e83f53e4c840be2a58d83fae5"}]}', 1799329283778);
insert into local_records values ('tasks', 'q8pr77ndaj4k:Sp6M85q7WfF5LNQzKh28iEkeu3CLg9b2GQ_2IWr-eYU', '{"state":"ended","decision":{"id":"sn75dz4qmr9p","at":"2026-12-31T13:41:23.744Z","kind":"run","outcome":"approval","reason":"The agent handed over to a person: which rate applies?","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"sn75dz4qmr9p","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":22,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":26,"gate":true}],"issues":[{"source":"agent","rule":"hand-over","severity":"major","message":"The agent handed over to a person: which rate applies?"}],"project":"/TOP/repositories/night","task":"Ask first","commit":null,"attempt":"sn75dz4qmr9p","approval":"sn75dz4qmr9p","notes":["The agent''s output is in /TOP/home/logs/2026-12-31/sn75dz4qmr9p-agent-14.log"],"noteCauses":["agent-log"],"durationMs":1538}}', 1801316483889);
insert into local_records values ('night', 'q8pr77ndaj4k', '{"id":"q8pr77ndaj4k","at":"2026-12-31T13:41:14.628Z","project":"/TOP/repositories/night","root":"/TOP/repositories/night","source":"/TOP/repositories/night/tasks.md","tasks":[{"key":"f6Qoh8eWhbX1vCf0Xow3e7bEHZ9BupElXlCOlSDTc7M","title":"Add b","run":"xqp78h64e9en","ending":{"outcome":"pass","reason":"every check passed","branch":"qgate/add-b","approval":null,"durationMs":2106}},{"key":"E-nNFD3zbyjyuzql19qqU_is8zxX3CbPY03Og5GvnaI","title":"Add c","run":"mnnqh4fqf3ja","ending":{"outcome":"pass","reason":"every check passed","branch":"qgate/add-c","approval":null,"durationMs":1617}},{"key":"4JMAy8GA3QAcrwV6cBLeD_rR5zOjxxADsXImv7ua8jo","title":"Break it","run":"n3me2ycem5tv","ending":{"outcome":"block","reason":"lint exited with code 1","approval":null,"durationMs":1564}},{"key":"jOwaqFcqYCfNC8RCIJFLLGlCqGhvkF68h0LkhlJmwVE","title":"Skip a test","run":"qyn0qy3zhcs0","ending":{"outcome":"approval","reason":"a check was weakened: The test \"a\" is now skipped, or expected to fail.","approval":"qyn0qy3zhcs0","durationMs":1679}},{"key":"Sp6M85q7WfF5LNQzKh28iEkeu3CLg9b2GQ_2IWr-eYU","title":"Ask first","run":"sn75dz4qmr9p","ending":{"outcome":"approval","reason":"The agent handed over to a person: which rate applies?","approval":"sn75dz4qmr9p","durationMs":1538}}]}', 1801316483890);
insert into local_records values ('green-files', '/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night', '{"fingerprint":"fbb83b5c5d16be0ef17319750a89b737ba5c7cb1","head":"fbb83b5c5d16be0ef17319750a89b737ba5c7cb1","contents":[],"staged":[]}', 1799329285377);
insert into local_records values ('green', '/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night:test', '{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night\"},null,null,\"fbb83b5c5d16be0ef17319750a89b737ba5c7cb1\"]","measurement":{"exitCode":0,"tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"passed"}]}}', 1799329285378);
insert into local_records values ('measured', '/TOP/repositories/night/.git::lint', '[{"key":"[{\"name\":\"lint\",\"cmd\":\"grep -q one a.txt && test -f installed && test -f data\",\"onFail\":\"rollback\",\"when\":[\"*.txt\"],\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night\"},null,null,\"c8e8daf4e5c424ce1e30ac4b22373e984cc59ddb\"]","envFiles":"","past":{"exitCode":0,"tree":"c8e8daf4e5c424ce1e30ac4b22373e984cc59ddb"}}]', 1798810885557);
insert into local_records values ('measured', '/TOP/repositories/night/.git::test', '[{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night\"},null,null,\"c8e8daf4e5c424ce1e30ac4b22373e984cc59ddb\"]","envFiles":"","past":{"exitCode":0,"tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"passed"}],"tree":"c8e8daf4e5c424ce1e30ac4b22373e984cc59ddb"}},{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night\"},null,null,\"905aac256ea525aba03317d8974f5ca86e360403\"]","envFiles":"","past":{"exitCode":0,"tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"passed"}],"tree":"905aac256ea525aba03317d8974f5ca86e360403"}}]', 1798810885558);
insert into local_records values ('work', 'jjc55ekhd9r6', '{"changes":[{"root":"/TOP/home/workspaces/night-{POOL-DIGEST}/1/tree/night","base":"905aac256ea525aba03317d8974f5ca86e360403","tree":"c8e8daf4e5c424ce1e30ac4b22373e984cc59ddb"}]}', 1799329285572);
insert into local_records values ('trusted-checker-files', '/TOP/repositories/handed-over/.git:', '{}', NULL);
insert into local_records values ('trusted-copy', '/TOP/repositories/handed-over/.git:', '"gates: { test: { cmd: sh suite.sh $QGATE_REPORT } }\n"', NULL);
insert into local_records values ('parsed-config', '/TOP/repositories/handed-over', '{"key":"[1798724332378.2114,[{\"path\":\"/TOP/repositories/handed-over/qgate.yaml\",\"text\":\"gates: { test: { cmd: sh suite.sh $QGATE_REPORT } }\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"test","cmd":"sh suite.sh $QGATE_REPORT","onFail":"rollback","cache":true,"hook":true}]}}', 1801316486257);
insert into local_records values ('firings', '/TOP/repositories/handed-over/.git:', '{"claude":"2026-12-31T13:41:26.463Z"}', NULL);
insert into local_records values ('running-hook', 'claude:handed-over/', '{"commandLine":"/QGATE hook claude","pid":23256,"untilMs":1798725076403}', 1798810886463);
insert into local_records values ('stop-claim', 'handed-over', '"m94t1q2hxack"', 1798810886511);
insert into local_records values ('base-run', 'handed-over:/TOP/repositories/handed-over/.git::test', '{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/handed-over\"},null,null,\"2641550af3e36f727ebeef97fbb92942ed8e72f6\"]","run":{"exitCode":0,"tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"passed"}],"tree":"2641550af3e36f727ebeef97fbb92942ed8e72f6","isMeasured":true}}', 1798810886893);
insert into local_records values ('measured', '/TOP/repositories/handed-over/.git::test', '[{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/handed-over\"},null,null,\"7da450b8ef92fc78eb76453cd721eafeb848a6a9\"]","envFiles":"","past":{"exitCode":1,"tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"failed","message":"wrong","subfailures":[]}],"tree":"7da450b8ef92fc78eb76453cd721eafeb848a6a9"}}]', 1798810886936);
insert into local_records values ('handed-over', '/TOP/repositories/handed-over/.git::test', '[{"id":"undefined\u0000The test \"divides\" fails in the gate \"test\".","root":"/TOP/repositories/handed-over","session":"handed-over","atMs":1798724487041}]', NULL);
insert into local_records values ('open-breaks', '/TOP/repositories/handed-over', '{"/TOP/repositories/handed-over/.git::test":{"root":"/TOP/repositories/handed-over","base":"2641550af3e36f727ebeef97fbb92942ed8e72f6","startedAtMs":1798724486278,"isEnvironmentChanged":false,"tests":["divides"],"left":[{"atMs":1798724486937,"failures":[{"id":"divides","name":"divides","status":"failed","message":"wrong","subfailures":[]}]}],"handedOver":{"atMs":1798724487062,"failures":[{"id":"divides","name":"divides","status":"failed","message":"wrong","subfailures":[]}],"root":"/TOP/repositories/handed-over"}}}', NULL);
insert into local_records values ('awaited-requests', 'handed-over', '["m94t1q2hxack"]', 1801316487063);
insert into local_records values ('work', 'm94t1q2hxack', '{"turn":"t29ysqf6p4ka","prompt":"Thanks!","answer":"NEEDS A PERSON: the test expects 3, and the task asks for 4.","changes":[{"root":"/TOP/repositories/handed-over","base":"2641550af3e36f727ebeef97fbb92942ed8e72f6","tree":"7da450b8ef92fc78eb76453cd721eafeb848a6a9"}]}', 1801316487065);
insert into local_records values ('requests-in-tree', '/TOP/repositories/handed-over', '["m94t1q2hxack"]', 1799329287076);
insert into local_records values ('turn', 'claude:handed-over', '{"start":{"/TOP/repositories/handed-over":"4f63a2f78a2bb331d63412051c89f0c02d56cfd8\u00001 .M N... 100644 100644 100644 0f08a5e91768de8e8e10831692ed7cc1a4143e28 0f08a5e91768de8e8e10831692ed7cc1a4143e28 results.xml\u0000results.xml\u000033188 KYVMA9aClChVVtDcFK3uvzXxWa1XNUiuasKnJ-k_vgg"},"isOpen":false,"mustCheck":false,"untested":[]}', 1799329287076);
insert into local_records values ('trusted-checker-files', '/TOP/repositories/broken/.git:', '{}', NULL);
insert into local_records values ('trusted-copy', '/TOP/repositories/broken/.git:', '"gates: { test: { cmd: sh suite.sh $QGATE_REPORT } }\n"', NULL);
insert into local_records values ('parsed-config', '/TOP/repositories/broken', '{"key":"[1798724332378.2114,[{\"path\":\"/TOP/repositories/broken/qgate.yaml\",\"text\":\"gates: { test: { cmd: sh suite.sh $QGATE_REPORT } }\\n\"}]]","config":{"mode":"enforce","parallel":false,"gates":[{"name":"test","cmd":"sh suite.sh $QGATE_REPORT","onFail":"rollback","cache":true,"hook":true}]}}', 1801316487748);
insert into local_records values ('base-run', 'broken:/TOP/repositories/broken/.git::test', '{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/broken\"},null,null,\"2641550af3e36f727ebeef97fbb92942ed8e72f6\"]","run":{"exitCode":0,"tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"passed"}],"tree":"2641550af3e36f727ebeef97fbb92942ed8e72f6","isMeasured":true}}', 1798810888399);
insert into local_records values ('measured', '/TOP/repositories/broken/.git::test', '[{"key":"[{\"name\":\"test\",\"cmd\":\"sh suite.sh $QGATE_REPORT\",\"onFail\":\"rollback\",\"cache\":true,\"hook\":true,\"timeout\":1800000,\"maxResumeAttempts\":1,\"cwd\":\"/TOP/repositories/broken\"},null,null,\"7da450b8ef92fc78eb76453cd721eafeb848a6a9\"]","envFiles":"","past":{"exitCode":1,"tests":[{"id":"adds","name":"adds","status":"passed"},{"id":"divides","name":"divides","status":"failed","message":"wrong","subfailures":[]}],"tree":"7da450b8ef92fc78eb76453cd721eafeb848a6a9"}}]', 1798810888446);
insert into local_records values ('open-breaks', '/TOP/repositories/broken', '{"/TOP/repositories/broken/.git::test":{"root":"/TOP/repositories/broken","base":"2641550af3e36f727ebeef97fbb92942ed8e72f6","startedAtMs":1798724487766,"isEnvironmentChanged":false,"tests":["divides"],"left":[{"atMs":1798724488446,"failures":[{"id":"divides","name":"divides","status":"failed","message":"wrong","subfailures":[]}]}]}}', NULL);
insert into local_records values ('work', 'j5xb0pas48nh', '{"turn":"67rnzsk0tc4h","prompt":"Thanks!","answer":"Done.","changes":[{"root":"/TOP/repositories/broken","base":"2641550af3e36f727ebeef97fbb92942ed8e72f6","tree":"7da450b8ef92fc78eb76453cd721eafeb848a6a9"}]}', 1801316488456);
insert into local_records values ('firings', '/TOP/repositories/broken/.git:', '{"claude":"2026-12-31T13:41:28.719Z"}', NULL);
insert into local_records values ('running-hook', 'claude:broken/', '{"commandLine":"/QGATE hook claude","pid":23545,"untilMs":1798725078651}', 1798810888724);
insert into local_records values ('stop-claim', 'broken', '"e2rz3bncz06w"', 1798810888772);
insert into local_records values ('work', 'e2rz3bncz06w', '{"turn":"67rnzsk0tc4h","prompt":"Thanks!","answer":"Done.","changes":[{"root":"/TOP/repositories/broken","base":"2641550af3e36f727ebeef97fbb92942ed8e72f6","tree":"7da450b8ef92fc78eb76453cd721eafeb848a6a9"}]}', 1801316488780);
insert into local_records values ('turn', 'claude:broken', '{"start":{"/TOP/repositories/broken":"87b0dcad16e2ca2cf80c561b854646196a5a82de\u00001 .M N... 100644 100644 100644 0f08a5e91768de8e8e10831692ed7cc1a4143e28 0f08a5e91768de8e8e10831692ed7cc1a4143e28 results.xml\u0000results.xml\u000033188 KYVMA9aClChVVtDcFK3uvzXxWa1XNUiuasKnJ-k_vgg"},"isOpen":false,"mustCheck":false,"untested":[]}', 1799329288906);
insert into local_records values ('trusted-checker-files', '/TOP/repositories/paused/.git:', '{}', NULL);
insert into local_records values ('trusted-copy', '/TOP/repositories/paused/.git:', '"gates: { lint: { cmd: grep -q one a.txt } }\n"', NULL);
insert into local_records values ('pause', '/TOP/repositories/paused', '1798810889546', 1801316489546);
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
