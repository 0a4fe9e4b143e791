create table routing.node (
    -- The random id in the node's data folder. The name is only a label.
    id uuid primary key,
    name text not null,
    region text not null,
    state text not null check (state in ('up', 'draining', 'down')),
    -- Raised at each start, so that an older process with the same id finds its lease gone.
    incarnation bigint not null,
    -- Raised when the lease is voided, which ends every placement on the node at one stroke. A restart keeps it.
    term bigint not null,
    -- On the database's clock.
    lease_ends timestamptz not null,

    -- Null for a node that is not clustered.
    cluster_host text,
    cluster_port int,
    loops int not null,
    public_host text,
    plain_port int not null,
    tls_port int not null,

    -- The rest is as of the last renewal. Whether its ports are open:
    open boolean not null default false,
    -- The nodes that were not down, and those that it saw.
    roster uuid[] not null,
    sees uuid[] not null default '{}',
    accounts bigint not null default 0,
    connections int not null default 0
);

create unique index on routing.node (name) where state <> 'down';

-- Whoever locks several rows does so in the order of their accounts.
create table routing.placement (
    account bigint primary key,
    -- No foreign key: nodes are never deleted, and its check would lock the row that each renewal writes.
    node uuid not null,
    -- The node's, when the account was placed on it.
    term bigint not null,
    epoch bigint not null,
    -- Where the account belongs: where it first entered, until its first device has drawn it.
    region text not null,
    drawn boolean not null default false
);

create index on routing.placement (node, term, region);
