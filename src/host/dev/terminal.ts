import type { Store } from "./store";

/** Tells the terminal what the page shows too: each reload, errors, and the board's log. */
export function reportToTerminal(store: Store): void {
  store.on("update", ({ state = {}, lines = [] }) => {
    for (const { text } of lines) console.log(text);
    for (const warning of state.warnings ?? []) console.error(`warning: ${warning}`);
    for (const error of [state.buildError, state.boardError]) if (error) console.error(`error: ${error}`);
    if (state.status === "running") console.log(`Running with ${store.state.tools.length} tools.`);
  });
}
