-- Null for a cluster that did not come from a backup.
alter table node.cluster add restored_at timestamptz;
