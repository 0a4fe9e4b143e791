-- An account that an admin has moved to one node lives there whenever that node is up. The node goes by its name, so
-- that a machine's replacement inherits its accounts.
create table routing.anchor (
    account bigint primary key,
    node text not null
);
create index on routing.anchor (node);
