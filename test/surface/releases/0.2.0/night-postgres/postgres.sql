SELECT pg_catalog.set_config('search_path', '', false);
CREATE FUNCTION public.add_to_daily_totals() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ begin
     insert into daily_totals as total
       select at_ms / 86400000, coalesce(project, ''), mark ->> 0, mark ->> 1, count(*), sum((mark ->> 2)::float8)
       from added, jsonb_array_elements(tally::jsonb) as mark
       group by 1, 2, 3, 4 order by 1, 2, 3, 4
       on conflict (day, project, figure, name)
       do update set marks = total.marks + excluded.marks, amount = total.amount + excluded.amount;
     return null;
   end $$;


CREATE TABLE public.approvals (
    id text NOT NULL COLLATE pg_catalog."C",
    at_ms bigint NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    project text COLLATE pg_catalog."C",
    session text NOT NULL COLLATE pg_catalog."C",
    phase text,
    body text NOT NULL,
    work text NOT NULL
);


CREATE TABLE public.daily_totals (
    day integer NOT NULL,
    project text NOT NULL COLLATE pg_catalog."C",
    figure text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    marks bigint NOT NULL,
    amount double precision NOT NULL
);


CREATE TABLE public.decisions (
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    at_ms bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    project text COLLATE pg_catalog."C",
    session text NOT NULL COLLATE pg_catalog."C",
    outcome text NOT NULL COLLATE pg_catalog."C",
    standing text NOT NULL COLLATE pg_catalog."C",
    sent_back text COLLATE pg_catalog."C",
    critics text COLLATE pg_catalog."C",
    label text,
    tally text NOT NULL,
    body text NOT NULL
);


ALTER TABLE public.decisions ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.decisions_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE public.qgate_migrations (
    version integer NOT NULL
);


CREATE TABLE public.spending (
    id text NOT NULL COLLATE pg_catalog."C",
    at_ms bigint NOT NULL,
    session text NOT NULL COLLATE pg_catalog."C",
    usd double precision NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    busy_until_ms bigint NOT NULL,
    critique text
);


INSERT INTO public.approvals VALUES ('42mjaz7rc7st', 1798729291678, 'pending', '/TOP/repositories/night', '42mjaz7rc7st', NULL, '{"id":"42mjaz7rc7st","at":"2026-12-31T15:01:31.678Z","status":"pending","project":"/TOP/repositories/night","session":"42mjaz7rc7st","phase":null,"task":"Skip a test","reason":"a check was weakened: The test \"a\" is now skipped, or expected to fail.","issues":[{"source":"integrity","severity":"major","rule":"skipped-test","file":"a.test.js","line":1,"message":"The test \"a\" is now skipped, or expected to fail."}],"attempt":"42mjaz7rc7st","branch":"qgate/skip-a-test","isolated":true,"textKind":"diff","files":[{"path":"a.test.js","status":"modified","added":1,"removed":1,"patchLength":187}],"note":null,"decidedAt":null}', '"diff --git a/a.test.js b/a.test.js\nindex 48cdc8d..03c0ff4 100644\n--- a/a.test.js\n+++ b/a.test.js\n@@ -1,3 +1,3 @@\n-test(''a'', () => {\n+test.skip(''a'', () => {\n   expect(1 + 1).toBe(2);\n });\n"');
INSERT INTO public.approvals VALUES ('d0gpgt46q7ne', 1798729292077, 'pending', '/TOP/repositories/night', 'd0gpgt46q7ne', NULL, '{"id":"d0gpgt46q7ne","at":"2026-12-31T15:01:32.077Z","status":"pending","project":"/TOP/repositories/night","session":"d0gpgt46q7ne","phase":null,"task":"Ask first","reason":"The agent handed over to a person: which rate applies?","issues":[{"source":"agent","rule":"hand-over","severity":"major","message":"The agent handed over to a person: which rate applies?"}],"attempt":"d0gpgt46q7ne","branch":"qgate/ask-first","isolated":true,"textKind":"diff","files":[{"path":"question.txt","status":"added","added":1,"removed":0,"patchLength":137}],"note":null,"decidedAt":null}', '"diff --git a/question.txt b/question.txt\nnew file mode 100644\nindex 0000000..3e75765\n--- /dev/null\n+++ b/question.txt\n@@ -0,0 +1 @@\n+new\n"');
INSERT INTO public.approvals VALUES ('0yx0v6vr5yxr', 1798729293366, 'pending', '/TOP/repositories/handed-over', 'handed-over', NULL, '{"id":"0yx0v6vr5yxr","at":"2026-12-31T15:01:33.366Z","status":"pending","project":"/TOP/repositories/handed-over","session":"handed-over","phase":null,"task":null,"reason":"The agent handed over to a person: the test expects 3, and the task asks for 4.","issues":[{"source":"agent","rule":"hand-over","severity":"major","message":"The agent handed over to a person: the test expects 3, and the task asks for 4."},{"source":"gates","rule":"failing-test","severity":"major","message":"The test \"divides\" fails in the gate \"test\"."}],"attempt":null,"textKind":"diff","files":[{"path":"results.xml","status":"modified","added":1,"removed":1,"patchLength":301}],"note":null,"decidedAt":null}', '"diff --git a/results.xml b/results.xml\nindex 0f08a5e..07a76e1 100644\n--- a/results.xml\n+++ b/results.xml\n@@ -1 +1 @@\n-<testsuite><testcase name=\"adds\"/><testcase name=\"divides\"/></testsuite>\n+<testsuite><testcase name=\"adds\"/><testcase name=\"divides\"><failure message=\"wrong\"/></testcase></testsuite>\n"');


INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/night', 'block-score', '0-10', 1, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/night', 'enforced', 'block', 1, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/night', 'red-gate', 'lint', 1, 5);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/night', 'score', '0-59', 1, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/night', 'approval', '', 2, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/night', 'enforced', 'approval', 2, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/night', 'enforced', 'pass', 3, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/night', 'green-gate', 'lint', 4, 22);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/night', 'green-gate', 'test', 5, 36);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/night', 'score', '80-100', 5, 500);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/handed-over', 'approval', '', 1, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/handed-over', 'enforced', 'approval', 1, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/handed-over', 'red-gate', 'test', 1, 8);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/handed-over', 'score', '0-59', 1, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/broken', 'block-score', '0-10', 1, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/broken', 'enforced', 'block', 1, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/broken', 'enforced', 'released', 1, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/broken', 'red-gate', 'test', 2, 16);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/broken', 'score', '0-59', 2, 0);


INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (1, 'kgeefwcp02jh', 1798729290192, 'run', '/TOP/repositories/night', 'kgeefwcp02jh', 'pass', 'enforced', NULL, NULL, NULL, '[["enforced","pass",0],["score","80-100",100],["green-gate","lint",6],["green-gate","test",7]]', '{"id":"kgeefwcp02jh","at":"2026-12-31T15:01:30.192Z","kind":"run","outcome":"pass","reason":"every check passed","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"kgeefwcp02jh","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":6,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":7,"gate":true}],"issues":[],"project":"/TOP/repositories/night","task":"Add b","commit":"3b2274c34ee6a9ce3cfd0410817b3afa9b1bc784","branch":"qgate/add-b","attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":671,"texts":{"prompt":"Add b"}}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (2, '3ekpa730vfq3', 1798729290747, 'run', '/TOP/repositories/night', '3ekpa730vfq3', 'pass', 'enforced', NULL, NULL, NULL, '[["enforced","pass",0],["score","80-100",100],["green-gate","lint",4],["green-gate","test",7]]', '{"id":"3ekpa730vfq3","at":"2026-12-31T15:01:30.747Z","kind":"run","outcome":"pass","reason":"every check passed","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"3ekpa730vfq3","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":4,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":7,"gate":true}],"issues":[],"project":"/TOP/repositories/night","task":"Add c","commit":"76eb2c3d2f411d8c3fb4dbe3b759e24901931d4d","branch":"qgate/add-c","attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":446,"texts":{"prompt":"Add c"}}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (3, '42bp26x7x8cf', 1798729291145, 'run', '/TOP/repositories/night', '42bp26x7x8cf', 'block', 'enforced', NULL, NULL, NULL, '[["enforced","block",0],["score","0-59",0],["block-score","0-10",0],["red-gate","lint",5]]', '{"id":"42bp26x7x8cf","at":"2026-12-31T15:01:31.145Z","kind":"run","outcome":"block","reason":"lint exited with code 1","blockedBy":"failure","enforced":true,"score":0,"class":null,"taskType":null,"phase":null,"session":"42bp26x7x8cf","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"fail","score":0,"reason":"exited with code 1","cached":false,"durationMs":5,"output":"","gate":true},{"name":"test","status":"skip","score":null,"reason":"was not run, as another gate is red","cached":false,"durationMs":0,"cause":"not-run"}],"issues":[],"project":"/TOP/repositories/night","task":"Break it","commit":null,"attempt":"42bp26x7x8cf","approval":null,"notes":[],"noteCauses":[],"durationMs":383,"texts":{"prompt":"Break it"}}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (4, '42mjaz7rc7st', 1798729291678, 'run', '/TOP/repositories/night', '42mjaz7rc7st', 'approval', 'enforced', NULL, NULL, NULL, '[["enforced","approval",0],["score","80-100",100],["approval","",0],["green-gate","test",7]]', '{"id":"42mjaz7rc7st","at":"2026-12-31T15:01:31.678Z","kind":"run","outcome":"approval","reason":"a check was weakened: The test \"a\" is now skipped, or expected to fail.","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"42mjaz7rc7st","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"skip","score":null,"reason":"was not needed, as no path under its `when` changed","cached":false,"durationMs":0,"cause":"not-needed","gate":true},{"name":"test","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":7,"gate":true}],"issues":[{"source":"integrity","severity":"major","rule":"skipped-test","file":"a.test.js","line":1,"message":"The test \"a\" is now skipped, or expected to fail."}],"project":"/TOP/repositories/night","task":"Skip a test","commit":null,"attempt":"42mjaz7rc7st","approval":"42mjaz7rc7st","notes":[],"noteCauses":[],"durationMs":518,"texts":{"prompt":"Skip a test"}}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (5, 'd0gpgt46q7ne', 1798729292077, 'run', '/TOP/repositories/night', 'd0gpgt46q7ne', 'approval', 'enforced', NULL, NULL, NULL, '[["enforced","approval",0],["score","80-100",100],["approval","",0],["green-gate","lint",5],["green-gate","test",7]]', '{"id":"d0gpgt46q7ne","at":"2026-12-31T15:01:32.077Z","kind":"run","outcome":"approval","reason":"The agent handed over to a person: which rate applies?","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"d0gpgt46q7ne","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":5,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":7,"gate":true}],"issues":[{"source":"agent","rule":"hand-over","severity":"major","message":"The agent handed over to a person: which rate applies?"}],"project":"/TOP/repositories/night","task":"Ask first","commit":null,"attempt":"d0gpgt46q7ne","approval":"d0gpgt46q7ne","notes":["The agent''s output is in /TOP/home/logs/2026-12-31/d0gpgt46q7ne-agent-14.log"],"noteCauses":["agent-log"],"durationMs":364,"texts":{"prompt":"Ask first","answer":"NEEDS A PERSON: which rate applies?"}}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (6, '3mzq7qqktynd', 1798729292745, 'run', '/TOP/repositories/night', 'kgeefwcp02jh', 'pass', 'enforced', NULL, NULL, NULL, '[["enforced","pass",0],["score","80-100",100],["green-gate","lint",7],["green-gate","test",8]]', '{"id":"3mzq7qqktynd","at":"2026-12-31T15:01:32.745Z","kind":"run","outcome":"pass","reason":"every check passed","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"kgeefwcp02jh","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":7,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":8,"gate":true}],"issues":[],"project":"/TOP/repositories/night","task":"Merge qgate/add-b into main","commit":"3b2274c34ee6a9ce3cfd0410817b3afa9b1bc784","branch":"main","attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":488}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (7, '0yx0v6vr5yxr', 1798729293366, 'hook', '/TOP/repositories/handed-over', 'handed-over', 'approval', 'enforced', NULL, NULL, NULL, '[["enforced","approval",0],["score","0-59",0],["approval","",0],["red-gate","test",8]]', '{"id":"0yx0v6vr5yxr","at":"2026-12-31T15:01:33.366Z","kind":"hook","outcome":"approval","reason":"The agent handed over to a person: the test expects 3, and the task asks for 4.","enforced":true,"score":0,"class":null,"taskType":null,"phase":null,"session":"handed-over","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"test","status":"fail","score":0,"reason":"has 1 failing test","cached":false,"durationMs":8,"output":"divides: wrong","log":"/TOP/home/logs/2026-12-31/0yx0v6vr5yxr-test-1.log","gate":true}],"issues":[{"source":"agent","rule":"hand-over","severity":"major","message":"The agent handed over to a person: the test expects 3, and the task asks for 4."},{"source":"gates","rule":"failing-test","severity":"major","message":"The test \"divides\" fails in the gate \"test\"."}],"project":"/TOP/repositories/handed-over","task":null,"commit":null,"attempt":null,"approval":"0yx0v6vr5yxr","notes":[],"noteCauses":[],"durationMs":250}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (8, '3htmpw4cqwvg', 1798729294005, 'hook', '/TOP/repositories/broken', 'broken', 'block', 'enforced', 'broken', NULL, NULL, '[["enforced","block",0],["score","0-59",0],["block-score","0-10",0],["red-gate","test",8]]', '{"id":"3htmpw4cqwvg","at":"2026-12-31T15:01:34.005Z","kind":"hook","outcome":"block","reason":"test has 1 failing test","blockedBy":"failure","enforced":true,"score":0,"class":null,"taskType":null,"phase":null,"session":"broken","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"test","status":"fail","score":0,"reason":"has 1 failing test","cached":false,"durationMs":8,"output":"divides: wrong","log":"/TOP/home/logs/2026-12-31/3htmpw4cqwvg-test-1.log","gate":true}],"issues":[],"project":"/TOP/repositories/broken","task":null,"commit":null,"attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":213}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (9, 'spfcm2eczdqq', 1798729294177, 'hook', '/TOP/repositories/broken', 'broken', 'released', 'enforced', NULL, NULL, NULL, '[["enforced","released",0],["score","0-59",0],["red-gate","test",8]]', '{"id":"spfcm2eczdqq","at":"2026-12-31T15:01:34.177Z","kind":"hook","outcome":"released","reason":"released, as the agent stopped without a further edit: test has 1 failing test","blockedBy":"failure","enforced":true,"score":0,"class":null,"taskType":null,"phase":null,"session":"broken","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"test","status":"fail","score":0,"reason":"has 1 failing test","cached":false,"durationMs":8,"output":"divides: wrong","log":"/TOP/home/logs/2026-12-31/3htmpw4cqwvg-test-1.log","gate":true}],"issues":[],"project":"/TOP/repositories/broken","task":null,"commit":null,"attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":27}');


INSERT INTO public.qgate_migrations VALUES (1);


SELECT pg_catalog.setval('public.decisions_seq_seq', 9, true);


ALTER TABLE ONLY public.approvals
    ADD CONSTRAINT approvals_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.daily_totals
    ADD CONSTRAINT daily_totals_pkey PRIMARY KEY (day, project, figure, name);


ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT decisions_id_key UNIQUE (id);


ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT decisions_pkey PRIMARY KEY (seq);


ALTER TABLE ONLY public.qgate_migrations
    ADD CONSTRAINT qgate_migrations_pkey PRIMARY KEY (version);


ALTER TABLE ONLY public.spending
    ADD CONSTRAINT spending_pkey PRIMARY KEY (id);


CREATE INDEX approvals_by_session ON public.approvals USING btree (session);


CREATE INDEX approvals_by_status ON public.approvals USING btree (status, at_ms);


CREATE INDEX decisions_by_outcome ON public.decisions USING btree (outcome, kind, at_ms, seq);


CREATE INDEX decisions_by_project ON public.decisions USING btree (project, at_ms, seq);


CREATE INDEX decisions_by_project_outcome ON public.decisions USING btree (project, outcome, kind, at_ms, seq);


CREATE INDEX decisions_by_session ON public.decisions USING btree (session, at_ms, seq, standing, outcome);


CREATE INDEX decisions_by_time ON public.decisions USING btree (at_ms, seq);


CREATE INDEX decisions_sent_back ON public.decisions USING btree (at_ms, project, sent_back, seq) WHERE (sent_back IS NOT NULL);


CREATE INDEX decisions_with_critics ON public.decisions USING btree (at_ms, project, session, critics) WHERE (critics IS NOT NULL);


CREATE INDEX decisions_with_label ON public.decisions USING btree (at_ms) WHERE (label IS NOT NULL);


CREATE INDEX spending_by_key ON public.spending USING btree (key);


CREATE INDEX spending_by_session ON public.spending USING btree (session);


CREATE INDEX spending_by_time ON public.spending USING btree (at_ms);


CREATE INDEX spending_with_critique ON public.spending USING btree (at_ms) WHERE (critique IS NOT NULL);


CREATE TRIGGER add_to_daily_totals AFTER INSERT ON public.decisions REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION public.add_to_daily_totals();


