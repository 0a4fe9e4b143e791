-- What makes the nodes of this database one cluster. It has one row.
create table node.cluster (
    -- Sets its keys apart in a Redis that it shares.
    id uuid primary key default gen_random_uuid(),
    -- Hazelcast lets in whoever knows this.
    secret_name uuid not null default gen_random_uuid(),
    -- Signs for the nodes on the event bus and the tunnels. The first clustered node makes it.
    authority_certificate_pem text,
    authority_key_pem text
);
insert into node.cluster default values;

-- The names by which clients reach clustered nodes, and wildcards for those of nodes to come. None is removed, since
-- that could change the certificate.
create table node.public_name (
    name text primary key
);
