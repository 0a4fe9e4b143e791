-- Times are epoch milliseconds on the nodes' clocks. A kind is the number of a field of Job.work in job.proto.

-- A row names no route, so whoever can do a job may take it. A lease changes no indexed column, and the free space
-- keeps it on its page: that makes taking and renewing cheap.
create table job.outbox (
    seq        bigint   generated always as identity primary key,
    account    bigint   not null,
    -- A webhook's widget, otherwise 0.
    lane       bigint   not null,
    queued_at  bigint   not null,
    due_at     bigint   not null,
    held_until bigint   not null default 0,
    attempts   integer  not null default 0,
    kind       smallint not null,
    holder     uuid,
    -- The node that submitted it.
    origin     uuid,
    id         text     collate "C" not null unique,
    summary    text     not null,
    payload    bytea    not null
) with (fillfactor = 45, autovacuum_vacuum_scale_factor = 0.05);
create index on job.outbox (kind, due_at, seq);
create index on job.outbox (account, kind, lane, seq);

create table job.dead (
    id      text     collate "C" primary key,
    account bigint   not null,
    kind    smallint not null,
    lane    bigint   not null,
    seq     bigint   not null,
    died_at bigint   not null,
    summary text     not null,
    reason  text     not null,
    payload bytea    not null
);
create index on job.dead (account, kind, seq);

-- The delivery log. Each kind and outcome is trimmed by itself, so chatter cannot push an alarm out.
create table job.log (
    seq     bigint   generated always as identity,
    account bigint   not null,
    at      bigint   not null,
    times   bigint   not null default 1,
    kind    smallint not null,
    outcome text     collate "C" not null,
    id      text     not null,
    summary text     not null,
    detail  text     not null,
    primary key (account, kind, outcome, seq)
);

create table job.ntfy (
    account bigint primary key,
    url     text not null,
    token   text
);

create table job.mail_count (
    account bigint primary key,
    -- Days since the epoch, in UTC.
    day     bigint  not null,
    mails   integer not null
);

-- A node that has webhooks to call says here that it lives, so that the others leave them to it.
create table job.caller (
    node        uuid primary key,
    alive_until bigint not null
);
