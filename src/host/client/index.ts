export { BoardTransport, INTERRUPTED } from "./board-transport";
export { connectClient, listTools, openTransport, reasonOf, type ConnectOptions } from "./connection";
export { openLine, type Line, type LineOptions } from "./line";
export { LineTransport } from "./line-transport";
export { readLine } from "./read-line";
export { nameOf, parseTarget, type Target } from "./target";
