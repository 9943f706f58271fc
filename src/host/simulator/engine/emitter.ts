import type { EventLoop } from "./event-loop";
import type { Callback, Realm, Value } from "./realm";

/** An object's listeners are its own members, named as the firmware names them. */
const PREFIX = "#on";

export function listenersOf(target: Value, event: string): Callback[] {
  return Object.hasOwn(target, PREFIX + event) ? [target[PREFIX + event]].flat().filter(Boolean) : [];
}

/** Events reach their listeners later, from the queue. */
export function emit(loop: EventLoop, target: Value, event: string, ...args: Value[]): void {
  const listeners = listenersOf(target, event);
  if (listeners.length) loop.queue(() => listeners.forEach((listener) => listener.apply(target, args)));
}

/** Gives every object the methods of an event emitter, as Espruino does. */
export function installEmitter(realm: Realm, loop: EventLoop): void {
  const setListeners = (target: Value, event: string, listeners: Callback[]): void => {
    if (listeners.length) target[PREFIX + event] = realm.array(listeners);
    else delete target[PREFIX + event];
  };
  const add = (target: Value, event: string, listener: Callback, first: boolean): void => {
    if (typeof listener !== "function")
      throw realm.error("Second argument must be a function or a String (containing code)", "TypeError");
    const others = listenersOf(target, event);
    setListeners(target, event, first ? [listener, ...others] : [...others, listener]);
  };
  realm.define(realm.builtIn.Object.prototype, {
    on(event: string, listener: Callback) {
      add(this, event, listener, false);
    },
    addListener(event: string, listener: Callback) {
      add(this, event, listener, false);
    },
    prependListener(event: string, listener: Callback) {
      add(this, event, listener, true);
    },
    emit(event: string, ...args: Value[]) {
      emit(loop, this, event, ...args);
    },
    removeListener(event: string, listener: Callback) {
      setListeners(
        this,
        event,
        listenersOf(this, event).filter((each) => each !== listener),
      );
    },
    removeAllListeners(event?: string) {
      for (const key of Object.keys(this)) {
        if (event === undefined ? key.startsWith(PREFIX) : key === PREFIX + event) delete this[key];
      }
    },
    clone() {
      return Object.assign(Array.isArray(this) ? realm.array([]) : realm.library({}), this);
    },
  });
}
