-- Two roles for the mirror: vitae_mirror writes the schema vitae, and vitae_reader may only read it.
-- Run it once with psql, in the database that is to hold the mirror, as its owner or anyone else who may make roles and
-- schemas there. The passwords come from MIRROR_PASSWORD and READER_PASSWORD in the environment.
\set ON_ERROR_STOP on
\set mirror_password ''
\set reader_password ''

SELECT :VERSION_NUM >= 150000 AS has_getenv \gset
\if :has_getenv
  -- In a variable, since an older psql stops at a command that it does not know even in a branch that it skips.
  \set read_passwords '\\getenv mirror_password MIRROR_PASSWORD \\getenv reader_password READER_PASSWORD'
  :read_passwords
\else
  \set mirror_password `printenv MIRROR_PASSWORD`
  \set reader_password `printenv READER_PASSWORD`
\endif

SELECT '' IN (:'mirror_password', :'reader_password') AS lacks_password \gset
\if :lacks_password
  DO $$ BEGIN RAISE 'Set MIRROR_PASSWORD and READER_PASSWORD in the environment.'; END $$;
\endif

BEGIN;
CREATE ROLE vitae_mirror LOGIN PASSWORD :'mirror_password';
CREATE ROLE vitae_reader LOGIN PASSWORD :'reader_password';
ALTER ROLE vitae_reader SET search_path = vitae;
GRANT CONNECT ON DATABASE :"DBNAME" TO vitae_mirror, vitae_reader;
-- Only a member of a role may give it a schema, or act as it.
GRANT vitae_mirror TO CURRENT_USER;
CREATE SCHEMA vitae AUTHORIZATION vitae_mirror;
SET LOCAL ROLE vitae_mirror;
GRANT USAGE ON SCHEMA vitae TO vitae_reader;
ALTER DEFAULT PRIVILEGES IN SCHEMA vitae GRANT SELECT ON TABLES TO vitae_reader;
COMMIT;
