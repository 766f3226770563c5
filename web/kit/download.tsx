import { request } from "../client/request.ts";
import type { Query } from "../state/route.ts";
import { useTask } from "../state/task.ts";
import { Button } from "./button.tsx";
import { ProblemNotice } from "./notice.tsx";

interface DownloadProps {
  readonly path: string;
  readonly query?: Query;
  readonly file: string;
  readonly label?: string;
  readonly onSaved?: () => void;
  readonly children: string;
}

/** A plain link cannot carry the token, so the file is fetched and then handed to the browser. */
export const DownloadButton = ({ path, query, file, label, onSaved, children }: DownloadProps) => {
  const task = useTask();
  const download = async (): Promise<void> => {
    const href = URL.createObjectURL(await (await request(path, { query, signal: null })).blob());
    Object.assign(document.createElement("a"), { href, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    onSaved?.();
  };
  return (
    <>
      <Button icon="download" label={label} disabled={task.busy} onClick={() => task.run(download)}>
        {children}
      </Button>
      <ProblemNotice problem={task.problem} />
    </>
  );
};
