import { startPostgres } from "../cluster.js";

/** One server for the tests that do it no harm. The ledger's role is an ordinary one. */
export default async () => {
  const server = await startPostgres();
  process.env.VITAE_TEST_POSTGRES = await server.ownDatabase();
  process.env.VITAE_TEST_POSTGRES_ADMIN = server.url("postgres");
  return server.remove;
};
