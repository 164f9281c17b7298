import type { Bot, BotError, Config } from "./types.js";

/** What the parts of the page share. */
export interface Editor {
  config: Config;
  store: import("./store.js").SourceStore;
  output: import("./output.js").Output;
  monitor: (element: HTMLElement) => import("./monitor.js").Monitor;
  /** Runs a task, and shows why if it fails. */
  attempt(task: () => Promise<unknown>): Promise<void>;
  showError(error: BotError, bot: Bot): void;
}
