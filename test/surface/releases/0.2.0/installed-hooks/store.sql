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
CREATE TABLE local_records (
     kind text not null,
     key text not null,
     value text not null,
     expires_at_ms integer,
     primary key (kind, key)
   );
insert into local_records values ('trusted-checker-files', '/TOP/repositories/own-hooks/.git:', '{}', NULL);
insert into local_records values ('trusted-copy', '/TOP/repositories/own-hooks/.git:', '"gates: { lint: { cmd: grep -q one a.txt } }\n"', NULL);
insert into local_records values ('trusted-checker-files', '/TOP/repositories/global-hooks/.git:', '{}', NULL);
insert into local_records values ('trusted-copy', '/TOP/repositories/global-hooks/.git:', '"gates: { lint: { cmd: grep -q one a.txt } }\n"', NULL);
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
