import type { JSX } from "preact";
import type { DevState } from "../protocol";
import { send } from "./connection";
import { count } from "./format";

function statusText({ status, virtual }: DevState): string {
  const loading = virtual ? "Starting" : "Flashing";
  return { building: "Building", loading, running: "Running", stopped: "Stopped" }[status];
}

function Memory({ used, total }: { used: number; total: number }) {
  return (
    <label class="figure">
      RAM
      <meter value={used} max={total} low={total * 0.7} high={total * 0.9} optimum={0} />
      <span>
        <b>{count(used)}</b> of {count(total)} variables
      </span>
    </label>
  );
}

export function Header({ connected, state }: { connected: boolean; state: DevState }): JSX.Element {
  return (
    <header>
      <h1>
        <img src="/icon.svg" alt="" width={24} height={24} />
        espruino-mcp
      </h1>
      <p class="app">
        <code>{state.app}</code> on {state.target}
      </p>
      <p class={`status ${connected ? state.status : "stopped"}`} role="status">
        {connected ? statusText(state) : "Offline"}
      </p>
      <span class="spacer" />
      {state.memory && <Memory {...state.memory} />}
      {state.flashBytes !== null && (
        <p class="figure">
          Flash <b>{(state.flashBytes / 1024).toFixed(1)} KB</b>
        </p>
      )}
      <button type="button" disabled={!connected} onClick={() => send({ type: "restart" })}>
        {state.virtual ? "Restart" : "Flash again"}
      </button>
    </header>
  );
}
