create table routing.node (
    -- The random id in the node's data folder. The name is only a label.
    id uuid primary key,
    name text not null,
    region text not null,
    state text not null check (state in ('up', 'down')),
    -- Raised at each start, so that an older process with the same id finds its lease gone.
    incarnation bigint not null,
    -- On the database's clock.
    lease_ends timestamptz not null
);

create table routing.placement (
    account bigint primary key,
    node uuid not null references routing.node,
    epoch bigint not null
);
