import type { EventLoop } from "./event-loop";
import type { Callback, Realm, Value } from "./realm";

interface State {
  outcome?: { fulfilled: boolean; value: Value };
  reactions: (() => void)[];
  handled: boolean;
}

/** Espruino's Promise: `then`, `catch`, `all`, `resolve` and `reject`, on the queue of events. */
export function createPromiseClass(realm: Realm, loop: EventLoop): Value {
  const states = new WeakMap<object, State>();

  function settle(state: State, fulfilled: boolean, value: Value): void {
    loop.queue(() => {
      state.outcome = { fulfilled, value };
      for (const react of state.reactions.splice(0)) react();
      if (fulfilled || state.handled) return;
      const error = realm.error(`Unhandled promise rejection: ${value}`);
      throw typeof value?.stack === "string" ? realm.define(error, { stack: value.stack }) : error;
    });
  }

  function start(state: State, executor: Callback): void {
    let done = false;
    const once = (act: (value: Value) => void) => (value: Value) => {
      if (done) return;
      done = true;
      act(value);
    };
    const reject = once((reason) => settle(state, false, reason));
    const resolve = once((value) => {
      if (typeof value?.then !== "function") settle(state, true, value);
      else start(state, (...settlers) => value.then(...settlers));
    });
    try {
      executor(resolve, reject);
    } catch (error) {
      reject(error);
    }
  }

  const methods: Record<string, Callback> = {
    then(onFulfilled, onRejected) {
      const state = states.get(this)!;
      state.handled = true;
      // With no handler for a promise that has already settled, the firmware rejects whatever the outcome.
      const late = state.outcome !== undefined;
      return new Class((resolve: Callback, reject: Callback) => {
        const react = (): void => {
          const { fulfilled, value } = state.outcome!;
          const handler = fulfilled ? onFulfilled : onRejected;
          try {
            if (typeof handler === "function") resolve(handler(value));
            else (fulfilled && !late ? resolve : reject)(value);
          } catch (error) {
            reject(error);
          }
        };
        if (state.outcome) loop.queue(react);
        else state.reactions.push(react);
      });
    },
    catch(onRejected) {
      return methods.then.call(this, undefined, onRejected);
    },
  };

  const Class = realm.class("Promise", methods, function (executor) {
    if (typeof executor !== "function") throw realm.error("Executor must be a function");
    states.set(this, { reactions: [], handled: false });
    start(states.get(this)!, executor);
  });

  return realm.define(Class, {
    resolve: (value: Value) => (states.has(value) ? value : new Class((resolve: Callback) => resolve(value))),
    reject: (reason: Value) => new Class((_: Callback, reject: Callback) => reject(reason)),
    all: (items: Value[]) =>
      new Class((resolve: Callback, reject: Callback) => {
        const values = realm.array(items);
        let waiting = values.length;
        if (!waiting) resolve(values);
        items.forEach((item, index) => {
          const take = (value: Value): void => {
            values[index] = value;
            if (!--waiting) resolve(values);
          };
          // The firmware does not wait for a thenable that is not one of its own promises.
          if (states.has(item)) item.then(take, reject);
          else take(item);
        });
      }),
  });
}
