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

   create table green_results (
     gate text primary key,
     key text not null,
     passed_at_ms integer not null
   ) without rowid;

   create table parsed_configs (
     folder text primary key,
     key text not null,
     config text not null
   );`,
];
