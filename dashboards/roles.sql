-- Two roles for the mirror: vitae_mirror writes the schema vitae, and vitae_reader may only read it.
-- Run it once with psql 15 or later, as a superuser, in the database that is to hold the mirror.
\set ON_ERROR_STOP on
\getenv mirror_password MIRROR_PASSWORD
\getenv reader_password READER_PASSWORD

BEGIN;
CREATE ROLE vitae_mirror LOGIN PASSWORD :'mirror_password';
CREATE ROLE vitae_reader LOGIN PASSWORD :'reader_password';
CREATE SCHEMA vitae AUTHORIZATION vitae_mirror;
GRANT USAGE ON SCHEMA vitae TO vitae_reader;
ALTER DEFAULT PRIVILEGES FOR ROLE vitae_mirror IN SCHEMA vitae GRANT SELECT ON TABLES TO vitae_reader;
ALTER ROLE vitae_reader SET search_path = vitae;
COMMIT;
