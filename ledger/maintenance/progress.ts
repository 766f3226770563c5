/** Called now and then during long work, with how many events or entries the step has done. */
export type OnProgress = (progress: { readonly step: "check" | "write" | "project"; readonly done: number }) => void;
