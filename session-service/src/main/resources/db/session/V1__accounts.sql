create table session.account (
    -- Keys and series ids begin with this id, which leaves it 29 bits.
    id            bigint generated always as identity (maxvalue 536870911) primary key,
    email         text        not null,
    app_name      text        not null,
    password_hash text        not null,
    admin         boolean     not null,
    created_at    timestamptz not null default now(),
    -- Each edit raises it by compare-and-set, which is how a commit of unknown outcome is settled.
    revision      bigint      not null default 0,
    keys_used     integer     not null default 0,
    unique (email, app_name)
);

create table session.dashboard (
    account  bigint  not null references session.account on delete cascade,
    id       integer not null,
    position bigint generated always as identity,
    -- JSON, but not jsonb, which cannot hold the zero characters that apps put into strings.
    document text    not null,
    primary key (account, id)
);

-- The devices and tags of the documents above, to find them by token and to hang their state on.
create table session.target (
    key        bigint primary key,
    account    bigint  not null,
    dashboard  integer not null,
    id         integer not null,
    token_hash text unique,
    foreign key (account, dashboard) references session.dashboard on delete cascade
);
create index on session.target (account, dashboard);

-- The free space keeps each minute's updates on their own page.
create table session.cell (
    target   bigint   not null references session.target on delete cascade,
    slot     smallint not null,
    epoch    bigint   not null,
    revision bigint   not null,
    state    bytea    not null,
    primary key (target, slot)
) with (fillfactor = 50);
