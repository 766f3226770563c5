import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../support/scratch.ts";

/** A self-signed certificate for an address, which is thus its own authority. */
export const selfSigned = (address = "127.0.0.1") => {
  const folder = scratch();
  const [keyFile, certFile] = [join(folder, "key.pem"), join(folder, "cert.pem")];
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=node`;
  const names = ["-addext", `subjectAltName=IP:${address}`];
  execFileSync("openssl", [...request.split(" "), ...names, "-keyout", keyFile, "-out", certFile], { stdio: "pipe" });
  return { keyFile, certFile, key: readFileSync(keyFile), cert: readFileSync(certFile) };
};
