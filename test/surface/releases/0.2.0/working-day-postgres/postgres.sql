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


INSERT INTO public.approvals VALUES ('ppx3txqj950s', 1798726181283, 'pending', '/TOP/repositories/day', 'ppx3txqj950s', NULL, '{"id":"ppx3txqj950s","at":"2026-12-31T14:09:41.283Z","status":"pending","project":"/TOP/repositories/day","session":"ppx3txqj950s","phase":null,"task":"Skip a test","reason":"a check was weakened: The test \"a\" is now skipped, or expected to fail.","issues":[{"source":"integrity","severity":"major","rule":"skipped-test","file":"a.test.js","line":1,"message":"The test \"a\" is now skipped, or expected to fail."}],"attempt":"ppx3txqj950s","branch":"main","textKind":"diff","files":[{"path":"a.test.js","status":"modified","added":1,"removed":1,"patchLength":187}],"note":null,"decidedAt":null}', '"diff --git a/a.test.js b/a.test.js\nindex 48cdc8d..03c0ff4 100644\n--- a/a.test.js\n+++ b/a.test.js\n@@ -1,3 +1,3 @@\n-test(''a'', () => {\n+test.skip(''a'', () => {\n   expect(1 + 1).toBe(2);\n });\n"');
INSERT INTO public.approvals VALUES ('c45cfb8vav7v', 1798726182151, 'pending', '/TOP/repositories/day', 'chat', 'phase_1_arch', '{"id":"c45cfb8vav7v","at":"2026-12-31T14:09:42.151Z","status":"pending","project":"/TOP/repositories/day","session":"chat","phase":"phase_1_arch","task":null,"reason":"issues were found in phase_1_arch","issues":[{"source":"heuristics","rule":"broken-fence","severity":"major","message":"A code block is never closed.","fix":"Finish the block and close its fence."}],"attempt":null,"textKind":"answer","note":null,"decidedAt":null}', '"Put a cache in front of the database, and expire each entry after a minute.\n\n```js\nconst cache = new Map();\n"');


INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'block-score', '31-50', 1, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'block-score', '0-10', 1, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'enforced', 'block', 2, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'red-gate', 'lint', 2, 19);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'score', '0-59', 2, 50);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'approval', '', 1, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'green-gate', 'lint', 4, 54);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'green-gate', 'slow', 2, 30);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'green-gate', 'test', 7, 162);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'enforced', 'pass', 6, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'score', '80-100', 7, 700);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'approval', 'phase_1_arch', 1, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'class', 'SIMPLE', 1, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'enforced', 'approval', 2, 0);
INSERT INTO public.daily_totals VALUES (20818, '/TOP/repositories/day', 'score', '60-79', 1, 75);


INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (1, 'f4287c5nw9zv', 1798726173848, 'check', '/TOP/repositories/day', 'f4287c5nw9zv', 'pass', 'enforced', NULL, NULL, NULL, '[["enforced","pass",0],["score","80-100",100],["green-gate","test",11]]', '{"id":"f4287c5nw9zv","at":"2026-12-31T14:09:33.848Z","kind":"check","outcome":"pass","reason":"every check passed","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"f4287c5nw9zv","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":true,"durationMs":0,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed, with 1 known failure excused","cached":false,"durationMs":11,"excused":1,"excusedTests":["divides"],"gate":true},{"name":"slow","status":"pass","score":1,"reason":"passed","cached":true,"durationMs":0,"gate":true}],"issues":[],"project":"/TOP/repositories/day","task":null,"commit":null,"attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":159}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (2, '0x5mapbah42z', 1798726174332, 'check', '/TOP/repositories/day', '0x5mapbah42z', 'pass', 'enforced', NULL, NULL, NULL, '[["enforced","pass",0],["score","80-100",100],["green-gate","test",37]]', '{"id":"0x5mapbah42z","at":"2026-12-31T14:09:34.332Z","kind":"check","outcome":"pass","reason":"every check passed","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"0x5mapbah42z","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":true,"durationMs":0,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed, with 1 known failure excused","cached":false,"durationMs":37,"excused":1,"excusedTests":["divides"],"gate":true},{"name":"slow","status":"pass","score":1,"reason":"passed","cached":true,"durationMs":0,"gate":true}],"issues":[],"project":"/TOP/repositories/day","task":null,"commit":null,"attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":165}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (3, '9yhdz8vhcwj6', 1798726175006, 'hook', '/TOP/repositories/day', 'day', 'pass', 'enforced', NULL, NULL, NULL, '[["enforced","pass",0],["score","80-100",100],["green-gate","lint",14],["green-gate","test",21]]', '{"id":"9yhdz8vhcwj6","at":"2026-12-31T14:09:35.006Z","kind":"hook","outcome":"pass","reason":"every check passed, apart from slow, which did not run","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"day","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":14,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed, with 1 known failure excused","cached":false,"durationMs":21,"excused":1,"excusedTests":["divides"],"gate":true},{"name":"slow","status":"skip","score":null,"reason":"was not run (hook: false)","cached":false,"durationMs":0,"cause":"not-run"}],"issues":[],"project":"/TOP/repositories/day","task":null,"commit":null,"attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":347}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (4, 'b79xxj6kvy5p', 1798726175622, 'hook', '/TOP/repositories/day', 'day', 'block', 'enforced', 'day', NULL, NULL, '[["enforced","block",0],["score","0-59",50],["block-score","31-50",0],["red-gate","lint",10],["green-gate","test",24]]', '{"id":"b79xxj6kvy5p","at":"2026-12-31T14:09:35.622Z","kind":"hook","outcome":"block","reason":"lint exited with code 1","blockedBy":"failure","enforced":true,"score":50,"class":null,"taskType":null,"phase":null,"session":"day","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"fail","score":0,"reason":"exited with code 1","cached":false,"durationMs":10,"output":"","gate":true},{"name":"test","status":"pass","score":1,"reason":"passed, with 1 known failure excused","cached":false,"durationMs":24,"excused":1,"excusedTests":["divides"],"gate":true},{"name":"slow","status":"skip","score":null,"reason":"was not run (hook: false)","cached":false,"durationMs":0,"cause":"not-run"}],"issues":[],"project":"/TOP/repositories/day","task":null,"commit":null,"attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":273}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (5, 'smp0gd2q3het', 1798726176263, 'hook', '/TOP/repositories/day', 'day', 'pass', 'enforced', NULL, NULL, NULL, '[["enforced","pass",0],["score","80-100",100],["green-gate","lint",16],["green-gate","test",29]]', '{"id":"smp0gd2q3het","at":"2026-12-31T14:09:36.263Z","kind":"hook","outcome":"pass","reason":"every check passed, apart from slow, which did not run","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"day","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":16,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed, with 1 known failure excused","cached":false,"durationMs":29,"excused":1,"excusedTests":["divides"],"gate":true},{"name":"slow","status":"skip","score":null,"reason":"was not run (hook: false)","cached":false,"durationMs":0,"cause":"not-run"}],"issues":[],"project":"/TOP/repositories/day","task":null,"commit":null,"attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":366}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (6, '5fvktn76qy6w', 1798726177694, 'run', '/TOP/repositories/day', '5fvktn76qy6w', 'pass', 'enforced', NULL, NULL, NULL, '[["enforced","pass",0],["score","80-100",100],["green-gate","lint",6],["green-gate","test",7],["green-gate","slow",10]]', '{"id":"5fvktn76qy6w","at":"2026-12-31T14:09:37.694Z","kind":"run","outcome":"pass","reason":"every check passed","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"5fvktn76qy6w","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":6,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed, with 1 known failure excused","cached":false,"durationMs":7,"excused":1,"excusedTests":["divides"],"gate":true},{"name":"slow","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":10,"gate":true}],"issues":[],"project":"/TOP/repositories/day","task":"Add a line","commit":"b824eea3d37e30b6924c3d76768bca4a3fe6cfa0","branch":"main","attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":1108}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (7, 'nj121p9zbp06', 1798726178942, 'run', '/TOP/repositories/day', 'nj121p9zbp06', 'block', 'enforced', NULL, NULL, NULL, '[["enforced","block",0],["score","0-59",0],["block-score","0-10",0],["red-gate","lint",9]]', '{"id":"nj121p9zbp06","at":"2026-12-31T14:09:38.942Z","kind":"run","outcome":"block","reason":"lint exited with code 1","blockedBy":"failure","enforced":true,"score":0,"class":null,"taskType":null,"phase":null,"session":"nj121p9zbp06","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"fail","score":0,"reason":"exited with code 1","cached":false,"durationMs":9,"output":"","gate":true},{"name":"test","status":"skip","score":null,"reason":"was not run, as another gate is red","cached":false,"durationMs":0,"cause":"not-run"},{"name":"slow","status":"skip","score":null,"reason":"was not run, as another gate is red","cached":false,"durationMs":0,"cause":"not-run"}],"issues":[],"project":"/TOP/repositories/day","task":"Break it","commit":null,"attempt":"nj121p9zbp06","approval":null,"notes":[],"noteCauses":[],"durationMs":1018}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (8, 'ppx3txqj950s', 1798726181283, 'run', '/TOP/repositories/day', 'ppx3txqj950s', 'approval', 'enforced', NULL, NULL, NULL, '[["enforced","approval",0],["score","80-100",100],["approval","",0],["green-gate","lint",18],["green-gate","test",33],["green-gate","slow",20]]', '{"id":"ppx3txqj950s","at":"2026-12-31T14:09:41.283Z","kind":"run","outcome":"approval","reason":"a check was weakened: The test \"a\" is now skipped, or expected to fail.","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"ppx3txqj950s","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"lint","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":18,"gate":true},{"name":"test","status":"pass","score":1,"reason":"passed, with 1 known failure excused","cached":false,"durationMs":33,"excused":1,"excusedTests":["divides"],"gate":true},{"name":"slow","status":"pass","score":1,"reason":"passed","cached":false,"durationMs":20,"gate":true}],"issues":[{"source":"integrity","severity":"major","rule":"skipped-test","file":"a.test.js","line":1,"message":"The test \"a\" is now skipped, or expected to fail."}],"project":"/TOP/repositories/day","task":"Skip a test","commit":null,"attempt":"ppx3txqj950s","approval":"ppx3txqj950s","notes":[],"noteCauses":[],"durationMs":2037}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (9, 'p4pqb67ygqj7', 1798726181776, 'score', '/TOP/repositories/day', 'p4pqb67ygqj7', 'pass', 'enforced', NULL, NULL, NULL, '[["enforced","pass",0],["score","80-100",100]]', '{"id":"p4pqb67ygqj7","at":"2026-12-31T14:09:41.776Z","kind":"score","outcome":"pass","reason":"every check passed","enforced":true,"score":100,"class":null,"taskType":null,"phase":null,"session":"p4pqb67ygqj7","reviewer":"none","degraded":null,"cost":null,"checks":[{"name":"threshold-confidence","status":"pass","score":1,"reason":"confidence is 0.9; at least 0.8 is needed","cached":false,"durationMs":0}],"issues":[],"project":"/TOP/repositories/day","task":"stdin","commit":null,"attempt":null,"approval":null,"notes":[],"noteCauses":[],"durationMs":7}');
INSERT INTO public.decisions OVERRIDING SYSTEM VALUE VALUES (10, 'c45cfb8vav7v', 1798726182151, 'review', '/TOP/repositories/day', 'chat', 'approval', 'enforced', NULL, NULL, NULL, '[["enforced","approval",0],["class","SIMPLE",0],["score","60-79",75],["approval","phase_1_arch",0]]', '{"id":"c45cfb8vav7v","at":"2026-12-31T14:09:42.151Z","kind":"review","outcome":"approval","reason":"issues were found in phase_1_arch","enforced":true,"score":75,"class":"SIMPLE","taskType":"ARCH_DESIGN","phase":"phase_1_arch","session":"chat","reviewer":"heuristics","degraded":null,"cost":null,"checks":[{"name":"empty","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"looping","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"cut-off","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"broken-json","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"repetitive","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"unfinished","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"broken-fence","status":"fail","score":0.75,"reason":"A code block is never closed.","cached":false,"durationMs":0},{"name":"broken-json-block","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"placeholder","status":"pass","score":1,"reason":"","cached":false,"durationMs":0},{"name":"refusal","status":"pass","score":1,"reason":"","cached":false,"durationMs":0}],"issues":[{"source":"heuristics","rule":"broken-fence","severity":"major","message":"A code block is never closed.","fix":"Finish the block and close its fence."}],"project":"/TOP/repositories/day","task":null,"commit":null,"attempt":null,"approval":"c45cfb8vav7v","notes":[],"noteCauses":[],"durationMs":127}');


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


