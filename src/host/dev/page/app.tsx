import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { View } from "./connection";
import { Header } from "./header";
import { Logs } from "./logs";
import { Parts } from "./parts/parts";
import { Tools } from "./tools/tools";

function Notice(props: { tone: "error" | "warning"; title: string; hint?: string; text?: string }) {
  return (
    <div class={`notice ${props.tone}`} role={props.tone === "error" ? "alert" : "status"}>
      <p>
        <strong>{props.title}</strong> {props.hint}
      </p>
      {props.text && <pre tabIndex={0}>{props.text}</pre>}
    </div>
  );
}

export function App(view: View): JSX.Element {
  const { connected, state } = view;
  const { app, buildError, boardError, warnings, status } = state;
  useEffect(() => {
    document.title = `${buildError || boardError ? "⚠ " : ""}${app} · espruino-mcp`;
  }, [app, buildError, boardError]);
  return (
    <>
      <Header connected={connected} state={state} />
      <div class="notices">
        {!connected && (
          <Notice
            tone="warning"
            title="The dev server is gone."
            hint="Start it again and this page follows."
          />
        )}
        {buildError && (
          <Notice
            tone="error"
            title="The build failed."
            hint={status === "running" ? "The last good build is still running." : "Save a fix to go on."}
            text={buildError}
          />
        )}
        {boardError && <Notice tone="error" title="The board does not answer." text={boardError} />}
        {warnings.length > 0 && <Notice tone="warning" title="The build warns:" text={warnings.join("\n")} />}
      </div>
      <main>
        <Tools tools={state.tools} ready={connected && status === "running"} />
        <div class="stack">
          {state.virtual && <Parts parts={state.parts} />}
          <Logs exchanges={view.exchanges} lines={view.lines} />
        </div>
      </main>
    </>
  );
}
