/**
 * A store's version is the number of these that it has had. A released one is never edited:
 * add another.
 */
export const SQLITE_MIGRATIONS: readonly string[] = [
  // 1
  `create table decisions (
     seq integer primary key,
     id text not null unique,
     at_ms integer not null,
     kind text not null,
     project text,
     session text not null,
     outcome text not null,
     score real,
     body text not null
   );
   create index decisions_by_time on decisions (at_ms);
   create index decisions_by_project on decisions (project, at_ms);
   create index decisions_by_session on decisions (session, at_ms);
   create index decisions_by_outcome on decisions (outcome, at_ms);

   create table spending (
     id text primary key,
     at_ms integer not null,
     session text not null,
     usd real not null,
     key text not null,
     busy_until_ms integer not null,
     critique text
   );
   create index spending_by_time on spending (at_ms);
   create index spending_by_session on spending (session);
   create index spending_by_key on spending (key);
   create index spending_with_critique on spending (at_ms) where critique is not null;

   create table approvals (
     id text primary key,
     at_ms integer not null,
     status text not null,
     project text,
     session text not null,
     body text not null
   );
   create index approvals_by_status on approvals (status, at_ms);
   create index approvals_by_session on approvals (session);

   create table block_counts (
     session text primary key,
     blocks integer not null
   ) without rowid;

   create table green_results (
     gate text primary key,
     key text not null,
     passed_at_ms integer not null
   ) without rowid;

   create table local_records (
     kind text not null,
     key text not null,
     value text not null,
     expires_at_ms integer,
     primary key (kind, key)
   );
   create index local_records_by_expiry on local_records (expires_at_ms) where expires_at_ms is not null;`,
];
