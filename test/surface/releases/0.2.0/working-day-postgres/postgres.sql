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


INSERT INTO public.approvals VALUES ('xcvty6egqe8e', 1798729281390, 'pending', '/TOP/repositories/day', 'xcvty6egqe8e', NULL, '{"id":"xcvty6egqe8e","at":"2026-12-31T15:01:21.390Z","status":"pending","project":"/TOP/repositories/day","session":"xcvty6egqe8e","phase":null,"task":"Skip a test","reason":"a check was weakened: The test \"a\" is now skipped, or expected to fail.","issues":[{"source":"integrity","severity":"major","rule":"skipped-test","file":"a.test.js","line":1,"message":"The test \"a\" is now skipped, or expected to fail."}],"attempt":"xcvty6egqe8e","branch":"main","textKind":"diff","files":[{"path":"a.test.js","status":"modified","added":1,"removed":1,"patchLength":187}],"note":null,"decidedAt":null}', '"diff --git a/a.test.js b/a.test.js\nindex 48cdc8d..03c0ff4 100644\n--- a/a.test.js\n+++ b/a.test.js\n@@ -1,3 +1,3 @@\n-test(''a'', () => {\n+test.skip(''a'', () => {\n   expect(1 + 1).toBe(2);\n });\n"');
INSERT INTO public.approvals VALUES ('dj09qp3nc3tm', 1798729281814, 'pending', '/TOP/repositories/day', 'chat', 'phase_1_arch', '{"id":"dj09qp3nc3tm","at":"2026-12-31T15:01:21.814Z","status":"pending","project":"/TOP/repositories/day","session":"chat","phase":"phase_1_arch","task":null,"reason":"issues were found in phase_1_arch","issues":[{"source":"heuristics","rule":"broken-fence","severity":"major","message":"A code block is never closed.","fix":"Finish the block and close its fence."}],"attempt":null,"textKind":"answer","note":null,"decidedAt":null}', '"Put a cache in front of the database, and expire each entry after a minute.\n\n```js\nconst cache = new Map();\n"');


INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'block-score', '31-50', 1, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'block-score', '0-10', 1, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'enforced', 'block', 2, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'red-gate', 'lint', 2, 10);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'score', '0-59', 2, 50);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'approval', '', 1, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'green-gate', 'lint', 4, 20);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'green-gate', 'slow', 2, 8);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'green-gate', 'test', 7, 52);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'enforced', 'pass', 6, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'score', '80-100', 7, 700);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'approval', 'phase_1_arch', 1, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'class', 'SIMPLE', 1, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'enforced', 'approval', 2, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'score', '60-79', 1, 75);


INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (1, 'q6dkan9d92ym', 1798729277962, 'check', '/TOP/repositories/day', 'q6dkan9d92ym', 'pass', 'enforced', NULL, NULL, NULL, '[["enforced","pass",0],["score","80-100",100],["green-gate","test",7]]', '{"id":"q6dkan9d92ym","at":"2026-12-31T15:01:17.962Z","kind":"check","outcome":"pass","reason":"every check passed","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"q6dkan9d92ym","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":true,"durationMs":0,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed, with 1 known failure excused","cached":false,"durationMs":7,"excused":1,"excusedTests":["divides"],"gate":true},{"name":"slow","status":"pass","score":1,"reason":"passed","cached":true,"durationMs":0,"gate":true}],"issues":[],"project":"/TOP/repositories/day","task":null,"commit":null,"attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":70}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (2, '5zcf46vra1qd', 1798729278198, 'check', '/TOP/repositories/day', '5zcf46vra1qd', 'pass', 'enforced', NULL, NULL, NULL, '[["enforced","pass",0],["score","80-100",100],["green-gate","test",9]]', '{"id":"5zcf46vra1qd","at":"2026-12-31T15:01:18.198Z","kind":"check","outcome":"pass","reason":"every check passed","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"5zcf46vra1qd","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":true,"durationMs":0,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed, with 1 known failure excused","cached":false,"durationMs":9,"excused":1,"excusedTests":["divides"],"gate":true},{"name":"slow","status":"pass","score":1,"reason":"passed","cached":true,"durationMs":0,"gate":true}],"issues":[],"project":"/TOP/repositories/day","task":null,"commit":null,"attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":85}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (3, '5c7s1g0dgxca', 1798729278527, 'hook', '/TOP/repositories/day', 'day', 'pass', 'enforced', NULL, NULL, NULL, '[["enforced","pass",0],["score","80-100",100],["green-gate","lint",5],["green-gate","test",7]]', '{"id":"5c7s1g0dgxca","at":"2026-12-31T15:01:18.527Z","kind":"hook","outcome":"pass","reason":"every check passed, apart from slow, which did not run","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"day","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":5,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed, with 1 known failure excused","cached":false,"durationMs":7,"excused":1,"excusedTests":["divides"],"gate":true},{"name":"slow","status":"skip","score":null,"reason":"was not run (hook: false)","cached":false,"durationMs":0,"cause":"not-run"}],"issues":[],"project":"/TOP/repositories/day","task":null,"commit":null,"attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":137}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (4, 'hfpe6mtt34ge', 1798729278872, 'hook', '/TOP/repositories/day', 'day', 'block', 'enforced', 'day', NULL, NULL, '[["enforced","block",0],["score","0-59",50],["block-score","31-50",0],["red-gate","lint",5],["green-gate","test",7]]', '{"id":"hfpe6mtt34ge","at":"2026-12-31T15:01:18.872Z","kind":"hook","outcome":"block","reason":"lint exited with code 1","blockedBy":"failure","enforced":true,"score":50,"class":null,"taskType":null,"phase":null,"session":"day","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"fail","score":0,"reason":"exited with code 1","cached":false,"durationMs":5,"output":"","gate":true},{"name":"test","status":"pass","score":1,"reason":"passed, with 1 known failure excused","cached":false,"durationMs":7,"excused":1,"excusedTests":["divides"],"gate":true},{"name":"slow","status":"skip","score":null,"reason":"was not run (hook: false)","cached":false,"durationMs":0,"cause":"not-run"}],"issues":[],"project":"/TOP/repositories/day","task":null,"commit":null,"attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":140}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (5, 'hc4v2y76rkqx', 1798729279126, 'hook', '/TOP/repositories/day', 'day', 'pass', 'enforced', NULL, NULL, NULL, '[["enforced","pass",0],["score","80-100",100],["green-gate","lint",5],["green-gate","test",7]]', '{"id":"hc4v2y76rkqx","at":"2026-12-31T15:01:19.126Z","kind":"hook","outcome":"pass","reason":"every check passed, apart from slow, which did not run","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"day","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":5,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed, with 1 known failure excused","cached":false,"durationMs":7,"excused":1,"excusedTests":["divides"],"gate":true},{"name":"slow","status":"skip","score":null,"reason":"was not run (hook: false)","cached":false,"durationMs":0,"cause":"not-run"}],"issues":[],"project":"/TOP/repositories/day","task":null,"commit":null,"attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":128}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (6, 'tb0t3m9hv6qk', 1798729279772, 'run', '/TOP/repositories/day', 'tb0t3m9hv6qk', 'pass', 'enforced', NULL, NULL, NULL, '[["enforced","pass",0],["score","80-100",100],["green-gate","lint",5],["green-gate","test",7],["green-gate","slow",4]]', '{"id":"tb0t3m9hv6qk","at":"2026-12-31T15:01:19.772Z","kind":"run","outcome":"pass","reason":"every check passed","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"tb0t3m9hv6qk","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":5,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed, with 1 known failure excused","cached":false,"durationMs":7,"excused":1,"excusedTests":["divides"],"gate":true},{"name":"slow","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":4,"gate":true}],"issues":[],"project":"/TOP/repositories/day","task":"Add a line","commit":"510ec39346ebf63de5de74c438fb2ba9cb6b98b2","branch":"main","attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":475}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (7, 'g90jhbq0hqtd', 1798729280286, 'run', '/TOP/repositories/day', 'g90jhbq0hqtd', 'block', 'enforced', NULL, NULL, NULL, '[["enforced","block",0],["score","0-59",0],["block-score","0-10",0],["red-gate","lint",5]]', '{"id":"g90jhbq0hqtd","at":"2026-12-31T15:01:20.286Z","kind":"run","outcome":"block","reason":"lint exited with code 1","blockedBy":"failure","enforced":true,"score":0,"class":null,"taskType":null,"phase":null,"session":"g90jhbq0hqtd","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"fail","score":0,"reason":"exited with code 1","cached":false,"durationMs":5,"output":"","gate":true},{"name":"test","status":"skip","score":null,"reason":"was not run, as another gate is red","cached":false,"durationMs":0,"cause":"not-run"},{"name":"slow","status":"skip","score":null,"reason":"was not run, as another gate is red","cached":false,"durationMs":0,"cause":"not-run"}],"issues":[],"project":"/TOP/repositories/day","task":"Break it","commit":null,"attempt":"g90jhbq0hqtd","approval":null,"notes":[],"noteCauses":[],"durationMs":378}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (8, 'xcvty6egqe8e', 1798729281390, 'run', '/TOP/repositories/day', 'xcvty6egqe8e', 'approval', 'enforced', NULL, NULL, NULL, '[["enforced","approval",0],["score","80-100",100],["approval","",0],["green-gate","lint",5],["green-gate","test",8],["green-gate","slow",4]]', '{"id":"xcvty6egqe8e","at":"2026-12-31T15:01:21.390Z","kind":"run","outcome":"approval","reason":"a check was weakened: The test \"a\" is now skipped, or expected to fail.","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"xcvty6egqe8e","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":5,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed, with 1 known failure excused","cached":false,"durationMs":8,"excused":1,"excusedTests":["divides"],"gate":true},{"name":"slow","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":4,"gate":true}],"issues":[{"source":"integrity","severity":"major","rule":"skipped-test","file":"a.test.js","line":1,"message":"The test \"a\" is now skipped, or expected to fail."}],"project":"/TOP/repositories/day","task":"Skip a test","commit":null,"attempt":"xcvty6egqe8e","approval":"xcvty6egqe8e","notes":[],"noteCauses":[],"durationMs":961}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (9, 'eff7kc50shn6', 1798729281603, 'score', '/TOP/repositories/day', 'eff7kc50shn6', 'pass', 'enforced', NULL, NULL, NULL, '[["enforced","pass",0],["score","80-100",100]]', '{"id":"eff7kc50shn6","at":"2026-12-31T15:01:21.603Z","kind":"score","outcome":"pass","reason":"every check passed","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"eff7kc50shn6","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"threshold-confidence","status":"pass","score":1,"reason":"confidence is 0.9; at least 0.8 is needed","cached":false,"durationMs":0}],"issues":[],"project":"/TOP/repositories/day","task":"stdin","commit":null,"attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":1}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (10, 'dj09qp3nc3tm', 1798729281814, 'review', '/TOP/repositories/day', 'chat', 'approval', 'enforced', NULL, NULL, NULL, '[["enforced","approval",0],["class","SIMPLE",0],["score","60-79",75],["approval","phase_1_arch",0]]', '{"id":"dj09qp3nc3tm","at":"2026-12-31T15:01:21.814Z","kind":"review","outcome":"approval","reason":"issues were found in phase_1_arch","enforced":true,"score":75,"class":"SIMPLE","taskType":"ARCH_DESIGN","phase":"phase_1_arch","session":"chat","reviewer":"heuristics","degraded":null,"cost":null,"checks":[{"name":"empty","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"looping","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"cut-off","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"broken-json","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"repetitive","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"unfinished","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"broken-fence","status":"fail","score":0.75,"reason":"A code block is never closed.","cached":false,"durationMs":0},{"name":"broken-json-block","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"placeholder","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"refusal","status":"pass","score":1,"reason":"","cached":false,"durationMs":0}],"issues":[{"source":"heuristics","rule":"broken-fence","severity":"major","message":"A code block is never closed.","fix":"Finish the block and close its fence."}],"project":"/TOP/repositories/day","task":null,"commit":null,"attempt":null,"approval":"dj09qp3nc3tm","notes":[],"noteCauses":[],"durationMs":69}');


INSERT INTO public.qgate_migrations VALUES (1);


SELECT pg_catalog.setval('public.decisions_seq_seq', 10, true);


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


