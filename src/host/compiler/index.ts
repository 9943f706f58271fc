export { type Build, buildApp, type BuildOptions } from "./build";
export { mapStack, SCRIPT_NAME } from "./map-stack";
export { BuildError, type Problem } from "./problems";
export { watchApp, type Watcher, type WatchResult } from "./watch";
