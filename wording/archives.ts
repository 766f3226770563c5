import type { Standing } from "../ledger/maintenance/compare.ts";
import { counted, joined, type Text, text } from "./text.ts";

const entries = (count: number): Text =>
  text(counted(count, "entry", "entries"), counted(count, "entrada", "entradas"));

const since = (count: number, lines: readonly Text[]): Text => {
  const listed = joined([...lines, count > lines.length && text("…", "…")], "; ");
  return text(`${entries(count).en} (${listed.en})`, `${entries(count).es} (${listed.es})`);
};

/** What backups and restores say of a chronicle. */
export const archives = {
  entryTooLarge: ({ stream, entry, bytes }: { stream: string; entry: number; bytes: number }, most: number) =>
    text(
      `Entry ${entry} of ${stream} has ${bytes} bytes, and this store takes ${most}. Nothing was written. Raise the ` +
        `server's MaxAppendSize, and add maxAppendSize=${bytes} to its URL.`,
      `La entrada ${entry} de ${stream} ocupa ${bytes} bytes, y este almacén admite ${most}. No se ha escrito nada. Sube el ` +
        `MaxAppendSize del servidor y añade maxAppendSize=${bytes} a su URL.`,
    ),
  outcome: {
    added: ({ chronicle, onlyThere }: Standing) =>
      text(
        `${chronicle}: added, with ${entries(onlyThere).en}.`,
        `${chronicle}: añadida, con ${entries(onlyThere).es}.`,
      ),
    "brought-forward": ({ chronicle, onlyThere }: Standing) =>
      text(
        `${chronicle}: brought forward by ${entries(onlyThere).en}.`,
        `${chronicle}: puesta al día con ${entries(onlyThere).es}.`,
      ),
    same: ({ chronicle }: Standing) =>
      text(`${chronicle}: the same as here already.`, `${chronicle}: ya es igual que la de aquí.`),
    older: ({ chronicle, onlyHere }: Standing) =>
      text(
        `${chronicle}: left as it is, since it is ahead of the file by ${entries(onlyHere).en}.`,
        `${chronicle}: queda como está, pues lleva ${entries(onlyHere).es} de ventaja al archivo.`,
      ),
  },
  entry: (name: string, line: Text) => text(`${name} ${line.en}`, `${name} ${line.es}`),
  parted: (
    { chronicle, onlyHere, onlyThere }: Standing,
    after: { readonly line: Text | undefined; readonly at: string },
    firstHere: readonly Text[],
    firstThere: readonly Text[],
  ) => {
    const [here, there] = [since(onlyHere, firstHere), since(onlyThere, firstThere)];
    return text(
      `${chronicle} has gone on both here and in the file. They part after "${after.line?.en ?? ""}", recorded at ${after.at}. ` +
        `Since then this ledger has ${here.en}, and the file has ${there.en}.`,
      `${chronicle} ha seguido tanto aquí como en el archivo. Se separan tras "${after.line?.es ?? ""}", anotado el ${after.at}. ` +
        `Desde entonces este libro tiene ${here.es}, y el archivo tiene ${there.es}.`,
    );
  },
  anotherChronicle: (chronicle: string) =>
    text(
      `Another chronicle is called ${chronicle} here already, and a restore never overwrites.`,
      `Aquí ya hay otra crónica llamada ${chronicle}, y restaurar nunca sobrescribe.`,
    ),
  nothingWritten: text(
    "Nothing was written. To keep both, restore it as a copy, with --as-copy.",
    "No se escribió nada. Para conservar ambas, restáurala como copia, con --as-copy.",
  ),
  notInArchive: (chronicle: string, held: readonly string[]) =>
    text(
      `The archive has no chronicle ${chronicle}. It holds: ${held.join(", ")}.`,
      `El archivo no tiene la crónica ${chronicle}. Contiene: ${held.join(", ")}.`,
    ),
  lacksBase: (file: string) =>
    text(
      `it holds only what came after ${file}. Keep that file beside it, or choose both.`,
      `solo contiene lo posterior a ${file}. Pon ese fichero a su lado, o elige los dos.`,
    ),
  notOverGood: (file: string) =>
    text(
      `This ledger is empty or has lost entries, so ${file} may hold more than it does, and is left alone. Choose another name.`,
      `Este libro está vacío o ha perdido entradas, así que ${file} puede tener más que él y no se toca. Elige otro nombre.`,
    ),
  tooLarge: (mib: number) =>
    text(
      `An archive of over ${mib} MiB cannot be sent. Use vitae restore.`,
      `No se puede enviar un archivo de más de ${mib} MiB. Usa vitae restore.`,
    ),
  backupFailed: (chronicle: string) =>
    text(`The automatic backup of ${chronicle} failed.`, `Falló la copia automática de ${chronicle}.`),
  mendBackups: (cause: string) =>
    text(
      `It is tried again after its next entry: mend the cause, or name another folder in VITAE_BACKUPS (${cause}).`,
      `Se reintenta tras su próxima entrada: resuelve la causa, o indica otra carpeta en VITAE_BACKUPS (${cause}).`,
    ),
  latestBackup: (file: string) =>
    text(
      `Or restore the latest backup into a new folder, and any other chronicle's from beside it: vitae restore "${file}" --data NEW-FOLDER`,
      `O restaura la última copia en una carpeta nueva, y las de otras crónicas que tiene al lado: vitae restore "${file}" --data CARPETA-NUEVA`,
    ),
};
