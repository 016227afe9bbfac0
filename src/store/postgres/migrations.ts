/** The shared tables of `../migrations.ts`, numbered on their own. A released one is never edited: add another. */
export const POSTGRES_MIGRATIONS: readonly string[] = [
  // 1. Ids are searched by prefix, which needs them in byte order.
  `create table decisions (
     seq bigint generated always as identity primary key,
     id text collate "C" not null unique,
     at_ms bigint not null,
     kind text not null,
     project text,
     session text not null,
     outcome text not null,
     score double precision,
     body text not null
   );
   create index decisions_by_time on decisions (at_ms, seq);
   create index decisions_by_project on decisions (project, at_ms, seq);
   create index decisions_by_session on decisions (session, at_ms, seq);
   create index decisions_by_outcome on decisions (outcome, at_ms, seq);

   create table spending (
     id text primary key,
     at_ms bigint not null,
     session text not null,
     usd double precision not null,
     key text not null,
     busy_until_ms bigint not null,
     critique text
   );
   create index spending_by_time on spending (at_ms);
   create index spending_by_session on spending (session);
   create index spending_by_key on spending (key);
   create index spending_with_critique on spending (at_ms) where critique is not null;

   create table approvals (
     id text collate "C" primary key,
     at_ms bigint not null,
     status text not null,
     project text,
     session text not null,
     body text not null
   );
   create index approvals_by_status on approvals (status, at_ms);
   create index approvals_by_session on approvals (session);`,
];
