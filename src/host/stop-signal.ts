/** Aborts at Ctrl-C, `kill` or a closed terminal, none of which then ends the process the first time. */
export function stopSignal(): AbortSignal {
  const stopping = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(name, () => stopping.abort());
  return stopping.signal;
}
